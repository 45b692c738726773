//! A failure's input, answer and output, side by side.

use std::io::{self, BufRead, Read};

use super::style::{bold, dim};
use super::table::{Table, width};
use crate::compare::Position;
use crate::model::{CaseFiles, Content, Verdict, text};
use crate::report::finding::{SMALL_INPUT, difference, file_size, from_line};

/// A wider input is printed above the other columns, not beside them.
const MAX_INPUT_WIDTH: usize = 100;
/// Lines are cut to this width, except those of a small input.
const COLUMN_WIDTH: usize = 30;
/// Content with more lines is cut to [`EXCERPT_LINES`].
const MAX_LINES: usize = 16;
const EXCERPT_LINES: usize = 8;
/// How much is shown before a difference.
const LINES_BEFORE: u64 = 2;
const BYTES_BEFORE: u64 = 12;

pub fn side_by_side(verdict: Verdict, detail: &str, files: &CaseFiles) -> Vec<String> {
    let mut columns = Vec::from_iter(files.input.as_ref().map(input_column));
    // Beside a long input, there is room for more lines.
    let max_lines = columns.first().map_or(0, Vec::len).max(MAX_LINES);
    let (answer, output) = (files.answer.as_ref(), files.output.as_ref());
    if files.transcript.is_empty() {
        let places = (answer.zip(output))
            .and_then(|(answer, output)| difference(verdict, detail, answer, output));
        let [in_answer, in_output] = places.map_or([None; 2], |places| places.map(Some));
        columns.extend(answer.map(|answer| column("expected", answer, in_answer, max_lines)));
        columns.extend(output.map(|output| column("got", output, in_output, max_lines)));
    } else {
        let (title, dialogue) = ("dialogue (> from the solution)", files.transcript.clone());
        columns.push(column(title, &dialogue.into(), None, max_lines));
    }
    let mut lines = Vec::new();
    if columns.len() > 1 && columns[0].iter().any(|line| width(line) > MAX_INPUT_WIDTH) {
        lines = columns.remove(0);
        lines.push(String::new());
    }
    let mut table = Table::default();
    for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let cells = columns.iter().map(|column| column.get(line).cloned());
        table.row(cells.map(Option::unwrap_or_default));
    }
    lines.extend(table.lines());
    lines
}

fn heading(title: &str) -> String {
    dim(format!("{title:10}"))
}

fn input_column(input: &Content) -> Vec<String> {
    if !(1..=SMALL_INPUT.0).contains(&file_size(input).0) {
        return column("input", input, None, MAX_LINES);
    }
    let bytes = input.bytes().unwrap_or_default();
    // A tab becomes four spaces, so no line is cut at this width.
    [vec![heading("input")], text::lines(&bytes, 4 * bytes.len())].concat()
}

/// Shows all of the content if it has at most `max_lines` lines. Otherwise it shows the start, or
/// the lines around `place`.
fn column(
    title: &str,
    content: &Content,
    place: Option<Position>,
    max_lines: usize,
) -> Vec<String> {
    let mut lines = read_lines(content, 1, max_lines + 1, place);
    let mut title = title.to_owned();
    if lines.is_empty() {
        lines.push(dim("(nothing)"));
    } else if lines.len() > max_lines {
        if let Some(place) = place.filter(|place| place.line > EXCERPT_LINES as u64) {
            let first = place.line - LINES_BEFORE;
            lines = read_lines(content, first, EXCERPT_LINES, Some(place));
            title += &format!(" (from line {first})");
        }
        lines.truncate(EXCERPT_LINES);
        lines.push(dim(format!("… {} in all", file_size(content))));
    }
    lines.insert(0, heading(&title));
    lines
}

/// Reads at most `count` lines, starting at line `first`. The line that has `place` is bold.
fn read_lines(content: &Content, first: u64, count: usize, place: Option<Position>) -> Vec<String> {
    let mut reader = from_line(content, first);
    let read = |number| match place.filter(|place| place.line == number) {
        // The difference would be cut off, so start the line shortly before it.
        Some(Position { column, .. }) if column > COLUMN_WIDTH as u64 - 4 => {
            let line = read_line(&mut reader, column - 1 - BYTES_BEFORE)?;
            Some(bold(format!("…{line}")))
        }
        Some(_) => read_line(&mut reader, 0).map(bold),
        None => read_line(&mut reader, 0),
    };
    (first..).take(count).map_while(read).collect()
}

/// Consumes one line of any length. Returns the part after `skipped` bytes, cut to fit a column.
fn read_line(reader: &mut dyn BufRead, skipped: u64) -> Option<String> {
    io::copy(&mut reader.take(skipped), &mut io::sink()).ok()?;
    let (mut line, max_bytes) = (Vec::new(), 8 * COLUMN_WIDTH as u64);
    reader.take(max_bytes).read_until(b'\n', &mut line).ok()?;
    if !line.ends_with(b"\n") {
        reader.skip_until(b'\n').ok()?;
    }
    text::lines(&line, COLUMN_WIDTH).pop()
}
