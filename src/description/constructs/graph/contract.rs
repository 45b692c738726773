//! Removes vertices and edges from a graph.

use std::collections::HashSet;
use std::ops::Range;

use super::properties::{Components, Edge, Properties};
use crate::description::expr::Expr;
use crate::description::repair::Repairer;

/// Each edge after a step of shrinking, or `None` if it is gone. Vertices are removed first, and then
/// as many edges as the new count still requires.
pub fn kept_edges(
    repairer: &mut Repairer,
    properties: Properties,
    [vertices, count]: [&Expr; 2],
    edges: &[Edge],
) -> Option<Vec<Option<Edge>>> {
    let wanted = repairer.copy.length(count)?;
    let (old, new) = (
        repairer.old_length(vertices)?,
        repairer.copy.length(vertices)?,
    );
    let removed = repairer.removed(vertices, old, new)?;
    let merge = properties.tree || repairer.cut().is_none_or(|cut| cut.follow);
    let mut edges = remove_vertices(properties, old, edges, &removed, merge);

    let left = edges.iter().flatten().count();
    if left < wanted {
        repairer.correct_count(count, left)?;
    }
    let removed = repairer.removed(count, left, wanted.min(left))?;
    let kept = edges.iter_mut().filter(|edge| edge.is_some());
    for edge in kept.take(removed.end).skip(removed.start) {
        *edge = None;
    }
    Some(edges)
}

/// Each edge after the `removed` vertices are gone and the others are renumbered. `None` if the edge
/// is gone too.
///
/// With `merge`, each removed vertex is first merged into a neighbour, so a tree stays a tree.
fn remove_vertices(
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
