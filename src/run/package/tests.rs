//! Makes a test set of a package's tests. Those that it does not store are generated.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;

use super::tools::Tools;
use crate::exec::Start;
use crate::input::{InputError, InputErrorKind};
use crate::judge;
use crate::model::{Content, Group, text};
use crate::mutex::lock;
use crate::problem::package::{Package, PackageTest, TestInput};
use crate::problem::test_set::TestSet;
use crate::toolchain::paths;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Not those that only stand for a seed.
    Fixed,
}

pub struct PackageTests<'a> {
    /// A test that is a link to an earlier one is not in it again.
    pub set: TestSet,
    /// Each test of the package, with the name and the input of the test in `set` that stands for it.
    tests: Vec<(&'a PackageTest, String, PathBuf)>,
    package: &'a Package,
    /// The tests whose files had CRLF or a BOM.
    pub converted: Vec<String>,
}

impl<'a> PackageTests<'a> {
    pub fn make(package: &'a Package, tools: &Tools, wanted: Wanted) -> Result<Self> {
        let tests = package
            .tests
            .iter()
            .filter(|it| wanted == Wanted::All || !it.is_random);
        let (tests, set) = (Vec::from_iter(tests), Mutex::new(TestSet::default()));
        let inputs = tests
            .par_iter()
            .with_max_len(1)
            .map(|test| input_of(test, tools, &set));
        let inputs: Vec<PathBuf> = inputs.collect::<Result<_>>()?;
        let mut made = Self {
            set: std::mem::take(&mut lock(&set)),
            tests: Vec::new(),
            package,
            converted: Vec::new(),
        };
        let mut known: HashMap<_, usize> = HashMap::new();
        for (test, input) in tests.into_iter().zip(inputs) {
            let files = (
                paths::resolved(&input),
                test.answer.as_deref().map(paths::resolved),
            );
            let same = known
                .get(&files)
                .copied()
                .filter(|&it| made.set.tests[it].terms.as_deref() == Some(&test.terms));
            let place = same.unwrap_or(made.set.tests.len());
            if same.is_none() {
                known.insert(files, place);
                made.set.push(test.stored_at(input.clone()))?;
                let is_converted = made.set.tests[place].input != input;
                made.converted
                    .extend(is_converted.then(|| test.shown_path.clone()));
            }
            let stored = &made.set.tests[place];
            made.tests
                .push((test, stored.name.clone(), stored.input.clone()));
        }
        Ok(made)
    }

    /// Leaves out the tests that are not valid, and gives the rule that each breaks.
    pub fn remove_invalid(&mut self, tools: &Tools) -> Result<Vec<String>> {
        let check = |(test, _, input): &(&PackageTest, String, PathBuf)| {
            let (input, shown) = (Content::file(input.clone()), &test.shown_path);
            if let Some(hash) = &test.hash
                && !hash.starts_with(&input.hash()?)
            {
                return Ok(Some(format!(
                    "{shown}: it differs from hash.json; correct its generator, or that file"
                )));
            }
            let start = if judge::is_short(input.length()?) {
                Start::Warm
            } else {
                Start::Cold
            };
            let validate =
                || judge::confirmed_cold(|| tools.validate(&input, &test.validator_arguments));
            match judge::starting(start, validate) {
                Err(InputError {
                    kind: InputErrorKind::Unchecked,
                    rule,
                    ..
                }) => bail!("{shown}: {rule}"),
                result => Ok(result.err().map(|error| format!("{shown}: {error}"))),
            }
        };
        let rules: Vec<_> = self
            .tests
            .par_iter()
            .with_max_len(1)
            .map(check)
            .collect::<Result<_>>()?;
        let mut broken = rules.iter();
        self.tests.retain(|_| broken.next() == Some(&None));
        let valid = BTreeSet::from_iter(self.tests.iter().map(|(_, name, _)| name));
        self.set.tests.retain(|test| valid.contains(&test.name));
        Ok(rules.into_iter().flatten().collect())
    }

    /// For each test of the package, the name of the one that is run for it.
    pub fn names(&self) -> BTreeMap<&'a str, &str> {
        (self
            .tests
            .iter()
            .map(|(test, name, _)| (test.name.as_str(), name.as_str())))
        .collect()
    }

    pub fn groups(&self) -> Option<Group> {
        let (mut groups, names) = (self.package.groups.clone()?, self.names());
        groups.rename_tests(&|name| names.get(name).map(|&it| it.to_owned()));
        Some(groups)
    }

    pub fn note(&self) -> Option<String> {
        let links = (self.tests.len() - self.set.tests.len()) as u64;
        (links > 0).then(|| {
            format!(
                "not run again, as they are links to other tests: {}",
                text::count(links, "test")
            )
        })
    }
}

fn input_of(test: &PackageTest, tools: &Tools, set: &Mutex<TestSet>) -> Result<PathBuf> {
    let content = match &test.input {
        TestInput::File(path) => return Ok(path.clone()),
        TestInput::Empty => Vec::new().into(),
        TestInput::Generated(call) => {
            let generator = tools.generator(call).context("a generator is not built")?;
            let made = generator.write_test(&call.arguments, call.file.as_deref());
            made.map_err(|cause| {
                anyhow!(
                    "cannot make test {}: the generator {} {cause}",
                    test.name,
                    call.program
                )
            })?
        }
    };
    Ok(lock(set).store_content(&content)?)
}
