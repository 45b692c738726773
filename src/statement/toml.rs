//! Writes a draft as the text of `stress.toml`. Whatever a statement holds stays text there.

use super::draft::Draft;
use super::judging::Need;
use crate::description::Description;
use crate::model::text;

/// A longer source is cut, since a line of a description may have only 1,000 bytes.
const SOURCE_WIDTH: usize = 220;
/// Comments start in one column, unless a line is wider than this.
const CODE_WIDTH: usize = 44;

const HEADER: &str = "\
# A draft. Each comment shows the text that its line comes from.
# Run `stress SOLUTION BRUTE_FORCE` in this folder, or `stress gen` to see an input.
";
const NO_INPUT: &str = "\
# The format of the input was not found. Describe it here, for example:
# input = '''
# n in 1..100
# a[n] in 1..10^9
# '''
";
const UNREAD: &str = "\
# `input` does not say these things, so a counterexample may break them.
# Add to `input` what matters, and then delete its line here.
";

impl Draft {
    /// `keys` are more lines for the top of the file.
    pub fn toml(&self, keys: &[String]) -> String {
        let flat_note = self.flat_note().map(|note| format!("# {note}\n"));
        let settings = self.settings.iter();
        let settings = settings.map(|it| (format!("{} = {}", it.key, it.value), &*it.source));
        let mut parts = vec![
            HEADER.to_owned() + &flat_note.unwrap_or_default(),
            commented(settings),
            self.judging(keys),
            self.input_key(),
            unread_key(&[self.to_check(), self.lacks_checker(keys)].concat()),
        ];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn judging(&self, keys: &[String]) -> String {
        let mut lines = Vec::new();
        if let Some(need) = &self.need {
            lines.push(format!("# {} {}", need.title(), comment(need.sentence())));
            if !keys.iter().any(|key| key.starts_with(need.key())) {
                lines.push(format!("# {}", need.offer()));
            }
        }
        lines
            .iter()
            .chain(keys)
            .flat_map(|line| [line, "\n"])
            .collect()
    }

    /// A line for `unread`, so that each counterexample says that it may be a right answer.
    fn lacks_checker(&self, keys: &[String]) -> Vec<String> {
        match &self.need {
            Some(Need::Checker(sentence)) if keys.is_empty() => {
                vec![format!("{sentence} (This needs a checker.)")]
            }
            _ => Vec::new(),
        }
    }

    fn input_key(&self) -> String {
        if self.input.is_empty() {
            return NO_INPUT.to_owned();
        }
        let lines = self.input.iter();
        let mut description =
            commented(lines.clone().map(|line| (line.code.clone(), &*line.source)));
        // The comments may have made a long line too long.
        if Description::parse(&description).is_err() {
            description = lines.flat_map(|line| [&line.code, "\n"]).collect();
        }
        let has_control = description.contains(|sign: char| sign.is_control() && sign != '\n');
        match has_control || description.contains("'''") {
            true => format!("input = {}\n", string(&description)),
            false => format!("input = '''\n{description}'''\n"),
        }
    }
}

fn unread_key(sentences: &[String]) -> String {
    let item = |sentence: &String| {
        let visible = text::quote(sentence.as_bytes(), sentence.len());
        format!("  {},\n", string(&visible))
    };
    match sentences {
        [] => String::new(),
        _ => format!(
            "{UNREAD}unread = [\n{}]\n",
            sentences.iter().map(item).collect::<String>()
        ),
    }
}

/// A comment that ends neither its line nor the string around it.
fn comment(source: &str) -> String {
    let visible = text::quote(source.as_bytes(), SOURCE_WIDTH);
    visible.replace("''", "' '").replace("''", "' '")
}

/// Lines of code, each with its source as a comment.
fn commented<'a>(lines: impl Iterator<Item = (String, &'a str)> + Clone) -> String {
    let widths = lines.clone().map(|(code, _)| code.len());
    let width = widths
        .filter(|width| *width <= CODE_WIDTH)
        .max()
        .unwrap_or(0);
    let line = |(code, source): (String, &str)| match source.trim() {
        "" => code + "\n",
        source => format!("{code:width$}  # {}\n", comment(source)),
    };
    lines.map(line).collect()
}

/// A string of JSON is also one of TOML, but for the character DEL.
fn string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\u{7f}', "\\u007F")
}
