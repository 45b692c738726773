//! `report.html`: one file, with no script and nothing to fetch.

mod matrix;
mod parts;

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::digest::Digest;
use super::gist::{self, Gist, Tone};
use super::tables::{self, Table};
use super::{Format, clip, plot};

/// No more failures are shown once they take this many bytes.
const FAILURES_BUDGET: usize = 300_000;

pub struct Html;

impl Format for Html {
    fn render(&self, digest: &Digest) -> io::Result<String> {
        let gist = Gist::of(digest);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (gist.word) " " (gist.subject) " · stress" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header class=(parts::class(gist.tone)) {
                        h1 { strong { (gist.word) } " " (gist.subject) }
                        p { (gist.sentence) }
                        @for warning in &gist.warnings { p { (parts::badge("warning", Tone::Warning)) " " (warning) } }
                        @for note in &gist.notes { p.note { (note) } }
                    }
                    main {
                        (sections(digest))
                        (failures(digest))
                        (titled("Invalid tests", &tables::invalid(digest), "run.json"))
                        (titled("Solutions", &tables::solutions(digest), "results.csv"))
                        (matrix::section(digest))
                        (plots(digest))
                        (by_generator(digest))
                        (titled("Slowest cases", &tables::slowest(digest), "results.csv"))
                        (titled("Failed cases", &tables::failed(digest), "mismatches.csv"))
                        (facts(digest))
                    }
                }
            }
        };
        Ok(page.into_string() + "\n")
    }
}

/// `rest` is the file that holds the rows left out.
fn titled(title: &str, table: &Table, rest: &str) -> Markup {
    html! {
        @if !table.rows.is_empty() {
            section { h2 { (title) } (parts::table(table, rest)) }
        }
    }
}

fn sections(digest: &Digest) -> Markup {
    html! {
        @for section in &digest.record.sections {
            @let status = section.status();
            section {
                h2 { (clip(&section.title, 120)) }
                p { (parts::badge(status.word(), status.into())) " " (clip(&section.headline, 600)) }
                (parts::table(&tables::checks(section), "run.json"))
            }
        }
    }
}

fn failures(digest: &Digest) -> Markup {
    let mut spent = 0;
    let cards = digest
        .failures
        .iter()
        .map(parts::failure)
        .take_while(|card| {
            let has_room = spent < FAILURES_BUDGET;
            spent += card.0.len();
            has_room
        });
    let cards: Vec<Markup> = cards.collect();
    let left_out = digest.record.findings.len() - cards.len();
    html! {
        @if !cards.is_empty() {
            section {
                h2 { "Failures" }
                @for card in cards { (card) }
                (parts::more(left_out as u64, "failures/"))
            }
        }
    }
}

fn plots(digest: &Digest) -> Markup {
    let plots = plot::all(digest);
    let is_full = plots.len() == plot::MAX_PLOTS;
    html! {
        @if !plots.is_empty() {
            section {
                h2 { "Time against size" }
                div.plots { @for plot in &plots { (plot.svg()) } }
                p.note {
                    "CPU time on log axes, a dot for each case. Where the largest sizes allow it, "
                    "a line is fitted through their medians."
                    @if is_full && digest.record.settings.solutions.len() > plots.len() {
                        " Only the first " (plots.len()) " solutions are drawn."
                    }
                }
            }
        }
    }
}

fn by_generator(digest: &Digest) -> Markup {
    let tables = tables::by_generator(digest);
    html! {
        @if !tables.is_empty() {
            section {
                h2 { "By generator" }
                @for (place, (program, table)) in tables.iter().enumerate() {
                    details open[place == 0 || tables.len() <= 2] {
                        summary { code { (program) } }
                        (parts::table(table, "results.csv"))
                    }
                }
            }
        }
    }
}

fn facts(digest: &Digest) -> Markup {
    html! {
        section {
            h2 { "Settings and machine" }
            dl {
                @for (name, value) in gist::facts(&digest.record) { dt { (name) } dd { (value) } }
            }
        }
    }
}
