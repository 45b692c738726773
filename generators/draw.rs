//! Random choices that the families of every problem make.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::Rng;
use crate::grid::{Cell, Shape};

pub fn cell(rng: &mut Rng, shape: Shape) -> Cell {
    Cell::new(
        rng.random_range(0..shape.rows),
        rng.random_range(0..shape.cols),
    )
}

/// A number whose order of magnitude is uniform, so that small ones are as common as large ones.
pub fn skewed(rng: &mut Rng, range: RangeInclusive<usize>) -> usize {
    let (low, high) = range.into_inner();
    let count = high - low + 1;
    let floor = 1 << rng.random_range(0..=count.ilog2());
    low + rng.random_range(floor..=count.min(2 * floor - 1)) - 1
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())]
}
