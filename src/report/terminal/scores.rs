//! The table of scores.

use super::table::{Align, Table};
use crate::model::{ProgramInfo, text};
use crate::report::names;
use crate::report::scores::{Scores, title};

/// With more groups the table would be too wide, so it has only the totals.
const MAX_COLUMNS: usize = 8;
const NAME_WIDTH: usize = 32;
const NOTE_WIDTH: usize = 70;

pub fn lines(scores: &Scores, solutions: &[ProgramInfo]) -> Vec<String> {
    let mut columns = scores.columns();
    if !(2..=MAX_COLUMNS).contains(&columns.len()) {
        columns.clear();
    }
    columns.insert(0, ("total".to_owned(), scores.groups.max));
    let aligns = [
        vec![Align::Left],
        vec![Align::Right; columns.len()],
        vec![Align::Left],
    ];
    let mut table = Table::new(&aligns.concat());
    let titles = columns.iter().map(|(name, max)| title(name, *max));
    table.heading(["submission".to_owned()].into_iter().chain(titles));
    for (solution, info) in solutions.iter().enumerate() {
        let mut cells = vec![names::label(&info.name, solutions, NAME_WIDTH)];
        cells.extend(
            scores
                .points(solution)
                .iter()
                .take(columns.len())
                .map(f64::to_string),
        );
        cells.push(text::quote(scores.note(solution).as_bytes(), NOTE_WIDTH));
        table.row(cells);
    }
    table.lines()
}
