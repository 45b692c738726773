//! Plays a game by the right rules and by mistaken ones, to find where the answers differ.
//!
//! The treasure is plain sea to both ships. So one search tells, for every cell at once, what the
//! answer would be with the treasure there, and we can put it where a mistake changes the answer.

use super::scene::Scene;
use crate::grid::{Cell, Shape};

const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// You survive being seen on the very turn that you enter a cell.
    TiesWin,
    /// The same, but not on the treasure.
    TiesWinOnTheWay,
    /// The pirate arrives everywhere one turn too early.
    PirateEarly,
    /// The same, but not on the treasure.
    PirateEarlyOnTheWay,
    /// Being in sight before the first move kills.
    FatalStart,
    /// Only the shortest sea routes are tried.
    NoDetours,
    /// A cell is judged by the shortest sea route to it, however long the safe one is.
    FreeDetours,
    Sight(Sight),
    PirateMoves(Moves),
    YourMoves(Moves),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Right,
    /// Never looks up.
    BlindSide,
    /// A ray ends at a cell that another ray has marked.
    StopsAtSeen,
    /// A ray ends at the cell where you started.
    StopsAtYou,
    /// No ray along a row enters or leaves the last column.
    StopsBeforeEdge,
    ThroughIslands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    Right,
    NeverUp,
    /// Never onto the cell where you started.
    NotOverYou,
    Diagonal,
    /// Off one edge and in at the opposite one.
    Wrapping,
}

/// A place for the treasure, and how many turns you need to get there.
#[derive(Clone, Copy)]
pub struct Site {
    pub cell: Cell,
    pub turns: u32,
}

/// Where a ship can go.
struct Reach {
    /// The first turn on which it can be on each cell.
    turn: Vec<u32>,
    /// The cells that it reaches, earliest first.
    order: Vec<u32>,
}

/// A scene as flat arrays, inside a frame of islands.
pub struct Game {
    shape: Shape,
    stride: usize,
    sea: Vec<bool>,
    pirate: usize,
    you: usize,
}

impl Game {
    pub fn new(scene: &Scene) -> Self {
        let shape = scene.island.shape();
        let stride = shape.cols + 2;
        let index = |cell: Cell| (cell.row + 1) * stride + cell.col + 1;
        let mut sea = vec![false; (shape.rows + 2) * stride];
        for row in 0..shape.rows {
            let line = &mut sea[index(Cell::new(row, 0))..];
            for (sea, island) in line.iter_mut().zip(scene.island.row(row)) {
                *sea = !island;
            }
        }
        let (pirate, you) = (index(scene.pirate), index(scene.you));
        (sea[pirate], sea[you]) = (true, true);
        Self {
            shape,
            stride,
            sea,
            pirate,
            you,
        }
    }

    /// The sites where `mistake` gives the wrong answer.
    pub fn wrong_sites(&self, mistake: Mistake) -> Vec<Site> {
        let his = self.search(self.pirate, Moves::Right, |_, _| true);
        let seen = self.first_seen(&his, Sight::Right);
        let escape = |seen: &[u32], moves| self.search(self.you, moves, |at, turn| turn < seen[at]);
        let right = escape(&seen, Moves::Right);
        let wrong = match mistake {
            Mistake::TiesWin | Mistake::TiesWinOnTheWay => {
                self.search(self.you, Moves::Right, |at, turn| turn <= seen[at])
            }
            Mistake::PirateEarly | Mistake::PirateEarlyOnTheWay => {
                self.search(self.you, Moves::Right, |at, turn| turn + 1 < seen[at])
            }
            Mistake::FatalStart => self.search(self.you, Moves::Right, |at, turn| {
                seen[self.you] > 0 && turn < seen[at]
            }),
            Mistake::NoDetours => {
                let direct = self.search(self.you, Moves::Right, |_, _| true).turn;
                self.search(self.you, Moves::Right, |at, turn| {
                    turn < seen[at] && turn == direct[at]
                })
            }
            Mistake::FreeDetours => {
                let direct = self.search(self.you, Moves::Right, |_, _| true).turn;
                self.search(self.you, Moves::Right, |at, _| direct[at] < seen[at])
            }
            Mistake::Sight(sight) => escape(&self.first_seen(&his, sight), Moves::Right),
            Mistake::PirateMoves(moves) => {
                let his = self.search(self.pirate, moves, |_, _| true);
                escape(&self.first_seen(&his, Sight::Right), Moves::Right)
            }
            Mistake::YourMoves(moves) => escape(&seen, moves),
        };
        let counts = |at: usize| match mistake {
            Mistake::TiesWinOnTheWay => wrong.turn[at] < seen[at],
            Mistake::PirateEarlyOnTheWay => right.turn[at] + 1 < seen[at],
            _ => true,
        };
        let mut sites = Vec::new();
        for (wins, loses) in [(&right, &wrong), (&wrong, &right)] {
            let reached = wins.order.iter().map(|&at| at as usize);
            let wrong = reached.filter(|&at| loses.turn[at] == NEVER && counts(at));
            sites.extend(wrong.filter_map(|at| self.site(wins, at)));
        }
        sites
    }

