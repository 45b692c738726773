//! Writes the declaration of one value, such as `a[n] in 1..10^9 distinct`.

use std::collections::BTreeSet;

use super::bounds::{HIGH, LOW};
use super::expression::{Printer, number, quoted};
use super::known::Known;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::layout::{Shape, ValueId};

/// A word of which the statement allows any length has at most this many characters.
const GUESSED_LENGTH: i128 = 100;
/// If the samples have this many words, and all are equally long, that is no chance.
const WORDS_FOR_FIXED_LENGTH: usize = 4;

#[derive(Default)]
pub struct Field {
    pub text: String,
    /// Conditions on its length that the declaration cannot hold.
    pub rules: Vec<String>,
    /// What the statement did not say, such as "the upper bound of n".
    pub guesses: Vec<String>,
}

struct Writer<'a> {
    known: &'a Known<'a>,
    names: &'a [String],
    id: ValueId,
    field: Field,
}

pub fn write(known: &Known, names: &[String], id: ValueId) -> Option<Field> {
    let mut writer = Writer {
        known,
        names,
        id,
        field: Field::default(),
    };
    let (layout, name) = (known.layout, &names[id]);
    let value = &layout.values[id];
    let count = |count: &Term, next| {
        Some(format!(
            "[{}]",
            Printer::for_count(known, names).print(&layout.resolve_count(count, next)?)?
        ))
    };
    let rounds = match layout.count(value.block).filter(|_| known.is_grid(id)) {
        Some(rounds) => count(rounds, id)?,
        None => String::new(),
    };
    let options = known.facts().find_map(|fact| match fact {
        Fact::OneOf(own, options) if *own == id => Some(options.clone()),
        _ => None,
    });
    let (length, values) = match (&value.shape, options) {
        (Shape::Constant(text), _) => (String::new(), listed(std::slice::from_ref(text))?),
        (Shape::Row(length), options) => (
            count(length, id)?,
            options.map_or_else(|| writer.numbers(), |options| listed(&options))?,
        ),
        (_, Some(options)) => (String::new(), listed(&options)?),
        (Shape::Single, None) => (String::new(), writer.numbers()?),
        (Shape::Word(_), None) => (writer.length()?, writer.characters()?),
    };
    let has = |word: &&str| {
        known.facts().any(
            |fact| matches!(fact, Fact::Modifier(own, modifier) if *own == id && modifier == word),
        )
    };
    let modifiers = ["sorted", "descending", "distinct", "balanced", "parents"]
        .into_iter()
        .filter(has);
    let mut modifiers: String = modifiers.flat_map(|word| [" ", word]).collect();
    match known
        .facts()
        .find(|fact| matches!(fact, Fact::PartOf(own, ..) | Fact::DistinctCells(own) if *own == id))
    {
        Some(Fact::PartOf(_, relation, other)) => {
            modifiers += &format!(" {relation} of {}", names[*other])
        }
        Some(_) => modifiers += " distinct",
        None => {}
    }
    writer.field.text = format!("{name}{rounds}{length} in {values}{modifiers}");
    Some(writer.field)
}

fn listed(options: &[String]) -> Option<String> {
    let are_numbers = options.iter().all(|option| {
        option
            .parse::<i64>()
            .is_ok_and(|number| number.to_string() == *option)
    });
    let options = options.iter().map(|option| {
        if are_numbers {
            Some(option.clone())
        } else {
            quoted(option)
        }
    });
    Some(options.collect::<Option<Vec<_>>>()?.join(" | "))
}

/// The least power of ten that is no less than `size`.
fn round_up(size: f64) -> Term {
    match size.max(10.0).log10().ceil() as i128 {
        exponent @ ..=3 => Term::integer(10_i128.pow(exponent as u32)),
        exponent => Term::integer(10).join("^", Term::integer(exponent)),
    }
}

