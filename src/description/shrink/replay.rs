//! Takes one step by copying an input through its description.
//!
//! Lengths and bounds are worked out afresh from the copy. So a row loses elements when its count
//! falls, and a value moves when its range does, however indirect the link.

use std::ops::Range;

use super::contract::{self, Edge};
use super::mend::mend;
use super::step::{Cut, Step, member_index};
use crate::description::values::Cursor;
use crate::description::*;
use crate::input::Slot;

/// `None` if the step changes nothing, or leaves some range empty.
pub fn apply<'a>(description: &'a Description, input: &Values, step: &Step) -> Option<Values<'a>> {
    let mut recounts = Vec::new();
    // A count of edges is copied before it is known how many edges survive. A second pass knows.
    for _ in 0..2 {
        let known = recounts.len();
        let mut replay = Replay {
            description,
            input,
            cursor: Cursor::new(input),
            copy: Values::new(description),
            step,
            recounts: &mut recounts,
            edge: None,
        };
        let done = replay.block(TOP);
        let copy = replay.copy;
        if recounts.len() == known {
            let mut columns = copy.columns.iter().zip(&input.columns);
            return done.and(
                columns
                    .any(|(new, old)| new.values != old.values)
                    .then_some(copy),
            );
        }
        recounts.sort_unstable();
    }
    None
}

struct Replay<'a, 'i> {
    description: &'a Description,
    input: &'i Values<'i>,
    cursor: Cursor<'i>,
    copy: Values<'a>,
    step: &'i Step<'i>,
    /// New values for occurrences of the counts of edges.
    recounts: &'i mut Vec<((FieldId, usize), i64)>,
    /// The new ends of the edge at hand.
    edge: Option<[i64; 2]>,
}

