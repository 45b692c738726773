//! The pieces that the page is made of.

use maud::{Markup, html};

use crate::report::pages::failure::Failure;
use crate::report::pages::gist::Tone;
use crate::report::pages::tables::{self, Cell, Table};

pub fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Neutral => "neutral",
        Tone::Warning => "warning",
        Tone::Bad => "bad",
        Tone::Broken => "broken",
    }
}

pub fn badge(text: &str, tone: Tone) -> Markup {
    html! { span.badge.(class(tone)) { (text) } }
}

pub fn more(count: u64, file: &str) -> Markup {
    html! { @if let Some(more) = tables::more(count, file) { p.note { (more) } } }
}

/// `rest` is the file that holds the rows left out.
pub fn table(table: &Table, rest: &str) -> Markup {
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
        (more(table.left_out, rest))
    }
}

fn cell(cell: &Cell) -> Markup {
    html! {
        @match cell {
            _ if cell.text().is_empty() => td {},
            Cell::Name(name) => td { code { (name) } },
            Cell::Detail(words) => td.detail { (words) },
            Cell::Figure(figure) => td.figure { (figure) },
            Cell::Badge(words, tone) => td { (badge(words, *tone)) },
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
            p.note { (failure.provenance) }
            div.files {
                @for excerpt in &failure.excerpts {
                    figure.(excerpt.title) {
                        figcaption { a href=(excerpt.path) { (excerpt.caption()) } }
                        pre {
                            // A parser drops a line feed that directly follows `<pre>`.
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
            @if let Some(replay) = &failure.replay {
                figure { figcaption { "run it again" } pre.replay { (replay) } }
            }
        }
    }
}
