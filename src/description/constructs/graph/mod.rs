//! `tree n: u, v` and `graph n, m simple: u, v, w in 1..9`. Both are a repeat whose rounds are edges.

mod contract;
pub mod draw;
pub mod lists;
pub mod properties;

use self::properties::{Edge, Properties};
use super::line::{self, Line, ParsedField};
use super::prelude::*;
use super::repeat::Repeat;
use crate::description::check::{Check, Checker, Context};
use crate::description::limits::MAX_COUNT;
use crate::description::syntax::term::{listed_sum, sum};
use crate::description::syntax::token::{expect_symbol, expected, name, symbol};
use crate::description::walk::{Construct, Statement, Walker};

struct ParsedGraph<'a> {
    vertices: Term<'a>,
    /// `None` for a tree.
    edges: Option<Term<'a>>,
    properties: Properties,
    ends: [(&'a str, Span); 2],
    fields: Vec<ParsedField<'a>>,
}

pub fn parse_tree<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let vertices = sum(input)?;
    parse_after_counts(input, vertices, None)
}

pub fn parse_graph<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let vertices = listed_sum(input)?;
    expect_symbol(input, ",")?;
    let edges = sum(input)?;
    parse_after_counts(input, vertices, Some(edges))
}

fn parse_after_counts<'a>(
    input: &mut Input<'a>,
    vertices: Term<'a>,
    edges: Option<Term<'a>>,
) -> Checked<Check<'a>> {
    let properties = Properties::parse(input, edges.is_none())?;
    let mut end = |before| {
        let example =
            |error: SpecError| error.suggest("name the ends of an edge, without ranges: `: u, v`");
        expect_symbol(input, before).map_err(example)?;
        name(input).ok_or_else(|| example(expected(input, "a name")))
    };
    let ends = [end(":")?, end(",")?];
    let fields = match symbol(input, ",") {
        true => line::parse(input)?,
        false => Vec::new(),
    };
    let graph = ParsedGraph {
        vertices,
        edges,
        properties,
        ends,
        fields,
    };
    Ok(Box::new(move |checker, context| {
        graph.check(checker, context)
    }))
}

impl ParsedGraph<'_> {
    fn check(&self, checker: &mut Checker, context: &mut Context) -> Checked<()> {
        let (parent, properties, schema) = (context.block, self.properties, &mut checker.schema);
        let vertices = schema.length(parent, &self.vertices)?;
        let (count, counted) = match &self.edges {
            Some(edges) => (
                schema.length(parent, edges)?,
                [Counted::Edges, Counted::Vertices],
            ),
            None => (vertices.clone().plus(-1), [Counted::Items; 2]),
        };
        for (test, text) in properties.implied_rules(&vertices, &count) {
            schema.imply(parent, test, &context.line.span, text)?;
        }

        let body = checker.add_block(parent, BlockKind::Repeat(count.clone()));
        let schema = &mut checker.schema;
        schema.blocks[body].sizes =
            vec![(count.clone(), counted[0]), (vertices.clone(), counted[1])];
        let base = i128::from(properties.base);
        let mut ends = [0; 2];
        for (id, (name, span)) in ends.iter_mut().zip(&self.ends) {
            let bounds = [Expr::Number(base), vertices.clone().plus(base - 1)];
            let mut end = schema.new_field(body, name, span, bounds);
            end.role = Role::Endpoint;
            *id = schema.add_field(end)?;
        }
        let line = Line::declare(schema, body, &ends, &self.fields)?;
        checker.add_input(body, Statement::Line(line));

        let rules = context.take_body();
        if let Some(line) = rules.iter().find(|line| !line.is_action()) {
            let message = "only rules and updates may be indented under a tree or a graph";
            return fail(&line.span, message);
        }
        checker.check_lines(body, rules)?;
        checker.schema.forget_updates();
        let edges = Repeat { count, body };
        let graph = Graph {
            edges,
            vertices,
            ends,
            properties,
        };
        checker.add_input(parent, Statement::Construct(Box::new(graph)));
        Ok(())
    }
}

struct Graph {
    edges: Repeat,
    vertices: Expr,
    ends: [FieldId; 2],
    properties: Properties,
}

impl Graph {
    /// The edges with the given columns of ends, on vertices that are numbered from 0.
    fn edge_list(&self, [from, to]: [&[i64]; 2]) -> Vec<Edge> {
        let vertex = |&label: &i64| (label - self.properties.base) as usize;
        from.iter().map(vertex).zip(to.iter().map(vertex)).collect()
    }
}

impl Construct for Graph {
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult {
        let count = self.edges.count_to_read(reader)?;
        walker.rounds(reader, self.edges.body, count)?;
        let Some(vertices) = reader.values.length(&self.vertices) else {
            return reader.fail(format!("a graph must have from 0 to {MAX_COUNT} vertices"));
        };
        let edges = self.edge_list(self.ends.map(|id| reader.values.tail(id, count)));
        match self.properties.violation(vertices, &edges) {
            Some(message) => reader.fail(message),
            None => Ok(()),
        }
    }

    fn write(&self, writer: &mut Writer, walker: &Walker) {
        self.edges.write(writer, walker);
    }

    fn draw(&self, drawer: &mut Drawer, walker: &Walker) -> DrawResult {
        if drawer.script.is_some() {
            return self.edges.draw(drawer, walker);
        }
        let count = self.edges.count_to_draw(drawer)?;
        let unmet = "the number of edges that the graph must have";
        let vertices = drawer.values.length(&self.vertices).ok_or(unmet)?;
        let edges = draw::edges(drawer, self.properties, vertices, count).ok_or(unmet)?;
        let label = |vertex| self.properties.label(vertex);
        let labelled = edges.into_iter().map(|(from, to)| (label(from), label(to)));
        (drawer.planned[self.ends[0]], drawer.planned[self.ends[1]]) = labelled.unzip();
        walker.rounds(drawer, self.edges.body, count)
    }

    fn repair(&self, repairer: &mut Repairer, walker: &Walker) -> Option<()> {
        let (old, properties) = (repairer.cursor.next_decision(), self.properties);
        let edges = self.edge_list(self.ends.map(|id| &repairer.cursor.remaining(id)[..old]));
        let edges = contract::kept_edges(
            repairer,
            properties,
            [&self.vertices, &self.edges.count],
            &edges,
        )?;
        let new = edges.iter().flatten().count();
        let plan_edge = |repairer: &mut Repairer, index: usize| {
            let edge = edges[index];
            repairer.planned[self.ends[0]] = edge.map(|(from, _)| properties.label(from));
            repairer.planned[self.ends[1]] = edge.map(|(_, to)| properties.label(to));
            edge.is_some()
        };
        self.edges
            .copy_rounds(repairer, walker, [old, new], plan_edge)
    }
}
