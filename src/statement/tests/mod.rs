//! Drafts of small statements in the styles of the three sites.

mod constraints;
mod formats;
mod judging;
mod unread;

use super::Draft;

/// A statement in Markdown. In the parts that are lists, `;` ends an item, and in a sample `/`
/// ends a line.
#[derive(Default, Clone, Copy)]
struct Statement {
    legend: &'static str,
    input: &'static str,
    format: &'static str,
    constraints: &'static str,
    output: &'static str,
    sample: &'static str,
}

/// As on Codeforces.
fn prose(input: &'static str, sample: &'static str) -> Statement {
    Statement {
        input,
        sample,
        ..Statement::default()
    }
}

/// As on CSES.
fn listed(input: &'static str, constraints: &'static str, sample: &'static str) -> Statement {
    Statement {
        constraints,
        ..prose(input, sample)
    }
}

/// As on AtCoder. The format is LaTeX without dollars.
fn drawn(format: &'static str, constraints: &'static str, sample: &'static str) -> Statement {
    Statement {
        format,
        ..listed("", constraints, sample)
    }
}

impl Statement {
    fn after(self, legend: &'static str) -> Self {
        Self { legend, ..self }
    }

    fn draft(self) -> Draft {
        let items = |list: &str, before: &str, after: &str| -> String {
            let items = list
                .split(';')
                .map(str::trim)
                .filter(|item| !item.is_empty());
            items.flat_map(|item| [before, item, after]).collect()
        };
        let formats: Vec<String> = self
            .format
            .split("||")
            .map(|format| items(format, "> $", "$\n>\n"))
            .collect();
        let text = format!(
            "## Problem Statement\n\n{}\n\n## Constraints\n\n{}\n## Input\n\n{}\n\n{}\n## Output\n\n{}\n\n```input1\n{}\n```\n",
            self.legend,
            items(self.constraints, "- ", "\n"),
            self.input,
            formats.join("\nEach is in this format:\n\n"),
            self.output,
            self.sample.replace('/', "\n"),
        );
        Draft::of_statement(text.as_bytes(), Vec::new()).unwrap()
    }

    /// The lines of the description, joined with `; `.
    fn code(self) -> String {
        let lines: Vec<String> = self
            .draft()
            .input
            .into_iter()
            .map(|line| line.code)
            .collect();
        lines.join("; ")
    }
}

/// Checks that each statement gives its description, with nothing unread.
#[track_caller]
fn check(cases: &[(Statement, &str)]) {
    let wrong = cases.iter().filter_map(|(statement, expected)| {
        let (code, unread) = (statement.code(), statement.draft().unread);
        (code != *expected || !unread.is_empty())
            .then(|| format!("expected {expected}\n     got {code}\n  unread {unread:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}
