//! Reads the stock phrases about numbers: bounds in words, listed values and divisibility.

use super::chains::one_of;
use super::fact::Fact;
use super::reader::{Reader, end, start, terms};
use crate::statement::formula::Term;
use crate::statement::pattern::pattern;
use crate::statement::sentence::Part;

pub fn read(reader: &mut Reader) {
    signs(reader);
    not_zero(reader);
    listed(reader);
    coprime(reader);
    divisors(reader);
    bounds(reader);
    decimal_places(reader);
}

/// "x is 0, 1 or 2", and "S_1 is `U`".
fn listed(reader: &mut Reader) {
    let phrase = pattern!(
        r"\b(?:is|are|be|equals?|(?:integers?|numbers?)(?: V)?(?: \()?)",
        r"(?: (?:equal|to|either|all|each|always|one of|the|characters|letters",
        r"|strings|words|numbers|integers|values|character|letter|following|an?|:",
        r"|N))* (?:[ELN] (?:\( [a-z ]+\) )?(?:, )?(?:or |and )?(?:an? )?)+(?:one )?",
        r"(?:[.,;()—] |$)"
    );
    reader.each(
        pattern!(
            r"(?:is|are|equals?) (?:either |equal to )*(E) (?:, )?if [a-z ,]*?",
            r"(?:and|or|;) (E) (?:, )?(?:if|otherwise)"
        ),
        |reader, found| {
            let subjects = reader.subjects(start(found, 0)?, |id| reader.is_number(id));
            let options = [
                reader.sentence.amount(start(found, 1)?)?,
                reader.sentence.amount(start(found, 2)?)?,
            ];
            let [subject] = &subjects[..] else {
                return None;
            };
            reader.claim(
                options
                    .iter()
                    .filter_map(|option| {
                        Some(Fact::Meaning(subject.id, option.constant()? as i128))
                    })
                    .collect(),
                true,
            );
            None
        },
    );
    reader.each(
        pattern!(r"(V) (?:is|are) (?:one of )?(E) (?:, )?(?:or|and) (V)"),
        |reader, found| {
            let [low, .., Term::Dots] = reader.sentence.terms(start(found, 2)?) else {
                return None;
            };
            let (subjects, high) = (
                terms(&reader.named(start(found, 1)?)),
                reader.sentence.amount(start(found, 3)?)?,
            );
            Some(
                [
                    reader.compare(&subjects, ">=", low)?,
                    reader.compare(&subjects, "<=", &high)?,
                ]
                .concat(),
            )
        },
    );
    reader.each(phrase, |reader, found| {
        let words = found.get(0)?;
        let may_be = pattern!("V (can|may) (only )?$")
            .find(&reader.sentence.shape[..words.start()])
            .filter(|_| words.as_str().contains(" or "));
        (!reader.is_conditional(may_be.map_or(words.start(), |may| may.start()))).then_some(())?;
        let after_colon = words.start() + words.as_str().find(':').unwrap_or(0);
        let places = reader.sentence.places("ELN", after_colon..words.end());
        let mut options: Vec<Term> = places
            .iter()
            .flat_map(|&place| reader.sentence.terms(place))
            .cloned()
            .collect();
        options.extend(words.as_str().contains("or one").then(|| Term::integer(1)));
        let subjects = match reader.subject_place(places.first().copied()?) {
            Some(place)
                if !pattern!(r"(number|length|sum)s? of|first|last|characters? (of|in)")
                    .is_match(&reader.sentence.shape[..place])
                    || reader.sentence.part == Part::Input =>
            {
                reader.named(place)
            }
            Some(_) | None
                if options.len() > 1
                    && !pattern!(r"first|last|characters? (of|in)")
                        .is_match(&reader.sentence.shape[..words.start()]) =>
            {
                reader.subjects(words.start(), |id| {
                    reader.is_number(id) && reader.is_many(id)
                })
            }
            _ => return None,
        };
        let is_plain = words.as_str().contains("always")
            || (options.len() > 1
                && (!pattern!("^(integer|number)").is_match(words.as_str())
                    || words.as_str().contains(" or ")))
            || (reader.sentence.part == Part::Constraints
                && !pattern!("^(integer|number)").is_match(words.as_str()));
        one_of(reader, &subjects, &options).filter(|_| is_plain)
    });
}

/// The terms that "even" or "a multiple of 3" speaks of.
fn divided(reader: &Reader, place: usize) -> Vec<Term> {
    let before = &reader.sentence.shape[..place];
    if before.contains("length")
        || reader.sentence.shape[place..].starts_with("even length")
        || reader.sentence.shape[place..].starts_with("odd length")
    {
        let words = reader.subjects(place, |id| reader.layout.values[id].is_word());
        if !words.is_empty() {
            return words
                .into_iter()
                .map(|word| word.term().inside("len"))
                .collect();
        }
    }
    if let Some(found) = pattern!("(E) (is|are) (always )?(an? )?$").captures(before) {
        return start(&found, 1).map_or(Vec::new(), |place| reader.sentence.terms(place).to_vec());
    }
    if let Some(found) = pattern!(r"^\w+ (?:positive )?(?:integers?|numbers?) (V)")
        .captures(&reader.sentence.shape[place..])
    {
        return terms(&start(&found, 1).map_or(Vec::new(), |name| reader.named(place + name)));
    }
    let is_said = pattern!(r"(V|\)) (is|are|be) (guaranteed to be )?(\w+ ){0,2}$").is_match(before)
        && !pattern!("(sum|number) of").is_match(before);
    let subject = reader.subject_place(place).filter(|_| is_said);
    terms(&subject.map_or(Vec::new(), |subject| reader.named(subject)))
}

