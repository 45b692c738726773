//! Reads the stock phrases about the lengths of words.

use super::fact::Fact;
use super::reader::{Reader, end, start};
use super::sums::{OVER_ALL, sum_kind};
use super::words::{lengths, words};
use crate::statement::formula::Term;
use crate::statement::pattern::pattern;

pub fn read(reader: &mut Reader) {
    total(reader);
    stated(reader);
    counted(reader);
    same_lengths(reader);
}

/// "The total length of the words is at most 10^5".
fn total(reader: &mut Reader) {
    let total = pattern!(
        r"(?:(?:total|summary|overall) ",
        r"(?:length|number of (?:characters|letters|symbols))",
        r"|sum of (?:(?:the|all|string) )*lengths?)",
        r"(?: (?:of|in)(?: (?:all|the|these|those|given|input))*(?: [a-z]+s)?",
        r"(?: (V))?)? ",
        OVER_ALL
    );
    reader.each(total, |reader, found| {
        let mut words = start(found, 1).map_or_else(|| words(reader, 0), |name| reader.named(name));
        if words.iter().any(|word| reader.is_many(word.id)) {
            words.retain(|word| reader.is_many(word.id));
        }
        let sum = lengths(&words)
            .into_iter()
            .map(|length| length.inside(sum_kind(reader)))
            .reduce(|sum, more| sum.join("+", more))?;
        // The words may have any name, as in "the total length of all song titles".
        let name = pattern!(r"^(?:[a-z]+ ){0,5}?(?:\( [^()]*\) )?((?:is|does|will|do) )")
            .captures(&reader.sentence.shape[end(found)..])
            .filter(|name| !pattern!("type|kind|quer").is_match(&name[0]));
        let verb = end(found) + name.and_then(|name| start(&name, 1)).unwrap_or(0);
        let facts = reader.bounds(&[sum], verb)?;
        reader.use_up(end(found)..verb);
        Some(facts)
    });
}

/// "A string of length n", and "the length of s is at most 100".
fn stated(reader: &mut Reader) {
    let phrase = pattern!(
        r"\b(?:(?:maximum|maximal) )?",
        r"(?:lengths?|(?:string|word) (?:V )?of size",
        r"|number of (?:characters|letters|symbols|digits)) ",
        r"(?:(?:of|in) (?:(?:number|integer|each|every|the|all|both|any|this|these",
        r"|given|input|strings?|words?|lines?|names?|of|them) )*(V )?)?"
    );
    reader.each(phrase, |reader, found| {
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let named = start(found, 1)
            .map(|name| reader.named(name))
            .filter(|named| {
                named
                    .iter()
                    .all(|word| reader.layout.values[word.id].is_word())
            });
        let (words, after) = match named.filter(|named| !named.is_empty()) {
            Some(named) => (named, end(found)),
            None => (words(reader, place), start(found, 1).unwrap_or(end(found))),
        };
        let is_explained = pattern!("(—|:|is|are|denotes|and) (the )?$")
            .is_match(&reader.sentence.shape[..place])
            && !pattern!("^(is|are|do|does|not|will) ").is_match(&reader.sentence.shape[after..]);
        if words.is_empty() || is_explained || found[0].starts_with("max") {
            return None;
        }
        let lengths = lengths(&words);
        // "Length 1 to 50" has no "from".
        if let Some(range) =
            pattern!(r"^(E) (?:to|through) ([VE]) ").captures(&reader.sentence.shape[after..])
        {
            let [low, high] =
                [1, 2].map(|group| reader.sentence.amount(after + start(&range, group)?));
            let facts = [
                reader.compare(&lengths, ">=", &low?)?,
                reader.compare(&lengths, "<=", &high?)?,
            ];
            reader.use_up(after..after + end(&range));
            return Some(facts.concat());
        }
        let of_other = pattern!(
            r"^(?:is |does )?(at most|not exceed|not? (?:greater|more) than",
            r"|equals?(?: to)?) (?:that|the length) of (?:the )?(?:string )?(V)"
        )
        .captures(&reader.sentence.shape[after..]);
        if let Some(other) = of_other {
            let length = reader
                .sentence
                .amount(after + start(&other, 2)?)?
                .inside("bars");
            let facts = reader.compare(
                &lengths,
                if other[1].starts_with("equal") {
                    "=="
                } else {
                    "<="
                },
                &length,
            )?;
            reader.use_up(after..after + end(&other));
            return Some(facts);
        }
        reader
            .bounds(&lengths, after)
            .or_else(|| reader.exactly(&lengths, after))
            .or_else(|| {
                let name = reader
                    .sentence
                    .amount(after)
                    .filter(|name| matches!(name, Term::Name(_)))?;
                Some(
                    words
                        .iter()
                        .map(|word| Fact::LengthName(word.id, name.clone()))
                        .collect(),
                )
            })
    });
}

/// "At most 50 lowercase letters".
fn counted(reader: &mut Reader) {
    let counted = pattern!(
        r"\b(?:(at most|at least|up to|not? more than|from|between|exactly) ",
        r"(?:(?:[VEN]|one) (?:to|and) (?:at most )?)?)?([VEN]) ",
        r"(?:(?:lowercase|uppercase|lower|upper|case|small|capital|english|latin",
        r"|decimal|binary|and|or) )*",
        r"(?:characters?|letters|symbols|digits?|bits|zeroe?s and ones)\b"
    );
    reader.each(counted, |reader, found| {
        let place = start(found, 0)
            .filter(|&place| !reader.is_conditional(place) && !reader.is_used(place))?;
        let is_alphabet = reader.sentence.shape[..place].ends_with("first ")
            || (reader.sentence.shape[place..].starts_with("N ")
                && reader.sentence.shape.contains(" or "));
        (!is_alphabet).then_some(())?;
        let is_list = pattern!(r"^ (: )?L|^ after|^ of (the )?(\w+ )?alphabet")
            .is_match(&reader.sentence.shape[end(found)..])
            && &found[2] == "N";
        let words = words(reader, place);
        let amount = reader
            .sentence
            .amount(start(found, 2)?)
            .filter(|_| !is_list && !words.is_empty())?;
        let facts = match found.get(1) {
            Some(_) => reader.bounds(&lengths(&words), place)?,
            None => reader
                .compare(&lengths(&words), "==", &amount)
                .unwrap_or_else(|| {
                    words
                        .iter()
                        .map(|word| Fact::LengthName(word.id, amount.clone()))
                        .collect()
                }),
        };
        // The kind of the letters is left for the alphabet.
        reader.claim(facts, false);
        reader.use_up(place..start(found, 2)? + 1);
        None
    });
}

/// "s and t have the same length".
fn same_lengths(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"(?:(?:have|has|are|of|with) )+(?:the |an? )?(?:same|equal) lengths?",
            r"|lengths (?:of (?:[a-z]+ )*(?:V )?)?are (?:equal|the same)"
        ),
        |reader, found| {
            let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
            let lengths = lengths(&words(reader, place + found[0].len()));
            let facts: Vec<Fact> = lengths
                .iter()
                .skip(1)
                .map(|length| Fact::Holds(length.clone().join("==", lengths[0].clone())))
                .collect();
            (!facts.is_empty()).then_some(facts)
        },
    );
}
