//! Reads the values of flags and keys, in the forms that people type. An error says what to write.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::model::{ByteSize, MAX_RUNS};

const MAX_JOBS: u64 = 1024;

/// A number and what follows it.
fn amount(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().parse().ok()?;
    (number >= 0.0).then(|| (number, unit.to_lowercase()))
}

/// `30s`, `500ms`, `1.5` (seconds), `1m30s`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let parsed = match amount(text) {
        Some((seconds, unit)) if unit.is_empty() => Duration::try_from_secs_f64(seconds).ok(),
        _ => humantime::parse_duration(text).ok(),
    };
    match parsed {
        Some(duration) if duration.as_secs() <= 366 * 24 * 3600 => Ok(duration),
        Some(_) => Err("that is more than a year".to_owned()),
        None => Err("give a time such as 500ms, 1.5s or 2m".to_owned()),
    }
}

pub fn search_time(text: &str) -> Result<Duration, String> {
    match duration(text)? {
        time if time < Duration::from_millis(1) => {
            Err("no case could run; give at least 1ms".to_owned())
        }
        time => Ok(time),
    }
}

pub fn time_limit(text: &str) -> Result<Duration, String> {
    match duration(text)? {
        limit if limit < Duration::from_millis(1) => Err("a limit must be at least 1ms".to_owned()),
        limit if text.parse::<f64>().is_ok_and(|seconds| seconds >= 100.0) => {
            Err(format!("give the unit: {0}ms or {0}s", limit.as_secs()))
        }
        limit => Ok(limit),
    }
}

/// `256MB`, `1g`, `64` (megabytes).
pub fn byte_size(text: &str) -> Result<ByteSize, String> {
    let advice = || "give a size such as 256MB or 1GB".to_owned();
    let (number, unit) = amount(text).ok_or_else(advice)?;
    let shift = match unit.as_str() {
        "b" => 0,
        "k" | "kb" | "kib" => 10,
        "" | "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        _ => return Err(advice()),
    };
    match (number * f64::from(1 << shift)) as u64 {
        0 => Err("a limit must be more than 0".to_owned()),
        bytes if bytes > 1 << 40 => Err(format!("that is more than 1024GB; {}", advice())),
        bytes => Ok(ByteSize(bytes)),
    }
}

pub fn memory_limit(text: &str) -> Result<ByteSize, String> {
    match byte_size(text)? {
        limit if limit < ByteSize::mb(4) => {
            Err("no program can be measured in less than 4MB".to_owned())
        }
        limit => Ok(limit),
    }
}

/// How many times a limit one language gets.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub language: String,
    pub factor: f64,
}

/// `python=3`, `java=1.5x`.
pub fn factor(text: &str) -> Result<Factor, String> {
    let parsed = text.split_once('=').and_then(|(language, factor)| {
        let factor = factor.trim().trim_end_matches(['x', '×']).parse().ok()?;
        let language = crate::model::text::name(language.trim());
        (0.1..=100.0)
            .contains(&factor)
            .then_some(Factor { language, factor })
    });
    parsed
        .ok_or_else(|| "give a language and a factor from 0.1 to 100, such as python=3".to_owned())
}

/// `3000`, `3_000`, `1e6`.
fn whole(text: &str) -> Option<u64> {
    let text = text.trim().replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    digits
        .parse::<u64>()
        .ok()?
        .checked_mul(10_u64.checked_pow(exponent.parse().ok()?)?)
}

/// `3000` or `2..50`.
pub fn size_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (low, high) = text
        .split_once("..=")
        .or(text.split_once(".."))
        .unwrap_or((text, text));
    match (whole(low), whole(high)) {
        (Some(low), Some(high)) if low <= high => Ok(low as usize..=high as usize),
        (Some(low), Some(high)) => Err(format!("the range is empty; did you mean {high}..{low}?")),
        _ => Err("give a size such as 100, or a range such as 2..50".to_owned()),
    }
}

