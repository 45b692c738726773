//! Reads an input line by line. Extra white space, any line ending and a BOM are allowed.

use std::ops::RangeInclusive;

use crate::input::{InputError, InputErrorKind};
use crate::model::text::{BYTE_ORDER_MARK, quote};

/// A number's name in the statement, and its bounds.
pub type Field = (&'static str, RangeInclusive<u32>);

pub struct Reader<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8]) -> Result<Self, InputError> {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let reader = Self { text, at: 0 };
        if text.starts_with(b"\xFF\xFE") || text.starts_with(b"\xFE\xFF") {
            return Err(reader.error("the file is UTF-16; save it as UTF-8 or ASCII"));
        }
        Ok(reader)
    }

    /// Reads the next line that is not blank, which must hold exactly these numbers.
    #[inline]
    pub fn numbers<const K: usize>(&mut self, fields: &[Field; K]) -> Result<[u32; K], InputError> {
        self.start_line(fields[0].0)?;
        match self.fast_numbers(fields) {
            Some(values) => Ok(values),
            None => self.any_numbers(fields),
        }
    }

    /// Reads a line as judges write it: at most 16 bytes with its end, single spaces, and numbers
    /// of at most four digits, all in bounds. Any other line is left for `any_numbers`.
    ///
    /// A loop over digits mispredicts wherever the width of a number changes. Here one mask gives
    /// the ends of all the numbers, and no branch depends on a width.
    #[inline]
    fn fast_numbers<const K: usize>(&mut self, fields: &[Field; K]) -> Option<[u32; K]> {
        let window: &[u8; 20] = self.text.get(self.at..)?.first_chunk()?;
        let mut ends =
            non_digits(*window.first_chunk()?) | non_digits(*window[8..].first_chunk()?) << 8;
        let mut values = [0; K];
        let mut start = 0;
        for (index, (_, bounds)) in fields.iter().enumerate() {
            if ends == 0 {
                return None;
            }
            let end = ends.trailing_zeros() as usize;
            let width = end - start;
            let separated = match window[end] {
                b' ' => index + 1 < K,
                b'\n' | b'\r' => index + 1 == K,
                _ => false,
            };
            if !separated || !(1..=4).contains(&width) {
                return None;
            }
            values[index] = decimal(*window[start..].first_chunk()?, width);
            if !(*bounds.start()..=*bounds.end()).contains(&values[index]) {
                return None;
            }
            ends &= ends - 1;
            start = end + 1;
        }
        self.at += start - 1;
        Some(values)
    }

    #[inline(never)]
    fn any_numbers<const K: usize>(&mut self, fields: &[Field; K]) -> Result<[u32; K], InputError> {
        let mut values = [0; K];
        for (value, field) in values.iter_mut().zip(fields) {
            *value = self.number(field)?;
        }
        self.end_line(fields[K - 1].0)?;
        Ok(values)
    }

    /// Reads the next line that is not blank, without the blanks around it.
    pub fn line(&mut self, name: &str) -> Result<&'a [u8], InputError> {
        self.start_line(name)?;
        let rest = &self.text[self.at..];
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.at += length;
        Ok(rest[..length].trim_ascii_end())
    }

    /// Checks that only blank space is left. `last` names what should have ended the input.
    pub fn finish(mut self, last: impl FnOnce() -> String) -> Result<(), InputError> {
        self.skip(u8::is_ascii_whitespace);
        if self.at == self.text.len() {
            return Ok(());
        }
        Err(self.error(format!(
            "the input must end after {}, but goes on with `{}`",
            last(),
            self.shown_token()
        )))
    }

    /// An error on the line that was read last.
    #[cold]
    pub fn error(&self, rule: impl Into<String>) -> InputError {
        // A lone CR ends a line too, as it does in editors.
        let breaks = memchr::memchr2_iter(b'\n', b'\r', &self.text[..self.at])
            .filter(|&at| self.text[at] == b'\n' || self.text.get(at + 1) != Some(&b'\n'))
            .count();
        InputError {
            line: Some(breaks + 1),
            rule: rule.into(),
            kind: InputErrorKind::Content,
        }
    }

    #[inline]
    fn skip(&mut self, skipped: impl Fn(&u8) -> bool) {
        while self.text.get(self.at).is_some_and(&skipped) {
            self.at += 1;
        }
    }

    #[inline]
    fn start_line(&mut self, first: &str) -> Result<(), InputError> {
        self.skip(u8::is_ascii_whitespace);
        if self.at == self.text.len() {
            return Err(self.missing(first));
        }
        Ok(())
    }

    #[inline]
    fn end_line(&mut self, last: &str) -> Result<(), InputError> {
        self.skip(is_blank);
        match self.text.get(self.at) {
            None | Some(b'\n' | b'\r') => Ok(()),
            Some(_) => Err(self.error(format!(
                "the line must end after {last}, but goes on with `{}`",
                self.shown_token()
            ))),
        }
    }

    #[inline]
    fn number(&mut self, field: &Field) -> Result<u32, InputError> {
        self.skip(is_blank);
        let mut end = self.at;
        let mut value: u64 = 0;
        while let Some(digit @ b'0'..=b'9') = self.text.get(end) {
            value = (value * 10 + u64::from(digit - b'0')).min(u32::MAX.into());
            end += 1;
        }
        let value = value as u32;
        let whole = end > self.at && self.text.get(end).is_none_or(u8::is_ascii_whitespace);
        if !whole || !field.1.contains(&value) {
            return Err(self.bad_number(field, value));
        }
        self.at = end;
        Ok(value)
    }

    #[cold]
    fn bad_number(&self, (name, bounds): &Field, value: u32) -> InputError {
        let token = self.token();
        let shown = self.shown_token();
        let digits = token.strip_prefix(b"-").unwrap_or(token);
        if token.is_empty() {
            self.missing(name)
        } else if token.contains(&0) {
            self.error(format!("{name} must be a number, but this is binary data"))
        } else if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) || token == b"-0" {
            self.error(format!("{name} is `{shown}`, but must be a whole number"))
        } else if value > *bounds.end() {
            let max = bounds.end();
            self.error(format!("{name} is {shown}, but must be at most {max}"))
        } else {
            let min = bounds.start();
            self.error(format!("{name} is {shown}, but must be at least {min}"))
        }
    }

    #[cold]
    fn missing(&self, name: &str) -> InputError {
        let truncated = self.at == self.text.len();
        let ended = if truncated { "input" } else { "line" };
        InputError {
            kind: if truncated {
                InputErrorKind::Truncated
            } else {
                InputErrorKind::Content
            },
            ..self.error(format!("the {ended} ends where {name} should be"))
        }
    }

    fn token(&self) -> &[u8] {
        let mut tokens = self.text[self.at..].split(u8::is_ascii_whitespace);
        tokens.next().unwrap_or_default()
    }

    fn shown_token(&self) -> String {
        quote(self.token(), 24)
    }
}

