//! Ways to simplify an input. After each, a jam that has come to cover the start or the goal is
//! lowered until it does not, or dropped.

use std::ops::Range;

use super::{Input, Jam, MAX_SIDE, START, goal, optimized};
use crate::grid::{Cell, Direction, Shape};
use crate::input::halvings;

/// No kind of step cuts the jams, rows or columns into many more pieces than this.
const MAX_PIECES: usize = 16;
/// With more jams than this, there are no steps for single ones.
const FEW_JAMS: usize = 32;
/// With more jams than this, there are no steps for pairs.
const VERY_FEW_JAMS: usize = 8;

#[derive(Clone, Debug)]
pub enum Step {
    DropJams(Range<usize>),
    /// Drops every jam that lies within another.
    DropHidden,
    /// Leaves the grid open but for one cell, so that a search goes as deep and as far as it can.
    Clear,
    /// Keeps one jam, and two new ones that make it part of a wall right across. A tight wall
    /// loses no jam without a leak, so dropping jams cannot get there.
    Isolate(Jam),
    /// Replaces a long route by one round a central jam and two walls of this many jams.
    Wind(usize),
    /// Replaces a large input by one whose six jams make a search spread on a wide front.
    Fan,
    /// Scales the grid so that its longer side is this, with radii rounded down and then raised.
    Scale {
        side: usize,
        raise: usize,
    },
    /// Takes rows and columns out.
    Cut(Range<usize>, Range<usize>, Repair),
    /// Lowers a jam's radius by `lower`, and takes out `lines` rows and columns at its centre.
    Squeeze {
        jam: usize,
        lower: usize,
        lines: usize,
    },
    /// Gives a jam a new centre and radius.
    Replace(usize, Jam),
    /// Replaces a jam, and drops another.
    Merge {
        kept: usize,
        by: Jam,
        dropped: usize,
    },
    /// Moves every jam by one cell.
    Shift(Direction),
    Transpose,
    Turn,
    Sort,
}

/// What becomes of a jam whose centre is cut out.
#[derive(Clone, Copy, Debug)]
pub enum Repair {
    /// What it covered beside the cut stays covered, and no more.
    Trim,
    /// It moves aside with its whole radius.
    Push,
}

pub fn steps(input: &Input) -> Vec<Step> {
    let Input { shape, jams } = input;
    let pieces = |count: usize, most: usize| halvings(count, count.div_ceil(most));
    let longer = shape.rows.max(shape.cols);
    let mut steps = vec![Step::DropHidden];
    if jams.len() > 3 {
        steps.push(Step::Clear);
        steps.extend((longer >= 100).then_some(Step::Fan));
        steps.extend(extremes(jams).into_iter().map(Step::Isolate));
        if optimized::solve(input).0 > Some(START.distance(goal(*shape))) {
            steps.extend([1, 2].map(Step::Wind));
        }
    }
    for side in [9, longer / 8, longer / 2, longer * 3 / 4] {
        if (4..longer).contains(&side) {
            steps.extend([0, 1].map(|raise| Step::Scale { side, raise }));
        }
    }
    steps.extend(pieces(jams.len(), 2 * FEW_JAMS).map(Step::DropJams));
    steps.extend(margins(input));
    for repair in [Repair::Trim, Repair::Push] {
        let rows = pieces(shape.rows, MAX_PIECES).map(|rows| Step::Cut(rows, 0..0, repair));
        let cols = pieces(shape.cols, MAX_PIECES).map(|cols| Step::Cut(0..0, cols, repair));
        steps.extend(rows.chain(cols));
    }
    if jams.len() <= FEW_JAMS {
        for (index, &jam) in jams.iter().enumerate() {
            steps.extend(for_one_jam(*shape, index, jam));
        }
    }
    if jams.len() <= VERY_FEW_JAMS {
        for kept in 0..jams.len() {
            for dropped in (0..jams.len()).filter(|&other| other != kept) {
                let merged = merged(*shape, jams[kept], jams[dropped]);
                steps.extend(merged.map(|by| Step::Merge { kept, by, dropped }));
            }
        }
    }
    steps.extend([Direction::Up, Direction::Left].map(Step::Shift));
    steps.extend([Step::Transpose, Step::Turn, Step::Sort]);
    steps
}

