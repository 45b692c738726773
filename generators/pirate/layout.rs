//! Ways to draw a scene whose longer side is `n`.

use rand::RngExt;

use super::mistake::Game;
use super::scene::{Scene, sea_cell};
use super::terrain;
use crate::builtin::pirate::MAX_SIDE;
use crate::generators::{Rng, draw};
use crate::grid::{Cell, Direction, Grid, Shape};

/// In a smaller `blockade`, you have no time to go around the reef.
pub const SMALLEST_BLOCKADE: usize = 8;
/// No smaller map has room for an `h_tree` and its channel.
pub const SMALLEST_H_TREE: usize = 9;

#[derive(Clone, Copy)]
pub enum Ship {
    Pirate,
    You,
}

/// Whether to build the one extreme map of a family, rather than one of its varied ones.
pub fn is_extreme(rng: &mut Rng, n: usize) -> bool {
    n > MAX_SIDE / 4 || n >= 20 && rng.random()
}

pub fn uniform(rng: &mut Rng, n: usize) -> Scene {
    let (shape, percent) = (shape(rng, n), rng.random_range(0..=45));
    let island = terrain::scatter(rng, shape, percent);
    place_ships(rng, island)
}

pub fn irregular(rng: &mut Rng, n: usize) -> Scene {
    let shape = shape(rng, n);
    let island = terrain::any(rng, shape);
    place_ships(rng, island)
}

/// At most half as high as wide, so that most of it is lost if N and M are mixed up.
pub fn oblong(rng: &mut Rng, n: usize) -> Scene {
    let rows = rng.random_range(2..=(n / 2).max(2));
    let island = terrain::any(rng, Shape::new(rows, n));
    place_ships(rng, island)
}

pub fn strip(rng: &mut Rng, n: usize) -> Scene {
    let shape = Shape::new(rng.random_range(fewest_rows(n)..=n.min(4)), n);
    let mut island = Grid::filled(shape, false);
    for _ in 0..draw::skewed(rng, 1..=shape.area() / 3) {
        island[draw::cell(rng, shape)] = true;
    }
    place_ships(rng, island)
}

/// You start in the pirate's sight, with cover on both sides of the line.
pub fn face_to_face(rng: &mut Rng, n: usize) -> Scene {
    let mut scene = irregular(rng, n);
    if n < 3 {
        return scene;
    }
    let row = scene.you.row;
    let left = rng.random_range(0..n - 2);
    let right = rng.random_range(left + 2..n);
    (scene.pirate, scene.you) = (Cell::new(row, left), Cell::new(row, right));
    scene.island.row_mut(row)[left..=right].fill(false);
    for side in [Direction::Up, Direction::Down] {
        if let Some(refuge) = scene.island.shape().step(scene.you, side) {
            scene.island[refuge] = false;
            scene.island[Cell::new(refuge.row, rng.random_range(left..right))] = true;
        }
    }
    scene
}

/// A straight, slanting or diamond-shaped wall, one cell thick, separates the ships if there is room.
pub fn divided(rng: &mut Rng, n: usize) -> Scene {
    let (shape, percent) = (shape(rng, n), rng.random_range(0..=20));
    let island = terrain::scatter(rng, shape, percent);
    let mut scene = place_ships(rng, island);
    for _ in 0..12 {
        let (pirate, kind) = (scene.pirate, rng.random_range(0..4));
        let level = |cell: Cell| match kind {
            0 => cell.row,
            1 => cell.col,
            2 => cell.row + cell.col,
            _ => cell.distance(pirate),
        };
        if level(scene.you) >= level(pirate) + 2 {
            let wall = rng.random_range(level(pirate) + 1..level(scene.you));
            for cell in shape.cells().filter(|&cell| level(cell) == wall) {
                scene.island[cell] = true;
            }
            break;
        }
        scene = place_ships(rng, scene.island);
    }
    scene
}

/// The longest channel, with the pirate shut into its first corner.
pub fn long_way_alone(rng: &mut Rng, n: usize) -> Scene {
    let mut scene = in_the_corner(terrain::staircase(Shape::new(n, n)));
    scene.you = along(&Game::new(&scene), rng.random_range(3..=n));
    scene.island[Cell::new(0, 1)] = true;
    scene
}

/// The pirate follows you down a winding channel, and sees you on the first straight that is as
/// long as your lead. In the extreme that is the last row, at the end of the longest channel.
pub fn pursuit(rng: &mut Rng, n: usize) -> Scene {
    if !is_extreme(rng, n) {
        let shape = shape(rng, n);
        let island = terrain::maze(rng, shape);
        let mut scene = place_ships(rng, island);
        let yours = std::mem::replace(&mut scene.you, scene.pirate);
        let lead = rng.random_range(2..=n as u32);
        scene.you = Game::new(&scene).farthest(lead).unwrap_or(yours);
        return scene;
    }
    let mut island = terrain::staircase(Shape::new(n - 2, n)).values().to_vec();
    island.extend((0..2 * n).map(|cell| cell < n - 1));
    let mut scene = in_the_corner(Grid::from_values(Shape::new(n, n), island));
    let start = rng.random_range(1..=n / 4);
    let lead = n - rng.random_range(1..=3);
    let game = Game::new(&scene);
    (scene.pirate, scene.you) = (along(&game, start), along(&game, start + lead));
    scene
}

