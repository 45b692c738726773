//! Plays the turns in order, spreading the pirate and you one step each.
//!
//! The pirate may wait, so a cell that he could see once is deadly from then on, and the earliest
//! way to a cell is your best. Each row or column of open water is swept once, when he first
//! enters it. The game ends as soon as the treasure is seen or reached, or you run out of cells.
//! O(N·M) time, and one byte a cell.

use super::{Answer, Input};
use crate::grid::{Cell, Shape};

// What is known about a cell. You may enter it only while it has none of these.
const ISLAND: u8 = 1;
const PIRATE_CAME: u8 = 2;
const YOU_CAME: u8 = 4;
const SEEN_IN_ROW: u8 = 8;
const SEEN_IN_COLUMN: u8 = 16;

pub fn solve(input: Input) -> Answer {
    // A frame of islands replaces the bounds checks. One column serves as both of its sides.
    let Shape { rows, cols } = input.island.shape();
    let stride = cols + 1;
    let index = |cell: Cell| (cell.row + 1) * stride + cell.col;
    let [pirate, you, treasure] = input.marks().map(index);

    // The rows move apart within the input's own memory, since page faults cost as much as the search.
    let islands = input.island.into_values().into_iter();
    let mut cells: Vec<u8> = islands.map(|island| u8::from(island) * ISLAND).collect();
    cells.resize((rows + 2) * stride, ISLAND);
    for row in (0..rows).rev() {
        let start = index(Cell::new(row, 0));
        cells.copy_within(row * cols..(row + 1) * cols, start);
        cells[start + cols] = ISLAND;
    }
    cells[..stride].fill(ISLAND);
    Answer(play(&mut cells, stride, pirate, you, treasure))
}

fn play(cells: &mut [u8], stride: usize, pirate: usize, you: usize, treasure: usize) -> bool {
    cells[you] |= YOU_CAME;
    cells[pirate] |= PIRATE_CAME;
    look(cells, pirate, 1, SEEN_IN_ROW);
    look(cells, pirate, stride, SEEN_IN_COLUMN);

    // The cells that he can first be on in this turn are at `head..his_end`, and yours go on to
    // `tail`. One queue for both keeps a turn cheap, and a chase has 300,000 turns of one cell each.
    let mut queue = vec![pirate as u32, you as u32];
    let (mut head, mut his_end, mut tail) = (0, 1, 2);
    loop {
        if tail + 4 * (tail - head) > queue.len() {
            queue.copy_within(head..tail, 0);
            (head, his_end, tail) = (0, his_end - head, tail - head);
            queue.resize(queue.len().max(8 * tail + 256), 0);
        }
        let (queue, yours_end) = (&mut queue[..], tail);
        // You move first, but are judged after his move, so his move is computed first.
        while head < his_end {
            let from = queue[head] as usize;
            head += 1;
            // A step along a row shows him a new column only, and the other way round.
            for (step, across, seen) in [(1, stride, SEEN_IN_COLUMN), (stride, 1, SEEN_IN_ROW)] {
                for to in [from - step, from + step] {
                    if cells[to] & (ISLAND | PIRATE_CAME) == 0 {
                        cells[to] |= PIRATE_CAME;
                        queue[tail] = to as u32;
                        tail += 1;
                        look(cells, to, across, seen);
                    }
                }
            }
        }
        his_end = tail;
        while head < yours_end {
            let from = queue[head] as usize;
            head += 1;
            for to in [from - 1, from + 1, from - stride, from + stride] {
                if cells[to] == 0 {
                    cells[to] = YOU_CAME;
                    queue[tail] = to as u32;
                    tail += 1;
                }
            }
        }
        if cells[treasure] != 0 || tail == his_end {
            return cells[treasure] == YOU_CAME;
        }
    }
}

/// Marks the line of open water through `from` as `seen`, unless it is already.
#[inline(always)]
fn look(cells: &mut [u8], from: usize, step: usize, seen: u8) {
    if cells[from] & seen != 0 {
        return;
    }
    cells[from] |= seen;
    for step in [step, step.wrapping_neg()] {
        let mut at = from.wrapping_add(step);
        while cells[at] & ISLAND == 0 {
            cells[at] |= seen;
            at = at.wrapping_add(step);
        }
    }
}
