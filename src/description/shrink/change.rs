//! Ways to move a value toward zero.
//!
//! Each try costs a run, so a large value that matters ends as a round number, and is not searched
//! digit by digit for the exact threshold.

use crate::description::{Field, Notation, Role};

#[derive(Clone)]
pub enum Change {
    /// To the allowed value that is this many steps from the one nearest to zero.
    Simplest(i64),
    /// To its rank on its own side of zero among these sorted values, which keeps order and ties.
    Rank(Vec<i64>),
    Negate,
    Divide(i64),
    /// Keeps this many leading digits.
    Round(u32),
    /// Takes one from the leading digit, or from the number if it is small.
    Lower,
}

pub fn is_quantity(field: &Field) -> bool {
    field.role == Role::Quantity
        && matches!(field.notation, Notation::Integer | Notation::Decimal(_))
}

impl Change {
    /// What to try on one value, boldest first.
    pub const LADDER: [Self; 9] = [
        Self::Simplest(0),
        Self::Simplest(1),
        Self::Negate,
        Self::Divide(1000),
        Self::Divide(10),
        Self::Round(1),
        Self::Round(3),
        Self::Divide(2),
        Self::Lower,
    ];

    /// The caller brings the result within bounds.
    pub fn apply(&self, field: &Field, value: i64, (low, high): (i64, i64)) -> i64 {
        if !field.members.is_empty() {
            let is_fixed = field.once.iter().any(|&letter| value == i64::from(letter));
            return match self {
                Self::Simplest(steps) if !is_fixed => {
                    field.members.get(*steps as usize).copied().unwrap_or(value)
                }
                _ => value,
            };
        }
        let digits = value
            .unsigned_abs()
            .checked_ilog10()
            .map_or(1, |log| log + 1);
        let unit = |kept: u32| 10_i64.pow(digits.saturating_sub(kept));
        let simplest = 0.max(low).min(high);
        match self {
            Self::Simplest(steps) => simplest.saturating_add(steps * (value.cmp(&simplest) as i64)),
            Self::Rank(pool) => {
                let below = |bound: i64| pool.partition_point(|&other| other < bound) as i64;
                match value {
                    1.. => below(value) - below(1) + 1,
                    _ => below(value) - below(0),
                }
            }
            Self::Negate => value.saturating_abs(),
            Self::Divide(divisor) => value / divisor,
            Self::Round(kept) => value - value % unit(*kept),
            Self::Lower if digits <= 2 => value - value.signum(),
            Self::Lower if (value / unit(1)).abs() > 1 => value - value.signum() * unit(1),
            Self::Lower => value,
        }
    }
}
