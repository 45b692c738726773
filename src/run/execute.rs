//! A run from start to end. `run`, `judge`, `gate` and `hunt` all come here.

use anyhow::{Result, ensure};

use super::cases::Cases;
use super::default_folder::DefaultFolder;
use super::first_tries::FirstTries;
use super::output::Output;
use super::programs::Programs;
use super::record::{new_record, now};
use super::recorder::Recorder;
use super::resolve::{Resolved, resolve};
use super::running::Running;
use super::samples::Samples;
use super::search::Search;
use super::spec::{CommandKind, RunSpec};
use super::{console, gate, hunt, last_counterexample, resume, start};
use crate::model::{Exit, Record};

const NO_SANDBOX: &str =
    "the submissions can read the answers and change your files; --sandbox prevents that";

pub fn execute(spec: &RunSpec, output: &Output) -> Result<Exit> {
    // Find everything first, so that a mistake is reported before any file is changed.
    let Resolved {
        spec,
        problem,
        tools,
    } = resolve(spec)?;
    let spec = &spec;
    start::threads_and_signals()?;
    let programs = Programs::find(&problem, spec.baseline())?;
    let warnings = problem.warnings.iter().chain(&programs.left_out);
    warnings
        .filter(|_| !output.is_quiet)
        .for_each(console::warning);
    let is_unconfined = !problem.class.is_empty() && !problem.options.sandbox;
    if is_unconfined {
        console::note(NO_SANDBOX);
    }
    let is_measured = matches!(spec.command, CommandKind::Gate { .. } | CommandKind::Hunt);
    ensure!(
        !is_measured || programs.solutions.len() == 1,
        "a {} takes one --solution",
        spec.command.name()
    );

    let samples = Samples::load(spec, &problem, &programs, &tools)?;
    let last = last_counterexample::recall(spec, &problem, &programs);

    let started = now();
    let is_repeated = output.is_repeated || !last.is_empty();
    let default = DefaultFolder::new(spec, &problem, &programs, &started, is_repeated);
    let reserved = output.reserve(&default)?;
    let cases = Cases::load(spec, &problem, &programs, &tools, &reserved)?;
    let mut record = Record {
        started,
        arguments: output.arguments.clone(),
        replaceable: reserved.is_replaceable,
        ..new_record(spec, &problem, &programs, cases.plan(), cases.tests())
    };
    if let Some(kept) = &cases.kept {
        record.fingerprints.extend(kept.fingerprints.clone());
        record.warnings.extend(kept.warnings.clone());
    }
    record
        .notes
        .extend(is_unconfined.then(|| NO_SANDBOX.to_owned()));
    samples.describe_in(&mut record)?;
    if let Some(earlier) = &reserved.earlier {
        record = resume::continued(record, earlier)?;
        if earlier.record.finished {
            return resume::show_finished(earlier);
        }
    }

    let judge = programs.build(cases.judge_use(spec, &problem))?;
    let baseline =
        programs.build_required(programs.baseline.as_ref(), &cases.answer_files(), false)?;
    record.notes.extend(samples.check_judge(&judge, &problem)?);
    let (solutions, kept) = (&record.settings.solutions, cases.kept.as_ref());
    let tries = FirstTries::judge(&judge, solutions, &samples, &last, kept)?;
    let folder = match reserved.earlier {
        Some(_) => reserved.folder.reopen(&record)?,
        None => reserved.folder.begin(&mut record)?,
    };
    let mut run = Running::begin(spec, &problem, &judge, Recorder::new(record, folder))?;
    run.recorder.is_quiet = output.is_quiet;
    run.add_first_tries(tries)?;

    // An error from here on does not lose results: `finish` saves them, and then reports it.
    let result = match (&spec.command, &baseline, cases.plan()) {
        (&CommandKind::Gate { threshold, .. }, Some(baseline), _) => {
            gate::run(&mut run, &cases, baseline, threshold)
        }
        (CommandKind::Hunt, _, Some(plan)) => hunt::run(&mut run, plan, &programs),
        (.., Some(plan)) if spec.is_guided() => {
            let search = Search {
                cases: &cases,
                plan,
                programs: &programs,
                samples: &samples,
            };
            search.run(&mut run, reserved.earlier.as_ref())
        }
        _ => {
            let mut to_do = cases.of_shard(spec.shard);
            let again = match &reserved.earlier {
                Some(earlier) => resume::restore_rows(&mut run, earlier, &mut to_do)?,
                None => Vec::new(),
            };
            run.judge_the_rest(&mut again.into_iter().chain(to_do), cases.count())
        }
    };
    run.finish(result, kept)
}
