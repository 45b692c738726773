//! One search, which never walks back. A room can be entered once it is both lit and beside an
//! entered room. Neither fact is ever undone, so their order does not matter: a room joins the
//! queue when it gains the second of them, which happens at most once. O(N² + M).
//!
//! Switches are linked lists threaded through one array, and marking a room has no branch.

use super::{Input, START, Switch};
use crate::grid::Cell;

const LIT: u8 = 1;
const BESIDE: u8 = 2;

const END_OF_LIST: u16 = u16::MAX;

pub fn solve(input: &Input) -> usize {
    // A margin of rooms that are never lit replaces the bounds checks.
    let stride = input.side + 1;
    let area = (input.side + 2) * stride;
    let index = |cell: Cell| (cell.row + 1) * stride + cell.col;

    let mut first = vec![END_OF_LIST; area];
    let link = |(number, switch): (usize, &Switch)| {
        std::mem::replace(&mut first[index(switch.room())], number as u16)
    };
    let next: Vec<u16> = input.switches.iter().enumerate().map(link).collect();

    let mut search = Search {
        marks: vec![0; area],
        queue: vec![0; area],
        queued: 0,
    };
    search.mark(index(START), LIT);
    search.mark(index(START), BESIDE);
    let mut entered = 0;
    while entered < search.queued {
        let room = usize::from(search.queue[entered]);
        entered += 1;
        for neighbour in [room - stride, room - 1, room + 1, room + stride] {
            search.mark(neighbour, BESIDE);
        }
        let mut number = usize::from(first[room]);
        while let Some(switch) = input.switches.get(number) {
            search.mark(index(switch.target()), LIT);
            number = next[number].into();
        }
    }
    search.marks.iter().filter(|&mark| mark & LIT != 0).count()
}

struct Search {
    marks: Vec<u8>,
    queue: Vec<u16>,
    queued: usize,
}

impl Search {
    #[inline]
    fn mark(&mut self, room: usize, mark: u8) {
        let before = self.marks[room];
        self.marks[room] = before | mark;
        // Always written, but kept only if this mark was the one missing.
        self.queue[self.queued] = room as u16;
        self.queued += usize::from(before == (LIT | BESIDE) ^ mark);
    }
}
