//! Checks that points are a convex polygon, or that no three are on a line.

use std::cmp::Ordering;

/// A point, or the step from one point to another.
pub type Point = [i64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// No two points are equal, and no three are on a line.
    General,
    /// The corners of a convex polygon, in this order.
    Counterclockwise,
    Clockwise,
}

fn step(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// `Less` if going from the first direction to the second is a left turn.
pub fn turn(one: &Point, other: &Point) -> Ordering {
    (i128::from(one[1]) * i128::from(other[0])).cmp(&(i128::from(one[0]) * i128::from(other[1])))
}

/// Whether the angle of a direction is from 0 up to, but not including, 180 degrees.
fn is_upward([x, y]: Point) -> bool {
    (y, x) > (0, 0)
}

/// Whether `point` is equal to one of the others, or on a line with two of them.
pub fn is_aligned(point: Point, others: &[Point]) -> bool {
    let upward = |&other: &Point| match step(point, other) {
        direction if is_upward(direction) => direction,
        _ => step(other, point),
    };
    if others.contains(&point) {
        return true;
    }
    let mut directions: Vec<Point> = others.iter().map(upward).collect();
    directions.sort_unstable_by(turn);
    directions
        .windows(2)
        .any(|pair| turn(&pair[0], &pair[1]).is_eq())
}

impl Shape {
    pub fn violation(self, points: &[Point]) -> Option<String> {
        let count = points.len();
        let (wanted, side) = match self {
            Self::General => {
                let number = 1 + (0..count).find(|&at| is_aligned(points[at], &points[..at]))?;
                return Some(format!(
                    "point {number} is equal to an earlier one, or on a line with two of them"
                ));
            }
            _ if count < 3 => return Some("a polygon needs 3 points".into()),
            Self::Counterclockwise => (Ordering::Less, "left"),
            Self::Clockwise => (Ordering::Greater, "right"),
        };
        let edges = |at: usize| {
            let (before, after) = (points[(at + count - 1) % count], points[(at + 1) % count]);
            (step(before, points[at]), step(points[at], after))
        };
        if let Some(at) = (0..count)
            .map(edges)
            .position(|(into, out)| turn(&into, &out) != wanted)
        {
            return Some(format!(
                "the polygon must be convex, but does not turn {side} at point {}",
                at + 1
            ));
        }
        let reversals = (0..count)
            .map(edges)
            .filter(|&(into, out)| is_upward(into) != is_upward(out));
        (reversals.count() > 2)
            .then(|| "the polygon must be convex, but goes around more than once".into())
    }
}
