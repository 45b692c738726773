//! Completes a problem with the programs that check and make its inputs, and plans its cases.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::console;
use super::filter::Filter;
use super::package::{self, Aim, Tools};
use super::programs::{Role, build_input_program};
use super::spec::CaseOptions;
use super::validator;
use crate::exec;
use crate::generators::{Generated, Generator, Kind, is_named};
use crate::judge;
use crate::model::{fingerprint, text};
use crate::problem::package::TestInput;
use crate::problem::{FILE_NAME, Options, Problem, builtin_names, unknown};
use crate::search::{Plan, Sizes};
use crate::toolchain::Variant;

/// Loads a problem, and builds what a command that is not a run wants of it.
pub fn load_problem(name: Option<&Path>, flags: &Options, wants: Wants<'_>) -> Result<Problem> {
    let mut problem = Problem::load(name, flags)?;
    complete(&mut problem, wants)?;
    problem.warnings.iter().for_each(console::warning);
    Ok(problem)
}

/// What a command needs of a problem, besides its rules.
#[derive(Default)]
pub struct Wants<'a> {
    /// Its generators.
    pub cases: Option<&'a CaseOptions>,
    /// The structure of an input, even without cases. A validator may be able to show it.
    pub structure: bool,
    /// The samples that the user has named. A validator that makes inputs learns from them.
    pub samples: Option<&'a PathBuf>,
    /// The programs that make the tests of a package.
    pub tests: bool,
    pub aim: Aim,
}

/// Builds the programs that check and make the inputs of a problem.
pub fn complete(problem: &mut Problem, wants: Wants<'_>) -> Result<Arc<Tools>> {
    // A description, or a built-in problem, knows more about the input than a validator shows.
    let should_draw = problem.rules.is_none()
        && (wants.structure
            || wants
                .cases
                .is_some_and(|it| validator::is_chosen(problem, it)));
    let generators = package_generators(problem, &wants);
    let (tools, drawing) = Tools::add_to(problem, &generators, should_draw)?;
    let own = validator::add_to(problem, should_draw && drawing.is_none())?;
    let drawing = drawing.or(own);
    let obstacle = drawing.and_then(|drawing| {
        let name = drawing.name.clone();
        let cause = validator::drive(problem, drawing, wants.samples).err()?;
        Some(format!("the validator {name} cannot make inputs: {cause}"))
    });
    let Some(cases) = wants.cases else {
        return Ok(tools);
    };
    if let Some(package) = &problem.package {
        let (rules, is_driven) = (problem.rules.as_ref(), problem.driver.is_some());
        let own = package::generators(package, &tools, rules, wants.aim, is_driven);
        problem.generators.splice(..0, own);
    }
    match obstacle {
        Some(_) if exec::interrupted() => bail!("interrupted"),
        Some(obstacle) if problem.generators.is_empty() => {
            bail!("{obstacle}\nhint: a --generator program can make the inputs instead")
        }
        obstacle => problem.warnings.extend(obstacle),
    }
    choose_generators(problem, cases)?;
    filter_families(problem, wants.aim);
    Ok(tools)
}

fn package_generators(problem: &Problem, wants: &Wants<'_>) -> BTreeSet<String> {
    let Some(package) = &problem.package else {
        return BTreeSet::new();
    };
    let tests = package.tests.iter().filter(|_| wants.tests);
    let for_tests = tests.filter_map(|test| match &test.input {
        TestInput::Generated(call) => Some(call),
        TestInput::File(_) | TestInput::Empty => None,
    });
    let for_cases = package.generators.iter().filter(|_| wants.cases.is_some());
    (for_tests.chain(for_cases).map(|call| call.program.clone())).collect()
}

/// The generated cases of a run. The problem must have been loaded with the same `cases`.
pub fn plan<'a>(problem: &'a Problem, cases: &CaseOptions, runs: Option<u64>) -> Plan<'a> {
    let chosen = &problem.chosen_generators;
    let generators = problem.generators.iter();
    let generators: Vec<&Generator> = generators
        .filter(|generator| is_chosen(generator, chosen))
        .filter(|generator| generator.kind != Kind::Hack || !chosen.is_empty())
        .collect();
    let sizes = match (&cases.n, &problem.sizes) {
        (Some(asked), sizes) => Sizes::Drawn(without_too_small(asked, sizes.as_ref())),
        (None, Some(sizes)) if generators.iter().any(|generator| generator.takes_size()) => {
            Sizes::Growing(sizes.clone())
        }
        (None, _) => Sizes::Drawn(0..=0),
    };
    Plan {
        generators,
        sizes,
        seed: cases.seed_or_random(),
        runs,
    }
}

/// The hacks that a search and a hunt add to their plan.
pub fn hacks(problem: &Problem) -> Vec<&Generator> {
    let is_added = |generator: &&Generator| {
        generator.kind == Kind::Hack && problem.chosen_generators.is_empty()
    };
    problem.generators.iter().filter(is_added).collect()
}

/// For each of our own families in the plan, a hash that changes if the family makes other inputs.
pub fn family_fingerprints(problem: &Problem, plan: &Plan<'_>) -> Vec<(String, String)> {
    let hash = |&generator: &&Generator| {
        let sizes = problem.sizes.as_ref().filter(|_| !generator.is_program())?;
        let unfiltered = problem
            .unfiltered_families
            .iter()
            .find(|family| family.name == generator.name);
        let build = &unfiltered.map_or(generator, |family| family).build;
        let inputs = [(3, 1), (9, 2), (20, 3)].map(|(n, seed): (usize, u64)| {
            build(n.clamp(*sizes.start(), *sizes.end()), seed)
                .map_or(Vec::new(), |input| input.text)
        });
        Some((
            format!("the generator {}", generator.name),
            fingerprint(inputs),
        ))
    };
    // A validator's families take long, and what it has taught them has a fingerprint of its own.
    let families = plan.generators.iter().filter(|_| problem.driver.is_none());
    families.filter_map(hash).collect()
}

