//! The layout so far, and the place in the text.

use crate::statement::formula::{Name, Term};
use crate::statement::layout::choices::Choices;
use crate::statement::layout::model::{BlockId, BlockKind, Item, Layout, Value};
use crate::statement::sentence::{Sentence, names};

pub struct Reader<'a> {
    pub layout: Layout,
    pub block: BlockId,
    pub choices: &'a mut Choices,
    pub indexed: &'a [(usize, usize, String)],
    pub sentence: &'a Sentence,
    pub number: usize,
    /// Where the current phrase starts.
    pub place: usize,
    /// The number of the sentence that started the last repeat.
    pub opened: usize,
    /// Whether a line has been announced, and has no values yet.
    pub is_new_line: bool,
    /// Whether the sentence is listing values at this point.
    pub is_listing: bool,
    /// Where the last phrase like "two integers" ended.
    pub amount: Option<usize>,
    /// The number of the sentence that said "the next line contains", the place of these words, and
    /// the sentence. `None` once a value has followed.
    pub announced: Option<(usize, usize, &'a Sentence)>,
    /// Whether the sentence speaks again of lines whose values are known.
    pub restates: bool,
    /// The number in "each test case consists of four lines".
    pub fixed_lines: Option<Term>,
    /// Whether the first value counts test cases, once the text has suggested it.
    pub has_tests: Option<bool>,
}

impl Reader<'_> {
    pub fn kind(&self) -> &BlockKind {
        &self.layout.blocks[self.block].kind
    }

    pub fn is_empty(&self) -> bool {
        self.layout.blocks[self.block].items.is_empty()
    }

    pub fn new_line(&mut self) {
        self.layout.end_line();
        (self.is_new_line, self.is_listing) = (true, false);
    }

    pub fn open(&mut self, kind: BlockKind) {
        self.opened = self.number;
        self.block = self.layout.add_block(self.block, kind, &self.sentence.text);
    }

    /// Whether a name has not been given to a value in sight. On a new line, the names of an
    /// earlier repeat may be used again.
    pub fn is_new(&self, name: &Name) -> bool {
        let is_reusable = self.is_new_line
            || self
                .layout
                .values
                .last()
                .is_some_and(|last| last.base.is_empty() && last.sentence == self.number);
        let is_taken = |value: &Value| {
            let is_fixed = |(own, given): (&Option<Term>, &Term)| {
                own.as_ref().is_some_and(|own| {
                    own != given
                        && (!self.layout.is_free(given)
                            || (value.block != self.block && self.amount.is_some()))
                })
            };
            let is_same = value.base == name.base
                && value.indices.is_empty() == name.indices.is_empty()
                && !value.indices.iter().zip(&name.indices).any(is_fixed);
            let is_alike = value.base == name.base
                && !is_reusable
                && (value.indices.is_empty() != name.indices.is_empty())
                && !self.is_listing;
            (is_same || is_alike)
                && (!is_reusable
                    || self.layout.encloses(value.block, self.block)
                        && !(value.is_row() && self.amount.is_some()))
        };
        let is_index = matches!(&*name.base, "i" | "j")
            && name.indices.is_empty()
            && (self.amount.is_none() || self.unnamed().is_empty());
        !is_index
            && !self.layout.values.iter().any(is_taken)
            && self
                .layout
                .as_product(name)
                .is_none_or(|_| self.amount.is_some())
    }

    pub fn has_new_names(&self, place: usize) -> bool {
        names(self.sentence.terms(place))
            .is_some_and(|names| names.iter().all(|name| self.is_new(name)))
    }

    /// The values at the end that have no name yet.
    pub fn unnamed(&self) -> Vec<usize> {
        let values = &self.layout.values;
        let is_open = |value: &&Value| {
            value.base.is_empty()
                && values.last().is_some_and(|last| {
                    (value.sentence, value.block) == (last.sentence, last.block)
                })
        };
        let count = values.iter().rev().take_while(is_open).count();
        let is_recent = !self.is_new_line
            && values
                .last()
                .is_some_and(|last| last.sentence + 2 >= self.number);
        (values.len() - count..values.len())
            .filter(|_| is_recent)
            .collect()
    }

    /// Removes the values at the end of the current block.
    pub fn clear_block(&mut self) {
        while self
            .layout
            .values
            .last()
            .is_some_and(|last| last.block == self.block)
        {
            self.remove_last();
        }
    }

    pub fn remove_last(&mut self) {
        if let Some(last) = self.layout.values.pop() {
            let item = Item::Value(self.layout.values.len());
            self.layout.blocks[last.block]
                .items
                .retain(|own| *own != item);
        }
    }
}
