//! Turns a term into an expression: looks up its names, computes constants and sets up totals.

use crate::description::error::{Checked, Span, SpecError, fail, fail_with};
use crate::description::expr::{BlockId, Expr, FieldId, Operator};
use crate::description::schema::{Fold, Notation, Part, Schema, TOP, VariableKind};
use crate::description::syntax::term::{BARS, Form, MEMBER, TUPLE, Term};

const FUNCTIONS: [&str; 10] = [
    "min", "max", "abs", "gcd", "prime", "len", "sum", "count", "whole", "earlier",
];

const OVERFLOW_HINT: &str =
    "cap it with `min`; only a single value with plain bounds can be longer, as `x in 0..10^100`";

/// The place of a term in the description, which decides what its names mean.
#[derive(Clone, Copy)]
pub struct Scope {
    pub block: BlockId,
    /// How many of `i` and `j` are indices of an element.
    pub axes: usize,
    /// The field whose elements a rule or a total goes over.
    pub over: Option<FieldId>,
    /// How far `i` and `j` lag behind the current element, so that `a[i+1]` is already known.
    pub lag: [i128; 2],
    pub in_total: bool,
    /// Whether `earlier` can be used.
    pub compares_rounds: bool,
}

impl Scope {
    pub fn of(block: BlockId) -> Self {
        Self {
            block,
            axes: 0,
            over: None,
            lag: [0; 2],
            in_total: false,
            compares_rounds: false,
        }
    }
}

pub fn is_total(function: &str, arguments: usize) -> bool {
    arguments == 1 && matches!(function, "sum" | "count" | "min" | "max")
}

fn is_index(term: &Term) -> bool {
    matches!(term.form, Form::Name("i" | "j", _))
}

impl Schema {
    pub fn lookup(&self, block: BlockId, name: &str) -> Option<FieldId> {
        self.fields
            .iter()
            .rposition(|field| field.name == name && self.encloses(field.block, block))
    }

    /// The field that `term` names, which must be a name without subscripts.
    pub fn named(&self, block: BlockId, term: &Term) -> Checked<FieldId> {
        match &term.form {
            Form::Name(name, subscripts) if subscripts.is_empty() => {
                self.find(block, name, &term.span)
            }
            _ => fail(&term.span, "expected a plain name"),
        }
    }

    fn find(&self, block: BlockId, name: &str, span: &Span) -> Checked<FieldId> {
        self.lookup(block, name).ok_or_else(|| {
            if self.lookup_variable(block, name).is_some() {
                return SpecError::new(span, format!("`{name}` is not a value of the input"));
            }
            if self.variables.iter().any(|variable| variable.name == name) {
                return SpecError::new(span, format!("`{name}` belongs to a block that has ended"))
                    .suggest("declare it before that block");
            }
            if self.fields.iter().any(|field| field.name == name) {
                return SpecError::new(span, format!("`{name}` belongs to a block that has ended"))
                    .suggest(format!(
                        "indent this line into that block, or use `sum({name})`"
                    ));
            }
            let visible = self
                .fields
                .iter()
                .filter(|field| self.encloses(field.block, block));
            let names: Vec<&str> = visible.map(|field| field.name.as_str()).collect();
            let known = match names.len() {
                0 => String::new(),
                _ => format!("the names so far are `{}`; ", names.join("`, `")),
            };
            SpecError::new(span, format!("`{name}` is not a name that comes earlier"))
                .suggest(known + "to refer to a later one, add a `require` after it")
                .or_nearest(name, names)
        })
    }

    /// Resolves a term that must fit 64 bits in every input.
    pub fn bound(&mut self, term: &Term, scope: Scope) -> Checked<Expr> {
        let expr = self.resolve(term, scope)?;
        self.within_64_bits(expr, &term.span)
    }

    pub fn within_64_bits(&self, expr: Expr, span: &Span) -> Checked<Expr> {
        let interval = self.interval(&expr);
        if interval.low < i64::MIN.into() || interval.high > i64::MAX.into() {
            return fail_with(span, "this can overflow 64 bits", OVERFLOW_HINT);
        }
        Ok(expr)
    }

