//! Text in aligned columns.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::style::dim;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// By default, all columns are aligned to the left.
#[derive(Default)]
pub struct Table {
    aligns: Vec<Align>,
    rows: Vec<Vec<String>>,
    widths: Vec<usize>,
}

impl Table {
    /// The last of `aligns` also applies to all the columns after it.
    pub fn new(aligns: &[Align]) -> Self {
        Self {
            aligns: aligns.to_vec(),
            ..Self::default()
        }
    }

    pub fn heading(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        // An empty cell gets no style codes, so that it can be trimmed from the end of the line.
        self.row(cells.into_iter().map(|cell| match cell.to_string() {
            cell if cell.is_empty() => cell,
            cell => dim(cell),
        }));
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        let row: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
        self.widths.resize(self.widths.len().max(row.len()), 0);
        for (widest, cell) in self.widths.iter_mut().zip(&row) {
            *widest = width(cell).max(*widest);
        }
        self.rows.push(row);
    }

    pub fn lines(&self) -> Vec<String> {
        self.rows.iter().map(|row| self.line(row)).collect()
    }

    fn line(&self, row: &[String]) -> String {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(self.widths[column] - width(cell));
            line += &match self.aligns.get(column).or(self.aligns.last()) {
                Some(Align::Right) => format!("{padding}{cell}  "),
                _ => format!("{cell}{padding}  "),
            };
        }
        line.trim_end().to_owned()
    }
}

/// How many columns of a terminal the text takes. Style codes take none.
pub fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}
