//! What a report opens and closes with: how the run went, and how it was set up.

use std::collections::BTreeMap;
use std::time::Duration;

use super::digest::Digest;
use super::{clip, short};
use crate::model::text::count;
use crate::model::{Ending, Machine, ProgramInfo, Record, Status, Time, Verdict};
pub use crate::report::headline::Tone;
use crate::report::{headline, summary};

const MAX_NOTES: usize = 5;
const MAX_WARNINGS: usize = 10;
const MAX_SHARDS: usize = 32;
const MAX_PROGRAMS: usize = 12;

pub struct Gist {
    pub word: &'static str,
    pub tone: Tone,
    /// The problem's name.
    pub subject: String,
    pub sentence: String,
    /// What the word alone would hide.
    pub notes: Vec<String>,
    /// What was not checked.
    pub warnings: Vec<String>,
}

impl Gist {
    pub fn of(digest: &Digest) -> Self {
        let record = &digest.record;
        let (word, tone) = headline::word(record);
        let ending = match record.ending {
            None => Some("The run was killed, or is still going".to_owned()),
            Some(Ending::Interrupted) => Some("The run was interrupted".to_owned()),
            Some(Ending::Error) => Some(match &record.error {
                Some(cause) => format!("An error ended the run: {}", clip(cause, 600)),
                None => "An error ended the run".to_owned(),
            }),
            Some(_) => None,
        };
        let ending = ending.map(|ending| ending + ". These are its rows so far.");
        let notes = summary::notes(record, &digest.tally);
        let notes = notes.iter().take(MAX_NOTES).map(|note| clip(note, 400));
        Self {
            word,
            tone,
            subject: match record.settings.problem.as_str() {
                "" if record.settings.tests.is_empty() => "generated cases".to_owned(),
                "" => "stored tests".to_owned(),
                problem => short(problem, 80),
            },
            sentence: sentence(record),
            notes: ending.into_iter().chain(notes).collect(),
            warnings: (record.warnings.iter().take(MAX_WARNINGS))
                .map(|warning| clip(warning, 2000))
                .collect(),
        }
    }
}

fn sentence(record: &Record) -> String {
    let mut sentence = headline::findings(record, &|verdict| verdict.to_string());
    sentence[..1].make_ascii_uppercase();
    for status in [Status::Failed, Status::Inconclusive] {
        let checks = record.sections.iter().flat_map(|section| &section.checks);
        let checks = checks.filter(|check| check.status == status).count() as u64;
        if checks > 0 {
            sentence += &format!(
                "; {} {}",
                count(checks, "check"),
                status.word().to_lowercase()
            );
        }
    }
    sentence + "."
}

pub fn verdict_counts(verdicts: &BTreeMap<Verdict, u64>) -> String {
    headline::counts(verdicts, &|verdict| verdict.to_string())
}

/// The settings and the machine, by name.
pub fn facts(record: &Record) -> Vec<(&'static str, String)> {
    let Record {
        settings, machine, ..
    } = record;
    let program = |program: &ProgramInfo| {
        let limits = program
            .limits
            .map_or("built in, runs in process".to_owned(), |limits| {
                format!("{limits} ({})", program.limits_from)
            });
        let language = program
            .language
            .iter()
            .map(|language| format!("{language}; "));
        format!(
            "{}: {}{limits}",
            short(&program.name, 200),
            language.collect::<String>()
        )
    };
    let sizes = settings.sizes.map(|(least, most)| match settings.growing {
        _ if least == most => least.to_string(),
        true => format!("growing from {least} to {most}"),
        false => format!("drawn from {least} to {most}"),
    });
    let budget = [
        settings.runs.map(|runs| count(runs, "case")),
        settings
            .for_ms
            .map(|time| Time(Duration::from_millis(time)).to_string()),
        settings.fail_fast.then(|| "the first failure".to_owned()),
    ];
    let shards = record
        .machines
        .iter()
        .zip(1..)
        .take(MAX_SHARDS)
        .map(|(machine, index)| {
            let count = record.machines.len();
            (
                "shard",
                Some(format!("{index}/{count} on {}", describe(machine))),
            )
        });
    let solutions = settings.solutions.iter().take(MAX_PROGRAMS);
    let facts = solutions
        .map(|solution| ("solution", Some(program(solution))))
        .chain([
            ("reference", settings.reference.as_ref().map(program)),
            ("baseline", settings.baseline.as_ref().map(program)),
            ("tests", Some(settings.tests.join(", "))),
            ("generators", Some(settings.generators.join(", "))),
            ("n", sizes),
            ("seed", record.seed.map(|seed| seed.to_string())),
            (
                "stops after",
                Some(
                    budget
                        .into_iter()
                        .flatten()
                        .collect::<Vec<_>>()
                        .join(" or "),
                ),
            ),
            ("kept cases", settings.keep.clone()),
            ("flags", Some(settings.judging.join(" "))),
            ("jobs", Some(settings.jobs.to_string())),
            (
                "machine",
                record.machines.is_empty().then(|| describe(machine)),
            ),
            ("method", Some(machine.enforcement.clone())),
            ("started", Some(record.started.clone())),
            ("version", Some(format!("stress {}", record.version))),
        ]);
    facts
        .chain(shards)
        .filter_map(|(name, value)| Some((name, clip(value?, 600))))
        .filter(|(_, value)| !value.is_empty())
        .collect()
}

fn describe(machine: &Machine) -> String {
    let Machine { os, arch, .. } = machine;
    let host: String = machine
        .host
        .iter()
        .map(|host| format!("{host}: "))
        .collect();
    let cpu = machine.cpu.as_deref().unwrap_or("unknown CPU");
    format!(
        "{host}{cpu}, {}, {os} {arch}",
        count(machine.cores as u64, "core")
    )
}
