//! Families of commute inputs.
//!
//! Most build walls whose jams barely touch, with doors one cell wide, so placed that the route
//! must turn back. Then a program that blocks a cell too few finds a shortcut, and one that blocks
//! a cell too many finds no route.

#[path = "commute/clutter.rs"]
mod clutter;
#[path = "commute/field.rs"]
mod field;
#[cfg(test)]
#[path = "commute/tests.rs"]
mod tests;
#[path = "commute/tiles.rs"]
mod tiles;
#[path = "commute/walls.rs"]
mod walls;

use rand::RngExt;
use rand::seq::SliceRandom;

use self::clutter::cluttered;
use self::field::{End, Field, Joint, Wall};
use self::walls::{boulder, crossing, cut, inside, meshed_walls, near, tips, zigzag};
use super::{Family, Kind, Rng, draw};
use crate::builtin::BuiltinProblem;
use crate::builtin::commute::{Commute, Input, Jam, MAX_JAMS, MAX_SIDE, START, goal};
use crate::grid::{Cell, Shape};

pub const FAMILIES: &[Family<Commute>] = &[
    Family {
        name: "slalom",
        kind: Kind::Adversarial,
        aim: "a jam's edge off by a cell, and a search that never turns back",
        build: |rng, n| cluttered(rng, n, slalom),
    },
    Family {
        name: "overlap",
        kind: Kind::Adversarial,
        aim: "skipping what is already marked, and losing jams that nest or share a centre",
        build: |rng, n| cluttered(rng, n, overlap),
    },
    Family {
        name: "serpentine",
        kind: Kind::Adversarial,
        aim: "narrow distances, a small infinity, a cap on rounds, and a lost last jam",
        build: |rng, n| cluttered(rng, n, serpentine),
    },
    Family {
        name: "giants",
        kind: Kind::Adversarial,
        aim: "painting every cell of every jam",
        build: |rng, n| cluttered(rng, n, giants),
    },
    Family {
        name: "open",
        kind: Kind::Adversarial,
        aim: "a short queue, deep recursion, and any slow work for each visited cell",
        build: |rng, n| cluttered(rng, n, open),
    },
    Family {
        name: "tangle",
        kind: Kind::Random,
        aim: "blocking too much, and a search that settles for a longer route",
        build: |rng, n| cluttered(rng, n, tangle),
    },
    Family {
        name: "barrier",
        kind: Kind::Adversarial,
        aim: "slipping between jams that barely touch, or round the outside of the grid",
        build: |rng, n| cluttered(rng, n, barrier),
    },
    Family {
        name: "corner",
        kind: Kind::Adversarial,
        aim: "mishandling the largest radius, and jams that stick far out",
        build: |rng, n| cluttered(rng, n, corner),
    },
    Family {
        name: "thin",
        kind: Kind::Adversarial,
        aim: "mixing up N and M, and jams that cross two borders",
        build: |rng, n| cluttered(rng, n, thin),
    },
    Family {
        name: "maze",
        kind: Kind::Adversarial,
        aim: "depth-first and greedy searches, and a fixed number of sweeps",
        build: |rng, n| cluttered(rng, n, maze),
    },
    Family {
        name: "fountain",
        kind: Kind::Adversarial,
        aim: "a ring buffer that counts on a frontier of about N + M cells",
        build: |rng, n| cluttered(rng, n, fountain),
    },
    Family {
        name: "sprawl",
        kind: Kind::Adversarial,
        aim: "losing the parts of a jam whose tips lie outside the grid",
        build: |rng, n| cluttered(rng, n, sprawl),
    },
    Family {
        name: "uniform",
        kind: Kind::Random,
        aim: "whatever the planned shapes miss",
        build: |rng, n| cluttered(rng, n, uniform),
    },
];

/// No route in a grid with shorter sides than this has to turn back.
const DETOUR_SIDE: usize = 5;

/// Walls from the left and the right in turn.
fn slalom(rng: &mut Rng, n: usize) -> Input {
    if n < DETOUR_SIDE {
        return barrier(rng, n);
    }
    let input = with_detour(rng, |rng| {
        let shape = any_shape(rng, n);
        let pairs = draw::skewed(rng, 1..=(shape.rows / 8).clamp(1, 12));
        zigzag(rng, shape, pairs, Joint::Touching).finish()
    });
    shuffled(rng, input)
}

