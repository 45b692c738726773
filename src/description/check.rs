//! Builds blocks from indented lines, and refuses rules that no input can meet.

use super::error::{Checked, Span, SpecError};
use super::resolve::{Scope, is_tally};
use super::syntax::{Edges, Kind, Line};
use super::term::{Form, Term};
use super::*;

pub fn describe(lines: &[Line]) -> Checked<Description> {
    let mut description = Description {
        fields: Vec::new(),
        blocks: Vec::new(),
        rules: Vec::new(),
        tallies: Vec::new(),
        sizes: 1..=1,
    };
    description.open(TOP, BlockKind::Top);
    description.fill(TOP, lines)?;
    if description.fields.is_empty() {
        let error = SpecError::new(&(0..0), "the description has no line of input");
        return Err(error.suggest("start with a line such as `n in 1..100`"));
    }
    Ok(description)
}

fn is_condition(term: &Term) -> bool {
    match term.form {
        Form::Binary(operator, _) => operator.compares() || operator == Operator::Or,
        Form::Call(name, _) => name == "prime",
        _ => false,
    }
}

impl Description {
    fn open(&mut self, parent: BlockId, kind: BlockKind) -> BlockId {
        self.blocks.push(Block {
            parent,
            kind,
            statements: Vec::new(),
        });
        self.blocks.len() - 1
    }

    fn fill(&mut self, block: BlockId, mut lines: &[Line]) -> Checked<()> {
        let indent = lines.first().map_or(0, |line| line.indent);
        while let Some((line, rest)) = lines.split_first() {
            if line.indent != indent {
                let error = SpecError::new(&line.span, "this line's indentation matches no block");
                return Err(error.suggest(
                    "indent only the lines under `repeat`, `either` and `or`, all alike",
                ));
            }
            let depth = match line.kind {
                Kind::Fields(_) | Kind::Require(_) => 0,
                _ => rest.iter().take_while(|next| next.indent > indent).count(),
            };
            let body;
            (body, lines) = rest.split_at(depth);
            let or_follows = lines
                .first()
                .is_some_and(|next| matches!(next.kind, Kind::Or));
            if matches!(line.kind, Kind::Either) && !or_follows {
                return Err(SpecError::new(&line.span, "this `either` has no `or`"));
            }
            self.add(block, line, body)?;
        }
        Ok(())
    }

    fn add(&mut self, block: BlockId, line: &Line, body: &[Line]) -> Checked<()> {
        let statement = match &line.kind {
            Kind::Fields(fields) => {
                Statement::Line(self.declare_line(block, Vec::new(), fields)?)
            }
            Kind::Require(term) => return self.require(block, term, line),
            Kind::Edges(edges) => Statement::Repeat(self.edges(block, edges, line, body)?),
            Kind::Repeat(count) => {
                let count = self.length(block, count)?;
                Statement::Repeat(self.nest(
                    block,
                    BlockKind::Repeat { count, graph: None },
                    line,
                    body,
                )?)
            }
            Kind::Either => {
                Statement::Either(vec![self.nest(block, BlockKind::Branch, line, body)?])
            }
            Kind::Or => {
                let Some(Statement::Either(mut branches)) = self.blocks[block].statements.pop()
                else {
                    return Err(SpecError::new(&line.span, "this `or` follows no `either`"));
                };
                branches.push(self.nest(block, BlockKind::Branch, line, body)?);
                Statement::Either(branches)
            }
        };
        self.blocks[block].statements.push(statement);
        Ok(())
    }

    fn nest(
        &mut self,
        parent: BlockId,
        kind: BlockKind,
        line: &Line,
        body: &[Line],
    ) -> Checked<BlockId> {
        if self.outward(parent).count() > MAX_DEPTH {
            return Err(SpecError::new(
                &line.span,
                format!("blocks may nest at most {MAX_DEPTH} deep"),
            ));
        }
        let (block, before) = (self.open(parent, kind), self.fields.len());
        self.fill(block, body)?;
        if self.fields.len() == before {
            let error = SpecError::new(&line.span, "this block has no line of input");
            return Err(error.suggest("indent the lines that belong to it"));
        }
        Ok(block)
    }

    /// A number of elements, rounds or vertices.
    pub(super) fn length(&mut self, block: BlockId, term: &Term) -> Checked<Expr> {
        let length = self.bound(term, Scope::of(block))?;
        let hull = self.hull(&length);
        if hull.high < 0 || hull.low > MAX_COUNT as i128 {
            return Err(SpecError::new(
                &term.span,
                format!("a count must be from 0 to {MAX_COUNT}"),
            ));
        }
        let test = Expr::Number(0).with(Operator::AtMost, length.clone());
        self.imply(
            block,
            test,
            &term.span,
            "a count must not be negative".into(),
        )?;
        Ok(length)
    }

