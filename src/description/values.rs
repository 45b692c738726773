//! The values of one input, as far as it has been read or drawn. Each field has one column.

use std::collections::HashSet;

use super::expr::{BlockId, Expr, FieldId, Operator, arithmetic};
use super::limits::{MAX_COUNT, MAX_VALUES};
use super::memory::{Key, Memory};
use super::schema::{Field, Schema, Total, VariableKind};

#[derive(Clone, Default)]
pub struct Column {
    pub values: Vec<i64>,
    /// One for each time that a row or a grid occurs.
    pub extents: Vec<Extent>,
}

/// Where a row or a grid lies in its column. A row is a grid of one line.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: usize,
    pub rows: usize,
    pub width: usize,
}

impl Extent {
    pub fn cells(self) -> usize {
        self.rows * self.width
    }
}

/// The current round of a repeat. The first one has the number 1.
#[derive(Clone, Copy, Default)]
pub struct Round {
    pub number: usize,
    pub count: usize,
}

impl Round {
    /// The round of a block that occurs once.
    pub const ONLY: Self = Self {
        number: 1,
        count: 1,
    };
}

pub struct Values<'a> {
    pub schema: &'a Schema,
    pub columns: Vec<Column>,
    /// The count of each repeat and the branch of each `either`, in the order in which they begin.
    pub decisions: Vec<usize>,
    pub rounds: Vec<Round>,
    pub totals: Vec<i128>,
    /// `i` and `j`.
    pub index: [usize; 2],
    /// How many rounds ago `earlier` looks.
    pub rounds_ago: usize,
    /// For each repeat, a set in which rules can remember its earlier rounds.
    pub seen: Vec<HashSet<Vec<i64>>>,
    pub memory: Memory,
    /// Whether the description has hidden values, and they are not known.
    pub is_blind: bool,
    saved_lengths: Vec<usize>,
    saved_totals: Vec<i128>,
}

