//! Reads bounds that are given in words, such as "between 1 and n".

use super::comparison::comparison;
use super::fact::Fact;
use super::reader::{Reader, end, start};
use crate::statement::formula::Term;
use crate::statement::pattern::pattern;

impl Reader<'_> {
    /// Facts that compare each of some terms with a term of the sentence.
    pub fn compare(
        &self,
        subjects: &[Term],
        sign: &'static str,
        other: &Term,
    ) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for subject in subjects {
            let resolved = self
                .scope
                .resolve(&comparison(subject.clone(), sign, other.clone())?);
            (!resolved.is_empty()).then_some(())?;
            facts.extend(resolved.into_iter().map(Fact::Holds));
        }
        (!facts.is_empty()).then_some(facts)
    }

    /// Reads "is n" at a place.
    pub fn exactly(&mut self, subjects: &[Term], place: usize) -> Option<Vec<Fact>> {
        let found = pattern!("^(?:(?:is|are|both|each) )*([VEN]) ")
            .captures(&self.sentence.shape[place..])?;
        let facts = self.compare(
            subjects,
            "==",
            &self.sentence.amount(place + start(&found, 1)?)?,
        )?;
        self.use_up(place..place + end(&found));
        Some(facts)
    }

    /// Reads bounds in words that start at `place`, such as "between 1 and n". Uses them up.
    pub fn bounds(&mut self, subjects: &[Term], place: usize) -> Option<Vec<Fact>> {
        let phrase = pattern!(
            r"^(?:(?:is|are|will|be|must|do|does|each|both|all|an?|and|but|,|\(",
            r"|integers?|numbers?|positive|nonnegative|lies?|always|guaranteed to|odd",
            r"|even|one|of them|can|vary|ranges?|ranging|varies|which|that|of which",
            r"|long|characters|letters|strictly|distinct|unique|different) )*",
            r"(?:(?:between|from|(?:in|within)(?: the)? (?:range|limits)",
            r"(?: from| of| between)?) (?P<low>[VEN]|one) (?:and|to|through|up to) ",
            r"(?P<high>[VEN])",
            r"|(?:in|within|from|belongs? to)(?: the)?(?: range| interval| segment)? ",
            r"(?P<interval>E)",
            r"|(?P<most>at most|up to|not? exceed(?:s|ing)?",
            r"|not? (?:be )?(?:more|greater|larger|bigger|longer) tha[nt]",
            r"|(?:less|smaller) (?:than )?or equal(?: to| than)?",
            r"|equal (?:to )?or less than)",
            r"|(?P<least>at least|not? (?:be )?(?:less|smaller|fewer|shorter) than",
            r"|(?:greater|larger) (?:than )?or equal(?: to| than)?)",
            r"|(?P<below>(?:strictly )?(?:less|smaller) than)",
            r"|(?P<above>(?:strictly )?(?:greater|larger) than)",
            r"|(?P<equal>equals?(?: to)?|exactly))",
            r"(?: (?P<bound>[VEN]|one))?(?: [,(]? ?inclusive(?:ly)?(?: \))?)? "
        );
        let sentence = self.sentence;
        let found = phrase.captures(&sentence.shape[place..])?;
        let amount = |group: &str| sentence.amount(place + found.name(group)?.start());
        let signs = [
            ("most", "<="),
            ("least", ">="),
            ("below", "<"),
            ("above", ">"),
            ("equal", "=="),
        ];
        let bounds = match (
            signs.iter().find(|(group, _)| found.name(group).is_some()),
            amount("interval"),
        ) {
            (Some((_, sign)), _) => vec![(*sign, amount("bound")?)],
            (None, Some(Term::Call("interval", ends))) => {
                [">=", "<="].into_iter().zip(ends).collect()
            }
            (None, _) => vec![(">=", amount("low")?), ("<=", amount("high")?)],
        };
        let facts: Option<Vec<_>> = bounds
            .iter()
            .map(|(sign, bound)| self.compare(subjects, sign, bound))
            .collect();
        let mut facts = facts?.concat();
        let end = place + found[0].len();
        // These words are left for their own phrases.
        let start = pattern!("(odd|even|distinct|unique|different) ")
            .find(&found[0])
            .map_or(0, |parity| parity.end());
        let end = end
            + pattern!("^(characters|letters|symbols) ")
                .find(&sentence.shape[end..])
                .map_or(0, |unit| unit.end());
        self.use_up(place + start..end);
        facts.extend(self.bounds(subjects, end).unwrap_or_default());
        Some(facts)
    }
}
