//! Estimates the ratio between two programs from paired measurements. It uses no clock and no I/O.
//!
//! This is the Hodges-Lehmann estimate on the logarithms of the pairs' ratios. Its confidence
//! interval comes from the Wilcoxon signed-rank test. A few outliers hardly change either. They
//! assume only that noise affects both programs equally, and the random order in a pair ensures it.

/// A batch grows beyond this many pairs only if its ratio is over the threshold.
pub const FULL_BATCH: usize = 20;
/// With fewer pairs, the interval is nearly their whole range, and is rarely clear.
const MIN_BATCH: usize = 8;

/// One input, measured on both programs, one right after the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub new: f64,
    pub old: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// New divided by old. `low` and `high` are the ends of its confidence interval.
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    pub medians: Pair,
}

/// Where an interval lies, compared with the threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Within,
    Unclear,
    Over,
}

/// What counts as a regression.
#[derive(Clone, Copy, Debug)]
pub struct Criterion {
    /// The largest ratio that is allowed, such as 1.25.
    pub threshold: f64,
    /// A smaller difference never counts, whatever the ratio.
    pub noise_floor: f64,
    /// The chance that one end of an interval is on the wrong side of the true ratio.
    pub risk: f64,
}

impl Criterion {
    /// The smallest batch in which a single outlier cannot set an end of the interval.
    pub fn enough_pairs(&self) -> usize {
        (MIN_BATCH..FULL_BATCH)
            .find(|&pairs| critical_value(pairs, self.risk) >= Some(1))
            .unwrap_or(FULL_BATCH)
    }

    /// Whether a few pairs look bad enough to measure more. They must be halfway to the threshold
    /// on a log scale, which is its square root.
    pub fn is_suspect(&self, pairs: &[Pair]) -> bool {
        let mean_of =
            |side: fn(&Pair) -> f64| pairs.iter().map(side).sum::<f64>() / pairs.len() as f64;
        let mean = Pair {
            new: mean_of(|pair| pair.new),
            old: mean_of(|pair| pair.old),
        };
        // One very slow run of the old program can hide a slowdown in the mean, so a majority of
        // the pairs is also enough.
        let is_over = |pair: &Pair| {
            pair.new > pair.old * self.threshold.sqrt()
                && pair.new - pair.old > self.noise_floor / 2.0
        };
        is_over(&mean) || 2 * pairs.iter().filter(|pair| is_over(pair)).count() > pairs.len()
    }

    /// The index of the pair that is furthest above the level of a suspect.
    pub fn worst_pair(&self, pairs: &[Pair]) -> usize {
        let excess = |index: usize| pairs[index].new - pairs[index].old * self.threshold.sqrt();
        let worst = (0..pairs.len()).max_by(|&left, &right| excess(left).total_cmp(&excess(right)));
        worst.unwrap_or(0)
    }

    /// If there are too few pairs for the risk, the interval is their whole range.
    pub fn estimate(&self, pairs: &[Pair]) -> Estimate {
        let logarithms = Vec::from_iter(pairs.iter().map(|pair| (pair.new / pair.old).ln()));
        // The average of every two logarithms, including each with itself.
        let averages = sorted(logarithms.iter().enumerate().flat_map(|(index, first)| {
            let later = logarithms[index..].iter();
            later.map(move |second| (first + second) / 2.0)
        }));
        let cut = critical_value(pairs.len(), self.risk).unwrap_or(0);
        Estimate {
            ratio: median(&averages).exp(),
            low: averages[cut].exp(),
            high: averages[averages.len() - 1 - cut].exp(),
            medians: Pair {
                new: median(&sorted(pairs.iter().map(|pair| pair.new))),
                old: median(&sorted(pairs.iter().map(|pair| pair.old))),
            },
        }
    }

    pub fn decide(&self, estimate: &Estimate) -> Decision {
        let Pair { new, old } = estimate.medians;
        if estimate.high <= self.threshold || new - old <= self.noise_floor {
            Decision::Within
        } else if estimate.low > self.threshold {
            Decision::Over
        } else {
            Decision::Unclear
        }
    }
}

