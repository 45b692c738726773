//! Decides whether a new program is slower or larger than an old one, without crying wolf.
//!
//! Every group of inputs is screened with a few pairs of runs. A suspect gets a batch of pairs on
//! its worst input, and fails only if that batch and then a fresh one are both beyond doubt.

mod cases;
mod section;
mod stats;
#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng, seq::SliceRandom};

pub use cases::{GateCases, timed_tests};
pub use section::sections;
use stats::{Estimate, MAX_PAIRS, Pair, Sign, Standard};

use crate::judge::Cost;
use crate::model::Status;

/// The pairs that screen a group.
const SCREENING: usize = 3;
/// The chance of a wrong interval anywhere in the first batches, shared among all comparisons.
const RISK: f64 = 0.05;
/// One regression settles a metric. Others are confirmed too while the suspects have taken less
/// CPU time than this.
const PATIENCE: Duration = Duration::from_secs(4);
/// On a noisy machine, a batch that is over but unclear doubles: once in any case, and then while
/// it is below both of these.
const LONGEST_BATCH: usize = 160;
const LONGEST_WAIT: Duration = Duration::from_secs(12);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// CPU milliseconds.
    Time,
    /// Peak megabytes.
    Memory,
}

const METRICS: [Metric; 2] = [Metric::Time, Metric::Memory];

impl Metric {
    fn of(self, cost: &Cost) -> Option<f64> {
        match self {
            Self::Time => Some((cost.cpu.as_secs_f64() * 1e3).max(1e-3)),
            Self::Memory => cost
                .memory
                .map(|memory| memory.0 as f64 / f64::from(1 << 20)),
        }
    }

    fn floor(self) -> f64 {
        match self {
            Self::Time => 1.0,
            Self::Memory => 2.0,
        }
    }
}

/// A generator's inputs, or one test.
pub struct Group {
    pub name: String,
    pub inputs: usize,
}

/// One input, to be run on both programs back to back.
#[derive(Clone, Copy)]
pub struct PairedRun {
    pub group: usize,
    pub input: usize,
    pub new_first: bool,
}

/// What the new and the old program used in each paired run.
pub type Measure<'a, E> = &'a mut dyn FnMut(&[PairedRun]) -> Result<Vec<[Cost; 2]>, E>;

pub struct Conclusion {
    pub group: usize,
    pub metric: Metric,
    pub status: Status,
    estimate: Estimate,
    pairs: usize,
}

/// `threshold` is the ratio that is still allowed.
pub fn compare<E>(
    groups: &[Group],
    threshold: f64,
    seed: u64,
    measure: Measure<'_, E>,
) -> Result<Vec<Conclusion>, E> {
    let mut gate = Gate {
        measure,
        rng: ChaCha8Rng::seed_from_u64(seed),
        spent: Duration::ZERO,
    };
    let standard = |metric: Metric| Standard {
        threshold,
        floor: metric.floor(),
        risk: RISK / (2 * groups.len()) as f64,
    };
    let inputs =
        |group: usize| (0..SCREENING).map(move |turn| (group, turn % groups[group].inputs));
    let screened = gate.run((0..groups.len()).flat_map(inputs).collect())?;
    let (mut conclusions, mut suspects) = (Vec::new(), Vec::new());
    for (group, costs) in screened.chunks(SCREENING).enumerate() {
        for metric in METRICS {
            let Some(pairs) = pairs_of(metric, costs) else {
                continue;
            };
            if standard(metric).is_suspect(&pairs) {
                let excess = |turn: &usize| pairs[*turn].new - pairs[*turn].old * threshold.sqrt();
                let worst =
                    (0..SCREENING).max_by(|left, right| excess(left).total_cmp(&excess(right)));
                suspects.push((conclusions.len(), worst.unwrap_or(0) % groups[group].inputs));
            }
            let estimate = standard(metric).estimate(&pairs);
            conclusions.push(Conclusion {
                group,
                metric,
                status: Status::Passed,
                estimate,
                pairs: SCREENING,
            });
        }
    }
    suspects.sort_by(|left, right| {
        conclusions[right.0]
            .estimate
            .ratio
            .total_cmp(&conclusions[left.0].estimate.ratio)
    });
    // What is worse all over shows in the screening as a whole, which then counts as a first batch.
    let is_worse_all_over = |metric: Metric| {
        let pairs = pairs_of(metric, &screened[..screened.len().min(LONGEST_BATCH)]);
        pairs
            .filter(|pairs| pairs.len() >= MAX_PAIRS)
            .is_some_and(|pairs| {
                standard(metric).sign(&standard(metric).estimate(&pairs)) == Sign::Beyond
            })
    };
    let shown: Vec<Metric> = METRICS
        .into_iter()
        .filter(|&metric| is_worse_all_over(metric))
        .collect();
    let (mut regressed, deadline) = (Vec::new(), gate.spent + PATIENCE);
    for (place, input) in suspects {
        let conclusion = &mut conclusions[place];
        conclusion.status = Status::Inconclusive;
        if !regressed.contains(&conclusion.metric) || gate.spent < deadline {
            let standard = standard(conclusion.metric);
            let first = match shown.contains(&conclusion.metric) {
                true => Sign::Beyond,
                false => gate.batch(conclusion, input, &standard)?,
            };
            conclusion.status = match first {
                Sign::Within => Status::Passed,
                Sign::Beyond if gate.confirms(conclusion, input, &standard)? => Status::Failed,
                _ => Status::Inconclusive,
            };
            regressed.extend((conclusion.status == Status::Failed).then_some(conclusion.metric));
        }
    }
    Ok(conclusions)
}

