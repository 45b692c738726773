//! The content of `run.json`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::milliseconds;
use super::{Exit, Group, Limits, Section, Shard, Status, TriedFirst, Verdict};

/// The version of a run folder's format. A new field with a default does not raise it.
pub const FORMAT: u32 = 1;

/// Case seeds have 31 bits, so more cases than this could not have different seeds.
pub const MAX_RUNS: u64 = 1 << 31;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub version: String,
    /// UTC, in RFC 3339.
    pub started: String,
    /// The command line, without the command's name and the flags that choose the folder.
    #[serde(default)]
    pub arguments: Vec<String>,
    /// The `RunSpec`, which `--resume` reads back. Release 0.1.0 stored only `arguments`.
    #[serde(default)]
    pub spec: Option<serde_json::Value>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub shard: Option<Shard>,
    pub settings: Settings,
    pub machine: Machine,
    /// For a merged run, the machine of each shard.
    #[serde(default)]
    pub machines: Vec<Machine>,
    pub totals: Totals,
    /// Whether the run ended without an error and without Ctrl-C.
    pub finished: bool,
    pub ending: Option<Ending>,
    /// The error that ended the run.
    #[serde(default)]
    pub error: Option<String>,
    pub findings: Vec<Finding>,
    /// For each test that was left out as invalid, its file, line and broken rule.
    pub invalid: Vec<String>,
    #[serde(default)]
    pub sections: Vec<Section>,
    /// Facts that help to read the result, such as where the answers came from.
    #[serde(default)]
    pub notes: Vec<String>,
    /// What was not checked, or not as the user would expect.
    #[serde(default)]
    pub warnings: Vec<String>,
    /// The generators that could not build the size that was asked for, with their largest `n`.
    #[serde(default)]
    pub sizes_not_reached: BTreeMap<String, usize>,
    /// Every AC was for an empty output and an empty answer.
    #[serde(default)]
    pub only_empty_outputs: bool,
    /// A hash of each program, generator and test set, by the name that a message gives it.
    #[serde(default)]
    pub fingerprints: BTreeMap<String, String>,
    /// The run is in a folder that `stress` chose and uses again, so a later run may replace it.
    #[serde(default)]
    pub replaceable: bool,
    /// How the tests give points, if the run has scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Group>,
    /// Each solution is the submission of one person, who gets a folder of feedback.
    #[serde(default)]
    pub is_class: bool,
}

impl Record {
    pub fn exit(&self) -> Exit {
        let verdicts = self.totals.verdicts.keys();
        // With `--runs`, a sample that fails has a finding but no row.
        let on_samples = self.findings.iter().filter(|it| it.tried_first().is_some());
        let verdicts = verdicts.chain(on_samples.map(|finding| &finding.verdict));
        let worst = verdicts.map(|&verdict| Exit::from(verdict)).max();
        let mut statuses = self.sections.iter().map(Section::status);
        let a_check_failed = statuses.any(|status| status == Status::Failed);
        match self.ending {
            Some(Ending::Interrupted) => Exit::Interrupted,
            Some(Ending::Error) | None => Exit::Error,
            // Someone has lost points on a test that has no answer.
            Some(_) if self.is_class && self.totals.verdicts.contains_key(&Verdict::Ran) => {
                Exit::Error
            }
            // Its checks say which failures were expected.
            Some(_) if self.settings.mode == Mode::Verify => match worst {
                Some(Exit::Error) => Exit::Error,
                _ if a_check_failed || !self.invalid.is_empty() => Exit::Failed,
                _ => Exit::Passed,
            },
            Some(_) if a_check_failed || !self.invalid.is_empty() => {
                worst.map_or(Exit::Failed, |worst| worst.max(Exit::Failed))
            }
            Some(_) if self.has_unused_reference() => Exit::Error,
            Some(_) => worst.unwrap_or(Exit::Error),
        }
    }

    /// Whether there is an AC, and not only for empty outputs.
    pub fn has_checked_an_output(&self) -> bool {
        self.totals.verdicts.contains_key(&Verdict::Ac) && !self.only_empty_outputs
    }

