//! Counts rows as they pass, in memory that does not grow with their number.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use super::matrix::Matrix;
use super::spread::Spread;
use crate::model::{ByteSize, Row, Verdict};

/// Past this many different answers, only "more" is known.
const MAX_ANSWERS: usize = 1000;
const MAX_INPUTS: usize = 20_000;

#[derive(Clone, Default)]
pub struct Times {
    microseconds: Spread,
    pub total: Duration,
    pub worst: Option<Duration>,
}

impl Times {
    fn add(&mut self, time: Duration) {
        self.microseconds.add(time.as_micros() as u64);
        self.total += time;
        self.worst = self.worst.max(Some(time));
    }

    pub fn median(&self) -> Option<Duration> {
        self.percentile(50)
    }

    pub fn percentile(&self, percent: u64) -> Option<Duration> {
        self.microseconds
            .percentile(percent)
            .map(Duration::from_micros)
    }
}

/// One solution's rows, of one generator or of all.
#[derive(Clone, Default)]
pub struct Score {
    pub verdicts: BTreeMap<Verdict, u64>,
    pub times: Times,
    pub memory: Option<ByteSize>,
    /// The peak of each case, in bytes.
    pub memories: Spread,
    pub largest_n: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Subtotal {
    pub cases: u64,
    /// Cases by the first word of their answer.
    answers: BTreeMap<String, u64>,
    pub reference: Times,
    pub scores: Vec<Score>,
}

impl Subtotal {
    fn add(&mut self, solution: usize, row: &Row, is_new_case: bool) {
        if is_new_case {
            self.cases += 1;
            row.reference_time
                .into_iter()
                .for_each(|time| self.reference.add(time));
            let answer = row.expected.split(' ').next().unwrap_or_default();
            if let Some(count) = self.answers.get_mut(answer) {
                *count += 1;
            } else if !answer.is_empty() && self.answers.len() < MAX_ANSWERS {
                self.answers.insert(answer.to_owned(), 1);
            }
        }
        let score = &mut self.scores[solution];
        *score.verdicts.entry(row.verdict).or_default() += 1;
        row.time.into_iter().for_each(|time| score.times.add(time));
        score.memory = score.memory.max(row.memory);
        row.memory
            .into_iter()
            .for_each(|peak| score.memories.add(peak.0));
        score.largest_n = score.largest_n.max(row.n);
    }

    /// `YES 62%, NO 38%` where answers are a few words, else how many there were.
    pub fn answer_mix(&self) -> String {
        let is_word =
            |answer: &String| answer.len() <= 10 && answer.starts_with(char::is_alphabetic);
        let total: u64 = self.answers.values().sum();
        match self.answers.len() {
            MAX_ANSWERS => format!("{MAX_ANSWERS}+ different"),
            ..=3 if self.answers.keys().all(is_word) => {
                let share = |(answer, count): (&String, &u64)| {
                    format!("{answer} {}%", (100 * count + total / 2) / total)
                };
                self.answers
                    .iter()
                    .rev()
                    .map(share)
                    .collect::<Vec<_>>()
                    .join(", ")
            }
            count => format!("{count} different"),
        }
    }
}

pub struct Tally {
    pub all: Subtotal,
    /// In the order of their first cases.
    pub generators: Vec<(String, Subtotal)>,
    /// Of the rows that no generator made.
    pub matrix: Matrix,
    /// The hashes of the first generated inputs.
    inputs: HashSet<u64>,
    generated: usize,
    last_case: String,
}

impl Tally {
    pub fn new(solutions: usize) -> Self {
        let all = Subtotal {
            scores: vec![Score::default(); solutions],
            ..Subtotal::default()
        };
        Self {
            all,
            generators: Vec::new(),
            matrix: Matrix::new(solutions),
            inputs: HashSet::new(),
            generated: 0,
            last_case: String::new(),
        }
    }

    /// How many inputs were distinct, and among how many of the first.
    pub fn distinct_inputs(&self) -> (usize, usize) {
        (self.inputs.len(), self.generated)
    }

    /// Takes rows in case order.
    pub fn add(&mut self, solution: usize, row: &Row) {
        let is_new_case = self.count(solution, row);
        if row.generator.is_empty() {
            self.matrix.add(solution, row, is_new_case);
        }
    }

    /// Leaves out the matrix, which grows with the tests. Gives whether the row begins a case.
    pub fn count(&mut self, solution: usize, row: &Row) -> bool {
        let is_new_case = row.case != self.last_case;
        self.last_case.clone_from(&row.case);
        self.all.add(solution, row, is_new_case);
        if row.generator.is_empty() {
            return is_new_case;
        }
        if let (true, ..MAX_INPUTS, Ok(hash)) = (
            is_new_case,
            self.generated,
            u64::from_str_radix(&row.input_hash, 16),
        ) {
            self.generated += 1;
            self.inputs.insert(hash);
        }
        let known = self
            .generators
            .iter()
            .position(|(name, _)| *name == row.generator);
        let place = known.unwrap_or_else(|| {
            self.generators
                .push((row.generator.clone(), Self::new(self.all.scores.len()).all));
            self.generators.len() - 1
        });
        self.generators[place].1.add(solution, row, is_new_case);
        is_new_case
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_counts_once_however_many_solutions_ran() {
        let mut tally = Tally::new(2);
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
            (0..2).for_each(|solution| tally.add(solution, &row));
        }
        let group = &tally.generators[0].1;
        assert_eq!(
            (group.cases, group.answer_mix().as_str()),
            (3, "YES 67%, NO 33%")
        );
        assert_eq!(
            group.scores[1].times.median(),
            Some(Duration::from_millis(123))
        );
        assert_eq!(
            group.scores[1].times.worst,
            Some(Duration::from_millis(900))
        );
    }
}
