//! Builds an input while playing it, so that a family knows what is lit and what is reached.
//!
//! Uniform switches rarely get out of the first room. Here they form a chain instead: the room
//! reached last, the head, holds the only switch that leads on, so one missed room changes the
//! answer.
//!
//! *Bait* is a switch in a room that cannot be reached, so one room too many changes the answer too.
//! An *echo* is a switch for a room that is already lit.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::builtin::lights::{Input, MAX_SWITCHES, START, Switch};
use crate::generators::{Rng, draw};
use crate::grid::{Cell, Grid, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Dark,
    /// Dark, and beside a reached room.
    Door,
    /// Lit, but beside no reached room.
    Island,
    Reached,
}

/// How the switches are listed.
#[derive(Clone, Copy)]
pub enum Order {
    Shuffled,
    AsUsed,
    Reversed,
    ByRoom,
}

impl Order {
    pub fn any(rng: &mut Rng) -> Self {
        match rng.random_range(0..8) {
            0 => Self::AsUsed,
            1 => Self::Reversed,
            2 => Self::ByRoom,
            _ => Self::Shuffled,
        }
    }
}

pub struct Barn {
    rooms: Grid<Room>,
    /// In the order of reaching. The first `explored` have had their neighbours looked at.
    reached: Vec<Cell>,
    explored: usize,
    /// Every door, and some rooms that were doors once.
    doors: Vec<Cell>,
    /// The switches that each light a new room, in an order in which they can be used.
    useful: Vec<Switch>,
    /// The switches that change nothing.
    idle: Vec<Switch>,
}

impl Barn {
    pub fn new(side: usize) -> Self {
        let mut barn = Self {
            rooms: Grid::filled(Shape::new(side, side), Room::Dark),
            reached: vec![START],
            explored: 0,
            doors: Vec::new(),
            useful: Vec::new(),
            idle: Vec::new(),
        };
        barn.rooms[START] = Room::Reached;
        barn.explore();
        barn
    }

    pub fn shape(&self) -> Shape {
        self.rooms.shape()
    }

    pub fn lit_count(&self) -> usize {
        self.useful.len() + 1
    }

    /// The room that was reached last.
    pub fn head(&self) -> Cell {
        self.reached[self.explored - 1]
    }

    pub fn all(&self, kinds: &[Room]) -> Vec<Cell> {
        let cells = self.shape().cells();
        cells
            .filter(|&at| kinds.contains(&self.rooms[at]))
            .collect()
    }

    pub fn is(&self, room: Cell, kind: Room) -> bool {
        self.rooms[room] == kind
    }

    /// Puts a switch for `target` in the reached room `holder`, unless `target` is lit already.
    pub fn light(&mut self, holder: Cell, target: Cell) {
        debug_assert!(self.is(holder, Room::Reached));
        match self.rooms[target] {
            Room::Dark => self.rooms[target] = Room::Island,
            Room::Door => self.reach(target),
            Room::Island | Room::Reached => return,
        }
        self.useful.push(Switch::new(holder, target));
    }

    /// Walks into all that has been opened, breadth first, so that the head ends far inside.
    pub fn explore(&mut self) {
        while let Some(&room) = self.reached.get(self.explored) {
            self.explored += 1;
            for next in self.shape().neighbours(room) {
                match self.rooms[next] {
                    Room::Dark => {
                        self.rooms[next] = Room::Door;
                        self.doors.push(next);
                    }
                    Room::Island => self.reach(next),
                    Room::Door | Room::Reached => {}
                }
            }
        }
    }

    fn reach(&mut self, room: Cell) {
        self.rooms[room] = Room::Reached;
        self.reached.push(room);
    }

    /// Adds a link to the chain for each room in turn.
    pub fn chain(&mut self, rooms: impl IntoIterator<Item = Cell>) {
        for room in rooms {
            self.light(self.head(), room);
            self.explore();
        }
    }

    pub fn any_door(&mut self, rng: &mut Rng) -> Option<Cell> {
        while !self.doors.is_empty() {
            let index = rng.random_range(0..self.doors.len());
            if self.is(self.doors[index], Room::Door) {
                return Some(self.doors[index]);
            }
            self.doors.swap_remove(index);
        }
        None
    }

    /// A door, with one way in if a few tries find one: a second way would hide a missed first.
    pub fn narrow_door(&mut self, rng: &mut Rng) -> Option<Cell> {
        let first = self.any_door(rng)?;
        let tries = [first, self.any_door(rng)?, self.any_door(rng)?];
        tries.into_iter().min_by_key(|&door| self.ways_in(door))
    }

    /// A door beside the head with the fewest ways in.
    pub fn next_door(&self, rng: &mut Rng) -> Option<Cell> {
        let beside = self.shape().neighbours(self.head());
        beside
            .filter(|&room| self.is(room, Room::Door))
            .min_by_key(|&door| (self.ways_in(door), rng.random::<u32>()))
    }

