//! Writes terms in the description language.

use super::known::Known;
use crate::statement::formula::Term;
use crate::statement::layout::{Layout, Place, Shape, ValueId};

/// Words that the language would not read as names.
const RESERVED: [&str; 13] = [
    "i", "j", "in", "or", "and", "min", "max", "abs", "gcd", "sum", "len", "count", "line",
];

/// A name for each value that no other value in sight has.
pub fn names(layout: &Layout) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for value in &layout.values {
        let fixed = value
            .indices
            .iter()
            .flatten()
            .flat_map(Term::parts)
            .map(|part| match part {
                Term::Number(number, _) => number.to_string(),
                Term::Name(name) => name.base.clone(),
                _ => String::new(),
            });
        let mut wanted = match (&value.shape, &*value.base) {
            (Shape::Constant(_), _) => "op".to_owned(),
            (Shape::Word(_), "") => "s".to_owned(),
            (Shape::Row(_), "") => "a".to_owned(),
            (_, "") => "x".to_owned(),
            (_, base) => base.replace('\'', "_") + &fixed.collect::<String>(),
        };
        wanted.retain(|sign| sign != '-');
        let is_rival = |other: usize| {
            layout.blocks[layout.values[other].block].parent != layout.blocks[value.block].parent
                || layout.count(value.block).is_some()
                || layout.values[other].block == value.block
                || layout.count(layout.values[other].block).is_some()
                || value.block == 0
        };
        let is_free = |name: &String| {
            !RESERVED.contains(&&**name)
                && !names
                    .iter()
                    .enumerate()
                    .any(|(other, taken)| taken == name && is_rival(other))
        };
        let mut options = [wanted.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{wanted}{number}")));
        let name = options.find(is_free).unwrap_or_default();
        names.push(name);
    }
    names
}

/// Writes the terms of one bound or rule.
pub struct Printer<'a> {
    known: &'a Known<'a>,
    names: &'a [String],
    /// The letters of the statement that the language calls `i` and `j`, each with its first value.
    letters: Vec<(Term, &'static str, i128)>,
    /// The letter that stands for the round of a repeat. The language leaves it out.
    round: Option<Term>,
}

impl<'a> Printer<'a> {
    /// For the bounds and lengths of a value.
    pub fn for_value(known: &'a Known<'a>, names: &'a [String], id: ValueId) -> Self {
        let value = &known.layout.values[id];
        let first_round = known
            .layout
            .repeat_of(id)
            .map_or(1, |block| known.layout.blocks[block].first_index);
        let (round, element, free) = (Term::name("round"), Term::name("element"), Term::name("i"));
        let letters = match () {
            () if known.is_grid(id) => vec![
                (round.clone(), "i", first_round),
                (element, "j", value.first_index),
            ],
            () if value.is_row() => vec![
                (element, "i", value.first_index),
                (free, "i", value.first_index),
            ],
            () => vec![(round.clone(), "i", first_round), (free, "i", first_round)],
        };
        Self {
            known,
            names,
            letters,
            round: Some(round),
        }
    }

    /// For a count, in which `i` can only be the round.
    pub fn for_count(known: &'a Known<'a>, names: &'a [String]) -> Self {
        Self {
            known,
            names,
            letters: vec![(Term::name("i"), "i", 1)],
            round: None,
        }
    }

    pub fn for_rule(known: &'a Known<'a>, names: &'a [String], condition: &Term) -> Self {
        let layout = known.layout;
        let mut printer = Self {
            known,
            names,
            letters: Vec::new(),
            round: None,
        };
        let letter = |index: &Term| {
            index
                .split_offset()
                .0
                .filter(|rest| layout.is_free(rest))
                .cloned()
        };
        let mut first_round = 1;
        for place in condition.parts().into_iter().filter_map(Place::of) {
            let value = &layout.values[place.id];
            let first = layout
                .repeat_of(place.id)
                .map_or(1, |block| layout.blocks[block].first_index);
            let element = (
                letter(&place.element),
                if known.is_grid(place.id) { "j" } else { "i" },
                value.first_index,
            );
            let round = (
                letter(&place.round).filter(|_| known.is_grid(place.id)),
                "i",
                first,
            );
            for (letter, name, first) in [round, element] {
                if let Some(letter) = letter.filter(|letter| {
                    !printer
                        .letters
                        .iter()
                        .any(|(known, own, _)| known == letter || *own == name)
                }) {
                    printer.letters.push((letter, name, first));
                }
            }
            if printer.round.is_none() && !known.is_grid(place.id) {
                (printer.round, first_round) = (letter(&place.round), first);
            }
        }
        if printer.letters.is_empty() {
            printer.letters.push((
                printer.round.clone().unwrap_or(Term::name("i")),
                "i",
                first_round,
            ));
        }
        printer
    }

    /// `None` if the language cannot say it.
    pub fn print(&self, term: &Term) -> Option<String> {
        self.operand(term, 0)
    }

