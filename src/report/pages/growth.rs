//! Time against size: the dots of a plot, and the exponent k for which time grows like n^k.
//!
//! Coordinates are base-10 logarithms of the size and of the time in microseconds. On these axes
//! n^k is a straight line with slope k. A decade is a factor of ten.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use crate::model::Verdict;
use crate::report::histogram::{Histogram, round_to_digits};

/// Coordinates are rounded to a grid of this density, which bounds the number of dots.
const DOTS_PER_DECADE: f64 = 100.0;
/// Cases are grouped by size, in this many groups for each factor of ten.
const BUCKETS_PER_DECADE: f64 = 10.0;
/// A bucket's weight in the fit is its number of cases, up to this many. The median of only a few
/// cases is unreliable.
const MAX_BUCKET_WEIGHT: u64 = 20;
/// A slope through fewer groups of sizes is mostly noise.
const MIN_BUCKETS: usize = 4;
/// The largest size in a fit must be at least this many times the smallest.
const MIN_SIZE_RATIO: f64 = 3.0;
/// Times below this multiple of the fastest bucket are mostly start-up time, and are not fitted.
const MIN_RATIO_TO_START_UP: f64 = 3.0;
/// With a lower R², the points are too far from a line for an exponent to mean anything.
const MIN_R_SQUARED: f64 = 0.85;

pub type Point = (f64, f64);

/// One program's times.
#[derive(Clone, Default)]
pub struct Curve {
    /// Whether the case failed, and its coordinates on the grid.
    dots: HashSet<(bool, i16, i16)>,
    pub all: Growth,
    pub generators: BTreeMap<String, Growth>,
}

impl Curve {
    pub fn add(&mut self, generator: &str, size: u64, time: Duration, verdict: Verdict) {
        let microseconds = (time.as_micros() as u64).max(1);
        let x = (size as f64).log10();
        let step = |value: f64| (value * DOTS_PER_DECADE).round() as i16;
        let y = (microseconds as f64).log10();
        self.dots.insert((verdict.failed(), step(x), step(y)));
        self.all.add(x, microseconds, verdict);
        // `entry` alone would allocate the name for every row.
        let growth = match self.generators.get_mut(generator) {
            Some(growth) => growth,
            None => self.generators.entry(generator.to_owned()).or_default(),
        };
        growth.add(x, microseconds, verdict);
    }

    /// Each dot, and whether its case failed.
    pub fn dots(&self) -> impl Iterator<Item = (Point, bool)> {
        let value = |step: i16| f64::from(step) / DOTS_PER_DECADE;
        self.dots
            .iter()
            .map(move |&(failed, x, y)| ((value(x), value(y)), failed))
    }
}

#[derive(Clone, Default)]
struct Bucket {
    cases: u64,
    x_sum: f64,
    times: Histogram,
    /// A run that was stopped at the time limit would have taken longer, so the median is too low.
    has_timeout: bool,
}

/// Times grouped into buckets by size, so that thousands of tiny cases do not outweigh large ones.
#[derive(Clone, Default)]
pub struct Growth(BTreeMap<i16, Bucket>);

struct Median {
    x: f64,
    y: f64,
    weight: f64,
}

/// A straight line on log axes.
pub struct Fit {
    pub exponent: f64,
    pub ends: [Point; 2],
}

impl Growth {
    fn add(&mut self, x: f64, microseconds: u64, verdict: Verdict) {
        let bucket = self.0.entry((x * BUCKETS_PER_DECADE) as i16).or_default();
        bucket.has_timeout |= verdict == Verdict::Tle;
        if matches!(verdict, Verdict::Ac | Verdict::Ran | Verdict::Wa) {
            bucket.cases += 1;
            bucket.x_sum += x;
            // Two digits are enough for a fit, and keep thousands of buckets small.
            bucket.times.add(round_to_digits(microseconds, 2));
        }
    }

    /// Fits a line to the medians of the largest sizes, by weighted least squares. Returns `None`
    /// if there are too few of them, or if they are not near a line.
    pub fn fit(&self) -> Option<Fit> {
        let buckets = self.0.values().filter(|bucket| !bucket.has_timeout);
        let median = |bucket: &Bucket| {
            let time = bucket.times.percentile(50)? as f64;
            let weight = bucket.cases.min(MAX_BUCKET_WEIGHT) as f64;
            Some(Median {
                x: bucket.x_sum / bucket.cases as f64,
                y: time.log10(),
                weight,
            })
        };
        let mut points: Vec<Median> = buckets.filter_map(median).collect();
        let start_up = points.iter().map(|point| point.y).reduce(f64::min)?;
        points.retain(|point| point.y >= start_up + MIN_RATIO_TO_START_UP.log10());
        let right = points.last()?.x;
        // Use the top decade of sizes, or more if it has too few buckets.
        let below_top_decade = points.partition_point(|point| point.x < right - 1.0);
        let points = &points[below_top_decade.min(points.len().checked_sub(MIN_BUCKETS)?)..];
        let left = points[0].x;

        let weight: f64 = points.iter().map(|point| point.weight).sum();
        let mean = |of: &dyn Fn(&Median) -> f64| {
            let terms = points.iter().map(|point| point.weight * of(point));
            terms.sum::<f64>() / weight
        };
        let (x, y) = (mean(&|point| point.x), mean(&|point| point.y));
        let covariance = mean(&|point| (point.x - x) * (point.y - y));
        let exponent = covariance / mean(&|point| (point.x - x).powi(2));
        let r_squared = exponent * covariance / mean(&|point| (point.y - y).powi(2));
        let is_reliable =
            right - left >= MIN_SIZE_RATIO.log10() && r_squared >= MIN_R_SQUARED && exponent > 0.0;
        is_reliable.then(|| Fit {
            exponent,
            ends: [left, right].map(|end| (end, y + exponent * (end - x))),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The formula for a program with a limit of one second.
    fn formula(
        sizes: impl Iterator<Item = u64>,
        microseconds: impl Fn(u64) -> u64,
    ) -> Option<String> {
        let mut curve = Curve::default();
        for n in sizes {
            let time = Duration::from_micros(microseconds(n).min(1_000_000));
            let verdict = if time.as_secs() == 1 {
                Verdict::Tle
            } else {
                Verdict::Ac
            };
            curve.add("g", n, time, verdict);
        }
        curve.all.fit().map(|fit| format!("n^{:.1}", fit.exponent))
    }

    #[test]
    fn start_up_time_and_the_time_limit_do_not_flatten_the_exponent() {
        assert_eq!(formula(1..3000, |n| 100 + n * n / 10).unwrap(), "n^2.0");
        assert_eq!(formula(1..3000, |n| 10 + n * n * n).unwrap(), "n^3.0");
    }

    #[test]
    fn there_is_no_exponent_for_few_sizes_flat_times_or_scatter() {
        assert_eq!(formula(400..900, |n| n * n), None);
        assert_eq!(formula(1..3000, |n| 20_000 + n), None);
        let scatter = |n: u64| [10, 900, 50_000][n.ilog2() as usize % 3];
        assert_eq!(formula(1..3000, scatter), None);
    }
}
