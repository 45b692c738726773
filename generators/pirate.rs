//! Families of pirate inputs.
//!
//! The answer is one bit, so a wrong program is right on most maps. Most families therefore draw
//! the islands and the ships, and then put the treasure where a chosen [`Mistake`] changes the
//! answer. Each builds one orientation, which is then mirrored at random.

mod layout;
mod mistake;
mod scene;
mod terrain;
#[cfg(test)]
mod tests;

use rand::RngExt;

use self::layout::Ship;
use self::mistake::{Game, Mistake, Moves, Sight};
use self::scene::Scene;
use super::draw::pick;
use super::{Family, Kind, Rng};
use crate::builtin::pirate::{Input, Pirate};
use crate::grid::Cell;

pub const FAMILIES: &[Family<Pirate>] = &[
    Family {
        name: "tie",
        kind: Kind::Adversarial,
        aim: "NO by one turn: ties, the order of moves, winning before the pirate looks",
        build: tie,
    },
    Family {
        name: "marathon",
        kind: Kind::Adversarial,
        aim: "YES after the longest chase: small infinities, narrow integers, work on every turn",
        build: marathon,
    },
    Family {
        name: "ambush",
        kind: Kind::Adversarial,
        aim: "NO once the pirate has crossed an open sea: rays from every cell, a short queue",
        build: ambush,
    },
    Family {
        name: "walled-in",
        kind: Kind::Adversarial,
        aim: "a pirate who never arrives: unset times, sight or moves that leak through a wall",
        build: walled_in,
    },
    Family {
        name: "escape",
        kind: Kind::Adversarial,
        aim: "YES with no turn to spare: a pirate who is too quick, dying before the first move",
        build: escape,
    },
    Family {
        name: "sightline",
        kind: Kind::Adversarial,
        aim: "one line of sight decides: rays that stop too soon or go too far, a small table of lines",
        build: sightline,
    },
    Family {
        name: "chase",
        kind: Kind::Adversarial,
        aim: "NO on the last step of the longest chase: a pirate who gives up or is short-sighted",
        build: chase,
    },
    Family {
        name: "open-sea",
        kind: Kind::Adversarial,
        aim: "YES once you have crossed an open sea: rays from every cell, deep recursion",
        build: open_sea,
    },
    Family {
        name: "detour",
        kind: Kind::Adversarial,
        aim: "the safe route is not the shortest: checking one route, a detour that takes no time",
        build: detour,
    },
    Family {
        name: "strip",
        kind: Kind::Adversarial,
        aim: "maps one to four cells wide: N and M swapped, moves that wrap round an edge",
        build: strip,
    },
    Family {
        name: "fractal",
        kind: Kind::Adversarial,
        aim: "thousands of cells reached on one turn: a small ring buffer for a queue",
        build: fractal,
    },
    Family {
        name: "uniform",
        kind: Kind::Random,
        aim: "anything that the other families do not foresee",
        build: uniform,
    },
];

fn tie(rng: &mut Rng, n: usize) -> Input {
    let mistake = pick(rng, &[Mistake::TiesWin, Mistake::TiesWinOnTheWay]);
    expose(rng, n, mistake, layout::irregular)
}

fn marathon(rng: &mut Rng, n: usize) -> Input {
    expose(rng, n, Mistake::PirateEarly, layout::pursuit)
}

fn ambush(rng: &mut Rng, n: usize) -> Input {
    expose(rng, n, Mistake::TiesWin, |rng, n| {
        layout::open_sea(rng, n, Ship::Pirate)
    })
}

fn walled_in(rng: &mut Rng, n: usize) -> Input {
    if layout::is_extreme(rng, n) {
        let scene = layout::long_way_alone(rng, n);
        let end = Game::new(&scene).farthest(u32::MAX);
        return place_treasure(rng, scene, end);
    }
    let mut scene = layout::divided(rng, n);
    let mut site = Game::new(&scene).farthest(u32::MAX);
    if rng.random_ratio(1, 5) {
        // The treasure is walled in, so neither ship can reach it.
        let cell = scene.free_cell(rng);
        for wall in scene.island.shape().neighbours(cell) {
            scene.island[wall] = true;
        }
        site = Some(cell);
    }
    place_treasure(rng, scene, site)
}

fn escape(rng: &mut Rng, n: usize) -> Input {
    match rng.random_range(0..3) {
        0 => expose(rng, n, Mistake::FatalStart, layout::face_to_face),
        1 => expose(rng, n, Mistake::PirateEarly, layout::irregular),
        _ => expose(rng, n, Mistake::PirateEarlyOnTheWay, layout::irregular),
    }
}

