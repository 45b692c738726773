//! A set of cells with one bit for each, for the naive solvers. A 3000 × 3000 grid takes about 1 MB,
//! so a search over it stays in the processor's cache.

use crate::grid::{Cell, Shape};

const BITS: usize = u64::BITS as usize;

/// A cell as one number. Sets of the same shape use the same numbers.
pub type Index = u32;

/// The grid has a border of cells that are never in the set, so a search needs no test for its edge.
#[derive(Clone, PartialEq, Eq)]
pub struct CellSet {
    width: usize,
    words: Vec<u64>,
}

impl CellSet {
    pub fn empty(shape: Shape) -> Self {
        let width = (shape.cols + 1).next_multiple_of(BITS);
        let words = vec![0; (shape.rows + 2) * width / BITS];
        Self { width, words }
    }

    pub fn index(&self, cell: Cell) -> Index {
        ((cell.row + 1) * self.width + cell.col) as Index
    }

    #[inline]
    pub fn neighbours(&self, index: Index) -> [Index; 4] {
        let width = self.width as Index;
        [index - width, index - 1, index + 1, index + width]
    }

    /// Replaces a row. `values` has one value for each cell, and `is_in` is asked from left to right.
    #[inline]
    pub fn set_row<T>(&mut self, row: usize, values: &[T], mut is_in: impl FnMut(&T) -> bool) {
        let words = &mut self.words[(row + 1) * self.width / BITS..];
        for (word, values) in words.iter_mut().zip(values.chunks(BITS)) {
            let bits = values.iter().enumerate();
            *word = bits.fold(0, |word, (bit, value)| {
                word | u64::from(is_in(value)) << bit
            });
        }
    }

    #[inline]
    pub fn contains(&self, index: Index) -> bool {
        self.words[index as usize / BITS] & bit(index) != 0
    }

    #[inline]
    pub fn insert(&mut self, index: Index) {
        self.words[index as usize / BITS] |= bit(index);
    }

    /// Returns whether the cell was in the set.
    #[inline]
    pub fn remove(&mut self, index: Index) -> bool {
        let word = &mut self.words[index as usize / BITS];
        let was_in = *word & bit(index) != 0;
        if was_in {
            *word ^= bit(index);
        }
        was_in
    }

    pub fn count(&self) -> usize {
        let counts = self.words.iter().map(|word| word.count_ones() as usize);
        counts.sum()
    }

    /// Every index is below this.
    pub fn index_limit(&self) -> usize {
        self.words.len() * BITS
    }
}

#[inline]
fn bit(index: Index) -> u64 {
    1 << (index as usize % BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_set_has_the_neighbours_of_its_shape_at_any_width() {
        for cols in [1, 63, 64, 65, 128] {
            let shape = Shape::new(3, cols);
            let mut set = CellSet::empty(shape);
            (0..3).for_each(|row| set.set_row(row, &vec![(); cols], |()| true));
            assert_eq!(set.count(), shape.area());
            for cell in shape.cells() {
                let mut expected = Vec::from_iter(shape.neighbours(cell).map(|it| set.index(it)));
                expected.sort_unstable();
                let found = set.neighbours(set.index(cell)).into_iter();
                let found = Vec::from_iter(found.filter(|&index| set.contains(index)));
                assert_eq!(found, expected, "{cell:?} of {cols} columns");
            }
        }
    }
}
