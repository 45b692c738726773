//! What a run is asked to do.

use std::ffi::OsStr;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{Mode, Shard};
use crate::problem::{Options, Problem, values};

/// Without `--runs` and `--for`, a search ends at whichever of these comes first.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const SEARCH_CASES: u64 = 20_000;
const SMALL_N: usize = 8;
const SHRINK_TIME: Duration = Duration::from_secs(10);

/// The flags of a run, as a value. It never changes during the run. It is written to `run.json`, and
/// `--resume` reads it back, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSpec {
    pub command: CommandKind,
    pub problem: Option<PathBuf>,
    pub options: Options,
    pub cases: CaseOptions,
    /// If there are any, they are used instead of generated cases.
    pub tests: Vec<PathBuf>,
    pub runs: Option<u64>,
    /// `--for`
    pub time: Option<Duration>,
    pub keep: Option<PathBuf>,
    pub samples: Option<PathBuf>,
    pub fail_fast: bool,
    pub shard: Option<Shard>,
    pub speed: SpeedOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CommandKind {
    #[default]
    Run,
    Judge,
    Gate {
        baseline: PathBuf,
        /// The ratio of time or memory that is still allowed.
        threshold: f64,
    },
    Hunt,
    Verify,
}

#[derive(clap::Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "Cases")]
pub struct CaseOptions {
    /// The size of every case, or a range such as 2..50 [default: from tiny to the limit]
    #[arg(short, long, value_name = "N|LO..HI", value_parser = values::size_range, allow_negative_numbers = true)]
    pub n: Option<RangeInclusive<usize>>,
    /// One of `stress list`, or a program that takes a seed, and a size under --n; may repeat
    #[arg(short, long = "generator", value_name = "NAME|PROG")]
    pub generators: Vec<PathBuf>,
    /// Gives the same cases again [default: random, and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

// The options that change no row, so that a resumed run may change them.
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "Programs")]
pub struct SpeedOptions {
    /// How long to shrink a failure; 0 turns shrinking off [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    shrink_time: Option<Duration>,
    /// How many cases run at once [default: one for each core]
    #[arg(short, long, value_name = "J", value_parser = values::jobs, allow_negative_numbers = true)]
    jobs: Option<usize>,
}

impl RunSpec {
    pub fn mode(&self) -> Mode {
        match self.command {
            CommandKind::Run if self.runs.is_some() => Mode::Runs,
            CommandKind::Run => Mode::Search,
            CommandKind::Judge => Mode::Judge,
            CommandKind::Gate { .. } => Mode::Gate,
            CommandKind::Hunt => Mode::Hunt,
            CommandKind::Verify => Mode::Verify,
        }
    }

    /// Whether it is a search that chooses its own cases. It needs small ones, which `--n` may rule out.
    pub(super) fn is_guided(&self) -> bool {
        let has_small = |n: &RangeInclusive<usize>| *n.start() <= SMALL_N && n.start() < n.end();
        self.mode() == Mode::Search && self.cases.n.as_ref().is_none_or(has_small)
    }

    pub(super) fn baseline(&self) -> Option<&OsStr> {
        match &self.command {
            CommandKind::Gate { baseline, .. } => Some(baseline.as_os_str()),
            _ => None,
        }
    }

    /// The folder of kept inputs. Only the commands that have `--keep` use the problem's.
    pub(super) fn keep<'a>(&'a self, problem: &'a Problem) -> Option<&'a Path> {
        let has_flag = matches!(self.command, CommandKind::Run | CommandKind::Gate { .. });
        let default = problem.keep.as_deref().filter(|_| has_flag);
        self.keep.as_deref().or(default)
    }

    /// After how many generated cases, and after how much time, the run ends.
    pub(super) fn length(&self) -> (Option<u64>, Option<Duration>) {
        match (&self.command, self.runs, self.time) {
            (CommandKind::Run, None, None) => (Some(SEARCH_CASES), Some(SEARCH_TIME)),
            (_, runs, time) => (runs, time),
        }
    }

    /// Takes from a stored run all that is not set here.
    pub fn with_defaults_from(self, stored: Self) -> Self {
        let solution = [&stored.options.solution[..], &self.options.solution].concat();
        Self {
            problem: self.problem.or(stored.problem),
            options: Options {
                solution,
                ..self.options.or(stored.options)
            },
            cases: CaseOptions {
                n: self.cases.n.or(stored.cases.n),
                generators: [stored.cases.generators, self.cases.generators].concat(),
                seed: self.cases.seed.or(stored.cases.seed),
            },
            runs: self.runs.or(stored.runs),
            time: self.time.or(stored.time),
            keep: self.keep.or(stored.keep),
            samples: self.samples.or(stored.samples),
            fail_fast: self.fail_fast || stored.fail_fast,
            shard: self.shard.or(stored.shard),
            speed: SpeedOptions {
                shrink_time: self.speed.shrink_time.or(stored.speed.shrink_time),
                jobs: self.speed.jobs.or(stored.speed.jobs),
            },
            ..stored
        }
    }
}

impl CommandKind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Judge => "judge",
            Self::Gate { .. } => "gate",
            Self::Hunt => "hunt",
            Self::Verify => "verify",
        }
    }
}

impl CaseOptions {
    pub fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random_range(0..1 << 31))
    }
}

impl SpeedOptions {
    pub fn shrink_time(self) -> Duration {
        self.shrink_time.unwrap_or(SHRINK_TIME)
    }

    pub fn jobs(self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
