//! A page as a list of blocks, whatever form it was saved in.

/// Stands on both sides of a formula. Like the next two, it is a private-use character.
pub const MATH: char = '\u{e000}';
/// Stands on both sides of text that the page shows as code.
pub const CODE: char = '\u{e001}';
/// Stands for a formula that the page has only as a picture.
pub const PICTURE: char = '\u{e002}';

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(String),
    /// A paragraph, or an item of a list.
    Text(String),
    /// Lines that keep their layout: a sample, or the format of the input.
    Lines(String),
}

impl Block {
    pub fn text(&self) -> &str {
        let (Self::Heading(text) | Self::Text(text) | Self::Lines(text)) = self;
        text
    }
}

/// The text without marks. Code gets backticks.
pub fn unmarked(text: &str) -> String {
    let text = text.replace(MATH, "").replace(CODE, "`");
    text.replace(PICTURE, "[picture]")
}

/// Replaces the delimiters of LaTeX with [`MATH`], and passes each formula through `formula`.
/// Text between two `code` characters is left alone.
pub fn mark_math(text: &str, code: char, formula: impl Fn(&str) -> String) -> String {
    const DELIMITERS: [(&str, &str); 6] = [
        ("$$$$$$", "$$$$$$"),
        ("$$$", "$$$"),
        ("$$", "$$"),
        ("$", "$"),
        ("\\(", "\\)"),
        ("\\[", "\\]"),
    ];
    /// A longer search for the closing delimiter would make a page of stray ones slow.
    const MAX_FORMULA: usize = 1000;
    let (mut marked, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let near = &rest[..rest.floor_char_boundary(MAX_FORMULA)];
        let enclosed = |open: &str, close: &str| {
            let inner = near.strip_prefix(open)?.split_once(close)?.0;
            (!inner.is_empty() && !inner.contains("\n\n"))
                .then_some((inner, open.len() + inner.len() + close.len()))
        };
        let mut length = first.len_utf8();
        if first == code || first == MATH {
            let mark = &rest[..length];
            length = enclosed(mark, mark).map_or(length, |(_, whole)| whole);
        } else if rest.starts_with("\\$") {
            length = 2;
        } else if matches!(first, '$' | '\\')
            && let Some((inner, whole)) = DELIMITERS.iter().find_map(|(a, b)| enclosed(a, b))
        {
            marked.extend([MATH.to_string(), formula(inner), MATH.to_string()]);
            rest = &rest[whole..];
            continue;
        }
        marked.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    marked
}
