//! Walks through the lit rooms from the start, using every switch, again and again until a walk
//! lights nothing new. O(N²·(N² + M)).

use std::collections::VecDeque;

use super::{Input, START};
use crate::builtin::cell_set::CellSet;

pub fn solve(input: &Input) -> usize {
    let mut lit = CellSet::empty(input.shape());
    let mut switches = vec![Vec::new(); lit.index_limit()];
    for switch in &input.switches {
        switches[lit.index(switch.room()) as usize].push(lit.index(switch.target()));
    }
    let start = lit.index(START);
    lit.insert(start);
    loop {
        let lit_before = lit.clone();
        let mut visited = CellSet::empty(input.shape());
        visited.insert(start);
        let mut queue = VecDeque::from([start]);
        while let Some(room) = queue.pop_front() {
            // A light stays on, so no switch is needed twice.
            for target in switches[room as usize].drain(..) {
                lit.insert(target);
            }
            for next in lit.neighbours(room) {
                if lit.contains(next) && !visited.contains(next) {
                    visited.insert(next);
                    queue.push_back(next);
                }
            }
        }
        if lit == lit_before {
            return lit.count();
        }
    }
}
