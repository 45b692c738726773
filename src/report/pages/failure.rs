//! A finding with short, safe excerpts of its files.

use std::io::Read;
use std::path::Path;

use super::{clip, short};
use crate::model::{ByteSize, Content, Finding, Verdict};
use crate::report::columns::{self, SMALL_INPUT};
use crate::report::difference::{from_line, positions};
use crate::report::finding::provenance;
use crate::store::NO_PICTURE;

/// How much of a file is read, from its start or from just before a difference.
const MAX_READ: u64 = 1 << 20;
const MAX_LINES: usize = 24;
const MAX_PICTURE_LINES: usize = 70;
const MAX_WIDTH: usize = 160;
const MAX_BYTES: usize = 6000;
/// What is shown before the first difference.
const LINES_BEFORE: u64 = 3;
const BYTES_BEFORE: usize = 30;

pub struct Failure {
    pub solution: String,
    pub verdict: Verdict,
    pub detail: String,
    /// The case that it was found on, and how far it shrank.
    pub provenance: String,
    pub excerpts: Vec<Excerpt>,
    pub replay: Option<String>,
}

pub struct Excerpt {
    pub title: &'static str,
    /// In the run's folder, and safe to use as a link.
    pub path: String,
    pub lines: Vec<Line>,
    /// What was left out.
    pub note: Option<String>,
}

pub struct Line {
    pub text: String,
    pub differs: bool,
}

/// A part of one of a failure's files.
struct Head {
    path: String,
    content: Content,
    first_line: u64,
    bytes: Vec<u8>,
    length: u64,
}

impl Failure {
    /// A file that is missing is left out, since a folder is often passed on without them.
    pub fn read(folder: &Path, finding: &Finding) -> Self {
        let [input, mut answer, mut output, picture, stderr, dialogue] =
            ["in", "ans", "out", "picture.txt", "err", "transcript.txt"]
                .map(|extension| Head::read(folder, format!("{}.{extension}", finding.files)));
        let picture = picture.filter(|picture| picture.bytes != NO_PICTURE.as_bytes());
        let is_wrong = finding.verdict == Verdict::Wa;
        if let (Some(answer), Some(output), true) = (&mut answer, &mut output, is_wrong)
            && let Some(places) = positions(&finding.detail, &answer.content, &output.content)
            && !(answer.is_short() && output.is_short())
            && places.iter().all(|place| place.line > MAX_LINES as u64 / 2)
        {
            answer.move_to(places[0].line - LINES_BEFORE);
            output.move_to(places[1].line - LINES_BEFORE);
        }
        let input_lines = match &input {
            Some(input) if input.length <= SMALL_INPUT.0 => usize::MAX,
            _ => MAX_LINES,
        };
        let (words, found_on) = match finding.case.as_str() {
            "" => ("compiler", String::new()),
            _ => (
                "stderr",
                provenance(finding, input.as_ref().map(|input| ByteSize(input.length))),
            ),
        };
        let parts = [
            ("input", &input, None, input_lines),
            (
                "expected",
                &answer,
                output.as_ref().filter(|_| is_wrong),
                MAX_LINES,
            ),
            (
                "got",
                &output,
                answer.as_ref().filter(|_| is_wrong),
                MAX_LINES,
            ),
            ("dialogue", &dialogue, None, MAX_LINES),
            ("picture", &picture, None, MAX_PICTURE_LINES),
            (words, &stderr, None, MAX_LINES),
        ];
        let excerpts = parts
            .into_iter()
            .filter_map(|(title, head, other, most_lines)| {
                Some(head.as_ref()?.excerpt(title, other, most_lines))
            });
        Self {
            solution: short(&finding.solution, 120),
            verdict: finding.verdict,
            detail: clip(&finding.detail, 700),
            provenance: clip(found_on, 400),
            excerpts: excerpts.collect(),
            replay: finding.replay.as_ref().map(|replay| clip(replay, 2000)),
        }
    }
}

