//! Removes vertices from a graph.

use std::collections::HashSet;
use std::ops::Range;

use super::properties::{Components, Edge, Properties};

/// Each edge after the `removed` vertices are gone and the others are renumbered. `None` if the edge
/// is gone too.
///
/// With `merge`, each removed vertex is first merged into a neighbour, so a tree stays a tree.
pub fn remove_vertices(
    properties: Properties,
    vertices: usize,
    edges: &[Edge],
    removed: &Range<usize>,
    merge: bool,
) -> Vec<Option<Edge>> {
    let mut components = Components::new(vertices);
    for &(from, to) in edges.iter().filter(|_| merge) {
        if removed.contains(&components.leader(to)) {
            components.merge(to, from);
        } else if removed.contains(&components.leader(from)) {
            components.merge(from, to);
        }
    }
    let mut renumber = |vertex| match components.leader(vertex) {
        leader if leader < removed.start => Some(leader),
        leader => (leader >= removed.end).then(|| leader - removed.len()),
    };
    let mut seen = HashSet::new();
    let may_duplicate = properties.simple && !properties.tree && !removed.is_empty();
    edges
        .iter()
        .map(|&(from, to)| {
            let edge = properties.orient((renumber(from)?, renumber(to)?));
            let collapsed = edge.0 == edge.1 && from != to;
            (!collapsed && (!may_duplicate || seen.insert(properties.key(edge)))).then_some(edge)
        })
        .collect()
}
