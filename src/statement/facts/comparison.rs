//! Compares two terms as the description language does.

use crate::statement::formula::Term;

/// `left sign right`, turned so that it has no `>`. A statement divides exactly, but the language
/// rounds down. `None` if that could make a difference.
pub fn comparison(left: Term, sign: &'static str, right: Term) -> Option<Term> {
    let halves = |term: &Term| match term {
        Term::Binary("/", sides)
            if sides[1].constant().is_some_and(|below| below > 0.0) && !divides(&sides[0]) =>
        {
            Some((**sides).clone())
        }
        _ => None,
    };
    let rounds_safely = |term: &Term| match term {
        Term::Call("min", options) => options
            .iter()
            .all(|option| halves(option).is_some() || !divides(option)),
        _ => term
            .split_offset()
            .0
            .is_none_or(|rest| halves(rest).is_some() || !divides(rest)),
    };
    Some(match (halves(&left), sign, halves(&right)) {
        (_, ">=", _) => comparison(right, "<=", left)?,
        (_, ">", _) => comparison(right, "<", left)?,
        (_, "=", _) => comparison(left, "==", right)?,
        _ if !divides(&left) && (!divides(&right) || (sign == "<=" && rounds_safely(&right))) => {
            left.join(sign, right)
        }
        (None, "<", Some([above, below])) if !divides(&left) => {
            left.join("<=", above.plus(-1).join("/", below))
        }
        (Some([above, below]), "<=", None) if !divides(&right) => above
            .join("+", below.plus(-1))
            .join("/", below)
            .join("<=", right),
        (Some(_), "<", None) if !divides(&right) => left.join("<", right),
        (None, "==", Some([above, below])) if !divides(&left) => {
            left.join("*", below).join("==", above)
        }
        _ => return None,
    })
}

fn divides(term: &Term) -> bool {
    !matches!(term, Term::Call("floor", _))
        && (matches!(term, Term::Binary("/", _)) || term.children().iter().any(divides))
}
