//! The outlines of the jams as a bitset, for the optimized solver.
//!
//! A walk in four directions cannot cross an outline, so the inside needs no paint. Outlines lie
//! on diagonals. A sweep down the rows keeps one bit for each diagonal, set while some outline is
//! on it, and each row is then two windows into those bits. O(K + N·M / 64), whatever the radii.

use super::Input;
use crate::grid::Cell;

const WORD: usize = u64::BITS as usize;

/// The positions `start..end`, all in one row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub start: i32,
    pub end: i32,
}

impl Run {
    pub fn shifted(self, shift: i32) -> Self {
        Self {
            start: self.start + shift,
            end: self.end + shift,
        }
    }
}

/// A bit for each position, set for a wall. Walls also pad each row, and fill a row above and a
/// row below the grid, so that no scan needs to know where the grid ends.
pub struct Outlines {
    words: Vec<u64>,
    row_words: usize,
}

impl Outlines {
    pub fn draw(input: &Input) -> Self {
        let (rows, cols) = (input.shape.rows, input.shape.cols);
        let row_words = cols / WORD + 1;
        let changes = Changes::of(input);
        let mut falling = Diagonals::new(rows + cols);
        let mut rising = Diagonals::new(rows + cols);
        let mut words = Vec::with_capacity((rows + 2) * row_words);
        words.resize(row_words, u64::MAX);
        for row in 0..rows {
            for change in changes.at(row) {
                let (tip_row, tip_col) = (i32::from(change.tip_row), i32::from(change.tip_col));
                falling.add(rows as i32 - tip_row + tip_col, change.amount);
                rising.add(tip_row + tip_col, change.amount);
            }
            let both = falling
                .window(rows - row, row_words)
                .zip(rising.window(row, row_words));
            words.extend(both.map(|(falling, rising)| falling | rising));
            words[(row + 2) * row_words - 1] |= u64::MAX << (cols % WORD);
        }
        words.resize((rows + 2) * row_words, u64::MAX);
        Self { words, row_words }
    }

    /// What a step down adds to a position.
    pub fn stride(&self) -> i32 {
        (self.row_words * WORD) as i32
    }

    pub fn position(&self, cell: Cell) -> i32 {
        (cell.row as i32 + 1) * self.stride() + cell.col as i32
    }

    /// The whole run that holds a free position.
    #[inline]
    pub fn run_around(&self, free: i32) -> Run {
        let (home, bit) = (free as usize / WORD, free as usize % WORD);
        let (mut left, mut before) = (home, self.words[home] & !(u64::MAX << bit));
        while before == 0 {
            left -= 1;
            before = self.words[left];
        }
        let (mut right, mut after) = (home, self.words[home] & (u64::MAX << bit));
        while after == 0 {
            right += 1;
            after = self.words[right];
        }
        Run {
            start: (left * WORD) as i32 + before.ilog2() as i32 + 1,
            end: (right * WORD) as i32 + after.trailing_zeros() as i32,
        }
    }

    /// The whole of the leftmost run that meets `span`.
    #[inline]
    pub fn first_run_in(&self, span: Run) -> Option<Run> {
        let mut index = span.start as usize / WORD;
        let mut free = !self.words[index] & (u64::MAX << (span.start as usize % WORD));
        while free == 0 {
            index += 1;
            if index * WORD >= span.end as usize {
                return None;
            }
            free = !self.words[index];
        }
        let first = (index * WORD) as i32 + free.trailing_zeros() as i32;
        (first < span.end).then(|| self.run_around(first))
    }
}

/// The upper or lower half of an outline, which is the two diagonals through its tip, begins
/// (`amount` is 1) or ends (−1).
#[derive(Clone, Copy)]
struct Change {
    tip_row: i16,
    tip_col: i16,
    amount: i16,
    /// The next change in the same row.
    next: u16,
}

/// A linked list of changes for each row.
struct Changes {
    first: Vec<u16>,
    all: Vec<Change>,
}

impl Changes {
    const END: u16 = u16::MAX;

    fn of(input: &Input) -> Self {
        let mut first = vec![Self::END; input.shape.rows];
        let mut all = Vec::with_capacity(4 * input.jams.len());
        for jam in &input.jams {
            let (middle, radius) = (jam.centre.row as i16, jam.radius as i16);
            let (top, bottom) = (middle - radius, middle + radius);
            for (row, tip_row, amount) in [
                (top.max(0), top, 1),
                (middle + 1, top, -1),
                (middle + 1, bottom, 1),
                (bottom + 1, bottom, -1),
            ] {
                if let Some(first) = first.get_mut(row as usize) {
                    let next = std::mem::replace(first, all.len() as u16);
                    all.push(Change {
                        tip_row,
                        tip_col: jam.centre.col as i16,
                        amount,
                        next,
                    });
                }
            }
        }
        Self { first, all }
    }

    fn at(&self, row: usize) -> impl Iterator<Item = &Change> {
        let change = |index: u16| self.all.get(usize::from(index));
        std::iter::successors(change(self.first[row]), move |last| change(last.next))
    }
}

/// The diagonals of one slope, and how many outlines are on each in the current row.
struct Diagonals {
    outlines: Vec<i16>,
    occupied: Vec<u64>,
}

impl Diagonals {
    fn new(count: usize) -> Self {
        Self {
            outlines: vec![0; count],
            occupied: vec![0; count / WORD + 3],
        }
    }

    /// Ignores a diagonal that misses the grid.
    fn add(&mut self, diagonal: i32, amount: i16) {
        let diagonal = diagonal as usize;
        if let Some(outlines) = self.outlines.get_mut(diagonal) {
            let flips = (*outlines == 0) != (*outlines + amount == 0);
            *outlines += amount;
            self.occupied[diagonal / WORD] ^= u64::from(flips) << (diagonal % WORD);
        }
    }

    /// `count` words of bits, from the diagonal `first` on.
    fn window(&self, first: usize, count: usize) -> impl Iterator<Item = u64> {
        let words = &self.occupied[first / WORD..][..=count];
        let bit = first % WORD;
        // Two shifts, as one of 64 bits would overflow.
        let join = move |(low, high): (&u64, &u64)| (low >> bit) | (high << 1 << (WORD - 1 - bit));
        words.iter().zip(&words[1..]).map(join)
    }
}
