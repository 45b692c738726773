//! Regular expressions that are compiled on first use.

/// A `&'static Regex` for the concatenation of some texts.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&[$($part),+].concat()).expect("the pattern is valid")
        });
        &*REGEX
    }};
}

pub(super) use pattern;
