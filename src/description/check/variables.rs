//! Declares variables, and works out how the rules on them can guide a generator.
//!
//! A value is drawn before the updates that follow it. So for `d += x` and `require d >= 0`, the
//! generator needs the rule as it looks before the update: `d + x >= 0`.

use crate::description::error::{Checked, Span, SpecError, fail, fail_with};
use crate::description::expr::{BlockId, Expr, FieldId, Operator, VariableId};
use crate::description::limits::MAX_NAMES;
use crate::description::schema::{
    KeyPart, Pick, RecentUpdates, Schema, Update, Variable, VariableKind,
};
use crate::description::syntax::term::{Form, Term};
use crate::model::text::count;

/// Each update can multiply the size of a rule. A larger one is only checked after drawing.
const MAX_PARTS: usize = 200;

impl Schema {
    pub fn lookup_variable(&self, block: BlockId, name: &str) -> Option<VariableId> {
        let mut variables = self.variables.iter();
        variables
            .rposition(|variable| variable.name == name && self.encloses(variable.block, block))
    }

    /// The variable that `term` names, with or without a key.
    pub fn named_variable(&self, block: BlockId, term: &Term) -> Checked<VariableId> {
        let Form::Name(name, key) = &term.form else {
            return fail(&term.span, "expected a plain name");
        };
        self.lookup_variable(block, name).ok_or_else(|| {
            let (kind, hint) = match key.is_empty() {
                true => (
                    "a running value",
                    format!("start it with `let {name} = 0`; write a range as `n in 1..100`"),
                ),
                false => (
                    "a set or a map",
                    "declare one with `set s`, and fill it with `add x to s`".into(),
                ),
            };
            SpecError::new(&term.span, format!("`{name}` is not {kind}")).suggest(hint)
        })
    }

    pub fn refuse_known_name(&self, block: BlockId, name: &str, span: &Span) -> Checked<()> {
        if self
            .lookup(block, name)
            .or(self.lookup_variable(block, name))
            .is_some()
        {
            let hint = "choose another name; a rule starts with `require`";
            return fail_with(span, format!("`{name}` is already a name here"), hint);
        }
        if self.fields.len() + self.variables.len() >= MAX_NAMES {
            return fail(
                span,
                format!("a description may have at most {MAX_NAMES} names"),
            );
        }
        Ok(())
    }

    pub fn add_variable(
        &mut self,
        block: BlockId,
        name: &str,
        span: &Span,
        kind: VariableKind,
    ) -> Checked<VariableId> {
        self.refuse_known_name(block, name, span)?;
        self.variables.push(Variable {
            name: name.to_owned(),
            block,
            kind,
            items: (kind == VariableKind::Components).then_some(2),
            sources: Vec::new(),
            terms: None,
            is_hidden: false,
        });
        Ok(self.variables.len() - 1)
    }

    /// A running value, or the entry of a set or a map for `key`.
    pub fn use_variable(&mut self, id: VariableId, key: Vec<Expr>, span: &Span) -> Checked<Expr> {
        let Variable {
            name, kind, items, ..
        } = &mut self.variables[id];
        match (*kind == VariableKind::Number, key.len()) {
            (true, 0) => Ok(Expr::Variable(id)),
            (true, _) => fail(span, format!("`{name}` is one value, and has no elements")),
            (false, 0) => {
                let hint = format!("write `x in {name}`, `{name}[x]` or `len({name})`");
                fail_with(span, format!("`{name}` holds many values"), hint)
            }
            (false, given) => match *items.get_or_insert(given) {
                known if known == given => Ok(Expr::Entry(id, key)),
                known => fail(
                    span,
                    format!(
                        "a key of `{name}` must have {}, but this one has {given}",
                        count(known as u64, "value")
                    ),
                ),
            },
        }
    }

