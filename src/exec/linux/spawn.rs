//! Starts a child in a new process group, with its resource limits.
//!
//! To set limits between fork and exec, `std::process` would copy the launcher, which costs a fifth
//! of the time of a small case. This child shares the launcher's memory until it calls exec.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::{env, io, ptr};

use super::sandbox::Confinement;
use super::tree;
use crate::exec::unix::checked;
use crate::exec::unix::child::{self, Child};
use crate::exec::{CommandLine, Launch, Method, shortage_remedy};

const STACK_WORDS: usize = 2 << 10;

/// A command in the form that exec takes. It is cached, because most launches repeat the last
/// command.
#[derive(Default)]
pub struct Spawner {
    command: CommandLine,
    words: Vec<CString>,
    environment: Vec<CString>,
}

/// Everything that the child needs, prepared in advance because the child must not allocate.
struct Preparation<'a> {
    words: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: CString,
    descriptors: &'a [BorrowedFd<'a>],
    rlimits: Vec<(c_int, u64)>,
    confinement: Option<Confinement>,
    /// A server adopts the orphans of its runs, so that it notices them.
    is_server: bool,
    /// Set by a child that could not exec.
    error: c_int,
}

impl Spawner {
    /// The child gets `descriptors` as 0, 1, 2 and so on. None of them may already have one of
    /// those numbers.
    pub fn spawn(&mut self, launch: &Launch, descriptors: &[BorrowedFd<'_>]) -> io::Result<Child> {
        if self.command != launch.command {
            *self = Self::new(&launch.command)?;
        }
        let pointers = |strings: &[CString]| {
            let pointers = strings.iter().map(|string| string.as_ptr());
            pointers.chain([ptr::null()]).collect()
        };
        let mut preparation = Preparation {
            words: pointers(&self.words),
            environment: pointers(&self.environment),
            folder: c_string(&launch.folder)?,
            descriptors,
            rlimits: child::rlimits(launch),
            confinement: launch
                .command
                .sandbox
                .as_ref()
                .map(|sandbox| Confinement::new(sandbox, launch, descriptors[1]))
                .transpose()?,
            is_server: matches!(launch.method, Method::Server),
            error: 0,
        };
        let mut stack = [MaybeUninit::<u128>::uninit(); STACK_WORDS];
        // SAFETY: with CLONE_VFORK this thread, the launcher's only one, sleeps until the child
        // execs or exits, so the child alone uses `stack` and `preparation`.
        let pid = checked(unsafe {
            libc::clone(
                set_up_and_exec,
                stack.as_mut_ptr_range().end.cast(),
                libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD,
                (&raw mut preparation).cast(),
            )
        })
        .map_err(|error| io::Error::other(format!("{error}; {}", shortage_remedy())))?;
        if preparation.error != 0 {
            child::reap(pid);
            return Err(io::Error::from_raw_os_error(preparation.error));
        }
        // Kernels before 5.3 have no pidfd.
        // SAFETY: the call takes no pointer, and the descriptor that it returns is new.
        let pidfd = unsafe {
            let pidfd = checked(libc::syscall(libc::SYS_pidfd_open, pid, 0));
            pidfd.ok().map(|pidfd| OwnedFd::from_raw_fd(pidfd as c_int))
        };
        Ok(Child { pid, ended: pidfd })
    }

    fn new(command: &CommandLine) -> io::Result<Self> {
        let variables: BTreeMap<OsString, OsString> =
            env::vars_os().chain(command.env.iter().cloned()).collect();
        let environment = variables.into_iter().map(|(mut entry, value)| {
            entry.extend([OsStr::new("="), &value]);
            c_string(&entry)
        });
        Ok(Self {
            command: command.clone(),
            words: command
                .words
                .iter()
                .map(|word| c_string(word))
                .collect::<io::Result<_>>()?,
            environment: environment.collect::<io::Result<_>>()?,
        })
    }
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

extern "C" fn set_up_and_exec(preparation: *mut c_void) -> c_int {
    // SAFETY: `spawn` lends us the preparation, whose pointers are to live C strings. Only system
    // calls follow, and the launcher has no signal handler that could run on our shared memory.
    unsafe {
        let preparation = &mut *preparation.cast::<Preparation<'_>>();
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        child::set_up(&preparation.rlimits);
        if preparation.is_server {
            tree::adopt_orphans();
        }
        let mut descriptors = preparation.descriptors.iter().zip(0..);
        if descriptors.all(|(from, to)| libc::dup2(from.as_raw_fd(), to) != -1)
            && libc::chdir(preparation.folder.as_ptr()) != -1
            && preparation
                .confinement
                .as_mut()
                .is_none_or(Confinement::enter)
        {
            let words = preparation.words.as_ptr();
            libc::execve(*words, words, preparation.environment.as_ptr());
        }
        preparation.error = *libc::__errno_location();
        libc::_exit(127)
    }
}
