//! Builds conditions from the relations of a formula.

use super::comparison::comparison;
use super::fact::Fact;
use super::reader::Reader;
use crate::statement::formula::{Chain, Term};

pub fn holds(reader: &Reader, condition: &Term) -> Option<Vec<Fact>> {
    let resolved = reader.scope.resolve(condition);
    (!resolved.is_empty()).then(|| resolved.into_iter().map(Fact::Holds).collect())
}

/// All relations at a place, as one condition.
pub fn condition(reader: &Reader, place: usize) -> Option<Term> {
    let links = reader.sentence.chains(place).iter().flat_map(links);
    let conditions: Option<Vec<Term>> = links
        .map(|(left, sign, right)| link(left, sign, right))
        .collect();
    conditions?
        .into_iter()
        .reduce(|left, right| left.join("and", right))
}

pub fn opposite(condition: &Term) -> Option<Term> {
    let Term::Binary(operator, sides) = condition else {
        return None;
    };
    let [left, right] = (**sides).clone();
    Some(match *operator {
        "==" => left.join("!=", right),
        "!=" => left.join("==", right),
        "<" => right.join("<=", left),
        "<=" => right.join("<", left),
        "and" => opposite(&left)?.join("or", opposite(&right)?),
        _ => opposite(&left)?.join("and", opposite(&right)?),
    })
}

pub fn links(chain: &Chain) -> impl Iterator<Item = (&Term, &'static str, &Term)> {
    chain
        .groups
        .windows(2)
        .zip(&chain.signs)
        .flat_map(|(pair, sign)| {
            pair[0]
                .iter()
                .flat_map(move |left| pair[1].iter().map(move |right| (left, *sign, right)))
        })
}

pub fn link(left: &Term, sign: &'static str, right: &Term) -> Option<Term> {
    let all = |sign, lefts: &[Term], rights: &[Term], operator| {
        let pairs = lefts.iter().cycle().zip(rights);
        let comparisons: Option<Vec<Term>> = pairs
            .map(|(left, right)| comparison(left.clone(), sign, right.clone()))
            .collect();
        comparisons?
            .into_iter()
            .reduce(|all, next| all.join(operator, next))
    };
    match (left, sign, right) {
        (Term::Call("tuple", lefts), "!=", Term::Call("tuple", rights)) => {
            all(sign, lefts, rights, "or")
        }
        (Term::Call("tuple", lefts), "=", Term::Call("tuple", rights)) => {
            all(sign, lefts, rights, "and")
        }
        (_, "in", Term::Call("set", options)) => {
            all("=", std::slice::from_ref(left), options, "or")
        }
        (_, "in", _) => None,
        _ => comparison(left.clone(), sign, right.clone()),
    }
}
