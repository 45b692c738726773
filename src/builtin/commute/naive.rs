//! Finds the free cells with a difference array for each row, then searches breadth first.
//! O(N·K + N·M).

use super::{Answer, Input, START, goal};
use crate::builtin::cell_set::CellSet;

pub fn solve(input: &Input) -> Answer {
    let mut unvisited = free_cells(input);
    let (start, goal) = (unvisited.index(START), unvisited.index(goal(input.shape)));
    unvisited.remove(start);
    // The cells that are `steps` away from the start, and those that are one step further.
    let (mut frontier, mut further) = (vec![start], Vec::new());
    let mut steps = 0;
    while !frontier.is_empty() {
        for cell in frontier.drain(..) {
            if cell == goal {
                return Answer(Some(steps));
            }
            for next in unvisited.neighbours(cell) {
                if unvisited.remove(next) {
                    further.push(next);
                }
            }
        }
        std::mem::swap(&mut frontier, &mut further);
        steps += 1;
    }
    Answer(None)
}

fn free_cells(input: &Input) -> CellSet {
    let cols = input.shape.cols;
    let mut free = CellSet::empty(input.shape);
    for row in 0..input.shape.rows {
        let mut change = vec![0_i32; cols + 1];
        for jam in &input.jams {
            if let Some(reach) = jam.radius.checked_sub(jam.centre.row.abs_diff(row)) {
                change[jam.centre.col.saturating_sub(reach)] += 1;
                change[cols.min(jam.centre.col + reach + 1)] -= 1;
            }
        }
        let mut covering = 0;
        free.set_row(row, &change[..cols], |change| {
            covering += change;
            covering == 0
        });
    }
    free
}
