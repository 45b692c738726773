//! Checks that edges form the tree or the graph that a description asks for.

use super::{Graph, MAX_COUNT, Values};

/// Disjoint sets of vertices.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// The set of `from` joins that of `into`, which keeps its leader.
    pub fn merge(&mut self, from: usize, into: usize) {
        let from = self.leader(from);
        self.0[from] = self.leader(into);
    }
}

impl Graph {
    /// The same for any two edges that a simple graph may not both have.
    pub fn key(&self, (from, to): (usize, usize)) -> (usize, usize) {
        if self.traits.directed {
            (from, to)
        } else {
            (from.min(to), from.max(to))
        }
    }

    /// What is wrong with the last `count` edges, whose ends are known to be in range.
    pub(super) fn flaw(&self, values: &Values, count: usize) -> Option<String> {
        let Some(vertices) = values.length(&self.vertices) else {
            return Some(format!("a graph must have from 0 to {MAX_COUNT} vertices"));
        };
        let [from, to] = self.ends.map(|id| {
            values
                .tail(id, count)
                .iter()
                .map(|&end| (end - self.base) as usize)
        });
        let edges: Vec<(usize, usize)> = from.zip(to).collect();
        let label = |vertex: usize| vertex as i64 + self.base;
        let traits = self.traits;
        let kind = if traits.tree { "tree" } else { "graph" };
        // n - 1 edges that connect n vertices are simple already.
        if traits.simple && !traits.tree {
            if let Some(&(vertex, _)) = edges.iter().find(|(from, to)| from == to) {
                return Some(format!(
                    "the graph must be simple, but has a loop at {}",
                    label(vertex)
                ));
            }
            let mut keys: Vec<_> = edges.iter().map(|&edge| self.key(edge)).collect();
            keys.sort_unstable();
            if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
                let (from, to) = (label(pair[0].0), label(pair[0].1));
                return Some(format!(
                    "the graph must be simple, but has the edge {from} {to} twice"
                ));
            }
        }
        if traits.connected {
            let apart = if traits.rooted {
                unreached(vertices, &edges)
            } else {
                unconnected(vertices, &edges)
            };
            if let Some(vertex) = apart {
                return Some(format!(
                    "the {kind} has no path from {} to {}",
                    self.base,
                    label(vertex)
                ));
            }
        }
        (traits.acyclic && has_cycle(vertices, &edges))
            .then(|| "the graph must be acyclic, but has a cycle".into())
    }
}

fn unconnected(vertices: usize, edges: &[(usize, usize)]) -> Option<usize> {
    let mut components = Components::new(vertices);
    edges
        .iter()
        .for_each(|&(from, to)| components.merge(from, to));
    (1..vertices).find(|&vertex| components.leader(vertex) != components.leader(0))
}

fn successors(vertices: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut successors = vec![Vec::new(); vertices];
    edges
        .iter()
        .for_each(|&(from, to)| successors[from].push(to));
    successors
}

fn unreached(vertices: usize, edges: &[(usize, usize)]) -> Option<usize> {
    let successors = successors(vertices, edges);
    let mut reached = vec![false; vertices];
    let mut pending = vec![0; vertices.min(1)];
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut reached[vertex], true) {
            pending.extend(&successors[vertex]);
        }
    }
    reached.iter().position(|&reached| !reached)
}

/// Removes sources for as long as there are any.
fn has_cycle(vertices: usize, edges: &[(usize, usize)]) -> bool {
    let successors = successors(vertices, edges);
    let mut incoming = vec![0_u32; vertices];
    edges.iter().for_each(|&(_, to)| incoming[to] += 1);
    let mut sources: Vec<usize> = (0..vertices)
        .filter(|&vertex| incoming[vertex] == 0)
        .collect();
    while let Some(source) = sources.pop() {
        for &next in &successors[source] {
            incoming[next] -= 1;
            if incoming[next] == 0 {
                sources.push(next);
            }
        }
    }
    incoming.iter().any(|&count| count > 0)
}