fn sightline(rng: &mut Rng, n: usize) -> Input {
    let sights = [
        Sight::StopsAtYou,
        Sight::StopsAtSeen,
        Sight::StopsAtSeen,
        Sight::StopsAtSeen,
        Sight::BlindSide,
        Sight::ThroughIslands,
    ];
    let mistake = Mistake::Sight(pick(rng, &sights));
    if !layout::is_extreme(rng, n) {
        return expose(rng, n, mistake, layout::irregular);
    }
    // A small game in the last corner, after as many lines of sight as a map can have.
    let game = expose(rng, 12, mistake, layout::irregular);
    let shape = game.island.shape();
    let corner = Cell::new(n - shape.rows, n - shape.cols);
    let island = terrain::amid_checkerboard(&game.island, corner);
    let shifted = |mark: Cell| Cell::new(corner.row + mark.row, corner.col + mark.col);
    Input::new(island, game.marks().map(shifted))
}

fn chase(rng: &mut Rng, n: usize) -> Input {
    expose(rng, n, Mistake::TiesWin, layout::pursuit)
}

fn open_sea(rng: &mut Rng, n: usize) -> Input {
    expose(rng, n, Mistake::PirateEarly, |rng, n| {
        layout::open_sea(rng, n, Ship::You)
    })
}

fn detour(rng: &mut Rng, n: usize) -> Input {
    if n < layout::SMALLEST_BLOCKADE {
        return expose(
            rng,
            n,
            Mistake::YourMoves(Moves::NeverUp),
            layout::irregular,
        );
    }
    let mistake = pick(rng, &[Mistake::NoDetours, Mistake::FreeDetours]);
    expose(rng, n, mistake, |rng, n| {
        layout::blockade(rng, n, mistake == Mistake::NoDetours)
    })
}

fn strip(rng: &mut Rng, n: usize) -> Input {
    let mistakes = [
        Mistake::TiesWin,
        Mistake::PirateEarly,
        Mistake::YourMoves(Moves::Wrapping),
        Mistake::YourMoves(Moves::Wrapping),
        Mistake::YourMoves(Moves::Diagonal),
        Mistake::PirateMoves(Moves::Wrapping),
        Mistake::PirateMoves(Moves::NotOverYou),
        Mistake::Sight(Sight::StopsBeforeEdge),
    ];
    let mistake = pick(rng, &mistakes);
    expose(rng, n, mistake, layout::strip)
}

fn fractal(rng: &mut Rng, n: usize) -> Input {
    if n < layout::SMALLEST_H_TREE || n < 100 && rng.random_ratio(3, 4) {
        return rare_mistake(rng, n);
    }
    let (ship, mistake) = pick(
        rng,
        &[
            (Ship::You, Mistake::PirateEarly),
            (Ship::Pirate, Mistake::TiesWin),
        ],
    );
    expose(rng, n, mistake, |rng, n| layout::h_tree(rng, n, ship))
}

/// Aims at the mistakes that other families seldom meet by chance.
fn rare_mistake(rng: &mut Rng, n: usize) -> Input {
    let mistakes = [
        Mistake::Sight(Sight::StopsBeforeEdge),
        Mistake::Sight(Sight::StopsBeforeEdge),
        Mistake::Sight(Sight::StopsAtYou),
        Mistake::PirateMoves(Moves::NotOverYou),
    ];
    let mistake = pick(rng, &mistakes);
    expose(rng, n, mistake, layout::oblong)
}

fn uniform(rng: &mut Rng, n: usize) -> Input {
    let scene = layout::uniform(rng, n);
    place_treasure(rng, scene, None)
}

/// Draws scenes until one has a site where `mistake` changes the answer, and puts the treasure
/// there. Small maps seldom have such a site, so they get more tries. The smallest may have none.
fn expose(
    rng: &mut Rng,
    n: usize,
    mistake: Mistake,
    draw_scene: impl Fn(&mut Rng, usize) -> Scene,
) -> Input {
    let mut tries_left = (2000 / n).clamp(3, 30);
    loop {
        let scene = draw_scene(rng, n);
        let sites = Game::new(&scene).wrong_sites(mistake);
        tries_left -= 1;
        if sites.is_empty() && tries_left > 0 {
            continue;
        }
        // A long route gives other mistakes more chances to show; small maps need variety too.
        let site = match sites.iter().max_by_key(|site| site.turns) {
            Some(_) if n < 20 && rng.random() => Some(pick(rng, &sites).cell),
            farthest => farthest.map(|site| site.cell),
        };
        return place_treasure(rng, scene, site);
    }
}

/// Completes a scene with the treasure at `site`, or anywhere, and mirrors it at random.
fn place_treasure(rng: &mut Rng, scene: Scene, site: Option<Cell>) -> Input {
    let treasure = site.unwrap_or_else(|| scene.free_cell(rng));
    Input::new(scene.island, [scene.pirate, scene.you, treasure]).mirrored(rng.random())
}
