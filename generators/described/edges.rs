//! Trees and graphs: a spanning skeleton, and then more edges in the same spirit.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Rng;
use crate::description::Graph;

type Edge = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skeleton {
    Random,
    /// From the first vertex to the last.
    Path,
    /// A path whose edges are listed from the far end.
    Backward,
    Star,
    Caterpillar,
    Broom,
    Binary,
    /// Each vertex hangs from one of the few before it.
    Deep,
}

impl Skeleton {
    fn parent(self, rng: &mut Rng, vertex: usize, vertices: usize) -> usize {
        let spine = vertices.div_ceil(2);
        match self {
            Self::Random => rng.random_range(0..vertex),
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
            Self::Deep => rng.random_range(vertex.saturating_sub(4)..vertex),
            Self::Caterpillar if vertex >= spine => vertex - spine,
            Self::Broom if vertex >= spine => spine - 1,
            Self::Path | Self::Backward | Self::Caterpillar | Self::Broom => vertex - 1,
        }
    }

    /// Another edge. Long skeletons get short ones, which leave them long.
    fn chord(self, rng: &mut Rng, vertices: usize, reach: usize) -> Edge {
        let from = rng.random_range(0..vertices);
        let to = match self {
            Self::Path | Self::Backward | Self::Deep | Self::Broom => {
                rng.random_range(from.saturating_sub(reach)..vertices.min(from + reach + 1))
            }
            _ => rng.random_range(0..vertices),
        };
        (from, to)
    }
}

/// `count` edges on `0..vertices`, unless the graph cannot have that many, or that few.
///
/// A `pure` graph keeps the labels and the order that make its skeleton slow.
pub fn draw(
    rng: &mut Rng,
    graph: &Graph,
    skeleton: Skeleton,
    vertices: usize,
    count: usize,
    pure: bool,
) -> Option<Vec<Edge>> {
    let traits = graph.traits;
    if count > room(graph, vertices) || traits.connected && count + 1 < vertices {
        return None;
    }
    let spans =
        traits.connected || skeleton != Skeleton::Random && (pure || rng.random_ratio(3, 4));
    // As many edges as vertices leave hardly a second route anywhere, unless they keep to a few.
    let crowded = count.isqrt() + 2..vertices.min(count / 2 + 1);
    let used = match pure || traits.connected || crowded.is_empty() || rng.random() {
        true => vertices,
        false => Some(rng.random_range(crowded))
            .filter(|&used| count <= room(graph, used))
            .unwrap_or(vertices),
    };
    let spanned = if spans { used.min(count + 1) } else { 0 };
    let mut edges: Vec<Edge> = (1..spanned)
        .map(|vertex| (skeleton.parent(rng, vertex, used), vertex))
        .collect();
    if edges.len() < count {
        add_chords(rng, graph, skeleton, used, count, &mut edges);
    }
    // The last vertex is often the goal, so it is not among those left out.
    for end in edges.iter_mut().flat_map(|(from, to)| [from, to]) {
        if *end + 1 == used {
            *end = vertices - 1;
        }
    }

    let tidy = skeleton != Skeleton::Random && skeleton != Skeleton::Deep && (pure || rng.random());
    if !tidy {
        let mut labels: Vec<usize> = (0..vertices).collect();
        // Many statements ask for a route from 1 to n, which a DAG with random labels seldom has.
        let keeps_ends = usize::from(traits.acyclic && rng.random_ratio(2, 3));
        let last = vertices.saturating_sub(keeps_ends);
        labels[keeps_ends.max(traits.rooted.into()).min(last)..last].shuffle(rng);
        for edge in &mut edges {
            let (from, to) = (labels[edge.0], labels[edge.1]);
            let flip = !traits.rooted
                && !traits.acyclic
                && (traits.tree || !traits.directed)
                && rng.random();
            *edge = if flip { (to, from) } else { (from, to) };
        }
        edges.shuffle(rng);
    } else if skeleton == Skeleton::Backward {
        edges.sort_by_key(|&(from, to)| std::cmp::Reverse(from.min(to)));
    }
    Some(edges)
}

/// How many edges the graph can have on this many vertices.
fn room(graph: &Graph, vertices: usize) -> usize {
    let traits = graph.traits;
    let both_ways = traits.directed && !traits.acyclic;
    match (traits.simple, traits.acyclic) {
        (true, _) => vertices * vertices.saturating_sub(1) / if both_ways { 1 } else { 2 },
        (false, acyclic) if vertices > usize::from(acyclic) => usize::MAX,
        _ => 0,
    }
}

fn add_chords(
    rng: &mut Rng,
    graph: &Graph,
    skeleton: Skeleton,
    vertices: usize,
    count: usize,
    edges: &mut Vec<Edge>,
) {
    let traits = graph.traits;
    let mut seen: HashSet<Edge> = edges.iter().copied().filter(|_| traits.simple).collect();
    // Drawing until an edge is new would crawl in a graph that is nearly complete.
    if count > room(graph, vertices) / 3 {
        let both_ways = traits.directed && !traits.acyclic;
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| (from, to)));
        let mut unused: Vec<Edge> = pairs
            .filter(|&(from, to)| {
                (from < to || both_ways && from > to) && !seen.contains(&(from, to))
            })
            .collect();
        unused.shuffle(rng);
        unused.truncate(count - edges.len());
        edges.append(&mut unused);
    }
    // Wide enough that at most half of the short chords are ever taken.
    let reach = 4 * count / vertices + 2;
    while edges.len() < count {
        let (from, to) = skeleton.chord(rng, vertices, reach);
        let edge = if traits.acyclic {
            (from.min(to), from.max(to))
        } else {
            (from, to)
        };
        let bad_loop = from == to && (traits.simple || traits.acyclic);
        if !bad_loop && (!traits.simple || seen.insert(graph.key(edge))) {
            edges.push(edge);
        }
    }
}
