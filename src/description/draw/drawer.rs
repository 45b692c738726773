//! The state of one attempt to draw an input.

use std::sync::Arc;

use rand::RngExt;

use super::counts::{CountChooser, Counts, SMALL};
use super::pattern::{Pattern, Rng, Sampler, Side};
use super::script::Script;
use super::solver::{Sharing, Solver, Unknown};
use super::style::{Style, Variation};
use crate::description::expr::FieldId;
use crate::description::limits::MAX_VALUES;
use crate::description::schema::{Field, KeyPart, Role, Schema, TOP};
use crate::description::values::Values;
use crate::exec::interrupted;

/// This many attempts keep the size that was asked for.
pub const FULL_SIZE_ATTEMPTS: usize = 3;
pub const TRIES_PER_ROUND: usize = 40;
/// An attempt always gets this many retries. It gets more for each value that it keeps.
const BASE_RETRIES: usize = 300;

/// An error is what could not be met, as a phrase that fits after "cannot meet". It is shared,
/// because the same rule can fail in many rounds.
pub type DrawResult<T = ()> = Result<T, Arc<str>>;

pub fn too_few_values(field: &Field) -> Arc<str> {
    format!("the range of `{}`, which leaves too few values", field.name).into()
}

pub struct Drawer<'a, 'r> {
    pub schema: &'a Schema,
    pub style: &'r Style,
    pub rng: &'r mut Rng,
    pub values: Values<'a>,
    /// If there is one, it chooses every value, and the style is not used.
    pub script: Option<&'r mut Script>,
    /// The `n` of this attempt.
    pub size: usize,
    /// Whether to follow the style exactly. Small inputs do not, so that they vary more.
    pub strict: bool,
    pub counts: CountChooser<'a>,
    pub sampler: Sampler,
    pub sharing: Sharing,
    pub patterns: Vec<(Pattern, Side)>,
    /// For each block, how likely it is to be chosen if it is a branch.
    pub weights: Vec<u32>,
    /// For a single field whose rounds are all drawn at once, the preferred value in each round.
    pub planned: Vec<Vec<i64>>,
    /// For each set, the key that the current fields take, as its place among the keys.
    picked: Vec<Option<usize>>,
    /// For each field, the part of its range that the rules allowed at the last search.
    allowed: Vec<Option<(i64, i64)>>,
    /// How many tries of the current rounds have failed. The style is only followed at 0.
    pub failures: usize,
    pub retries: usize,
    /// Whether a `require` or a retry may have made a count smaller than the style prefers.
    pub has_lowered_count: bool,
    /// How many values were drawn and then taken back.
    pub discarded: usize,
    /// How many values and rounds were started, including discarded ones.
    started: usize,
}

impl<'a, 'r> Drawer<'a, 'r> {
    /// The order of the random choices here decides which input a seed gives.
    pub fn new(
        schema: &'a Schema,
        style: &'r Style,
        size: usize,
        attempt: usize,
        rng: &'r mut Rng,
    ) -> Self {
        let strict = size > SMALL || size >= *schema.sizes.end() && size > 12;
        let exact = style.counts == Counts::Exact;
        let patterns = choose_patterns(schema, style, strict, attempt, rng);
        let shares = exact || style.counts == Counts::ManyTests || rng.random_ratio(2, 3);
        let sharing = match shares && style.counts != Counts::Lopsided {
            true => Sharing::Even,
            false => Sharing::Greedy,
        };
        let counts = CountChooser::new(schema, style.counts, size, rng);
        let sampler = Sampler::new(rng, size, strict);
        let mut weights = vec![1; schema.blocks.len()];
        if !strict && !exact {
            weights.fill_with(|| rng.random_range(1..=3));
        }
        Self {
            schema,
            style,
            rng,
            values: Values::new(schema),
            script: None,
            size,
            strict,
            counts,
            sampler,
            sharing,
            patterns,
            weights,
            planned: vec![Vec::new(); schema.fields.len()],
            picked: vec![None; schema.variables.len()],
            allowed: vec![None; schema.fields.len()],
            // The style may be why drawing fails. After many failures, every other attempt ignores it.
            failures: usize::from(attempt > 2 * FULL_SIZE_ATTEMPTS && attempt % 2 == 1),
            retries: 0,
            has_lowered_count: false,
            discarded: 0,
            started: 0,
        }
    }

