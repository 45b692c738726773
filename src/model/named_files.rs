//! The files that a program uses instead of stdin and stdout.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFiles {
    pub input: String,
    pub output: String,
}

/// From `input.txt,output.txt`, or from `sum` for `sum.in` and `sum.out`.
impl From<&str> for NamedFiles {
    fn from(names: &str) -> Self {
        let (input, output) = match names.split_once(',') {
            Some((input, output)) => (input.trim().to_owned(), output.trim().to_owned()),
            None => (format!("{names}.in"), format!("{names}.out")),
        };
        Self { input, output }
    }
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (
            self.input.strip_suffix(".in"),
            self.output.strip_suffix(".out"),
        ) {
            (Some(name), Some(same)) if name == same => f.write_str(name),
            _ => write!(f, "{},{}", self.input, self.output),
        }
    }
}