    /// The last free cell that you could reach within `turns` if there were no pirate.
    pub fn farthest(&self, turns: u32) -> Option<Cell> {
        let reach = self.search(self.you, Moves::Right, |_, turn| turn <= turns);
        let mut reached = reach.order.iter().rev();
        reached.find_map(|&at| Some(self.site(&reach, at as usize)?.cell))
    }

    fn site(&self, reach: &Reach, at: usize) -> Option<Site> {
        (at != self.pirate && at != self.you).then(|| Site {
            cell: self.cell(at),
            turns: reach.turn[at],
        })
    }

    fn cell(&self, at: usize) -> Cell {
        Cell::new(at / self.stride - 1, at % self.stride - 1)
    }

    fn search(&self, start: usize, moves: Moves, may_enter: impl Fn(usize, u32) -> bool) -> Reach {
        let mut turn = vec![NEVER; self.sea.len()];
        let mut order = Vec::with_capacity(self.shape.area());
        turn[start] = 0;
        order.push(start as u32);
        let mut done = 0;
        while let Some(&from) = order.get(done) {
            done += 1;
            let from = from as usize;
            let next = turn[from] + 1;
            let enter = |to: usize| {
                if self.sea[to] & (turn[to] == NEVER) && may_enter(to, next) {
                    turn[to] = next;
                    order.push(to as u32);
                }
            };
            self.for_each_move(from, moves, enter);
        }
        Reach { turn, order }
    }

    #[inline(always)]
    fn for_each_move(&self, from: usize, moves: Moves, enter: impl FnMut(usize)) {
        let (up, down) = (from - self.stride, from + self.stride);
        let sides = [up, down, from - 1, from + 1].into_iter();
        match moves {
            Moves::Right => sides.for_each(enter),
            Moves::NeverUp => sides.skip(1).for_each(enter),
            Moves::NotOverYou => sides.filter(|&to| to != self.you).for_each(enter),
            Moves::Diagonal => sides
                .chain([up - 1, up + 1, down - 1, down + 1])
                .for_each(enter),
            Moves::Wrapping => {
                let (Cell { row, col }, Shape { rows, cols }) = (self.cell(from), self.shape);
                let (height, width) = ((rows - 1) * self.stride, cols - 1);
                let across = [
                    (row == 0).then(|| from + height),
                    (row == rows - 1).then(|| from - height),
                    (col == 0).then(|| from + width),
                    (col == cols - 1).then(|| from - width),
                ];
                sides.chain(across.into_iter().flatten()).for_each(enter);
            }
        }
    }

    /// The first turn on which the pirate can see each cell.
    fn first_seen(&self, his: &Reach, sight: Sight) -> Vec<u32> {
        let mut clear = self.sea.clone();
        match sight {
            Sight::Right | Sight::BlindSide => {}
            Sight::StopsAtSeen => return self.first_seen_with_short_rays(his),
            Sight::StopsAtYou => clear[self.you] = false,
            Sight::StopsBeforeEdge => {
                for line in clear.chunks_mut(self.stride) {
                    line[self.shape.cols] = false;
                }
            }
            Sight::ThroughIslands => {
                for row in clear.chunks_mut(self.stride).skip(1).take(self.shape.rows) {
                    row[1..=self.shape.cols].fill(true);
                }
            }
        }
        let mut seen = his.turn.clone();
        let mut earliest = NEVER;
        let mut look_along_row = |(seen, &clear): (&mut u32, &bool)| {
            earliest = carried(earliest, *seen, clear);
            *seen = earliest.min(*seen);
        };
        seen.iter_mut().zip(&clear).for_each(&mut look_along_row);
        seen.iter_mut().zip(&clear).rev().for_each(look_along_row);

        if sight == Sight::StopsBeforeEdge {
            clear.clone_from(&self.sea);
        }
        let rows = 0..self.shape.rows + 2;
        let upward = rows.clone().rev().filter(|_| sight != Sight::BlindSide);
        let mut earliest = vec![NEVER; self.stride];
        for row in rows.chain(upward) {
            let line = row * self.stride..(row + 1) * self.stride;
            let cells = his.turn[line.clone()].iter().zip(&clear[line.clone()]);
            for ((earliest, seen), (&arrival, &clear)) in
                earliest.iter_mut().zip(&mut seen[line]).zip(cells)
            {
                *earliest = carried(*earliest, arrival, clear);
                *seen = (*seen).min(*earliest);
            }
        }
        seen
    }

    fn first_seen_with_short_rays(&self, his: &Reach) -> Vec<u32> {
        let mut seen = his.turn.clone();
        for &from in &his.order {
            let turn = his.turn[from as usize];
            for step in [self.stride.wrapping_neg(), self.stride, usize::MAX, 1] {
                let mut at = step.wrapping_add(from as usize);
                while self.sea[at] & (seen[at] > turn) {
                    seen[at] = turn;
                    at = at.wrapping_add(step);
                }
            }
        }
        seen
    }
}

/// The earliest arrival on a line of sight, after one more cell. It has no branch, since the
/// processor would often mispredict it on a random map.
fn carried(earliest: u32, arrival: u32, clear: bool) -> u32 {
    earliest.min(arrival) | (u32::from(!clear) * NEVER)
}
