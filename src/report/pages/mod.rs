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

use crate::model::text;
use crate::store::{self, StoredRun, file_safe};

trait Format {
    fn render(&self, digest: &Digest) -> io::Result<String>;
}

const FORMATS: [(&str, &dyn Format); 3] = [
    (store::HTML_REPORT, &html::Html),
    (store::MARKDOWN_REPORT, &markdown::Markdown),
    (store::JUNIT_REPORT, &junit::Junit),
];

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
                return Err(store::foreign_file(folder, &name, "--plots"));
            }
            replace(folder, &name, &(plot.svg().into_string() + "\n"))
        };
        plot::all(&self.digest).into_iter().map(write).collect()
    }
}

fn replace(folder: &Path, name: &str, content: &str) -> io::Result<PathBuf> {
    let path = folder.join(name);
    store::replace_file(&path, content).map_err(|error| cannot_write(&path, &error))?;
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
