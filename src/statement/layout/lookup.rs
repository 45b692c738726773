//! Finds the values that a name in a formula stands for.

use super::model::{Layout, Shape, Value, ValueId};
use crate::statement::formula::{Name, Term};

/// A value, and the indices that a formula gives it. A missing index is [`Term::Dots`].
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub id: ValueId,
    pub round: Term,
    pub element: Term,
}

impl Place {
    pub fn whole(id: ValueId) -> Self {
        Self {
            id,
            round: Term::Dots,
            element: Term::Dots,
        }
    }

    pub fn of(term: &Term) -> Option<Self> {
        let Term::Value(id, indices) = term else {
            return None;
        };
        let [round, element] = indices.clone().try_into().ok()?;
        Some(Self {
            id: *id,
            round,
            element,
        })
    }

    pub fn term(self) -> Term {
        Term::Value(self.id, vec![self.round, self.element])
    }
}

/// How well a name fits a value. The best fit wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    /// `a_i` stands for `a_1` and `a_2`.
    Family,
    /// One of the two has more indices.
    Loose,
}

impl Layout {
    /// Whether an index is a letter such as `i`, which is no value of the input.
    pub fn is_free(&self, index: &Term) -> bool {
        let Term::Name(name) = index else {
            return false;
        };
        let is_own = |value: &Value| {
            value.base == name.base && value.indices.is_empty() && value.shape == Shape::Single
        };
        let is_letter = name.indices.is_empty() && name.base.trim_end_matches('\'').len() == 1;
        is_letter
            && name.base.starts_with(char::is_lowercase)
            && (name.base == "i" || !self.values.iter().any(is_own))
    }

    pub fn lookup(&self, name: &Name) -> Vec<Place> {
        let is_known = self.values.iter().any(|value| value.base == name.base);
        let has_base = |value: &Value| match is_known {
            true => value.base == name.base,
            false => value.base.eq_ignore_ascii_case(&name.base) && !name.indices.is_empty(),
        };
        let ids = (0..self.values.len()).filter(|&id| has_base(&self.values[id]));
        let fits: Vec<(Fit, Place)> = ids.filter_map(|id| self.fit(id, name)).collect();
        let best = fits.iter().map(|(fit, _)| *fit).min();
        fits.into_iter()
            .filter(|(fit, _)| Some(*fit) == best)
            .map(|(_, place)| place)
            .collect()
    }

    fn fit(&self, id: ValueId, name: &Name) -> Option<(Fit, Place)> {
        let value = &self.values[id];
        let is_list = value.is_row() || value.is_word();
        let is_grid = is_list
            && self.list_of(id).is_some()
            && match &name.indices[..] {
                [Term::Name(index)] => matches!(&*index.base, "ij" | "ji" | "ii"),
                _ => false,
            };
        let given = name.indices_as(if is_grid { 2 } else { value.indices.len() });
        let mut fit = if given.len() == value.indices.len() {
            Fit::Exact
        } else {
            Fit::Loose
        };
        if given.len() > value.indices.len() && !is_list && self.repeat_of(id).is_none() {
            return None;
        }
        let mut varying = Vec::new();
        for (place, index) in given.into_iter().enumerate() {
            match value.indices.get(place) {
                Some(Some(fixed)) if *fixed == index => {}
                Some(Some(_)) if self.is_free(&index) => fit = fit.max(Fit::Family),
                Some(Some(_)) => return None,
                _ => varying.push(index),
            }
        }
        let own = value.indices.iter().filter(|index| index.is_none()).count();
        let needed = match value.has_inner_index {
            true if is_grid => 2,
            true => own.max(1),
            false => own.max(usize::from(self.list_of(id).is_some())) + 1,
        };
        let has_element = is_list && varying.len() >= needed;
        let element = varying.pop_if(|_| has_element).unwrap_or(Term::Dots);
        let round = varying.pop().unwrap_or(Term::Dots);
        Some((fit, Place { id, round, element }))
    }

    /// A product such as `nm`, or `n_m` where copying has left the reader to guess.
    pub fn as_product(&self, name: &Name) -> Option<Term> {
        let letters = name
            .base
            .chars()
            .map(|letter| Term::name(&letter.to_string()));
        let factors: Vec<Term> = letters.chain(name.indices.iter().cloned()).collect();
        let is_known =
            |factor: &Term| matches!(factor, Term::Name(name) if !self.lookup(name).is_empty());
        if factors.len() < 2 || !factors.iter().all(is_known) {
            return None;
        }
        factors
            .into_iter()
            .reduce(|product, factor| product.join("*", factor))
    }

    /// Whether the name is the length of a word, as in "a string of n characters".
    pub fn is_length_name(&self, name: &Name) -> bool {
        let shape = Shape::Word(Some(Term::Name(name.clone())));
        self.values.iter().any(|value| value.shape == shape)
    }

    /// The value that a name in a length or a count means: the last one before `next`.
    pub fn before(&self, name: &Name, next: ValueId) -> Option<ValueId> {
        self.lookup(name)
            .iter()
            .map(|place| place.id)
            .rfind(|&id| id < next)
    }

    /// The first value that comes in or after a block.
    pub fn first_value(&self, block: usize) -> ValueId {
        let is_inside = |value: &Value| self.encloses(block, value.block);
        self.values
            .iter()
            .position(is_inside)
            .unwrap_or(self.values.len())
    }

    /// A length or a count that stands before the value `next`, with its names looked up.
    pub fn resolve_count(&self, count: &Term, next: ValueId) -> Option<Term> {
        match count {
            Term::Name(name) if name.base == "i" && name.indices.is_empty() => Some(count.clone()),
            Term::Name(name) => match self.before(name, next) {
                Some(id) if self.values[id].is_row() => Some(
                    Place {
                        element: Term::name("i"),
                        ..Place::whole(id)
                    }
                    .term(),
                )
                .filter(|_| !name.indices.is_empty()),
                Some(id) => Some(Place::whole(id).term()),
                None => self.resolve_count(&self.as_product(name)?, next),
            },
            Term::Call("bars", inner) => Some(self.resolve_count(&inner[0], next)?.inside("len")),
            Term::Value(..) => Some(count.clone()),
            _ => count.map(|child| self.resolve_count(child, next)),
        }
    }
}
