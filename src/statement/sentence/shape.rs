//! A sentence as a *shape*: a line of small words in which each formula is one capital letter.
//!
//! "$S$ is a string of length $N - 1$." has the shape `V is a string of length E .`, so stock
//! phrases can be found with regular expressions.
//!
//! | letter | stands for |
//! |---|---|
//! | `V` | one name, or a list of names |
//! | `E` | any other expression, or a list of them |
//! | `N` | a number in words, other than "one" |
//! | `R` | relations, such as `1 ≤ a, b ≤ n` |
//! | `L` | code, or text in quotes |
//! | `U` | a formula that was not understood |

use super::runs::formula_tokens;
use super::text::readable;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::statement::formula::{Chain, Formula, Kind, Name, Term, Token, formulas, tokens};
use crate::statement::pattern::pattern;

/// A longer sentence is not parsed. Its shape is `U`.
const MAX_SENTENCE_BYTES: usize = 2000;
const NUMBERS: [&str; 13] = [
    "zero", "", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Legend,
    Constraints,
    Input,
    /// Only its promises about the input are read.
    Output,
}

#[derive(Clone)]
pub struct Sentence {
    /// The sentence for people to read.
    pub text: String,
    pub part: Part,
    pub shape: String,
    /// What each capital letter of the shape stands for, by its place.
    formulas: BTreeMap<usize, Formula>,
}

impl Sentence {
    pub fn new(text: &str, part: Part) -> Self {
        let mut sentence = Self {
            text: readable(text),
            part,
            shape: String::new(),
            formulas: BTreeMap::new(),
        };
        if text.len() > MAX_SENTENCE_BYTES {
            sentence.push("U", None);
            return sentence;
        }
        let text =
            pattern!(r"\(([\x{e000}{} ]*)[Tt]he length of ([^()]+)\)").replace_all(text, "|$1$2|");
        let text =
            pattern!(r"\(([\x{e000}{} ]*)[Tt]he sum of ([^()]+)\)").replace_all(&text, "∑$1$2");
        let text = pattern!(r"([\d\x{e000}\x{e001}])['’]s\b").replace_all(&text, "$1 s");
        let tokens = tokens(&text);
        let is_formula = formula_tokens(&tokens);
        let mut place = 0;
        while let Some(token) = tokens.get(place) {
            let run = is_formula[place..].iter().take_while(|&&is| is).count();
            let next = tokens.get(place + run.max(1)).map(|next| &next.kind);
            match &token.kind {
                _ if run > 0 => sentence.push_run(&tokens[place..place + run], next),
                Kind::Word(word) => sentence.push_word(word),
                Kind::Literal(text) => {
                    sentence.push("L", Some(Formula::List(vec![Term::Text(text.clone())])))
                }
                Kind::Sign("-")
                    if matches!(next, Some(Kind::Word(_))) && !tokens[place + 1].is_after_space => {
                }
                Kind::Sign("-") => sentence.push("—", None),
                Kind::Sign(sign @ ("(" | ")" | "," | ";" | ":" | "." | "—" | "...")) => {
                    sentence.push(sign, None)
                }
                Kind::Sign(word @ ("min" | "max" | "gcd")) => sentence.push(word, None),
                _ => {}
            }
            place += run.max(1);
        }
        sentence
    }

    fn push(&mut self, word: &str, formula: Option<Formula>) {
        self.formulas
            .extend(formula.map(|formula| (self.shape.len(), formula)));
        self.shape.extend([word, " "]);
    }

    /// Removes the last formula if the shape ends in `ending`, which starts with that formula.
    fn pop(&mut self, ending: &str) -> Option<Formula> {
        let start = self.shape.strip_suffix(ending)?.len();
        self.shape.truncate(start);
        self.formulas.remove(&start)
    }

