//! Parses numbers as `stress` writes them, and as spreadsheets in any locale save them.

use std::time::Duration;

/// Depending on the locale, each of these is the decimal mark or separates thousands.
const MARKS: [char; 2] = ['.', ','];
/// These only ever separate thousands.
const SEPARATORS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// Why a cell is refused. It completes the message "n is `x`, which ...".
type Cause = &'static str;

/// Parses the numbers of one file. The first time with decimals shows which decimal mark it uses.
#[derive(Default)]
pub struct Numbers {
    decimal_mark: Option<char>,
}

impl Numbers {
    /// We write times with three decimals, so the comma in `1,234` is taken as a decimal mark.
    pub fn milliseconds(&mut self, cell: &str) -> Result<Duration, Cause> {
        const NOT_A_TIME: Cause = "is not a time in milliseconds";
        if cell.contains(['E', 'e']) {
            let time: f64 = cell.replace(',', ".").parse().map_err(|_| NOT_A_TIME)?;
            let is_possible = (0.0..f64::from(u32::MAX)).contains(&time);
            let time = Duration::from_micros((time * 1e3).round() as u64);
            return is_possible.then_some(time).ok_or(NOT_A_TIME);
        }
        let (whole, fraction) = cell.rsplit_once(MARKS).unwrap_or((cell, ""));
        let mark = cell[whole.len()..].chars().next();
        if mark.is_some_and(|mark| *self.decimal_mark.get_or_insert(mark) != mark) {
            return Err("has another decimal mark than the times before it");
        }
        let whole = match whole {
            "" if !fraction.is_empty() => 0,
            _ => parse_grouped(whole, mark).ok_or(NOT_A_TIME)?,
        };
        if !is_digits(fraction) {
            return Err(NOT_A_TIME);
        }
        // Read a fourth decimal for rounding, since a spreadsheet may save 1.234 as 1.2339999.
        let digits = fraction.bytes().chain([b'0'; 4]).take(4);
        let tenths = digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
        let whole = u32::try_from(whole).map_err(|_| NOT_A_TIME)?;
        Ok(Duration::from_micros(
            u64::from(whole) * 1000 + (tenths + 5) / 10,
        ))
    }

    /// Parses an integer. It may have thousands separators, or decimals that are all zero.
    pub fn integer(&self, cell: &str) -> Result<u64, Cause> {
        let without_zeros = || {
            let (whole, fraction) = cell.rsplit_once(MARKS)?;
            let is_zero = fraction.bytes().all(|digit| digit == b'0');
            parse_grouped(whole, self.decimal_mark).filter(|_| is_zero)
        };
        let number = parse_grouped(cell, self.decimal_mark).or_else(without_zeros);
        number.ok_or_else(|| match cell.contains("E+") || cell.contains("e+") {
            true => "a spreadsheet has rounded; format the column as a plain number",
            false => "is not a whole number",
        })
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Parses digits that may be in groups of three, such as `1 234 567`.
fn parse_grouped(text: &str, decimal_mark: Option<char>) -> Option<u64> {
    if is_digits(text) {
        return text.parse().ok();
    }
    let is_separator =
        |mark| (MARKS.contains(&mark) || SEPARATORS.contains(&mark)) && Some(mark) != decimal_mark;
    let groups: Vec<&str> = text.split(is_separator).collect();
    let (first, rest) = groups.split_first()?;
    let digits = groups.concat();
    let fits = (1..=3).contains(&first.len()) && rest.iter().all(|group| group.len() == 3);
    digits.parse().ok().filter(|_| fits && is_digits(&digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_reads_the_same_in_every_locale() {
        for cell in [
            "1234.500",
            "1234,5",
            "1,2345E+03",
            "1,234.50",
            "1.234,5",
            "1 234,4999999",
        ] {
            let time = Numbers::default().milliseconds(cell);
            assert_eq!(time, Ok(Duration::from_micros(1_234_500)), "{cell}");
        }
        for cell in ["-1", ".", "1.234.567", "1E+99", "12.Mar", "99999999999"] {
            assert!(Numbers::default().milliseconds(cell).is_err(), "{cell}");
        }
    }

    #[test]
    fn the_decimal_mark_of_the_times_decides_what_a_count_means() {
        let after = |time: &str, cell: &str| {
            let mut numbers = Numbers::default();
            numbers.milliseconds(time).unwrap();
            numbers.integer(cell).ok()
        };
        assert_eq!(after("0,5", "3.000"), Some(3000));
        assert_eq!(after("0.5", "3.000"), Some(3));
        assert_eq!(after("0.5", "3.001"), None);
        assert_eq!(after("0.5", "1.23E+09"), None);
    }
}
