//! How an input is edited. After each edit, a jam that now covers the start or the goal gets a
//! smaller radius, or is removed.

use std::ops::Range;

use super::input::{Input, Jam, MAX_RADIUS, goal, render};
use crate::builtin::problem::MAX_EDITS_PER_COLUMN;
use crate::grid::{Cell, Direction, Shape};
use crate::input::{Column, Edits, Effect, Kind, List, NewValue, Pass, Slot};

/// Rows and columns are cut into halves, and so on down to sixteenths.
const MAX_LINE_EDITS: usize = 2 + 4 + 8 + 16;
/// The list of jams is cut down to 64 parts.
const MAX_JAM_EDITS: usize = MAX_LINE_EDITS + 32 + 64;
/// With more jams than this, single jams are not edited.
const FEW_JAMS: usize = 32;
/// With more jams than this, pairs of jams are not edited.
const VERY_FEW_JAMS: usize = 8;

/// What happens to a jam whose centre is in a removed row or column.
#[derive(Clone, Copy)]
enum Repair {
    /// It covers the same cells as before, among those that stay.
    Trim,
    /// It moves aside and keeps its radius.
    Push,
}

impl crate::input::Input for Input {
    fn lists(&self) -> Vec<List<'_>> {
        let mut lists = vec![List {
            len: self.jams.len(),
            min_len: 1,
            max_edits: MAX_JAM_EDITS,
            rank: 0,
            remove: Box::new(|jams| edited(self, |input| drop(input.jams.drain(jams)))),
        }];
        for (rank, repair) in [(1, Repair::Trim), (2, Repair::Push)] {
            for (len, is_rows) in [(self.shape.rows, true), (self.shape.cols, false)] {
                lists.push(List {
                    len,
                    min_len: 2,
                    max_edits: MAX_LINE_EDITS,
                    rank,
                    remove: Box::new(move |lines| match is_rows {
                        true => cut(self.clone(), &lines, &(0..0), repair),
                        false => cut(self.clone(), &(0..0), &lines, repair),
                    }),
                });
            }
        }
        lists
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let column = |kind, value: fn(&Jam) -> usize| Column {
            kind,
            values: self.jams.iter().map(|jam| value(jam) as i64).collect(),
        };
        vec![
            column(Kind::Position, |jam| jam.centre.row),
            column(Kind::Position, |jam| jam.centre.col),
            column(Kind::Quantity, |jam| jam.radius),
        ]
    }

    fn with_values(&self, new_value: NewValue<'_>) -> Option<Vec<u8>> {
        let last = goal(self.shape);
        edited(self, |input| {
            for (index, Jam { centre, radius }) in input.jams.iter_mut().enumerate() {
                centre.row = Slot::update(new_value, 0, index, centre.row, last.row);
                centre.col = Slot::update(new_value, 1, index, centre.col, last.col);
                *radius = Slot::update(new_value, 2, index, *radius, MAX_RADIUS);
            }
        })
    }

    fn max_edits(&self) -> usize {
        MAX_EDITS_PER_COLUMN
    }

    fn own_passes(&self) -> Vec<Pass<'_>> {
        vec![
            Pass::new("remove hidden jams", Effect::RemovesMost, || {
                Edits::new(vec![()], |()| {
                    edited(self, |input| input.jams = visible(&self.jams))
                })
            }),
            Pass::new("scale down", Effect::RemovesMost, || scale_down(self)),
            Pass::new("remove margins", Effect::RemovesItems, || {
                remove_margins(self)
            }),
            Pass::new("squeeze jams", Effect::RemovesItems, || squeeze_jams(self)),
            Pass::new("merge jams", Effect::RemovesItems, || merge_jams(self)),
            Pass::new("lower jams", Effect::Simplifies, || lower_jams(self)),
            Pass::new("mirror", Effect::Simplifies, || {
                let mirrors = vec![Input::transposed, Input::turned];
                Edits::new(mirrors, |mirror| finish(mirror(self.clone())))
            }),
        ]
    }
}

