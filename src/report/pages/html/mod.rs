//! `report.html`: a single file that has no script and loads nothing else.

mod matrix;
mod parts;

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::data::ReportData;
use super::facts::facts;
use super::overview::Overview;
use super::safe_text::one_line;
use super::tables::{self, Table};
use super::{plot, scores};
use crate::model::Section;
use crate::report::severity::Severity;

/// No more failures are added once they take this many bytes.
const MAX_FAILURES_BYTES: usize = 300_000;

pub fn render(data: &ReportData) -> io::Result<String> {
    let overview = Overview::of(data);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (overview.status) " " (overview.subject) " · stress" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header class=(parts::class(overview.severity)) {
                    h1 { strong { (overview.status) } " " (overview.subject) }
                    p { (overview.results) }
                    @for warning in &overview.warnings {
                        p { (parts::badge("warning", Severity::Warning)) " " (warning) }
                    }
                    @for note in &overview.notes { p.note { (note) } }
                }
                main {
                    (table_section(&scores::table(data)))
                    @for section in &data.record.sections { (checks(section)) }
                    (failures(data))
                    (table_section(&tables::invalid(data)))
                    (table_section(&tables::solutions(data)))
                    (matrix::section(data))
                    (plots(data))
                    (by_generator(data))
                    (table_section(&tables::slowest(data)))
                    (table_section(&tables::failed(data)))
                    section {
                        h2 { "Settings and machine" }
                        dl { @for (name, value) in facts(&data.record) { dt { (name) } dd { (value) } } }
                    }
                }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

fn table_section(table: &Table) -> Markup {
    html! {
        @if !table.rows.is_empty() {
            section { h2 { (table.title) } (parts::table(table)) }
        }
    }
}

fn checks(section: &Section) -> Markup {
    let (status, table) = (section.status(), tables::checks(section));
    html! {
        section {
            h2 { (table.title) }
            p { (parts::badge(status.word(), status.into())) " " (one_line(&section.headline, 600)) }
            (parts::table(&table))
        }
    }
}

fn failures(data: &ReportData) -> Markup {
    let (mut cards, mut shown) = (String::new(), 0);
    while shown < data.failures.len() && cards.len() < MAX_FAILURES_BYTES {
        cards += &parts::failure(&data.failures[shown]).into_string();
        shown += 1;
    }
    let more = tables::more(data.record.findings.len() as u64, shown, "failures/");
    html! {
        @if shown > 0 {
            section { h2 { "Failures" } (PreEscaped(cards)) (parts::note(more)) }
        }
    }
}

fn plots(data: &ReportData) -> Markup {
    let plots = plot::all(data);
    let is_full = plots.len() == plot::MAX_PLOTS;
    html! {
        @if !plots.is_empty() {
            section {
                h2 { "Time against size" }
                div.plots { @for plot in &plots { (plot.svg()) } }
                p.note {
                    "CPU time on log axes, a dot for each case. Where the largest sizes allow it, "
                    "a line is fitted through their medians."
                    @if is_full && data.record.settings.solutions.len() > plots.len() {
                        " Only the first " (plots.len()) " solutions are drawn."
                    }
                }
            }
        }
    }
}

fn by_generator(data: &ReportData) -> Markup {
    let tables = tables::by_generator(data);
    html! {
        @if !tables.is_empty() {
            section {
                h2 { "By generator" }
                @for (index, table) in tables.iter().enumerate() {
                    details open[index == 0 || tables.len() <= 2] {
                        summary { code { (table.title) } }
                        (parts::table(table))
                    }
                }
            }
        }
    }
}
