//! Resolves a comparison of whole words, such as `whole(s) != whole(t)` or `s != "none"`.
//!
//! Elsewhere in a rule, the name of a word or a row stands for each of its elements.

use crate::description::error::{Checked, fail, fail_with};
use crate::description::expr::{BlockId, Expr, Operator};
use crate::description::schema::Schema;
use crate::description::syntax::term::{Form, Term};

impl Schema {
    /// The two sides of `term`, if it compares wholes.
    pub fn whole_sides<'t, 'a>(
        &self,
        block: BlockId,
        term: &'t Term<'a>,
    ) -> Option<&'t [Term<'a>]> {
        let Form::Binary(operator, sides) = &term.form else {
            return None;
        };
        let is_whole = |own: &Term, other: &Term| match own.form {
            Form::Call(name, _) => name == "whole",
            Form::Name(..) => self.named(block, own).is_ok_and(|id| {
                let is_longer = matches!(other.form, Form::Text(text) if text.len() != 1);
                self.fields[id].modifiers.is_number || self.fields[id].is_word() && is_longer
            }),
            _ => false,
        };
        let has_whole = || is_whole(&sides[0], &sides[1]) || is_whole(&sides[1], &sides[0]);
        (operator.compares() && has_whole()).then_some(sides)
    }

    pub fn compare_wholes(
        &self,
        block: BlockId,
        operator: Operator,
        sides: &[Term],
    ) -> Checked<Expr> {
        let sides = [self.whole(block, &sides[0])?, self.whole(block, &sides[1])?];
        Ok(Expr::Order(Box::new(sides)).with(operator, Expr::Number(0)))
    }

    pub fn whole(&self, block: BlockId, term: &Term) -> Checked<Expr> {
        let text = |text: &str| Ok(Expr::Text(text.bytes().map(i64::from).collect()));
        let name = match &term.form {
            Form::Text(word) => return text(word),
            Form::Number(number @ 0.., 0) => return text(&number.to_string()),
            Form::Call("whole", arguments) if arguments.len() == 1 => &arguments[0],
            Form::Name(..) => term,
            _ => {
                let message = "a whole word or a long integer cannot be compared with this";
                let hint = "compare it with another one, with a number or with text in quotes";
                return fail_with(&term.span, message, hint);
            }
        };
        let id = self.named(block, name)?;
        if self.fields[id].is_single() {
            let name = &self.fields[id].name;
            let message = format!("`{name}` is not a word, a row or a long integer");
            return fail(&term.span, message);
        }
        Ok(Expr::Whole(id))
    }
}
