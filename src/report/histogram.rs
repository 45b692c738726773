//! Percentiles of any number of values, in a bounded amount of memory.

use std::collections::BTreeMap;

/// Counts values after rounding them to three significant digits. A report shows no more.
#[derive(Clone, Default)]
pub struct Histogram {
    counts: BTreeMap<u64, u64>,
    largest: u64,
}

impl Histogram {
    pub fn add(&mut self, value: u64) {
        *self.counts.entry(round_to_digits(value, 3)).or_default() += 1;
        self.largest = self.largest.max(value);
    }

    /// The smallest value such that `percent` percent of all values are at most that large.
    pub fn percentile(&self, percent: u64) -> Option<u64> {
        let rank = (self.counts.values().sum::<u64>() * percent).div_ceil(100);
        let mut seen = 0;
        let (&value, _) = self.counts.iter().find(|&(_, count)| {
            seen += count;
            seen >= rank
        })?;
        // Rounding must not make a percentile larger than the worst value that is shown beside it.
        let is_top = self.counts.keys().next_back() == Some(&value);
        Some(if is_top { self.largest } else { value })
    }
}

pub fn round_to_digits(value: u64, significant_digits: u32) -> u64 {
    let digits = value.checked_ilog10().unwrap_or(0) + 1;
    let unit = 10_u64.pow(digits.saturating_sub(significant_digits));
    value.saturating_add(unit / 2) / unit * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_use_the_nearest_rank() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.percentile(50), None);
        (1..=20).for_each(|step| histogram.add(step * 1001));
        assert_eq!(
            [50, 95, 100].map(|percent| histogram.percentile(percent)),
            [10_000, 19_000, 20_020].map(Some)
        );
    }
}
