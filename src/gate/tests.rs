//! The whole procedure on synthetic measurements.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::metric::Metric;
use super::procedure::{Group, PairedRun, SCREENING_PAIRS, compare};
use crate::judge::Cost;
use crate::model::{ByteSize, Status};

/// Gates twelve groups of a 100 ms, 50 MB program. `change` gives the factors of the new program's
/// time and memory. Every run varies by `noise`, one in twenty is twice as slow, and whichever
/// program runs first is 5% slower.
fn gate(
    seed: u64,
    noise: f64,
    mut change: impl FnMut(&PairedRun) -> (f64, f64),
) -> Vec<(usize, Metric, Status)> {
    let groups: Vec<Group> = (0..12)
        .map(|group| Group {
            name: group.to_string(),
            inputs: 3,
        })
        .collect();
    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
    let mut cost = |(time, memory): (f64, f64), is_first: bool| {
        let spread: f64 = (0..3).map(|_| rng.random_range(-noise..=noise)).sum();
        let factors = [
            spread.exp(),
            if rng.random_ratio(1, 20) { 2.0 } else { 1.0 },
            if is_first { 1.05 } else { 1.0 },
        ];
        let cpu = Duration::from_secs_f64(0.1 * time * factors.iter().product::<f64>());
        Cost {
            cpu,
            memory: Some(ByteSize((5e7 * memory) as u64)),
        }
    };
    let mut measure = |paired_runs: &[PairedRun]| {
        let firsts = paired_runs
            .iter()
            .filter(|paired_run| paired_run.new_first)
            .count();
        assert_eq!(2 * firsts, paired_runs.len(), "the order is balanced");
        Ok::<_, ()>(
            paired_runs
                .iter()
                .map(|paired_run| {
                    [
                        cost(change(paired_run), paired_run.new_first),
                        cost((1.0, 1.0), !paired_run.new_first),
                    ]
                })
                .collect(),
        )
    };
    let conclusions = compare(&groups, 1.25, seed, &mut measure).unwrap();
    conclusions
        .iter()
        .filter(|one| one.status != Status::Passed)
        .map(|one| (one.group, one.metric, one.status))
        .collect()
}

fn alarms(noise: f64, change: impl Fn(&PairedRun) -> (f64, f64)) -> usize {
    (0..200)
        .filter(|&seed| {
            gate(seed, noise, &change)
                .iter()
                .any(|(.., status)| *status == Status::Failed)
        })
        .count()
}

#[test]
fn noise_and_an_allowed_slowdown_raise_no_alarm() {
    assert_eq!(alarms(0.3, |_| (1.0, 1.0)), 0);
    assert_eq!(alarms(0.08, |_| (1.2, 1.2)), 0);
}

#[test]
fn a_slowdown_is_caught_also_when_one_group_has_it() {
    assert_eq!(alarms(0.05, |_| (1.5, 1.0)), 200);
    let caught = alarms(0.05, |paired_run| {
        (if paired_run.group == 7 { 1.5 } else { 0.9 }, 1.0)
    });
    assert!(caught >= 190, "{caught}");
}

#[test]
fn one_slow_input_of_a_group_is_enough() {
    let caught = alarms(0.05, |paired_run| {
        (
            if (paired_run.group, paired_run.input) == (7, 1) {
                3.0
            } else {
                1.0
            },
            1.0,
        )
    });
    assert!(caught >= 195, "{caught}");
}

#[test]
fn memory_is_gated_on_its_own() {
    let found = gate(1, 0.01, |paired_run| {
        (1.0, if paired_run.group == 2 { 1.4 } else { 1.0 })
    });
    assert!(found.contains(&(2, Metric::Memory, Status::Failed)));
    assert_eq!(
        found
            .iter()
            .filter(|(.., status)| *status == Status::Failed)
            .count(),
        1
    );
}

#[test]
fn heavy_noise_is_inconclusive() {
    let found = gate(1, 0.8, |_| (1.25, 1.0));
    assert!(
        !found.is_empty()
            && found
                .iter()
                .all(|(.., status)| *status == Status::Inconclusive)
    );
}

#[test]
fn a_slowdown_that_a_fresh_batch_does_not_show_is_no_regression() {
    let mut runs = 0;
    let found = gate(1, 0.01, |paired_run| {
        runs += usize::from(paired_run.group == 0);
        (
            if paired_run.group == 0 && runs <= SCREENING_PAIRS + 10 {
                5.0
            } else {
                1.0
            },
            1.0,
        )
    });
    assert!(found.contains(&(0, Metric::Time, Status::Inconclusive)));
}

#[test]
fn measuring_a_slow_program_stops_once_each_metric_has_failed() {
    let found = gate(1, 0.01, |_| (5.0, 2.0));
    let failed = found
        .iter()
        .filter(|(.., status)| *status == Status::Failed);
    let mut metrics: Vec<Metric> = failed.map(|(_, metric, _)| *metric).collect();
    metrics.sort_by_key(|metric| *metric == Metric::Memory);
    assert_eq!(
        (metrics, found.len()),
        (vec![Metric::Time, Metric::Memory], 24)
    );
}

#[test]
fn a_noisy_machine_hides_few_slowdowns_and_leaves_few_gates_inconclusive() {
    let caught = alarms(0.15, |paired_run| {
        (if paired_run.group == 7 { 1.5 } else { 1.0 }, 1.0)
    });
    let open = (0..200)
        .filter(|&seed| !gate(seed, 0.15, |_| (1.0, 1.0)).is_empty())
        .count();
    assert!(caught >= 185 && open <= 40, "{caught} caught, {open} open");
}
