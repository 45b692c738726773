//! Turns declarations such as `a[n] in 1..9 sorted` into fields.

use super::error::{Checked, Span, SpecError};
use super::quoted::{alphabet, words};
use super::resolve::Scope;
use super::syntax::Declaration;
use super::term::{Form, Term};
use super::*;

const MAX_PLACES: u32 = 18;

impl Description {
    /// Adds the declared fields to `line`, which holds those that come before them.
    pub(super) fn declare_line(
        &mut self,
        block: BlockId,
        mut line: Vec<FieldId>,
        declarations: &[Declaration],
    ) -> Checked<Vec<FieldId>> {
        let alone = line.len() + declarations.len() == 1;
        for (place, declaration) in declarations.iter().enumerate() {
            let refuse = |message: &str| Err(SpecError::new(&declaration.span, message));
            let first = self.fields.len();
            let id = self.declare(block, declaration)?;
            let field = &self.fields[id];
            if field.lengths.len() == 2 && !alone {
                return refuse("a grid takes whole lines, so nothing can share its line");
            }
            if id > first && field.notation != Notation::Letter && place + 1 < declarations.len() {
                return refuse("a row whose length is not in the input must end its line");
            }
            line.extend(first..=id);
        }
        Ok(line)
    }

    pub(super) fn plain_field(
        &self,
        block: BlockId,
        name: &str,
        span: &Span,
        low: Expr,
        high: Expr,
    ) -> Field {
        Field {
            name: name.to_owned(),
            span: span.clone(),
            block,
            lengths: Vec::new(),
            hull: Interval::new(self.hull(&low).low, self.hull(&high).high),
            low,
            high,
            members: Vec::new(),
            notation: Notation::Integer,
            order: None,
            distinct: false,
            balanced: false,
            once: Vec::new(),
            role: Role::Quantity,
            feeds: Vec::new(),
            watched: Vec::new(),
        }
    }

    pub(super) fn admit(&mut self, mut field: Field) -> Checked<FieldId> {
        if self.lookup(field.block, &field.name).is_some() {
            let error = SpecError::new(
                &field.span,
                format!("`{}` is already a name here", field.name),
            );
            return Err(error.suggest("choose another name"));
        }
        if self.fields.len() == MAX_NAMES {
            return Err(SpecError::new(
                &field.span,
                format!("a description may have at most {MAX_NAMES} names"),
            ));
        }
        // The ends of an edge have no value at all in a graph without vertices.
        field.hull.high = field.hull.high.max(field.hull.low);
        self.fields.push(field);
        Ok(self.fields.len() - 1)
    }

    fn declare(&mut self, block: BlockId, declaration: &Declaration) -> Checked<FieldId> {
        let Declaration { name, span, .. } = declaration;
        slips::refuse(declaration)?;
        let lengths = self.lengths(block, declaration)?;
        let mut field = self.domain(block, declaration)?;
        (field.order, field.distinct) = (declaration.order, declaration.distinct);
        let cells = lengths
            .iter()
            .cloned()
            .reduce(|rows, columns| rows.with(Operator::Multiply, columns));
        field.lengths = lengths;
        if (field.distinct || field.order.is_some())
            && cells.is_none()
            && self.count(block).is_none()
        {
            let error = SpecError::new(
                span,
                format!("`{name}` is one value, with none to compare it to"),
            );
            return Err(
                error.suggest("give it a length, or put its line directly under a `repeat`")
            );
        }
        if declaration.balanced {
            self.balance(&mut field, declaration)?;
        }
        let mut need = |less: Expr, more: Expr, text: String| {
            self.imply(block, less.with(Operator::AtMost, more), span, text)
        };
        if let Some((letters, span)) = &declaration.once {
            let (Notation::Letter, Some(cells)) = (&field.notation, &cells) else {
                return Err(SpecError::new(
                    span,
                    "`once` is for words and grids of characters",
                ));
            };
            field.once = alphabet(letters, span)?;
            field
                .members
                .retain(|&member| !field.once.contains(&(member as u8)));
            if field.members.is_empty() {
                return Err(SpecError::new(
                    span,
                    "`once` leaves no character for the other places",
                ));
            }
            let text = format!("`{name}` needs room for each of {letters:?}");
            need(Expr::Number(field.once.len() as i128), cells.clone(), text)?;
        }
        if let (2, Some(cells)) = (field.lengths.len(), &cells) {
            let text = format!("a grid has at most {} cells", MAX_VALUES / 2);
            need(cells.clone(), Expr::Number(MAX_VALUES as i128 / 2), text)?;
        }
        if field.distinct
            && let Some(wanted) = cells.or_else(|| self.count(block).cloned())
        {
            let supply = match field.members.len() + field.once.len() {
                0 => field
                    .high
                    .clone()
                    .with(Operator::Subtract, field.low.clone())
                    .plus(1),
                members => Expr::Number(members as i128),
            };
            let text = format!("`{name}` needs enough values in its range to be distinct");
            let home = if field.is_single() {
                self.blocks[block].parent
            } else {
                block
            };
            self.imply(home, wanted.with(Operator::AtMost, supply), span, text)?;
        }
        self.admit(field)
    }

