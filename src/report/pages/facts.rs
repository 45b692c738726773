//! The end of a report: the run's settings and its machine.

use std::time::Duration;

use super::safe_text::{one_line, short_name};
use crate::model::text::{count, or_empty};
use crate::model::{Machine, ProgramInfo, Record, Settings, Time};

const MAX_SOLUTIONS: usize = 12;
const MAX_SHARDS: usize = 32;

/// Pairs of a name and a value. Settings that were not used are left out.
pub fn facts(record: &Record) -> Vec<(&'static str, String)> {
    let settings = &record.settings;
    let solutions = settings.solutions.iter().take(MAX_SOLUTIONS);
    let mut facts: Vec<_> = solutions.map(|info| ("solution", program(info))).collect();
    let is_merged = !record.machines.is_empty();
    let only_machine = (!is_merged).then(|| machine(&record.machine));
    facts.extend([
        (
            "reference",
            or_empty(settings.reference.as_ref().map(program)),
        ),
        (
            "baseline",
            or_empty(settings.baseline.as_ref().map(program)),
        ),
        ("tests", settings.tests.join(", ")),
        ("samples", settings.samples.join(", ")),
        ("generators", settings.generators.join(", ")),
        ("n", sizes(settings)),
        ("seed", or_empty(record.seed)),
        ("stops after", stop_conditions(settings)),
        ("kept cases", or_empty(settings.keep.as_ref())),
        ("flags", settings.judging.join(" ")),
        ("jobs", settings.jobs.to_string()),
        ("machine", or_empty(only_machine)),
        ("method", record.machine.enforcement.clone()),
        ("started", record.started.clone()),
        ("version", format!("stress {}", record.version)),
    ]);
    let shards = record.machines.len();
    for (shard, number) in record.machines.iter().zip(1..=MAX_SHARDS) {
        facts.push(("shard", format!("{number}/{shards} on {}", machine(shard))));
    }
    facts.retain(|(_, value)| !value.is_empty());
    for (_, value) in &mut facts {
        *value = one_line(&value, 600);
    }
    facts
}

fn program(info: &ProgramInfo) -> String {
    let language = or_empty(info.language.as_ref().map(|name| format!("{name}; ")));
    let limits = match info.limits {
        Some(limits) => format!("{limits} ({})", info.limits_from),
        None => "built in, runs in process".to_owned(),
    };
    format!("{}: {language}{limits}", short_name(&info.name, 200))
}

fn sizes(settings: &Settings) -> String {
    match settings.sizes {
        None => String::new(),
        Some((min, max)) if min == max => min.to_string(),
        Some((min, max)) if settings.growing => format!("growing from {min} to {max}"),
        Some((min, max)) => format!("drawn from {min} to {max}"),
    }
}

fn stop_conditions(settings: &Settings) -> String {
    let time = settings.for_ms.map(Duration::from_millis);
    let mut conditions = Vec::from_iter(settings.runs.map(|runs| count(runs, "case")));
    conditions.extend(time.map(|time| Time(time).to_string()));
    conditions.extend(settings.fail_fast.then(|| "the first failure".to_owned()));
    conditions.join(" or ")
}

fn machine(machine: &Machine) -> String {
    let host = or_empty(machine.host.as_ref().map(|host| format!("{host}: ")));
    let cpu = machine.cpu.as_deref().unwrap_or("unknown CPU");
    let cores = count(machine.cores as u64, "core");
    format!("{host}{cpu}, {cores}, {} {}", machine.os, machine.arch)
}
