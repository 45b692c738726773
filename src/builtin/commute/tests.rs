use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::{Answer, Commute, Input, Jam, START, goal};
use crate::builtin::testing::{assert_edits_only_take_away, count_edits};
use crate::builtin::{BuiltinProblem, BuiltinRules};
use crate::grid::{Cell, Grid, Shape};
use crate::input::testing;

/// Reads an input in which `/` ends a line.
fn input(text: &str) -> Input {
    Commute::parse(text.replace('/', "\n").as_bytes()).unwrap()
}

/// The statement, word for word: the cells that one may be on after each number of steps.
fn literal(input: &Input) -> Answer {
    let shape = input.shape;
    let free = Grid::from_fn(shape, |cell| !input.jams.iter().any(|jam| jam.covers(cell)));
    let mut reached = Grid::from_fn(shape, |cell| cell == START);
    let mut steps = 0;
    while !reached[goal(shape)] {
        let next = Grid::from_fn(shape, |cell| {
            reached[cell] || (free[cell] && shape.neighbours(cell).any(|from| reached[from]))
        });
        if next == reached {
            return Answer(None);
        }
        reached = next;
        steps += 1;
    }
    Answer(Some(steps))
}

#[track_caller]
fn assert_all_solvers_give(input: &Input, expected: Answer) {
    let answers = [Commute::solve, Commute::naive, literal].map(|solve| solve(input));
    assert_eq!(answers, [expected; 3], "{input:?}");
}

#[test]
fn all_solvers_pass_the_samples() {
    for (text, steps) in [
        ("5 5 / 2 / 4 2 1 / 2 4 0", Some(8)),
        ("5 5 / 2 / 4 2 1 / 2 4 1", None),
        ("4 7 / 3 / 1 3 0 / 1 3 1 / 4 5 1", Some(11)),
    ] {
        assert_all_solvers_give(&input(text), Answer(steps));
    }
}

#[test]
fn answers_are_written_as_the_statement_asks() {
    assert_eq!(Answer(Some(8)).to_string(), "YES\n8");
    assert_eq!(Answer(None).to_string(), "NO");
}

#[test]
fn solvers_agree_on_every_three_jams_in_tiny_grids() {
    for (rows, cols) in (2..=6).flat_map(|rows| (2..=6).map(move |cols| (rows, cols))) {
        let shape = Shape::new(rows, cols);
        let around = |centre| {
            let radii = Jam::largest(shape, centre).map_or(0..0, |jam| 0..jam.radius + 1);
            radii.map(move |radius| Jam { centre, radius })
        };
        let all: Vec<Jam> = shape.cells().flat_map(around).collect();
        for a in 0..all.len() {
            for (b, c) in (0..=a).flat_map(|b| (0..=b).map(move |c| (b, c))) {
                let jams = vec![all[a], all[b], all[c]];
                let input = Input { shape, jams };
                assert_all_solvers_give(&input, literal(&input));
            }
        }
    }
}

#[test]
fn solvers_agree_on_every_set_of_blocked_cells_in_tiny_grids() {
    for shape in [Shape::new(6, 3), Shape::new(3, 6), Shape::new(4, 4)] {
        let cells: Vec<Cell> = shape.cells().skip(1).take(shape.area() - 2).collect();
        for set in 1..1_u32 << cells.len() {
            let blocked = (0..cells.len()).filter(|index| set >> index & 1 == 1);
            let jams = blocked.map(|index| Jam::dot(cells[index])).collect();
            let input = Input { shape, jams };
            assert_all_solvers_give(&input, literal(&input));
        }
    }
}

#[test]
fn the_largest_radius_leaves_a_staircase_or_nothing() {
    let solve = |text| Commute::solve(&input(text));
    let open = "3000 3000 / 2 / 1 3000 2998 / 3000 1 2997";
    let shut = "3000 3000 / 2 / 1 3000 2998 / 3000 1 2998";
    assert_eq!(solve(open), Answer(Some(5998)));
    assert_eq!(solve(shut), Answer(None));
}

