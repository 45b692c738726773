//! The words that describe a graph, such as `simple`, and the checks that edges have them.

use crate::description::constructs::prelude::*;
use crate::description::syntax::hints;
use crate::description::syntax::token::{expected, here, keyword, name};

/// Vertices are numbered from 0 here, whatever their numbers in the input.
pub type Edge = (usize, usize);

#[derive(Clone, Copy, Default)]
pub struct Properties {
    pub tree: bool,
    /// No edge occurs twice, and none is a loop unless `loops` is set.
    pub simple: bool,
    pub loops: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// The first vertex reaches every other.
    pub rooted: bool,
    /// Every vertex reaches every other.
    pub strong: bool,
    /// The first vertex reaches the last.
    pub route: bool,
    pub bipartite: bool,
    /// There is no cycle, even if directions are ignored.
    pub forest: bool,
    /// Each edge is written with its smaller end first, and is no loop.
    pub ordered: bool,
    /// The number of the first vertex in the input.
    pub base: i64,
}

impl Properties {
    pub const ROOTED_TREE: Self = Self {
        tree: true,
        simple: true,
        loops: false,
        connected: true,
        directed: true,
        acyclic: false,
        rooted: true,
        strong: false,
        route: false,
        bipartite: false,
        forest: false,
        ordered: false,
        base: 1,
    };

