//! Works out which names are counts, which are positions, and which rules each must keep in reach.

use super::error::{Checked, SpecError};
use super::*;

/// `--n` for a description without counts, where it only sets how large a small value is.
const UNCOUNTED_SIZES: RangeInclusive<usize> = 1..=1000;

pub fn assign(description: &mut Description) -> Checked<()> {
    mark_counts(description);
    mark_tests(description);
    for id in 0..description.fields.len() {
        if let Some(role) = position(description, id) {
            description.fields[id].role = role;
        }
    }
    for rule in 0..description.rules.len() {
        for id in watchers(description, &description.rules[rule]) {
            description.fields[id].watched.push(rule);
        }
    }
    description.sizes = sizes(description)?;
    Ok(())
}

fn mark_counts(description: &mut Description) {
    let mut counts = Vec::new();
    let mut mark = |expr: &Expr, counted| counts.extend(expr.fields().map(|id| (id, counted)));
    for length in description.fields.iter().flat_map(|field| &field.lengths) {
        mark(length, Counted::Items);
    }
    for block in 0..description.blocks.len() {
        match (description.count(block), description.graph(block)) {
            (Some(count), Some(graph)) if !graph.traits.tree => {
                mark(count, Counted::Edges);
                mark(&graph.vertices, Counted::Vertices);
            }
            (Some(count), _) => mark(count, Counted::Items),
            _ => {}
        }
    }
    for (id, counted) in counts {
        let field = &mut description.fields[id];
        if field.is_single() && (field.role == Role::Quantity || counted == Counted::Vertices) {
            field.role = Role::Count(counted);
        }
    }
}

/// A file of tests is a lone count, and a repeat of several lines that have counts of their own.
fn mark_tests(description: &mut Description) {
    let is_input = |statement: &&Statement| {
        !matches!(
            statement,
            Statement::Require(_) | Statement::Distinct { .. }
        )
    };
    let input = |block: BlockId| description.blocks[block].statements.iter().filter(is_input);
    let top: Vec<&Statement> = input(TOP).collect();
    if let [Statement::Line(line), Statement::Repeat(body)] = top[..]
        && let [tests] = line[..]
        && description.count(*body) == Some(&Expr::Name(tests))
        && input(*body).count() > 1
        && description.fields[tests + 1..].iter().any(Field::is_count)
        && !description
            .fields
            .iter()
            .any(|field| field.high.names(tests))
    {
        description.fields[tests].role = Role::Count(Counted::Tests);
    }
}

fn position(description: &Description, id: FieldId) -> Option<Role> {
    let field = &description.fields[id];
    if field.role != Role::Quantity || field.notation != Notation::Integer || field.hull.low < 0 {
        return None;
    }
    // In `p[n-1] in 1..i`, the values name the things that the row's own length counts.
    let bound = match &field.lengths[..] {
        [length] if field.high.uses_index() && field.high.fields().next().is_none() => length,
        _ => &field.high,
    };
    bound
        .fields()
        .find_map(|named| match description.fields[named].role {
            Role::Count(_) => {
                let base = i64::from(field.hull.low > 0 || *bound == Expr::Name(named));
                Some(Role::Position { count: named, base })
            }
            inherited @ Role::Position { .. } => Some(inherited),
            _ => None,
        })
}

fn watchers(description: &Description, rule: &Rule) -> Vec<FieldId> {
    if let Some(over) = rule.over {
        return vec![over];
    }
    // A rule within a branch does not bind the names outside it: another branch may do.
    let binds = |&id: &FieldId| {
        let mut blocks = description.between(description.fields[id].block, rule.block);
        blocks.all(|block| !matches!(description.blocks[block].kind, BlockKind::Branch))
    };
    let mut watchers: Vec<FieldId> = rule.test.fields().filter(binds).collect();
    for expr in rule.test.parts() {
        let &Expr::Tally(tally) = expr else { continue };
        let tally = &description.tallies[tally];
        for part in &tally.parts {
            let field = &description.fields[part.field];
            let rounds = description
                .between(tally.scope, field.block)
                .filter_map(|block| description.count(block));
            watchers.extend(
                rounds
                    .chain(&field.lengths)
                    .chain([&part.term])
                    .flat_map(Expr::fields),
            );
        }
    }
    watchers.sort_unstable();
    watchers.dedup();
    watchers
}

