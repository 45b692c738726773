//! Restores an equality that a step of shrinking has broken, by changing other values in it.
//!
//! Under `sum(a) == s` nearly every step breaks the rule, so without this few candidates would
//! be valid. A repair is only a guess: the candidate is validated like any other.

use std::ops::Range;

use crate::description::constructs::prelude::*;

/// A repair touches only the last values of a long row, which bounds the cost of one that fails.
const MAX_PLACES: usize = 256;

pub fn restore(rule: &Rule, copy: &mut Values) {
    let Expr::Binary(Operator::Equal, sides) = &rule.test else {
        return;
    };
    match rule.over {
        // A variable would not follow the values that are changed here.
        _ if rule.test.variables().next().is_some() => {}
        Some(over) => mirror(&copy.schema.fields[over], over, copy, sides),
        None => close_gap(copy, rule, sides),
    }
}

fn gap(copy: &Values, sides: &[Expr; 2]) -> Option<i128> {
    copy.eval(&sides[0])?.checked_sub(copy.eval(&sides[1])?)
}

/// If two elements must be equal, as in a symmetric matrix, both take the simpler value.
fn mirror(field: &Field, id: FieldId, copy: &mut Values, sides: &[Expr; 2]) {
    let Some(&extent) = copy.columns[id].extents.last() else {
        return;
    };
    for place in 0..extent.cells() {
        copy.set_index(field, place / extent.width, place % extent.width);
        let [Some(left), Some(right)] = [0, 1].map(|side| copy.eval(&sides[side])) else {
            continue;
        };
        let simpler = std::cmp::min_by_key(left, right, |value| value.unsigned_abs());
        let element = &mut copy.columns[id].values[extent.start + place];
        if [left, right].contains(&(*element).into()) && field.may_be(simpler) {
            *element = simpler as i64;
        }
    }
}

/// Changes one value after another, each time to bring the two sides closer.
fn close_gap(copy: &mut Values, rule: &Rule, sides: &[Expr; 2]) {
    // A value grows only if moves toward zero are not enough.
    for may_grow in [false, true] {
        for (id, places) in adjustable(copy, rule) {
            let field = &copy.schema.fields[id];
            let (low, high) = copy.bounds(field);
            for place in places.rev() {
                let Some(distance) = gap(copy, sides).filter(|&gap| gap != 0) else {
                    return;
                };
                let old = copy.columns[id].values[place];
                let within = |value: i128| value.max(low.into()).min(high.into()) as i64;
                let moves = [distance, distance.saturating_neg(), -i128::from(old)]
                    .map(|step| within(step.saturating_add(old.into())));
                let choices = match &field.members[..] {
                    [] => &moves[..],
                    members => members,
                };
                let mut best = (distance.unsigned_abs(), old);
                for &new in choices {
                    if may_grow || new.unsigned_abs() < old.unsigned_abs() {
                        replace(copy, id, place, new);
                        match gap(copy, sides).map(i128::unsigned_abs) {
                            Some(left) if left < best.0 => best = (left, new),
                            _ => {}
                        }
                    }
                }
                replace(copy, id, place, best.1);
            }
        }
    }
}

/// The values that a rule depends on, except counts and the ends of edges.
fn adjustable(copy: &Values, rule: &Rule) -> Vec<(FieldId, Range<usize>)> {
    let mut tails = Vec::new();
    for expr in rule.test.parts() {
        match *expr {
            Expr::Name(id) => tails.push((id, 1)),
            Expr::Total(total) => {
                let Total { scope, parts, .. } = &copy.schema.totals[total];
                tails.extend(parts.iter().map(|part| {
                    let field = &copy.schema.fields[part.field];
                    let length = match (*scope, field.is_single()) {
                        (TOP, _) => MAX_PLACES,
                        (_, true) => copy.rounds[field.block].count,
                        (_, false) => copy.latest(part.field).len(),
                    };
                    (part.field, length.min(MAX_PLACES))
                }));
            }
            _ => {}
        }
    }
    let is_free = |field: &Field| !field.is_count() && field.role != Role::Endpoint;
    tails.retain(|&(id, _)| is_free(&copy.schema.fields[id]));
    let places = |(id, length): (FieldId, usize)| {
        let end = copy.columns[id].values.len();
        (id, end.saturating_sub(length)..end)
    };
    tails.into_iter().map(places).collect()
}

/// Changes a value, and the sums that it is part of.
fn replace(copy: &mut Values, id: FieldId, place: usize, new: i64) {
    let old = std::mem::replace(&mut copy.columns[id].values[place], new);
    for &(total, part) in &copy.schema.fields[id].totals {
        let Total { fold, parts, .. } = &copy.schema.totals[total];
        let term = |value: i64| {
            let leaf = |leaf: &Expr| match *leaf {
                Expr::Name(name) | Expr::Element(name, _) if name == id => {
                    Interval::point(value.into())
                }
                _ => copy.eval(leaf).map_or(Interval::ANY, Interval::point),
            };
            parts[part].term.interval(&leaf).exact()
        };
        if let (Fold::Sum, Some(old), Some(new)) = (fold, term(old), term(new)) {
            copy.totals[total] = copy.totals[total].saturating_add(new.saturating_sub(old));
        }
    }
}
