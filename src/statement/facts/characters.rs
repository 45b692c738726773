//! Reads the stock phrases about words: how often a character occurs, and where.

use super::fact::Fact;
use super::reader::{Reader, start};
use super::words::{cell, lengths, words};
use crate::statement::formula::Term;
use crate::statement::layout::{Place, ValueId};
use crate::statement::pattern::pattern;

pub fn read(reader: &mut Reader) {
    long_numbers(reader);
    made_of(reader);
    number_of(reader);
    counted(reader);
    brackets(reader);
    ends(reader);
}

/// A number that is read as a word has digits, and a positive one does not start with 0.
fn long_numbers(reader: &mut Reader) {
    for id in reader.declared(reader.number) {
        let value = &reader.layout.values[id];
        let Some(found) =
            pattern!(r"^(?:an? |one |the )?(?:single )?(positive )?(?:\w+ )?(?:integer|number) ")
                .captures(&reader.sentence.shape[value.place..])
        else {
            continue;
        };
        if value.is_word()
            && reader.seen[id]
                .words
                .iter()
                .all(|word| word.bytes().all(|sign| sign.is_ascii_digit()))
        {
            let first = Place {
                element: Term::integer(1),
                ..Place::whole(id)
            }
            .term()
            .join("!=", Term::Text("0".to_owned()));
            let facts = [Fact::DefaultAlphabet(id, ('0'..='9').collect())]
                .into_iter()
                .chain(found.get(1).map(|_| Fact::Holds(first)));
            reader.claim(facts.collect(), true);
        }
    }
}

pub fn count_of(id: ValueId, sign: Term) -> Term {
    cell(id).join("==", sign).inside("count")
}

/// "S has at least one `x`", and "`A` occurs exactly once".
fn counted(reader: &mut Reader) {
    let phrase = pattern!(
        r"(?:at least|at most|exactly|not? more than) (?P<count>one|[NE]) ",
        r"(?:(?:occurrences?|of|each|the|characters?|symbols?|letters?|cells?",
        r"|digits?) )*(?P<after>[LE] (?:s )?",
        r"(?:(?:, |and |, and )(?:(?:exactly )?one )?L (?:s )?)*)",
        r"|(?P<before>L (?:(?:, |and |, and )L )*)(?:each )?",
        r"(?:occurs?|appears?|exists?) (exactly|at least) once"
    );
    reader.each(phrase, |reader, found| {
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let [list] = &reader.subjects(place, |id| {
            reader.layout.values[id].is_word() || reader.layout.values[id].is_row()
        })[..] else {
            return None;
        };
        let (listed, is_word) = (
            found.name("after").or(found.name("before"))?,
            reader.layout.values[list.id].is_word(),
        );
        let count = found
            .name("count")
            .map_or(Some(Term::integer(1)), |count| {
                reader.sentence.amount(count.start())
            })?;
        let sign = [("exactly", "=="), ("least", ">=")]
            .into_iter()
            .find(|(word, _)| found[0].contains(word))
            .map_or("<=", |(_, sign)| sign);
        let facts = |place: usize| {
            let member = match reader.sentence.amount(place)? {
                Term::Number(digit @ 0..=9, 0) if is_word => Term::Text(digit.to_string()),
                Term::Text(text) if text.len() == 1 && is_word => Term::Text(text),
                number @ Term::Number(..) if !is_word => number,
                _ => return None,
            };
            match &member {
                Term::Text(text) if sign == "==" && count == Term::integer(1) => {
                    Some(vec![Fact::Once(list.id, text.chars().next()?)])
                }
                _ => reader.compare(&[count_of(list.id, member)], sign, &count),
            }
        };
        Some(
            reader
                .sentence
                .places("LE", listed.range())
                .into_iter()
                .map(facts)
                .collect::<Option<Vec<_>>>()?
                .concat(),
        )
    });
}

