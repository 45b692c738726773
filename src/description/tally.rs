//! Sets up `sum`, `count`, `min` and `max` over rows and repeats.

use super::error::{Checked, SpecError};
use super::resolve::Scope;
use super::term::Term;
use super::{Description, Expr, Fold, Interval, Part, TOP, Tally};

impl Description {
    pub(super) fn tally(&mut self, fold: Fold, inner: &Term, outer: Scope) -> Checked<Expr> {
        if outer.in_tally {
            return Err(SpecError::new(
                &inner.span,
                "one total cannot be taken within another",
            ));
        }
        let mut parts = Vec::new();
        let mut error = SpecError::new(&inner.span, "a total needs a name to go over");
        // The names may belong to any block within this one, and to several branches at once.
        for block in outer.block..self.blocks.len() {
            if !self.encloses(outer.block, block) {
                continue;
            }
            let scope = Scope {
                in_tally: true,
                ..self.elementwise(block, inner)
            };
            match self.resolve(inner, scope) {
                Ok(term) => {
                    let last = term.fields().max();
                    if let Some(field) =
                        last.filter(|&id| block == outer.block || self.fields[id].block == block)
                    {
                        if scope
                            .over
                            .map_or(!self.fields[field].is_single(), |over| over != field)
                        {
                            let message = "a total must go over each value of the last name in it";
                            return Err(SpecError::new(&inner.span, message));
                        }
                        parts.push(Part {
                            field,
                            hull: self.hull(&term),
                            is_bare: term == Expr::Name(field) || term.is_each_of(field),
                            term,
                        });
                    }
                }
                Err(failure) if block == outer.block || failure.span.start >= error.span.start => {
                    error = failure
                }
                Err(_) => {}
            }
        }
        if parts.is_empty() {
            return Err(error);
        }
        let has_many = |block, part: &Part| {
            let field = &self.fields[part.field];
            let repeated = self
                .between(block, field.block)
                .any(|block| self.count(block).is_some());
            self.encloses(block, field.block) && (repeated || !field.is_single())
        };
        // Where a name has one value, as `n` has in a test, its total is over the repeat around.
        let scope = self
            .outward(outer.block)
            .find(|&block| parts.iter().any(|part| has_many(block, part)))
            .unwrap_or(TOP);

        let id = self.tallies.len();
        for (place, part) in parts.iter().enumerate() {
            self.fields[part.field].feeds.push((id, place));
        }
        let mut tally = Tally {
            fold,
            scope,
            parts,
            hull: Interval::ANY,
        };
        tally.hull = self.total(&tally, &|expr| self.hull(expr));
        self.tallies.push(tally);
        Ok(Expr::Tally(id))
    }
}
