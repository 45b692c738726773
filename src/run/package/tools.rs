//! The validators and the generators of a package, built.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use crate::input::{InputError, InputErrorKind, Validated};
use crate::judge::{self, InputProgram, Validation};
use crate::model::Content;
use crate::problem::Problem;
use crate::problem::package::{Call, Package, ValidatorArguments};
use crate::run::programs::{Role, build_input_program};
use crate::run::start;
use crate::run::validator::{self, Drawing};
use crate::toolchain::Variant;

#[derive(Default)]
pub struct Tools {
    validators: Vec<String>,
    needs_42: bool,
    programs: BTreeMap<String, Arc<InputProgram>>,
}

impl Tools {
    /// Builds the validators, and these generators. The validators become the
    /// problem's rules. If it `should_draw`, it also gives the first that uses testlib.
    pub fn add_to(
        problem: &mut Problem,
        generators: &BTreeSet<String>,
        should_draw: bool,
    ) -> Result<(Arc<Self>, Option<Drawing>)> {
        let Some(package) = &problem.package else {
            return Ok(Default::default());
        };
        start::threads()?;
        let drawing = Self::drawing_validator(problem).filter(|_| should_draw);
        let validators = package
            .validators
            .iter()
            .map(|name| (name, Role::Validator));
        let all = validators.chain(generators.iter().map(|name| (name, Role::Generator)));
        let build = |(name, role): (&String, Role)| {
            let (program, fingerprint, draws) = if role == Role::Validator {
                let built = validator::build(problem, name.as_ref(), drawing == Some(name))?;
                (built.checks, built.fingerprint, built.draws)
            } else {
                let built = build_input_program(problem, name.as_ref(), role, Variant::Plain)?;
                (Arc::new(built.0), built.1, None)
            };
            Ok(((name.clone(), program), (fingerprint, draws)))
        };
        let built = Vec::from_iter(all)
            .into_par_iter()
            .with_max_len(1)
            .map(build);
        let (programs, (fingerprints, draws)): (_, (Vec<_>, Vec<_>)) =
            built.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        let tools = Arc::new(Self {
            validators: package.validators.clone(),
            needs_42: package.validators_need_42,
            programs,
        });
        let drawing = drawing.zip(draws.into_iter().flatten().next());
        let drawing = drawing.map(|(name, program)| Drawing {
            name: name.clone(),
            program,
            arguments: argument_choices(package)[0].of(name).to_vec(),
        });
        if package.can_validate() {
            let (own, choices) = (Arc::clone(&tools), argument_choices(package));
            problem.rules = Some(Arc::new(Validated {
                validate: Box::new(move |input| {
                    own.validate_with_any(&input.to_vec().into(), &choices)
                }),
                inner: problem.rules.take(),
            }));
        }
        problem.fingerprints.extend(fingerprints);
        Ok((tools, drawing))
    }

    /// The validator of the package that may make inputs.
    pub fn drawing_validator(problem: &Problem) -> Option<&String> {
        let package = problem.package.as_ref().filter(|it| it.can_validate())?;
        (package.validators.iter()).find(|name| validator::uses_testlib(problem, name.as_ref()))
    }

    /// `None` if it was not asked for.
    pub(super) fn generator(&self, call: &Call) -> Option<&InputProgram> {
        self.programs.get(&call.program).map(Arc::as_ref)
    }

    pub fn validate(
        &self,
        input: &Content,
        arguments: &ValidatorArguments,
    ) -> Result<(), InputError> {
        self.validators.iter().try_for_each(|name| {
            let how = Validation {
                arguments: arguments.of(name),
                needs_42: self.needs_42 && !name.ends_with(".ctd"),
            };
            judge::validate(&self.programs[name], input, how)
        })
    }

    /// A new input is valid if it could be a test in some group.
    fn validate_with_any(
        &self,
        input: &Content,
        choices: &[ValidatorArguments],
    ) -> Result<(), InputError> {
        let mut first = None;
        for arguments in choices {
            match self.validate(input, arguments) {
                Err(error) if error.kind == InputErrorKind::Content => {
                    first = first.or(Some(error))
                }
                result => return result,
            }
        }
        first.map_or(Ok(()), Err)
    }
}

/// The last group usually allows the most, so it comes first.
fn argument_choices(package: &Package) -> Vec<ValidatorArguments> {
    let mut choices = Vec::new();
    for arguments in package
        .tests
        .iter()
        .rev()
        .map(|test| &test.validator_arguments)
    {
        if !choices.contains(arguments) {
            choices.push(arguments.clone());
        }
    }
    choices.extend(choices.is_empty().then(ValidatorArguments::default));
    choices
}
