//! Walks a layout over the samples, to see whether it fits and what each value looks like.

use std::collections::BTreeSet;

use super::model::{BlockId, BlockKind, Item, Layout, Shape, TOP, ValueId};
use crate::statement::formula::Term;
use crate::statement::pattern::pattern;

/// A sample as its words, each with whether it ends a line.
pub type Words<'a> = Vec<(&'a str, bool)>;

pub fn words(sample: &str) -> Words<'_> {
    let mut words = Vec::new();
    for line in sample.lines() {
        words.extend(line.split_whitespace().map(|word| (word, false)));
        if let Some((_, ends_line)) = words.last_mut() {
            *ends_line = true;
        }
    }
    words
}

/// What the samples have for one value.
#[derive(Clone, Default)]
pub struct Seen {
    pub words: BTreeSet<String>,
    /// The earlier values that always equal the length of this one. `None` until one is seen.
    pub same_as_length: Option<Vec<ValueId>>,
    /// How often a space and how often a line break came after it. The last word of a repeat or of
    /// a row says nothing about the others, so it is counted only in `last_gaps`.
    gaps: [usize; 2],
    last_gaps: [usize; 2],
}

impl Seen {
    fn gaps(&mut self, is_last: bool) -> &mut [usize; 2] {
        if is_last {
            &mut self.last_gaps
        } else {
            &mut self.gaps
        }
    }

    pub fn has_text(&self) -> bool {
        !self
            .words
            .iter()
            .all(|word| pattern!(r"^-?(0|[1-9]\d*)(\.\d+)?$").is_match(word))
    }

    pub fn has_decimals(&self) -> bool {
        !self.has_text() && self.words.iter().any(|word| word.contains('.'))
    }
}

/// Returns what was seen of each value, and moves the line breaks to where the samples have them.
/// `None` if the layout does not fit.
pub fn fit(layout: &mut Layout, samples: &[Words]) -> Option<Vec<Seen>> {
    let mut walker = Walker::new(layout);
    for sample in samples {
        walker.rest = sample;
        walker
            .block(TOP, 1, false)
            .filter(|()| walker.rest.is_empty())?;
    }
    let seen = walker.seen;
    for (id, seen) in seen.iter().enumerate() {
        let is_row = layout.values[id].is_row();
        let ends_line = match (seen.gaps, seen.last_gaps) {
            (gaps, last) if !gaps.contains(&0) || !last.contains(&0) => return None,
            ([0, 0], [0, 0]) => layout.values[id].ends_line,
            ([0, 0], [_, breaks]) | ([_, breaks], _) => breaks > 0,
        };
        if is_row && (seen.gaps[1] > 0 || seen.has_text()) {
            layout.unroll(id);
        } else if is_row {
            layout.values[id].ends_line = seen.last_gaps[0] == 0;
            continue;
        }
        layout.values[id].ends_line = ends_line;
    }
    Some(seen)
}

/// The words that remain after the start of a sample has been read with an unfinished layout.
/// Only the first test case is read.
pub fn rest_after<'a>(layout: &Layout, sample: &'a Words<'a>) -> Option<&'a [(&'a str, bool)]> {
    let mut walker = Walker::new(layout);
    (walker.rest, walker.only_once) = (sample, layout.tests());
    walker.block(TOP, 1, false).map(|()| walker.rest)
}

struct Walker<'a, 'l> {
    layout: &'l Layout,
    rest: &'a [(&'a str, bool)],
    /// The words that each value had last.
    last: Vec<&'a [(&'a str, bool)]>,
    /// The gap that was counted last: its value, whether it is in `last_gaps`, and its kind.
    last_gap: Option<(ValueId, bool, bool)>,
    seen: Vec<Seen>,
    only_once: Option<BlockId>,
}

impl<'a, 'l> Walker<'a, 'l> {
    fn new(layout: &'l Layout) -> Self {
        let count = layout.values.len();
        Self {
            layout,
            rest: &[],
            last: vec![&[]; count],
            last_gap: None,
            seen: vec![Seen::default(); count],
            only_once: None,
        }
    }

