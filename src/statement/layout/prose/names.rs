//! Gives names to values, and adds the values that are only named.

use super::mentions::{bounded_names, is_length_in};
use super::reader::Reader;
use crate::statement::formula::{Name, Term};
use crate::statement::layout::format_block::{Cell, cells};
use crate::statement::layout::model::{BlockKind, Shape, Value};
use crate::statement::layout::queries::{self};
use crate::statement::pattern::pattern;
use crate::statement::sentence::names;

impl Reader<'_> {
    /// The terms of a `V`, or of code such as `l r`.
    fn terms(&self, place: usize) -> Vec<Term> {
        match self.sentence.terms(place) {
            [Term::Text(text)] if text.contains(' ') => queries::names_in(text)
                .into_iter()
                .flatten()
                .map(Term::Name)
                .collect(),
            terms => {
                // In "integers n and m, n is …", the list ends before the second n.
                let terms: Vec<&Term> = terms.iter().flat_map(flatten).collect();
                let is_new = |&(place, term): &(usize, &&Term)| {
                    !terms[..place].contains(term) || **term == Term::Dots
                };
                terms
                    .iter()
                    .enumerate()
                    .take_while(is_new)
                    .map(|(_, term)| (*term).clone())
                    .collect()
            }
        }
    }

    pub fn names(&mut self, place: usize) {
        let terms = self.terms(place);
        let shape = &self.sentence.shape;
        let is_length =
            pattern!("(length|size|most|least|than|to|from|between|exactly|vertex|node|city) $")
                .is_match(&shape[..place]);
        if is_length
            || !names(&terms).is_some_and(|names| names.iter().all(|name| self.is_new(name)))
        {
            return;
        }
        let spaced: Vec<(Term, bool)> = terms.into_iter().map(|term| (term, true)).collect();
        let Some(cells) = cells(&spaced) else { return };
        let mut unnamed = self.unnamed();
        let is_announced = self.amount.is_some_and(|end| place <= end + 2);
        if unnamed.is_empty() && !self.is_listing && !(self.is_new_line && is_announced) {
            return;
        }
        // "The line contains the array a: n integers a_1, …" only mentions a.
        let comes_with_index = |cell: &Cell| {
            cell.first.indices.is_empty()
                && self.indexed.iter().any(|(number, at, base)| {
                    *base == cell.first.base
                        && (*number, *at) > (self.number, place)
                        && *number <= self.number + 1
                })
        };
        let is_mention = cells.iter().all(comes_with_index)
            && !pattern!("(string|word)s? $").is_match(&shape[..place]);
        if unnamed.is_empty() && !is_announced && !self.choices.prefer(!is_mention) {
            return;
        }
        // "three integers a_1, …, a_3", or a word that turns out to be a row.
        if cells.iter().any(|cell| cell.run.is_some())
            || (cells.len() > unnamed.len() && is_announced)
        {
            while unnamed.len() > cells.len() {
                self.remove_last();
                unnamed.pop();
            }
        }
        if cells.len() > unnamed.len() && !self.is_listing {
            return;
        }
        for (place, cell) in cells.iter().enumerate() {
            let id = unnamed.get(place).copied().unwrap_or_else(|| {
                self.add(Shape::Single);
                self.layout.values.len() - 1
            });
            let is_in_list = matches!(
                self.layout.blocks[self.layout.values[id].block].kind,
                BlockKind::Lines(_)
            );
            let is_column = cell.run.as_ref().is_some_and(|(_, length)| {
                is_in_list
                    && cell.first.indices.len() == 1
                    && self.layout.count(self.block) == Some(length)
            });
            // In `p_x, p_y`, the letters tell two values apart.
            let is_label = |at: usize| {
                cells.iter().any(|other| {
                    other.first.base == cell.first.base
                        && other.first.indices.get(at) != cell.first.indices.get(at)
                })
            };
            let is_free: Vec<bool> = cell
                .first
                .indices
                .iter()
                .enumerate()
                .map(|(at, index)| self.varies(index) && !is_label(at))
                .collect();
            // "The line contains the permutation p_i" has no count.
            let is_list = cells.len() == 1
                && is_free == [true]
                && cell.run.is_none()
                && !is_in_list
                && self.layout.values[id].shape == Shape::Single;
            let count = (is_list && self.choices.prefer(false))
                .then(|| self.unused_count())
                .flatten();
            let value = &mut self.layout.values[id];
            if let Some(count) = count {
                (value.shape, value.has_inner_index) = (Shape::Row(count), true);
            }
            let along = cell.run.as_ref().map(|(place, _)| *place);
            value.rename(&cell.first, |place, _| {
                along == Some(place) || is_free[place]
            });
            let Some((along, length)) = &cell.run else {
                continue;
            };
            if let (None, first) = cell.first.indices[*along].split_offset() {
                value.first_index = first;
            }
            value.has_inner_index = !is_column;
            value.shape = match &value.shape {
                Shape::Row(_) | Shape::Single if is_column && self.choices.prefer(true) => {
                    Shape::Single
                }
                Shape::Single => Shape::Row(length.clone()),
                Shape::Word(None) if !is_column => Shape::Word(Some(length.clone())),
                known => known.clone(),
            };
        }
    }

    fn varies(&self, index: &Term) -> bool {
        let is_letter = |letter: &str| *index == Term::name(letter);
        self.layout.is_free(index)
            || is_letter("ij")
            || (matches!(self.kind(), BlockKind::Lines(_)) && ["j", "k"].into_iter().any(is_letter))
    }

    /// Names in brackets can only name the values that are already there.
    pub fn name_earlier(&mut self, place: usize) {
        let was_listing = std::mem::replace(
            &mut self.is_listing,
            self.is_new_line && self.amount.is_some(),
        );
        self.names(place);
        self.is_listing = was_listing;
    }

    /// "the number of cases (1 ≤ t ≤ 10)" gives the name only in its bounds.
    pub fn relations(&mut self, place: usize) {
        let mut new: Vec<&Name> = bounded_names(self.sentence, place);
        new.retain(|name| {
            self.is_new(name)
                && !self.layout.is_length_name(name)
                && !(self.layout.values.last().is_some_and(Value::is_word)
                    && is_length_in(self.sentence, name))
        });
        let mut unnamed = self.unnamed();
        if unnamed.is_empty() && self.is_listing && (self.is_new_line || self.choices.prefer(false))
        {
            for name in &new {
                let is_word = self
                    .sentence
                    .chains(place)
                    .iter()
                    .flat_map(|chain| chain.groups.concat())
                    .any(|term| term == Term::Name((*name).clone()).inside("bars"));
                self.add(if is_word && self.sentence.shape.contains("string") {
                    Shape::Word(None)
                } else {
                    Shape::Single
                });
            }
            unnamed = self.unnamed();
        }
        if new.len() == unnamed.len() {
            for (name, id) in new.into_iter().zip(unnamed) {
                let is_row = self.layout.values[id].is_row();
                self.layout.values[id]
                    .rename(name, |_, index| is_row || matches!(index, Term::Name(_)));
            }
        }
    }
}

fn flatten(term: &Term) -> Vec<&Term> {
    match term {
        Term::Call("tuple", inner) => inner.iter().flat_map(flatten).collect(),
        _ => term.operands(" "),
    }
}
