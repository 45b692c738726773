//! `require l != r`: a rule. It takes no line of the input.
//!
//! Drawing only checks the rule here. The solver has already used it to choose each value.

mod equality;
mod pairs;

use super::prelude::*;
use super::{distinct_rounds, distinct_rows, retried};
use crate::description::actions::restore_membership;
use crate::description::check::{Check, Checker, Context, is_total};
use crate::description::schema::Action;
use crate::description::syntax::pasted;
use crate::description::syntax::term::condition;
use crate::description::walk::{Construct, Walker};
use crate::exec::interrupted;

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let term = pasted::shared_bounds(input).map_or_else(|| condition(input), Ok)?;
    Ok(Box::new(move |checker, context| {
        check(checker, context, &term)
    }))
}

fn check(checker: &mut Checker, context: &Context, term: &Term) -> Checked<()> {
    let schema = &mut checker.schema;
    let block = edges_named_in(schema, context.block, term).unwrap_or(context.block);
    let text = format!("`{}`", context.line.text).into();
    match &term.form {
        Form::Binary(Operator::And, sides) => {
            return sides
                .iter()
                .try_for_each(|side| check(checker, context, side));
        }
        Form::Call("distinct", names) if checker.each.is_none() => {
            return match distinct_rows::grid_named(schema, block, names) {
                Some(grid) => distinct_rows::check(checker, block, grid, &term.span, text),
                None => distinct_rounds::check(checker, block, names, &term.span, text),
            };
        }
        Form::Call("prime", _) | Form::Binary(Operator::Or, _) => {}
        Form::Binary(operator, _) if operator.compares() => {}
        _ => {
            let hint = "use `<`, `<=`, `==`, `!=`, `>=` or `>`";
            return fail_with(&term.span, "a rule must compare two things", hint);
        }
    }
    let mut scope = match checker.each {
        Some(_) => checker.scope_of_action(block, term)?,
        None => schema.elementwise(block, term),
    };
    scope.compares_rounds = scope.over.is_none();
    let schema = &mut checker.schema;
    let (test, span, over) = (schema.resolve(term, scope)?, &term.span, scope.over);
    // A rule on elements always holds for an empty row.
    if over.is_none() && !schema.interval(&test).may_hold() {
        return fail(span, "no input can meet this rule within the ranges given");
    }
    if test.compares_rounds() {
        return pairs::check(checker, block, test, span, text);
    }
    prefer_keys(schema, block, &test);
    let (compares_wholes, has_total) = (test.compares_wholes(), test.has_total());
    let rule = schema.add_rule(block, test, text, span, over);
    if let Some(row) = checker.each {
        // Here a total is over the elements so far, but the solver knows only its last value.
        for rule in schema.rules[rule..].iter_mut().filter(|_| has_total) {
            rule.since = FieldId::MAX;
        }
        schema.fields[row].actions.push(Action::Check(rule));
        return Ok(());
    }
    let on_sums = schema.add_rule_on_sums(rule);
    checker.add_rule(block, Require { rule, on_sums });
    if compares_wholes {
        retried::group_last_line(checker, block);
    }
    Ok(())
}

/// A value is always drawn from a set that it must be in, and never from one that it must not be in.
fn prefer_keys(schema: &mut Schema, block: BlockId, test: &Expr) {
    let quarters = match test {
        Expr::Binary(Operator::Equal, sides) if sides[1] == Expr::Number(0) => 0,
        _ if test.required_entry().is_some() => 4,
        _ => 2,
    };
    for part in test.parts() {
        schema.prefer_keys(block, part, quarters);
    }
}

/// A rule that follows a graph and names a field of its edges belongs to the block of those edges.
fn edges_named_in(schema: &Schema, block: BlockId, term: &Term) -> Option<BlockId> {
    let last_end = schema
        .fields
        .iter()
        .rfind(|field| field.role == Role::Endpoint)?;
    let edges = last_end.block;
    let follows = schema.fields.last()?.block == edges && schema.blocks[edges].parent == block;
    let is_edge_field = |part: &&Term| {
        matches!(part.form, Form::Name(name, _)
            if schema.lookup(edges, name).is_some_and(|id| schema.fields[id].block == edges))
    };
    let parts = term.parts(|name, arguments| !is_total(name, arguments));
    (follows && parts.iter().any(is_edge_field)).then_some(edges)
}

struct Require {
    /// An index into the rules of the schema.
    rule: usize,
    /// The same rule with totals in place of its running values, if they are sums.
    on_sums: Option<usize>,
}

/// If the rule does not hold, `i` and `j` are left at the element that breaks it.
///
/// A rule such as `prime(a)` can take seconds. With `interruptible`, it fails at once after Ctrl-C.
fn holds(rule: &Rule, values: &mut Values, interruptible: bool) -> bool {
    let goes_on = || !(interruptible && interrupted());
    let Some(over) = rule.over else {
        return goes_on()
            && values
                .eval(&rule.test)
                .map_or(values.is_blind, |truth| truth != 0);
    };
    let Some(&extent) = values.columns[over].extents.last() else {
        return true;
    };
    let field = &values.schema.fields[over];
    (0..extent.cells()).all(|place| {
        values.set_index(field, place / extent.width, place % extent.width);
        goes_on() && values.eval(&rule.test) != Some(0)
    })
}

impl Construct for Require {
    fn read(&self, reader: &mut Reader, _: &Walker) -> ReadResult {
        let (schema, values) = (reader.schema, &mut reader.values);
        let rule = &schema.rules[self.rule];
        if holds(rule, values, reader.interruptible) {
            return Ok(());
        }
        let detail = match (rule.over, &rule.test) {
            (Some(over), _) => format!(" at {}", schema.fields[over].element_name(values.index)),
            (None, Expr::Binary(_, sides)) => {
                let total = sides.iter().find(|side| matches!(side, Expr::Total(_)));
                let total = total.and_then(|total| values.eval(total));
                total.map_or(String::new(), |total| format!(": the total is {total}"))
            }
            _ => String::new(),
        };
        reader.fail(format!("the input breaks {}{detail}", rule.text))
    }

    fn draw(&self, drawer: &mut Drawer, _: &Walker) -> DrawResult {
        let rule = &drawer.schema.rules[self.rule];
        match holds(rule, &mut drawer.values, true) {
            true => Ok(()),
            false => Err(rule.text.clone()),
        }
    }

    fn repair(&self, repairer: &mut Repairer, _: &Walker) -> Option<()> {
        let rule = &repairer.schema.rules[self.rule];
        if !repairer.copy.is_blind {
            let equality = &repairer.schema.rules[self.on_sums.unwrap_or(self.rule)];
            equality::restore(equality, &mut repairer.copy);
        }
        if rule.over.is_none() {
            restore_membership(rule, &mut repairer.copy);
        }
        Some(())
    }
}
