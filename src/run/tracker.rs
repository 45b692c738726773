//! Collects the results of solutions whose verdicts are expected, and knows which runs are still needed.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::stored_tests::StoredTests;
use crate::judge::{Judge, Pace, Selection};
use crate::model::{CaseFiles, Group, Outcome, Row, Score, Verdict};
use crate::mutex::lock;
use crate::problem::expected::{Expected, Rule, Timing};
use crate::report::Progress;

/// A solution that has shown that it is too slow gets this part of its limit on further tests.
const QUICK_SHARE: u32 = 10;
/// After this many such runs were given up, it only gets tests that are much shorter than those.
const MAX_GIVE_UPS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runs {
    /// The time limit is measured on these two kinds.
    OfRightSolutions,
    ThatMustFit,
    /// Those that can still decide whether a solution is as expected.
    Needed,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    No,
    /// It can only show another failure of a solution that is too slow.
    IfQuick,
    Yes,
}

/// One solution's results.
pub struct Results<'a> {
    pub expected: &'a Expected,
    /// One for each test.
    pub outcomes: Vec<Option<Outcome>>,
    needs: Vec<Need>,
    /// The length of each input on which a quick run was given up.
    given_up: Vec<u64>,
    limit: Duration,
}

pub struct Tracker<'a> {
    tests: &'a StoredTests,
    places: HashMap<&'a str, usize>,
    lengths: Vec<u64>,
    /// A slow solution is stopped at this many times its limit.
    overtime: f64,
    solutions: Vec<Mutex<Results<'a>>>,
}

struct Round<'t, 'a> {
    tracker: &'t Tracker<'a>,
    runs: Runs,
    progress: Progress,
    done: AtomicU64,
}

impl<'a> Tracker<'a> {
    /// `expected` has an entry for each of the judge's solutions.
    pub fn new(tests: &'a StoredTests, expected: &'a [Expected], overtime: f64) -> Self {
        let all = &tests.set.tests;
        let results = |expected| {
            Mutex::new(Results {
                expected,
                outcomes: vec![None; all.len()],
                needs: Vec::new(),
                given_up: Vec::new(),
                limit: Duration::ZERO,
            })
        };
        Self {
            tests,
            places: all.iter().map(|test| test.name.as_str()).zip(0..).collect(),
            lengths: all
                .iter()
                .map(|test| test.input.metadata().map_or(0, |it| it.len()))
                .collect(),
            overtime,
            solutions: expected.iter().map(results).collect(),
        }
    }

    /// Makes these runs, apart from those that were made before.
    pub fn run(&self, judge: &mut Judge<'_>, runs: Runs) -> Result<()> {
        let not_built = Vec::from_iter(judge.build_failures().map(|it| it.solution));
        for (solution, results) in self.solutions.iter().enumerate() {
            let results = &mut *lock(results);
            let expected = results.expected;
            let is_timed = expected.has_timing(Timing::MustExceed) || expected.is_right();
            judge.expect(
                solution,
                !expected.is_right(),
                if is_timed { self.overtime } else { 1.0 },
            );
            results.limit = judge.limits_of(solution).time;
            results.needs = match not_built.contains(&solution) {
                true => vec![Need::No; self.lengths.len()],
                false => self.needs(results, runs),
            };
        }
        let round = Round {
            tracker: self,
            runs,
            progress: Progress::start(None, None),
            done: AtomicU64::new(0),
        };
        Ok(judge.run_selected(self.tests.cases(), &round)?)
    }

    pub fn solution_count(&self) -> usize {
        self.solutions.len()
    }

    pub fn results(&self, solution: usize) -> std::sync::MutexGuard<'_, Results<'a>> {
        lock(&self.solutions[solution])
    }

    /// A solution's verdict and score on a test, as groups ask for them.
    pub fn result(&self, results: &Results<'_>, test: &str) -> Option<(Verdict, Option<Score>)> {
        let row = &results.outcomes[*self.places.get(test)?].as_ref()?.row;
        Some((row.verdict, row.score))
    }

