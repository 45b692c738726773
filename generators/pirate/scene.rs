//! A map with both ships on it.

use crate::generators::{Rng, draw};
use crate::grid::{Cell, Grid};

/// An input that has no treasure yet. An island under a ship counts as sea.
pub struct Scene {
    pub island: Grid<bool>,
    pub pirate: Cell,
    pub you: Cell,
}

impl Scene {
    /// A cell without a ship.
    pub fn free_cell(&self, rng: &mut Rng) -> Cell {
        sea_cell(rng, &self.island, &[self.pirate, self.you])
    }
}

/// A cell that is not `taken`, and is sea unless a few tries find none.
pub fn sea_cell(rng: &mut Rng, island: &Grid<bool>, taken: &[Cell]) -> Cell {
    let mut tries_left = 8;
    loop {
        let cell = draw::cell(rng, island.shape());
        tries_left -= 1;
        if !taken.contains(&cell) && (!island[cell] || tries_left < 0) {
            return cell;
        }
    }
}