/// Walls of overlapping jams, among smaller jams and copies that add nothing.
fn overlap(rng: &mut Rng, n: usize) -> Input {
    let joint = [Joint::Overlapping, Joint::Touching][usize::from(rng.random_ratio(1, 3))];
    let mut input = if n < 8 || rng.random_ratio(if n < 24 { 3 } else { 2 }, 5) {
        let shape = roomy_shape(rng, n);
        let wall = Wall {
            radii: (n / 4).min(2)..=(n / 2).min(3 + n / 8),
            joint,
            end: End::shut_in(rng, 7, 8),
        };
        crossing(rng, shape, &wall)
    } else {
        with_detour(rng, |rng| {
            let shape = roomy_shape(rng, n);
            let pairs = draw::skewed(rng, 1..=(n / 20).clamp(1, 4));
            zigzag(rng, shape, pairs, joint).finish()
        })
    };
    input.jams.shuffle(rng);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for (index, &jam) in input.jams.iter().enumerate().take(MAX_JAMS / 10) {
        if index == 0 && n >= 100 {
            // With these copies, a counter of one byte overflows to zero.
            before.extend([jam; 255]);
        } else if rng.random_ratio(1, 6) {
            after.push(jam);
        } else if jam.radius > 0 {
            if rng.random_ratio(1, 3) {
                // Dots on the tips make the jam look painted. Dots next to the tips stop a flood fill.
                let reach = jam.radius - rng.random_range(0..=1);
                before.extend(tips(input.shape, jam.centre, reach).map(Jam::dot));
            }
            for decoys in [&mut before, &mut after] {
                let count = rng.random_range(0..=2);
                decoys.extend((0..count).map(|_| inside(rng, input.shape, jam)));
            }
        }
    }
    input.jams = [before, input.jams, after].concat();
    input.jams.truncate(MAX_JAMS);
    oriented(rng, input)
}

/// Rows of equal jams that mesh like teeth, so that the lanes between them zigzag too. At the
/// limit, the route has over 400,000 steps.
fn serpentine(rng: &mut Rng, n: usize) -> Input {
    if n < DETOUR_SIDE {
        return barrier(rng, n);
    }
    let shape = full_shape(rng, n);
    // A jam and its share of the lanes take (2r + 1)(r + 3) cells.
    let mut radius = (shape.area() / MAX_JAMS / 2).isqrt().saturating_sub(2);
    if n < MAX_SIDE {
        radius += draw::skewed(rng, 0..=n.saturating_sub(5) / 8);
    }
    let mut jams = meshed_walls(rng, shape, radius);
    while jams.len() > MAX_JAMS {
        radius += 1;
        jams = meshed_walls(rng, shape, radius);
    }
    jams.shuffle(rng);
    if n == MAX_SIDE {
        // The first and the last jam must matter, so the padding goes in the middle.
        let padding = (0..MAX_JAMS - jams.len()).map(|index| inside(rng, shape, jams[index]));
        let (padding, middle): (Vec<Jam>, _) = (padding.collect(), jams.len() / 2);
        jams.splice(middle..middle, padding);
    }
    oriented(rng, Input { shape, jams })
}

/// A crowd of huge jams of one radius, which add up to one diamond. Two walls make the route
/// go round its tips, which come last.
fn giants(rng: &mut Rng, n: usize) -> Input {
    if n < 9 {
        return tangle(rng, n);
    }
    let shape = full_shape(rng, n);
    let last = goal(shape);
    let radius = (last.col - 1) / 2 - rng.random_range(0..=n / 100);
    let row = rng.random_range(radius..last.row - radius);
    let whole = Jam {
        centre: Cell::new(row, last.col - radius),
        radius,
    };
    let mut field = Field::new(shape);
    field.place(whole, End::Door);
    let wall = Wall::with_door(n / 100..=n / 40);
    let mut offset = || rng.random_range(1 + radius / 2..radius.max(2 + radius / 2) - radius / 8);
    let (row, col) = (whole.centre.row - offset(), whole.centre.col + offset());
    field.build(rng, Cell::new(row, 0), Cell::new(row, last.col), &wall);
    field.build(rng, Cell::new(last.row, col), Cell::new(0, col), &wall);
    let mut jams = field.finish().jams.split_off(1);

    let spread = (radius / 8).max(1);
    let mut tips = tips(shape, whole.centre, spread);
    tips.shuffle(rng);
    let count = n.saturating_sub(jams.len() + tips.len());
    let mut centres: Vec<Cell> = (0..count)
        .map(|_| near(rng, shape, whole.centre, spread - 1))
        .collect();
    // In this order each jam reaches farther than those before it, over much of its area.
    centres.sort_by_key(|centre| centre.row + centre.col);
    let radius = radius - spread;
    let crowd = centres.into_iter().chain(tips);
    jams.extend(crowd.map(|centre| Jam { centre, radius }));
    oriented(rng, Input { shape, jams })
}

