//! `summary.md`, in the Markdown of a GitHub job summary.

use std::io;

use super::data::ReportData;
use super::facts::facts;
use super::failure::Failure;
use super::overview::Overview;
use super::safe_text::{one_line, short_name};
use super::tables::{self, Cell, Table};
use crate::model::text::or_empty;
use crate::model::{Section, Status, Time};
use crate::report::severity::Severity;
use crate::report::unread;
use crate::store::RESULTS;

/// A comment on a pull request can have 65,536 characters. A job summary can have more.
const MAX_BYTES: usize = 60_000;
const MAX_FAILURES: usize = 5;
const MAX_ROWS: usize = 30;
const MAX_MATRIX_SOLUTIONS: usize = 8;

pub fn render(data: &ReportData) -> io::Result<String> {
    let mut blocks = vec![overview(&Overview::of(data))];
    let open = |open: Table| table(&open).map(|body| format!("### {}\n\n{body}", open.title));
    blocks.extend(open(super::scores::table(data)));
    blocks.extend(data.record.sections.iter().flat_map(checks));
    blocks.extend(data.failures.iter().take(MAX_FAILURES).map(failure));
    let findings = data.record.findings.len() as u64;
    blocks.extend(tables::more(findings, MAX_FAILURES, "failures/").map(|more| more + "\n"));
    blocks.extend(
        [tables::invalid(data), tables::solutions(data)]
            .into_iter()
            .filter_map(open),
    );
    let folded_table = |folded: Table| Some(details(&folded.title, &table(&folded)?));
    blocks.extend(matrix(data).and_then(folded_table));
    blocks.extend(by_generator(data));
    blocks.extend(folded_table(tables::failed(data)));
    blocks.extend(folded_table(tables::slowest(data)));
    let fact = |(name, value): (_, String)| format!("- **{name}:** {}\n", escape(&value));
    let facts: String = facts(&data.record).into_iter().map(fact).collect();
    blocks.push(details("Settings and machine", &facts));
    Ok(join_within_limit(blocks))
}

/// Only whole blocks are left out, so that no table or code fence is left open.
fn join_within_limit(blocks: Vec<String>) -> String {
    let (mut summary, mut ending) = (String::new(), "");
    for block in blocks {
        if summary.len() + block.len() < MAX_BYTES {
            summary.extend([&block, "\n"]);
        } else {
            ending = "More is in report.html.\n";
        }
    }
    summary + ending
}

fn overview(overview: &Overview) -> String {
    let sign = match overview.severity {
        Severity::Good | Severity::Neutral => "✅",
        Severity::Warning => "⚠️",
        Severity::Bad | Severity::Broken => "❌",
    };
    let (status, subject) = (overview.status, escape(&overview.subject));
    let mut text = format!("## {sign} {status} {subject}\n\n{}\n", overview.results);
    for warning in &overview.warnings {
        text += &format!("\n> [!WARNING]\n> {}\n", escape(warning));
    }
    for note in &overview.notes {
        text += &format!("\n**Note:** {}\n", escape(note));
    }
    text
}

fn checks(section: &Section) -> Vec<String> {
    let checks = tables::checks(section);
    let alert = match section.status() {
        Status::Inconclusive => "> [!WARNING]\n> ",
        _ => "",
    };
    let (title, status) = (escape(&checks.title), section.status().word());
    let headline = escape(&one_line(&section.headline, 600));
    let heading = format!("### {title}\n\n{alert}**{status}** {headline}\n");
    [heading].into_iter().chain(table(&checks)).collect()
}

