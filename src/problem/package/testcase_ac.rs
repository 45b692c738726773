//! The problems of testcase.ac: one folder, in which the start of a file's name gives its role.

use std::time::Duration;

use anyhow::Result;

use super::contents::{Call, Package, PackageTest, TestInput};
use super::root::Root;
use super::yaml::Yaml;
use crate::compare::{Comparison, Layout};
use crate::model::{ByteSize, Limits};
use crate::problem::expected::{Expected, Rule};
use crate::problem::recipe::Recipe;
use crate::problem::test_set::natural_order;
use crate::toolchain::Toolchain;

pub const FILE: &str = "metadata.yaml";

const KEYS: &str =
    "title externalLink authors timeLimitMs memoryLimitMb isSpecialJudge outputOnly codes";
/// The site's own check runs each generator with this many seeds.
const SEEDS: u32 = 100;

/// Whether a folder with these files is in this format.
pub fn is_one(names: &[&str]) -> bool {
    let has_program = |start: &str| {
        names
            .iter()
            .any(|it| it.starts_with(start) && it.contains('.') && !it.contains('/'))
    };
    let has_validator = names.contains(&"validator.cpp");
    match names.contains(&FILE) {
        true => has_validator || has_program("correct") || has_program("generator"),
        false => has_validator && has_program("correct"),
    }
}

pub fn read(root: &Root, _: &Toolchain) -> Result<Package> {
    let (yaml, mut package) = (Yaml::load(root, FILE)?, Package::at(root));
    package.unsupported.extend(yaml.unknown_keys(KEYS)?);
    let time = yaml
        .get("timeLimitMs")
        .positive()?
        .map(|ms| Duration::from_secs_f64(ms.max(1.0) / 1e3));
    package.time_limit = time.or(Some(Limits::DEFAULT.time));
    let memory = yaml
        .get("memoryLimitMb")
        .positive()?
        .map(|mb| ByteSize::mb(mb as u64));
    package.memory_limit = memory.unwrap_or(Limits::DEFAULT.memory);
    let link = yaml.get("externalLink").text()?.unwrap_or_default();
    package.has_allowances = link.contains("acmicpc.net") || package.name.parse::<u32>().is_ok();
    package.terms.comparison = Some(Comparison {
        layout: Layout::Spaces,
        ..Comparison::default()
    });
    let mut files = root.entries("")?;
    files.sort_by(|left, right| natural_order(left, right));
    for file in &files {
        add_file(root, file, &yaml, &files, &mut package)?;
    }
    if yaml
        .get("outputOnly")
        .text()?
        .is_some_and(|it| it == "true")
    {
        package.tests.push(PackageTest::new(
            "empty".to_owned(),
            root.shown(FILE),
            TestInput::Empty,
        ));
    }
    for generator in package.generators.clone() {
        let name = generator.name();
        package.tests.extend((0..SEEDS).map(|seed| {
            let call = Call::new(&generator.program, [seed.to_string()]);
            PackageTest {
                is_random: true,
                ..PackageTest::generated(format!("{name}/{seed}"), call)
            }
        }));
    }
    package
        .tests
        .iter_mut()
        .for_each(|test| test.terms = package.terms.clone());
    package.seed_replaces_arguments = true;
    Ok(package)
}

fn add_file(
    root: &Root,
    file: &str,
    yaml: &Yaml,
    files: &[String],
    package: &mut Package,
) -> Result<()> {
    let is_answer = |input: &String| answer_of(input) == file;
    let starts = |start: &str| file.starts_with(start) && !file.ends_with(".out");
    let mut program = || anyhow::Ok(package.add_program(root, file, recipe(root, file, yaml)?));
    let mut test = match file {
        FILE | "description.md" | "testlib.h" | "stress.toml" => return Ok(()),
        _ if root.is_folder(file) || files.iter().any(|it| it != file && is_answer(it)) => {
            return Ok(());
        }
        "validator.cpp" => return program().map(|name| package.validators.push(name)),
        "checker.cpp" => return program().map(|name| package.options.checker = Some(name.into())),
        _ if starts("correct") || starts("rejected") => {
            let expected = match starts("correct") {
                true => Expected::new(program()?, "correct", Rule::accepted()),
                false => Expected::new(program()?, "rejected", Rule::rejected()),
            };
            package.solutions.push(expected);
            return Ok(());
        }
        _ if starts("generator") => {
            return program()
                .map(|name| package.generators.push(Call::new(&name, ["0".to_owned()])));
        }
        _ if starts("singlegen") => {
            PackageTest::generated(file.to_owned(), Call::new(&program()?, []))
        }
        _ if starts("testcase") || file.contains(".in") => {
            let name = file.trim_end_matches(".in").to_owned();
            PackageTest::new(name, root.shown(file), TestInput::File(root.file(file)?))
        }
        _ => {
            let name = root.shown(file);
            package
                .unsupported
                .push(format!("{name} is not used, as its name gives it no role"));
            return Ok(());
        }
    };
    test.answer = root
        .file_if_any(&answer_of(file))?
        .filter(|_| answer_of(file) != file);
    package.tests.push(test);
    Ok(())
}

fn answer_of(input: &str) -> String {
    match input.starts_with("singlegen") {
        true => format!("{input}.out"),
        false => input.replacen(".in", ".out", 1),
    }
}

fn recipe(root: &Root, file: &str, yaml: &Yaml) -> Result<Recipe> {
    let mut recipe = Recipe::of(root.file(file)?);
    let testlib = root.above_with("third_party/testlib/testlib.h");
    let testlib = testlib.map(|top| format!("-I{}", top.join("third_party/testlib").display()));
    recipe.parts.flags.extend(testlib);
    match yaml.get("codes").get(file).text()?.as_deref() {
        Some("pypy3") => recipe.interpreters = &["pypy3"],
        Some(tag @ ("cpp14" | "cpp17" | "cpp20" | "c99")) => {
            let standard = tag.replace("cpp", "++").replace('c', "");
            recipe.parts.flags.push(format!("-std=gnu{standard}"));
        }
        _ => {}
    }
    Ok(recipe)
}
