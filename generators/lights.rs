//! Families of lights inputs.

mod barn;
#[cfg(test)]
mod tests;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use self::barn::{Barn, Order, Room};
use super::{Family, Kind, Rng, draw};
use crate::builtin::lights::{Input, Lights, MAX_SIDE, MAX_SWITCHES, START, Switch};
use crate::grid::{Cell, Direction, Shape};

pub const FAMILIES: &[Family<Lights>] = &[
    // This one is first, since a program that it catches is slow on most other families at the limit.
    Family {
        name: "waiting",
        kind: Kind::Adversarial,
        aim: "giving up on a room that stays dark for long",
        build: waiting,
    },
    Family {
        name: "tangle",
        kind: Kind::Adversarial,
        aim: "a search that misses one way into a room, or takes one too many",
        build: tangle,
    },
    Family {
        name: "bridges",
        kind: Kind::Adversarial,
        aim: "not walking on through rooms that were lit earlier or hold no switch",
        build: bridges,
    },
    Family {
        name: "decoys",
        kind: Kind::Adversarial,
        aim: "entering lit rooms that cannot be reached, or not counting them",
        build: decoys,
    },
    Family {
        name: "rounds",
        kind: Kind::Adversarial,
        aim: "searching again for each new room, or a cap on rounds",
        build: rounds,
    },
    Family {
        name: "hub",
        kind: Kind::Adversarial,
        aim: "a short list of switches a room, or a room queued many times",
        build: hub,
    },
    Family {
        name: "snake",
        kind: Kind::Adversarial,
        aim: "deep recursion, and an answer or a distance at its maximum",
        build: snake,
    },
    Family {
        name: "rim",
        kind: Kind::Adversarial,
        aim: "bounds that are off by one, and steps that wrap round an edge",
        build: rim,
    },
    Family {
        name: "repeats",
        kind: Kind::Adversarial,
        aim: "switches that toggle or count twice, and a lost last line",
        build: repeats,
    },
    Family {
        name: "stuck",
        kind: Kind::Adversarial,
        aim: "a start with no switch, or none that leads anywhere",
        build: stuck,
    },
    Family {
        name: "comb",
        kind: Kind::Adversarial,
        aim: "polling the dark rooms, and a short queue",
        build: comb,
    },
    Family {
        name: "uniform",
        kind: Kind::Random,
        aim: "anything that the samples miss",
        build: uniform,
    },
];

/// A chain that mixes steps ahead, doors far behind, forks and short bridges, amid islands.
fn tangle(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    let goal = share(rng, n, 55, 95);
    while barn.lit_count() < goal {
        let ahead = barn.next_door(rng).filter(|_| rng.random());
        let Some(door) = ahead.or_else(|| barn.narrow_door(rng)) else {
            break;
        };
        match rng.random_range(0..8) {
            0..3 => {
                let size = rng.random_range(1..=3);
                barn.bridge(rng, door, size);
            }
            3 => {
                let side_door = barn.any_door(rng).unwrap_or(door);
                barn.light(barn.head(), side_door);
                barn.chain([door]);
            }
            4 => barn.chain([draw::cell(rng, barn.shape()), door]),
            _ => barn.chain([door]),
        }
    }
    let mut islands = barn.all(&[Room::Dark]);
    islands.retain(|_| rng.random_ratio(3, 4));
    barn.add_islands(rng, islands);
    barn.bait_everywhere(rng);
    finish_with_some_echoes(rng, barn)
}

/// A room beside the start is lit by the end of a chain through all rooms, and lights the last.
///
/// The chain winds along every other row before it fills in the rest. Each new room was next to no
/// reached room before, so a program that polls its dark rooms needs a whole round for each.
fn waiting(rng: &mut Rng, n: usize) -> Input {
    let (mut rooms, mut rest) = (Vec::new(), Vec::new());
    for row in 0..n {
        let mut line: Vec<Cell> = (0..n).map(|col| Cell::new(row, col)).collect();
        if row % 4 >= 2 {
            line.reverse();
        }
        if row % 2 == 0 {
            rooms.extend(line);
        } else {
            rooms.extend(line.pop());
            if rng.random() {
                line.reverse();
            }
            rest.extend(line);
        }
    }
    rooms.extend(rest);
    let late = Cell::new(1, 0);
    rooms.retain(|&room| room != late);
    rooms.insert(rooms.len() - 1, late);
    let mut barn = Barn::new(n);
    barn.chain(rooms);
    finish_with_some_echoes(rng, barn)
}

