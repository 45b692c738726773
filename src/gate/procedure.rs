//! Decides which pairs of runs to measure, so that false alarms are rare and a gate ends quickly.
//!
//! First, each group of inputs is screened with a few pairs. A group that looks worse is a suspect,
//! and gets a batch of pairs on its worst input. It fails only if that batch is clearly over the
//! threshold, and a second batch confirms it.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng, seq::SliceRandom};

use super::metric::Metric;
use super::stats::{Criterion, Decision, Estimate, FULL_BATCH};
use crate::judge::Cost;
use crate::model::Status;

/// Each group is screened with this many pairs. With three, one outlier is not a majority.
pub const SCREENING_PAIRS: usize = 3;
/// The chance that any first batch gives a wrong interval. It is divided among the groups.
const RISK: f64 = 0.05;
/// One regression is enough to fail the gate. More suspects of the same metric are measured only
/// until all suspects together have used this much CPU time.
const SUSPECTS_TIME: Duration = Duration::from_secs(4);
/// On a noisy machine, a full batch may be over the threshold and still unclear. It is then
/// doubled once, and again for as long as it is below both of these limits.
const MAX_BATCH_PAIRS: usize = 160;
const MAX_BATCH_TIME: Duration = Duration::from_secs(12);

/// The inputs of one generator, or one stored test.
pub struct Group {
    pub name: String,
    pub inputs: usize,
}

/// One input, on which the two programs run one right after the other.
#[derive(Clone, Copy)]
pub struct PairedRun {
    pub group: usize,
    pub input: usize,
    pub new_first: bool,
}

/// Carries out the paired runs. For each, it returns the cost of the new and of the old program.
pub type Measure<'a, E> = &'a mut dyn FnMut(&[PairedRun]) -> Result<Vec<[Cost; 2]>, E>;

/// The result for one metric of one group.
pub struct Conclusion {
    pub group: usize,
    pub metric: Metric,
    pub status: Status,
    pub estimate: Estimate,
    /// The number of pairs behind the estimate.
    pub pairs: usize,
}

/// `threshold` is the largest ratio of new to old that is allowed.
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
    let criterion = |metric: Metric| Criterion {
        threshold,
        noise_floor: metric.noise_floor(),
        risk: RISK / (2 * groups.len()) as f64,
    };
    let inputs =
        |group: usize| (0..SCREENING_PAIRS).map(move |pair| (group, pair % groups[group].inputs));
    let screened = gate.run((0..groups.len()).flat_map(inputs).collect())?;
    // A suspect is the index of its conclusion, and its worst input.
    let (mut conclusions, mut suspects) = (Vec::new(), Vec::new());
    for (group, costs) in screened.chunks(SCREENING_PAIRS).enumerate() {
        for metric in Metric::ALL {
            let Some(pairs) = metric.pairs(costs) else {
                continue;
            };
            if criterion(metric).is_suspect(&pairs) {
                let worst = criterion(metric).worst_pair(&pairs);
                suspects.push((conclusions.len(), worst % groups[group].inputs));
            }
            conclusions.push(Conclusion {
                group,
                metric,
                status: Status::Passed,
                estimate: criterion(metric).estimate(&pairs),
                pairs: SCREENING_PAIRS,
            });
        }
    }
    let ratio = |index: usize| conclusions[index].estimate.ratio;
    suspects.sort_by(|left, right| ratio(right.0).total_cmp(&ratio(left.0)));
    // If the screening as a whole is clearly over the threshold, it counts as the first batch.
    let mut worse_everywhere = Metric::ALL.to_vec();
    worse_everywhere.retain(|&metric| {
        let pairs = metric.pairs(&screened[..screened.len().min(MAX_BATCH_PAIRS)]);
        let (criterion, pairs) = (criterion(metric), pairs.unwrap_or_default());
        pairs.len() >= FULL_BATCH && criterion.decide(&criterion.estimate(&pairs)) == Decision::Over
    });
    let (mut regressed, deadline) = (Vec::new(), gate.spent + SUSPECTS_TIME);
    for (index, input) in suspects {
        let conclusion = &mut conclusions[index];
        let metric = conclusion.metric;
        conclusion.status = Status::Inconclusive;
        if regressed.contains(&metric) && gate.spent >= deadline {
            continue;
        }
        let first = match worse_everywhere.contains(&metric) {
            true => Decision::Over,
            false => gate.batch(conclusion, input, &criterion(metric))?,
        };
        // The second batch tests a single group, so its risk is not divided among the groups.
        let second = Criterion {
            risk: RISK / 2.0,
            ..criterion(metric)
        };
        match first {
            Decision::Within => conclusion.status = Status::Passed,
            Decision::Over if gate.batch(conclusion, input, &second)? == Decision::Over => {
                conclusion.status = Status::Failed;
                regressed.push(metric);
            }
            _ => {}
        }
    }
    Ok(conclusions)
}

struct Gate<'a, E> {
    measure: Measure<'a, E>,
    rng: ChaCha8Rng,
    /// The CPU time of all runs so far.
    spent: Duration,
}

impl<E> Gate<'_, E> {
    /// Runs a pair on each (group, input). Each program goes first equally often, and the pairs
    /// are shuffled, so that a regular pattern in the machine's load favours neither program.
    fn run(&mut self, inputs: Vec<(usize, usize)>) -> Result<Vec<[Cost; 2]>, E> {
        let parity = self.rng.random_range(0..2_usize);
        let mut order: Vec<usize> = (0..inputs.len()).collect();
        order.shuffle(&mut self.rng);
        let paired_run = |&index: &usize| PairedRun {
            group: inputs[index].0,
            input: inputs[index].1,
            new_first: index % 2 == parity,
        };
        let costs = (self.measure)(&Vec::from_iter(order.iter().map(paired_run)))?;
        let times = costs.iter().flatten().map(|cost| cost.cpu);
        self.spent += times.sum::<Duration>();
        let mut indexed: Vec<(usize, [Cost; 2])> = order.into_iter().zip(costs).collect();
        indexed.sort_by_key(|(index, _)| *index);
        Ok(indexed.into_iter().map(|(_, costs)| costs).collect())
    }

    /// Measures new pairs on one input, and adds more while the result is unclear. Stores their
    /// estimate in `conclusion`.
    fn batch(
        &mut self,
        conclusion: &mut Conclusion,
        input: usize,
        criterion: &Criterion,
    ) -> Result<Decision, E> {
        let (mut pairs, began) = (Vec::new(), self.spent);
        let mut wanted = criterion.enough_pairs().next_multiple_of(2);
        loop {
            let costs = self.run(vec![(conclusion.group, input); wanted - pairs.len()])?;
            pairs.extend(conclusion.metric.pairs(&costs).into_iter().flatten());
            let estimate = criterion.estimate(&pairs);
            (conclusion.estimate, conclusion.pairs) = (estimate, pairs.len());
            let decision = criterion.decide(&estimate);
            if decision != Decision::Unclear {
                return Ok(decision);
            }
            // The group is no longer a suspect, and more pairs would only narrow the interval.
            let threshold = criterion.threshold;
            if estimate.ratio <= threshold.sqrt() && estimate.high <= threshold.powi(2) {
                return Ok(Decision::Within);
            }
            let is_over = estimate.ratio > threshold;
            wanted = match wanted {
                ..FULL_BATCH => FULL_BATCH,
                FULL_BATCH if is_over => 2 * wanted,
                ..MAX_BATCH_PAIRS if is_over && self.spent - began < MAX_BATCH_TIME => 2 * wanted,
                _ => return Ok(Decision::Unclear),
            };
        }
    }
}
