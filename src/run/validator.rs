//! Builds a validator. One that uses testlib can also become the problem's generator.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::programs::{Role, build_input_program};
use super::spec::CaseOptions;
use super::start;
use crate::generators::{driven, is_named};
use crate::input::{Rules, Validated};
use crate::judge::{self, InputProgram, Validation};
use crate::model::{fingerprint, text};
use crate::problem::package::TestInput;
use crate::problem::test_set::TestSet;
use crate::problem::{NO_SAMPLES, Problem, find_samples};
use crate::testlib::{self, DrivenRules, Driver};
use crate::toolchain::{self, Variant};

/// In a package, the validator's families must not take the names of its generators.
const PACKAGE_PREFIX: &str = "validator-";
const MAX_SAMPLES: usize = 8;
const MAX_SAMPLE_BYTES: u64 = 16 << 10;

pub struct BuiltValidator {
    /// It has the last word. It has the real `testlib.h`, if that was found.
    pub checks: Arc<InputProgram>,
    pub fingerprint: (String, String),
    /// With our own header, if that was asked for.
    pub draws: Option<Result<Arc<InputProgram>>>,
}

/// A validator that is to make inputs.
pub struct Drawing {
    pub name: String,
    pub program: Result<Arc<InputProgram>>,
    pub arguments: Vec<String>,
}

pub fn uses_testlib(problem: &Problem, validator: &OsStr) -> bool {
    (problem.source(validator, false)).is_ok_and(|source| source.uses_testlib())
}

pub fn build(problem: &Problem, name: &OsStr, should_draw: bool) -> Result<BuiltValidator> {
    let build = |variant| {
        let (program, fingerprint) = build_input_program(problem, name, Role::Validator, variant)?;
        anyhow::Ok((Arc::new(program), fingerprint))
    };
    start::threads()?;
    let own = || build(Variant::OwnTestlib);
    let should_draw = should_draw && uses_testlib(problem, name);
    let (plain, mut draws) = rayon::join(|| build(Variant::Plain), || should_draw.then(own));
    let (checks, fingerprint) = match plain {
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(toolchain::Error::lacks_testlib) =>
        {
            let built = draws.take().unwrap_or_else(own).map_err(|error| {
                let remedy = "put the real testlib.h beside it, as ours has only the calls that validators usually need";
                anyhow!("{}\nhint: {remedy}", format!("{error:#}").trim_end())
            })?;
            draws = should_draw.then(|| Ok(built.clone()));
            built
        }
        plain => plain?,
    };
    Ok(BuiltValidator {
        checks,
        fingerprint,
        draws: draws.map(|built| built.map(|(program, _)| program)),
    })
}

/// Adds the rules of the validator that the user has named, if there is one.
pub fn add_to(problem: &mut Problem, should_draw: bool) -> Result<Option<Drawing>> {
    let Some(name) = problem.options.validator.clone() else {
        return Ok(None);
    };
    let built = build(problem, &name, should_draw)?;
    problem.fingerprints.extend([built.fingerprint]);
    let validate = move |input: &[u8]| {
        judge::validate(&built.checks, &input.to_vec().into(), Validation::default())
    };
    problem.rules = Some(Arc::new(Validated {
        validate: Box::new(validate),
        inner: problem.rules.take(),
    }));
    Ok(built.draws.map(|program| Drawing {
        name: text::name(name),
        program,
        arguments: Vec::new(),
    }))
}

/// False if the user has chosen only other generators than the validator's families.
pub fn is_chosen(problem: &Problem, cases: &CaseOptions) -> bool {
    let chosen: Vec<String> = match cases.generators.is_empty() {
        true => problem.chosen_generators.iter().map(text::name).collect(),
        false => cases.generators.iter().map(text::name).collect(),
    };
    let is_chosen = |name: String| chosen.iter().any(|given| is_named(&name, given));
    chosen.is_empty() || driven::names(prefix(problem)).any(is_chosen)
}

fn prefix(problem: &Problem) -> &'static str {
    if problem.package.is_some() {
        PACKAGE_PREFIX
    } else {
        ""
    }
}