/// Mazes without switches are lit from afar and joined later. Each hides the way on at its end.
fn bridges(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    let goal = share(rng, n, 60, 90);
    while let Some(door) = barn.narrow_door(rng).filter(|_| barn.lit_count() < goal) {
        let size = draw::skewed(rng, 1..=n * n / 2);
        barn.bridge(rng, door, size);
    }
    barn.bait_everywhere(rng);
    finish_with_some_echoes(rng, barn)
}

/// Everything is lit but a fence round the rooms reached, and only a wrong solution reaches the switches outside.
fn decoys(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    let goal = share(rng, n, 20, 50);
    let roaming = rng.random_range(0..4);
    while barn.lit_count() < goal {
        let ahead = barn.next_door(rng).filter(|_| rng.random_ratio(roaming, 4));
        let door = ahead.or_else(|| barn.any_door(rng));
        barn.chain(door);
    }
    barn.add_islands(rng, barn.all(&[Room::Dark]));
    barn.bait_everywhere(rng);
    finish_with_some_echoes(rng, barn)
}

/// Fills column after column, in upward hops. Each switch lights a door that a search from the
/// start has passed by then, whether it uses switches on queueing a room or on leaving it.
fn rounds(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    barn.chain((1..n).map(|row| Cell::new(row, 0)));
    for col in 1..n {
        let mut offsets = [0, 1, 2];
        offsets.shuffle(rng);
        for offset in offsets {
            let rows = (0..n).rev().skip(offset).step_by(offsets.len());
            barn.chain(rows.map(|row| Cell::new(row, col)));
        }
    }
    fill_up(rng, &mut barn);
    barn.finish(rng, Order::Reversed)
}

/// One room lights an open floor, with nearly all the switches that there may be.
fn hub(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    if n > 2 && rng.random() {
        let door = barn.any_door(rng);
        barn.chain(door);
    }
    let hub = barn.head();
    let mut rooms = barn.all(&[Room::Dark, Room::Door]);
    rooms.shuffle(rng);
    let prize = rooms.pop();
    rooms.into_iter().for_each(|room| barn.light(hub, room));
    if rng.random_ratio(3, 4) {
        barn.explore();
    }
    barn.chain(prize);
    fill_up(rng, &mut barn);
    barn.finish(rng, Order::Shuffled)
}

/// One path through all rooms, each of which lights the next.
fn snake(rng: &mut Rng, n: usize) -> Input {
    let mut path = if rng.random() {
        serpentine(n)
    } else {
        spiral(n)
    };
    let shape = Shape::new(n, n);
    // Joining the end to a neighbour and reversing the loop leaves a path through all rooms.
    for _ in 0..rng.random_range(0..=40) {
        let direction = Direction::ALL[rng.random_range(0..4)];
        let joint = shape.step(path[path.len() - 1], direction);
        if let Some(at) = joint.and_then(|joint| path.iter().rposition(|&room| room == joint)) {
            path[at + 1..].reverse();
        }
    }
    let mut barn = Barn::new(n);
    barn.chain(path);
    fill_up(rng, &mut barn);
    let order = Order::any(rng);
    barn.finish(rng, order)
}

/// A thin trail runs along a part of each wall, across from lit rooms that cannot be reached.
fn rim(rng: &mut Rng, n: usize) -> Input {
    let last = n - 1;
    let [top, right, bottom, left] = [(); 4].map(|()| rng.random_range(n / 8..=n / 3));
    let stops = [
        Cell::new(0, top),
        Cell::new(n / 2, n / 2),
        Cell::new(last - right, last),
        Cell::new(last, last),
        Cell::new(last, last - bottom),
        Cell::new(left.max(1), 0),
    ];
    let mut barn = Barn::new(n);
    let mut at = START;
    // A small barn has no space for the whole trail and for islands too.
    let fewest = (n / 2).min(stops.len());
    for &stop in &stops[..rng.random_range(fewest..=stops.len())] {
        while at != stop {
            let steps = barn.shape().neighbours(at);
            let nearer = steps.min_by_key(|step| (step.distance(stop), rng.random::<u32>()));
            at = nearer.unwrap_or(stop);
            barn.chain([at]);
        }
    }
    // Rooms lit from afar, so that a program must look for a way in on or beside a wall.
    for _ in 0..rng.random_range(usize::from(n > 2)..=(n - 1).min(2 * n / 3 + 1)) {
        let door = barn.narrow_door(rng);
        barn.chain(door);
    }
    let mut islands = barn.all(&[Room::Dark]);
    islands.retain(|room| room.row % last == 0 || room.col % last == 0);
    barn.add_islands(rng, islands);
    barn.bait_everywhere(rng);
    finish_with_some_echoes(rng, barn)
}