/// `--n 1..8` means 3..8 if the problem's sizes start at 3.
fn without_too_small(
    asked: &RangeInclusive<usize>,
    sizes: Option<&RangeInclusive<usize>>,
) -> RangeInclusive<usize> {
    let least = sizes.map_or(0, |sizes| *sizes.start().min(asked.end()));
    least.max(*asked.start())..=*asked.end()
}

fn is_chosen(generator: &Generator, chosen: &[OsString]) -> bool {
    chosen.is_empty() || chosen.iter().any(|name| *name == *generator.name)
}

fn choose_generators(problem: &mut Problem, cases: &CaseOptions) -> Result<()> {
    if let (Some(asked), Some(sizes)) = (&cases.n, &problem.sizes) {
        let name = Some(&*problem.name).filter(|name| !name.is_empty());
        let (name, min, max) = (name.unwrap_or("this validator"), sizes.start(), sizes.end());
        let n = asked.end();
        ensure!(
            sizes.contains(n),
            "--n is {n}, but for {name} it must be from {min} to {max}"
        );
    }
    let mut arguments = std::mem::take(&mut problem.chosen_generators);
    if !cases.generators.is_empty() {
        arguments = cases.generators.iter().map(OsString::from).collect();
    }
    for argument in arguments {
        let name = find_or_build(problem, &argument, cases.n.clone())?;
        problem.chosen_generators.push(name.into());
    }
    // A user who has both a generator and a description may have left rules out of the description.
    // Then our families must not be used, not even for shrinking.
    if problem.solvers.is_none() && problem.generators.iter().any(Generator::is_program) {
        problem
            .generators
            .retain(|generator| is_chosen(generator, &problem.chosen_generators));
    }
    if problem.generators.is_empty() && problem.options.validator.is_some() {
        bail!(
            "nothing makes inputs, as only a C++ validator that includes testlib.h can do that; give a --generator program, or describe `input` in {FILE_NAME}"
        );
    }
    if let Some(file) = problem
        .file
        .as_ref()
        .filter(|_| problem.generators.is_empty())
    {
        bail!(
            "nothing makes inputs; describe them with `input` in {}, or give a --generator program",
            text::name(file)
        );
    }
    if problem.generators.is_empty() && problem.package.is_some() {
        bail!(
            "nothing makes new inputs, as {} has no generator and no validator to run; give a --generator program",
            problem.name
        );
    }
    if problem.generators.is_empty() {
        bail!(
            "nothing makes inputs; give --problem ({}), a --generator program or a testlib --validator, or run `stress init` for a {FILE_NAME}",
            builtin_names().join(", ")
        );
    }
    problem.are_sizes_known = problem.sizes.is_some();
    problem.sizes = problem.sizes.take().or(cases.n.clone());
    Ok(())
}

/// Our own families may not know all rules of the validators.
fn filter_families(problem: &mut Problem, aim: Aim) {
    let (Some(rules), 1..) = (problem.rules.clone(), problem.validators()) else {
        return;
    };
    // A hunt also shows an input on which nothing has failed.
    let filter = Filter::new(rules, problem.driver.is_some() && aim == Aim::SmallInputs);
    for mut generator in std::mem::take(&mut problem.generators) {
        if !generator.is_program() {
            let family = Arc::new(generator);
            generator = Arc::clone(&filter).apply(Arc::clone(&family));
            problem.unfiltered_families.push(family);
        }
        problem.generators.push(generator);
    }
}

/// The name of the generator that `argument` means. A program is added to the problem's generators.
fn find_or_build(
    problem: &mut Problem,
    argument: &OsStr,
    sizes: Option<RangeInclusive<usize>>,
) -> Result<String> {
    let name = text::name(argument);
    let known = problem.generators.iter();
    let known: Vec<&str> = known.map(|known| known.name.as_str()).collect();
    if let Some(&known) = known.iter().find(|known| is_named(known, &name)) {
        return Ok(known.to_owned());
    }
    if !known.is_empty() && !Path::new(argument).exists() && !name.contains(['.', '/', ' ']) {
        bail!("{}, or a program", unknown("generator", &name, &known));
    }
    let (mut program, fingerprint) =
        build_input_program(problem, argument, Role::Generator, Variant::Plain)?;
    problem.fingerprints.extend([fingerprint]);
    let largest = sizes.as_ref().map(|sizes| *sizes.end());
    program.protect_seed_argument(largest);
    let warning = program.try_seeds(largest).map_err(anyhow::Error::msg)?;
    problem.warnings.extend(warning);
    let (rules, takes_size) = (problem.rules.clone(), sizes.is_some());
    let is_repeatable = program.is_repeatable;
    let build = move |n: usize, seed: u64| {
        // Without rules, only the sizes that the user asked for are known to give valid inputs.
        let n = match (&rules, &sizes) {
            (None, Some(sizes)) => n.clamp(*sizes.start(), *sizes.end()),
            _ => n,
        };
        let mut text = program.generate(takes_size.then_some(n), seed)?;
        if let Some(rules) = &rules {
            text = judge::confirmed_cold(|| rules.normalize(&text))
                .map_err(|error| format!("printed an invalid input: {error}"))?;
        }
        Ok(Generated { text, n })
    };
    problem.generators.push(Generator {
        name: name.clone(),
        kind: Kind::Program {
            takes_size,
            is_repeatable,
        },
        aim: "",
        build: Box::new(build),
    });
    Ok(name)
}