/// How many averages are cut from each end of the interval. This is the largest rank sum that pure
/// chance gives with a probability of at most `risk`.
fn critical_value(pairs: usize, risk: f64) -> Option<usize> {
    let mut chances = vec![0.0; pairs * (pairs + 1) / 2 + 1];
    chances[0] = 0.5_f64.powi(pairs as i32);
    for rank in 1..=pairs {
        for sum in (rank..chances.len()).rev() {
            chances[sum] += chances[sum - rank];
        }
    }
    let totals = chances.iter().scan(0.0, |total, chance| {
        *total += chance;
        Some(*total)
    });
    totals
        .take_while(|&total| total <= risk)
        .count()
        .checked_sub(1)
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

fn median(sorted: &[f64]) -> f64 {
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const CRITERION: Criterion = Criterion {
        threshold: 1.25,
        noise_floor: 1.0,
        risk: 0.025,
    };

    fn pairs(news: &[f64]) -> Vec<Pair> {
        news.iter().map(|&new| Pair { new, old: 100.0 }).collect()
    }

    #[test]
    fn critical_values_match_the_published_table() {
        assert_eq!(
            [5, 6, 10, 20].map(|pairs| critical_value(pairs, 0.025)),
            [None, Some(0), Some(8), Some(52)]
        );
        assert_eq!(
            [10, 20].map(|pairs| critical_value(pairs, 0.005)),
            [Some(3), Some(37)]
        );
    }

    #[test]
    fn a_smaller_risk_needs_more_pairs() {
        assert_eq!(
            [0.025, 0.002, 1e-4, 1e-9].map(|risk| Criterion { risk, ..CRITERION }.enough_pairs()),
            [8, 10, 15, 20]
        );
    }

    #[test]
    fn an_outlier_moves_neither_the_estimate_nor_the_decision() {
        let mut news = vec![150.0; 20];
        news[7] = 20.0;
        let estimate = CRITERION.estimate(&pairs(&news));
        assert!((estimate.ratio - 1.5).abs() < 1e-9 && (estimate.low - 1.5).abs() < 1e-9);
        assert_eq!(CRITERION.decide(&estimate), Decision::Over);
    }

    #[test]
    fn few_pairs_give_their_range() {
        let Estimate {
            ratio,
            low,
            high,
            medians,
        } = CRITERION.estimate(&pairs(&[200.0, 50.0, 100.0]));
        assert!(
            [ratio - 1.0, low - 0.5, high - 2.0, medians.new - 100.0]
                .iter()
                .all(|error| error.abs() < 1e-9)
        );
    }

    #[test]
    fn a_decision_needs_the_whole_interval_and_the_noise_floor() {
        let decide = |low, high, new, old| {
            CRITERION.decide(&Estimate {
                ratio: 0.0,
                low,
                high,
                medians: Pair { new, old },
            })
        };
        assert_eq!(decide(1.26, 1.4, 130.0, 100.0), Decision::Over);
        assert_eq!(decide(1.25, 1.4, 130.0, 100.0), Decision::Unclear);
        assert_eq!(decide(1.1, 1.25, 120.0, 100.0), Decision::Within);
        assert_eq!(decide(2.5, 3.5, 1.5, 0.5), Decision::Within);
    }

    #[test]
    fn a_suspect_is_over_on_average_or_in_most_pairs() {
        assert!(CRITERION.is_suspect(&pairs(&[100.0, 100.0, 150.0])));
        assert!(CRITERION.is_suspect(&pairs(&[150.0, 150.0, 20.0])));
        assert!(!CRITERION.is_suspect(&pairs(&[110.0, 105.0, 115.0])));
        assert!(!CRITERION.is_suspect(&[Pair { new: 0.9, old: 0.5 }]));
    }

    #[test]
    fn a_suspect_is_past_half_the_allowance_and_half_the_noise_floor() {
        let criterion = Criterion {
            threshold: 4.0,
            ..CRITERION
        };
        let is_suspect = |new, old| criterion.is_suspect(&[Pair { new, old }; 3]);
        assert!(is_suspect(201.0, 100.0) && !is_suspect(200.0, 100.0));
        assert!(is_suspect(1.0, 0.25) && !is_suspect(0.75, 0.25));
    }

    #[test]
    fn the_worst_pair_is_chosen_by_its_excess_and_not_by_its_ratio_or_size() {
        let criterion = Criterion {
            threshold: 4.0,
            ..CRITERION
        };
        let pairs = [(9.0, 1.0), (900.0, 500.0), (300.0, 100.0), (50.0, 2.0)];
        let pairs = pairs.map(|(new, old)| Pair { new, old });
        assert_eq!(criterion.worst_pair(&pairs), 2);
    }

    #[test]
    fn half_of_the_pairs_are_not_most() {
        assert!(!CRITERION.is_suspect(&pairs(&[150.0, 50.0])));
    }

    #[test]
    fn the_median_of_an_even_count_is_between_the_middle_two() {
        assert_eq!(median(&[1.0, 2.0, 4.0, 9.0]), 3.0);
    }
}
