//! Splits a description into lines, and gives each line to the construct that can parse it.

use winnow::Parser;
use winnow::combinator::{alt, opt};
use winnow::token::take_till;

use super::check::{Check, SourceLine};
use super::constructs::{KEYWORDS, fields, updates};
use super::error::{Checked, SpecError, fail};
use super::limits::{MAX_LINE_BYTES, MAX_LINES};
use super::syntax::pasted;
use super::syntax::token::{
    Input, at_line_end, expected, here, indentation, keyword, name, symbol,
};

const TAB_WIDTH: usize = 4;

pub fn lines(text: &str) -> Checked<Vec<SourceLine<'_>>> {
    let input = &mut Input::new(text);
    symbol(input, "\u{feff}");
    let mut lines = Vec::new();
    while !input.is_empty() {
        let indent = indentation(input)?
            .chars()
            .fold(0, |width, blank| match blank {
                '\t' => (width / TAB_WIDTH + 1) * TAB_WIDTH,
                _ => width + 1,
            });
        let start = here(input);
        if !at_line_end(input) {
            if input.find(['\r', '\n']).unwrap_or(input.len()) > MAX_LINE_BYTES {
                let message = format!("a line may have at most {MAX_LINE_BYTES} bytes");
                return fail(&(start..start), message);
            }
            if lines.len() == MAX_LINES {
                let message = format!("a description may have at most {MAX_LINES} lines");
                return fail(&(start..start), message);
            }
            let (keyword, check) = statement(input)?;
            if !at_line_end(input) {
                return Err(expected(input, "the end of the line"));
            }
            let span = start..here(input);
            lines.push(SourceLine {
                indent,
                text: &text[span.clone()],
                span,
                keyword,
                check,
            });
        }
        skip_line(input)?;
    }
    Ok(lines)
}

fn skip_line(input: &mut Input) -> Checked<()> {
    let line_break = opt(alt(("\r\n", "\n", "\r")));
    (take_till(0.., ['\r', '\n']), line_break)
        .void()
        .parse_next(input)
}

/// Parses one line, and returns its keyword too. A line of fields has none, and an assignment has `=`.
fn statement<'a>(input: &mut Input<'a>) -> Checked<(&'a str, Check<'a>)> {
    let start = *input;
    if input.starts_with("- ") {
        let error = expected(input, "a name or a keyword");
        return Err(error.suggest("remove the dash of the list, or the space after a minus"));
    }
    if updates::is_assignment(input) {
        return Ok(("=", updates::parse_assignment(input)?));
    }
    let Some((word, span)) = name(input) else {
        if pasted::is_next(input) {
            return Ok(("", fields::parse(input)?));
        }
        let error = expected(input, "a name or a keyword");
        return Err(error.suggest("write a range as `n in 1..100`"));
    };
    let is_next = |sign| symbol(&mut { *input }, sign);
    let is_field = keyword(&mut { *input }, "in") || is_next("[") || is_next(",");
    match KEYWORDS.iter().find(|(keyword, _)| *keyword == word) {
        Some((_, parse)) if !is_field => return Ok((word, parse(input)?)),
        _ if is_field || pasted::is_next(&start) => {
            *input = start;
            return Ok(("", fields::parse(input)?));
        }
        _ => {}
    }
    let message = format!("`{word}` is not a keyword, and has no range");
    let error = SpecError::new(&span, message);
    Err(match word {
        "for" | "loop" | "while" => error.suggest("write `repeat n`, and indent the block"),
        "assert" | "where" => error.suggest("a rule starts with `require`"),
        _ => error
            .suggest(format!("write `{word} in 1..100`"))
            .or_nearest(word, KEYWORDS.iter().map(|(keyword, _)| *keyword)),
    })
}
