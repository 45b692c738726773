//! The packages of Codeforces's Polygon. A *standard* one lacks the generated tests and the answers.

use std::collections::HashSet;

use anyhow::Result;

use super::contents::{Call, Package, PackageTest, SelfTest, TestInput};
use super::root::Root;
use super::xml::{self, Element};
use crate::model::Verdict::{Mle, Re, Tle, Wa};
use crate::model::score::Member;
use crate::model::{Group, text, words};
use crate::problem::expected::{Expected, Rule, Timing};
use crate::problem::recipe::{PYPY_FIRST, PYTHON_2, Recipe};
use crate::problem::values;
use crate::toolchain::{Toolchain, paths};

pub const FILE: &str = "problem.xml";

struct Reader<'a> {
    root: &'a Root,
    problem: Element<'a>,
    package: Package,
}

pub fn read(root: &Root, _: &Toolchain) -> Result<Package> {
    let (file, text) = (root.shown(FILE), root.text(FILE)?);
    let document = xml::parse(&file, &text)?;
    let problem = Element {
        file: &file,
        node: document.root_element(),
    };
    let mut reader = Reader {
        root,
        problem,
        package: Package::at(root),
    };
    let judging = problem.child("judging")?;
    let sets = judging.all("testset");
    let set = sets.iter().find(|set| set.get("name") == Some("tests"));
    let set = set.copied().map_or_else(|| judging.child("testset"), Ok)?;
    for other in sets
        .iter()
        .filter(|it| it.node != set.node && it.first("tests/test").is_some())
    {
        reader.unsupported(
            *other,
            &format!("the test set `{}` is not run", other.required("name")?),
        );
    }
    reader.limits(judging, set)?;
    reader.tests(set)?;
    reader.judges()?;
    reader.solutions(set)?;
    Ok(reader.package)
}

impl<'a> Reader<'a> {
    fn unsupported(&mut self, at: Element<'_>, what: &str) {
        self.package.unsupported.push(at.error(what).to_string());
    }

    /// The program in the element's `<source>`.
    fn program(&mut self, element: Element<'_>) -> Result<String> {
        let source = element.child("source")?;
        let path = source.required("path")?;
        let mut recipe = Recipe::of(self.root.file(path).map_err(|error| source.error(error))?);
        recipe.interpreters = match source.get("type").unwrap_or_default() {
            "python.2" | "python.pypy2" => PYTHON_2,
            kind if kind.starts_with("python.pypy3") => PYPY_FIRST,
            _ => &[],
        };
        if let Some(headers) = self.root.file_if_any("files")? {
            recipe
                .parts
                .flags
                .push(format!("-I{}", paths::absolute(&headers).display()));
        }
        Ok(self.package.add_program(self.root, path, recipe))
    }

    fn limits(&mut self, judging: Element<'_>, set: Element<'_>) -> Result<()> {
        let (time, memory) = (set.child("time-limit")?, set.child("memory-limit")?);
        let limit = values::time_limit(&format!("{}ms", time.number(time.text())?));
        self.package.time_limit = Some(limit.map_err(|cause| time.error(cause))?);
        let limit = values::memory_limit(&format!("{}B", memory.number(memory.text())?));
        self.package.memory_limit = limit.map_err(|cause| memory.error(cause))?;
        let named = |key, usual| judging.get(key).filter(|name| *name != usual);
        let files = [named("input-file", "stdin"), named("output-file", "stdout")];
        if files != [None, None] {
            let names = format!(
                "{},{}",
                files[0].unwrap_or("stdin"),
                files[1].unwrap_or("stdout")
            );
            self.package.options.io =
                Some(values::io_name(&names).map_err(|cause| judging.error(cause))?);
        }
        if judging.get("run-count").is_some_and(|count| count != "1") {
            return Err(judging.error("problems that run a solution twice are not supported"));
        }
        for resource in self.problem.all("files/resources/file") {
            if let Some(path) = resource.get("path").filter(|path| self.root.has(path)) {
                self.root
                    .file(path)
                    .map_err(|error| resource.error(error))?;
            }
            if resource
                .all("assets/asset")
                .iter()
                .any(|it| it.get("name") == Some("solution"))
            {
                self.unsupported(resource, "this file is not built with the solutions");
            }
        }
        Ok(())
    }

    /// The path of the file with this number, by a pattern such as `tests/%02d`.
    fn numbered(set: Element<'_>, kind: &str, number: usize) -> Result<String> {
        let pattern = set.child(&format!("{kind}-path-pattern"))?;
        let path = || {
            let (before, rest) = pattern.text().split_once('%')?;
            let (width, after) = rest.split_once('d')?;
            let width = if width.is_empty() {
                0
            } else {
                usize::from(width.parse::<u8>().ok()?)
            };
            Some(format!("{before}{number:0width$}{after}"))
        };
        path()
            .ok_or_else(|| pattern.error("the pattern has no number; write one such as tests/%02d"))
    }

