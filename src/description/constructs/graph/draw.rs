//! Draws the edges of a graph: a spanning tree, and then more edges that keep its shape.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom, index};

use super::properties::{Edge, Properties};
use crate::description::draw::{Drawer, Rng, TreeShape};

/// In a deep tree an extra edge joins near vertices, so that the paths stay long.
fn extra_edge(rng: &mut Rng, shape: TreeShape, vertices: usize, reach: usize) -> Edge {
    let from = rng.random_range(0..vertices);
    let to = match shape {
        TreeShape::Path | TreeShape::Backward | TreeShape::Deep | TreeShape::Broom => {
            rng.random_range(from.saturating_sub(reach)..vertices.min(from + reach + 1))
        }
        _ => rng.random_range(0..vertices),
    };
    (from, to)
}

/// `count` edges on `0..vertices`, unless the graph cannot have that many, or that few.
///
/// A strict drawer keeps the numbering and the order of edges that make the shape slow to solve.
pub fn edges(
    drawer: &mut Drawer,
    graph: Properties,
    vertices: usize,
    count: usize,
) -> Option<Vec<Edge>> {
    let (rng, shape, strict) = (&mut *drawer.rng, drawer.style.tree, drawer.strict);
    if count > max_edges(graph, vertices) || graph.connected && count + 1 < vertices {
        return None;
    }
    if graph.strong && count < vertices && vertices > 1 {
        return None;
    }
    let spans = graph.connected
        || graph.forest
        || graph.route
        || shape != TreeShape::Random && (strict || rng.random_ratio(3, 4));
    // With about as many edges as vertices, there is seldom a second route between two vertices.
    // So the edges often use only a few of the vertices.
    let few = count.isqrt() + 2..vertices.min(count / 2 + 1);
    let used = match strict || graph.connected || few.is_empty() || rng.random() {
        true => vertices,
        false => Some(rng.random_range(few))
            .filter(|&used| count <= max_edges(graph, used))
            .unwrap_or(vertices),
    };
    let used = if graph.route {
        used.min(count + 1)
    } else {
        used
    };
    let spanned = if spans { used.min(count + 1) } else { 0 };
    let mut tree = |spanned| -> Vec<Edge> {
        let edge = |vertex| (shape.parent(rng, vertex, used), vertex);
        (1..spanned).map(edge).collect()
    };
    let mut edges = match graph.forest && shape == TreeShape::Random {
        true => tree(used),
        false => tree(spanned),
    };
    if edges.len() > count {
        edges.shuffle(rng);
        edges.truncate(count);
    } else if graph.strong {
        close_cycles(rng, used, count, &mut edges);
    } else if graph.bipartite && edges.len() < count {
        add_edges_across(rng, graph, used, count, &mut edges);
    }
    if edges.len() < count {
        add_extra_edges(rng, graph, shape, used, count, &mut edges);
    }
    // The last vertex is often the goal, so it is always used.
    for end in edges.iter_mut().flat_map(|(from, to)| [from, to]) {
        if *end + 1 == used {
            *end = vertices - 1;
        }
    }

    let keeps_order = shape.keeps_order(rng, strict);
    // With other labels, the first vertex would not reach the rest along edges that go upward.
    if !keeps_order && graph.ordered && graph.directed && (graph.rooted || graph.route) {
        edges.shuffle(rng);
    } else if !keeps_order {
        let mut labels: Vec<usize> = (0..vertices).collect();
        // Many statements ask for a route from 1 to n, which a DAG with random labels seldom has.
        let keeps_ends = usize::from(graph.route || graph.acyclic && rng.random_ratio(2, 3));
        let last = vertices.saturating_sub(keeps_ends);
        labels[keeps_ends.max(graph.rooted.into()).min(last)..last].shuffle(rng);
        for edge in &mut edges {
            let (from, to) = (labels[edge.0], labels[edge.1]);
            let may_flip = graph.tree && !graph.route || !graph.directed;
            let flip = !graph.rooted && !graph.acyclic && may_flip && rng.random();
            *edge = if flip { (to, from) } else { (from, to) };
        }
        edges.shuffle(rng);
    } else if shape == TreeShape::Backward {
        edges.sort_by_key(|&(from, to)| std::cmp::Reverse(from.min(to)));
    }
    edges
        .iter_mut()
        .for_each(|edge| *edge = graph.orient(*edge));
    Some(edges)
}

