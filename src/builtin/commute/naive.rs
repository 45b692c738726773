//! Removes each jam's cells, row by row, then searches the others breadth first.
//! O(K·N·M / 64 + N·M).

use super::{Answer, Input, Jam, START, goal};
use crate::builtin::cell_set::CellSet;
use crate::grid::Shape;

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
    let Shape { rows, cols } = input.shape;
    let mut free = CellSet::full(input.shape);
    for &Jam { centre, radius } in &input.jams {
        for row in centre.row.saturating_sub(radius)..rows.min(centre.row + radius + 1) {
            let reach = radius - centre.row.abs_diff(row);
            let covered = centre.col.saturating_sub(reach)..cols.min(centre.col + reach + 1);
            free.remove_span(row, covered);
        }
    }
    free
}
