//! Ways to move a value toward zero.
//!
//! These take few runs. `least` finds the exact threshold afterwards.

use super::structure::Slot;

#[derive(Clone)]
pub enum Lowering {
    /// To the allowed value that is nearest to zero.
    Simplest,
    /// To the value next to that one.
    SecondSimplest,
    /// To its rank among these sorted values, counted from zero. This keeps order, sign and ties.
    Rank(Vec<i64>),
    Negate,
    Divide(i64),
    /// Keeps this many leading digits, and sets the others to zero.
    Round(u32),
    /// Subtracts one from the leading digit, or from the number if it is below 100.
    Decrement,
}

impl Lowering {
    /// What to try on one value, the largest change first.
    pub const ALL: [Self; 9] = [
        Self::Simplest,
        Self::SecondSimplest,
        Self::Negate,
        Self::Divide(1000),
        Self::Divide(10),
        Self::Round(1),
        Self::Round(3),
        Self::Divide(2),
        Self::Decrement,
    ];

    pub fn apply(&self, slot: Slot) -> i64 {
        let value = slot.value;
        let digits = value.unsigned_abs().checked_ilog10().unwrap_or(0) + 1;
        let unit = |kept: u32| 10_i64.pow(digits.saturating_sub(kept));
        let simplest = 0.max(slot.low).min(slot.high);
        match self {
            Self::Simplest => simplest,
            Self::SecondSimplest => simplest.saturating_add(value.cmp(&simplest) as i64),
            Self::Rank(sorted) => {
                let below = |bound: i64| sorted.partition_point(|&other| other < bound) as i64;
                match value {
                    1.. => below(value) - below(1) + 1,
                    _ => below(value) - below(0),
                }
            }
            Self::Negate => value.saturating_abs(),
            Self::Divide(divisor) => value / divisor,
            Self::Round(kept) => value - value % unit(*kept),
            Self::Decrement if digits <= 2 => value - value.signum(),
            Self::Decrement if (value / unit(1)).abs() > 1 => value - value.signum() * unit(1),
            Self::Decrement => value,
        }
    }
}
