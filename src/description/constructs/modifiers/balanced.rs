//! `balanced`: a word of balanced brackets, which may have other letters between them.

use std::sync::Arc;

use super::modifier::Modifier;
use crate::description::constructs::prelude::*;

const PAIRS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

struct Balanced;

pub fn parse(_: &str, _: &mut Input) -> Checked<Arc<dyn Modifier>> {
    Ok(Arc::new(Balanced))
}

/// The opening and the closing bracket of the same kind as `letter`.
fn pair(letter: i64) -> Option<[i64; 2]> {
    let mut pairs = PAIRS.iter().map(|pair| pair.map(i64::from));
    pairs.find(|pair| pair.contains(&letter))
}

/// A letter of the field that is no bracket.
fn other_letter(field: &Field) -> Option<i64> {
    field
        .members
        .iter()
        .copied()
        .find(|&member| pair(member).is_none())
}

/// The index of the first bracket that closes nothing, or else of one that is never closed.
fn unmatched(word: &[i64]) -> Option<usize> {
    let mut open: Vec<usize> = Vec::new();
    for (place, &letter) in word.iter().enumerate() {
        match pair(letter) {
            Some([opening, _]) if opening == letter => open.push(place),
            Some([opening, _]) if open.pop().is_some_and(|last| word[last] == opening) => {}
            Some(_) => return Some(place),
            None => {}
        }
    }
    open.pop()
}

impl Modifier for Balanced {
    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        let is_paired = |&member: &i64| {
            pair(member).is_none_or(|pair| pair.iter().all(|&end| field.may_be(end.into())))
        };
        let has_pairs = field.members.iter().any(|&member| pair(member).is_some())
            && field.members.iter().all(is_paired);
        if !field.is_word() || field.modifiers.count > 1 || !has_pairs {
            let message = "`balanced` stands alone, after a word with whole pairs from `()[]{}<>`";
            return fail_with(&field.span, message, "write `s[n] in \"()\" balanced`");
        }
        field.modifiers.is_paired = true;
        Ok(())
    }

    fn imply(&self, schema: &mut Schema, field: &Field) -> Checked<()> {
        if other_letter(field).is_some() {
            return Ok(());
        }
        let length = field.lengths[0].clone();
        let remainder = length.with(Operator::Remainder, Expr::Number(2));
        let is_even = remainder.with(Operator::Equal, Expr::Number(0));
        let text = format!("`{}` needs an even length to be balanced", field.name);
        schema.imply(field.block, is_even, &field.span, &text)
    }

    fn violation(&self, _: &Values, field: &Field, word: &[i64]) -> Option<String> {
        let place = unmatched(word)?;
        let (bracket, at) = (
            word[place] as u8 as char,
            field.element_name([place + 1, 1]),
        );
        Some(format!(
            "be balanced, but the `{bracket}` at {at} has no match"
        ))
    }

    fn arrange(&self, _: &mut Rng, _: Pattern, field: &Field, word: &mut [i64], _: usize) {
        balance(field, word);
    }

    fn repair(&self, _: &Values, field: &Field, word: &mut [i64]) {
        balance(field, word);
    }
}

/// A bracket changes only if the word cannot be completed with it. Another letter changes only if its
/// place is needed to close a bracket.
fn balance(field: &Field, word: &mut [i64]) {
    let (mut to_close, length) = (Vec::new(), word.len());
    let other = other_letter(field);
    for (place, letter) in word.iter_mut().enumerate() {
        let spare = length - place - to_close.len().min(length - place);
        let brackets = pair(*letter);
        let closes = spare == 0 || brackets.is_some_and(|[_, closing]| *letter == closing);
        if let Some(closing) = to_close.pop_if(|_| closes) {
            *letter = closing;
        } else if let Some([opening, closing]) = brackets {
            *letter = other.filter(|_| spare == 1).unwrap_or_else(|| {
                to_close.push(closing);
                opening
            });
        }
    }
}
