//! The passes that change values at random.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::choose::{is_number, random_place, random_range};
use crate::input::pass::Edits;
use crate::input::structure::{Column, Input, Kind, Slot};

const MOVES: [fn(i64) -> i64; 5] = [
    |value| value.saturating_add(1),
    |value| value.saturating_sub(1),
    |value| value.saturating_mul(2),
    |value| value / 2,
    |value| value.saturating_add(value / 8),
];

/// Raises or lowers all numbers of a range in the same way.
pub fn move_range(input: &dyn Input) -> Edits<'_> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let (chosen, range) = random_range(&columns, rng)?;
        let moved = MOVES.choose(rng)?;
        (columns[chosen].kind != Kind::Symbol).then_some(())?;
        input.with_values(
            &|slot| match slot.column == chosen && range.contains(&slot.index) {
                true => moved(slot.value),
                false => slot.value,
            },
        )
    })
}

/// Changes one value, or all that are equal to it.
pub fn change_value(input: &dyn Input) -> Edits<'_> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let (column, index) = random_place(&columns, rng, |_| true)?;
        let Column { kind, values } = &columns[column];
        let (old, changes_all) = (values[index], rng.random_ratio(1, 6));
        let new = match kind {
            Kind::Symbol => New::Value(*values.choose(rng)?),
            Kind::Label if rng.random() => New::Value(*values.choose(rng)?),
            Kind::Label => New::Within(rng.random()),
            Kind::Quantity | Kind::Position => new_number(input, &columns, old, rng)?,
        };
        input.with_values(&|slot| {
            let is_same = slot.value == old && columns[slot.column].kind == *kind;
            match (slot.column, slot.index) == (column, index) || changes_all && is_same {
                true => new.at(slot),
                false => slot.value,
            }
        })
    })
}

/// A value that may depend on the range of its slot, which is only known while the input is written.
#[derive(Clone, Copy)]
enum New {
    Value(i64),
    AboveLow(i64),
    BelowHigh(i64),
    /// At this share of the range, counted in 2⁻⁶⁴.
    Within(u64),
}

impl New {
    fn at(self, Slot { low, high, .. }: Slot) -> i64 {
        match self {
            Self::Value(value) => value,
            Self::AboveLow(step) => low.saturating_add(step),
            Self::BelowHigh(step) => high.saturating_sub(step),
            Self::Within(share) => {
                let step = ((u128::from(high.abs_diff(low)) + 1) * u128::from(share)) >> 64;
                low.wrapping_add_unsigned(step as u64)
            }
        }
    }
}

fn new_number(
    input: &dyn Input,
    columns: &[Column],
    old: i64,
    rng: &mut ChaCha8Rng,
) -> Option<New> {
    let sign = if rng.random() { 1 } else { -1 };
    Some(match rng.random_range(0..16) {
        0..=2 => New::Value(old.saturating_add(sign)),
        3 => New::Value(old.saturating_add(sign << rng.random_range(1..8))),
        4 => New::Value(MOVES.choose(rng)?(old)),
        5 => New::Value(rng.random_range(-3..=20)),
        6 => New::Value(rng.random_range(0..i64::MAX) >> rng.random_range(0..60)),
        7 => New::AboveLow(rng.random_range(0..2)),
        8 => New::BelowHigh(rng.random_range(0..2)),
        9 => New::Within(rng.random()),
        _ => New::Value(related_number(input, columns, rng)?),
    })
}

/// A number that follows from others in the input, or is next to such a number.
fn related_number(input: &dyn Input, columns: &[Column], rng: &mut ChaCha8Rng) -> Option<i64> {
    let mut place = || random_place(columns, rng, is_number);
    let [(column, index), second, third] = [place()?, place()?, place()?];
    let values = &columns[column].values;
    let [other, third] = [second, third].map(|(column, index)| columns[column].values[index]);
    let (one, start) = (values[index], rng.random_range(0..=index));
    let sum = |values: &[i64]| values.iter().copied().fold(0, i64::saturating_add);
    let value = match rng.random_range(0..12) {
        0..=2 => one,
        3 => one.saturating_add(other),
        4 => one.saturating_sub(other).saturating_abs(),
        5 => one.saturating_add(other).saturating_sub(third),
        6 => one.saturating_mul(other),
        7 => one.saturating_mul(rng.random_range(-1..=4)),
        8 => sum(values),
        9 => sum(&values[..=index]),
        10 => sum(&values[start..=index]),
        _ => input.lists().choose(rng)?.len as i64,
    };
    Some(value.saturating_add(*[0, 0, 0, 0, -1, 1].choose(rng)?))
}

/// Changes all values of one column, or all quantities, by one rule. Making them small gives ties,
/// and makes a slow reference fast. Making them large keeps their pattern, and may overflow.
pub fn map_values(input: &dyn Input) -> Edits<'_> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let (column, _) = random_place(&columns, rng, |kind| kind != Kind::Symbol)?;
        let (kind, changes_all) = (columns[column].kind, rng.random::<bool>());
        let (rule, few) = (rng.random_range(0..6), 2_i64 << rng.random_range(0..5));
        let is_changed =
            |number: usize| number == column || changes_all && columns[number].kind == kind;
        let changed = (0..columns.len()).filter(|&number| is_changed(number));
        let values = changed.flat_map(|number| columns[number].values.iter());
        let largest = values.map(|value| value.saturating_abs()).max()?.max(1);
        input.with_values(&|slot| match rule {
            _ if !is_changed(slot.column) => slot.value,
            0 | 1 => 0
                .clamp(slot.low, slot.high.max(slot.low))
                .saturating_add(slot.value % few),
            2 => slot.value.saturating_mul(slot.high / largest),
            3 => slot.value.saturating_add(slot.high.saturating_sub(largest)),
            4 => slot.value.saturating_add(few / 2),
            _ => (slot.low.saturating_add(slot.high)).saturating_sub(slot.value),
        })
    })
}
