//! Walks a description and draws one input.
//!
//! A round that breaks a rule is drawn again, at random. If that does not help, the whole input is
//! drawn again, and then at smaller sizes. Both are bounded, so an impossible rule ends in an error.

mod fields;
mod totals;

use std::borrow::Cow;

use rand::RngExt;

use super::counts::{Counts, SMALL, Sizer};
use super::fit::Future;
use super::pattern::{Palette, Pattern, Side};
use super::{Rng, Style, Twist, echo, edges};
use crate::description::{
    BlockId, Description, Field, FieldId, Graph, MAX_VALUES, Role, Statement, TOP, Values,
};
use crate::generators::Generated;

const ATTEMPTS: usize = 400;
/// This many attempts keep the size that was asked for.
const FULL_ATTEMPTS: usize = 3;
const TRIES_PER_ROUND: usize = 40;
/// Retries that an attempt may spend beyond those that its progress earns.
const SPARE_RETRIES: usize = 300;
/// A retry may follow a long search for a value, so in a small input, where attempts are many, it
/// counts as this many values drawn.
const RETRY_COST: usize = 15_000;

/// Fails with words that fit after "cannot meet".
type Drawn<'a, T = ()> = Result<T, Cow<'a, str>>;

pub fn input(
    description: &Description,
    style: &Style,
    n: usize,
    rng: &mut Rng,
) -> Result<Generated, String> {
    let n = n.clamp(
        *description.sizes().start().min(&1),
        *description.sizes().end(),
    );
    let mut unmet = String::new();
    let mut work = 0;
    for attempt in 0..ATTEMPTS {
        let size = match attempt.checked_sub(FULL_ATTEMPTS) {
            None => n,
            Some(late) if n >> (late + 1).min(31) >= 4 => n >> (late + 1),
            // A rule may as well need more than n as less.
            Some(late) => rng.random_range(1..=8 + late / 8),
        };
        let mut builder = Builder::new(description, style, size, attempt, rng);
        let drawn = builder.block(TOP);
        work += builder.values.size() + builder.wasted;
        if size <= SMALL {
            work += RETRY_COST * builder.retries.min(2 * TRIES_PER_ROUND);
        }
        unmet = match drawn {
            Ok(()) => {
                let text = description.render(&builder.values);
                match description.validate(&text) {
                    Ok(()) if style.twist == Twist::Echoes => {
                        let echoed = echo::add(description, &mut builder.values, builder.rng);
                        return Ok(Generated {
                            text: echoed.unwrap_or(text),
                            n: size,
                        });
                    }
                    Ok(()) => return Ok(Generated { text, n: size }),
                    Err(error) => format!("the description: {}", error.rule),
                }
            }
            Err(rule) => rule.into_owned(),
        };
        if work > MAX_VALUES {
            break;
        }
    }
    Err(format!("found no input that meets {unmet}"))
}

struct Builder<'a, 'r> {
    description: &'a Description,
    style: &'r Style,
    rng: &'r mut Rng,
    values: Values<'a>,
    size: usize,
    /// Whether the family keeps strictly to its extreme.
    pure: bool,
    sizer: Sizer<'a>,
    palette: Palette,
    future: Future,
    patterns: Vec<(Pattern, Side)>,
    /// For each branch, how likely it is.
    weights: Vec<u32>,
    /// For a single field whose rounds are drawn together, a wish for each round.
    planned: Vec<Vec<i64>>,
    /// For each field, the part of its range that the rules were last found to allow.
    allowed: Vec<Option<(i64, i64)>>,
    /// How many tries of the rounds at hand have failed. The family's wishes hold only at 0.
    failures: usize,
    retries: usize,
    /// Values that were drawn and then taken back.
    wasted: usize,
    /// Values and rounds that were begun, kept or not.
    spent: usize,
}

impl<'a, 'r> Builder<'a, 'r> {
    fn new(
        description: &'a Description,
        style: &'r Style,
        size: usize,
        attempt: usize,
        rng: &'r mut Rng,
    ) -> Self {
        let pure = size > SMALL || size >= *description.sizes().end() && size > 12;
        let exact = style.counts == Counts::Exact;
        // Without counts a family has few inputs of its own, and would only repeat them.
        let restraint = if description.fields.iter().any(Field::is_count) {
            6
        } else {
            2
        };
        let pattern = |id| {
            let (side, field) = (side(description, id), &description.fields[id]);
            let is_position = field.is_single() && matches!(field.role, Role::Position { .. });
            // Some bugs need one name huge and another tiny.
            let strays = match style.twist {
                Twist::Mixed => true,
                Twist::Echoes => rng.random(),
                Twist::None => {
                    attempt > 1 && rng.random() || !pure && !exact && rng.random_ratio(1, restraint)
                }
            };
            let pattern = match is_position {
                _ if strays => Pattern::any(rng),
                true if !pure && rng.random() => Pattern::Uniform,
                true => style.positions,
                false if side != Side::Alone && style.positions == Pattern::Wide => Pattern::Wide,
                // The kind of a query, which should not be the same on every line.
                false
                    if field.is_single()
                        && field.block != TOP
                        && (field.hull.high - field.hull.low < 4 || !field.members.is_empty()) =>
                {
                    Pattern::Uniform
                }
                // Or else every small case of a problem such as "given n" would be the same.
                false
                    if !pure
                        && style.values.is_order()
                        && field.is_single()
                        && field.block == TOP =>
                {
                    [Pattern::Notable, Pattern::Uniform, style.values][rng.random_range(0..3)]
                }
                false => style.values,
            };
            (pattern, side)
        };
        let patterns = (0..description.fields.len()).map(pattern).collect();
        let shares = exact || style.counts == Counts::ManyTests || rng.random_ratio(2, 3);
        Self {
            description,
            style,
            values: Values::new(description),
            size,
            pure,
            sizer: Sizer::new(description, style.counts, size, rng),
            palette: Palette::new(rng, size, pure),
            future: if shares && style.counts != Counts::Lopsided {
                Future::Alike
            } else {
                Future::Modest
            },
            patterns,
            weights: description
                .blocks
                .iter()
                .map(|_| {
                    if pure || exact {
                        1
                    } else {
                        rng.random_range(1..=3)
                    }
                })
                .collect(),
            planned: vec![Vec::new(); description.fields.len()],
            failures: usize::from(attempt > 2 * FULL_ATTEMPTS && attempt % 2 == 1),
            allowed: vec![None; description.fields.len()],
            retries: 0,
            wasted: 0,
            spent: 0,
            rng,
        }
    }

