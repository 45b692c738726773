//! Finds the file name and the main class that Java's tools need, so that users may choose any
//! names.

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// What the source file must be called.
    pub file: String,
    /// The class with `main`, with its package.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let mut package = String::new();
    let mut public_class = None;
    let mut mains = Vec::new();
    // For each open brace, the class whose body it starts, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for (at, &token) in tokens.iter().enumerate() {
        let following = tokens[at + 1..].iter().copied();
        let next = following
            .clone()
            .next()
            .filter(|next| next.starts_with(is_word));
        match token {
            "package" if open.is_empty() => {
                package = following.take_while(|&part| part != ";").collect();
                package.push('.');
            }
            "public" => is_public = open.is_empty(),
            "class" | "interface" | "enum" | "record" if next.is_some() => {
                declared = next;
                if is_public {
                    public_class = next;
                }
            }
            "void" if next == Some("main") && !open.is_empty() => {
                let classes: Option<Vec<&str>> = open.iter().copied().collect();
                mains.extend(classes.map(|classes| classes.join("$")));
            }
            "{" => {
                open.push(declared.take());
                is_public = false;
            }
            "}" => drop(open.pop()),
            ";" => declared = None,
            _ => {}
        }
    }
    let preferred = mains
        .iter()
        .min_by_key(|&class| (Some(class.as_str()) != public_class, class != "Main"));
    let file = public_class.unwrap_or("Main");
    Names {
        file: format!("{file}.java"),
        main_class: package + preferred.map_or(file, String::as_str),
    }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// Splits the source into words and punctuation characters, without comments and literals.
pub(super) fn tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let skipped = [
            ("//", "\n"),
            ("/*", "*/"),
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'", "'"),
        ];
        if let Some((opening, closing)) = skipped
            .iter()
            .find(|(opening, _)| rest.starts_with(opening))
        {
            rest = skip_past(&rest[opening.len()..], closing, !opening.starts_with('/'));
        } else {
            let word = rest
                .find(|character| !is_word(character))
                .unwrap_or(rest.len());
            let (token, following) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = following;
        }
        rest = rest.trim_start();
    }
    tokens
}

fn skip_past<'a>(text: &'a str, closing: &str, has_escapes: bool) -> &'a str {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if let Some(rest) = text[at..].strip_prefix(closing) {
            return rest;
        }
        if has_escapes && character == '\\' {
            characters.next();
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str) -> (String, String) {
        let Names { file, main_class } = names(source);
        (file, main_class)
    }

    #[test]
    fn a_package_and_any_class_name_are_found() {
        let source = "package 백준.골드 ;\nimport java.util.*;\npublic final class 불켜기 { public static void main(String[] a) {} }";
        assert_eq!(
            found(source),
            ("불켜기.java".into(), "백준.골드.불켜기".into())
        );
    }

    #[test]
    fn comments_and_literals_are_not_code() {
        let source = r#"// public class A {
            /* package b; */ class Node { char c = '{'; String s = "\"void main("; Object k = Node.class; }
            class Sol { static void main(String[] a) {} }"#;
        assert_eq!(found(source), ("Main.java".into(), "Sol".into()));
    }

    #[test]
    fn main_may_be_outside_the_public_class() {
        let source =
            "public class A { public static class B { public static void main(String... a) {} } }";
        assert_eq!(found(source), ("A.java".into(), "A$B".into()));
    }
}
