//! What a program may use, and the units that it is measured in.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An amount of memory or output. As on online judges, 1 MB is 1024 × 1024 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByteSize(pub u64);

impl ByteSize {
    pub const fn kb(count: u64) -> Self {
        Self(count << 10)
    }

    pub const fn mb(count: u64) -> Self {
        Self(count << 20)
    }

    pub fn as_kb(self) -> u64 {
        self.0 >> 10
    }

    pub fn as_mb(self) -> u64 {
        self.0 >> 20
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0 as f64;
        match self.0 {
            1 => f.write_str("1 byte"),
            ..1024 => write!(f, "{} bytes", self.0),
            1024..0x10_0000 => write!(f, "{} KB", three_digits(bytes / 1024.0)),
            _ => write!(f, "{} MB", three_digits(bytes / 1_048_576.0)),
        }
    }
}

/// Shows a duration to three digits, in the unit that suits it.
#[derive(Clone, Copy, Debug)]
pub struct Time(pub Duration);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.as_secs_f64();
        match self.0.as_micros() {
            ..1000 => write!(f, "{} µs", self.0.as_micros()),
            1000..1_000_000 => write!(f, "{} ms", three_digits(seconds * 1e3)),
            _ => write!(f, "{} s", three_digits(seconds)),
        }
    }
}

/// Rounds a value of at least 1 to three significant digits, or to a whole number.
fn three_digits(value: f64) -> f64 {
    let scale = match value {
        ..10.0 => 100.0,
        10.0..100.0 => 10.0,
        _ => 1.0,
    };
    (value * scale).round() / scale
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    #[serde(rename = "time_ms", with = "milliseconds")]
    pub time: Duration,
    /// Peak resident memory.
    #[serde(rename = "memory_bytes")]
    pub memory: ByteSize,
}

impl Limits {
    /// Used if neither the problem nor a flag gives limits.
    pub const DEFAULT: Self = Self {
        time: Duration::from_secs(2),
        memory: ByteSize::mb(256),
    };

    /// The wall time after which a program is stopped, even if it uses no CPU.
    pub fn wall_cap(self) -> Duration {
        3 * self.time + Duration::from_secs(1)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", Time(self.time), self.memory)
    }
}

pub(super) mod milliseconds {
    use std::time::Duration;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(time.as_micros() as f64 / 1e3)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        Duration::try_from_secs_f64(f64::deserialize(deserializer)? / 1e3).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_shown_to_three_digits_in_a_fitting_unit() {
        let times =
            [7, 1_234, 45_678, 2_000_000].map(|us| Time(Duration::from_micros(us)).to_string());
        assert_eq!(times, ["7 µs", "1.23 ms", "45.7 ms", "2 s"]);
        let sizes = [1, 900, 1536, 1024 << 20].map(|bytes| ByteSize(bytes).to_string());
        assert_eq!(sizes, ["1 byte", "900 bytes", "1.5 KB", "1024 MB"]);
    }
}
