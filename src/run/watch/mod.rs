//! `--watch`: carries out a run again whenever one of its files is saved.

mod files;
mod saves;

use std::collections::BTreeSet;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::saves::Saves;
use super::execute::execute;
use super::output::Output;
use super::spec::RunSpec;
use super::{console, start};
use crate::exec;
use crate::model::{Exit, text};

/// An editor may save in several steps, and may save several files at once.
const SETTLING_TIME: Duration = Duration::from_millis(100);
/// A signal handler can only set a flag, so the flag is checked this often.
const WAKE_INTERVAL: Duration = Duration::from_millis(20);

/// Ends only at Ctrl-C, or if the files cannot be watched.
pub fn watch(spec: &RunSpec, output: Output) -> Result<Exit> {
    start::threads_and_signals()?;
    let output = output.for_many_runs()?;
    // It only grows, since a broken `stress.toml` names no programs.
    let mut watched = BTreeSet::new();
    while !exec::user_interrupted() {
        let (named, included) = files::of(spec);
        ensure!(
            !named.is_empty(),
            "--watch has no file to watch; name a solution"
        );
        watched.extend(named.iter().cloned().chain(included));
        let saves = Saves::watch(&watched, exec::cancel)?;
        if let Err(error) = execute(spec, &output)
            && !exec::interrupted()
        {
            console::error(format_args!("{error:#}"));
        }
        if !exec::interrupted() {
            let names = text::list(&Vec::from_iter(named.iter().map(text::name)));
            console::note(format_args!("\nwatching {names}; press Ctrl-C to end"));
        }
        while !exec::interrupted() {
            sleep(WAKE_INTERVAL);
        }
        let saved = saves.stop();
        sleep(SETTLING_TIME);
        exec::clear_cancel();
        if !exec::user_interrupted() {
            console::note(format_args!("\n──── {} changed ────", text::list(&saved)));
        }
    }
    Ok(Exit::Interrupted)
}
