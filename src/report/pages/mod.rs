//! `report.html`, `summary.md` and `junit.xml`, made from a run's folder and nothing else.
//!
//! One pass over the rows gives a [`Digest`] of bounded size, and each format renders that.

mod digest;
mod failure;
mod gist;
mod growth;
mod html;
mod junit;
mod markdown;
mod matrix;
mod plot;
mod tables;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use digest::Digest;

use super::StoredRun;
use super::failures::file_safe;
use crate::model::text;

trait Format {
    fn render(&self, digest: &Digest) -> io::Result<String>;
}

const FORMATS: [(&str, &dyn Format); 3] = [
    ("report.html", &html::Html),
    ("summary.md", &markdown::Markdown),
    ("junit.xml", &junit::Junit),
];

pub(super) fn file_names() -> impl Iterator<Item = &'static str> {
    FORMATS.into_iter().map(|(name, _)| name)
}

/// The reports of one run.
pub struct Pages {
    folder: PathBuf,
    digest: Digest,
}

impl Pages {
    pub fn read(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            folder: folder.to_owned(),
            digest: Digest::of(&StoredRun::open(folder)?)?,
        })
    }

    /// Writes every format that can be written into the run's folder, and gives the paths.
    pub fn write(&self) -> io::Result<Vec<PathBuf>> {
        let written = FORMATS
            .map(|(name, format)| replace(&self.folder, name, &format.render(&self.digest)?));
        written.into_iter().collect()
    }

    /// Writes each of the page's plots as an SVG file, named after its solution.
    pub fn write_plots(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        let write = |plot: plot::Plot<'_>| {
            let name = format!("{}.svg", file_safe(&plot.solution.stem));
            let present = fs::read(folder.join(&name));
            if present.is_ok_and(|svg| !svg.starts_with(plot::SIGNATURE.as_bytes())) {
                return Err(io::Error::other(format!(
                    "{} holds a {name} that stress did not write; move it, or choose another --plots",
                    text::name(folder)
                )));
            }
            replace(folder, &name, &(plot.svg().into_string() + "\n"))
        };
        plot::all(&self.digest).into_iter().map(write).collect()
    }
}

fn replace(folder: &Path, name: &str, content: &str) -> io::Result<PathBuf> {
    let path = folder.join(name);
    super::folder::replace(folder, name, content).map_err(|error| cannot_write(&path, &error))?;
    Ok(path)
}

fn cannot_write(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::other(format!("cannot write {}: {cause}", text::name(path)))
}

/// Anyone's text as one line of about `width` characters, all visible and legal in XML.
fn clip(words: impl AsRef<[u8]>, width: usize) -> String {
    let line = text::quote(words.as_ref(), width).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    // Escapes make a line longer.
    text::quote(line.as_bytes(), width)
}

/// A name cut at its start, since paths differ at their ends.
fn short(name: &str, width: usize) -> String {
    let name = clip(name, 4096);
    match name.chars().count().saturating_sub(width) {
        0 => name,
        extra => "…".chars().chain(name.chars().skip(extra + 1)).collect(),
    }
}
