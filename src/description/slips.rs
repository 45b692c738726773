//! Habits from statements and other languages, which would otherwise be misread or left unexplained.

use super::Operator;
use super::error::{Checked, SpecError};
use super::syntax::Declaration;
use super::term::{Form, Term};

/// How to say what a word after a range was meant to say.
pub fn modifier(word: &str, name: &str) -> Option<String> {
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

/// Refuses declarations that have a meaning, but hardly the one that their author had in mind.
pub fn refuse(declaration: &Declaration) -> Checked<()> {
    let name = declaration.name;
    for (low, high) in &declaration.lengths {
        if let Some(high) = high
            && let Some(length) = indexed_length(low, high)
        {
            let message = "this would be a row of any length in the range";
            return Err(SpecError::new(&(low.span.start..high.span.end), message).suggest(format!(
                "write `{name}[{length}]`; if the length does vary, bound it by numbers and add a rule on `len({name})`"
            )));
        }
    }
    let [(term, None)] = &declaration.choices[..] else {
        return Ok(());
    };
    let slip = |message, suggestion| Err(SpecError::new(&term.span, message).suggest(suggestion));
    match &term.form {
        Form::Binary(Operator::Subtract, sides) => match (&sides[0].form, &sides[1].form) {
            (Form::Number(..), Form::Number(..)) => slip(
                "this is a subtraction, not a range",
                "write a range as `1..100`, and characters as `\"0-9\"`",
            ),
            (Form::Name("a" | "A", _), Form::Name("z" | "Z", _)) => slip(
                "this is a subtraction, not a range",
                "put characters in quotes: `\"a-z\"`",
            ),
            _ => Ok(()),
        },
        Form::Text(text) if !declaration.lengths.is_empty() => match text.as_bytes() {
            [b'[', inner @ .., b']'] if inner.iter().any(u8::is_ascii_alphanumeric) => slip(
                "this set would hold the brackets too",
                "leave them out, or put both last if they do belong",
            ),
            letters if is_listed(letters) => slip(
                "this set would hold the separator too",
                "write the characters side by side, as in `\"LR\"`",
            ),
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// The length that `a[1..n]`, `a[0..n-1]` or `p[2..n]` stands for in a statement.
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

/// Whether the text reads like `L,R` or `a|b|c`.
fn is_listed(text: &[u8]) -> bool {
    b",|".iter().any(|separator| {
        let mut items = text.split(|letter| letter == separator);
        text.len() > 1 && items.all(|item| matches!(item, [one] if one.is_ascii_alphanumeric()))
    })
}
