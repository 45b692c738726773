//! The result of one solution on one case.

use std::time::Duration;

use super::{ByteSize, Content, Score, TriedFirst, Verdict};

/// A case is small if its `n` is at most this.
pub const SMALL_SIZE: usize = 48;

/// One line of `results.csv`. What was not measured is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub case: String,
    pub problem: String,
    pub generator: String,
    pub n: Option<usize>,
    pub seed: Option<u64>,
    pub input_hash: String,
    pub input_bytes: Option<u64>,
    pub solution: String,
    pub verdict: Verdict,
    pub time: Option<Duration>,
    pub wall: Option<Duration>,
    pub memory: Option<ByteSize>,
    pub reference: String,
    pub reference_time: Option<Duration>,
    pub expected: String,
    pub got: String,
    pub detail: String,
    pub score: Option<Score>,
}

impl Row {
    /// Whether the row says that a solution could not be built. Such a row has no case.
    pub fn is_build_failure(&self) -> bool {
        self.case.is_empty()
    }

    /// An extract of the reference's answer, or else of the solution's output.
    pub fn answer(&self) -> &str {
        match self.reference.is_empty() {
            true => &self.got,
            false => &self.expected,
        }
    }

    /// Whether small cases are still worth running after this failure. A solution that is too slow
    /// may also be wrong, and a reference may crash only because its arrays are short.
    pub fn spares_small_cases(&self) -> bool {
        self.verdict.is_over_limit() || self.verdict == Verdict::Fail && self.n > Some(SMALL_SIZE)
    }

    /// `None` for one of the run's own cases.
    pub fn tried_first(&self) -> Option<TriedFirst> {
        TriedFirst::of(&self.case, &self.generator)
    }

    /// Whether a resumed run makes this row anew, before it restores the others.
    pub fn is_made_at_start(&self) -> bool {
        self.is_build_failure() || self.tried_first().is_some()
    }

    /// Whether a spreadsheet has read the hash as a number and so destroyed it.
    pub fn has_lost_its_hash(&self) -> bool {
        self.input_hash.is_empty() && self.input_bytes.is_some()
    }

    /// A row about no case yet, with nothing measured.
    pub fn blank(problem: &str, verdict: Verdict) -> Self {
        Self {
            problem: problem.to_owned(),
            verdict,
            ..Self::default()
        }
    }
}

/// The files that are saved for a failed case.
#[derive(Clone, Default)]
pub struct CaseFiles {
    pub input: Option<Content>,
    pub answer: Option<Content>,
    pub output: Option<Content>,
    /// The program's stderr, or the compiler's output.
    pub stderr: Vec<u8>,
    /// What a solution and an interactor said to each other.
    pub transcript: Vec<u8>,
}

#[derive(Clone)]
pub struct Outcome {
    /// The solution's place on the command line.
    pub solution: usize,
    pub row: Row,
    /// Empty unless the row failed.
    pub case_files: CaseFiles,
}

impl Outcome {
    pub fn new(solution: usize, row: Row, case_files: CaseFiles) -> Self {
        Self {
            solution,
            row,
            case_files,
        }
    }
}
