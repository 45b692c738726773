//! Reads a format that is drawn as a picture of the input, as on AtCoder:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::choices::Choices;
use super::model::{BlockId, BlockKind, Layout, Shape, TOP};
use super::queries::{self, Query};
use crate::statement::formula::{Name, Term, sequence, tokens};
use crate::statement::page::{CODE, MATH, mark_math, unmarked};
use crate::statement::pattern::pattern;
use crate::statement::sentence::readable;

/// A name, or a run of names with dots among them.
#[derive(Clone)]
pub struct Cell {
    pub first: Name,
    /// For a run: the place of the index that counts along it, and its length.
    pub run: Option<(usize, Term)>,
    pub is_joined: bool,
}

#[derive(Clone)]
struct Line {
    /// Empty for a line of dots.
    cells: Vec<Cell>,
    text: String,
}

/// `formats` are the pictures in the input section. The first is the whole input, and the others
/// show a test case or the kinds of queries.
pub fn read(formats: &[&str], queries: &[Query], choices: &mut Choices) -> Option<Layout> {
    let (whole, parts) = formats.split_first()?;
    let mut reader = Reader {
        layout: Layout::default(),
        parts,
        queries,
        choices,
    };
    reader.lines(TOP, &lines(whole)?)?;
    if let ([only], [part, later @ ..]) = (&reader.layout.values[..], reader.parts) {
        let kind = BlockKind::Groups(Term::name(&only.base));
        let tests = reader
            .layout
            .add_block(TOP, kind, "the format of a test case");
        reader.parts = later;
        reader.lines(tests, &lines(part)?)?;
    }
    Some(reader.layout)
}

fn lines(format: &str) -> Option<Vec<Line>> {
    let lines = format
        .lines()
        .filter(|line| !unmarked(line).trim().is_empty());
    let line = |line: &str| {
        let line = mark_math(line, CODE, str::to_owned);
        let terms = sequence(&tokens(&format!("{MATH}{}", line.replace(MATH, ""))))?;
        Some(Line {
            cells: cells(&terms)?,
            text: readable(&line),
        })
    };
    let mut lines: Vec<Line> = lines.map(line).collect::<Option<_>>()?;
    lines.dedup_by(|left, right| left.cells.is_empty() && right.cells.is_empty());
    Some(lines)
}

/// Groups the terms of a line. Each has whether a space comes before it.
pub fn cells(terms: &[(Term, bool)]) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut rest = terms;
    while let Some((first, _)) = rest.first() {
        let Term::Name(first) = first else {
            return terms
                .iter()
                .all(|(term, _)| *term == Term::Dots)
                .then(Vec::new);
        };
        let is_same = |(term, _): &&(Term, bool)| match term {
            Term::Name(name) => name.base == first.base && !name.indices.is_empty(),
            other => *other == Term::Dots,
        };
        let run = &rest[..rest.iter().take_while(is_same).count().max(1)];
        let is_joined = run[1..]
            .iter()
            .any(|(term, is_after_space)| !is_after_space && *term != Term::Dots);
        let has_dots = run.iter().any(|(term, _)| *term == Term::Dots);
        let mut cell = Cell {
            first: split(first, first),
            run: None,
            is_joined,
        };
        if (has_dots || is_joined) && !first.indices.is_empty() {
            let Term::Name(last) = &run[run.len() - 1].0 else {
                return None;
            };
            let (place, length) = span(&cell.first, &split(last, first))?;
            cell.run = Some((place, length));
            rest = &rest[run.len()..];
        } else {
            rest = &rest[1..];
        }
        cells.push(cell);
    }
    Some(cells)
}

/// Splits the index of `A_{1W}` in two, if the first name of its kind was like `A_{11}`.
fn split(name: &Name, first: &Name) -> Name {
    let is_double = match &first.indices[..] {
        [Term::Number(11..=99, 0)] | [Term::Binary(" ", _)] | [_, _] => true,
        [Term::Name(index)] => index.base.len() == 2 && name.base.len() == 1,
        _ => false,
    };
    Name {
        base: name.base.clone(),
        indices: name.indices_as(if is_double { 2 } else { 1 }),
    }
}

