//! One process of a job. While we hold its handle, its measurements can be read even after it has
//! ended.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetExitCodeProcess, GetProcessIoCounters,
    IO_COUNTERS, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
    WaitForSingleObject,
};

use super::checked;
use super::job::Job;
use crate::model::ByteSize;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// An undocumented call. `ResumeThread` needs a thread handle that `std` does not expose, and
    /// the documented way to find that handle lists every thread on the machine.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

pub struct Process {
    pub id: u32,
    handle: OwnedHandle,
}

impl Process {
    /// Starts the program suspended, so that it is in the job before its first instruction.
    pub fn spawn(mut command: Command, job: &Job) -> io::Result<Self> {
        // The child inherits this mode, so a crash or a missing DLL does not open a dialog box.
        // SAFETY: the call takes no pointer.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        // In a new process group, the child ignores Ctrl-C, which would look like a crash.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let mut child = command.spawn()?;
        if let Err(error) = job
            .add(child.as_handle())
            .and_then(|()| resume(child.as_handle()))
        {
            let _ = child.kill();
            return Err(error);
        }
        Ok(Self {
            id: child.id(),
            handle: child.into(),
        })
    }

    /// Returns `None` if the process is gone, even if another process now has its id.
    pub fn open(id: u32, job: &Job) -> Option<Self> {
        let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        // SAFETY: the call takes no pointer, and the result is null or a handle that is ours.
        let handle = unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, id)) };
        let handle = OwnedHandle::try_from(handle).ok()?;
        job.holds(handle.as_handle()).then_some(Self { id, handle })
    }

    pub fn ends_within(&self, time: Duration) -> bool {
        // SAFETY: the handle is open.
        let outcome =
            unsafe { WaitForSingleObject(self.handle.as_raw_handle(), time.as_millis() as u32) };
        outcome != WAIT_TIMEOUT
    }

    pub fn exit_code(&self) -> io::Result<i32> {
        let mut code = 0;
        // SAFETY: the handle is open, and `code` is a valid place to write to.
        checked(unsafe { GetExitCodeProcess(self.handle.as_raw_handle(), &mut code) })?;
        Ok(code as i32)
    }

    pub fn peak_memory(&self) -> ByteSize {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the call writes at most `size` bytes.
        unsafe { K32GetProcessMemoryInfo(self.handle.as_raw_handle(), &mut counters, size) };
        ByteSize(counters.PeakWorkingSetSize as u64)
    }

    /// The total written to files and pipes.
    pub fn written(&self) -> ByteSize {
        let mut counters = IO_COUNTERS::default();
        // SAFETY: the handle is open, and `counters` is a valid place to write to.
        unsafe { GetProcessIoCounters(self.handle.as_raw_handle(), &mut counters) };
        ByteSize(counters.WriteTransferCount)
    }
}

fn resume(process: BorrowedHandle<'_>) -> io::Result<()> {
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!(
            "it cannot be resumed ({status:#010X})"
        ))),
    }
}
