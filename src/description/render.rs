//! Writes values as a judge would: single spaces, and a newline after each line.

use super::values::Cursor;
use super::*;

impl Description {
    pub fn render(&self, values: &Values) -> Vec<u8> {
        let mut text = Vec::with_capacity(4 * values.size());
        self.write_block(TOP, &mut Cursor::new(values), &mut text);
        text
    }

    fn write_block(&self, block: BlockId, cursor: &mut Cursor, text: &mut Vec<u8>) {
        for statement in &self.blocks[block].statements {
            match statement {
                Statement::Line(fields) => self.write_line(fields, cursor, text),
                Statement::Repeat(body) => {
                    (0..cursor.turn()).for_each(|_| self.write_block(*body, cursor, text))
                }
                Statement::Either(branches) => {
                    self.write_block(branches[cursor.turn()], cursor, text)
                }
                Statement::Require(_) | Statement::Distinct { .. } => {}
            }
        }
    }

    fn write_line(&self, fields: &[FieldId], cursor: &mut Cursor, text: &mut Vec<u8>) {
        for &id in fields {
            let field = &self.fields[id];
            let (run, values) = cursor.run(id);
            if field.lengths.len() == 2 {
                for row in 0..run.rows {
                    write_row(
                        &field.notation,
                        &values[row * run.width..][..run.width],
                        text,
                    );
                    end_line(text);
                }
                return;
            }
            write_row(&field.notation, values, text);
        }
        end_line(text);
    }
}

/// Leaves a space after each word, for `end_line` to take back.
#[inline]
fn write_row(notation: &Notation, values: &[i64], text: &mut Vec<u8>) {
    match notation {
        Notation::Unwritten => {}
        Notation::Letter if !values.is_empty() => {
            text.extend(values.iter().map(|&letter| letter as u8));
            text.push(b' ');
        }
        _ => {
            for &value in values {
                notation.write(value, text);
                text.push(b' ');
            }
        }
    }
}

fn end_line(text: &mut Vec<u8>) {
    text.pop_if(|last| *last == b' ');
    text.push(b'\n');
}

impl Notation {
    #[inline]
    fn write(&self, value: i64, text: &mut Vec<u8>) {
        match self {
            Self::Integer | Self::Unwritten => {
                text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes())
            }
            Self::Letter => text.push(value as u8),
            Self::Word(words) => text.extend_from_slice(words[value as usize].as_bytes()),
            Self::Decimal(places) => {
                let (unit, size) = (10_u64.pow(*places), value.unsigned_abs());
                let mut digits = itoa::Buffer::new();
                text.extend((value < 0).then_some(b'-'));
                text.extend_from_slice(digits.format(size / unit).as_bytes());
                text.push(b'.');
                // The added unit supplies the leading zeros.
                text.extend_from_slice(&digits.format(unit + size % unit).as_bytes()[1..]);
            }
        }
    }

    /// One value, for a message.
    pub(super) fn show(&self, value: i64) -> String {
        let mut text = Vec::new();
        self.write(value, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}
