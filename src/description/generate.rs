//! Draws a valid input.
//!
//! A round that breaks a rule is drawn again, at random. If that does not help, the whole input is
//! drawn again, and then at smaller sizes. Both are bounded, so an impossible rule ends in an error.

use rand::RngExt;

use super::definition::Description;
use super::draw::{
    DrawResult, Drawer, FULL_SIZE_ATTEMPTS, Rng, SMALL, Style, TRIES_PER_ROUND, Variation,
};
use super::equalities;
use super::hacks::Hack;
use super::limits::MAX_VALUES;
use super::schema::TOP;
use super::values::Values;
use crate::exec::interrupted;

const MAX_ATTEMPTS: usize = 400;
/// A retry can follow a long search for a value. So in a small input, where there are many
/// attempts, it counts as this many drawn values.
const RETRY_COST: usize = 15_000;

/// Returns the input, and the size that it was built with.
pub fn generate(
    description: &Description,
    style: &Style,
    hack: Option<Hack>,
    n: usize,
    rng: &mut Rng,
) -> Result<(Vec<u8>, usize), String> {
    let schema = &description.schema;
    let n = n.clamp(*schema.sizes.start().min(&1), *schema.sizes.end());
    let (mut unmet, mut work) = ("".into(), 0);
    for attempt in 0..MAX_ATTEMPTS {
        let size = match attempt.checked_sub(FULL_SIZE_ATTEMPTS) {
            None => n,
            Some(late) if n >> (late + 1).min(31) >= 4 => n >> (late + 1),
            // A rule may also need a size that is larger than n.
            Some(late) => rng.random_range(1..=8 + late / 8),
        };
        let mut drawer = Drawer::new(schema, style, size, attempt, rng);
        match draw_once(description, &mut drawer, hack) {
            _ if interrupted() => return Err("was interrupted".into()),
            Ok(text) if !drawer.has_lowered_count => return Ok((text, size)),
            Ok(text) => return Ok((text, built_size(&drawer.values, size))),
            Err(rule) => unmet = rule,
        }
        work += drawer.values.size() + drawer.discarded;
        if size <= SMALL {
            work += RETRY_COST * drawer.retries.min(2 * TRIES_PER_ROUND);
        }
        if work > MAX_VALUES {
            break;
        }
    }
    Err(format!("found no input that meets {unmet}"))
}

fn draw_once(
    description: &Description,
    drawer: &mut Drawer,
    hack: Option<Hack>,
) -> DrawResult<Vec<u8>> {
    description.walker.block(drawer, TOP)?;
    let text = (description.write_valid(&drawer.values))
        .map_err(|error| format!("the description: {}", error.rule))?;
    let (values, rng) = (&mut drawer.values, &mut *drawer.rng);
    let changed = match (hack, drawer.style.variation) {
        (Some(hack), _) => hack.add(description, values, rng),
        (None, Variation::Equalities) => equalities::add(description, values, rng),
        (None, Variation::None | Variation::Mixed) => None,
    };
    Ok(changed.unwrap_or(text))
}

/// The largest count of an input whose counts the rules have lowered. An input that shares `size`
/// values among several tests, or among the rows of a grid, still has that size.
fn built_size(values: &Values, size: usize) -> usize {
    if values
        .columns
        .iter()
        .any(|column| column.values.len() >= size)
    {
        return size;
    }
    let columns = values.schema.fields.iter().zip(&values.columns);
    let counts = columns.filter(|(field, _)| field.is_count());
    let largest = counts.flat_map(|(_, column)| &column.values).max();
    largest.map_or(size, |&count| size.min(count.max(0) as usize))
}
