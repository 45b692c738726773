//! Plans drawn on square tiles. A wall tile holds the largest jam that fits in it, so that the
//! jams of tiles that share a side touch by their tips.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::builtin::commute::{Input, Jam, START};
use crate::generators::{Rng, draw};
use crate::grid::{Cell, Direction, Grid, Shape};

/// Covers `shape` with tiles for jams of this radius, and asks `plan` which of them are walls.
pub fn lay(
    rng: &mut Rng,
    shape: Shape,
    radius: usize,
    plan: fn(&mut Rng, Shape) -> Grid<bool>,
) -> Input {
    let side = 2 * radius + 1;
    let tiles = Shape::new(shape.rows.div_ceil(side), shape.cols.div_ceil(side));
    // The outer tiles stick out, but never so far that their centres do.
    let [top, left] = [(tiles.rows, shape.rows), (tiles.cols, shape.cols)].map(|(tiles, cells)| {
        let excess = tiles * side - cells;
        radius - rng.random_range(excess.saturating_sub(radius)..=excess.min(radius))
    });
    let walls = plan(rng, tiles);
    let jam = |tile: Cell| Jam {
        centre: Cell::new(top + tile.row * side, left + tile.col * side),
        radius,
    };
    let jams = tiles.cells().filter(|&tile| walls[tile]).map(jam).collect();
    Input { shape, jams }
}

/// A depth-first maze on the tiles of even row and column, with a few walls knocked through so
/// that routes of different lengths compete. At most half of the tiles are walls.
pub fn maze(rng: &mut Rng, tiles: Shape) -> Grid<bool> {
    let rooms = Shape::new(tiles.rows.div_ceil(2), tiles.cols.div_ceil(2));
    let between = |a: Cell, b: Cell| Cell::new(a.row + b.row, a.col + b.col);
    let mut walls = Grid::filled(Shape::new(2 * rooms.rows - 1, 2 * rooms.cols - 1), true);
    let mut trail = vec![draw::cell(rng, rooms)];
    while let Some(&room) = trail.last() {
        walls[between(room, room)] = false;
        let unseen = rooms.neighbours(room).filter(|&to| walls[between(to, to)]);
        if let Some(&next) = unseen.collect::<Vec<_>>().choose(rng) {
            walls[between(room, next)] = false;
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    for _ in 0..rng.random_range(0..=2 + rooms.area() / 12) {
        let room = draw::cell(rng, rooms);
        if let Some(next) = rooms.step(room, Direction::ALL[rng.random_range(0..4)]) {
            walls[between(room, next)] = false;
        }
    }
    // A row or column that is left over repeats the one before.
    let Shape { rows, cols } = walls.shape();
    Grid::from_fn(tiles, |tile| {
        walls[Cell::new(tile.row.min(rows - 1), tile.col.min(cols - 1))]
    })
}

/// A pipe from the start to the middle, which branches as an H-tree into as many as 64 mouths.
/// All are equally far from the start, so a search spreads from all of them at once.
pub fn fountain(_: &mut Rng, tiles: Shape) -> Grid<bool> {
    let middle = Cell::new(tiles.rows / 2, tiles.cols / 2);
    let mut pipe = vec![START];
    let mut extend = |mut tile: Cell, direction, length| {
        for _ in 0..length {
            tile = tiles.step(tile, direction).unwrap_or(tile);
            pipe.push(tile);
        }
        tile
    };
    let bend = extend(START, Direction::Right, middle.col);
    let mut mouths = vec![extend(bend, Direction::Down, middle.row)];
    for parts in [4, 8, 16] {
        if tiles.rows.min(tiles.cols) < 4 * parts {
            break;
        }
        for (directions, length) in [
            ([Direction::Left, Direction::Right], tiles.cols / parts),
            ([Direction::Up, Direction::Down], tiles.rows / parts),
        ] {
            let branch = |&mouth: &Cell| directions.map(|way| extend(mouth, way, length));
            mouths = mouths.iter().flat_map(branch).collect();
        }
    }
    let mut walls = Grid::filled(tiles, false);
    for tile in pipe.iter().filter(|tile| !mouths.contains(tile)) {
        for row in tile.row.saturating_sub(1)..tiles.rows.min(tile.row + 2) {
            walls.row_mut(row)[tile.col.saturating_sub(1)..tiles.cols.min(tile.col + 2)].fill(true);
        }
    }
    for &tile in &pipe {
        walls[tile] = false;
    }
    walls
}
