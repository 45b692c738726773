//! `stress.toml`. Every option is a key in it, and its paths start from its own folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;
use toml::de::DeValue;

use super::expect_keys;
use super::expected::Expected;
use super::groups::{self, GroupKeys};
use super::option_field::{Kind, Value};
use super::options::Options;
use super::toml_text::TomlText;
use crate::description::Description;
use crate::model::text;
use crate::toolchain::{Language, Languages};

pub const FILE_NAME: &str = "stress.toml";
/// The value of `samples` that turns them off.
pub const NO_SAMPLES: &str = "none";
/// The keys that are not in `Options`.
pub const OTHER_KEYS: [&str; 11] = [
    "name",
    "problem",
    "tests",
    "groups",
    "expect",
    "input",
    "generator",
    "samples",
    "keep",
    "unread",
    "languages",
];

#[derive(Deserialize)]
struct LanguageKeys {
    extensions: Option<Vec<String>>,
    build: Option<String>,
    run: Spanned<String>,
}

#[derive(Default)]
pub struct ProblemFile {
    pub name: String,
    /// The built-in problem or the package that it adds to, with the place of that key.
    pub base: Option<(String, String)>,
    pub tests: Vec<PathBuf>,
    pub groups: Vec<GroupKeys>,
    pub expected: Vec<Expected>,
    /// The description of the input, and its text.
    pub description: Option<(&'static Description, String)>,
    pub generators: Vec<OsString>,
    pub samples: Option<PathBuf>,
    pub keep: Option<PathBuf>,
    pub unread: Vec<String>,
    pub options: Options,
    /// The options that it sets to `false`, which overrides the personal config.
    pub switched_off: Vec<String>,
    pub languages: Languages,
}

impl ProblemFile {
    /// `personal` has the languages of the personal config.
    pub fn load(path: &Path, personal: &Languages) -> Result<Self> {
        let toml = TomlText::load(path)?;
        let (table, folder) = (toml.parse()?, path.with_file_name(""));
        let kinds = BTreeMap::from_iter(Options::keys());
        let mut keys = OTHER_KEYS.to_vec();
        keys.extend(kinds.keys().map(String::as_str));
        toml.check_keys(&table, &keys)?;
        let absolute = std::path::absolute(path)?;
        let folder_name = absolute.parent().and_then(Path::file_name);
        let mut file = Self {
            name: folder_name.map_or("problem".to_owned(), text::name),
            ..Self::default()
        };
        let mut expect = None;
        for (key, value) in table {
            match key.get_ref().as_ref() {
                "name" => file.name = text::name(toml.read::<String>(value)?),
                "problem" => {
                    file.base = Some((
                        toml.texts(&value, Kind::Single)?.concat(),
                        toml.place(value.span()),
                    ))
                }
                "tests" => {
                    let paths = toml.texts(&value, Kind::Repeated)?;
                    file.tests = paths.iter().map(|path| folder.join(path)).collect();
                }
                "groups" => file.groups = groups::read(&toml, &value)?,
                "expect" => expect = Some(value),
                "input" => file.description = Some(toml.description(toml.read(value)?)?),
                "generator" => {
                    for program in toml.texts(&value, Kind::Repeated)? {
                        file.generators
                            .push(OsString::from(program).written_in(&folder));
                    }
                }
                "samples" => {
                    let path: PathBuf = toml.read(value)?;
                    let is_none = path.as_os_str() == NO_SAMPLES;
                    file.samples = Some(if is_none { path } else { folder.join(path) });
                }
                "keep" => file.keep = Some(folder.join(toml.read::<PathBuf>(value)?)),
                "unread" => file.unread = sentences(&toml.texts(&value, Kind::Repeated)?),
                "languages" => file.languages = languages(&toml, value, &folder)?,
                option => {
                    let key = (option, kinds[option]);
                    set_option(&mut file.options, key, &toml, &value, &folder)?;
                    if matches!(value.get_ref(), DeValue::Boolean(false)) {
                        file.switched_off.push(option.to_owned());
                    }
                }
            }
        }
        if let Some(table) = expect {
            file.expected = expect_keys::read(&toml, &table, &folder, [&file.languages, personal])?;
        }
        Ok(file)
    }
}

/// Each text on one line. Empty ones are left out.
fn sentences(texts: &[String]) -> Vec<String> {
    let line = |text: &String| Vec::from_iter(text.split_whitespace()).join(" ");
    texts
        .iter()
        .map(line)
        .filter(|line| !line.is_empty())
        .collect()
}

/// Sets an option from a key of a file in `folder`.
pub fn set_option(
    options: &mut Options,
    (key, kind): (&str, Kind),
    toml: &TomlText,
    value: &Spanned<DeValue<'_>>,
    folder: &Path,
) -> Result<()> {
    let error = |cause: String| toml.error(value.span(), "this value cannot be used", Some(&cause));
    for text in toml.texts(value, kind)? {
        options.set(key, &text, folder).map_err(error)?;
    }
    Ok(())
}

pub fn languages(toml: &TomlText, table: Spanned<DeValue<'_>>, folder: &Path) -> Result<Languages> {
    let tables = table.get_ref().as_table().into_iter().flatten();
    for keys in tables.filter_map(|(_, keys)| keys.get_ref().as_table()) {
        toml.check_keys(keys, &["extensions", "build", "run"])?;
    }
    let mut languages = Vec::new();
    for (name, keys) in toml.read::<BTreeMap<String, LanguageKeys>>(table)? {
        let (run, span) = (keys.run.get_ref(), keys.run.span());
        let language = Language::custom(name, keys.extensions, keys.build, run, folder);
        languages.push(language.map_err(|cause| toml.error(span, &cause, None))?);
    }
    Ok(Languages::with(languages))
}