fn pairs_of(metric: Metric, costs: &[[Cost; 2]]) -> Option<Vec<Pair>> {
    costs
        .iter()
        .map(|[new, old]| {
            Some(Pair {
                new: metric.of(new)?,
                old: metric.of(old)?,
            })
        })
        .collect()
}

struct Gate<'a, E> {
    measure: Measure<'a, E>,
    rng: ChaCha8Rng,
    /// The CPU time of all runs so far.
    spent: Duration,
}

impl<E> Gate<'_, E> {
    /// Runs a pair on each (group, input). Each program goes first equally often, and the order of
    /// the pairs is shuffled, so that no rhythm of the machine favours one.
    fn run(&mut self, inputs: Vec<(usize, usize)>) -> Result<Vec<[Cost; 2]>, E> {
        let parity = self.rng.random_range(0..2_usize);
        let mut order: Vec<usize> = (0..inputs.len()).collect();
        order.shuffle(&mut self.rng);
        let paired_run = |&place: &usize| PairedRun {
            group: inputs[place].0,
            input: inputs[place].1,
            new_first: place % 2 == parity,
        };
        let costs = (self.measure)(&order.iter().map(paired_run).collect::<Vec<_>>())?;
        self.spent += costs
            .iter()
            .flatten()
            .map(|cost| cost.cpu)
            .sum::<Duration>();
        let mut placed: Vec<(usize, [Cost; 2])> = order.into_iter().zip(costs).collect();
        placed.sort_by_key(|(place, _)| *place);
        Ok(placed.into_iter().map(|(_, costs)| costs).collect())
    }

    fn confirms(
        &mut self,
        conclusion: &mut Conclusion,
        input: usize,
        standard: &Standard,
    ) -> Result<bool, E> {
        // By now this is one comparison, so it need not share its risk with the others.
        let risk = RISK / 2.0;
        Ok(self.batch(conclusion, input, &Standard { risk, ..*standard })? == Sign::Beyond)
    }

    /// Measures afresh, and for longer while that is not clear.
    fn batch(
        &mut self,
        conclusion: &mut Conclusion,
        input: usize,
        standard: &Standard,
    ) -> Result<Sign, E> {
        let (mut pairs, began) = (Vec::new(), self.spent);
        let mut wanted = standard.enough_pairs().next_multiple_of(2);
        loop {
            let costs = self.run(vec![(conclusion.group, input); wanted - pairs.len()])?;
            pairs.extend(pairs_of(conclusion.metric, &costs).into_iter().flatten());
            let estimate = standard.estimate(&pairs);
            (conclusion.estimate, conclusion.pairs) = (estimate, pairs.len());
            let is_over = estimate.ratio > standard.threshold;
            wanted = match (standard.sign(&estimate), wanted) {
                // It is no suspect any more, and more pairs would only narrow the interval.
                (Sign::Unclear, _)
                    if estimate.ratio <= standard.threshold.sqrt()
                        && estimate.high <= standard.threshold.powi(2) =>
                {
                    return Ok(Sign::Within);
                }
                (Sign::Unclear, ..MAX_PAIRS) => MAX_PAIRS,
                (Sign::Unclear, MAX_PAIRS) if is_over => 2 * wanted,
                (Sign::Unclear, ..LONGEST_BATCH)
                    if is_over && self.spent - began < LONGEST_WAIT =>
                {
                    2 * wanted
                }
                (sign, _) => return Ok(sign),
            };
        }
    }
}