    fn balance(&mut self, field: &mut Field, declaration: &Declaration) -> Checked<()> {
        let is_paired = |&member: &i64| {
            brackets::pair(member)
                .is_some_and(|pair| pair.iter().all(|&end| field.may_be(end.into())))
        };
        let is_alone = !field.distinct && field.order.is_none() && declaration.once.is_none();
        let (Notation::Letter, [length], true) = (
            &field.notation,
            &field.lengths[..],
            is_alone && field.members.iter().all(is_paired),
        ) else {
            let message = "`balanced` stands alone, after a word of whole pairs from `()[]{}<>`";
            return Err(
                SpecError::new(&field.span, message).suggest("write `s[n] in \"()\" balanced`")
            );
        };
        let remainder = length.clone().with(Operator::Remainder, Expr::Number(2));
        let is_even = remainder.with(Operator::Equal, Expr::Number(0));
        field.balanced = true;
        let text = format!("`{}` needs an even length to be balanced", field.name);
        self.imply(field.block, is_even, &field.span, text)
    }

    fn lengths(&mut self, block: BlockId, declaration: &Declaration) -> Checked<Vec<Expr>> {
        let Declaration {
            name,
            span,
            lengths,
            ..
        } = declaration;
        if let [(low, Some(high))] = &lengths[..] {
            let bounds = (self.length(block, low)?, self.length(block, high)?);
            let mut length = self.range(
                block,
                &format!("len({name})"),
                &(low.span.start..high.span.end),
                bounds,
            )?;
            if length.hull.low < 1 {
                let error = SpecError::new(
                    &low.span,
                    "a length that is not in the input must be at least 1",
                );
                return Err(error.suggest("an empty line cannot be told from a missing one"));
            }
            length.notation = Notation::Unwritten;
            return Ok(vec![Expr::Name(self.admit(length)?)]);
        }
        if lengths.len() > 2 || lengths.iter().any(|(_, high)| high.is_some()) {
            let error = SpecError::new(span, "a grid has two lengths, and neither is a range");
            return Err(error.suggest("put a row or a grid under a `repeat`"));
        }
        lengths
            .iter()
            .map(|(length, _)| self.length(block, length))
            .collect()
    }

    fn range(
        &mut self,
        block: BlockId,
        name: &str,
        span: &Span,
        (low, high): (Expr, Expr),
    ) -> Checked<Field> {
        let field = self.plain_field(block, name, span, low.clone(), high.clone());
        if field.hull.low > field.hull.high {
            let error = SpecError::new(span, format!("the range of `{name}` is empty"));
            return Err(error.suggest("write the lower bound first"));
        }
        // `r in l..n` is safe after `l in 1..n`, though intervals cannot show it.
        let safe = matches!(low, Expr::Name(id) if self.fields[id].high == high);
        if !safe && low != high {
            let text = format!("the range of `{name}` must not be empty");
            self.imply(block, low.with(Operator::AtMost, high), span, text)?;
        }
        Ok(field)
    }

