//! Undoes the changes of encoding and line endings that editors and shells make to a test file. A
//! file that needs no change is not copied.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::files::TempFiles;
use crate::model::text::BYTE_ORDER_MARK;

/// The input in UTF-8 without a BOM, with LF line endings.
pub fn input(path: &Path, temp_files: &mut TempFiles) -> io::Result<PathBuf> {
    let path = answer(path, temp_files)?;
    let open = || File::open(&path).map(|file| BufReader::with_capacity(32 << 10, file));
    let mut reader = open()?;
    let has_bom = reader.fill_buf()?.starts_with(BYTE_ORDER_MARK);
    if !has_bom && !has_carriage_return(reader)? {
        return Ok(path);
    }
    let mut reader = open()?;
    reader.read_exact(&mut [0; 3][..if has_bom { BYTE_ORDER_MARK.len() } else { 0 }])?;
    temp_files.add(&mut LineFeeds {
        reader,
        after_return: false,
    })
}

/// The answer in UTF-8. Its line endings are kept, because the comparison handles them.
pub fn answer(path: &Path, temp_files: &mut TempFiles) -> io::Result<PathBuf> {
    let mut head = Vec::new();
    File::open(path)?.take(2).read_to_end(&mut head)?;
    match Encoding::for_bom(&head) {
        // PowerShell's `>` writes UTF-16.
        Some((encoding, _)) if encoding != UTF_8 => {
            temp_files.add(&mut encoding.decode(&fs::read(path)?).0.as_bytes())
        }
        _ => Ok(path.to_owned()),
    }
}

fn has_carriage_return(mut reader: impl BufRead) -> io::Result<bool> {
    loop {
        let piece = reader.fill_buf()?;
        let (length, found) = (piece.len(), memchr::memchr(b'\r', piece).is_some());
        if found || length == 0 {
            return Ok(found);
        }
        reader.consume(length);
    }
}

/// Reads CRLF and a lone CR as LF.
struct LineFeeds<R> {
    reader: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.reader.read(buffer)?, 0);
            for at in 0..length {
                let byte = buffer[at];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ending_may_be_split_between_reads() {
        let reader = b"a\r".chain(&b"\n"[..]).chain(&b"b\rc\r\n\r\n"[..]);
        assert_eq!(
            io::read_to_string(LineFeeds {
                reader,
                after_return: false
            })
            .unwrap(),
            "a\nb\nc\n\n"
        );
    }
}
