//! Finds out which names are counts or positions, which rules each name affects, and the range of
//! `--n`.

use std::ops::RangeInclusive;

use crate::description::error::{Checked, fail, fail_with};
use crate::description::expr::{Expr, FieldId, Interval};
use crate::description::limits::{MAX_COUNT, UNCOUNTED_SIZES};
use crate::description::schema::{
    BlockKind, Counted, Field, Notation, Role, Rule, Schema, TOP, VariableKind,
};

pub fn assign(schema: &mut Schema) -> Checked<()> {
    mark_counts(schema);
    mark_tests(schema);
    for id in 0..schema.fields.len() {
        if let Some(role) = position(schema, id) {
            schema.fields[id].role = role;
        }
    }
    for id in 0..schema.fields.len() {
        schema.fields[id].shares_range = shares_range(schema, id);
    }
    for rule in 0..schema.rules.len() {
        let mut affected = affected_by(schema, &schema.rules[rule]);
        affected.retain(|&id| id >= schema.rules[rule].since);
        for id in affected {
            schema.fields[id].rules.push(rule);
        }
    }
    schema.sizes = sizes(schema)?;
    Ok(())
}

fn mark_counts(schema: &mut Schema) {
    let mut counts = Vec::new();
    let mut mark = |expr: &Expr, counted| {
        // After `let m = 2 * n`, a row of m elements makes n a count.
        let variables = expr.variables().map(|id| &schema.variables[id]);
        let first_values = variables.filter(|variable| variable.kind == VariableKind::Number);
        let first_values = first_values.flat_map(|variable| &variable.sources[..1]);
        let fields = first_values.chain([expr]).flat_map(Expr::fields);
        counts.extend(fields.map(|id| (id, counted)));
    };
    for length in schema.fields.iter().flat_map(|field| &field.lengths) {
        mark(length, Counted::Items);
    }
    for (size, counted) in schema.blocks.iter().flat_map(|block| &block.sizes) {
        mark(size, *counted);
    }
    for (id, counted) in counts {
        let field = &mut schema.fields[id];
        if field.is_single() && (field.role == Role::Quantity || counted == Counted::Vertices) {
            field.role = Role::Count(counted);
        }
    }
}

/// Recognises a file of tests: one count on a line, and then a repeat of several statements that
/// has counts of its own.
fn mark_tests(schema: &mut Schema) {
    // In such a file, the count is the first field, and the repeat is the first block after `TOP`.
    let (tests, body, fields) = (0, TOP + 1, &schema.fields);
    let has_statements =
        |block: usize| schema.blocks.get(block).map(|block| block.input_statements);
    if has_statements(TOP) == Some(2)
        && has_statements(body) > Some(1)
        && schema.count(body) == Some(&Expr::Name(tests))
        && fields.iter().filter(|field| field.block == TOP).count() == 1
        && fields[tests + 1..].iter().any(Field::is_count)
        && !fields.iter().any(|field| field.high.names(tests))
    {
        schema.fields[tests].role = Role::Count(Counted::Tests);
    }
}

fn position(schema: &Schema, id: FieldId) -> Option<Role> {
    let field = &schema.fields[id];
    let may_be_negative = field.interval.low < 0 && !field.modifiers.is_parents;
    if field.role != Role::Quantity || field.notation != Notation::Integer || may_be_negative {
        return None;
    }
    // In `p[n-1] in 1..i`, the values refer to the things that the length of the row counts.
    let bound = match &field.lengths[..] {
        [length] if field.high.uses_index() && field.high.fields().next().is_none() => length,
        _ => &field.high,
    };
    bound
        .fields()
        .find_map(|named| match schema.fields[named].role {
            Role::Count(_) => {
                let base = i64::from(field.interval.low > 0 || *bound == Expr::Name(named));
                Some(Role::Position { count: named, base })
            }
            inherited @ Role::Position { .. } => Some(inherited),
            _ => None,
        })
}

/// Whether a bound depends on a running value that this field or a later one of its round changes, as
/// in `l in end+1..1e9, r in l..1e9` and `end = r`.
fn shares_range(schema: &Schema, id: FieldId) -> bool {
    let field = &schema.fields[id];
    let is_beside = |other: FieldId| schema.fields[other].block == field.block;
    let is_moved = |variable: usize| {
        let variable = &schema.variables[variable];
        let mut sources = variable.sources.iter().flat_map(Expr::fields);
        variable.kind == VariableKind::Number
            && sources.any(|other| other >= id && is_beside(other))
    };
    let follows = |other: FieldId| is_beside(other) && schema.fields[other].shares_range;
    let is_repeated = !field.is_single() || schema.count(field.block).is_some();
    let moves = field
        .low
        .variables()
        .chain(field.high.variables())
        .any(is_moved);
    is_repeated && (moves || field.is_single() && field.low.fields().any(follows))
}

