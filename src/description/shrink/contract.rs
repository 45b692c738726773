//! Removes vertices from a graph.

use std::collections::HashSet;
use std::ops::Range;

use crate::description::Graph;
use crate::description::graph::Components;

pub type Edge = (usize, usize);

/// What becomes of each edge when the vertices in `gone` go and the rest close ranks.
///
/// With `merge`, each of them first merges into a neighbour, so a tree stays a tree.
pub fn remove(
    graph: &Graph,
    vertices: usize,
    edges: &[Edge],
    gone: &Range<usize>,
    merge: bool,
) -> Vec<Option<Edge>> {
    let mut components = Components::new(vertices);
    for &(from, to) in edges.iter().filter(|_| merge) {
        if gone.contains(&components.leader(to)) {
            components.merge(to, from);
        } else if gone.contains(&components.leader(from)) {
            components.merge(from, to);
        }
    }
    let mut renumber = |vertex| match components.leader(vertex) {
        leader if leader < gone.start => Some(leader),
        leader => (leader >= gone.end).then(|| leader - gone.len()),
    };
    let mut seen = HashSet::new();
    let may_double = graph.traits.simple && !graph.traits.tree && !gone.is_empty();
    edges
        .iter()
        .map(|&(from, to)| {
            let edge = (renumber(from)?, renumber(to)?);
            let collapsed = edge.0 == edge.1 && from != to;
            (!collapsed && (!may_double || seen.insert(graph.key(edge)))).then_some(edge)
        })
        .collect()
}
