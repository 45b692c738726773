//! Guesses a layout from the samples alone.
//!
//! A depth-first search explains the longest sample line by line, and prefers rows and repeats
//! whose sizes are earlier numbers. A layout counts when it fits all samples.

use super::model::{BlockId, BlockKind, Layout, Shape, TOP};
use super::observe::{Seen, Words, fit, rest_after};
use crate::statement::formula::Term;

pub const SOURCE: &str = "guessed from the samples";
/// Each step reads the samples once. The budget is in words.
const BUDGET: usize = 1_000_000;
const STEP_COST: usize = 200;
const MAX_LINES: usize = 7;
/// A longer line of numbers is a row.
const MAX_SINGLES: usize = 6;

pub fn guess(samples: &[Words]) -> Option<(Layout, Vec<Seen>)> {
    let longest = samples.iter().max_by_key(|sample| sample.len())?;
    let cost = STEP_COST + samples.iter().map(Vec::len).sum::<usize>();
    let mut search = Search {
        samples,
        longest,
        steps: BUDGET / cost,
    };
    let mut tests = Layout::default();
    add(&mut tests, TOP, &[Shape::Single]);
    tests.values[0].base = "t".to_owned();
    let block = tests.add_block(TOP, BlockKind::Groups(Term::name("t")), SOURCE);
    // The layout with the fewest lines is the least likely to fit by chance.
    (1..=MAX_LINES).find_map(|lines| {
        let plain = search.extend(&Layout::default(), TOP, lines);
        plain.or_else(|| search.extend(&tests, block, lines - 1))
    })
}

struct Search<'a> {
    samples: &'a [Words<'a>],
    longest: &'a Words<'a>,
    steps: usize,
}

impl Search<'_> {
    fn extend(
        &mut self,
        layout: &Layout,
        block: BlockId,
        lines: usize,
    ) -> Option<(Layout, Vec<Seen>)> {
        self.steps = self.steps.checked_sub(1)?;
        if lines == 0 {
            let mut fitted = layout.clone();
            let seen = fit(&mut fitted, self.samples)?;
            let is_same = fitted.values.iter().zip(&layout.values).all(|(new, old)| {
                (new.ends_line, &new.shape) == (old.ends_line, &old.shape)
                    || old.is_row() && !new.ends_line
            });
            return (is_same && !layout.blocks[block].items.is_empty()).then_some((fitted, seen));
        }
        let rest = rest_after(layout, self.longest)?;
        let read = self.longest.len() - rest.len();
        if read > 0 && !self.longest[read - 1].1 {
            return None;
        }
        let width = rest.iter().position(|(_, ends_line)| *ends_line)? + 1;
        let counts = counts(layout, block);
        let rows = counts.iter().map(|count| vec![Shape::Row(count.clone())]);
        let words = counts
            .iter()
            .filter(|_| width == 1 && rest[0].0.len() > 1)
            .map(|count| vec![Shape::Word(Some(count.clone()))]);
        let counted = (width > 1).then(|| {
            vec![
                Shape::Single,
                Shape::Row(Term::name(&name(layout, 0, &Shape::Single))),
            ]
        });
        let plain = match width <= MAX_SINGLES {
            true => vec![Shape::Single; width],
            false => vec![Shape::Row(Term::integer(width as i128))],
        };
        let shapes: Vec<Vec<Shape>> = rows.chain(words).chain([plain]).chain(counted).collect();
        let repeats = [None].into_iter().chain(counts.iter().map(Some));
        repeats
            .flat_map(|count| shapes.iter().map(move |line| (count, line)))
            .find_map(|(count, line)| {
                let mut longer = layout.clone();
                let inner = count.map_or(block, |count| {
                    longer.add_block(block, BlockKind::Lines(count.clone()), SOURCE)
                });
                add(&mut longer, inner, line);
                self.extend(&longer, block, lines - 1)
            })
    }
}

/// The sizes that a later line may have.
fn counts(layout: &Layout, block: BlockId) -> Vec<Term> {
    let singles = layout
        .values
        .iter()
        .filter(|value| value.shape == Shape::Single && value.block == block);
    let names: Vec<Term> = singles.map(|value| Term::name(&value.base)).collect();
    let less = names.iter().map(|name| name.plus(-1));
    let others = names
        .iter()
        .take(1)
        .flat_map(|name| [Term::integer(2).join("*", name.clone()), name.plus(1)]);
    names.iter().cloned().chain(less).chain(others).collect()
}

fn name(layout: &Layout, block: BlockId, shape: &Shape) -> String {
    let letters = match shape {
        Shape::Single if block == TOP || Some(block) == layout.tests() => "nmkq",
        Shape::Single => "xyzw",
        Shape::Word(_) => "s",
        _ => "abcd",
    };
    let names = letters
        .chars()
        .map(String::from)
        .chain((1..).map(|number| format!("v{number}")));
    let mut unused = names.filter(|name| layout.values.iter().all(|value| value.base != *name));
    unused.next().unwrap_or_default()
}

fn add(layout: &mut Layout, block: BlockId, line: &[Shape]) {
    for (place, shape) in line.iter().enumerate() {
        let is_count = matches!(line.get(place + 1), Some(Shape::Row(_)));
        let base = name(layout, if is_count { TOP } else { block }, shape);
        layout.add_value(block, shape.clone(), SOURCE).base = base;
    }
    layout.end_line();
}