fn failure(failure: &Failure) -> String {
    let (verdict, solution) = (failure.verdict, code(&failure.solution));
    let mut text = format!("### {verdict} {solution}: {}\n", verdict.meaning());
    if !failure.detail.is_empty() {
        text += &format!("\n{}\n", code(&failure.detail));
    }
    if !failure.found_on.is_empty() {
        text += &format!("\nFound on {}.\n", escape(&failure.found_on));
    }
    for excerpt in &failure.excerpts {
        text += &format!("\n**{}**\n", excerpt.caption);
        if !excerpt.lines.is_empty() {
            text += &code_block("text", &excerpt.text());
        }
    }
    if !failure.unread.is_empty() {
        text += &format!("\n> [!WARNING]\n> {}\n", unread::TITLE);
        for sentence in &failure.unread {
            text += &format!("> - {}\n", code(sentence));
        }
    }
    if let Some(replay) = &failure.replay {
        text += "\n**run it again**\n";
        text += &code_block("sh", &format!("{replay}\n"));
    }
    text
}

fn by_generator(data: &ReportData) -> Option<String> {
    let titled = |one: &Table| Some(format!("{}\n\n{}", code(&one.title), table(one)?));
    let tables = Vec::from_iter(tables::by_generator(data).iter().filter_map(titled));
    (!tables.is_empty()).then(|| details("By generator", &tables.join("\n")))
}

fn matrix(data: &ReportData) -> Option<Table> {
    let solutions = &data.record.settings.solutions;
    if solutions.len() > MAX_MATRIX_SOLUTIONS {
        return None;
    }
    let mut columns = vec!["test".to_owned()];
    columns.extend(solutions.iter().map(|info| data.label(&info.name, 24)));
    let mut rows = Vec::new();
    for test in &data.matrix.tests {
        let mut row = vec![Cell::Name(short_name(&test.name, 60))];
        row.extend(test.results.iter().map(|result| match result {
            Some(result) => {
                let time = or_empty(result.time.map(|time| format!(" {}", Time(time))));
                Cell::Badge(format!("{}{time}", result.verdict), result.verdict.into())
            }
            None => Cell::Figure(String::new()),
        }));
        rows.push(row);
    }
    Some(Table {
        title: "Tests".to_owned(),
        columns,
        rows,
        total_rows: data.record.totals.cases,
        source: RESULTS,
    })
}

/// A block that stays folded until the reader opens it.
fn details(title: &str, body: &str) -> String {
    format!("<details><summary>{title}</summary>\n\n{body}\n</details>\n")
}

/// Returns `None` if the table has no rows.
fn table(table: &Table) -> Option<String> {
    table.rows.first()?;
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let alignment = |column| match table.holds_figures(column) {
        true => "--:".to_owned(),
        false => "---".to_owned(),
    };
    let mut text = line(table.columns.iter().map(|title| escape(title)).collect());
    text += &line((0..table.columns.len()).map(alignment).collect());
    for row in table.rows.iter().take(MAX_ROWS) {
        text += &line(row.iter().map(cell).collect());
    }
    text.extend(table.more(MAX_ROWS).map(|more| format!("\n{more}\n")));
    Some(text)
}

fn cell(cell: &Cell) -> String {
    match cell {
        _ if cell.text().is_empty() => String::new(),
        // A `|` ends a cell even inside a code span.
        Cell::Name(text) | Cell::Detail(text) => code(text).replace('|', r"\|"),
        Cell::Words(text)
        | Cell::Figure(text)
        | Cell::Badge(text, Severity::Good | Severity::Neutral) => escape(text),
        Cell::Badge(text, _) => format!("**{}**", escape(text)),
    }
}

/// Escapes markup and automatic links. The text must not be placed at the start of a line.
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

/// A delimiter for code: at least `min` backticks, and more than `text` has in a row.
fn backticks(text: &str, min: usize) -> String {
    let runs = text.split(|character| character != '`').map(str::len);
    "`".repeat(min.max(runs.max().unwrap_or(0) + 1))
}

fn code(text: &str) -> String {
    let ticks = backticks(text, 1);
    let space = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{space}{text}{space}{ticks}")
}

/// A fenced block, with an empty line before it.
fn code_block(language: &str, lines: &str) -> String {
    let ticks = backticks(lines, 3);
    format!("\n{ticks}{language}\n{lines}{ticks}\n")
}