/// Grids about as wide as one or two words, with jams about dense enough to cut them.
fn near_word_boundaries() -> impl Strategy<Value = Input> {
    let cols = prop_oneof![2..12_usize, 62..=66_usize, 126..=130_usize];
    (2..40_usize, cols, 0..5_usize).prop_flat_map(|(rows, cols, radius)| {
        let shape = Shape::new(rows, cols);
        let most = 2 + shape.area() / (2 + radius * (radius + 2));
        let jams = prop::collection::vec((0..rows, 0..cols, 0..=radius), 1..most);
        jams.prop_map(move |jams| {
            let jams = jams.into_iter().map(|(row, col, radius)| Jam {
                centre: Cell::new(row, col),
                radius,
            });
            let jams = jams.filter(|jam| jam.fits(shape)).collect();
            Input { shape, jams }
        })
    })
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(26009),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn solvers_agree_near_word_boundaries(input in near_word_boundaries()) {
        assert_all_solvers_give(&input, literal(&input));
    }
}

#[test]
fn each_broken_rule_is_named_with_its_line() {
    for (text, line, rule) in [
        ("1 5/1/1 2 0", 1, "N is 1, but must be at least 2"),
        ("3001 5/1/1 2 0", 1, "N is 3001, but must be at most 3000"),
        ("5 1/1/2 1 0", 1, "M is 1, but must be at least 2"),
        ("5 3001/1/1 2 0", 1, "M is 3001, but must be at most 3000"),
        ("5 5/0", 2, "K is 0, but must be at least 1"),
        ("5 5/3001", 2, "K is 3001, but must be at most 3000"),
        ("4 5/1/0 2 0", 3, "R is 0, but must be at least 1"),
        ("4 5/1/5 2 0", 3, "R is 5, but must be at most 4"),
        ("5 4/1/2 0 0", 3, "C is 0, but must be at least 1"),
        ("5 4/1/2 5 0", 3, "C is 5, but must be at most 4"),
        ("5 5/1/2 2 -1", 3, "D is -1, but must be at least 0"),
        ("5 5/1/2 2 3001", 3, "D is 3001, but must be at most 3000"),
        ("5 5/2/1 2 0/2 2 2", 4, "covers the start (1, 1)"),
        ("5 6/2/4 5 2/1 2 0", 3, "covers the goal (5, 6)"),
        ("5 5/1/2 2/", 3, "the line ends where D should be"),
        ("5 5/1/2 2 0 0", 3, "the line must end after D"),
        ("5 5/2/2 2 0/", 4, "the input ends where R should be"),
        ("5 5/1/2 2 0/3 3 0", 4, "must end after K = 1"),
    ] {
        let error = Commute::parse(text.replace('/', "\n").as_bytes()).unwrap_err();
        assert_eq!(error.line, Some(line), "{text}");
        assert!(error.rule.contains(rule), "{text}: {error}");
    }
}

#[test]
fn what_editors_do_to_a_file_changes_nothing() {
    let edited = input("\u{FEFF}4  7\r\n\r\n2\r\n\t1 3 0 \r\n4 5 1");
    assert_eq!(Commute::render(&edited), b"4 7\n2\n1 3 0\n4 5 1\n");
}

/// Takes the first candidate that still fails, for as long as there is one.
fn shrunk(input: Input, fails: impl Fn(&Input) -> bool) -> String {
    let (rules, text) = (BuiltinRules::<Commute>::NEW, Commute::render(&input));
    let text = testing::shrunk(&rules, &text, |text| fails(&Commute::parse(text).unwrap()));
    let text = String::from_utf8(text).unwrap();
    text.trim_end().replace('\n', " / ")
}

/// Level walls of single cells, from the left and the right in turn.
fn switchbacks(side: usize, walls: usize) -> Input {
    let wall = |index: usize| {
        let (row, first) = ((index + 1) * side / (walls + 1), index % 2);
        (first..first + side - 1).map(move |col| Jam::dot(Cell::new(row, col)))
    };
    Input {
        shape: Shape::new(side, side),
        jams: (0..walls).flat_map(wall).collect(),
    }
}

#[test]
fn a_detour_shrinks_to_the_smallest_one() {
    let turns_back =
        |input: &Input| Commute::naive(input).0 > Some(START.distance(goal(input.shape)));
    let smallest = shrunk(switchbacks(40, 4), turns_back);
    assert_eq!(smallest, "2 5 / 2 / 1 2 0 / 2 4 0");
}

