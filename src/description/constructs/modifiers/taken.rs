//! `shuffle of a`, `subsequence of a` and `substring of s`: elements that are taken from an earlier
//! row or word. A shuffle that is shorter than its source has only some of the elements.

use std::collections::HashMap;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{SliceRandom, index};

use super::modifier::Modifier;
use crate::description::constructs::prelude::*;
use crate::description::syntax::token::{expected, keyword, name};

/// How far a repair looks for the next element of a subsequence. This keeps it linear.
const MAX_SKIP: usize = 64;

#[derive(Clone, Copy)]
enum Kind {
    Shuffle,
    Subsequence,
    Substring,
}

struct Taken {
    kind: Kind,
    /// The word that names the kind.
    word: String,
    source: String,
    span: Span,
}

pub fn parse(word: &str, input: &mut Input) -> Checked<Arc<dyn Modifier>> {
    let source = keyword(input, "of").then(|| name(input)).flatten();
    let (source, span) = source.ok_or_else(|| expected(input, "`of` and the name of a row"))?;
    let kind = match word {
        "shuffle" => Kind::Shuffle,
        "subsequence" => Kind::Subsequence,
        _ => Kind::Substring,
    };
    let (word, source) = (word.to_owned(), source.to_owned());
    Ok(Arc::new(Taken {
        kind,
        word,
        source,
        span,
    }))
}

/// `None` if the source is hidden and not known.
fn source<'v>(known: &'v Values, field: &Field) -> Option<&'v [i64]> {
    let id = field.modifiers.source?;
    (!known.is_blind || !known.schema.fields[id].is_hidden).then(|| known.latest(id))
}

/// The places in `row` whose element the source does not have, or has fewer times. Also the elements
/// of the source that are left over.
fn differences(source: &[i64], row: &[i64]) -> (Vec<usize>, Vec<i64>) {
    let mut unused: HashMap<i64, usize> = HashMap::new();
    source
        .iter()
        .for_each(|&value| *unused.entry(value).or_default() += 1);
    let mut take = |value: &i64| {
        let copies = unused.get_mut(value).filter(|copies| **copies > 0);
        copies.map(|copies| *copies -= 1).is_some()
    };
    let extra = (0..row.len()).filter(|&place| !take(&row[place])).collect();
    (extra, source.iter().copied().filter(take).collect())
}

impl Taken {
    fn holds(&self, source: &[i64], row: &[i64]) -> bool {
        match self.kind {
            Kind::Shuffle => differences(source, row).0.is_empty(),
            Kind::Subsequence => {
                let mut rest = source.iter();
                row.iter().all(|value| rest.any(|next| next == value))
            }
            Kind::Substring => {
                let bytes = |word: &[i64]| Vec::from_iter(word.iter().map(|&letter| letter as u8));
                memchr::memmem::find(&bytes(source), &bytes(row)).is_some()
            }
        }
    }
}

impl Modifier for Taken {
    fn declare(&self, schema: &Schema, field: &mut Field) -> Checked<()> {
        let (span, form) = (self.span.clone(), Form::Name(&self.source, Vec::new()));
        let id = schema.named(field.block, &Term { span, form })?;
        let (source, word) = (&schema.fields[id], &self.word);
        let is_alike =
            !field.is_single() && !source.is_single() && source.notation == field.notation;
        if !is_alike || field.modifiers.count > 1 {
            return fail(
                &self.span,
                format!(
                    "`{word} of` stands alone, and needs two rows or two words of the same kind"
                ),
            );
        }
        if matches!(self.kind, Kind::Substring) && !field.is_word() {
            return fail(&self.span, "`substring of` is for words");
        }
        let is_listed = |member: &i64| field.members.is_empty() || field.members.contains(member);
        let is_within = field.interval.union(source.interval) == field.interval;
        if !is_within
            || !source.members.iter().all(is_listed)
            || source.members.is_empty() && !field.members.is_empty()
        {
            let message = format!(
                "`{}` cannot have every value of `{}`",
                field.name, source.name
            );
            return fail_with(&self.span, message, "give both the same range");
        }
        field.modifiers.source = Some(id);
        Ok(())
    }

    fn imply(&self, schema: &mut Schema, field: &Field) -> Checked<()> {
        let source = field
            .modifiers
            .source
            .and_then(|id| schema.fields[id].cells());
        match field.cells().zip(source) {
            Some((own, source)) if own != source => {
                let text = format!("`{}` is at most as long as `{}`", field.name, self.source);
                schema.imply(field.block, own.at_most(source), &field.span, &text)
            }
            _ => Ok(()),
        }
    }

    fn violation(&self, known: &Values, field: &Field, row: &[i64]) -> Option<String> {
        (!self.holds(source(known, field)?, row))
            .then(|| format!("be a {} of {}", self.word, self.source))
    }

    fn draw(
        &self,
        drawer: &mut Drawer,
        pattern: Pattern,
        field: &Field,
        row: &mut [i64],
    ) -> DrawResult {
        let source = source(&drawer.values, field).filter(|source| source.len() >= row.len());
        let source = source.ok_or_else(|| format!("the length of `{}`", self.source))?;
        let (rng, length) = (&mut *drawer.rng, row.len());
        let mut places = index::sample(rng, source.len(), length).into_vec();
        match (self.kind, pattern) {
            (Kind::Substring, _) => {
                let start = rng.random_range(0..=source.len() - length);
                places = (start..start + length).collect();
            }
            (Kind::Subsequence, _) | (_, Pattern::Largest) => places.sort_unstable(),
            (_, Pattern::Descending) => places.sort_unstable_by(|one, other| other.cmp(one)),
            (_, Pattern::Ascending) => places.sort_by_key(|&place| source[place]),
            // Nearly the same order.
            (_, Pattern::Small) if length > 1 => {
                places.sort_unstable();
                places.swap(rng.random_range(0..length), rng.random_range(0..length));
            }
            _ => places.shuffle(rng),
        }
        for (value, place) in row.iter_mut().zip(places) {
            *value = source[place];
        }
        Ok(())
    }

    /// Keeps the elements that the source still has.
    fn repair(&self, known: &Values, field: &Field, row: &mut [i64]) {
        let is_broken = |source: &&[i64]| source.len() >= row.len() && !self.holds(source, row);
        let Some(mut source) = source(known, field).filter(is_broken) else {
            return;
        };
        if let Kind::Shuffle = self.kind {
            let (extra, unused) = differences(source, row);
            return extra
                .into_iter()
                .zip(unused)
                .for_each(|(place, value)| row[place] = value);
        }
        for (place, left) in (1..=row.len()).rev().enumerate() {
            let reach = match self.kind {
                Kind::Substring if place > 0 => 0,
                _ => MAX_SKIP.min(source.len() - left),
            };
            let skip = source[..=reach]
                .iter()
                .position(|&value| value == row[place])
                .unwrap_or(0);
            (row[place], source) = (source[skip], &source[skip + 1..]);
        }
    }
}
