//! `matching "(ab|c)+"`: the whole word matches a regular expression.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::modifier::Modifier;
use super::regex::{Automaton, START, States};
use crate::description::constructs::prelude::*;
use crate::description::syntax::token::{expected, quoted};

/// The possible lengths repeat with a period. If that is not seen by this length, no rule is made.
const MAX_PERIOD: usize = 300;

struct Matching {
    text: String,
    automaton: Automaton,
}

pub fn parse(_: &str, input: &mut Input) -> Checked<Arc<dyn Modifier>> {
    let (text, span) = quoted(input).ok_or_else(|| expected(input, "a pattern in quotes"))?;
    let automaton = Automaton::parse(text).map_err(|cause| {
        SpecError::new(&span, "this is not a regular expression").suggest(cause)
    })?;
    let text = text.to_owned();
    Ok(Arc::new(Matching { text, automaton }))
}

impl Matching {
    /// For 0, 1, 2 … more letters, the states from which that many can end the word.
    fn endings(&self, field: &Field) -> impl Iterator<Item = States> {
        let automaton = &self.automaton;
        let all = automaton.after(automaton.before(States::MAX));
        let usable = (field.members.iter())
            .fold(0, |usable, &member| usable | automaton.reading(all, member));
        std::iter::successors(Some(automaton.accepting), move |later| {
            Some(automaton.before(later & usable))
        })
    }

    /// Changes each letter with which the word cannot be completed. `choose` picks its replacement.
    fn fit(
        &self,
        field: &Field,
        word: &mut [i64],
        mut choose: impl FnMut(&[i64]) -> Option<i64>,
    ) -> Option<()> {
        let automaton = &self.automaton;
        let endings: Vec<States> = self.endings(field).take(word.len()).collect();
        let mut states = START;
        for (letter, ending) in word.iter_mut().zip(endings.into_iter().rev()) {
            let next = automaton.after(states) & ending;
            if automaton.reading(next, *letter) == 0 {
                let mut fitting = field.members.clone();
                fitting.retain(|&member| automaton.reading(next, member) != 0);
                *letter = choose(&fitting)?;
            }
            states = automaton.reading(next, *letter);
        }
        Some(())
    }
}

impl Modifier for Matching {
    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        if !field.is_word() || field.modifiers.count > 1 + usize::from(field.has_spaces()) {
            let message = "`matching` comes after a word, alone or with `spaces`";
            return fail_with(
                &field.span,
                message,
                "write `s[1..9] in \"a-z\" matching \".*er\"`",
            );
        }
        field.modifiers.has_pattern = true;
        Ok(())
    }

    fn imply(&self, schema: &mut Schema, field: &Field) -> Checked<()> {
        let endings: Vec<States> = self.endings(field).take(MAX_PERIOD).collect();
        let earlier = |end: usize| {
            endings[..end]
                .iter()
                .position(|&ending| ending == endings[end])
        };
        let Some((start, end)) = (0..MAX_PERIOD).find_map(|end| Some((earlier(end)?, end))) else {
            return Ok(());
        };
        let (length, number) = (&field.lengths[0], |value| Expr::Number(value as i128));
        let is_like = |short: usize| {
            if short < start {
                return length.clone().with(Operator::Equal, number(short));
            }
            let period = end - start;
            let remainder = length.clone().with(Operator::Remainder, number(period));
            let is_in_step = remainder.with(Operator::Equal, number(short % period));
            number(short)
                .at_most(length.clone())
                .with(Operator::And, is_in_step)
        };
        let possible = (0..end)
            .filter(|&short| endings[short] & START != 0)
            .map(is_like);
        let test = possible.fold(Expr::Number(0), |any, next| any.with(Operator::Or, next));
        let text = format!(
            "`{}` needs a length and letters that can match {:?}",
            field.name, self.text
        );
        schema.imply(field.block, test, &field.span, &text)
    }

    fn violation(&self, _: &Values, _: &Field, word: &[i64]) -> Option<String> {
        let automaton = &self.automaton;
        let step = |states, &letter: &i64| automaton.reading(automaton.after(states), letter);
        let states = word.iter().fold(START, step);
        (states & automaton.accepting == 0).then(|| format!("match \"{}\"", self.text))
    }

    fn draw(&self, drawer: &mut Drawer, _: Pattern, field: &Field, word: &mut [i64]) -> DrawResult {
        let fitted = self.fit(field, word, |fitting| fitting.choose(drawer.rng).copied());
        fitted.ok_or_else(|| format!("the pattern of `{}`", field.name).into())
    }

    fn repair(&self, _: &Values, field: &Field, word: &mut [i64]) {
        let is_visible = |letter: &&i64| **letter != i64::from(b' ');
        self.fit(field, word, |fitting| {
            fitting.iter().find(is_visible).or(fitting.first()).copied()
        });
    }
}
