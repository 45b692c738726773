//! Finds the values that some words of a sentence speak of.

use super::reader::Reader;
use crate::statement::formula::Term;
use crate::statement::layout::{Place, ValueId};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Part, names};

impl Reader<'_> {
    /// The values that the `V` at a place names. `A_1, …, A_N` is all of `A`.
    pub fn named(&self, place: usize) -> Vec<Place> {
        let terms = self.sentence.terms(place);
        let has_dots = terms.iter().any(|term| term.parts().contains(&&Term::Dots));
        let mut places: Vec<Place> = Vec::new();
        for name in names(terms).unwrap_or_default() {
            let resolved = self.scope.resolve(&Term::Name(name.clone()));
            if resolved.is_empty() && !has_dots {
                return Vec::new();
            }
            for place in resolved.iter().filter_map(Place::of) {
                let place = if has_dots {
                    Place::whole(place.id)
                } else {
                    place
                };
                if !places.contains(&place) {
                    places.push(place);
                }
            }
        }
        places
    }

    /// The values that a sentence introduces.
    pub fn declared(&self, sentence: usize) -> Vec<ValueId> {
        let is_own = |&id: &ValueId| {
            self.sentence.part == Part::Input && self.layout.values[id].sentence == sentence
        };
        (0..self.layout.values.len()).filter(is_own).collect()
    }

    /// The place of the `V` that the words at `place` speak of, if the sentence names it.
    pub fn subject_place(&self, place: usize) -> Option<usize> {
        let shape = &self.sentence.shape;
        let is_subject = |&own: &usize| {
            let is_operand = pattern!(
                r"(length|a length of|size|between|than|to|from|most|least|by|[VE] and|every",
                r"|for (each|all|any)) $"
            )
            .is_match(&shape[..own]);
            let is_amount = pattern!(
                r"^V (\w+ ){0,3}(integers|numbers|characters|letters|lines|symbols|strings",
                r"|elements|digits|values)"
            )
            .is_match(&shape[own..])
                && !pattern!(r"^V (are|is|of|with|in|ha(s|ve)|con\w+|only|each|and) ")
                    .is_match(&shape[own..]);
            let is_closed =
                shape[own..place].matches(')').count() > shape[own..place].matches('(').count();
            !is_operand && !is_amount && !is_closed && !self.named(own).is_empty()
        };
        self.sentence
            .places("V", 0..place)
            .into_iter()
            .rfind(is_subject)
    }

    /// The values that the words at `place` speak of: those that the sentence names before them,
    /// or else the latest ones that are `wanted`.
    pub fn subjects(&self, place: usize, wanted: impl Fn(ValueId) -> bool) -> Vec<Place> {
        let named = self
            .subject_place(place)
            .map(|own| self.named(own))
            .unwrap_or_default();
        let own = self.declared(self.number);
        // A value without a name may stand between the name and the words.
        let is_nearer = |&id: &ValueId| {
            self.layout.values[id].base.is_empty()
                && (self.subject_place(place).unwrap_or(usize::MAX)..place)
                    .contains(&self.layout.values[id].place)
        };
        let nearer: Vec<Place> = own
            .iter()
            .copied()
            .filter(|id| is_nearer(id) && wanted(*id))
            .map(Place::whole)
            .collect();
        if !nearer.is_empty() {
            return nearer;
        }
        if named.iter().any(|place| wanted(place.id)) {
            return named.into_iter().filter(|place| wanted(place.id)).collect();
        }
        if !named.is_empty() && own.is_empty() {
            return Vec::new();
        }
        let is_before = |&id: &ValueId| {
            self.sentence.part != Part::Input || self.layout.values[id].sentence <= self.number
        };
        let mut ids: Vec<ValueId> = (0..self.layout.values.len())
            .filter(|id| wanted(*id) && is_before(id))
            .collect();
        let latest = ids.last().map(|&id| self.layout.values[id].sentence);
        let is_plural = own.is_empty()
            && pattern!(
                r"\b(both|(all|the|these|given|input) (strings|words)",
                r"|(each|every|any) (of the )?(string|word)s?",
                r"|all (the )?(given |input )?(numbers|integers|values) in the input)\b"
            )
            .is_match(&self.sentence.shape);
        let is_plural = is_plural
            || (own.is_empty()
                && self.sentence.shape.starts_with("all ")
                && !(0..self.layout.values.len()).any(|id| self.is_many(id)));
        if self.sentence.part == Part::Input && !is_plural {
            ids.retain(|&id| {
                Some(self.layout.values[id].sentence) == latest
                    && (own.is_empty() || own.contains(&id))
            });
        }
        // In "a string of length n and a word of length m", a length is of the nearest value.
        let nearest = ids
            .iter()
            .filter(|id| own.contains(id))
            .map(|&id| self.layout.values[id].place)
            .filter(|&own| own < place)
            .max();
        if pattern!("^(lengths?|(at most |at least |exactly )?[VE]) ")
            .is_match(&self.sentence.shape[place.min(self.rest.len())..])
            && !self.sentence.shape.contains("both")
        {
            ids.retain(|&id| nearest.is_none_or(|nearest| self.layout.values[id].place == nearest));
        }
        ids.into_iter().map(Place::whole).collect()
    }
}