/// The last index in which two names differ, and how many steps lead from one to the other.
fn span(first: &Name, last: &Name) -> Option<(usize, Term)> {
    let pairs = first.indices.iter().zip(&last.indices).enumerate();
    let (place, (from, to)) = pairs.rev().find(|(_, (from, to))| from != to)?;
    Some(match from.split_offset() {
        (None, from) => (place, to.plus(1 - from)),
        (Some(start), offset) => (place, to.clone().join("-", start.clone()).plus(1 - offset)),
    })
}

fn is_placeholder(line: &Line) -> bool {
    match &line.cells[..] {
        [cell] => {
            cell.run.is_none()
                && pattern!("(?i)^(test|case|quer|event|op|que)").is_match(&cell.first.base)
        }
        _ => false,
    }
}

/// The index of a line that counts the rounds: the first one that differs in the last round.
fn counter(first: &Line, last: &Line) -> Option<(usize, i128, Term)> {
    let (first, last) = (&first.cells.first()?.first, &last.cells.first()?.first);
    let last = split(last, first);
    let (place, (from, to)) = first
        .indices
        .iter()
        .zip(&last.indices)
        .enumerate()
        .find(|(_, (from, to))| from != to)?;
    match from.split_offset() {
        (None, from) => Some((place, from, to.plus(1 - from))),
        (Some(_), _) => Some((place, 1, span(first, &last)?.1)),
    }
}

fn are_alike(left: &[Line], right: &[Line]) -> bool {
    let bases = |line: &Line| {
        let mut bases: Vec<String> = line
            .cells
            .iter()
            .map(|cell| cell.first.base.to_lowercase())
            .collect();
        bases.dedup();
        bases
    };
    left.len() == right.len()
        && left
            .iter()
            .zip(right)
            .all(|(left, right)| !left.cells.is_empty() && bases(left) == bases(right))
}

struct Reader<'a> {
    layout: Layout,
    parts: &'a [&'a str],
    queries: &'a [Query],
    choices: &'a mut Choices,
}

