//! Why an input is not valid.

/// The first rule that an input breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{rule}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct InputError {
    /// Unknown for a user's validator.
    pub line: Option<usize>,
    pub rule: String,
    pub kind: InputErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputErrorKind {
    Content,
    /// The input ended where more was expected.
    Truncated,
    /// A user's validator crashed or could not run, so the input may be valid.
    Unchecked,
}
