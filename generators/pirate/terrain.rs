//! Maps without ships. A cell is `true` where there is an island.

use rand::RngExt;

use crate::generators::{Rng, draw};
use crate::grid::{Cell, Direction, Grid, Shape};

/// One of the irregular kinds of map.
pub fn any(rng: &mut Rng, shape: Shape) -> Grid<bool> {
    match rng.random_range(0..6) {
        0 => maze(rng, shape),
        1 | 2 => reefs(rng, shape),
        _ => {
            let percent = rng.random_range(8..=36);
            scatter(rng, shape, percent)
        }
    }
}

/// Each cell is an island with the same chance.
pub fn scatter(rng: &mut Rng, shape: Shape, percent: usize) -> Grid<bool> {
    let mut bytes = vec![0_u8; shape.area()];
    rng.fill(&mut bytes[..]);
    let islands = bytes
        .into_iter()
        .map(|byte| usize::from(byte) * 100 < percent * 256);
    Grid::from_values(shape, islands.collect())
}

/// Straight walls, which leave long lines of sight and long ways round.
pub fn reefs(rng: &mut Rng, shape: Shape) -> Grid<bool> {
    let mut island = Grid::filled(shape, false);
    let longest = draw::skewed(rng, 2..=2 + shape.rows.max(shape.cols) / 2);
    let percent = rng.random_range(15..=45).min(8 + 300 / longest);
    for _ in 0..(shape.area() * percent).div_ceil(50 * (longest + 1)) {
        let direction = Direction::ALL[rng.random_range(0..4)];
        let start = draw::cell(rng, shape);
        for cell in ray(shape, start, direction).take(rng.random_range(1..=longest)) {
            island[cell] = true;
        }
    }
    island
}

/// Winding channels one cell wide, with a few loops.
pub fn maze(rng: &mut Rng, shape: Shape) -> Grid<bool> {
    let mut island = Grid::filled(shape, true);
    let corner = Cell::new(0, 0);
    island[corner] = false;
    let mut trail = vec![corner];
    while let Some(&from) = trail.last() {
        let first = rng.random_range(0..4);
        let dig = (first..first + 4).find_map(|side| {
            let direction = Direction::ALL[side % 4];
            let wall = shape.step(from, direction)?;
            let room = shape.step(wall, direction)?;
            island[room].then_some((wall, room))
        });
        if let Some((wall, room)) = dig {
            (island[wall], island[room]) = (false, false);
            trail.push(room);
        } else {
            trail.pop();
        }
    }
    for _ in 0..draw::skewed(rng, 1..=1 + shape.area() / 8) {
        island[draw::cell(rng, shape)] = false;
    }
    island
}

/// `start` and the cells beyond it, up to the edge.
pub fn ray(shape: Shape, start: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(start), move |&cell| shape.step(cell, direction))
}

/// One channel from the first corner to the last that zigzags along the diagonals. It takes two
/// cells in three, where a channel along the rows takes one in two, and no straight is long.
pub fn staircase(shape: Shape) -> Grid<bool> {
    let mut island = Grid::filled(shape, false);
    for row in 0..shape.rows {
        let walls = island.row_mut(row).iter_mut().skip(2 - row % 3).step_by(3);
        walls.for_each(|cell| *cell = true);
    }
    for diagonal in (2..shape.rows + shape.cols - 1).step_by(3) {
        let row = match diagonal % 2 {
            0 => diagonal.saturating_sub(shape.cols - 1),
            _ => diagonal.min(shape.rows - 1),
        };
        island[Cell::new(row, diagonal - row)] = false;
    }
    island
}

/// Puts `inset` at `corner` with a wall around it. A checkerboard fills the earlier rows and columns.
pub fn amid_checkerboard(inset: &Grid<bool>, corner: Cell) -> Grid<bool> {
    let Shape { rows, cols } = inset.shape();
    let shape = Shape::new(corner.row + rows, corner.col + cols);
    let mut island = Grid::from_fn(shape, |Cell { row, col }| {
        (row + col) % 2 == 1 || row + 1 >= corner.row && col + 1 >= corner.col
    });
    for row in 0..rows {
        island.row_mut(corner.row + row)[corner.col..].copy_from_slice(inset.row(row));
    }
    island
}

/// The cells of a channel that runs back and forth along the even rows, from the first corner.
pub fn serpentine(lanes: usize, cols: usize) -> Vec<Cell> {
    let mut channel: Vec<Cell> = Vec::new();
    for lane in 0..lanes {
        if let Some(&end) = channel.last() {
            channel.push(Cell::new(end.row + 1, end.col));
        }
        let col = |step| if lane % 2 == 0 { step } else { cols - 1 - step };
        channel.extend((0..cols).map(|step| Cell::new(2 * lane, col(step))));
    }
    channel
}

/// Digs an H, then one of half the size at each of its four tips, and so on. All of the last tips
/// are equally far from `centre`; they are added to `tips`. `arm` is a power of two.
pub fn dig_h_tree(island: &mut Grid<bool>, centre: Cell, arm: usize, tips: &mut Vec<Cell>) {
    if arm < 2 {
        return tips.push(centre);
    }
    island.row_mut(centre.row)[centre.col - arm..=centre.col + arm].fill(false);
    for col in [centre.col - arm, centre.col + arm] {
        for row in centre.row - arm..=centre.row + arm {
            island[Cell::new(row, col)] = false;
        }
        for row in [centre.row - arm, centre.row + arm] {
            dig_h_tree(island, Cell::new(row, col), arm / 2, tips);
        }
    }
}
