//! Reads the samples that a folder has, and writes those of a statement.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::new_file;
use crate::model::{encoding, text};
use crate::problem::{cph_inputs, samples_in};
use crate::run::console;
use crate::statement::Sample;

const FOLDER: &str = "samples";
/// Every reading of the format is tried on every sample, so a large test would make a draft slow.
const MAX_TOTAL_BYTES: usize = 50_000;

/// The inputs that `stress init`, `oj`, cf-tool or cph left in a folder, as far as they are small.
pub fn read(folder: &Path) -> Result<Vec<Sample>> {
    let (mut samples, mut room) = (Vec::new(), MAX_TOTAL_BYTES);
    for path in samples_in(folder) {
        if let Some(input) = read_at_most(&path, room)? {
            room = room.saturating_sub(input.len());
            samples.push(Sample {
                input,
                answer: None,
            });
        }
    }
    if samples.is_empty() {
        let small = cph_inputs(folder)?.into_iter().take_while(|input| {
            room = room.saturating_sub(input.len());
            room > 0
        });
        samples.extend(small.map(|input| Sample {
            input,
            answer: None,
        }));
    }
    Ok(samples)
}

/// `None` if the file is longer.
fn read_at_most(path: &Path, limit: usize) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", text::name(path)))?;
    Ok((bytes.len() <= limit).then(|| encoding::decode(&bytes).replace("\r\n", "\n")))
}

/// Writes nothing if the folder has the samples of another problem.
pub fn write(root: &Path, samples: &[Sample]) -> Result<()> {
    if samples.is_empty() {
        return Ok(());
    }
    let folder = root.join(FOLDER);
    if let Some(other) = foreign_file(root, samples)? {
        bail!(
            "{} is not from this statement; move or delete {FOLDER}/, or run this in another folder",
            text::name(other)
        );
    }
    let mut written = 0;
    for (number, sample) in (1..).zip(samples) {
        let input = folder.join(format!("{number}.in"));
        written += u64::from(new_file::create(&input, &sample.input)?);
        if let Some(answer) = &sample.answer {
            new_file::create(&input.with_extension("out"), answer)?;
        }
    }
    console::show(&match written {
        0 => format!("left your {FOLDER}/ as it is\n"),
        _ => format!("wrote {} in {FOLDER}/\n", text::count(written, "sample")),
    })
}

/// A file that would be run with these samples, but does not belong with them.
///
/// Once an input is the same, the folder is this problem's. The user may then have corrected
/// answers, and added samples after the statement's.
fn foreign_file(root: &Path, samples: &[Sample]) -> Result<Option<PathBuf>> {
    let mut is_ours = false;
    for (number, sample) in (1..).zip(samples) {
        let input = root.join(FOLDER).join(format!("{number}.in"));
        let answer = input.with_extension("out");
        if input.is_file() {
            let theirs = read_at_most(&input, 2 * sample.input.len() + MAX_TOTAL_BYTES)?;
            let is_same = |theirs: String| {
                theirs
                    .split_whitespace()
                    .eq(sample.input.split_whitespace())
            };
            if !theirs.is_some_and(is_same) {
                return Ok(Some(input));
            }
            is_ours = true;
        } else if let Some(taken) = [input, answer]
            .into_iter()
            .find(|path| fs::symlink_metadata(path).is_ok())
        {
            return Ok(Some(taken));
        }
    }
    let mut others = samples_in(root).into_iter();
    Ok(others.find(|path| !is_ours && path.starts_with(root.join(FOLDER))))
}