impl<'a> Values<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let totals = schema.totals.iter().map(|total| total.fold.identity());
        Self {
            schema,
            columns: vec![Column::default(); schema.fields.len()],
            decisions: Vec::new(),
            rounds: vec![Round::default(); schema.blocks.len()],
            totals: totals.collect(),
            index: [1; 2],
            rounds_ago: 0,
            seen: vec![HashSet::new(); schema.blocks.len()],
            memory: Memory::new(schema.variables.len()),
            is_blind: false,
            saved_lengths: Vec::new(),
            saved_totals: Vec::new(),
        }
    }

    /// A copy of a complete input, to edit and then write or repair. It has no running totals.
    pub fn editable_copy(&self) -> Self {
        Self {
            columns: self.columns.clone(),
            decisions: self.decisions.clone(),
            is_blind: self.is_blind,
            ..Self::new(self.schema)
        }
    }

    /// `None` if it divides by zero, overflows or names a missing element or an unknown hidden value.
    #[inline]
    pub fn eval(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Name(id) => self.columns[*id].values.last().map(|&value| value.into()),
            _ => self.eval_compound(expr),
        }
    }

    fn eval_compound(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Number(_) | Expr::Name(_) => self.eval(expr),
            Expr::Index(axis) => Some(self.index[*axis] as i128),
            Expr::Earlier(id) => {
                let earlier = self.columns[*id].values.iter().nth_back(self.rounds_ago);
                earlier.map(|&value| value.into())
            }
            Expr::Round(block) => Some(self.rounds[*block].number as i128),
            Expr::Total(_) | Expr::Variable(_) | Expr::Entry(..)
                if self.is_blind && self.schema.is_hidden(expr) =>
            {
                None
            }
            Expr::Total(total) => Some(self.totals[*total]),
            Expr::Variable(id) => Some(match self.schema.variables[*id].kind {
                VariableKind::Map => self.memory.keys(*id).len() as i128,
                _ => self.memory.number(*id).into(),
            }),
            Expr::Entry(id, key) => Some(match self.schema.variables[*id].kind {
                VariableKind::Components => self.memory.connects(*id, &self.key(key)?)?.into(),
                _ => self.memory.entry(*id, &self.key(key)?).into(),
            }),
            Expr::Whole(_) | Expr::Text(_) => None,
            Expr::Order(sides) => self.order(sides),
            Expr::Abs(inner) => self.eval(inner)?.checked_abs(),
            Expr::Prime(inner) => arithmetic::is_prime(self.eval(inner)?).map(i128::from),
            Expr::Element(id, subscripts) => {
                let Column { values, extents } = &self.columns[*id];
                let extent = extents.last()?;
                let place = |subscript, length| {
                    usize::try_from(self.eval(subscript)?)
                        .ok()?
                        .checked_sub(1)
                        .filter(|&place| place < length)
                };
                let offset = match &subscripts[..] {
                    [row, column] => {
                        place(row, extent.rows)? * extent.width + place(column, extent.width)?
                    }
                    _ => place(subscripts.first()?, extent.width)?,
                };
                values.get(extent.start + offset).map(|&value| value.into())
            }
            Expr::Binary(operator, sides) => match (operator, self.eval(&sides[0])?) {
                (Operator::And, 0) => Some(0),
                (Operator::Or, 1) => Some(1),
                (_, left) => operator.apply(left, self.eval(&sides[1])?),
            },
        }
    }

    /// What a set holds for these items. A mark follows a word unless it is last.
    pub fn key(&self, items: &[Expr]) -> Option<Key> {
        let mut key = Key::with_capacity(items.len());
        for (place, item) in items.iter().enumerate() {
            match self.whole(item) {
                Some(word) if place + 1 == items.len() => key.extend(word),
                Some(word) => key.extend(word.iter().chain(&[i64::MIN])),
                None => key.push(self.eval(item)?.try_into().ok()?),
            }
        }
        Some(key)
    }

    pub fn whole<'e>(&'e self, expr: &'e Expr) -> Option<&'e [i64]> {
        match expr {
            _ if self.is_blind && self.schema.is_hidden(expr) => None,
            Expr::Whole(id) => Some(self.latest(*id)),
            Expr::Text(letters) => Some(letters),
            _ => None,
        }
    }

    /// Words are in dictionary order. Among long integers, a shorter one comes first.
    fn order(&self, sides: &[Expr; 2]) -> Option<i128> {
        let (left, right) = (self.whole(&sides[0])?, self.whole(&sides[1])?);
        let is_number = |side: &Expr| matches!(*side, Expr::Whole(id) if self.schema.fields[id].modifiers.is_number);
        Some(match sides.iter().any(is_number) {
            true => (left.len(), left).cmp(&(right.len(), right)) as i128,
            false => left.cmp(right) as i128,
        })
    }

    /// A bound that names a missing element, such as `a[i-1]` for i = 1, is the widest possible.
    #[inline]
    pub fn bounds(&self, field: &Field) -> (i64, i64) {
        let bound = |expr, widest: i128| self.eval(expr).unwrap_or(widest) as i64;
        (
            bound(&field.low, field.interval.low),
            bound(&field.high, field.interval.high),
        )
    }

    pub fn length(&self, expr: &Expr) -> Option<usize> {
        usize::try_from(self.eval(expr)?)
            .ok()
            .filter(|&length| length <= MAX_COUNT)
    }

    /// Starts a row or a grid, unless a length is out of range.
    pub fn begin_array(&mut self, id: FieldId) -> Option<Extent> {
        let (rows, width) = match &self.schema.fields[id].lengths[..] {
            [rows, width] => (self.length(rows)?, self.length(width)?),
            lengths => (1, self.length(lengths.first()?)?),
        };
        rows.checked_mul(width)
            .filter(|&cells| cells <= MAX_VALUES)?;
        let column = &mut self.columns[id];
        let extent = Extent {
            start: column.values.len(),
            rows,
            width,
        };
        column.extents.push(extent);
        Some(extent)
    }

    /// Sets `i` and `j` to an element. `row` and `column` count from 0.
    #[inline]
    pub fn set_index(&mut self, field: &Field, row: usize, column: usize) {
        self.index = match field.lengths.len() {
            2 => [row + 1, column + 1],
            _ => [column + 1, 1],
        };
    }

    /// Appends a value, and adds it to its totals.
    #[inline]
    pub fn push(&mut self, id: FieldId, value: i64) {
        self.columns[id].values.push(value);
        for &(total, part) in &self.schema.fields[id].totals {
            let Total { fold, parts, .. } = &self.schema.totals[total];
            let term = match parts[part].is_value {
                true => Some(value.into()),
                false => self.eval(&parts[part].term),
            };
            if let Some(term) = term {
                self.totals[total] = fold.apply(self.totals[total], term);
            }
        }
    }

    /// Starts a round of a block.
    #[inline]
    pub fn enter(&mut self, block: BlockId, round: Round) {
        self.rounds[block] = round;
        if round.number == 1 && !self.seen[block].is_empty() {
            self.seen[block] = HashSet::new();
        }
        for (value, total) in self.totals.iter_mut().zip(&self.schema.totals) {
            if total.scope == block {
                *value = total.fold.identity();
            }
        }
    }

    /// The last `count` values of a field.
    pub fn tail(&self, id: FieldId, count: usize) -> &[i64] {
        let values = &self.columns[id].values;
        &values[values.len().saturating_sub(count)..]
    }

    /// The latest value, row or grid of a field.
    pub fn latest(&self, id: FieldId) -> &[i64] {
        let extent = self.columns[id].extents.last();
        self.tail(id, extent.map_or(1, |extent| extent.cells()))
    }

    /// Saves a point to return to. Saved points nest, and each one ends with [`Self::release`].
    pub fn save(&mut self) {
        for column in &self.columns {
            self.saved_lengths
                .extend([column.values.len(), column.extents.len()]);
        }
        self.saved_lengths.push(self.decisions.len());
        self.saved_totals.extend(&self.totals);
        self.memory.save();
    }

    fn last_saved(&self) -> (usize, usize) {
        (
            self.saved_lengths.len() - 2 * self.columns.len() - 1,
            self.saved_totals.len() - self.totals.len(),
        )
    }

    /// Returns to the last saved point, which stays saved.
    pub fn restore(&mut self) {
        let (lengths, totals) = self.last_saved();
        let lengths = &self.saved_lengths[lengths..];
        for (column, saved) in self.columns.iter_mut().zip(lengths.chunks_exact(2)) {
            column.values.truncate(saved[0]);
            column.extents.truncate(saved[1]);
        }
        self.decisions.truncate(lengths[lengths.len() - 1]);
        self.totals.copy_from_slice(&self.saved_totals[totals..]);
        self.memory.restore();
    }

    pub fn release(&mut self) {
        let (lengths, totals) = self.last_saved();
        self.saved_lengths.truncate(lengths);
        self.saved_totals.truncate(totals);
        self.memory.release();
    }

    /// How many numbers and characters there are.
    pub fn size(&self) -> usize {
        self.columns.iter().map(|column| column.values.len()).sum()
    }
}