    pub fn parse(input: &mut Input, tree: bool) -> Checked<Self> {
        let mut all = Self::default();
        (all.tree, all.simple, all.connected, all.base) = (tree, tree, tree, 1);
        let (start, mut is_distinct) = (here(input), false);
        while let Some((word, span)) = name(input) {
            match word {
                "simple" => all.simple = true,
                "distinct" => is_distinct = true,
                "connected" => all.connected = true,
                "directed" => all.directed = true,
                "acyclic" => (all.acyclic, all.directed) = (true, true),
                "rooted" => (all.rooted, all.directed, all.connected) = (true, true, true),
                "strongly" if keyword(input, "connected") => {
                    (all.strong, all.directed, all.connected) = (true, true, true);
                }
                "strongly" => return Err(expected(input, "`connected`")),
                "bipartite" => all.bipartite = !tree,
                "forest" => (all.forest, all.simple) = (!tree, true),
                "route" => all.route = true,
                "ordered" => all.ordered = true,
                "from" if keyword(input, "0") => all.base = 0,
                "from" if keyword(input, "1") => all.base = 1,
                "from" => return Err(expected(input, "0 or 1")),
                _ => {
                    let known = [
                        "simple",
                        "distinct",
                        "connected",
                        "directed",
                        "acyclic",
                        "rooted",
                        "strongly connected",
                        "bipartite",
                        "forest",
                        "ordered",
                        "route",
                        "from",
                    ];
                    return Err(hints::unknown_word(word, &span, &known));
                }
            }
        }
        if all.strong && (tree || all.acyclic || all.forest || all.ordered || all.bipartite) {
            let message = "`strongly connected` does not go with a tree, `acyclic`, `forest`, `ordered` or `bipartite`";
            return fail(&(start..here(input)), message);
        }
        if is_distinct {
            (all.loops, all.simple) = (all.allows_loops(), true);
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
        if self.strong {
            let text = "a strongly connected graph needs n edges";
            let needed = vertices.clone().with(Operator::Min, ordered_pairs.clone());
            rules.push((needed.at_most(edges.clone()), text));
        }
        if self.route {
            let needed = vertices
                .clone()
                .plus(-1)
                .with(Operator::Min, Expr::Number(1));
            rules.push((needed.at_most(edges.clone()), "a route needs an edge"));
        }
        if self.forest {
            let most = vertices
                .clone()
                .plus(-1)
                .with(Operator::Max, Expr::Number(0));
            rules.push((
                edges.clone().at_most(most),
                "a forest has at most n - 1 edges",
            ));
        } else if self.simple && self.bipartite {
            let square = vertices.clone().times(vertices.clone());
            let most = square.with(Operator::Divide, Expr::Number(4));
            let most = most.times(Expr::Number(if self.allows_both_ways() { 2 } else { 1 }));
            let text = "a simple bipartite graph has at most n * n / 4 pairs of neighbours";
            rules.push((edges.clone().at_most(most), text));
        } else if self.simple {
            let divisor = Expr::Number(if self.allows_both_ways() { 1 } else { 2 });
            let most = ordered_pairs.with(Operator::Divide, divisor);
            let (most, text) = match self.loops {
                true => (
                    most.with(Operator::Add, vertices.clone()),
                    "no edge occurs twice",
                ),
                false => (
                    most,
                    "a simple graph has at most one edge for each pair of vertices",
                ),
            };
            rules.push((edges.clone().at_most(most), text));
        } else if !self.allows_loops() {
            let any = edges.clone().with(Operator::Min, one);
            let text = "an edge that is no loop needs two vertices";
            rules.push((any.at_most(ordered_pairs), text));
        }
        rules
    }

    /// Whether a simple graph can have both `u v` and `v u`.
    pub fn allows_both_ways(self) -> bool {
        self.directed && !self.acyclic && !self.ordered
    }

    pub fn allows_loops(self) -> bool {
        self.loops || !(self.simple || self.acyclic || self.bipartite || self.ordered)
    }

    /// The edge as it is written.
    pub fn orient(self, (from, to): Edge) -> Edge {
        match self.ordered {
            true => (from.min(to), from.max(to)),
            false => (from, to),
        }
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
            if !self.loops
                && let Some(&(vertex, _)) = edges.iter().find(|(from, to)| from == to)
            {
                let at = self.label(vertex);
                return Some(format!("the graph must be simple, but has a loop at {at}"));
            }
            let mut keys: Vec<_> = edges.iter().map(|&edge| self.key(edge)).collect();
            keys.sort_unstable();
            if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
                let (from, to) = (self.label(pair[0].0), self.label(pair[0].1));
                let must = if self.loops {
                    "have distinct edges"
                } else {
                    "be simple"
                };
                return Some(format!(
                    "the graph must {must}, but has the edge {from} {to} twice"
                ));
            }
        }
        let search = if self.rooted || self.strong {
            unreached
        } else {
            unconnected
        };
        if self.connected
            && let Some(vertex) = search(vertices, edges)
        {
            let kind = if self.tree { "tree" } else { "graph" };
            let (from, to) = (self.base, self.label(vertex));
            return Some(format!("the {kind} has no path from {from} to {to}"));
        }
        let named =
            |&(from, to): &Edge| format!("the edge {} {}", self.label(from), self.label(to));
        if self.ordered
            && let Some(edge) = edges.iter().find(|(from, to)| from >= to).map(named)
        {
            return Some(format!("{edge} must go from a smaller to a larger number"));
        }
        if self.forest
            && let Some(edge) = closing_edge(vertices, edges).map(named)
        {
            return Some(format!(
                "the graph must be a forest, but {edge} closes a cycle"
            ));
        }
        if self.bipartite
            && let Some(edge) = odd_edge(vertices, edges).map(named)
        {
            return Some(format!(
                "the graph must be bipartite, but {edge} closes an odd cycle"
            ));
        }
        if self.route && vertices > 1 {
            let backward = edges
                .iter()
                .filter(|_| !self.directed)
                .map(|&(from, to)| (to, from));
            let steps: Vec<Edge> = edges.iter().copied().chain(backward).collect();
            if !reached(vertices, &steps)[vertices - 1] {
                let (from, to) = (self.base, self.label(vertices - 1));
                return Some(format!("the graph has no path from {from} to {to}"));
            }
        }
        if self.strong {
            let reversed: Vec<Edge> = edges.iter().map(|&(from, to)| (to, from)).collect();
            if let Some(vertex) = unreached(vertices, &reversed) {
                let (from, to) = (self.label(vertex), self.base);
                return Some(format!("the graph has no path from {from} to {to}"));
            }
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

/// The first edge whose ends are connected by earlier edges.
fn closing_edge(vertices: usize, edges: &[Edge]) -> Option<&Edge> {
    let mut components = Components::new(vertices);
    edges.iter().find(|&&(from, to)| {
        let is_connected = components.leader(from) == components.leader(to);
        components.merge(from, to);
        is_connected
    })
}

/// The first edge that closes a cycle of odd length. Each vertex has a copy for each colour.
fn odd_edge(vertices: usize, edges: &[Edge]) -> Option<&Edge> {
    let mut components = Components::new(2 * vertices);
    edges.iter().find(|&&(from, to)| {
        components.merge(from, vertices + to);
        components.merge(vertices + from, to);
        components.leader(from) == components.leader(vertices + from)
    })
}

fn successors(vertices: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut successors = vec![Vec::new(); vertices];
    for &(from, to) in edges {
        successors[from].push(to);
    }
    successors
}

fn unreached(vertices: usize, edges: &[Edge]) -> Option<usize> {
    reached(vertices, edges)
        .iter()
        .position(|&reached| !reached)
}

/// For each vertex, whether the first one reaches it.
fn reached(vertices: usize, edges: &[Edge]) -> Vec<bool> {
    let successors = successors(vertices, edges);
    let mut reached = vec![false; vertices];
    let mut pending = vec![0; vertices.min(1)];
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut reached[vertex], true) {
            pending.extend(&successors[vertex]);
        }
    }
    reached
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
