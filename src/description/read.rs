//! Reads an input against a description, and finds the first rule that it breaks.

use super::fault::{Broken, Fault, element};
use super::scan::{self, Scanner};
use super::*;
use crate::model::text::{count, quote};

type Reading<T = ()> = Result<T, Fault>;

pub fn read<'a>(description: &'a Description, text: &[u8]) -> Result<Values<'a>, InputError> {
    let mut reader = Reader {
        description,
        scanner: Scanner::new(text),
        values: Values::new(description),
        line_begun: false,
        work: 0,
    };
    match reader.input() {
        Ok(()) => Ok(reader.values),
        Err(fault) => Err(fault.explain(description, reader.scanner, reader.line_begun)),
    }
}

struct Reader<'a, 't> {
    description: &'a Description,
    scanner: Scanner<'t>,
    values: Values<'a>,
    /// Blank lines are skipped at a line's first word, so a line of empty rows takes nothing.
    line_begun: bool,
    /// Values and rounds so far. Rounds count because they can be empty.
    work: usize,
}

impl Reader<'_, '_> {
    fn broken<T>(&self, rule: String) -> Reading<T> {
        Err(Fault {
            at: self.scanner.at,
            kind: Broken::Rule(rule),
        })
    }

    fn input(&mut self) -> Reading {
        if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = self.scanner.text {
            return self.broken("the file is UTF-16; save it as UTF-8 or ASCII".into());
        }
        self.block(TOP)?;
        self.scanner.skip_space();
        match self.scanner.word() {
            [] => Ok(()),
            word => self.broken(format!(
                "the input must end here, but goes on with `{}`",
                quote(word, 24)
            )),
        }
    }

    fn spend(&mut self, work: usize) -> Reading {
        self.work += work;
        match self.work > MAX_VALUES {
            true => self.broken(format!("an input may hold at most {MAX_VALUES} values")),
            false => Ok(()),
        }
    }

