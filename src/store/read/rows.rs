//! Reads `results.csv` one row at a time, and checks that it agrees with `run.json`.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::time::Duration;

use csv::ByteRecord;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::numbers::Numbers;
use super::sheet::{self, COLUMNS, Sheet};
use crate::model::text::{self, count, grouped};
use crate::model::{ByteSize, Mode, Record, Row, Score, Verdict};
use crate::store::csv_file::unescape_formula;

/// Yields each row with its solution's index. An error names the file and line, and is the last item.
pub struct Rows<'a> {
    name: String,
    record: &'a Record,
    sheet: Sheet,
    cells: ByteRecord,
    numbers: Numbers,
    verdicts: BTreeMap<Verdict, u64>,
    /// The previous row's case and solution index.
    last: Option<(String, usize)>,
    /// The sum of the times that were written without decimals.
    integer_times: Duration,
    has_ended: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn open(path: &Path, record: &'a Record) -> io::Result<Self> {
        let name = text::name(path);
        let sheet = Sheet::open(path)
            .map_err(|error| io::Error::other(format!("cannot read {name}: {error}")))?;
        Ok(Self {
            name,
            record,
            sheet,
            cells: ByteRecord::new(),
            numbers: Numbers::default(),
            verdicts: BTreeMap::new(),
            last: None,
            integer_times: Duration::ZERO,
            has_ended: false,
        })
    }

    fn read(&mut self) -> Result<Option<(usize, Row)>, String> {
        loop {
            let more = self.sheet.reader.read_byte_record(&mut self.cells);
            if !more.map_err(|error| format!("cannot read {}: {error}", self.name))? {
                return self.check_totals().map(|()| None);
            }
            if self.cells.as_slice().trim_ascii().is_empty() {
                continue;
            }
            let parsed = self
                .parse()
                .and_then(|row| Ok((self.solution_index(&row)?, row)));
            if self.is_incomplete(parsed.is_ok()) {
                return Ok(None);
            }
            let (index, row) =
                parsed.map_err(|cause| format!("{}:{}: {cause}", self.name, self.line()))?;
            *self.verdicts.entry(row.verdict).or_default() += 1;
            return Ok(Some((index, row)));
        }
    }

    /// The line on which the current row ends.
    fn line(&self) -> u64 {
        // The parser counts line feeds, but with CRLF it reads the line feed with the next row.
        // Its count is then one too low, and the number of rows is the better estimate.
        let (start, now) = (self.cells.position(), self.sheet.reader.position());
        let by_records = start.map_or(0, |start| start.record() + 1);
        by_records.max(now.line() - 1)
    }

    /// Whether this is an incomplete last row, left by a run that was killed. A row that was cut
    /// in its last cell still parses, so it is trusted only if `run.json` has counted it.
    fn is_incomplete(&self, parses: bool) -> bool {
        let is_counted = || rows_in(&self.verdicts) < rows_in(&self.record.totals.verdicts);
        !self.record.finished
            && self.sheet.unterminated_at == Some(self.sheet.reader.position().byte())
            && !(parses && is_counted())
    }

    fn parse(&mut self) -> Result<Row, String> {
        let cells = cells_in_order(&self.cells, &self.sheet)?;
        let [
            case,
            problem,
            generator,
            n,
            seed,
            input_hash,
            input_bytes,
            solution,
            verdict,
            time,
            wall,
            memory,
            reference,
            reference_time,
            expected,
            got,
            detail,
            points,
            share,
        ] = cells;
        let (numbers, integer_times) = (&mut self.numbers, &mut self.integer_times);
        let mut duration = |cell: Cell<'_>| {
            let time = cell.number(|text| numbers.milliseconds(text))?;
            if !cell.text.contains(['.', ',']) {
                *integer_times += time.unwrap_or_default();
            }
            Ok::<_, String>(time)
        };
        // Parse the times first, because they show which decimal mark the file uses.
        let (time, wall) = (duration(time)?, duration(wall)?);
        let reference_time = duration(reference_time)?;
        let integer = |cell: Cell<'_>| cell.number(|text| self.numbers.integer(text));
        let code = StrDeserializer::<Error>::new(verdict.text.trim());
        // A spreadsheet turns a hash such as 12e4567890123456 into a number. The hash is then lost.
        let hash = input_hash.text.trim();
        let is_hash = hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        // A generated case has a number, which a spreadsheet may have formatted as `1,234`.
        let case = match self.record.settings.tests.is_empty() {
            true => integer(case)
                .unwrap_or(None)
                .map_or_else(|| case.trimmed(), |n| n.to_string()),
            false => case.string(),
        };
        let decimal = |cell: Cell<'_>| {
            let parse = |text: &str| text.replace(',', ".").parse().ok();
            cell.number(|text| {
                parse(text)
                    .filter(|it: &f64| it.is_finite())
                    .ok_or("is not a number")
            })
        };
        let row = Row {
            case,
            problem: problem.trimmed(),
            generator: generator.trimmed(),
            n: integer(n)?.and_then(|n| n.try_into().ok()),
            seed: integer(seed)?,
            input_hash: if is_hash { hash } else { "" }.to_owned(),
            input_bytes: integer(input_bytes)?,
            solution: solution.string(),
            verdict: Verdict::deserialize(code).map_err(|_| verdict.refuse("is not a verdict"))?,
            time,
            wall,
            memory: integer(memory)?.map(|kb| ByteSize(kb.saturating_mul(1024))),
            reference: reference.trimmed(),
            reference_time,
            expected: expected.string(),
            got: got.string(),
            detail: detail.string(),
            score: (decimal(points)?.map(Score::Points)).or(decimal(share)?.map(Score::Share)),
        };
        self.check_decimal_points().map(|()| row)
    }

    /// In a locale where `.` separates thousands, a spreadsheet reads 12.345 as 12345. This is
    /// noticed when the times add up to more than the run can have taken.
    fn check_decimal_points(&self) -> Result<(), String> {
        let (totals, settings) = (&self.record.totals, &self.record.settings);
        // Each row may repeat the reference's time, and a program may use every core.
        let cores = settings.jobs.max(self.record.machine.cores) * (settings.solutions.len() + 2);
        let possible = totals.wall.as_secs_f64() * cores as f64;
        if possible > 0.0 && self.integer_times.as_secs_f64() > possible {
            return Err(
                "the times add up to more than the run took, as if a spreadsheet had dropped \
                        their decimal points; import the file with `.` as the decimal mark"
                    .to_owned(),
            );
        }
        Ok(())
    }

    /// Finds the row's solution in the settings, and checks that the cases are in order.
    fn solution_index(&mut self, row: &Row) -> Result<usize, String> {
        let settings = &self.record.settings;
        let mut first = 0;
        if let Some((case, index)) = &self.last {
            let numbers = case.parse::<u64>().ok().zip(row.case.parse().ok());
            if *case == row.case {
                // The same program may be listed twice, so search after the previous row's solution.
                first = index + 1;
            } else if matches!(settings.mode, Mode::Runs | Mode::Search)
                && numbers.is_some_and(|(before, now)| before > now)
            {
                return Err(format!(
                    "case {} follows case {case}; sort the rows by case again",
                    row.case
                ));
            }
        }
        let mut indices = (first..settings.solutions.len()).chain(0..first);
        let index = indices
            .find(|&index| settings.solutions[index].name.trim() == row.solution.trim())
            .ok_or_else(|| {
                let name = text::quote(row.solution.as_bytes(), 60);
                format!("solution is `{name}`, which run.json does not list")
            })?;
        self.last = Some((row.case.clone(), index));
        Ok(index)
    }

    /// If rows were removed or edited, a report would look complete and be wrong.
    fn check_totals(&self) -> Result<(), String> {
        let counted = &self.record.totals.verdicts;
        let of = |counts: &BTreeMap<Verdict, u64>, verdict| counts.get(verdict).map_or(0, |&n| n);
        let mut verdicts = counted.keys().chain(self.verdicts.keys());
        match verdicts.find(|verdict| of(counted, verdict) != of(&self.verdicts, verdict)) {
            Some(verdict) if self.record.finished => Err(format!(
                "{} has {} with {verdict}, but run.json counts {}; rows were removed, added or changed",
                self.name,
                count(of(&self.verdicts, verdict), "row"),
                grouped(of(counted, verdict))
            )),
            _ => Ok(()),
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = io::Result<(usize, Row)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let read = self.read();
        self.has_ended = !matches!(read, Ok(Some(_)));
        read.map_err(io::Error::other).transpose()
    }
}

