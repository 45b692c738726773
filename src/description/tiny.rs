//! Lists every valid input within small bounds, and then within wider and wider ones.

use std::collections::HashSet;

use rand::SeedableRng;

use super::definition::Description;
use super::draw::{Drawer, Rng, Script, Style};
use super::schema::{Field, Notation, Role, TOP};
use crate::exec::interrupted;
use crate::input::TinySet;
use crate::model::text;

/// Listing one set takes at most about a tenth of a second.
const MAX_CHOICES: usize = 200_000;
/// A default search cannot try more.
const MAX_INPUTS: usize = 10_000;
/// A field with at most this many values, such as the type of a query, gets all of them at once.
const FEW_VALUES: i128 = 4;

/// The two kinds of fields whose bounds are widened in turns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Counts,
    Values,
}

impl Axis {
    fn of(field: &Field) -> Self {
        match field.is_count() {
            true => Self::Counts,
            false => Self::Values,
        }
    }
}

pub struct TinyInputs {
    description: &'static Description,
    /// For each axis, about how many values its fields had in the last set.
    widths: [i64; 2],
    /// The axes that can still be widened, the next one first.
    axes: Vec<Axis>,
    listed: HashSet<Vec<u8>>,
}

impl TinyInputs {
    pub fn new(description: &'static Description) -> Self {
        Self {
            description,
            widths: [1, 1],
            axes: vec![Axis::Values, Axis::Counts],
            listed: HashSet::new(),
        }
    }

    /// The new inputs within these widths, and the script that drew them. `None` if they are too many.
    fn list(&self, widths: [i64; 2]) -> Option<(Vec<Vec<u8>>, Script)> {
        let Description { schema, walker, .. } = self.description;
        let windows = (schema.fields.iter()).map(|it| window(it, widths[Axis::of(it) as usize]));
        let mut script = Script::new(windows.collect(), MAX_CHOICES);
        let (rng, mut inputs) = (&mut Rng::seed_from_u64(0), Vec::new());
        loop {
            let mut drawer = Drawer::new(schema, &Style::UNIFORM, 1, 0, rng);
            drawer.script = Some(&mut script);
            if walker.block(&mut drawer, TOP).is_ok() {
                let text = self.description.write_valid(&drawer.values).ok();
                inputs.extend(text.filter(|text| !self.listed.contains(text)));
            }
            if self.listed.len() + inputs.len() > MAX_INPUTS {
                return None;
            }
            if !script.advance() {
                return (!script.has_given_up()).then_some((inputs, script));
            }
        }
    }
}

impl Iterator for TinyInputs {
    type Item = TinySet;

    fn next(&mut self) -> Option<TinySet> {
        let fields = &self.description.schema.fields;
        loop {
            let (&axis, mut widths) = (self.axes.first()?, self.widths);
            let width = &mut widths[axis as usize];
            *width = width.saturating_add((*width / 2).max(1));
            let Some((mut inputs, script)) = self.list(widths).filter(|_| !interrupted()) else {
                self.axes.remove(0);
                continue;
            };
            self.widths = widths;
            inputs.retain(|text| self.listed.insert(text.clone()));
            let cut = (fields.iter().enumerate()).filter(|&(id, _)| script.is_cut[id]);
            self.axes.rotate_left(1);
            // If the other axis has left no valid input, some fields were not reached yet.
            let may_reach_more = self.listed.is_empty() && self.axes.len() > 1;
            if !may_reach_more || cut.clone().next().is_none() {
                (self.axes).retain(|&axis| cut.clone().any(|(_, it)| Axis::of(it) == axis));
            }
            let mut bounds: Vec<String> = Vec::new();
            for phrase in cut.map(|(id, field)| phrase(field, script.windows[id])) {
                if !bounds.contains(&phrase) {
                    bounds.push(phrase);
                }
            }
            return Some(TinySet { bounds, inputs });
        }
    }
}

