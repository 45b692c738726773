//! A failure as the terminal shows it: input, expected and actual output, picture and replay.

use std::path::Path;

use super::{Align, BOLD, DIM, Table, columns, paint, style_of};
use crate::model::{ByteSize, CaseFiles, Finding, Shrinking, Verdict, text};

const MAX_MESSAGE_LINES: usize = 30;

pub struct Counterexample {
    pub finding: Finding,
    pub case_files: CaseFiles,
    pub picture: Option<String>,
}

impl Counterexample {
    /// `folder` is the run's, if the failure's files are in one.
    pub fn lines(&self, folder: Option<&Path>) -> Vec<String> {
        let Self {
            finding,
            case_files,
            picture,
        } = self;
        let verdict = finding.verdict;
        let mut lines = vec![format!(
            "{} {}: {}",
            paint(style_of(verdict), verdict),
            paint(BOLD, &finding.solution),
            verdict.meaning()
        )];
        let mut body = Vec::new();
        // The compiler's own words hold the detail and the hint.
        if verdict != Verdict::Ce {
            let (cause, hint) = text::split_hint(&finding.detail);
            body.extend((!cause.is_empty()).then(|| cause.to_owned()));
            body.extend(hint.map(|hint| format!("{} {hint}", paint(BOLD, "hint:"))));
        }
        if !finding.case.is_empty() {
            let size = case_files.input.as_ref().map(columns::length);
            body.push(paint(DIM, provenance(finding, size)));
        }
        let mut section = |section: Vec<String>| {
            if !section.is_empty() {
                body.push(String::new());
                body.extend(section);
            }
        };
        section(columns::side_by_side(finding, case_files));
        section(
            picture
                .iter()
                .flat_map(|picture| picture.lines())
                .map(str::to_owned)
                .collect(),
        );
        section(message(&case_files.stderr, verdict));
        let mut pointers = Table::new(&[Align::Left]);
        if let (Some(folder), Some(_)) = (folder, &case_files.input) {
            let input = text::name(folder.join(format!("{}.in", finding.files)));
            pointers.row([paint(DIM, "saved"), input]);
        }
        finding
            .replay
            .iter()
            .for_each(|replay| pointers.row([&paint(DIM, "again"), replay]));
        section(pointers.lines());
        lines.extend(body.into_iter().map(|line| {
            if line.is_empty() {
                line
            } else {
                format!("  {line}")
            }
        }));
        lines
    }
}

/// The case that a failure was found on, and how its input came to be `after` long.
pub(super) fn provenance(finding: &Finding, after: Option<ByteSize>) -> String {
    let mut words = match (finding.n, finding.seed) {
        (Some(n), Some(seed)) => format!(
            "case {} ({}, n {n}, seed {seed})",
            finding.case, finding.generator
        ),
        _ if finding.generator.is_empty() => format!("test {}", finding.case),
        _ => format!("case {} ({})", finding.case, finding.generator),
    };
    let before = finding.input_bytes.map(ByteSize);
    if let (Some(before), Some(after)) = (before, after) {
        words += &if after < before {
            format!(", shrunk from {before} to {after}")
        } else {
            format!(", {after}")
        };
    }
    words
        + match finding.shrinking {
            Shrinking::Minimal | Shrinking::NotTried => "",
            Shrinking::CutShort => " (the smallest so far; see --shrink-time)",
            Shrinking::Searched => {
                " (the shortest generated; with --validator or a description it is cut down)"
            }
            Shrinking::Slow => "; no smaller input is known to be too slow",
            Shrinking::Unsteady => "; not shrunk, since smaller inputs do not fail every time",
        }
}

/// A program's stderr or a compiler's words. Both ends are kept, since the cause may be at either.
fn message(bytes: &[u8], verdict: Verdict) -> Vec<String> {
    let mut lines = text::lines(bytes.trim_ascii_end(), 200);
    if lines.len() > MAX_MESSAGE_LINES {
        lines.splice(
            MAX_MESSAGE_LINES * 2 / 3..lines.len() - MAX_MESSAGE_LINES / 3,
            [paint(DIM, "…")],
        );
    }
    if !lines.is_empty() && verdict != Verdict::Ce {
        lines.insert(0, paint(DIM, "stderr"));
    }
    lines
}
