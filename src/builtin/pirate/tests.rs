use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Answer, Input, Pirate};
use crate::builtin::BuiltinProblem;
use crate::grid::{Cell, Grid, Shape};

/// The statement, word for word: the sets of cells that each side may be on, turn by turn.
fn literal(input: &Input) -> Answer {
    let shape = input.island.shape();
    let moves = |cells: &BTreeSet<Cell>| -> BTreeSet<Cell> {
        let next = cells.iter().flat_map(|&cell| shape.neighbours(cell));
        next.filter(|&cell| !input.island[cell]).collect()
    };
    let in_sight = |a: Cell, b: Cell| {
        let rows = a.row.min(b.row)..=a.row.max(b.row);
        let cols = a.col.min(b.col)..=a.col.max(b.col);
        let mut between = rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)));
        (a.row == b.row || a.col == b.col) && between.all(|cell| !input.island[cell])
    };
    let mut yours = BTreeSet::from([input.you]);
    let mut his = BTreeSet::from([input.pirate]);
    // A route that wins need not visit a cell twice.
    for _ in 0..shape.area() {
        yours = moves(&yours);
        his.extend(moves(&his));
        yours.retain(|&you| !his.iter().any(|&pirate| in_sight(pirate, you)));
        if yours.is_empty() || yours.contains(&input.treasure) {
            break;
        }
    }
    Answer(yours.contains(&input.treasure))
}

/// Reads an input in which `/` ends a line.
pub(super) fn map(text: &str) -> Input {
    Pirate::parse(text.replace('/', "\n").as_bytes()).unwrap()
}

#[track_caller]
fn assert_answer(text: &str, expected: &str) {
    let input = map(text);
    for solve in [Pirate::solve, Pirate::naive, literal] {
        assert_eq!(solve(&input).to_string(), expected, "{text}");
    }
}

#[test]
fn the_samples_get_their_answers() {
    assert_answer("5 7/Y.....V/..I..../..IIIII/......./...T...", "YES");
    assert_answer("5 7/Y....V./..I..../..IIIII/......./...T...", "NO");
    assert_answer("2 3/.YT/VII", "NO");
}

#[test]
fn a_cell_that_the_pirate_cannot_reach_is_safe() {
    assert_answer("1 4/YTIV", "YES");
}

#[test]
fn being_in_sight_before_the_first_move_does_not_kill() {
    assert_answer("2 3/V.Y/IIT", "YES");
}

#[test]
fn being_seen_on_the_treasure_kills() {
    assert_answer("2 2/VY/IT", "NO");
}

#[test]
fn the_pirate_sees_across_the_treasure_and_your_first_cell() {
    assert_answer("1 3/VTY", "NO");
    assert_answer("1 3/VYT", "NO");
}

#[test]
fn all_solvers_agree_on_every_map_of_up_to_nine_cells() {
    let shapes = (1..=9).flat_map(|rows| (1..=9 / rows).map(move |cols| Shape::new(rows, cols)));
    for shape in shapes {
        for islands in 0..1 << shape.area() {
            let island = Grid::from_fn(shape, |cell| {
                islands >> (cell.row * shape.cols + cell.col) & 1 == 1
            });
            let sea: Vec<Cell> = shape.cells().filter(|&cell| !island[cell]).collect();
            let count = sea.len();
            for choice in 0..count.pow(3) {
                let [a, b, c] = [1, count, count * count].map(|unit| sea[choice / unit % count]);
                if a != b && b != c && a != c {
                    let input = Input::new(island.clone(), [a, b, c]);
                    let expected = literal(&input);
                    assert_eq!(Pirate::naive(&input), expected, "{input:?}");
                    assert_eq!(Pirate::solve(&input), expected, "{input:?}");
                }
            }
        }
    }
}

