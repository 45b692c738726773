//! The passes that work on every input.

use std::ops::Range;

use super::halvings::halvings;
use super::least;
use super::lowering::Lowering;
use super::mutation::{relate, reorder, values};
use super::pass::{Edits, Effect, Pass};
use super::structure::{Input, Kind, Slot};

/// In a longer column, a single value is only tried at its simplest, since each try costs a run.
const FEW_VALUES: usize = 24;

/// The shared passes and the input's own, ordered by their effect.
pub fn passes(input: &dyn Input) -> Vec<Pass<'_>> {
    type List = fn(&dyn Input) -> Edits<'_>;
    let shared: [(&str, Effect, List); 14] = [
        ("remove items", Effect::RemovesItems, remove_items),
        ("lower all values", Effect::Simplifies, lower_all_values),
        ("reset ranges", Effect::Simplifies, reset_ranges),
        ("lower equal values", Effect::Simplifies, lower_equal_values),
        ("lower each value", Effect::Simplifies, lower_each_value),
        ("lower columns", Effect::Simplifies, lower_columns),
        ("sort rows", Effect::Simplifies, reorder::sort_rows),
        ("lower together", Effect::Refines, least::lower_together),
        ("find least values", Effect::Refines, least::find_least),
        ("reorder a range", Effect::Mutates, reorder::reorder_range),
        ("move a range", Effect::Mutates, values::move_range),
        ("change a value", Effect::Mutates, values::change_value),
        ("map all values", Effect::Mutates, values::map_values),
        ("relate two rows", Effect::Mutates, relate::relate_rows),
    ];
    let shared = shared.map(|(name, effect, list)| Pass::new(name, effect, move || list(input)));
    let mut passes = Vec::from(shared);
    passes.extend(input.own_passes());
    passes.sort_by_key(|pass| pass.effect);
    passes
}

fn remove_items(input: &dyn Input) -> Edits<'_> {
    let lists = input.lists();
    let mut removals = Vec::new();
    for (number, list) in lists.iter().enumerate() {
        let removable = list.len.saturating_sub(list.min_len);
        let all_removable = (removable > 1).then_some(list.min_len..list.len);
        let ranges = halvings(list.len, 1).filter(|items| items.len() <= removable);
        let ranges = all_removable.into_iter().chain(ranges.take(list.max_edits));
        removals.extend(ranges.map(|items| (number, items)));
    }
    // Lists take turns, so that one does not lose single items while another is still long.
    removals.sort_by_key(|(number, items)| {
        let list = &lists[*number];
        (list.rank, (list.len / items.len()).ilog2())
    });
    Edits::new(removals, move |(number, items)| {
        (lists[*number].remove)(items.clone())
    })
}

/// The values that an edit lowers.
#[derive(Clone)]
enum Target {
    Quantities,
    /// Every quantity that has this value.
    Equal(i64),
    /// A column, and a range of its values.
    Range(usize, Range<usize>),
}

fn lower(input: &dyn Input, edits: Vec<(Target, Lowering)>) -> Edits<'_> {
    let kinds: Vec<Kind> = input.columns().iter().map(|column| column.kind).collect();
    Edits::new(edits, move |(target, lowering)| {
        let is_target = |slot: Slot| match target {
            Target::Quantities => kinds[slot.column] == Kind::Quantity,
            Target::Equal(value) => kinds[slot.column] == Kind::Quantity && slot.value == *value,
            Target::Range(column, range) => slot.column == *column && range.contains(&slot.index),
        };
        input.with_values(&|slot| match is_target(slot) {
            true => lowering.apply(slot),
            false => slot.value,
        })
    })
}

fn sorted_quantities(input: &dyn Input) -> Vec<i64> {
    let mut quantities = Vec::new();
    for column in input.columns() {
        if column.kind == Kind::Quantity {
            quantities.extend_from_slice(&column.values);
        }
    }
    quantities.sort_unstable();
    quantities
}

/// The number, kind and length of each column whose values can be lowered.
fn lowerable_columns(input: &dyn Input) -> impl Iterator<Item = (usize, Kind, usize)> {
    let columns = input.columns().into_iter().enumerate();
    columns
        .map(|(number, column)| (number, column.kind, column.values.len()))
        .filter(|&(_, kind, len)| kind != Kind::Symbol && len > 0)
        .take(input.max_edits())
}

fn lower_all_values(input: &dyn Input) -> Edits<'_> {
    let mut quantities = sorted_quantities(input);
    quantities.dedup();
    let lowerings = [
        Lowering::Simplest,
        Lowering::Rank(quantities),
        Lowering::Divide(1000),
        Lowering::Divide(10),
        Lowering::Round(1),
    ];
    let edits = lowerings.map(|lowering| (Target::Quantities, lowering));
    lower(input, edits.into())
}

fn reset_ranges(input: &dyn Input) -> Edits<'_> {
    let mut edits = Vec::new();
    for (column, _, len) in lowerable_columns(input) {
        let ranges = std::iter::once(0..len).chain(halvings(len, 2));
        for range in ranges.take(input.max_edits()) {
            edits.push((Target::Range(column, range), Lowering::Simplest));
        }
    }
    lower(input, edits)
}

/// A bug that needs two equal values disappears when only one of them is lowered.
fn lower_equal_values(input: &dyn Input) -> Edits<'_> {
    let quantities = sorted_quantities(input);
    let ties = quantities.chunk_by(i64::eq).filter(|equal| equal.len() > 1);
    let mut edits = Vec::new();
    for equal in ties.take(FEW_VALUES) {
        edits.extend(Lowering::ALL.map(|lowering| (Target::Equal(equal[0]), lowering)));
    }
    lower(input, edits)
}

fn lower_each_value(input: &dyn Input) -> Edits<'_> {
    let mut edits = Vec::new();
    for (column, kind, len) in lowerable_columns(input) {
        let tries = match kind {
            _ if len > FEW_VALUES => 1,
            Kind::Label => 2,
            _ => Lowering::ALL.len(),
        };
        for index in 0..len.min(input.max_edits()) {
            for lowering in Lowering::ALL.into_iter().take(tries) {
                edits.push((Target::Range(column, index..index + 1), lowering));
            }
        }
    }
    lower(input, edits)
}

/// For a bug that needs a ratio or a difference between the values of a column.
fn lower_columns(input: &dyn Input) -> Edits<'_> {
    let mut edits = Vec::new();
    for (column, kind, len) in lowerable_columns(input) {
        if kind != Kind::Label && len > 1 {
            let lowerings = [Lowering::Divide(2), Lowering::Decrement];
            edits.extend(lowerings.map(|lowering| (Target::Range(column, 0..len), lowering)));
        }
    }
    lower(input, edits)
}
