//! Splits a description into lines, and gives each line to the construct that can parse it.

use winnow::Parser;
use winnow::combinator::{alt, opt};
use winnow::token::take_till;

use super::check::{Check, SourceLine};
use super::constructs::KEYWORDS;
use super::constructs::line::{self, Line};
use super::error::{Checked, SpecError, fail};
use super::limits::{MAX_LINE_BYTES, MAX_LINES};
use super::syntax::token::{Input, at_line_end, blanks, expected, here, keyword, name, symbol};
use super::walk::Statement;

const TAB_WIDTH: usize = 4;

pub fn lines(text: &str) -> Checked<Vec<SourceLine<'_>>> {
    let input = &mut Input::new(text);
    symbol(input, "\u{feff}");
    let mut lines = Vec::new();
    while !input.is_empty() {
        let indent = blanks(input)?.chars().fold(0, |width, blank| match blank {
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

/// Parses one line, and returns its keyword too. A line of fields has none.
fn statement<'a>(input: &mut Input<'a>) -> Checked<(&'a str, Check<'a>)> {
    let start = *input;
    let Some((word, span)) = name(input) else {
        let error = expected(input, "a name or a keyword");
        return Err(error.suggest("write a range as `n in 1..100`"));
    };
    let is_next = |sign| symbol(&mut { *input }, sign);
    if keyword(&mut { *input }, "in") || is_next("[") || is_next(",") {
        *input = start;
        return Ok(("", fields(input)?));
    }
    if let Some((_, parse)) = KEYWORDS.iter().find(|(keyword, _)| *keyword == word) {
        return Ok((word, parse(input)?));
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

fn fields<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let fields = line::parse(input)?;
    Ok(Box::new(move |checker, context| {
        let line = Line::declare(&mut checker.schema, context.block, &[], &fields)?;
        checker.add_input(context.block, Statement::Line(line));
        Ok(())
    }))
}
