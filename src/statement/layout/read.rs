//! Picks the reading of the format that fits the samples.

use super::choices::readings;
use super::model::{Layout, MAX_VALUES};
use super::observe::{Seen, Words, fit, words};
use super::prose::Prose;
use super::{format_block, from_samples, queries};
use crate::statement::page::Block;
use crate::statement::sections::Sections;
use crate::statement::sentence::{Part, Sentence};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Statement,
    Samples,
}

fn drawn_in(blocks: &[Block]) -> Vec<&str> {
    blocks
        .iter()
        .filter_map(|block| {
            if let Block::Lines(lines) = block {
                Some(lines.as_str())
            } else {
                None
            }
        })
        .collect()
}

/// The best reading of the statement, if one fits, and then the best guess from the samples.
pub fn read(
    sections: &Sections,
    sentences: &[Sentence],
) -> impl Iterator<Item = (Layout, Vec<Seen>, Origin)> {
    let samples: Vec<Words> = sections
        .samples
        .iter()
        .map(|sample| words(&sample.input))
        .collect();
    let formats = drawn_in(&sections.input);
    let in_part = |part: Part| {
        queries::in_sentences(
            sentences
                .iter()
                .enumerate()
                .filter(|(_, sentence)| sentence.part == part),
        )
    };
    let found = [
        queries::in_formats(formats.get(1..).unwrap_or_default()),
        in_part(Part::Input),
        in_part(Part::Legend),
        queries::in_formats(&drawn_in(&sections.legend)),
        queries::in_words(sentences),
    ];
    let queries = found
        .into_iter()
        .find(|queries| !queries.is_empty())
        .unwrap_or_default();
    let prose = Prose::new(sentences);
    let drawn = readings(|choices| format_block::read(&formats, &queries, choices));
    let told = readings(|choices| prose.read(&queries, choices));
    let mut layouts = drawn
        .chain(told)
        .filter(|layout| (1..=MAX_VALUES).contains(&layout.values.len()));
    let fitting = layouts.find_map(|mut layout| {
        fit(&mut layout, &samples).map(|seen| (layout, seen, Origin::Statement))
    });
    let guessed = std::iter::once_with(move || from_samples::guess(&samples)).flatten();
    fitting
        .into_iter()
        .chain(guessed.map(|(layout, seen)| (layout, seen, Origin::Samples)))
}