    /// Notes an update. With `each`, it follows each element of that row.
    pub fn record_update(&mut self, block: BlockId, update: &Update, each: Option<FieldId>) {
        if let Some(id) = update.target.variables().next() {
            self.record_term(id, block, update, each);
            let sources = [update.value.clone(), update.target.clone()].into_iter();
            let sources = sources
                .chain(update.condition.clone())
                .chain(each.map(Expr::Whole));
            self.variables[id].sources.extend(sources);
        }
        if self.recent.after.end < self.fields.len() {
            let (updates, after) = (Vec::new(), self.recent.after.end..self.fields.len());
            self.recent = RecentUpdates { updates, after };
        }
        self.recent.updates.push(update.clone());
    }

    /// Call this where a block starts or ends, since its updates may run any number of times.
    pub fn forget_updates(&mut self) {
        let (updates, after) = (Vec::new(), self.fields.len()..self.fields.len());
        self.recent = RecentUpdates { updates, after };
    }

    /// A test that means the same as `test` does here, and the first field at which it does.
    pub fn before_updates(&self, test: &Expr) -> Option<(Expr, FieldId)> {
        let RecentUpdates { updates, after } = &self.recent;
        if test.variables().next().is_none() {
            return Some((test.clone(), 0));
        } else if after.end < self.fields.len() {
            return Some((test.clone(), after.end));
        }
        let mut test = test.clone();
        for Update {
            target,
            value,
            condition,
        } in updates.iter().rev()
        {
            let id = target.variables().next()?;
            let is_other_use = |part: &&Expr| matches!(part, Expr::Variable(own) | Expr::Entry(own, _) if *own == id && *part != target);
            let is_joined = self.variables[id].kind == VariableKind::Components;
            if test.parts().iter().any(is_other_use)
                || is_joined && test.variables().any(|own| own == id)
            {
                return None;
            }
            let mut new = value.clone();
            if let Some(condition) = condition {
                let holds = condition.clone().with(Operator::Unequal, Expr::Number(0));
                let change = new.with(Operator::Subtract, target.clone()).times(holds);
                new = target.clone().with(Operator::Add, change);
            }
            test.replace(target, &new);
            (test.parts().len() <= MAX_PARTS).then_some(())?;
        }
        Some((test, after.start))
    }

    /// Lets the fields that make up the key of `entry` take an existing key, `quarters` times in four.
    pub fn prefer_keys(&mut self, block: BlockId, entry: &Expr, quarters: u32) {
        let Expr::Entry(set, key) = entry else { return };
        // The keys of components are only a few of the pairs that are connected.
        let quarters = match self.variables[*set].kind {
            VariableKind::Components => quarters / 2,
            _ => quarters,
        };
        let mut fields = Vec::new();
        for part in key.iter().flat_map(Expr::parts) {
            let id = match *part {
                Expr::Name(id) => id,
                Expr::Element(id, _) if part.is_each_of(id) => id,
                Expr::Whole(id) if key.len() == 1 => id,
                // An edge without a direction is `(min(u, v), max(u, v))`.
                Expr::Index(_) | Expr::Binary(Operator::Min | Operator::Max, _) => continue,
                _ => return,
            };
            if !fields.contains(&id) {
                fields.push(id);
            }
        }
        let is_free = |&id: &FieldId| {
            let field = &self.fields[id];
            let is_drawn_in_turn = field.is_single() || key.len() == 1;
            field.block == block
                && field.pick.is_none()
                && field.modifiers.count == 0
                && is_drawn_in_turn
        };
        if fields.len() != key.len() || !fields.iter().all(is_free) {
            return;
        }
        let mut picks: Vec<_> = (0..).map(KeyPart::Item).zip(fields).collect();
        if let [Expr::Whole(word)] = key[..] {
            picks[0].0 = KeyPart::Whole;
            if let [Expr::Name(length)] = self.fields[word].lengths[..]
                && self.fields[length].block == block
            {
                picks.push((KeyPart::Length, length));
            }
        }
        let first = picks.iter().map(|&(_, id)| id).min();
        for (part, id) in picks {
            let (set, chooses) = (*set, Some(id) == first);
            self.fields[id].pick = Some(Pick {
                set,
                part,
                chooses,
                quarters,
            });
        }
    }
}