/// Single blocked cells in an empty grid, and a small pocket with a bend in it around the goal,
/// whose walls stand on the last row and the last column.
fn open(rng: &mut Rng, n: usize) -> Input {
    if n < DETOUR_SIDE {
        return uniform(rng, n);
    }
    let shape = full_shape(rng, n);
    let last = goal(shape);
    let size = rng.random_range(4..=(n / 2).clamp(4, 16));
    let (top, left) = (
        last.row - size.min(last.row - 1),
        last.col.saturating_sub(size),
    );
    let mut field = Field::new(shape);
    let mut wall = Wall::with_door(0..=0);
    let mouth = Cell::new(top, last.col);
    field.build(rng, Cell::new(last.row, left), mouth, &wall);
    wall.end = End::shut_in(rng, 1, 5);
    let row = last.row - 1;
    field.build(rng, Cell::new(row, last.col), Cell::new(row, 0), &wall);
    let pocket = field.finish().jams;

    let count = n.saturating_sub(pocket.len()).min(n * n / 40);
    let dots = std::iter::repeat_with(|| Jam::dot(draw::cell(rng, shape)));
    let outside = |dot: &Jam| dot.centre.row + 1 < top || dot.centre.col + 1 < left;
    let dots = dots.filter(|dot| dot.fits(shape) && outside(dot));
    let jams = dots.take(count).chain(pocket).collect();
    mirrored(rng, Input { shape, jams })
}

/// Random jams, each cut down just enough to leave a route. Sometimes a last one cuts it.
fn tangle(rng: &mut Rng, n: usize) -> Input {
    let mut input = with_detour(rng, |rng| {
        let shape = any_shape(rng, n);
        let shorter = shape.rows.min(shape.cols);
        let radius = draw::skewed(rng, (n / 20).min(shorter / 2)..=shorter / 2);
        let count = (2 * shape.area() / (3 + radius * (radius + 1))).clamp(4, 600);
        let mut field = Field::new(shape);
        for _ in 0..rng.random_range(count / 2..=count) {
            let centre = draw::cell(rng, shape);
            let radius = rng.random_range(0..=radius);
            field.place(Jam { centre, radius }, End::Door);
        }
        field.finish()
    });
    if rng.random_ratio(1, 3) {
        input = cut(rng, &input);
    }
    oriented(rng, input)
}

/// One wall right across, of jams that barely touch. Sometimes it has a door.
fn barrier(rng: &mut Rng, n: usize) -> Input {
    if n >= 7 && rng.random_ratio(2, 5) {
        let input = boulder(rng, n);
        return shuffled(rng, input);
    }
    let shape = any_shape(rng, n);
    let largest = draw::skewed(rng, 0..=n / 2).max(draw::skewed(rng, 0..=n / 2));
    let wall = Wall {
        radii: rng.random_range(0..=largest)..=largest,
        joint: Joint::Touching,
        end: End::shut_in(rng, 5, 6),
    };
    let input = crossing(rng, shape, &wall);
    shuffled(rng, input)
}

/// The largest jam that leaves a route, in a corner. Either a second comes to meet it, or one makes
/// the route run along its edge and another, which barely touches it, drives the route back.
fn corner(rng: &mut Rng, n: usize) -> Input {
    let shape = full_shape(rng, n);
    let last = goal(shape);
    let mut field = Field::new(shape);
    let inset = if n < MAX_SIDE { n / 4 } else { 0 };
    let giant = Jam {
        centre: near(rng, shape, Cell::new(0, last.col), inset),
        radius: n,
    };
    field.place(giant, End::Door);
    if n < 8 || rng.random_ratio(1, 3) {
        let centre = near(rng, shape, Cell::new(last.row, 0), n / 2);
        let end = End::shut_in(rng, 4, 5);
        field.place(Jam { centre, radius: n }, end);
    } else {
        let col = rng.random_range((n / 8).max(2)..=last.row / 3);
        let spur = Jam {
            centre: Cell::new(2 * col, col),
            radius: col - 1,
        };
        field.place(spur, End::Door);
        let centre = Cell::new(rng.random_range((col / 2).max(2)..=col), 0);
        field.place(Jam { centre, radius: n }, End::Door);
    }
    shuffled(rng, field.finish())
}

/// A slalom a few cells wide. Sometimes one more jam, of any size, cuts it.
fn thin(rng: &mut Rng, n: usize) -> Input {
    let shape = Shape::new(n, draw::skewed(rng, 2..=(n / 2).clamp(2, 8)));
    let mut input = if n < DETOUR_SIDE {
        crossing(rng, shape, &Wall::with_door(0..=1))
    } else {
        let pairs = draw::skewed(rng, 1..=((n - 1) / 4).min(150));
        with_detour(rng, |rng| {
            zigzag(rng, shape, pairs, Joint::Touching).finish()
        })
    };
    if rng.random_ratio(1, 3) {
        if rng.random() {
            input = cut(rng, &input);
        } else {
            input
                .jams
                .extend(Jam::largest(shape, draw::cell(rng, shape)));
        }
    }
    oriented(rng, input)
}