impl Reader<'_> {
    fn lines(&mut self, block: BlockId, mut lines: &[Line]) -> Option<()> {
        while let Some(dots) = lines.iter().position(|line| line.cells.is_empty()) {
            let is_period = |&period: &usize| {
                lines
                    .get(dots + 1..dots + 1 + period)
                    .is_some_and(|after| are_alike(&lines[dots - period..dots], after))
            };
            let period = (1..=dots.min(4)).find(is_period)?;
            let model = &lines[dots - period..dots];
            let (mut start, mut end) = (dots - period, dots + 1);
            let (place, ..) = counter(&lines[start], &lines[end])?;
            let index = |line: &Line| {
                line.cells[0]
                    .first
                    .indices
                    .get(place)
                    .and_then(Term::constant)
            };
            while start >= period
                && are_alike(&lines[start - period..start], model)
                && index(&lines[start - period]) < index(&lines[start])
            {
                start -= period;
            }
            let goes_on = |next: &[Line]| {
                are_alike(next, model) && index(&next[0]).is_none_or(|index| index > 2.0)
            };
            while lines
                .get(end + period..end + 2 * period)
                .is_some_and(goes_on)
                && lines
                    .get(end + 2 * period)
                    .is_none_or(|next| !next.cells.is_empty())
            {
                end += period;
            }
            lines[..start]
                .iter()
                .for_each(|line| self.line(block, line, None));
            self.repeat(
                block,
                &lines[start..start + period],
                &lines[end..end + period],
            )?;
            lines = &lines[end + period..];
        }
        lines.iter().for_each(|line| self.line(block, line, None));
        Some(())
    }

    fn repeat(&mut self, parent: BlockId, first: &[Line], last: &[Line]) -> Option<()> {
        let (place, first_index, count) = counter(&first[0], &last[0])?;
        let source = format!("{} ⋮ {}", first[0].text, last[last.len() - 1].text);
        if is_placeholder(&first[0]) && first.len() == 1 {
            return self.placeholder(parent, count, &source, &first[0].cells[0].first.base);
        }
        let kind = if first.len() == 1 {
            BlockKind::Lines
        } else {
            BlockKind::Groups
        };
        let block = self.layout.add_block(parent, kind(count.clone()), &source);
        self.layout.blocks[block].first_index = first_index;
        for (first, last) in first.iter().zip(last) {
            self.line(
                block,
                &triangle(first, last, &count).unwrap_or(first.clone()),
                Some(place),
            );
        }
        Some(())
    }

    fn placeholder(
        &mut self,
        parent: BlockId,
        count: Term,
        source: &str,
        name: &str,
    ) -> Option<()> {
        let is_test = pattern!("(?i)test|case").is_match(name);
        let kind = if is_test {
            BlockKind::Groups
        } else {
            BlockKind::Lines
        };
        let block = self.layout.add_block(parent, kind(count), source);
        if !is_test && !self.queries.is_empty() {
            queries::add(&mut self.layout, block, self.queries);
            return Some(());
        }
        let (part, later) = self.parts.split_first()?;
        self.parts = later;
        self.lines(block, &lines(part)?)
    }

    /// `counter` is the place of the index that counts the rounds of `block`.
    fn line(&mut self, block: BlockId, line: &Line, counter: Option<usize>) {
        // A format may put spaces between characters that have none in the input.
        let is_next = |(place, cell): (usize, &Cell)| {
            cell.first.base == line.cells[0].first.base
                && cell.first.indices == [Term::integer(place as i128 + 1)]
                && cell.run.is_none()
        };
        let count = line.cells.len();
        let joined =
            (count > 1 && line.cells.iter().enumerate().all(is_next) && self.choices.prefer(false))
                .then(|| {
                    [Cell {
                        first: line.cells[0].first.clone(),
                        run: Some((0, Term::integer(count as i128))),
                        is_joined: true,
                    }]
                });
        for cell in joined.as_ref().map_or(&line.cells[..], |cell| cell) {
            let shape = match &cell.run {
                None => Shape::Single,
                Some((_, length)) if self.choices.prefer(cell.is_joined) => {
                    Shape::Word(Some(length.clone()))
                }
                Some((_, length)) => Shape::Row(length.clone()),
            };
            let along = cell.run.as_ref().map(|(place, _)| *place);
            let value = self.layout.add_value(block, shape, &line.text);
            value.rename(&cell.first, |place, _| {
                [counter, along].contains(&Some(place))
            });
            if let Some((None, first)) = along.map(|place| cell.first.indices[place].split_offset())
            {
                value.first_index = first;
            }
        }
        self.layout.end_line();
    }
}

/// The first line of a repeat whose rows grow or shrink by one in each round, as one row.
fn triangle(first: &Line, last: &Line, rounds: &Term) -> Option<Line> {
    let length = |line: &Line| match &line.cells[..] {
        [
            Cell {
                run: Some((_, length)),
                ..
            },
        ] => Some(length.clone()),
        cells
            if cells
                .iter()
                .all(|cell| cell.run.is_none() && cell.first.indices.len() == 2) =>
        {
            Some(Term::integer(cells.len() as i128))
        }
        _ => None,
    };
    let size = |term: &Term| term.estimate(&|part| matches!(part, Term::Name(_)).then_some(1000.0));
    let (from, to, steps) = (length(first)?, length(last)?, size(rounds)? - 1.0);
    let length = match size(&to)? - size(&from)? {
        growth if growth == steps => Term::name("i").plus(size(&from)? as i128 - 1),
        growth if growth == -steps => from.plus(1).join("-", Term::name("i")),
        _ => return None,
    };
    let is_joined = first.cells[0].is_joined || last.cells[0].is_joined;
    let cell = Cell {
        first: first.cells[0].first.clone(),
        run: Some((1, length)),
        is_joined,
    };
    (cell.first.indices.len() == 2).then(|| Line {
        cells: vec![cell],
        text: first.text.clone(),
    })
}