impl Head {
    fn read(folder: &Path, path: String) -> Option<Self> {
        // A run.json from elsewhere must not pull this machine's files into a page.
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_./".contains(letter);
        let file = folder.join(&path).canonicalize().ok()?;
        let is_inside = file.starts_with(folder.canonicalize().ok()?) && !path.starts_with('/');
        if !(is_inside && file.is_file() && path.chars().all(is_plain)) {
            return None;
        }
        let content = Content::file(file);
        let mut head = Self {
            path,
            length: columns::length(&content).0,
            content,
            first_line: 1,
            bytes: Vec::new(),
        };
        head.move_to(1);
        Some(head)
    }

    fn move_to(&mut self, line: u64) {
        (self.first_line, self.bytes) = (line, Vec::new());
        let _ = from_line(&self.content, line)
            .take(MAX_READ)
            .read_to_end(&mut self.bytes);
    }

    fn is_short(&self) -> bool {
        self.length <= MAX_READ && self.lines().nth(MAX_LINES).is_none()
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes
            .split_inclusive(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end)
    }

    /// Each line, with the line in the same place of `other` if their words differ.
    fn against<'a>(
        &'a self,
        other: Option<&'a Self>,
    ) -> impl Iterator<Item = (&'a [u8], Option<&'a [u8]>)> {
        let words = |line: &'a [u8]| {
            line.split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
        };
        let mut others = other.map(Self::lines);
        self.lines().map(move |line| {
            let other = others
                .as_mut()
                .map(|lines| lines.next().unwrap_or_default());
            (line, other.filter(|other| !words(line).eq(words(other))))
        })
    }

    /// With the lines marked that differ from `other`.
    fn excerpt(&self, title: &'static str, other: Option<&Self>, most_lines: usize) -> Excerpt {
        let is_whole = self.first_line == 1 && self.lines().nth(most_lines).is_none();
        let width = if most_lines == usize::MAX {
            SMALL_INPUT.0 as usize
        } else {
            MAX_WIDTH
        };
        // What cannot be shown whole is there for its shape, which a few lines give.
        let most_lines = if is_whole { most_lines } else { most_lines / 2 };
        let mut bytes = 0;
        let lines: Vec<Line> = (self.against(other).take(most_lines))
            .map(|(line, other)| Line::new(line, other, width))
            .take_while(|line| {
                bytes += line.text.len();
                bytes <= MAX_BYTES
            })
            .collect();
        let is_cut = lines.len() < self.lines().count() || self.length > MAX_READ;
        let note = match (self.length, self.first_line) {
            (0, _) => Some("empty".to_owned()),
            (length, 1) => is_cut.then(|| format!("the start of {}", ByteSize(length))),
            (length, line) => Some(format!("from line {line} of {}", ByteSize(length))),
        };
        Excerpt {
            title,
            path: self.path.clone(),
            lines,
            note,
        }
    }
}

impl Line {
    /// A long line is shown from shortly before it departs from `other`.
    fn new(line: &[u8], other: Option<&[u8]>, width: usize) -> Self {
        let common = line.iter().zip(other.unwrap_or_default());
        let common = common.take_while(|(one, two)| one == two).count();
        let (lead, rest) = match common {
            _ if common <= 2 * BYTES_BEFORE => ("", line),
            _ => ("…", &line[common - BYTES_BEFORE..]),
        };
        let pieces: Vec<&[u8]> = rest.splitn(MAX_WIDTH, |&byte| byte == b'\t').collect();
        Self {
            text: lead.to_owned() + &clip(pieces.join(&b"    "[..]), width),
            differs: other.is_some(),
        }
    }
}

impl Excerpt {
    /// `got (from line 7 of 2 KB)`
    pub fn caption(&self) -> String {
        match &self.note {
            Some(note) => format!("{} ({note})", self.title),
            None => self.title.to_owned(),
        }
    }

    pub fn text(&self) -> String {
        self.lines
            .iter()
            .map(|line| line.text.clone() + "\n")
            .collect()
    }
}
