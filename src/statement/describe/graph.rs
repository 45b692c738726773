//! Writes the start of a `tree` or `graph` line.

use super::bounds::{HIGH, LOW};
use super::expression::Printer;
use super::known::Known;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::layout::{BlockId, Place};

pub struct Graph {
    /// Such as `graph n, m simple: u, v`.
    pub head: String,
    /// What the head cannot say.
    pub rules: Vec<String>,
    /// The rules of the statement that the head says, by their places.
    pub covered: Vec<usize>,
    /// Whether it is a tree only because it has n − 1 edges.
    pub is_guess: bool,
}

/// The start of a `points` line. `None` if the block has no such points.
pub fn points(known: &Known, names: &[String], block: BlockId) -> Option<String> {
    let has = |word: &str| {
        known
            .facts()
            .any(|fact| matches!(fact, Fact::Points(own, said) if *own == block && *said == word))
    };
    let is_strict = has("strictly") || has("general");
    let words = match (has("convex"), has("clockwise"), has("counterclockwise")) {
        (true, true, false) if is_strict => "convex clockwise",
        (true, false, true) if is_strict => "convex",
        (false, false, false) if is_strict => "general",
        _ => return None,
    };
    let count = known
        .layout
        .resolve_count(known.layout.count(block)?, known.layout.first_value(block))?;
    Some(format!(
        "points {} {words}: ",
        Printer::for_count(known, names).print(&count)?
    ))
}

/// `None` if the block is no list of edges, or is better written as a plain repeat.
pub fn write(known: &Known, names: &[String], block: BlockId) -> Option<Graph> {
    let layout = known.layout;
    let (vertices, first) = known.facts().find_map(|fact| match fact {
        Fact::Edges {
            block: own,
            vertices,
            first,
        } if *own == block => Some((vertices, *first)),
        _ => None,
    })?;
    let (from, to) = (layout.first_value(block), layout.first_value(block) + 1);
    // The ends of an edge have no place for these.
    if known.facts().any(|fact| match fact {
        Fact::Modifier(id, _) | Fact::OneOf(id, _) => [from, to].contains(id),
        _ => false,
    }) {
        return None;
    }
    let is_end = |term: &Term, id| Place::of(term).is_some_and(|place| place.id == id);
    let (mut is_ordered, mut rules) = (false, Vec::new());
    for (id, side) in [(from, LOW), (from, HIGH), (to, LOW), (to, HIGH)] {
        let natural = [Term::integer(first), vertices.plus(first - 1)];
        for bound in known.ranges[id].sides[side]
            .iter()
            .filter(|bound| **bound != natural[side])
        {
            match bound.split_offset() {
                (Some(rest), 1) if side == LOW && is_end(rest, from) => is_ordered = true,
                _ => rules.push(format!(
                    "{} {} {}",
                    names[id],
                    [">=", "<="][side],
                    Printer::for_value(known, names, id).print(bound)?
                )),
            }
        }
    }
    let find = |is_wanted: &dyn Fn(&Term) -> bool| {
        known
            .rules
            .iter()
            .position(|rule| is_wanted(&rule.condition))
    };
    let are_ends = |terms: &[Term]| match terms {
        [left, right] => {
            is_end(left, from) && is_end(right, to) || is_end(left, to) && is_end(right, from)
        }
        _ => false,
    };
    let unequal = find(&|rule| matches!(rule, Term::Binary("!=", sides) if are_ends(&sides[..])));
    let distinct =
        find(&|rule| matches!(rule, Term::Call("distinct", members) if are_ends(members)));
    let has = |word: &str| {
        known
            .facts()
            .any(|fact| matches!(fact, Fact::Graph(own, said) if *own == block && *said == word))
    };
    let count = layout.resolve_count(layout.count(block)?, from)?;
    let is_directed = has("directed") || (has("from") && !has("undirected"));
    let is_connected = has("connected") || ((has("reachable") || has("rooted")) && !is_directed);
    let is_tree = has("tree") || has("likely tree");
    let is_guess = is_tree
        && !["tree", "connected", "reachable", "rooted", "acyclic"]
            .into_iter()
            .any(has);
    let is_loopless = has("loopless") || unequal.is_some() || is_ordered;
    let is_simple = (has("single") || distinct.is_some()) && is_loopless;
    let has_shape = is_connected
        || has("reachable")
        || has("acyclic")
        || has("bipartite")
        || has("strongly connected")
        || has("route")
        || has("rooted");
    if !is_tree && !has_shape && distinct.is_some() && !is_simple && !has("single") {
        return None;
    }
    let is_one_way = is_directed || (is_simple && !has("single") && !is_ordered);
    let words = [
        (is_simple && !is_tree, "simple"),
        (has("single") && !is_simple && !is_tree, "distinct"),
        (is_connected && !is_tree, "connected"),
        (is_one_way && !is_tree && !has("acyclic"), "directed"),
        (
            is_directed && (has("reachable") || has("strongly connected")) && !is_tree,
            "strongly connected",
        ),
        (
            has("acyclic") && !is_tree,
            if is_directed { "acyclic" } else { "forest" },
        ),
        (has("bipartite") && !is_tree, "bipartite"),
        (has("route") && !is_tree && !is_connected, "route"),
        (has("rooted") && is_directed, "rooted"),
        (is_ordered, "ordered"),
        (first == 0, "from 0"),
    ];
    let words: String = words
        .into_iter()
        .filter(|(is_said, _)| *is_said)
        .flat_map(|(_, word)| [" ", word])
        .collect();
    let (ends, printer) = (
        format!("{}, {}", names[from], names[to]),
        Printer::for_count(known, names),
    );
    let head = match is_tree {
        true => format!("tree {}{words}: {ends}", printer.print(vertices)?),
        false => format!(
            "graph {}, {}{words}: {ends}",
            printer.print(vertices)?,
            printer.print(&count)?
        ),
    };
    let is_strict = is_tree || is_simple;
    if is_loopless && !is_strict && !is_ordered && unequal.is_none() {
        rules.push(format!("{} != {}", names[from], names[to]));
    }
    Some(Graph {
        head,
        rules,
        is_guess,
        covered: unequal
            .into_iter()
            .chain(distinct)
            .filter(|_| is_strict)
            .collect(),
    })
}
