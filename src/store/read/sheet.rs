//! Finds the table in a CSV file that a spreadsheet may have saved again.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use csv::{ByteRecord, Reader, ReaderBuilder};

use crate::store::rows::HEADER;

pub const COLUMNS: usize = 19;
/// Release 0.1.0 wrote only this many.
const REQUIRED_COLUMNS: usize = 17;
const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header must be within this many bytes. A `sep=` line or a title may come before it.
const HEAD_BYTES: u64 = 4096;

pub struct Sheet {
    /// Starts at the first row after the header.
    pub reader: Reader<File>,
    /// For each column of [`HEADER`], its index in this file. Columns may have been moved.
    pub indices: [Option<usize>; COLUMNS],
    /// How many cells the header has.
    pub width: usize,
    /// The file's length, if its last line has no line break.
    pub unterminated_at: Option<u64>,
}

pub fn column_names() -> impl Iterator<Item = &'static str> {
    HEADER.trim_end().split(',')
}

impl Sheet {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut head = Vec::new();
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let (delimiter, above, header) = find_header(&head).map_err(io::Error::other)?;
        let mut indices = [None; COLUMNS];
        for (column, name) in column_names().enumerate() {
            indices[column] = index_of(&header, name);
            if indices[column].is_none() && column < REQUIRED_COLUMNS {
                return Err(io::Error::other(format!(
                    "its header has no `{name}` column"
                )));
            }
        }
        let mut last = [0];
        let length = file.seek(SeekFrom::End(-1))? + 1;
        file.read_exact(&mut last)?;
        file.rewind()?;
        let mut reader = reader_for(delimiter).from_reader(file);
        for _ in 0..=above {
            reader.read_byte_record(&mut ByteRecord::new())?;
        }
        Ok(Self {
            reader,
            indices,
            width: header.len(),
            unterminated_at: (!matches!(last, [b'\n' | b'\r'])).then_some(length),
        })
    }
}

fn reader_for(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    builder
}

fn index_of(header: &ByteRecord, name: &str) -> Option<usize> {
    let mut titles = header.iter().map(<[u8]>::trim_ascii);
    titles.position(|title| title.eq_ignore_ascii_case(name.as_bytes()))
}

/// Returns the delimiter, the number of records above the header, and the header.
fn find_header(head: &[u8]) -> Result<(u8, usize, ByteRecord), &'static str> {
    let with = |delimiter: u8| {
        let records = reader_for(delimiter).from_reader(head).into_byte_records();
        let (above, header) = records.flatten().enumerate().find(|(_, record)| {
            let known = column_names().filter(|name| index_of(record, name).is_some());
            known.count() > REQUIRED_COLUMNS / 2
        })?;
        Some((delimiter, above, header))
    };
    DELIMITERS.into_iter().find_map(with).ok_or(match head {
        [] => "it is empty",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [_, 0, ..] | [0, ..] => {
            "it is in UTF-16; save it as CSV UTF-8"
        }
        [b'P', b'K', 3, 4, ..] => "it is a workbook; save it as CSV UTF-8",
        _ => "it does not begin with the header `case,problem,generator,…`",
    })
}
