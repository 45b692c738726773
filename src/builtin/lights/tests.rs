use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::grid::{Cell, Shape};

const SAMPLE: &str = "3 6 / 1 1 1 2 / 2 1 2 2 / 1 1 1 3 / 2 3 3 1 / 1 3 1 2 / 1 3 2 1";

/// Parses an input in which `/` ends a line.
pub(super) fn parse(lines: &str) -> Result<Input, InputError> {
    Lights::parse(lines.replace(" / ", "\n").as_bytes())
}

/// The statement, word for word: every state (where you stand, what is lit) that moves and
/// switches lead to, and the most light in any of them.
fn literal(input: &Input) -> usize {
    let start = (START, BTreeSet::from([START]));
    let mut seen = BTreeSet::from([start.clone()]);
    let mut open = vec![start];
    while let Some((here, lit)) = open.pop() {
        let moves = lit
            .iter()
            .filter(|room| room.distance(here) == 1)
            .map(|&room| (room, lit.clone()));
        let presses = (input.switches.iter())
            .filter(|switch| switch.room() == here)
            .map(|switch| (here, &lit | &BTreeSet::from([switch.target()])));
        let states = moves.chain(presses);
        open.extend(states.filter(|state| seen.insert(state.clone())));
    }
    seen.iter().map(|(_, lit)| lit.len()).max().unwrap()
}

fn assert_answer(input: &Input, answer: usize) {
    assert_eq!(Lights::solve(input), answer, "optimized on {input:?}");
    assert_eq!(Lights::naive(input), answer, "naive on {input:?}");
    let toured = tour::Tour::of(input).useful.len() + 1;
    assert_eq!(toured, answer, "tour of {input:?}");
}

/// Each room lights the next.
fn chain(side: usize, rooms: &[Cell]) -> Input {
    let switches = rooms.windows(2).map(|pair| Switch::new(pair[0], pair[1]));
    let switches = switches.collect();
    Input { side, switches }
}

/// Down the first of these columns, up the second, and so on.
fn winding(side: usize, columns: std::ops::Range<usize>) -> impl Iterator<Item = Cell> {
    let cells = Shape::new(columns.len(), side).cells();
    cells.map(move |Cell { row: turn, col: at }| {
        let row = if turn % 2 == 0 { at } else { side - 1 - at };
        Cell::new(row, columns.start + turn)
    })
}

#[test]
fn solves_the_sample() {
    let input = parse(SAMPLE).unwrap();
    assert_answer(&input, 5);
    assert_eq!(literal(&input), 5);
}

#[test]
fn a_room_without_a_switch_is_no_dead_end() {
    assert_answer(&parse("2 3 / 1 1 2 2 / 1 1 1 2 / 2 2 2 1").unwrap(), 4);
}

#[test]
fn follows_one_chain_through_all_rooms() {
    let rooms: Vec<Cell> = winding(100, 0..100).collect();
    assert_answer(&chain(100, &rooms), 10_000);
}

#[test]
fn goes_on_while_a_room_beside_the_start_stays_dark() {
    let rooms = [START].into_iter().chain(winding(100, 1..100));
    let rooms: Vec<Cell> = rooms.take(5003).collect();
    assert_answer(&chain(100, &rooms), 5003);
}

#[test]
fn walks_back_for_every_room() {
    let mut rooms: Vec<Cell> = Shape::new(100, 100).cells().collect();
    rooms.sort_by_key(|room| room.distance(START));
    assert_eq!(Lights::solve(&chain(100, &rooms)), 10_000);
}

fn every_switch(side: usize) -> Vec<Switch> {
    let rooms = || Shape::new(side, side).cells();
    let from = |room| rooms().map(move |target| Switch::new(room, target));
    rooms().flat_map(from).collect()
}

#[test]
fn the_solvers_agree_on_every_set_of_switches_in_four_rooms() {
    let all = every_switch(2);
    for set in 1..1_u32 << all.len() {
        let chosen = (0..all.len()).filter(|bit| set >> bit & 1 == 1);
        let switches = chosen.map(|bit| all[bit]).collect();
        let input = Input { side: 2, switches };
        assert_answer(&input, literal(&input));
    }
}

