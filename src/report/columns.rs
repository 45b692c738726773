//! A failure's input, answer and output side by side in the terminal.

use std::io::{self, BufRead, Read};

use super::difference::{from_line, positions};
use super::{Align, BOLD, DIM, Table, paint};
use crate::compare::Position;
use crate::model::{ByteSize, CaseFiles, Content, Finding, Verdict, text};

/// An input up to this size is shown whole, since people copy it.
pub const SMALL_INPUT: ByteSize = ByteSize(1024);
/// A wider input stands above the other columns.
const INPUT_WIDTH: usize = 100;
const WIDTH: usize = 30;
/// Content with more lines is cut to half as many.
const MAX_LINES: usize = 16;
/// What is shown before a difference.
const LINES_BEFORE: u64 = 2;
const BYTES_BEFORE: u64 = 12;

pub fn length(content: &Content) -> ByteSize {
    ByteSize(match content {
        Content::Bytes(bytes) => bytes.len() as u64,
        Content::File(path) => (**path).as_ref().metadata().map_or(0, |file| file.len()),
    })
}

pub fn side_by_side(finding: &Finding, case_files: &CaseFiles) -> Vec<String> {
    let mut columns: Vec<Vec<String>> = Vec::new();
    columns.extend(case_files.input.as_ref().map(|input| match length(input) {
        ByteSize(1..) if length(input) <= SMALL_INPUT => whole("input", input),
        _ => column("input", input, None, MAX_LINES),
    }));
    let room = columns.first().map_or(0, Vec::len).max(MAX_LINES);
    let (answer, output) = (case_files.answer.as_ref(), case_files.output.as_ref());
    if case_files.transcript.is_empty() {
        let places = (answer.zip(output))
            .filter(|_| finding.verdict == Verdict::Wa)
            .and_then(|(answer, output)| positions(&finding.detail, answer, output));
        let [in_answer, in_output] = places.map_or([None; 2], |places| places.map(Some));
        columns.extend(answer.map(|answer| column("expected", answer, in_answer, room)));
        columns.extend(output.map(|output| column("got", output, in_output, room)));
    } else {
        let dialogue = case_files.transcript.clone().into();
        columns.push(column(
            "dialogue (> from the solution)",
            &dialogue,
            None,
            room,
        ));
    }
    let is_wide = |column: &Vec<String>| {
        column
            .iter()
            .any(|line| super::table::width(line) > INPUT_WIDTH)
    };
    let mut lines = Vec::new();
    if columns.len() > 1 && is_wide(&columns[0]) {
        lines = columns.remove(0);
        lines.push(String::new());
    }
    let mut table = Table::new(&[Align::Left]);
    for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        table.row(
            columns
                .iter()
                .map(|column| column.get(line).map_or("", String::as_str)),
        );
    }
    lines.extend(table.lines());
    lines
}

fn heading(title: &str) -> String {
    paint(DIM, format!("{title:10}"))
}

fn whole(title: &str, content: &Content) -> Vec<String> {
    let mut bytes = Vec::new();
    let _ = from_line(content, 1).read_to_end(&mut bytes);
    [vec![heading(title)], text::lines(&bytes, 4 * bytes.len())].concat()
}

/// All of it if it has at most `room` lines; otherwise its start, or the lines around `place`.
fn column(title: &str, content: &Content, place: Option<Position>, room: usize) -> Vec<String> {
    let mut lines = read_lines(content, 1, room + 1, place);
    let mut title = title.to_owned();
    if lines.is_empty() {
        lines.push(paint(DIM, "(nothing)"));
    } else if lines.len() > room {
        let shown = MAX_LINES / 2;
        if let Some(place) = place.filter(|place| place.line > shown as u64) {
            let first = place.line - LINES_BEFORE;
            lines = read_lines(content, first, shown, Some(place));
            title += &format!(" (from line {first})");
        }
        lines.truncate(shown);
        lines.push(paint(DIM, format!("… {} in all", length(content))));
    }
    lines.insert(0, heading(&title));
    lines
}

/// The line of `place` is bold, and starts shortly before it.
fn read_lines(content: &Content, first: u64, count: usize, place: Option<Position>) -> Vec<String> {
    let mut reader = from_line(content, first);
    let mut read = |number: u64| {
        let place = place.filter(|place| place.line == number);
        let hidden = place.filter(|place| place.column > WIDTH as u64 - 4);
        let skipped = hidden.map_or(0, |place| place.column - 1 - BYTES_BEFORE);
        io::copy(&mut reader.by_ref().take(skipped), &mut io::sink()).ok()?;
        let mut line = Vec::new();
        reader
            .by_ref()
            .take(8 * WIDTH as u64)
            .read_until(b'\n', &mut line)
            .ok()?;
        if !line.ends_with(b"\n") {
            reader.skip_until(b'\n').ok()?;
        }
        let lead = if skipped > 0 { "…" } else { "" };
        let line = format!("{lead}{}", text::lines(&line, WIDTH).pop()?);
        Some(if place.is_some() {
            paint(BOLD, line)
        } else {
            line
        })
    };
    (first..).take(count).map_while(&mut read).collect()
}