    fn test(
        &mut self,
        set: Element<'_>,
        element: Element<'_>,
        number: usize,
    ) -> Result<PackageTest> {
        let (root, file) = (self.root, Self::numbered(set, "input", number)?);
        let name = paths::file_name(file.as_ref())
            .trim_end_matches(".in")
            .to_owned();
        let call = element
            .get("cmd")
            .map(|line| self.call(element, line))
            .transpose();
        let mut test = match (root.has(&file), call) {
            (false, Ok(Some(call))) => PackageTest::generated(name, call),
            (false, Err(error)) => return Err(error),
            _ => {
                let input =
                    TestInput::File(root.file(&file).map_err(|error| element.error(error))?);
                PackageTest::new(name, root.shown(&file), input)
            }
        };
        if set.first("answer-path-pattern").is_some() {
            let answer = root.file_if_any(&Self::numbered(set, "answer", number)?);
            test.answer = answer.map_err(|error| element.error(error))?;
        }
        let set_name = element.get("testset").or(set.get("name"));
        for (flag, value) in [("--testset", set_name), ("--group", element.get("group"))] {
            let arguments = value
                .into_iter()
                .flat_map(|value| [flag.to_owned(), value.to_owned()]);
            test.validator_arguments.for_all.extend(arguments);
        }
        Ok(test)
    }

    fn call(&mut self, test: Element<'_>, line: &str) -> Result<Call> {
        let mut words = words::split(line).unwrap_or_default().into_iter();
        let name = words.next().unwrap_or_default();
        let is_meant = |program: &Element<'_>| {
            let path = program
                .first("source")
                .and_then(|source| source.get("path"));
            path.and_then(|path| std::path::Path::new(path).file_stem()) == Some(name.as_ref())
        };
        let program = self
            .problem
            .all("files/executables/executable")
            .into_iter()
            .find(is_meant);
        let missing = || {
            test.error(format!(
                "there is no generator `{name}`; add it to <executables>"
            ))
        };
        let mut call = Call::new(&self.program(program.ok_or_else(missing)?)?, words);
        call.file = test
            .get("from-file")
            .map(|file| paths::file_name(file.as_ref()).into_owned());
        if call.file.is_none() && !self.package.generators.contains(&call) {
            self.package.generators.push(call.clone());
        }
        Ok(call)
    }

    fn tests(&mut self, set: Element<'a>) -> Result<()> {
        let mut points = Vec::new();
        for (element, number) in set.all("tests/test").into_iter().zip(1..) {
            let test = self.test(set, element, number)?;
            let worth = element
                .get("points")
                .map(|it| element.number(it))
                .transpose()?;
            points.push((test.name.clone(), element.get("group"), worth));
            self.package.tests.push(test);
        }
        if points.is_empty() {
            return Err(set.error("the test set has no test; add some to <tests>"));
        }
        self.package.groups = groups(set, &points)?;
        if self.package.groups.is_some() {
            let properties = self.problem.all("properties/property");
            let is_percent = |it: &Element<'_>| {
                it.get("name").is_some_and(|name| name.contains("percent"))
                    && it.get("value") == Some("true")
            };
            let percent = (properties.iter().any(is_percent)
                || set.get("treat-points-from-checker-as-percent") == Some("true"))
            .then_some(100.0);
            for (test, (.., worth)) in self.package.tests.iter_mut().zip(&points) {
                test.terms.full_points = percent.or(*worth).or(Some(0.0));
            }
            self.package.terms.full_points = Some(0.0);
        }
        Ok(())
    }

    /// The checker, the interactor and the validators, with their own tests.
    fn judges(&mut self) -> Result<()> {
        let assets = self.problem.child("assets")?;
        let checker = assets.child("checker")?;
        self.package.options.checker = Some(self.program(checker)?.into());
        if let Some(interactor) = assets.first("interactor") {
            self.package.options.interactor = Some(self.program(interactor)?.into());
        }
        self.self_tests(checker, "ok")?;
        for validator in [assets.all("validators/validator"), assets.all("validator")].concat() {
            let name = self.program(validator)?;
            self.package.validators.push(name);
            self.self_tests(validator, "valid")?;
        }
        Ok(())
    }

    fn self_tests(&mut self, program: Element<'_>, passing: &str) -> Result<()> {
        let Some(set) = program.first("testset") else {
            return Ok(());
        };
        for (element, number) in set.all("tests/test").into_iter().zip(1..) {
            let (test, verdict) = (
                self.test(set, element, number)?,
                element.required("verdict")?,
            );
            let output = set.first("output-path-pattern").map(|_| {
                let file = Self::numbered(set, "output", number)?;
                self.root.file(&file).map_err(|error| element.error(error))
            });
            let (output, must_pass) = (output.transpose()?, verdict == passing);
            self.package.self_tests.push(SelfTest {
                test,
                output,
                must_pass,
                may_crash: verdict == "crashed",
            });
        }
        Ok(())
    }

    fn solutions(&mut self, set: Element<'_>) -> Result<()> {
        let mut solutions = self.problem.all("assets/solutions/solution");
        solutions.sort_by_key(|solution| solution.get("tag") != Some("main"));
        for solution in solutions {
            let tag = solution.required("tag")?;
            let Some(usual) = rule(solution, tag)? else {
                continue;
            };
            let mut expected = Expected::new(self.program(solution)?, &text::name(tag), usual);
            // The solution's own tag is only for the groups that have no tag of their own.
            let mut rest = HashSet::from_iter(self.package.tests.iter().map(|it| it.name.clone()));
            for extra in solution.all("extra-tags/extra-tag") {
                if extra
                    .get("testset")
                    .is_some_and(|name| Some(name) != set.get("name"))
                {
                    continue;
                }
                let tests = set.all("tests/test").into_iter().zip(&self.package.tests);
                let tests = tests.filter(|(it, _)| {
                    extra
                        .get("group")
                        .is_none_or(|group| it.get("group") == Some(group))
                });
                let tests: HashSet<String> = tests.map(|(_, test)| test.name.clone()).collect();
                if tests.is_empty() {
                    return Err(extra.error("no test is in this group; correct its name"));
                }
                rest.retain(|test| !tests.contains(test));
                let rule = rule(extra, extra.required("tag")?)?;
                expected.rules.extend(rule.map(|rule| Rule {
                    tests: Some(tests),
                    ..rule
                }));
            }
            if let [usual, _, ..] = &mut expected.rules[..] {
                let somewhere = Rule {
                    forbidden: Vec::new(),
                    ..usual.clone()
                };
                (usual.tests, usual.required) = (Some(rest), Vec::new());
                usual.timing.take_if(|it| *it == Timing::MustExceed);
                expected
                    .rules
                    .extend((!somewhere.required.is_empty()).then_some(somewhere));
            }
            self.package.solutions.push(expected);
        }
        Ok(())
    }
}