/// The values of a field that are nearest to zero, or its first letters.
fn window(field: &Field, width: i64) -> (i64, i64) {
    let (low, high) = (field.interval.low as i64, field.interval.high as i64);
    let has_few = field.interval.high - field.interval.low < FEW_VALUES;
    match (field.role, &field.members[..]) {
        (Role::Position { .. } | Role::Endpoint, _) => (low, high),
        (Role::Quantity, []) if has_few => (low, high),
        (_, []) => (
            low.max((-width).min(high.saturating_sub(width - 1))),
            high.min(width.max(low.saturating_add(width - 1))),
        ),
        (_, members)
            if field.notation == Notation::Letter && members.len() as i128 > FEW_VALUES =>
        {
            (members[0], members[members.len().min(width as usize) - 1])
        }
        (_, members) => (members[0], members[members.len() - 1]),
    }
}

/// For example `n ≤ 3`.
fn phrase(field: &Field, (low, high): (i64, i64)) -> String {
    let name = &field.name;
    if field.notation == Notation::Letter {
        let letters = field.members.iter().filter(|&&letter| letter <= high);
        let letters: Vec<u8> = letters.map(|&letter| letter as u8).collect();
        return format!("{name} in \"{}\"", text::quote(&letters, 100));
    }
    let show = |value: i64| match field.notation {
        Notation::Decimal(places) => (value as f64 / 10_f64.powi(places as i32)).to_string(),
        _ => value.to_string(),
    };
    match i128::from(low) > field.interval.low {
        true => format!("{} ≤ {name} ≤ {}", show(low), show(high)),
        false => format!("{name} ≤ {}", show(high)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::description::tests::features::FEATURES;
    use crate::description::tests::leaked;

    /// The bounds of each set, and the number of inputs up to it.
    fn sets(text: &str, count: usize) -> Vec<(String, usize)> {
        let mut total = 0;
        let summary = |set: TinySet| {
            total += set.inputs.len();
            (set.bounds.join(", "), total)
        };
        let sets = TinyInputs::new(leaked(text)).take(count);
        sets.map(summary).collect()
    }

    #[test]
    fn the_bounds_name_exactly_the_inputs_that_were_listed() {
        for (text, bounds, count) in [
            ("n in 1..99\na[n] in 1..1e9", "n ≤ 3, a ≤ 3", 3 + 9 + 27),
            ("n in 1..99\np[n] in 1..n distinct", "n ≤ 4", 1 + 2 + 6 + 24),
            ("x in -1e9..1e9", "-4 ≤ x ≤ 4", 9),
            ("l in 1..1e9, r in l..1e9", "l ≤ 3, r ≤ 3", 6),
            ("s[1..50] in \"a-z\"", "len(s) ≤ 2, s in \"ab\"", 2 + 4),
            // Three trees, with two orders of the edges and two directions for each.
            ("n in 2..99\ntree n: u, v", "n ≤ 3", 2 + 3 * 2 * 4),
            ("either\n t in 1\nor\n t in 2, x in 0..99", "x ≤ 3", 1 + 4),
        ] {
            let sets = sets(text, 6);
            assert!(sets.contains(&(bounds.into(), count)), "{text}: {sets:?}");
        }
    }

    #[test]
    fn a_small_problem_ends_with_all_its_inputs_and_a_large_one_with_bounds() {
        let last = |text| sets(text, usize::MAX).pop();
        let primes = "p in 50..100\nrequire prime(p)";
        assert_eq!(last(primes), Some((String::new(), 10)));
        assert!(last("n in 1..1e18").unwrap().0.starts_with("n ≤ "));
        assert_eq!(last("g[9][9] in \".#\""), None);
    }

    #[test]
    fn the_sets_end_if_a_rule_excludes_all_tiny_inputs() {
        for text in [
            "a, b in 1..1e9\nrequire a * b >= 1e6",
            "n in 1..3\na[n] in 1..1e9\nrequire sum(a) >= 1e6",
            "n in 1..1e5\na[n] in 1..1\nrequire sum(a) >= 1e4",
        ] {
            assert!(sets(text, 99).len() < 99, "{text}");
        }
    }

    #[test]
    fn every_feature_lists_only_valid_inputs() {
        let mut listed = 0;
        for feature in FEATURES {
            let description = leaked(feature.description);
            for input in TinyInputs::new(description)
                .take(2)
                .flat_map(|it| it.inputs)
            {
                assert_eq!(description.validate(&input), Ok(()));
                listed += 1;
            }
        }
        assert!(listed > FEATURES.len());
    }
}
