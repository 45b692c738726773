//! `summary.md`, in the Markdown of a GitHub job summary.

use std::io;

use super::digest::Digest;
use super::failure::Failure;
use super::gist::{self, Gist, Tone};
use super::tables::{self, Cell, Table};
use super::{Format, clip, short};
use crate::model::{Status, Time};

/// A comment on a pull request holds 65,536 characters, and a job summary more.
const BUDGET: usize = 60_000;
const MAX_FAILURES: usize = 5;
const MAX_ROWS: usize = 30;
const MAX_MATRIX_SOLUTIONS: usize = 8;

pub struct Markdown;

impl Format for Markdown {
    fn render(&self, digest: &Digest) -> io::Result<String> {
        let mut blocks = vec![opening(&Gist::of(digest))];
        for section in &digest.record.sections {
            let (title, status) = (escape(&clip(&section.title, 120)), section.status());
            let alert = if status == Status::Inconclusive {
                "> [!WARNING]\n> "
            } else {
                ""
            };
            let headline = escape(&clip(&section.headline, 600));
            blocks.push(format!(
                "### {title}\n\n{alert}**{}** {headline}\n",
                status.word()
            ));
            blocks.extend(table(&tables::checks(section), "run.json"));
        }
        blocks.extend(digest.failures.iter().take(MAX_FAILURES).map(failure));
        let left_out = digest.record.findings.len().saturating_sub(MAX_FAILURES);
        blocks.extend(tables::more(left_out as u64, "failures/").map(|more| more + "\n"));

        let titled = |title, table: Option<String>| Some(format!("### {title}\n\n{}", table?));
        blocks.extend(titled(
            "Invalid tests",
            table(&tables::invalid(digest), "run.json"),
        ));
        blocks.extend(titled(
            "Solutions",
            table(&tables::solutions(digest), "results.csv"),
        ));
        let folded = [
            (
                "Tests",
                matrix(digest).and_then(|matrix| table(&matrix, "results.csv")),
            ),
            ("By generator", by_generator(digest)),
            (
                "Failed cases",
                table(&tables::failed(digest), "mismatches.csv"),
            ),
            (
                "Slowest cases",
                table(&tables::slowest(digest), "results.csv"),
            ),
            ("Settings and machine", Some(facts(digest))),
        ];
        blocks.extend(folded.into_iter().filter_map(|(title, body)| {
            Some(format!(
                "<details><summary>{title}</summary>\n\n{}\n</details>\n",
                body?
            ))
        }));
        Ok(within_budget(blocks))
    }
}

/// Leaves out whole blocks, so that no table or fence is left open.
fn within_budget(blocks: Vec<String>) -> String {
    let (mut summary, mut ending) = (String::new(), "");
    for block in blocks {
        if summary.len() + block.len() < BUDGET {
            summary.extend([&block, "\n"]);
        } else {
            ending = "More is in report.html.\n";
        }
    }
    summary + ending
}

fn opening(gist: &Gist) -> String {
    let sign = match gist.tone {
        Tone::Good | Tone::Neutral => "✅",
        Tone::Warning => "⚠️",
        Tone::Bad | Tone::Broken => "❌",
    };
    let notes = gist
        .notes
        .iter()
        .map(|note| format!("\n**Note:** {}\n", escape(note)));
    let warnings =
        (gist.warnings.iter()).map(|warning| format!("\n> [!WARNING]\n> {}\n", escape(warning)));
    format!(
        "## {sign} {} {}\n\n{}\n{}",
        gist.word,
        escape(&gist.subject),
        gist.sentence,
        warnings.chain(notes).collect::<String>()
    )
}

fn failure(failure: &Failure) -> String {
    let verdict = failure.verdict;
    let mut blocks = vec![format!(
        "### {verdict} {}: {}\n",
        code(&failure.solution),
        verdict.meaning()
    )];
    if !failure.detail.is_empty() {
        blocks.push(code(&failure.detail) + "\n");
    }
    if !failure.provenance.is_empty() {
        blocks.push(format!("Found on {}.\n", escape(&failure.provenance)));
    }
    for excerpt in &failure.excerpts {
        blocks.push(format!("**{}**\n", excerpt.caption()));
        blocks.extend((!excerpt.lines.is_empty()).then(|| fence("text", &excerpt.text())));
    }
    if let Some(replay) = &failure.replay {
        blocks.extend([
            "**run it again**\n".to_owned(),
            fence("sh", &format!("{replay}\n")),
        ]);
    }
    blocks.join("\n")
}

