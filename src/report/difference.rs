//! Opens an answer and an output at the place where they differ.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::compare::{self, Position};
use crate::model::Content;

/// A file that cannot be read counts as empty.
fn open(content: &Content) -> Box<dyn BufRead + '_> {
    match content {
        Content::Bytes(bytes) => Box::new(&bytes[..]),
        Content::File(path) => match File::open::<&Path>((**path).as_ref()) {
            Ok(file) => Box::new(BufReader::new(file)),
            Err(_) => Box::new(io::empty()),
        },
    }
}

/// Where the failure's `detail` points, in the answer and in the output.
pub fn positions(detail: &str, answer: &Content, output: &Content) -> Option<[Position; 2]> {
    compare::locate(detail, open(answer), open(output)).ok()
}

/// The content from the start of this line on.
pub fn from_line(content: &Content, line: u64) -> impl BufRead {
    let mut reader = open(content);
    for _ in 1..line {
        if !matches!(reader.skip_until(b'\n'), Ok(1..)) {
            break;
        }
    }
    reader
}
