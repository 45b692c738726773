//! The system calls that the sandbox refuses: what Landlock never covers, and what an older
//! Landlock does not cover yet.

use std::collections::BTreeMap;

use landlock::ABI;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Ways to reach the network or other processes.
const CHANNELS: &[i64] = &[
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    libc::SYS_io_uring_setup,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_setpriority,
    libc::SYS_unshare,
];

/// Changes to a file that Landlock does not cover. The last four, which libc does not name on
/// every machine, are fchmodat2, setxattrat, removexattrat and file_setattr.
const METADATA: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    452,
    463,
    466,
    469,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[i64] = &[];
/// x86-64 has a second set of call numbers, the x32 ABI. They have this bit set.
const X32: i64 = 0x4000_0000;
/// In the x32 ABI, ioctl, rt_sigqueueinfo and rt_tgsigqueueinfo have different numbers.
const X32_ONLY: [i64; 3] = [514, 524, 536];

/// Calls that change the process whose id is their first argument. The id 0 means the caller.
const PROCESS_SETTINGS: &[i64] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// The `ioctl` requests that runtimes use on their descriptors. Other requests could change a file
/// that is only open for reading, or type into a terminal.
const HARMLESS_REQUESTS: &[libc::Ioctl] = &[
    libc::TCGETS,
    libc::TCGETS2,
    libc::TIOCGWINSZ,
    libc::FIONREAD,
    libc::FIONBIO,
    libc::FIOCLEX,
    libc::FIONCLEX,
];

/// Each call that opens a file, and the index of its flags argument.
const OPENS: &[(i64, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// A placeholder for the program's process id, which [`Filter::apply`] fills in. No real process
/// has an id this high.
const OWN_ID: i32 = 0x5EC0_0001;

/// A call is refused if all conditions of one of its rules hold, or if it has no rules.
#[derive(Default)]
struct Refusals(BTreeMap<i64, Vec<SeccompRule>>);

impl Refusals {
    fn always(&mut self, calls: &[i64]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    /// Each condition is an argument's index, a comparison and a value.
    fn when(
        &mut self,
        call: i64,
        conditions: impl IntoIterator<Item = (u8, SeccompCmpOp, i32)>,
    ) -> Result<(), BackendError> {
        let conditions = conditions.into_iter().map(|(place, comparison, value)| {
            let value = value.cast_unsigned().into();
            SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value)
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        self.0.entry(call).or_default().push(rule);
        Ok(())
    }

    /// Refuses socket pairs that could reach the outside. A pair of stream sockets cannot, but a
    /// datagram can be sent to any address.
    fn open_ended_socket_pairs(&mut self) -> Result<(), BackendError> {
        const KIND: SeccompCmpOp = MaskedEq(0xF);
        self.when(libc::SYS_socketpair, [(0, Ne, libc::AF_UNIX)])?;
        self.when(libc::SYS_socketpair, [(1, KIND, libc::SOCK_DGRAM)])?;
        self.when(libc::SYS_socketpair, [(1, KIND, libc::SOCK_RAW)])
    }

    /// Refuses every way to empty a file without opening it for writing.
    fn truncation(&mut self) -> Result<(), BackendError> {
        const MODE: SeccompCmpOp = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
        // The flags of `openat2` are behind a pointer, which a filter cannot follow.
        self.always(&[libc::SYS_truncate, libc::SYS_openat2]);
        for &(call, flags) in OPENS {
            self.when(call, [(flags, MODE, libc::O_RDONLY | libc::O_TRUNC)])?;
            self.when(call, [(flags, MODE, libc::O_ACCMODE | libc::O_TRUNC)])?;
        }
        Ok(())
    }

    /// Refuses every signal, except to the program itself or to its process group.
    fn signals(&mut self) -> Result<(), BackendError> {
        const F_SETOWN_EX: i32 = 15;
        // A program that joined another process group could send signals to that group.
        self.always(&[libc::SYS_pidfd_send_signal, libc::SYS_setpgid]);
        self.when(libc::SYS_kill, [0, OWN_ID, -OWN_ID].map(|id| (0, Ne, id)))?;
        for call in [
            libc::SYS_tkill,
            libc::SYS_tgkill,
            libc::SYS_rt_sigqueueinfo,
            libc::SYS_rt_tgsigqueueinfo,
        ] {
            self.when(call, [(0, Ne, OWN_ID)])?;
        }
        self.when(libc::SYS_fcntl, [(1, Eq, libc::F_SETOWN)])?;
        self.when(libc::SYS_fcntl, [(1, Eq, F_SETOWN_EX)])
    }
}

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(landlock: ABI, is_compiler: bool) -> Result<Self, BackendError> {
        let mut refused = Refusals::default();
        refused.always(CHANNELS);
        // A linker must be able to mark its output executable.
        if !is_compiler {
            refused.always(METADATA);
            refused.always(OLD_METADATA);
        }
        for &call in PROCESS_SETTINGS {
            refused.when(call, [(0, Ne, 0), (0, Ne, OWN_ID)])?;
        }
        let requests = HARMLESS_REQUESTS.iter();
        refused.when(
            libc::SYS_ioctl,
            requests.map(|&known| (1, Ne, known as i32)),
        )?;
        refused.open_ended_socket_pairs()?;
        if landlock < ABI::V3 {
            refused.truncation()?;
        }
        if landlock < ABI::V6 {
            refused.signals()?;
        }
        let again = refused.0.clone().into_iter();
        refused
            .0
            .extend(again.map(|(call, rules)| (call | X32, rules)));
        refused.always(&X32_ONLY.map(|call| call | X32));
        let filter = SeccompFilter::new(
            refused.0,
            SeccompAction::Allow,
            SeccompAction::Errno(libc::EPERM as u32),
            std::env::consts::ARCH.try_into()?,
        );
        filter?.try_into().map(Self)
    }

    /// Applies the filter permanently to the calling process, whose id is `id`. Does not allocate.
    pub fn apply(&mut self, id: libc::pid_t) -> bool {
        for instruction in &mut self.0 {
            let value = instruction.k.cast_signed();
            if value == OWN_ID || value == -OWN_ID {
                instruction.k = (id * value.signum()).cast_unsigned();
            }
        }
        seccompiler::apply_filter(&self.0).is_ok()
    }
}
