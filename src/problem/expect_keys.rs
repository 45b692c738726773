//! The table `[expect]` of `stress.toml`: which verdict or score each solution must get.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use toml::Spanned;
use toml::de::DeValue;

use super::expected::{Expected, FAILURES, Points, Rule};
use super::option_field::Kind;
use super::test_set::files_below;
use super::toml_text::{TomlText, in_order};
use crate::model::{Verdict, text};
use crate::toolchain::Languages;

const EXAMPLE: &str = r#"write lines such as "wrong/*.cpp" = "WA" under [expect]"#;
const VALUES: &str = r#"write AC, WA, TLE, MLE, RE, OLE, a list such as ["TLE", "MLE"], or points"#;

/// If several keys match a file, the last one counts.
pub fn read(
    toml: &TomlText,
    table: &Spanned<DeValue<'_>>,
    folder: &Path,
    languages: [&Languages; 2],
) -> Result<Vec<Expected>> {
    let mut expected = BTreeMap::new();
    for (key, value) in in_order(toml.table(table, EXAMPLE)?) {
        let (label, rule) = rule(toml, value)?;
        let names = matching(key.get_ref(), folder, languages)?;
        if names.is_empty() {
            let cause = format!("no solution matches `{}`", key.get_ref());
            return Err(toml.error(
                key.span(),
                &cause,
                Some("correct the path, or remove the line"),
            ));
        }
        for name in names {
            expected.insert(name.clone(), Expected::new(name, &label, rule.clone()));
        }
    }
    Ok(expected.into_values().collect())
}

fn matching(pattern: &str, folder: &Path, languages: [&Languages; 2]) -> Result<Vec<String>> {
    if folder.join(pattern).exists() {
        return Ok(vec![text::name(
            folder.join(pattern).components().as_path(),
        )]);
    }
    let root = folder.join(".");
    let files = files_below(&root)?;
    let relative = files
        .iter()
        .filter_map(|file| file.strip_prefix(&root).ok());
    let sources = relative.filter(|file| {
        let name = file.to_string_lossy().replace('\\', "/");
        languages.iter().any(|it| it.of_file(file).is_some())
            && fast_glob::glob_match(pattern, name)
    });
    Ok(sources.map(|file| text::name(folder.join(file))).collect())
}

fn rule(toml: &TomlText, value: &Spanned<DeValue<'_>>) -> Result<(String, Rule)> {
    let wrong = |cause: &str, remedy| toml.error(value.span(), cause, Some(remedy));
    match value.get_ref() {
        DeValue::Table(_) => return Err(wrong("a path must be in quotes", EXAMPLE)),
        DeValue::Integer(_) | DeValue::Float(_) => {
            let points: f64 = toml.read(value.clone())?;
            let rule = Rule {
                points: Some(Points::Between(points, points, None)),
                ..Rule::default()
            };
            return Ok((format!("{points} points"), rule));
        }
        _ => {}
    }
    let verdict = |word: &String| {
        let mut known = FAILURES.iter().chain([&Verdict::Ac]);
        let found = known.find(|it| it.code().eq_ignore_ascii_case(word.trim()));
        found
            .copied()
            .ok_or_else(|| wrong(&format!("`{word}` is not a verdict"), VALUES))
    };
    let words = toml.texts(value, Kind::Repeated)?;
    let verdicts: Vec<Verdict> = words.iter().map(verdict).collect::<Result<_>>()?;
    let rule = match verdicts.contains(&Verdict::Ac) {
        _ if verdicts.is_empty() => return Err(wrong("the list is empty", VALUES)),
        true => Rule::only(&[], &verdicts),
        false => Rule::only(&verdicts, &[]),
    };
    Ok((
        Vec::from_iter(verdicts.iter().map(|it| it.code())).join(" or "),
        rule,
    ))
}
