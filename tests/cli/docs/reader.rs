//! Someone who types the docs' commands into a shell, and has the files that they name.
//!
//! The reader's programs are right, so a command must pass unless it names a wrong one from
//! `examples/`. A problem that is not built in is the range sums of `stress init`.

use std::fs;
use std::path::Path;

use crate::support::*;
use crate::{sandbox, test_sets};

const BUILT_IN: [&str; 3] = ["commute", "lights", "pirate"];
const SAMPLE: [(&str, &[u8]); 2] = [("1.in", b"3 1\n1 2 3\n2 3\n"), ("1.out", b"5\n")];
const GENERATOR: &str = "import sys\nprint(f'2 1\\n{int(sys.argv[1]) % 1000} 5\\n1 2')\n";
const VALIDATOR: &str = r#"#include "testlib.h"
int main() {
    registerValidation();
    inf.readLine("2\\ 1"), inf.readInts(2, 1, 9), inf.readEoln(), inf.readLine("1\\ [12]"), inf.readEof();
}"#;

struct Line(Vec<String>);

impl Line {
    fn new(text: &str) -> Self {
        Self(shlex::split(text).expect("a quote is not closed"))
    }

    /// The command of `stress`, if that is the program.
    fn command(&self) -> Option<&str> {
        let named = self.0.get(1).filter(|word| !word.starts_with('-'));
        (self.0[0] == "stress").then(|| named.map_or("run", String::as_str))
    }

    fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|word| word == flag)
    }

    fn values<'a>(&'a self, flags: &'a [&str]) -> impl Iterator<Item = &'a str> {
        let pairs = self.0.windows(2).filter(|_| self.command().is_some());
        pairs.filter_map(|pair| {
            flags
                .contains(&pair[0].as_str())
                .then_some(pair[1].as_str())
        })
    }

    fn built_in(&self) -> Option<&str> {
        let mut problems = self.values(&["-p", "--problem"]);
        problems.find(|problem| BUILT_IN.contains(problem))
    }

    fn programs(&self) -> impl Iterator<Item = &str> {
        let programs = self.values(&["-s", "--solution", "-r", "--reference", "--baseline"]);
        programs.filter(|program| !["optimized", "naive"].contains(program))
    }

    fn generator(&self) -> Option<&str> {
        let mut generators = self.values(&["-g", "--generator"]);
        generators.find(|generator| generator.ends_with(".py"))
    }

    fn needs_problem_file(&self) -> bool {
        let needing = ["run", "gate", "hunt", "gen", "solve", "validate", "shrink"];
        let instead = ["-p", "--problem", "--tests", "--resume", "--validator"];
        self.command().is_some_and(|name| needing.contains(&name))
            && !instead.iter().any(|flag| self.has(flag))
            && self.generator().is_none()
    }

    fn names_a_wrong_program(&self) -> bool {
        let is_wrong = |path: &str| path.contains("/wrong/") || path.contains("/blind/");
        self.programs().any(is_wrong)
    }

    /// The flags that override its length. A search that will fail ends by itself.
    fn shortening(&self) -> String {
        let length = match self.command() {
            _ if self.names_a_wrong_program() || self.has("--resume") => return String::new(),
            Some("hunt") => "--for 0.3s",
            Some("run") if self.has("--for") => "--for 0.3s",
            Some("run") if self.has("--shard") => "--runs 64",
            Some("run" | "gate") if !self.has("--tests") => "--runs 4",
            _ => return String::new(),
        };
        match self.has("-n") || self.has("--n") {
            true => length.to_owned(),
            false => format!("{length} --n 8"),
        }
    }
}

pub fn needs_programs(text: &str) -> bool {
    let line = Line::new(text);
    let mut collections = line.values(&["verify", "--submissions"]);
    collections.next().is_some()
        || line.programs().next().is_some()
        || line.generator().is_some()
        || line.has("--validator")
        || line.needs_problem_file()
}

pub struct Reader<'a> {
    place: Place,
    cache: &'a Path,
}

impl<'a> Reader<'a> {
    pub fn new(cache: &'a Path) -> Self {
        let place = Place::new();
        std::os::unix::fs::symlink(EXAMPLES, place.path("examples")).unwrap();
        for folder in [
            ".cargo/bin",
            ".config/fish/completions",
            ".local/share/bash-completion/completions",
        ] {
            fs::create_dir_all(place.path("../home").join(folder)).unwrap();
        }
        Self { place, cache }
    }

    /// Stderr is mixed into stdout, as on a terminal.
    pub fn enter(&self, text: &str) -> Ran {
        self.enter_with(text, "")
    }

