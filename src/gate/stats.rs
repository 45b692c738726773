//! What paired measurements say about a ratio. No clock and no I/O.
//!
//! The estimate is Hodges and Lehmann's, on the logarithms of the pairs' ratios, and its interval
//! comes from Wilcoxon's signed-rank test. That assumes only that noise falls on both programs
//! alike, which the shuffled order of a pair ensures, and a few wild pairs hardly move it.

/// One input, measured on both programs back to back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub new: f64,
    pub old: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    /// The medians.
    pub typical: Pair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Within,
    Unclear,
    Beyond,
}

/// What counts as worse.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    /// The ratio that is still allowed, such as 1.25.
    pub threshold: f64,
    /// A smaller difference never counts, whatever the ratio.
    pub floor: f64,
    /// The chance that one end of an interval is on the wrong side of the truth.
    pub risk: f64,
}

impl Standard {
    /// The fewest pairs with which one stray pair does not decide an interval.
    pub fn enough_pairs(&self) -> usize {
        (8..MAX_PAIRS)
            .find(|&pairs| excluded(pairs, self.risk) >= Some(1))
            .unwrap_or(MAX_PAIRS)
    }

    /// Whether a few pairs are far enough over to be worth measuring well: half the allowance.
    pub fn is_suspect(&self, pairs: &[Pair]) -> bool {
        let total =
            |side: fn(&Pair) -> f64| pairs.iter().map(side).sum::<f64>() / pairs.len() as f64;
        let mean = Pair {
            new: total(|pair| pair.new),
            old: total(|pair| pair.old),
        };
        // One wild run of the old program must not hide a slowdown, so most pairs count too.
        let is_over = |pair: &Pair| {
            pair.new > pair.old * self.threshold.sqrt() && pair.new - pair.old > self.floor / 2.0
        };
        is_over(&mean) || 2 * pairs.iter().filter(|pair| is_over(pair)).count() > pairs.len()
    }

    /// With too few pairs for the risk, the interval is their whole range.
    pub fn estimate(&self, pairs: &[Pair]) -> Estimate {
        let logarithms: Vec<f64> = pairs
            .iter()
            .map(|pair| (pair.new / pair.old).ln())
            .collect();
        let from = |(place, first): (usize, &f64)| {
            logarithms[place..]
                .iter()
                .map(|second| (first + second) / 2.0)
                .collect::<Vec<_>>()
        };
        let averages = sorted(logarithms.iter().enumerate().flat_map(from));
        let cut = excluded(pairs.len(), self.risk).unwrap_or(0);
        Estimate {
            ratio: median(&averages).exp(),
            low: averages[cut].exp(),
            high: averages[averages.len() - 1 - cut].exp(),
            typical: Pair {
                new: median(&sorted(pairs.iter().map(|pair| pair.new))),
                old: median(&sorted(pairs.iter().map(|pair| pair.old))),
            },
        }
    }

    pub fn sign(&self, estimate: &Estimate) -> Sign {
        let Pair { new, old } = estimate.typical;
        if estimate.high <= self.threshold || new - old <= self.floor {
            Sign::Within
        } else if estimate.low > self.threshold {
            Sign::Beyond
        } else {
            Sign::Unclear
        }
    }
}

/// No batch is longer, unless its ratio is over the threshold.
pub const MAX_PAIRS: usize = 20;

/// How many averages may be cut from each end: the largest rank sum that chance alone gives no
/// more often than `risk`.
fn excluded(pairs: usize, risk: f64) -> Option<usize> {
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

    const STANDARD: Standard = Standard {
        threshold: 1.25,
        floor: 1.0,
        risk: 0.025,
    };

    fn pairs(news: &[f64]) -> Vec<Pair> {
        news.iter().map(|&new| Pair { new, old: 100.0 }).collect()
    }

    #[test]
    fn the_cut_matches_the_published_critical_values() {
        assert_eq!(
            [5, 6, 10, 20].map(|pairs| excluded(pairs, 0.025)),
            [None, Some(0), Some(8), Some(52)]
        );
        assert_eq!(
            [10, 20].map(|pairs| excluded(pairs, 0.005)),
            [Some(3), Some(37)]
        );
    }

    #[test]
    fn a_smaller_risk_needs_more_pairs() {
        assert_eq!(
            [0.025, 0.002, 1e-4, 1e-9].map(|risk| Standard { risk, ..STANDARD }.enough_pairs()),
            [8, 10, 15, 20]
        );
    }

    #[test]
    fn a_wild_pair_moves_neither_the_estimate_nor_the_sign() {
        let mut news = vec![150.0; 20];
        news[7] = 20.0;
        let estimate = STANDARD.estimate(&pairs(&news));
        assert!((estimate.ratio - 1.5).abs() < 1e-9 && (estimate.low - 1.5).abs() < 1e-9);
        assert_eq!(STANDARD.sign(&estimate), Sign::Beyond);
    }

    #[test]
    fn few_pairs_give_their_range() {
        let Estimate {
            ratio,
            low,
            high,
            typical,
        } = STANDARD.estimate(&pairs(&[200.0, 50.0, 100.0]));
        assert!(
            [ratio - 1.0, low - 0.5, high - 2.0, typical.new - 100.0]
                .iter()
                .all(|error| error.abs() < 1e-9)
        );
    }

    #[test]
    fn a_sign_needs_the_whole_interval_and_the_floor() {
        let sign = |low, high, new, old| {
            STANDARD.sign(&Estimate {
                ratio: 0.0,
                low,
                high,
                typical: Pair { new, old },
            })
        };
        assert_eq!(sign(1.26, 1.4, 130.0, 100.0), Sign::Beyond);
        assert_eq!(sign(1.25, 1.4, 130.0, 100.0), Sign::Unclear);
        assert_eq!(sign(1.1, 1.25, 120.0, 100.0), Sign::Within);
        assert_eq!(sign(2.5, 3.5, 1.5, 0.5), Sign::Within);
    }

    #[test]
    fn a_suspect_is_over_on_average_or_in_most_pairs() {
        assert!(STANDARD.is_suspect(&pairs(&[100.0, 100.0, 150.0])));
        assert!(STANDARD.is_suspect(&pairs(&[150.0, 150.0, 20.0])));
        assert!(!STANDARD.is_suspect(&pairs(&[110.0, 105.0, 115.0])));
        assert!(!STANDARD.is_suspect(&[Pair { new: 0.9, old: 0.5 }]));
    }

    #[test]
    fn a_suspect_is_past_half_the_allowance_and_half_the_floor() {
        let standard = Standard {
            threshold: 4.0,
            ..STANDARD
        };
        let is_suspect = |new, old| standard.is_suspect(&[Pair { new, old }; 3]);
        assert!(is_suspect(201.0, 100.0) && !is_suspect(200.0, 100.0));
        assert!(is_suspect(1.0, 0.25) && !is_suspect(0.75, 0.25));
    }

    #[test]
    fn half_of_the_pairs_are_not_most() {
        assert!(!STANDARD.is_suspect(&pairs(&[150.0, 50.0])));
    }

    #[test]
    fn the_median_of_an_even_count_is_between_the_middle_two() {
        assert_eq!(median(&[1.0, 2.0, 4.0, 9.0]), 3.0);
    }
}
