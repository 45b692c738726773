//! The input and output formats.

use std::fmt;

use crate::builtin::reader::{Reader, write_numbers};
use crate::grid::{Cell, Grid, Shape};
use crate::input::InputError;
use crate::model::text::quote;

pub const MAX_SIDE: usize = 700;

const MARKS: [u8; 3] = *b"VYT";

/// The pirate, you and the treasure are on three different sea cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub island: Grid<bool>,
    pub pirate: Cell,
    pub you: Cell,
    pub treasure: Cell,
}

impl Input {
    /// The pirate, you and the treasure.
    pub fn marks(&self) -> [Cell; 3] {
        [self.pirate, self.you, self.treasure]
    }

    /// Puts the pirate, you and the treasure on `marks`, and clears any island under them.
    pub fn new(mut island: Grid<bool>, marks: [Cell; 3]) -> Self {
        for mark in marks {
            island[mark] = false;
        }
        let [pirate, you, treasure] = marks;
        Self {
            island,
            pirate,
            you,
            treasure,
        }
    }

    /// The same game, mirrored top to bottom, left to right and in the diagonal, in that order.
    pub fn mirrored(&self, [rows, cols, diagonal]: [bool; 3]) -> Self {
        let shape = self.island.shape();
        let flip = |wanted, index, count| if wanted { count - 1 - index } else { index };
        let mut island = Grid::filled(shape, false);
        for row in 0..shape.rows {
            let line = island.row_mut(row);
            line.copy_from_slice(self.island.row(flip(rows, row, shape.rows)));
            if cols {
                line.reverse();
            }
        }
        let mut marks = self.marks().map(|mark| {
            Cell::new(
                flip(rows, mark.row, shape.rows),
                flip(cols, mark.col, shape.cols),
            )
        });
        if diagonal {
            let mut columns = Vec::with_capacity(shape.area());
            for col in 0..shape.cols {
                columns.extend((0..shape.rows).map(|row| island[Cell::new(row, col)]));
            }
            island = Grid::from_values(shape.transposed(), columns);
            marks = marks.map(Cell::transposed);
        }
        Self::new(island, marks)
    }
}

/// Whether some route wins whatever the pirate does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer(pub bool);

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 { "YES" } else { "NO" })
    }
}

pub(super) fn parse(text: &[u8]) -> Result<Input, InputError> {
    let mut reader = Reader::new(text)?;
    let side = 1..=MAX_SIDE as u32;
    let [rows, cols] = reader.numbers(&[("N", side.clone()), ("M", side)])?;
    let shape = Shape::new(rows as usize, cols as usize);
    if shape.area() < MARKS.len() {
        return Err(reader.error(format!(
            "the map is {rows} × {cols}, but needs at least 3 cells for V, Y and T"
        )));
    }
    // With room for the frame that the solver adds.
    let mut island = Vec::with_capacity((shape.rows + 2) * (shape.cols + 1));
    let mut marked: [Option<Cell>; 3] = [None; 3];
    for row in 0..shape.rows {
        let line = reader.line("the next row of the map")?;
        // Nearly every row is plain, and a fold without an early exit is vectorized.
        let plain = line.iter().fold(true, |all, &byte| all & is_terrain(byte));
        if !plain {
            find_marks(&reader, row, line, &mut marked)?;
        }
        if line.len() != shape.cols {
            let length = line.len();
            return Err(reader.error(format!("the row's length is {length}, but M is {cols}")));
        }
        island.extend(line.iter().map(|&byte| byte == b'I'));
    }
    let [pirate, you, treasure] = [0, 1, 2].map(|mark| {
        let name = char::from(MARKS[mark]);
        marked[mark].ok_or_else(|| {
            reader.error(format!("the map has no {name}, but must have exactly one"))
        })
    });
    reader.finish(|| format!("N = {rows} rows"))?;
    Ok(Input {
        island: Grid::from_values(shape, island),
        pirate: pirate?,
        you: you?,
        treasure: treasure?,
    })
}

fn is_terrain(byte: u8) -> bool {
    (byte == b'.') | (byte == b'I')
}

/// Notes where a row has V, Y or T, and refuses any other byte that is not terrain.
fn find_marks(
    reader: &Reader,
    row: usize,
    line: &[u8],
    marked: &mut [Option<Cell>; 3],
) -> Result<(), InputError> {
    for (col, &byte) in line.iter().enumerate() {
        if is_terrain(byte) {
            continue;
        }
        let Some(mark) = MARKS.iter().position(|&mark| mark == byte) else {
            let (column, shown) = (col + 1, quote(&line[col..], 1));
            let shown = shown.trim_end_matches('…');
            return Err(reader.error(format!(
                "column {column} is `{shown}`, but must be one of . I V Y T"
            )));
        };
        if marked[mark].replace(Cell::new(row, col)).is_some() {
            let mark = char::from(byte);
            return Err(reader.error(format!("a second {mark}, but there must be exactly one")));
        }
    }
    Ok(())
}

pub(super) fn render(input: &Input) -> Vec<u8> {
    let shape = input.island.shape();
    let mut text = Vec::with_capacity(shape.area() + shape.rows + 8);
    write_numbers(&mut text, &[shape.rows, shape.cols]);
    let map_start = text.len();
    for row in 0..shape.rows {
        let cells = input.island.row(row).iter();
        text.extend(cells.map(|&island| if island { b'I' } else { b'.' }));
        text.push(b'\n');
    }
    for (cell, mark) in input.marks().into_iter().zip(MARKS) {
        text[map_start + cell.row * (shape.cols + 1) + cell.col] = mark;
    }
    text
}
