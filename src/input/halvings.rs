//! The ranges that shrinking tries to remove.

use std::ops::Range;

/// Cuts `0..count` into halves, then quarters, and so on down to ranges of length `shortest`.
pub fn halvings(count: usize, shortest: usize) -> impl Iterator<Item = Range<usize>> {
    let first = count.div_ceil(2).max(1);
    std::iter::successors(Some(first), |&length| {
        (length > 1).then(|| length.div_ceil(2))
    })
    .take_while(move |&length| length >= shortest)
    .flat_map(move |length| {
        (0..count)
            .step_by(length)
            .map(move |start| start..count.min(start + length))
    })
}
