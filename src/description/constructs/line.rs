//! A line of fields, such as `k in 1..9, a[k] in 1..n sorted`.
//!
//! A field has a shape (`single` or `array`), a notation, and any number of modifiers.

use std::sync::Arc;

use super::modifiers::{self, Modifiers, long};
use super::prelude::*;
use super::{array, formula, notations, single, suffix};
use crate::description::syntax::declaration::{Suffix, choice, name_and_lengths};
use crate::description::syntax::term::{condition, sum};
use crate::description::syntax::token::{expected, here, keyword, symbol};
use crate::description::syntax::{hints, pasted};
use crate::description::write::end_line;

pub type ParsedField<'a> = (Declaration<'a>, Modifiers);

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Vec<ParsedField<'a>>> {
    let mut fields = Vec::new();
    loop {
        fields.append(&mut parse_group(input)?);
        let (last, suffix) = (fields.len() - 1, suffix::parse(input)?);
        let joins = suffix.as_ref().is_some_and(|suffix| suffix.joins);
        fields[last].0.suffix = suffix;
        if !joins && !symbol(input, ",") {
            return Ok(fields);
        }
    }
}

/// Parses names that share what follows `in`, as in `n, m in 1..100`.
fn parse_group<'a>(input: &mut Input<'a>) -> Checked<Vec<ParsedField<'a>>> {
    let mut group = match pasted::is_next(input) {
        true => pasted::declarations(input)?,
        false => names_in_range(input)?,
    };
    let (first, last) = (group[0].name, group[group.len() - 1].name);
    let width = keyword(input, "padded").then(|| sum(input)).transpose()?;
    group
        .iter_mut()
        .for_each(|field| field.width.clone_from(&width));
    let modifiers = modifiers::parse(input, last)?;
    if let ([only], true) = (&mut group[..], symbol(&mut { *input }, "=")) {
        symbol(input, "=");
        only.formula = Some(condition(input)?);
    }
    if group.len() > 1 {
        if let Some(row) = group.iter().find(|field| !field.lengths.is_empty()) {
            let hint = "give each name its own `in`; a row usually has a line of its own";
            return fail_with(&row.span, "only single values can share a range", hint);
        }
        if modifiers.iter().any(|modifier| modifier.compares_values()) {
            let message = format!(
                "it is unclear whether `{first}` is compared with `{last}`, or with its other rounds"
            );
            let hint = format!(
                "give each its own range, or write `require {first} != {last}` or `require distinct({first}, {last})`"
            );
            return fail_with(&(group[0].span.start..here(input)), message, hint);
        }
    }
    let complete = |declaration| (declaration, modifiers.clone());
    Ok(group.into_iter().map(complete).collect())
}

fn names_in_range<'a>(input: &mut Input<'a>) -> Checked<Vec<Declaration<'a>>> {
    let mut group = Vec::new();
    while group.is_empty() || symbol(input, ",") {
        group.push(name_and_lengths(input)?);
    }
    if !keyword(input, "in") {
        let last = group[group.len() - 1].name;
        let example = format!("give `{last}` a range, as in `in 1..100`");
        return Err(expected(input, "`in`").suggest(example));
    }
    let mut choices = Vec::new();
    while choices.is_empty() || symbol(input, "|") {
        choices.push(choice(input)?);
    }
    for declaration in &mut group {
        declaration.choices.clone_from(&choices);
    }
    Ok(group)
}

fn declare_field(
    schema: &mut Schema,
    block: BlockId,
    (declaration, modifiers): &ParsedField,
) -> Checked<(FieldId, Modifiers)> {
    hints::refuse_misleading(declaration)?;
    let mut modifiers = modifiers.clone();
    let mut field = match long::Range::of(declaration) {
        Some(range) => {
            let field = range.digits(schema, block, declaration)?;
            modifiers.push(Arc::new(range));
            field
        }
        None => {
            let lengths = array::declare_lengths(schema, block, declaration)?;
            let field = notations::declare(schema, block, declaration)?;
            Field { lengths, ..field }
        }
    };
    if let Some(width) = &declaration.width {
        notations::integer::pad(&mut field, width)?;
    }
    array::limit_grid(schema, &field)?;
    modifiers::declare(schema, &mut field, &modifiers)?;
    let id = schema.add_field(field)?;
    if let Some(formula) = &declaration.formula {
        formula::declare(schema, id, formula)?;
    }
    Ok((id, modifiers))
}

/// Refuses a field whose end a reader could not find.
fn check_end(
    schema: &Schema,
    id: FieldId,
    declaration: &Declaration,
    is_last: bool,
) -> Checked<()> {
    let field = &schema.fields[id];
    let has_range = declaration.lengths.iter().any(|(_, high)| high.is_some());
    let may_be_empty = field.is_word() && schema.interval(&field.lengths[0]).low < 1;
    let message = if declaration.suffix.is_some()
        && (may_be_empty || field.has_spaces() || !field.is_single() && !field.is_word())
    {
        "text in quotes can only follow a single value, or a word that is never empty"
    } else if is_last {
        return Ok(());
    } else if field.has_spaces() {
        "text with spaces must end its line"
    } else if has_range && !field.is_word() {
        "a row whose length is not in the input must end its line"
    } else if has_range && may_be_empty {
        "a word that may be empty must end its line"
    } else {
        return Ok(());
    };
    fail(&declaration.span, message)
}

