//! `lists n, m connected: k, v`: a simple graph as adjacency lists. Line i has k, and then the k
//! neighbours of vertex i. If the number of edges is not in the input, it is a range.

use super::properties::{Edge, Properties};
use super::{contract, draw};
use crate::description::check::{Check, Checker, Context};
use crate::description::constructs::line::Line;
use crate::description::constructs::modifiers::Modifiers;
use crate::description::constructs::notations::unwritten;
use crate::description::constructs::prelude::*;
use crate::description::constructs::repeat::Repeat;
use crate::description::constructs::single;
use crate::description::syntax::declaration::{Choice, choice};
use crate::description::syntax::term::listed_sum;
use crate::description::syntax::token::{expect_symbol, expected, name};
use crate::description::walk::{Construct, Pass, Statement, Walker};

struct ParsedLists<'a> {
    vertices: Term<'a>,
    edges: Choice<'a>,
    properties: Properties,
    names: [(&'a str, Span); 2],
}

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let example = |error: SpecError| {
        error.suggest("write `lists n, m: k, v`, or `lists n, 0..2e5: k, v` if m is not given")
    };
    let vertices = listed_sum(input)?;
    expect_symbol(input, ",").map_err(example)?;
    let edges = choice(input)?;
    let mut properties = Properties::parse(input, false)?;
    (properties.simple, properties.loops) = (true, false);
    // A list of only the larger neighbours has each edge once.
    properties.directed |= properties.ordered;
    let mut named = |before| {
        expect_symbol(input, before)?;
        name(input).ok_or_else(|| expected(input, "a name"))
    };
    let names = [named(":").map_err(example)?, named(",").map_err(example)?];
    let lists = ParsedLists {
        vertices,
        edges,
        properties,
        names,
    };
    Ok(Box::new(move |checker, context| {
        lists.check(checker, context)
    }))
}

impl ParsedLists<'_> {
    fn check(&self, checker: &mut Checker, context: &Context) -> Checked<()> {
        let (parent, properties, schema) = (context.block, self.properties, &mut checker.schema);
        let vertices = schema.length(parent, &self.vertices)?;
        let (edges, unwritten) = match &self.edges {
            (edges, None) => (schema.length(parent, edges)?, None),
            (low, Some(high)) => {
                let id =
                    unwritten::declare_count(schema, parent, "the number of edges", [low, high])?;
                (Expr::Name(id), Some(id))
            }
        };
        for (test, text) in properties.implied_rules(&vertices, &edges) {
            schema.imply(parent, test, &context.line.span, text)?;
        }
        let body = checker.add_block(parent, BlockKind::Repeat(vertices.clone()));
        let schema = &mut checker.schema;
        schema.blocks[body].sizes = vec![
            (edges.clone(), Counted::Edges),
            (vertices.clone(), Counted::Vertices),
        ];
        let mut declare = |(name, span): &(&str, Span), first: i128, lengths| {
            let bounds = [Expr::Number(first), vertices.clone().plus(first - 1)];
            let (field, role) = (schema.new_field(body, name, span, bounds), Role::Endpoint);
            schema.add_field(Field {
                lengths,
                role,
                ..field
            })
        };
        let degree = declare(&self.names[0], 0, Vec::new())?;
        let neighbours = declare(
            &self.names[1],
            properties.base.into(),
            vec![Expr::Name(degree)],
        )?;
        let line = Line::declare(schema, body, &[degree, neighbours], &[])?;
        checker.add_input(body, Statement::Line(line));
        let lines = Repeat {
            count: vertices,
            body,
        };
        let lists = Lists {
            lines,
            edges,
            unwritten,
            degree,
            neighbours,
            properties,
        };
        checker.add_input(parent, Statement::Construct(Box::new(lists)));
        Ok(())
    }
}

struct Lists {
    lines: Repeat,
    edges: Expr,
    /// The field that holds the number of edges, if that is not in the input.
    unwritten: Option<FieldId>,
    degree: FieldId,
    neighbours: FieldId,
    properties: Properties,
}

impl Lists {
    /// Each vertex with each of its neighbours, from the lists that start at occurrence `first`.
    fn entries(&self, values: &Values, first: usize, vertices: usize) -> Vec<Edge> {
        let column = &values.columns[self.neighbours];
        let lists = column.extents[first..][..vertices].iter().enumerate();
        let entries = lists.flat_map(|(from, list)| {
            let labels = &column.values[list.start..][..list.width];
            labels
                .iter()
                .map(move |label| (from, (label - self.properties.base) as usize))
        });
        entries.collect()
    }

