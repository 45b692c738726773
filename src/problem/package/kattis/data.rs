//! The folder `data`: the tests, and the tests of the validators and the checker.

use anyhow::{Result, ensure};

use super::arguments;
use super::groups::{self, Folder, Item};
use super::kind::Kind;
use crate::model::text;
use crate::problem::package::contents::{Package, PackageTest, SelfTest, TestInput};
use crate::problem::package::root::Root;
use crate::problem::package::yaml::Yaml;

const CONFIG_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const KEYS: &str = "on_reject grading grader_flags input_validator_flags output_validator_flags \
    accept_score reject_score range max_score score_aggregation scoring require_pass args \
    input_validator_args output_validator_args static_validator_args static_validation_score \
    input_visualizer_args output_visualizer_args full_feedback hint description";

/// The folders whose files test the package itself: whether they have outputs, and must pass.
const SELF_TESTS: [(&str, bool, bool); 6] = [
    ("invalid_input", false, false),
    ("invalid_inputs", false, false),
    ("bad", false, false),
    ("invalid_output", true, false),
    ("invalid_outputs", true, false),
    ("valid_output", true, true),
];

struct Reader<'a> {
    root: &'a Root,
    kind: &'a Kind,
    package: &'a mut Package,
    tests: Vec<PackageTest>,
    /// The tests that need files or arguments, which a solution is not given.
    left_out: Vec<String>,
}

pub fn read(root: &Root, kind: &Kind, package: &mut Package) -> Result<()> {
    let mut reader = Reader {
        root,
        kind,
        package,
        tests: Vec::new(),
        left_out: Vec::new(),
    };
    let top = vec![reader.config("data", &CONFIG_FILES)?];
    let mut items = Vec::new();
    for name in root
        .entries("data")?
        .iter()
        .filter(|it| it.ends_with(".in") || root.is_folder(&format!("data/{it}")))
    {
        if let Some(&(_, has_output, must_pass)) = SELF_TESTS.iter().find(|it| it.0 == name) {
            let judged = std::mem::take(&mut reader.tests);
            reader.folder(name, &top)?;
            for test in std::mem::replace(&mut reader.tests, judged) {
                let output = has_output.then(|| root.file(&format!("data/{}.out", test.name)));
                let output = output.transpose()?;
                reader.package.self_tests.push(SelfTest {
                    test,
                    output,
                    must_pass,
                    may_crash: false,
                });
            }
        } else if ["sample", "secret"].contains(&name.as_str()) {
            items.push(Item::Folder(reader.folder(name, &top)?));
        } else {
            let name = root.shown(&format!("data/{name}"));
            let sentence = format!("{name} is not used, as tests are only in sample and secret");
            reader.package.unsupported.push(sentence);
        }
    }
    let Reader {
        tests, left_out, ..
    } = reader;
    if !left_out.is_empty() {
        let names = text::list(&left_out);
        (package.unsupported).push(format!(
            "not run, as `args` and .files are not supported: {names}"
        ));
    }
    ensure!(
        !tests.is_empty(),
        "{} holds no test that can be run; add X.in and X.ans to data/secret{}",
        root.shown("data"),
        if root.has("generators") {
            ", or generate them first"
        } else {
            ""
        }
    );
    for test in tests.iter().filter(|test| test.answer.is_none()) {
        root.file(&format!("data/{}.ans", test.name))?;
    }
    package.terms = tests
        .last()
        .map(|test| test.terms.clone())
        .unwrap_or_default();
    // A sample may show another output than its answer file.
    for test in tests
        .iter()
        .filter(|it| it.name.starts_with("sample/") && package.options.interactor.is_none())
    {
        if let output @ Some(_) = root
            .file_if_any(&format!("data/{}.out", test.name))?
            .filter(|_| !kind.is_legacy)
        {
            let test = test.clone();
            package.self_tests.push(SelfTest {
                test,
                output,
                must_pass: true,
                may_crash: false,
            });
        }
    }
    package.tests = tests;
    if kind.is_scoring {
        let (name, configs) = (String::new(), top);
        package.groups = Some(groups::of(
            &Folder {
                name,
                configs,
                items,
            },
            kind,
            &mut package.unsupported,
        )?);
    }
    Ok(())
}

impl Reader<'_> {
    /// The first of these files that a folder has.
    fn config(&mut self, folder: &str, names: &[&str]) -> Result<Option<Yaml>> {
        let mut files = names.iter().map(|name| format!("{folder}/{name}"));
        let Some(file) = files.find(|file| self.root.has(file)) else {
            return Ok(None);
        };
        let text = self
            .package
            .additions
            .with_constants(&self.root.text(&file)?);
        let yaml = Yaml::parse(self.root.shown(&file), text)?;
        self.package.unsupported.extend(yaml.unknown_keys(KEYS)?);
        Ok(Some(yaml))
    }

    fn folder(&mut self, name: &str, above: &[Option<Yaml>]) -> Result<Folder> {
        let path = format!("data/{name}");
        let configs = [above, &[self.config(&path, &CONFIG_FILES)?]].concat();
        let mut entries = self.root.entries(&path)?;
        entries.sort_by(|left, right| {
            left.trim_end_matches(".in")
                .cmp(right.trim_end_matches(".in"))
        });
        let mut items = Vec::new();
        for entry in entries {
            let inner = format!("{name}/{entry}");
            if self.root.is_folder(&format!("data/{inner}")) && !entry.ends_with(".files") {
                items.push(Item::Folder(self.folder(&inner, &configs)?));
            } else if let Some(stem) = entry.strip_suffix(".in") {
                let own = self.config(&path, &[&format!("{stem}.yaml")])?;
                let test =
                    self.test(&format!("{name}/{stem}"), &[&configs[..], &[own]].concat())?;
                items.extend(test.map(Item::Test));
            } else if let Some(stem) = inner.strip_suffix(".ans")
                && !self.root.has(&format!("data/{stem}.in"))
            {
                let name = self.root.shown(&format!("data/{inner}"));
                self.package
                    .unsupported
                    .push(format!("{name} is not used, as it has no .in file"));
            }
        }
        let name = name.to_owned();
        Ok(Folder {
            name,
            configs,
            items,
        })
    }

    /// Gives its name, unless it is left out.
    fn test(&mut self, name: &str, configs: &[Option<Yaml>]) -> Result<Option<String>> {
        let (root, file) = (self.root, format!("data/{name}.in"));
        let get = |keys: &[&str]| groups::inherited(configs, keys);
        if !get(&["args"]).words()?.is_empty() || root.has(&format!("data/{name}.files")) {
            self.left_out.push(root.shown(&file));
            return Ok(None);
        }
        let own = get(&["output_validator_args", "output_validator_flags"]);
        let validating = get(&["input_validator_args", "input_validator_flags"]);
        let input = TestInput::File(root.file(&file)?);
        self.tests.push(PackageTest {
            answer: root.file_if_any(&format!("data/{name}.ans"))?,
            validator_arguments: arguments::for_validators(&validating)?,
            terms: arguments::terms([&self.kind.checker_arguments, &own], self.kind.has_checker)?,
            ..PackageTest::new(name.to_owned(), root.shown(&file), input)
        });
        Ok(Some(name.to_owned()))
    }
}
