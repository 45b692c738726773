//! Splits a typed command line into words, and quotes a word. No shell is ever started.

/// `None` if a quote is not closed.
pub fn split(line: &str) -> Option<Vec<String>> {
    match cfg!(windows) {
        true => split_for_windows(line),
        false => shlex::split(line),
    }
}

/// Quotes a word, so that [`split`] and the system's shell read it back unchanged.
pub fn quote(word: &str) -> String {
    let marks = if cfg!(windows) {
        r"_-+=./:\"
    } else {
        "_-+=.,/:@%"
    };
    let is_plain = |character: char| character.is_alphanumeric() || marks.contains(character);
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ if cfg!(windows) => quote_for_windows(word),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// Splits as Windows programs do: a backslash is special only before a `"`. Single quotes also group.
fn split_for_windows(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let (mut word, mut quote, mut backslashes) = (None::<String>, None, 0_usize);
    for character in line.chars() {
        let mut is_escaped = false;
        if let (Some(word), '"', None | Some('"')) = (&mut word, character, quote) {
            word.truncate(word.len() - backslashes.div_ceil(2));
            is_escaped = backslashes % 2 == 1;
        }
        backslashes = if character == '\\' {
            backslashes + 1
        } else {
            0
        };
        match (quote, character) {
            (None, '"' | '\'') if !is_escaped => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_ascii_whitespace() => words.extend(word.take()),
            _ if quote == Some(character) && !is_escaped => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

fn quote_for_windows(word: &str) -> String {
    let pieces = word.split('"').map(|piece| {
        let backslashes = &piece[piece.trim_end_matches('\\').len()..];
        format!("{piece}{backslashes}")
    });
    format!("\"{}\"", pieces.collect::<Vec<_>>().join("\\\""))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn on_windows_a_backslash_stays_and_quotes_group() {
        let line = r#"C:\bin\a.exe "D:\내 풀이\a" '' \\host\x 'say "a"\'b \""#;
        assert_eq!(
            split_for_windows(line).unwrap(),
            [
                r"C:\bin\a.exe",
                r"D:\내 풀이\a",
                "",
                r"\\host\x",
                r#"say "a"\b"#,
                "\""
            ]
        );
        assert_eq!(split_for_windows("a \"b"), None);
    }

    proptest! {
        #[test]
        fn on_windows_a_quoted_word_splits_into_itself(word in r#"[a가 '"\\]{0,8}"#) {
            prop_assert_eq!(split_for_windows(&quote_for_windows(&word)), Some(vec![word]));
        }
    }
}
