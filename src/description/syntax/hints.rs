//! Hints for common mistakes. Most of them are habits from problem statements or other languages.

use super::declaration::Declaration;
use super::term::{Form, Term};
use crate::description::error::{Checked, Span, SpecError, fail_with};
use crate::description::expr::Operator;

/// The error for a word that is none of the `known` ones.
pub fn unknown_word(word: &str, span: &Span, known: &[&str]) -> SpecError {
    let list = known.join("`, `");
    SpecError::new(span, format!("`{word}` means nothing here"))
        .suggest(format!(
            "a comma may be missing; the words that fit are `{list}`"
        ))
        .or_nearest(word, known.iter().copied())
}

/// What to write instead of a word that looks like a modifier of the field `name`.
pub fn instead_of_modifier(word: &str, name: &str) -> Option<String> {
    Some(match word {
        "even" => format!("add the line `require {name} % 2 == 0`"),
        "odd" => format!("add the line `require {name} % 2 == 1`"),
        "nonzero" => format!("add the line `require {name} != 0`"),
        "prime" => format!("add the line `require prime({name})`"),
        "permutation" | "unique" | "different" => "write `distinct`".into(),
        "increasing" | "ascending" | "strictly" => {
            "write `sorted`, or `sorted distinct` if no two are equal".into()
        }
        "decreasing" => "write `descending`, or `descending distinct` if no two are equal".into(),
        _ => return None,
    })
}

/// Refuses declarations that are legal, but almost certainly not what their author meant.
pub fn refuse_misleading(declaration: &Declaration) -> Checked<()> {
    let name = declaration.name;
    for (low, high) in &declaration.lengths {
        if let Some(high) = high
            && let Some(length) = indexed_length(low, high)
        {
            let message = "this would be a row of any length in the range";
            let hint = format!(
                "write `{name}[{length}]`; if the length does vary, bound it by numbers and add a rule on `len({name})`"
            );
            return fail_with(&(low.span.start..high.span.end), message, hint);
        }
    }
    let [(term, None)] = &declaration.choices[..] else {
        return Ok(());
    };
    let refuse = |message, hint| fail_with(&term.span, message, hint);
    match &term.form {
        Form::Binary(Operator::Subtract, sides) => match (&sides[0].form, &sides[1].form) {
            (Form::Number(..), Form::Number(..)) => refuse(
                "this is a subtraction, not a range",
                "write a range as `1..100`, and characters as `\"0-9\"`",
            ),
            (Form::Name("a" | "A", _), Form::Name("z" | "Z", _)) => refuse(
                "this is a subtraction, not a range",
                "put characters in quotes: `\"a-z\"`",
            ),
            _ => Ok(()),
        },
        Form::Text(text) if !declaration.lengths.is_empty() => match text.as_bytes() {
            [b'[', inner @ .., b']'] if inner.iter().any(u8::is_ascii_alphanumeric) => refuse(
                "this set would hold the brackets too",
                "leave them out, or put both last if they do belong",
            ),
            letters if is_listed(letters) => refuse(
                "this set would hold the separator too",
                "write the characters side by side, as in `\"LR\"`",
            ),
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// The length that `a[1..n]`, `a[0..n-1]` or `p[2..n]` means in a problem statement.
fn indexed_length(low: &Term, high: &Term) -> Option<String> {
    let (name, less) = match &high.form {
        Form::Name(name, subscripts) if subscripts.is_empty() => (name, 0),
        Form::Binary(Operator::Subtract, sides) => match (&sides[0].form, &sides[1].form) {
            (Form::Name(name, _), Form::Number(1, 0)) => (name, 1),
            _ => return None,
        },
        _ => return None,
    };
    let Form::Number(first @ 0..=2, 0) = low.form else {
        return None;
    };
    Some(match 1 - first - less {
        0 => (*name).to_owned(),
        more => format!("{name}{more:+}"),
    })
}

/// Whether the text looks like `L,R` or `a|b|c`.
fn is_listed(text: &[u8]) -> bool {
    b",|".iter().any(|separator| {
        let mut items = text.split(|letter| letter == separator);
        text.len() > 1 && items.all(|item| matches!(item, [one] if one.is_ascii_alphanumeric()))
    })
}
