//! The solution × test table.

use maud::{Markup, html};

use super::parts::class;
use crate::model::text::{count, grouped};
use crate::model::{Time, Verdict};
use crate::report::pages::digest::Digest;
use crate::report::pages::matrix::Mark;
use crate::report::pages::short;

/// Past this many solutions, names stand upright and times move into tooltips.
const MAX_ROOMY: usize = 6;

pub fn section(digest: &Digest) -> Markup {
    let (matrix, solutions) = (&digest.matrix, &digest.record.settings.solutions);
    let is_dense = matrix.solutions > MAX_ROOMY;
    let tests = digest.record.totals.cases;
    html! {
        @if !matrix.tests.is_empty() {
            section {
                h2 { "Tests" }
                div.scroll.matrix.dense[is_dense] tabindex="0" {
                    table {
                        thead {
                            tr {
                                th { "test" }
                                @for solution in &solutions[..matrix.solutions] {
                                    th title=(short(&solution.name, 200)) {
                                        code { (digest.label(&solution.name, 24)) }
                                    }
                                }
                            }
                        }
                        tbody {
                            @for test in &matrix.tests {
                                tr {
                                    th { code { (short(&test.name, 32)) } }
                                    @for (mark, score) in test.marks.iter().zip(&digest.tally.all.scores) {
                                        @match mark {
                                            Some(mark) => (cell(mark, is_dense)),
                                            None if score.verdicts.contains_key(&Verdict::Ce) => td.note { "CE" },
                                            None if score.verdicts.keys().eq([&Verdict::Fail]) => td.note { "FAIL" },
                                            None => td {},
                                        }
                                    }
                                }
                            }
                        }
                    }
                }
                @if tests > matrix.tests.len() as u64 || solutions.len() > matrix.solutions {
                    p.note {
                        "This shows " (grouped(matrix.tests.len() as u64)) " of " (count(tests, "test"))
                        ", failed ones before others, and " (matrix.solutions) " of "
                        (count(solutions.len() as u64, "solution")) ". All are in results.csv."
                    }
                }
            }
        }
    }
}

fn cell(mark: &Mark, is_dense: bool) -> Markup {
    let time = mark.time.map(Time);
    html! {
        td class=(class(mark.verdict.into())) title=[time.filter(|_| is_dense)] {
            (mark.verdict)
            @if let Some(time) = time.filter(|_| !is_dense) { " " small { (time) } }
        }
    }
}
