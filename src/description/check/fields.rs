//! Adds fields and implied rules to a schema, and refuses those that no input can meet.

use std::sync::Arc;

use super::resolve::Scope;
use crate::description::error::{Checked, Span, fail, fail_with};
use crate::description::expr::{BlockId, Expr, FieldId, Interval};
use crate::description::limits::MAX_COUNT;
use crate::description::schema::{Field, ModifierEffects, Notation, Role, Rule, Schema};
use crate::description::syntax::declaration::Declaration;
use crate::description::syntax::term::Term;

impl Schema {
    /// A single integer. It is not part of the schema until [`Self::add_field`].
    pub fn new_field(
        &self,
        block: BlockId,
        name: &str,
        span: &Span,
        [low, high]: [Expr; 2],
    ) -> Field {
        Field {
            name: name.to_owned(),
            span: span.clone(),
            block,
            lengths: Vec::new(),
            interval: Interval::new(self.interval(&low).low, self.interval(&high).high),
            low,
            high,
            members: Vec::new(),
            notation: Notation::Integer,
            modifiers: ModifierEffects::default(),
            role: Role::Quantity,
            totals: Vec::new(),
            rules: Vec::new(),
            is_hidden: false,
            is_planned: false,
            shares_range: false,
            formula: None,
            actions: Vec::new(),
            pick: None,
        }
    }

    /// A single integer that is one of `members`.
    pub fn new_field_of(
        &self,
        block: BlockId,
        declaration: &Declaration,
        mut members: Vec<i64>,
    ) -> Field {
        members.sort_unstable();
        members.dedup();
        let bound = |end: Option<&i64>| Expr::Number(end.map_or(0, |&end| end.into()));
        let bounds = [bound(members.first()), bound(members.last())];
        let field = self.new_field(block, declaration.name, &declaration.span, bounds);
        Field { members, ..field }
    }

    /// Requires that the range of a field is not empty. `span` is the text of the range.
    pub fn check_range(&mut self, field: &Field, span: &Span) -> Checked<()> {
        let (name, low, high) = (&field.name, &field.low, &field.high);
        if field.interval.low > field.interval.high {
            let message = format!("the range of `{name}` is empty");
            return fail_with(span, message, "write the lower bound first");
        }
        // `r in l..n` is never empty after `l in 1..n`, although intervals cannot show that.
        if low == high || matches!(*low, Expr::Name(id) if self.fields[id].high == *high) {
            return Ok(());
        }
        let text = format!("the range of `{name}` must not be empty");
        self.imply(field.block, low.clone().at_most(high.clone()), span, &text)
    }

    pub fn add_field(&mut self, mut field: Field) -> Checked<FieldId> {
        // The name of an unwritten count is only for messages.
        if field.notation != Notation::Unwritten {
            self.refuse_known_name(field.block, &field.name, &field.span)?;
        }
        // In a graph without vertices, the ends of an edge have no possible value.
        field.interval.high = field.interval.high.max(field.interval.low);
        self.fields.push(field);
        Ok(self.fields.len() - 1)
    }

    /// Resolves a number of elements, rounds or vertices.
    pub fn length(&mut self, block: BlockId, term: &Term) -> Checked<Expr> {
        let length = self.bound(term, Scope::of(block))?;
        let interval = self.interval(&length);
        if interval.high < 0 || interval.low > MAX_COUNT as i128 {
            return fail(&term.span, format!("a count must be from 0 to {MAX_COUNT}"));
        }
        let test = Expr::Number(0).at_most(length.clone());
        self.imply(block, test, &term.span, "a count must not be negative")?;
        Ok(length)
    }

    /// Adds a rule that follows from another statement. Reading checks that statement itself, but
    /// drawing needs the rule earlier: it must not draw `l = n` before `r in l+1..n`.
    pub fn imply(&mut self, block: BlockId, test: Expr, span: &Span, text: &str) -> Checked<()> {
        let interval = self.interval(&test);
        if !interval.may_hold() {
            return fail(span, format!("no input can meet this: {text}"));
        }
        if !interval.must_hold() && !test.uses_index() {
            let first = self.add_rule(
                block,
                test,
                format!("the rule that {text}").into(),
                span,
                None,
            );
            self.rules[first..]
                .iter_mut()
                .for_each(|rule| rule.is_implied = true);
        }
        Ok(())
    }

    /// Returns the index of the rule. If it has variables, a second rule may follow for the generator.
    pub fn add_rule(
        &mut self,
        block: BlockId,
        test: Expr,
        text: Arc<str>,
        span: &Span,
        over: Option<FieldId>,
    ) -> usize {
        let rule = |(test, since)| Rule {
            test,
            text: text.clone(),
            span: span.clone(),
            block,
            over,
            is_implied: false,
            since,
        };
        let (index, earlier) = (self.rules.len(), self.before_updates(&test));
        if earlier.as_ref().is_none_or(|(earlier, _)| *earlier != test) {
            self.rules.push(rule((test, FieldId::MAX)));
        }
        self.rules.extend(earlier.map(rule));
        index
    }
}