    fn edges(
        &mut self,
        parent: BlockId,
        edges: &Edges,
        line: &Line,
        body: &[Line],
    ) -> Checked<BlockId> {
        let vertices = self.length(parent, &edges.vertices)?;
        let fewer = vertices.clone().plus(-1);
        let count = match &edges.count {
            Some(count) => self.length(parent, count)?,
            None => fewer.clone(),
        };
        let traits = edges.traits;
        let mut need = |less: &Expr, more: &Expr, text: &str| {
            self.imply(
                parent,
                less.clone().with(Operator::AtMost, more.clone()),
                &line.span,
                text.into(),
            )
        };
        if traits.tree {
            need(&Expr::Number(1), &vertices, "a tree needs a vertex")?;
        } else {
            if traits.connected {
                need(&fewer, &count, "a connected graph needs n - 1 edges")?;
            }
            let pairs = vertices.clone().with(Operator::Multiply, fewer.clone());
            if traits.simple {
                let ways = if traits.directed && !traits.acyclic {
                    1
                } else {
                    2
                };
                let most = pairs.with(Operator::Divide, Expr::Number(ways));
                need(
                    &count,
                    &most,
                    "a simple graph has at most one edge for each pair of vertices",
                )?;
            } else if traits.acyclic {
                let any = count.clone().with(Operator::Min, Expr::Number(1));
                need(
                    &any,
                    &pairs,
                    "an edge of an acyclic graph needs two vertices",
                )?;
            }
        }
        let (base, first) = (edges.base, self.fields.len());
        let (low, high) = (
            Expr::Number(base.into()),
            vertices.clone().plus((base - 1).into()),
        );
        let ends = [first, first + 1];
        let graph = Some(Graph {
            vertices,
            base,
            ends,
            traits,
        });
        let block = self.open(parent, BlockKind::Repeat { count, graph });
        for (name, span) in &edges.ends {
            let mut end = self.plain_field(block, name, span, low.clone(), high.clone());
            end.role = Role::Endpoint;
            self.admit(end)?;
        }
        let fields = self.declare_line(block, ends.to_vec(), &edges.fields)?;
        self.blocks[block].statements.push(Statement::Line(fields));
        if let Some(stray) = body
            .iter()
            .find(|line| !matches!(line.kind, Kind::Require(_)))
        {
            return Err(SpecError::new(
                &stray.span,
                "only rules may be indented under a tree or a graph",
            ));
        }
        self.fill(block, body)?;
        Ok(block)
    }

    /// A rule that follows a graph and names a field of its edges is about each edge.
    fn home(&self, block: BlockId, term: &Term) -> BlockId {
        let is_rule = |statement: &&Statement| matches!(statement, Statement::Require(_));
        let last = self.blocks[block]
            .statements
            .iter()
            .rfind(|statement| !is_rule(statement));
        let Some(&Statement::Repeat(edges)) = last else {
            return block;
        };
        let of_edges = |part: &&Term| {
            matches!(part.form, Form::Name(name, _)
                if self.lookup(edges, name).is_some_and(|id| self.fields[id].block == edges))
        };
        let parts = term.parts(|name, arguments| !is_tally(name, arguments));
        if self.graph(edges).is_some() && parts.iter().any(of_edges) {
            edges
        } else {
            block
        }
    }

    fn require(&mut self, block: BlockId, term: &Term, line: &Line) -> Checked<()> {
        if let Form::Binary(Operator::And, sides) = &term.form {
            return sides
                .iter()
                .try_for_each(|side| self.require(block, side, line));
        }
        let block = self.home(block, term);
        let text = format!("`{}`", line.text);
        let statement = match &term.form {
            Form::Call("distinct", names) => {
                if self.count(block).is_none() {
                    let error =
                        SpecError::new(&term.span, "`distinct(…)` compares the rounds of a repeat");
                    return Err(error.suggest(
                        "indent it under `repeat`; for a row, write `a[n] in 1..9 distinct`",
                    ));
                }
                let fields = names
                    .iter()
                    .map(|name| self.named(block, name))
                    .collect::<Checked<_>>()?;
                Statement::Distinct { fields, text }
            }
            _ if is_condition(term) => {
                let scope = self.elementwise(block, term);
                let test = self.resolve(term, scope)?;
                // A rule on elements may hold for lack of any.
                if scope.over.is_none() && !self.hull(&test).may_hold() {
                    let message = "no input can meet this rule within the ranges given";
                    return Err(SpecError::new(&term.span, message));
                }
                self.rules.push(Rule {
                    test,
                    text,
                    span: term.span.clone(),
                    block,
                    over: scope.over,
                });
                Statement::Require(self.rules.len() - 1)
            }
            _ => {
                let error = SpecError::new(&term.span, "a rule must compare two things");
                return Err(error.suggest("use `<`, `<=`, `==`, `!=`, `>=` or `>`"));
            }
        };
        self.blocks[block].statements.push(statement);
        Ok(())
    }

    /// Records what another statement takes for granted. Reading checks that statement itself, but
    /// a generator must know in time not to draw `l = n` before `r in l+1..n`.
    pub(super) fn imply(
        &mut self,
        block: BlockId,
        test: Expr,
        span: &Span,
        text: String,
    ) -> Checked<()> {
        let hull = self.hull(&test);
        if !hull.may_hold() {
            return Err(SpecError::new(
                span,
                format!("no input can meet this: {text}"),
            ));
        }
        if !hull.must_hold() && !test.uses_index() {
            let text = format!("the rule that {text}");
            self.rules.push(Rule {
                test,
                text,
                span: span.clone(),
                block,
                over: None,
            });
        }
        Ok(())
    }
}
