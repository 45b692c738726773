//! Ways to simplify a map.
//!
//! A failing map is usually a close race, and dropping a row shortens one side's way alone. So a
//! row or column is also dropped together with a second change that may even the race again.

use std::iter::successors;
use std::ops::Range;

use super::Input;
use super::naive::{NEVER, earliest_turns};
use crate::grid::{Cell, Direction, Grid, Shape};
use crate::input::halvings;

/// Larger maps get only the bold steps: there would be thousands of the others.
const MAX_CELLS_FOR_PAIRS: usize = 600;

/// Which of [`Input::marks`].
type Mark = usize;

#[derive(Clone, Debug)]
pub enum Step {
    /// Keeps the box round the marks, with this margin.
    Crop(usize),
    /// Starts the game this many turns before you could reach the treasure, then crops.
    Endgame { turns: u32, margin: usize },
    /// Drops these rows and these columns. A mark on them moves to the nearest cell left.
    Drop(Range<usize>, Range<usize>),
    /// Moves a mark by one cell, then drops rows and columns.
    MoveAndDrop(Mark, Direction, Range<usize>, Range<usize>),
    /// Turns these islands, counted in reading order, into sea.
    Clear(Range<usize>),
    /// Swaps rows and columns, after mirroring each or not. Fewer lines make a shorter text.
    Transpose(bool, bool),
}

pub fn steps(input: &Input) -> Vec<Step> {
    let shape = input.island.shape();
    let Shape { rows, cols } = shape;
    let islands = input
        .island
        .values()
        .iter()
        .filter(|&&island| island)
        .count();
    let small = shape.area() <= MAX_CELLS_FOR_PAIRS;
    let runs = |count: usize| halvings(count, if small { 1 } else { count / 16 });

    let margins = [0, 1, 2, 4, 16].into_iter();
    let mut steps: Vec<Step> = margins
        .filter(|margin| 2 * margin < rows.max(cols))
        .map(Step::Crop)
        .collect();
    for margin in [1, 4]
        .into_iter()
        .filter(|margin| 2 * margin < rows.max(cols))
    {
        steps.extend([1, 3, 12].map(|turns| Step::Endgame { turns, margin }));
    }
    let mut drops: Vec<_> = runs(rows).map(|run| (run, 0..0)).collect();
    drops.extend(runs(cols).map(|run| (0..0, run)));
    drops.sort_by_key(|(lost_rows, lost_cols)| (rows - lost_rows.len()) * (cols - lost_cols.len()));
    steps.extend(drops.into_iter().map(|(rows, cols)| Step::Drop(rows, cols)));
    for rows in [false, true] {
        steps.extend([false, true].map(|cols| Step::Transpose(rows, cols)));
    }
    steps.extend(runs(islands).map(Step::Clear));
    if small {
        steps.extend(paired_steps(shape));
    }
    steps
}

fn paired_steps(shape: Shape) -> Vec<Step> {
    let singles = |count: usize| (0..count).map(|index| index..index + 1);
    let lines = || {
        let rows = singles(shape.rows).map(|row| (row, 0..0));
        rows.chain(singles(shape.cols).map(|col| (0..0, col)))
    };
    let mut steps = Vec::new();
    for row in singles(shape.rows) {
        steps.extend(singles(shape.cols).map(|col| Step::Drop(row.clone(), col)));
    }
    for mark in 0..3 {
        for side in Direction::ALL {
            steps.extend(lines().map(|(rows, cols)| Step::MoveAndDrop(mark, side, rows, cols)));
        }
    }
    steps
}

pub fn apply(input: &Input, step: &Step) -> Option<Input> {
    match step {
        Step::Crop(margin) => {
            let near = |index: usize, marks: [usize; 3]| {
                marks.iter().any(|mark| index <= mark + margin)
                    && marks.iter().any(|&mark| index + margin >= mark)
            };
            let rows = input.marks().map(|mark| mark.row);
            let cols = input.marks().map(|mark| mark.col);
            keep(input, |row| near(row, rows), |col| near(col, cols))
        }
        Step::Endgame { turns, margin } => apply(&endgame(input, *turns)?, &Step::Crop(*margin)),
        Step::Drop(rows, cols) => keep(
            input,
            |row| !rows.contains(&row),
            |col| !cols.contains(&col),
        ),
        Step::MoveAndDrop(mark, side, rows, cols) => {
            let mut marks = input.marks();
            let to = input.island.shape().step(marks[*mark], *side)?;
            if input.island[to] || marks.contains(&to) {
                return None;
            }
            marks[*mark] = to;
            let moved = Input::new(input.island.clone(), marks);
            apply(&moved, &Step::Drop(rows.clone(), cols.clone()))
        }
        Step::Clear(run) => {
            let mut cleared = input.clone();
            let islands = input
                .island
                .shape()
                .cells()
                .filter(|&cell| input.island[cell]);
            for cell in islands.skip(run.start).take(run.len()) {
                cleared.island[cell] = false;
            }
            Some(cleared)
        }
        Step::Transpose(rows, cols) => Some(input.mirrored([*rows, *cols, true])),
    }
}