    /// The scope of a rule or a total. It goes over the last row that it names as `a` or as `a[i]`.
    pub fn elementwise(&self, block: BlockId, term: &Term) -> Scope {
        let in_repeat = self.nearest_repeat(block).is_some();
        let mut uses = Vec::new();
        let enters = |name: &str, arguments| {
            !matches!(name, "len" | "whole" | BARS) && !is_total(name, arguments)
        };
        let mut wholes: Vec<&Term> = Vec::new();
        for part in term.parts(enters) {
            wholes.extend(self.whole_sides(block, part).unwrap_or_default());
            if let Form::Name(name, key) = &part.form
                && self.lookup_variable(block, name).is_some()
            {
                wholes.extend(key.iter().filter(|item| self.named(block, item).is_ok()));
            }
            if let Form::Name(name, subscripts) = &part.form
                && !wholes.iter().any(|&whole| std::ptr::eq(whole, part))
                && let Some(id) = self.lookup(block, name)
                && !self.fields[id].is_single()
            {
                let free = |part: &Term| is_index(part) && self.named(block, part).is_err();
                let indexed = part.parts(|_, _| true).into_iter().any(free);
                // In a repeat, `i` in an outer row's subscript is the number of the round.
                let own = self.fields[id].block == block || !in_repeat;
                if subscripts.is_empty() || indexed && own {
                    uses.push((id, subscripts));
                }
            }
        }
        let over = uses.iter().map(|&(id, _)| id).max();
        let mut lag = [0; 2];
        for (_, subscripts) in uses.iter().filter(|&&(id, _)| Some(id) == over) {
            for (lag, subscript) in lag.iter_mut().zip(*subscripts) {
                if let Form::Binary(Operator::Add, sides) = &subscript.form
                    && let (true, Form::Number(ahead, 0)) = (is_index(&sides[0]), &sides[1].form)
                {
                    *lag = (*lag).max(*ahead);
                }
            }
        }
        let axes = over.map_or(0, |id| self.fields[id].lengths.len());
        Scope {
            axes,
            over,
            lag,
            ..Scope::of(block)
        }
    }

    pub fn resolve(&mut self, term: &Term, scope: Scope) -> Checked<Expr> {
        let span = &term.span;
        match &term.form {
            Form::Number(number, 0) => Ok(Expr::Number(*number)),
            Form::Number(..) => fail(
                span,
                "a decimal can only be a whole bound, as in `0.0..1.0`",
            ),
            Form::Text(_) => fail(
                span,
                "quoted text can only be compared with a word or a character",
            ),
            Form::Name(name, subscripts) => self.reference(name, subscripts, span, scope),
            Form::Call(name, arguments) => self.call(name, arguments, span, scope),
            Form::Binary(operator, sides) if self.whole_sides(scope.block, term).is_some() => {
                self.compare_wholes(scope.block, *operator, sides)
            }
            Form::Binary(operator, sides) => {
                let mut side = |own: &Term, other: &Term| match (&own.form, &other.form) {
                    (Form::Text(text), Form::Name(name, _)) if operator.compares() => {
                        let id = self.find(scope.block, name, &other.span)?;
                        self.literal(text, id, &own.span, scope)
                    }
                    _ => self.resolve(own, scope),
                };
                let (left, right) = (side(&sides[0], &sides[1])?, side(&sides[1], &sides[0])?);
                match (&left, operator, &right) {
                    (_, Operator::Divide | Operator::Remainder, Expr::Number(0)) => {
                        fail(span, "this divides by zero")
                    }
                    (Expr::Number(_), Operator::Power, Expr::Number(..0)) => {
                        fail(span, "an exponent must not be negative")
                    }
                    (Expr::Number(left), _, Expr::Number(right))
                        if operator.apply(*left, *right).is_none() =>
                    {
                        fail_with(span, "this overflows 64 bits", OVERFLOW_HINT)
                    }
                    _ => Ok(left.with(*operator, right)),
                }
            }
        }
    }

    /// The value that `text` has in a field.
    fn literal(&self, text: &str, id: FieldId, span: &Span, scope: Scope) -> Checked<Expr> {
        let field = &self.fields[id];
        let value = match (&field.notation, text.as_bytes()) {
            (Notation::Letter, &[letter]) => Some(letter.into()),
            // A total goes over every branch, and only some of them have the word.
            (Notation::Word(words), _) => {
                let place = words.iter().position(|word| word == text);
                place
                    .map(|place| place as i128)
                    .or(scope.in_total.then_some(-1))
            }
            _ => None,
        };
        value.map(Expr::Number).ok_or_else(|| {
            SpecError::new(span, format!("no value of `{}` is {text:?}", field.name))
        })
    }

