//! Time against size: the dots of a plot, and the exponent that fits them.
//!
//! Coordinates are base-10 logarithms of the size and of the time in microseconds.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use crate::model::Verdict;
use crate::report::spread::Spread;

/// Cases closer than this many steps a decade are one dot.
const DOT_STEPS: f64 = 100.0;
const BANDS_PER_DECADE: f64 = 10.0;
/// A band weighs by its cases, up to this many: the median of a few is mostly chance.
const FULL_BAND: u64 = 20;
const MIN_BANDS: usize = 4;
/// The fit must cover sizes at least this factor apart.
const MIN_SPAN: f64 = 3.0;
/// Times below this multiple of the fastest band are mostly start-up.
const ABOVE_START_UP: f64 = 3.0;
const MIN_R_SQUARED: f64 = 0.85;

pub type Point = (f64, f64);

/// One program's times.
#[derive(Clone, Default)]
pub struct Curve {
    dots: HashSet<(bool, i16, i16)>,
    pub all: Growth,
    pub generators: BTreeMap<String, Growth>,
}

impl Curve {
    pub fn add(&mut self, generator: &str, size: u64, time: Duration, verdict: Verdict) {
        let microseconds = (time.as_micros() as u64).max(1);
        let x = (size as f64).log10();
        let step = |value: f64| (value * DOT_STEPS).round() as i16;
        let y = (microseconds as f64).log10();
        self.dots.insert((verdict.failed(), step(x), step(y)));
        self.all.add(x, microseconds, verdict);
        let growth = match self.generators.get_mut(generator) {
            Some(growth) => growth,
            None => self.generators.entry(generator.to_owned()).or_default(),
        };
        growth.add(x, microseconds, verdict);
    }

    /// Each dot, and whether its case failed.
    pub fn dots(&self) -> impl Iterator<Item = (Point, bool)> {
        let value = |step: i16| f64::from(step) / DOT_STEPS;
        self.dots
            .iter()
            .map(move |&(failed, x, y)| ((value(x), value(y)), failed))
    }
}

#[derive(Clone, Default)]
struct Band {
    cases: u64,
    x_sum: f64,
    times: Spread,
    /// A run that was ended at the limit would have taken longer, so the median is too low.
    is_capped: bool,
}

/// Times in bands of size, so that thousands of tiny cases do not outweigh the large ones.
#[derive(Clone, Default)]
pub struct Growth(BTreeMap<i16, Band>);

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
        let band = self.0.entry((x * BANDS_PER_DECADE) as i16).or_default();
        band.is_capped |= verdict == Verdict::Tle;
        if matches!(verdict, Verdict::Ac | Verdict::Ran | Verdict::Wa) {
            band.cases += 1;
            band.x_sum += x;
            // Two digits are enough for a fit, and keep thousands of bands small.
            let unit = 10_u64.pow(microseconds.ilog10().saturating_sub(1));
            band.times.add((microseconds + unit / 2) / unit * unit);
        }
    }

    /// Least squares through the medians of the largest sizes, if they lie near a line.
    pub fn fit(&self) -> Option<Fit> {
        let bands = self.0.values().filter(|band| !band.is_capped);
        let median = |band: &Band| {
            let time = band.times.percentile(50)? as f64;
            let weight = band.cases.min(FULL_BAND) as f64;
            Some(Median {
                x: band.x_sum / band.cases as f64,
                y: time.log10(),
                weight,
            })
        };
        let mut points: Vec<Median> = bands.filter_map(median).collect();
        let start_up = points.iter().map(|point| point.y).reduce(f64::min)?;
        points.retain(|point| point.y >= start_up + ABOVE_START_UP.log10());
        let right = points.last()?.x;
        let below_top_decade = points.partition_point(|point| point.x < right - 1.0);
        let points = &points[below_top_decade.min(points.len().checked_sub(MIN_BANDS)?)..];
        let left = points[0].x;

        let weight: f64 = points.iter().map(|point| point.weight).sum();
        let mean = |of: &dyn Fn(&Median) -> f64| {
            points
                .iter()
                .map(|point| point.weight * of(point))
                .sum::<f64>()
                / weight
        };
        let (x, y) = (mean(&|point| point.x), mean(&|point| point.y));
        let covariance = mean(&|point| (point.x - x) * (point.y - y));
        let exponent = covariance / mean(&|point| (point.x - x).powi(2));
        let r_squared = exponent * covariance / mean(&|point| (point.y - y).powi(2));
        let is_sound =
            right - left >= MIN_SPAN.log10() && r_squared >= MIN_R_SQUARED && exponent > 0.0;
        is_sound.then(|| Fit {
            exponent,
            ends: [left, right].map(|end| (end, y + exponent * (end - x))),
        })
    }
}

impl Fit {
    /// `n^2.0`
    pub fn formula(&self, size: &str) -> String {
        format!("{size}^{:.1}", self.exponent)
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
        curve.all.fit().map(|fit| fit.formula("n"))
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