    fn block(&mut self, block: BlockId) -> Reading {
        let description = self.description;
        for (place, statement) in description.blocks[block].statements.iter().enumerate() {
            match statement {
                Statement::Line(fields) => self.line(fields)?,
                Statement::Repeat(body) => self.repeat(*body)?,
                Statement::Either(branches) => self.either(branches)?,
                Statement::Require(rule) => self.require(&description.rules[*rule])?,
                Statement::Distinct { fields, text } => {
                    if !self.values.is_new(block, place, fields) {
                        return self.broken(format!(
                            "this repeats an earlier round, which breaks {text}"
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    fn require(&mut self, rule: &Rule) -> Reading {
        if self.values.holds(rule) {
            return Ok(());
        }
        let [i, j] = self.values.index;
        let detail = match (rule.over, &rule.test) {
            (Some(over), _) => format!(" at {}", element(&self.description.fields[over], [i, j])),
            (None, Expr::Binary(_, sides)) => {
                let total = sides.iter().find(|side| matches!(side, Expr::Tally(_)));
                let total = total.and_then(|total| self.values.eval(total));
                total.map_or(String::new(), |total| format!(": the total is {total}"))
            }
            _ => String::new(),
        };
        self.broken(format!("the input breaks {}{detail}", rule.text))
    }

    fn repeat(&mut self, body: BlockId) -> Reading {
        let Some(count) = self
            .description
            .count(body)
            .and_then(|count| self.values.length(count))
        else {
            return self.broken(format!("a count must be from 0 to {MAX_COUNT}"));
        };
        self.spend(count)?;
        self.values.turns.push(count);
        for number in 1..=count {
            self.values.enter(body, number, count);
            self.block(body)?;
        }
        match self
            .description
            .graph(body)
            .and_then(|graph| graph.flaw(&self.values, count))
        {
            Some(flaw) => self.broken(flaw),
            None => Ok(()),
        }
    }

    /// Takes the first branch that fits, or else blames the one that came furthest.
    fn either(&mut self, branches: &[BlockId]) -> Reading {
        let start = self.scanner.at;
        let mut outcome = Ok(());
        self.values.save();
        for (turn, &branch) in branches.iter().enumerate() {
            self.values.turns.push(turn);
            self.values.enter(branch, 1, 1);
            let Err(fault) = self.block(branch) else {
                outcome = Ok(());
                break;
            };
            if !outcome
                .as_ref()
                .is_err_and(|furthest: &Fault| furthest.at > fault.at)
            {
                outcome = Err(fault);
            }
            self.values.restore();
            (self.scanner.at, self.line_begun) = (start, false);
        }
        self.values.release();
        if let Err(fault) = &mut outcome {
            self.scanner.skip_space();
            if let (true, word @ [_, ..]) = (fault.at == self.scanner.at, self.scanner.word()) {
                fault.kind = Broken::Rule(format!(
                    "no branch of `either` starts with `{}`",
                    quote(word, 24)
                ));
            }
        }
        outcome
    }

    fn line(&mut self, fields: &[FieldId]) -> Reading {
        self.spend(fields.len())?;
        for &id in fields {
            let field = &self.description.fields[id];
            if field.is_single() {
                let value = self.value(id, field, self.values.bounds(field))?;
                self.values.push(id, value);
            } else {
                self.elements(id, field)?;
            }
            if field.distinct || field.balanced || field.order.is_some() || !field.once.is_empty() {
                self.compare(id, field)?;
            }
        }
        self.end_line(fields[fields.len() - 1])
    }

    #[inline]
    fn end_line(&mut self, last: FieldId) -> Reading {
        match std::mem::take(&mut self.line_begun) && self.scanner.has_word() {
            true => Err(Fault {
                at: self.scanner.at,
                kind: Broken::LineEnd(last),
            }),
            false => Ok(()),
        }
    }

    #[inline]
    fn find_word(&mut self) {
        if std::mem::replace(&mut self.line_begun, true) {
            self.scanner.has_word();
        } else {
            self.scanner.skip_space();
        }
    }

    fn elements(&mut self, id: FieldId, field: &Field) -> Reading {
        let Some(run) = self.values.begin(id) else {
            return self.broken(format!(
                "{} has a length that is negative or too large",
                field.name
            ));
        };
        self.spend(run.rows * run.width.max(1))?;
        let (vary, mut bounds) = (field.bounds_vary(), self.values.bounds(field));
        for row in 0..run.rows {
            if field.notation == Notation::Letter && run.width > 0 {
                self.letters(id, field, row, run.width)?;
            } else {
                for column in 0..run.width {
                    self.values.point(field, row, column);
                    if vary {
                        bounds = self.values.bounds(field);
                    }
                    let value = self.value(id, field, bounds)?;
                    self.values.push(id, value);
                }
            }
            if field.lengths.len() == 2 {
                self.end_line(id)?;
            }
        }
        Ok(())
    }

    fn letters(&mut self, id: FieldId, field: &Field, row: usize, width: usize) -> Reading {
        self.find_word();
        let word = self.scanner.word();
        if word.len() != width {
            let name = match field.lengths.len() {
                2 => format!("row {} of {}", row + 1, field.name),
                _ => field.name.clone(),
            };
            return self.broken(format!(
                "{name} has {}, but must have {width}",
                count(word.len() as u64, "character")
            ));
        }
        let mut allowed = [false; 256];
        for letter in field
            .members
            .iter()
            .map(|&member| member as u8)
            .chain(field.once.iter().copied())
        {
            allowed[usize::from(letter)] = true;
        }
        for (column, &letter) in word.iter().enumerate() {
            self.values.point(field, row, column);
            if !allowed[usize::from(letter)] {
                let (name, shown) = (element(field, self.values.index), quote(&[letter], 4));
                return self.broken(format!(
                    "{name} is `{shown}`, which is not one of its characters"
                ));
            }
            self.values.push(id, letter.into());
        }
        self.scanner.at += width;
        Ok(())
    }

    #[inline]
    fn value(&mut self, id: FieldId, field: &Field, (low, high): (i64, i64)) -> Reading<i64> {
        self.find_word();
        let quick =
            matches!(field.notation, Notation::Integer).then(|| self.scanner.short_integer());
        match quick.flatten().or_else(|| self.any_value(id, field)) {
            Some((value, length))
                if (low..=high).contains(&value)
                    && (field.members.is_empty()
                        || field.members.binary_search(&value).is_ok()) =>
            {
                self.scanner.at += length;
                Ok(value)
            }
            _ => Err(Fault {
                at: self.scanner.at,
                kind: Broken::Value(id, self.values.index, (low, high)),
            }),
        }
    }

    /// The value that starts here, and how many bytes it takes.
    fn any_value(&self, id: FieldId, field: &Field) -> Option<(i64, usize)> {
        let word = self.scanner.word();
        let value = match &field.notation {
            Notation::Word(words) => {
                words.iter().position(|known| known.as_bytes() == word)? as i64
            }
            Notation::Decimal(places) => scan::number(word, *places)?.try_into().ok()?,
            Notation::Unwritten => {
                return Some((
                    self.scanner
                        .row_length(&self.description.fields[id + 1].notation)
                        as i64,
                    0,
                ));
            }
            _ => scan::number(word, 0)?.try_into().ok()?,
        };
        Some((value, word.len()))
    }

    /// Checks `sorted`, `descending`, `distinct`, `balanced` and `once`, once all the values are in.
    fn compare(&self, id: FieldId, field: &Field) -> Reading {
        let round = self.values.rounds[field.block];
        let values = match field.is_single() {
            true if round.number < round.count => return Ok(()),
            true => self.values.tail(id, round.count),
            false => self.values.latest(id),
        };
        let (name, show) = (&field.name, |value| field.notation.show(value));
        if let Some(order) = field.order {
            let (wrong, word) = match order {
                Order::Ascending => (std::cmp::Ordering::Greater, "sorted"),
                Order::Descending => (std::cmp::Ordering::Less, "descending"),
            };
            if let Some(pair) = values
                .windows(2)
                .find(|pair| pair[0].cmp(&pair[1]) == wrong)
            {
                return self.broken(format!(
                    "{name} must be {word}, but {} comes after {}",
                    show(pair[1]),
                    show(pair[0])
                ));
            }
        }
        if field.distinct {
            let mut sorted = values.to_vec();
            sorted.sort_unstable();
            if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                return self.broken(format!(
                    "{name} must be distinct, but has {} twice",
                    show(pair[0])
                ));
            }
        }
        if field.balanced
            && let Some(place) = brackets::unmatched(values)
        {
            return self.broken(format!(
                "{name} must be balanced, but the `{}` at {name}[{}] has no match",
                show(values[place]),
                place + 1
            ));
        }
        for &letter in &field.once {
            let times = values
                .iter()
                .filter(|&&value| value == i64::from(letter))
                .count();
            if times != 1 {
                return self.broken(format!(
                    "{name} must have `{}` once, but has it {times} times",
                    letter as char
                ));
            }
        }
        Ok(())
    }
}
