//! `stress merge`

use std::path::PathBuf;

use anyhow::Result;

use crate::model::Exit;
use crate::run;

#[derive(clap::Args)]
pub struct Flags {
    /// The folder of every shard
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,

    /// The folder of the whole run
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,

    /// Replace the run that the folder holds; other files stay
    #[arg(long)]
    force: bool,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    run::merge(&flags.folders, &flags.out, flags.force)
}