    /// The term, in brackets if it binds less than `level`.
    fn operand(&self, term: &Term, level: u8) -> Option<String> {
        let (text, own) = match term {
            Term::Binary("+" | "-", _) | Term::Name(_) if self.shifted_letter(term).is_some() => {
                self.shifted_letter(term)?
            }
            Term::Number(digits, places) => {
                (number(*digits, *places), if *digits < 0 { 5 } else { 7 })
            }
            Term::Text(text) => (quoted(text)?, 7),
            Term::Value(..) => (self.value(&Place::of(term)?)?, 7),
            Term::Name(_) => return None,
            Term::Call("-", inner) => {
                let is_product =
                    inner[0].constant().is_some() && matches!(inner[0], Term::Binary("*", _));
                (
                    format!(
                        "-{}",
                        self.operand(&inner[0], if is_product { 5 } else { 6 })?
                    ),
                    5,
                )
            }
            Term::Call("floor" | "code", inner) => return self.operand(&inner[0], level),
            Term::Call("last", inner) => (format!("last_{}", self.print(&inner[0])?), 7),
            Term::Call("len", inner) => (
                format!("len({})", self.names[*inner[0].values().first()?]),
                7,
            ),
            Term::Call("tuple" | "set" | "interval", _) | Term::Dots => return None,
            Term::Call(function @ ("min" | "max" | "gcd"), inner) if inner.len() > 2 => {
                return self.operand(
                    &Term::Call(
                        function,
                        vec![inner[0].clone(), Term::Call(function, inner[1..].to_vec())],
                    ),
                    level,
                );
            }
            Term::Call(function, inner) => {
                let inner: Vec<String> = inner
                    .iter()
                    .map(|inner| self.print(inner))
                    .collect::<Option<_>>()?;
                (
                    format!(
                        "{}({})",
                        if *function == "total" {
                            "sum"
                        } else {
                            function
                        },
                        inner.join(", ")
                    ),
                    7,
                )
            }
            Term::Binary(operator, sides) => self.binary(operator, sides)?,
        };
        Some(if own < level {
            format!("({text})")
        } else {
            text
        })
    }

    /// `i` or `i+1`, with the level at which it binds.
    fn shifted_letter(&self, term: &Term) -> Option<(String, u8)> {
        let (rest, offset) = term.split_offset();
        let (_, name, first) = self
            .letters
            .iter()
            .find(|(letter, ..)| Some(letter) == rest)?;
        Some(match offset.saturating_add(first - 1) {
            0 => ((*name).to_owned(), 7),
            offset => (format!("{name}{offset:+}"), 4),
        })
    }

    fn binary(&self, operator: &str, [left, right]: &[Term; 2]) -> Option<(String, u8)> {
        let (sign, own) = match operator {
            "or" => (" or ", 1),
            "and" => (" and ", 2),
            "+" | "-" => (operator, 4),
            " " => ("*", 5),
            "*" | "/" | "%" => (operator, 5),
            "^" => (operator, 6),
            _ => (&*format!(" {operator} "), 3),
        };
        // `1.5 × 10^5` is an integer, but the language has no decimals in products.
        if let (Term::Number(digits, places @ 1..), "*", Term::Binary("^", power)) =
            (left, operator, right)
            && let [Term::Number(10, 0), Term::Number(exponent, 0)] = &**power
        {
            return Some((format!("{}e{exponent}", number(*digits, *places)), 7));
        }
        let is_whole = |term: &Term| {
            Place::of(term).is_some_and(|place| {
                place.element == Term::Dots
                    && (self.known.layout.values[place.id].is_word()
                        || (operator == "!=" && self.known.layout.values[place.id].is_row()))
            })
        };
        let side = |term: &Term, level| match own == 3 && is_whole(left) && is_whole(right) {
            true => Some(format!("whole({})", self.print(term)?)),
            false => self.operand(term, level),
        };
        Some((
            format!(
                "{}{sign}{}",
                side(left, own + u8::from(own == 6))?,
                side(right, own + 1)?
            ),
            own,
        ))
    }

    fn value(&self, place: &Place) -> Option<String> {
        let (layout, name) = (self.known.layout, &self.names[place.id]);
        let index = |index: &Term, first: i128| {
            let (rest, offset) = index.split_offset();
            let letter =
                rest.and_then(|rest| self.letters.iter().find(|(letter, ..)| letter == rest));
            Some(match letter {
                Some((_, name, own)) if offset + own == first => format!("[{name}]"),
                Some((_, name, own)) => format!("[{name}{:+}]", offset + own - first),
                None => format!("[{}]", self.print(&index.plus(1 - first))?),
            })
        };
        let value = &layout.values[place.id];
        match (&place.round, &place.element) {
            (Term::Dots, Term::Dots) => Some(name.clone()),
            (round, element) if self.known.is_grid(place.id) => Some(format!(
                "{name}{}{}",
                index(round, layout.blocks[value.block].first_index)?,
                index(element, value.first_index)?
            )),
            (round, _)
                if *round != Term::Dots
                    && Some(round) != self.round.as_ref()
                    && layout.list_of(place.id).is_some() =>
            {
                None
            }
            (_, Term::Dots) => Some(name.clone()),
            (_, element)
                if Some(element) == self.round.as_ref()
                    && self
                        .letters
                        .iter()
                        .all(|(letter, ..)| *letter != Term::name("round")) =>
            {
                None
            }
            (_, element) => Some(format!("{name}{}", index(element, value.first_index)?)),
        }
    }
}

pub fn number(digits: i128, places: u32) -> String {
    let text = format!(
        "{:0width$}",
        digits.unsigned_abs(),
        width = places as usize + 1
    );
    let (whole, fraction) = text.split_at(text.len() - places as usize);
    format!(
        "{}{whole}{}{fraction}",
        if digits < 0 { "-" } else { "" },
        if places > 0 { "." } else { "" }
    )
}

/// `None` for a text that no quotes of the language, or no TOML string, can hold.
pub fn quoted(text: &str) -> Option<String> {
    let mark = ['"', '\''].into_iter().find(|mark| !text.contains(*mark))?;
    (text.chars().all(|sign| sign.is_ascii_graphic()) && !text.contains("''"))
        .then(|| format!("{mark}{text}{mark}"))
}