/// A field in its line.
struct Item {
    id: FieldId,
    modifiers: Modifiers,
    /// The field that holds its length, if that is not in the input.
    length: Option<FieldId>,
    suffix: Option<Suffix>,
}

impl Item {
    #[inline]
    fn read(&self, reader: &mut Reader) -> ReadResult {
        let fields = &reader.schema.fields;
        if let Some(length) = self.length {
            single::read(reader, length, &fields[length], &Modifiers::new())?;
        }
        match &fields[self.id] {
            field if field.is_single() => single::read(reader, self.id, field, &self.modifiers),
            field => array::read(reader, self.id, field, &self.modifiers),
        }
    }
}

pub struct Line {
    /// Never empty.
    items: Vec<Item>,
    is_hidden: bool,
}

impl Line {
    /// Adds the parsed fields to the schema. The line starts with the fields in `before`.
    pub fn declare(
        schema: &mut Schema,
        block: BlockId,
        before: &[FieldId],
        parsed: &[ParsedField],
    ) -> Checked<Self> {
        let plain = |&id: &FieldId| Item {
            id,
            modifiers: Modifiers::new(),
            length: None,
            suffix: None,
        };
        let mut items: Vec<Item> = before.iter().map(plain).collect();
        for (place, entry @ (declaration, _)) in parsed.iter().enumerate() {
            let first = schema.fields.len();
            let (id, modifiers) = declare_field(schema, block, entry)?;
            if schema.fields[id].is_grid() && before.len() + parsed.len() > 1 {
                let message = "a grid takes whole lines, so nothing can share its line";
                return fail(&declaration.span, message);
            }
            check_end(schema, id, declaration, place + 1 == parsed.len())?;
            let (length, suffix) = ((id > first).then_some(first), declaration.suffix.clone());
            items.push(Item {
                id,
                modifiers,
                length,
                suffix,
            });
        }
        let is_hidden = false;
        Ok(Self { items, is_hidden })
    }

    pub fn hide(&mut self, schema: &mut Schema) {
        self.is_hidden = true;
        for id in self
            .items
            .iter()
            .flat_map(|item| item.length.into_iter().chain([item.id]))
        {
            schema.fields[id].is_hidden = true;
        }
    }

    pub fn read(&self, reader: &mut Reader) -> ReadResult {
        if self.is_hidden && reader.values.is_blind {
            return Ok(());
        }
        reader.add_size(self.items.len())?;
        for item in &self.items {
            match &item.suffix {
                None => item.read(reader)?,
                Some(text) => {
                    suffix::read(reader, &reader.schema.fields[item.id], text, |reader| {
                        item.read(reader)
                    })?
                }
            }
        }
        reader.end_line(self.items[self.items.len() - 1].id)
    }

    pub fn write(&self, writer: &mut Writer) {
        let is_shown = !self.is_hidden || writer.shows_hidden;
        let mut text = writer.text.as_mut().filter(|_| is_shown);
        for item in &self.items {
            if let Some(length) = item.length {
                writer.cursor.occurrences[length] += 1;
            }
            let Some(text) = &mut text else {
                writer.cursor.occurrences[item.id] += 1;
                continue;
            };
            let field = &writer.cursor.values.schema.fields[item.id];
            let (extent, values) = writer.cursor.next_occurrence(item.id);
            if field.is_grid() {
                return array::write_grid(field, extent, values, text, writer.holds_line);
            }
            notations::write_row(&field.notation, values, text);
            if let Some(suffix) = &item.suffix {
                suffix::write(suffix, text);
            }
        }
        if let Some(text) = text {
            end_line(text, writer.holds_line);
        }
    }

    pub fn draw(&self, drawer: &mut Drawer) -> DrawResult {
        let fields = &drawer.schema.fields;
        for &Item {
            id,
            ref modifiers,
            length,
            ..
        } in &self.items
        {
            if let Some(length) = length {
                single::draw(drawer, length, &fields[length], &Modifiers::new())?;
            }
            match &fields[id] {
                field if field.is_single() => single::draw(drawer, id, field, modifiers)?,
                field => array::draw(drawer, id, field, modifiers)?,
            }
        }
        Ok(())
    }

    pub fn repair(&self, repairer: &mut Repairer) -> Option<()> {
        if self.is_hidden && repairer.copy.is_blind {
            return Some(());
        }
        let fields = &repairer.schema.fields;
        for &Item {
            id,
            ref modifiers,
            length,
            ..
        } in &self.items
        {
            if let Some(length) = length {
                single::repair(repairer, length, &fields[length])?;
            }
            match &fields[id] {
                field if field.is_single() => single::repair(repairer, id, field)?,
                field => array::repair(repairer, id, field, modifiers)?,
            }
        }
        Some(())
    }
}
