//! Draws a small input with a shortest route, or with the cells that cannot be reached.

use std::collections::VecDeque;

use super::{Input, START, goal};
use crate::grid::{Cell, Grid};

const MAX_ROWS: usize = 40;
const MAX_COLS: usize = 60;

pub fn draw(input: &Input) -> Option<String> {
    let shape = input.shape;
    if shape.rows > MAX_ROWS || shape.cols > MAX_COLS {
        return None;
    }
    let blocked = Grid::from_fn(shape, |cell| input.jams.iter().any(|jam| jam.covers(cell)));
    let came_from = search(&blocked);
    let mut marks = Grid::from_fn(shape, |cell| if blocked[cell] { '#' } else { '.' });
    let why = if came_from[goal(shape)].is_some() {
        let mut cell = goal(shape);
        while let Some(previous) = came_from[cell].filter(|_| cell != START) {
            marks[cell] = '*';
            cell = previous;
        }
        "* a shortest route"
    } else {
        for cell in shape.cells() {
            if !blocked[cell] && came_from[cell].is_none() {
                marks[cell] = '-';
            }
        }
        ". reachable, - cut off"
    };
    for jam in &input.jams {
        marks[jam.centre] = '@';
    }
    marks[START] = 'S';
    marks[goal(shape)] = 'G';

    let mut text = String::new();
    for row in 0..shape.rows {
        text.extend(marks.row(row));
        text.push('\n');
    }
    Some(format!(
        "{text}S start, G goal, # jam, @ its centre, {why}\n"
    ))
}

/// The cell before each reachable one on a shortest route.
fn search(blocked: &Grid<bool>) -> Grid<Option<Cell>> {
    let mut came_from = Grid::filled(blocked.shape(), None);
    came_from[START] = Some(START);
    let mut queue = VecDeque::from([START]);
    while let Some(cell) = queue.pop_front() {
        for next in blocked.shape().neighbours(cell) {
            if !blocked[next] && came_from[next].is_none() {
                came_from[next] = Some(cell);
                queue.push_back(next);
            }
        }
    }
    came_from
}
