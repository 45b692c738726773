//! Finds when the pirate can first reach each cell, casts four rays from each to find when a cell
//! can first be seen, then searches for a route that is always earlier. O(N·M·(N + M)).

use std::collections::VecDeque;

use super::{Answer, Input};
use crate::grid::{Cell, Grid};

pub const NEVER: u32 = u32::MAX;

pub fn solve(input: &Input) -> Answer {
    let seen = first_seen(input);
    let yours = earliest_turns(input, input.you, |cell, turn| turn < seen[cell]);
    Answer(yours[input.treasure] != NEVER)
}

/// The first turn on which the pirate can have each cell in sight.
pub fn first_seen(input: &Input) -> Grid<u32> {
    let arrival = earliest_turns(input, input.pirate, |_, _| true);
    let in_row = first_seen_in_row(&input.island, &arrival);
    // A ray down a column would miss the processor's cache at every step.
    let in_column = first_seen_in_row(&transposed(&input.island), &transposed(&arrival));
    Grid::from_fn(arrival.shape(), |cell| {
        in_row[cell].min(in_column[cell.transposed()])
    })
}

/// Casts a ray to the left and one to the right of each cell.
fn first_seen_in_row(island: &Grid<bool>, arrival: &Grid<u32>) -> Grid<u32> {
    Grid::from_fn(island.shape(), |Cell { row, col }| {
        let (island, arrival) = (island.row(row), arrival.row(row));
        let is_sea = |&&is_island: &&bool| !is_island;
        let left = island[..=col].iter().rev().take_while(is_sea).count();
        let right = island[col..].iter().take_while(is_sea).count();
        let in_sight = arrival.get(col + 1 - left..col + right).unwrap_or_default();
        in_sight.iter().copied().fold(NEVER, u32::min)
    })
}

fn transposed<T: Copy>(grid: &Grid<T>) -> Grid<T> {
    Grid::from_fn(grid.shape().transposed(), |cell| grid[cell.transposed()])
}

/// The first turn on which a ship from `start` can be on each cell.
pub fn earliest_turns(
    input: &Input,
    start: Cell,
    may_enter: impl Fn(Cell, u32) -> bool,
) -> Grid<u32> {
    let shape = input.island.shape();
    let mut turns = Grid::filled(shape, NEVER);
    turns[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        let turn = turns[cell] + 1;
        for next in shape.neighbours(cell) {
            if !input.island[next] && turns[next] == NEVER && may_enter(next, turn) {
                turns[next] = turn;
                queue.push_back(next);
            }
        }
    }
    turns
}
