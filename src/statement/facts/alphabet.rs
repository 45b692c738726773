//! Reads which characters a word may have.

use super::fact::Fact;
use super::reader::{Reader, start};
use super::words::{cell, lengths, words};
use crate::statement::formula::Term;
use crate::statement::layout::{Place, Shape, ValueId};
use crate::statement::pattern::pattern;

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";

/// "The first k letters of the alphabet".
pub fn first_letters(reader: &mut Reader) {
    let phrase = pattern!(
        r"(?:first ([VEN])|([VEN]) first) ",
        r"((?:(?:lowercase|uppercase|small|capital|english|latin) )*)letters",
        r"(?: (?:of|in|from) the (?:\w+ ){0,2}alphabet)?"
    );
    reader.each(phrase, |reader, found| {
        let count = reader
            .sentence
            .amount(start(found, 1).or(start(found, 2))?)?;
        let first = if reader.has_seen(char::is_uppercase) {
            b'A'
        } else {
            b'a'
        };
        let size = count.constant().map_or(26, |size| size.min(26.0) as u8);
        let mut words = words(reader, start(found, 0)?);
        if words.is_empty() {
            words = (0..reader.layout.values.len())
                .filter(|&id| reader.layout.values[id].is_word())
                .map(Place::whole)
                .collect();
        }
        let mut facts = Vec::new();
        for word in &words {
            facts.push(Fact::Alphabet(
                word.id,
                (first..first + size).map(char::from).collect(),
            ));
            if count.constant().is_none() {
                facts.extend(reader.compare(
                    &[cell(word.id).inside("code")],
                    "<",
                    &count.plus(first.into()),
                )?);
            }
        }
        (!facts.is_empty()).then_some(facts)
    });
}

