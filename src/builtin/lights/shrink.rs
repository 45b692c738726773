//! How an input is edited.
//!
//! Removing one switch of a chain leaves all later rooms dark, and the failure disappears. So an edit
//! that removes a room moves its switches to the room that lit it.

use std::ops::Range;

use super::input::{Input, START, Switch, render};
use super::tour::Tour;
use crate::builtin::problem::MAX_EDITS_PER_COLUMN;
use crate::grid::{Cell, Grid, Shape};
use crate::input::{Column, Edits, Effect, Kind, List, NewValue, Pass, Slot, halvings};

/// With more switches than this, the lists are only cut into large parts.
const MANY_SWITCHES: usize = 200;
/// With more switches than this, single switches and rooms are not edited.
const FEW_SWITCHES: usize = 24;
/// With a longer side, not every pair of a row and a column is removed.
const SHORT_SIDE: usize = 6;

type Remove = fn(&Input, Range<usize>) -> Option<Vec<u8>>;

impl crate::input::Input for Input {
    fn lists(&self) -> Vec<List<'_>> {
        let list = |len: usize, min_len, max_edits, rank, remove: Remove| List {
            len,
            min_len,
            max_edits,
            rank,
            // The end is removed first, since nothing depends on it.
            remove: Box::new(move |items| remove(self, len - items.end..len - items.start)),
        };
        let (switch_edits, line_edits) = match self.switches.len() {
            ..=MANY_SWITCHES => (usize::MAX, 2 + 4 + 8 + 16),
            _ => (2 + 4 + 8 + 16 + 32, 2 + 4),
        };
        let mut lists = vec![
            list(Tour::of(self).useful.len(), 0, switch_edits, 0, bypass),
            list(self.switches.len(), 1, switch_edits, 0, |input, range| {
                edited(input, |switches| drop(switches.drain(range)))
            }),
        ];
        let line_removals: [Remove; 6] = [
            |input, lines| cut(input, &lines, &lines),
            |input, rows| cut(input, &rows, &(0..0)),
            |input, cols| cut(input, &(0..0), &cols),
            |input, lines| squash(input.clone(), &lines, &lines),
            |input, rows| squash(input.clone(), &rows, &(0..0)),
            |input, cols| squash(input.clone(), &(0..0), &cols),
        ];
        lists.extend(line_removals.map(|remove| list(self.side, 1, line_edits, 1, remove)));
        lists
    }

    /// The row and column of each switch's room, and then of its target.
    fn columns(&self) -> Vec<Column<'_>> {
        let column = |column: usize| Column {
            kind: Kind::Position,
            values: (self.switches.iter())
                .map(|&switch| coordinates(switch)[column] as i64)
                .collect(),
        };
        (0..4).map(column).collect()
    }

    fn with_values(&self, new_value: NewValue<'_>) -> Option<Vec<u8>> {
        edited(self, |switches| {
            for (index, switch) in switches.iter_mut().enumerate() {
                let old = coordinates(*switch);
                let new = |at: usize| Slot::update(new_value, at, index, old[at], self.side - 1);
                *switch = Switch::new(Cell::new(new(0), new(1)), Cell::new(new(2), new(3)));
            }
        })
    }

    fn max_edits(&self) -> usize {
        MAX_EDITS_PER_COLUMN
    }

    fn own_passes(&self) -> Vec<Pass<'_>> {
        vec![
            Pass::new("remove useless switches", Effect::RemovesMost, || {
                Edits::new(vec![false, true], |&keep| remove_useless(self, keep))
            }),
            Pass::new("remove unused lines", Effect::RemovesMost, || {
                Edits::new(vec![()], |()| {
                    let last = named_rooms(self)
                        .iter()
                        .map(|room| room.row.max(room.col))
                        .max()?;
                    finish(last.max(1) + 1, self.switches.clone())
                })
            }),
            Pass::new(
                "move all switches to the start",
                Effect::RemovesMost,
                || Edits::new(vec![()], |()| move_to_start(self, 0..self.switches.len())),
            ),
            Pass::new("remove a row and a column", Effect::RemovesItems, || {
                remove_crosses(self)
            }),
            Pass::new("move switches to the start", Effect::Simplifies, || {
                let count = self.switches.len();
                let ranges = halvings(count, count.div_ceil(FEW_SWITCHES));
                Edits::new(ranges.collect(), |range| move_to_start(self, range.clone()))
            }),
            Pass::new("transpose", Effect::Simplifies, || {
                Edits::new(vec![()], |()| {
                    edited(self, |switches| {
                        move_rooms(switches, Cell::transposed);
                        switches.sort();
                    })
                })
            }),
            Pass::new("rename rooms", Effect::Simplifies, || rename_rooms(self)),
            Pass::new("move switches", Effect::Simplifies, || move_switches(self)),
        ]
    }
}

