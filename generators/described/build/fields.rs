//! Draws the values of one field: a wish from the family, bent to fit the rules.

use std::borrow::Cow;

use rand::RngExt;

use super::{Builder, Drawn, TRIES_PER_ROUND};
use crate::description::{Field, FieldId, Notation, Role, TOP};
use crate::generators::described::counts::Counts;
use crate::generators::described::fit::{Fit, Subject};
use crate::generators::described::pattern::{Pattern, Place, Side};
use crate::generators::described::rows;

impl<'a> Builder<'a, '_> {
    fn pattern(&mut self, id: FieldId) -> Pattern {
        match self.failures {
            0 => self.patterns[id].0,
            _ if self.rng.random() => Pattern::Uniform,
            _ => Pattern::any(self.rng),
        }
    }

    fn bounds(&self, field: &Field) -> Drawn<'a, (i64, i64)> {
        let (low, high) = self.values.bounds(field);
        if low <= high {
            Ok((low, high))
        } else {
            Err(no_room(field))
        }
    }

    pub(super) fn field(&mut self, id: FieldId) -> Drawn<'a> {
        let field = &self.description.fields[id];
        if !field.is_single() {
            return self.elements(id, field);
        }
        let bounds = self.bounds(field)?;
        let round = self
            .description
            .outward(field.block)
            .find(|&block| self.description.count(block).is_some());
        let round = self.values.rounds[round.unwrap_or(TOP)];
        let number = round.number.saturating_sub(1);
        let wish = match field.role {
            Role::Endpoint => return self.endpoint(id, field, number, bounds),
            _ if field.distinct || field.order.is_some() => {
                if number == 0 {
                    let pattern = self.pattern(id);
                    let plan = rows::draw(
                        self.rng,
                        &self.palette,
                        pattern,
                        field,
                        bounds,
                        (1, round.count),
                    );
                    self.planned[id] = plan.ok_or_else(|| no_room(field))?;
                }
                self.planned[id][number]
            }
            Role::Count(counted) if field.members.is_empty() => {
                let rounds = self
                    .description
                    .outward(field.block)
                    .map(|block| self.values.rounds[block].count.max(1));
                let wish =
                    self.sizer
                        .wish(self.rng, id, counted, rounds.fold(1, usize::saturating_mul));
                match self.failures {
                    0 => wish as i64,
                    failures => bounds.0.max(0).saturating_add(
                        self.rng.random_range(0..=wish.min(self.size) + failures) as i64,
                    ),
                }
            }
            _ => {
                let pattern = self.pattern(id);
                let place = Place {
                    number,
                    count: round.count,
                    side: self.patterns[id].1,
                };
                rows::member(
                    field,
                    self.palette
                        .draw(self.rng, pattern, rows::span(field, bounds), place),
                )
            }
        };
        self.put(id, field, wish, bounds)
    }

    /// An edge that breaks a rule, such as `u < v`, is turned round, and then drawn at random.
    fn endpoint(
        &mut self,
        id: FieldId,
        field: &Field,
        number: usize,
        bounds: (i64, i64),
    ) -> Drawn<'a> {
        let ends = self
            .description
            .graph(field.block)
            .map_or([id; 2], |graph| graph.ends);
        let other = ends[0] + ends[1] - id;
        let end = match self.failures % 8 {
            _ if field.watched.is_empty() => self.planned[id][number],
            7 => self.rng.random_range(bounds.0..=bounds.1),
            failures => self.planned[if failures % 2 == 0 { id } else { other }][number],
        };
        self.values.push(id, end);
        Ok(())
    }

    fn elements(&mut self, id: FieldId, field: &Field) -> Drawn<'a> {
        let run = self
            .values
            .begin(id)
            .ok_or_else(|| format!("the limits on the length of `{}`", field.name))?;
        let count = run.rows * run.width;
        self.spend(run.rows * run.width.max(1))?;
        let (pattern, vary) = (self.pattern(id), field.bounds_vary());
        let mut bounds = self.values.bounds(field);
        let mut wishes = Vec::new();
        if !vary || field.distinct || field.order.is_some() {
            let widest = if vary {
                (field.hull.low as i64, field.hull.high as i64)
            } else {
                bounds
            };
            wishes = rows::draw(
                self.rng,
                &self.palette,
                pattern,
                field,
                widest,
                (run.rows, run.width),
            )
            .ok_or_else(|| no_room(field))?;
        }
        if !self.pure && self.style.counts != Counts::Exact && self.rng.random_ratio(3, 4) {
            self.relate(id, &mut wishes);
        }
        if !vary && field.watched.is_empty() && field.feeds.is_empty() {
            self.values.columns[id].values.append(&mut wishes);
            return Ok(());
        }
        if self.is_seen_in_total(id, field) {
            if self.put_by_sum(id, field, &mut wishes, bounds)? {
                return Ok(());
            } else if field.order.is_none() {
                return self.put_scattered(id, field, &wishes, run.width, bounds);
            }
        }
        for number in 0..count {
            self.values
                .point(field, number / run.width, number % run.width);
            if vary {
                bounds = self.bounds(field)?;
            }
            if field.distinct && field.order.is_none() {
                self.trade(id, &mut wishes[number..], bounds);
            }
            let wish = match wishes.get(number) {
                Some(&wish) => wish,
                None => self.palette.draw(
                    self.rng,
                    pattern,
                    bounds,
                    Place {
                        number,
                        count,
                        side: Side::Alone,
                    },
                ),
            };
            self.put(id, field, wish, bounds)?;
        }
        Ok(())
    }

    /// Relates a word to an earlier one, since a random pattern seldom occurs in a random text.
    fn relate(&mut self, id: FieldId, word: &mut [i64]) {
        let fields = &self.description.fields;
        let is_free_word = |field: &Field| {
            field.notation == Notation::Letter
                && field.lengths.len() == 1
                && field.once.is_empty()
                && field.order.is_none()
                && !field.distinct
                && !field.balanced
                && field.watched.is_empty()
                && field.feeds.is_empty()
                && field.members == fields[id].members
        };
        let earlier = fields[..id].iter().rposition(is_free_word);
        let Some(earlier) = earlier.filter(|_| is_free_word(&fields[id]) && !word.is_empty())
        else {
            return;
        };
        let length = self.values.latest(earlier).len();
        let column = &mut self.values.columns[earlier].values;
        let start = column.len() - length;
        let text = &mut column[start..];
        if length >= word.len() && self.rng.random_ratio(1, 3) {
            word.copy_from_slice(
                &text[self.rng.random_range(0..=length - word.len())..][..word.len()],
            );
            return;
        }
        // A text of broken-off matches sends a matcher back along its borders.
        let letters = &fields[id].members[..fields[id].members.len().min(2)];
        let mut matched = 0;
        for letter in text {
            (*letter, matched) = match self.rng.random_ratio(1, 4) {
                true => (letters[self.rng.random_range(0..letters.len())], 0),
                false => (word[matched], (matched + 1) % word.len()),
            };
        }
    }

    fn fit(&mut self, field: FieldId, bounds: (i64, i64)) -> Fit<'a, '_> {
        Fit {
            description: self.description,
            values: &mut self.values,
            field,
            subject: Subject::Value,
            bounds,
            future: self.future,
        }
    }

    /// Swaps the first wish for a later one that the rules allow. To bend it would make a duplicate.
    fn trade(&mut self, id: FieldId, wishes: &mut [i64], bounds: (i64, i64)) {
        for _ in 0..TRIES_PER_ROUND {
            if self.fit(id, bounds).allows(wishes[0].into()) {
                return;
            }
            wishes.swap(0, self.rng.random_range(0..wishes.len()));
        }
    }

    #[inline]
    pub(super) fn put(
        &mut self,
        id: FieldId,
        field: &Field,
        mut value: i64,
        bounds: (i64, i64),
    ) -> Drawn<'a> {
        if field.members.is_empty() {
            value = value.clamp(bounds.0, bounds.1);
        }
        if !field.watched.is_empty() {
            value = self.bend(id, field, value, bounds)?;
        }
        self.values.push(id, value);
        Ok(())
    }

    fn bend(
        &mut self,
        id: FieldId,
        field: &Field,
        wish: i64,
        bounds: (i64, i64),
    ) -> Drawn<'a, i64> {
        let mut fit = Fit {
            description: self.description,
            values: &mut self.values,
            field: id,
            subject: Subject::Value,
            bounds,
            future: self.future,
        };
        if fit.allows(wish.into()) {
            return Ok(wish);
        }
        // The search is slow, and in a long row its result holds for a while.
        if let Some((low, high)) = self.allowed[id]
            && self.pure
            && self.rng.random_ratio(63, 64)
        {
            let inside = self.rng.random_range(low..=high);
            if fit.allows(inside.into()) {
                return Ok(inside);
            }
        }
        let border = fit.settle(self.rng, wish).map_err(|rule| &rule.text)?;
        let is_free = !field.is_count()
            && field.members.is_empty()
            && !field.distinct
            && field.order.is_none();
        if border.abs_diff(wish) <= 1 || !is_free || self.patterns[id].0 != Pattern::Uniform {
            return Ok(border);
        }
        // Or else every uniform value under `sum(a) <= 1e9` would be the same share.
        let (low, high) = if border < wish {
            (bounds.0, border)
        } else {
            (border, bounds.1)
        };
        self.allowed[id] = Some((low, high));
        let inside = self.rng.random_range(low..=high);
        Ok(if fit.allows(inside.into()) {
            inside
        } else {
            border
        })
    }
}

fn no_room(field: &Field) -> Cow<'static, str> {
    format!("the range of `{}`, which leaves too few values", field.name).into()
}