    /// The field, with all that follows `in` but the modifiers.
    fn domain(&mut self, block: BlockId, declaration: &Declaration) -> Checked<Field> {
        let Declaration { name, choices, .. } = declaration;
        let axes = declaration.lengths.len();
        let scope = Scope {
            axes,
            ..Scope::of(block)
        };
        let (notation, mut members) = match &choices[..] {
            [
                (
                    Term {
                        form: Form::Text(letters),
                        span,
                    },
                    None,
                ),
            ] if axes > 0 => (
                Notation::Letter,
                alphabet(letters, span)?
                    .into_iter()
                    .map(i64::from)
                    .collect(),
            ),
            [
                (
                    Term {
                        form: Form::Text(_),
                        ..
                    },
                    _,
                ),
                ..,
            ] => {
                let words = words(declaration)?;
                let members = (0..words.len() as i64).collect();
                (Notation::Word(words), members)
            }
            [(low, high)] => {
                let high = high.as_ref().unwrap_or(low);
                let places = self.places(block, low).max(self.places(block, high));
                let mut bound = |term| match places {
                    0 => self.bound(term, scope),
                    _ => self.scaled(term, scope, places),
                };
                let bounds = (bound(low)?, bound(high)?);
                let mut field =
                    self.range(block, name, &(low.span.start..high.span.end), bounds)?;
                field.span = declaration.span.clone();
                if places > 0 {
                    field.notation = Notation::Decimal(places);
                }
                return Ok(field);
            }
            _ => {
                let mut members = Vec::new();
                for (term, high) in choices {
                    let (Expr::Number(member), None) = (self.bound(term, scope)?, high) else {
                        let error =
                            SpecError::new(&term.span, "`|` separates plain numbers or words");
                        return Err(error
                            .suggest("give one range, and cut it with a rule: `require x != 0`"));
                    };
                    members.push(member as i64);
                }
                (Notation::Integer, members)
            }
        };
        members.sort_unstable();
        members.dedup();
        let [low, high] = [members.first(), members.last()]
            .map(|end| Expr::Number(end.map_or(0, |&end| end.into())));
        let field = self.plain_field(block, name, &declaration.span, low, high);
        Ok(Field {
            notation,
            members,
            ..field
        })
    }

    /// A bound of a decimal, in units of its last place.
    fn scaled(&mut self, term: &Term, scope: Scope, places: u32) -> Checked<Expr> {
        if places > MAX_PLACES {
            return Err(SpecError::new(
                &term.span,
                format!("a decimal may have at most {MAX_PLACES} places"),
            ));
        }
        let (value, own) = match term.form {
            Form::Number(digits, own) => (Expr::Number(digits), own),
            _ => match self.decimal(scope.block, term) {
                Some((id, own)) => (Expr::Name(id), own),
                None => (self.bound(term, scope)?, 0),
            },
        };
        let scaled = match places - own {
            0 => value,
            more => value.with(Operator::Multiply, Expr::Number(10_i128.pow(more))),
        };
        self.fitting(scaled, &term.span)
    }

    /// The single decimal that a term names, and its places.
    fn decimal(&self, block: BlockId, term: &Term) -> Option<(FieldId, u32)> {
        let id = self.named(block, term).ok()?;
        match self.fields[id].notation {
            Notation::Decimal(places) if self.fields[id].is_single() => Some((id, places)),
            _ => None,
        }
    }

    fn places(&self, block: BlockId, term: &Term) -> u32 {
        match term.form {
            Form::Number(_, places) => places,
            _ => self.decimal(block, term).map_or(0, |(_, places)| places),
        }
    }
}