fn coordinates(switch: Switch) -> [usize; 4] {
    let (room, target) = (switch.room(), switch.target());
    [room.row, room.col, target.row, target.col]
}

fn edited(input: &Input, edit: impl FnOnce(&mut Vec<Switch>)) -> Option<Vec<u8>> {
    let mut switches = input.switches.clone();
    edit(&mut switches);
    finish(input.side, switches)
}

fn finish(side: usize, switches: Vec<Switch>) -> Option<Vec<u8>> {
    (side >= 2 && !switches.is_empty()).then(|| render(&Input { side, switches }))
}

fn move_rooms(switches: &mut [Switch], moved: impl Fn(Cell) -> Cell) {
    for switch in switches {
        *switch = switch.map(&moved);
    }
}

/// The rooms that some switch is in or lights, sorted.
fn named_rooms(input: &Input) -> Vec<Cell> {
    let switches = input.switches.iter();
    let mut rooms: Vec<Cell> = switches
        .flat_map(|switch| [switch.room(), switch.target()])
        .collect();
    rooms.sort();
    rooms.dedup();
    rooms
}

/// Removes the switches that light no dark room. Those that cannot be reached may be kept, since a
/// wrong program may reach them.
fn remove_useless(input: &Input, keep_unreached: bool) -> Option<Vec<u8>> {
    let tour = Tour::of(input);
    let is_kept = |switch: &Switch| keep_unreached && !tour.enters(switch.room());
    let mut kept: Vec<bool> = input.switches.iter().map(is_kept).collect();
    tour.useful.iter().for_each(|&index| kept[index] = true);
    let mut kept = kept.into_iter();
    edited(input, |switches| {
        switches.retain(|_| kept.next() == Some(true))
    })
}

/// After this, the rooms that held these switches may no longer be needed.
fn move_to_start(input: &Input, range: Range<usize>) -> Option<Vec<u8>> {
    edited(input, |switches| {
        for switch in &mut switches[range] {
            *switch = Switch::new(START, switch.target());
        }
    })
}

/// Removes the rooms that this range of the useful switches lights.
fn bypass(input: &Input, useful: Range<usize>) -> Option<Vec<u8>> {
    let tour = Tour::of(input);
    let mut gone = Grid::filled(input.shape(), false);
    for &index in &tour.useful[useful] {
        gone[input.switches[index].target()] = true;
    }
    finish(input.side, without_rooms(input, &tour, |room| gone[room]))
}

/// Removes the rooms in these rows and columns, and closes the gap.
fn cut(input: &Input, rows: &Range<usize>, cols: &Range<usize>) -> Option<Vec<u8>> {
    let gone = |room: Cell| rows.contains(&room.row) || cols.contains(&room.col);
    let switches = without_rooms(input, &Tour::of(input), gone);
    squash(Input { switches, ..*input }, rows, cols)
}

