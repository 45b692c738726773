//! The options that decide a verdict. Each is declared once, in the list below, and is then a flag,
//! a key of `stress.toml`, a part of `run.json` and a part of every replay command.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::option_field::{Field, Kind, Value};
use super::values::{self, Factor};
use crate::compare::{Comparison, Layout};
use crate::model::{ByteSize, Protocol, words};

const COMPARISON: &str = "Comparison";
const CLASS: &str = "A class";

/// The function after `=` reads a value. Without one, the type's `FromStr` does.
macro_rules! options {
    (@read $text:ident) => { $text.parse().map_err(|error| format!("{error}")) };
    (@read $text:ident $read:path) => { $read($text) };
    ($($(#[$attribute:meta])* $name:ident: $type:ty $(= $read:path)?,)*) => {
        #[derive(clap::Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[command(next_help_heading = "Programs")]
        #[serde(into = "Stored", try_from = "Stored")]
        pub struct Options {
            $($(#[$attribute])* $(#[arg(value_parser = $read)])? pub $name: $type,)*
        }

        impl Options {
            /// Every option with its values, each as `Value::text` and as `Value::shown`.
            fn list(&self) -> Vec<(String, Kind, Vec<[String; 2]>)> {
                vec![$((key(stringify!($name)), <$type>::KIND, texts(self.$name.values())),)*]
            }

            /// Adds a value that was written in a file in `folder`.
            pub(super) fn set(&mut self, name: &str, text: &str, folder: &Path) -> Result<(), String> {
                $(if name == key(stringify!($name)) {
                    let value: <$type as Field>::Value = options!(@read text $($read)?)?;
                    self.$name.add(value.written_in(folder));
                    return Ok(());
                })*
                Err(format!("there is no option `{name}`"))
            }

            fn or_if_unset(self, other: Self) -> Self {
                Self { $($name: self.$name.or_if_unset(other.$name),)* }
            }
        }
    };
}

options! {
    /// A source file, a folder of them, an executable or a quoted command line; may repeat
    #[arg(short, long, value_name = "PROG")]
    solution: Vec<OsString>,
    /// The program that gives the answers [default: the problem's own solver]
    #[arg(short, long, value_name = "PROG")]
    reference: Option<OsString>,
    /// A program that exits with 0 if its input is valid; with testlib.h, it makes inputs too
    #[arg(long, value_name = "PROG")]
    validator: Option<OsString>,
    /// CPU time for a case, such as 1s [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME")]
    time_limit: Option<Duration> = values::time_limit,
    /// Resident memory, such as 256MB; also the stack limit [default: the problem's, or 256MB]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize> = values::memory_limit,
    /// The most that a program may write [default: 64MB, or twice the answer if that is more]
    #[arg(long, value_name = "SIZE")]
    output_limit: Option<ByteSize> = values::byte_size,
    /// More flags for the compiler, such as -I/my/library
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    compile_flags: Vec<String> = values::words,
    /// Build C and C++ with ASan, UBSan and the library's debug checks
    #[arg(long)]
    sanitize: bool,
    /// Programs may read NAME.in and write NAME.out, or two files such as input.txt,output.txt
    #[arg(long, value_name = "NAME|IN,OUT", conflicts_with = "interactor")]
    io: Option<String> = values::io_name,
    /// Block solutions from other files, the network and other processes (Linux only)
    #[arg(long)]
    sandbox: bool,
    /// What must be the same in an output and its answer [default: lines]
    #[arg(long, value_name = "MODE", help_heading = COMPARISON, conflicts_with = "checker")]
    compare: Option<Layout>,
    /// Accept YES where the answer is Yes
    #[arg(long, help_heading = COMPARISON, conflicts_with = "checker")]
    ignore_case: bool,
    /// The absolute or relative error that a decimal may have, such as 1e-6
    #[arg(long, value_name = "E", help_heading = COMPARISON, conflicts_with = "checker")]
    tolerance: Option<f64> = values::tolerance,
    /// Apply the tolerance also where the answer is written as an integer
    #[arg(long, help_heading = COMPARISON)]
    loose_integers: bool,
    /// A program that decides whether an output is right
    #[arg(long, value_name = "PROG", help_heading = COMPARISON)]
    checker: Option<OsString>,
    /// A program that talks with the solution
    #[arg(long, value_name = "PROG", help_heading = COMPARISON)]
    interactor: Option<OsString>,
    /// How the checker or interactor is called [default: testlib]
    #[arg(long, help_heading = COMPARISON)]
    protocol: Option<Protocol>,
    /// Answer files only inform the checker, and are not right outputs themselves
    #[arg(long, help_heading = COMPARISON)]
    hint_answers: bool,

    /// A folder or a zip with one entry for each person; `judge` then writes scores.csv
    #[arg(long, value_name = "DIR|ZIP", help_heading = CLASS)]
    submissions: Option<PathBuf>,

    /// The file to judge, where a submission holds several programs
    #[arg(long, value_name = "NAME", help_heading = CLASS)]
    main: Option<String>,

    /// A group of tests gives its points only if all of them pass
    #[arg(long, help_heading = CLASS)]
    all_or_nothing: bool,

    /// More time for a language, such as python=3; may repeat
    #[arg(long, value_name = "LANG=X", help_heading = CLASS)]
    time_factor: Vec<Factor> = values::factor,

    /// More memory for a language, such as java=2; may repeat
    #[arg(long, value_name = "LANG=X", help_heading = CLASS)]
    memory_factor: Vec<Factor> = values::factor,
}

fn key(field: &str) -> String {
    field.replace('_', "-")
}

fn texts<T: Value>(values: &[T]) -> Vec<[String; 2]> {
    let texts = |value: &T| [value.text(), value.shown()];
    values.iter().map(texts).collect()
}

impl Options {
    pub(super) fn keys() -> Vec<(String, Kind)> {
        let options = Self::default().list();
        options
            .into_iter()
            .map(|(key, kind, _)| (key, kind))
            .collect()
    }

    /// Takes from `defaults` the options that are not set here. Compile flags add up.
    pub fn or(self, mut defaults: Self) -> Self {
        let mut compile_flags = std::mem::take(&mut defaults.compile_flags);
        for flags in &self.compile_flags {
            compile_flags.retain(|known| known != flags);
            compile_flags.push(flags.clone());
        }
        // A user who asks for a comparison does not want the default checker.
        if self.compare.is_some() || self.tolerance.is_some() {
            defaults.checker = None;
        }
        if self.compare == Some(Layout::Exact) {
            defaults.tolerance = None;
        }
        Self {
            compile_flags,
            ..self.or_if_unset(defaults)
        }
    }

    /// The options, without the solutions, as words of a command line. Stored runs are compared by
    /// these words, so their order and spelling must not change.
    pub fn as_flags(&self) -> Vec<String> {
        let mut options = self.list();
        options.sort_by_key(|(_, kind, _)| *kind);
        let mut words = Vec::new();
        for (key, kind, values) in options.into_iter().filter(|(key, ..)| key != "solution") {
            for [_, shown] in values {
                words.push(match key.as_str() {
                    "reference" => "-r".to_owned(),
                    key => format!("--{key}"),
                });
                words.extend((kind != Kind::Switch).then_some(shown));
            }
        }
        words
    }

    pub fn compile_words(&self) -> Vec<String> {
        let lines = self.compile_flags.iter();
        lines
            .filter_map(|line| words::split(line))
            .flatten()
            .collect()
    }

    /// Fails if the options do not fit together.
    pub fn comparison(&self) -> Result<Comparison> {
        let layout = self.compare.unwrap_or_default();
        ensure!(
            layout != Layout::Exact || self.tolerance.is_none(),
            "--tolerance cannot go with --compare exact; use lines or tokens"
        );
        ensure!(
            !self.loose_integers || self.tolerance.is_some(),
            "--loose-integers needs --tolerance"
        );
        ensure!(
            self.checker.is_some() || self.interactor.is_some() || self.protocol.is_none(),
            "--protocol needs --checker or --interactor"
        );
        ensure!(
            self.interactor.is_none() || self.protocol != Some(Protocol::Cms),
            "--protocol cms is for a --checker; CMS's managers of interactive tasks are not supported"
        );
        Ok(Comparison {
            layout,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance,
            relative_tolerance: None,
            loose_integers: self.loose_integers,
        })
    }
}

/// The options that are set, as `run.json` holds them.
type Stored = BTreeMap<String, Vec<String>>;

impl From<Options> for Stored {
    fn from(options: Options) -> Self {
        let set = options
            .list()
            .into_iter()
            .filter(|(.., values)| !values.is_empty());
        set.map(|(key, _, values)| (key, values.into_iter().map(|[text, _]| text).collect()))
            .collect()
    }
}

impl TryFrom<Stored> for Options {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let mut options = Self::default();
        for (key, texts) in &stored {
            for text in texts {
                options.set(key, text, Path::new(""))?;
            }
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_is_stored_and_read_back_and_keeps_its_released_spelling() {
        let mut options = Options::default();
        for (key, _) in Options::keys() {
            let texts = ["true", "1.5ms", "4.5MB", "1e-6", "tokens", "cms", "java=2"];
            let is_taken = texts
                .iter()
                .any(|text| options.set(&key, text, Path::new("")).is_ok());
            assert!(is_taken, "{key}");
        }
        let json = serde_json::to_string(&options).unwrap();
        assert_eq!(serde_json::from_str::<Options>(&json).unwrap(), options);
        assert_eq!(
            options.as_flags().join(" "),
            "-r true --validator true --time-limit 0.0015s --memory-limit 4718592B \
             --output-limit 4718592B --io true --compare tokens --tolerance 1e-6 --checker true \
             --interactor true --protocol cms --submissions true --main true --compile-flags true \
             --time-factor java=2 --memory-factor java=2 --sanitize --sandbox --ignore-case \
             --loose-integers --hint-answers --all-or-nothing"
        );
    }
}
