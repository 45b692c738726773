//! Runs one program on one case, and judges the run.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::case::{AnswerSource, PreparedCase, Purpose};
use super::error::Error;
use super::exclusive::Cancelled;
use super::pool::Worker;
use super::rerun::{self, Attempt, Executor, Policy, RunSummary};
use super::run::{Finish, Run};
use super::setup::AnswerFiles;
use super::solution::{self, Code, Solution};
use super::strategy::Pace;
use super::verdict::{self, Judgement};
use super::work_dir::WorkDir;
use crate::exec::{self, Cap, Caps, CommandLine, End, Launch, Start};
use crate::model::{ByteSize, Content, Limits, NamedFiles, Verdict, text};
use crate::mutex::lock;
use crate::toolchain::Program;

/// A run that takes this many times its limit is too slow on a busy machine too.
const EXTRA_TIME: f64 = 1.5;
const DEFAULT_OUTPUT_LIMIT: ByteSize = ByteSize::mb(64);
const REFERENCE_OUTPUT_LIMIT: ByteSize = ByteSize::mb(1024);

/// One run with its verdict.
pub struct JudgedRun {
    pub run: Run,
    pub judgement: Judgement,
    pub start: Start,
}

#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub limits: Limits,
    pub start: Start,
    pub timing: Timing,
    /// Replaces the `--io` of the run.
    pub io: Option<&'a NamedFiles>,
}

/// What is done to tell a slow program from a busy machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Plain,
    /// It is stopped only at [`EXTRA_TIME`] times its limit, which shows how close it came.
    ExtraTime,
    /// Nothing else runs meanwhile.
    Alone,
}

impl RunOptions<'_> {
    pub fn new(limits: Limits, start: Start) -> Self {
        Self {
            limits,
            start,
            timing: Timing::Plain,
            io: None,
        }
    }
}

/// Carries out the rerun policy with real programs.
struct Reruns<'a, 'w> {
    worker: &'a mut Worker<'w>,
    solution: &'a Solution,
    case: &'a PreparedCase,
    policy: Policy,
    /// The output of the warm run, if it ended well.
    warm_output: Option<Content>,
}

impl Executor for Reruns<'_, '_> {
    type Run = JudgedRun;
    type Error = Error;

    fn run(&mut self, attempt: Attempt) -> Result<(JudgedRun, RunSummary), Error> {
        let start = match attempt {
            Attempt::Warm => Start::Warm,
            Attempt::Cold | Attempt::Alone | Attempt::Repeat => Start::Cold,
        };
        let timing = match attempt {
            Attempt::Alone => Timing::Alone,
            Attempt::Warm | Attempt::Cold if self.policy.is_slow => Timing::ExtraTime,
            _ => Timing::Plain,
        };
        let options = RunOptions {
            timing,
            ..RunOptions::new(self.solution.limits, start)
        };
        let judged = self.worker.run_once(self.solution, self.case, options)?;
        let summary = RunSummary {
            verdict: judged.judgement.verdict,
            was_stopped: matches!(judged.run.finish, Finish::Process(End::Stopped(Cap::Cpu)))
                || self.solution.is_meant_to_fail
                    && matches!(judged.run.finish, Finish::Process(End::Stopped(Cap::Wall)))
                || judged.run.cpu >= options.limits.time.mul_f64(EXTRA_TIME),
            // The reference's limits only end a wait, and give no verdict.
            is_near_limit: !self.solution.is_reference && judged.run.is_near(options.limits),
        };
        if attempt == Attempt::Warm && matches!(judged.run.finish, Finish::Process(End::Exited(0)))
        {
            self.warm_output = Some(judged.run.output.clone()).filter(|_| !summary.is_near_limit);
        }
        Ok((judged, summary))
    }
}

