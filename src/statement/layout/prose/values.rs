//! Adds the values that a phrase such as "two integers" announces.

use super::events::NOUNS;
use super::reader::Reader;
use crate::statement::formula::Term;
use crate::statement::layout::model::{BlockKind, Shape, Value};
use crate::statement::pattern::pattern;

impl Reader<'_> {
    pub fn add(&mut self, shape: Shape) -> &mut Value {
        let is_later = self
            .layout
            .values
            .last()
            .is_some_and(|last| last.sentence != self.number);
        let is_own_count = match &shape {
            Shape::Row(Term::Name(name)) => self
                .layout
                .before(name, usize::MAX)
                .is_some_and(|id| self.layout.values[id].block == self.block),
            _ => false,
        };
        let is_next = pattern!("^(then|finally|after|next|last)").is_match(&self.sentence.shape)
            && !is_own_count;
        let is_vague = self
            .layout
            .values_in(self.block)
            .iter()
            .all(|&id| self.layout.values[id].indices.is_empty());
        if is_later
            && std::mem::take(&mut self.restates)
            && self.layout.values_in(self.block).len() == self.layout.blocks[self.block].items.len()
            && self.choices.prefer(is_vague && !is_own_count)
        {
            self.clear_block();
        }
        if is_later
            && !self.is_new_line
            && !self.is_empty()
            && matches!(self.kind(), BlockKind::Lines(_))
            && self.choices.prefer(is_next)
        {
            self.close_lines();
        }
        if is_later {
            self.layout.end_line();
        }
        (self.is_new_line, self.announced) = (false, None);
        let value = self
            .layout
            .add_value(self.block, shape, &self.sentence.text);
        (value.sentence, value.place) = (self.number, self.place);
        value
    }

    /// "n integers" or "a string". The values get their names later.
    pub fn amount(&mut self, start: usize, end: usize) {
        let (sentence, shape) = (self.sentence, &self.sentence.shape);
        let Some(found) = pattern!(NOUNS, "$").captures(&shape[start..end]) else {
            return;
        };
        let is_passive = pattern!(
            r"^(V )?(\( [^()]*\) )?(, )?",
            r"((is|are|will be) (also )?(given|written|listed|provided)",
            r"|(will )?follows?)\b"
        )
        .is_match(&shape[end..]);
        let is_next = self.is_new_line
            && (self.has_new_names(end)
                || pattern!(r"line (, |— |: )?$").is_match(&shape[..start]));
        let is_added = is_passive
            || is_next
            || (pattern!("(and|by|then) $").is_match(&shape[..start]) && self.has_new_names(end));
        let is_said = pattern!("^(of|in|on|at) ").is_match(&shape[end..]) && &found[1] == "number";
        let last = self
            .layout
            .values
            .last()
            .filter(|last| last.sentence == self.number && !self.is_new_line);
        let is_letters = pattern!("character|symbol|letter|digit|char|bit").is_match(&found[1]);
        let explains = last.is_some()
            && !pattern!("(and|by|then|,|follows?|contains|continues with|space|go|come) $")
                .is_match(&shape[..start])
            && !(self.has_new_names(end) && self.amount.is_none());
        if !(self.is_listing || is_added)
            || is_said
            || explains
            || (is_letters && last.is_some_and(Value::is_word))
        {
            return;
        }
        self.is_listing = true;
        let is_word = matches!(&found[1], "string" | "word");
        let one = if is_word {
            Shape::Word(None)
        } else {
            Shape::Single
        };
        // "a 6-character string"
        if is_letters && pattern!("^(string|word) ").is_match(&shape[end..]) {
            return;
        }
        let amount = sentence
            .amount(start)
            .or((found[2].is_empty() && &found[1] != "pair").then(|| Term::integer(1)));
        let is_known = !self.is_new_line;
        if amount
            .as_ref()
            .is_none_or(|amount| amount.constant().is_some())
            && is_known
            && !is_added
            && !self.has_new_names(end)
            && last.is_none()
        {
            return;
        }
        // Without a name or a new line, it may speak of values that are already there.
        if !self.is_new_line && !self.has_new_names(end) && !self.choices.prefer(true) {
            return;
        }
        self.amount = Some(end);
        let Some(amount) = amount else { return };
        match amount.constant() {
            _ if &found[1] == "pair" && amount.constant() == Some(1.0) => {}
            Some(count @ 1.0..=8.0)
                if !is_letters || count == 1.0 || self.choices.prefer(self.has_new_names(end)) =>
            {
                for _ in 0..count as usize {
                    self.add(one.clone());
                }
            }
            _ if self.layout.count(self.block) == Some(&amount)
                && self.is_empty()
                && self.choices.prefer(is_word || &found[1] == "pair") =>
            {
                (0..1 + usize::from(&found[1] == "pair")).for_each(|_| _ = self.add(one.clone()));
            }
            _ if is_word || &found[1] == "pair" => {
                self.open(BlockKind::Lines(amount));
                (0..2 - usize::from(is_word)).for_each(|_| _ = self.add(one.clone()));
                self.block = self.layout.blocks[self.block].parent;
            }
            _ if self.choices.prefer(is_letters) => _ = self.add(Shape::Word(Some(amount))),
            _ => _ = self.add(Shape::Row(amount)),
        }
    }
}
