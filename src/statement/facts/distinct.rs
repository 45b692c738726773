//! Reads "n distinct integers", "all pairs are different" and "no two points coincide".

use regex_lite::Captures;

use super::chains::distinct;
use super::fact::Fact;
use super::reader::{Reader, end, start};
use crate::statement::formula::Term;
use crate::statement::layout::{Place, Shape};
use crate::statement::pattern::pattern;

/// How a sentence says that values differ.
#[derive(Clone, Copy, PartialEq)]
enum Wording {
    /// "The numbers are distinct"
    Predicate,
    /// "n distinct numbers"
    Amount,
    /// "No two numbers are equal"
    Denial,
}

pub fn read(reader: &mut Reader) {
    neighbours(reader);
    let different = pattern!(
        r"\b(?:pairwise |mutually )?(?:distinct|different|unique)\b",
        r"(?: from each other)?(?: (?:\w+ ){0,2}?",
        r"(?:integers|numbers|values|strings|words|elements|coordinates|positions",
        r"|locations|points)(?: :)?(?: (V))?)?",
        r"|no N (?:of the )?(?:given )?(\w+) ",
        r"(?:are (?:the )?(?:same|equal|identical)|coincide",
        r"|(?:have|share|are (?:located )?(?:at|in|on)|occupy|lie (?:at|in|on)) ",
        r"(?:the )?(?:same|equal) ",
        r"(?:coordinates|position|location|point|place|cell))",
        r"|no (\w+) (?:appears|occurs) (?:more than once|twice)|no duplicates"
    );
    reader.each(different, |reader, found| {
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let (shape, wording) = (
            &{ reader.sentence }.shape,
            wording(&reader.sentence.shape, found)?,
        );
        let is_predicate = wording == Wording::Predicate;
        let named = start(found, 1).or(reader.subject_place(place).filter(|_| is_predicate));
        // "The cells (a, b) and (c, d) are different" speaks of one line.
        if let Some([Term::Call("tuple", left), Term::Call("tuple", right)]) =
            named.map(|name| reader.sentence.terms(name))
        {
            let differences = left
                .iter()
                .zip(right)
                .map(|(left, right)| left.clone().join("!=", right.clone()));
            let resolved = reader
                .scope
                .resolve(&differences.reduce(|all, next| all.join("or", next))?);
            return (!resolved.is_empty()).then(|| resolved.into_iter().map(Fact::Holds).collect());
        }
        let mut subjects = match named {
            Some(name) => reader.named(name),
            None => reader.subjects(if is_predicate { place } else { 0 }, |id| {
                reader.is_many(id)
            }),
        };
        let speaks_of_words =
            pattern!(r"\b(names|handles|strings|words|titles|logins|nicknames|filenames)\b");
        if named.is_none() && speaks_of_words.is_match(shape) {
            subjects.retain(|place| reader.layout.values[place.id].is_word());
        }
        let is_derived = pattern!(
            r"\b(sums|products|differences|distances|answers?|solutions?|prefix\w*",
            r"|suffix\w*|adjacent|consecutive|neighbou?r\w*|remainders|ratios",
            r"|results?)\b"
        );
        let clause = shape[..end(found)].rsplit([';', ',', '(', '—']).next()?;
        if wording != Wording::Amount && is_derived.is_match(clause) {
            return None;
        }
        match &subjects[..] {
            [] => None,
            [one] => of_one(reader, one, wording, named),
            _ => of_several(reader, &subjects, wording, named),
        }
    });
}

fn wording(shape: &str, found: &Captures) -> Option<Wording> {
    let (before, after) = (&shape[..start(found, 0)?], &shape[end(found)..]);
    let is_located = pattern!(r"(have|at|in|occupy) $").is_match(before)
        && pattern!("(coordinates|positions|locations|points)$").is_match(&found[0]);
    let has_noun = pattern!(r"^ (from|\w+ \w+s\b)").is_match(after)
        && !pattern!("^ (and|in|within) ").is_match(after);
    let is_counted = pattern!(r"([VEN]|sequence of|list of) (\w+ ){0,2}$").is_match(before)
        && found[0].ends_with(['s', 'V']);
    match () {
        () if is_located
            || (pattern!(r"(are|is|be) (all |also )?$").is_match(before) && !has_noun) =>
        {
            Some(Wording::Predicate)
        }
        () if is_counted => Some(Wording::Amount),
        () => found[0].starts_with("no ").then_some(Wording::Denial),
    }
}