fn by_generator(digest: &Digest) -> Option<String> {
    let tables = tables::by_generator(digest)
        .into_iter()
        .filter_map(|(program, rows)| {
            Some(format!(
                "{}\n\n{}",
                code(&program),
                table(&rows, "report.html")?
            ))
        });
    tables.reduce(|above, below| above + "\n" + &below)
}

fn matrix(digest: &Digest) -> Option<Table> {
    let solutions = &digest.record.settings.solutions;
    let names = solutions
        .iter()
        .map(|solution| digest.label(&solution.name, 24));
    let rows = digest.matrix.tests.iter().map(|test| {
        let marks = test.marks.iter().map(|mark| match mark {
            Some(mark) => {
                let time = mark.time.map(|time| format!(" {}", Time(time)));
                Cell::Badge(
                    format!("{}{}", mark.verdict, time.unwrap_or_default()),
                    mark.verdict.into(),
                )
            }
            None => Cell::Figure(String::new()),
        });
        [Cell::Name(short(&test.name, 60))]
            .into_iter()
            .chain(marks)
            .collect()
    });
    (solutions.len() <= MAX_MATRIX_SOLUTIONS && digest.has_stored_tests()).then(|| Table {
        columns: ["test".to_owned()].into_iter().chain(names).collect(),
        rows: rows.collect(),
        left_out: digest
            .record
            .totals
            .cases
            .saturating_sub(digest.matrix.tests.len() as u64),
    })
}

fn facts(digest: &Digest) -> String {
    let facts = gist::facts(&digest.record).into_iter();
    facts
        .map(|(name, value)| format!("- **{name}:** {}\n", escape(&value)))
        .collect()
}

/// `rest` is the file that holds the rows left out.
fn table(table: &Table, rest: &str) -> Option<String> {
    fn line(cells: impl Iterator<Item = String>) -> String {
        format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
    }
    table.rows.first()?;
    let rule = |column| {
        if table.holds_figures(column) {
            "--:"
        } else {
            "---"
        }
        .to_owned()
    };
    let mut lines = line(table.columns.iter().map(|title| escape(title)));
    lines += &line((0..table.columns.len()).map(rule));
    lines.extend(
        table
            .rows
            .iter()
            .take(MAX_ROWS)
            .map(|row| line(row.iter().map(cell))),
    );
    let left_out = table.left_out + table.rows.len().saturating_sub(MAX_ROWS) as u64;
    lines.extend(tables::more(left_out, rest).map(|more| format!("\n{more}\n")));
    Some(lines)
}

fn cell(cell: &Cell) -> String {
    match cell {
        _ if cell.text().is_empty() => String::new(),
        // A bar ends a cell even inside a code span.
        Cell::Name(text) | Cell::Detail(text) => code(text).replace('|', r"\|"),
        Cell::Figure(text) | Cell::Badge(text, Tone::Good | Tone::Neutral) => escape(text),
        Cell::Badge(text, _) => format!("**{}**", escape(text)),
    }
}

/// Text for the middle of a line.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        let starts_link = character == '/' && escaped.ends_with(':')
            || character == '.' && escaped.ends_with("www");
        if r"\`*_[]<>|&~#$@".contains(character) || starts_link {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// More backticks than `text` has in a row.
fn backticks(text: &str, least: usize) -> String {
    let runs = text.split(|character| character != '`').map(str::len);
    "`".repeat(least.max(runs.max().unwrap_or(0) + 1))
}

fn code(text: &str) -> String {
    let ticks = backticks(text, 1);
    let space = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{space}{text}{space}{ticks}")
}

fn fence(language: &str, lines: &str) -> String {
    let ticks = backticks(lines, 3);
    format!("{ticks}{language}\n{lines}{ticks}\n")
}