/// Maps in any orientation with you near the treasure, so that both answers are common.
pub(super) fn maps(
    rows: impl Strategy<Value = usize>,
    cols: impl Strategy<Value = usize>,
) -> impl Strategy<Value = Input> {
    let parts = (rows, cols, 0.05..0.45).prop_flat_map(|(rows, cols, density)| {
        let shape = Shape::new(rows, cols);
        let islands = prop::collection::vec(prop::bool::weighted(density), shape.area());
        let marks = [0..rows, 0..cols, 0..rows, 0..cols, 0..rows, 0..cols.min(6)];
        (Just(shape), islands, marks, any::<[bool; 3]>())
    });
    parts.prop_filter_map("two marks share a cell", |(shape, islands, at, mirrors)| {
        let (pirate, you) = (Cell::new(at[0], at[1]), Cell::new(at[2], at[3]));
        let treasure = Cell::new(at[4], (you.col + at[5]) % shape.cols);
        let input = Input::new(Grid::from_values(shape, islands), [pirate, you, treasure]);
        (pirate != you && you != treasure && treasure != pirate).then(|| input.mirrored(mirrors))
    })
}

pub(super) fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(2424),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn all_solvers_agree_on_small_maps(input in maps(2..10_usize, 3..12_usize)) {
        let expected = literal(&input);
        prop_assert_eq!(Pirate::naive(&input), expected);
        prop_assert_eq!(Pirate::solve(&input), expected);
    }

    #[test]
    fn all_solvers_agree_at_widths_around_a_word(
        input in maps(1..6_usize, prop_oneof![62..=66_usize, 127..=129_usize])
    ) {
        let expected = literal(&input);
        prop_assert_eq!(Pirate::naive(&input), expected);
        prop_assert_eq!(Pirate::solve(&input), expected);
    }

    #[test]
    fn mirroring_keeps_the_answer(input in maps(2..10_usize, 3..12_usize), mirrors: [bool; 3]) {
        prop_assert_eq!(Pirate::solve(&input.mirrored(mirrors)), Pirate::solve(&input));
    }

    #[test]
    fn a_rendered_map_reads_back_the_same(input in maps(1..6_usize, 3..70_usize)) {
        prop_assert_eq!(Pirate::parse(&Pirate::render(&input)), Ok(input));
    }
}

#[test]
fn what_editors_do_to_a_file_changes_nothing() {
    let untidy = b"\xEF\xBB\xBF 2\t3 \r\n\r\n .YT \r\nVII";
    assert_eq!(Pirate::parse(untidy), Ok(map("2 3/.YT/VII/")));
}

#[test]
fn each_broken_rule_is_named_with_its_line() {
    let broken = [
        ("0 5/", "line 1: N is 0, but must be at least 1"),
        ("701 5/", "line 1: N is 701, but must be at most 700"),
        ("5 0/", "line 1: M is 0, but must be at least 1"),
        ("5 701/", "line 1: M is 701, but must be at most 700"),
        (
            "1 2/VY/",
            "line 1: the map is 1 × 2, but needs at least 3 cells for V, Y and T",
        ),
        (
            "2 3/VYT/.x./",
            "line 3: column 2 is `x`, but must be one of . I V Y T",
        ),
        (
            "2 3/VYT/. ./",
            "line 3: column 2 is ` `, but must be one of . I V Y T",
        ),
        ("2 3/VYT/../", "line 3: the row's length is 2, but M is 3"),
        ("2 3/VYT./.../", "line 2: the row's length is 4, but M is 3"),
        (
            "2 3/VYT/..V/",
            "line 3: a second V, but there must be exactly one",
        ),
        (
            "1 4/VYYT/",
            "line 2: a second Y, but there must be exactly one",
        ),
        (
            "2 3/VYT/T../",
            "line 3: a second T, but there must be exactly one",
        ),
        (
            "1 3/.YT/",
            "line 2: the map has no V, but must have exactly one",
        ),
        (
            "1 3/V.T/",
            "line 2: the map has no Y, but must have exactly one",
        ),
        (
            "1 3/VY./",
            "line 2: the map has no T, but must have exactly one",
        ),
        (
            "2 3/VYT",
            "line 2: the input ends where the next row of the map should be",
        ),
        (
            "2 3/VYT/.../III/",
            "line 4: the input must end after N = 2 rows, but goes on with `III`",
        ),
    ];
    for (text, expected) in broken {
        let error = Pirate::parse(text.replace('/', "\n").as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
}