pub fn divisors(reader: &mut Reader) {
    reader.each(
        pattern!(r"([VE]) (?:divides|is a divisor of) ([VE])"),
        |reader, found| {
            let [divisor, number] =
                [1, 2].map(|group| reader.sentence.amount(start(found, group)?));
            reader
                .compare(&[number?.join("%", divisor?)], "==", &Term::integer(0))
                .filter(|_| !reader.is_conditional(start(found, 0).unwrap_or(0)))
        },
    );
    reader.each(
        pattern!(r"\b(?:(even|odd|prime)|(?:multiples? of|divisible by) ([VEN]))\b"),
        |reader, found| {
            let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
            let subjects = divided(reader, place);
            let (divisor, remainder) = match found.get(1).map(|word| word.as_str()) {
                Some("prime") => {
                    let primes = subjects
                        .iter()
                        .flat_map(|subject| reader.scope.resolve(&subject.clone().inside("prime")));
                    return Some(primes.map(Fact::Holds).collect())
                        .filter(|facts: &Vec<Fact>| !facts.is_empty());
                }
                Some(parity) => (Term::integer(2), i128::from(parity == "odd")),
                None => (reader.sentence.amount(start(found, 2)?)?, 0),
            };
            let remainders: Vec<Term> = subjects
                .into_iter()
                .map(|subject| subject.join("%", divisor.clone()))
                .collect();
            reader.compare(&remainders, "==", &Term::integer(remainder))
        },
    );
}

fn bounds(reader: &mut Reader) {
    reader.each(
        pattern!(r"\b(?:is|are|do|does|will|lies?|must|integers?|numbers?|each|belongs) "),
        |reader, found| {
            let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
            let before = &reader.sentence.shape[..place];
            let is_generic = pattern!(
                r"(all|each|every) (?:\w+ ){0,3}",
                r"(values?|numbers?|integers?|elements?|coordinates?|them)",
                r"|(integers|numbers) (, )?(each )?$"
            )
            .is_match(before)
                || pattern!("^(integers|numbers|each)").is_match(&found[0]);
            let subjects = match reader.subject_place(place) {
                _ if pattern!(
                    r"(number|length|sum|total|product|difference|distance|answer)s? ",
                    r"(of|between|is|does)"
                )
                .is_match(&reader.sentence.shape[..end(found)])
                    && !is_generic =>
                {
                    return None;
                }
                Some(subject)
                    if pattern!(r"^V (\( [^()]*\) )?(is an? |are |, each |, )?(\w+ )?$")
                        .is_match(&before[subject..]) =>
                {
                    reader.named(subject)
                }
                _ if is_generic => {
                    let has_lists = (0..reader.layout.values.len()).any(|id| reader.is_many(id));
                    reader.subjects(place, |id| {
                        reader.is_number(id) && (reader.is_many(id) || !has_lists)
                    })
                }
                _ => return None,
            };
            let is_absolute = pattern!("absolute value")
                .find(&reader.sentence.shape)
                .map(|words| words.range());
            let subjects = terms(&subjects).into_iter().map(|term| {
                if is_absolute.is_some() {
                    term.inside("abs")
                } else {
                    term
                }
            });
            let facts = reader.bounds(&subjects.collect::<Vec<_>>(), place)?;
            is_absolute
                .into_iter()
                .for_each(|words| reader.use_up(words));
            Some(facts)
        },
    );
}

fn signs(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"\b(positive|nonnegative) ",
            r"(?:(?:\w+ ){0,3}?(?:integers?|numbers?)(?: (V))?|and|[.,)])"
        ),
        |reader, found| {
            let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
            let subjects = start(found, 2).map_or_else(
                || reader.subjects(place, |id| reader.is_number(id)),
                |name| reader.named(name),
            );
            // Authors write "positive" before a bound of 0 now and then.
            let least = Term::integer(i128::from(&found[1] == "positive"));
            let facts = subjects.into_iter().map(|subject| {
                [
                    Fact::Holds(
                        least
                            .clone()
                            .join("<=", subject.clone().term())
                            .inside("default"),
                    ),
                    Fact::Least(subject.id, least.clone()),
                ]
            });
            let facts = facts.flatten();
            reader.claim(facts.collect(), true);
            None
        },
    );
}

/// "None of them is 0", and "x is non-zero".
fn not_zero(reader: &mut Reader) {
    reader.each(
        pattern!(r"none of (?:them|V) (?:is|are|equals) (?:equal to )?([EN])|(?:is|are) nonzero"),
        |reader, found| {
            let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
            let subjects = reader.named(reader.subject_place(end(found).max(place))?);
            let banned = start(found, 1).map_or(Some(Term::integer(0)), |place| {
                reader.sentence.amount(place)
            })?;
            reader.compare(&terms(&subjects), "!=", &banned)
        },
    );
}

/// "a and b are coprime".
fn coprime(reader: &mut Reader) {
    reader.each(
        pattern!(r"(V) are (?:coprime|relatively prime)"),
        |reader, found| {
            let pair = terms(&reader.named(start(found, 1)?));
            (pair.len() == 2).then(|| {
                vec![Fact::Holds(
                    Term::Call("gcd", pair).join("==", Term::integer(1)),
                )]
            })
        },
    );
}

/// "At most 3 digits after the decimal point".
fn decimal_places(reader: &mut Reader) {
    let places = pattern!(
        r"(?:at most|up to|not? more than|exactly|with|to) (?:the )?([EN]|one) ",
        r"(?:digits? after (?:the )?(?:decimal )?point|decimal (?:places?|digits?))"
    );
    reader.each(places, |reader, found| {
        let places = reader.sentence.amount(start(found, 1)?)?.constant()? as u32;
        Some(
            (0..reader.layout.values.len())
                .map(|id| Fact::Places(id, places))
                .collect(),
        )
    });
}