fn edited(input: &Input, edit: impl FnOnce(&mut Input)) -> Option<Vec<u8>> {
    let mut input = input.clone();
    edit(&mut input);
    finish(input)
}

/// Frees the start and the goal, and writes the input.
fn finish(Input { shape, jams }: Input) -> Option<Vec<u8>> {
    let allowed = |jam: Jam| {
        let radius = jam.radius.min(Jam::largest(shape, jam.centre)?.radius);
        Some(Jam { radius, ..jam })
    };
    let jams: Vec<Jam> = jams.into_iter().filter_map(allowed).collect();
    (!jams.is_empty()).then(|| render(&Input { shape, jams }))
}

/// The jams that lie within no other, and the first of each set of copies.
fn visible(jams: &[Jam]) -> Vec<Jam> {
    let holds = |outer: &Jam, inner: &Jam| {
        outer.centre.distance(inner.centre) + inner.radius <= outer.radius
    };
    let mut visible: Vec<Jam> = Vec::new();
    for jam in jams {
        if !visible.iter().any(|other| holds(other, jam)) {
            visible.retain(|other| !holds(jam, other));
            visible.push(*jam);
        }
    }
    visible
}

/// Radii are rounded down, which can open a wall, and then also raised by one, which closes it.
fn scale_down(input: &Input) -> Edits<'_> {
    let longer = input.shape.rows.max(input.shape.cols);
    let mut scales = Vec::new();
    for side in [9, longer / 8, longer / 2, longer * 3 / 4] {
        if (4..longer).contains(&side) {
            scales.extend([(side, 0), (side, 1)]);
        }
    }
    Edits::new(scales, |&(side, raise)| finish(scaled(input, side, raise)))
}

fn scaled(input: &Input, side: usize, raise: usize) -> Input {
    let last = goal(input.shape);
    let longer = last.row.max(last.col);
    let rounded = |length: usize| (length * (side - 1) + longer / 2) / longer;
    let scale = |cell: Cell| Cell::new(rounded(cell.row), rounded(cell.col));
    let shape = Shape::new(scale(last).row.max(1) + 1, scale(last).col.max(1) + 1);
    let jams = input.jams.iter().map(|jam| Jam {
        centre: scale(jam.centre),
        radius: jam.radius * (side - 1) / longer + raise,
    });
    let jams = jams.collect();
    Input { shape, jams }
}

/// Removes a border row or column, or a band of them that no jam reaches.
fn remove_margins(input: &Input) -> Edits<'_> {
    let margins = |input: &Input| {
        let last = goal(input.shape).row;
        empty_bands(input).into_iter().chain([0..1, last..last + 1])
    };
    let mut cuts: Vec<_> = margins(input).map(|rows| (rows, 0..0)).collect();
    cuts.extend(margins(&input.clone().transposed()).map(|cols| (0..0, cols)));
    Edits::new(cuts, |(rows, cols)| {
        cut(input.clone(), rows, cols, Repair::Trim)
    })
}

/// The widest ranges of rows that no jam reaches, without one row each, which stays for walking.
fn empty_bands(input: &Input) -> Vec<Range<usize>> {
    let extent = |jam: &Jam| {
        let row = jam.centre.row;
        (row.saturating_sub(jam.radius), row + jam.radius + 1)
    };
    let mut extents: Vec<_> = input.jams.iter().map(extent).collect();
    extents.push((input.shape.rows, input.shape.rows));
    extents.sort_unstable();
    let (mut bands, mut reached) = (Vec::new(), 0);
    for (top, end) in extents {
        if reached + 1 < top {
            bands.push(reached + 1..top);
        }
        reached = reached.max(end);
    }
    bands.sort_by_key(|band| std::cmp::Reverse(band.len()));
    bands.truncate(4);
    bands
}