    pub fn groups(&self) -> Option<&'a Group> {
        self.tests.scoring.as_ref()
    }

    fn needs(&self, results: &Results<'_>, runs: Runs) -> Vec<Need> {
        let tests = &self.tests.set.tests;
        let mut needs = vec![
            if runs == Runs::All {
                Need::Yes
            } else {
                Need::No
            };
            tests.len()
        ];
        for rule in &results.expected.rules {
            let must_fit = rule.timing == Some(Timing::MustFit);
            let is_wanted = match runs {
                Runs::OfRightSolutions => must_fit && results.expected.is_right(),
                Runs::ThatMustFit => must_fit,
                Runs::Needed | Runs::All => true,
            };
            if !is_wanted {
                continue;
            }
            let mut for_points = HashSet::new();
            if let (Some(groups), Some(_)) = (self.groups(), &rule.points) {
                groups.add_open_tests(&|test| self.result(results, test), &mut for_points);
            }
            // A slow solution goes on until it is stopped, so that its time shows the margin.
            let is_enough = |row: &Row| {
                let (time, limit) = (row.time.unwrap_or_default(), results.limit);
                let is_idle = time <= limit;
                rule.timing != Some(Timing::MustExceed)
                    || is_idle
                    || time >= limit.mul_f64(self.overtime)
            };
            let required = || {
                results
                    .rows(rule)
                    .filter(|row| rule.required.contains(&row.verdict))
            };
            let is_unproven = !rule.required.is_empty() && !required().any(is_enough);
            let end = required()
                .next()
                .filter(|_| rule.ends_at_required)
                .map(|row| self.places[&*row.case]);
            let is_slow = results.rows(rule).any(|row| row.verdict == Verdict::Tle);
            for (place, test) in tests
                .iter()
                .enumerate()
                .filter(|(_, it)| rule.covers(&it.name))
            {
                let is_watched = !rule.forbidden.is_empty() || must_fit;
                needs[place] = needs[place].max(match end {
                    _ if is_unproven
                        || rule.message.is_some()
                        || for_points.contains(&test.name) =>
                    {
                        Need::Yes
                    }
                    _ if !is_watched => Need::No,
                    Some(end) if place > end => Need::No,
                    None if is_slow => Need::IfQuick,
                    _ => Need::Yes,
                });
            }
        }
        needs
    }
}

impl Results<'_> {
    /// The rows that a rule is about, in the order of the tests.
    pub fn rows<'r>(&'r self, rule: &'r Rule) -> impl Iterator<Item = &'r Row> {
        self.all_rows().filter(|row| rule.covers(&row.case))
    }

    pub fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.outcomes.iter().flatten().map(|outcome| &outcome.row)
    }

    /// For each rule with this timing, its slowest row.
    pub fn slowest(&self, timing: Timing) -> impl Iterator<Item = &Row> {
        let rules = self
            .expected
            .rules
            .iter()
            .filter(move |it| it.timing == Some(timing));
        rules.filter_map(|rule| {
            self.rows(rule)
                .max_by_key(|row| (row.verdict == Verdict::Tle, row.time))
        })
    }
}

impl Selection for Round<'_, '_> {
    fn pace(&self, solution: usize, test: &str) -> Option<Pace> {
        let (results, place) = (self.tracker.results(solution), self.tracker.places[test]);
        let is_shorter = |length: &u64| self.tracker.lengths[place] < length / 2;
        let is_worth_it =
            results.given_up.len() < MAX_GIVE_UPS || results.given_up.iter().all(is_shorter);
        match results.needs[place] {
            _ if results.outcomes[place].is_some() => None,
            Need::Yes => Some(Pace::Usual),
            Need::IfQuick if is_worth_it => Some(Pace::Quick {
                slack: results.limit / QUICK_SHARE,
            }),
            Need::IfQuick | Need::No => None,
        }
    }

    fn observe(&self, solution: usize, test: &str, outcome: Option<Outcome>) {
        self.progress
            .show_cases(self.done.fetch_add(1, Relaxed) + 1);
        let (mut results, place) = (self.tracker.results(solution), self.tracker.places[test]);
        let verdict = outcome.as_ref().map_or(Verdict::Tle, |it| it.row.verdict);
        if verdict == Verdict::Tle && results.needs[place] == Need::IfQuick {
            results.given_up.push(self.tracker.lengths[place]);
        }
        results.outcomes[place] = outcome;
        if verdict.failed() {
            // One failure of a kind is shown, and the files of all could fill the memory.
            let same = results
                .outcomes
                .iter_mut()
                .flatten()
                .filter(|it| it.row.verdict == verdict);
            same.skip(1)
                .for_each(|it| it.case_files = CaseFiles::default());
            results.needs = self.tracker.needs(&results, self.runs);
        }
    }
}
