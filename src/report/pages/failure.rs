//! A finding, with short excerpts of its files that are safe to put in a report.

use std::io::Read;
use std::path::Path;

use super::safe_text::{one_line, short_name};
use crate::compare::common_prefix;
use crate::model::{ByteSize, Content, Finding, Verdict};
use crate::report::finding::{SMALL_INPUT, difference, file_size, found_on, from_line};
use crate::report::unread;
use crate::store::NO_PICTURE;

/// How much of a file is read, from its start or from just before a difference.
const MAX_READ: ByteSize = ByteSize::mb(1);
/// The limits of one excerpt. Of a file with more lines, only half as many are shown: they are
/// enough to see its format, and the link leads to the whole file.
const MAX_LINES: usize = 24;
const MAX_PICTURE_LINES: usize = 70;
const MAX_WIDTH: usize = 160;
const MAX_BYTES: usize = 6000;
/// How much is shown before a difference.
const LINES_BEFORE: u64 = 3;
const BYTES_BEFORE: usize = 30;

pub struct Failure {
    pub solution: String,
    pub verdict: Verdict,
    pub detail: String,
    /// The case that it was found on, and how far it was shrunk. Empty for a build failure.
    pub found_on: String,
    pub excerpts: Vec<Excerpt>,
    /// The sentences of the statement that the input may break.
    pub unread: Vec<String>,
    pub replay: Option<String>,
}

pub struct Excerpt {
    pub title: &'static str,
    /// The title, and which part of the file this is: `got (from line 7 of 2 KB)`.
    pub caption: String,
    /// Relative to the run's folder, and safe to use as a link.
    pub path: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub text: String,
    pub differs: bool,
}

/// The part of a failure's file that was read into memory.
struct FilePart {
    path: String,
    content: Content,
    /// The size of the whole file.
    size: ByteSize,
    first_line: u64,
    bytes: Vec<u8>,
}

impl Failure {
    /// Missing files are left out, because a run's folder is often shared without them.
    pub fn read(folder: &Path, finding: &Finding) -> Self {
        let read = |extension| FilePart::read(folder, format!("{}.{extension}", finding.files));
        let (input, mut answer, mut output) = (read("in"), read("ans"), read("out"));
        if let (Some(answer), Some(output)) = (&mut answer, &mut output)
            && !(answer.is_short() && output.is_short())
            && let Some(places) = difference(
                finding.verdict,
                &finding.detail,
                &answer.content,
                &output.content,
            )
            && places.iter().all(|place| place.line > MAX_LINES as u64 / 2)
        {
            answer.read_from_line(places[0].line - LINES_BEFORE);
            output.read_from_line(places[1].line - LINES_BEFORE);
        }
        let found_on = found_on(finding, input.as_ref().map(|input| input.size));
        let mut excerpts = Vec::from_iter(input.map(|input| match input.size <= SMALL_INPUT {
            true => input.excerpt("input", None, usize::MAX, SMALL_INPUT.0 as usize),
            false => input.excerpt("input", None, MAX_LINES, MAX_WIDTH),
        }));
        let mut add = |title, file: &Option<FilePart>, other: &Option<FilePart>, max_lines| {
            let other = other.as_ref().filter(|_| finding.verdict == Verdict::Wa);
            if let Some(file) = file {
                excerpts.push(file.excerpt(title, other, max_lines, MAX_WIDTH));
            }
        };
        add("expected", &answer, &output, MAX_LINES);
        add("got", &output, &answer, MAX_LINES);
        add("dialogue", &read("transcript.txt"), &None, MAX_LINES);
        let picture = read("picture.txt").filter(|file| file.bytes != NO_PICTURE.as_bytes());
        add("picture", &picture, &None, MAX_PICTURE_LINES);
        let stderr_title = found_on.as_ref().map_or("compiler", |_| "stderr");
        add(stderr_title, &read("err"), &None, MAX_LINES);
        Self {
            solution: short_name(&finding.solution, 120),
            verdict: finding.verdict,
            detail: one_line(&finding.detail, 700),
            found_on: one_line(found_on.unwrap_or_default(), 400),
            excerpts,
            unread: (unread::sentences(finding).iter())
                .map(|sentence| one_line(sentence, unread::WIDTH))
                .collect(),
            replay: finding.replay.as_ref().map(|line| one_line(line, 2000)),
        }
    }
}

