use std::collections::VecDeque;

use super::FAMILIES;
use crate::builtin::BuiltinProblem;
use crate::builtin::pirate::{Input, MAX_SIDE, Pirate};
use crate::generators::testing;
use crate::grid::{Cell, Grid};

fn cases(name: &str, n: usize, count: u64) -> impl Iterator<Item = Input> {
    let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
    (0..count).map(move |seed| family.input(n, seed))
}

fn wins(input: &Input) -> bool {
    Pirate::solve(input).0
}

/// The length of the shortest sea route from `start` to each cell.
fn distances(input: &Input, start: Cell) -> Grid<Option<usize>> {
    let shape = input.island.shape();
    let mut distance = Grid::filled(shape, None);
    distance[start] = Some(0);
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for next in shape.neighbours(cell) {
            if !input.island[next] && distance[next].is_none() {
                distance[next] = distance[cell].map(|steps| steps + 1);
                queue.push_back(next);
            }
        }
    }
    distance
}

fn sea_route(input: &Input) -> Option<usize> {
    distances(input, input.you)[input.treasure]
}

/// Whether the answer changes when one of the ships starts a cell away.
fn one_step_flips(input: &Input) -> bool {
    let shape = input.island.shape();
    let moved = |ship: usize| {
        let free = shape.neighbours(input.marks()[ship]);
        let free = free.filter(|cell| !input.island[*cell] && !input.marks().contains(cell));
        free.map(move |cell| {
            let mut marks = input.marks();
            marks[ship] = cell;
            Input::new(input.island.clone(), marks)
        })
    };
    let answer = wins(input);
    moved(0).chain(moved(1)).any(|other| wins(&other) != answer)
}

#[test]
fn every_family_is_valid_and_varied_at_every_size() {
    testing::assert_valid_at_every_size(FAMILIES, |input| {
        let shape = input.island.shape();
        shape.rows.max(shape.cols)
    });
}

#[test]
fn a_seed_keeps_naming_the_same_input() {
    testing::assert_golden_hashes(
        FAMILIES,
        &[
            ("tie", "4afbab4ec66dc06b"),
            ("marathon", "e1034a1174a03004"),
            ("ambush", "d97e2a2fdd32bff7"),
            ("walled-in", "bc69eb2bda6d06cc"),
            ("escape", "38b5f5577afbb766"),
            ("sightline", "a15281d02505a4aa"),
            ("chase", "a037acc50c7c4ab1"),
            ("open-sea", "43b7846aff91ce01"),
            ("detour", "b2210147fbe4e060"),
            ("strip", "860e9f22c9b610b6"),
            ("fractal", "1bab1f88715688cf"),
            ("uniform", "3aba3a76fb4f9d97"),
        ],
    );
}

#[test]
fn the_solvers_agree_on_every_family() {
    let counts = [
        (3, 30),
        (5, 50),
        (8, 50),
        (13, 50),
        (30, 20),
        (64, 5),
        (200, 2),
    ];
    for family in FAMILIES {
        for (n, count) in counts {
            for (seed, input) in cases(family.name, n, count).enumerate() {
                let name = family.name;
                assert_eq!(
                    Pirate::solve(&input),
                    Pirate::naive(&input),
                    "{name} {n} {seed}"
                );
            }
        }
    }
}

fn assert_worth_running(n: usize) {
    let inputs: Vec<Input> = testing::inputs(FAMILIES, n, 500).collect();
    testing::assert_mostly_distinct::<Pirate>(&inputs);
    let lost: Vec<&Input> = inputs.iter().filter(|input| !wins(input)).collect();
    assert!((100..=400).contains(&lost.len()), "{} NO", lost.len());
    let with_a_route = lost.iter().filter(|input| sea_route(input).is_some());
    let quarter = lost.len().div_ceil(4);
    assert_eq!(with_a_route.take(quarter).count(), quarter);
}

#[test]
fn small_cases_mix_the_answers() {
    assert_worth_running(10);
}

#[test]
fn full_size_cases_mix_the_answers() {
    assert_worth_running(MAX_SIDE);
}

#[test]
fn close_races_have_the_promised_answer_and_one_step_flips_it() {
    let races = [
        ("tie", false),
        ("ambush", false),
        ("chase", false),
        ("marathon", true),
        ("open-sea", true),
    ];
    for (name, answer) in races {
        for (n, count, enough) in [(10, 100, 75), (MAX_SIDE, 4, 4)] {
            let close = cases(name, n, count)
                .filter(|input| wins(input) == answer && one_step_flips(input));
            let close = close.count();
            assert!(close >= enough, "{name} --n {n}: {close} of {count}");
        }
    }
}

#[test]
fn the_longest_routes_take_two_cells_in_three() {
    for name in ["marathon", "chase", "walled-in"] {
        for input in cases(name, MAX_SIDE, 4) {
            assert!(sea_route(&input) > Some(320_000), "{name}");
        }
    }
}

#[test]
fn a_walled_in_pirate_never_arrives() {
    for input in cases("walled-in", MAX_SIDE, 4) {
        assert_eq!(distances(&input, input.pirate)[input.treasure], None);
    }
}

#[test]
fn an_open_sea_is_crossed_before_the_game_ends() {
    for input in cases("open-sea", MAX_SIDE, 4) {
        let turns = sea_route(&input);
        let distance = distances(&input, input.you);
        let earlier = distance
            .values()
            .iter()
            .filter(|&&steps| steps.is_some() && steps < turns);
        assert!(earlier.count() > 480_000);
    }
    for input in cases("ambush", MAX_SIDE, 4) {
        assert!(sea_route(&input) > Some(2 * MAX_SIDE - 10));
        assert!(
            input
                .island
                .values()
                .iter()
                .filter(|&&island| !island)
                .count()
                > 480_000
        );
    }
}

#[test]
fn a_fractal_has_sixteen_thousand_cells_on_one_turn() {
    for input in cases("fractal", MAX_SIDE, 4) {
        let root = if wins(&input) {
            input.you
        } else {
            input.pirate
        };
        let mut fronts = vec![0; MAX_SIDE * MAX_SIDE];
        for &steps in distances(&input, root).values().iter().flatten() {
            fronts[steps] += 1;
        }
        assert!(fronts.contains(&16_384));
    }
}

#[test]
fn a_sightline_case_has_nearly_the_most_lines_of_sight() {
    for input in cases("sightline", MAX_SIDE, 4) {
        let rows = (0..MAX_SIDE).flat_map(|row| input.island.row(row).split(|&island| island));
        assert!(rows.filter(|line| !line.is_empty()).count() > 244_900);
        assert!(input.treasure.row.min(input.treasure.col) >= MAX_SIDE - 12);
    }
}

#[test]
fn strips_lie_both_ways() {
    let shapes: Vec<_> = cases("strip", MAX_SIDE, 40)
        .map(|input| input.island.shape())
        .collect();
    assert!(shapes.iter().any(|shape| shape.rows == 1));
    assert!(shapes.iter().any(|shape| shape.cols == 1));
}
