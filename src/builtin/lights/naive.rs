//! Walks through the lit rooms from the start, using every switch, again and again until a walk
//! lights nothing new. O(N²·(N² + M)).

use std::collections::VecDeque;

use super::{Input, START};
use crate::grid::Grid;

pub fn solve(input: &Input) -> usize {
    let shape = input.shape();
    let mut switches = Grid::filled(shape, Vec::new());
    for switch in &input.switches {
        switches[switch.room()].push(switch.target());
    }
    let mut lit = Grid::filled(shape, false);
    lit[START] = true;
    loop {
        let lit_before = lit.clone();
        let mut visited = Grid::filled(shape, false);
        visited[START] = true;
        let mut queue = VecDeque::from([START]);
        while let Some(room) = queue.pop_front() {
            for &target in &switches[room] {
                lit[target] = true;
            }
            for next in shape.neighbours(room) {
                if lit[next] && !visited[next] {
                    visited[next] = true;
                    queue.push_back(next);
                }
            }
        }
        if lit == lit_before {
            return lit.values().iter().filter(|&&lit| lit).count();
        }
    }
}
