//! The problems of Library Checker. Their tests are generated, and `sol/correct.cpp` answers them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, Deserializer};

use super::contents::{Call, Package, PackageTest, TestInput};
use super::root::Root;
use crate::model::{ByteSize, Verdict, text};
use crate::problem::expected::{Expected, Rule};
use crate::problem::recipe::Recipe;
use crate::problem::toml_text::{TomlText, in_order};
use crate::problem::values;
use crate::toolchain::{Toolchain, paths};

pub const FILE: &str = "info.toml";

const MEMORY_LIMIT: ByteSize = ByteSize::mb(1024);

#[derive(Deserialize)]
struct Info {
    timelimit: Spanned<f64>,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
}

#[derive(Deserialize)]
struct Tests {
    name: Spanned<String>,
    number: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Solution {
    name: Spanned<String>,
    expect: Option<Spanned<String>>,
    function: Option<bool>,
    wrong: Option<bool>,
    allow_wa: Option<bool>,
    allow_tle: Option<bool>,
    allow_re: Option<bool>,
}

pub fn read(root: &Root, toolchain: &Toolchain) -> Result<Package> {
    let toml = TomlText::new(root.shown(FILE).into(), root.text(FILE)?);
    let table = toml.parse()?;
    let flags = include_flags(root, toolchain, &parameters(&toml, table.get("params"))?)?;
    let info = Info::deserialize(Deserializer::from(Spanned::new(0..0, table)));
    let info = info.map_err(|error| toml.toml_error(&error))?;
    let mut package = Package {
        memory_limit: MEMORY_LIMIT,
        seed_replaces_arguments: true,
        ..Package::at(root)
    };
    let limit = values::time_limit(&format!("{}s", info.timelimit.get_ref()));
    package.time_limit =
        Some(limit.map_err(|cause| toml.error(info.timelimit.span(), &cause, None))?);
    let add = |package: &mut Package, path: &str| {
        let mut recipe = Recipe::of(root.file(path)?);
        recipe.parts.flags.clone_from(&flags);
        anyhow::Ok(package.add_program(root, path, recipe))
    };
    let checker = add(
        &mut package,
        info.checker.as_deref().unwrap_or("checker.cpp"),
    )?;
    let validator = add(
        &mut package,
        info.verifier.as_deref().unwrap_or("verifier.cpp"),
    )?;
    let correct = add(&mut package, "sol/correct.cpp")?;
    (package.options.checker, package.validators) = (Some(checker.into()), vec![validator]);
    package
        .solutions
        .push(Expected::new(correct, "AC", Rule::accepted()));
    let hashes = hashes(root)?;
    for Tests { name, number } in &info.tests {
        let (place, file) = (|| toml.place(name.span()), Path::new(name.get_ref()));
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let program =
            (paths::extension(file) != "in").then(|| add(&mut package, &format!("gen/{name}")));
        let program = program.transpose().with_context(place)?;
        for index in 0..*number {
            let name = format!("{stem}_{index:02}");
            let mut test = match &program {
                Some(program) => {
                    PackageTest::generated(name, Call::new(program, [index.to_string()]))
                }
                None => {
                    let file = format!("gen/{name}.in");
                    let input = TestInput::File(root.file(&file).with_context(place)?);
                    PackageTest::new(name, root.shown(&file), input)
                }
            };
            test.hash = hashes.get(&format!("{}.in", test.name)).cloned();
            package.tests.push(test);
        }
        package
            .generators
            .extend(program.map(|it| Call::new(&it, ["0".to_owned()])));
    }
    for solution in &info.solutions {
        let place = || toml.place(solution.name.span());
        let name = add(&mut package, &format!("sol/{}", solution.name)).with_context(place)?;
        if let Some(recipe) = package
            .programs
            .get_mut(&name)
            .filter(|_| solution.function == Some(true))
        {
            let grader = paths::absolute(&root.file("grader/grader.cpp").with_context(place)?);
            recipe
                .parts
                .flags
                .push(format!("-I{}", grader.with_file_name("").display()));
            recipe.parts.others.push(grader);
        }
        let (label, rule) = solution.rule(&toml)?;
        package.solutions.retain(|known| known.solution != name);
        package.solutions.push(Expected::new(name, &label, rule));
    }
    for file in root
        .entries("sol")?
        .iter()
        .filter(|it| it.ends_with(".cpp") || it.ends_with(".py"))
    {
        let name = root.shown(&format!("sol/{file}"));
        if !package.programs.contains_key(&name) {
            package
                .unsupported
                .push(format!("{name} is not run, as {FILE} does not list it"));
        }
    }
    Ok(package)
}

impl Solution {
    fn rule(&self, toml: &TomlText) -> Result<(String, Rule)> {
        let known = [Verdict::Wa, Verdict::Tle, Verdict::Re];
        let mut required = Vec::from_iter((self.wrong == Some(true)).then_some(Verdict::Wa));
        if let Some(word) = self.expect.as_ref().filter(|it| it.get_ref() != "AC") {
            let wrong = || {
                toml.error(
                    word.span(),
                    "this is not a verdict",
                    Some("write WA, TLE or RE"),
                )
            };
            required = vec![
                known
                    .into_iter()
                    .find(|it| it.code() == word.get_ref())
                    .ok_or_else(wrong)?,
            ];
        }
        let allowed = known
            .into_iter()
            .zip([self.allow_wa, self.allow_tle, self.allow_re]);
        let mut permitted = Vec::from_iter(allowed.filter(|it| it.1 == Some(true)).map(|it| it.0));
        let first = required.first().copied().unwrap_or(Verdict::Ac);
        let label =
            Vec::from_iter([first].iter().chain(&permitted).map(|it| it.code())).join(" or ");
        // The format's own script limits no memory, so there a solution crashes or is slow instead.
        if first != Verdict::Wa && (first != Verdict::Ac || !permitted.is_empty()) {
            permitted.push(Verdict::Mle);
        }
        required.extend((first == Verdict::Re).then_some(Verdict::Mle));
        Ok((label, Rule::only(&required, &permitted)))
    }
}

/// The text of `params.h`, which programs include.
fn parameters(toml: &TomlText, table: Option<&Spanned<DeValue<'_>>>) -> Result<String> {
    let table = table.and_then(|it| it.get_ref().as_table());
    let line = |(key, value): (&Spanned<_>, &Spanned<DeValue<'_>>)| {
        let value = match value.get_ref() {
            DeValue::Integer(number) => format!("(long long){number}"),
            DeValue::Float(_) => format!("{:?}", toml.read::<f64>(value.clone())?),
            _ => format!("\"{}\"", toml.read::<String>(value.clone())?),
        };
        Ok(format!("#define {key} {value}\n"))
    };
    table.into_iter().flat_map(in_order).map(line).collect()
}

/// A package is only read, so `params.h` is kept in the build cache. Programs include it as
/// `params.h` or `../params.h`, and these flags let the compiler find both.
fn include_flags(root: &Root, toolchain: &Toolchain, parameters: &str) -> Result<Vec<String>> {
    if root.has("params.h") {
        let names = |text: &str| {
            let integers = text.lines().filter(|line| line.contains("(long long)"));
            Vec::from_iter(integers.map(str::to_owned))
        };
        ensure!(
            names(&root.text("params.h")?) == names(parameters),
            "{} differs from [params] in {FILE}; delete it, as it is made from that table",
            root.shown("params.h")
        );
    }
    let files = [("params.h", parameters), ("gen/.keep", "")];
    let made = toolchain.store(&files.map(|(name, text)| (name.into(), text.into())))?;
    let common = root
        .above_with("common/random.h")
        .map(|top| top.join("common"));
    let folders = [made.join("gen"), made].into_iter().chain(common);
    Ok(folders
        .map(|folder| format!("-I{}", folder.display()))
        .collect())
}

fn hashes(root: &Root) -> Result<BTreeMap<String, String>> {
    let text = if root.has("hash.json") {
        root.text("hash.json")?
    } else {
        "{}".to_owned()
    };
    serde_json::from_str(&text).map_err(|error| {
        let (file, cause) = (
            root.shown("hash.json"),
            text::quote(error.to_string().as_bytes(), 200),
        );
        anyhow!(
            "{file}:{}: {cause}; correct the file, or delete it",
            error.line()
        )
    })
}
