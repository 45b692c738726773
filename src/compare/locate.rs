//! Finds, in an answer and in an output, the place that a verdict's message speaks of.

use std::io::{self, BufRead};

use super::tokens::Tokens;

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

enum Named {
    /// In the output.
    At(Position),
    Word(u64),
}

/// Reads our `line 3, column 7`, testlib's `1477th words differ`, and `word 1477`.
fn named(message: &str) -> Option<Named> {
    let message = message.to_ascii_lowercase();
    let words: Vec<&str> = (message.split(|letter: char| !letter.is_ascii_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    words.windows(2).enumerate().find_map(|(place, pair)| {
        let mut ordinal = ["st", "nd", "rd", "th"]
            .iter()
            .filter_map(|end| pair[0].strip_suffix(end));
        let (noun, number) = match ordinal.find_map(|number| number.parse().ok()) {
            Some(number) => (pair[1].trim_end_matches('s'), number),
            None => (pair[0], pair[1].parse().ok()?),
        };
        let column = match words[place + 2..] {
            ["column", column, ..] => column.parse().ok()?,
            _ => 1,
        };
        match noun {
            "line" => Some(Named::At(Position {
                line: number,
                column,
            })),
            "word" | "token" | "number" => Some(Named::Word(number)),
            _ => None,
        }
    })
}

/// The place in the answer and in the output. If the message names none, their first difference.
pub fn locate(
    message: &str,
    answer: impl BufRead,
    output: impl BufRead,
) -> io::Result<[Position; 2]> {
    let (mut answer, mut output) = (Tokens::new(answer)?, Tokens::new(output)?);
    let (named, mut count) = (named(message), 0);
    let mut first_difference = None;
    loop {
        let (expected, got) = (answer.advance()?, output.advance()?);
        count += u64::from(!got.continues);
        let pairs = expected.text.iter().zip(&got.text);
        let shared = pairs.take_while(|(left, right)| left == right).count() as u64;
        let is_same = expected.text == got.text;
        let positions = [expected, got].map(|token| Position {
            line: token.line,
            column: token.column + if is_same { 0 } else { shared },
        });
        if !is_same {
            first_difference.get_or_insert(positions);
        }
        let is_reached = match named {
            Some(Named::At(place)) => {
                (got.line, got.column + got.text.len() as u64) >= (place.line, place.column)
            }
            Some(Named::Word(number)) => count >= number,
            None => true,
        };
        // The message may count otherwise than we do, so a place where they agree is passed over.
        if is_reached && (!is_same || (named.is_some() && expected.line != got.line)) {
            return Ok(positions);
        }
        if expected.text.is_empty() || got.text.is_empty() {
            let start = [Position { line: 1, column: 1 }; 2];
            return Ok(first_difference.unwrap_or(start));
        }
    }
}
