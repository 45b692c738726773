//! Settings of the memory allocator of `stress` itself.

/// From now on, a large block goes back to the system as soon as it is freed.
///
/// By default, glibc keeps such blocks for each thread, and small blocks that live long split them up.
/// Memory then grows in a run that mixes small and large cases.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [
        (libc::M_MMAP_THRESHOLD, 1 << 20),
        (libc::M_TRIM_THRESHOLD, 2 << 20),
    ] {
        // SAFETY: it takes only numbers. Another thread that allocates meanwhile uses the old
        // threshold or the new one, just as when glibc changes them itself.
        unsafe { libc::mallopt(setting, bytes) };
    }
}