    fn reference(
        &mut self,
        name: &str,
        subscripts: &[Term],
        span: &Span,
        scope: Scope,
    ) -> Checked<Expr> {
        if let Some(id) = self.lookup_variable(scope.block, name) {
            let key = subscripts.iter().map(|item| self.key_item(item, scope));
            let key = key.collect::<Checked<_>>()?;
            return self.use_variable(id, key, span);
        }
        let index = |axis: usize| Expr::Index(axis).plus(-scope.lag[axis]);
        if subscripts.is_empty() && self.lookup(scope.block, name).is_none() {
            match (name, scope.axes, self.nearest_repeat(scope.block)) {
                ("i", 1.., _) => return Ok(index(0)),
                ("j", 2, _) => return Ok(index(1)),
                ("i", 0, Some(repeat)) => return Ok(Expr::Round(repeat)),
                _ => {}
            }
        }
        let id = self.find(scope.block, name, span)?;
        let axes = self.fields[id].lengths.len();
        if let Notation::Decimal(_) = self.fields[id].notation {
            let message = format!("`{name}` is a decimal, and expressions hold only integers");
            let hint = format!("it can be a whole bound, as in `{name}..1.0`");
            return fail_with(span, message, hint);
        }
        if self.fields[id].modifiers.is_number && subscripts.is_empty() {
            let message = format!("`{name}` can be beyond 64 bits, so it can only be compared");
            let hint = format!("write a rule such as `require {name} <= y`, or use `len({name})`");
            return fail_with(span, message, hint);
        }
        match subscripts.len() {
            0 if axes == 0 => Ok(Expr::Name(id)),
            0 if axes <= scope.axes => Ok(Expr::Element(id, (0..axes).map(index).collect())),
            given if given == axes => {
                let mut resolved = Vec::new();
                for subscript in subscripts {
                    resolved.push(self.resolve(subscript, scope)?);
                    if let Some(Expr::Number(..1)) = resolved.last() {
                        return fail(&subscript.span, "elements are counted from 1");
                    }
                }
                Ok(Expr::Element(id, resolved))
            }
            _ if axes == 0 => fail(span, format!("`{name}` is one value, and has no elements")),
            _ => {
                let first = name.to_owned() + &"[1]".repeat(axes);
                let hint =
                    format!("write `{first}`, `len({name})`, `sum({name})` or `max({name})`");
                fail_with(span, format!("`{name}` holds many values"), hint)
            }
        }
    }

    /// In a key, the plain name of a word stands for the whole word.
    fn key_item(&mut self, item: &Term, scope: Scope) -> Checked<Expr> {
        let is_whole = match self.named(scope.block, item) {
            Ok(id)
                if Some(id) == scope.over
                    || !self.fields[id].is_word() && !self.fields[id].is_single() =>
            {
                let name = &self.fields[id].name;
                let hint = format!(
                    "write `{name}[i]` in a line that is indented under the row, or `whole({name})`"
                );
                return fail_with(&item.span, format!("`{name}` holds many values"), hint);
            }
            Ok(id) => self.fields[id].is_word(),
            Err(_) => matches!(item.form, Form::Text(_) | Form::Call("whole", _)),
        };
        match is_whole {
            true => self.whole(scope.block, item),
            false => self.resolve(item, scope),
        }
    }

