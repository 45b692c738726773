//! Parses the tokens of a formula into terms.

use super::term::{Name, Term};
use super::token::{Kind, Token};

/// These bound the depth of a term, and so of everything that walks it.
const MAX_DEPTH: usize = 12;
const MAX_TOKENS: usize = 400;

pub type Sign = &'static str;

/// Parses terms that only stand side by side, as in a line of a format. Gives each one with
/// whether a space comes before it.
pub fn sequence(tokens: &[Token]) -> Option<Vec<(Term, bool)>> {
    let mut parser = Parser::new(tokens)?;
    let mut terms = Vec::new();
    while let Some(first) = parser.rest.first() {
        let term = match parser.take(&[":", "."]) {
            true => Term::Dots,
            false if parser.take(&[",", "{", "}"]) => continue,
            false => parser.atom()?,
        };
        terms.push((term, first.is_after_space));
    }
    Some(terms)
}

pub struct Parser<'a> {
    pub rest: &'a [Token],
    depth: usize,
    is_in_bars: bool,
}

impl<'a> Parser<'a> {
    pub fn new(rest: &'a [Token]) -> Option<Self> {
        // Braces around a whole formula only group it.
        let rest = match rest {
            [first, inner @ .., last]
                if first.is(&["{"])
                    && last.is(&["}"])
                    && inner
                        .iter()
                        .take_while(|token| !token.is(&["{", "}"]))
                        .any(Token::is_relation) =>
            {
                inner
            }
            _ => rest,
        };
        (rest.len() <= MAX_TOKENS).then_some(Self {
            rest,
            depth: 0,
            is_in_bars: false,
        })
    }

    pub fn sign(&mut self, signs: &[&str]) -> Option<Sign> {
        let (first, rest) = self
            .rest
            .split_first()
            .filter(|(first, _)| first.is(signs))?;
        self.rest = rest;
        let Kind::Sign(sign) = first.kind else {
            return None;
        };
        Some(sign)
    }

    pub fn take(&mut self, signs: &[&str]) -> bool {
        self.sign(signs).is_some()
    }

    pub fn sum(&mut self) -> Option<Term> {
        let mut left = self.product()?;
        while let Some(sign) = self.sign(&["+", "-"]) {
            left = left.join(sign, self.product()?);
        }
        // `a_1 + … + a_n` is a sum over all of `a`.
        match &left.operands("+")[..] {
            [first, .., Term::Dots, _] | [first, .., Term::Dots, _, _] => {
                Some(with_free_index(first)?.inside("sum"))
            }
            _ => Some(left),
        }
    }

    fn product(&mut self) -> Option<Term> {
        let mut left = self.power()?;
        loop {
            let starts_atom = self.rest.first().is_some_and(|next| {
                matches!(next.kind, Kind::Name(_) | Kind::Number(_))
                    || next.is(&["(", "{", "...", "frac", "min", "max", "floor", "ceil"])
                    || (next.is(&["|"]) && !self.is_in_bars)
            });
            match self.sign(&["*", "/", "%"]).or(starts_atom.then_some(" ")) {
                Some(sign) => left = left.join(sign, self.power()?),
                None => return Some(left),
            }
        }
    }

    fn power(&mut self) -> Option<Term> {
        let is_negative = self.take(&["-"]);
        let mut term = self.atom()?;
        if self.take(&["^"]) {
            let is_inverse = self.take(&["-"]);
            let exponent = self.atom()?;
            term = term.join(
                "^",
                if is_inverse {
                    exponent.negated()
                } else {
                    exponent
                },
            );
        }
        Some(if is_negative { term.negated() } else { term })
    }

    fn atom(&mut self) -> Option<Term> {
        self.depth += 1;
        let atom = (self.depth <= MAX_DEPTH)
            .then(|| self.bare_atom())
            .flatten();
        self.depth -= 1;
        atom
    }

