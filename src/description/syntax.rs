//! Parses each line of a description by itself.

use winnow::Parser;
use winnow::combinator::{alt, opt};
use winnow::token::take_till;

use super::error::{Checked, Span, SpecError};
use super::term::{
    Input, Term, blanks, condition, expected, here, keyword, name, quoted, require, sum, symbol,
};
use super::{MAX_LINE_BYTES, MAX_LINES, Order, Traits, slips};

const KEYWORDS: [&str; 6] = ["repeat", "either", "or", "tree", "graph", "require"];
const TAB_WIDTH: usize = 4;

pub struct Line<'a> {
    pub indent: usize,
    pub span: Span,
    pub text: &'a str,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Fields(Vec<Declaration<'a>>),
    Repeat(Term<'a>),
    Either,
    Or,
    Edges(Edges<'a>),
    Require(Term<'a>),
}

pub struct Edges<'a> {
    pub vertices: Term<'a>,
    /// A tree has none.
    pub count: Option<Term<'a>>,
    pub base: i64,
    pub traits: Traits,
    pub ends: [(&'a str, Span); 2],
    pub fields: Vec<Declaration<'a>>,
}

/// `low..high`, or one term.
pub type Choice<'a> = (Term<'a>, Option<Term<'a>>);

#[derive(Clone, Default)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub span: Span,
    pub lengths: Vec<Choice<'a>>,
    /// What follows `in`, split at each `|`. Never empty.
    pub choices: Vec<Choice<'a>>,
    pub order: Option<Order>,
    pub distinct: bool,
    pub balanced: bool,
    pub once: Option<(&'a str, Span)>,
}

pub fn lines(text: &str) -> Checked<Vec<Line<'_>>> {
    let input = &mut Input::new(text);
    symbol(input, "\u{feff}");
    let mut lines = Vec::new();
    while !input.is_empty() {
        let indent = blanks(input)?.chars().fold(0, |width, blank| match blank {
            '\t' => (width / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => width + 1,
        });
        let start = here(input);
        if !at_end(input) {
            if input.find(['\r', '\n']).unwrap_or(input.len()) > MAX_LINE_BYTES {
                let message = format!("a line may have at most {MAX_LINE_BYTES} bytes");
                return Err(SpecError::new(&(start..start), message));
            }
            if lines.len() == MAX_LINES {
                let message = format!("a description may have at most {MAX_LINES} lines");
                return Err(SpecError::new(&(start..start), message));
            }
            let kind = line(input)?;
            let span = start..here(input);
            if !at_end(input) {
                let error = expected(input, "the end of the line");
                return Err(match kind {
                    Kind::Repeat(_) | Kind::Either | Kind::Or => {
                        error.or_suggest("the block goes on the next lines, indented")
                    }
                    _ => error,
                });
            }
            lines.push(Line {
                indent,
                text: &text[span.clone()],
                span,
                kind,
            });
        }
        skip_line(input)?;
    }
    Ok(lines)
}

fn skip_line(input: &mut Input) -> Checked<()> {
    (take_till(0.., ['\r', '\n']), opt(alt(("\r\n", "\n", "\r"))))
        .void()
        .parse_next(input)
}

fn at_end(input: &Input) -> bool {
    let mut rest = *input;
    rest.is_empty()
        || blanks(&mut rest).is_ok() && (rest.is_empty() || rest.starts_with(['\r', '\n', '#']))
}

fn line<'a>(input: &mut Input<'a>) -> Checked<Kind<'a>> {
    let start = *input;
    let Some((word, _)) = name(input) else {
        let error = expected(input, "a name or a keyword");
        return Err(error.suggest("write a range as `n in 1..100`"));
    };
    let declares = keyword(&mut { *input }, "in")
        || symbol(&mut { *input }, "[")
        || symbol(&mut { *input }, ",");
    let kind = match word {
        _ if declares => {
            *input = start;
            return declarations(input).map(Kind::Fields);
        }
        "require" => return condition(input, 0).map(Kind::Require),
        "tree" | "graph" => return edges(input, word == "tree").map(Kind::Edges),
        "repeat" => Kind::Repeat(sum(input, 0)?),
        "either" => Kind::Either,
        "or" => Kind::Or,
        _ => {
            let span = here(&start)..here(input);
            let error = SpecError::new(
                &span,
                format!("`{word}` is not a keyword, and has no range"),
            );
            return Err(match word {
                "for" | "loop" | "while" => error.suggest("write `repeat n`, and indent the block"),
                "assert" | "where" => error.suggest("a rule starts with `require`"),
                _ => error
                    .suggest(format!("write `{word} in 1..100`"))
                    .or_nearest(word, KEYWORDS),
            });
        }
    };
    // A habit from Python, and a harmless one.
    symbol(input, ":");
    Ok(kind)
}

fn choice<'a>(input: &mut Input<'a>) -> Checked<Choice<'a>> {
    let example = |error: SpecError| error.or_suggest("write a range as `1..100`");
    let low = sum(input, 0).map_err(example)?;
    let high = symbol(input, "..").then(|| sum(input, 0).map_err(example));
    Ok((low, high.transpose()?))
}

