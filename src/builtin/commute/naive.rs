//! Marks the blocked cells with a difference array for each row, then searches breadth first.
//! O(N·K + N·M).

use std::collections::VecDeque;

use super::{Answer, Input, START, goal};
use crate::grid::Grid;

pub fn solve(input: &Input) -> Answer {
    let mut closed = blocked_cells(input);
    closed[START] = true;
    let mut queue = VecDeque::from([(START, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        if cell == goal(input.shape) {
            return Answer(Some(steps));
        }
        for next in input.shape.neighbours(cell) {
            if !closed[next] {
                closed[next] = true;
                queue.push_back((next, steps + 1));
            }
        }
    }
    Answer(None)
}

fn blocked_cells(input: &Input) -> Grid<bool> {
    let cols = input.shape.cols;
    let mut blocked = Grid::filled(input.shape, false);
    for row in 0..input.shape.rows {
        let mut change = vec![0_i32; cols + 1];
        for jam in &input.jams {
            if let Some(reach) = jam.radius.checked_sub(jam.centre.row.abs_diff(row)) {
                change[jam.centre.col.saturating_sub(reach)] += 1;
                change[cols.min(jam.centre.col + reach + 1)] -= 1;
            }
        }
        let mut covering = 0;
        for (cell, change) in blocked.row_mut(row).iter_mut().zip(change) {
            covering += change;
            *cell = covering > 0;
        }
    }
    blocked
}
