//! Descriptions with random changes. Each must be refused with a message, or give valid inputs.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::super::{Rng, families};
use crate::description::Description;
use crate::description::tests::features::FEATURES;
use crate::description::tests::statements;
use crate::input::testing::candidates;

const TEXTS: u64 = 6000;

/// For one description, which usually takes less than a millisecond.
const TIME_ALLOWED: Duration = Duration::from_secs(60);

#[rustfmt::skip]
const OPERANDS: &[&str] = &[
    "n", "m", "a", "i", "j", "0", "1", "-1", "2^62", "-2^63", "1e38", "0.5", "10^30", "s", "x", "d",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "(", ")", "[", "]", "[n]", "[2]", "..", ",", ":", "\"", "\"ab\"", "|", "*", "/", "%", "^", "-",
    "+", "<", "==", " ", "\n", "\n ", "\r", "é", " or ", "repeat n\n ", "\nrequire ",
    "sum(n)", "max(a)", "len(a)", "prime(n)", "gcd(n, 6)", "whole(s)", "earlier(x)", "(u, v)",
    // Pasted constraints.
    " ≤ ", " \\le ", "{", "}", ",000", "\\,", "$", "×", "−", "⁵", "\\frac{", "\\min(", "|s|", "2n",
    // Variables and hidden values.
    "\nhidden ", "\nlet d = n\n", "\nd += n\n", "\nset s\n", "\nmap s\n", "\ncomponents s\n",
    "\nadd n to s\n", "\nremove n from s\n", " in s", " not in s", " if n > 1", " = n",
    // Lines and patterns.
    "\nline\n ", "\nrepeat 0..3\n ", " until \"0\"", " \"\" ", " \":\" ", "?", "{2}", "[^a]", "\\",
    "\nlists n, 0..9: k, v\n", "\npoints n convex: x, y in 0..9\n",
];

/// What can follow a range.
#[rustfmt::skip]
const MODIFIERS: &[&str] = &[
    " balanced", " distinct", " sorted", " once \"a\"", " padded 2", " spaces", " parents",
    " parents root 0", " shuffle of a", " subsequence of s", " substring of s", " matching \"a*\"",
];

/// What can come before the colon of a graph, of lists or of points.
#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    " simple", " distinct", " connected", " directed", " acyclic", " rooted", " strongly connected",
    " bipartite", " ordered", " forest", " route", " from 0", " clockwise", " general",
];

/// Makes one change. Most kinds keep the syntax right, so that the later passes get work too.
fn change(rng: &mut Rng, text: &mut String, texts: &[&str]) -> Option<()> {
    let line_ends: Vec<usize> = (text.match_indices('\n').map(|(at, _)| at))
        .chain([text.len()])
        .collect();
    match rng.random_range(0..8) {
        0 | 1 => {
            let operands: Vec<usize> = (text.match_indices(['n', 'm', 'x', '1', '9']))
                .map(|(at, _)| at)
                .filter(|&at| text[..at].ends_with([' ', '.', '[', '(']))
                .collect();
            let at = *operands.choose(rng)?;
            text.replace_range(at..=at, OPERANDS.choose(rng)?);
        }
        2 => text.insert_str(*line_ends.choose(rng)?, MODIFIERS.choose(rng)?),
        3 => text.insert_str(text.find(": ")?, PROPERTIES.choose(rng)?),
        4 => {
            let lines: Vec<&str> = texts.choose(rng)?.lines().collect();
            text.insert_str(
                *line_ends.choose(rng)?,
                &format!("\n{}", lines.choose(rng)?),
            );
        }
        _ => {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.random_range(0..4));
            let pieces = [OPERANDS, PIECES, PIECES, PIECES];
            text.replace_range(start..end, pieces.choose(rng)?.choose(rng)?);
        }
    }
    Some(())
}

/// Parses, generates, shrinks and reads. Returns whether it got as far as an input.
fn gives_input(text: &str, seed: u64) -> bool {
    let description: &Description = match Description::parse(text) {
        Ok(description) => Box::leak(Box::new(description)),
        Err(error) => {
            assert!(text.get(error.span).is_some() && !error.message.is_empty());
            return false;
        }
    };
    let rng = &mut Rng::seed_from_u64(seed);
    let Ok(built) = (families(description).choose(rng).unwrap().build)(3, seed) else {
        return false;
    };
    let mut input = built.text;
    assert_eq!(description.validate(&input), Ok(()));
    // A change can fix a count at a million, and then each step of shrinking takes seconds.
    let steps = if input.len() < 10_000 { 20 } else { 0 };
    for smaller in candidates(&description, &input).take(steps) {
        assert_eq!(description.validate(&smaller), Ok(()));
    }
    let at = rng.random_range(0..input.len().max(1));
    input.insert(at, *b"-0 9\n\xFF".choose(rng).unwrap());
    if let Err(error) = description.validate(&input) {
        assert!(!error.to_string().is_empty());
    }
    true
}

/// The same in a thread, so that a panic or a hang is reported with its description.
fn gives_input_in_time(text: &str, seed: u64) -> bool {
    let ((sender, receiver), copy) = (mpsc::channel(), text.to_owned());
    thread::spawn(move || sender.send(gives_input(&copy, seed)));
    let result = receiver.recv_timeout(TIME_ALLOWED);
    result.unwrap_or_else(|error| panic!("{error}, with seed {seed}:\n{text}"))
}

#[test]
fn no_description_makes_anything_panic_or_hang() {
    let texts: Vec<&str> = statements::all()
        .map(|statement| statement.description)
        .chain(FEATURES.iter().map(|feature| feature.description))
        .collect();
    let mut working = 0;
    for seed in 0..TEXTS {
        let rng = &mut Rng::seed_from_u64(seed);
        let original = *texts.choose(rng).unwrap();
        let mut text = original.to_owned();
        for _ in 0..rng.random_range(1..=2) {
            change(rng, &mut text, &texts);
        }
        if text != original && gives_input_in_time(&text, seed) {
            working += 1;
        }
    }
    assert!(working > TEXTS / 20, "only {working} gave an input");
}

#[test]
fn updates_that_build_on_each_other_do_not_hang() {
    let chain: String = (1..90)
        .map(|next| format!("let d{next} = d{0} - d{0}\n", next - 1))
        .collect();
    for updates in [
        format!("{chain}require d89 == 0"),
        format!("{chain}y in 0..d89"),
        "d0 += d0 - d0\n".repeat(190) + "require d0 >= 1",
        "d0 -= x if x > 9\n".repeat(190) + "require d0 >= 1",
    ] {
        let text = format!("x in 1..9\nlet d0 = x\n{updates}");
        assert!(gives_input_in_time(&text, 1), "{text}");
    }
}
