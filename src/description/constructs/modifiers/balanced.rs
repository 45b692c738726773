//! `balanced`: a word of balanced brackets.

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

/// The index of the first bracket that closes nothing, or else of one that is never closed.
fn unmatched(word: &[i64]) -> Option<usize> {
    let mut open: Vec<usize> = Vec::new();
    for (place, &letter) in word.iter().enumerate() {
        match pair(letter) {
            Some([opening, _]) if opening == letter => open.push(place),
            Some([opening, _]) if open.pop().is_some_and(|last| word[last] == opening) => {}
            _ => return Some(place),
        }
    }
    open.pop()
}

impl Modifier for Balanced {
    fn declare(&self, field: &mut Field) -> Checked<()> {
        let is_paired = |&member: &i64| {
            pair(member).is_some_and(|pair| pair.iter().all(|&end| field.may_be(end.into())))
        };
        if !field.is_word() || field.modifiers.count > 1 || !field.members.iter().all(is_paired) {
            let message = "`balanced` stands alone, after a word of whole pairs from `()[]{}<>`";
            return fail_with(&field.span, message, "write `s[n] in \"()\" balanced`");
        }
        field.modifiers.is_paired = true;
        Ok(())
    }

    fn imply(&self, schema: &mut Schema, field: &Field) -> Checked<()> {
        let length = field.lengths[0].clone();
        let remainder = length.with(Operator::Remainder, Expr::Number(2));
        let is_even = remainder.with(Operator::Equal, Expr::Number(0));
        let text = format!("`{}` needs an even length to be balanced", field.name);
        schema.imply(field.block, is_even, &field.span, &text)
    }

    fn violation(&self, field: &Field, word: &[i64]) -> Option<String> {
        let place = unmatched(word)?;
        let (bracket, at) = (
            word[place] as u8 as char,
            field.element_name([place + 1, 1]),
        );
        Some(format!(
            "be balanced, but the `{bracket}` at {at} has no match"
        ))
    }

    fn arrange(&self, _: &mut Rng, _: Pattern, _: &Field, word: &mut [i64], _: usize) {
        self.repair(word);
    }

    /// Balances a word of even length. A bracket changes only if the word cannot be completed with it.
    fn repair(&self, word: &mut [i64]) {
        let (mut to_close, length) = (Vec::new(), word.len());
        for (place, letter) in word.iter_mut().enumerate() {
            let Some([opening, closing]) = pair(*letter) else {
                continue;
            };
            let closes = *letter == closing || to_close.len() >= length - place;
            *letter = to_close.pop_if(|_| closes).unwrap_or_else(|| {
                to_close.push(closing);
                opening
            });
        }
    }
}
