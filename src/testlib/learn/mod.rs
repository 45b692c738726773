//! Learns a validator's model from runs on small inputs.

mod candidates;
mod counts;
mod endings;
mod hints;
mod learner;
mod repeats;
mod tricks;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rand::SeedableRng;

use self::learner::Learner;
use super::generate::Generator;
use super::model::Model;
use super::validator::Validator;
use super::wire::{BAD_READ, Failure};
use crate::description::{Counts, Pattern, Rng, Style};

/// A trick may let the validator reach calls that it had not reached before.
const MAX_ROUNDS: usize = 3;
/// How many valid inputs are looked for, and in how many tries.
const KNOWN_INPUTS: usize = 6;
const MAX_TRIES: usize = 40;
const SEARCH_TIME: Duration = Duration::from_secs(4);

const HINT: &str =
    "\nhint: save a valid input as samples/1.in; new ones are then made by changing it";

/// An error says why no input could be made.
pub fn learn(validator: &Validator, source: &[u8], samples: &[Vec<u8>]) -> Result<Model, String> {
    let mut learner = Learner::new(validator, source);
    // The compiler may copy a call, so its address is only used where its place is not enough.
    if learner.has_site_that_counts_itself()? {
        learner = Learner::new(validator, source);
        learner.model.tells_callers_apart = true;
    }
    learner.read_samples(samples)?;
    for _ in 0..MAX_ROUNDS {
        learner.find_endings()?;
        learner.find_counts()?;
        let before = (learner.model.sites.len(), learner.model.lessons.len());
        learner.find_tricks()?;
        if before == (learner.model.sites.len(), learner.model.lessons.len()) {
            break;
        }
    }
    learner.find_limits()?;
    learner.find_optional_lessons()?;
    find_inputs(&mut learner)?;
    Ok(learner.model)
}

fn find_inputs(learner: &mut Learner<'_>) -> Result<(), String> {
    let (validator, model) = (learner.validator, &learner.model);
    let (rng, deadline) = (&mut Rng::seed_from_u64(0), Instant::now() + SEARCH_TIME);
    let (mut found, mut failures) = (Vec::new(), BTreeMap::<u64, (usize, Failure)>::new());
    for number in (0..MAX_TRIES).take_while(|_| Instant::now() < deadline) {
        let style = Style {
            counts: Counts::Uneven,
            values: Pattern::any(rng),
            ..Style::UNIFORM
        };
        let trace = Generator { validator, model }
            .draw(&style, 1 + number % 5, rng)?
            .trace;
        match trace.failures.into_iter().next() {
            Some(failure) => failures.entry(failure.rule).or_insert((0, failure)).0 += 1,
            None => found.push(trace.text),
        }
        // Samples are known inputs too, so there is no need to search for long.
        if found.len() == KNOWN_INPUTS || (model.has_samples && number == KNOWN_INPUTS) {
            break;
        }
    }
    learner.model.known.extend(found);
    match failures.into_values().max_by_key(|(times, _)| *times) {
        // No sample would help with a call that nothing can satisfy.
        Some((_, failure)) if learner.model.known.is_empty() && failure.rule == BAD_READ => {
            Err(validator.describe(&failure))
        }
        Some((_, failure)) if learner.model.known.is_empty() => Err(format!(
            "every input that was drawn failed, most often at {}{HINT}",
            validator.describe(&failure)
        )),
        _ => Ok(()),
    }
}
