//! Facts about this process and this machine.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::{ERROR_SUCCESS, FILETIME, TRUE};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Registry::{HKEY_LOCAL_MACHINE, RRF_RT_REG_SZ, RegGetValueW};
use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};
use windows_sys::core::BOOL;
use windows_sys::w;

use super::{checked, from_ticks};
use crate::exec::interrupt::INTERRUPTED;
use crate::model::ByteSize;

/// Makes Ctrl-C and other console events only set [`INTERRUPTED`], so that a run can save its
/// results.
pub fn catch_interrupts() -> io::Result<()> {
    // SAFETY: the handler lives for ever, and is safe to run on any thread.
    checked(unsafe { SetConsoleCtrlHandler(Some(on_interrupt), TRUE) })
}

extern "system" fn on_interrupt(event: u32) -> BOOL {
    INTERRUPTED.store(true, Ordering::Relaxed);
    if event == CTRL_CLOSE_EVENT {
        // Windows kills this process when the handler returns, or after five seconds.
        thread::sleep(Duration::from_secs(5));
    }
    TRUE
}

pub fn thread_cpu_time() -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle always means this thread, and all four are valid places to write to.
    unsafe {
        GetThreadTimes(
            GetCurrentThread(),
            &mut created,
            &mut exited,
            &mut kernel,
            &mut user,
        )
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    from_ticks(ticks(kernel) + ticks(user))
}

/// The stack size that we can assume for a program that we did not build: the linker's default.
pub fn stack_ceiling() -> ByteSize {
    ByteSize::kb(1024)
}

/// On Windows, the extension decides whether a file can be executed.
pub fn check_executable(path: &Path) -> io::Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("exe" | "com" | "bat" | "cmd") => Ok(()),
        _ => Err(io::Error::other(
            "Windows runs only .exe, .com, .bat and .cmd files",
        )),
    }
}

/// Windows opens a folder only with the flag for backups.
pub fn set_folder_time(path: &Path, time: SystemTime) -> io::Result<()> {
    File::options()
        .access_mode(FILE_WRITE_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)?
        .set_modified(time)
}

pub fn cpu_name() -> Option<String> {
    let mut name = [0_u16; 256];
    let mut bytes = size_of_val(&name) as u32;
    // SAFETY: both names end in a null, and the call writes at most `bytes` bytes to `name`.
    let status = unsafe {
        RegGetValueW(
            HKEY_LOCAL_MACHINE,
            w!(r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"),
            w!("ProcessorNameString"),
            RRF_RT_REG_SZ,
            ptr::null_mut(),
            name.as_mut_ptr().cast(),
            &mut bytes,
        )
    };
    let name = String::from_utf16_lossy(name.split(|&unit| unit == 0).next()?);
    (status == ERROR_SUCCESS).then(|| name.trim().to_owned())
}
