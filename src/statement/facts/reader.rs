//! The state of reading one sentence: the facts so far, and which words they have used up.

use std::ops::Range;

use regex_lite::{Captures, Regex};

use super::fact::{Claim, Fact};
use super::resolve::Scope;
use crate::statement::formula::{Chain, Term};
use crate::statement::layout::{BlockId, BlockKind, Layout, Place, Seen, Shape, ValueId};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Part, Sentence};

/// Finds "a query of the second type" and "type 2".
pub const QUERY_KIND: &str = concat!(
    r"(?:(first|second|third|fourth|fifth) (?:type|kind|format)",
    r"|(?:type|kind|form|format) ([ENL]))"
);

pub struct Reader<'a> {
    pub layout: &'a Layout,
    pub seen: &'a [Seen],
    pub sentence: &'a Sentence,
    pub number: usize,
    pub scope: Scope<'a>,
    /// The shape, with spaces in place of the words that are used up.
    pub rest: String,
    pub claims: Vec<Claim>,
}

impl<'a> Reader<'a> {
    pub fn new(
        layout: &'a Layout,
        seen: &'a [Seen],
        sentence: &'a Sentence,
        number: usize,
    ) -> Self {
        let scope = Scope {
            layout,
            sentence: (sentence.part == Part::Input).then_some(number),
            branch: None,
        };
        let mut reader = Self {
            layout,
            seen,
            sentence,
            number,
            scope,
            rest: sentence.shape.clone(),
            claims: Vec::new(),
        };
        let only_for = pattern!(
            r"^(?:for|in) (?:\w+ ){0,6}?",
            QUERY_KIND,
            r"(?: query| queries| operations?)?"
        );
        if let Some(found) = only_for.captures(&sentence.shape) {
            reader.scope.branch = reader.branch(&found);
            if reader.scope.branch.is_some() {
                reader.use_up(0..found[0].len());
            }
        }
        // "If t = 1, …" speaks of one kind of query, where t is the kind.
        if let Some(found) =
            pattern!(r"^(?:otherwise (?:, )?)?(?:if|when|for) (R) (?:, )?(?:then )?")
                .captures(&sentence.shape)
            && let [Chain { groups, signs }] = sentence.chains(start(&found, 1).unwrap_or(0))
            && let ([Term::Name(name)], ["="], [Term::Number(kind, 0)]) =
                (&groups[0][..], &signs[..], &groups[1][..])
            && let Some(head) = layout.values.iter().find(|value| {
                value.base == name.base && value.shape == Shape::Constant(kind.to_string())
            })
        {
            reader.scope.branch = Some(head.block);
            reader.use_up(0..found[0].len());
        }
        reader
    }

    /// Whether the sentence surely speaks of the input. Others give only hints.
    pub fn is_firm(&self) -> bool {
        self.sentence.part != Part::Legend
            || (pattern!(
                r"\bguarante\w* (, |you )?(that|:)|\byou (may|can) (safely )?assume",
                r"|guaranteed to (be|contain|have|form)"
            )
            .is_match(&self.sentence.shape)
                && !pattern!(r"whether|wonders?|determine").is_match(&self.sentence.shape))
    }

    /// The branch that a match of [`QUERY_KIND`] names. Its groups must be the last two.
    pub fn branch(&self, found: &Captures) -> Option<BlockId> {
        let layout = self.layout;
        let mut branches = (0..layout.blocks.len())
            .filter(|&block| layout.blocks[block].kind == BlockKind::Branch);
        if let Some(ordinal) = found.get(found.len() - 2) {
            let place = ["first", "second", "third", "fourth", "fifth"]
                .iter()
                .position(|word| *word == ordinal.as_str());
            return branches.nth(place?);
        }
        let head = match self.sentence.amount(found.get(found.len() - 1)?.start())? {
            Term::Number(number, 0) => number.to_string(),
            Term::Text(text) => text.split(' ').next()?.to_owned(),
            _ => return None,
        };
        branches.find(|&block| {
            layout.values[layout.first_value(block)].shape == Shape::Constant(head.clone())
        })
    }

    pub fn use_up(&mut self, words: Range<usize>) {
        self.rest
            .replace_range(words.clone(), &" ".repeat(words.len()));
    }

    pub fn is_used(&self, place: usize) -> bool {
        self.rest.as_bytes().get(place) == Some(&b' ')
    }

    pub fn claim(&mut self, facts: Vec<Fact>, is_hint: bool) {
        let sentence = Some(self.number);
        self.claims.extend(facts.into_iter().map(|fact| Claim {
            fact,
            sentence,
            is_hint,
        }));
    }

    /// Reads each match of a phrase. If that gives facts, the words of the match are used up.
    pub fn each(
        &mut self,
        phrase: &Regex,
        mut read: impl FnMut(&mut Self, &Captures) -> Option<Vec<Fact>>,
    ) {
        let sentence = self.sentence;
        for found in phrase.captures_iter(&sentence.shape) {
            let Some(words) = found.get(0).map(|all| all.range()) else {
                continue;
            };
            let keyword = sentence.shape[words.clone()]
                .find(|sign: char| sign.is_ascii_lowercase() || sign == 'R');
            if !self.is_used(words.start + keyword.unwrap_or(0))
                && let Some(facts) = read(self, &found)
            {
                self.claim(facts, !self.is_firm());
                self.use_up(words);
            }
        }
    }

    /// Whether the words at a place are only a condition, a denial or an example.
    pub fn is_conditional(&self, place: usize) -> bool {
        let before = &self.rest[..place];
        let aside = before
            .rfind('(')
            .filter(|&open| !before[open..].contains(')'));
        let start = pattern!(r"[;.] |\b(and|,) (that|there|the|their|its|each|all|every|it) ")
            .find_iter(before)
            .last()
            .map(|words| words.start());
        let start = start.filter(|&start| {
            !pattern!(r"\b(if|when|whenever|unless|such that)\b").is_match(&before[..start])
                || before[start..].starts_with(';')
        });
        let clause = &before[aside.or(start).unwrap_or(0)..];
        let clause = &pattern!(r"(may|can) (safely |also )?(assume|consider|vary|range)")
            .replace(clause, "");
        pattern!(
            r"\b(if|when|whenever|unless|otherwise|not|no|never|least one|exactly one",
            r"|some|exists?|except|example|may|can|might|mean\w*|R or)\b"
        )
        .is_match(clause)
            || (!self.is_firm()
                && pattern!(r"\b(task|find|choose|select|calculate|determine|count)\b")
                    .is_match(before))
    }

    /// Whether a word of the samples has such a character.
    pub fn has_seen(&self, is_wanted: fn(char) -> bool) -> bool {
        self.seen
            .iter()
            .flat_map(|seen| &seen.words)
            .any(|word| word.contains(is_wanted))
    }

    /// Whether the input has many of a value: it is a row, or stands in a list.
    pub fn is_many(&self, id: ValueId) -> bool {
        self.layout.values[id].is_row() || self.layout.list_of(id).is_some()
    }

    pub fn is_number(&self, id: ValueId) -> bool {
        matches!(self.layout.values[id].shape, Shape::Single | Shape::Row(_))
    }
}

pub fn terms(places: &[Place]) -> Vec<Term> {
    places.iter().cloned().map(Place::term).collect()
}

/// Where a group of a match starts.
pub fn start(found: &Captures, group: usize) -> Option<usize> {
    Some(found.get(group)?.start())
}

pub fn end(found: &Captures) -> usize {
    found.get(0).map_or(0, |all| all.end())
}
