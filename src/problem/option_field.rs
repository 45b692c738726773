//! The types that an option can have, and how each is written as text and read from it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use super::values::Factor;
use crate::compare::Layout;
use crate::model::{ByteSize, Protocol, text, words};
use crate::toolchain::Languages;

/// One value of an option.
pub trait Value: Sized {
    const KIND_IF_REPEATED: Kind = Kind::Repeated;

    /// The text that gives this value again. It is part of fingerprints, so it must not change.
    fn text(&self) -> String;

    /// The same, safe to show in a terminal.
    fn shown(&self) -> String {
        self.text()
    }

    /// The value as seen from the working folder, if it was written in a file in `folder`.
    fn written_in(self, _folder: &Path) -> Self {
        self
    }
}

/// In the order in which options are listed in a replay command.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Single,
    Repeated,
    /// Repeated, and each value is `key=value`. In a file they may be a table.
    Pairs,
    Switch,
}

/// The type of an option: `Option<T>`, `Vec<T>`, or `bool` for a switch.
pub trait Field: Sized {
    type Value: Value;
    const KIND: Kind;

    /// Empty if the option is not set.
    fn values(&self) -> &[Self::Value];
    fn add(&mut self, value: Self::Value);

    fn or_if_unset(self, other: Self) -> Self {
        let is_unset = self.values().is_empty();
        if is_unset { other } else { self }
    }
}

impl<T: Value> Field for Option<T> {
    type Value = T;
    const KIND: Kind = Kind::Single;

    fn values(&self) -> &[T] {
        self.as_slice()
    }

    fn add(&mut self, value: T) {
        *self = Some(value);
    }
}

impl<T: Value> Field for Vec<T> {
    type Value = T;
    const KIND: Kind = T::KIND_IF_REPEATED;

    fn values(&self) -> &[T] {
        self
    }

    fn add(&mut self, value: T) {
        self.push(value);
    }
}

impl Field for bool {
    type Value = bool;
    const KIND: Kind = Kind::Switch;

    fn values(&self) -> &[bool] {
        if *self { &[true] } else { &[] }
    }

    fn add(&mut self, value: bool) {
        *self = value;
    }
}

impl Value for bool {
    fn text(&self) -> String {
        self.to_string()
    }
}

impl Value for String {
    fn text(&self) -> String {
        self.clone()
    }
}

impl Value for f64 {
    fn text(&self) -> String {
        format!("{self:e}")
    }
}

impl Value for Factor {
    const KIND_IF_REPEATED: Kind = Kind::Pairs;

    fn text(&self) -> String {
        format!("{}={}", self.language, self.factor)
    }
}

impl Value for PathBuf {
    fn text(&self) -> String {
        self.to_string_lossy().into_owned()
    }

    fn shown(&self) -> String {
        text::name(self)
    }

    fn written_in(self, folder: &Path) -> Self {
        folder.join(self)
    }
}

impl Value for Duration {
    fn text(&self) -> String {
        format!("{}s", self.as_secs_f64())
    }
}

impl Value for ByteSize {
    fn text(&self) -> String {
        match self.0 % (1 << 20) {
            0 => format!("{}MB", self.as_mb()),
            _ => format!("{}B", self.0),
        }
    }
}

/// For the enums that are given by a name.
macro_rules! named_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn text(&self) -> String {
                format!("{self:?}").to_lowercase()
            }
        }

        impl FromStr for $type {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                let names: Vec<String> = Self::value_variants().iter().map(Self::text).collect();
                ValueEnum::from_str(name, false).map_err(|_| format!("choose from {}", names.join(", ")))
            }
        }
    )*};
}

named_values!(Layout, Protocol);

/// A program: a path or a command line.
impl Value for OsString {
    fn text(&self) -> String {
        self.to_string_lossy().into_owned()
    }

    fn shown(&self) -> String {
        text::name(self)
    }

    fn written_in(self, folder: &Path) -> Self {
        if folder.as_os_str().is_empty() || folder == Path::new(".") {
            return self;
        }
        let program = self.text();
        let is_path = |word: &str| {
            folder.join(word).exists() || Languages::default().of_file(word.as_ref()).is_some()
        };
        let moved = |word: String| match is_path(&word) {
            true => folder.join(word).to_string_lossy().into_owned(),
            false => word,
        };
        match words::split(&program) {
            Some(words) if words.len() > 1 && !folder.join(&program).exists() => {
                text::command_line(words.into_iter().map(moved)).into()
            }
            _ if is_path(&program) || program.contains(std::path::is_separator) => {
                folder.join(program).into()
            }
            _ => self,
        }
    }
}
