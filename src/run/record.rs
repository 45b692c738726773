//! The first content of `run.json`: what the run is about to do.

use std::env::consts;
use std::time::SystemTime;

use super::inputs::family_fingerprints;
use super::programs::{NamedProgram, Programs};
use super::spec::{self, RunSpec};
use super::stored_tests::StoredTests;
use crate::exec;
use crate::model::{FORMAT, Machine, Mode, Record, Settings, fingerprint, text};
use crate::problem::Problem;
use crate::search::{Plan, Sizes};

/// The caller adds `started`, `arguments`, the samples and the kept inputs.
pub fn new_record(
    spec: &RunSpec,
    problem: &Problem,
    programs: &Programs<'_>,
    plan: Option<&Plan<'_>>,
    tests: Option<&StoredTests>,
) -> Record {
    let mut record = Record {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        spec: serde_json::to_value(spec).ok(),
        seed: plan.map(|plan| plan.seed),
        shard: spec.shard,
        settings: settings(spec, problem, programs, plan, tests),
        machine: machine(spec),
        warnings: [&problem.warnings[..], &programs.left_out].concat(),
        fingerprints: problem.fingerprints.clone(),
        ..Record::default()
    };
    record.fingerprints.extend(programs.fingerprints());
    if let Some(tests) = tests {
        let hash = tests.fingerprint.clone();
        record.fingerprints.insert("the test set".to_owned(), hash);
        record.warnings.extend(tests.warnings.clone());
        record.invalid.clone_from(&tests.invalid);
        record.notes.extend(tests.note.clone());
        record.scoring = tests.scoring.clone().filter(|_| spec.mode() == Mode::Judge);
        record.is_class = record.scoring.is_some() && !problem.class.is_empty();
        if let Some(groups) = &record.scoring {
            let hash = fingerprint([serde_json::to_vec(groups).unwrap_or_default()]);
            record
                .fingerprints
                .insert("a group of tests".to_owned(), hash);
        }
    }
    if let Some(plan) = plan {
        let families = exec::despite_interrupt(|| family_fingerprints(problem, plan));
        record.fingerprints.extend(families);
        if programs.reference.is_some() && !programs.has_own_reference() {
            let note = "with no reference, the expected answers are the baseline's, and it may be the one that is wrong";
            record.notes.push(note.to_owned());
        }
    }
    record
}

pub fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

fn settings(
    spec: &RunSpec,
    problem: &Problem,
    programs: &Programs<'_>,
    plan: Option<&Plan<'_>>,
    tests: Option<&StoredTests>,
) -> Settings {
    let generators = plan.map_or(&[][..], |plan| &plan.generators);
    let has_sizes = generators.iter().any(|generator| generator.takes_size());
    let sizes = plan.filter(|_| has_sizes).map(|plan| plan.sizes.range());
    let names = generators.iter().map(|generator| generator.name.clone());
    let tests = tests.map(|tests| tests.paths.clone());
    Settings {
        mode: spec.mode(),
        problem: problem.name.clone(),
        sizes: sizes.map(|sizes| (*sizes.start(), *sizes.end())),
        growing: plan.is_some_and(|plan| matches!(plan.sizes, Sizes::Growing(_))),
        generators: names.collect(),
        runs: plan.and_then(|plan| plan.runs),
        for_ms: spec.length().1.map(|time| time.as_millis() as u64),
        jobs: spec.speed.jobs(),
        fail_fast: spec.fail_fast,
        keep: spec.keep(problem).map(text::name),
        tests: tests.unwrap_or_default(),
        solutions: programs.solutions.iter().map(NamedProgram::info).collect(),
        reference: programs.reference.as_ref().map(NamedProgram::info),
        baseline: programs.baseline.as_ref().map(NamedProgram::info),
        samples: Vec::new(),
        config: problem.config.as_ref().map(text::name),
        options: problem.settings(),
        judging: problem.flags.clone(),
    }
}

fn machine(spec: &RunSpec) -> Machine {
    Machine {
        os: consts::OS.to_owned(),
        arch: consts::ARCH.to_owned(),
        cpu: exec::cpu_name(),
        host: spec.shard.map(|_| text::name(gethostname::gethostname())),
        cores: spec::cores(),
        enforcement: exec::ENFORCEMENT.to_owned(),
    }
}
