//! Splits a stream at whitespace, and remembers the line and column of each token.

use std::io::{self, BufRead};

use crate::model::text::BYTE_ORDER_MARK;

/// A longer token is returned in pieces of this length, to limit memory use.
const PIECE_BYTES: usize = 1 << 16;
/// How many earlier tokens are kept, to show where a difference is.
const CONTEXT: usize = 3;
/// A longer token is not shown as context. Three such tokens fit in a line of 80 characters.
const MAX_CONTEXT_BYTES: usize = 24;

#[derive(Default)]
pub struct Token {
    /// Empty at the end of the stream.
    pub text: Vec<u8>,
    /// Whether this is a later piece of a very long token.
    pub is_continuation: bool,
    pub line: u64,
    pub column: u64,
    /// How many spaces and line breaks are before it, without the spaces that end a line.
    pub gap: u64,
}

pub struct Tokens<R> {
    reader: R,
    /// A ring buffer of the latest tokens.
    recent: [Token; CONTEXT + 1],
    count: usize,
    line: u64,
    column: u64,
}

impl<R: BufRead> Tokens<R> {
    pub fn new(mut reader: R) -> io::Result<Self> {
        if reader.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            reader.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Self {
            reader,
            recent: Default::default(),
            count: 0,
            line: 1,
            column: 1,
        })
    }

    pub fn current(&self) -> &Token {
        &self.recent[self.count % (CONTEXT + 1)]
    }

    /// Reads the next token.
    pub fn advance(&mut self) -> io::Result<&Token> {
        let (line, column) = (self.line, self.column);
        let has_space = self.skip_space()?;
        let has_started = self.count > 0;
        self.count += 1;
        let token = &mut self.recent[self.count % (CONTEXT + 1)];
        token.text.clear();
        (token.line, token.column) = (self.line, self.column);
        token.gap = match self.line - line {
            0 => self.column - column,
            breaks => breaks + self.column - 1,
        };
        loop {
            let buffer = self.reader.fill_buf()?;
            let room = &buffer[..buffer.len().min(PIECE_BYTES - token.text.len())];
            let end = room.iter().position(u8::is_ascii_whitespace);
            let length = end.unwrap_or(room.len());
            token.text.extend_from_slice(&room[..length]);
            self.reader.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        token.is_continuation = has_started && !has_space && !token.text.is_empty();
        self.column += token.text.len() as u64;
        Ok(token)
    }

    /// Returns whether there was any whitespace to skip.
    fn skip_space(&mut self) -> io::Result<bool> {
        let mut has_space = false;
        loop {
            let buffer = self.reader.fill_buf()?;
            let mut length = 0;
            for &byte in buffer.iter().take_while(|byte| byte.is_ascii_whitespace()) {
                length += 1;
                self.column += 1;
                if byte == b'\n' {
                    (self.line, self.column) = (self.line + 1, 1);
                }
            }
            let done = length < buffer.len() || buffer.is_empty();
            self.reader.consume(length);
            has_space |= length > 0;
            if done {
                return Ok(has_space);
            }
        }
    }

    /// The few short tokens that precede the current one on its line.
    pub fn before_on_line(&self) -> Vec<u8> {
        let mut before: Vec<&[u8]> = (1..=CONTEXT.min(self.count))
            .map(|back| &self.recent[(self.count - back) % (CONTEXT + 1)])
            .take_while(|token| token.line == self.current().line)
            .take_while(|token| token.text.len() <= MAX_CONTEXT_BYTES)
            .map(|token| token.text.as_slice())
            .collect();
        before.reverse();
        before.join(&b' ')
    }
}
