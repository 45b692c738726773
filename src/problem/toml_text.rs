//! The text of a `stress.toml` or a `config.toml`: reads values from it, and makes errors that point into it.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue, ValueDeserializer};
use unicode_width::UnicodeWidthStr;

use super::option_field::Kind;
use crate::description::Description;
use crate::model::{ByteSize, encoding, text};

const MAX_SIZE: ByteSize = ByteSize::mb(1);

pub struct TomlText {
    path: PathBuf,
    text: String,
}

impl TomlText {
    pub fn load(path: &Path) -> Result<Self> {
        let (name, mut bytes) = (text::name(path), Vec::new());
        let read =
            File::open(path).and_then(|file| file.take(MAX_SIZE.0 + 1).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() as u64 <= MAX_SIZE.0,
            "{name} is larger than {MAX_SIZE}; is it the right file?"
        );
        let text = encoding::decode(&bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Ok(Self {
            path: path.to_owned(),
            text,
        })
    }

    pub fn new(path: PathBuf, text: String) -> Self {
        Self { path, text }
    }

    /// The file and the line.
    pub fn place(&self, span: Range<usize>) -> String {
        let before = self.text.get(..span.start).unwrap_or_default();
        format!(
            "{}:{}",
            text::name(&self.path),
            before.matches('\n').count() + 1
        )
    }

    pub fn parse(&self) -> Result<DeTable<'_>> {
        DeTable::parse(&self.text)
            .map(Spanned::into_inner)
            .map_err(|error| self.toml_error(&error))
    }

    /// Parses the input's description, and also gives its text.
    pub fn description(&self, input: Spanned<String>) -> Result<(&'static Description, String)> {
        let (span, description) = (input.span(), input.into_inner());
        let error = match Description::parse(&description) {
            // Generators and shrink steps borrow it for as long as the process lasts.
            Ok(parsed) => return Ok((Box::leak(Box::new(parsed)), description)),
            Err(error) => error,
        };
        let raw = &self.text[span.clone()];
        let (message, suggestion) = (&error.message, error.suggestion.as_deref());
        let shifted = |by: usize| error.span.start + by..error.span.end + by;
        if let Some(at) = raw.rfind(&description) {
            return Err(self.error(shifted(span.start + at), message, suggestion));
        }
        // The file has escapes, so positions in it differ. Show the text after unescaping.
        let lines_before = self.text[..span.start].matches('\n').count()
            + usize::from(raw.starts_with("\"\"\"\n"));
        let unescaped = Self {
            path: self.path.clone(),
            text: "\n".repeat(lines_before) + &description,
        };
        Err(unescaped.error(shifted(lines_before), message, suggestion))
    }

    pub fn toml_error(&self, error: &toml::de::Error) -> anyhow::Error {
        let message = error.message();
        let span = error.span().unwrap_or(0..0);
        let before = self.text.get(..span.start).unwrap_or_default();
        let line = self.text.lines().nth(before.matches('\n').count());
        let remedy = if line.is_some_and(|line| line.contains(['\u{a0}', '“', '”', '`'])) {
            "remove the no-break spaces, curly quotes or backticks that came with pasting"
        } else if before.ends_with('\\') {
            "write a path with / or in 'single quotes'"
        } else if message.starts_with("invalid type: string") {
            "a number, true, false or a [list] has no quotes around it"
        } else {
            "text goes in quotes, as in time-limit = \"1s\""
        };
        let needs_remedy =
            !text::contains_any(message, &["duplicate", "missing field", "unknown field"]);
        self.error(span, message, needs_remedy.then_some(remedy))
    }

    /// Fails, with `example` as the remedy, if the value is not a table.
    pub fn table<'a, 'i>(
        &self,
        value: &'a Spanned<DeValue<'i>>,
        example: &str,
    ) -> Result<&'a DeTable<'i>> {
        let error = || self.error(value.span(), "expected a table", Some(example));
        value.get_ref().as_table().ok_or_else(error)
    }

    pub fn check_keys(&self, table: &DeTable<'_>, known: &[&str]) -> Result<()> {
        let unknown = table
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(());
        };
        let remedy = match text::nearest(key.get_ref(), known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        let cause = format!("unknown key `{}`", key.get_ref());
        Err(self.error(key.span(), &cause, Some(&remedy)))
    }

    /// A value, or each item of a list, as the text that a flag of this kind would be given.
    pub fn texts(&self, value: &Spanned<DeValue<'_>>, kind: Kind) -> Result<Vec<String>> {
        let wrong = |cause: &str, remedy: &str| Err(self.error(value.span(), cause, Some(remedy)));
        match (kind, value.get_ref()) {
            (Kind::Switch, DeValue::Boolean(switch)) => Ok(vec![switch.to_string()]),
            (Kind::Switch, _) => wrong("expected a boolean", "write true or false, without quotes"),
            (Kind::Repeated | Kind::Pairs, DeValue::Array(items)) => {
                let texts = items.iter().map(|item| self.texts(item, Kind::Single));
                Ok(texts.collect::<Result<Vec<_>>>()?.concat())
            }
            (Kind::Pairs, DeValue::Table(pairs)) => {
                let pair = |(key, value)| {
                    Ok(format!(
                        "{key}={}",
                        self.texts(value, Kind::Single)?.concat()
                    ))
                };
                pairs.iter().map(pair).collect()
            }
            (_, DeValue::String(text)) => Ok(vec![text.to_string()]),
            (_, DeValue::Integer(_) | DeValue::Float(_)) => {
                Ok(vec![self.read::<f64>(value.clone())?.to_string()])
            }
            _ => wrong(
                "expected a number, or text in quotes",
                "give one such value, or remove the key",
            ),
        }
    }

    pub fn read<T: DeserializeOwned>(&self, value: Spanned<DeValue<'_>>) -> Result<T> {
        T::deserialize(ValueDeserializer::from(value)).map_err(|error| self.toml_error(&error))
    }

    /// The place, the cause, the line with a caret under the mistake, and the remedy.
    pub fn error(&self, span: Range<usize>, cause: &str, remedy: Option<&str>) -> anyhow::Error {
        const CONTEXT: usize = 70;
        let start = self.text.floor_char_boundary(span.start);
        let (before, after) = self.text.split_at(start);
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let column = before.chars().count() + 1;
        let show =
            |piece: &str, width: usize| text::quote(piece.replace('\t', "    ").as_bytes(), width);
        let lead_start = before.floor_char_boundary(before.len().saturating_sub(CONTEXT));
        let lead = show(&before[lead_start..], 4 * CONTEXT);
        let marked = show(&after[..after.floor_char_boundary(span.len())], CONTEXT);
        let carets = "^".repeat(marked.width().max(1));
        let remedy = remedy.map_or(String::new(), |remedy| format!(" {}", text::name(remedy)));
        anyhow!(
            "{}:{line}:{column}: {}\n  {lead}{}\n  {}{carets}{remedy}",
            text::name(&self.path),
            text::name(cause),
            show(after, CONTEXT),
            " ".repeat(lead.width())
        )
    }
}

/// The keys and the values of a table, in the order of the file.
pub fn in_order<'a, 'i>(
    table: &'a DeTable<'i>,
) -> Vec<(&'a Spanned<DeString<'i>>, &'a Spanned<DeValue<'i>>)> {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
