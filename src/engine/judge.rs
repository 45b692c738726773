//! Judges one solution on one case, and looks again before it blames anyone.

use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use super::contestant::{self, Contestant, Finish, Runner};
use super::floor::Cancelled;
use super::plan::{Case, Origin};
use super::station::Station;
use super::trial::{Care, Terms, Trial};
use super::verdict::Ruling;
use super::{AnswerFiles, Engine, Halt, content};
use crate::exec::{Cap, End, Start};
use crate::model::{Content, Evidence, Outcome, Row, Verdict};

/// Up to these, a generated case costs less than starting an interpreter.
const SMALL_SIZE: usize = 64;
pub const SMALL_BYTES: usize = 64 << 10;

/// A case with its input and answer at hand.
pub struct Prepared {
    /// The columns that all solutions share.
    pub row: Row,
    pub input: Content,
    pub answer: Option<Content>,
    /// Whether a warm interpreter may run it.
    pub small: bool,
    pub has_warm_answer: bool,
    /// This case with the answer of a cold run, once that was asked for.
    pub cold: OnceLock<Box<Prepared>>,
    /// What the reference says where a file gives the answer, once that was asked.
    pub second_answer: OnceLock<Content>,
    /// Why no solution can be judged on it, and the stderr of what broke.
    pub broken: Option<(String, Vec<u8>)>,
    /// What speaks against the answer, once that was asked.
    objection: OnceLock<Option<String>>,
}

impl Prepared {
    pub fn new(row: Row, input: Content) -> Self {
        Self {
            row,
            input,
            answer: None,
            small: false,
            has_warm_answer: false,
            cold: OnceLock::new(),
            second_answer: OnceLock::new(),
            broken: None,
            objection: OnceLock::new(),
        }
    }

    fn answer_source(&self) -> String {
        match self.row.reference.as_str() {
            "" => "the test's file".to_owned(),
            name => format!("the reference {name}"),
        }
    }
}

pub fn input_of(origin: &Origin<'_>) -> Result<Content, Halt> {
    match *origin {
        Origin::Generated { generator, n, seed } => {
            let input = contestant::catch_panic(|| (generator.build)(n, seed)).flatten();
            input
                .map(Content::from)
                .map_err(|cause| match crate::exec::interrupted() {
                    true => Halt::Cancelled,
                    false => Halt::Mishap(format!("the generator {} {cause}", generator.name)),
                })
        }
        Origin::Stored { ref input, .. } => Ok(input.clone()),
    }
}

/// A worker at work on one case.
pub struct Judge<'a> {
    pub engine: &'a Engine<'a>,
    pub station: &'a mut Station,
    pub cancelled: Cancelled<'a>,
}