/// The characters that a sentence lists or names, with the words that do so.
fn listed(reader: &Reader) -> (String, Vec<std::ops::Range<usize>>) {
    let (sentence, mut signs, mut phrases) = (reader.sentence, String::new(), Vec::new());
    let mut rest = reader.rest.clone();
    let sign = |place: usize| match sentence.amount(place)? {
        Term::Text(text) if text.len() == 1 => text.chars().next(),
        Term::Number(digit @ 0..=9, 0) => char::from_digit(digit as u32, 10),
        Term::Name(name) if name.base.len() == 1 && reader.layout.lookup(&name).is_empty() => {
            name.base.chars().next()
        }
        _ => None,
    };
    for found in pattern!(
        r"([LEV]) (?:, L )?(?:—|through|to",
        r"|(?:, )?(?:\.\.\.|U|E) (?:, )?(?:or |and )?) ?([LEV])",
        r"|between ([LEV]) (?:and|—) ([LEV])"
    )
    .captures_iter(&reader.rest)
    {
        let ends = [[1, 3], [2, 4]].map(|groups| {
            groups
                .into_iter()
                .find_map(|group| start(&found, group))
                .and_then(sign)
        });
        let middle = sentence.places(
            "E",
            found
                .get(0)
                .map_or(0..0, |all| all.start() + 1..all.end() - 1),
        );
        let has_number = middle
            .iter()
            .any(|&place| sentence.terms(place) != [Term::Dots]);
        if let ([Some(low), Some(high)], Some(words)) = (ends, found.get(0))
            && low < high
            && high.is_ascii_alphanumeric()
            && !has_number
        {
            signs.extend(low..=high);
            phrases.push(words.range());
        }
    }
    let class = pattern!(
        r"\b(?:(?:(?:lower ?case|upper ?case|lower|upper|small|capital|large|big",
        r"|english|latin|and|or|,) )*",
        r"(?:lower ?case|upper ?case|small|capital|english|latin) ",
        r"(?:letters?|characters?|alphabets?|symbols|string|word)",
        r"|digits?|(?:binary|bit) (?:strings?|numbers?|sequences?|matrix|words?)",
        r"|zero(?:e?s) (?:and|or) ones|question marks?",
        r"|(?:round )?(?:brackets|parentheses)|underscores?|dots)\b"
    );
    let (has_range, ranges) = (!signs.is_empty(), signs.clone());
    for words in class.find_iter(&reader.rest) {
        let has = |names: &[&str]| names.iter().any(|name| words.as_str().contains(name));
        let is_listed = pattern!(r"^ (of the \w+ alphabet )?(\( |: |from |between )?[LE]")
            .is_match(&reader.rest[words.end()..]);
        let (has_lower, has_upper) = (
            has(&["lower", "small"]),
            has(&["upper", "capital", "large", "big"]),
        );
        let is_letters = has(&["english", "latin"]) || has_lower || has_upper;
        // "Latin letters" may mean one case or both. Alone, it is left for the samples to show.
        let has_both = reader.has_seen(char::is_lowercase) && reader.has_seen(char::is_uppercase);
        let is_clear = has_lower || has_upper || has_both || sentence.shape.contains("digit");
        let is_vague = is_letters && !is_clear;
        let is_in_range = (has_lower != has_upper)
            && ranges.contains(if has_lower {
                char::is_lowercase
            } else {
                char::is_uppercase
            });
        let is_narrowed = is_in_range
            || has(&["letter"])
                && sentence.shape.contains(" first ")
                && reader
                    .claims
                    .iter()
                    .any(|claim| matches!(claim.fact, Fact::Alphabet(..)))
            || is_listed
                && (has_range || !is_letters || !reader.rest[words.end()..].starts_with(" ("));
        if !is_narrowed && !is_vague {
            signs.extend((is_letters && (has_lower || !has_upper)).then_some(LOWERCASE));
            signs.extend(
                (is_letters && (has_upper || !has_lower)).then(|| LOWERCASE.to_uppercase()),
            );
            for (name, members) in [
                ("digit", "0123456789"),
                ("binary", "01"),
                ("bit", "01"),
                ("zero", "01"),
                ("question", "?"),
                ("bracket", "()"),
                ("parenth", "()"),
                ("underscore", "_"),
                ("dots", "."),
            ] {
                signs.extend(words.as_str().starts_with(name).then_some(members));
            }
        }
        phrases.push(words.range());
    }
    phrases
        .iter()
        .for_each(|words| rest.replace_range(words.clone(), &" ".repeat(words.len())));
    let is_digit_list = |place: usize| {
        pattern!(r"(of|digits|characters|either|is|only|are|E (s )?(,|and|or|and or|, and|, or)) $")
            .is_match(&sentence.shape[..place])
            && pattern!(r"^E (s )?(and|or|,|\.|\)|—|$)").is_match(&sentence.shape[place..])
    };
    for place in sentence.places("L", sentence.all()) {
        if let [Term::Text(text)] = sentence.terms(place)
            && let [low, b'-', high] = text.as_bytes()
            && low.is_ascii_alphanumeric()
            && high.is_ascii_alphanumeric()
        {
            signs.extend(char::from(*low)..=char::from(*high));
            phrases.push(place..place + 1);
        }
    }
    for place in sentence
        .places("LE", sentence.all())
        .into_iter()
        .filter(|&place| {
            rest.as_bytes()[place] == b'L'
                || (rest.as_bytes()[place] == b'E' && is_digit_list(place))
        })
    {
        let members = sentence.terms(place).iter().map(|term| match term {
            Term::Text(text) if text.len() == 1 => text.chars().next(),
            Term::Number(digit @ 0..=9, 0) => char::from_digit(*digit as u32, 10),
            _ => None,
        });
        if let Some(members) = members.collect::<Option<String>>() {
            signs += &members;
            phrases.push(place..place + 1);
        }
    }
    (signs, phrases)
}

