//! A folder for each person of a class, with their results and nothing of anyone else's.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::data::ReportData;
use crate::model::score::rounded;
use crate::model::text::{self, or_empty};
use crate::model::{ByteSize, Finding, Score, Time};
use crate::report::scores::Scores;
use crate::report::terminal::Table;
use crate::store::{self, FEEDBACK, FEEDBACK_TEXT};

/// A file system may allow only 255 bytes in a name.
const MAX_NAME: usize = 60;
const MAX_COMPILER_LINES: usize = 40;

pub fn write(data: &ReportData, scores: &Scores, run: &Path) -> io::Result<()> {
    let mut taken = HashSet::new();
    for (solution, info) in data.record.settings.solutions.iter().enumerate() {
        let name: String = store::file_safe(&info.name)
            .chars()
            .take(MAX_NAME)
            .collect();
        let name = text::take_free(&name, '-', &mut taken);
        let folder = run.join(FEEDBACK).join(name);
        fs::create_dir_all(&folder)?;
        let mut lines = results(data, scores, solution);
        for finding in data
            .record
            .findings
            .iter()
            .filter(|it| it.solution == info.name)
        {
            lines.extend(save_failure(finding, run, &folder)?);
        }
        fs::write(folder.join(FEEDBACK_TEXT), lines.join("\n") + "\n")?;
    }
    Ok(())
}

fn out_of(points: f64, max: Option<f64>) -> String {
    let max = or_empty(max.map(|max| format!(" of {}", rounded(max))));
    format!("{}{max} points", rounded(points))
}

fn results(data: &ReportData, scores: &Scores, solution: usize) -> Vec<String> {
    let (info, whole) = (&data.record.settings.solutions[solution], &scores.groups);
    let (grade, failures) = (scores.grade(solution), &scores.sheets[solution].failures);
    let mut lines = vec![
        text::name(&info.name),
        format!("Total: {}", out_of(grade.points, whole.max)),
    ];
    if let Some(row) = failures.iter().find(|row| row.is_build_failure()) {
        lines.extend([
            String::new(),
            format!(
                "No test was run: {}",
                text::name(text::split_hint(&row.detail).0)
            ),
        ]);
        return lines;
    }
    lines.extend(
        info.file
            .as_ref()
            .map(|file| format!("File: {}", text::name(file))),
    );
    lines.extend(info.limits.map(|limits| format!("Limits: {limits}")));
    let columns = whole
        .columns()
        .into_iter()
        .zip(scores.columns())
        .zip(grade.columns);
    for ((group, (name, max)), points) in columns {
        let need = group.unmet_need(whole, &scores.results(solution));
        let need = or_empty(
            need.map(|it| format!(", as it needs all tests of {} to pass", text::name(it))),
        );
        lines.extend([
            String::new(),
            format!("{name}: {}{need}", out_of(points, max)),
        ]);
        let mut table = Table::default();
        for (test, result) in group
            .tests()
            .into_iter()
            .filter_map(|it| Some((it, scores.result(solution, it)?)))
        {
            let score = match result.score {
                Some(Score::Points(points)) => format!(" ({})", out_of(points, None)),
                Some(Score::Share(share)) if share < 1.0 => {
                    format!(" ({}%)", rounded(100.0 * share))
                }
                _ => String::new(),
            };
            let detail = failures
                .iter()
                .find(|row| row.case == test)
                .map(|row| text::name(&row.detail));
            let verdict = format!("{}{score}", result.verdict.meaning());
            table.row([
                format!("  {}", text::name(test)),
                verdict,
                or_empty(result.time.map(Time)),
                or_empty(detail),
            ]);
        }
        lines.extend(table.lines());
    }
    lines
}

/// Copies the files of a failure, and gives the lines that explain them.
fn save_failure(finding: &Finding, run: &Path, folder: &Path) -> io::Result<Vec<String>> {
    let (files, verdict) = (store::case_files(run, &finding.files), finding.verdict);
    if finding.case.is_empty() {
        let message = text::lines(&files.stderr, 200)
            .into_iter()
            .take(MAX_COMPILER_LINES);
        let lines = Vec::from_iter([String::new()].into_iter().chain(message));
        return Ok(if lines.len() > 2 { lines } else { Vec::new() });
    }
    let source = match finding.shrinking.has_result() {
        true => "a small input".to_owned(),
        false => format!("the test {}", text::name(&finding.case)),
    };
    let mut lines = vec![
        String::new(),
        format!(
            "The {} on {source}: {}",
            verdict.meaning(),
            text::name(&finding.detail)
        ),
    ];
    let stderr = (!files.stderr.is_empty()).then(|| files.stderr.into());
    for (content, extension, what) in [
        (files.input, "in", "the input"),
        (files.answer, "ans", "the expected output"),
        (files.output, "out", "your output"),
        (stderr, "err", "your error messages"),
    ] {
        if let Some(content) = content {
            let name = format!("{verdict}.{extension}");
            let size = io::copy(&mut content.open()?, &mut File::create(folder.join(&name))?)?;
            lines.push(format!("  {name:8} {what} ({})", ByteSize(size)));
        }
    }
    Ok(lines)
}
