//! Which generator, size and seed each case of a run has.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::generators::Generator;
use crate::judge::Origin;
use crate::model::MAX_RUNS;

/// Case seeds stay below 2³¹, so that spreadsheets and `atoi` keep them.
const SEED_MASK: u64 = MAX_RUNS - 1;

/// A growing run opens with one case from every generator in each of these ranges of sizes. They rise
/// fast: up to a size of a few dozen, a case takes no longer than starting the program, and a larger
/// case finds more bugs.
const OPENING: [(usize, usize); 5] = [(2, 4), (5, 9), (10, 16), (16, 28), (24, 40)];
/// Then come blocks that have one case at the limit and some smaller ones. A round has one block for
/// each generator, and these are the lengths of the blocks in each round. So a slow program still
/// gets every generator at the limit, and a fast one spends about as long on small cases as on large.
const BLOCKS: [u64; 4] = [3, 10, 40, 120];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// From tiny to the limit.
    Growing(RangeInclusive<usize>),
    /// Each size is equally likely.
    Drawn(RangeInclusive<usize>),
}

impl Sizes {
    pub fn range(&self) -> &RangeInclusive<usize> {
        match self {
            Self::Growing(range) | Self::Drawn(range) => range,
        }
    }
}

#[derive(Clone)]
pub struct Plan<'a> {
    pub generators: Vec<&'a Generator>,
    pub sizes: Sizes,
    pub seed: u64,
    pub runs: Option<u64>,
}

impl<'a> Plan<'a> {
    pub fn origins(&self) -> impl Iterator<Item = Origin<'a>> + Send {
        self.recipes()
            .map(|(generator, n, seed)| Origin::Generated { generator, n, seed })
    }

    /// The small cases that the plan starts with. A search has these too, and then chooses its own.
    pub fn opening(&self) -> impl Iterator<Item = Origin<'a>> {
        let rounds = opening_rounds(*self.sizes.range().end());
        self.origins().take(rounds as usize * self.generators.len())
    }

    pub fn seed_of(&self, index: u64) -> u64 {
        case_seed(key_of(self.seed), index)
    }

    /// The generator, size and seed of each case, in order.
    pub fn recipes(&self) -> impl Iterator<Item = (&'a Generator, usize, u64)> + Send {
        let key = key_of(self.seed);
        (0..self.runs.unwrap_or(MAX_RUNS)).map(move |index| {
            let seed = case_seed(key, index);
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let (turn, n) = match &self.sizes {
                Sizes::Drawn(range) => (index, rng.random_range(range.clone())),
                Sizes::Growing(range) => {
                    let (turn, n) = self.grow(index, *range.end(), rng);
                    // A problem may allow sizes below 2, and many programs fail at the smallest.
                    let n = if n == 2 {
                        rng.random_range(2.min(*range.start())..=2)
                    } else {
                        n
                    };
                    (turn, n.clamp(*range.start(), *range.end()))
                }
            };
            (
                self.generators[turn as usize % self.generators.len()],
                n,
                seed,
            )
        })
    }

    /// The turn, which selects the generator, and the size of a case in a growing run.
    fn grow(&self, index: u64, limit: usize, rng: &mut ChaCha8Rng) -> (u64, usize) {
        let count = self.generators.len() as u64;
        let runs = self.runs.unwrap_or(u64::MAX);
        let rounds = opening_rounds(limit);
        // A short run gets a shorter opening, so that it reaches the limit too.
        let opening = (rounds * count).min(runs.div_ceil(2));
        let Some(mut rest) = index.checked_sub(opening) else {
            let (low, high) = OPENING[(index * rounds / opening) as usize];
            return (index, rng.random_range(low..=high));
        };
        let mut lengths = BLOCKS;
        lengths[0] = lengths[0].min((runs - opening) / count).max(1);
        let (mut blocks, mut round) = (0, 0);
        while round + 1 < lengths.len() && rest >= lengths[round] * count {
            rest -= lengths[round] * count;
            blocks += count;
            round += 1;
        }
        blocks += rest / lengths[round];
        match rest % lengths[round] {
            0 => (blocks, limit),
            _ => (index - blocks - 1, below_limit(limit, rng)),
        }
    }

    /// The generator, size and seed of cases to shrink from, after the generator named `finder` gave a
    /// failure at size `n`. Sizes rise from tiny to `n` again and again, each time more slowly, so
    /// that even a few dozen cases cover them all.
    pub fn rising_sizes(
        generators: &'a [Generator],
        finder: &str,
        n: usize,
        seed: u64,
    ) -> Vec<(&'a Generator, usize, u64)> {
        const MAX_CASES: u64 = 4000;
        let key = key_of(seed);
        let finder = generators.iter().find(|other| other.name == finder);
        // That generator is the most likely to find the failure again, so it gets every other turn.
        let turns = (generators.iter().cycle())
            .flat_map(|generator| [finder.unwrap_or(generator), generator]);
        let sizes = (1..MAX_CASES as usize).flat_map(|round| {
            let sizes = std::iter::successors(Some(4), |size| Some(size * 4 / 3));
            // A large case is slow to run and to shrink, so only small sizes get more cases.
            let cases = move |size| repeat_n(size, if size < 32 { 6 * round } else { 2 });
            sizes.take_while(|&size| size < n).flat_map(cases)
        });
        (turns.zip(sizes).zip(0..MAX_CASES))
            .map(|((generator, size), index)| (generator, size, case_seed(key, index)))
            .collect()
    }
}

