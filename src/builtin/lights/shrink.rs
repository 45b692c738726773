//! Ways to simplify an input.
//!
//! Dropping one link of a chain cuts off all that follows, and the failure with it. So a step that
//! takes rooms away hands their switches to the room that lit them.

use std::ops::Range;

use super::tour::Tour;
use super::{Input, START, Switch};
use crate::grid::{Cell, Grid, Shape};
use crate::input::halvings;

/// Steps on single switches and rooms wait until there are this few switches.
const FEW_SWITCHES: usize = 24;
/// Steps that pair every row with every column, or room with room, wait for a side this short.
const SHORT_SIDE: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Keeps only the switches that light a dark room.
    KeepUseful,
    /// Drops the switches that are reached, but light nothing new.
    DropEchoes,
    /// Drops the rows and columns past the last that a switch names.
    Fit,
    /// Drops these lines of the input.
    Drop(Range<usize>),
    /// Leaves dark what this stretch of the useful switches lights.
    Bypass(Range<usize>),
    /// Takes out rows and columns, and closes the gap.
    Cut {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Presses rows and columns into the ones before them, which breaks no path as a cut may.
    Squash {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Moves these lines' switches into the start, which frees the rooms that held them.
    Hoist(Range<usize>),
    /// Lights the shortest way to a room, instead of all else that was entered.
    Beeline(Cell),
    Sort,
    /// Mirrors the barn in its diagonal, and sorts.
    Transpose,
    /// Makes every switch that names the first room name the second, and drops the one that lit it
    /// if the second is lit anyway.
    Rename(Cell, Cell),
    /// Puts another switch on a line.
    Replace(usize, Switch),
}

pub fn steps(input: &Input) -> Vec<Step> {
    let count = input.switches.len();
    let tour = Tour::of(input);
    let useful = tour.useful.len();
    let mut steps = vec![
        Step::KeepUseful,
        Step::DropEchoes,
        Step::Fit,
        Step::Hoist(0..count),
    ];

    // Coarse steps of every kind come before fine steps of any. The text's length is in its
    // lines, so the kinds that drop lines get finer the fastest.
    let mut graded = Vec::new();
    let mut add =
        |total: usize, step: &dyn Fn(Range<usize>) -> Step, most_parts: usize, stride: usize| {
            let mut grade = 0;
            for run in halvings(total, total.div_ceil(most_parts)) {
                grade += stride * usize::from(run.start == 0);
                // The end goes first: nothing depends on it.
                graded.push((grade, step(total - run.end..total - run.start)));
            }
        };
    let (runs, bands) = if count <= 200 { (200, 16) } else { (32, 4) };
    add(useful, &Step::Bypass, runs, 1);
    add(count, &Step::Drop, runs, 1);
    add(input.side, &|band| cut(band.clone(), band), bands, 3);
    add(input.side, &|rows| cut(rows, 0..0), bands, 3);
    add(input.side, &|cols| cut(0..0, cols), bands, 3);
    add(input.side, &|band| squash(band.clone(), band), bands, 3);
    add(input.side, &|rows| squash(rows, 0..0), bands, 3);
    add(input.side, &|cols| squash(0..0, cols), bands, 3);
    add(count, &Step::Hoist, FEW_SWITCHES, 2);
    graded.sort_by_key(|&(grade, _)| grade);
    steps.extend(graded.into_iter().map(|(_, step)| step));

    // A mistake may need one far room, which a winding path reaches.
    let lit = tour
        .useful
        .iter()
        .rev()
        .map(|&index| input.switches[index].target());
    let is_far = |room: &Cell| tour.enters(*room) && room.row + room.col > SHORT_SIDE;
    steps.extend(lit.filter(is_far).take(FEW_SWITCHES).map(Step::Beeline));

    steps.extend([Step::Sort, Step::Transpose]);
    if count <= FEW_SWITCHES {
        steps.extend(fine_steps(input));
    }
    steps
}

fn cut(rows: Range<usize>, cols: Range<usize>) -> Step {
    Step::Cut { rows, cols }
}

fn squash(rows: Range<usize>, cols: Range<usize>) -> Step {
    Step::Squash { rows, cols }
}

fn fine_steps(input: &Input) -> Vec<Step> {
    let mut steps = Vec::new();
    let line = |at: usize| at..at + 1;
    let shape = input.shape();
    if input.side <= SHORT_SIDE {
        let crossings = shape.cells().filter(|at| at.row != at.col);
        steps.extend(crossings.map(|at| cut(line(at.row), line(at.col))));
    } else {
        steps.extend((0..input.side).map(|at| cut(line(at), line(at))));
    }
    // A room may move anywhere near the start, or towards it.
    let corner = Shape::new(input.side.min(3), input.side.min(3));
    let earlier = |room: Cell| {
        let Cell { row, col } = room;
        let nearer = [
            Cell::new(row / 2, col),
            Cell::new(row, col / 2),
            Cell::new(row.saturating_sub(1), col),
            Cell::new(row, col.saturating_sub(1)),
        ];
        let mut rooms: Vec<Cell> = corner.cells().chain(nearer).collect();
        rooms.retain(|&other| other < room);
        rooms.sort();
        rooms.dedup();
        rooms
    };
    let mut named: Vec<Cell> = named_rooms(input).collect();
    named.sort();
    named.dedup();
    for &room in named.iter().rev() {
        steps.extend(earlier(room).into_iter().map(|to| Step::Rename(room, to)));
    }
    for (index, switch) in input.switches.iter().enumerate() {
        let (room, target) = (switch.room(), switch.target());
        let holders = named.iter().filter(|&&other| START < other && other < room);
        let moved = holders.map(|&holder| Switch::new(holder, target));
        let aimed = earlier(target).into_iter().map(|to| Switch::new(room, to));
        steps.extend(moved.chain(aimed).map(|new| Step::Replace(index, new)));
    }
    steps
}

fn named_rooms(input: &Input) -> impl Iterator<Item = Cell> {
    let switches = input.switches.iter();
    switches.flat_map(|switch| [switch.room(), switch.target()])
}

pub fn apply(input: &Input, step: &Step) -> Option<Input> {
    let mut side = input.side;
    let mut switches = input.switches.clone();
    match step {
        Step::KeepUseful | Step::DropEchoes => {
            let tour = Tour::of(input);
            let keeps_bait = *step == Step::DropEchoes;
            let is_kept = |switch: &Switch| keeps_bait && !tour.enters(switch.room());
            let mut kept: Vec<bool> = switches.iter().map(is_kept).collect();
            tour.useful.iter().for_each(|&index| kept[index] = true);
            let mut kept = kept.into_iter();
            switches.retain(|_| kept.next() == Some(true));
        }
        Step::Fit => {
            let last = named_rooms(input).map(|room| room.row.max(room.col)).max();
            side = last?.max(1) + 1;
        }
        Step::Drop(lines) => {
            switches.drain(lines.clone());
        }
        Step::Bypass(stretch) => {
            let tour = Tour::of(input);
            let mut gone = Grid::filled(input.shape(), false);
            for &index in &tour.useful[stretch.clone()] {
                gone[switches[index].target()] = true;
            }
            switches = without_rooms(input, &tour, |room| gone[room]);
        }
        Step::Cut { rows, cols } | Step::Squash { rows, cols } => {
            if matches!(step, Step::Cut { .. }) {
                let gone = |room: Cell| rows.contains(&room.row) || cols.contains(&room.col);
                switches = without_rooms(input, &Tour::of(input), gone);
            }
            let closed = |room: Cell| Cell::new(close(room.row, rows), close(room.col, cols));
            for switch in &mut switches {
                *switch = switch.map(closed);
            }
            side -= rows.len().min(cols.len());
        }
        Step::Hoist(lines) => {
            for switch in &mut switches[lines.clone()] {
                *switch = Switch::new(START, switch.target());
            }
        }
        &Step::Beeline(room) => {
            let tour = Tour::of(input);
            switches.retain(|switch| switch.room() == room || !tour.enters(switch.room()));
            let across = (1..=room.col).map(|col| Cell::new(0, col));
            let down = (1..=room.row).map(|row| Cell::new(row, room.col));
            switches.extend(across.chain(down).map(|target| Switch::new(START, target)));
        }
        Step::Sort => switches.sort(),
        Step::Transpose => {
            for switch in &mut switches {
                *switch = switch.map(Cell::transposed);
            }
            switches.sort();
        }
        &Step::Rename(from, to) => {
            if Tour::of(input).lit[to] {
                switches.retain(|switch| switch.target() != from);
            }
            for switch in &mut switches {
                *switch = switch.map(|room| if room == from { to } else { room });
            }
        }
        &Step::Replace(line, switch) => switches[line] = switch,
    }
    (side >= 2 && !switches.is_empty()).then_some(Input { side, switches })
}

/// Where a row or column is once `gap` is closed. One inside the gap joins the one before it.
fn close(at: usize, gap: &Range<usize>) -> usize {
    at.saturating_sub((at + 1).clamp(gap.start, gap.end) - gap.start)
}

/// The switches that are left once some rooms are gone. One in a room that was entered moves to
/// the room that lit it, or that lit that one, and so on back to the start.
fn without_rooms(input: &Input, tour: &Tour, gone: impl Fn(Cell) -> bool) -> Vec<Switch> {
    let stays = |room: Cell| room == START || !gone(room);
    let mut heirs = Grid::from_fn(input.shape(), |room| stays(room).then_some(room));
    for &index in &tour.useful {
        let switch = input.switches[index];
        if gone(switch.target()) && tour.enters(switch.target()) {
            heirs[switch.target()] = heirs[switch.room()];
        }
    }
    (input.switches.iter())
        .filter(|switch| stays(switch.target()))
        .filter_map(|switch| Some(Switch::new(heirs[switch.room()]?, switch.target())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::{parse, spreading};
    use super::*;
    use crate::builtin::lights::Lights;
    use crate::builtin::{BuiltinProblem, Erased};
    use crate::input::Rules;
    use proptest::strategy::{Strategy, ValueTree};
    use proptest::test_runner::TestRunner;

    fn assert_step(before: &str, step: Step, after: &str) {
        assert_eq!(apply(&parse(before).unwrap(), &step), parse(after).ok());
    }

    #[test]
    fn a_beeline_keeps_the_rooms_own_switches_and_those_out_of_reach() {
        assert_step(
            "3 6\n1 1 2 1\n2 1 2 2\n2 2 2 3\n2 3 1 3\n1 3 3 1\n3 3 3 2\n",
            Step::Beeline(Cell::new(0, 2)),
            "3 4\n1 3 3 1\n3 3 3 2\n1 1 1 2\n1 1 1 3\n",
        );
    }

    fn inputs(side: usize, most: usize) -> impl Iterator<Item = Input> {
        let mut runner = TestRunner::deterministic();
        let strategy = spreading(side..=side, most);
        std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
    }

    /// Takes the first step that still fails, until none does.
    fn shrunk(input: &Input, fails: impl Fn(&Input) -> bool) -> Input {
        let mut text = Lights::render(input);
        while let Some((_, smaller)) = (Erased::<Lights>::NEW.candidates(&text, 0))
            .find(|(_, text)| fails(&Lights::parse(text).unwrap()))
        {
            text = smaller;
        }
        Lights::parse(&text).unwrap()
    }

    #[test]
    fn idle_switches_go_in_one_step() {
        let input = "3 4 / 1 1 1 2 / 1 2 1 1 / 3 3 2 2 / 1 2 3 3";
        assert_step(input, Step::KeepUseful, "3 2 / 1 1 1 2 / 1 2 3 3");
        assert_step(input, Step::DropEchoes, "3 3 / 1 1 1 2 / 3 3 2 2 / 1 2 3 3");
    }

    #[test]
    fn a_bypassed_room_hands_its_switches_back() {
        let input = "3 3 / 1 1 1 2 / 1 2 2 1 / 2 1 3 3";
        assert_step(input, Step::Bypass(1..2), "3 2 / 1 1 1 2 / 1 2 3 3");
        assert_step(input, Step::Bypass(0..2), "3 1 / 1 1 3 3");
    }

    #[test]
    fn a_cut_mends_the_chain_that_crosses_it() {
        let input = "4 4 / 1 1 1 2 / 1 2 1 3 / 1 3 1 4 / 1 4 4 4";
        assert_step(input, cut(1..2, 2..3), "3 3 / 1 1 1 2 / 1 2 1 3 / 1 3 3 3");
        assert_step(input, cut(0..0, 0..2), "4 3 / 1 1 1 1 / 1 1 1 2 / 1 2 4 2");
    }

    #[test]
    fn a_squash_keeps_the_path_that_runs_along_it() {
        let input = "3 3 / 1 1 2 1 / 2 1 2 2 / 2 2 3 2";
        assert_step(
            input,
            squash(1..2, 0..0),
            "3 3 / 1 1 1 1 / 1 1 1 2 / 1 2 2 2",
        );
    }

    #[test]
    fn every_step_gives_a_valid_input_or_none() {
        for side in [2, 3, 5, 7, 30] {
            for input in inputs(side, 40).take(20) {
                for step in steps(&input) {
                    let Some(result) = apply(&input, &step) else {
                        continue;
                    };
                    let parsed = Lights::parse(&Lights::render(&result));
                    assert_eq!(parsed, Ok(result), "{step:?} on {input:?}");
                }
            }
        }
    }

    #[test]
    fn the_largest_input_has_few_steps() {
        let rooms: Vec<Cell> = Shape::new(100, 100).cells().collect();
        let links = rooms.windows(2).map(|pair| Switch::new(pair[0], pair[1]));
        let switches = links.cycle().take(20_000).collect();
        assert!(
            steps(&Input {
                side: 100,
                switches
            })
            .len()
                < 300
        );
    }

    #[test]
    fn a_room_lit_out_of_reach_shrinks_to_one_switch() {
        let fails = |input: &Input| {
            let tour = Tour::of(input);
            let mut rooms = input.shape().cells();
            rooms.any(|room| tour.lit[room] && !tour.enters(room))
        };
        for input in inputs(12, 300).filter(fails).take(10) {
            let least = shrunk(&input, fails);
            assert!(least.side <= 3 && least.switches.len() == 1, "{least:?}");
        }
    }

    #[test]
    fn a_walk_along_the_third_row_shrinks_to_three_switches() {
        let fails = |input: &Input| input.side > 2 && Tour::of(input).enters(Cell::new(2, 1));
        for input in inputs(12, 300).filter(fails).take(10) {
            let least = shrunk(&input, fails);
            assert_eq!((least.side, least.switches.len()), (3, 3), "{least:?}");
        }
    }
}
