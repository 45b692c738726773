//! Makes new inputs for a package: from its generators with other seeds, or from its tests.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::tools::Tools;
use crate::generators::{Generated, Generator, Kind};
use crate::input::{Dictionary, Distance, Mutator, Rules};
use crate::judge;
use crate::model::text;
use crate::problem::package::{Call, Package, TestInput};
use crate::toolchain::paths;

/// A longer test is used as it is, since every edit of it would be slow to validate.
const MAX_EDITED_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    SmallInputs,
    LargeInputs,
}

impl Aim {
    /// One of `choices`, which go from small to large. Half of the time it is in the wanted tenth.
    fn choose<'a, T>(self, choices: &'a [T], rng: &mut ChaCha8Rng) -> &'a T {
        let share: f64 = rng.random();
        let place = (share * share * share * choices.len() as f64) as usize;
        match self {
            Self::SmallInputs => &choices[place],
            Self::LargeInputs => &choices[choices.len() - 1 - place],
        }
    }
}

pub fn generators(
    package: &Package,
    tools: &Arc<Tools>,
    rules: Option<&Arc<dyn Rules>>,
    aim: Aim,
    has_other_generators: bool,
) -> Vec<Generator> {
    let mut programs: BTreeMap<&str, Vec<Call>> = BTreeMap::new();
    for call in package
        .generators
        .iter()
        .filter(|it| tools.generator(it).is_some())
    {
        programs
            .entry(&call.program)
            .or_default()
            .push(call.clone());
    }
    let reseeded = |calls| {
        reseeded(
            calls,
            package.seed_replaces_arguments,
            Arc::clone(tools),
            rules.cloned(),
            aim,
        )
    };
    let mut all = Vec::from_iter(programs.into_values().map(reseeded));
    if all.is_empty() && !has_other_generators || aim == Aim::LargeInputs {
        all.extend(from_tests(package, rules.cloned(), aim));
    }
    all
}

/// A generator's size is among its arguments, and a testlib generator takes its seed from all of them.
fn reseeded(
    mut calls: Vec<Call>,
    replaces: bool,
    tools: Arc<Tools>,
    rules: Option<Arc<dyn Rules>>,
    aim: Aim,
) -> Generator {
    let name = calls[0].name();
    calls.sort_by_key(|call| {
        let numbers = call
            .arguments
            .iter()
            .flat_map(|word| word.split(|it: char| !it.is_ascii_digit()));
        numbers.map(str::len).collect::<Vec<_>>()
    });
    let build = move |n, seed: u64| {
        let call = aim.choose(&calls, &mut ChaCha8Rng::seed_from_u64(seed));
        let program = tools.generator(call).ok_or("is not built")?;
        let make = |arguments: &[String]| {
            let text = program.generate_with(arguments)?;
            let Some(rules) = &rules else { return Ok(text) };
            judge::confirmed_cold(|| rules.normalize(&text))
                .map_err(|error| format!("printed an invalid input: {error}"))
        };
        let kept = if replaces { &[] } else { &call.arguments[..] };
        // A generator may have been written only for the arguments of its tests.
        let text =
            make(&[kept, &[seed.to_string()]].concat()).or_else(|_| make(&call.arguments))?;
        Ok(Generated { text, n })
    };
    generator(name, "a generator of the package, with other seeds", build)
}

fn from_tests(package: &Package, rules: Option<Arc<dyn Rules>>, aim: Aim) -> Option<Generator> {
    let mut files: Vec<(u64, PathBuf)> = Vec::new();
    for test in &package.tests {
        if let TestInput::File(path) = &test.input {
            files.push((path.metadata().ok()?.len(), paths::resolved(path)));
        }
    }
    files.sort();
    files.dedup();
    let least = files.first()?.0;
    files
        .retain(|(size, _)| aim == Aim::LargeInputs || *size <= least.max(MAX_EDITED_BYTES as u64));
    let rules = rules?;
    let build = move |n, seed: u64| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (_, file) = aim.choose(&files, rng);
        let text = std::fs::read(file)
            .map_err(|error| format!("cannot read {}: {error}", text::name(file)))?;
        let text = rules
            .normalize(&text)
            .map_err(|error| format!("found {} invalid: {error}", text::name(file)))?;
        let mutator = Mutator {
            rules: &*rules,
            distance: Distance::SeveralEdits,
            dictionary: &Dictionary::default(),
            compared: &[],
        };
        let parent = (text.len() <= MAX_EDITED_BYTES)
            .then(|| rules.parse(&text))
            .flatten();
        let mutant = parent.and_then(|parent| mutator.mutant(&text, &*parent, rng));
        Ok(Generated {
            text: mutant.unwrap_or(text),
            n,
        })
    };
    Some(generator(
        "edited-tests".to_owned(),
        "the tests of the package, with random edits",
        build,
    ))
}

fn generator(
    name: String,
    aim: &'static str,
    build: impl Fn(usize, u64) -> Result<Generated, String> + Send + Sync + 'static,
) -> Generator {
    Generator {
        name,
        kind: Kind::Program {
            takes_size: false,
            is_repeatable: true,
        },
        aim,
        build: Box::new(build),
    }
}