    fn ways_in(&self, room: Cell) -> usize {
        self.count_beside(room, Room::Reached)
    }

    fn count_beside(&self, room: Cell, kind: Room) -> usize {
        let beside = self.shape().neighbours(room);
        beside.filter(|&next| self.is(next, kind)).count()
    }

    /// Lights a maze of at most `size` rooms behind `door`, and only then the door. The rooms of
    /// the maze hold no switch until the farthest becomes the head.
    pub fn bridge(&mut self, rng: &mut Rng, door: Cell, size: usize) {
        let holder = match self.useful.choose(rng) {
            Some(earlier) if rng.random() => earlier.room(),
            _ => self.head(),
        };
        let goal = self.lit_count() + size;
        let mut trail = vec![door];
        while let Some(&end) = trail.last().filter(|_| self.lit_count() < goal) {
            let touched = usize::from(end != door);
            let next = (self.shape().neighbours(end))
                .filter(|&next| self.is(next, Room::Dark))
                .filter(|&next| self.count_beside(next, Room::Island) == touched)
                .min_by_key(|_| rng.random::<u32>());
            if let Some(next) = next {
                self.light(holder, next);
                trail.push(next);
            } else {
                trail.pop();
            }
        }
        self.chain([door]);
    }

    /// Lights those of `rooms` that cannot be reached. This ends the chain.
    pub fn add_islands(&mut self, rng: &mut Rng, rooms: impl IntoIterator<Item = Cell>) {
        let holders: Vec<Cell> = self.useful.iter().map(|switch| switch.room()).collect();
        for room in rooms {
            if self.is(room, Room::Dark) {
                // An island lit last and one lit early test different parts of a search.
                let early = holders.choose(rng).filter(|_| rng.random_ratio(2, 3));
                self.light(early.copied().unwrap_or(self.head()), room);
            }
        }
    }

    /// Gives each of `rooms`, which are never reached, a switch for a room that stays dark.
    pub fn add_bait(&mut self, rng: &mut Rng, rooms: impl IntoIterator<Item = Cell>) {
        let dark = self.all(&[Room::Dark, Room::Door]);
        for room in rooms {
            debug_assert!(!self.is(room, Room::Reached));
            let bait = dark.choose(rng).map(|&target| Switch::new(room, target));
            self.idle.extend(bait);
        }
    }

    /// Baits every room out of reach, and adds a switch that would count if it worked backwards.
    pub fn bait_everywhere(&mut self, rng: &mut Rng) {
        self.add_bait(rng, self.all(&[Room::Dark, Room::Door, Room::Island]));
        if let Some(door) = self.any_door(rng) {
            let target = self.reached[rng.random_range(0..self.reached.len())];
            self.idle.push(Switch::new(door, target));
        }
    }

    /// Adds up to `count` switches for rooms that are lit by then. They shorten no chain, are never
    /// in a room that had no switch, and never replace the last useful switch.
    pub fn add_echoes(&mut self, rng: &mut Rng, count: usize) {
        let Some(last) = self.useful.len().checked_sub(1) else {
            return;
        };
        for _ in 0..count.min(MAX_SWITCHES - self.useful.len() - self.idle.len()) {
            let index = rng.random_range(0..=last);
            let room = self.useful[index].room();
            let earlier = &self.useful[..last.min(index + 1)];
            let target = match (rng.random_range(0..8), earlier.last()) {
                (0, _) => room,
                (1, _) | (_, None) => START,
                (2 | 3, Some(latest)) => latest.target(),
                _ => earlier[earlier.len() - draw::skewed(rng, 1..=earlier.len())].target(),
            };
            self.idle.push(Switch::new(room, target));
        }
    }

    /// Lists the switches, mirrored in the diagonal half of the time. A switch that decides the
    /// answer usually comes last, and always does in a list of the greatest length.
    pub fn finish(mut self, rng: &mut Rng, order: Order) -> Input {
        let side = self.shape().rows;
        let deciding = self.useful.pop();
        let mut switches = [self.useful, self.idle].concat();
        match order {
            Order::Shuffled => switches.shuffle(rng),
            Order::AsUsed => {}
            Order::Reversed => switches.reverse(),
            Order::ByRoom => switches.sort(),
        }
        if let Some(deciding) = deciding {
            let last = switches.len() + 1 == MAX_SWITCHES || rng.random_ratio(3, 4);
            switches.insert(if last { switches.len() } else { 0 }, deciding);
        }
        if rng.random() {
            for switch in &mut switches {
                *switch = switch.map(Cell::transposed);
            }
        }
        Input { side, switches }
    }
}