impl<'i> Replay<'_, 'i> {
    fn block(&mut self, block: BlockId) -> Option<()> {
        for statement in &self.description.blocks[block].statements {
            match statement {
                Statement::Line(fields) => fields.iter().try_for_each(|&id| self.field(id))?,
                Statement::Repeat(body) => self.repeat(*body)?,
                Statement::Either(branches) => {
                    let turn = self.cursor.turn();
                    self.copy.turns.push(turn);
                    self.copy.enter(branches[turn], 1, 1);
                    self.block(branches[turn])?;
                }
                Statement::Require(rule) => mend(
                    self.description,
                    &mut self.copy,
                    &self.description.rules[*rule],
                ),
                Statement::Distinct { .. } => {}
            }
        }
        Some(())
    }

    fn skip(&mut self, block: BlockId) {
        for statement in &self.description.blocks[block].statements {
            match statement {
                Statement::Line(fields) => fields
                    .iter()
                    .for_each(|&id| self.cursor.occurrences[id] += 1),
                Statement::Repeat(body) => (0..self.cursor.turn()).for_each(|_| self.skip(*body)),
                Statement::Either(branches) => {
                    let turn = self.cursor.turn();
                    self.skip(branches[turn]);
                }
                Statement::Require(_) | Statement::Distinct { .. } => {}
            }
        }
    }

    /// The step, if it is a cut of the count that is in force.
    fn cut(&self) -> Option<&'i Cut> {
        match self.step {
            Step::Cut(cut) if self.cursor.occurrences[cut.count] == cut.occurrence + 1 => Some(cut),
            _ => None,
        }
    }

    /// Which of `old` items go so that `new` are left: those of the cut, or else the last.
    fn dropped(&self, length: &Expr, old: usize, new: usize) -> Option<Range<usize>> {
        let excess = old.checked_sub(new)?;
        let start = match self.cut() {
            // In a row of 2n, each item is two elements. In a row of n - 1, the first has none.
            Some(cut) if length.names(cut.count) && excess % cut.items.len() == 0 => {
                let each = excess / cut.items.len();
                let count = self.input.columns[cut.count].values[cut.occurrence] as usize;
                let lacking = count.saturating_mul(each).saturating_sub(old);
                (cut.items.start * each).saturating_sub(lacking).min(new)
            }
            _ => new,
        };
        Some(start..start + excess)
    }

    fn repeat(&mut self, body: BlockId) -> Option<()> {
        let length = self.description.count(body)?;
        let (old, new) = (self.cursor.turn(), self.copy.length(length)?);
        if let Some(graph) = self.description.graph(body) {
            return self.graph(body, graph, old, new);
        }
        let dropped = self.dropped(length, old, new)?;
        self.copy.turns.push(new);
        let mut number = 0;
        for round in 0..old {
            if dropped.contains(&round) {
                self.skip(body);
            } else {
                number += 1;
                self.copy.enter(body, number, new);
                self.block(body)?;
            }
        }
        Some(())
    }

    fn graph(&mut self, body: BlockId, graph: &Graph, old: usize, new: usize) -> Option<()> {
        let length = self.description.count(body)?;
        let [from, to] = graph.ends.map(|id| {
            let ends = &self.input.columns[id].values[self.cursor.occurrences[id]..][..old];
            ends.iter().map(|&end| (end - graph.base) as usize)
        });
        let edges: Vec<Edge> = from.zip(to).collect();
        let was = graph.vertices.range(&|leaf| match *leaf {
            Expr::Name(id) => Interval::point(
                self.input.columns[id].values[self.cursor.occurrences[id] - 1].into(),
            ),
            _ => Interval::ANY,
        });
        let vertices = usize::try_from(was.exact()?).ok()?;
        let gone = self.dropped(
            &graph.vertices,
            vertices,
            self.copy.length(&graph.vertices)?,
        )?;
        let merge = graph.traits.tree || self.cut().is_none_or(|cut| cut.follow);
        let mut fates = contract::remove(graph, vertices, &edges, &gone, merge);
        let left = fates.iter().flatten().count();
        if left < new {
            let &Expr::Name(count) = length else {
                return None;
            };
            self.recounts
                .push(((count, self.cursor.occurrences[count] - 1), left as i64));
        }
        let new = new.min(left);
        let dropped = self.dropped(length, left, new)?;
        let survivors = fates.iter_mut().filter(|fate| fate.is_some());
        survivors
            .skip(dropped.start)
            .take(dropped.len())
            .for_each(|fate| *fate = None);
        self.copy.turns.push(new);
        let mut number = 0;
        for fate in fates {
            let Some((from, to)) = fate else {
                self.skip(body);
                continue;
            };
            number += 1;
            self.edge = Some([from, to].map(|end| end as i64 + graph.base));
            self.copy.enter(body, number, new);
            self.block(body)?;
        }
        Some(())
    }

    fn field(&mut self, id: FieldId) -> Option<()> {
        let field = &self.description.fields[id];
        let (old, values) = self.cursor.run(id);
        if field.is_single() {
            let value = match (self.description.graph(field.block), self.edge) {
                (Some(graph), Some(edge)) if field.role == Role::Endpoint => {
                    edge[id - graph.ends[0]]
                }
                _ if field.is_count() => self.recount(id, old.start, values[0]),
                _ => self.renumber(field, values[0]),
            };
            return self.put(id, old.start, value);
        }
        let new = self.copy.begin(id)?;
        let rows = self.dropped(&field.lengths[0], old.rows, new.rows)?;
        let columns = self.dropped(field.lengths.last()?, old.width, new.width)?;
        let places = (0..old.rows)
            .filter(|row| !rows.contains(row))
            .flat_map(|row| {
                let kept = (0..columns.start).chain(columns.end..old.width);
                kept.map(move |column| row * old.width + column)
            });
        // A permutation stays one when the values that are left close ranks.
        let mut ranked = Vec::new();
        if field.distinct && matches!(field.role, Role::Position { .. }) && !columns.is_empty() {
            let (low, high) = self.copy.bounds(field);
            if i128::from(high) - i128::from(low) + 1 == (new.rows * new.width) as i128 {
                ranked.extend(places.clone().map(|place| values[place]));
                ranked.sort_unstable();
            }
        }
        for (number, place) in places.enumerate() {
            self.copy
                .point(field, number / new.width, number % new.width);
            let value = match ranked.binary_search(&values[place]) {
                Ok(rank) => self.copy.bounds(field).0.saturating_add(rank as i64),
                Err(_) => self.renumber(field, values[place]),
            };
            self.put(id, old.start + place, value)?;
        }
        if field.balanced {
            brackets::balance(&mut self.copy.columns[id].values[new.start..]);
        }
        Some(())
    }

    fn recount(&self, id: FieldId, occurrence: usize, count: i64) -> i64 {
        if let Ok(found) = self
            .recounts
            .binary_search_by_key(&(id, occurrence), |&(key, _)| key)
        {
            return self.recounts[found].1;
        }
        match (self.step, self.cut()) {
            (Step::Truncate(most), _) => count.min(*most),
            (_, Some(cut)) if cut.count == id => count - cut.items.len() as i64,
            _ => count,
        }
    }

    /// A position within the cut moves to a neighbour: the end of a range back, any other forward.
    fn renumber(&self, field: &Field, value: i64) -> i64 {
        match (field.role, self.cut()) {
            (Role::Position { count, base }, Some(cut)) if cut.follow && cut.count == count => {
                let (start, end) = (cut.items.start as i64 + base, cut.items.end as i64 + base);
                let ends_range = !matches!(field.low, Expr::Number(_));
                if value >= end {
                    value - (end - start)
                } else {
                    value.min(start - i64::from(ends_range))
                }
            }
            _ => value,
        }
    }

    /// Copies the value that had `place` in its column.
    fn put(&mut self, id: FieldId, place: usize, mut value: i64) -> Option<()> {
        let field = &self.description.fields[id];
        let (low, high) = self.copy.bounds(field);
        if let (Step::Change(new_value), false) = (self.step, field.is_count()) {
            let slot = |value, low, high| Slot {
                column: id,
                index: place,
                value,
                low,
                high,
            };
            value = if field.members.is_empty() {
                new_value(slot(value, low, high))
            } else {
                let (index, last) = (member_index(field, value), field.members.len() as i64 - 1);
                // A letter that must appear exactly once can be moved, but not lowered.
                let is_fixed = field.once.iter().any(|&letter| value == i64::from(letter));
                let first = if is_fixed { index } else { 0 };
                field.members[new_value(slot(index, first, last)).clamp(0, last) as usize]
            };
        }
        if field.members.is_empty() {
            value = (low <= high).then(|| value.clamp(low, high))?;
        }
        self.copy.push(id, value);
        Some(())
    }
}