/// The fields whose values can make `rule` impossible to meet.
fn affected_by(schema: &Schema, rule: &Rule) -> Vec<FieldId> {
    if let Some(over) = rule.over {
        return vec![over];
    }
    // A rule within a branch does not restrict the names outside it, as another branch can be taken.
    let is_restricted = |&id: &FieldId| {
        let mut blocks = schema.between(schema.fields[id].block, rule.block);
        blocks.all(|block| !matches!(schema.blocks[block].kind, BlockKind::Branch))
    };
    let mut fields: Vec<FieldId> = rule.test.fields().filter(is_restricted).collect();
    for expr in rule.test.parts() {
        let &Expr::Total(total) = expr else { continue };
        let total = &schema.totals[total];
        for part in &total.parts {
            let field = &schema.fields[part.field];
            let rounds = schema
                .between(total.scope, field.block)
                .filter_map(|block| schema.count(block));
            let counts = rounds.chain(&field.lengths);
            fields.extend(counts.chain([&part.term]).flat_map(Expr::fields));
        }
    }
    fields.sort_unstable();
    fields.dedup();
    fields
}

/// The first rule that cannot hold while the field stays within `within`.
fn impossible_rule(schema: &Schema, id: FieldId, within: Interval) -> Option<&Rule> {
    let plain = |leaf: &Expr| match *leaf {
        Expr::Name(name) if name == id => within,
        _ => schema.interval(leaf),
    };
    let leaf = |leaf: &Expr| match *leaf {
        Expr::Total(total) => {
            schema.total_interval(&schema.totals[total], &|expr| expr.interval(&plain))
        }
        _ => plain(leaf),
    };
    let mut rules = schema.fields[id]
        .rules
        .iter()
        .map(|&rule| &schema.rules[rule]);
    rules.find(|rule| !rule.test.interval(&leaf).may_hold())
}

/// The largest value that no rule is known to forbid.
fn largest(schema: &Schema, id: FieldId) -> i128 {
    let interval = schema.fields[id].interval;
    let (mut allowed, mut forbidden) = (interval.low, interval.high + 1);
    while forbidden - allowed > 1 {
        let middle = allowed + (forbidden - allowed) / 2;
        match impossible_rule(schema, id, Interval::new(middle, interval.high)) {
            None => allowed = middle,
            Some(_) => forbidden = middle,
        }
    }
    allowed
}

/// Finds rules that contradict each other, as `n < 3` and `n > 5` do.
fn refuse_conflicts(schema: &Schema, id: FieldId) -> Checked<()> {
    let field = &schema.fields[id];
    let has_total = |&rule: &usize| schema.rules[rule].test.has_total();
    if !field.is_single() || field.rules.iter().any(has_total) {
        return Ok(());
    }
    let allowed = Interval::new(field.interval.low, largest(schema, id));
    let Some(rule) = impossible_rule(schema, id, allowed) else {
        return Ok(());
    };
    let (name, text) = (&field.name, &rule.text);
    let message = format!("no value of `{name}` can meet {text} and the other rules");
    fail(&rule.span, message)
}

fn sizes(schema: &Schema) -> Checked<RangeInclusive<usize>> {
    let mut sizes: Option<Interval> = None;
    for (id, field) in schema.fields.iter().enumerate() {
        refuse_conflicts(schema, id)?;
        if !field.is_count() {
            continue;
        }
        let range = Interval::new(field.interval.low, largest(schema, id));
        // A count that only helps to set a length, as `l` and `r` do in `a[r-l]`, may be huge.
        let lengths = schema.fields.iter().flat_map(|other| &other.lengths);
        let block_sizes = schema.blocks.iter().flat_map(|block| &block.sizes);
        let mut lengths = lengths.chain(block_sizes.map(|(size, _)| size));
        let is_length = lengths.any(|length| *length == Expr::Name(id));
        if range.high > MAX_COUNT as i128 && is_length {
            let message = format!(
                "`{}` can be {}, but a count may be at most {MAX_COUNT}",
                field.name, range.high
            );
            let hint = "lower its upper bound, or cap it with `min`";
            return fail_with(&field.span, message, hint);
        }
        sizes = Some(sizes.map_or(range, |sizes| sizes.union(range)));
    }
    let size = |value: i128| value.clamp(0, MAX_COUNT as i128) as usize;
    Ok(sizes.map_or(UNCOUNTED_SIZES, |sizes| size(sizes.low)..=size(sizes.high)))
}