#[inline]
fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0C')
}

/// A mask whose bit `i` says that byte `i` is not a digit.
#[inline]
fn non_digits(bytes: [u8; 8]) -> u16 {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    // Digits become 0 to 9, the only bytes that stay below 0x80 when 0x76 is added.
    let word = u64::from_le_bytes(bytes) ^ (0x30 * EACH);
    let top_bits = (((word & (0x7F * EACH)) + 0x76 * EACH) | word) & (0x80 * EACH);
    // The product gathers the eight top bits in its highest byte.
    (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16
}

/// The number that the first `width` bytes spell. They are one to four digits.
#[inline]
fn decimal(bytes: [u8; 4], width: usize) -> u32 {
    // The shift drops what follows the number, and pads it with leading zeros.
    let digits = (u32::from_le_bytes(bytes) << (32 - 8 * width)) & 0x0F0F_0F0F;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF;
    pairs.wrapping_mul(100 << 16 | 1) >> 16
}

/// Appends one line of numbers, as [`Reader::numbers`] reads it.
pub fn write_numbers(text: &mut Vec<u8>, numbers: &[usize]) {
    let mut digits = itoa::Buffer::new();
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            text.push(b' ');
        }
        text.extend_from_slice(digits.format(number).as_bytes());
    }
    text.push(b'\n');
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELDS: [Field; 3] = [("A", 0..=9999), ("B", 1..=3000), ("C", 0..=100_000)];

    /// Reads `line` with enough after it for the fast path, and compares it with the general path.
    fn takes_the_fast_path(line: &[u8]) -> bool {
        let text = [line, &b"\n1 1 1".repeat(4)].concat();
        let [mut fast, mut general] = [(); 2].map(|()| Reader { text: &text, at: 0 });
        let Some(values) = fast.fast_numbers(&FIELDS) else {
            assert_eq!(fast.at, 0);
            return false;
        };
        let shown = line.escape_ascii();
        assert_eq!(general.any_numbers(&FIELDS), Ok(values), "{shown}");
        assert_eq!(fast.at, general.at, "{shown}");
        true
    }

    #[test]
    fn the_fast_path_reads_every_number_of_up_to_four_digits() {
        for number in 0..=10_000 {
            let line = format!("{number} {} {}", number % 3000 + 1, number / 7);
            assert_eq!(takes_the_fast_path(line.as_bytes()), number < 10_000);
        }
    }

    #[test]
    fn no_changed_byte_makes_the_fast_path_differ_from_the_general_one() {
        for line in ["0 1 2", "12 345 6\r", "9999 3000 1000", "0007 01 00"] {
            assert!(takes_the_fast_path(line.as_bytes()));
            for at in 0..line.len() {
                for byte in 0..=u8::MAX {
                    let mut changed = line.as_bytes().to_vec();
                    changed.insert(at, byte);
                    takes_the_fast_path(&changed);
                    changed.remove(at + 1);
                    takes_the_fast_path(&changed);
                }
            }
        }
    }
}