    fn push_word(&mut self, word: &str) {
        if matches!(word, "th" | "st" | "nd" | "rd")
            && self.pop("V ").or_else(|| self.pop("E ")).is_some()
        {
            return self.push("nth", None);
        }
        match NUMBERS.iter().position(|number| *number == word) {
            Some(number) => self.push(
                "N",
                Some(Formula::List(vec![Term::integer(number as i128)])),
            ),
            None => self.push(word, None),
        }
    }

    fn push_run(&mut self, run: &[Token], next: Option<&Kind>) {
        if run.len() > 2
            && run
                .iter()
                .any(|token| token.kind == Kind::Name("th".to_owned()))
        {
            return self.push("nth", None);
        }
        // "500000 (= 5 × 10^5)" says the same number again.
        if run[0].is(&["="]) && self.shape.ends_with("( ") {
            return;
        }
        let Some(formulas) = formulas(run) else {
            return self.push("U", None);
        };
        // In "n and n integers", the second n is not a part of the list.
        let counts = match next {
            Some(Kind::Word(word)) => {
                pattern!("^(integers|numbers|lines|distinct|space.*|positive|characters|th)$")
                    .is_match(word)
            }
            _ => false,
        };
        for (place, formula) in formulas.into_iter().enumerate() {
            if place > 0 {
                self.push(",", None);
            }
            let Formula::List(mut list) = formula else {
                self.push("R", Some(formula));
                continue;
            };
            let count = list.pop_if(|_| counts);
            if !list.is_empty() {
                self.push_list(list);
            }
            if let Some(count) = count {
                self.push(
                    if matches!(count, Term::Name(_)) {
                        "V"
                    } else {
                        "E"
                    },
                    Some(Formula::List(vec![count])),
                );
            }
        }
    }

    fn push_list(&mut self, mut list: Vec<Term>) {
        if names(&list).is_none() {
            return self.push("E", Some(Formula::List(list)));
        }
        let is_range = pattern!("(between|length|of size|to|through|from|by|than) V (and|,) $")
            .is_match(&self.shape);
        if !is_range
            && let Some(Formula::List(earlier)) = ["V and ", "V , and ", "V , "]
                .into_iter()
                .find_map(|ending| self.pop(ending))
        {
            list.splice(0..0, earlier);
        }
        self.push("V", Some(Formula::List(list)));
    }

    /// The terms of the `V`, `E`, `N` or `L` at a place of the shape.
    pub fn terms(&self, place: usize) -> &[Term] {
        match self.formulas.get(&place) {
            Some(Formula::List(terms)) => terms,
            _ => &[],
        }
    }

    /// The only term at a place. The words "one", "a" and "single" are the number 1.
    pub fn amount(&self, place: usize) -> Option<Term> {
        match self.terms(place) {
            [term] => Some(term.clone()),
            [] if pattern!("^(one|an?|single) ").is_match(&self.shape[place..]) => {
                Some(Term::integer(1))
            }
            _ => None,
        }
    }

    /// The relations of the `R` at a place.
    pub fn chains(&self, place: usize) -> &[Chain] {
        match self.formulas.get(&place) {
            Some(Formula::Chains(chains)) => chains,
            _ => &[],
        }
    }

    /// The places of some capital letters within a part of the shape.
    pub fn places(&self, letters: &str, within: Range<usize>) -> Vec<usize> {
        let places = self
            .formulas
            .range(within.start..within.end.max(within.start))
            .map(|(place, _)| *place);
        places
            .filter(|&place| letters.contains(&self.shape[place..=place]))
            .collect()
    }

    pub fn all(&self) -> Range<usize> {
        0..self.shape.len()
    }
}

/// The names in a list that has only names and dots, perhaps in brackets.
pub fn names(list: &[Term]) -> Option<Vec<&Name>> {
    let mut found = Vec::new();
    for term in list.iter().flat_map(|term| term.operands(" ")) {
        match term {
            Term::Name(name) => found.push(name),
            Term::Call("tuple", inner) => found.append(&mut names(inner)?),
            Term::Dots => {}
            _ => return None,
        }
    }
    (!found.is_empty()).then_some(found)
}
