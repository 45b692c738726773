//! Reads the tests in a `.prob` file, which the editor extension cph keeps for each source file.

use std::io;
use std::path::Path;

use serde::Deserialize;

use super::files::cannot_read;
use crate::model::{encoding, text};

pub const EXTENSION: &str = "prob";

#[derive(Deserialize)]
struct ProbFile {
    #[serde(default)]
    interactive: bool,
    tests: Vec<ProbTest>,
}

#[derive(Deserialize)]
struct ProbTest {
    input: String,
    #[serde(default)]
    output: String,
}

/// Each test's number from 1, its input, and its answer if the user has filled that in.
pub fn tests(path: &Path) -> io::Result<Vec<(usize, String, Option<String>)>> {
    let bytes = std::fs::read(path).map_err(|error| cannot_read(path, &error))?;
    let file: ProbFile = serde_json::from_str(&encoding::decode(&bytes)).map_err(|error| {
        let cause = text::quote(error.to_string().as_bytes(), 200);
        io::Error::other(format!(
            "{} is not a file of cph: {cause}",
            text::name(path)
        ))
    })?;
    // The samples of an interactive problem are dialogues, not inputs.
    let tests = file.tests.into_iter().filter(|_| !file.interactive);
    let tests = tests.zip(1..).filter_map(|(test, number)| {
        Some((number, typed_text(test.input)?, typed_text(test.output)))
    });
    Ok(tests.collect())
}

/// The content of a text box, with a newline at its end. `None` if the box is empty.
fn typed_text(mut text: String) -> Option<String> {
    text.extend((!text.ends_with('\n')).then_some('\n'));
    (!text.trim().is_empty()).then_some(text)
}
