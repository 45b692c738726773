//! Splits an input into lines and words. It accepts what editors add to a file: CRLF, a byte order
//! mark, blank lines and extra spaces.

use crate::model::text::BYTE_ORDER_MARK;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text: text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text),
            at: 0,
        }
    }

    /// Moves to the next word, on any line.
    #[inline]
    pub fn skip_space(&mut self) {
        while self.text.get(self.at).is_some_and(u8::is_ascii_whitespace) {
            self.at += 1;
        }
    }

    /// Moves to the next word on this line, and returns whether there is one.
    #[inline]
    pub fn has_word(&mut self) -> bool {
        while let Some(b' ' | b'\t' | b'\x0C') = self.text.get(self.at) {
            self.at += 1;
        }
        !matches!(self.text.get(self.at), None | Some(b'\n' | b'\r'))
    }

    /// Moves to the start of the next line, unless this line has another word.
    pub fn skip_line_end(&mut self) {
        if !self.has_word() {
            let is_crlf = self.text[self.at..].starts_with(b"\r\n");
            self.at = self.text.len().min(self.at + 1 + usize::from(is_crlf));
        }
    }

    /// The word that starts here. The scanner does not move.
    #[inline]
    pub fn word(&self) -> &'a [u8] {
        self.text[self.at..]
            .split(u8::is_ascii_whitespace)
            .next()
            .unwrap_or_default()
    }

    /// The text from here to the last word of the line.
    pub fn rest_of_line(&self) -> &'a [u8] {
        let rest = &self.text[self.at..];
        rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())].trim_ascii_end()
    }

    /// The words from here to the end of the line.
    pub fn words_left(&self) -> impl Iterator<Item = &'a [u8]> {
        let words = self.rest_of_line().split(u8::is_ascii_whitespace);
        words.filter(|word| !word.is_empty())
    }

    /// The integer that starts here and its length, if it is a whole word of at most 18 digits.
    #[inline]
    pub fn short_integer(&self) -> Option<(i64, usize)> {
        let rest = &self.text[self.at..];
        let sign = usize::from(rest.first() == Some(&b'-'));
        let (mut size, mut end) = (0_i64, sign);
        while let Some(digit @ b'0'..=b'9') = rest.get(end) {
            size = size.wrapping_mul(10).wrapping_add((digit - b'0').into());
            end += 1;
        }
        let whole = rest.get(end).is_none_or(u8::is_ascii_whitespace);
        (whole && (1..=18).contains(&(end - sign))).then(|| (size * (1 - 2 * sign as i64), end))
    }

    /// The number of the line that holds byte `at`. A lone CR ends a line too.
    pub fn line_of(&self, at: usize) -> usize {
        let breaks = memchr::memchr2_iter(b'\n', b'\r', &self.text[..at]);
        1 + breaks
            .filter(|&at| self.text[at] == b'\n' || self.text.get(at + 1) != Some(&b'\n'))
            .count()
    }
}

/// Parses a number with at most `places` decimal places, in units of the last place. A number that
/// is too large saturates.
pub fn number(word: &[u8], places: u32) -> Option<i128> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let (whole, fraction) = match digits.iter().position(|&byte| byte == b'.') {
        Some(point) if point + 1 < digits.len() => (&digits[..point], &digits[point + 1..]),
        _ => (digits, &[][..]),
    };
    let padding = (places as usize).checked_sub(fraction.len())?;
    let mut size: i128 = 0;
    for &digit in whole
        .iter()
        .chain(fraction)
        .chain(std::iter::repeat_n(&b'0', padding))
    {
        size = size
            .saturating_mul(10)
            .saturating_add(char::from(digit).to_digit(10)?.into());
    }
    (!whole.is_empty()).then_some(if digits.len() < word.len() {
        -size
    } else {
        size
    })
}