    fn block(&mut self, block: BlockId) -> Drawn<'a> {
        let description = self.description;
        for (place, statement) in description.blocks[block].statements.iter().enumerate() {
            match statement {
                Statement::Line(fields) => fields.iter().try_for_each(|&id| self.field(id))?,
                Statement::Repeat(body) => self.repeat(*body)?,
                Statement::Either(branches) => self.retry(|builder| builder.either(branches))?,
                Statement::Require(rule) => {
                    let rule = &description.rules[*rule];
                    self.values.holds(rule).then_some(()).ok_or(&rule.text)?;
                }
                Statement::Distinct { fields, text } => self
                    .values
                    .is_new(block, place, fields)
                    .then_some(())
                    .ok_or(text)?,
            }
        }
        Ok(())
    }

    fn retry(&mut self, draw: impl Fn(&mut Self) -> Drawn<'a>) -> Drawn<'a> {
        let before = self.failures;
        self.values.save();
        let mut drawn = draw(self);
        while drawn.is_err() && self.failures < before + TRIES_PER_ROUND {
            let reached = self.values.size();
            self.values.restore();
            let kept = self.values.size();
            self.wasted += reached - kept;
            self.retries += 1;
            if self.retries > SPARE_RETRIES + 4 * kept
                || self.wasted > 8 * (reached + SPARE_RETRIES)
            {
                break;
            }
            self.failures += 1;
            drawn = draw(self);
        }
        self.values.release();
        self.failures = before;
        drawn
    }

    fn either(&mut self, branches: &[BlockId]) -> Drawn<'a> {
        let total: u32 = branches.iter().map(|&branch| self.weights[branch]).sum();
        let mut ticket = self.rng.random_range(0..total);
        let mut turn = 0;
        while let Some(rest) = ticket.checked_sub(self.weights[branches[turn]]) {
            (ticket, turn) = (rest, turn + 1);
        }
        self.values.turns.push(turn);
        self.values.enter(branches[turn], 1, 1);
        self.block(branches[turn])
    }

    fn spend(&mut self, more: usize) -> Drawn<'a> {
        self.spent += more;
        match self.spent > MAX_VALUES {
            true => Err(format!("the limit of {MAX_VALUES} values").into()),
            false => Ok(()),
        }
    }

    fn repeat(&mut self, body: BlockId) -> Drawn<'a> {
        let count = self
            .description
            .count(body)
            .and_then(|count| self.values.length(count));
        let count = count.ok_or("the limits on the count of a repeat")?;
        let fields = self
            .description
            .fields
            .iter()
            .filter(|field| field.block == body);
        self.spend(count * (1 + fields.count()))?;
        self.values.turns.push(count);
        if let Some(graph) = self.description.graph(body) {
            self.plan_edges(graph, count)?;
        }
        (1..=count).try_for_each(|number| {
            self.retry(|builder| {
                builder.values.enter(body, number, count);
                builder.block(body)
            })
        })
    }

    fn plan_edges(&mut self, graph: &Graph, count: usize) -> Drawn<'a> {
        let vertices = self.values.length(&graph.vertices);
        let edges = vertices.and_then(|vertices| {
            edges::draw(
                self.rng,
                graph,
                self.style.skeleton,
                vertices,
                count,
                self.pure,
            )
        });
        let edges = edges.ok_or("the number of edges that the graph must have")?;
        let label = |vertex: usize| vertex as i64 + graph.base;
        let (from, to) = edges
            .into_iter()
            .map(|(from, to)| (label(from), label(to)))
            .unzip();
        (self.planned[graph.ends[0]], self.planned[graph.ends[1]]) = (from, to);
        Ok(())
    }
}

/// Two single values pair up when one bounds the other, or both point into the same thing.
fn side(description: &Description, id: FieldId) -> Side {
    let pairs = |first: FieldId, second: FieldId| {
        let (one, other) = (&description.fields[first], &description.fields[second]);
        let alike = matches!(one.role, Role::Position { .. }) && one.role == other.role;
        let bounded = other.low.names(first) && !one.is_count();
        one.block == other.block && one.is_single() && other.is_single() && (alike || bounded)
    };
    if (0..id).any(|first| pairs(first, id)) {
        Side::Second
    } else if (id + 1..description.fields.len()).any(|second| pairs(id, second)) {
        Side::First
    } else {
        Side::Alone
    }
}
