//! Finds the place that a wrong answer's message points to, in the answer and in the output.

use std::io::{self, BufRead};

use super::difference::common_prefix;
use super::tokens::Tokens;

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

/// A place in the output, as a message gives it.
enum Place {
    At(Position),
    /// The number of a token, counted from 1.
    Word(u64),
}

/// Understands our `line 3, column 7`, testlib's `1477th words differ`, and `word 1477`.
fn place_in(message: &str) -> Option<Place> {
    let message = message.to_ascii_lowercase();
    let words: Vec<&str> = (message.split(|letter: char| !letter.is_ascii_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    words.windows(2).enumerate().find_map(|(index, pair)| {
        let mut ordinal = ["st", "nd", "rd", "th"]
            .iter()
            .filter_map(|end| pair[0].strip_suffix(end));
        let (noun, number) = match ordinal.find_map(|number| number.parse().ok()) {
            Some(number) => (pair[1].trim_end_matches('s'), number),
            None => (pair[0], pair[1].parse().ok()?),
        };
        let column = match words[index + 2..] {
            ["column", column, ..] => column.parse().ok()?,
            _ => 1,
        };
        match noun {
            "line" => Some(Place::At(Position {
                line: number,
                column,
            })),
            "word" | "token" | "number" => Some(Place::Word(number)),
            _ => None,
        }
    })
}

/// Returns the position in the answer and in the output. If the message names no place, it returns
/// their first difference.
pub fn locate(
    message: &str,
    answer: impl BufRead,
    output: impl BufRead,
) -> io::Result<[Position; 2]> {
    let (mut answer, mut output) = (Tokens::new(answer)?, Tokens::new(output)?);
    let (named, mut count) = (place_in(message), 0);
    let mut first_difference = None;
    loop {
        let (expected, got) = (answer.advance()?, output.advance()?);
        count += u64::from(!got.is_continuation);
        let common = common_prefix(&expected.text, &got.text) as u64;
        let is_same = expected.text == got.text;
        let positions = [expected, got].map(|token| Position {
            line: token.line,
            column: token.column + if is_same { 0 } else { common },
        });
        if !is_same {
            first_difference.get_or_insert(positions);
        }
        let is_reached = match named {
            Some(Place::At(place)) => {
                (got.line, got.column + got.text.len() as u64) >= (place.line, place.column)
            }
            Some(Place::Word(number)) => count >= number,
            None => true,
        };
        // A checker may count differently than we do, so go on until the two really differ.
        if is_reached && (!is_same || (named.is_some() && expected.line != got.line)) {
            return Ok(positions);
        }
        if expected.text.is_empty() || got.text.is_empty() {
            let start = [Position { line: 1, column: 1 }; 2];
            return Ok(first_difference.unwrap_or(start));
        }
    }
}