/// Each jam's index, with each amount by which its radius may be lowered.
fn radius_steps(input: &Input) -> Vec<(usize, usize)> {
    let mut steps = Vec::new();
    if input.jams.len() <= FEW_JAMS {
        for (index, &Jam { radius, .. }) in input.jams.iter().enumerate() {
            steps.extend([radius, radius / 2, radius / 8, radius.min(1)].map(|by| (index, by)));
        }
    }
    steps.retain(|&(_, by)| by > 0);
    steps.dedup();
    steps
}

/// Lowers a jam's radius, and removes rows and columns at its centre so that no gap opens.
fn squeeze_jams(input: &Input) -> Edits<'_> {
    let steps = radius_steps(input).into_iter();
    let steps = steps.flat_map(|(index, by)| [(index, by, 2 * by), (index, by, by)]);
    Edits::new(steps.collect(), |&(index, by, lines)| {
        let around =
            |at: usize, side: usize| at.saturating_sub(lines / 2)..side.min(at + lines.div_ceil(2));
        let Cell { row, col } = input.jams[index].centre;
        let (rows, cols) = (around(row, input.shape.rows), around(col, input.shape.cols));
        let mut input = input.clone();
        input.jams[index].radius -= by;
        cut(input, &rows, &cols, Repair::Push)
    })
}

/// Lowers a jam's radius, and moves its centre so that one of its tips stays in place.
fn lower_jams(input: &Input) -> Edits<'_> {
    let steps = radius_steps(input).into_iter();
    let steps = steps.flat_map(|(index, by)| Direction::ALL.map(|tip| (index, by, tip)));
    Edits::new(steps.collect(), |&(index, by, tip)| {
        let jam = input.jams[index];
        let centre = (0..by).try_fold(jam.centre, |cell, _| input.shape.step(cell, tip))?;
        let radius = jam.radius - by;
        edited(input, |input| input.jams[index] = Jam { centre, radius })
    })
}

/// Removes a jam, and grows a nearby one by one step in its direction.
fn merge_jams(input: &Input) -> Edits<'_> {
    let mut pairs = Vec::new();
    if input.jams.len() <= VERY_FEW_JAMS {
        let indices = 0..input.jams.len();
        for kept in indices.clone() {
            let others = indices.clone().filter(|&other| other != kept);
            pairs.extend(others.map(|removed| (kept, removed)));
        }
    }
    Edits::new(pairs, |&(kept, removed)| {
        let (jam, other) = (input.jams[kept], input.jams[removed]);
        (jam.centre.distance(other.centre) <= jam.radius + other.radius + 2).then_some(())?;
        let neighbours = input.shape.neighbours(jam.centre);
        let centre = neighbours.min_by_key(|cell| cell.distance(other.centre))?;
        let radius = jam.radius + 1;
        edited(input, |input| {
            input.jams[kept] = Jam { centre, radius };
            input.jams.remove(removed);
        })
    })
}

fn cut(input: Input, rows: &Range<usize>, cols: &Range<usize>, repair: Repair) -> Option<Vec<u8>> {
    let input = cut_rows(input, rows, repair)?.transposed();
    finish(cut_rows(input, cols, repair)?.transposed())
}

fn cut_rows(mut input: Input, cut: &Range<usize>, repair: Repair) -> Option<Input> {
    let rows = input.shape.rows;
    input.shape.rows = Some(rows - cut.len()).filter(|&left| left >= 2)?;
    let moved = |mut jam: Jam| {
        let row = jam.centre.row;
        if cut.contains(&row) {
            let beside = [
                cut.start.checked_sub(1),
                Some(cut.end).filter(|&end| end < rows),
            ];
            let nearest = beside
                .into_iter()
                .flatten()
                .min_by_key(|to| to.abs_diff(row))?;
            jam.centre.row = nearest;
            if let Repair::Trim = repair {
                jam.radius = jam.radius.checked_sub(nearest.abs_diff(row))?;
            }
        }
        if jam.centre.row >= cut.end {
            jam.centre.row -= cut.len();
        }
        Some(jam)
    };
    input.jams = input.jams.into_iter().filter_map(moved).collect();
    Some(input)
}
