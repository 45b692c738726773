//! Sandboxes a child without root. Landlock restricts files and signals, and seccomp restricts
//! other system calls.

use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::{env, io, ptr};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::seccomp::Filter;
use crate::exec::{Launch, Sandbox, Sink};

/// The newest version of Landlock that we use (Linux 6.12). It can keep signals inside the sandbox.
const NEWEST: i64 = 6;
/// Set this variable to a lower version to test the behaviour on an older kernel.
const VERSION_VARIABLE: &str = "STRESS_LANDLOCK_ABI";

/// What every program may read: runtimes, libraries and facts about the machine.
pub const SYSTEM_FOLDERS: &[&str] = &[
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/proc",
    "/sys",
    "/nix/store",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/include",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

/// The version of Landlock to use.
fn landlock() -> io::Result<ABI> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag, the call takes a null pointer.
    let kernel = unsafe {
        let none = ptr::null::<u8>();
        libc::syscall(libc::SYS_landlock_create_ruleset, none, 0, ASK_VERSION)
    };
    let wanted = env::var(VERSION_VARIABLE).map_or(Ok(NEWEST), |version| version.parse());
    let wanted = wanted.map_err(|_| {
        io::Error::other(format!(
            "{VERSION_VARIABLE} must be a number up to {NEWEST}"
        ))
    })?;
    match kernel.min(wanted).min(NEWEST) {
        ..1 => Err(io::Error::other(
            "it needs Linux 5.13 or later with Landlock enabled",
        )),
        version => Ok(ABI::from(version as i32)),
    }
}

/// Fails with the reason if this kernel cannot sandbox a program.
pub fn check_sandbox() -> io::Result<()> {
    let abi = landlock()?;
    empty_ruleset(abi).map_err(io::Error::other)?;
    // SAFETY: the call takes no pointer.
    if unsafe { libc::prctl(libc::PR_GET_SECCOMP) } == -1 {
        return Err(io::Error::other("this kernel has no seccomp"));
    }
    Filter::new(abi, false).map(drop).map_err(io::Error::other)
}

/// A sandbox that the parent has prepared, for the child to enter.
pub struct Confinement {
    ruleset: OwnedFd,
    filter: Filter,
}

impl Confinement {
    pub fn new(sandbox: &Sandbox, launch: &Launch, stdout: BorrowedFd<'_>) -> io::Result<Self> {
        let abi = landlock()?;
        let readable = sandbox.readable.iter().chain(&launch.stdin).map(Path::new);
        // Stdin may be a pipe, and a Landlock rule cannot refer to a pipe.
        let readable = readable.filter(|path| path.is_file() || path.is_dir());
        let readable = readable.chain(SYSTEM_FOLDERS.iter().map(Path::new));
        let writable = sandbox
            .writable
            .iter()
            .chain([&launch.folder])
            .map(Path::new);
        let ruleset = || -> Result<RulesetCreated, RulesetError> {
            let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
            // This lets the program open `/dev/stdout`.
            let stdout = (launch.stdout == Sink::File)
                .then(|| Ok::<_, RulesetError>(PathBeneath::new(stdout, AccessFs::from_file(abi))));
            empty_ruleset(abi)?
                .add_rules(stdout)?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
                .add_rules(path_beneath_rules(
                    writable,
                    AccessFs::from_all(abi) & !devices,
                ))?
                .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(abi)))
        };
        let ruleset: Option<OwnedFd> = ruleset().map_err(io::Error::other)?.into();
        Ok(Self {
            ruleset: ruleset.ok_or_else(|| io::Error::other("Landlock is not available"))?,
            filter: Filter::new(abi, sandbox.is_compiler).map_err(io::Error::other)?,
        })
    }

    /// Puts the calling process in the sandbox permanently, and returns whether that worked. Does
    /// not allocate.
    pub fn enter(&mut self) -> bool {
        const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
        let (header, no_capabilities) = ([CAPABILITY_VERSION_3, 0], [0_u32; 6]);
        // SAFETY: `capset` reads a header of two words and two sets of three; the other calls take
        // no pointer.
        let is_restricted = unsafe {
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
                && libc::syscall(libc::SYS_capset, &header, &no_capabilities) == 0
                && libc::syscall(
                    libc::SYS_landlock_restrict_self,
                    self.ruleset.as_raw_fd(),
                    0,
                ) == 0
        };
        is_restricted && self.filter.apply(std::process::id().cast_signed())
    }
}

fn empty_ruleset(abi: ABI) -> Result<RulesetCreated, RulesetError> {
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    match Scope::from_all(abi) {
        scopes if scopes.is_empty() => ruleset.create(),
        scopes => ruleset.scope(scopes)?.create(),
    }
}
