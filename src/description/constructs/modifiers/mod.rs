//! The words that can follow a range, such as `sorted`.

mod balanced;
mod distinct;
pub mod long;
mod matching;
mod modifier;
mod once;
mod parents;
mod regex;
mod sorted;
mod spaces;
mod taken;

use std::sync::Arc;

use self::modifier::Modifier;
use super::prelude::*;
use crate::description::syntax::hints;
use crate::description::syntax::token::name;

/// Parses what follows the word.
type Parse = fn(word: &str, &mut Input) -> Checked<Arc<dyn Modifier>>;

/// Modifiers are applied in this order. If a field has two from one entry, the last one is used.
const MODIFIERS: &[(&[&str], Parse)] = &[
    (&["sorted", "descending"], sorted::parse),
    (&["distinct"], distinct::parse),
    (&["balanced"], balanced::parse),
    (&["once"], once::parse),
    (&["spaces"], spaces::parse),
    (&["matching"], matching::parse),
    (&["shuffle", "subsequence", "substring"], taken::parse),
    (&["parents"], parents::parse),
];

pub type Modifiers = Vec<Arc<dyn Modifier>>;

pub fn parse(input: &mut Input, field_name: &str) -> Checked<Modifiers> {
    let mut found = vec![None; MODIFIERS.len()];
    while let Some((word, span)) = name(input) {
        let Some(entry) = MODIFIERS
            .iter()
            .position(|(words, _)| words.contains(&word))
        else {
            let known: Vec<_> = MODIFIERS
                .iter()
                .flat_map(|entry| entry.0)
                .copied()
                .collect();
            let mut error = hints::unknown_word(word, &span, &known);
            error.suggestion = hints::instead_of_modifier(word, field_name).or(error.suggestion);
            return Err(error);
        };
        found[entry] = Some(MODIFIERS[entry].1(word, input)?);
    }
    Ok(found.into_iter().flatten().collect())
}

pub fn declare(schema: &mut Schema, field: &mut Field, modifiers: &Modifiers) -> Checked<()> {
    let has_one_value = field.is_single() && schema.count(field.block).is_none();
    if has_one_value && modifiers.iter().any(|modifier| modifier.compares_values()) {
        let message = format!("`{}` is one value, with none to compare it to", field.name);
        let hint = "give it a length, or put its line directly under a `repeat`";
        return fail_with(&field.span, message, hint);
    }
    field.modifiers.count = modifiers.len();
    for modifier in modifiers {
        modifier.declare(schema, field)?;
    }
    modifiers
        .iter()
        .try_for_each(|modifier| modifier.imply(schema, field))
}

pub fn validate(
    reader: &Reader,
    field: &Field,
    modifiers: &Modifiers,
    values: &[i64],
) -> ReadResult {
    match modifiers
        .iter()
        .find_map(|modifier| modifier.violation(&reader.values, field, values))
    {
        Some(violation) => reader.fail(format!("{} must {violation}", field.name)),
        None => Ok(()),
    }
}
