//! A job object holds a program and all its descendants. No process can leave it.

use std::os::windows::io::{AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, IsProcessInJob,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};

use super::{checked, from_ticks};

/// Processes beyond this number are still killed, but their memory is not measured.
const MAX_LISTED: usize = 1024;

/// The exit code of a process that we killed. Bit 29 marks a code as defined by an application.
pub const TERMINATED: i32 = 0x2000_DEAD;

/// Its processes end when it is dropped.
pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_LISTED],
}

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the result is null or a handle that is ours.
        let handle =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: `limits` is the structure of this class, and the size is its own.
        checked(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(job)
    }

    pub fn add(&self, process: BorrowedHandle<'_>) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }

    pub fn holds(&self, process: BorrowedHandle<'_>) -> bool {
        let mut answer = 0;
        // SAFETY: both handles are open, and `answer` is a valid place to write to.
        unsafe { IsProcessInJob(process.as_raw_handle(), self.0.as_raw_handle(), &mut answer) };
        answer != 0
    }

    /// The total for all its processes, including those that have ended.
    pub fn cpu_time(&self) -> io::Result<Duration> {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: `account` is the structure of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) }?;
        Ok(from_ticks(
            (account.TotalUserTime + account.TotalKernelTime) as u64,
        ))
    }

    /// The ids of its living processes.
    pub fn members(&self) -> Vec<u32> {
        let mut list = IdList {
            assigned: 0,
            listed: 0,
            ids: [0; MAX_LISTED],
        };
        // A list that does not fit is an error, but is filled as far as it goes.
        // SAFETY: `list` is laid out as the structure of this class.
        let _ = unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        let ids = list.ids.iter().take(list.listed as usize);
        ids.map(|&id| id as u32).collect()
    }

    /// Returns at once, maybe before the processes are gone.
    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), TERMINATED as u32) };
    }

    /// # Safety
    ///
    /// `T` must be the structure that `class` names.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        // SAFETY: the call writes at most the given size, and the last pointer may be null.
        checked(unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                ptr::from_mut(answer).cast(),
                size_of::<T>() as u32,
                ptr::null_mut(),
            )
        })
    }
}
