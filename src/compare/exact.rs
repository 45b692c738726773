//! Byte-for-byte comparison.

use std::io::{self, BufRead};

use super::difference::{Difference, QUOTE_WIDTH};
use crate::model::text::quote;

pub fn difference(
    mut answer: impl BufRead,
    mut output: impl BufRead,
    ignore_case: bool,
) -> io::Result<Option<Difference>> {
    let (mut line, mut column) = (1, 1);
    loop {
        let (expected, got) = (answer.fill_buf()?, output.fill_buf()?);
        let same = |(left, right): &(&u8, &u8)| {
            left == right || (ignore_case && left.eq_ignore_ascii_case(right))
        };
        let common = expected.iter().zip(got).take_while(same).count();
        if common == 0 {
            let show = |rest: &[u8]| match rest.split_inclusive(|&byte| byte == b'\n').next() {
                Some(rest_of_line) => format!("`{}`", quote(rest_of_line, QUOTE_WIDTH)),
                None => "the end of the output".to_owned(),
            };
            let ended = expected.is_empty() && got.is_empty();
            let (expected, got) = (show(expected), show(got));
            return Ok((!ended).then(|| Difference {
                line,
                column,
                message: format!("expected {expected}, got {got} (compared exactly)"),
            }));
        }
        line += memchr::memchr_iter(b'\n', &got[..common]).count() as u64;
        column = match memchr::memrchr(b'\n', &got[..common]) {
            Some(newline) => (common - newline) as u64,
            None => column + common as u64,
        };
        answer.consume(common);
        output.consume(common);
    }
}
