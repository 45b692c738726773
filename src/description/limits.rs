//! The limits on a description and on its inputs.

use std::ops::RangeInclusive;

/// `--n` for an input without counts, where it only sets how large a small value is.
pub const UNCOUNTED_SIZES: RangeInclusive<usize> = 1..=1000;
/// The most elements in a row, rounds of a repeat or vertices in a graph.
pub const MAX_COUNT: usize = 10_000_000;
/// The most numbers and characters in one input.
pub const MAX_VALUES: usize = 30_000_000;
pub const MAX_LINES: usize = 200;
pub const MAX_LINE_BYTES: usize = 1000;
pub const MAX_NAMES: usize = 200;
/// How deep blocks may nest, and how deep brackets may nest within a line.
pub const MAX_DEPTH: usize = 16;
/// The largest size of a running value. Twice as much still fits 64 bits, so `1..2*d` is a range.
pub const MAX_VARIABLE: i128 = 4_000_000_000_000_000_000;
/// The most rounds or points that are compared in all pairs.
pub const MAX_PAIRED: usize = 5000;