pub fn runs(text: &str) -> Result<u64, String> {
    whole(text)
        .filter(|runs| (1..=MAX_RUNS).contains(runs))
        .ok_or(format!("give at least 1 run, and at most {MAX_RUNS}"))
}

pub fn jobs(text: &str) -> Result<usize, String> {
    let jobs = whole(text).filter(|jobs| (1..=MAX_JOBS).contains(jobs));
    jobs.map(|jobs| jobs as usize)
        .ok_or(format!("give from 1 to {MAX_JOBS} jobs"))
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(tolerance) if (0.0..1.0).contains(&tolerance) => Ok(tolerance),
        Ok(tolerance) if tolerance > 1.0 && tolerance.is_finite() => Err(format!(
            "that would accept almost any number; did you mean 1e-{:.0}?",
            tolerance.log10().max(1.0)
        )),
        _ => Err("give a number from 0 to below 1, such as 1e-6".to_owned()),
    }
}

/// `25%`, `0.25` or `1.25x`, as the ratio that is still allowed.
pub fn threshold(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let number = text.trim_end_matches(['%', 'x', '×']).trim().parse::<f64>();
    match (number, text.chars().next_back()) {
        (Ok(percent @ 0.0..=1e6), Some('%')) => Ok(1.0 + percent / 100.0),
        (Ok(ratio @ 1.0..=1e4), Some('x' | '×')) => Ok(ratio),
        (Ok(share @ 0.0..1.0), Some('0'..='9')) => Ok(1.0 + share),
        (Ok(number @ 1.0..=1e4), Some('0'..='9')) => Err(format!(
            "say which is meant: {number}% more, or {number}x as much"
        )),
        _ => Err("give an allowance such as 25% or 1.25x".to_owned()),
    }
}

/// `lightson`, also when it is given as `lightson.in`.
pub fn io_name(text: &str) -> Result<String, String> {
    let name = text.strip_suffix(".in").unwrap_or(text);
    let is_plain = |name: &str| {
        !name.trim_matches(['.', ' ']).is_empty()
            && name.len() <= 200
            && !name.contains(['/', '\\', ','])
    };
    match (text.split_once(','), is_plain(name)) {
        (None, true) => Ok(name.to_owned()),
        (Some((input, output)), _) if is_plain(input) && is_plain(output) && input != output => Ok(text.to_owned()),
        _ => Err("give a plain name, such as `lightson` for lightson.in and lightson.out, or two, such as input.txt,output.txt".to_owned()),
    }
}

pub fn words(text: &str) -> Result<String, String> {
    // The compiler would get the two flags around it as one.
    if text.contains("\u{a0}-") {
        return Err("replace the no-break space that came with pasting by a plain one".to_owned());
    }
    crate::model::words::split(text)
        .map(|_| text.to_owned())
        .ok_or_else(|| "a quote is not closed".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes_are_read_as_statements_write_them() {
        for text in ["1.5", "1.5s", "1500ms", "1s 500ms", "1.5 sec"] {
            assert_eq!(time_limit(text), Ok(Duration::from_millis(1500)), "{text}");
        }
        for text in ["256", "256MB", "256 MiB", "256m", "0.25GB", "262144kb"] {
            assert_eq!(byte_size(text), Ok(ByteSize::mb(256)), "{text}");
        }
        assert_eq!(
            [size_range("3e3"), size_range("2..50")],
            [Ok(3000..=3000), Ok(2..=50)]
        );
    }

    #[test]
    fn nonsense_is_refused() {
        for text in [
            "",
            "0",
            "-1",
            "nan",
            "inf",
            "1e400",
            "fast",
            "9999999999999999999999s",
        ] {
            assert!(
                time_limit(text).is_err() && byte_size(text).is_err() && runs(text).is_err(),
                "{text}"
            );
        }
        assert_eq!(
            time_limit("2000"),
            Err("give the unit: 2000ms or 2000s".to_owned())
        );
        assert!(size_range("9..2").is_err() && size_range("2..").is_err());
    }
}
