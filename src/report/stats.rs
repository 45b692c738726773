//! Counts verdicts, times and memory one row at a time, without keeping the rows.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use super::histogram::Histogram;
use crate::model::{ByteSize, Row, Verdict};

/// Different answers are counted up to this many. The table then shows `1000+ different`.
const MAX_ANSWERS: usize = 1000;
/// Only this many inputs are checked for repeats, to limit the memory for their hashes.
const MAX_HASHED_INPUTS: u64 = 20_000;

#[derive(Clone, Default)]
pub struct TimeStats {
    microseconds: Histogram,
    pub total: Duration,
    pub worst: Option<Duration>,
}

impl TimeStats {
    fn add(&mut self, time: Option<Duration>) {
        let Some(time) = time else { return };
        self.microseconds.add(time.as_micros() as u64);
        self.total += time;
        self.worst = self.worst.max(Some(time));
    }

    pub fn percentile(&self, percent: u64) -> Option<Duration> {
        let microseconds = self.microseconds.percentile(percent)?;
        Some(Duration::from_micros(microseconds))
    }
}

/// One solution's results on a group of cases.
#[derive(Clone, Default)]
pub struct SolutionStats {
    /// The number of rows with each verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    pub times: TimeStats,
    pub peak_memory: Option<ByteSize>,
    /// The peak memory of each case.
    pub memory_bytes: Histogram,
    pub largest_n: Option<usize>,
}

impl SolutionStats {
    /// The counts of only the verdicts that are failures.
    pub fn failures(&self) -> BTreeMap<Verdict, u64> {
        let mut verdicts = self.verdicts.clone();
        verdicts.retain(|verdict, _| verdict.failed());
        verdicts
    }
}

/// The results on a group of cases: those of one generator, or all of them.
#[derive(Default)]
pub struct GroupStats {
    pub cases: u64,
    /// The number of cases by the first word of their answer.
    answers: BTreeMap<String, u64>,
    pub reference: TimeStats,
    pub solutions: Vec<SolutionStats>,
}

impl GroupStats {
    fn new(solutions: usize) -> Self {
        Self {
            solutions: vec![SolutionStats::default(); solutions],
            ..Self::default()
        }
    }

    fn add(&mut self, solution: usize, row: &Row, is_new_case: bool) {
        if is_new_case {
            self.cases += 1;
            self.reference.add(row.reference_time);
            let answer = row.expected.split(' ').next().unwrap_or_default();
            if let Some(count) = self.answers.get_mut(answer) {
                *count += 1;
            } else if !answer.is_empty() && self.answers.len() < MAX_ANSWERS {
                self.answers.insert(answer.to_owned(), 1);
            }
        }
        let stats = &mut self.solutions[solution];
        *stats.verdicts.entry(row.verdict).or_default() += 1;
        stats.times.add(row.time);
        stats.peak_memory = stats.peak_memory.max(row.memory);
        if let Some(ByteSize(bytes)) = row.memory {
            stats.memory_bytes.add(bytes);
        }
        stats.largest_n = stats.largest_n.max(row.n);
    }

    /// `YES 62%, NO 38%` if the answers are a few short words. Otherwise, how many different
    /// answers there were. This reveals a generator whose cases all have the same answer.
    pub fn answer_mix(&self) -> String {
        let is_word = |text: &String| text.len() <= 10 && text.starts_with(char::is_alphabetic);
        let total: u64 = self.answers.values().sum();
        let share = |(answer, count)| format!("{answer} {}%", (100 * count + total / 2) / total);
        match self.answers.len() {
            MAX_ANSWERS => format!("{MAX_ANSWERS}+ different"),
            ..=3 if self.answers.keys().all(is_word) => {
                Vec::from_iter(self.answers.iter().rev().map(share)).join(", ")
            }
            count => format!("{count} different"),
        }
    }
}

/// The statistics of a whole run. Rows must be added in case order.
pub struct RunStats {
    pub all: GroupStats,
    /// In the order of their first cases.
    pub generators: Vec<(String, GroupStats)>,
    input_hashes: HashSet<u64>,
    hashed_inputs: u64,
    last_case: String,
}

impl RunStats {
    pub fn new(solutions: usize) -> Self {
        Self {
            all: GroupStats::new(solutions),
            generators: Vec::new(),
            input_hashes: HashSet::new(),
            hashed_inputs: 0,
            last_case: String::new(),
        }
    }

    /// How many of the first generated inputs were distinct, and how many were checked.
    pub fn distinct_inputs(&self) -> [u64; 2] {
        [self.input_hashes.len() as u64, self.hashed_inputs]
    }

    /// Returns whether this is the first row of its case.
    pub fn add(&mut self, solution: usize, row: &Row) -> bool {
        let is_new_case = row.case != self.last_case;
        self.last_case.clone_from(&row.case);
        self.all.add(solution, row, is_new_case);
        if row.generator.is_empty() {
            return is_new_case;
        }
        if is_new_case
            && self.hashed_inputs < MAX_HASHED_INPUTS
            && let Ok(hash) = u64::from_str_radix(&row.input_hash, 16)
        {
            self.hashed_inputs += 1;
            self.input_hashes.insert(hash);
        }
        let index = self.generator_index(&row.generator).unwrap_or_else(|| {
            let group = GroupStats::new(self.all.solutions.len());
            self.generators.push((row.generator.clone(), group));
            self.generators.len() - 1
        });
        self.generators[index].1.add(solution, row, is_new_case);
        is_new_case
    }

    pub fn generator_index(&self, name: &str) -> Option<usize> {
        self.generators.iter().position(|(known, _)| known == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_counts_once_however_many_solutions_ran() {
        let mut stats = RunStats::new(2);
        for (case, expected, microseconds) in [
            ("1", "YES 4", 123_456),
            ("2", "NO", 7),
            ("3", "YES 9", 900_000),
        ] {
            let row = Row {
                case: case.into(),
                generator: "g".into(),
                expected: expected.into(),
                time: Some(Duration::from_micros(microseconds)),
                ..Row::blank("p", Verdict::Ac)
            };
            assert_eq!(
                [0, 1].map(|solution| stats.add(solution, &row)),
                [true, false]
            );
        }
        let group = &stats.generators[0].1;
        assert_eq!(
            (group.cases, group.answer_mix().as_str()),
            (3, "YES 67%, NO 33%")
        );
        assert_eq!(
            group.solutions[1].times.percentile(50),
            Some(Duration::from_millis(123))
        );
        assert_eq!(
            group.solutions[1].times.worst,
            Some(Duration::from_millis(900))
        );
    }
}