/// Makes a tree strongly connected, with an edge from each leaf to an earlier vertex that leads back
/// to the root. If that takes too many edges, the tree becomes a path.
fn close_cycles(rng: &mut Rng, vertices: usize, count: usize, edges: &mut Vec<Edge>) {
    let mut is_leaf = vec![true; vertices];
    edges.iter().for_each(|&(from, _)| is_leaf[from] = false);
    let mut leaves: Vec<usize> = (1..vertices).filter(|&vertex| is_leaf[vertex]).collect();
    if edges.len() + leaves.len() > count {
        *edges = (1..vertices).map(|vertex| (vertex - 1, vertex)).collect();
        leaves = vec![vertices - 1];
    }
    for (number, &leaf) in leaves.iter().enumerate() {
        let earlier = leaves[..number].choose(rng).copied();
        edges.push((leaf, earlier.unwrap_or(0)));
    }
}

/// Adds edges between the two colours of a tree on the first vertices. If one colour is too rare
/// for so many edges, the tree becomes a path.
fn add_edges_across(
    rng: &mut Rng,
    graph: Properties,
    vertices: usize,
    count: usize,
    edges: &mut Vec<Edge>,
) {
    let mut colours: Vec<usize> = (0..vertices).map(|vertex| vertex % 2).collect();
    edges
        .iter()
        .for_each(|&(from, to)| colours[to] = 1 - colours[from]);
    let (ones, ways) = (
        colours.iter().sum::<usize>(),
        1 + usize::from(graph.allows_both_ways()),
    );
    if graph.simple && ones * (vertices - ones) * ways < count {
        colours = (0..vertices).map(|vertex| vertex % 2).collect();
        edges.iter_mut().for_each(|edge| edge.0 = edge.1 - 1);
    }
    let (left, right): (Vec<usize>, Vec<usize>) =
        (0..vertices).partition(|&vertex| colours[vertex] == 0);
    let pairs = left.len() * right.len();
    let edge = |number: usize| {
        let (one, other) = (
            left[number % left.len()],
            right[number % pairs / left.len()],
        );
        match number < pairs {
            true => (one.min(other), one.max(other)),
            false => (one.max(other), one.min(other)),
        }
    };
    let wanted = count - edges.len();
    if graph.simple {
        let tree: HashSet<Edge> = edges.iter().copied().collect();
        let drawn = index::sample(rng, ways * pairs, count)
            .into_iter()
            .map(edge);
        edges.extend(drawn.filter(|edge| !tree.contains(edge)).take(wanted));
    } else {
        edges.extend((0..wanted).map(|_| edge(rng.random_range(0..ways * pairs))));
    }
}

/// How many edges the graph can have on this many vertices.
fn max_edges(graph: Properties, vertices: usize) -> usize {
    let both_ways = graph.allows_both_ways();
    match (graph.simple, !graph.allows_loops()) {
        _ if graph.forest => vertices.saturating_sub(1),
        (true, _) if graph.bipartite => vertices * vertices / 4 * if both_ways { 2 } else { 1 },
        (true, _) => {
            let pairs = vertices * vertices.saturating_sub(1) / if both_ways { 1 } else { 2 };
            pairs + if graph.loops { vertices } else { 0 }
        }
        (false, needs_two) if vertices > usize::from(needs_two) => usize::MAX,
        _ => 0,
    }
}

fn add_extra_edges(
    rng: &mut Rng,
    graph: Properties,
    shape: TreeShape,
    vertices: usize,
    count: usize,
    edges: &mut Vec<Edge>,
) {
    let mut seen: HashSet<Edge> = edges.iter().copied().filter(|_| graph.simple).collect();
    // Drawing until an edge is new would be very slow in a graph that is nearly complete.
    if count > max_edges(graph, vertices) / 3 {
        let both_ways = graph.allows_both_ways();
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| (from, to)));
        let mut unused: Vec<Edge> = pairs
            .filter(|&(from, to)| {
                let is_allowed = from < to || both_ways && from > to || graph.loops && from == to;
                is_allowed && !seen.contains(&(from, to))
            })
            .collect();
        unused.shuffle(rng);
        unused.truncate(count - edges.len());
        edges.append(&mut unused);
    }
    // Wide enough that at most half of the short edges are ever taken.
    let reach = 4 * count / vertices + 2;
    while edges.len() < count {
        let (from, to) = extra_edge(rng, shape, vertices, reach);
        let edge = if graph.acyclic || graph.ordered {
            (from.min(to), from.max(to))
        } else {
            (from, to)
        };
        let bad_loop = from == to && !graph.allows_loops();
        if !bad_loop && (!graph.simple || seen.insert(graph.key(edge))) {
            edges.push(edge);
        }
    }
}
