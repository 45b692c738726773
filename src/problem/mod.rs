//! The problem that a command works on: a built-in one, a `stress.toml`, or only a few flags.

mod definition;
mod file;
mod option_field;
mod options;
pub mod test_set;
mod toml_text;
pub mod values;

pub use definition::{Problem, builtin_names, unknown};
pub use file::FILE_NAME;
pub use options::Options;
