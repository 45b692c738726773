//! Replaces the names in a formula with the values of the layout.

use crate::statement::formula::{Name, Term};
use crate::statement::layout::{BlockId, BlockKind, Layout, Place, Shape};

/// Decides between values with the same name.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub layout: &'a Layout,
    /// For a sentence of the input section: its number. It speaks of the latest such values.
    pub sentence: Option<usize>,
    /// The kind of query that the sentence speaks of.
    pub branch: Option<BlockId>,
}

impl Scope<'_> {
    fn branch_of(&self, place: &Place) -> Option<BlockId> {
        let block = self.layout.values[place.id].block;
        (self.layout.blocks[block].kind == BlockKind::Branch).then_some(block)
    }

    pub fn places(&self, name: &Name) -> Vec<Place> {
        let mut places = self.layout.lookup(name);
        if places
            .iter()
            .any(|place| self.branch.is_some() && self.branch_of(place) == self.branch)
        {
            places.retain(|place| self.branch_of(place) == self.branch);
        }
        let sentence = |place: &Place| self.layout.values[place.id].sentence;
        let earlier = places
            .iter()
            .map(sentence)
            .filter(|&own| Some(own) <= self.sentence);
        if let Some(latest) = earlier.max() {
            let is_shared = Some(latest) != self.sentence;
            places.retain(|place| {
                let is_sibling = self.branch_of(place).is_some()
                    || self.layout.values[place.id]
                        .indices
                        .iter()
                        .any(Option::is_some);
                sentence(place) == latest || (is_shared && is_sibling && sentence(place) < latest)
            });
        }
        places
    }

    /// One term for each value that the names can stand for. Empty if a name is unknown.
    pub fn resolve(&self, term: &Term) -> Vec<Term> {
        let names = term.parts().into_iter().filter_map(|part| match part {
            Term::Name(name) => Some(self.places(name)),
            _ => None,
        });
        match names
            .rev()
            .max_by_key(Vec::len)
            .filter(|places| places.len() > 1)
        {
            Some(places) => places
                .iter()
                .filter_map(|lead| self.replace(term, Some(lead)))
                .collect(),
            None => Vec::from_iter(self.replace(term, None)),
        }
    }

    /// Of several values, the one that goes with `lead` is taken.
    fn replace(&self, term: &Term, lead: Option<&Place>) -> Option<Term> {
        let replace = |term: &Term| self.replace(term, lead);
        match term {
            Term::Name(name) => self.replace_name(name, lead),
            Term::Call("bars", inner) => {
                let inner = replace(&inner[0])?;
                let is_list = Place::of(&inner).is_some_and(|place| {
                    place.element == Term::Dots && self.layout.values[place.id].is_word()
                });
                Some(inner.inside(if is_list { "len" } else { "abs" }))
            }
            Term::Binary(" ", sides) => Some(replace(&sides[0])?.join("*", replace(&sides[1])?)),
            Term::Value(..) => Some(term.clone()),
            Term::Dots => None,
            _ => term.map(replace),
        }
    }

    fn replace_name(&self, name: &Name, lead: Option<&Place>) -> Option<Term> {
        let (layout, whole) = (self.layout, Term::Name(name.clone()));
        let mut places = self.places(name);
        if layout.is_free(&whole)
            && places
                .iter()
                .all(|place| !layout.values[place.id].indices.is_empty())
            && (matches!(&*name.base, "i" | "j") || (name.base == "k" && places.is_empty()))
        {
            return Some(whole);
        }
        if let Some(lead) = lead {
            places.retain(|place| {
                self.branch_of(place)
                    .is_none_or(|own| self.branch_of(lead).is_none_or(|branch| own == branch))
            });
            let kin = |place: &Place| {
                (
                    layout.values[place.id].block,
                    layout.values[place.id]
                        .indices
                        .iter()
                        .flatten()
                        .collect::<Vec<_>>(),
                )
            };
            places.sort_by_key(|place| {
                (
                    place.id != lead.id,
                    kin(place) != kin(lead),
                    kin(place).1 != kin(lead).1,
                )
            });
        }
        let Some(Place { id, round, element }) = places.into_iter().next() else {
            let shape = Shape::Word(Some(whole));
            return match layout.values.iter().position(|value| value.shape == shape) {
                Some(word) => Some(Place::whole(word).term().inside("len")),
                None => self.replace(&layout.as_product(name)?, lead),
            };
        };
        let index = |index: Term| match index {
            _ if index == Term::Dots
                || index
                    .split_offset()
                    .0
                    .is_some_and(|rest| layout.is_free(rest)) =>
            {
                Some(index)
            }
            // Prose may count with a letter that is also a value, as in `a_k`.
            Term::Name(ref letter)
                if self.sentence == Some(layout.values[id].sentence)
                    && letter.indices.is_empty()
                    && self.places(letter).iter().all(|place| place.id > id) =>
            {
                Some(Term::name("i"))
            }
            _ => self.replace(&index, lead),
        };
        Some(
            Place {
                id,
                round: index(round)?,
                element: index(element)?,
            }
            .term(),
        )
    }
}