fn declarations<'a>(input: &mut Input<'a>) -> Checked<Vec<Declaration<'a>>> {
    let mut all = group(input)?;
    while symbol(input, ",") {
        all.append(&mut group(input)?);
    }
    Ok(all)
}

/// Names that share what follows `in`, as in `n, m in 1..100`.
fn group<'a>(input: &mut Input<'a>) -> Checked<Vec<Declaration<'a>>> {
    let (mut earlier, mut last) = (Vec::new(), head(input)?);
    while symbol(input, ",") {
        earlier.push(std::mem::replace(&mut last, head(input)?));
    }
    if !keyword(input, "in") {
        let example = format!("give `{}` a range, as in `in 1..100`", last.name);
        return Err(expected(input, "`in`").suggest(example));
    }
    while last.choices.is_empty() || symbol(input, "|") {
        last.choices.push(choice(input)?);
    }
    modifiers(input, &mut last)?;
    let row = earlier
        .iter()
        .chain([&last])
        .find(|field| !field.lengths.is_empty());
    if let Some(row) = row.filter(|_| !earlier.is_empty()) {
        let error = SpecError::new(&row.span, "only single values can share a range");
        return Err(
            error.suggest("give each name its own `in`; a row usually has a line of its own")
        );
    }
    let compares = last.distinct || last.order.is_some();
    if let Some(first) = earlier.first().filter(|_| compares) {
        let (one, other) = (first.name, last.name);
        let message = format!(
            "it is unclear whether `{one}` is compared with `{other}`, or with its other rounds"
        );
        return Err(SpecError::new(&(first.span.start..here(input)), message).suggest(format!(
            "give each its own range, or write `require {one} != {other}` or `require distinct({one}, {other})`"
        )));
    }
    for field in &mut earlier {
        *field = Declaration {
            name: field.name,
            span: field.span.clone(),
            ..last.clone()
        };
    }
    earlier.push(last);
    Ok(earlier)
}

/// A name and its lengths.
fn head<'a>(input: &mut Input<'a>) -> Checked<Declaration<'a>> {
    let (name, span) = name(input).ok_or_else(|| expected(input, "a name"))?;
    let mut lengths = Vec::new();
    while symbol(input, "[") {
        lengths.push(choice(input)?);
        require(input, "]")
            .map_err(|error| error.or_suggest("write a row as `a[n]`, and a grid as `g[n][m]`"))?;
    }
    Ok(Declaration {
        name,
        span,
        lengths,
        ..Declaration::default()
    })
}

fn modifiers<'a>(input: &mut Input<'a>, field: &mut Declaration<'a>) -> Checked<()> {
    while let Some((word, span)) = name(input) {
        match word {
            "sorted" => field.order = Some(Order::Ascending),
            "descending" => field.order = Some(Order::Descending),
            "distinct" => field.distinct = true,
            "balanced" => field.balanced = true,
            "once" => {
                field.once =
                    Some(quoted(input).ok_or_else(|| expected(input, "characters in quotes"))?)
            }
            _ => {
                let known = ["sorted", "descending", "distinct", "balanced", "once"];
                let error = unknown(word, &span, &known);
                return Err(match slips::modifier(word, field.name) {
                    Some(suggestion) => error.suggest(suggestion),
                    None => error,
                });
            }
        }
    }
    Ok(())
}

fn unknown(word: &str, span: &Span, known: &[&str]) -> SpecError {
    SpecError::new(span, format!("`{word}` means nothing here"))
        .suggest(format!(
            "a comma may be missing; the words that fit are `{}`",
            known.join("`, `")
        ))
        .or_nearest(word, known.iter().copied())
}

fn edges<'a>(input: &mut Input<'a>, tree: bool) -> Checked<Edges<'a>> {
    let vertices = sum(input, 0)?;
    let count = (!tree)
        .then(|| require(input, ",").and_then(|()| sum(input, 0)))
        .transpose()?;
    let mut traits = Traits {
        tree,
        simple: tree,
        connected: tree,
        ..Traits::default()
    };
    let mut base = 1;
    while let Some((word, span)) = name(input) {
        match word {
            "simple" => traits.simple = true,
            "connected" => traits.connected = true,
            "directed" => traits.directed = true,
            "acyclic" => (traits.acyclic, traits.directed) = (true, true),
            "rooted" => (traits.rooted, traits.directed, traits.connected) = (true, true, true),
            "from" if keyword(input, "0") => base = 0,
            "from" if keyword(input, "1") => base = 1,
            "from" => return Err(expected(input, "0 or 1")),
            _ => {
                let known = [
                    "simple",
                    "connected",
                    "directed",
                    "acyclic",
                    "rooted",
                    "from",
                ];
                return Err(unknown(word, &span, &known));
            }
        }
    }
    let mut end = |before| {
        let example =
            |error: SpecError| error.suggest("name the ends of an edge, without ranges: `: u, v`");
        require(input, before).map_err(example)?;
        name(input).ok_or_else(|| example(expected(input, "a name")))
    };
    let ends = [end(":")?, end(",")?];
    let fields = symbol(input, ",")
        .then(|| declarations(input))
        .transpose()?;
    Ok(Edges {
        vertices,
        count,
        base,
        traits,
        ends,
        fields: fields.unwrap_or_default(),
    })
}
