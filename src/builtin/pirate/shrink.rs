//! How a map is edited.
//!
//! A failing map is usually a close race, and removing a row shortens the way of only one ship. So a
//! row or column is also removed together with a second change that may make the race close again.

use std::iter::successors;
use std::ops::Range;

use super::input::{Input, render};
use super::naive::{NEVER, earliest_turns};
use crate::builtin::problem::MAX_EDITS_PER_COLUMN;
use crate::grid::{Cell, Direction, Grid, Shape};
use crate::input::{Column, Edits, Effect, Kind, List, NewValue, Pass, Slot};

/// A larger map is not edited line by line or island by island, since that takes thousands of runs.
const SMALL_AREA: usize = 600;
/// The lists of a larger map are cut into halves, and so on down to sixteenths.
const MAX_EDITS_IF_LARGE: usize = 2 + 4 + 8 + 16;

/// Rows and columns to remove.
type Lines = (Range<usize>, Range<usize>);

impl crate::input::Input for Input {
    fn lists(&self) -> Vec<List<'_>> {
        let shape = self.island.shape();
        let islands = self.island.values().iter().filter(|&&island| island);
        let list = |len, min_len, rank, remove: fn(&Self, Range<usize>) -> Option<Self>| List {
            len,
            min_len,
            max_edits: match shape.area() {
                ..=SMALL_AREA => usize::MAX,
                _ => MAX_EDITS_IF_LARGE,
            },
            rank,
            remove: Box::new(move |items| Some(render(&remove(self, items)?))),
        };
        vec![
            list(shape.rows, 1, 0, |input, rows| {
                without(input, &(rows, 0..0))
            }),
            list(shape.cols, 1, 0, |input, cols| {
                without(input, &(0..0, cols))
            }),
            list(islands.count(), 0, 1, |input, islands| {
                Some(flood(input, islands))
            }),
        ]
    }

    /// The cells in reading order, with 1 for an island.
    fn columns(&self) -> Vec<Column<'_>> {
        let cells = self.island.values().iter();
        vec![Column {
            kind: Kind::Symbol,
            values: cells.map(|&island| i64::from(island)).collect(),
        }]
    }

    fn with_values(&self, new_value: NewValue<'_>) -> Option<Vec<u8>> {
        let cells = self.island.values().iter().enumerate();
        let cells =
            cells.map(|(index, &old)| Slot::update(new_value, 0, index, old.into(), 1) == 1);
        let island = Grid::from_values(self.island.shape(), cells.collect());
        Some(render(&Self::new(island, self.marks())))
    }

    fn max_edits(&self) -> usize {
        MAX_EDITS_PER_COLUMN
    }

    fn own_passes(&self) -> Vec<Pass<'_>> {
        let Shape { rows, cols } = self.island.shape();
        let fits = move |margin: &usize| 2 * margin < rows.max(cols);
        vec![
            Pass::new("crop", Effect::RemovesMost, move || {
                let margins = [0, 1, 2, 4, 16].into_iter().filter(fits);
                Edits::new(margins.collect(), |&margin| {
                    Some(render(&crop(self, margin)?))
                })
            }),
            Pass::new("skip the first turns", Effect::RemovesMost, move || {
                let margins = [1, 4].into_iter().filter(fits);
                let edits = margins.flat_map(|margin| [1, 3, 12].map(|turns| (turns, margin)));
                Edits::new(edits.collect(), |&(turns, margin)| {
                    Some(render(&crop(&endgame(self, turns)?, margin)?))
                })
            }),
            // A map with fewer rows has a shorter text.
            Pass::new("transpose", Effect::RemovesItems, || {
                let mirrors = vec![(false, false), (false, true), (true, false), (true, true)];
                Edits::new(mirrors, |&(rows, cols)| {
                    Some(render(&self.mirrored([rows, cols, true])))
                })
            }),
            Pass::new("remove a row and a column", Effect::RemovesItems, || {
                remove_crosses(self)
            }),
            Pass::new(
                "move a mark and remove a line",
                Effect::RemovesItems,
                || move_and_remove(self),
            ),
        ]
    }
}

fn remove_crosses(input: &Input) -> Edits<'_> {
    let shape = input.island.shape();
    let cells = shape.cells().take_while(|_| shape.area() <= SMALL_AREA);
    Edits::new(cells.collect(), |&Cell { row, col }| {
        Some(render(&without(input, &(row..row + 1, col..col + 1))?))
    })
}