/// Sails you to within `turns` of the treasure, and the pirate as far towards a view of it.
fn endgame(input: &Input, turns: u32) -> Option<Input> {
    let shape = input.island.shape();
    let turns_from = |start| earliest_turns(input, start, |_, _| true);
    let (yours, his) = (turns_from(input.you), turns_from(input.pirate));
    if yours[input.treasure] == NEVER {
        return None;
    }
    let elapsed = yours[input.treasure].checked_sub(turns)?;
    let on_the_way = |turn: &Grid<u32>, goal: Cell| {
        let earlier = |&cell: &Cell| shape.neighbours(cell).find(|&next| turn[next] < turn[cell]);
        successors(Some(goal), earlier).find(|&cell| turn[cell] <= elapsed)
    };
    let in_view = Direction::ALL.into_iter().flat_map(|side| {
        let line = successors(Some(input.treasure), move |&cell| shape.step(cell, side));
        line.take_while(|&cell| !input.island[cell])
    });
    let lookout = in_view.min_by_key(|&cell| his[cell])?;
    let marks = [
        on_the_way(&his, lookout)?,
        on_the_way(&yours, input.treasure)?,
        input.treasure,
    ];
    (!marks[1..].contains(&marks[0])).then(|| Input::new(input.island.clone(), marks))
}

/// The map that these rows and columns make, if it has room for the marks.
fn keep(
    input: &Input,
    row_stays: impl Fn(usize) -> bool,
    col_stays: impl Fn(usize) -> bool,
) -> Option<Input> {
    let old = input.island.shape();
    let rows: Vec<usize> = (0..old.rows).filter(|&row| row_stays(row)).collect();
    let cols: Vec<usize> = (0..old.cols).filter(|&col| col_stays(col)).collect();
    let shape = Shape::new(rows.len(), cols.len());
    let source = |cell: Cell| Cell::new(rows[cell.row], cols[cell.col]);
    let island = Grid::from_fn(shape, |cell| input.island[source(cell)]);

    // The marks that lose their cell choose last.
    let mut marks = input.marks();
    let mut order = [0, 1, 2];
    order.sort_by_key(|&mark| !(row_stays(marks[mark].row) && col_stays(marks[mark].col)));
    let mut taken = Vec::new();
    for mark in order {
        let free = shape.cells().filter(|cell| !taken.contains(cell));
        marks[mark] =
            free.min_by_key(|&cell| (source(cell).distance(marks[mark]), island[cell]))?;
        taken.push(marks[mark]);
    }
    Some(Input::new(island, marks))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::tests::{map, maps, seeded};
    use super::*;
    use crate::builtin::pirate::{MAX_SIDE, Pirate};
    use crate::builtin::{BuiltinProblem, Erased};
    use crate::input::Rules;

    /// Takes the first step that still `fails`, until there is none.
    fn shrink(input: &Input, fails: impl Fn(&Input) -> bool) -> Input {
        assert!(fails(input));
        let simpler = |text: &Vec<u8>| {
            let mut texts = Erased::<Pirate>::NEW
                .candidates(text, 0)
                .map(|(_, text)| text);
            texts.find(|text| fails(&Pirate::parse(text).unwrap()))
        };
        let smallest = successors(Some(Pirate::render(input)), simpler).last();
        Pirate::parse(&smallest.unwrap()).unwrap()
    }

    #[test]
    fn a_mark_on_a_dropped_line_moves_to_the_nearest_free_cell() {
        let dropped = apply(&map("2 3/.V./IYT"), &Step::Drop(0..1, 0..0));
        assert_eq!(dropped, Some(map("1 3/VYT")));
        assert_eq!(apply(&map("1 3/VYT"), &Step::Drop(0..0, 0..1)), None);
    }

    #[test]
    fn a_crop_keeps_its_margin_round_the_marks() {
        let input = map("4 5/I..../.I.../..VY./...TI");
        assert_eq!(apply(&input, &Step::Crop(0)), Some(map("2 2/VY/.T")));
        assert_eq!(
            apply(&input, &Step::Crop(1)),
            Some(map("3 4/I.../.VY./..TI"))
        );
    }

    #[test]
    fn an_endgame_moves_both_ships_equally_far() {
        let input = map("3 6/V.Y.../IIIII./T.....");
        assert_eq!(endgame(&input, 6), Some(map("3 6/....V./IIIIIY/T.....")));
        // He goes no further than the first cell with a view of the treasure.
        assert_eq!(endgame(&input, 1), Some(map("3 6/....../IIIII./TY...V")));
    }

    #[test]
    fn a_pirate_out_of_reach_shrinks_to_four_cells() {
        let input = map("5 7/Y..I.../.I.I.V./...I.../I..I..I/.T.I...");
        let smallest = shrink(&input, |input| {
            Pirate::solve(input).0
                && earliest_turns(input, input.pirate, |_, _| true)[input.you] == NEVER
        });
        assert_eq!(smallest.island.shape(), Shape::new(1, 4));
    }

    #[test]
    fn the_largest_map_has_a_short_list_of_steps() {
        let island = Grid::from_fn(Shape::new(MAX_SIDE, MAX_SIDE), |cell| cell.col % 3 == 0);
        let input = Input::new(island, [0, 1, 2].map(|row| Cell::new(row, 1)));
        assert!(steps(&input).len() < 120);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

        #[test]
        fn every_step_gives_a_valid_map_or_none(input in maps(1..8_usize, 3..9_usize)) {
            for result in steps(&input).iter().filter_map(|step| apply(&input, step)) {
                prop_assert_eq!(Pirate::parse(&Pirate::render(&result)), Ok(result));
            }
        }
    }
}
