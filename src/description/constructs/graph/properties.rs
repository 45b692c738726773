//! The words that describe a graph, such as `simple`, and the checks that edges have them.

use crate::description::constructs::prelude::*;
use crate::description::syntax::hints;
use crate::description::syntax::token::{expected, keyword, name};

/// Vertices are numbered from 0 here, whatever their numbers in the input.
pub type Edge = (usize, usize);

#[derive(Clone, Copy, Default)]
pub struct Properties {
    pub tree: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// The first vertex reaches every other.
    pub rooted: bool,
    /// The number of the first vertex in the input.
    pub base: i64,
}

impl Properties {
    pub fn parse(input: &mut Input, tree: bool) -> Checked<Self> {
        let mut all = Self::default();
        (all.tree, all.simple, all.connected, all.base) = (tree, tree, tree, 1);
        while let Some((word, span)) = name(input) {
            match word {
                "simple" => all.simple = true,
                "connected" => all.connected = true,
                "directed" => all.directed = true,
                "acyclic" => (all.acyclic, all.directed) = (true, true),
                "rooted" => (all.rooted, all.directed, all.connected) = (true, true, true),
                "from" if keyword(input, "0") => all.base = 0,
                "from" if keyword(input, "1") => all.base = 1,
                "from" => return Err(expected(input, "0 or 1")),
                _ => {
                    let known = [
                        "simple",
                        "connected",
                        "directed",
                        "acyclic",
                        "rooted",
                        "from",
                    ];
                    return Err(hints::unknown_word(word, &span, &known));
                }
            }
        }
        Ok(all)
    }

    /// What the numbers of vertices and edges must satisfy, each with its text.
    pub fn implied_rules(self, vertices: &Expr, edges: &Expr) -> Vec<(Expr, &'static str)> {
        let (one, fewer) = (Expr::Number(1), vertices.clone().plus(-1));
        if self.tree {
            return vec![(one.at_most(vertices.clone()), "a tree needs a vertex")];
        }
        let ordered_pairs = vertices.clone().times(fewer.clone());
        let mut rules = Vec::new();
        if self.connected {
            let text = "a connected graph needs n - 1 edges";
            rules.push((fewer.at_most(edges.clone()), text));
        }
        if self.simple {
            let divisor = Expr::Number(if self.allows_both_ways() { 1 } else { 2 });
            let most = ordered_pairs.with(Operator::Divide, divisor);
            let text = "a simple graph has at most one edge for each pair of vertices";
            rules.push((edges.clone().at_most(most), text));
        } else if self.acyclic {
            let any = edges.clone().with(Operator::Min, one);
            let text = "an edge of an acyclic graph needs two vertices";
            rules.push((any.at_most(ordered_pairs), text));
        }
        rules
    }

    /// Whether a simple graph can have both `u v` and `v u`.
    pub fn allows_both_ways(self) -> bool {
        self.directed && !self.acyclic
    }

    /// The number of a vertex in the input.
    pub fn label(self, vertex: usize) -> i64 {
        vertex as i64 + self.base
    }

    /// Two edges are duplicates in a simple graph if they have the same key.
    pub fn key(self, (from, to): Edge) -> Edge {
        match self.directed {
            true => (from, to),
            false => (from.min(to), from.max(to)),
        }
    }

    /// What is wrong with these edges, whose ends are known to be in range.
    pub fn violation(self, vertices: usize, edges: &[Edge]) -> Option<String> {
        // n - 1 edges that connect n vertices are always simple.
        if self.simple && !self.tree {
            if let Some(&(vertex, _)) = edges.iter().find(|(from, to)| from == to) {
                let at = self.label(vertex);
                return Some(format!("the graph must be simple, but has a loop at {at}"));
            }
            let mut keys: Vec<_> = edges.iter().map(|&edge| self.key(edge)).collect();
            keys.sort_unstable();
            if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
                let (from, to) = (self.label(pair[0].0), self.label(pair[0].1));
                return Some(format!(
                    "the graph must be simple, but has the edge {from} {to} twice"
                ));
            }
        }
        let search = if self.rooted { unreached } else { unconnected };
        if self.connected
            && let Some(vertex) = search(vertices, edges)
        {
            let kind = if self.tree { "tree" } else { "graph" };
            let (from, to) = (self.base, self.label(vertex));
            return Some(format!("the {kind} has no path from {from} to {to}"));
        }
        (self.acyclic && has_cycle(vertices, edges))
            .then(|| "the graph must be acyclic, but has a cycle".into())
    }
}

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

fn unconnected(vertices: usize, edges: &[Edge]) -> Option<usize> {
    let mut components = Components::new(vertices);
    for &(from, to) in edges {
        components.merge(from, to);
    }
    (1..vertices).find(|&vertex| components.leader(vertex) != components.leader(0))
}

fn successors(vertices: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut successors = vec![Vec::new(); vertices];
    for &(from, to) in edges {
        successors[from].push(to);
    }
    successors
}

fn unreached(vertices: usize, edges: &[Edge]) -> Option<usize> {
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

/// Kahn's algorithm: removes vertices that have no incoming edge, for as long as there are any.
fn has_cycle(vertices: usize, edges: &[Edge]) -> bool {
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
