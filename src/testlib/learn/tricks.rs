//! Finds, for each rule that random inputs break, the weakest trick with which it holds.
//!
//! A *probe* is a run on a small input of a fixed style and seed. A candidate is kept if the rule
//! fails much less on the probes with it, and then on fresh probes too.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::SeedableRng;

use super::learner::Learner;
use crate::description::{Counts, Pattern, Rng, Style};
use crate::testlib::model::Lesson;
use crate::testlib::repair::{self, Effort};
use crate::testlib::sizes::Wish;
use crate::testlib::validator::Trace;
use crate::testlib::wire::{BAD_READ, Mode, Request, TOO_LONG};

/// Counts, values and size. Ties break rules on distinct values, and extremes break bounds and sums.
const PROBES: [(Counts, Pattern, usize); 8] = [
    (Counts::Exact, Pattern::Uniform, 12),
    (Counts::Uneven, Pattern::Uniform, 14),
    (Counts::Full, Pattern::Pool, 9),
    (Counts::Full, Pattern::Largest, 6),
    (Counts::Uneven, Pattern::Small, 11),
    (Counts::Halved, Pattern::Smallest, 8),
    (Counts::Dense, Pattern::Uniform, 10),
    (Counts::Uneven, Pattern::Bounds, 7),
];
const FIRST: Range<usize> = 0..PROBES.len();
const FRESH: Range<usize> = PROBES.len()..3 * PROBES.len();
const MAX_LESSONS: usize = 24;
/// How many valid inputs are drawn without a lesson, to see whether all of them follow it.
const COUNTEREXAMPLE_TRIES: usize = 6;

/// How badly each rule fails in a run. Half as many failures are one less.
fn costs(trace: &Trace) -> BTreeMap<u64, u32> {
    let mut counts = BTreeMap::<u64, u32>::new();
    (trace.failures.iter()).for_each(|failure| *counts.entry(failure.rule).or_default() += 1);
    counts
        .values_mut()
        .for_each(|count| *count = 2 + count.ilog2());
    counts
}

/// What a candidate does on some probes.
#[derive(Clone, Copy, Default)]
struct Effect {
    before: u32,
    after: u32,
    /// How much more the other rules fail.
    harm: u32,
}

impl Effect {
    fn add(&mut self, rule: u64, old: &Trace, new: &Trace) {
        let (before, after) = (costs(old), costs(new));
        let cost = |costs: &BTreeMap<u64, u32>, rule| costs.get(&rule).copied().unwrap_or(0);
        // A rule also stops failing if the run does not get to it, or if its loop is gone.
        let place = old.failures.iter().find(|it| it.rule == rule);
        let is_avoided = place.is_some_and(|place| match new.is_complete {
            true => 4 * new.reads.len() < old.reads.len(),
            false => {
                let is_new = |rule| new.breaks(rule) && !old.breaks(rule);
                new.reads.len() < place.reads
                    || is_new(TOO_LONG)
                    || is_new(BAD_READ)
                    || new.is_over_limit
            }
        });
        self.before += cost(&before, rule);
        self.after += cost(
            if is_avoided && rule != TOO_LONG {
                &before
            } else {
                &after
            },
            rule,
        );
        // A run that was cut short has not shown its later rules.
        for (&other, &new_cost) in after
            .iter()
            .filter(|(it, _)| **it != rule && old.is_complete)
        {
            let is_new = cost(&before, other) == 0;
            self.harm += if is_new { new_cost.min(2) } else { 0 };
        }
    }

    fn cost(self) -> u32 {
        self.after + self.harm / 2
    }

    fn helps(self) -> bool {
        self.before > 0 && 2 * self.cost() <= self.before
    }
}