    fn call(&mut self, name: &str, arguments: &[Term], span: &Span, scope: Scope) -> Checked<Expr> {
        if let (
            "len" | BARS,
            [
                set @ Term {
                    form: Form::Name(_, key),
                    ..
                },
            ],
        ) = (name, arguments)
            && let Ok(id) = self.named_variable(scope.block, set)
            && key.is_empty()
            && self.variables[id].kind != VariableKind::Number
        {
            return Ok(Expr::Variable(id));
        }
        match (name, arguments) {
            (MEMBER, [entry]) => {
                self.named_variable(scope.block, entry)?;
                self.resolve(entry, scope)
            }
            (TUPLE, _) => fail(
                span,
                "several values in brackets can only be a key of a set",
            ),
            (BARS, [inner]) => {
                let is_row = |id: FieldId| {
                    !self.fields[id].is_single() && !self.fields[id].modifiers.is_number
                };
                let name = if self.named(scope.block, inner).is_ok_and(is_row) {
                    "len"
                } else {
                    "abs"
                };
                self.call(name, arguments, span, scope)
            }
            ("abs", [inner]) => Ok(Expr::Abs(Box::new(self.resolve(inner, scope)?))),
            ("prime", [inner]) => Ok(Expr::Prime(Box::new(self.resolve(inner, scope)?))),
            ("len", [row]) => match &self.fields[self.named(scope.block, row)?].lengths[..] {
                [length @ (Expr::Name(_) | Expr::Number(_))] => Ok(length.clone()),
                _ => fail(
                    span,
                    "`len` takes a row or a word whose length is a name, a number or a range",
                ),
            },
            ("sum" | "count", [inner]) => self.total(Fold::Sum, inner, scope),
            ("min", [inner]) => self.total(Fold::Min, inner, scope),
            ("max", [inner]) => self.total(Fold::Max, inner, scope),
            ("gcd", [_]) => fail(span, "`gcd` takes two or more arguments"),
            ("min" | "max" | "gcd", [first, rest @ ..]) => {
                let operator = match name {
                    "min" => Operator::Min,
                    "max" => Operator::Max,
                    _ => Operator::Gcd,
                };
                let first = self.resolve(first, scope)?;
                rest.iter().try_fold(first, |best, next| {
                    Ok(best.with(operator, self.resolve(next, scope)?))
                })
            }
            ("whole", _) => fail(span, "`whole(…)` can only be one side of a comparison"),
            ("earlier", [inner]) => {
                let id = self.named(scope.block, inner)?;
                self.resolve(inner, Scope::of(scope.block))?;
                let is_in_round =
                    self.fields[id].block == scope.block && self.count(scope.block).is_some();
                if !scope.compares_rounds || !is_in_round {
                    return fail(
                        span,
                        "`earlier(x)` is for a rule in a repeat, where x is on a line of that repeat",
                    );
                }
                Ok(Expr::Earlier(id))
            }
            ("distinct", _) => fail(span, "`distinct(…)` must be a rule by itself"),
            _ if FUNCTIONS.contains(&name) => fail(span, format!("`{name}` takes one argument")),
            // `n(n-1)` is a product.
            (_, [inner]) if self.lookup(scope.block, name).is_some() => Ok(self
                .reference(name, &[], span, scope)?
                .times(self.resolve(inner, scope)?)),
            _ => Err(SpecError::new(span, format!("`{name}` is not a function"))
                .suggest(format!("the functions are `{}`", FUNCTIONS.join("`, `")))
                .or_nearest(name, FUNCTIONS)),
        }
    }

    /// Sets up a `sum`, `count`, `min` or `max` over a row or over repeats.
    fn total(&mut self, fold: Fold, inner: &Term, outer: Scope) -> Checked<Expr> {
        if outer.in_total {
            return fail(&inner.span, "one total cannot be taken within another");
        }
        let parts = self.parts_of_total(inner, outer.block)?;
        let has_many = |block, part: &Part| {
            let field = &self.fields[part.field];
            let mut blocks = self.between(block, field.block);
            let is_repeated = blocks.any(|block| self.count(block).is_some());
            self.encloses(block, field.block) && (is_repeated || !field.is_single())
        };
        // If a name has one value here, as `n` has in a test, its total is over the outer repeat.
        let scope = self
            .outward(outer.block)
            .find(|&block| parts.iter().any(|part| has_many(block, part)))
            .unwrap_or(TOP);
        Ok(self.add_total(fold, scope, parts))
    }

    /// The names in a total may belong to any block within `outer`, and to several branches at once.
    fn parts_of_total(&mut self, inner: &Term, outer: BlockId) -> Checked<Vec<Part>> {
        let mut parts = Vec::new();
        let mut error = SpecError::new(&inner.span, "a total needs a name to go over");
        for block in outer..self.blocks.len() {
            if !self.encloses(outer, block) {
                continue;
            }
            let mut scope = self.elementwise(block, inner);
            scope.in_total = true;
            let term = match self.resolve(inner, scope) {
                Ok(term) => term,
                Err(failure) => {
                    if block == outer || failure.span.start >= error.span.start {
                        error = failure;
                    }
                    continue;
                }
            };
            let is_here = |&id: &FieldId| block == outer || self.fields[id].block == block;
            let Some(field) = term.fields().max().filter(is_here) else {
                continue;
            };
            if scope.over != (!self.fields[field].is_single()).then_some(field) {
                let message = "a total must go over each value of the last name in it";
                return fail(&inner.span, message);
            }
            // A term is added as soon as its element is read, when later elements are unknown.
            let is_fixed =
                |subscript: &Expr| !subscript.uses_index() && *subscript != Expr::Number(1);
            let looks_ahead = |part: &Expr| matches!(part, Expr::Element(id, at) if *id == field && at.iter().all(is_fixed));
            if term.parts().into_iter().any(looks_ahead) {
                let message = "a total over a row cannot use one fixed element of that row, \
                               except the first; try a rule without a total, such as `a[i] <= a[n]`";
                return fail(&inner.span, message);
            }
            parts.push(Part {
                field,
                interval: self.interval(&term),
                is_value: term == Expr::Name(field) || term.is_each_of(field),
                term,
            });
        }
        match parts.is_empty() {
            true => Err(error),
            false => Ok(parts),
        }
    }
}
