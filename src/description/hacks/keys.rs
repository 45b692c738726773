//! Rows of numbers that make hash tables and quicksort take quadratic time.
//!
//! A range is the lowest and the highest allowed number, and neither is negative.

use std::iter::{repeat, successors};

/// The numbers of buckets that GCC's `unordered_map` has while it grows. It moves on when it has more
/// keys than buckets.
pub const BUCKETS: [i64; 16] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697,
];

/// An integer is its own hash, so keys that differ by the number of buckets share one chain.
///
/// The row first has enough other keys to grow the table to that size. Then it has the chain, and
/// then the chain's first key again and again, as that is found last.
pub fn against_unordered_map(
    (low, high): (i64, i64),
    count: usize,
    may_repeat: bool,
) -> Option<Vec<i64>> {
    let count = count as i64;
    let plans = BUCKETS.windows(2).filter_map(|pair| {
        let (before, buckets) = (pair[0], pair[1]);
        let chain = ((high - low) / buckets).min(buckets).min(count);
        let others = match may_repeat {
            true => (before + 1 - chain).max(0),
            false => count - chain,
        };
        let keys = others + chain;
        let work = chain * (count - keys) + chain * (keys - others.max(before)) / 2;
        (before < keys && keys <= count.min(buckets) && others < buckets.min(high - low))
            .then_some((work, buckets, chain, others))
    });
    let (_, buckets, chain, others) = plans.max()?;
    let keys = (1..=others).chain((0..chain).map(|place| place * buckets));
    let row = keys.chain(repeat(0)).take(count as usize);
    Some(row.map(|key| low + key).collect())
}

/// A `dict` tries the slots of its table in an order that follows from the key. The row fills the
/// first slots on the way of one key, as many as the table takes, and then repeats that key.
pub fn against_dict((low, high): (i64, i64), count: usize, may_repeat: bool) -> Option<Vec<i64>> {
    // A table is a power of two, and grows when two thirds of it are used.
    let sizes = (4..30).map(|bits| 1_i64 << bits);
    let fitting = sizes.filter(|&size| size <= high - low && size / 3 + 2 < count as i64);
    let filled = |size: i64| (size * 2 / 3 - 2).min(count as i64 / 2).max(size / 3 + 1);
    let size = fitting.max_by_key(|&size| filled(size) * (count as i64 - filled(size)))?;
    let target = low + size;
    let next = |&(slot, perturb): &(i64, i64)| {
        let perturb = perturb >> 5;
        Some(((5 * slot + perturb + 1) % size, perturb))
    };
    let slots = successors(Some((target % size, target)), next);
    let keys = slots.map(|(slot, _)| low + (slot - low).rem_euclid(size));
    let row = keys.take(filled(size) as usize).chain(repeat(target));
    may_repeat.then(|| row.take(count).collect())
}

/// An order in which each pivot is one of the two largest or smallest values that are left. The
/// pivot is the middle element, or else the median of the first, the middle and the last.
pub fn against_quicksort(
    (low, high): (i64, i64),
    count: usize,
    pivots_on_middle: bool,
) -> Vec<i64> {
    let mut ranks: Vec<usize> = (0..count).collect();
    if pivots_on_middle {
        // Undoes the sort, which swaps the largest value from the middle to the end each time.
        (2..count).for_each(|last| ranks.swap(last, last / 2));
    } else {
        // David Musser's sequence, from "Introspective Sorting and Selection Algorithms".
        let half = count / 4 * 2;
        for place in 0..half {
            ranks[place] = place + place % 2 * (half - 1);
            ranks[half + place] = 2 * place + 1;
        }
    }
    let width = (i128::from(high - low) + 1).min(count as i128);
    let value = |rank: usize| low + (rank as i128 * width / count as i128) as i64;
    ranks.into_iter().map(value).collect()
}