    /// An edge without a direction is in two lists, and is kept from the first.
    fn edges_among(&self, entries: &[Edge]) -> Vec<Edge> {
        let is_first = |(from, to): &Edge| self.properties.directed || from <= to;
        entries.iter().copied().filter(is_first).collect()
    }

    /// An entry that the list of its neighbour does not have as often.
    fn one_sided(entries: &[Edge]) -> Option<Edge> {
        let mut forward = entries.to_vec();
        let mut backward: Vec<Edge> = entries.iter().map(|&(from, to)| (to, from)).collect();
        forward.sort_unstable();
        backward.sort_unstable();
        let (one, other) = forward
            .into_iter()
            .zip(backward)
            .find(|(one, other)| one != other)?;
        Some(if one < other { one } else { (other.1, other.0) })
    }

    fn push<'a>(&self, pass: &mut impl Pass<'a>, edges: impl Iterator<Item = Edge>) -> Option<()> {
        let vertices = pass.output()?.length(&self.lines.count)?;
        pass.record(vertices);
        let (values, mut lists) = (pass.output()?, vec![Vec::new(); vertices]);
        for (from, to) in edges {
            lists[from].push(to);
            if !self.properties.directed {
                lists[to].push(from);
            }
        }
        for list in lists {
            values.push(self.degree, list.len() as i64);
            values.begin_array(self.neighbours)?;
            for vertex in list {
                values.push(self.neighbours, self.properties.label(vertex));
            }
        }
        Some(())
    }
}

impl Construct for Lists {
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult {
        let first = reader.values.columns[self.neighbours].extents.len();
        let vertices = self.lines.count_to_read(reader)?;
        walker.rounds(reader, self.lines.body, vertices)?;
        let entries = self.entries(&reader.values, first, vertices);
        if !self.properties.directed
            && let Some((from, to)) = Self::one_sided(&entries)
        {
            let (from, to) = (self.properties.label(from), self.properties.label(to));
            return reader.fail(format!(
                "vertex {from} lists {to} more often than {to} lists {from}"
            ));
        }
        let edges = self.edges_among(&entries);
        if let Some(id) = self.unwritten {
            unwritten::push_count(reader, id, edges.len())?;
        }
        match (
            reader.values.eval(&self.edges),
            self.properties.violation(vertices, &edges),
        ) {
            (_, Some(message)) => reader.fail(message),
            (Some(count), _) if count != edges.len() as i128 => reader.fail(format!(
                "the number of edges is {}, but must be {count}",
                edges.len()
            )),
            _ => Ok(()),
        }
    }

    fn write(&self, writer: &mut Writer, walker: &Walker) {
        if let Some(id) = self.unwritten {
            writer.cursor.occurrences[id] += 1;
        }
        self.lines.write(writer, walker);
    }

    fn draw(&self, drawer: &mut Drawer, _: &Walker) -> DrawResult {
        if let Some(script) = &mut drawer.script {
            script.give_up();
        }
        if let Some(id) = self.unwritten {
            single::draw(drawer, id, &drawer.schema.fields[id], &Modifiers::new())?;
        }
        let unmet = "the number of edges that the graph must have";
        let vertices = self.lines.count_to_draw(drawer)?;
        let count = drawer.values.length(&self.edges).ok_or(unmet)?;
        drawer.add_size(2 * count)?;
        let edges = draw::edges(drawer, self.properties, vertices, count).ok_or(unmet)?;
        Ok(self.push(drawer, edges.into_iter()).ok_or(unmet)?)
    }

    fn repair(&self, repairer: &mut Repairer, _: &Walker) -> Option<()> {
        if let Some(id) = self.unwritten {
            single::repair(repairer, id, &repairer.schema.fields[id])?;
        }
        let (cursor, counts) = (&mut repairer.cursor, [&self.lines.count, &self.edges]);
        let (vertices, first) = (cursor.next_decision(), cursor.occurrences[self.neighbours]);
        let edges = self.edges_among(&self.entries(cursor.values, first, vertices));
        cursor.occurrences[self.degree] += vertices;
        cursor.occurrences[self.neighbours] += vertices;
        let kept = contract::kept_edges(repairer, self.properties, counts, &edges)?;
        self.push(repairer, kept.into_iter().flatten())
    }
}
