//! What every judging command does: find and build the programs, then record a run.

mod findings;
mod ledger;
mod recording;
mod resume;
#[cfg(test)]
mod tests;
mod unchecked;

use std::env::consts;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow};

pub use crate::judge::numbered;
pub use findings::{counterexample, save};
pub use ledger::Ledger;
pub use recording::Recording;
pub use resume::{command_line, command_of, earlier, without};

use super::console;
use super::keep::Kept;
use crate::config::{
    self, CaseFlags, JudgingFlags, Lineup, OutFlags, PartFlags, ProblemFlag, Setup,
};
use crate::exec;
use crate::judge::{Case, Judge, Origin};
use crate::model::{
    Content, Exit, FORMAT, Machine, Mode, Record, Settings, Totals, fingerprint, text,
};
use crate::search::{Plan, Sizes};
use crate::store::{ReservedFolder, StoredRun};

pub struct Session<'a> {
    pub record: Record,
    kept: Option<Kept>,
    pub setup: &'a Setup,
    pub lineup: Lineup<'a>,
    claim: ReservedFolder,
    /// The run that this one continues.
    earlier: Option<StoredRun>,
}

impl<'a> Session<'a> {
    /// Finds the programs and claims the folder, so that a mistake shows before any work.
    pub fn open(mode: Mode, setup: &'a Setup, out: &OutFlags, part: &PartFlags) -> Result<Self> {
        exec::catch_interrupts()?;
        start_threads()?;
        let lineup = Lineup::new(setup)?;
        lineup.left_out.iter().for_each(console::warning);
        let unnamed = if mode == Mode::Judge {
            "judge"
        } else {
            "stress"
        };
        let started = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let claim = match &out.out {
            Some(path) => ReservedFolder::at(
                path,
                out.force
                    || (part.resume
                        && (crate::store::has_record(path) || !crate::store::has_rows(path))),
            )?,
            None => ReservedFolder::fresh(
                if setup.name.is_empty() {
                    unnamed
                } else {
                    &setup.name
                },
                &started,
            )?,
        };
        let earlier = out
            .out
            .as_deref()
            .filter(|_| part.resume)
            .map(earlier)
            .transpose()?
            .flatten();
        let arguments = wild::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned());
        let settings = Settings {
            mode,
            problem: setup.name.clone(),
            sizes: None,
            growing: false,
            generators: Vec::new(),
            runs: None,
            for_ms: None,
            jobs: setup.judging.jobs(),
            fail_fast: out.fail_fast,
            keep: None,
            tests: Vec::new(),
            solutions: lineup.solutions(),
            reference: lineup.reference_entrant(),
            baseline: None,
            judging: setup.words.clone(),
        };
        let record = Record {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            started,
            arguments: without(arguments, &["--out", "-o"]),
            shard: part.shard,
            machines: Vec::new(),
            seed: None,
            settings,
            machine: machine(part.shard.is_some()),
            totals: Totals::default(),
            finished: false,
            ending: None,
            error: None,
            findings: Vec::new(),
            invalid: Vec::new(),
            sections: Vec::new(),
            notes: Vec::new(),
            warnings: [&setup.warnings[..], &lineup.left_out].concat(),
            only_empty_outputs: false,
            sizes_not_reached: Default::default(),
            fingerprints: setup
                .fingerprints
                .clone()
                .into_iter()
                .chain(lineup.fingerprints())
                .collect(),
        };
        Ok(Self {
            record,
            kept: None,
            setup,
            lineup,
            earlier,
            claim,
        })
    }

    /// Says it now, and puts it on record.
    pub fn warn(&mut self, warning: String) {
        console::warning(&warning);
        self.record.warnings.push(warning);
    }

    pub fn build(&self) -> Result<Judge<'a>> {
        build(&self.lineup)
    }

    /// Refuses to read what replacing the folder's run would delete.
    pub fn check_outside(&self, path: &Path) -> Result<()> {
        match self.earlier {
            Some(_) => Ok(()),
            None => Ok(self.claim.check_not_deleted(path)?),
        }
    }

    /// Puts the plan on record.
    pub fn describe(&mut self, plan: &Plan<'a>, time: Option<Duration>) {
        self.lineup.sample(plan);
        self.record.seed = Some(plan.seed);
        let settings = &mut self.record.settings;
        let has_sizes = plan
            .generators
            .iter()
            .any(|generator| generator.takes_size());
        settings.sizes = has_sizes.then(|| plan.sizes.range().clone().into_inner());
        settings.growing = matches!(plan.sizes, Sizes::Growing(_));
        let is_hurried = settings.growing && settings.mode != Mode::Runs;
        self.lineup.searching_to = is_hurried.then(|| *plan.sizes.range().end());
        settings.generators = plan
            .generators
            .iter()
            .map(|generator| generator.name.clone())
            .collect();
        settings.runs = plan.runs;
        settings.for_ms = time.map(|time| time.as_millis() as u64);
        self.record.fingerprints.extend(self.setup.samples(plan));
    }

    /// The cases to replay from `--keep`, where new findings will go too.
    pub fn keep(&mut self, folder: Option<&Path>) -> Result<Vec<Origin<'static>>> {
        let Some(folder) = folder else {
            return Ok(Vec::new());
        };
        self.check_outside(folder)?;
        self.record.settings.keep = Some(text::name(folder));
        let (kept, invalid) = Kept::open(folder, self.setup)?;
        for broken_rule in invalid {
            self.warn(format!("not replayed, as it is invalid: {broken_rule}"));
        }
        let kept = self.kept.insert(kept);
        // A kept answer may come from a reference that has been corrected since.
        let takes_answers = !self.lineup.has_own_reference();
        let (mut origins, mut names) = (Vec::new(), Vec::new());
        for (test, hash) in kept.tests() {
            let title = format!("the kept input {}", test.place);
            // What was kept since the run began, by the run itself too, is no part of it.
            if self
                .earlier
                .as_ref()
                .is_some_and(|run| !run.record.fingerprints.contains_key(&title))
            {
                continue;
            }
            let input = Content::file(test.input.clone());
            let answer = test
                .answer
                .clone()
                .filter(|_| takes_answers)
                .map(Content::file);
            let answer_hash = answer.as_ref().map(Content::hash).transpose()?;
            let hashes = hash.clone() + &answer_hash.unwrap_or_default();
            self.record.fingerprints.insert(title, hashes);
            names.push(&test.place);
            origins.push(Origin::Stored {
                source: "kept",
                input,
                answer,
            });
        }
        self.record
            .fingerprints
            .insert("the list of kept inputs".to_owned(), fingerprint(names));
        Ok(origins)
    }

    /// The whole of a plain run on these cases, of which there are at most `count`.
    pub fn conduct<'c>(
        mut self,
        cases: impl Iterator<Item = Case<'c>> + Send,
        count: Option<u64>,
    ) -> Result<Exit> {
        if let Some(earlier) = &self.earlier {
            resume::inherit(&mut self.record, earlier)?;
            if earlier.record.finished {
                earlier.rows()?.try_for_each(|row| row.map(drop))?;
                super::report::after_run(&earlier.path);
                console::show(&format!(
                    "the run in {} is finished; nothing is left to do\n",
                    text::name(&earlier.path)
                ))?;
                return Ok(earlier.record.exit());
            }
        }
        let engine = self.build()?;
        self.conduct_on(&engine, cases, count)
    }

    fn conduct_on<'c>(
        self,
        engine: &Judge<'_>,
        cases: impl Iterator<Item = Case<'c>> + Send,
        count: Option<u64>,
    ) -> Result<Exit> {
        let Record {
            shard,
            settings,
            totals,
            ..
        } = &self.record;
        let (shard, earlier) = (*shard, self.earlier.clone());
        let time = settings
            .for_ms
            .map(|time| Duration::from_millis(time).saturating_sub(totals.wall));
        let mut cases = cases
            .zip(0..)
            .filter(|(_, place)| shard.is_none_or(|shard| shard.has(*place)))
            .map(|(case, _)| case)
            .fuse();
        let mut recording = Recording::begin(self, engine)?;
        let open = earlier
            .map(|earlier| recording.restore(&earlier, &mut cases))
            .transpose()?
            .unwrap_or_default();
        let share = count.map(|count| count.div_ceil(shard.map_or(1, |shard| shard.count.into())));
        let left = share.map(|share| share.saturating_sub(recording.ledger.record.totals.cases));
        recording.judge(open.into_iter().chain(cases), left, time, |_| ());
        recording.finish()
    }
}

