//! The table with the verdict of each solution on each stored test.

use maud::{Markup, html};

use super::parts::class;
use crate::model::text::{count, grouped};
use crate::model::{Time, Verdict};
use crate::report::pages::data::ReportData;
use crate::report::pages::matrix::TestResult;
use crate::report::pages::safe_text::short_name;

/// With more solutions, their names are written vertically and times are only in tooltips.
const MAX_WIDE_COLUMNS: usize = 6;

pub fn section(data: &ReportData) -> Markup {
    let (matrix, solutions) = (&data.matrix, &data.record.settings.solutions);
    let is_dense = matrix.solutions > MAX_WIDE_COLUMNS;
    let tests = data.record.totals.cases;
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
                                    th title=(short_name(&solution.name, 200)) {
                                        code { (data.label(&solution.name, 24)) }
                                    }
                                }
                            }
                        }
                        tbody {
                            @for test in &matrix.tests {
                                tr {
                                    th { code { (short_name(&test.name, 32)) } }
                                    @for (result, stats) in test.results.iter().zip(&data.stats.all.solutions) {
                                        @match result {
                                            Some(result) => (cell(result, is_dense)),
                                            None if stats.verdicts.contains_key(&Verdict::Ce) => td.note { "CE" },
                                            None if stats.verdicts.keys().eq([&Verdict::Fail]) => td.note { "FAIL" },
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

fn cell(result: &TestResult, is_dense: bool) -> Markup {
    let time = result.time.map(Time);
    html! {
        td class=(class(result.verdict.into())) title=[time.filter(|_| is_dense)] {
            (result.verdict)
            @if let Some(time) = time.filter(|_| !is_dense) { " " small { (time) } }
        }
    }
}