/// The jams most likely to overflow something: the largest, the lowest and the rightmost.
fn extremes(jams: &[Jam]) -> Vec<Jam> {
    let measures: [fn(&&Jam) -> usize; 4] = [
        |jam| jam.radius,
        |jam| jam.centre.row,
        |jam| jam.centre.row + jam.centre.col,
        |jam| jam.centre.col,
    ];
    let extreme = |measure| jams.iter().max_by_key(measure).copied();
    let mut extremes: Vec<Jam> = measures.into_iter().filter_map(extreme).collect();
    extremes.dedup();
    extremes
}

/// Cuts of the border rows and columns, and of the widest bands that no jam reaches.
fn margins(input: &Input) -> Vec<Step> {
    let last = goal(input.shape);
    let rows = empty_bands(input)
        .into_iter()
        .chain([0..1, last.row..last.row + 1]);
    let cols = empty_bands(&input.clone().transposed());
    let cols = cols.into_iter().chain([0..1, last.col..last.col + 1]);
    let rows = rows.map(|rows| Step::Cut(rows, 0..0, Repair::Trim));
    let cols = cols.map(|cols| Step::Cut(0..0, cols, Repair::Trim));
    rows.chain(cols).collect()
}

/// The widest ranges of rows that no jam reaches, less one row each to walk along.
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

fn for_one_jam(shape: Shape, index: usize, jam: Jam) -> Vec<Step> {
    let mut amounts = vec![jam.radius, jam.radius / 2, jam.radius / 8, 1];
    amounts.retain(|amount| (1..=jam.radius).contains(amount));
    amounts.dedup();
    let mut steps = Vec::new();
    for lower in amounts {
        steps.extend([2 * lower, lower].map(|lines| Step::Squeeze {
            jam: index,
            lower,
            lines,
        }));
        // The jam keeps its centre, or one of its tips.
        let towards_tip = |way| (0..lower).try_fold(jam.centre, |cell, _| shape.step(cell, way));
        let centres = Direction::ALL.into_iter().filter_map(towards_tip);
        let radius = jam.radius - lower;
        let lowered = centres
            .chain([jam.centre])
            .map(|centre| Jam { centre, radius });
        steps.extend(lowered.map(|jam| Step::Replace(index, jam)));
    }
    for way in [Direction::Up, Direction::Left] {
        let moved = shape.step(jam.centre, way);
        steps.extend(moved.map(|centre| Step::Replace(index, Jam { centre, ..jam })));
    }
    steps
}

/// One jam that may do the work of two that are close: `kept`, grown a step towards `dropped`.
fn merged(shape: Shape, kept: Jam, dropped: Jam) -> Option<Jam> {
    let close = kept.centre.distance(dropped.centre) <= kept.radius + dropped.radius + 2;
    let neighbours = shape.neighbours(kept.centre);
    let centre = neighbours.min_by_key(|cell| cell.distance(dropped.centre))?;
    let radius = kept.radius + 1;
    close.then_some(Jam { centre, radius })
}