/// Adds the validator's families to the problem, and lets it show the structure of inputs. An error
/// says why it cannot make any.
pub fn drive(
    problem: &mut Problem,
    drawing: Drawing,
    samples: Option<&PathBuf>,
) -> Result<(), String> {
    let Drawing {
        name,
        program,
        arguments,
    } = drawing;
    let program = program.map_err(|error| first_error(&error))?;
    let checks = problem.rules.clone().ok_or("it is not used")?;
    let samples = self::samples(problem, samples, &*checks);
    // Learning takes up to a few seconds, so it is done once for each build of either program.
    let version = std::env::current_exe().and_then(|own| own.metadata()?.modified());
    let build = format!("{version:?} {:?} {arguments:?}", program.command());
    let key = fingerprint(samples.iter().cloned().chain([build.into()]));
    let (source, toolchain) = (program.source(), &problem.toolchain);
    let validator = testlib::Validator {
        name,
        run: Box::new(move |request, time| program.exchange(&arguments, request, time)),
    };
    let remembered = toolchain
        .recall(&key)
        .and_then(|it| testlib::Model::from_bytes(&it));
    let model = match remembered {
        Some(model) => model,
        None => {
            let model = testlib::learn(&validator, &source, &samples)?;
            // Without the cache it is only learned again.
            let _ = toolchain.remember(&key, &model.to_bytes());
            model
        }
    };
    // Another validator, or the real testlib, may know better.
    let mut rejections = model
        .known
        .iter()
        .map(|input| checks.normalize(input).err());
    if let Some(first) = rejections.next().flatten()
        && rejections.all(|error| error.is_some())
    {
        return Err(format!("it made an input, but {first}"));
    }
    let title = format!("what was learned of {}", validator.name);
    (problem.fingerprints).insert(title, fingerprint([model.to_bytes()]));
    let driver = Arc::new(Driver::new(validator, model));
    (problem.generators).extend(driven::families(&driver, prefix(problem)));
    problem.sizes = Some(driver.sizes());
    problem.driver = Some(Arc::clone(&driver));
    problem.rules = Some(Arc::new(DrivenRules { driver, checks }));
    Ok(())
}

/// The compiler's first error names the call that our header lacks.
fn first_error(error: &anyhow::Error) -> String {
    let message = format!("{error:#}");
    match message.lines().find(|line| line.contains("error")) {
        Some(line) => format!("it does not compile with our own testlib.h: {line}"),
        None => message,
    }
}

/// The shortest valid samples, or tests of the package. Those that cannot be read are reported later.
fn samples(problem: &Problem, named: Option<&PathBuf>, rules: &dyn Rules) -> Vec<Vec<u8>> {
    let solutions = Vec::from_iter(problem.options.solution.iter().map(PathBuf::from));
    let paths = match named.or(problem.samples.as_ref()) {
        Some(path) if path.as_os_str() == NO_SAMPLES => Vec::new(),
        Some(path) => vec![path.clone()],
        None if problem.package.is_some() || !problem.tests.is_empty() => problem.tests.clone(),
        None => find_samples(problem, &solutions),
    };
    let set = TestSet::load(&paths).unwrap_or_default();
    let packaged = problem.package.iter().flat_map(|package| &package.tests);
    let packaged = packaged.filter_map(|test| match &test.input {
        TestInput::File(path) => Some(path),
        TestInput::Generated(_) | TestInput::Empty => None,
    });
    let files = set.tests.iter().map(|test| &test.input).chain(packaged);
    let mut files = Vec::from_iter(files.filter_map(|it| Some((it.metadata().ok()?.len(), it))));
    files.retain(|(len, _)| *len <= MAX_SAMPLE_BYTES);
    files.sort_by_key(|(len, _)| *len);
    let read = |(_, path)| rules.normalize(&std::fs::read(path).ok()?).ok();
    files
        .into_iter()
        .take(MAX_SAMPLES)
        .filter_map(read)
        .collect()
}
