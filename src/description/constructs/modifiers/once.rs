//! `once "ST"`: each of these characters occurs exactly once in a word or a grid.

use std::sync::Arc;

use rand::seq::index;

use super::modifier::Modifier;
use crate::description::constructs::notations::letters::alphabet;
use crate::description::constructs::prelude::*;
use crate::description::syntax::token::{expected, quoted};

struct Once {
    text: String,
    span: Span,
}

pub fn parse(_: &str, input: &mut Input) -> Checked<Arc<dyn Modifier>> {
    let (text, span) = quoted(input).ok_or_else(|| expected(input, "characters in quotes"))?;
    let text = text.to_owned();
    Ok(Arc::new(Once { text, span }))
}

impl Modifier for Once {
    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        if field.notation != Notation::Letter {
            return fail(&self.span, "`once` is for words and grids of characters");
        }
        let letters = alphabet(&self.text, &self.span)?;
        field
            .members
            .retain(|&member| !letters.contains(&(member as u8)));
        if field.members.is_empty() {
            return fail(
                &self.span,
                "`once` leaves no character for the other places",
            );
        }
        field.modifiers.reserved = letters;
        Ok(())
    }

    fn imply(&self, schema: &mut Schema, field: &Field) -> Checked<()> {
        let needed = Expr::Number(field.modifiers.reserved.len() as i128);
        let test = needed.at_most(field.cells().unwrap_or(Expr::Number(1)));
        let text = format!("`{}` needs room for each of {:?}", field.name, self.text);
        schema.imply(field.block, test, &field.span, &text)
    }

    fn violation(&self, _: &Values, field: &Field, values: &[i64]) -> Option<String> {
        field.modifiers.reserved.iter().find_map(|&letter| {
            let is_letter = |value: &&i64| **value == i64::from(letter);
            let (times, letter) = (values.iter().filter(is_letter).count(), letter as char);
            (times != 1).then(|| format!("have `{letter}` once, but has it {times} times"))
        })
    }

    /// In an open or winding grid, the first two characters are placed as far apart as possible.
    fn arrange(
        &self,
        rng: &mut Rng,
        pattern: Pattern,
        field: &Field,
        values: &mut [i64],
        width: usize,
    ) {
        let (letters, count) = (&field.modifiers.reserved, values.len());
        let mut places = index::sample(rng, count, letters.len()).into_vec();
        let far = match (pattern, count / width % 4) {
            (Pattern::Descending, 0 | 3) => count - width,
            (Pattern::Descending | Pattern::Largest, _) => count - 1,
            _ => 0,
        };
        if far > 0 {
            places.retain(|&place| place != 0 && place != far);
            places.splice(0..0, [0, far]);
        }
        for (&letter, place) in letters.iter().zip(places) {
            values[place] = letter.into();
        }
    }
}
