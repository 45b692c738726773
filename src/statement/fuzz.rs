//! Drafts from damaged statements of every form. Set `STRESS_FUZZ_ROUNDS` for a longer search.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use super::page::examples;
use super::{Draft, Need};
use crate::description::Description;

const ROUNDS: u64 = 1000;
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n\n", " ", " \n", "\n\u{200b}\n ", "'''", "\"\"\"", "\"", "'", "\\", "#", "$", "$$$", "`",
    "```", "\x1b[31m", "\x7f", "\u{85}", "\u{202e}", "\u{e000}", "é", "𝑁", "≤", "≠", "…", "∑", "−", "^",
    "_", "{", "}", "(", ")", "|", ",", ".", "0", "1", "-1", "105", "10^{99}", "N", "A_i", "\\frac{",
    "99999999999999999999999999999999999999999", "<pre>", "</pre>", "<var>", "<sub>", "</", "&lt;",
    "\nInput\n", "\nOutput\n", "\nSample Input 1\n", "\nSample Output 1\n", "\n## Constraints\n",
    " distinct ", " string ", " Print any of them. ", " This is an interactive problem. ",
];

#[derive(Deserialize)]
struct Keys {
    input: Option<String>,
    #[serde(default)]
    unread: Vec<String>,
}

fn damage(text: &mut String, random: &mut ChaCha8Rng) {
    let start = text.floor_char_boundary(random.random_range(0..=text.len()));
    let longest = *[1, 4, 30, 200].choose(random).unwrap();
    let end = text.floor_char_boundary(start + random.random_range(0..=longest));
    let piece = PIECES.choose(random).unwrap();
    match random.random_range(0..4) {
        0 => text.replace_range(start..end, ""),
        1 => text.replace_range(start..end, piece),
        2 => text.insert_str(start, piece),
        _ => text.extend_from_within(start..end),
    }
}

/// Returns whether the draft has a description.
fn check(draft: &Draft) -> bool {
    let text = draft.toml(&[]);
    assert!(
        !text.contains(|sign: char| sign.is_control() && sign != '\n'),
        "{text}"
    );
    let keys: Keys = toml::from_str(&text).unwrap();
    assert_eq!(
        keys.unread.len(),
        draft.to_check().len() + usize::from(matches!(draft.need, Some(Need::Checker(_))))
    );
    assert_eq!(keys.input.is_none(), draft.input.is_empty());
    let Some(input) = keys.input else {
        return false;
    };
    let description = Description::parse(&input).expect(&input);
    for sample in &draft.samples {
        assert!(
            description.validate(sample.input.as_bytes()).is_ok(),
            "{text}"
        );
    }
    true
}

#[test]
fn a_damaged_statement_gives_an_error_or_a_file_that_loads() {
    let rounds = std::env::var("STRESS_FUZZ_ROUNDS").map_or(ROUNDS, |it| it.parse().unwrap());
    let (forms, mut described) = (examples::all(), 0);
    for seed in 0..rounds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut text = forms.choose(&mut random).unwrap().1.clone();
        for _ in 0..random.random_range(1..=8) {
            damage(&mut text, &mut random);
        }
        let has_description = std::panic::catch_unwind(|| {
            Draft::of_statement(text.as_bytes(), Vec::new()).is_ok_and(|draft| check(&draft))
        });
        described += u64::from(has_description.unwrap_or_else(|_| panic!("seed {seed}: {text:?}")));
    }
    assert!(
        described > rounds / 2,
        "only {described} drafts had a description"
    );
}
