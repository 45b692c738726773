//! Continues a run from its folder.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::Recording;
use crate::judge::Case;
use crate::model::{Mode, Outcome, Record, Row, text};
use crate::store::StoredRun;

/// The run in this folder, unless none has begun there.
pub fn earlier(folder: &Path) -> Result<Option<StoredRun>> {
    Ok(crate::store::has_record(folder)
        .then(|| StoredRun::open(folder))
        .transpose()?)
}

/// Refuses a run that the named command, if one is named, cannot continue.
pub fn command_of(earlier: &StoredRun, named: Option<&str>) -> Result<&'static str> {
    let folder = text::name(&earlier.path);
    let command = match earlier.record.settings.mode {
        Mode::Gate | Mode::Hunt => {
            bail!("{folder} holds a gate or a hunt, which must be measured in one go; run it again")
        }
        Mode::Judge => "judge",
        Mode::Runs | Mode::Search => "run",
    };
    ensure!(
        named.is_none_or(|named| named == command),
        "cannot resume {folder}: it was made by `stress {command}`"
    );
    Ok(command)
}

/// The run's own command line, with the given flags after its own, which they override.
pub fn command_line(earlier: &StoredRun, given: &[OsString]) -> Result<Vec<OsString>> {
    let named = given
        .first()
        .and_then(|first| first.to_str())
        .filter(|first| ["run", "judge"].contains(first));
    let command = command_of(earlier, named)?;
    let Record {
        seed, arguments, ..
    } = &earlier.record;
    let (flags, operands) = arguments.split_at(
        arguments
            .iter()
            .position(|word| word == "--")
            .unwrap_or(arguments.len()),
    );
    let mut words: Vec<OsString> = vec!["stress".into(), command.into()];
    words.extend(flags.iter().map(OsString::from));
    words.extend(seed.map(|seed| format!("--seed={seed}").into()));
    words.extend_from_slice(&given[usize::from(named.is_some())..]);
    words.extend(operands.iter().map(OsString::from));
    Ok(words)
}

/// A command line without its command and without these flags, which take a value.
pub fn without(arguments: impl IntoIterator<Item = String>, flags: &[&str]) -> Vec<String> {
    let mut words = arguments.into_iter().peekable();
    words.next_if(|first| first == "run" || first == "judge");
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if flags.contains(&word.as_str()) {
            words.next();
        } else if !["--force", "--resume"].contains(&word.as_str())
            && !flags
                .iter()
                .any(|flag| word.starts_with(&format!("{flag}=")))
        {
            kept.push(word);
        }
    }
    kept
}

/// Takes over what only the earlier run knows, if this one is the same run.
pub fn inherit(record: &mut Record, earlier: &StoredRun) -> Result<()> {
    let differences = earlier.record.differences(record);
    if !differences.is_empty() {
        bail!(
            "cannot resume {}: {}. Undo that, or start again with --force. `--resume --out DIR` needs no other flag",
            text::name(&earlier.path),
            differences.join("; ")
        );
    }
    let earlier = earlier.record.clone();
    (record.started, record.arguments, record.totals.wall) =
        (earlier.started, earlier.arguments, earlier.totals.wall);
    record.settings.solutions = earlier.settings.solutions;
    Ok(())
}

impl Recording<'_> {
    /// Records again the earlier rows of as many cases as are whole, and gives back the cases that
    /// it took and that must still run. The last whole one is among them, since the run may have
    /// died while it saved that one's files.
    pub(super) fn restore<'c>(
        &mut self,
        earlier: &StoredRun,
        cases: &mut impl Iterator<Item = Case<'c>>,
    ) -> Result<Vec<Case<'c>>> {
        // A row that cannot be read, or that a spreadsheet has damaged, is made again with all after it.
        let rows = earlier.rows().into_iter().flatten().map_while(Result::ok);
        let rows = rows.take_while(|(_, row)| !row.has_lost_its_hash());
        let mut rows = rows.filter(|(_, row)| !row.case.is_empty()).peekable();
        let mut running = self.running();
        let mut last: Option<(Case<'c>, Vec<(usize, Row)>)> = None;
        let mut open = None;
        for case in cases {
            let group: Vec<(usize, Row)> =
                std::iter::from_fn(|| rows.next_if(|(_, row)| row.case == case.name)).collect();
            if group.is_empty() || !group.iter().map(|(solution, _)| solution).eq(&running) {
                open = Some(case);
                break;
            }
            for (solution, row) in &group {
                running.retain(|other| !self.stop().at_failure.stops(*solution, row, *other));
            }
            for (solution, row) in last
                .replace((case, group))
                .into_iter()
                .flat_map(|(_, group)| group)
            {
                let mut outcome = Outcome {
                    solution,
                    row,
                    case_files: Default::default(),
                };
                if outcome.row.verdict.failed() {
                    outcome.case_files = crate::store::case_files(
                        &earlier.path,
                        &self.ledger.folder.files_of(&outcome),
                    );
                }
                self.ledger.add(outcome)?;
            }
        }
        // Some file systems do not replace a file that is open.
        drop(rows);
        self.ledger.folder.replace_earlier(&self.ledger.record)?;
        Ok(last.map(|(case, _)| case).into_iter().chain(open).collect())
    }
}
