//! The values of one input, a column to each field, as far as it has been read or drawn.

use std::collections::HashSet;

use super::*;

#[derive(Clone, Default)]
pub struct Column {
    pub values: Vec<i64>,
    /// One for each time that a row or a grid occurs.
    pub runs: Vec<Run>,
}

/// A row is a grid of one line.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: usize,
    pub rows: usize,
    pub width: usize,
}

/// Where a repeat stands. The first round is number 1.
#[derive(Clone, Copy, Default)]
pub struct Round {
    pub number: usize,
    pub count: usize,
}

pub struct Values<'a> {
    description: &'a Description,
    pub columns: Vec<Column>,
    /// The count of each repeat and the branch of each `either`, in the order that they begin.
    pub turns: Vec<usize>,
    pub rounds: Vec<Round>,
    pub totals: Vec<i128>,
    /// `i` and `j`.
    pub index: [usize; 2],
    /// For each repeat, what its `distinct` rules have met.
    seen: Vec<HashSet<Vec<i64>>>,
    saved_lengths: Vec<usize>,
    saved_totals: Vec<i128>,
}

impl<'a> Values<'a> {
    pub fn new(description: &'a Description) -> Self {
        Self {
            description,
            columns: vec![Column::default(); description.fields.len()],
            turns: Vec::new(),
            rounds: vec![Round::default(); description.blocks.len()],
            totals: description
                .tallies
                .iter()
                .map(|tally| tally.fold.identity())
                .collect(),
            index: [1; 2],
            seen: vec![HashSet::new(); description.blocks.len()],
            saved_lengths: Vec::new(),
            saved_totals: Vec::new(),
        }
    }

