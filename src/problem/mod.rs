//! The problem that a command works on: a built-in one, a `stress.toml`, or only a few flags.

mod config;
mod definition;
mod file;
mod option_field;
mod options;
mod samples;
pub mod test_set;
mod toml_text;
pub mod values;

pub use config::personal_config;
pub use definition::{Problem, builtin_names, unknown};
pub use file::{FILE_NAME, NO_SAMPLES};
pub use options::Options;
pub use samples::{cph_inputs, find_samples, samples_in};