/// Resolves the problem, and with `cases` its generators too.
pub fn set_up(
    problem: &ProblemFlag,
    judging: &JudgingFlags,
    cases: Option<&CaseFlags>,
) -> Result<Setup> {
    let mut setup = Setup::new(problem, judging, |doing| console::note(doing))?;
    if let Some(cases) = cases {
        setup.choose(cases)?;
        setup.warnings.iter().for_each(console::warning);
    }
    Ok(setup)
}

pub fn build<'a>(lineup: &Lineup<'a>) -> Result<Judge<'a>> {
    start_threads()?;
    exec::Scratch::clear_stale();
    exec::catch_interrupts()?;
    lineup.warnings().iter().for_each(console::warning);
    lineup.build()
}

/// Rayon would start its shared threads at their first use, and panic if it cannot.
pub fn start_threads() -> Result<()> {
    static STARTED: OnceLock<Result<(), String>> = OnceLock::new();
    let start = || {
        rayon::ThreadPoolBuilder::new()
            .build_global()
            .map_err(|error| error.to_string())
    };
    let started = STARTED.get_or_init(start).as_ref().copied();
    started.map_err(|cause| {
        anyhow!(
            "cannot start a thread: {cause}; {}",
            exec::shortage_remedy()
        )
    })
}

fn machine(is_shard: bool) -> Machine {
    Machine {
        os: consts::OS.to_owned(),
        arch: consts::ARCH.to_owned(),
        cpu: exec::cpu_name(),
        host: is_shard.then(|| text::name(gethostname::gethostname())),
        cores: config::cores(),
        enforcement: exec::ENFORCEMENT.to_owned(),
    }
}
