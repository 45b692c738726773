//! Variables: a running value, a set, a multiset, a map or the components of a graph.
//! These statements take no line of the input.
//!
//! | statement | what it does |
//! |---|---|
//! | `let d = 0`, `set s`, `map s` … | declares one, and starts it again |
//! | `d = x`, `d += x`, `d -= x`, `s[x] += 1` | changes a running value or an entry |
//! | `add x to s`, `remove x from s` | the same, for an entry of a set |

use super::prelude::*;
use crate::description::actions;
use crate::description::check::{Check, Checker, Context, Scope};
use crate::description::schema::{Action, Update, VariableKind};
use crate::description::syntax::term::{condition, element, entry, sum};
use crate::description::syntax::token::{expect_symbol, expected, keyword, name, symbol};
use crate::description::walk::{Construct, Walker};

enum Change<'a> {
    /// `=`, or an operator and `=`.
    Assign(Option<Operator>, Term<'a>),
    Add,
    Remove,
}

fn new_name<'a>(input: &mut Input<'a>) -> Checked<(&'a str, Span)> {
    name(input).ok_or_else(|| expected(input, "a name"))
}

pub fn parse_let<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let (name, span) = new_name(input)?;
    expect_symbol(input, "=").map_err(|error| error.suggest("write `let depth = 0`"))?;
    let first = condition(input)?;
    Ok(Box::new(move |checker, context| {
        let (schema, block) = (&mut checker.schema, context.block);
        let value = schema.resolve(&first, Scope::of(block))?;
        let id = schema.add_variable(block, name, &span, VariableKind::Number)?;
        let (target, condition) = (Expr::Variable(id), None);
        add_update(
            checker,
            block,
            Update {
                target,
                value,
                condition,
            },
        );
        Ok(())
    }))
}

/// Parses the name after `set`, `multiset`, `map` or `components`.
pub fn parse_table<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let (name, span) = new_name(input)?;
    Ok(Box::new(move |checker, context| {
        let kind = match context.line.keyword {
            "set" => VariableKind::Set,
            "multiset" => VariableKind::Multiset,
            "map" => VariableKind::Map,
            _ => VariableKind::Components,
        };
        let id = checker
            .schema
            .add_variable(context.block, name, &span, kind)?;
        checker.schema.forget_updates();
        checker.add_rule(context.block, Action::Clear(id));
        Ok(())
    }))
}

fn assignment_sign(input: &mut Input) -> Option<Option<Operator>> {
    let signs = [
        ("+=", Some(Operator::Add)),
        ("-=", Some(Operator::Subtract)),
        ("=", None),
    ];
    let is_comparison = symbol(&mut { *input }, "==");
    let found = signs
        .iter()
        .find(|(sign, _)| !is_comparison && symbol(input, sign));
    found.map(|&(_, operator)| operator)
}

pub fn is_assignment(input: &Input) -> bool {
    let rest = &mut { *input };
    element(rest).is_ok() && assignment_sign(rest).is_some()
}

pub fn parse_assignment<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let target = element(input)?;
    let operator = assignment_sign(input).ok_or_else(|| expected(input, "`=`"))?;
    let change = Change::Assign(operator, condition(input)?);
    parse_condition(input, target, change)
}

pub fn parse_add<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let target = key_and_set(input, "to")?;
    parse_condition(input, target, Change::Add)
}

pub fn parse_remove<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let target = key_and_set(input, "from")?;
    parse_condition(input, target, Change::Remove)
}

fn key_and_set<'a>(input: &mut Input<'a>, between: &'static str) -> Checked<Term<'a>> {
    let key = sum(input)?;
    if !keyword(input, between) {
        let hint = "write `add x to s`, `remove x from s`, and a pair as `(u, v)`";
        return Err(expected(input, &format!("`{between}`")).suggest(hint));
    }
    entry(input, key)
}

fn parse_condition<'a>(
    input: &mut Input<'a>,
    target: Term<'a>,
    change: Change<'a>,
) -> Checked<Check<'a>> {
    let test = keyword(input, "if").then(|| condition(input)).transpose()?;
    Ok(Box::new(move |checker, context| {
        check(checker, context, &target, &change, test.as_ref())
    }))
}

fn check(
    checker: &mut Checker,
    context: &Context,
    term: &Term,
    change: &Change,
    test: Option<&Term>,
) -> Checked<()> {
    let block = context.block;
    let mut resolve = |term: &Term| {
        let scope = checker.scope_of_action(block, term)?;
        checker.schema.resolve(term, scope)
    };
    let condition = test.map(&mut resolve).transpose()?;
    let operand = match change {
        Change::Assign(_, operand) => resolve(operand)?,
        Change::Add | Change::Remove => Expr::Number(1),
    };
    let id = checker.schema.named_variable(block, term)?;
    let scope = checker.scope_of_action(block, term)?;
    let target = checker.schema.resolve(term, scope)?;
    let (old, kind) = (target.clone(), checker.schema.variables[id].kind);
    let value = match (change, kind) {
        (Change::Add, VariableKind::Set | VariableKind::Components) => operand,
        (_, VariableKind::Components) => {
            return fail(&term.span, "components are only changed with `add`");
        }
        (Change::Add, VariableKind::Multiset) => old.plus(1),
        (Change::Remove, VariableKind::Map) => Expr::Number(0),
        (Change::Remove, _) => old.plus(-1).with(Operator::Max, Expr::Number(0)),
        (Change::Assign(..), VariableKind::Set) => {
            return fail(&term.span, "a set is changed with `add` and `remove`");
        }
        (Change::Assign(Some(operator), _), _) => old.with(*operator, operand),
        (Change::Assign(None, _), _) => operand,
        (Change::Add, _) => return fail(&term.span, "a map is changed with `=`, `+=` and `-=`"),
    };
    let quarters = if let Change::Remove = change { 3 } else { 1 };
    checker.schema.prefer_keys(block, &target, quarters);
    add_update(
        checker,
        block,
        Update {
            target,
            value,
            condition,
        },
    );
    Ok(())
}

fn add_update(checker: &mut Checker, block: BlockId, update: Update) {
    checker.schema.record_update(block, &update, checker.each);
    match checker.each {
        Some(row) => checker.schema.fields[row]
            .actions
            .push(Action::Update(update)),
        None => checker.add_rule(block, Action::Update(update)),
    }
}

impl Construct for Action {
    fn read(&self, reader: &mut Reader, _: &Walker) -> ReadResult {
        let result = actions::run(self, &mut reader.values);
        result.or_else(|unmet| reader.fail(format!("the input breaks {unmet}")))
    }

    fn draw(&self, drawer: &mut Drawer, _: &Walker) -> DrawResult {
        actions::run(self, &mut drawer.values)
    }

    fn repair(&self, repairer: &mut Repairer, _: &Walker) -> Option<()> {
        actions::run(self, &mut repairer.copy).ok()
    }
}