/// The first rule that cannot hold while the field stays within `pinned`.
fn obstacle(description: &Description, id: FieldId, pinned: Interval) -> Option<&Rule> {
    let plain = |leaf: &Expr| match *leaf {
        Expr::Name(name) if name == id => pinned,
        _ => description.hull(leaf),
    };
    let leaf = |leaf: &Expr| match *leaf {
        Expr::Tally(tally) => {
            description.total(&description.tallies[tally], &|expr| expr.range(&plain))
        }
        _ => plain(leaf),
    };
    let mut rules = description.fields[id]
        .watched
        .iter()
        .map(|&rule| &description.rules[rule]);
    rules.find(|rule| !rule.test.range(&leaf).may_hold())
}

/// The largest value that no rule is known to forbid.
fn largest(description: &Description, id: FieldId) -> i128 {
    let hull = description.fields[id].hull;
    let (mut allowed, mut forbidden) = (hull.low, hull.high + 1);
    while forbidden - allowed > 1 {
        let middle = allowed + (forbidden - allowed) / 2;
        match obstacle(description, id, Interval::new(middle, hull.high)) {
            None => allowed = middle,
            Some(_) => forbidden = middle,
        }
    }
    allowed
}

/// Finds rules that contradict each other, as `n < 3` and `n > 5` do.
fn refuse_conflicts(description: &Description, id: FieldId) -> Checked<()> {
    let field = &description.fields[id];
    let is_plain = |&rule: &usize| {
        description.rules[rule]
            .test
            .parts()
            .iter()
            .all(|part| !matches!(part, Expr::Tally(_)))
    };
    if !field.is_single() || !field.watched.iter().all(is_plain) {
        return Ok(());
    }
    let allowed = Interval::new(field.hull.low, largest(description, id));
    match obstacle(description, id, allowed) {
        Some(rule) => Err(SpecError::new(
            &rule.span,
            format!(
                "no value of `{}` can meet {} and the other rules",
                field.name, rule.text
            ),
        )),
        None => Ok(()),
    }
}

fn sizes(description: &Description) -> Checked<RangeInclusive<usize>> {
    let mut sizes: Option<Interval> = None;
    for (id, field) in description.fields.iter().enumerate() {
        refuse_conflicts(description, id)?;
        if !field.is_count() {
            continue;
        }
        let range = Interval::new(field.hull.low, largest(description, id));
        // A count that only helps to set a length, as `l` and `r` do in `a[r-l]`, may be huge.
        let bare = Expr::Name(id);
        let is_length = description
            .fields
            .iter()
            .any(|other| other.lengths.contains(&bare))
            || (0..description.blocks.len()).any(|block| {
                description.count(block) == Some(&bare)
                    || description
                        .graph(block)
                        .is_some_and(|graph| graph.vertices == bare)
            });
        if range.high > MAX_COUNT as i128 && is_length {
            let message = format!(
                "`{}` can be {}, but a count may be at most {MAX_COUNT}",
                field.name, range.high
            );
            return Err(SpecError::new(&field.span, message)
                .suggest("lower its upper bound, or cap it with `min`"));
        }
        sizes = Some(sizes.map_or(range, |sizes| sizes.union(range)));
    }
    let size = |value: i128| value.clamp(0, MAX_COUNT as i128) as usize;
    Ok(sizes.map_or(UNCOUNTED_SIZES, |sizes| size(sizes.low)..=size(sizes.high)))
}
