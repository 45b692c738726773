//! An empty folder to use the binary in, as a user would.

#![allow(dead_code)]

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const STRESS: &str = env!("CARGO_BIN_EXE_stress");
pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

pub type Row = HashMap<String, String>;

pub struct Place {
    root: TempDir,
    variables: RefCell<HashMap<String, String>>,
}

impl Place {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        for folder in ["work", "tmp"] {
            fs::create_dir(root.path().join(folder)).unwrap();
        }
        Self {
            root,
            variables: RefCell::default(),
        }
    }

    /// With one test in `t/`: the input `1 2` and the answer `3`.
    pub fn with_sum_test() -> Self {
        let place = Self::new();
        place.write("t/1.in", "1 2\n").write("t/1.out", "3\n");
        place
    }

    /// With a description of up to 20 numbers, and `sum`, a script that adds them.
    pub fn with_sum_problem() -> Self {
        let place = Self::new();
        place
            .write(
                "stress.toml",
                "input = '''\nn in 1..20\na[n] in 1..100\n'''",
            )
            .script(
                "sum",
                "read n; read a; s=0; for x in $a; do s=$((s + x)); done; echo $s",
            );
        place
    }

    /// Sets a variable for every later command.
    pub fn set(&self, name: &str, value: impl ToString) -> &Self {
        self.variables
            .borrow_mut()
            .insert(name.to_owned(), value.to_string());
        self
    }

    /// Leaves on the PATH only these tools, each under a name.
    #[cfg(unix)]
    pub fn only_tools(&self, tools: &[(&str, &str)]) -> &Self {
        let folder = TempDir::new_in(self.root.path()).unwrap().keep();
        for (name, tool) in tools {
            let real = which::which(tool).unwrap().canonicalize().unwrap();
            std::os::unix::fs::symlink(real, folder.join(name)).unwrap();
        }
        self.set("PATH", folder.display())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// An executable shell script. `$STRESS` is the binary, and `$HERE` this folder.
    pub fn script(&self, name: &str, body: &str) -> &Self {
        // Another test's fork must not hold it open for writing, so a child makes the file.
        self.write(&format!("{name}.text"), format!("#!/bin/sh\n{body}\n"));
        let text = self.path(&format!("{name}.text"));
        assert!(
            Command::new("cp")
                .arg(&text)
                .arg(self.path(name))
                .status()
                .unwrap()
                .success()
        );
        fs::remove_file(text).unwrap();
        #[cfg(unix)]
        fs::set_permissions(
            self.path(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        let bytes = fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.path(""))
            .env("STRESS_CACHE_DIR", self.root.path().join("cache"))
            .env("STRESS_CONFIG_DIR", self.root.path().join("config"))
            .env("TMPDIR", self.root.path().join("tmp"))
            .env("STRESS", STRESS)
            .env("HERE", self.path(""))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("STRESS_LANDLOCK_ABI")
            .envs(self.variables.borrow().clone())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(STRESS);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn shell(&self, script: &str) -> Ran {
        self.program("sh")
            .args(["-c", script])
            .output()
            .unwrap()
            .into()
    }

    /// Runs into the folder `out`, and gives its rows.
    pub fn rows_of(&self, arguments: &str, code: i32) -> Vec<Row> {
        self.run(&format!("{arguments} --out out --force"))
            .exits(code);
        self.rows("out/results.csv")
    }

    /// The one row of judging `t/`.
    pub fn judge(&self, arguments: &str) -> Row {
        let ran = self.run(&format!("judge t {arguments} --out out --force"));
        assert!(self.path("out/results.csv").exists(), "{ran:?}");
        let [row] = self
            .rows("out/results.csv")
            .try_into()
            .unwrap_or_else(|_| panic!("{ran:?}"));
        ran.exits(match row["verdict"].as_str() {
            "AC" | "RAN" => 0,
            "FAIL" => 2,
            _ => 1,
        });
        row
    }

    #[track_caller]
    pub fn assert_verdict(&self, arguments: &str, verdict: &str, detail: &str) -> Row {
        let row = self.judge(arguments);
        assert!(
            row["verdict"] == verdict && row["detail"].contains(detail),
            "{arguments}: {row:#?}"
        );
        row
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    pub fn record(&self, folder: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(&format!("{folder}/run.json"))).unwrap()
    }

    /// What is left in the temporary folder.
    pub fn litter(&self) -> Vec<String> {
        self.list("../tmp")
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(
            self.out.contains(text),
            "no `{text}` in:\n{}\nstderr:\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        let said = format!("{}\n{}", self.out, self.err);
        assert!(!said.contains(text), "`{text}` in:\n{said}");
        self
    }

    #[track_caller]
    pub fn warns(&self, text: &str) -> &Self {
        assert!(self.err.contains(text), "no `{text}` in:\n{}", self.err);
        self
    }
}

pub fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

pub fn without_measurements(mut rows: Vec<Row>) -> Vec<Row> {
    for row in &mut rows {
        row.retain(|name, _| !name.ends_with("_ms") && name != "memory_kb");
    }
    rows
}

/// The bound only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn signal(name: &str, pid: u32) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {pid}")])
            .status()
            .unwrap()
            .success()
    );
}

pub fn is_alive(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|stat| !stat.contains(") Z"))
}
