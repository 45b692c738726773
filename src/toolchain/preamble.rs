//! The directives at the start of a C++ source, up to its `#include <bits/stdc++.h>`.
//!
//! A macro or a pragma before that header changes what it means. So they are precompiled together.

use crate::model::text::{self, BYTE_ORDER_MARK};

const HEADER: &str = "<bits/stdc++.h>";

/// GCC reads a whole file before it obeys `#pragma GCC target` or `optimize`. So a source does not
/// see the macros that those define, unless they come from a precompiled header.
pub const MACROS_OF_PRAGMAS: [&str; 11] = [
    "__AVX",
    "__SSE",
    "__SSSE",
    "__BMI",
    "__FMA",
    "__POPCNT",
    "__LZCNT",
    "__FAST_MATH",
    "__FINITE_MATH",
    "__OPTIMIZE",
    "__NO_INLINE",
];

/// One directive on each line, without comments, so that sources with the same template share it.
/// It goes on to the end of any `#if` around the header. `None` if code comes before that.
pub fn of(source: &[u8]) -> Option<String> {
    let source = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let source = String::from_utf8_lossy(source).replace("\r\n", "\n");
    let source = source.replace("\\\n", "");
    let (mut preamble, mut rest) = (String::new(), source.as_str());
    let (mut depth, mut has_header) = (0_usize, false);
    while !has_header || depth > 0 {
        let line = next_line(&mut rest)?;
        let directive = match line.trim() {
            "" => continue,
            line => line.strip_prefix('#')?.trim_start(),
        };
        if let Some(file) = directive.strip_prefix("include") {
            has_header |= file.trim_start() == HEADER;
        } else if directive.starts_with("if") {
            depth += 1;
        } else if directive.starts_with("endif") {
            depth = depth.checked_sub(1)?;
        }
        preamble.extend(["#", directive, "\n"]);
    }
    // These have another value in a header.
    let names_its_place = text::contains_any(&preamble, &["__FILE__", "__INCLUDE_LEVEL__"]);
    let sees_pragmas = has_pragma(&preamble) && text::contains_any(rest, &MACROS_OF_PRAGMAS);
    (!names_its_place && !sees_pragmas).then_some(preamble)
}

pub fn has_pragma(preamble: &str) -> bool {
    preamble.contains("pragma")
}

/// Whether it is more than the header itself.
pub fn has_more(preamble: &str) -> bool {
    preamble.lines().count() > 1
}

/// Takes a line from `rest`, with a space in place of each comment.
fn next_line(rest: &mut &str) -> Option<String> {
    let mut line = String::new();
    let mut quote = None;
    loop {
        let first = rest.chars().next()?;
        let length = match (first, quote) {
            ('\n', _) => {
                *rest = &rest[1..];
                return Some(line);
            }
            ('/', None) if rest.starts_with("//") => rest.find('\n')?,
            ('/', None) if rest.starts_with("/*") => rest[2..].find("*/")? + 4,
            ('\\', Some(_)) => rest.chars().take(2).map(char::len_utf8).sum(),
            _ => first.len_utf8(),
        };
        let (piece, following) = rest.split_at(length);
        let is_comment = first == '/' && length > 1;
        line.push_str(if is_comment { " " } else { piece });
        quote = match (first, quote) {
            ('"' | '\'', None) => Some(first),
            _ => quote.filter(|&quote| quote != first),
        };
        *rest = following;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INCLUDE: &str = "#include <bits/stdc++.h>\n";

    #[test]
    fn it_has_the_directives_up_to_the_header_and_no_comments() {
        for (before, kept) in [
            ("", ""),
            ("\u{FEFF}/* a\n# b */ // c\r\n\r\n", ""),
            (
                "  # pragma GCC optimize(\"O3\") // fast\n",
                "#pragma GCC optimize(\"O3\")\n",
            ),
            ("#define A 1 + \\\r\n 2\n", "#define A 1 +  2\n"),
            ("#define U \"a\\\"//b\" /*c*/\n", "#define U \"a\\\"//b\"\n"),
            ("#ifdef A\n#endif\n", "#ifdef A\n#endif\n"),
        ] {
            let source = format!("{before}{INCLUDE}#define B\nint main() {{}}");
            assert_eq!(of(source.as_bytes()), Some(format!("{kept}{INCLUDE}")));
        }
    }

    #[test]
    fn it_goes_on_to_the_end_of_a_condition_around_the_header() {
        let preamble = format!("#ifndef LOCAL\n{INCLUDE}#else\n#include \"mine.h\"\n#endif\n");
        let source = format!("{preamble}#define A\n");
        assert_eq!(of(source.as_bytes()), Some(preamble));
    }

    #[test]
    fn there_is_none_where_a_header_would_mean_something_else() {
        for source in [
            format!("int a;\n{INCLUDE}"),
            format!("#ifndef A\n{INCLUDE}int a;\n#endif\n"),
            format!("#if __INCLUDE_LEVEL__\n{INCLUDE}#endif\n"),
            format!("#pragma GCC target(\"avx2\")\n{INCLUDE}#ifdef __AVX2__\n#endif\n"),
            format!("#endif\n{INCLUDE}"),
            format!("/* {INCLUDE}"),
            "#include <vector>\n".to_owned(),
        ] {
            assert_eq!(of(source.as_bytes()), None, "{source}");
        }
    }
}
