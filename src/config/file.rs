//! `stress.toml`. Its keys mirror the flags, and its paths count from its own folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::Spanned;
use unicode_width::UnicodeWidthStr;

use super::flags::{LAYOUTS, PROTOCOLS};
use super::{JudgingFlags, values};
use crate::description::Description;
use crate::model::{ByteSize, encoding, text, words};
use crate::toolchain::{Language, Languages};

pub const FILE_NAME: &str = "stress.toml";
const LARGEST: ByteSize = ByteSize::mb(1);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    name: Option<String>,
    input: Option<Spanned<String>>,
    solution: Option<List>,
    reference: Option<String>,
    generator: Option<List>,
    validator: Option<String>,
    checker: Option<String>,
    interactor: Option<String>,
    time_limit: Option<Spanned<Scalar>>,
    memory_limit: Option<Spanned<Scalar>>,
    output_limit: Option<Spanned<Scalar>>,
    compare: Option<Spanned<Scalar>>,
    tolerance: Option<Spanned<Scalar>>,
    protocol: Option<Spanned<Scalar>>,
    io: Option<Spanned<Scalar>>,
    compile_flags: Option<Spanned<Scalar>>,
    #[serde(default)]
    ignore_case: bool,
    #[serde(default)]
    loose_integers: bool,
    #[serde(default)]
    hint_answers: bool,
    #[serde(default)]
    sanitize: bool,
    #[serde(default)]
    sandbox: bool,
    #[serde(default)]
    languages: BTreeMap<String, LanguageKeys>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a program in quotes, or a list of them"
)]
enum List {
    One(String),
    Many(Vec<String>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or text in quotes")]
enum Scalar {
    Text(String),
    Number(f64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguageKeys {
    extensions: Option<Vec<String>>,
    build: Option<String>,
    run: Spanned<String>,
}

pub struct ProblemFile {
    pub name: String,
    /// With its text.
    pub description: Option<(&'static Description, String)>,
    pub generators: Vec<OsString>,
    pub judging: JudgingFlags,
    pub languages: Languages,
}

impl ProblemFile {
    pub fn load(path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let keys: Keys =
            toml::from_str(&source.text).map_err(|error| source.refuse_toml(&error))?;
        let folder = path.with_file_name("");
        let program = |program: String| from_folder(&folder, program);
        let programs = |list: Option<List>| match list {
            Some(List::One(one)) => vec![program(one)],
            Some(List::Many(many)) => many.into_iter().map(program).collect(),
            None => Vec::new(),
        };
        let judging = JudgingFlags {
            solutions: programs(keys.solution),
            reference: keys.reference.map(program),
            validator: keys.validator.map(program),
            checker: keys.checker.map(program),
            interactor: keys.interactor.map(program),
            time_limit: source.value(keys.time_limit, values::time_limit)?,
            memory_limit: source.value(keys.memory_limit, values::memory_limit)?,
            output_limit: source.value(keys.output_limit, values::byte_size)?,
            compare: source.value(keys.compare, |name| values::chosen(name, LAYOUTS))?,
            tolerance: source.value(keys.tolerance, values::tolerance)?,
            protocol: source.value(keys.protocol, |name| values::chosen(name, PROTOCOLS))?,
            io: source.value(keys.io, values::io_name)?,
            compile_flags: source
                .value(keys.compile_flags, values::words)?
                .into_iter()
                .collect(),
            ignore_case: keys.ignore_case,
            loose_integers: keys.loose_integers,
            hint_answers: keys.hint_answers,
            sanitize: keys.sanitize,
            sandbox: keys.sandbox,
            ..JudgingFlags::default()
        };
        let languages = keys.languages.into_iter().map(|(name, keys)| {
            let language = Language::custom(
                name,
                keys.extensions,
                keys.build,
                keys.run.get_ref(),
                &folder,
            );
            language.map_err(|cause| source.refuse(keys.run.span(), &cause, None))
        });
        let folder_name = || {
            Some(
                std::path::absolute(path)
                    .ok()?
                    .parent()?
                    .file_name()?
                    .to_owned(),
            )
        };
        Ok(Self {
            name: text::name(
                keys.name
                    .map(OsString::from)
                    .or_else(folder_name)
                    .unwrap_or("problem".into()),
            ),
            description: keys.input.map(|input| source.describe(input)).transpose()?,
            generators: programs(keys.generator),
            judging,
            languages: Languages::with(languages.collect::<Result<_>>()?),
        })
    }
}

/// A program as it must be named from our own working folder.
fn from_folder(folder: &Path, program: String) -> OsString {
    if folder.as_os_str().is_empty() || folder == Path::new(".") {
        return program.into();
    }
    let is_path = |word: &str| {
        folder.join(word).exists() || Languages::default().of_file(word.as_ref()).is_some()
    };
    match words::split(&program) {
        Some(words) if words.len() > 1 && !folder.join(&program).exists() => {
            let moved = |word: String| {
                if is_path(&word) {
                    folder.join(word).to_string_lossy().into_owned()
                } else {
                    word
                }
            };
            text::command_line(words.into_iter().map(moved)).into()
        }
        _ if is_path(&program) || program.contains(std::path::is_separator) => {
            folder.join(program).into()
        }
        _ => program.into(),
    }
}

/// The file's text, for reading values and pointing at mistakes.
struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    fn read(path: &Path) -> Result<Self> {
        let (name, mut bytes) = (text::name(path), Vec::new());
        let read =
            File::open(path).and_then(|file| file.take(LARGEST.0 + 1).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() as u64 <= LARGEST.0,
            "{name} is larger than {LARGEST}; is it a {FILE_NAME}?"
        );
        let text = encoding::decode(&bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Ok(Self {
            path: path.to_owned(),
            text,
        })
    }

    fn value<T>(
        &self,
        value: Option<Spanned<Scalar>>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let parse = |value: Spanned<Scalar>| {
            let parsed = match value.get_ref() {
                Scalar::Text(text) => parse(text),
                Scalar::Number(number) => parse(&number.to_string()),
            };
            parsed.map_err(|cause| {
                self.refuse(value.span(), "this value cannot be used", Some(&cause))
            })
        };
        value.map(parse).transpose()
    }

    fn describe(&self, input: Spanned<String>) -> Result<(&'static Description, String)> {
        let (span, description) = (input.span(), input.into_inner());
        let error = match Description::parse(&description) {
            // Generators and shrink steps borrow it for as long as the process lasts.
            Ok(parsed) => return Ok((Box::leak(Box::new(parsed)), description)),
            Err(error) => error,
        };
        let raw = &self.text[span.clone()];
        Err(match raw.rfind(&description) {
            Some(at) => {
                let shifted = span.start + at + error.span.start..span.start + at + error.span.end;
                self.refuse(shifted, &error.message, error.suggestion.as_deref())
            }
            // Escapes have changed the text, so it is shown as it was understood.
            None => {
                let lines_before = self.text[..span.start].matches('\n').count()
                    + usize::from(raw.starts_with("\"\"\"\n"));
                let understood = Self {
                    path: self.path.clone(),
                    text: "\n".repeat(lines_before) + &description,
                };
                understood.refuse(
                    error.span.start + lines_before..error.span.end + lines_before,
                    &error.message,
                    error.suggestion.as_deref(),
                )
            }
        })
    }

    fn refuse_toml(&self, error: &toml::de::Error) -> anyhow::Error {
        let message = error.message();
        let span = error.span().unwrap_or(0..0);
        let mut quoted = message.split('`').skip(1).step_by(2);
        let (Some(key), true) = (quoted.next(), message.starts_with("unknown field")) else {
            let is_escape = self
                .text
                .get(..span.start)
                .is_some_and(|before| before.ends_with('\\'));
            let is_pasted = self.text.get(span.start..).is_some_and(|rest| {
                rest.lines()
                    .next()
                    .is_some_and(|line| line.contains(['\u{a0}', '“', '”', '`']))
            });
            let advice = if is_pasted {
                "remove the no-break spaces, curly quotes or backticks that came with pasting"
            } else if is_escape {
                "write a path with / or in 'single quotes'"
            } else {
                "text goes in quotes, as in time-limit = \"1s\""
            };
            return self.refuse(
                span,
                message,
                Some(advice).filter(|_| {
                    !message.contains("duplicate") && !message.contains("missing field")
                }),
            );
        };
        let known: Vec<&str> = quoted.collect();
        let advice = match text::nearest(key, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        self.refuse(span, &format!("unknown key `{key}`"), Some(&advice))
    }

    /// The place, the cause, the line with a caret under the mistake, and the remedy.
    fn refuse(&self, span: Range<usize>, cause: &str, remedy: Option<&str>) -> anyhow::Error {
        const CONTEXT: usize = 70;
        let (before, after) = self
            .text
            .split_at(self.text.floor_char_boundary(span.start));
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let column = before.chars().count() + 1;
        let show =
            |piece: &str, width: usize| text::quote(piece.replace('\t', "    ").as_bytes(), width);
        let lead = show(
            &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..],
            4 * CONTEXT,
        );
        let carets = "^".repeat(
            show(&after[..after.floor_char_boundary(span.len())], CONTEXT)
                .width()
                .max(1),
        );
        let remedy = remedy
            .map(|remedy| format!(" {}", text::name(remedy)))
            .unwrap_or_default();
        anyhow!(
            "{}:{line}:{column}: {}\n  {lead}{}\n  {}{carets}{remedy}",
            text::name(&self.path),
            text::name(cause),
            show(after, CONTEXT),
            " ".repeat(lead.width())
        )
    }
}