impl Writer<'_> {
    fn print(&self, term: &Term) -> Option<String> {
        Printer::for_value(self.known, self.names, self.id).print(term)
    }

    fn guess(&mut self, what: &str) {
        self.field
            .guesses
            .push(format!("{what} of {}", self.names[self.id]));
    }

    fn numbers(&mut self) -> Option<String> {
        let (known, id) = (self.known, self.id);
        let seen = &known.seen[id];
        let sizes = || {
            seen.words
                .iter()
                .filter_map(|word| word.parse::<f64>().ok())
        };
        let (least, most) = (
            sizes().fold(1.0, f64::min),
            sizes().fold(1.0, |most: f64, size| most.max(size.abs())),
        );
        let is_count = known.layout.counts().any(|count| {
            known
                .layout
                .resolve_count(count, usize::MAX)
                .is_some_and(|count| count.values().contains(&id))
        });
        let bounds = [
            known.bound(id, LOW).or(
                (is_count && least >= 1.0 && known.bound(id, HIGH).is_some())
                    .then(|| Term::integer(1)),
            ),
            known.bound(id, HIGH),
        ];
        match bounds.each_ref().map(Option::is_some) {
            [false, false] => self.guess("the bounds"),
            [false, true] => self.guess("the lower bound"),
            [true, false] => self.guess("the upper bound"),
            [true, true] if known.facts().any(|fact| *fact == Fact::Guessed(id)) => {
                self.guess("the values")
            }
            [true, true] => {}
        }
        let [low, high] = bounds;
        let low = low.unwrap_or_else(|| {
            if least < 0.0 {
                round_up(most).negated()
            } else {
                Term::integer(least as i128)
            }
        });
        let high = high.unwrap_or_else(|| round_up(most.max(low.constant().unwrap_or(0.0))));
        if !seen.has_decimals() {
            // `100.000` is a hundred thousand in some countries.
            (!matches!(high, Term::Number(_, 1..))).then_some(())?;
            return Some(if low == high {
                self.print(&low)?
            } else {
                format!("{}..{}", self.print(&low)?, self.print(&high)?)
            });
        }
        let stated = known.facts().find_map(|fact| match fact {
            Fact::Places(own, places) if *own == id => Some(*places),
            _ => None,
        });
        if stated.is_none() {
            self.guess("the decimal places");
        }
        let fractions = seen.words.iter().filter_map(|word| word.split_once('.'));
        let places = stated
            .or(fractions.map(|(_, fraction)| fraction.len() as u32).max())?
            .min(18);
        let decimal = |bound: &Term, side: usize| {
            // A strict bound was moved by 1, but here it must move by the last place.
            let is_strict = known.facts().any(|fact| match fact {
                Fact::Holds(Term::Binary("<", sides)) => known.ranged(&sides[1 - side]) == Some(id),
                _ => false,
            });
            let step = i128::from(is_strict) * [1, -1][side];
            let stated = bound.plus(-step).constant()? * 10_f64.powi(places as i32);
            Some(number(
                (stated.round() as i128).saturating_add(step),
                places,
            ))
        };
        Some(format!(
            "{}..{}",
            decimal(&low, LOW)?,
            decimal(&high, HIGH)?
        ))
    }

    fn length(&mut self) -> Option<String> {
        let (known, id) = (self.known, self.id);
        let [lows, highs] = &known.ranges[id].sides;
        let exact = lows.iter().find(|low| highs.contains(low));
        let bounds = [LOW, HIGH].map(|side| known.bound(id, side));
        let own = format!("len({})", self.names[id]);
        if let Some(exact) = exact {
            for (bound, side) in [lows, highs]
                .into_iter()
                .zip([LOW, HIGH])
                .flat_map(|(bounds, side)| bounds.iter().map(move |bound| (bound, side)))
            {
                let reach = known
                    .extreme(exact, side)
                    .and_then(|reach| reach.constant());
                let is_implied = reach.zip(bound.constant()).is_some_and(|(reach, bound)| {
                    if side == LOW {
                        reach >= bound
                    } else {
                        reach <= bound
                    }
                });
                if bound != exact && !is_implied {
                    self.field.rules.push(format!(
                        "{} {} {}",
                        self.print(exact)?,
                        [">=", "<="][side],
                        self.print(bound)?
                    ));
                }
            }
            return Some(format!("[{}]", self.print(exact)?));
        }
        let mut lengths: Vec<usize> = known.seen[id].words.iter().map(String::len).collect();
        if lengths.len() >= WORDS_FOR_FIXED_LENGTH && bounds == [None, None] && {
            lengths.dedup();
            lengths.len() == 1
        } {
            self.guess("the length");
            return Some(format!("[{}]", lengths[0]));
        }
        let mut ends = Vec::new();
        for (bound, side) in bounds.into_iter().zip([LOW, HIGH]) {
            let constant = bound.as_ref().and_then(|bound| known.extreme(bound, side));
            if let Some(bound) = bound.filter(|bound| bound.constant().is_none()) {
                self.field.rules.push(format!(
                    "{own} {} {}",
                    [">=", "<="][side],
                    self.print(&bound)?
                ));
            }
            let longest = known.seen[id]
                .words
                .iter()
                .map(String::len)
                .max()
                .unwrap_or(0);
            if constant.is_none() && side == HIGH {
                self.guess("the length");
            }
            let guess = [
                Term::integer(1),
                round_up((GUESSED_LENGTH as f64).max(longest as f64)),
            ];
            ends.push(self.print(constant.as_ref().unwrap_or(&guess[side]))?);
        }
        Some(format!("[{}]", ends.join("..")))
    }

    fn characters(&mut self) -> Option<String> {
        let (known, id) = (self.known, self.id);
        let collect = |pick: &dyn Fn(&Fact) -> Option<(&ValueId, String)>| -> BTreeSet<char> {
            let own = known
                .facts()
                .filter_map(pick)
                .filter(|(own, _)| **own == id);
            own.flat_map(|(_, signs)| signs.chars().collect::<Vec<_>>())
                .collect()
        };
        let stated = collect(&|fact| {
            if let Fact::Alphabet(own, signs) = fact {
                Some((own, signs.clone()))
            } else {
                None
            }
        });
        let general = collect(&|fact| {
            if let Fact::DefaultAlphabet(own, signs) = fact {
                Some((own, signs.clone()))
            } else {
                None
            }
        });
        let once = collect(&|fact| {
            if let Fact::Once(own, sign) = fact {
                Some((own, sign.to_string()))
            } else {
                None
            }
        });
        let mut signs = if stated.is_empty() { general } else { stated };
        if signs.is_empty() {
            self.guess("the characters");
            signs = known.seen[id]
                .words
                .iter()
                .flat_map(|word| word.chars())
                .collect();
            for (class, usual) in [('a'..='z', 4), ('A'..='Z', 5), ('0'..='9', 3)] {
                if signs.iter().filter(|sign| class.contains(*sign)).count() >= usual
                    || signs.is_empty()
                {
                    signs.extend(class);
                }
            }
        }
        let set = character_set(&signs.difference(&once).copied().collect::<Vec<_>>())?;
        Some(match once.is_empty() {
            true => set,
            false => format!("{set} once {}", character_set(&Vec::from_iter(once))?),
        })
    }
}

/// Sorted characters as a set of the language, with ranges where they are shorter.
fn character_set(signs: &[char]) -> Option<String> {
    let follows = |left: &char, right: &char| {
        left.is_ascii_alphanumeric()
            && right.is_ascii_alphanumeric()
            && *left as u32 + 1 == *right as u32
    };
    let (mut ranges, mut others) = (String::new(), String::new());
    for run in signs.chunk_by(follows) {
        match run {
            [first, _, _, .., last] => ranges.extend([*first, '-', *last]),
            [first, ..] if first.is_ascii_alphanumeric() => ranges.extend(run),
            _ => others.extend(run),
        }
    }
    quoted(&(ranges + &others))
}