pub fn apply(input: &Input, step: &Step) -> Option<Input> {
    let mut input = input.clone();
    match *step {
        Step::DropJams(ref range) => drop(input.jams.drain(range.clone())),
        Step::DropHidden => input.jams = visible(&input.jams),
        Step::Clear => input.jams = vec![Jam::dot(Cell::new(0, goal(input.shape).col))],
        Step::Isolate(jam) => input = isolated(input.shape, jam),
        Step::Wind(length) => input = winding(input.shape.rows.max(input.shape.cols), length)?,
        Step::Fan => input = fanning(),
        Step::Scale { side, raise } => input = scaled(&input, side, raise),
        Step::Cut(ref rows, ref cols, repair) => input = cut(input, rows, cols, repair)?,
        Step::Squeeze { jam, lower, lines } => {
            let Cell { row, col } = input.jams[jam].centre;
            input.jams[jam].radius -= lower;
            let around = |at: usize, side: usize| {
                at.saturating_sub(lines / 2)..side.min(at + lines.div_ceil(2))
            };
            let Shape { rows, cols } = input.shape;
            input = cut(input, &around(row, rows), &around(col, cols), Repair::Push)?;
        }
        Step::Replace(index, jam) => input.jams[index] = jam,
        Step::Merge { kept, by, dropped } => {
            input.jams[kept] = by;
            input.jams.remove(dropped);
        }
        Step::Shift(way) => {
            for Jam { centre, .. } in &mut input.jams {
                *centre = input.shape.step(*centre, way).unwrap_or(*centre);
            }
        }
        Step::Transpose => input = input.transposed(),
        Step::Turn => input = input.turned(),
        Step::Sort => input.jams.sort_by_key(|jam| (jam.centre, jam.radius)),
    }
    let Input { shape, jams } = input;
    let allowed = |jam: Jam| {
        let radius = jam.radius.min(Jam::largest(shape, jam.centre)?.radius);
        Some(Jam { radius, ..jam })
    };
    let jams: Vec<Jam> = jams.into_iter().filter_map(allowed).collect();
    (!jams.is_empty()).then_some(Input { shape, jams })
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

/// `jam`, joined to the borders along its rising diagonal.
fn isolated(shape: Shape, jam: Jam) -> Input {
    let mut input = Input {
        shape,
        jams: vec![jam],
    };
    // Up and to the right, then the same in the mirror.
    for _ in 0..2 {
        let Cell { row, col } = input.jams[0].centre;
        let to_border = row.min(goal(input.shape).col - col);
        if to_border > jam.radius {
            let away = (to_border + jam.radius + 2).div_ceil(3);
            input.jams.push(Jam {
                centre: Cell::new(row - away, col + away),
                radius: 2 * away - jam.radius - 2,
            });
        }
        input = input.transposed();
    }
    input
}

/// A square that one jam nearly fills. A wall of `length` jams reaches into the gap beside the
/// start, and its mirror image into the gap beside the goal.
fn winding(side: usize, length: usize) -> Option<Input> {
    let shape = Shape::new(side, side);
    let radius = (side - 2) / 2;
    let half = radius.checked_sub(1)? / 2;
    let mut wall = [(half, 0), (half / 2, half / 2 * 2)]
        .into_iter()
        .take(length)
        .map(|(row, col)| {
            let (centre, radius) = (Cell::new(row, col), row.checked_sub(1)?);
            Some(Jam { centre, radius })
        })
        .collect::<Option<Vec<Jam>>>()?;
    let jams = wall.clone();
    let mut input = Input { shape, jams }.transposed().turned();
    input.jams.append(&mut wall);
    let centre = Cell::new(radius, radius + 1);
    input.jams.push(Jam { centre, radius });
    Some(input)
}

/// The largest grid, with jams that make the queue of a breadth-first search over 6,000 cells long.
fn fanning() -> Input {
    // From a numerical search for the longest queue.
    const JAMS: [[usize; 3]; 6] = [
        [1725, 1905, 270],
        [2085, 1545, 330],
        [615, 1395, 720],
        [1155, 1965, 360],
        [1995, 1095, 300],
        [1395, 675, 690],
    ];
    let jams = JAMS.map(|[row, col, radius]| Jam {
        centre: Cell::new(row, col),
        radius,
    });
    Input {
        shape: Shape::new(MAX_SIDE, MAX_SIDE),
        jams: jams.into(),
    }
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

fn cut(input: Input, rows: &Range<usize>, cols: &Range<usize>, repair: Repair) -> Option<Input> {
    let input = cut_rows(input, rows, repair)?.transposed();
    Some(cut_rows(input, cols, repair)?.transposed())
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