    /// A copy of a whole input, to edit and then render or replay. It has no running totals.
    pub fn finished<'d>(&self, description: &'d Description) -> Values<'d> {
        Values {
            columns: self.columns.clone(),
            turns: self.turns.clone(),
            ..Values::new(description)
        }
    }

    /// `None` where it divides by zero, overflows or names an element that does not exist.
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
            Expr::Round(block) => Some(self.rounds[*block].number as i128),
            Expr::Tally(tally) => Some(self.totals[*tally]),
            Expr::Abs(inner) => self.eval(inner)?.checked_abs(),
            Expr::Prime(inner) => arithmetic::is_prime(self.eval(inner)?).map(i128::from),
            Expr::Element(id, subscripts) => {
                let Column { values, runs } = &self.columns[*id];
                let run = runs.last()?;
                let place = |subscript, length| {
                    usize::try_from(self.eval(subscript)?)
                        .ok()?
                        .checked_sub(1)
                        .filter(|&place| place < length)
                };
                let offset = match &subscripts[..] {
                    [row, column] => place(row, run.rows)? * run.width + place(column, run.width)?,
                    _ => place(subscripts.first()?, run.width)?,
                };
                values.get(run.start + offset).map(|&value| value.into())
            }
            Expr::Binary(operator, sides) => match (operator, self.eval(&sides[0])?) {
                (Operator::And, 0) => Some(0),
                (Operator::Or, 1) => Some(1),
                (_, left) => operator.apply(left, self.eval(&sides[1])?),
            },
        }
    }

    /// A bound that names a missing element, as `a[i-1]` does at first, is as wide as it can be.
    #[inline]
    pub fn bounds(&self, field: &Field) -> (i64, i64) {
        let bound = |expr, widest: i128| self.eval(expr).unwrap_or(widest) as i64;
        (
            bound(&field.low, field.hull.low),
            bound(&field.high, field.hull.high),
        )
    }

    pub fn length(&self, expr: &Expr) -> Option<usize> {
        usize::try_from(self.eval(expr)?)
            .ok()
            .filter(|&length| length <= MAX_COUNT)
    }

    /// Starts a row or a grid, unless a length is out of range.
    pub fn begin(&mut self, id: FieldId) -> Option<Run> {
        let (rows, width) = match &self.description.fields[id].lengths[..] {
            [rows, width] => (self.length(rows)?, self.length(width)?),
            lengths => (1, self.length(lengths.first()?)?),
        };
        rows.checked_mul(width)
            .filter(|&cells| cells <= MAX_VALUES)?;
        let column = &mut self.columns[id];
        let run = Run {
            start: column.values.len(),
            rows,
            width,
        };
        column.runs.push(run);
        Some(run)
    }

    /// Points `i` and `j` at an element, whose row and column count from 0.
    #[inline]
    pub fn point(&mut self, field: &Field, row: usize, column: usize) {
        self.index = match field.lengths.len() {
            2 => [row + 1, column + 1],
            _ => [column + 1, 1],
        };
    }

    #[inline]
    pub fn push(&mut self, id: FieldId, value: i64) {
        self.columns[id].values.push(value);
        for &(tally, part) in &self.description.fields[id].feeds {
            let Tally { fold, parts, .. } = &self.description.tallies[tally];
            let term = match parts[part].is_bare {
                true => Some(value.into()),
                false => self.eval(&parts[part].term),
            };
            if let Some(term) = term {
                self.totals[tally] = fold.apply(self.totals[tally], term);
            }
        }
    }

    /// Starts a round of a repeat, or a branch as round 1 of 1.
    #[inline]
    pub fn enter(&mut self, block: BlockId, number: usize, count: usize) {
        self.rounds[block] = Round { number, count };
        if number == 1 && !self.seen[block].is_empty() {
            self.seen[block] = HashSet::new();
        }
        for (total, tally) in self.totals.iter_mut().zip(&self.description.tallies) {
            if tally.scope == block {
                *total = tally.fold.identity();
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
        self.tail(
            id,
            self.columns[id]
                .runs
                .last()
                .map_or(1, |run| run.rows * run.width),
        )
    }

    /// Whether a rule holds. Where it does not, `i` and `j` point at the element that breaks it.
    pub fn holds(&mut self, rule: &Rule) -> bool {
        let Some(over) = rule.over else {
            return self.eval(&rule.test).is_some_and(|truth| truth != 0);
        };
        let Some(&run) = self.columns[over].runs.last() else {
            return true;
        };
        (0..run.rows * run.width).all(|place| {
            self.point(
                &self.description.fields[over],
                place / run.width,
                place % run.width,
            );
            self.eval(&rule.test) != Some(0)
        })
    }

    /// Notes the fields' latest values for the `rule`th statement of a repeat. False if not new.
    pub fn is_new(&mut self, block: BlockId, rule: usize, fields: &[FieldId]) -> bool {
        let mut key = vec![rule as i64];
        for &id in fields {
            key.push(self.latest(id).len() as i64);
            key.extend(self.latest(id));
        }
        self.seen[block].insert(key)
    }

    /// Marks a point to come back to. Marks nest, and each ends with [`Self::release`].
    pub fn save(&mut self) {
        for column in &self.columns {
            self.saved_lengths
                .extend([column.values.len(), column.runs.len()]);
        }
        self.saved_lengths.push(self.turns.len());
        self.saved_totals.extend(&self.totals);
    }

    fn last_mark(&self) -> (usize, usize) {
        (
            self.saved_lengths.len() - 2 * self.columns.len() - 1,
            self.saved_totals.len() - self.totals.len(),
        )
    }

    /// Goes back to the last mark, which stays.
    pub fn restore(&mut self) {
        let (lengths, totals) = self.last_mark();
        let lengths = &self.saved_lengths[lengths..];
        for (column, saved) in self.columns.iter_mut().zip(lengths.chunks_exact(2)) {
            column.values.truncate(saved[0]);
            column.runs.truncate(saved[1]);
        }
        self.turns.truncate(lengths[lengths.len() - 1]);
        self.totals.copy_from_slice(&self.saved_totals[totals..]);
    }

    pub fn release(&mut self) {
        let (lengths, totals) = self.last_mark();
        self.saved_lengths.truncate(lengths);
        self.saved_totals.truncate(totals);
    }

    /// How many numbers and characters there are.
    pub fn size(&self) -> usize {
        self.columns.iter().map(|column| column.values.len()).sum()
    }
}

/// How far a walk over finished [`Values`] has come.
pub struct Cursor<'a> {
    values: &'a Values<'a>,
    /// For each field, how often it has occurred.
    pub occurrences: Vec<usize>,
    turn: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(values: &'a Values<'a>) -> Self {
        Self {
            values,
            occurrences: vec![0; values.columns.len()],
            turn: 0,
        }
    }

    pub fn turn(&mut self) -> usize {
        self.turn += 1;
        self.values.turns[self.turn - 1]
    }

    /// The next occurrence of a field, where a single value is a grid of one cell.
    #[inline]
    pub fn run(&mut self, id: FieldId) -> (Run, &'a [i64]) {
        let (column, start) = (&self.values.columns[id], self.occurrences[id]);
        self.occurrences[id] += 1;
        let run = column.runs.get(start).copied().unwrap_or(Run {
            start,
            rows: 1,
            width: 1,
        });
        (run, &column.values[run.start..][..run.rows * run.width])
    }
}
