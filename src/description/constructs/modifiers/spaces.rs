//! `spaces`: text that has spaces among its letters, and takes the rest of its line.

use std::sync::Arc;

use rand::RngExt;

use super::modifier::Modifier;
use crate::description::constructs::prelude::*;

const SPACE: i64 = b' ' as i64;

struct Spaces;

pub fn parse(_: &str, _: &mut Input) -> Checked<Arc<dyn Modifier>> {
    Ok(Arc::new(Spaces))
}

/// Leaves only single spaces between words, which every statement allows.
fn remove_extra_spaces(field: &Field, text: &mut [i64]) {
    for place in 0..text.len() {
        let is_extra = place == 0 || place + 1 == text.len() || text[place - 1] == SPACE;
        if is_extra && text[place] == SPACE {
            text[place] = field.members[1];
        }
    }
}

impl Modifier for Spaces {
    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        if !field.is_word() {
            let hint = "write `s[1..100] in \"a-z\" spaces`";
            return fail_with(&field.span, "`spaces` is for a row of characters", hint);
        }
        field.members.insert(0, SPACE);
        (field.low, field.interval.low) = (Expr::Number(SPACE.into()), SPACE.into());
        Ok(())
    }

    fn violation(&self, _: &Values, _: &Field, _: &[i64]) -> Option<String> {
        None
    }

    fn arrange(&self, rng: &mut Rng, pattern: Pattern, field: &Field, text: &mut [i64], _: usize) {
        let word_length = rng.random_range(2..=9);
        for letter in text.iter_mut().filter(|_| pattern != Pattern::Largest) {
            if rng.random_ratio(1, word_length) {
                *letter = SPACE;
            }
        }
        remove_extra_spaces(field, text);
    }

    fn repair(&self, _: &Values, field: &Field, text: &mut [i64]) {
        remove_extra_spaces(field, text);
    }
}