/// "S has n `a`s and m `b`s".
fn made_of(reader: &mut Reader) {
    reader.each(
        pattern!(r"(?:exactly )?(?:(?:[VEN]|one) L (?:s )?(?:, )?(?:and )?){2,}"),
        |reader, found| {
            let listed = found
                .get(0)
                .filter(|words| !reader.is_conditional(words.start()))?;
            let [word] = &words(reader, listed.start())[..] else {
                return None;
            };
            let pair = |pair: regex_lite::Match| {
                Some((
                    reader.sentence.amount(listed.start() + pair.start())?,
                    reader.sentence.amount(listed.start() + pair.end() - 1)?,
                ))
            };
            let pairs: Vec<(Term, Term)> = pattern!(r"(?:[VEN]|one) L")
                .find_iter(listed.as_str())
                .map(pair)
                .collect::<Option<_>>()?;
            let counts = pairs.iter().map(|(count, sign)| {
                reader.compare(&[count_of(word.id, sign.clone())], "==", count)
            });
            let mut facts = counts.collect::<Option<Vec<_>>>()?.concat();
            let signs = pairs.iter().filter_map(|(_, sign)| {
                if let Term::Text(sign) = sign {
                    Some(&**sign)
                } else {
                    None
                }
            });
            facts.push(Fact::Alphabet(word.id, signs.collect()));
            let total = pairs
                .into_iter()
                .map(|(count, _)| count)
                .reduce(|sum, more| sum.join("+", more))?;
            facts.extend(
                reader
                    .compare(&lengths(std::slice::from_ref(word)), "==", &total)
                    .filter(|_| !reader.sentence.shape.contains("length"))
                    .unwrap_or_default(),
            );
            Some(facts)
        },
    );
}

/// "The number of `A`s in S is at most k".
fn number_of(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"the number of (?:(?:occurrences of|characters|letters) )*(L) (?:s )?",
            r"(?:in (?:the )?(?:V|string|grid) )?"
        ),
        |reader, found| {
            let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
            let after = place + found[0].len();
            let [word] = &words(reader, after)[..] else {
                return None;
            };
            let count = [count_of(word.id, reader.sentence.amount(start(found, 1)?)?)];
            reader
                .bounds(&count, after)
                .or_else(|| reader.exactly(&count, after))
        },
    );
}

/// "A regular bracket sequence".
fn brackets(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"(?:regular|correct|balanced|valid) (?:bracket|parenthes\w+) (?:sequence|string)"
        ),
        |reader, found| {
            let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
            let facts = words(reader, place).into_iter().flat_map(|word| {
                [
                    Fact::Modifier(word.id, "balanced"),
                    Fact::DefaultAlphabet(word.id, "()".to_owned()),
                ]
            });
            Some(facts.collect()).filter(|facts: &Vec<Fact>| !facts.is_empty())
        },
    );
}

/// "S does not start with `x`", and "no leading zeros".
fn ends(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"(?:does not|do not) (begin|start|end) with (?:an? )?(L)",
            r"|(?:without|no|not (?:have|contain))(?: any)? leading zero\w*"
        ),
        |reader, found| {
            let words = words(reader, start(found, 0)?);
            let sign = start(found, 2).map_or(Some(Term::Text("0".to_owned())), |place| {
                reader.sentence.amount(place)
            })?;
            let facts = words.iter().zip(lengths(&words)).map(|(word, length)| {
                let element = if found[0].contains("end") {
                    length.clone()
                } else {
                    Term::integer(1)
                };
                let differs = Place {
                    element,
                    ..Place::whole(word.id)
                }
                .term()
                .join("!=", sign.clone());
                let may_be_zero =
                    found[0].contains("leading") && !reader.sentence.shape.contains("positive");
                Fact::Holds(if may_be_zero {
                    length.join("==", Term::integer(1)).join("or", differs)
                } else {
                    differs
                })
            });
            Some(facts.collect())
        },
    );
}
