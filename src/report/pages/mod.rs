//! `report.html`, `summary.md` and `junit.xml`. They are made only from a run's folder.
//!
//! One pass over the rows collects a [`ReportData`] of bounded size, and each format renders that.

mod data;
mod facts;
mod failure;
mod feedback;
mod growth;
mod html;
mod junit;
mod markdown;
mod matrix;
mod overview;
mod plot;
mod safe_text;
mod scores;
mod tables;

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::model::text;
use crate::store::{self, StoredRun};
use data::ReportData;

type Render = fn(&ReportData) -> io::Result<String>;

const FORMATS: [(&str, Render); 3] = [
    (store::HTML_REPORT, html::render),
    (store::MARKDOWN_REPORT, markdown::render),
    (store::JUNIT_REPORT, junit::render),
];

/// The reports of one run.
pub struct Pages {
    folder: PathBuf,
    data: ReportData,
}

impl Pages {
    pub fn read(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            folder: folder.to_owned(),
            data: ReportData::read(&StoredRun::open(folder)?)?,
        })
    }

    /// Writes the reports into the run's folder, and returns their paths. If one cannot be
    /// written, the others still are.
    pub fn write(&self) -> io::Result<Vec<PathBuf>> {
        let written = FORMATS.map(|(name, render)| write(&self.folder, name, &render(&self.data)?));
        let mut written = Vec::from(written);
        if let Some(scores) = &self.data.scores {
            written.push(
                scores::csv(&self.data, scores)
                    .and_then(|it| write(&self.folder, store::SCORES, &it)),
            );
            if self.data.record.is_class {
                let (done, path) = (
                    feedback::write(&self.data, scores, &self.folder),
                    self.folder.join(store::FEEDBACK),
                );
                written.push(
                    done.map_err(|error| cannot_write(&path, &error))
                        .map(|()| path),
                );
            }
        }
        written.into_iter().collect()
    }

    /// Writes each plot of the HTML report as an SVG file that is named after its solution.
    pub fn write_plots(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        let write_plot = |plot: plot::Plot<'_>| {
            let name = format!("{}.svg", store::file_safe(&plot.solution.stem));
            let present = fs::read(folder.join(&name));
            if present.is_ok_and(|svg| !svg.starts_with(plot::SIGNATURE.as_bytes())) {
                return Err(store::foreign_file(folder, &name, "--plots"));
            }
            write(folder, &name, &(plot.svg().into_string() + "\n"))
        };
        plot::all(&self.data).into_iter().map(write_plot).collect()
    }
}

fn write(folder: &Path, name: &str, content: &str) -> io::Result<PathBuf> {
    let path = folder.join(name);
    store::replace_file(&path, content).map_err(|error| cannot_write(&path, &error))?;
    Ok(path)
}

fn cannot_write(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::other(format!("cannot write {}: {cause}", text::name(path)))
}