pub fn read(reader: &mut Reader) {
    let (signs, phrases) = listed(reader);
    let Some(first) = phrases.iter().map(|words| words.start).min() else {
        return;
    };
    let shape = &{ reader.sentence }.shape;
    let is_partial = pattern!(
        r"\b(first|last|second|begins?|starts?|ends?|least|most|not|no|exactly",
        r"|adjacent|consecutive) (?:[a-km-zVEN]\w* |l[^i]\w* )?",
        r"(characters?|letters?|symbols?|digits?|with|one|contain)|to the nth",
        r"|other than|except"
    )
    .is_match(&reader.rest);
    let is_set = pattern!(
        r"consist|compos|contain|formed|made|string|character|letter|symbol|denot",
        r"|represent|mean|stand|\b(is|are|has|if)\b"
    )
    .is_match(shape);
    if is_partial || !is_set || signs.is_empty() {
        return;
    }
    let is_text = |id: ValueId| reader.layout.values[id].is_word();
    let later = pattern!(r"^(?:\w+ ){0,3}?(V)")
        .captures(&shape[first..])
        .and_then(|found| start(&found, 1));
    let later = later
        .map(|name| reader.named(first + name))
        .filter(|named| !named.is_empty() && named.iter().all(|place| is_text(place.id)));
    let is_named = later.is_some()
        || reader.subject_place(first).is_some()
        || !reader.declared(reader.number).is_empty();
    let subjects = later.unwrap_or_else(|| reader.subjects(first, is_text));
    let is_one_cell = |word: &Place| {
        [&word.round, &word.element]
            .into_iter()
            .any(|index| *index != Term::Dots && !reader.layout.is_free(index))
            || (word.round == word.element && word.round != Term::Dots)
    };
    // "A sequence of zeros and ones" may be a row of numbers.
    if let ([], [row], "01") = (&subjects[..], &reader.declared(reader.number)[..], &*signs)
        && reader.layout.values[*row].is_row()
    {
        let options = ["0", "1"].map(str::to_owned).to_vec();
        reader.claim(vec![Fact::OneOf(*row, options)], true);
    }
    if subjects.is_empty() || subjects.iter().any(is_one_cell) {
        return;
    }
    let is_one =
        !reader.is_firm() && pattern!(r"^(the )?(string |word )?V (can|may|also)").is_match(shape);
    let is_for_all = (!reader.is_firm() || !is_named) && !is_one;
    let all = (0..reader.layout.values.len()).filter(|&id| {
        is_text(id) && (is_for_all || (is_one && subjects.iter().any(|word| word.id == id)))
    });
    let mut facts: Vec<Fact> = all
        .map(|id| Fact::DefaultAlphabet(id, signs.clone()))
        .collect();
    if reader.is_firm() {
        facts.extend(
            subjects
                .iter()
                .map(|word| Fact::Alphabet(word.id, signs.clone())),
        );
    }
    // "C is a letter", with nothing about a string.
    if !pattern!(r"string|word|consist|each character|characters|letters|symbols|nth")
        .is_match(shape)
        && pattern!(r"\b(an?|one|single) (\w+ ){0,2}(letter|character|digit)").is_match(shape)
    {
        let singles = subjects.iter().filter(|word| {
            word.element == Term::Dots && reader.layout.values[word.id].shape == Shape::Word(None)
        });
        facts.extend(
            lengths(&singles.cloned().collect::<Vec<_>>())
                .into_iter()
                .map(|length| Fact::Holds(length.join("==", Term::integer(1)))),
        );
    }
    if let Some(once) = pattern!(r"exactly once|at most once")
        .find(&reader.rest)
        .map(|words| words.range())
        .filter(|_| reader.is_firm() && shape.contains("each of"))
    {
        facts.extend(
            subjects
                .iter()
                .map(|word| Fact::Modifier(word.id, "distinct")),
        );
        let sizes = lengths(&subjects)
            .into_iter()
            .filter(|_| reader.rest[once.clone()].starts_with("exactly"));
        facts.extend(
            sizes.map(|length| Fact::Holds(length.join("==", Term::integer(signs.len() as i128)))),
        );
        reader.use_up(once);
    }
    reader.claim(facts, !reader.is_firm());
    phrases.into_iter().for_each(|words| reader.use_up(words));
}
