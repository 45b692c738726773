//! Draws an input, and then draws again only where a rule has failed.
//!
//! A run goes on after a broken rule, so each round repairs all places at once. If a row breaks a
//! rule with probability p, n rows take about log n / log(1/p) rounds.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Instant;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::model::Model;
use super::validator::{Trace, Validator};
use super::wire::{HOLE, LETTER_HOLE, Request, TOO_LONG};
use crate::description::Rng;

/// A line with more words is a row of values, and not one record.
const RECORD_WORDS: usize = 8;
/// A round on a longer input takes long. So it must remove a part of the failures.
const LONG_BYTES: usize = 32 << 10;
const MAX_LONG_STALLS: u32 = 3;

#[derive(Clone, Copy)]
pub struct Effort {
    /// How many rounds in a row may bring nothing.
    pub stalls: u32,
    pub rounds: u32,
    pub deadline: Instant,
}

/// The first valid trace, or else the best one.
pub fn draw(
    validator: &Validator,
    model: &Model,
    mut request: Request,
    effort: Effort,
    rng: &mut Rng,
) -> Result<Trace, String> {
    let mut best = validator.run(&request)?;
    let (mut stalls, mut long_stalls) = (0, 0);
    for round in 1..=effort.rounds {
        let is_hopeless =
            best.is_over_limit || best.failures.first().is_some_and(|it| it.rule == TOO_LONG);
        let has_stalled = stalls > effort.stalls || long_stalls >= MAX_LONG_STALLS;
        if best.is_valid() || is_hopeless || has_stalled || Instant::now() > effort.deadline {
            break;
        }
        (request.round, request.draft) = (round.into(), punched(&best, stalls, rng));
        let trace = match stalls > 2 && rng.random_ratio(1, 4) {
            // A trick may be what breaks the rule.
            true => {
                let mut free = request.clone();
                model.teach(&mut free, |lesson| {
                    lesson.is_about_form(model) && !lesson.is_optional
                });
                validator.run(&free)?
            }
            false => validator.run(&request)?,
        };
        let has_fewer = trace.is_complete && 5 * trace.failures.len() <= 4 * best.failures.len();
        let (old, new) = (progress(&best), progress(&trace));
        stalls = if new > old || has_fewer {
            0
        } else {
            stalls + 1
        };
        if trace.text.len() > LONG_BYTES {
            long_stalls += u32::from(!has_fewer);
        }
        if new >= old || has_fewer {
            best = trace;
        }
    }
    Ok(best)
}

/// Greater is better: the lines before the first failure, and then the number of failures.
fn progress(trace: &Trace) -> (usize, Reverse<usize>) {
    let lines = match trace.failures.first() {
        Some(first) if first.rule == TOO_LONG || trace.is_over_limit => 0,
        Some(first) if first.at + 1 < trace.text.len() || !trace.is_complete => {
            memchr::memchr_iter(b'\n', &trace.text[..first.at.min(trace.text.len())]).count()
        }
        _ => usize::MAX,
    };
    (lines, Reverse(trace.failures.len()))
}

/// The words that end at or before `end`, the last one first.
fn words_before(text: &[u8], mut end: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let stop = text[..end].trim_ascii_end().len();
        let blank = text[..stop].iter().rposition(u8::is_ascii_whitespace);
        end = blank.map_or(0, |blank| blank + 1);
        (end < stop).then_some(end..stop)
    })
}

fn punch(draft: &mut [u8], word: &Range<usize>) {
    draft[word.clone()].fill(HOLE);
}

/// The text, with holes before its failures.
fn punched(trace: &Trace, stalls: u32, rng: &mut Rng) -> Vec<u8> {
    let (text, mut draft) = (&trace.text, trace.text.clone());
    let mut places = Vec::from_iter(trace.failures.iter().map(|it| it.at.min(text.len())));
    places.dedup();
    let is_short = text.len() <= LONG_BYTES;
    for &at in places.iter().skip(usize::from(stalls > 0)) {
        let mut words = words_before(text, at);
        let Some(last) = words.next() else { continue };
        punch(&mut draft, &last);
        if !is_short || rng.random() {
            let same_line = words.take_while(|it| !text[it.end..last.start].contains(&b'\n'));
            let rest = Vec::from_iter(same_line.take(RECORD_WORDS));
            let is_record = rest.len() < RECORD_WORDS;
            (rest.iter().filter(|_| is_record)).for_each(|word| punch(&mut draft, word));
        }
    }
    if stalls > 0 {
        disturb(&mut draft, places[0], stalls, rng);
    }
    draft
}

/// Changes something before `at`. It looks further back after each round that brought nothing.
pub fn disturb(draft: &mut Vec<u8>, at: usize, stalls: u32, rng: &mut Rng) {
    let reach = 1_usize << rng.random_range(0..=(2 * stalls).min(10));
    let words = Vec::from_iter(words_before(draft, at).take(reach));
    let (Some(one), Some(other), Some(first)) =
        (words.choose(rng), words.choose(rng), words.last())
    else {
        // An empty line has no word to punch.
        return draft.insert(at.saturating_sub(1), HOLE);
    };
    match rng.random_range(0..12) {
        0..=2 => punch(draft, one),
        3 => [one, other].into_iter().for_each(|word| punch(draft, word)),
        4 | 5 => words.iter().for_each(|word| punch(draft, word)),
        6..=8 => draft[rng.random_range(one.clone())] = LETTER_HOLE,
        9 => {
            let copy = draft[other.clone()].to_vec();
            draft.splice(one.clone(), copy);
        }
        10 if draft[..at].ends_with(b"\n\n") => draft.insert(at - 1, HOLE),
        _ => {
            punch(draft, first);
            draft.truncate(first.end);
        }
    }
}