fn rows_in(verdicts: &BTreeMap<Verdict, u64>) -> u64 {
    verdicts
        .values()
        .fold(0, |sum, &rows| sum.saturating_add(rows))
}

#[derive(Clone, Copy, Default)]
struct Cell<'a> {
    column: usize,
    text: &'a str,
}

impl Cell<'_> {
    fn string(self) -> String {
        unescape_formula(self.text).to_owned()
    }

    fn trimmed(self) -> String {
        unescape_formula(self.text.trim()).to_owned()
    }

    fn number<T>(
        self,
        parse: impl FnOnce(&str) -> Result<T, &'static str>,
    ) -> Result<Option<T>, String> {
        match self.text.trim() {
            "" => Ok(None),
            text => parse(text).map(Some).map_err(|cause| self.refuse(cause)),
        }
    }

    fn refuse(self, cause: &str) -> String {
        let column = sheet::column_names().nth(self.column).unwrap_or_default();
        let text = text::quote(self.text.as_bytes(), 40);
        format!("{column} is `{text}`, which {cause}")
    }
}

fn cells_in_order<'a>(
    record: &'a ByteRecord,
    sheet: &Sheet,
) -> Result<[Cell<'a>; COLUMNS], String> {
    let uneven = || {
        let cells = count(record.len() as u64, "cell");
        format!("the row has {cells}, but the header has {}", sheet.width)
    };
    if record.iter().skip(sheet.width).any(|cell| !cell.is_empty()) {
        return Err(uneven());
    }
    let mut cells = [Cell::default(); COLUMNS];
    for (column, index) in sheet.indices.iter().enumerate() {
        let &Some(index) = index else { continue };
        let text = str::from_utf8(record.get(index).ok_or_else(uneven)?)
            .map_err(|_| "the text is not UTF-8; save the file as CSV UTF-8")?;
        cells[column] = Cell { column, text };
    }
    Ok(cells)
}
