//! The columns of `results.csv` and `mismatches.csv`.

use std::io;
use std::time::Duration;

use super::csv_file::CsvFile;
use crate::model::text::or_empty;
use crate::model::{ByteSize, Row, Score};

pub const HEADER: &str = "case,problem,generator,n,seed,input_hash,input_bytes,solution,verdict,\
                          time_ms,wall_ms,memory_kb,reference,reference_ms,expected,got,detail,points,share\n";

pub fn append_row(file: &mut CsvFile, row: &Row) -> io::Result<()> {
    let (points, share) = match row.score {
        Some(Score::Points(points)) => (Some(points), None),
        Some(Score::Share(share)) => (None, Some(share)),
        None => (None, None),
    };
    file.append(&[
        &row.case,
        &row.problem,
        &row.generator,
        &or_empty(row.n),
        &or_empty(row.seed),
        &row.input_hash,
        &or_empty(row.input_bytes),
        &row.solution,
        row.verdict.code(),
        &milliseconds(row.time),
        &milliseconds(row.wall),
        &or_empty(row.memory.map(ByteSize::as_kb)),
        &row.reference,
        &milliseconds(row.reference_time),
        &row.expected,
        &row.got,
        &row.detail,
        &or_empty(points),
        &or_empty(share),
    ])
}

/// Rounds up to a microsecond, so that a measured time is never written as 0.
fn milliseconds(time: Option<Duration>) -> String {
    time.map_or_else(String::new, |time| {
        let microseconds = time.as_nanos().div_ceil(1000).max(1);
        format!("{}.{:03}", microseconds / 1000, microseconds % 1000)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Verdict;
    use crate::store::csv_file::unescape_formula;

    #[test]
    fn formulas_are_escaped_and_missing_values_are_empty_cells() {
        let row = Row {
            case: "a,\"b".into(),
            solution: "=cmd()".into(),
            time: Some(Duration::from_nanos(12_345_001)),
            expected: "-1".into(),
            got: "-1+2".into(),
            ..Row::blank("p", Verdict::Wa)
        };
        let folder = tempfile::tempdir().unwrap();
        let mut file = CsvFile::create(&folder.path().join("rows.csv"), HEADER).unwrap();
        append_row(&mut file, &row).unwrap();
        assert_eq!(
            std::fs::read_to_string(&file.path).unwrap(),
            format!("{HEADER}\"a,\"\"b\",p,,,,,,'=cmd(),WA,12.346,,,,,-1,'-1+2,,,\n")
        );
        assert_eq!(
            ["'=cmd()", "'a", "-1"].map(unescape_formula),
            ["=cmd()", "'a", "-1"]
        );
    }
}
