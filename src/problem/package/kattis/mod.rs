//! The Kattis and ICPC format, in its versions `legacy` and `2025-09` and the drafts between them.

mod arguments;
mod data;
mod groups;
mod kind;
mod programs;
mod submissions;

use std::time::Duration;

use anyhow::{Context, Result, bail};

use self::kind::Kind;
use self::programs::{programs_in, recipe};
use super::contents::{Margins, Package};
use super::root::Root;
use super::yaml::Yaml;
use crate::model::{ByteSize, Protocol, text};
use crate::problem::values;
use crate::toolchain::{Toolchain, paths};

pub const FILE: &str = "problem.yaml";

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url \
    license rights_owner embargo_until limits validation validator_flags grading scoring keywords \
    languages libraries allow_file_writing constants";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_safety_margin time_multipliers \
    time_resolution memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";
const USUAL_MEMORY: ByteSize = ByteSize::mb(2048);

pub fn read(root: &Root, toolchain: &Toolchain) -> Result<Package> {
    let (yaml, mut package) = (Yaml::load(root, FILE)?, Package::at(root));
    package.unsupported.extend(yaml.unknown_keys(KEYS)?);
    let version = yaml.get("problem_format_version").text()?;
    let is_known = |version: &String| {
        ["legacy", "draft", "2023-07", "2025-09"]
            .iter()
            .any(|it| version.starts_with(it))
    };
    if !version.iter().all(is_known) {
        let place = yaml.get("problem_format_version").place();
        (package.unsupported).push(format!(
            "{place}: this version is unknown, and is read as 2025-09"
        ));
    }
    let is_legacy = version.is_none_or(|version| version.starts_with("legacy"));
    let words = [yaml.get("type").words()?, yaml.get("validation").words()?].concat();
    check_type(&yaml)?;
    let has = |word: &str| words.iter().any(|it| it == word);
    read_limits(root, &yaml.get("limits"), is_legacy, &mut package)?;
    read_constants(&yaml.get("constants"), &mut package)?;
    read_validators(root, &mut package)?;
    let needs_checker = has("custom") || has("interactive");
    let checker = find_checker(root, &yaml, is_legacy, needs_checker, &mut package)?;
    let kind = Kind {
        is_legacy,
        is_scoring: has("scoring"),
        has_checker_scores: has("score"),
        has_checker: checker.is_some(),
        checker_arguments: yaml.get("validator_flags"),
    };
    let options = &mut package.options;
    (options.protocol, options.hint_answers) = (Some(Protocol::Kattis), true);
    match has("interactive") {
        true => options.interactor = checker.map(Into::into),
        false => options.checker = checker.map(Into::into),
    }
    data::read(root, &kind, &mut package)?;
    submissions::read(root, &kind, toolchain, &mut package)?;
    name_the_unsupported(root, &yaml, &mut package)?;
    Ok(package)
}

fn check_type(yaml: &Yaml) -> Result<()> {
    let types = [
        "pass-fail",
        "scoring",
        "interactive",
        "multi-pass",
        "submit-answer",
    ];
    let validations = ["default", "custom", "score", "interactive", "multi-pass"];
    for (key, known) in [("type", types), ("validation", validations)] {
        let value = yaml.get(key);
        for word in value.words()? {
            value.choice(&word, &known.map(|name| (name, ())))?;
            if ["multi-pass", "submit-answer"].contains(&word.as_str()) {
                bail!(
                    "{}: {word} problems are not supported; use the format's own tools",
                    value.place()
                );
            }
        }
    }
    Ok(())
}

fn read_limits(root: &Root, limits: &Yaml, is_legacy: bool, package: &mut Package) -> Result<()> {
    package.unsupported.extend(limits.unknown_keys(LIMIT_KEYS)?);
    let size = |megabytes: f64| ByteSize((megabytes * 1_048_576.0) as u64);
    package.options.output_limit = limits.get("output").positive()?.map(size);
    let memory = limits.get("memory").positive()?.map(size);
    package.memory_limit = memory.unwrap_or(USUAL_MEMORY);
    let factors = limits.get("time_multipliers");
    let right = factors
        .get("ac_to_time_limit")
        .or(&limits.get("time_multiplier"));
    let slow = factors
        .get("time_limit_to_tle")
        .or(&limits.get("time_safety_margin"));
    let step = limits.get("time_resolution").positive()?.unwrap_or(1.0);
    package.margins = Some(Margins {
        right: right
            .positive()?
            .unwrap_or(if is_legacy { 5.0 } else { 2.0 }),
        slow: slow
            .positive()?
            .unwrap_or(if is_legacy { 2.0 } else { 1.5 }),
        step: Duration::from_secs_f64(step),
    });
    package.time_limit = match limits.get("time_limit").positive()? {
        Some(seconds) => Some(Duration::from_secs_f64(seconds)),
        None => domjudge_time_limit(root)?,
    };
    Ok(())
}

