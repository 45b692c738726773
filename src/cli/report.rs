//! `stress report`

use std::path::PathBuf;

use anyhow::Result;

use crate::model::{Exit, text};
use crate::report::Pages;
use crate::run::console;

#[derive(clap::Args)]
pub struct Flags {
    /// A run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Also write each solution's plot to this folder, as SVG
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let pages = Pages::read(&flags.folder)?;
    let mut written = pages.write()?;
    if let Some(folder) = &flags.plots {
        let plots = pages.write_plots(folder)?;
        if plots.is_empty() {
            console::warning("the run has no times to plot");
        }
        written.extend(plots);
    }
    let lines: String = written.iter().map(|path| text::name(path) + "\n").collect();
    console::show(&lines).map(|()| Exit::Passed)
}