/// `named` is the place of the names, if the sentence has them.
fn of_one(
    reader: &Reader,
    one: &Place,
    wording: Wording,
    named: Option<usize>,
) -> Option<Vec<Fact>> {
    let (layout, shape) = (reader.layout, &reader.sentence.shape);
    let (value, is_in_list) = (&layout.values[one.id], layout.list_of(one.id).is_some());
    // "All 2n numbers" goes beyond the last row.
    let length = if let Shape::Row(length) = &value.shape {
        Some(length.clone())
    } else {
        None
    };
    let counted = pattern!(r"\ball (?:the |these )?(E) ")
        .captures(shape)
        .and_then(|found| reader.sentence.amount(start(&found, 1)?));
    if counted.is_some() && !is_in_list && counted != length {
        return None;
    }
    let is_within_line =
        (pattern!(r"(in|within|for|of) (each|every|one|a|the same|the nth|this) ").is_match(shape)
            && !shape.contains("test"))
            || named.is_some_and(|name| reader.sentence.terms(name).contains(&Term::Dots))
            || !reader.declared(reader.number).is_empty();
    if value.is_row() && is_in_list && wording != Wording::Amount && !is_within_line {
        return Some(vec![Fact::DistinctCells(one.id)]);
    }
    let place = if wording == Wording::Predicate && !is_in_list {
        one.clone()
    } else {
        Place::whole(one.id)
    };
    (reader.is_many(one.id) || value.is_word()).then(|| vec![distinct(reader, &[place])])
}

fn of_several(
    reader: &mut Reader,
    subjects: &[Place],
    wording: Wording,
    named: Option<usize>,
) -> Option<Vec<Fact>> {
    let (layout, sentence) = (reader.layout, reader.sentence);
    let (shape, list) = (&sentence.shape, layout.list_of(subjects[0].id));
    let is_one_list = list.is_some()
        && subjects
            .iter()
            .all(|place| layout.list_of(place.id) == list);
    let together = pattern!(
        r"\ball (the )?(\w+ and \w+ \w+|(E )?(\w+ )?(endpoints|ends)",
        r"|E (numbers|integers|values)) (of (\w+ ){1,2})?are"
    );
    if let (Some(words), [first, second], true) = (together.find(shape), subjects, is_one_list) {
        reader.use_up(words.range());
        return Some(vec![Fact::DistinctTogether(vec![first.id, second.id])]);
    }
    let is_tuple = match named {
        Some(name) => {
            matches!(sentence.terms(name), [Term::Call("tuple", _), ..])
                || pattern!("(pairs|points|tuples) V").is_match(shape)
        }
        None => pattern!("point|pair|segment|range|cell|position|coordinates|tuple|interval")
            .is_match(shape),
    };
    if is_tuple {
        let bases: Vec<String> = subjects
            .iter()
            .map(|place| layout.values[place.id].base.to_lowercase())
            .collect();
        // The second number of a line may be a weight, and no part of its position.
        let is_whole_line = match &bases[..] {
            [_, second] => {
                !pattern!("position|location|coordinates").is_match(shape)
                    || second.starts_with(['y', 'c', 'b', 'j'])
            }
            _ => bases == ["x", "y", "z"],
        };
        return (is_one_list && (named.is_some() || is_whole_line))
            .then(|| vec![distinct(reader, subjects)]);
    }
    let is_single = |place: &Place| {
        layout.values[place.id].shape == Shape::Single
            && (!reader.is_many(place.id) || wording == Wording::Amount)
    };
    let pairs = subjects
        .iter()
        .enumerate()
        .flat_map(|(place, left)| subjects[place + 1..].iter().map(move |right| (left, right)));
    let facts = pairs
        .map(|(left, right)| Fact::Holds(left.clone().term().join("!=", right.clone().term())));
    (named.is_some() && subjects.iter().all(is_single)).then(|| facts.collect())
}

/// "Adjacent elements are different".
fn neighbours(reader: &mut Reader) {
    let phrase = pattern!(
        r"(?:(no) |any |all |every )?(?:N )?(?:adjacent|consecutive|neighbou?ring) ",
        r"(?:elements|numbers|values|characters|letters) ",
        r"(?:(?:of|in) (?:the )?(?:V|array|string|sequence) )?are ",
        r"(?:(different|distinct)|equal|the same)"
    );
    reader.each(phrase, |reader, found| {
        let place =
            start(found, 0).filter(|&place| !reader.is_conditional(place) && reader.is_firm())?;
        let values = &reader.layout.values;
        let [list] = &reader.subjects(place + found[0].len(), |id| {
            values[id].is_row() || values[id].is_word()
        })[..] else {
            return None;
        };
        let [own, next] = [0, 1].map(|step| {
            Place {
                element: Term::name("i").plus(step),
                ..Place::whole(list.id)
            }
            .term()
        });
        (found.get(1).is_some() != found.get(2).is_some())
            .then(|| vec![Fact::Holds(own.join("!=", next))])
    });
}
