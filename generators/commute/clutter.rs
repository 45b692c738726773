//! Changes the small cases of every family, so that the jams that decide the answer overlap, nest,
//! share a centre or stick out of the grid. The answer stays the same.

use rand::RngExt;

use super::walls::{inside, near, tips};
use crate::builtin::BuiltinProblem;
use crate::builtin::commute::{Commute, Input, Jam, MAX_JAMS};
use crate::generators::Rng;
use crate::grid::Shape;

/// Each change is checked with the solver, which would make larger cases slow to build.
const MAX_CLUTTERED_SIDE: usize = 99;
/// A case gets n / 2 changes, up to this number. Another number would change the inputs of all seeds.
const MAX_CHANGES: usize = 12;
const TRIES: usize = 6;

/// What a change puts in a jam's place, and up to four more jams for anywhere in the list.
type Change = fn(&mut Rng, Shape, Jam) -> (Jam, Vec<Jam>);

/// Builds an input with `family`, and usually clutters it.
pub fn cluttered(rng: &mut Rng, n: usize, family: fn(&mut Rng, usize) -> Input) -> Input {
    let mut input = family(rng, n);
    // Clutter can also hide a bug, so some cases get none.
    if n > MAX_CLUTTERED_SIDE
        || input.jams.len() + 4 * MAX_CHANGES > MAX_JAMS
        || rng.random_ratio(1, 5)
    {
        return input;
    }
    let answer = Commute::solve(&input);
    let decides = |input: &Input, index: usize| {
        let mut without = input.clone();
        without.jams.remove(index);
        Commute::solve(&without) != answer
    };
    let changes: [Change; 9] = [
        swell,
        split,
        lean,
        lean,
        nest,
        share_centre,
        plug,
        straddle,
        dot_tips,
    ];
    for _ in 0..(n / 2).min(MAX_CHANGES) {
        let picks = [(); TRIES].map(|()| rng.random_range(0..input.jams.len()));
        let wide = picks.iter().filter(|&&index| input.jams[index].radius > 0);
        let Some(&index) = (wide.chain(&picks[..1])).find(|&&index| decides(&input, index)) else {
            continue;
        };
        let change = changes[rng.random_range(0..changes.len())];
        for _ in 0..TRIES {
            let (jam, extra) = change(rng, input.shape, input.jams[index]);
            if !extra.iter().chain([&jam]).all(|jam| jam.fits(input.shape)) {
                continue;
            }
            let mut changed = input.clone();
            changed.jams[index] = jam;
            changed.jams.extend(&extra);
            if Commute::solve(&changed) == answer && decides(&changed, index) {
                let place = rng.random_range(0..=input.jams.len());
                changed.jams[place..].rotate_right(extra.len());
                input = changed;
                break;
            }
        }
    }
    input
}

/// Grows the jam away from a tip or a side, over its neighbours or the border.
fn swell(rng: &mut Rng, shape: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    let reach = rng.random_range(1..=jam.radius + 2);
    let centre = near(rng, shape, jam.centre, reach);
    let radius = jam.radius + centre.distance(jam.centre);
    (Jam { centre, radius }, Vec::new())
}

/// Shares the jam's work between two smaller ones, which each keep a tip.
fn split(rng: &mut Rng, shape: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    let [first, second] = [jam.radius.min(1), jam.radius / 2].map(|shift| {
        let centre = tips(shape, jam.centre, shift)[rng.random_range(0..4)];
        let radius = jam.radius - centre.distance(jam.centre);
        Jam { centre, radius }
    });
    (second, vec![first])
}

/// Covers the jam's centre with one at least as large, from which it still sticks out.
fn lean(rng: &mut Rng, shape: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    let reach = rng.random_range(jam.radius..=2 * jam.radius + 1);
    let centre = near(rng, shape, jam.centre, reach);
    let larger = jam.radius + usize::from(rng.random_ratio(3, 4));
    let radius = centre.distance(jam.centre).max(larger);
    (jam, vec![Jam { centre, radius }])
}

fn nest(rng: &mut Rng, shape: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    (jam, vec![inside(rng, shape, jam)])
}

fn share_centre(rng: &mut Rng, _: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    let radius = rng.random_range(0..jam.radius.max(1));
    (jam, vec![Jam { radius, ..jam }])
}

/// Puts a dot on the straight way from the centre to a tip, where it stops a flood or a ray.
fn plug(rng: &mut Rng, shape: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    let reach = rng.random_range(1..jam.radius.max(2));
    let centre = tips(shape, jam.centre, reach)[rng.random_range(0..4)];
    (jam, vec![Jam::dot(centre)])
}

/// Puts a small jam on the outline, which is then partly drawn already.
fn straddle(rng: &mut Rng, shape: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    let down = rng.random_range(0..=jam.radius);
    let level = tips(shape, jam.centre, down)[rng.random_range(0..2)];
    let centre = tips(shape, level, jam.radius - down)[rng.random_range(2..4)];
    let radius = rng.random_range(0..=jam.radius / 2);
    (jam, vec![Jam { centre, radius }])
}

/// Makes the jam look painted to a program that checks only its tips.
fn dot_tips(_: &mut Rng, shape: Shape, jam: Jam) -> (Jam, Vec<Jam>) {
    (
        jam,
        tips(shape, jam.centre, jam.radius).map(Jam::dot).into(),
    )
}
