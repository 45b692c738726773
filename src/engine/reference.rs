//! Gets a case's answer from the reference, and makes sure that it can be trusted.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::contestant::Contestant;
use super::judge::{Judge, Prepared, input_of};
use super::trial::{Terms, Trial};
use super::verdict::Ruling;
use super::{Engine, Halt, content, death, hints};
use crate::exec::Start;
use crate::model::{Limits, Row, Verdict, text};
use crate::mutex::lock;

/// How long to look for an input on which a reference prints something.
const SAMPLING_TIME: Duration = Duration::from_secs(3);

/// Tells a reference that never prints from a problem in which some answers are empty.
#[derive(Default)]
pub struct Silence {
    has_printed: AtomicBool,
    /// On how many samples it printed nothing, once they were tried.
    silent_samples: Mutex<Option<u64>>,
    /// Whether an empty answer from a warm run was compared with a cold one's.
    was_seen_cold: AtomicBool,
}

impl Engine<'_> {
    /// Where the reference stopped keeping up, if it did.
    pub fn reference_note(&self) -> Option<String> {
        Some(format!(
            "{} is too slow or too large from {} on",
            self.jury.reference.as_ref()?.name,
            self.reach.limit()?
        ))
    }

    /// Why the reference gave no answer at all, if it was asked and gave none.
    pub fn reference_failure(&self) -> Option<String> {
        let name = &self.jury.reference.as_ref()?.name;
        let (size, verdict, is_tiny) = self.reach.first_of_only_misses()?;
        let remedy = match (is_tiny, verdict) {
            (false, _) => "choose smaller cases with --n",
            (true, Verdict::Mle) => "look for a recursion that never ends, or raise --memory-limit",
            (true, _) => "look for a loop that never ends, or make the input's values smaller",
        };
        Some(format!(
            "the reference {name} finished no case, and got {verdict} on {size}; {remedy}"
        ))
    }
}

