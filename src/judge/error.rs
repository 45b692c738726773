//! Why a case got no verdict.

use std::io;

use crate::exec;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The result is no longer needed, or the user pressed Ctrl-C.
    #[error("cancelled")]
    Cancelled,
    /// A search does not want this input. Like the next two, this gives no row.
    #[error("the input was tried before")]
    Unwanted,
    #[error("no valid input was found")]
    NoInput,
    #[error("too slow for a quick trial")]
    TooSlow,
    /// This case cannot be judged, and gets `FAIL`. Other cases go on.
    #[error("{0}")]
    Case(String),
    /// No case can be judged.
    #[error("{0}")]
    Fatal(String),
}

impl From<exec::Error> for Error {
    fn from(error: exec::Error) -> Self {
        match error {
            exec::Error::Cancelled => Self::Cancelled,
            exec::Error::Lost(_) | exec::Error::NotWarm => Self::Case(error.to_string()),
            exec::Error::Failed { .. } | exec::Error::Refused(_) => Self::Fatal(error.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Case(error.to_string())
    }
}
