//! Goes through the sentences, and passes each phrase to the reader.

use super::events::{Event, events};
use super::mentions::name_from_constraints;
use super::reader::Reader;

use crate::statement::layout::choices::Choices;
use crate::statement::layout::model::MAX_VALUES;
use crate::statement::layout::model::{BlockKind, Layout, TOP};
use crate::statement::layout::queries::{self, Query};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Part, Sentence, names};

/// The sentences of a statement, with the events of those in the input section.
pub struct Prose<'a> {
    sentences: &'a [Sentence],
    events: Vec<Vec<(usize, Event, usize)>>,
    /// The names that have an index, each after the number of its sentence and its place there.
    indexed: Vec<(usize, usize, String)>,
}

impl<'a> Prose<'a> {
    pub fn new(sentences: &'a [Sentence]) -> Self {
        let promise = pattern!(
            r"^(it is (also )?guar|you (may|can) assume|if |note |guar|in other words|here )"
        );
        let tells_format = |sentence: &Sentence| {
            sentence.part == Part::Input && !promise.is_match(&sentence.shape)
        };
        let events = sentences.iter().map(|sentence| {
            if tells_format(sentence) {
                events(sentence)
            } else {
                Vec::new()
            }
        });
        let mut indexed = Vec::new();
        for (number, sentence) in sentences.iter().enumerate() {
            for place in sentence.places("V", sentence.all()) {
                let names = names(sentence.terms(place))
                    .into_iter()
                    .flatten()
                    .filter(|name| !name.indices.is_empty());
                indexed.extend(names.map(|name| (number, place, name.base.clone())));
            }
        }
        Self {
            sentences,
            events: events.collect(),
            indexed,
        }
    }

    pub fn read(&self, queries: &[Query], choices: &mut Choices) -> Option<Layout> {
        let has_queries = !queries.is_empty() && choices.prefer(true);
        let mut reader = Reader {
            layout: Layout::default(),
            block: TOP,
            choices,
            indexed: &self.indexed,
            sentence: self.sentences.first()?,
            number: 0,
            place: 0,
            opened: 0,
            is_new_line: true,
            is_listing: false,
            amount: None,
            announced: None,
            restates: false,
            fixed_lines: None,
            has_tests: None,
        };
        for (number, sentence) in self.sentences.iter().enumerate() {
            (reader.sentence, reader.number, reader.amount) = (sentence, number, None);
            // A list may go on in items below a colon.
            let is_item = number > 0
                && pattern!("[:,;] $").is_match(&self.sentences[number - 1].shape)
                && pattern!(r"^V (\( [^()]*\) )?(:|—)").is_match(&sentence.shape);
            reader.is_listing = is_item
                && (reader.is_new_line
                    || reader.choices.prefer(false)
                    || reader.layout.values.last().is_some_and(|last| {
                        last.sentence + 1 == number && last.source.starts_with(&last.base)
                    }));
            reader.restates = false;
            if sentence.shape.contains("each test") {
                reader.start_tests();
            }
            let shows_query = has_queries
                && queries.iter().any(|query| query.sentence == number)
                && sentence.part == Part::Input;
            for &(start, event, end) in &self.events[number] {
                if !shows_query || event < Event::Verb {
                    reader.event(event, start, end);
                }
            }
            reader.start_tests();
            (reader.layout.values.len() <= MAX_VALUES).then_some(())?;
            if shows_query {
                break;
            }
        }
        if has_queries {
            reader.add_queries(queries)?;
        }
        reader.fill_line();
        reader.close_lines();
        reader.layout.end_line();
        let mut layout = reader.layout;
        name_from_constraints(&mut layout, self.sentences);
        let is_complete = layout.blocks.iter().all(|block| !block.items.is_empty());
        is_complete.then_some(layout)
    }
}

impl Reader<'_> {
    fn event(&mut self, event: Event, start: usize, end: usize) {
        let shape = &self.sentence.shape;
        self.place = start;
        let is_aside = shape[..start].matches('(').count() > shape[..start].matches(')').count();
        match event {
            Event::Relations if is_aside => self.relations(start),
            Event::Names if is_aside => self.name_earlier(start),
            _ if is_aside => {}
            // "There are two integers in the first line"
            Event::Line
                if pattern!("(integers?|numbers?|given) (in|on) (the|a) $")
                    .is_match(&shape[..start])
                    && !self.is_new_line => {}
            Event::Group | Event::Lines | Event::Line => {
                self.fill_line();
                match event {
                    Event::Group => self.group(),
                    Event::Lines => self.lines(start, end),
                    _ => self.line(&shape[start..end]),
                }
                let count = self
                    .sentence
                    .places("NE", start..end)
                    .into_iter()
                    .find_map(|place| self.sentence.amount(place));
                self.fixed_lines = count.filter(|_| event == Event::Group);
                let is_one = event != Event::Lines
                    && self.fixed_lines.is_none()
                    && pattern!(r"^ (\w+ ){0,6}?(contains?|has|consists) ").is_match(&shape[end..]);
                self.announced = is_one.then_some((self.number, start, self.sentence));
            }
            Event::SameLines => self.same_lines(),
            Event::Verb if shape[start..end] == *"is" => {
                self.is_listing |= self.is_new_line
                    && pattern!("(lines?|case|them|input) $").is_match(&shape[..start])
            }
            Event::Verb
                if pattern!("(the|all|of) $").is_match(&shape[..start])
                    && shape[start..].starts_with("given") => {}
            Event::Verb => {
                self.is_listing |= self.is_new_line
                    || pattern!("^(followed|then|continues)").is_match(&shape[start..])
                    || self
                        .layout
                        .values
                        .last()
                        .is_some_and(|last| last.sentence != self.number)
            }
            Event::Amount => self.amount(start, end),
            Event::Names => self.names(start),
            Event::Relations => self.relations(start),
            Event::Remark => {
                self.is_listing &= self.is_new_line && !shape[start..].starts_with("if")
            }
        }
    }

    /// Replaces what the last repeat holds with the kinds of queries.
    fn add_queries(&mut self, queries: &[Query]) -> Option<()> {
        if !matches!(self.kind(), BlockKind::Lines(_)) {
            let count = self.unused_count()?;
            self.open(BlockKind::Lines(count));
        }
        self.clear_block();
        self.is_empty()
            .then(|| queries::add(&mut self.layout, self.block, queries))
    }
}
