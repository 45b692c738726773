//! Finds when the pirate can first reach each cell, casts four rays from each to find when a cell
//! can first be seen, then searches for a route that is always earlier. O(N·M·(N + M)).

use std::collections::VecDeque;

use super::{Answer, Input};
use crate::grid::{Cell, Direction, Grid};

pub const NEVER: u32 = u32::MAX;

pub fn solve(input: &Input) -> Answer {
    let seen = first_seen(input);
    let yours = earliest_turns(input, input.you, |cell, turn| turn < seen[cell]);
    Answer(yours[input.treasure] != NEVER)
}

/// The first turn on which the pirate can have each cell in sight.
pub fn first_seen(input: &Input) -> Grid<u32> {
    let shape = input.island.shape();
    let arrival = earliest_turns(input, input.pirate, |_, _| true);
    let mut seen = arrival.clone();
    for cell in shape.cells().filter(|&cell| !input.island[cell]) {
        for direction in Direction::ALL {
            let mut at = cell;
            while let Some(next) = shape
                .step(at, direction)
                .filter(|&next| !input.island[next])
            {
                seen[cell] = seen[cell].min(arrival[next]);
                at = next;
            }
        }
    }
    seen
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
