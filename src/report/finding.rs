//! What every format needs to show a finding: its case, and the place where the output is wrong.

use std::io::{self, BufRead};

use crate::compare::{self, Position};
use crate::model::{ByteSize, Content, Finding, Shrinking, Verdict};

/// An input up to this size is shown in full, so that the reader can copy it.
pub const SMALL_INPUT: ByteSize = ByteSize(1024);

/// Describes the case on which a finding failed, and how far its input was shrunk. `size` is the
/// size of the saved input. Returns `None` for a build failure, which has no case.
pub fn found_on(finding: &Finding, size: Option<ByteSize>) -> Option<String> {
    let mut line = match (finding.case.as_str(), finding.generator.as_str()) {
        ("", _) => return None,
        (test, "") => format!("test {test}"),
        (case, generator) => match finding.tried_first() {
            Some(kind) => kind.title(generator),
            None => {
                let mut origin = vec![generator.to_owned()];
                origin.extend(n_and_seed(finding.n, finding.seed));
                format!("case {case} ({})", origin.join(", "))
            }
        },
    };
    match finding.input_bytes.map(ByteSize).zip(size) {
        Some((before, size)) if size < before => {
            line += &format!(", shrunk from {before} to {size}");
        }
        Some((_, size)) => line += &format!(", {size}"),
        None => {}
    }
    line += match finding.shrinking {
        Shrinking::Minimal | Shrinking::NotTried => "",
        Shrinking::CutShort => " (the smallest so far; see --shrink-time)",
        Shrinking::ShortestGenerated => {
            " (the shortest generated; with --validator or a description it is cut down)"
        }
        Shrinking::NoSmallerTle => "; no smaller input is known to be too slow",
        Shrinking::Flaky => "; not shrunk, since smaller inputs do not fail every time",
    };
    Some(line)
}

/// For example `n 20, seed 7`. There is no seed if the generator had to build another size than
/// the one that was planned.
pub fn n_and_seed(n: Option<usize>, seed: Option<u64>) -> Option<String> {
    Some(match seed {
        Some(seed) => format!("n {}, seed {seed}", n?),
        None => format!("n {}", n?),
    })
}

/// For a wrong answer, the place that its message points to: in the answer and in the output.
pub fn difference(
    verdict: Verdict,
    detail: &str,
    answer: &Content,
    output: &Content,
) -> Option<[Position; 2]> {
    if verdict != Verdict::Wa {
        return None;
    }
    compare::locate(detail, from_line(answer, 1), from_line(output, 1)).ok()
}

/// Reads from the start of a line, counted from 1. A file that cannot be read counts as empty.
pub fn from_line(content: &Content, line: u64) -> impl BufRead {
    let mut reader = content.open().unwrap_or_else(|_| Box::new(io::empty()));
    for _ in 1..line {
        if !matches!(reader.skip_until(b'\n'), Ok(1..)) {
            break;
        }
    }
    reader
}

/// A file that cannot be read counts as empty.
pub fn file_size(content: &Content) -> ByteSize {
    ByteSize(content.length().unwrap_or(0))
}
