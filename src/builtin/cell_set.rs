//! A set of cells with one bit for each, for the naive solvers. A 3000 × 3000 grid takes about 1 MB,
//! so a search over it stays in the processor's cache.

use std::ops::Range;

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

    pub fn full(shape: Shape) -> Self {
        let mut set = Self::empty(shape);
        let row_words = set.width / BITS;
        set.words[row_words..][..shape.rows * row_words].fill(!0);
        for row in 0..shape.rows {
            set.remove_span(row, shape.cols..set.width);
        }
        set
    }

    pub fn index(&self, cell: Cell) -> Index {
        ((cell.row + 1) * self.width + cell.col) as Index
    }

    #[inline]
    pub fn neighbours(&self, index: Index) -> [Index; 4] {
        let width = self.width as Index;
        [index - width, index - 1, index + 1, index + width]
    }

    /// Removes some cells of a row. `cols` must not be empty.
    #[inline]
    pub fn remove_span(&mut self, row: usize, cols: Range<usize>) {
        let words = &mut self.words[(row + 1) * self.width / BITS..];
        let (first, last) = (cols.start, cols.end - 1);
        let (before, after) = (!(!0 << (first % BITS)), !1 << (last % BITS));
        match &mut words[first / BITS..=last / BITS] {
            [] => {}
            [only] => *only &= before | after,
            [left, middle @ .., right] => {
                *left &= before;
                middle.fill(0);
                *right &= after;
            }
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
    fn a_span_removes_its_cells_and_no_others() {
        let (shape, edges) = (Shape::new(2, 200), [0, 1, 63, 64, 65, 127, 128, 199, 200]);
        for (start, end) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
            let mut set = CellSet::full(shape);
            if start < end {
                set.remove_span(1, start..end);
            }
            for cell in shape.cells() {
                let is_removed = cell.row == 1 && (start..end).contains(&cell.col);
                assert_eq!(set.contains(set.index(cell)), !is_removed, "{start}..{end}");
            }
        }
    }

    #[test]
    fn a_full_set_has_the_neighbours_of_its_shape_at_any_width() {
        for cols in [1, 63, 64, 65, 128] {
            let shape = Shape::new(3, cols);
            let set = CellSet::full(shape);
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