    /// Calls `draw` until it succeeds, and takes its values back after each failure.
    pub fn retry(&mut self, draw: impl Fn(&mut Self) -> DrawResult) -> DrawResult {
        if self.script.is_some() {
            return draw(self);
        }
        let before = self.failures;
        self.values.save();
        let mut result = draw(self);
        while result.is_err() && self.failures < before + TRIES_PER_ROUND && !interrupted() {
            let reached = self.values.size();
            self.values.restore();
            let kept = self.values.size();
            self.discarded += reached - kept;
            self.retries += 1;
            if self.retries > BASE_RETRIES + 4 * kept
                || self.discarded > 8 * (reached + BASE_RETRIES)
            {
                break;
            }
            self.failures += 1;
            result = draw(self);
        }
        self.values.release();
        self.failures = before;
        result
    }

    /// Counts values or rounds that are about to be drawn.
    pub fn add_size(&mut self, more: usize) -> DrawResult {
        self.started += more;
        match self.started > MAX_VALUES {
            true => Err(format!("the limit of {MAX_VALUES} values").into()),
            false => Ok(()),
        }
    }

    /// The pattern of a field, or a random one after a failure.
    pub fn pattern(&mut self, id: FieldId) -> Pattern {
        match self.failures {
            0 => self.patterns[id].0,
            _ if self.rng.random() => Pattern::Uniform,
            _ => Pattern::any(self.rng),
        }
    }

    /// The part of a range that a field may use, so that `left` rounds or elements, including this one,
    /// get equal parts. A small input sometimes uses the whole range.
    pub fn share_of_range(
        &mut self,
        field: &Field,
        (low, high): (i64, i64),
        left: usize,
    ) -> (i64, i64) {
        if !field.shares_range || !self.strict && self.rng.random_ratio(1, 4) {
            return (low, high);
        }
        let shares = |other: &&Field| other.shares_range && other.block == field.block;
        let parts = left.max(1) * self.schema.fields.iter().filter(shares).count();
        let share = high.abs_diff(low) / parts as u64;
        match field.high.variables().next() {
            // The upper bound falls to this value, as in `x in 1..last` and `last = x`.
            Some(variable) if !self.schema.accumulates(variable) => {
                (high.wrapping_sub_unsigned(share), high)
            }
            _ => (low, low.wrapping_add_unsigned(share)),
        }
    }

    /// The key of a set that a field takes this time, if any, and which part of it.
    pub fn pick(&mut self, id: FieldId) -> Option<(KeyPart, &[i64])> {
        let pick = self.schema.fields[id].pick?;
        let count = self.values.memory.keys(pick.set).len();
        if pick.chooses {
            let takes = count > 0 && self.rng.random_ratio(pick.quarters, 4);
            self.picked[pick.set] = takes.then(|| match self.pattern(id) {
                Pattern::Descending | Pattern::Largest => count - 1,
                Pattern::Ascending | Pattern::Smallest => 0,
                _ => self.rng.random_range(0..count),
            });
        }
        let key = self
            .values
            .memory
            .keys(pick.set)
            .get(self.picked[pick.set]?)?;
        Some((pick.part, key))
    }

    #[inline]
    pub fn bounds(&self, field: &Field) -> DrawResult<(i64, i64)> {
        match self.values.bounds(field) {
            (low, high) if low <= high => Ok((low, high)),
            _ => Err(too_few_values(field)),
        }
    }

    /// Appends the preferred value to a field, or a value near it if the rules forbid that one.
    #[inline]
    pub fn push(
        &mut self,
        id: FieldId,
        field: &Field,
        mut value: i64,
        bounds: (i64, i64),
    ) -> DrawResult {
        if field.members.is_empty() {
            value = value.clamp(bounds.0, bounds.1);
        }
        if !field.rules.is_empty() {
            value = self.adjust(id, field, value, bounds)?;
        }
        self.values.push(id, value);
        Ok(())
    }

