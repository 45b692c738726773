//! Runs what happens between the values of an input: updates of variables, and the rules that are
//! checked after each element of a row.

use std::sync::Arc;

use super::expr::Expr;
use super::limits::MAX_VARIABLE;
use super::schema::{Action, Field, KeyPart, Rule, Update, VariableKind};
use super::values::Values;

/// An error is what is not met, as a phrase that fits after "breaks".
pub fn run(action: &Action, values: &mut Values) -> Result<(), Arc<str>> {
    match action {
        Action::Clear(variable) => values.memory.clear(*variable),
        Action::Update(update) => return apply(update, values),
        Action::Check(rule) => {
            let rule = &values.schema.rules[*rule];
            if values.eval(&rule.test) == Some(0) {
                return Err(rule.text.clone());
            }
        }
    }
    Ok(())
}

/// Runs the actions that follow one value of a field.
#[inline]
pub fn run_all(field: &Field, values: &mut Values) -> Result<(), Arc<str>> {
    field
        .actions
        .iter()
        .try_for_each(|action| run(action, values))
}

/// Like a term of a total, an update that names a missing element is left out.
fn apply(update: &Update, values: &mut Values) -> Result<(), Arc<str>> {
    let holds = |test| values.eval(test).is_some_and(|truth| truth != 0);
    let (id, key) = match &update.target {
        _ if !update.condition.as_ref().is_none_or(holds) => return Ok(()),
        Expr::Variable(id) => (*id, None),
        Expr::Entry(id, key) => (*id, Some(values.key(key))),
        _ => return Ok(()),
    };
    let Some(value) = values.eval(&update.value) else {
        return Ok(());
    };
    let variable = &values.schema.variables[id];
    let allowed = variable.entry_interval();
    if !(allowed.low..=allowed.high).contains(&value) {
        let (name, low) = (&variable.name, allowed.low);
        return Err(format!("the limits of `{name}`, which are {low} and {MAX_VARIABLE}").into());
    }
    match key {
        None => values.memory.set_number(id, value as i64),
        Some(Some(key)) if variable.kind == VariableKind::Components => values.memory.join(id, key),
        Some(Some(key)) => values.memory.set_entry(id, key, value as i64),
        Some(None) => {}
    }
    Ok(())
}

/// After a step of shrinking, a value that must be in a set may no longer be. It then becomes the
/// newest member, which is usually the one that it was equal to.
pub fn restore_membership(rule: &Rule, copy: &mut Values) {
    let Some((set, key)) = rule.test.required_entry() else {
        return;
    };
    if copy.eval(&rule.test) != Some(0) {
        return;
    }
    let Some(member) = copy.memory.keys(set).last().cloned() else {
        return;
    };
    for id in key.iter().flat_map(Expr::fields) {
        if let Some(pick) = copy.schema.fields[id].pick.filter(|pick| pick.set == set)
            && let Some(value) = copy.columns[id].values.last_mut()
            && let KeyPart::Item(place) = pick.part
            && let Some(&new) = member.get(place)
            && copy.schema.fields[id].may_be(new.into())
        {
            *value = new;
        }
    }
}