/// `None` if the solution is not meant to be run.
fn rule(element: Element<'_>, tag: &str) -> Result<Option<Rule>> {
    Ok(Some(match tag {
        "main" | "accepted" => Rule::accepted(),
        "rejected" => Rule::rejected(),
        "wrong-answer" | "presentation-error" => Rule::only(&[Wa], &[]),
        "time-limit-exceeded" => Rule::only(&[Tle], &[]),
        "time-limit-exceeded-or-accepted" => Rule::only(&[], &[Tle]),
        "time-limit-exceeded-or-memory-limit-exceeded" => Rule::only(&[Tle, Mle], &[]),
        "memory-limit-exceeded" => Rule::only(&[Mle], &[]),
        "failed" | "runtime-error" => Rule::only(&[Re], &[]),
        "do-not-run" => return Ok(None),
        _ => {
            return Err(element.error(format!(
                "the tag `{tag}` is unknown; use one such as accepted or rejected"
            )));
        }
    }))
}

/// `tests` has the name, the group and the points of each test. `None` if nothing has points.
fn groups(
    set: Element<'_>,
    tests: &[(String, Option<&str>, Option<f64>)],
) -> Result<Option<Group>> {
    let stated = set.all("groups/group");
    let mut names = Vec::new();
    for (_, group, _) in tests {
        names.extend((!names.contains(group)).then_some(*group));
    }
    let mut groups = Vec::new();
    for &name in &names {
        let keys = stated.iter().find(|group| group.get("name") == name);
        let members = || tests.iter().filter(|(_, group, _)| *group == name);
        let sum: f64 = members().filter_map(|(.., points)| *points).sum();
        let points = keys
            .and_then(|it| Some(it.number(it.get("points")?)))
            .transpose()?;
        let is_whole = keys.is_some_and(|it| it.get("points-policy") == Some("complete-group"));
        let points = points.filter(|_| is_whole || sum == 0.0).unwrap_or(sum);
        let tests = members().map(|(test, ..)| test.clone()).collect();
        let mut group = Group::of_tests(
            &text::name(name.unwrap_or("tests")),
            tests,
            points,
            is_whole,
        );
        if !is_whole && sum > 0.0 {
            let own = members()
                .map(|(test, _, points)| Member::Test(test.clone(), points.unwrap_or(0.0)));
            group.members = own.collect();
        }
        for need in keys.map_or(Vec::new(), |it| it.all("dependencies/dependency")) {
            let other = need.required("group")?;
            if !names.contains(&Some(other)) {
                return Err(need.error(format!(
                    "no test is in the group `{other}`; correct the name"
                )));
            }
            group.needs.push(text::name(other));
        }
        groups.push(group);
    }
    Ok(Some(Group::sum_of(groups)).filter(|whole| whole.max > Some(0.0)))
}
