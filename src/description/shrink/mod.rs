//! A described input, as the passes of `crate::input` see it.
//!
//! An edit only says what to remove or change. The pass `repair` adapts the rest of the input.

mod keep_sum;
mod remove_pair;

use std::cmp::Reverse;
use std::ops::Range;

use super::definition::Description;
use super::limits::MAX_COUNT;
use super::read::Reader;
use super::repair::{Cut, Step};
use super::schema::{Counted, Notation, Role};
use super::tiny::TinyInputs;
use super::values::Values;
use crate::input::{
    Column, Edits, Effect, Input, InputError, Kind, List, NewValue, Pass, Rules, TinySets,
};

/// A pass lists as many edits as fit in this many bytes of text, so a long input gets fewer.
const BYTES_PER_PASS: usize = 1 << 21;
const MIN_EDITS: usize = 8;
const SHORT_WORD: i64 = 64;

impl Rules for &'static Description {
    fn normalize(&self, text: &[u8]) -> Result<Vec<u8>, InputError> {
        Ok(self.write(&self.read(Reader::new(&self.schema, text))?))
    }

    fn parse(&self, text: &[u8]) -> Option<Box<dyn Input>> {
        Some(Box::new(Described {
            description: self,
            values: self.recall(text)?,
            max_edits: (BYTES_PER_PASS / (text.len() + 1)).max(MIN_EDITS),
        }))
    }

    fn tiny_sets(&self) -> Option<TinySets> {
        Some(Box::new(TinyInputs::new(self)))
    }
}

struct Described {
    description: &'static Description,
    values: Values<'static>,
    max_edits: usize,
}

impl Described {
    /// If the hidden values are not known, any edit within a test could break its promise.
    fn apply(&self, step: &Step) -> Option<Vec<u8>> {
        let fields = &self.description.schema.fields;
        let removes_tests =
            matches!(step, Step::Cut(cut) if fields[cut.count].role == Role::Count(Counted::Tests));
        (removes_tests || !self.values.is_blind)
            .then(|| self.description.repair(&self.values, step))?
    }

    /// A word with a pattern may only be able to lose, say, five letters at once. So a short one is
    /// tried at every length.
    fn shortenings(&self) -> Edits<'_> {
        let fields = self.description.schema.fields.iter();
        let words = fields.filter(|field| field.modifiers.has_pattern);
        let mut cuts = Vec::new();
        for count in words.flat_map(|word| word.lengths[0].fields()) {
            let lengths = self.values.columns[count].values.iter().enumerate();
            for (occurrence, &length) in
                lengths.filter(|(_, length)| (2..=SHORT_WORD).contains(*length))
            {
                let (length, follow) = (length as usize, false);
                let ranges = (1..length).flat_map(|kept| [kept..length, 0..length - kept]);
                cuts.extend(ranges.map(|items| Cut {
                    count,
                    occurrence,
                    items,
                    follow,
                }));
            }
        }
        cuts.truncate(self.max_edits);
        Edits::new(cuts, |cut| self.apply(&Step::Cut(cut.clone())))
    }

    fn truncations(&self) -> Edits<'_> {
        let longest = self.lists().iter().map(|list| list.len).max().unwrap_or(0);
        let mut limits = vec![4, 32, 256, 2048];
        limits.retain(|&limit| 4 * limit < longest as i64);
        Edits::new(limits, |&limit| self.apply(&Step::Truncate(limit)))
    }
}

impl Input for Described {
    /// The longest occurrences of each count.
    fn lists(&self) -> Vec<List<'_>> {
        let mut lists = Vec::new();
        let fields = self.description.schema.fields.iter().enumerate();
        for (count, field) in fields.filter(|(_, field)| field.is_count()) {
            let values = &self.values.columns[count].values;
            let mut occurrences: Vec<usize> = (0..values.len()).collect();
            occurrences.sort_by_key(|&occurrence| Reverse(values[occurrence]));
            occurrences.truncate(self.max_edits / 2);
            let counts_tests = field.role == Role::Count(Counted::Tests);
            for &occurrence in &occurrences {
                lists.extend([true, false].map(|follow| List {
                    len: values[occurrence].clamp(0, MAX_COUNT as i64) as usize,
                    min_len: field.interval.low.max(0) as usize,
                    max_edits: self.max_edits / occurrences.len(),
                    rank: 2 * u8::from(!counts_tests) + u8::from(!follow),
                    remove: Box::new(move |items| {
                        self.apply(&Step::Cut(Cut {
                            count,
                            occurrence,
                            items,
                            follow,
                        }))
                    }),
                }));
            }
        }
        lists
    }

    /// One for each field. That of a count is empty, since a count only changes with its list.
    fn columns(&self) -> Vec<Column<'_>> {
        let mut columns = Vec::new();
        for (field, column) in self
            .description
            .schema
            .fields
            .iter()
            .zip(&self.values.columns)
        {
            let values = &column.values[..];
            let (kind, values) = match field.role {
                Role::Count(_) => (Kind::Position, Vec::new().into()),
                _ if !field.members.is_empty() => {
                    let indices = values.iter().map(|&value| field.member_index(value));
                    (Kind::Label, indices.collect())
                }
                Role::Endpoint => (Kind::Label, values.into()),
                _ if field.is_quantity() => (Kind::Quantity, values.into()),
                _ => (Kind::Position, values.into()),
            };
            columns.push(Column { kind, values });
        }
        columns
    }

    fn rows(&self, column: usize) -> Vec<Range<usize>> {
        let rows = self.values.columns[column].extents.iter().flat_map(|it| {
            (0..it.rows).map(|row| it.start + row * it.width..it.start + (row + 1) * it.width)
        });
        rows.filter(|row| !row.is_empty()).collect()
    }

    fn spell(&self, column: usize, word: &str) -> Option<Vec<i64>> {
        let field = &self.description.schema.fields[column];
        let values = match &field.notation {
            Notation::Letter => word.bytes().map(i64::from).collect(),
            Notation::Word(words) => vec![words.iter().position(|known| known == word)? as i64],
            _ => return None,
        };
        let index = |value| (field.members.contains(&value)).then(|| field.member_index(value));
        values.into_iter().map(index).collect()
    }

    fn with_values(&self, new_value: NewValue<'_>) -> Option<Vec<u8>> {
        self.apply(&Step::Change(new_value))
    }

    fn max_edits(&self) -> usize {
        self.max_edits
    }

    fn own_passes(&self) -> Vec<Pass<'_>> {
        let (description, values) = (self.description, &self.values);
        let max_edits = if values.is_blind { 0 } else { self.max_edits };
        vec![
            Pass::new("truncate all lists", Effect::RemovesMost, || {
                self.truncations()
            }),
            Pass::new("remove pairs", Effect::RemovesItems, move || {
                let pairs = remove_pair::all(values).take(max_edits);
                Edits::new(pairs.collect(), move |pair| pair.apply(description, values))
            }),
            Pass::new("shorten patterns", Effect::RemovesItems, || {
                self.shortenings()
            }),
            Pass::new("keep sums", Effect::Simplifies, move || {
                let mut edits = keep_sum::all(values);
                edits.truncate(max_edits);
                Edits::new(edits, move |edit| edit.apply(description, values))
            }),
        ]
    }
}
