//! Writes a CSV file that never ends in half a row, and that is safe to open in a spreadsheet.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::files::cannot_write;

/// A row is roughly 100 bytes, so a batch is one write of roughly 50 KB.
pub const BATCH_ROWS: usize = 500;

pub struct CsvFile {
    /// The path that errors name.
    pub path: PathBuf,
    /// How many rows may wait in memory. With 0, each row is written at once.
    pub max_waiting: usize,
    waiting: usize,
    writer: csv::Writer<AllOrNothing>,
}

impl CsvFile {
    /// `header` is the column names with commas between them.
    pub fn create(path: &Path, header: &str) -> io::Result<Self> {
        let file = AllOrNothing {
            file: File::create(path).map_err(|error| cannot_write(path, error))?,
            length: 0,
            pending: Vec::new(),
        };
        let mut csv = Self {
            path: path.to_owned(),
            max_waiting: 0,
            waiting: 0,
            writer: csv::Writer::from_writer(file),
        };
        csv.append(&Vec::from_iter(header.trim_end().split(',')))?;
        Ok(csv)
    }

    pub fn append(&mut self, cells: &[&str]) -> io::Result<()> {
        for cell in cells {
            self.writer.write_field(escape_formula(cell).as_bytes())?;
        }
        // An empty record ends the row.
        self.writer.write_record(None::<&[u8]>)?;
        self.waiting += 1;
        if self.waiting > self.max_waiting {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.waiting = 0;
        let flushed = self.writer.flush();
        flushed.map_err(|error| cannot_write(&self.path, error))
    }
}

/// Collects bytes until `flush`. If that write fails halfway, as on a full disk, it is undone.
struct AllOrNothing {
    file: File,
    /// The file's length after the last write that succeeded.
    length: u64,
    pending: Vec<u8>,
}

impl Write for AllOrNothing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.pending);
        self.file.write_all(&bytes).inspect_err(|_| {
            let _ = self.file.set_len(self.length);
            let _ = self.file.seek(SeekFrom::End(0));
        })?;
        self.length += bytes.len() as u64;
        Ok(())
    }
}

/// Puts `'` before a cell that a spreadsheet would run as a formula. A plain number needs none.
pub fn escape_formula(cell: &str) -> Cow<'_, str> {
    let starts_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    match starts_formula && !cell.parse::<f64>().is_ok_and(f64::is_finite) {
        true => format!("'{cell}").into(),
        false => cell.into(),
    }
}

/// The inverse of [`escape_formula`].
pub fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| escape_formula(rest) == cell)
        .unwrap_or(cell)
}
