//! Puts into words why an input was refused.

use super::scan::{self, Scanner};
use super::{Description, Field, FieldId, Notation};
use crate::input::{InputError, InputErrorKind};
use crate::model::text::{count, quote};

/// A broken rule. A branch that does not fit ends in one too, so the wording waits until asked for.
pub struct Fault {
    pub at: usize,
    pub kind: Broken,
}

pub enum Broken {
    /// The word here is no value of the field, whose element and bounds are given.
    Value(FieldId, [usize; 2], (i64, i64)),
    /// The line goes on after this field.
    LineEnd(FieldId),
    Rule(String),
}

impl Fault {
    #[cold]
    pub fn explain(
        self,
        description: &Description,
        mut scanner: Scanner,
        line_begun: bool,
    ) -> InputError {
        let Self { at, kind } = self;
        scanner.at = at;
        let word = scanner.word();
        let shown = quote(word, 24);
        let fields = &description.fields;
        let truncated =
            at == scanner.text.len() && (line_begun || matches!(kind, Broken::Value(..)));
        let rule = match kind {
            Broken::Rule(rule) => rule,
            Broken::LineEnd(id) => format!(
                "the line must end after {}, but goes on with `{shown}`",
                fields[id].name
            ),
            Broken::Value(id, index, _) if word.is_empty() => {
                let ended = if truncated { "input" } else { "line" };
                let id = id + usize::from(fields[id].notation == Notation::Unwritten);
                format!(
                    "the {ended} ends where {} should be",
                    element(&fields[id], index)
                )
            }
            Broken::Value(id, index, bounds) => {
                let field = &fields[id];
                let (value, shown) = match field.notation {
                    Notation::Unwritten => (
                        Some(scanner.row_length(&fields[id + 1].notation) as i128),
                        scanner.row_length(&fields[id + 1].notation).to_string(),
                    ),
                    Notation::Decimal(places) => (scan::number(word, places), shown),
                    _ => (scan::number(word, 0), shown),
                };
                format!(
                    "{} is {}",
                    element(field, index),
                    complaint(field, value, &shown, bounds)
                )
            }
        };
        InputError {
            line: Some(scanner.line_of(at)),
            rule,
            kind: if truncated {
                InputErrorKind::Truncated
            } else {
                InputErrorKind::Content
            },
        }
    }
}

pub fn element(field: &Field, [i, j]: [usize; 2]) -> String {
    match field.lengths.len() {
        0 => field.name.clone(),
        1 => format!("{}[{i}]", field.name),
        _ => format!("{}[{i}][{j}]", field.name),
    }
}

fn complaint(field: &Field, value: Option<i128>, shown: &str, (low, high): (i64, i64)) -> String {
    let show = |value| field.notation.show(value);
    match (value, &field.notation) {
        _ if !field.members.is_empty() => {
            let members: Vec<String> = field.members.iter().map(|&member| show(member)).collect();
            format!("`{shown}`, but must be `{}`", members.join("` or `"))
        }
        (Some(value), _) if value > high.into() => {
            format!("{shown}, but must be at most {}", show(high))
        }
        (Some(_), _) => format!("{shown}, but must be at least {}", show(low)),
        (None, Notation::Decimal(places)) => {
            let places = count((*places).into(), "decimal place");
            format!("`{shown}`, but must be a number of at most {places}")
        }
        (None, _) => format!("`{shown}`, but must be a whole number"),
    }
}
