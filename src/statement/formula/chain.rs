//! Groups relations into chains. A comma may join two names of a chain, or end the chain.

use super::parse::{Parser, Sign};
use super::term::Term;
use super::token::Token;

/// `1 ≤ a, b ≤ n` has three groups and two signs.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub groups: Vec<Vec<Term>>,
    pub signs: Vec<Sign>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    List(Vec<Term>),
    Chains(Vec<Chain>),
}

/// Parses a run of tokens. It may hold several formulas, as in `n, 1 ≤ n ≤ 5`.
pub fn formulas(tokens: &[Token]) -> Option<Vec<Formula>> {
    let mut parser = Parser::new(tokens)?;
    let (mut all, mut chains, mut bare) = (Vec::new(), Vec::<Chain>::new(), Vec::new());
    while !parser.rest.is_empty() {
        let mut chain = parser.chain()?;
        if !parser.take(&[","]) && !parser.rest.is_empty() {
            return None;
        }
        if chain.signs.is_empty()
            && bare.is_empty()
            && let Some(last) = chains.last_mut()
            && extend_options(last, &chain.groups[0][0])
        {
        } else if chain.signs.is_empty() {
            bare.append(&mut chain.groups[0]);
        } else if continues(&chains, &bare, &chain)
            && let Some(last) = chains.last_mut()
        {
            let middle = last.groups.last_mut()?;
            middle.append(&mut bare);
            middle.append(&mut chain.groups.remove(0));
            last.groups.append(&mut chain.groups);
            last.signs.append(&mut chain.signs);
        } else if bare.iter().chain(&chain.groups[0]).all(is_subject)
            && !bare.iter().any(is_index_letter)
        {
            chain.groups[0].splice(0..0, bare.drain(..));
            chains.push(chain);
        } else {
            flush(&mut all, &mut chains, &mut bare);
            chains.push(chain);
        }
    }
    // The end of `1 ≤ a, b`.
    if let Some(last) = chains
        .last_mut()
        .filter(|last| is_open(last) && bare.iter().all(is_subject))
    {
        last.groups.last_mut()?.append(&mut bare);
    }
    flush(&mut all, &mut chains, &mut bare);
    Some(all)
}

fn flush(all: &mut Vec<Formula>, chains: &mut Vec<Chain>, bare: &mut Vec<Term>) {
    if !bare.is_empty() || !chains.is_empty() {
        all.extend((!chains.is_empty()).then(|| Formula::Chains(std::mem::take(chains))));
        all.extend((!bare.is_empty()).then(|| Formula::List(std::mem::take(bare))));
    }
}

/// Reads `i = 1, 2, …, n` as `i ∈ {1, 2, …, n}`. Returns whether `next` belongs to such a list.
fn extend_options(chain: &mut Chain, next: &Term) -> bool {
    let [_, options] = &mut chain.groups[..] else {
        return false;
    };
    match (chain.signs[0], &mut options[0]) {
        ("=", first @ Term::Number(..)) if matches!(next, Term::Number(..) | Term::Dots) => {
            *first = Term::Call("set", vec![first.clone(), next.clone()]);
            chain.signs[0] = "in";
        }
        ("in", Term::Call("set", options))
            if matches!(next, Term::Number(..) | Term::Dots)
                || options.last() == Some(&Term::Dots) =>
        {
            options.push(next.clone())
        }
        _ => return false,
    }
    true
}

fn is_index_letter(term: &Term) -> bool {
    *term == Term::name("i") || *term == Term::name("j")
}

/// Whether the term can be one of several that share their bounds.
fn is_subject(term: &Term) -> bool {
    match term {
        Term::Call("bars" | "sum", inner) => inner.iter().all(is_subject),
        _ => matches!(term, Term::Name(_) | Term::Dots),
    }
}

/// Whether the chain has only a lower bound so far, like `1 ≤ a`.
fn is_open(chain: &Chain) -> bool {
    matches!(chain.signs[..], ["<=" | "<"]) && !chain.groups[0].iter().all(is_subject)
}

/// Whether the comma between two chains only separates names, as in `1 ≤ a, b ≤ n`.
fn continues(before: &[Chain], between: &[Term], right: &Chain) -> bool {
    let Some(left) = before.last() else {
        return false;
    };
    let (end, start) = (&left.groups[left.groups.len() - 1][0], &right.groups[0][0]);
    let rises = |chain: &Chain| chain.signs.iter().all(|sign| matches!(*sign, "<=" | "<"));
    let is_new = !left.groups.iter().flatten().any(|term| term == start);
    let has_index = |term: &Term| matches!(term, Term::Name(name) if !name.indices.is_empty());
    let is_bounded = before
        .iter()
        .flat_map(|chain| chain.groups.iter().flatten())
        .any(|term| term == start);
    // `k ≤ a_i, b_i ≤ n` is one chain, but `a_i ≤ b_i, c_i ≤ d_i` and `1 ≤ x ≤ n, y ≤ m` are two.
    let is_alike = !is_bounded
        && match has_index(end) {
            true => has_index(start) && !has_index(&right.groups[1][0]),
            false => {
                !has_index(start)
                    && left.signs.len() == 1
                    && (before.len() == 1 || right.groups[1][0].constant().is_some())
            }
        };
    let has_names = |term: &Term| term.constant().is_none();
    let is_list = match is_open(left) {
        true => has_names(end) && has_names(start),
        false => {
            is_subject(end)
                && is_subject(start)
                && (!between.is_empty() || (is_alike && right.signs.len() == 1))
        }
    };
    rises(left) && rises(right) && is_new && is_list
}

impl Parser<'_> {
    fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain {
            groups: vec![vec![self.sum()?]],
            signs: Vec::new(),
        };
        while let Some(sign) = self.sign(&["<=", "<", ">=", ">", "=", "!=", "in"]) {
            let is_set = sign == "in" && self.take(&["{"]);
            chain.signs.push(sign);
            chain.groups.push(vec![if is_set {
                Term::Call("set", self.list(&["}"])?)
            } else {
                self.sum()?
            }]);
        }
        Some(chain)
    }
}