    fn bare_atom(&mut self) -> Option<Term> {
        let (first, rest) = self.rest.split_first()?;
        self.rest = rest;
        let only = |mut list: Vec<Term>| list.pop().filter(|_| list.is_empty());
        Some(match &first.kind {
            Kind::Number(text) => number(text)?,
            Kind::Literal(text) => Term::Text(text.clone()),
            Kind::Name(base) => self.indices(base)?,
            Kind::Sign("...") => Term::Dots,
            Kind::Sign("{") => match self.list(&["}"])? {
                list if list.len() > 1 => Term::Call("set", list),
                list => match only(list)? {
                    Term::Name(name) if name.indices.is_empty() => self.indices(&name.base)?,
                    term => term,
                },
            },
            Kind::Sign("(") => match self.list(&[")"])? {
                list if list.len() > 1 => Term::Call("tuple", list),
                list => only(list)?,
            },
            Kind::Sign("[") => Term::Call("interval", self.list(&["]"])?),
            Kind::Sign("set") => Term::Call("set", self.list(&["end"])?),
            Kind::Sign("|") if !self.is_in_bars => {
                self.is_in_bars = true;
                let inner = self.sum();
                self.is_in_bars = false;
                inner.filter(|_| self.take(&["|"]))?.inside("bars")
            }
            Kind::Sign("frac") => self.atom()?.join("/", self.atom()?),
            Kind::Sign("floor") => only(self.list(&["round"])?)?.inside("floor"),
            Kind::Sign("ceil") => match only(self.list(&["round"])?)? {
                Term::Binary("/", sides) => {
                    let [above, below] = *sides;
                    above
                        .join("+", below.plus(-1))
                        .join("/", below)
                        .inside("floor")
                }
                _ => return None,
            },
            Kind::Sign(function @ ("min" | "max" | "gcd")) => match self.atom()? {
                Term::Call("tuple" | "set", list) if list.contains(&Term::Dots) => {
                    with_free_index(&list[0])?.inside(function)
                }
                Term::Call("tuple" | "set", list) => Term::Call(function, list),
                _ => return None,
            },
            Kind::Sign("sum") => {
                let start = self.rest;
                while self.take(&["_", "^"]) {
                    self.skip_argument();
                }
                // A sum from 1 to n − 1, or from 2 to n, may leave out an element.
                let limits = &start[..start.len() - self.rest.len()];
                let has = |number: &str| {
                    limits.windows(2).any(|pair| {
                        pair[0].is(&["="]) && pair[1].kind == Kind::Number(number.to_owned())
                    })
                };
                if has("2") || (has("1") && limits.iter().any(|token| token.is(&["-"]))) {
                    return None;
                }
                self.product()?.inside("sum")
            }
            _ => return None,
        })
    }

    fn indices(&mut self, base: &str) -> Option<Term> {
        let mut indices = Vec::new();
        if self.take(&["_"]) {
            indices = match self.rest.first()?.kind.clone() {
                Kind::Sign("{") => self.take(&["{"]).then(|| self.list(&["}"]))??,
                Kind::Name(letter) => {
                    self.rest = &self.rest[1..];
                    vec![Term::name(&letter)]
                }
                _ => vec![self.atom()?],
            };
        }
        while self.rest.first().is_some_and(|next| !next.is_after_space) && self.take(&["["]) {
            indices.append(&mut self.list(&["]"])?);
        }
        Some(Term::Name(Name {
            base: base.to_owned(),
            indices,
        }))
    }

    pub fn list(&mut self, close: &[&str]) -> Option<Vec<Term>> {
        let was_in_bars = std::mem::take(&mut self.is_in_bars);
        let mut list = vec![self.sum()?];
        while self.take(&[",", ";"]) {
            list.push(self.sum()?);
        }
        self.is_in_bars = was_in_bars;
        self.take(close).then_some(list)
    }

    /// Skips one token, or a pair of braces with all that is in it.
    fn skip_argument(&mut self) {
        let mut open = 0;
        while let Some((first, rest)) = self.rest.split_first() {
            self.rest = rest;
            open += i32::from(first.is(&["{"])) - i32::from(first.is(&["}"]));
            if open <= 0 {
                break;
            }
        }
    }
}

fn number(text: &str) -> Option<Term> {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let places = digits
        .split_once('.')
        .map_or(0, |(_, places)| places.len() as u32);
    let (digits, exponent): (i128, u32) = (
        digits.replace('.', "").parse().ok()?,
        exponent.parse().ok()?,
    );
    let digits = digits.checked_mul(10_i128.checked_pow(exponent.saturating_sub(places))?)?;
    Some(Term::Number(digits, places.saturating_sub(exponent)))
}

/// `a_1` as `a_i`, and `a_{i,1}` as `a_{i,j}`.
fn with_free_index(term: &Term) -> Option<Term> {
    let Term::Name(name) = term else {
        return term.map(with_free_index);
    };
    let mut name = name.clone();
    let letter = if name.indices.len() > 1 { "j" } else { "i" };
    *name.indices.last_mut()? = Term::name(letter);
    Some(Term::Name(name))
}
