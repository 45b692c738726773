//! The input and output formats.

use std::fmt;

use crate::builtin::reader::{Reader, write_numbers};
use crate::grid::{Cell, Shape};
use crate::input::InputError;

pub const MAX_SIDE: usize = 3000;
pub const MAX_JAMS: usize = 3000;
pub const MAX_RADIUS: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jam {
    pub centre: Cell,
    pub radius: usize,
}

impl Jam {
    /// The jam that blocks just this cell.
    pub fn dot(centre: Cell) -> Self {
        Self { centre, radius: 0 }
    }

    /// The largest jam that the rules allow around `centre`.
    pub fn largest(shape: Shape, centre: Cell) -> Option<Self> {
        let corner = centre.distance(START).min(centre.distance(goal(shape)));
        let radius = corner.checked_sub(1)?;
        Some(Self { centre, radius })
    }

    /// Whether the rules allow this jam in a grid of this shape.
    pub fn fits(self, shape: Shape) -> bool {
        shape.contains(self.centre) && !self.covers(START) && !self.covers(goal(shape))
    }

    pub fn covers(self, cell: Cell) -> bool {
        self.centre.distance(cell) <= self.radius
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub shape: Shape,
    pub jams: Vec<Jam>,
}

impl Input {
    /// Mirrored in the main diagonal, which keeps the answer.
    pub fn transposed(mut self) -> Self {
        self.shape = self.shape.transposed();
        for jam in &mut self.jams {
            jam.centre = jam.centre.transposed();
        }
        self
    }

    /// Given half a turn, which swaps the start and the goal and keeps the answer.
    pub fn turned(mut self) -> Self {
        let goal = goal(self.shape);
        for Jam { centre, .. } in &mut self.jams {
            *centre = Cell::new(goal.row - centre.row, goal.col - centre.col);
        }
        self
    }
}

pub const START: Cell = Cell::new(0, 0);

pub fn goal(shape: Shape) -> Cell {
    Cell::new(shape.rows - 1, shape.cols - 1)
}

/// The fewest steps, if there is a way at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer(pub Option<usize>);

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(steps) => write!(f, "YES\n{steps}"),
            None => f.write_str("NO"),
        }
    }
}

pub(super) fn parse(text: &[u8]) -> Result<Input, InputError> {
    let mut reader = Reader::new(text)?;
    let side = 2..=MAX_SIDE as u32;
    let [rows, cols] = reader.numbers(&[("N", side.clone()), ("M", side)])?;
    let [count] = reader.numbers(&[("K", 1..=MAX_JAMS as u32)])?;
    let shape = Shape::new(rows as usize, cols as usize);
    let fields = [
        ("R", 1..=rows),
        ("C", 1..=cols),
        ("D", 0..=MAX_RADIUS as u32),
    ];
    let mut jams = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let [row, col, radius] = reader.numbers(&fields)?.map(|number| number as usize);
        let jam = Jam {
            centre: Cell::new(row - 1, col - 1),
            radius,
        };
        for (name, cell) in [("start", START), ("goal", goal(shape))] {
            if jam.covers(cell) {
                let (row, col) = (cell.row + 1, cell.col + 1);
                return Err(reader.error(format!(
                    "this jam covers the {name} ({row}, {col}), which must stay free"
                )));
            }
        }
        jams.push(jam);
    }
    reader.finish(|| format!("K = {count} jams"))?;
    Ok(Input { shape, jams })
}

pub(super) fn render(input: &Input) -> Vec<u8> {
    let mut text = Vec::new();
    write_numbers(&mut text, &[input.shape.rows, input.shape.cols]);
    write_numbers(&mut text, &[input.jams.len()]);
    for Jam { centre, radius } in &input.jams {
        write_numbers(&mut text, &[centre.row + 1, centre.col + 1, *radius]);
    }
    text
}