/// A position in the [`Values`] of a complete input.
pub struct Cursor<'a> {
    pub values: &'a Values<'a>,
    /// For each field, how often it has occurred.
    pub occurrences: Vec<usize>,
    decision: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(values: &'a Values<'a>) -> Self {
        Self {
            values,
            occurrences: vec![0; values.columns.len()],
            decision: 0,
        }
    }

    pub fn next_decision(&mut self) -> usize {
        self.decision += 1;
        self.values.decisions[self.decision - 1]
    }

    /// The value that a single field had at its latest occurrence.
    pub fn latest(&self, id: FieldId) -> i64 {
        self.values.columns[id].values[self.occurrences[id] - 1]
    }

    /// The values of a single field that are still to come.
    pub fn remaining(&self, id: FieldId) -> &'a [i64] {
        &self.values.columns[id].values[self.occurrences[id]..]
    }

    /// The next occurrence of a field. A single value is a grid of one cell.
    #[inline]
    pub fn next_occurrence(&mut self, id: FieldId) -> (Extent, &'a [i64]) {
        let (column, start) = (&self.values.columns[id], self.occurrences[id]);
        self.occurrences[id] += 1;
        let extent = column.extents.get(start).copied().unwrap_or(Extent {
            start,
            rows: 1,
            width: 1,
        });
        (extent, &column.values[extent.start..][..extent.cells()])
    }
}
