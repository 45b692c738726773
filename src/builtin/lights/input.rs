//! The input format.

use crate::builtin::reader::{Reader, write_numbers};
use crate::grid::{Cell, Shape};
use crate::input::InputError;

pub const MAX_SIDE: usize = 100;
pub const MAX_SWITCHES: usize = 20_000;

pub const START: Cell = Cell::new(0, 0);

/// Packed into four bytes: with two `Cell`s, page faults would cost more than the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Switch([u8; 4]);

impl Switch {
    pub fn new(room: Cell, target: Cell) -> Self {
        let numbers = [room.row, room.col, target.row, target.col];
        debug_assert!(numbers.iter().all(|&number| number < MAX_SIDE));
        Self(numbers.map(|number| number as u8))
    }

    /// The room that the switch is in.
    pub fn room(self) -> Cell {
        Cell::new(self.0[0].into(), self.0[1].into())
    }

    /// The room that the switch lights.
    pub fn target(self) -> Cell {
        Cell::new(self.0[2].into(), self.0[3].into())
    }

    pub fn map(self, moved: impl Fn(Cell) -> Cell) -> Self {
        Self::new(moved(self.room()), moved(self.target()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub side: usize,
    pub switches: Vec<Switch>,
}

impl Input {
    pub fn shape(&self) -> Shape {
        Shape::new(self.side, self.side)
    }
}

pub(super) fn parse(text: &[u8]) -> Result<Input, InputError> {
    let mut reader = Reader::new(text)?;
    let [side, count] =
        reader.numbers(&[("N", 2..=MAX_SIDE as u32), ("M", 1..=MAX_SWITCHES as u32)])?;
    let fields = ["x", "y", "a", "b"].map(|name| (name, 1..=side));
    let mut switches = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let numbers = reader.numbers(&fields)?;
        switches.push(Switch(numbers.map(|number| (number - 1) as u8)));
    }
    reader.finish(|| format!("M = {count} switches"))?;
    Ok(Input {
        side: side as usize,
        switches,
    })
}

pub(super) fn render(input: &Input) -> Vec<u8> {
    let mut text = Vec::new();
    write_numbers(&mut text, &[input.side, input.switches.len()]);
    for Switch(numbers) in &input.switches {
        write_numbers(&mut text, &numbers.map(|number| usize::from(number) + 1));
    }
    text
}
