//! The walls that families are made of, and the jams that hide in them.

use rand::RngExt;

use super::field::{End, Field, Joint, Wall};
use crate::builtin::commute::{Input, Jam, goal};
use crate::generators::{Rng, draw};
use crate::grid::{Cell, Shape};

/// Pairs of level walls with doors, the first of each from the left and the second from the right.
pub fn zigzag(rng: &mut Rng, shape: Shape, pairs: usize, joint: Joint) -> Field {
    let last = goal(shape);
    let band = last.row / (2 * pairs);
    let widest = (band / 2).min(shape.cols / 2);
    let largest = widest - draw::skewed(rng, 0..=widest * 3 / 4);
    let wall = Wall {
        radii: rng.random_range(largest / 4..=largest)..=largest,
        joint,
        end: End::Door,
    };
    let mut field = Field::new(shape);
    for index in 0..2 * pairs {
        let margin = (largest + 1).min(band / 2);
        let row = index * last.row / (2 * pairs) + rng.random_range(margin..=band - margin);
        let mut ends = [Cell::new(row, 0), Cell::new(row, last.col)];
        ends.rotate_left(index % 2);
        field.build(rng, ends[0], ends[1], &wall);
    }
    field
}

/// One wall from anywhere on the lower bank to anywhere on the upper one.
pub fn crossing(rng: &mut Rng, shape: Shape, wall: &Wall) -> Input {
    let last = goal(shape);
    let [lower, upper] = [(); 2].map(|()| rng.random_range(1..last.row + last.col));
    let from = Cell::new(lower.min(last.row), lower.saturating_sub(last.row));
    let to = Cell::new(upper.saturating_sub(last.col), upper.min(last.col));
    let mut field = Field::new(shape);
    field.build(rng, from, to, wall);
    field.finish()
}

/// A large jam on the right border, and a wall of small ones that meets it in the middle of a side
/// that faces the start or the goal. Other walls hardly ever depend on those sides.
pub fn boulder(rng: &mut Rng, n: usize) -> Input {
    let last = goal(Shape::new(n, n));
    let radius = rng.random_range((n - 1) / 3..=(n - 3) / 2);
    let row = rng.random_range(radius + 1..last.row - radius);
    let centre = Cell::new(row, last.col - radius);
    let mut field = Field::new(Shape::new(n, n));
    field.place(Jam { centre, radius }, End::Door);
    let wall = Wall {
        radii: n / 100..=n / 20,
        joint: Joint::Touching,
        end: End::Shut,
    };
    let row = row - rng.random_range(radius.div_ceil(2)..=radius * 3 / 4 + 1);
    field.build(rng, Cell::new(row, 0), Cell::new(row, last.col), &wall);
    field.finish()
}

/// Adds a last jam that only just cuts the route.
pub fn cut(rng: &mut Rng, input: &Input) -> Input {
    let mut field = Field::new(input.shape);
    for &jam in &input.jams {
        field.place(jam, End::Door);
    }
    field.cut(rng);
    field.finish()
}

/// An even number of level walls, from the left and the right in turn.
pub fn meshed_walls(rng: &mut Rng, shape: Shape, radius: usize) -> Vec<Jam> {
    let last = goal(shape);
    let pitch = if radius == 0 { 2 } else { radius + 3 };
    let height = last.row - 2 * (radius + 1);
    let walls = (height / pitch).div_ceil(2) * 2;
    let top = radius + 1 + rng.random_range(0..=height - walls.saturating_sub(1) * pitch);
    let left = rng.random_range(0..=radius);
    let mut jams = Vec::new();
    for wall in 0..walls {
        let from_left = wall % 2 == 0;
        let first = if from_left { left } else { left + radius };
        for col in (first..=last.col + radius).step_by(2 * radius + 1) {
            let in_door = if from_left {
                col + radius >= last.col
            } else {
                col <= radius
            };
            if !in_door {
                // A centre beyond the border moves in, and the jam's left tip stays.
                let excess = col.saturating_sub(last.col);
                jams.push(Jam {
                    centre: Cell::new(top + wall * pitch, col - excess),
                    radius: radius - excess,
                });
            }
        }
    }
    jams
}

/// A cell at most `distance` from `centre`.
pub fn near(rng: &mut Rng, shape: Shape, centre: Cell, distance: usize) -> Cell {
    let mut within = |at: usize, reach: usize, side: usize| {
        rng.random_range(at.saturating_sub(reach)..side.min(at + reach + 1))
    };
    let row = within(centre.row, distance, shape.rows);
    let col = within(centre.col, distance - row.abs_diff(centre.row), shape.cols);
    Cell::new(row, col)
}

/// The cells `reach` away from `centre` in the four directions, or as far as the grid goes.
pub fn tips(shape: Shape, centre: Cell, reach: usize) -> [Cell; 4] {
    let (Cell { row, col }, last) = (centre, goal(shape));
    [
        Cell::new(row.saturating_sub(reach), col),
        Cell::new(last.row.min(row + reach), col),
        Cell::new(row, col.saturating_sub(reach)),
        Cell::new(row, last.col.min(col + reach)),
    ]
}

/// A jam within `outer`, and smaller if it can be. It often has the same centre.
pub fn inside(rng: &mut Rng, shape: Shape, outer: Jam) -> Jam {
    let radius = rng.random_range(0..outer.radius.max(1));
    let slack = if rng.random_ratio(1, 3) {
        0
    } else {
        outer.radius - radius
    };
    let centre = near(rng, shape, outer.centre, slack);
    Jam { centre, radius }
}
