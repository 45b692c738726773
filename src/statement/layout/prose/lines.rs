//! Follows the phrases that move to another line or start a repeat.

use super::reader::Reader;
use crate::statement::formula::Term;
use crate::statement::layout::model::{BlockKind, Shape, TOP, Value};
use crate::statement::pattern::pattern;

impl Reader<'_> {
    /// Gives a value to a line that "contains the sequence", with no name and no number.
    pub fn fill_line(&mut self) {
        let Some((number, place, sentence)) = self.announced.take().filter(|_| self.is_new_line)
        else {
            return;
        };
        let is_list = pattern!("sequence|array|numbers|integers|elements|values|permutation")
            .is_match(&sentence.shape)
            && !sentence.shape.contains("characters");
        let shape = match self.choices.pick(3) {
            2 => None,
            option if (option == 0) == is_list => self.unused_count().map(Shape::Row),
            _ => Some(Shape::Single),
        };
        if let Some(shape) = shape {
            let value = self.layout.add_value(self.block, shape, &sentence.text);
            (value.sentence, value.place, value.ends_line) = (number, place, true);
        }
    }

    /// Leaves a repeat of lines. If nothing has said what they hold, the samples must decide.
    pub fn close_lines(&mut self) {
        if !matches!(self.kind(), BlockKind::Lines(_)) {
            return;
        }
        if self.is_empty() {
            let source = self.layout.blocks[self.block].source.clone();
            let count = self
                .unused_count()
                .or(self.layout.count(self.block).cloned());
            let shapes = match self.choices.pick(5) {
                4 => Vec::from_iter(count.map(Shape::Row)),
                option => vec![
                    Shape::Single;
                    if source.contains("edges") {
                        [2, 3, 1, 4][option]
                    } else {
                        option + 1
                    }
                ],
            };
            let sentence = self.opened;
            shapes.into_iter().for_each(|shape| {
                self.layout.add_value(self.block, shape, &source).sentence = sentence
            });
        }
        self.block = self.layout.blocks[self.block].parent;
    }

    /// The last single value in sight that counts nothing yet, or in a later reading another one.
    pub fn unused_count(&mut self) -> Option<Term> {
        let is_free = |value: &&Value| {
            let is_plain =
                value.shape == Shape::Single && value.indices.is_empty() && !value.base.is_empty();
            let name = Term::name(&value.base);
            is_plain
                && self.layout.encloses(value.block, self.block)
                && !self
                    .layout
                    .counts()
                    .any(|count| count.parts().contains(&&name))
        };
        let free: Vec<&Value> = self.layout.values.iter().rev().filter(is_free).collect();
        Some(Term::name(&free.get(self.choices.pick(free.len()))?.base))
    }

    pub fn start_tests(&mut self) {
        let [only] = &mut self.layout.values[..] else {
            return;
        };
        if self.layout.blocks.len() == 1
            && only.shape == Shape::Single
            && pattern!(TESTS).is_match(&self.sentence.shape)
            && *self
                .has_tests
                .get_or_insert_with(|| self.choices.prefer(true))
        {
            if only.base.is_empty() {
                only.base = "t".to_owned();
            }
            let count = Term::name(&only.base);
            self.open(BlockKind::Groups(count));
            self.new_line();
        }
    }

    pub fn group(&mut self) {
        self.start_tests();
        match self.kind().clone() {
            BlockKind::Groups(_) if self.is_empty() => {}
            BlockKind::Lines(count) if self.is_empty() => {
                // "The next 2q lines" are q groups of two lines.
                let count = match count {
                    Term::Binary(" " | "*", sides) if sides[0].constant().is_some() => {
                        sides[1].clone()
                    }
                    count => count,
                };
                self.layout.blocks[self.block].kind = BlockKind::Groups(count);
            }
            _ if self.layout.values.is_empty() || !self.choices.prefer(true) => self.close_lines(),
            _ => {
                self.close_lines();
                if let Some(count) = self.unused_count() {
                    self.open(BlockKind::Groups(count));
                }
            }
        }
        self.new_line();
    }

    pub fn lines(&mut self, start: usize, end: usize) {
        let sentence = self.sentence;
        let Some(count) = sentence
            .places("VEN", start..end)
            .first()
            .and_then(|&place| sentence.amount(place))
        else {
            return;
        };
        self.start_tests();
        let is_more = matches!(self.kind(), BlockKind::Lines(_))
            && pattern!("(and|then|finally) $").is_match(&sentence.shape[..start])
            && self.opened == self.number;
        let is_same = !is_more
            && self.layout.count(self.block).is_some_and(|own| {
                *own == count || (self.is_empty() && count.parts().contains(&own))
            });
        let is_fixed = count.constant().is_some();
        let is_mentioned = pattern!("(these|those|after the) $").is_match(&sentence.shape[..start]);
        let is_index = self
            .layout
            .resolve_count(&count, usize::MAX)
            .is_none_or(|count| count.parts().contains(&&Term::name("i")));
        let is_unnamed = self
            .layout
            .values
            .last()
            .is_some_and(|last| last.base.is_empty());
        let is_open = is_mentioned
            || is_index
            || (is_same && (self.is_empty() || (is_unnamed && self.choices.prefer(false))));
        // "The input consists of two lines" only counts the lines that are told next.
        let is_overview = pattern!(
            r"^.{0,40}(test|case|input|description|set).{0,20}",
            r"(consists of|contains|by|has) (exactly )?$"
        )
        .is_match(&sentence.shape[..start]);
        if !is_open && (!is_fixed || self.choices.prefer(!is_overview)) {
            self.close_lines();
            self.open(BlockKind::Lines(count));
        }
        self.new_line();
    }

    pub fn same_lines(&mut self) {
        let is_repeat =
            matches!(self.kind(), BlockKind::Lines(_)) || (self.block != TOP && self.is_empty());
        self.restates = is_repeat && !self.is_empty();
        if let Some(count) = self.fixed_lines.take().filter(|_| self.is_empty()) {
            self.open(BlockKind::Lines(count));
        } else if !is_repeat
            && self.choices.prefer(true)
            && let Some(count) = self.unused_count()
        {
            self.open(BlockKind::Lines(count));
        }
        if self.is_empty() {
            self.new_line();
        }
    }

    pub fn line(&mut self, phrase: &str) {
        let is_in_lines = matches!(self.kind(), BlockKind::Lines(_));
        if is_in_lines
            && self.is_empty()
            && phrase.starts_with("first")
            && self.choices.prefer(true)
        {
            return self.group();
        }
        if is_in_lines && pattern!("^(one|a|single|only) ").is_match(phrase) {
            return;
        }
        if phrase.starts_with("first")
            && self.block == TOP
            && self.layout.values.len() == 1
            && self.choices.prefer(true)
        {
            return self.group();
        }
        self.close_lines();
        let is_in_groups = self.block != TOP && !self.is_empty();
        if is_in_groups
            && pattern!("^(next|last|final|following)").is_match(phrase)
            && self.choices.prefer(false)
        {
            self.block = self.layout.blocks[self.block].parent;
        }
        self.new_line();
    }
}

const TESTS: &str = concat!(
    r"(number|amount|count) of (the )?(input )?",
    r"(test ?cases|tests|cases|test|sets|data ?sets|scenarios)\b",
    r"|^(in |for )?each test ?case\b"
);
