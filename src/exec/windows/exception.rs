//! A process that crashes exits with the code of its exception.

use windows_sys::Win32::Foundation as status;

use crate::exec::End;

pub fn end_of(code: i32) -> End {
    // The range of system error codes. The exit code of `return -1` is outside it.
    let is_error = code as u32 >> 16 == 0xC000;
    match is_error || cause(code).is_some() {
        true => End::Signalled(code),
        false => End::Exited(code),
    }
}

/// An exception's code, with what usually causes it in a contest program.
pub fn signal_name(code: i32) -> String {
    format!("{} ({code:#010X})", cause(code).unwrap_or("exception"))
}

/// Whether this is how the Universal C Runtime's `abort` ends a program, as after a failed `assert`.
pub fn is_abort(code: i32) -> bool {
    code == status::STATUS_STACK_BUFFER_OVERRUN
}

fn cause(code: i32) -> Option<&'static str> {
    const UNCAUGHT_IN_MSVC: i32 = 0xE06D_7363_u32 as i32;
    Some(match code {
        status::STATUS_ACCESS_VIOLATION => "access violation",
        status::STATUS_STACK_OVERFLOW => "stack overflow",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO | status::STATUS_FLOAT_DIVIDE_BY_ZERO => {
            "division by zero"
        }
        status::STATUS_INTEGER_OVERFLOW => "overflow in a division",
        status::STATUS_ILLEGAL_INSTRUCTION
        | status::STATUS_PRIVILEGED_INSTRUCTION
        | status::STATUS_BREAKPOINT => "illegal instruction, often a missing return",
        status::STATUS_STACK_BUFFER_OVERRUN => "aborted, or overran a buffer on the stack",
        status::STATUS_HEAP_CORRUPTION => "heap corruption",
        status::STATUS_NO_MEMORY => "out of memory",
        status::STATUS_DLL_NOT_FOUND => "a DLL is missing; link with -static",
        status::STATUS_ENTRYPOINT_NOT_FOUND | status::STATUS_INVALID_IMAGE_FORMAT => {
            "a DLL on the PATH does not fit; link with -static"
        }
        status::STATUS_CONTROL_C_EXIT => "ended from the console",
        UNCAUGHT_IN_MSVC => "uncaught C++ exception",
        _ => return None,
    })
}