/// A maze with a few loops.
fn maze(rng: &mut Rng, n: usize) -> Input {
    if n < DETOUR_SIDE {
        return tangle(rng, n);
    }
    // Half of 77 × 77 tiles are nearly as many jams as an input may have.
    let finest = n.div_ceil(77) / 2;
    let radius = finest + draw::skewed(rng, 0..=if n < MAX_SIDE { n / 15 } else { 0 });
    let input = with_detour(rng, |rng| {
        let shape = full_shape(rng, n);
        tiles::lay(rng, shape, radius, tiles::maze)
    });
    shuffled(rng, input)
}

/// Pipes that let the search out in many places at once.
fn fountain(rng: &mut Rng, n: usize) -> Input {
    if n < 7 {
        return tangle(rng, n);
    } else if n < 100 {
        let input = boulder(rng, n);
        return shuffled(rng, input);
    }
    // The pipes on 127 × 127 tiles take nearly as many jams as an input may have.
    let radius = n.div_ceil(127) / 2;
    let shape = full_shape(rng, n);
    let mut input = tiles::lay(rng, shape, radius, tiles::fountain);
    input.jams.shuffle(rng);
    mirrored(rng, input)
}

/// One jam about as large as the rules allow. From near the middle it sticks out on every side.
fn sprawl(rng: &mut Rng, n: usize) -> Input {
    let (shape, spread) = if rng.random_ratio(2, 3) {
        (Shape::new(n, n - rng.random_range(0..=n / 5)), 1 + n / 4)
    } else {
        (any_shape(rng, n), n)
    };
    let middle = Cell::new(shape.rows / 2, shape.cols / 2);
    let mut jam = loop {
        if let Some(jam) = Jam::largest(shape, near(rng, shape, middle, spread)) {
            break jam;
        }
    };
    jam.radius -= draw::skewed(rng, 0..=jam.radius / 4);
    let mut jams = vec![jam];
    jams.extend((0..rng.random_range(0..=2)).map(|_| inside(rng, shape, jam)));
    shuffled(rng, Input { shape, jams })
}

/// Independent jams, from a few to about twice as many as it takes to cut the grid.
fn uniform(rng: &mut Rng, n: usize) -> Input {
    let shape = any_shape(rng, n);
    let count = rng.random_range(1..=n.max(3));
    let even_share = (shape.area() / count).isqrt();
    let largest = rng.random_range(even_share * 2 / 3..=even_share * 3 / 2);
    let jams = std::iter::repeat_with(|| Jam {
        centre: draw::cell(rng, shape),
        radius: rng.random_range(0..=largest),
    });
    let jams = jams.filter(|jam| jam.fits(shape)).take(count).collect();
    Input { shape, jams }
}

/// `n` rows, and any number of columns up to that.
fn any_shape(rng: &mut Rng, n: usize) -> Shape {
    if rng.random_ratio(2, 3) {
        roomy_shape(rng, n)
    } else {
        Shape::new(n, rng.random_range(2..=n))
    }
}

/// `n` rows, and at least two thirds as many columns.
fn roomy_shape(rng: &mut Rng, n: usize) -> Shape {
    Shape::new(n, n - draw::skewed(rng, 0..=n / 3))
}

/// A roomy shape, which at the limit is the largest of all.
fn full_shape(rng: &mut Rng, n: usize) -> Shape {
    if n == MAX_SIDE {
        Shape::new(n, n)
    } else {
        roomy_shape(rng, n)
    }
}

/// The input, or its mirror image in the main diagonal.
fn mirrored(rng: &mut Rng, input: Input) -> Input {
    if rng.random() {
        input.transposed()
    } else {
        input
    }
}

/// One of the four symmetries that keep the answer. An empty grid gets the jam that it must have.
fn oriented(rng: &mut Rng, mut input: Input) -> Input {
    if input.jams.is_empty() {
        input.jams.push(Jam::dot(Cell::new(0, 1)));
    }
    let input = mirrored(rng, input);
    if rng.random() { input.turned() } else { input }
}

fn shuffled(rng: &mut Rng, mut input: Input) -> Input {
    input.jams.shuffle(rng);
    oriented(rng, input)
}

/// Builds again, a few times at most, until the route has to turn back. In a large grid it nearly
/// always does, and to check would cost more than to build.
fn with_detour(rng: &mut Rng, build: impl Fn(&mut Rng) -> Input) -> Input {
    let mut input = build(rng);
    for _ in 0..8 {
        let straight = START.distance(goal(input.shape));
        let worth_checking = (DETOUR_SIDE..=200).contains(&input.shape.rows);
        if !worth_checking || Commute::solve(&input).0 > Some(straight) {
            break;
        }
        input = build(rng);
    }
    input
}
