//! `repeat 1..100`: rounds whose number is not in the input. They go on until the end of the file,
//! until the end of their `line`, or with `until "0 0"`, until a line that has those words.

use super::modifiers::Modifiers;
use super::notations::unwritten;
use super::prelude::*;
use super::single;
use crate::description::check::{Checker, Context};
use crate::description::scan::{self, Scanner};
use crate::description::syntax::token::{expected, keyword, quoted};
use crate::description::walk::{Construct, Statement, Walker};

/// The words after `until`. There are none without it.
pub fn parse_last_line(input: &mut Input) -> Checked<Vec<String>> {
    if !keyword(input, "until") {
        return Ok(Vec::new());
    }
    let missing = expected(input, "the last line in quotes").suggest("write `until \"0 0\"`");
    match quoted(input) {
        Some((text, _)) if !text.trim_ascii().is_empty() => {
            Ok(text.split_ascii_whitespace().map(str::to_owned).collect())
        }
        _ => Err(missing),
    }
}

pub struct Uncounted {
    pub count: FieldId,
    /// The repeat of `count` rounds, and its block.
    pub rounds: Box<dyn Construct>,
    pub body: BlockId,
    /// The words of the last line, if there is one.
    pub end: Vec<String>,
}

/// The test that the first fields of a round are not the numbers of the last line.
fn differs_from(schema: &Schema, body: BlockId, first: FieldId, end: &[String]) -> Option<Expr> {
    let mut any: Option<Expr> = None;
    for (id, word) in (first..).zip(end) {
        let is_plain = |field: &&Field| {
            field.block == body && field.is_single() && field.notation == Notation::Integer
        };
        schema.fields.get(id).filter(is_plain)?;
        let differs = Expr::Name(id).with(
            Operator::Unequal,
            Expr::Number(scan::number(word.as_bytes(), 0)?),
        );
        any = Some(
            any.into_iter()
                .fold(differs, |one, other| other.with(Operator::Or, one)),
        );
    }
    any
}

impl Uncounted {
    /// Adds itself to the block of `context`.
    pub fn check(self, checker: &mut Checker, context: &Context) -> Checked<()> {
        let (block, span, schema) = (context.block, &context.line.span, &mut checker.schema);
        if self.end.is_empty() && context.following.iter().any(|line| !line.is_action()) {
            let message = "more input follows, so it is not clear where these rounds end";
            let hint = "give the count a name, or add a last line with `until \"0\"`";
            return fail_with(span, message, hint);
        }
        if let Some(test) = differs_from(schema, self.body, self.count + 1, &self.end) {
            schema.imply(
                self.body,
                test,
                span,
                "a round must not look like the last line",
            )?;
        }
        // The count stands for the line that would usually give it.
        schema.blocks[block].input_statements += 1;
        checker.add_input(block, Statement::Construct(Box::new(self)));
        Ok(())
    }

    fn is_at_end(&self, reader: &Reader) -> bool {
        let mut ahead = reader.scanner;
        if !reader.line.is_begun {
            ahead.skip_space();
        }
        let last_line = self.end.iter().map(String::as_bytes);
        let starts_alike = |ahead: &Scanner| {
            self.end
                .first()
                .is_some_and(|word| word.as_bytes() == ahead.word())
        };
        !ahead.has_word() || starts_alike(&ahead) && ahead.words_left().eq(last_line)
    }

    /// Reads the rounds only to count them. There may be one more than the range allows.
    fn count_rounds(&self, reader: &mut Reader, walker: &Walker) -> ReadResult<usize> {
        let most = reader.values.bounds(&reader.schema.fields[self.count]).1;
        let (mut number, count) = (0, usize::MAX);
        while number as i64 <= most && !self.is_at_end(reader) {
            number += 1;
            reader.add_size(1)?;
            walker.round(reader, self.body, Round { number, count })?;
        }
        Ok(number)
    }
}

impl Construct for Uncounted {
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult {
        if reader.line.is_held && reader.schema.fields[self.count].interval.low < 1 {
            reader.begin_line();
        }
        let start = (reader.scanner, reader.line);
        reader.values.save();
        let count = self.count_rounds(reader, walker);
        reader.values.restore();
        reader.values.release();
        unwritten::push_count(reader, self.count, count?)?;
        (reader.scanner, reader.line) = start;
        self.rounds.read(reader, walker)?;
        for word in &self.end {
            reader.find_word();
            if reader.scanner.word() != word.as_bytes() {
                return reader.fail(format!(
                    "the last line, `{}`, is missing",
                    self.end.join(" ")
                ));
            }
            reader.scanner.at += word.len();
        }
        match self.end.is_empty() {
            true => Ok(()),
            false => reader.end_line(self.count),
        }
    }

    fn write(&self, writer: &mut Writer, walker: &Walker) {
        writer.cursor.occurrences[self.count] += 1;
        self.rounds.write(writer, walker);
        if let (Some(text), false) = (&mut writer.text, self.end.is_empty()) {
            text.extend((self.end.join(" ") + " ").bytes());
            writer.end_line();
        }
    }

    fn draw(&self, drawer: &mut Drawer, walker: &Walker) -> DrawResult {
        single::draw(
            drawer,
            self.count,
            &drawer.schema.fields[self.count],
            &Modifiers::new(),
        )?;
        self.rounds.draw(drawer, walker)
    }

    fn repair(&self, repairer: &mut Repairer, walker: &Walker) -> Option<()> {
        single::repair(repairer, self.count, &repairer.schema.fields[self.count])?;
        self.rounds.repair(repairer, walker)
    }
}
