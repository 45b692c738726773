use std::collections::{BTreeSet, VecDeque};

use super::*;
use crate::builtin::BuiltinProblem;
use crate::generators::testing;
use crate::grid::Grid;

/// A few inputs of one family at the limit.
fn at_the_limit(name: &str) -> impl Iterator<Item = Input> {
    let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
    (0..6).map(|seed| family.input(MAX_SIDE, seed))
}

/// An input played in waves, each of which enters every room that is open by then.
struct Play {
    /// The wave that enters each room.
    entered: Grid<Option<usize>>,
    lit: Grid<bool>,
    widths: Vec<usize>,
}

fn targets(input: &Input) -> Grid<Vec<Cell>> {
    let mut targets = Grid::filled(input.shape(), Vec::new());
    for switch in &input.switches {
        targets[switch.room()].push(switch.target());
    }
    targets
}

fn play(input: &Input) -> Play {
    let (shape, targets) = (input.shape(), targets(input));
    let mut entered = Grid::filled(shape, None);
    let mut lit = Grid::from_fn(shape, |room| room == START);
    let mut beside = lit.clone();
    let mut widths = Vec::new();
    let mut wave = BTreeSet::from([START]);
    while !wave.is_empty() {
        let mut touched = BTreeSet::new();
        for &room in &wave {
            entered[room] = Some(widths.len());
            targets[room].iter().for_each(|&target| lit[target] = true);
            shape.neighbours(room).for_each(|next| beside[next] = true);
            touched.extend(shape.neighbours(room).chain(targets[room].clone()));
        }
        widths.push(wave.len());
        touched.retain(|&room| lit[room] && beside[room] && entered[room].is_none());
        wave = touched;
    }
    Play {
        entered,
        lit,
        widths,
    }
}

#[test]
fn every_family_is_valid_and_varied_at_every_size() {
    testing::assert_valid_at_every_size(FAMILIES, |input| input.side);
}

#[test]
fn seeds_keep_naming_the_same_inputs() {
    testing::assert_golden_hashes(
        FAMILIES,
        &[
            ("waiting", "8c757a96bd392793"),
            ("tangle", "d9cc8cbdf8970950"),
            ("bridges", "d5d8f4b787009af9"),
            ("decoys", "cc796ee8e0cef243"),
            ("rounds", "4226bc353bae3dc8"),
            ("hub", "33538f4f55df0f12"),
            ("snake", "35a46bac47d7f210"),
            ("rim", "ad984dd91058977d"),
            ("repeats", "22570b4daa619ca7"),
            ("stuck", "f88fe5cfccd06b86"),
            ("comb", "a22c12a2c8fd8f74"),
            ("uniform", "64fee0298ad4e21a"),
        ],
    );
}

#[test]
fn the_solvers_agree_on_every_family() {
    for (n, turns) in [(2, 20), (3, 50), (5, 50), (10, 20), (33, 3), (MAX_SIDE, 1)] {
        for input in testing::inputs(FAMILIES, n, turns * FAMILIES.len()) {
            assert_eq!(Lights::solve(&input), Lights::naive(&input), "{input:?}");
        }
    }
}

#[test]
fn inputs_and_answers_vary() {
    for n in [10, MAX_SIDE] {
        let inputs: Vec<Input> = testing::inputs(FAMILIES, n, 500).collect();
        testing::assert_mostly_distinct::<Lights>(&inputs);
        let answers: BTreeSet<usize> = inputs.iter().map(Lights::solve).collect();
        assert!(answers.len() >= 50, "{} answers at {n}", answers.len());
    }
}

#[test]
fn the_last_of_twenty_thousand_switches_decides() {
    for name in ["rounds", "hub", "snake", "repeats", "comb"] {
        for mut input in at_the_limit(name) {
            assert_eq!(input.switches.len(), MAX_SWITCHES, "{name}");
            let answer = Lights::solve(&input);
            input.switches.pop();
            assert!(Lights::solve(&input) < answer, "{name}");
        }
    }
}

#[test]
fn snake_enters_all_rooms_one_by_one() {
    for input in at_the_limit("snake") {
        assert_eq!(play(&input).widths, [1; 10_000]);
    }
}

#[test]
fn waiting_keeps_a_room_beside_the_start_dark_to_the_end() {
    for input in at_the_limit("waiting") {
        let entered = play(&input).entered;
        let waves = input.shape().neighbours(START).map(|room| entered[room]);
        assert!(waves.max().flatten() > Some(9990));
    }
}

#[test]
fn rounds_gives_a_search_from_the_start_about_one_room_a_time() {
    let family = FAMILIES.iter().find(|family| family.name == "rounds");
    let input = family.unwrap().input(40, 0);
    let (shape, targets) = (input.shape(), targets(&input));
    let mut lit = Grid::from_fn(shape, |room| room == START);
    let mut searches = 0;
    while lit.values().contains(&false) {
        searches += 1;
        let mut seen = Grid::filled(shape, false);
        let mut queue = VecDeque::from([vec![START]]);
        while let Some(rooms) = queue.pop_front() {
            for room in rooms {
                if lit[room] && !std::mem::replace(&mut seen[room], true) {
                    targets[room].iter().for_each(|&target| lit[target] = true);
                    queue.push_back(shape.neighbours(room).collect());
                }
            }
        }
    }
    assert!(searches > shape.area() * 85 / 100, "{searches} searches");
}

#[test]
fn hub_has_nearly_every_switch_in_one_room() {
    for input in at_the_limit("hub") {
        assert!(targets(&input).values().iter().map(Vec::len).max() > Some(19_980));
        assert_eq!(Lights::solve(&input), 10_000);
    }
}

#[test]
fn comb_opens_thousands_of_rooms_at_once() {
    for input in at_the_limit("comb") {
        assert!(play(&input).widths.into_iter().max() > Some(3200));
    }
}

#[test]
fn decoys_lights_thousands_of_rooms_out_of_reach() {
    for input in at_the_limit("decoys") {
        let entered: usize = play(&input).widths.iter().sum();
        assert!(Lights::solve(&input) > entered + 2000);
    }
}

#[test]
fn rim_has_an_island_across_every_edge() {
    let last = MAX_SIDE - 1;
    for input in at_the_limit("rim") {
        let Play { entered, lit, .. } = play(&input);
        assert!(entered[Cell::new(last, last)].is_some());
        let tempts = |from, to| entered[from].is_some() && lit[to] && entered[to].is_none();
        // In a flat array, the end of a row is beside the start of the next.
        for shift in [0, 1] {
            for turn in [|room| room, Cell::transposed] {
                let ends = |row| [Cell::new(row, last), Cell::new(row + shift, 0)].map(turn);
                assert!((0..last).map(ends).any(|[end, start]| tempts(end, start)));
                assert!((0..last).map(ends).any(|[end, start]| tempts(start, end)));
            }
        }
    }
}

#[test]
fn stuck_never_leaves_the_start() {
    for input in at_the_limit("stuck") {
        assert_eq!(play(&input).widths, [1]);
    }
}