/// The pirate looks up a long channel and across your shortest route. Round the reef that ends
/// his line of sight there is a longer one, which you may or may not finish `in_time`.
pub fn blockade(rng: &mut Rng, n: usize, in_time: bool) -> Scene {
    let shape = Shape::new(n, shape(rng, n).rows.max(3));
    let percent = rng.random_range(0..=15);
    let mut island = terrain::scatter(rng, shape, percent);
    let col = rng.random_range(1..shape.cols - 1);
    let reef = rng.random_range(1..=(n - 5) / 3);
    // If the gap between the reef and the channel is lower, the pirate leaves the channel sooner.
    let last_in_time = n - 4 - 2 * reef;
    let gap = rng.random_range(if in_time {
        reef + 1..=last_in_time
    } else {
        last_in_time + 1..=last_in_time + reef
    });
    for row in gap - reef - 1..n {
        let cells = match row {
            _ if row > gap => [true, false, true],
            _ if row < gap && row >= gap - reef => [false, true, false],
            _ => [false; 3],
        };
        island.row_mut(row)[col - 1..=col + 1].copy_from_slice(&cells);
    }
    Scene {
        island,
        pirate: Cell::new(n - 1, col),
        you: Cell::new(gap, col - draw::skewed(rng, 1..=col)),
    }
}

/// One ship crosses a nearly empty sea from corner to corner, as the other comes down a channel.
pub fn open_sea(rng: &mut Rng, n: usize, at_sea: Ship) -> Scene {
    if n < 5 {
        return irregular(rng, n);
    }
    let (shape, top) = (Shape::new(n, n), 2 * lanes(n));
    let mut island = Grid::filled(shape, false);
    for _ in 0..rng.random_range(1..=n.min(12)) {
        island[draw::cell(rng, shape)] = true;
    }
    let [near, far] = if lanes(n) % 2 == 1 {
        [n - 1, 0]
    } else {
        [0, n - 1]
    };
    let (start, mouth) = (Cell::new(n - 1, far), Cell::new(top, near));
    race(rng, island, at_sea, start, mouth, start.distance(mouth))
}

/// One ship spreads from the root of an H-tree, as the other comes down a channel to a tip.
pub fn h_tree(rng: &mut Rng, n: usize, at_root: Ship) -> Scene {
    let top = 2 * lanes(n);
    let arm = 1 << (n - top).div_ceil(4).ilog2();
    let reach = 2 * arm - 2;
    let root = Cell::new(top + reach, rng.random_range(reach..n - reach));
    let mut island = Grid::filled(Shape::new(n, n), true);
    let mut tips = Vec::new();
    terrain::dig_h_tree(&mut island, root, arm, &mut tips);
    tips.retain(|tip| tip.row == top);
    let mouth = draw::pick(rng, &tips);
    race(rng, island, at_root, root, mouth, 2 * reach)
}

/// How often the channel of a `race` crosses the map.
fn lanes(n: usize) -> usize {
    match n {
        ..6 => 1,
        6..12 => 2,
        _ => 3,
    }
}

/// Puts one ship on `start`, which is `turns` from `mouth`. Replaces the rows above `mouth` with
/// a channel that ends there, and puts the other ship in it, so that the race is close.
fn race(
    rng: &mut Rng,
    mut island: Grid<bool>,
    ship: Ship,
    start: Cell,
    mouth: Cell,
    turns: usize,
) -> Scene {
    let cols = island.shape().cols;
    let mut channel = terrain::serpentine(mouth.row / 2, cols);
    while channel.last().is_some_and(|end| end.col != mouth.col) {
        channel.pop();
    }
    (0..mouth.row).for_each(|row| island.row_mut(row).fill(true));
    for &cell in channel
        .iter()
        .chain(&[Cell::new(mouth.row - 1, mouth.col), mouth])
    {
        island[cell] = false;
    }
    let upstream = |turns: usize| channel[(channel.len() - 1).saturating_sub(turns)];
    let (pirate, you) = match ship {
        // He enters the last lane while you are on it.
        Ship::Pirate => (start, upstream(turns + 2 + rng.random_range(1..cols))),
        // He looks out of the mouth just after you get there.
        Ship::You => (upstream(turns + 1), start),
    };
    Scene {
        island,
        pirate,
        you,
    }
}

/// Often square. A large map is nearly so, which keeps its counts near their maximum.
fn shape(rng: &mut Rng, n: usize) -> Shape {
    let fewest = if n > 64 {
        n - n / 8
    } else {
        fewest_rows(n).max(n / 3)
    };
    let rows = if rng.random_ratio(1, 3) {
        n
    } else {
        rng.random_range(fewest..=n)
    };
    Shape::new(rows, n)
}

/// A map needs three cells.
fn fewest_rows(n: usize) -> usize {
    3_usize.div_ceil(n)
}

fn place_ships(rng: &mut Rng, island: Grid<bool>) -> Scene {
    let pirate = sea_cell(rng, &island, &[]);
    let you = sea_cell(rng, &island, &[pirate]);
    Scene {
        island,
        pirate,
        you,
    }
}

/// Both ships on the first cell, to measure a channel from there.
fn in_the_corner(island: Grid<bool>) -> Scene {
    let corner = Cell::new(0, 0);
    Scene {
        island,
        pirate: corner,
        you: corner,
    }
}

fn along(game: &Game, turns: usize) -> Cell {
    game.farthest(turns as u32)
        .expect("the channel leaves the corner")
}