/// Sizes near a low limit are slow too. They must not use up the time before the limit is tried.
fn opening_rounds(limit: usize) -> u64 {
    let cheap = (limit / 6).max(OPENING[2].1);
    OPENING.iter().filter(|&&(_, high)| high <= cheap).count() as u64
}

/// Mostly small, since most bugs show on small cases, but sometimes as large as the limit.
fn below_limit(limit: usize, rng: &mut ChaCha8Rng) -> usize {
    let middle = (48 * limit).isqrt().max(48);
    let (low, high) = match rng.random_range(0..200) {
        ..20 => (2, 4),
        20..60 => (5, 10),
        60..130 => (10, 24),
        130..184 => (24, 48),
        184..199 => (48, middle),
        _ => (middle, limit.max(middle)),
    };
    // Taking the smaller of two draws favours the faster sizes.
    rng.random_range(low..=high)
        .min(rng.random_range(low..=high + high / 4))
}

fn key_of(seed: u64) -> u64 {
    ChaCha8Rng::seed_from_u64(seed).random()
}

/// A permutation of 31-bit numbers, since each step can be undone.
fn case_seed(key: u64, index: u64) -> u64 {
    let mut seed = index;
    for round_key in [key, key >> 32, key >> 16] {
        seed = seed.wrapping_add(round_key).wrapping_mul(0x2C1B_3C6D) & SEED_MASK;
        seed ^= seed >> 15;
    }
    seed
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::generators::builtins;

    fn recipes(sizes: Sizes, runs: Option<u64>, count: usize) -> Vec<(String, usize, u64)> {
        let problem = builtins().remove(0);
        let plan = Plan {
            generators: problem.generators.iter().collect(),
            sizes,
            seed: 1,
            runs,
        };
        plan.recipes()
            .take(count)
            .map(|(generator, n, seed)| (generator.name.clone(), n, seed))
            .collect()
    }

    #[test]
    fn seeds_are_distinct_and_fit_31_bits() {
        let seeds: HashSet<u64> = (0..200_000)
            .map(|index| case_seed(0xDEAD_BEEF_1234_5678, index))
            .collect();
        assert_eq!(seeds.len(), 200_000);
        assert!(seeds.iter().all(|&seed| seed < 1 << 31));
    }

    #[test]
    fn rising_sizes_favour_the_generator_that_failed_and_soon_come_near_its_size() {
        let generators = builtins().remove(0).generators;
        let finder = &generators[1].name;
        let cases = Plan::rising_sizes(&generators, finder, 3000, 1);
        let first = &cases[..90];
        assert!(first.iter().step_by(2).all(|case| case.0.name == *finder));
        assert!(first.iter().any(|case| case.0.name == generators[2].name));
        let largest = first.iter().map(|case| case.1).max().unwrap();
        assert!((2000..3000).contains(&largest), "{largest}");
        assert!(Plan::rising_sizes(&generators, "", 3, 1).is_empty());
    }

    #[test]
    fn a_low_limit_is_reached_sooner() {
        let count = builtins()[0].generators.len();
        for (limit, rounds) in [(100, 3), (700, 5)] {
            let cases = recipes(Sizes::Growing(2..=limit), None, 8 * count);
            let first = cases.iter().position(|case| case.1 == limit);
            assert_eq!(first, Some(rounds * count));
        }
    }

    #[test]
    fn a_growing_run_tries_the_smallest_sizes() {
        let sizes: HashSet<usize> = recipes(Sizes::Growing(0..=100), None, 1000)
            .iter()
            .map(|case| case.1)
            .collect();
        assert!(sizes.contains(&0) && sizes.contains(&1));
    }

    #[test]
    fn a_range_is_covered_and_never_left() {
        let sizes: HashSet<usize> = recipes(Sizes::Drawn(5..=9), None, 200)
            .iter()
            .map(|case| case.1)
            .collect();
        assert_eq!(sizes, (5..=9).collect());
    }

    #[test]
    fn a_growing_run_starts_tiny_and_soon_gives_every_generator_the_limit() {
        let count = builtins()[0].generators.len();
        for (runs, within) in [(None, 8 * count), (Some(2 * count as u64), 2 * count)] {
            let cases = recipes(Sizes::Growing(2..=3000), runs, within);
            assert!(cases[0].1 <= 4);
            let at_limit: HashSet<&str> = cases
                .iter()
                .filter(|case| case.1 == 3000)
                .map(|case| case.0.as_str())
                .collect();
            assert_eq!(at_limit.len(), count);
        }
    }
}
