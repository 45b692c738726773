//! Copying may flatten `10^5` to `105`. This restores the sure cases, and finds the doubtful ones.

use crate::statement::pattern::pattern;

/// Whether a text shows that its exponents were kept.
pub fn has_exponent(text: &str) -> bool {
    pattern!(r"10 ?\^|10[⁰¹²³⁴⁵⁶⁷⁸⁹]|[_^]\{").is_match(text)
}

/// `105` becomes `10^{5}`, and `230` becomes `2^{30}` where only a power of two is usual.
/// `number` may end in `−1`.
pub fn raise(number: &str, before: &str, after: &str) -> Option<String> {
    let is_group_of_digits = pattern!(r"^[ ,\x{2009}]\d{3}\b").is_match(after)
        || pattern!(r"\d[ \x{2009}]$").is_match(before);
    if is_group_of_digits {
        return None;
    }
    let parts = pattern!(r"^(10|2)([1-9]\d*)( ?[−-] ?1)?$").captures(number)?;
    let (base, exponent) = (&parts[1], parts[2].parse::<u32>().ok()?);
    let less = parts.get(3).map_or("", |less| less.as_str());
    let is_power = match base {
        "10" => matches!(exponent, 2..=18) || exponent % 100 == 0,
        _ => {
            let excludes_it = !less.is_empty() || before.trim_end().ends_with('<');
            excludes_it && matches!(exponent, 10..=64) && exponent != 56
        }
    };
    is_power.then(|| format!("{base}^{{{exponent}}}{less}"))
}

/// The bounds in a sentence that were read as they stand, each with the power that it may be.
pub fn doubts(sentence: &str, is_flat: bool) -> Vec<(String, String)> {
    let bound = pattern!(r"(?:[≤<≦×·⋅*]|<=|exceeds?|than|most) ?(10|2)([1-9]\d*|[A-Za-z])\b");
    let doubt = |found: regex_lite::Captures| {
        let (base, exponent) = (&found[1], &found[2]);
        let is_doubtful = match (base, exponent.parse::<u32>()) {
            // Hardly any problem means these, whatever form its statement has.
            ("10", Ok(4..=9 | 12 | 18)) => true,
            _ if !is_flat => false,
            // 1023, 1024, 255 and 256 are usual bounds.
            ("10", Ok(exponent)) => exponent > 18 && !matches!(exponent, 23 | 24),
            (_, Ok(exponent)) => matches!(exponent, 10..=54 | 57..=64),
            (_, Err(_)) => true,
        };
        is_doubtful.then(|| (format!("{base}{exponent}"), format!("{base}^{exponent}")))
    };
    let mut doubts: Vec<_> = bound.captures_iter(sentence).filter_map(doubt).collect();
    // A fraction is flattened in the same way.
    if is_flat && let Some(found) = pattern!(r"(\([^()]{1,20}\))(\d+)").captures(sentence) {
        let meanings = format!("{0}^{1} or {0}/{1}", &found[1], &found[2]);
        doubts.push((found[0].to_owned(), meanings));
    }
    doubts
}
