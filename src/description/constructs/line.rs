//! A line of fields, such as `k in 1..9, a[k] in 1..n sorted`.
//!
//! A field has a shape (`single` or `array`), a notation, and any number of modifiers.

use std::sync::Arc;

use super::modifiers::{self, Modifiers, long};
use super::prelude::*;
use super::{array, notations, single};
use crate::description::syntax::declaration::{choice, name_and_lengths};
use crate::description::syntax::hints;
use crate::description::syntax::token::{expected, here, keyword, symbol};
use crate::description::write::end_line;

pub type ParsedField<'a> = (Declaration<'a>, Modifiers);

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Vec<ParsedField<'a>>> {
    let mut fields = parse_group(input)?;
    while symbol(input, ",") {
        fields.append(&mut parse_group(input)?);
    }
    Ok(fields)
}

/// Parses names that share what follows `in`, as in `n, m in 1..100`.
fn parse_group<'a>(input: &mut Input<'a>) -> Checked<Vec<ParsedField<'a>>> {
    let mut group = Vec::new();
    while group.is_empty() || symbol(input, ",") {
        group.push(name_and_lengths(input)?);
    }
    let (first, last) = (group[0].name, group[group.len() - 1].name);
    if !keyword(input, "in") {
        let example = format!("give `{last}` a range, as in `in 1..100`");
        return Err(expected(input, "`in`").suggest(example));
    }
    let mut choices = Vec::new();
    while choices.is_empty() || symbol(input, "|") {
        choices.push(choice(input)?);
    }
    let modifiers = modifiers::parse(input, last)?;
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
    let complete = |mut declaration: Declaration<'a>| {
        declaration.choices.clone_from(&choices);
        (declaration, modifiers.clone())
    };
    Ok(group.into_iter().map(complete).collect())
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
    array::limit_grid(schema, &field)?;
    modifiers::declare(schema, &mut field, &modifiers)?;
    Ok((schema.add_field(field)?, modifiers))
}

pub struct Line {
    /// Never empty.
    fields: Vec<(FieldId, Modifiers)>,
}

impl Line {
    /// Adds the parsed fields to the schema. The line starts with the fields in `before`.
    pub fn declare(
        schema: &mut Schema,
        block: BlockId,
        before: &[FieldId],
        parsed: &[ParsedField],
    ) -> Checked<Self> {
        let mut fields: Vec<_> = before.iter().map(|&id| (id, Modifiers::new())).collect();
        for (place, entry @ (declaration, _)) in parsed.iter().enumerate() {
            let first = schema.fields.len();
            let (id, modifiers) = declare_field(schema, block, entry)?;
            let field = &schema.fields[id];
            if field.is_grid() && before.len() + parsed.len() > 1 {
                let message = "a grid takes whole lines, so nothing can share its line";
                return fail(&declaration.span, message);
            }
            // A length that is not in the input is an extra field before its row.
            if id > first {
                let is_last = place + 1 == parsed.len();
                if field.notation != Notation::Letter && !is_last {
                    let message = "a row whose length is not in the input must end its line";
                    return fail(&declaration.span, message);
                }
                if schema.fields[first].interval.low < 1 && !is_last {
                    let message = "a word that may be empty must end its line";
                    return fail(&declaration.span, message);
                }
                fields.push((first, Modifiers::new()));
            }
            fields.push((id, modifiers));
        }
        Ok(Self { fields })
    }

    pub fn read(&self, reader: &mut Reader) -> ReadResult {
        reader.add_size(self.fields.len())?;
        for &(id, ref modifiers) in &self.fields {
            match &reader.schema.fields[id] {
                field if field.is_single() => single::read(reader, id, field, modifiers)?,
                field => array::read(reader, id, field, modifiers)?,
            }
        }
        reader.end_line(self.fields[self.fields.len() - 1].0)
    }

    pub fn write(&self, writer: &mut Writer) {
        let Some(text) = &mut writer.text else {
            return self
                .fields
                .iter()
                .for_each(|&(id, _)| writer.cursor.occurrences[id] += 1);
        };
        for &(id, _) in &self.fields {
            let field = &writer.cursor.values.schema.fields[id];
            let (extent, values) = writer.cursor.next_occurrence(id);
            if field.is_grid() {
                return array::write_grid(field, extent, values, text, writer.holds_line);
            }
            notations::write_row(&field.notation, values, text);
        }
        end_line(text, writer.holds_line);
    }

    pub fn draw(&self, drawer: &mut Drawer) -> DrawResult {
        for &(id, ref modifiers) in &self.fields {
            match &drawer.schema.fields[id] {
                field if field.is_single() => single::draw(drawer, id, field, modifiers)?,
                field => array::draw(drawer, id, field, modifiers)?,
            }
        }
        Ok(())
    }

    pub fn repair(&self, repairer: &mut Repairer) -> Option<()> {
        for &(id, ref modifiers) in &self.fields {
            match &repairer.schema.fields[id] {
                field if field.is_single() => single::repair(repairer, id, field)?,
                field => array::repair(repairer, id, field, modifiers)?,
            }
        }
        Some(())
    }
}
