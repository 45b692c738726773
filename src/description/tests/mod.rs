mod errors;
pub mod features;
mod inputs;
pub mod statements;

use super::Description;

pub fn leaked(text: &str) -> &'static Description {
    let description = Description::parse(text).unwrap_or_else(|error| panic!("{text}\n{error:?}"));
    Box::leak(Box::new(description))
}

/// An input in which a slash ends a line.
pub fn input(lines: &str) -> Vec<u8> {
    (lines.replace('/', "\n") + "\n").into_bytes()
}
