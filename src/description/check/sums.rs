//! Sees a running value that is only added to as a total.
//!
//! The solver plans ahead for a total, and shrinking can restore one. So `require d == 0` after a row
//! is given to both as a rule on the sum of what is added to `d`.

use crate::description::expr::{BlockId, Expr, FieldId, Interval, Operator, VariableId};
use crate::description::schema::{Fold, Part, Schema, Total, Update};

/// Whether an expression names only fields, so that it has the same value before and after updates.
fn is_plain(expr: &Expr) -> bool {
    expr.variables().next().is_none() && !expr.has_total() && !expr.compares_wholes()
}

/// What an update adds to a running value, if that is all it does.
fn term_of(
    Update {
        target,
        value,
        condition,
    }: &Update,
) -> Option<Expr> {
    let term = match value {
        Expr::Binary(Operator::Add, sides) if sides[0] == *target => sides[1].clone(),
        Expr::Binary(Operator::Subtract, sides) if sides[0] == *target => {
            Expr::Number(0).with(Operator::Subtract, sides[1].clone())
        }
        _ => return None,
    };
    let holds = |test: &Expr| test.clone().with(Operator::Unequal, Expr::Number(0));
    Some(condition.iter().map(holds).fold(term, Expr::times)).filter(is_plain)
}

impl Schema {
    /// Notes an update of `id` in `block`. With `each`, it follows each element of that row.
    pub fn record_term(
        &mut self,
        id: VariableId,
        block: BlockId,
        update: &Update,
        each: Option<FieldId>,
    ) {
        let is_once =
            |&last: &FieldId| self.fields[last].block == block && self.fields[last].is_single();
        let field = each.or(self.fields.len().checked_sub(1).filter(is_once));
        let variable = &mut self.variables[id];
        variable.terms = match (variable.terms.take(), field.zip(term_of(update))) {
            _ if variable.sources.is_empty() && update.target == Expr::Variable(id) => {
                is_plain(&update.value).then(Vec::new)
            }
            (Some(terms), Some(term)) => Some([terms, vec![term]].concat()),
            _ => None,
        };
    }

    /// Adds a copy of a rule with totals in place of its running values, and returns its index.
    /// Inputs are still validated by the rule itself.
    pub fn add_rule_on_sums(&mut self, rule: usize) -> Option<usize> {
        let rule = Some(&self.rules[rule]).filter(|rule| rule.over.is_none())?;
        let (block, text, span) = (rule.block, rule.text.clone(), rule.span.clone());
        let test = self.with_sums(block, rule.test.clone())?;
        Some(self.add_rule(block, test, text, &span, None))
    }

    /// `test` with a total in the place of each running value. `None` unless it has running values,
    /// and they are all sums that began in this block.
    fn with_sums(&mut self, block: BlockId, mut test: Expr) -> Option<Expr> {
        let is_sum = |id: VariableId| {
            let variable = &self.variables[id];
            variable.block == block
                && variable
                    .terms
                    .as_ref()
                    .is_some_and(|terms| !terms.is_empty())
        };
        test.variables()
            .next()
            .filter(|_| test.variables().all(is_sum))?;
        while let Some(id) = { test.variables().next() } {
            let part = |(field, term): &(FieldId, Expr)| Part {
                field: *field,
                term: term.clone(),
                is_value: false,
                interval: self.interval(term),
            };
            let parts = self.variables[id]
                .terms
                .iter()
                .flatten()
                .map(part)
                .collect();
            let total = self.add_total(Fold::Sum, block, parts);
            let sum = self.variables[id].sources[0]
                .clone()
                .with(Operator::Add, total);
            test.replace(&Expr::Variable(id), &sum);
        }
        Some(test)
    }

    pub fn add_total(&mut self, fold: Fold, scope: BlockId, parts: Vec<Part>) -> Expr {
        let id = self.totals.len();
        for (index, part) in parts.iter().enumerate() {
            self.fields[part.field].totals.push((id, index));
        }
        let mut total = Total {
            fold,
            scope,
            parts,
            interval: Interval::ANY,
            is_hidden: false,
        };
        total.interval = self.total_interval(&total, &|expr| self.interval(expr));
        self.totals.push(total);
        Expr::Total(id)
    }
}