impl FilePart {
    fn read(folder: &Path, path: String) -> Option<Self> {
        // Someone else's run.json must not be able to put this machine's files into a report.
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_./".contains(letter);
        let file = folder.join(&path).canonicalize().ok()?;
        let is_inside = file.starts_with(folder.canonicalize().ok()?) && !path.starts_with('/');
        if !(is_inside && file.is_file() && path.chars().all(is_plain)) {
            return None;
        }
        let content = Content::file(file);
        Some(Self {
            path,
            size: file_size(&content),
            first_line: 1,
            bytes: content.head(MAX_READ.0 as usize).unwrap_or_default().into(),
            content,
        })
    }

    fn read_from_line(&mut self, line: u64) {
        (self.first_line, self.bytes) = (line, Vec::new());
        let mut reader = from_line(&self.content, line).take(MAX_READ.0);
        let _ = reader.read_to_end(&mut self.bytes);
    }

    fn is_short(&self) -> bool {
        self.size <= MAX_READ && self.lines().nth(MAX_LINES).is_none()
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.bytes.split_inclusive(|&byte| byte == b'\n');
        lines.map(<[u8]>::trim_ascii_end)
    }

    /// Lines are marked if they differ from the corresponding line of `other`.
    fn excerpt(
        &self,
        title: &'static str,
        other: Option<&Self>,
        max_lines: usize,
        width: usize,
    ) -> Excerpt {
        let line_count = self.lines().count();
        let fits = self.first_line == 1 && line_count <= max_lines;
        let max_lines = if fits { max_lines } else { max_lines / 2 };
        let mut other = other.map(Self::lines);
        let (mut lines, mut bytes) = (Vec::new(), 0);
        for line in self.lines().take(max_lines) {
            let other_line = other.as_mut().map(|lines| lines.next().unwrap_or_default());
            let line = Line::new(line, other_line, width);
            bytes += line.text.len();
            if bytes > MAX_BYTES {
                break;
            }
            lines.push(line);
        }
        let is_cut = lines.len() < line_count || self.size > MAX_READ;
        Excerpt {
            title,
            caption: match (self.size, self.first_line) {
                (ByteSize(0), _) => format!("{title} (empty)"),
                (size, 1) if is_cut => format!("{title} (the start of {size})"),
                (_, 1) => title.to_owned(),
                (size, line) => format!("{title} (from line {line} of {size})"),
            },
            path: self.path.clone(),
            lines,
        }
    }
}

impl Line {
    /// If a long line differs from `other`, it is shown from shortly before the difference.
    fn new(line: &[u8], other: Option<&[u8]>, width: usize) -> Self {
        let other = other.filter(|other| !words(line).eq(words(other)));
        let (lead, shown) = match common_prefix(line, other.unwrap_or_default()) {
            common if common > 2 * BYTES_BEFORE => ("…", &line[common - BYTES_BEFORE..]),
            _ => ("", line),
        };
        let pieces: Vec<&[u8]> = shown.splitn(MAX_WIDTH, |&byte| byte == b'\t').collect();
        Self {
            text: lead.to_owned() + &one_line(pieces.join(&b"    "[..]), width),
            differs: other.is_some(),
        }
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = line.split(u8::is_ascii_whitespace);
    pieces.filter(|piece| !piece.is_empty())
}

impl Excerpt {
    pub fn text(&self) -> String {
        String::from_iter(self.lines.iter().flat_map(|line| [&line.text, "\n"]))
    }
}