    /// One shard is of no use without the others, so they run too.
    pub fn enter_briefly(&self, text: &str) {
        let line = Line::new(text);
        if line.has("--sandbox") && !sandbox::is_available(&Place::with_sum_test()) {
            return self.enter_briefly(&text.replace("--sandbox", ""));
        }
        self.enter_with(text, &line.shortening());
        if let Some((own, count)) = line.values(&["--shard"]).find_map(|it| it.split_once('/')) {
            for other in (1..=count.parse().unwrap()).filter(|other: &u32| other.to_string() != own)
            {
                let flags = format!(
                    "{} --shard {other}/{count} --out shard-{other}",
                    line.shortening()
                );
                self.enter_with(text, &flags);
            }
        }
    }

    fn enter_with(&self, text: &str, flags: &str) -> Ran {
        let line = Line::new(text);
        assert!(
            ["stress", "cat", "ln"].contains(&line.0[0].as_str()),
            "no test knows how to run `{text}`"
        );
        self.supply(&line);
        // A program finds its interpreter through the real home, so only the shell gets another.
        let script = format!(
            "exec 2>&1; set -o pipefail\n\
             real_home=$HOME HOME=$HERE/../home; fpath=(unused \"$HOME\")\n\
             stress() {{ HOME=$real_home \"$STRESS\" \"$@\" {flags}; }}\n\
             {text}"
        );
        let mut shell = self.place.program("bash");
        shell
            .args(["-c", &script])
            .env("STRESS_CACHE_DIR", self.cache)
            .env("GITHUB_STEP_SUMMARY", "step-summary.md");
        let ran = Ran::from(shell.output().unwrap());
        ran.exits(line.names_a_wrong_program().into());
        ran
    }

    /// A file that this leaves out makes the command fail.
    fn supply(&self, line: &Line) {
        let place = &self.place;
        let is_missing = |name: &&str| !place.path(name).exists();
        let is_own = |name: &&str| !name.contains("examples/");
        // `--keep tests/found` makes a `tests/` that holds no test.
        let lacks_tests = |name: &&str| {
            let mut files = walkdir::WalkDir::new(place.path(name))
                .max_depth(1)
                .into_iter()
                .flatten();
            !files.any(|file| file.file_type().is_file())
        };
        for program in line.programs().filter(is_own) {
            self.supply_program(program, line.built_in());
        }
        if let Some(generator) = line.generator().filter(is_own) {
            place.write(generator, GENERATOR);
        }
        for validator in line.values(&["--validator"]) {
            place.write(validator, VALIDATOR);
        }
        for tests in line
            .values(&["judge", "--tests"])
            .filter(is_own)
            .filter(lacks_tests)
        {
            if tests.ends_with(".zip") {
                place.write(tests, test_sets::zip_of(&SAMPLE));
            } else if let Some(problem) = line.built_in() {
                place
                    .run(&format!("gen -p {problem} -n 5 --runs 2 --out {tests}"))
                    .exits(0);
            } else {
                for (name, content) in SAMPLE {
                    place.write(&format!("{tests}/{name}"), content);
                }
            }
        }
        for package in line.values(&["verify"]).filter(is_missing) {
            place
                .write(&format!("{package}/problem.yaml"), "name: Sums")
                .write(&format!("{package}/data/secret/1.in"), SAMPLE[0].1)
                .write(&format!("{package}/data/secret/1.ans"), SAMPLE[1].1);
            self.supply_program(&format!("{package}/submissions/accepted/"), None);
        }
        for class in line.values(&["--submissions"]).filter(is_missing) {
            self.supply_program("a.py", None);
            let source = place.read("a.py");
            place.write(class, test_sets::zip_of(&[("a.py", source.as_bytes())]));
        }
        if line.needs_problem_file() && is_missing(&"stress.toml") {
            place.run("init").exits(0);
        }
        if line.has("DIR") && is_missing(&"DIR") {
            place.run("-p lights -n 2..9 --runs 20 --out DIR").exits(0);
        }
    }

    fn supply_program(&self, name: &str, built_in: Option<&str>) {
        let is_missing = !self.place.path(name).exists();
        if let Some((revision, name)) = name.split_once(':') {
            self.supply_program(name, built_in);
            let script = format!(
                "git init -qb work && git add {name} && \
                 git -c user.name=a -c user.email=a@example.org commit -qm a && git branch {revision}"
            );
            self.place.shell(&script).exits(0);
        } else if name.ends_with('/') && is_missing {
            for file in ["a.cpp", "b.py"] {
                self.supply_program(&format!("{name}{file}"), built_in);
            }
        } else if is_missing {
            let folder = match built_in {
                Some(problem) => format!("{EXAMPLES}/{problem}/right"),
                None => format!("{EXAMPLES}/../src/cli/init"),
            };
            let paths = fs::read_dir(&folder)
                .unwrap()
                .map(|entry| entry.unwrap().path());
            let alike = paths
                .filter(|path| path.is_file() && path.extension() == Path::new(name).extension());
            let source = alike
                .min()
                .unwrap_or_else(|| panic!("{folder} has no program like {name}"));
            self.place.write(name, fs::read(source).unwrap());
        }
    }
}