fn move_and_remove(input: &Input) -> Edits<'_> {
    let shape = input.island.shape();
    let mut edits = Vec::new();
    for mark in (0..3).filter(|_| shape.area() <= SMALL_AREA) {
        for side in Direction::ALL {
            edits.extend((0..shape.rows).map(|row| (mark, side, (row..row + 1, 0..0))));
            edits.extend((0..shape.cols).map(|col| (mark, side, (0..0, col..col + 1))));
        }
    }
    Edits::new(edits, move |(mark, side, lines)| {
        let mut marks = input.marks();
        let is_free = |to: &Cell| !input.island[*to] && !marks.contains(to);
        marks[*mark] = shape.step(marks[*mark], *side).filter(is_free)?;
        let moved = Input::new(input.island.clone(), marks);
        Some(render(&without(&moved, lines)?))
    })
}

/// Keeps the smallest box around the marks, and this margin around it.
fn crop(input: &Input, margin: usize) -> Option<Input> {
    let near = |index: usize, marks: [usize; 3]| {
        marks.iter().any(|mark| index <= mark + margin)
            && marks.iter().any(|&mark| index + margin >= mark)
    };
    let rows = input.marks().map(|mark| mark.row);
    let cols = input.marks().map(|mark| mark.col);
    keep(input, |row| near(row, rows), |col| near(col, cols))
}

fn without(input: &Input, (rows, cols): &Lines) -> Option<Input> {
    keep(
        input,
        |row| !rows.contains(&row),
        |col| !cols.contains(&col),
    )
}

/// Turns these islands, counted in reading order, into sea.
fn flood(input: &Input, range: Range<usize>) -> Input {
    let mut flooded = input.clone();
    let islands = (input.island.shape().cells()).filter(|&cell| input.island[cell]);
    for cell in islands.skip(range.start).take(range.len()) {
        flooded.island[cell] = false;
    }
    flooded
}

/// Plays the game until you are `turns` turns from the treasure. The pirate moves for as many turns
/// toward a cell from which he sees the treasure.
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

/// The map of the rows and columns that stay, if it has room for the marks. A mark that loses its
/// cell moves to the nearest free one.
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
    use rand::RngExt;
    use rand::rngs::ChaCha8Rng;

    use super::super::tests::map;
    use super::*;
    use crate::builtin::pirate::{MAX_SIDE, Pirate};
    use crate::builtin::testing::{assert_edits_only_take_away, count_edits};
    use crate::builtin::{BuiltinProblem, BuiltinRules};
    use crate::input::testing::shrunk;

    fn shrink(input: &Input, fails: impl Fn(&Input) -> bool) -> Input {
        let parse = |text: &[u8]| Pirate::parse(text).unwrap();
        let rules = BuiltinRules::<Pirate>::NEW;
        parse(&shrunk(&rules, &render(input), |text| fails(&parse(text))))
    }

    #[test]
    fn a_mark_on_a_removed_line_moves_to_the_nearest_free_cell() {
        let dropped = without(&map("2 3/.V./IYT"), &(0..1, 0..0));
        assert_eq!(dropped, Some(map("1 3/VYT")));
        assert_eq!(without(&map("1 3/VYT"), &(0..0, 0..1)), None);
    }

    #[test]
    fn a_crop_keeps_its_margin_around_the_marks() {
        let input = map("4 5/I..../.I.../..VY./...TI");
        assert_eq!(crop(&input, 0), Some(map("2 2/VY/.T")));
        assert_eq!(crop(&input, 1), Some(map("3 4/I.../.VY./..TI")));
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
    fn the_largest_map_has_few_edits() {
        let island = Grid::from_fn(Shape::new(MAX_SIDE, MAX_SIDE), |cell| cell.col % 3 == 0);
        let input = Input::new(island, [0, 1, 2].map(|row| Cell::new(row, 1)));
        assert!(count_edits(&input) < 120);
    }

    #[test]
    fn edits_only_take_away() {
        for shape in [Shape::new(1, 9), Shape::new(7, 8), Shape::new(30, 25)] {
            let random = |rng: &mut ChaCha8Rng| {
                let cells: Vec<Cell> = shape.cells().collect();
                let marks = rand::seq::index::sample_array(rng, cells.len()).unwrap();
                let island = Grid::from_fn(shape, |_| rng.random_ratio(1, 4));
                Input::new(island, marks.map(|index| cells[index]))
            };
            assert_edits_only_take_away::<Pirate>(random, |input| {
                let cells = input.island.values();
                [cells.len(), cells.iter().filter(|&&island| island).count()]
            });
        }
    }
}
