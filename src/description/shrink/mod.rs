//! The steps that simplify a described input, boldest first.
//!
//! A step says only what to remove or change. `replay` repairs whatever depends on that, and a
//! result that is still invalid is dropped here, before it costs a run.

mod carry;
mod change;
mod contract;
mod mend;
mod pluck;
mod replay;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use self::carry::Carry;
use self::change::Change;
use self::pluck::Pluck;
use super::*;
use crate::input::halvings;

/// Steps of one kind are as fine as this many bytes of candidates allow.
const BYTES_PER_KIND: usize = 1 << 21;
/// The caller can only watch the clock between candidates, so the search for one is bounded.
const BYTES_PER_CANDIDATE: usize = 1 << 26;
/// A column that is this short has each of its values tried with every change.
const FEW_VALUES: usize = 24;

enum Step {
    /// Lowers every count to at most this.
    Truncate(i64),
    Cut(Cut),
    Pluck(Pluck),
    Change(Target, Change),
    Carry(Carry),
}

/// Removes some of the things that one occurrence of a count counts.
struct Cut {
    count: FieldId,
    occurrence: usize,
    items: Range<usize>,
    /// Whether positions follow what they point at, and edges move to a removed vertex's neighbour.
    /// Otherwise positions keep their values, and those edges go.
    follow: bool,
}

enum Target {
    Quantities,
    /// Every quantity of this value, since a bug that needs a tie is lost when one side moves.
    Equal(i64),
    Column(FieldId, Range<usize>),
}

pub fn candidates(description: &'static Description, text: &[u8], first: usize) -> Candidates {
    let Ok(input) = read::read(description, text) else {
        return Box::new(std::iter::empty());
    };
    let text = text.to_vec();
    let pieces = (BYTES_PER_KIND / (text.len() + 1)).max(8);
    let patience = (BYTES_PER_CANDIDATE / (text.len() + 1)).max(32);
    let mut steps = cuts(description, &input, pieces);
    steps.extend(
        pluck::all(description, &input)
            .take(pieces)
            .map(Step::Pluck),
    );
    steps.extend(changes(description, &input, pieces));
    let carries = carry::all(description, &input);
    steps.extend(carries.into_iter().take(pieces).map(Step::Carry));
    let mut steps = steps.into_iter().enumerate().skip(first);
    let mut offered = HashSet::new();
    Box::new(std::iter::from_fn(move || {
        steps.by_ref().take(patience).find_map(|(number, step)| {
            let candidate = description.render(&match step {
                Step::Carry(carry) => carry.apply(description, &input),
                Step::Pluck(pluck) => pluck.apply(description, &input),
                _ => replay::apply(description, &input, &step),
            }?);
            let simpler = (candidate.len(), &candidate) < (text.len(), &text);
            let mut hasher = DefaultHasher::new();
            candidate.hash(&mut hasher);
            let wanted = simpler
                && offered.insert(hasher.finish())
                && description.validate(&candidate).is_ok();
            wanted.then_some((number, candidate))
        })
    }))
}

fn cuts(description: &Description, input: &Values, pieces: usize) -> Vec<Step> {
    let mut cuts = Vec::new();
    let mut longest = 0;
    for (count, field) in description
        .fields
        .iter()
        .enumerate()
        .filter(|(_, field)| field.is_count())
    {
        let values = &input.columns[count].values;
        let mut occurrences: Vec<usize> = (0..values.len()).collect();
        occurrences.sort_by_key(|&occurrence| std::cmp::Reverse(values[occurrence]));
        occurrences.truncate(pieces / 2);
        let pieces = pieces / occurrences.len().max(1);
        for occurrence in occurrences {
            let length = values[occurrence].clamp(0, MAX_COUNT as i64) as usize;
            let spare = length.saturating_sub(field.hull.low.max(0) as usize);
            longest = longest.max(length as i64);
            let all_but_least = (spare > 1).then_some(length - spare..length);
            let ranges = halvings(length, 1)
                .filter(|items| items.len() <= spare)
                .take(pieces);
            for items in all_but_least.into_iter().chain(ranges) {
                // Counts take turns, so that one is not pared item by item while another is long.
                let fineness = (length / items.len()).ilog2();
                for follow in [true, false] {
                    let items = items.clone();
                    cuts.push((
                        (field.role != Role::Count(Counted::Tests), !follow, fineness),
                        Cut {
                            count,
                            occurrence,
                            items,
                            follow,
                        },
                    ));
                }
            }
        }
    }
    cuts.sort_by_key(|(rank, _)| *rank);
    let truncations = [4, 32, 256, 2048]
        .into_iter()
        .filter(|&most| 4 * most < longest);
    truncations
        .map(Step::Truncate)
        .chain(cuts.into_iter().map(|(_, cut)| Step::Cut(cut)))
        .collect()
}

fn changes(description: &Description, input: &Values, pieces: usize) -> Vec<Step> {
    let columns = || {
        let fields = description
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| !field.is_count());
        fields.map(|(id, field)| (id, field, &input.columns[id].values))
    };
    let quantities = columns().filter(|(_, field, _)| change::is_quantity(field));
    let mut pool: Vec<i64> = quantities
        .flat_map(|(_, _, values)| values)
        .copied()
        .collect();
    pool.sort_unstable();
    let ties = pool.chunk_by(i64::eq).filter(|equal| equal.len() > 1);
    let ties: Vec<i64> = ties.map(|equal| equal[0]).take(FEW_VALUES).collect();
    pool.dedup();

    let mut steps = Vec::new();
    for change in [
        Change::Simplest(0),
        Change::Rank(pool),
        Change::Divide(1000),
        Change::Divide(10),
        Change::Round(1),
    ] {
        steps.push(Step::Change(Target::Quantities, change));
    }
    for (id, _, values) in columns() {
        let whole = std::iter::once(0..values.len());
        for range in whole.chain(halvings(values.len(), 2)).take(pieces) {
            steps.push(Step::Change(Target::Column(id, range), Change::Simplest(0)));
        }
    }
    for value in ties {
        steps.extend(Change::LADDER.map(|change| Step::Change(Target::Equal(value), change)));
    }
    for (id, field, values) in columns() {
        let ladder = match field.role {
            _ if values.len() > FEW_VALUES => &Change::LADDER[..1],
            Role::Endpoint => &Change::LADDER[..2],
            _ => &Change::LADDER[..],
        };
        for place in 0..values.len().min(pieces) {
            let target = || Target::Column(id, place..place + 1);
            steps.extend(
                ladder
                    .iter()
                    .map(|change| Step::Change(target(), change.clone())),
            );
        }
    }
    steps
}
