//! The personal `config.toml`: defaults for all of a user's problems.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::BaseStrategy;
use toml::Spanned;
use toml::de::DeValue;

use super::file::{FILE_NAME, OTHER_KEYS, languages, set_option};
use super::option_field::Kind;
use super::options::Options;
use super::toml_text::TomlText;
use crate::toolchain::{Languages, paths};

/// The other keys of `stress.toml` describe one problem.
const KEYS: [&str; 10] = [
    "compile-flags",
    "include",
    "languages",
    "time-limit",
    "memory-limit",
    "output-limit",
    "sanitize",
    "sandbox",
    "compare",
    "ignore-case",
];

#[derive(Default)]
pub struct Config {
    /// `None` if the user has no such file.
    pub path: Option<PathBuf>,
    /// Without the compile flags.
    pub options: Options,
    /// The compile flags, as words. They are for C and C++ only: another compiler would refuse them,
    /// and a personal default must not break a solution in another language.
    pub c_flags: Vec<String>,
    /// The folders of headers, as absolute paths.
    pub include: Vec<PathBuf>,
    pub languages: Languages,
}

/// Where the file is looked for. `None` if the user has no home folder.
pub fn personal_config() -> Option<PathBuf> {
    let folder = match env::var_os("STRESS_CONFIG_DIR").filter(|chosen| !chosen.is_empty()) {
        Some(chosen) => chosen.into(),
        None => (etcetera::choose_base_strategy().ok()?.config_dir()).join("stress-judge"),
    };
    Some(paths::absolute(&folder.join("config.toml")))
}

impl Config {
    pub fn load() -> Result<Self> {
        let Some(path) = personal_config().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let toml = TomlText::load(&path)?;
        let (table, folder) = (toml.parse()?, path.with_file_name(""));
        let kinds = BTreeMap::from_iter(Options::keys());
        let is_for_one_problem = |key: &str| {
            !KEYS.contains(&key) && (kinds.contains_key(key) || OTHER_KEYS.contains(&key))
        };
        if let Some(key) = table.keys().find(|key| is_for_one_problem(key.get_ref())) {
            let cause = format!("`{}` cannot be the same for all problems", key.get_ref());
            let remedy = format!("move it to the problem's {FILE_NAME}");
            return Err(toml.error(key.span(), &cause, Some(&remedy)));
        }
        toml.check_keys(&table, &KEYS)?;
        let mut config = Self::default();
        for (key, value) in table {
            match key.get_ref().as_ref() {
                "include" => config.include = folders(&toml, &value, &folder)?,
                "languages" => config.languages = languages(&toml, value, &folder)?,
                key => set_option(
                    &mut config.options,
                    (key, kinds[key]),
                    &toml,
                    &value,
                    &folder,
                )?,
            }
        }
        config.c_flags = config.options.compile_words();
        config.options.compile_flags.clear();
        config.path = Some(path);
        Ok(config)
    }
}

/// A path starts from `base`, or from the home folder if it begins with `~`.
fn folders(toml: &TomlText, value: &Spanned<DeValue<'_>>, base: &Path) -> Result<Vec<PathBuf>> {
    let folder = |text: String| {
        let folder = match (Path::new(&text).strip_prefix("~"), etcetera::home_dir()) {
            (Ok(rest), Ok(home)) => home.join(rest),
            _ => base.join(&text),
        };
        if !folder.is_dir() {
            let cause = format!("there is no folder {}", folder.display());
            return Err(toml.error(value.span(), &cause, Some("correct the path, or remove it")));
        }
        Ok(folder)
    };
    let texts = toml.texts(value, Kind::Repeated)?;
    texts.into_iter().map(folder).collect()
}