#[test]
fn a_lost_tip_shrinks_to_one_jam() {
    let loses_top_tips = |input: &Input| {
        let is_top = |jam: &Jam, cell: Cell| cell.row + jam.radius == jam.centre.row;
        let covers = |jam: &Jam, cell| jam.covers(cell) && (jam.radius == 0 || !is_top(jam, cell));
        let cells = input.shape.cells();
        let blocked = cells.filter(|&cell| input.jams.iter().any(|jam| covers(jam, cell)));
        let (shape, jams) = (input.shape, blocked.map(Jam::dot).collect());
        Commute::solve(&Input { shape, jams }) != Commute::solve(input)
    };
    let wall = input("30 41 / 3 / 8 20 7 / 20 20 4 / 28 20 3");
    assert_eq!(shrunk(wall, loses_top_tips), "2 4 / 1 / 2 2 1");
}

#[test]
fn a_jam_that_is_lost_in_a_far_column_keeps_only_its_wall() {
    let loses_column_60 = |input: &Input| {
        let mut lost = input.clone();
        lost.jams.retain(|jam| jam.centre.col < 59);
        Commute::solve(&lost) != Commute::solve(input)
    };
    let smallest = shrunk(switchbacks(60, 2), loses_column_60);
    assert!(smallest.starts_with("3 60 / 60 / "), "{smallest}");
}

#[test]
fn a_long_route_keeps_its_walls_in_a_smaller_grid() {
    let is_long = |input: &Input| Commute::solve(input).0 > Some(100);
    let smallest = shrunk(switchbacks(30, 6), is_long);
    assert!(smallest.starts_with("15 16 / 81 / "), "{smallest}");
}

#[test]
fn a_failure_of_an_open_grid_keeps_one_jam() {
    let is_roomy = |input: &Input| input.shape.area() >= 900 && Commute::solve(input).0.is_some();
    assert!(shrunk(switchbacks(40, 8), is_roomy).contains(" / 1 / "));
}

#[test]
fn a_large_input_has_few_edits() {
    assert!(count_edits(&switchbacks(1500, 2)) < 700);
}

#[test]
fn edits_only_take_away() {
    for (shape, count) in [(Shape::new(300, 200), 40), (Shape::new(30, 41), 6)] {
        let random = |rng: &mut ChaCha8Rng| {
            let mut jam = || {
                let row = rng.random_range(1..shape.rows - 1);
                let jam = Jam::largest(shape, Cell::new(row, rng.random_range(0..shape.cols)));
                let jam = jam.unwrap();
                let radius = rng.random_range(0..=jam.radius / 3);
                Jam { radius, ..jam }
            };
            let jams = (0..count).map(|_| jam()).collect();
            Input { shape, jams }
        };
        assert_edits_only_take_away::<Commute>(random, |input| {
            [input.shape.area(), input.jams.len()]
        });
    }
}

#[test]
fn the_picture_shows_a_shortest_route() {
    let picture = Commute::picture(&input("4 7 / 3 / 1 3 0 / 1 3 1 / 4 5 1")).unwrap();
    let legend = "S start, G goal, # jam, @ its centre, * a shortest route";
    let rows = ["S#@#...", "*.#***.", "****#**", "...#@#G", legend];
    assert_eq!(picture, rows.join("\n") + "\n");
}

#[test]
fn the_picture_shows_what_is_cut_off() {
    let picture = Commute::picture(&input("5 5 / 2 / 4 2 1 / 2 4 1")).unwrap();
    let legend = "S start, G goal, # jam, @ its centre, . reachable, - cut off";
    let rows = ["S..#-", "..#@#", ".#-#-", "#@#--", "-#--G", legend];
    assert_eq!(picture, rows.join("\n") + "\n");
}

#[test]
fn a_grid_too_large_for_a_terminal_has_no_picture() {
    let drawn = |size| Commute::picture(&input(&format!("{size} / 1 / 1 2 0"))).is_some();
    assert_eq!(["40 60", "41 60", "40 61"].map(drawn), [true, false, false]);
}