impl Judge<'_> {
    pub fn prepare(&mut self, case: &Case<'_>) -> Result<Prepared, Halt> {
        let mut row = Row::blank(&self.engine.jury.problem, Verdict::Fail);
        row.case.clone_from(&case.name);
        let mut prepared = Prepared::new(row, Vec::new().into());
        match self.fill(&mut prepared, &case.origin) {
            Err(Halt::Mishap(cause)) => prepared.broken = Some((cause, Vec::new())),
            result => result?,
        }
        Ok(prepared)
    }

    fn fill(&mut self, prepared: &mut Prepared, origin: &Origin<'_>) -> Result<(), Halt> {
        let row = &mut prepared.row;
        match *origin {
            Origin::Generated { generator, n, seed } => {
                (row.generator, row.n, row.seed) = (
                    generator.name.clone(),
                    generator.takes_size().then_some(n),
                    Some(seed),
                );
            }
            Origin::Stored {
                source, ref answer, ..
            } => (row.generator, prepared.answer) = (source.to_owned(), answer.clone()),
        }
        prepared.input = input_of(origin)?;
        let length = content::length(&prepared.input)?;
        (row.input_hash, row.input_bytes) = (content::hash(&prepared.input)?, Some(length));
        prepared.small = row.seed.is_some()
            && row.n.is_none_or(|n| n <= SMALL_SIZE)
            && length <= SMALL_BYTES as u64;
        self.answer(prepared)
    }

    /// Gives the case its answer, and has the checker confirm one from the reference.
    pub fn answer(&mut self, prepared: &mut Prepared) -> Result<(), Halt> {
        self.ask_reference(prepared)?;
        if !prepared.row.reference.is_empty()
            && let Some(complaint) = self.checker_complaint(prepared)?
        {
            prepared.broken = Some((complaint, Vec::new()));
        }
        prepared.row.expected = prepared
            .answer
            .as_ref()
            .map(content::excerpt)
            .transpose()?
            .unwrap_or_default();
        Ok(())
    }

    /// No failure rests on an answer from a warm run.
    pub fn outcome(&mut self, case: &Prepared, solution: usize) -> Result<Outcome, Halt> {
        let outcome = self.outcome_as_prepared(case, solution)?;
        if !(outcome.row.verdict.failed() && case.has_warm_answer) {
            return Ok(outcome);
        }
        match self.with_other_cold_answer(case)? {
            Some(cold) => self.outcome_as_prepared(cold, solution),
            None => Ok(outcome),
        }
    }

    fn outcome_as_prepared(&mut self, case: &Prepared, solution: usize) -> Result<Outcome, Halt> {
        let contestant = &self.engine.solutions[solution];
        let mut row = Row {
            solution: contestant.name.clone(),
            ..case.row.clone()
        };
        let mut evidence = Evidence {
            input: row.input_bytes.map(|_| case.input.clone()),
            answer: case.answer.clone(),
            ..Evidence::default()
        };
        if let Some(broken) = &case.broken {
            (row.detail, evidence.stderr) = broken.clone();
            return Ok(Outcome {
                solution,
                row,
                evidence,
            });
        }
        match self.confirmed(contestant, case) {
            Ok(Trial { run, ruling, .. }) => {
                row.verdict = ruling.verdict;
                if row.verdict != Verdict::Ran {
                    row.detail = ruling.detail;
                }
                (row.time, row.wall, row.memory) = (Some(run.cpu), Some(run.wall), run.memory);
                row.got = content::excerpt(&run.output).unwrap_or_default();
                (evidence.output, evidence.stderr) = (Some(run.output), run.stderr);
                evidence.transcript = run.transcript;
            }
            Err(Halt::Mishap(cause)) => row.detail = cause,
            Err(halt) => return Err(halt),
        }
        let evidence = if row.verdict.failed() {
            evidence
        } else {
            Evidence::default()
        };
        Ok(Outcome {
            solution,
            row,
            evidence,
        })
    }

    /// Has a wrong answer confirmed by the arbiter, and sees whether a failure repeats.
    fn confirmed(&mut self, contestant: &Contestant, case: &Prepared) -> Result<Trial, Halt> {
        let (mut trial, has_repeated) = self.settle(contestant, case)?;
        let verdict = trial.ruling.verdict;
        if verdict == Verdict::Ac {
            self.doubt_referee(case, &trial)?;
        }
        let hint = self.hint(contestant, case, &trial)?;
        if verdict == Verdict::Wa
            && let Some(objection) = self.objection(case)?
        {
            trial.ruling = Ruling::new(Verdict::Fail, objection);
            return Ok(trial);
        }
        if matches!(verdict, Verdict::Wa | Verdict::Re)
            && !has_repeated
            && matches!(contestant.runner, Runner::Program(_))
        {
            let again = self
                .trial(contestant, case, Terms::new(contestant.limits, Start::Cold))?
                .ruling
                .verdict;
            if again != verdict {
                trial.ruling.detail =
                    format!("flaky ({again} on a second run): {}", trial.ruling.detail);
            }
        }
        match hint {
            Some(hint) if !verdict.failed() => {
                (self.engine).warn(format!(
                    "{} does not answer from stdin to stdout: {hint}",
                    contestant.name
                ));
            }
            hint => trial.ruling.add_hint(hint),
        }
        Ok(trial)
    }

    /// After an AC, sees whether the program that gave it accepts anything.
    fn doubt_referee(&mut self, case: &Prepared, trial: &Trial) -> Result<(), Halt> {
        let (jury, answer) = (&self.engine.jury, case.answer.as_ref());
        let (referee, is_interactor) = match (&jury.checker, &jury.interactor) {
            // A checker may rely on the interactor before it.
            (Some(_), Some(_)) => return Ok(()),
            // An empty output may be right where it was just accepted, and the answer is empty too.
            (Some(_), None)
                if case.row.expected.is_empty() && content::is_blank(&trial.run.output)? =>
            {
                return Ok(());
            }
            (Some(checker), None) => (checker, false),
            (None, Some(interactor)) => (interactor, true),
            (None, None) => return Ok(()),
        };
        let doubt = referee.doubt(&mut self.station.jury, (&case.input, answer), is_interactor)?;
        doubt.into_iter().for_each(|doubt| self.engine.warn(doubt));
        Ok(())
    }

    /// Runs until neither a warm start nor other jobs can be the cause of a failure. Also says
    /// whether the verdict was seen twice on the way.
    pub fn settle(
        &mut self,
        contestant: &Contestant,
        case: &Prepared,
    ) -> Result<(Trial, bool), Halt> {
        let is_slow = contestant.is_slow.load(Ordering::Relaxed);
        let start = self.start(contestant, case);
        let cold = Terms {
            care: if is_slow { Care::Grace } else { Care::None },
            ..Terms::new(contestant.limits, Start::Cold)
        };
        let mut trial = self.trial(contestant, case, Terms { start, ..cold })?;
        let first = trial.ruling.verdict;
        let mut runs = 1;
        if start == Start::Warm && first.failed() && (first != Verdict::Tle || is_slow) {
            trial = self.trial(contestant, case, cold)?;
            runs += 1;
        }
        let is_far_over =
            is_slow && matches!(trial.run.finish, Finish::Process(End::Stopped(Cap::Cpu)));
        if trial.ruling.verdict == Verdict::Tle && !is_far_over {
            trial = self.trial(
                contestant,
                case,
                Terms {
                    care: Care::Alone,
                    ..cold
                },
            )?;
            contestant
                .is_slow
                .fetch_or(trial.ruling.verdict == Verdict::Tle, Ordering::Relaxed);
        }
        if start == Start::Warm && first.failed() && !trial.ruling.verdict.failed() {
            contestant.needs_cold_start.store(true, Ordering::Relaxed);
        }
        let has_repeated = runs > 1 && trial.ruling.verdict == first;
        Ok((trial, has_repeated))
    }

    pub fn start(&self, contestant: &Contestant, case: &Prepared) -> Start {
        let jury = &self.engine.jury;
        match case.small && contestant.can_start_warm() && jury.warm && jury.interactor.is_none() {
            true => Start::Warm,
            false => Start::Cold,
        }
    }

    /// What speaks against the answer itself.
    fn objection(&mut self, case: &Prepared) -> Result<Option<String>, Halt> {
        if let Some(known) = case.objection.get() {
            return Ok(known.clone());
        }
        let is_output =
            case.row.reference.is_empty() && self.engine.jury.answer_files == AnswerFiles::Outputs;
        let objection = match is_output
            .then(|| self.checker_complaint(case))
            .transpose()?
            .flatten()
        {
            Some(complaint) => {
                Some(complaint + "; if answer files are not whole outputs, add --hint-answers")
            }
            None => self.arbiter_complaint(case)?,
        };
        Ok(case.objection.get_or_init(|| objection).clone())
    }

    fn checker_complaint(&mut self, case: &Prepared) -> Result<Option<String>, Halt> {
        let jury = &self.engine.jury;
        let (Some(checker), Some(answer), None) = (&jury.checker, &case.answer, &jury.interactor)
        else {
            return Ok(None);
        };
        if case.row.reference.is_empty() && content::length(answer)? == 0 {
            return Ok(None);
        }
        let Ruling { verdict, detail } = self.check(case, answer)?;
        Ok(match verdict {
            Verdict::Wa => Some(format!(
                "{} rejects the answer of {}: {detail}",
                checker.title,
                case.answer_source()
            )),
            _ => verdict.failed().then_some(detail),
        })
    }

    fn arbiter_complaint(&mut self, case: &Prepared) -> Result<Option<String>, Halt> {
        let Some(arbiter) = &self.engine.jury.arbiter else {
            return Ok(None);
        };
        let Trial { run, ruling, .. } =
            self.trial(arbiter, case, Terms::new(arbiter.limits, Start::Cold))?;
        let (source, name) = (case.answer_source(), &arbiter.name);
        Ok(match ruling.verdict {
            Verdict::Ac => None,
            Verdict::Wa => {
                let (expected, got) = (&case.row.expected, content::excerpt(&run.output)?);
                Some(format!(
                    "{source} says `{expected}`, but the {name} solver says `{got}`"
                ))
            }
            _ => Some(format!(
                "the {name} solver could not confirm {source}: {}",
                ruling.detail
            )),
        })
    }
}