/// Merges these rows and columns into the ones before them. Unlike a cut, this breaks no path.
fn squash(mut input: Input, rows: &Range<usize>, cols: &Range<usize>) -> Option<Vec<u8>> {
    move_rooms(&mut input.switches, |room| {
        Cell::new(close(room.row, rows), close(room.col, cols))
    });
    finish(input.side - rows.len().min(cols.len()), input.switches)
}

fn remove_crosses(input: &Input) -> Edits<'_> {
    let is_tried = |at: &Cell| input.side <= SHORT_SIDE || at.row == at.col;
    let cells = (input.shape().cells()).take_while(|_| input.switches.len() <= FEW_SWITCHES);
    Edits::new(cells.filter(is_tried).collect(), |&Cell { row, col }| {
        cut(input, &(row..row + 1), &(col..col + 1))
    })
}

/// The rooms before this one that are next to the start, or on the way to it.
fn earlier_rooms(input: &Input, room: Cell) -> Vec<Cell> {
    let Cell { row, col } = room;
    let mut rooms = vec![
        Cell::new(row / 2, col),
        Cell::new(row, col / 2),
        Cell::new(row.saturating_sub(1), col),
        Cell::new(row, col.saturating_sub(1)),
    ];
    rooms.extend(Shape::new(input.side.min(3), input.side.min(3)).cells());
    rooms.retain(|&other| other < room);
    rooms.sort();
    rooms.dedup();
    rooms
}

/// Replaces a room by an earlier one in all switches. If the earlier room is lit anyway, the
/// switches that lit the replaced room are removed.
fn rename_rooms(input: &Input) -> Edits<'_> {
    let mut renames = Vec::new();
    if input.switches.len() <= FEW_SWITCHES {
        for from in named_rooms(input).into_iter().rev() {
            renames.extend(earlier_rooms(input, from).into_iter().map(|to| (from, to)));
        }
    }
    Edits::new(renames, |&(from, to)| {
        edited(input, |switches| {
            if Tour::of(input).lit[to] {
                switches.retain(|switch| switch.target() != from);
            }
            move_rooms(switches, |room| if room == from { to } else { room });
        })
    })
}

/// Moves one switch to an earlier room that is already named, or makes it light an earlier room.
fn move_switches(input: &Input) -> Edits<'_> {
    let mut moves = Vec::new();
    if input.switches.len() <= FEW_SWITCHES {
        let named = named_rooms(input);
        for (index, switch) in input.switches.iter().enumerate() {
            let (room, target) = (switch.room(), switch.target());
            let rooms = named.iter().filter(|&&other| START < other && other < room);
            moves.extend(rooms.map(|&other| (index, Switch::new(other, target))));
            let targets = earlier_rooms(input, target).into_iter();
            moves.extend(targets.map(|other| (index, Switch::new(room, other))));
        }
    }
    Edits::new(moves, |&(index, new)| {
        edited(input, |switches| switches[index] = new)
    })
}

/// The new index of a row or column after `gap` is closed. One inside the gap joins the one before it.
fn close(at: usize, gap: &Range<usize>) -> usize {
    at.saturating_sub((at + 1).clamp(gap.start, gap.end) - gap.start)
}

