//! The scores as `scores.csv`, and as a table for the reports.

use std::io;

use super::data::ReportData;
use super::safe_text::one_line;
use super::tables::{Cell, Table};
use crate::report::scores::{Scores, title};
use crate::store::{SCORES, escape_formula};

const MAX_ROWS: usize = 2000;
const MAX_COLUMNS: usize = 30;

/// It starts with a BOM, without which a spreadsheet may misread the names.
pub fn csv(data: &ReportData, scores: &Scores) -> io::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let mut write = |cells: Vec<String>| {
        writer.write_record(cells.iter().map(|it| escape_formula(it).into_owned()))
    };
    let groups = scores.columns().into_iter().map(|(name, _)| name);
    write(
        ["submission".to_owned(), "total".to_owned()]
            .into_iter()
            .chain(groups)
            .chain(["note".to_owned()])
            .collect(),
    )?;
    for (solution, info) in data.record.settings.solutions.iter().enumerate() {
        let points = scores.points(solution).into_iter().map(|it| it.to_string());
        write(
            [info.name.clone()]
                .into_iter()
                .chain(points)
                .chain([scores.note(solution)])
                .collect(),
        )?;
    }
    String::from_utf8(writer.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
}

/// It has no rows if the run has no scores.
pub fn table(data: &ReportData) -> Table {
    let solutions = &data.record.settings.solutions;
    let (mut titles, mut rows) = (Vec::new(), Vec::new());
    if let Some(scores) = &data.scores {
        titles.push(title("total", scores.groups.max));
        let columns = Some(scores.columns()).filter(|it| (2..=MAX_COLUMNS).contains(&it.len()));
        titles.extend(
            columns
                .iter()
                .flatten()
                .map(|(name, max)| title(name, *max)),
        );
        for (solution, info) in solutions.iter().enumerate().take(MAX_ROWS) {
            let points = scores
                .points(solution)
                .into_iter()
                .map(|it| Cell::Figure(it.to_string()));
            let mut row = vec![("submission", Cell::Name(data.label(&info.name, 60)))];
            row.extend(titles.iter().map(String::as_str).zip(points));
            row.push(("note", Cell::Detail(one_line(scores.note(solution), 200))));
            rows.push(row);
        }
    }
    Table::new(
        "Scores",
        &rows,
        data.scores.as_ref().map_or(0, |_| solutions.len() as u64),
        SCORES,
    )
}
