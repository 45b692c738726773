//! The problem that a command works on: a built-in one, a `stress.toml`, a package, or only a few flags.

mod class;
mod config;
mod definition;
mod expect_keys;
pub mod expected;
mod file;
pub mod groups;
mod option_field;
mod options;
pub mod package;
mod recipe;
mod samples;
mod sources;
pub mod test_set;
mod toml_text;
pub mod values;

pub use class::Submission;
pub use config::personal_config;
pub use definition::{Problem, builtin_names, unknown};
pub use file::{FILE_NAME, NO_SAMPLES};
pub use options::Options;
pub use samples::{cph_inputs, find_samples, samples_in};