impl Worker<'_> {
    /// Runs a solution as often as `rerun` asks for, and gives the run that counts.
    pub(super) fn run_until_sure(
        &mut self,
        solution: &Solution,
        case: &PreparedCase,
    ) -> Result<JudgedRun, Error> {
        let learned = &solution.learned;
        let starts_warm = self.judge.start(solution, case) == Start::Warm;
        let policy = Policy {
            starts_warm,
            checks_warm_pass: starts_warm
                && !solution.is_reference
                && rerun::is_spot_check(learned.warm_cases.fetch_add(1, Relaxed) + 1),
            is_slow: learned.is_slow.load(Relaxed),
            is_among_small_cases: matches!(self.pace, Pace::Slow { .. }),
            checks_flaky: solution.program().is_some()
                && !solution.is_reference
                && !solution.is_meant_to_fail,
        };
        let mut reruns = Reruns {
            worker: self,
            solution,
            case,
            policy,
            warm_output: None,
        };
        let decision = rerun::decide(policy, &mut reruns)?;
        learned.is_slow.fetch_or(decision.is_slow, Relaxed);
        if decision.needs_cold_start {
            let is_same = |warm: Content| warm.equals(&decision.run.run.output);
            let has_same_output = reruns.warm_output.map_or(Ok(false), is_same)?;
            self.stop_warm_start(solution, has_same_output);
        }
        let mut judged = decision.run;
        if let Some(again) = decision.flaky {
            let detail = &mut judged.judgement.detail;
            detail.insert_str(0, &format!("flaky ({again} on a second run): "));
        }
        Ok(judged)
    }

    fn overtime(&self, solution: &Solution) -> Option<f64> {
        let is_quick = matches!(self.pace, Pace::Quick { .. });
        Some(solution.overtime?.max(EXTRA_TIME)).filter(|_| !is_quick)
    }

    /// After a warm run differed from a cold one, stops the program that is the likely cause.
    fn stop_warm_start(&self, solution: &Solution, has_same_output: bool) {
        let setup = &self.judge.setup;
        let is_checker = has_same_output && setup.checker.is_some() && setup.interactor.is_none();
        match solution.starts_warm() && !is_checker {
            true => solution.stop_warm_starts(),
            false => setup.checkers().for_each(|it| it.program.warm.stop()),
        }
    }

    /// One cold run with the solution's own limits.
    pub(super) fn run_cold(
        &mut self,
        solution: &Solution,
        case: &PreparedCase,
    ) -> Result<JudgedRun, Error> {
        let options = RunOptions::new(solution.limits, Start::Cold);
        self.run_once(solution, case, options)
    }

    pub(super) fn run_once(
        &mut self,
        solution: &Solution,
        case: &PreparedCase,
        options: RunOptions<'_>,
    ) -> Result<JudgedRun, Error> {
        let program = solution.program();
        let command = program.map(|program| &program.command);
        let quick_time = match self.pace {
            Pace::Quick { slack } => solution.usual_time(slack),
            Pace::Slow { .. } | Pace::Usual => None,
        };
        let quick_time = quick_time.filter(|&time| program.is_some() && time < options.limits.time);
        let mut first = options;
        first.limits.time = quick_time.unwrap_or(options.limits.time);
        let mut judged = self.run_command(solution, command, case, first)?;
        if !judged.judgement.verdict.failed() {
            let time = judged.run.cpu + judged.run.saved_time;
            let fastest = &mut *lock(&solution.learned.fastest);
            *fastest = Some(fastest.unwrap_or(time).min(time));
            return Ok(judged);
        }
        if quick_time.is_some() && judged.judgement.verdict == Verdict::Tle {
            return Err(Error::TooSlow);
        }
        // The runs that confirm a failure start cold, and get their usual time.
        if let Pace::Quick { .. } = self.pace {
            self.pace = Pace::Usual;
        }
        // The JVM's usual heap is below the memory limit, so a larger heap may still fit in it.
        if let Some(larger_heap) = program.and_then(|program| program.larger_heap.as_ref())
            && verdict::was_refused_memory(&judged.run.stderr)
        {
            let start = Start::Cold;
            let options = RunOptions { start, ..options };
            judged = self.run_command(solution, Some(larger_heap), case, options)?;
        }
        // A failed `fork` is the machine's fault only under a low ulimit.
        let stderr = String::from_utf8_lossy(&judged.run.stderr);
        match exec::shortage_in(&stderr) {
            Some(line) if judged.judgement.verdict.failed() && !exec::low_ulimits().is_empty() => {
                let (line, remedy) = (text::quote(line.as_bytes(), 160), exec::shortage_remedy());
                Err(Error::Case(format!(
                    "this machine cannot run {} now: {line}; {remedy}",
                    solution.name
                )))
            }
            _ => Ok(judged),
        }
    }

    /// `command` is `None` for a built-in solver.
    fn run_command(
        &mut self,
        solution: &Solution,
        command: Option<&CommandLine>,
        case: &PreparedCase,
        options: RunOptions<'_>,
    ) -> Result<JudgedRun, Error> {
        let (judge, cancelled) = (self.judge, self.cancelled);
        let answer_length = case.answer.as_ref().map_or(Ok(0), Content::length)?;
        let output_limit = match judge.setup.output_limit {
            _ if solution.is_reference => REFERENCE_OUTPUT_LIMIT,
            limit => limit.unwrap_or(DEFAULT_OUTPUT_LIMIT.max(ByteSize(2 * answer_length))),
        };
        let time = options.limits.time;
        let cpu_cap = match (self.overtime(solution), options.timing) {
            (Some(overtime), _) => time.mul_f64(overtime),
            (None, Timing::ExtraTime) => time.mul_f64(EXTRA_TIME),
            (None, Timing::Plain | Timing::Alone) => time,
        };
        let mut run = |cancelled: Cancelled<'_>| match (&solution.code, command) {
            (Code::Program(program), Some(command)) => program.run(command, |command| {
                let process = Process {
                    solution,
                    program,
                    command,
                    options,
                    output_limit,
                    cpu_cap,
                };
                self.run_process(&process, case, cancelled)
            }),
            (Code::Function(solve), _) => Ok((solution::call(solve, &case.input.bytes()?), None)),
            _ => Err(Error::Fatal(format!("{} is not built", solution.name))),
        };
        let (run, interactor_says) = match options.timing {
            Timing::Alone => judge.exclusive.alone(|| run(cancelled))?,
            Timing::Plain | Timing::ExtraTime => judge.exclusive.shared(cancelled, run)?,
        };
        let judgement = match interactor_says
            .or_else(|| verdict::failure(&run, options.limits, output_limit))
        {
            Some(judgement) if judgement.verdict.failed() || judge.setup.checker.is_none() => {
                judgement
            }
            _ if solution.is_reference => Judgement::new(Verdict::Ran, ""),
            _ => self.check(case, &run.output, options.start)?,
        };
        Ok(JudgedRun {
            run,
            judgement,
            start: options.start,
        })
    }

    /// If there is an interactor, also gives its judgement.
    fn run_process(
        &mut self,
        process: &Process<'_>,
        case: &PreparedCase,
        cancelled: Cancelled<'_>,
    ) -> Result<(Run, Option<Judgement>), Error> {
        let setup = &self.judge.setup;
        let launch = |dir: &mut WorkDir| process.launch(dir, case);
        let interacts = !process.solution.is_reference || setup.reference_interacts;
        let (Some(interactor), true) = (&setup.interactor, interacts) else {
            let io = process.options.io.or(setup.io.as_ref());
            let dir = &mut self.dirs.solution;
            let launch = launch(dir)?;
            return Ok((dir.run(launch, &case.input, io, cancelled)?, None));
        };
        let files = case.given(&setup.terms);
        let RunOptions { limits, start, .. } = process.options;
        let (run, judgement) =
            interactor.interact(self.dirs, launch, files, limits, start, cancelled)?;
        Ok((run, Some(judgement)))
    }

    /// Judges an output, with the checker or by comparing it with the answer.
    pub(super) fn check(
        &mut self,
        case: &PreparedCase,
        output: &Content,
        start: Start,
    ) -> Result<Judgement, Error> {
        let (setup, answer) = (&self.judge.setup, case.answer.as_ref());
        let needs_no_answer =
            setup.answer_files == AnswerFiles::Absent && setup.reference.is_none();
        let can_check = answer.is_some() || needs_no_answer;
        let files = case.given(&setup.terms);
        let comparison =
            (files.terms.comparison).unwrap_or(match (case.purpose, case.answer_source) {
                (Purpose::Sample, AnswerSource::Test) => setup.comparison.for_sample(),
                _ => setup.comparison,
            });
        let check = |cancelled: Cancelled<'_>| match (&setup.checker, answer) {
            (Some(checker), _) if can_check => {
                checker.check(&mut self.dirs.checker, files, output, start, cancelled)
            }
            (_, None) => Ok(Judgement::new(Verdict::Ran, "")),
            (_, Some(answer)) => match comparison.difference(answer.open()?, output.open()?)? {
                Some(difference) => Ok(Judgement::new(Verdict::Wa, difference.to_string())),
                None => Ok(Judgement::new(Verdict::Ac, "")),
            },
        };
        self.judge.exclusive.shared(self.cancelled, check)
    }
}

/// How to start a solution as a process.
struct Process<'a> {
    solution: &'a Solution,
    program: &'a Program,
    command: &'a CommandLine,
    options: RunOptions<'a>,
    output_limit: ByteSize,
    cpu_cap: Duration,
}

impl Process<'_> {
    fn launch(&self, dir: &mut WorkDir, case: &PreparedCase) -> Result<Launch, Error> {
        let (limits, start) = (self.options.limits, self.options.start);
        let caps = Caps {
            cpu: self.cpu_cap,
            wall: limits.wall_cap().max(self.cpu_cap + limits.time),
            memory: limits.memory,
            output: self.output_limit,
            stack: Some(limits.memory),
        };
        // New hash seeds are for finding bugs, and the reference is trusted.
        let renews_server = start == Start::Warm
            && !self.solution.is_reference
            && self.solution.learned.renewal.is_due();
        let method = self.program.warm.method(start, renews_server);
        Ok(Launch {
            stdout: self.program.pipe.sink(case.is_small),
            ..dir.launch(self.command, method, caps)?
        })
    }
}
