//! Small pieces of the page: badges, tables and the card of a failure.

use maud::{Markup, html};

use crate::report::pages::failure::Failure;
use crate::report::pages::tables::{Cell, Table};
use crate::report::severity::Severity;
use crate::report::unread;

/// The CSS class that gives the colour.
pub fn class(severity: Severity) -> &'static str {
    match severity {
        Severity::Good => "good",
        Severity::Neutral => "neutral",
        Severity::Warning => "warning",
        Severity::Bad => "bad",
        Severity::Broken => "broken",
    }
}

pub fn badge(text: &str, severity: Severity) -> Markup {
    html! { span.badge.(class(severity)) { (text) } }
}

pub fn note(text: Option<String>) -> Markup {
    html! { @if let Some(text) = text { p.note { (text) } } }
}

pub fn table(table: &Table) -> Markup {
    html! {
        @if !table.rows.is_empty() {
            div.scroll tabindex="0" {
                table {
                    thead {
                        tr {
                            @for (column, title) in table.columns.iter().enumerate() {
                                th.figure[table.holds_figures(column)] { (title) }
                            }
                        }
                    }
                    tbody { @for row in &table.rows { tr { @for one in row { (cell(one)) } } } }
                }
            }
        }
        (note(table.more(usize::MAX)))
    }
}

fn cell(cell: &Cell) -> Markup {
    html! {
        @match cell {
            _ if cell.text().is_empty() => td {},
            Cell::Name(name) => td { code { (name) } },
            Cell::Detail(text) => td.detail { (text) },
            Cell::Words(words) => td { (words) },
            Cell::Figure(figure) => td.figure { (figure) },
            Cell::Badge(text, severity) => td { (badge(text, *severity)) },
        }
    }
}

pub fn failure(failure: &Failure) -> Markup {
    let verdict = failure.verdict;
    html! {
        article {
            h3 {
                (badge(verdict.code(), verdict.into())) " "
                code { (failure.solution) } " " span.note { (verdict.meaning()) }
            }
            p { (failure.detail) }
            p.note { (failure.found_on) }
            div.files {
                @for excerpt in &failure.excerpts {
                    figure.(excerpt.title) {
                        figcaption { a href=(excerpt.path) { (excerpt.caption) } }
                        pre {
                            // Without `<samp>`, browsers would drop an empty first line of a `<pre>`.
                            samp {
                                @for line in &excerpt.lines {
                                    @if line.differs { mark { (line.text) } } @else { (line.text) }
                                    "\n"
                                }
                            }
                        }
                    }
                }
            }
            @if !failure.unread.is_empty() {
                aside.unread.warning {
                    p { (unread::TITLE) }
                    ul { @for sentence in &failure.unread { li { (sentence) } } }
                }
            }
            @if let Some(replay) = &failure.replay {
                figure { figcaption { "run it again" } pre.replay { (replay) } }
            }
        }
    }
}