    /// Whether the run has a reference and no failure, but compared no output with it.
    ///
    /// That is fine in a hunt, which only measures time, and if the user's answer files are empty.
    pub fn has_unused_reference(&self) -> bool {
        let settings = &self.settings;
        let has_empty_files = self.only_empty_outputs && !settings.tests.is_empty();
        settings.reference.is_some()
            && settings.mode != Mode::Hunt
            && !self.has_checked_an_output()
            && !has_empty_files
            && !self.totals.verdicts.is_empty()
            && !self.totals.verdicts.keys().any(|verdict| verdict.failed())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// A fixed number of cases. A failure does not stop the run.
    #[default]
    Runs,
    /// Each solution runs until its first failure.
    Search,
    /// Stored tests, whose names are in the `case` column.
    Judge,
    /// A search, and then a comparison with a baseline.
    Gate,
    /// A search for the slowest input.
    Hunt,
    /// Stored tests, on which each solution must get the verdict that is expected of it.
    Verify,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub mode: Mode,
    pub problem: String,
    /// The smallest and the largest `n`.
    pub sizes: Option<(usize, usize)>,
    /// Whether sizes grow from tiny to the limit, rather than being drawn evenly.
    pub growing: bool,
    pub generators: Vec<String>,
    /// The largest number of cases to generate.
    pub runs: Option<u64>,
    pub for_ms: Option<u64>,
    pub jobs: usize,
    pub fail_fast: bool,
    pub keep: Option<String>,
    /// The inputs of the samples that were tried first.
    #[serde(default)]
    pub samples: Vec<String>,
    /// The folders, zips and inputs that were judged.
    pub tests: Vec<String>,
    pub solutions: Vec<ProgramInfo>,
    pub reference: Option<ProgramInfo>,
    #[serde(default)]
    pub baseline: Option<ProgramInfo>,
    /// The flags that name the problem and decide a verdict, as a command line gives them.
    pub judging: Vec<String>,
    /// The personal `config.toml`, if there was one.
    #[serde(default)]
    pub config: Option<String>,
    /// The options that were in force, whether from a flag, from `stress.toml` or from `config.toml`.
    #[serde(default)]
    pub options: BTreeMap<String, Vec<String>>,
}

/// A solution, the reference or a baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProgramInfo {
    pub name: String,
    /// How the names of its files in `failures/` begin.
    pub stem: String,
    /// For a submission: the main file that was judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub language: Option<String>,
    /// `None` for a built-in solver, which runs in process.
    pub limits: Option<Limits>,
    /// Where the limits come from, in words.
    pub limits_from: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Machine {
    pub os: String,
    pub arch: String,
    pub cpu: Option<String>,
    pub cores: usize,
    /// Recorded only for a shard.
    #[serde(default)]
    pub host: Option<String>,
    /// How limits are enforced, in words.
    pub enforcement: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    pub cases: u64,
    /// Rows by verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// Wall time from the first case to the last, without compiling and shrinking.
    #[serde(rename = "wall_ms", with = "milliseconds")]
    pub wall: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    AllCases,
    OutOfTime,
    Failure,
    Interrupted,
    Error,
}

/// A solution's first failure of one verdict, on the smallest input found for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub solution: String,
    pub verdict: Verdict,
    pub case: String,
    pub generator: String,
    pub n: Option<usize>,
    pub seed: Option<u64>,
    /// The size of the case's input, before shrinking.
    pub input_bytes: Option<u64>,
    pub shrinking: Shrinking,
    pub detail: String,
    /// The path of its files in the run's folder, without the extension.
    pub files: String,
    /// The command that tries it again.
    pub replay: Option<String>,
    /// The sentences of the statement that the input may break.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
}

impl Finding {
    /// `None` if it was found on one of the run's own cases.
    pub fn tried_first(&self) -> Option<TriedFirst> {
        TriedFirst::of(&self.case, &self.generator)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shrinking {
    /// No step makes it smaller.
    Minimal,
    /// The best so far, when time ran out or the user interrupted.
    CutShort,
    /// The shortest failing input that the generator gave. Without rules, an input cannot be cut.
    #[serde(rename = "searched")]
    ShortestGenerated,
    /// A TLE for which no smaller input is known to be too slow.
    #[serde(rename = "slow")]
    NoSmallerTle,
    /// The smaller input did not fail again, so this is the case as it was found.
    #[serde(rename = "unsteady")]
    Flaky,
    NotTried,
}

impl Shrinking {
    /// Whether there is a shrunk failure to save beside the one that was found.
    pub fn has_result(self) -> bool {
        matches!(
            self,
            Self::Minimal | Self::CutShort | Self::ShortestGenerated
        )
    }
}
