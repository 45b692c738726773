//! Someone who follows a page in an empty folder, and has only the files that the page shows.
//!
//! The first line of a file is a comment with its name, such as `// sol.cpp`. So is that of a diff.

use super::shows;
use crate::support::*;

/// With these cases, a search gets past its tiny sizes and runs a case of the largest size.
const SHORT_SEARCH: &str = "--runs 78";
/// Every generator still gets one case.
const SHORT_HUNT: &str = "--for 0.3s";

pub struct Tutorial(Place);

impl Tutorial {
    pub fn new() -> Self {
        Self(Place::new())
    }

    pub fn save(&self, text: &str) {
        self.0.write(name_of(text), text);
    }

    /// Applies a diff that replaces one line.
    pub fn edit(&self, diff: &str) {
        let line = |sign| diff.lines().find_map(|line| line.strip_prefix(sign));
        let (old, new) = (line('-').unwrap(), line('+').unwrap());
        let text = self.0.read(name_of(diff));
        assert_eq!(text.matches(old).count(), 1, "`{old}` in:\n{text}");
        self.0.write(name_of(diff), text.replace(old, new));
    }

    /// Runs a command, and checks its exit code and that it prints what is `shown`.
    ///
    /// A search that finds no failure would use all of its time, so it is made shorter. Its numbers
    /// depend on its length, and are not compared.
    pub fn enter(&self, line: &str, shown: &str) {
        let fails = shown.lines().any(|line| {
            let word = line.split(' ').next().unwrap();
            ["WA", "RE", "TLE", "FAILED", "GRADED"].contains(&word) || line.ends_with("still fails")
        });
        let words: Vec<&str> = line.split(' ').collect();
        let shortening = match words[..] {
            _ if fails || words.contains(&"--runs") => "",
            _ if shown.contains("the last counterexample") => "--for 1ms",
            ["stress", "hunt", ..] => SHORT_HUNT,
            ["stress"] => SHORT_SEARCH,
            ["stress", flag, ..] if flag.starts_with('-') => SHORT_SEARCH,
            _ => "",
        };
        let script = format!("stress() {{ \"$STRESS\" \"$@\" {shortening} 2>&1; }}\n{line}");
        let ran = self.0.shell(&script);
        let output = &ran.exits(fails.into()).out;
        let is_shown = match shortening {
            _ if shown.is_empty() => output.is_empty(),
            "" => shows(output, shown),
            _ => shows(&without_numbers(output), &without_numbers(shown)),
        };
        assert!(
            is_shown,
            "the page shows:\n{shown}\nbut the output is:\n{output}"
        );
    }
}

fn name_of(text: &str) -> &str {
    let comment = text.lines().next().unwrap().trim();
    let name = comment.strip_prefix("// ").or(comment.strip_prefix("# "));
    name.expect("the block does not start with a comment that names its file")
}

/// Replaces each number, such as `20,000` or `1.5`, by `0`.
fn without_numbers(text: &str) -> String {
    let zeros = text.replace(|character: char| character.is_ascii_digit(), "0");
    let mut result = String::new();
    for character in zeros.chars() {
        result.push(character);
        if let Some(tail) = ["00", "0,0", "0.0"]
            .iter()
            .find(|tail| result.ends_with(**tail))
        {
            result.truncate(result.len() - tail.len() + 1);
        }
    }
    result
}

#[test]
fn a_number_of_any_form_becomes_one_zero() {
    assert_eq!(
        without_numbers("20,000 cases in 1.52 s: 7 AC, 12 RAN"),
        "0 cases in 0 s: 0 AC, 0 RAN"
    );
}