/// The switches that are left after some rooms are removed. If a removed room was entered, its
/// switches move to the room that lit it. If that is removed too, they move further toward the start.
fn without_rooms(input: &Input, tour: &Tour, gone: impl Fn(Cell) -> bool) -> Vec<Switch> {
    let stays = |room: Cell| room == START || !gone(room);
    let mut new_rooms = Grid::from_fn(input.shape(), |room| stays(room).then_some(room));
    for &index in &tour.useful {
        let switch = input.switches[index];
        if gone(switch.target()) && tour.enters(switch.target()) {
            new_rooms[switch.target()] = new_rooms[switch.room()];
        }
    }
    (input.switches.iter())
        .filter(|switch| stays(switch.target()))
        .filter_map(|switch| Some(Switch::new(new_rooms[switch.room()]?, switch.target())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::{parse, spreading};
    use super::*;
    use crate::builtin::lights::Lights;
    use crate::builtin::testing::{assert_edits_only_take_away, count_edits};
    use crate::builtin::{BuiltinProblem, BuiltinRules};
    use crate::input::testing;
    use proptest::strategy::{Strategy, ValueTree};
    use proptest::test_runner::TestRunner;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;

    fn assert_edit(before: &str, edit: impl Fn(&Input) -> Option<Vec<u8>>, after: &str) {
        assert_eq!(
            edit(&parse(before).unwrap()),
            Some(render(&parse(after).unwrap()))
        );
    }

    fn inputs(side: usize, most: usize) -> impl Iterator<Item = Input> {
        let mut runner = TestRunner::deterministic();
        let strategy = spreading(side..=side, most);
        std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
    }

    fn shrunk(input: &Input, fails: impl Fn(&Input) -> bool) -> Input {
        let parse = |text: &[u8]| Lights::parse(text).unwrap();
        let rules = BuiltinRules::<Lights>::NEW;
        parse(&testing::shrunk(&rules, &render(input), |text| {
            fails(&parse(text))
        }))
    }

    #[test]
    fn useless_switches_are_removed_in_one_edit() {
        let input = "3 4 / 1 1 1 2 / 1 2 1 1 / 3 3 2 2 / 1 2 3 3";
        assert_edit(
            input,
            |input| remove_useless(input, false),
            "3 2 / 1 1 1 2 / 1 2 3 3",
        );
        assert_edit(
            input,
            |input| remove_useless(input, true),
            "3 3 / 1 1 1 2 / 3 3 2 2 / 1 2 3 3",
        );
    }

    #[test]
    fn the_switches_of_a_removed_room_move_to_the_room_that_lit_it() {
        let input = "3 3 / 1 1 1 2 / 1 2 2 1 / 2 1 3 3";
        assert_edit(
            input,
            |input| bypass(input, 1..2),
            "3 2 / 1 1 1 2 / 1 2 3 3",
        );
        assert_edit(input, |input| bypass(input, 0..2), "3 1 / 1 1 3 3");
    }

    #[test]
    fn a_cut_repairs_the_chain_that_crosses_it() {
        let input = "4 4 / 1 1 1 2 / 1 2 1 3 / 1 3 1 4 / 1 4 4 4";
        assert_edit(
            input,
            |input| cut(input, &(1..2), &(2..3)),
            "3 3 / 1 1 1 2 / 1 2 1 3 / 1 3 3 3",
        );
        assert_edit(
            input,
            |input| cut(input, &(0..0), &(0..2)),
            "4 3 / 1 1 1 1 / 1 1 1 2 / 1 2 4 2",
        );
    }

    #[test]
    fn a_squash_keeps_the_path_that_runs_along_it() {
        assert_edit(
            "3 3 / 1 1 2 1 / 2 1 2 2 / 2 2 3 2",
            |input| squash(input.clone(), &(1..2), &(0..0)),
            "3 3 / 1 1 1 1 / 1 1 1 2 / 1 2 2 2",
        );
    }

    #[test]
    fn edits_only_take_away() {
        for side in [3, 5, 7, 30] {
            let inputs: Vec<Input> = inputs(side, 40).take(100).collect();
            let random = |rng: &mut ChaCha8Rng| inputs.choose(rng).unwrap().clone();
            assert_edits_only_take_away::<Lights>(random, |input| {
                [input.side, input.switches.len()]
            });
        }
    }

    #[test]
    fn the_largest_input_has_few_edits() {
        let rooms: Vec<Cell> = Shape::new(100, 100).cells().collect();
        let links = rooms.windows(2).map(|pair| Switch::new(pair[0], pair[1]));
        let switches = links.cycle().take(20_000).collect();
        assert!(
            count_edits(&Input {
                side: 100,
                switches
            }) < 600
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