/// A short chain among many switches that repeat, or light their own room or the start.
fn repeats(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    for _ in 0..rng.random_range(1..=n) {
        if let Some(door) = barn.narrow_door(rng) {
            let size = rng.random_range(0..=2);
            barn.bridge(rng, door, size);
        }
    }
    let islands = [(); 2].map(|()| draw::cell(rng, barn.shape()));
    barn.add_islands(rng, islands);
    // The limit on switches does not depend on N, so small barns meet it too.
    let count = if n == MAX_SIDE || (n > 4 && rng.random_ratio(1, 12)) {
        MAX_SWITCHES
    } else {
        rng.random_range(n..=6 * n * n)
    };
    barn.add_echoes(rng, count);
    barn.finish(rng, Order::Shuffled)
}

/// The start has no switch, lights only itself, or lights only rooms that are not beside it.
fn stuck(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    let shape = barn.shape();
    let opening = rng.random_range(0..6);
    if opening < 2 {
        let islands = [Cell::new(1, 1), draw::cell(rng, shape)];
        barn.add_islands(rng, islands.into_iter().skip(opening));
    }
    let mut rooms = barn.all(&[Room::Dark, Room::Door, Room::Island]);
    if rng.random_ratio(1, n as u32) {
        rooms = rooms.choose(rng).into_iter().copied().collect();
    }
    barn.add_bait(rng, rooms);
    let mut input = barn.finish(rng, Order::Shuffled);
    if opening == 2 {
        input.switches[0] = Switch::new(START, START);
    }
    input
}

/// A chain along every third row puts all other rooms beside it. Its end lights half of those at
/// once, and each of that half lights one of the rest.
fn comb(rng: &mut Rng, n: usize) -> Input {
    let mut barn = Barn::new(n);
    for row in 0..n {
        let tooth = row % 3 == 1 || (row == n - 1 && row % 3 == 0);
        barn.chain((0..if tooth { n } else { 1 }).map(|col| Cell::new(row, col)));
    }
    let mut doors = barn.all(&[Room::Door]);
    doors.shuffle(rng);
    for pair in doors.chunks(2) {
        barn.light(barn.head(), pair[0]);
        barn.light(pair[0], pair[pair.len() - 1]);
    }
    fill_up(rng, &mut barn);
    let order = Order::any(rng);
    barn.finish(rng, order)
}

/// Switches in uniform rooms. They light uniform rooms, or as often nearby ones, which gets further.
fn uniform(rng: &mut Rng, n: usize) -> Input {
    let shape = Shape::new(n, n);
    let max = (5 * n * n).min(MAX_SWITCHES);
    let reach = if rng.random() { n } else { 1 };
    let switches = (0..rng.random_range(max / 5..=max))
        .map(|_| {
            let room = draw::cell(rng, shape);
            let [row, col] = [room.row, room.col]
                .map(|at| rng.random_range(at.saturating_sub(reach)..n.min(at + reach + 1)));
            Switch::new(room, Cell::new(row, col))
        })
        .collect();
    Input { side: n, switches }
}

/// A number of rooms between two percentages of all, and at least two.
fn share(rng: &mut Rng, n: usize, min: usize, max: usize) -> usize {
    (n * n * rng.random_range(min..=max)).div_ceil(100).max(2)
}

/// Adds echoes: as many as fit at the limit, and below it few, so that small cases stay small.
fn fill_up(rng: &mut Rng, barn: &mut Barn) {
    let count = match barn.shape().rows {
        MAX_SIDE => MAX_SWITCHES,
        _ => rng.random_range(0..=barn.lit_count()),
    };
    barn.add_echoes(rng, count);
}

/// Some cases get no echo, since a second switch for a room can hide a bug with the first.
fn finish_with_some_echoes(rng: &mut Rng, mut barn: Barn) -> Input {
    if rng.random_ratio(3, 4) {
        fill_up(rng, &mut barn);
    }
    let order = Order::any(rng);
    barn.finish(rng, order)
}

/// Every room: along the first row, back along the second, and so on.
fn serpentine(n: usize) -> Vec<Cell> {
    let mut path: Vec<Cell> = Shape::new(n, n).cells().collect();
    let odd_rows = path.chunks_mut(n).skip(1).step_by(2);
    odd_rows.for_each(<[Cell]>::reverse);
    path
}

/// Every room, clockwise and inwards.
fn spiral(n: usize) -> Vec<Cell> {
    let mut path = Vec::with_capacity(n * n);
    for low in 0..n.div_ceil(2) {
        let high = n - 1 - low;
        path.extend((low..=high).map(|col| Cell::new(low, col)));
        path.extend((low + 1..=high).map(|row| Cell::new(row, high)));
        path.extend((low..high).rev().map(|col| Cell::new(high, col)));
        path.extend((low + 1..high).rev().map(|row| Cell::new(row, low)));
    }
    path
}