    fn evaluate(&self, count: &Term, next: ValueId, round: usize) -> Option<usize> {
        let value = self
            .layout
            .resolve_count(count, next)?
            .estimate(&|term| match term {
                Term::Value(id, _) => {
                    let element = if self.layout.values[*id].is_row() {
                        round - 1
                    } else {
                        0
                    };
                    self.last[*id]
                        .get(element)?
                        .0
                        .parse()
                        .ok()
                        .filter(|value: &f64| value.fract() == 0.0)
                }
                Term::Call("len", inner) => {
                    Some(self.last[*inner[0].values().first()?].first()?.0.len() as f64)
                }
                Term::Name(_) => Some(round as f64),
                _ => None,
            })?;
        (value >= 0.0).then_some(value as usize)
    }

    fn block(&mut self, block: BlockId, round: usize, is_last_round: bool) -> Option<()> {
        let layout = self.layout;
        let items = &layout.blocks[block].items;
        let mut has_branch = None;
        for (place, item) in items.iter().enumerate() {
            match *item {
                Item::Value(id) => {
                    self.value(id, round, is_last_round && place + 1 == items.len())?
                }
                Item::Block(inner) if layout.blocks[inner].kind == BlockKind::Branch => {
                    let head = &layout.values[layout.first_value(inner)].shape;
                    let fits = has_branch != Some(true)
                        && *head == Shape::Constant(self.rest.first()?.0.to_owned());
                    has_branch = has_branch.max(Some(fits));
                    if fits {
                        self.block(inner, round, false)?;
                    }
                }
                Item::Block(inner) => {
                    let count =
                        self.evaluate(layout.count(inner)?, layout.first_value(inner), round)?;
                    let count = if self.only_once == Some(inner) {
                        1
                    } else {
                        count
                    };
                    (count <= self.rest.len()).then_some(())?;
                    (1..=count).try_for_each(|round| self.block(inner, round, round == count))?;
                }
            }
        }
        (has_branch != Some(false)).then_some(())
    }

    fn value(&mut self, id: ValueId, round: usize, is_last: bool) -> Option<()> {
        let shape = &self.layout.values[id].shape;
        let count = match shape {
            Shape::Row(length) => self.evaluate(length, id, round)?,
            _ => 1,
        };
        let (words, rest) = self.rest.split_at_checked(count)?;
        (self.rest, self.last[id]) = (rest, words);
        // Before an empty row, a line may end that otherwise goes on.
        if let Some((before, is_last, true)) = self.last_gap.take().filter(|_| count == 0) {
            self.seen[before].gaps(is_last)[1] -= 1;
        }
        if let Shape::Word(Some(length)) = shape {
            let length = self.evaluate(length, id, round);
            length
                .is_none_or(|length| length == words[0].0.chars().count())
                .then_some(())?;
        }
        for (place, &(word, ends_line)) in words.iter().enumerate() {
            let seen = &mut self.seen[id];
            let is_last = if matches!(shape, Shape::Row(_)) {
                place + 1 == count
            } else {
                is_last
            };
            seen.gaps(is_last)[usize::from(ends_line)] += 1;
            self.last_gap = Some((id, is_last, ends_line));
            if !seen.words.contains(word) {
                seen.words.insert(word.to_owned());
            }
            let is_in_sight = |&other: &ValueId| {
                self.layout.values[other].shape == Shape::Single
                    && self.layout.encloses(
                        self.layout.values[other].block,
                        self.layout.values[id].block,
                    )
            };
            let same = seen
                .same_as_length
                .get_or_insert_with(|| (0..id).filter(is_in_sight).collect());
            same.retain(|&other| {
                self.last[other]
                    .first()
                    .is_some_and(|(number, _)| number.parse() == Ok(word.len()))
            });
        }
        Some(())
    }
}