/// DOMjudge and BAPCtools keep the time limit of a legacy package in one of two files.
fn domjudge_time_limit(root: &Root) -> Result<Option<Duration>> {
    for file in [".timelimit", "domjudge-problem.ini"]
        .into_iter()
        .filter(|it| root.has(it))
    {
        for (line, number) in root.text(file)?.lines().zip(1..) {
            let value = match line.split_once(['=', ':']) {
                Some((key, value)) if key.trim() == "timelimit" => value,
                None if file == ".timelimit" && !line.trim().is_empty() => line,
                _ => continue,
            };
            let limit = values::time_limit(&format!("{}s", value.trim().trim_matches(['"', '\''])));
            let place = || format!("{}:{number}", root.shown(file));
            return limit
                .map(Some)
                .map_err(anyhow::Error::msg)
                .with_context(place);
        }
    }
    Ok(None)
}

fn read_constants(constants: &Yaml, package: &mut Package) -> Result<()> {
    let known = &mut package.additions.constants;
    for (name, constant) in constants.entries()? {
        let variants = match constant.is_table() {
            true => constant.entries()?,
            false => vec![("value".to_owned(), constant)],
        };
        for (variant, value) in variants {
            let value = value.text()?.unwrap_or_default();
            known.extend((variant == "value").then(|| (name.clone(), value.clone())));
            known.insert(format!("{name}.{variant}"), value);
        }
    }
    Ok(())
}

fn read_validators(root: &Root, package: &mut Package) -> Result<()> {
    (package.validators_need_42, package.needs_lf) = (true, true);
    for path in programs_in(root, &["input_validators", "input_format_validators"])? {
        let mut recipe = recipe(root, &path)?;
        let missing = match paths::extension(path.as_ref()).as_str() {
            "ctd" => {
                recipe.tool = ["checktestdata", "pyctd"]
                    .iter()
                    .find_map(|it| which::which(it).ok());
                recipe
                    .tool
                    .is_none()
                    .then_some("it needs `pip install checktestdata`")
            }
            "viva" => Some("VIVA is not supported"),
            _ => None,
        };
        if let Some(cause) = missing {
            package
                .unsupported
                .push(format!("{} is not run, as {cause}", root.shown(&path)));
            package.lacks_a_validator = true;
        } else {
            let name = package.add_program(root, &path, recipe);
            package.validators.push(name);
        }
    }
    Ok(())
}

fn find_checker(
    root: &Root,
    yaml: &Yaml,
    is_legacy: bool,
    is_needed: bool,
    package: &mut Package,
) -> Result<Option<String>> {
    let mut found = programs_in(root, &["output_validators"])?;
    match &programs_in(root, &["output_validator"])?[..] {
        [] => {}
        [only] if root.is_folder(only) => found.push(only.clone()),
        _ => found.push("output_validator".to_owned()),
    }
    let (key, folder) = match is_legacy {
        true => (yaml.get("validation"), "output_validators"),
        false => (yaml.get("type"), "output_validator"),
    };
    match &found[..] {
        [] if is_needed => Err(key.error(&format!(
            "that needs a checker, but {} holds no program; add one, or change this line",
            root.shown(folder)
        ))),
        [] => Ok(None),
        [path, ..] if is_legacy && !is_needed => {
            let (name, file) = (root.shown(path), root.shown(FILE));
            let sentence = format!("{name} is not used, as {file} lacks `validation: custom`");
            package.unsupported.push(sentence);
            Ok(None)
        }
        [path] => Ok(Some(package.add_program(root, path, recipe(root, path)?))),
        _ => bail!(
            "{} holds several programs, which is not supported: {}; keep one",
            root.shown(folder),
            text::list(&found)
        ),
    }
}

fn name_the_unsupported(root: &Root, yaml: &Yaml, package: &mut Package) -> Result<()> {
    if root.is_folder("include") {
        package.additions.include = Some(root.program("include")?);
    }
    let objective = yaml
        .get("grading")
        .or(&yaml.get("scoring"))
        .get("objective");
    if objective.text()?.is_some_and(|it| it == "min") {
        let place = objective.place();
        (package.unsupported).push(format!(
            "{place}: `objective: min` is ignored, so more points count as better"
        ));
    }
    let parts = [
        ("static_validator", "is not run"),
        ("static_validators", "is not run"),
        ("answer_validators", "is not run"),
        (
            "generators/generators.yaml",
            "is not run, so only the tests in data/ are used",
        ),
        (
            "include/default",
            "is built with each solution, but is not in its working folder",
        ),
    ];
    let present = parts.iter().filter(|(path, _)| root.has(path));
    (package.unsupported)
        .extend(present.map(|(path, what)| format!("{} {what}", root.shown(path))));
    Ok(())
}