impl Judge<'_> {
    /// Gives the case an answer, if it has none and there is a reference.
    pub fn ask_reference(&mut self, case: &mut Prepared) -> Result<(), Halt> {
        let (engine, jury) = (self.engine, &self.engine.jury);
        let (None, Some(mut reference)) = (&case.answer, jury.reference.as_ref()) else {
            return Ok(());
        };
        let fallback = || {
            let has_only_missed = engine.reach.first_of_only_misses().is_some();
            jury.fallback.as_ref().filter(|_| has_only_missed)
        };
        let mut trial = match jury.reference_may_give_up && reference.program().is_some() {
            // Shrinking would otherwise wait for the reference on every candidate.
            true if case.row.case.is_empty() && fallback().is_some() => None,
            true => self.within_reach(reference, case)?,
            false => Some(self.settle(reference, case)?.0),
        };
        if let (None, Some(fallback)) = (&trial, fallback()) {
            (reference, trial) = (fallback, Some(self.settle(fallback, case)?.0));
        }
        let Some(mut trial) = trial else {
            case.row.detail = format!("not compared: too much for {}", reference.name);
            return Ok(());
        };
        let is_blank = content::is_blank(&trial.run.output)?;
        if is_blank
            && trial.start == Start::Warm
            && !engine.silence.was_seen_cold.swap(true, Relaxed)
        {
            let warm_output = trial.run.output;
            trial = self.trial(reference, case, Terms::new(reference.limits, Start::Cold))?;
            let differs = !content::same(&warm_output, &trial.run.output)?;
            reference.needs_cold_start.fetch_or(differs, Relaxed);
        }
        case.row.reference.clone_from(&reference.name);
        case.row.reference_time = Some(trial.run.cpu);
        case.has_warm_answer = trial.start == Start::Warm;
        match self.complaint(reference, case, &trial)? {
            Some(complaint) => case.broken = Some((complaint, trial.run.stderr)),
            None => case.answer = Some(trial.run.output),
        }
        Ok(())
    }

    /// Why the reference's run gives no answer.
    fn complaint(
        &mut self,
        reference: &Contestant,
        case: &Prepared,
        trial: &Trial,
    ) -> Result<Option<String>, Halt> {
        let Ruling { verdict, detail } = &trial.ruling;
        let is_blank = content::is_blank(&trial.run.output)?;
        self.engine.silence.has_printed.fetch_or(!is_blank, Relaxed);
        let files = self.named_files_hint(reference, case, trial)?;
        let deed = match death::in_thread(&trial.run.stderr) {
            _ if verdict.failed() => format!("got {verdict}: {detail}"),
            Some(cause) => format!("crashed in a thread: {cause}"),
            None if files.is_some() => "does not answer from stdin to stdout".to_owned(),
            None if !is_blank => return Ok(None),
            None => match self.silent_samples(reference)? {
                Some(count) => format!(
                    "printed nothing, on the {} that it was given; it must print the answer on stdout",
                    text::count(count.max(1), "input")
                ),
                None => return Ok(None),
            },
        };
        let hint = files.or(hints::of_stderr(&trial.run.stderr).map(str::to_owned));
        let hint: String = hint.iter().flat_map(|hint| [text::HINT, hint]).collect();
        Ok(Some(format!(
            "the reference {} {deed}{hint}",
            reference.name
        )))
    }

    /// On how many inputs the reference printed nothing, unless it prints on some, or need not.
    fn silent_samples(&mut self, reference: &Contestant) -> Result<Option<u64>, Halt> {
        let (jury, silence) = (&self.engine.jury, &self.engine.silence);
        if jury.samples.is_empty() || jury.interactor.is_some() {
            return Ok(None);
        }
        let mut known = lock(&silence.silent_samples);
        if known.is_none() {
            let (started, mut count) = (Instant::now(), 0);
            let limits = Limits {
                time: reference.limits.time.min(SAMPLING_TIME / 3),
                ..reference.limits
            };
            for origin in &jury.samples {
                if silence.has_printed.load(Relaxed) || started.elapsed() > SAMPLING_TIME {
                    break;
                }
                let Ok(input) = input_of(origin) else {
                    continue;
                };
                let sample = Prepared::new(Row::blank("", Verdict::Ran), input);
                let trial = self.trial(reference, &sample, Terms::new(limits, Start::Cold))?;
                count += u64::from(!trial.ruling.verdict.failed());
                let has_printed = !content::is_blank(&trial.run.output)?;
                silence.has_printed.fetch_or(has_printed, Relaxed);
            }
            *known = Some(count);
        }
        Ok(known.filter(|_| !silence.has_printed.load(Relaxed)))
    }

    /// The case as a cold run of the reference leaves it, if that is not as the warm run did.
    pub fn with_other_cold_answer<'c>(
        &mut self,
        case: &'c Prepared,
    ) -> Result<Option<&'c Prepared>, Halt> {
        let cold = match case.cold.get() {
            Some(cold) => cold,
            None => {
                let row = Row {
                    reference: String::new(),
                    reference_time: None,
                    ..case.row.clone()
                };
                let mut cold = Prepared::new(row, case.input.clone());
                match self.answer(&mut cold) {
                    Err(Halt::Mishap(cause)) => cold.broken = Some((cause, Vec::new())),
                    result => result?,
                }
                case.cold.get_or_init(|| cold.into())
            }
        };
        if let (Some(warm), Some(answer)) = (&case.answer, &cold.answer)
            && content::same(warm, answer)?
        {
            return Ok(None);
        }
        let reference = self.engine.jury.reference.iter();
        reference.for_each(|reference| reference.needs_cold_start.store(true, Relaxed));
        Ok(Some(cold))
    }

    /// A run of the reference, unless the case is, or is likely to be, too much for it.
    fn within_reach(
        &mut self,
        reference: &Contestant,
        case: &Prepared,
    ) -> Result<Option<Trial>, Halt> {
        let reach = &self.engine.reach;
        // What is being shrunk is smaller than a case that it managed, and has no row of its own.
        let is_case = !case.row.case.is_empty();
        if is_case && !reach.covers(&case.row) {
            return Ok(None);
        }
        let time = match is_case {
            true => reach.patience(
                &case.row,
                reference.limits.time,
                self.engine.jury.searching_to,
            ),
            false => reference.limits.time,
        };
        let terms = Terms::new(
            Limits {
                time,
                ..reference.limits
            },
            self.start(reference, case),
        );
        let mut trial = self.trial(reference, case, terms)?;
        let finished = !matches!(trial.ruling.verdict, Verdict::Tle | Verdict::Mle);
        if is_case {
            let verdict = trial.ruling.verdict;
            reach.record(&case.row, finished.then_some(trial.run.cpu).ok_or(verdict));
        }
        if finished && trial.ruling.verdict.failed() {
            trial = self.settle(reference, case)?.0;
        }
        Ok(finished.then_some(trial))
    }
}
