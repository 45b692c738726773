//! `distinct`: no value occurs twice. `p[n] in 1..n distinct` is a permutation.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::modifier::Modifier;
use crate::description::constructs::notations::show;
use crate::description::constructs::prelude::*;

struct Distinct;

pub fn parse(_: &str, _: &mut Input) -> Checked<Arc<dyn Modifier>> {
    Ok(Arc::new(Distinct))
}

impl Modifier for Distinct {
    fn compares_values(&self) -> bool {
        true
    }

    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        field.modifiers.is_distinct = true;
        Ok(())
    }

    fn imply(&self, schema: &mut Schema, field: &Field) -> Checked<()> {
        let (block, needed) = match (field.cells(), schema.count(field.block)) {
            (Some(cells), _) => (field.block, cells),
            (None, Some(rounds)) => (schema.blocks[field.block].parent, rounds.clone()),
            (None, None) => return Ok(()),
        };
        let (low, high) = (field.low.clone(), field.high.clone());
        let available = match field.members.len() + field.modifiers.reserved.len() {
            0 => high.with(Operator::Subtract, low).plus(1),
            members => Expr::Number(members as i128),
        };
        let name = &field.name;
        let text = format!("`{name}` needs enough values in its range to be distinct");
        schema.imply(block, needed.at_most(available), &field.span, &text)
    }

    fn violation(&self, _: &Values, field: &Field, values: &[i64]) -> Option<String> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        let value = show(field, sorted.windows(2).find(|pair| pair[0] == pair[1])?[0]);
        Some(format!("be distinct, but has {value} twice"))
    }

    /// Moves equal values apart as little as possible, and keeps the order of the others.
    fn change_samples(
        &self,
        rng: &mut Rng,
        values: &mut [i64],
        (low, high): (i64, i64),
    ) -> Option<()> {
        if i128::from(high) - i128::from(low) + 1 < values.len() as i128 && !values.is_empty() {
            return None;
        }
        let mut ranked: Vec<(i64, usize)> = values.iter().copied().zip(0..).collect();
        ranked.shuffle(rng);
        ranked.sort_by_key(|&(value, _)| value);
        let mut least = i128::from(low);
        for (rank, &(value, place)) in ranked.iter().enumerate() {
            let most = i128::from(high) - (ranked.len() - 1 - rank) as i128;
            least = least.max(value.into()).min(most);
            values[place] = least as i64;
            least += 1;
        }
        Some(())
    }

    /// A permutation stays a permutation if each value that is left is replaced by its rank.
    fn renumber(&self, field: &Field, kept: &[i64], (low, high): (i64, i64)) -> Option<Vec<i64>> {
        let fills_range = i128::from(high) - i128::from(low) + 1 == kept.len() as i128;
        if !fills_range || !matches!(field.role, Role::Position { .. }) {
            return None;
        }
        let mut sorted = kept.to_vec();
        sorted.sort_unstable();
        let rank = |value: &i64| sorted.partition_point(|other| other < value) as i64;
        Some(kept.iter().map(|value| low + rank(value)).collect())
    }
}
