//! Pipes that behave as they do on Linux.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

use super::checked;

/// Creates a pipe with a larger buffer than `io::pipe`, which holds only 4 KB.
pub fn pipe() -> io::Result<(Reader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the attributes may be null, and after a success both handles are new and ours.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), 64 << 10))?;
        Ok((
            Reader(PipeReader::from_raw_handle(reader)),
            PipeWriter::from_raw_handle(writer),
        ))
    }
}

/// Unlike `PipeReader`, this does not mistake an empty write for the end of the stream.
pub struct Reader(pub PipeReader);

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.0.read(buffer)?;
            if length > 0 || buffer.is_empty() || !self.is_open() {
                return Ok(length);
            }
        }
    }
}

impl Reader {
    fn is_open(&self) -> bool {
        let mut unread = 0;
        // SAFETY: the handle is open, `unread` is a valid place to write to, and the rest may be null.
        unsafe {
            PeekNamedPipe(
                self.0.as_raw_handle(),
                null_mut(),
                0,
                null_mut(),
                &mut unread,
                null_mut(),
            ) != 0
        }
    }
}
