//! A YAML file of a package: reads values from it, and makes errors that name their line.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde_json::Value;

use super::root::Root;
use crate::model::text;

/// A value in a file. That of a missing key, and that of a missing file, is empty.
#[derive(Clone, Default)]
pub struct Yaml {
    file: Arc<(String, String)>,
    key: String,
    /// Counted from 0.
    line: usize,
    value: Value,
}

impl Yaml {
    pub fn load(root: &Root, file: &str) -> Result<Self> {
        match root.has(file) {
            true => Self::parse(root.shown(file), root.text(file)?),
            false => Ok(Self::default()),
        }
    }

    pub fn parse(name: String, text: String) -> Result<Self> {
        let value = serde_saphyr::from_str::<Option<Value>>(&text).map_err(|error| {
            let error = error.without_snippet();
            let cause = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            let cause = cause
                .rsplit_once(" at line ")
                .map_or(&*cause, |(cause, _)| cause);
            anyhow!(
                "{name}:{}: {}; write `key: value` on each line, indent with spaces, and put \
                 text that holds `:` in quotes",
                error.location().map_or(1, |place| place.line()),
                text::quote(cause.as_bytes(), 200)
            )
        })?;
        let whole = Self {
            file: Arc::new((name, text)),
            value: value.unwrap_or_default(),
            ..Self::default()
        };
        whole.entries().map(|_| whole)
    }

    pub fn is_set(&self) -> bool {
        !self.value.is_null()
    }

    pub fn is_table(&self) -> bool {
        self.value.is_object()
    }

    pub fn get(&self, key: &str) -> Self {
        let has_key = |line: &str| {
            let rest = line
                .split_once(key)
                .map(|(_, rest)| rest.trim_start_matches(['"', '\'', ' ']));
            !line.trim_start().starts_with('#') && rest.is_some_and(|rest| rest.starts_with(':'))
        };
        let below = self.file.1.lines().skip(self.line).position(has_key);
        Self {
            file: Arc::clone(&self.file),
            key: key.to_owned(),
            line: self.line + below.unwrap_or(0),
            value: self.value.get(key).cloned().unwrap_or_default(),
        }
    }

    /// This value, or `other` if it is not set.
    pub fn or(self, other: &Self) -> Self {
        if self.is_set() { self } else { other.clone() }
    }

    /// The file and the line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.0, self.line + 1)
    }

    pub fn error(&self, remedy: &str) -> anyhow::Error {
        let value = text::quote(self.value.to_string().as_bytes(), 60);
        match self.key.as_str() {
            "" => anyhow!("{}: the file holds {value}; {remedy}", self.place()),
            key => anyhow!(
                "{}: `{}` is {value}; {remedy}",
                self.place(),
                text::name(key)
            ),
        }
    }

    pub fn entries(&self) -> Result<Vec<(String, Self)>> {
        match &self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(keys) => Ok(keys
                .keys()
                .map(|key| (key.clone(), self.get(key)))
                .collect()),
            _ => Err(self.error("write lines of the form `key: value`, with a space after `:`")),
        }
    }

    /// A sentence for each key that is not in `known`, which has spaces between its keys.
    pub fn unknown_keys(&self, known: &str) -> Result<Vec<String>> {
        let mut entries = self.entries()?;
        entries.retain(|(key, _)| !known.split(' ').any(|it| it == key));
        let sentence = |(key, value): (String, Self)| {
            let near =
                text::nearest(&key, known.split(' ')).map(|it| format!("; did you mean `{it}`?"));
            let (place, key) = (value.place(), text::name(&key));
            format!(
                "{place}: the unknown key `{key}` is ignored{}",
                near.unwrap_or_default()
            )
        };
        Ok(entries.into_iter().map(sentence).collect())
    }

    pub fn text(&self) -> Result<Option<String>> {
        match &self.value {
            Value::Null => Ok(None),
            value => scalar(value)
                .map(Some)
                .ok_or_else(|| self.error("write one word or number")),
        }
    }

    /// The items of a list, or the words of a text.
    pub fn words(&self) -> Result<Vec<String>> {
        let words = match &self.value {
            Value::Null => Some(Vec::new()),
            Value::Array(items) => items.iter().map(scalar).collect(),
            value => scalar(value).map(|it| it.split_whitespace().map(str::to_owned).collect()),
        };
        words.ok_or_else(|| self.error("write words, or a list such as [a, b]"))
    }

    pub fn number(&self) -> Result<Option<f64>> {
        let number = |text: String| text.parse().ok().filter(|it: &f64| it.is_finite());
        let number =
            |text| number(text).ok_or_else(|| self.error("write a number, without a unit"));
        self.text()?.map(number).transpose()
    }

    /// A limit or a factor.
    pub fn positive(&self) -> Result<Option<f64>> {
        match self.number()? {
            Some(number) if !(0.001..=1e6).contains(&number) => {
                Err(self.error("write a number from 0.001 to 1000000"))
            }
            number => Ok(number),
        }
    }

    /// What stands beside its word in `choices`.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.text()?
            .map(|word| self.choice(&word, choices))
            .transpose()
    }

    /// The same for one of its words.
    pub fn choice<T: Copy>(&self, word: &str, choices: &[(&str, T)]) -> Result<T> {
        let names = || Vec::from_iter(choices.iter().map(|(name, _)| *name)).join(", ");
        let found = choices.iter().find(|(name, _)| *name == word);
        found
            .map(|(_, it)| *it)
            .ok_or_else(|| self.error(&format!("choose from {}", names())))
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