#[test]
fn the_solvers_agree_on_any_three_switches_after_a_first_step_in_nine_rooms() {
    let all = every_switch(3);
    for (i, &third) in all.iter().enumerate() {
        for (j, &second) in all[..i].iter().enumerate() {
            for &first in &all[..j] {
                let step = Switch::new(START, Cell::new(0, 1));
                let switches = vec![first, second, third, step];
                let input = Input { side: 3, switches };
                assert_answer(&input, literal(&input));
            }
        }
    }
}

/// Inputs that get out of the first room: most switches are in a room that an earlier one lights,
/// and light a room at most two rows and columns away, or as far round the edge.
pub(super) fn spreading(
    sides: impl Strategy<Value = usize>,
    most: usize,
) -> impl Strategy<Value = Input> {
    let offset = prop_oneof![4 => 1..=3_usize, 1 => 0..=4_usize];
    let switch = (0..12_usize, offset.clone(), offset);
    (sides, prop::collection::vec(switch, 1..=most)).prop_map(|(side, draws)| {
        let mut rooms = vec![START];
        let mut switches = Vec::new();
        for (back, down, right) in draws {
            let room = rooms[rooms.len().saturating_sub(1 + back * back)];
            let moved = |at: usize, by: usize| (at + side + by - 2) % side;
            let target = Cell::new(moved(room.row, down), moved(room.col, right));
            rooms.push(target);
            switches.push(Switch::new(room, target));
        }
        Input { side, switches }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(11967),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_solvers_follow_the_statement(input in spreading(2..=5_usize, 14)) {
        assert_answer(&input, literal(&input));
    }

    #[test]
    fn the_solvers_agree_on_wide_barns(
        input in spreading(prop_oneof![6..=12_usize, 63..=65_usize, 99..=100_usize], 400)
    ) {
        assert_answer(&input, Lights::naive(&input));
    }

    #[test]
    fn parsing_undoes_rendering(input in spreading(2..=MAX_SIDE, 40)) {
        prop_assert_eq!(Lights::parse(&Lights::render(&input)), Ok(input));
    }
}

#[test]
fn each_broken_rule_is_named_with_its_line() {
    let broken = [
        ("1 1 / 1 1 1 1", 1, "N is 1, but must be at least 2"),
        ("101 1 / 1 1 1 1", 1, "N is 101, but must be at most 100"),
        ("2 0", 1, "M is 0, but must be at least 1"),
        ("2 20001", 1, "M is 20001, but must be at most 20000"),
        ("2 1 / 0 1 1 1", 2, "x is 0, but must be at least 1"),
        ("2 1 / 1 3 1 1", 2, "y is 3, but must be at most 2"),
        ("2 1 / 1 1 257 1", 2, "a is 257, but must be at most 2"),
        ("2 1 / 1 1 1 -1", 2, "b is -1, but must be at least 1"),
        ("2 1 / 1 1 1 z", 2, "b is `z`, but must be a whole number"),
        ("2 1 / 1 1 1 / 1", 2, "the line ends where b should be"),
        (
            "2 2 / 1 1 1 1 / 1 1 1 1 2",
            3,
            "the line must end after b, but goes on with `2`",
        ),
        (
            "2 1 / 1 1 1 1 / 2 2 2 2",
            3,
            "the input must end after M = 1 switches, but goes on with `2`",
        ),
    ];
    for (text, line, rule) in broken {
        // The reader takes another path when more of the input follows.
        for rest in ["\n", "\n1 1 1 1\n1 1 1 1\n1 1 1 1\n"] {
            let error = parse(&format!("{text}{rest}")).unwrap_err();
            assert_eq!((error.line, error.rule.as_str()), (Some(line), rule));
        }
    }
}

#[test]
fn a_missing_switch_is_a_truncation() {
    let error = parse("2 2 / 1 1 1 2 / ").unwrap_err();
    assert_eq!(error.rule, "the input ends where x should be");
    assert_eq!(
        (error.line, error.kind),
        (Some(3), crate::input::InputErrorKind::Truncated)
    );
}

#[test]
fn what_editors_do_to_a_file_changes_nothing() {
    let edited = [
        format!("\u{FEFF}{SAMPLE}"),
        SAMPLE.replace(" / ", "\r\n"),
        SAMPLE.replace(" / ", " \n\n\t"),
        SAMPLE.replace("1 1", "1\t  1"),
    ];
    for text in edited {
        assert_eq!(parse(&text).unwrap(), parse(SAMPLE).unwrap(), "{text:?}");
    }
}
