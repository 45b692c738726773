//! Reads the bounds of sums, as in "the sum of n over all test cases is at most 10^5".

use super::reader::{Reader, end, start, terms};
use crate::statement::formula::Term;
use crate::statement::pattern::pattern;

/// What may stand between "the sum of n" and its bound.
pub const OVER_ALL: &str = concat!(
    r"(?:(?:over|across|for|in|among|of|on|from|within|throughout|all|the|an?|one|single|each",
    r"|every|given|same|test|tests|cases?|testcases?|sets?|input|inputs|data|datasets|file",
    r"|queries|operations|values|these|together|combined|total|lines|days|,|V|R) )*"
);

/// `sum`, or `total` if the sentence sums over the test cases.
pub fn sum_kind(reader: &Reader) -> &'static str {
    let is_each = pattern!(r"(in|for|within) (each|every|one|a single|a) (test ?case|case)")
        .is_match(&reader.sentence.shape);
    match !is_each && pattern!("test|cases|file|sets").is_match(&reader.sentence.shape) {
        true => "total",
        false => "sum",
    }
}

pub fn read(reader: &mut Reader) {
    let phrase = pattern!(
        r"(?:(?:total )?sums?|total(?: values?)?) (?:of )?",
        r"(?:(?:all|the|values?|of|numbers|integers|elements) )*[VE] ",
        r"(?:\( [^()]* \) )?",
        r"(?:(?:over all (?:test ?cases|tests) )?(?:, )?(?:and |as well as |, )",
        r"(?:(?:that|the|sum|of|values|all) )*[VE] )*",
        OVER_ALL
    );
    reader.each(pattern!("(E) ", OVER_ALL), |reader, found| {
        let Term::Call("sum", inner) = reader.sentence.amount(start(found, 1)?)? else {
            return None;
        };
        reader.bounds(&[Term::Call(sum_kind(reader), inner)], end(found))
    });
    reader.each(phrase, |reader, found| {
        let words = found.get(0)?;
        let last_sum = words.as_str().rfind("sum").unwrap_or(0);
        let before_scope = pattern!(r" (over|across|for|in|among|\() ")
            .find_at(words.as_str(), last_sum)
            .map_or(words.end(), |scope| words.start() + scope.start());
        let mut sums = Vec::new();
        for place in reader.sentence.places("VE", words.start()..before_scope) {
            let listed = reader.sentence.terms(place);
            let summed = if listed.contains(&Term::Dots) {
                terms(&reader.named(place))
            } else {
                listed.to_vec()
            };
            // "The sum of a_1, a_2 and a_3" is one sum, but "the sum of n and m" is two.
            if let [Term::Name(first), Term::Name(second), ..] = &summed[..]
                && first.base == second.base
                && sum_kind(reader) == "sum"
            {
                sums.extend(summed.into_iter().reduce(|sum, more| sum.join("+", more)));
                continue;
            }
            sums.extend(summed.into_iter().map(|term| term.inside(sum_kind(reader))));
        }
        reader
            .bounds(&sums, words.end())
            .or_else(|| reader.exactly(&sums, words.end()))
    });
}
