//! `sorted` and `descending`. Both allow equal values.

use std::cmp::Ordering;
use std::sync::Arc;

use super::modifier::Modifier;
use crate::description::constructs::notations::show;
use crate::description::constructs::prelude::*;

enum Order {
    Ascending,
    Descending,
}

pub fn parse(word: &str, _: &mut Input) -> Checked<Arc<dyn Modifier>> {
    Ok(Arc::new(match word {
        "sorted" => Order::Ascending,
        _ => Order::Descending,
    }))
}

impl Modifier for Order {
    fn compares_values(&self) -> bool {
        true
    }

    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        field.modifiers.is_ordered = true;
        Ok(())
    }

    fn violation(&self, _: &Values, field: &Field, values: &[i64]) -> Option<String> {
        let (wrong, word) = match self {
            Self::Ascending => (Ordering::Greater, "sorted"),
            Self::Descending => (Ordering::Less, "descending"),
        };
        let is_wrong = |pair: &&[i64]| pair[0].cmp(&pair[1]) == wrong;
        let pair = values.windows(2).find(is_wrong)?;
        let (first, second) = (show(field, pair[0]), show(field, pair[1]));
        Some(format!("be {word}, but {second} comes after {first}"))
    }

    fn arrange(&self, _: &mut Rng, _: Pattern, _: &Field, values: &mut [i64], _: usize) {
        values.sort_unstable();
        if let Self::Descending = self {
            values.reverse();
        }
    }
}