impl Learner<'_> {
    fn probe_request(&self, number: usize, n: Option<usize>) -> Request {
        let (counts, values, usual) = PROBES[number % PROBES.len()];
        let positions = if values == Pattern::Pool {
            values
        } else {
            Pattern::Uniform
        };
        let style = Style {
            counts,
            values,
            positions,
            ..Style::UNIFORM
        };
        let wish = Wish {
            counts,
            n: n.unwrap_or(usual + number / PROBES.len()),
            is_cautious: false,
        };
        let rng = || Rng::seed_from_u64(number as u64);
        let sizes = self.model.choose_sizes(wish, &mut rng());
        let mut request = self.model.plan(&style, wish.n, &sizes, &mut rng());
        request.seed = number as u64;
        self.model.teach(&mut request, |_| true);
        request
    }

    fn probe(&mut self, number: usize) -> Result<Trace, String> {
        self.run(self.probe_request(number, None))
    }

    pub fn find_tricks(&mut self) -> Result<(), String> {
        while self.has_budget() && self.model.lessons.len() < MAX_LESSONS {
            let traces: Vec<Trace> = FIRST.map(|it| self.probe(it)).collect::<Result<_, _>>()?;
            // A rule may fail only because an earlier one does, so the first failures come first.
            let open = traces.iter().filter_map(|trace| {
                let failure = trace
                    .failures
                    .iter()
                    .find(|it| !self.given_up.contains(&it.rule))?;
                Some((trace, failure))
            });
            let Some((trace, failure)) = open.min_by_key(|(trace, failure)| {
                let last = trace.reads[..failure.reads.min(trace.reads.len())].iter();
                last.map(|read| read.site).max()
            }) else {
                break;
            };
            let candidates = self.candidates(trace, failure);
            match self.best_lesson(failure.rule, candidates, &traces)? {
                Some(lesson) => self.model.lessons.push(lesson),
                None => self.given_up.push(failure.rule),
            }
        }
        Ok(())
    }

    fn best_lesson(
        &mut self,
        rule: u64,
        candidates: Vec<Lesson>,
        traces: &[Trace],
    ) -> Result<Option<Lesson>, String> {
        let fresh: Vec<Trace> = FRESH.map(|it| self.probe(it)).collect::<Result<_, _>>()?;
        // A rule that always fails on the probes may still hold on a tiny input.
        let tiny = FIRST.map(|it| self.run(self.probe_request(it, Some(2 + it % 3))));
        let tiny: Vec<Trace> = tiny.collect::<Result<_, _>>()?;
        let all = Vec::from_iter(traces.iter().chain(&fresh).chain(&tiny));
        let mut best: Option<(u32, Lesson)> = None;
        for lesson in candidates {
            if !self.has_budget() || matches!(best, Some((0, _))) {
                break;
            }
            self.model.lessons.push(lesson.clone());
            // A stronger trick must be clearly better than a weaker one.
            let is_better =
                |cost: &u32| best.as_ref().is_none_or(|(least, _)| 3 * cost < 2 * least);
            if let Some(cost) = self.try_last_lesson(rule, &all)?.filter(is_better) {
                let good = all.iter().filter(|it| it.is_complete && !it.breaks(rule));
                let good = good.map(|trace| &trace.text[..]);
                if !lesson.is_narrow(&self.model) || !self.changes_any(good, &lesson)? {
                    best = Some((cost, lesson));
                }
            }
            self.model.lessons.pop();
        }
        Ok(best.map(|(_, lesson)| lesson))
    }

    /// Whether a lesson of the model would change one of these texts.
    fn changes_any<'t>(
        &mut self,
        texts: impl Iterator<Item = &'t [u8]>,
        lesson: &Lesson,
    ) -> Result<bool, String> {
        for text in texts {
            let mut request = self.model.request(Mode::Edit, text.to_vec());
            self.model.teach(&mut request, |it| {
                it.tricks == lesson.tricks || it.is_ending()
            });
            if self.run(request)?.text != text {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What the rule still costs with it, if it helps. Most candidates are dropped after two runs.
    fn try_last_lesson(&mut self, rule: u64, before: &[&Trace]) -> Result<Option<u32>, String> {
        let (failing, passing): (Vec<_>, Vec<_>) = FIRST.partition(|&it| before[it].breaks(rule));
        let (quick, rest) = failing.split_at(failing.len().min(2));
        let mut effect = Effect::default();
        for &number in quick {
            effect.add(rule, before[number], &self.probe(number)?);
        }
        if 4 * effect.after > 3 * effect.before {
            return Ok(None);
        }
        for &number in rest.iter().chain(&passing) {
            effect.add(rule, before[number], &self.probe(number)?);
        }
        let mut again = Effect::default();
        for number in FRESH.filter(|_| effect.helps()) {
            again.add(rule, before[number], &self.probe(number)?);
        }
        Ok(again.helps().then(|| effect.cost() + again.cost()))
    }

    /// A lesson is optional if it would change a valid input.
    pub fn find_optional_lessons(&mut self) -> Result<(), String> {
        let rng = &mut Rng::seed_from_u64(0);
        for number in 0..self.model.lessons.len() {
            let lesson = self.model.lessons[number].clone();
            let is_other = |other: &Lesson| other.tricks != lesson.tricks;
            let mut valid = self.model.known.clone();
            for probe in 0..COUNTEREXAMPLE_TRIES {
                let mut request = self.probe_request(probe, Some(2 + probe % 3));
                self.model.teach(&mut request, is_other);
                let effort = Effort {
                    stalls: 8,
                    rounds: 16,
                    deadline: self.deadline,
                };
                let trace = repair::draw(self.validator, &self.model, request, effort, rng)?;
                valid.extend(trace.is_valid().then_some(trace.text));
            }
            self.model.lessons[number].is_optional = !lesson.is_ending()
                && self.changes_any(valid.iter().map(Vec::as_slice), &lesson)?;
        }
        self.drop_needless_lessons()
    }

    /// An optional lesson only costs variety if it is narrow, or if uniform values meet its rule anyway.
    fn drop_needless_lessons(&mut self) -> Result<(), String> {
        let uniform =
            (FIRST.start..FRESH.end).filter(|it| PROBES[it % PROBES.len()].1 == Pattern::Uniform);
        for number in (0..self.model.lessons.len()).rev() {
            if !self.model.lessons[number].is_optional {
                continue;
            }
            let failures = |learner: &mut Self| -> Result<usize, String> {
                let counts = uniform
                    .clone()
                    .map(|it| Ok(learner.probe(it)?.failures.len()));
                counts.sum()
            };
            let with = failures(self)?;
            let lesson = self.model.lessons.remove(number);
            if !lesson.is_narrow(&self.model) && failures(self)? > with + 1 {
                self.model.lessons.insert(number, lesson);
            }
        }
        Ok(())
    }
}