    fn adjust(
        &mut self,
        id: FieldId,
        field: &Field,
        preferred: i64,
        bounds: (i64, i64),
    ) -> DrawResult<i64> {
        if interrupted() {
            return Err("the rules before the interrupt".into());
        }
        let mut solver = Solver::new(&mut self.values, id, Unknown::Value, bounds, self.sharing);
        if solver.allows(preferred.into()) {
            return Ok(preferred);
        }
        // The search is slow, and in a long row its result stays true for many elements.
        if let Some((low, high)) = self.allowed[id]
            && self.strict
            && self.rng.random_ratio(63, 64)
        {
            let inside = self.rng.random_range(low..=high);
            if solver.allows(inside.into()) {
                return Ok(inside);
            }
        }
        let border = solver.nearest_allowed(self.rng, preferred)?;
        if field.is_count() && border < preferred {
            let mut rules = field.rules.iter().map(|&rule| &self.schema.rules[rule]);
            self.has_lowered_count |= rules.any(|rule| !rule.is_implied);
        }
        let is_free = !field.is_count() && field.members.is_empty() && field.modifiers.count == 0;
        if border.abs_diff(preferred) <= 1 || !is_free || self.patterns[id].0 != Pattern::Uniform {
            return Ok(border);
        }
        // Otherwise all uniform values under `sum(a) <= 1e9` would be equal.
        let (low, high) = match border < preferred {
            true => (bounds.0, border),
            false => (border, bounds.1),
        };
        self.allowed[id] = Some((low, high));
        let inside = self.rng.random_range(low..=high);
        match solver.allows(inside.into()) {
            true => Ok(inside),
            false => Ok(border),
        }
    }
}

fn choose_patterns(
    schema: &Schema,
    style: &Style,
    strict: bool,
    attempt: usize,
    rng: &mut Rng,
) -> Vec<(Pattern, Side)> {
    let varies = !strict && style.counts != Counts::Exact;
    // Without counts, a family has few different inputs. So a field gets a random pattern more often.
    let has_counts = schema.fields.iter().any(Field::is_count);
    let one_in = if has_counts { 6 } else { 2 };
    let choose = |(id, field): (FieldId, &Field)| {
        let (side, is_top) = (side(schema, id), field.block == TOP);
        // Some bugs need one field to be huge and another to be tiny.
        let leaves_style = match style.variation {
            Variation::Mixed => true,
            Variation::Equalities => rng.random(),
            Variation::None => attempt > 1 && rng.random() || varies && rng.random_ratio(1, one_in),
        };
        let has_few_values =
            field.interval.high - field.interval.low < 4 || !field.members.is_empty();
        let pattern = match field.role {
            _ if leaves_style => Pattern::any(rng),
            _ if !field.is_single() => style.values,
            Role::Position { .. } if !strict && rng.random() => Pattern::Uniform,
            Role::Position { .. } => style.positions,
            _ if side != Side::Alone && style.positions == Pattern::Wide => Pattern::Wide,
            // This is likely the type of a query, which should not be the same on every line.
            _ if !is_top && has_few_values => Pattern::Uniform,
            // Otherwise every small case of a problem such as "given n" would be the same.
            _ if is_top && !strict && style.values.is_order() => {
                [Pattern::Special, Pattern::Uniform, style.values][rng.random_range(0..3)]
            }
            _ => style.values,
        };
        (pattern, side)
    };
    schema.fields.iter().enumerate().map(choose).collect()
}

/// Two single values form a pair if one bounds the other, or if both refer to the same things.
fn side(schema: &Schema, id: FieldId) -> Side {
    let is_pair = |first: FieldId, second: FieldId| {
        let (one, other) = (&schema.fields[first], &schema.fields[second]);
        let alike = matches!(one.role, Role::Position { .. }) && one.role == other.role;
        let bounded = other.low.names(first) && !one.is_count();
        one.block == other.block && one.is_single() && other.is_single() && (alike || bounded)
    };
    if (0..id).any(|first| is_pair(first, id)) {
        Side::Second
    } else if (id + 1..schema.fields.len()).any(|second| is_pair(id, second)) {
        Side::First
    } else {
        Side::Alone
    }
}
