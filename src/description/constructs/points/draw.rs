//! Draws a convex polygon, or points of which no three are on a line, within a box.

use rand::RngExt;
use rand::seq::{SliceRandom, index};

use super::shape::{Point, Shape, is_aligned, turn};
use crate::description::draw::{Drawer, Pattern, Place, Rng, SMALL, TRIES_PER_ROUND};
use crate::description::expr::arithmetic::{gcd, is_prime};

/// The range of each axis.
type Area = [(i64, i64); 2];

/// `None` if no room was found for so many points.
pub fn points(
    drawer: &mut Drawer,
    pattern: Pattern,
    shape: Shape,
    count: usize,
    area: Area,
) -> Option<Vec<Point>> {
    if shape == Shape::General {
        return one_by_one(drawer, pattern, count, area)
            .or_else(|| parabola(drawer.rng, count, area));
    }
    let rng = &mut *drawer.rng;
    let room = area.map(|(low, high)| high - low);
    let fits = |polygon: &Vec<Point>| (0..2).all(|axis| extent(polygon, axis).1 <= room[axis]);
    // The more directions there are to choose from, the larger and the less regular the polygon is.
    let mut polygon = [8, 2, 1, 0]
        .into_iter()
        .map(|spare| convex(rng, count, spare))
        .find(fits)?;
    let is_small = matches!(pattern, Pattern::Pool | Pattern::Small);
    for (axis, (low, high)) in area.into_iter().enumerate() {
        let (least, width) = extent(&polygon, axis);
        let most = room[axis] / width.max(1);
        let scale = match pattern {
            _ if is_small => 1,
            Pattern::Largest | Pattern::Bounds => most,
            _ => rng.random_range(1..=most.max(1)),
        };
        let start = match is_small {
            true => (-width / 2).clamp(low, high - width),
            false => rng.random_range(low..=high - width * scale),
        };
        polygon
            .iter_mut()
            .for_each(|point| point[axis] = start + (point[axis] - least) * scale);
    }
    polygon.rotate_left(rng.random_range(0..count.max(1)));
    if shape == Shape::Clockwise {
        polygon.reverse();
    }
    Some(polygon)
}

/// The lowest coordinate along an axis, and the distance to the highest.
fn extent(points: &[Point], axis: usize) -> (i64, i64) {
    let coordinates = || points.iter().map(|point| point[axis]);
    let least = coordinates().min().unwrap_or(0);
    (least, coordinates().max().unwrap_or(0) - least)
}

/// Walks along short steps in the order of their angles, and then back along the same steps. Any of the
/// corners of that polygon are a convex polygon too. `spare` says how much there is to choose from.
fn convex(rng: &mut Rng, count: usize, spare: usize) -> Vec<Point> {
    let needed = (count.div_ceil(2) + spare.min(count) / 2).max(2);
    let of_length = |length: i64| (1 - length..=length).map(move |x| [x, length - x.abs()]);
    let is_shortest = |&[x, y]: &Point| gcd(x.into(), y.into()) == Some(1);
    let choices: Vec<Point> = (1..)
        .flat_map(of_length)
        .filter(is_shortest)
        .take(needed * spare.max(1))
        .collect();
    let chosen = index::sample(rng, choices.len(), needed).into_iter();
    let mut steps: Vec<Point> = chosen.map(|choice| choices[choice]).collect();
    steps.sort_unstable_by(turn);
    let back = steps.iter().map(|&[x, y]| [-x, -y]);
    let walk = |at: &mut Point, [x, y]: Point| {
        *at = [at[0] + x, at[1] + y];
        Some(*at)
    };
    let corners: Vec<Point> = steps
        .iter()
        .copied()
        .chain(back)
        .scan([0, 0], walk)
        .collect();
    let mut kept = index::sample(rng, corners.len(), count).into_vec();
    kept.sort_unstable();
    kept.into_iter().map(|corner| corners[corner]).collect()
}

/// Follows the pattern as long as that gives new directions. This is too slow for many points.
fn one_by_one(
    drawer: &mut Drawer,
    pattern: Pattern,
    count: usize,
    area: Area,
) -> Option<Vec<Point>> {
    (count <= SMALL).then_some(())?;
    let mut points = Vec::new();
    for number in 0..count {
        let patterns = [pattern, Pattern::Small, Pattern::Uniform].into_iter();
        let mut tries = patterns
            .flat_map(|pattern| [pattern; TRIES_PER_ROUND / 2])
            .map(|pattern| {
                area.map(|range| {
                    drawer
                        .sampler
                        .draw(drawer.rng, pattern, range, Place::in_row(number, count))
                })
            });
        points.push(tries.find(|&point| !is_aligned(point, &points))?);
    }
    Some(points)
}

/// Points on a parabola modulo a prime. A line meets it at most twice.
fn parabola(
    rng: &mut Rng,
    count: usize,
    [(left, right), (bottom, top)]: Area,
) -> Option<Vec<Point>> {
    let side = (right - left).min(top - bottom).min(i32::MAX.into()) + 1;
    let prime = (count.max(2) as i64..=side)
        .rev()
        .find(|&number| is_prime(number.into()) == Some(true))?;
    let (factor, shift) = (rng.random_range(1..prime), rng.random_range(0..prime));
    let point = |x: i64| [left + x, bottom + (x * x % prime * factor + shift) % prime];
    let chosen = index::sample(rng, prime as usize, count).into_iter();
    let mut points: Vec<Point> = chosen.map(|x| point(x as i64)).collect();
    points.shuffle(rng);
    Some(points)
}
