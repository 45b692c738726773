//! Flags that several commands share, so that each means the same everywhere.

use std::ffi::OsString;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use super::values;
use crate::compare::{Comparison, Layout};
use crate::model::Protocol;
use crate::model::{ByteSize, Shard, text, words};

/// The remedy for `-s *.cpp`.
pub const ONE_SOLUTION_A_FLAG: &str =
    "give each solution its own -s, or name their folder with -s FOLDER";
const COMPARISON: &str = "Comparison";
pub const LAYOUTS: &[(&str, Layout)] = &[
    ("lines", Layout::Lines),
    ("tokens", Layout::Tokens),
    ("exact", Layout::Exact),
];
pub const PROTOCOLS: &[(&str, Protocol)] = &[
    ("testlib", Protocol::Testlib),
    ("kattis", Protocol::Kattis),
    ("cms", Protocol::Cms),
];

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

#[derive(Args, Debug)]
pub struct ProblemFlag {
    /// commute, pirate, lights, a BOJ number, or a stress.toml or its folder [default: ./stress.toml]
    #[arg(short, long, value_name = "P")]
    pub problem: Option<OsString>,
}

/// For a command that builds programs, but judges none.
#[derive(Args, Debug)]
pub struct BuildFlags {
    /// More flags for the compiler, such as -I/my/library
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = values::words)]
    compile_flags: Vec<String>,

    /// The reference may read NAME.in and write NAME.out, or two files such as input.txt,output.txt
    #[arg(long, value_name = "NAME|IN,OUT", value_parser = values::io_name)]
    io: Option<String>,
}

impl BuildFlags {
    pub fn judging(&self) -> JudgingFlags {
        JudgingFlags {
            compile_flags: self.compile_flags.clone(),
            io: self.io.clone(),
            ..JudgingFlags::default()
        }
    }
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Cases")]
pub struct CaseFlags {
    /// The size of every case, or a range such as 2..50 [default: from tiny to the limit]
    #[arg(short, long, value_name = "N|LO..HI", value_parser = values::size_range, allow_negative_numbers = true)]
    pub n: Option<RangeInclusive<usize>>,

    /// One of `stress list`, or a program that takes a seed, and a size under --n; may repeat
    #[arg(short, long = "generator", value_name = "NAME|PROG")]
    pub generators: Vec<OsString>,

    /// Gives the same cases again [default: drawn and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

impl CaseFlags {
    pub fn seed_or_drawn(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random_range(0..1 << 31))
    }
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Programs")]
pub struct JudgingFlags {
    /// A source file, a folder of them, an executable or a quoted command line; may repeat
    #[arg(short, long = "solution", value_name = "PROG")]
    pub solutions: Vec<OsString>,

    /// The program that gives the answers [default: the problem's own solver]
    #[arg(short, long, value_name = "PROG")]
    pub reference: Option<OsString>,

    /// A program that reads an input, and exits with 0 if it is valid
    #[arg(long, value_name = "PROG")]
    pub validator: Option<OsString>,

    /// CPU time for a case, such as 1s [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit)]
    pub time_limit: Option<Duration>,

    /// Resident memory, such as 256MB; the stack follows it [default: the problem's, or 256MB]
    #[arg(long, value_name = "SIZE", value_parser = values::memory_limit)]
    pub memory_limit: Option<ByteSize>,

    /// The most that a program may write [default: 64MB, or twice the answer if that is more]
    #[arg(long, value_name = "SIZE", value_parser = values::byte_size)]
    pub output_limit: Option<ByteSize>,

    /// More flags for the compiler, such as -I/my/library
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = values::words)]
    pub compile_flags: Vec<String>,

    /// Build C and C++ with ASan, UBSan and the library's debug checks
    #[arg(long)]
    pub sanitize: bool,

    /// Programs may read NAME.in and write NAME.out, or two files such as input.txt,output.txt
    #[arg(long, value_name = "NAME|IN,OUT", value_parser = values::io_name, conflicts_with = "interactor")]
    pub io: Option<String>,

    /// Keep solutions from other files, the network and other processes (Linux only)
    #[arg(long)]
    pub sandbox: bool,

    /// How long to shrink a failure; 0 turns shrinking off
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = values::duration)]
    pub shrink_time: Duration,

    /// How many cases run at once [default: one a core]
    #[arg(short, long, value_name = "J", value_parser = values::jobs, allow_negative_numbers = true)]
    pub jobs: Option<usize>,

    /// What must be the same in an output and its answer [default: lines]
    #[arg(long, value_name = "MODE", help_heading = COMPARISON, value_parser = values::choice(LAYOUTS), conflicts_with = "checker")]
    pub compare: Option<Layout>,

    /// Take YES for Yes
    #[arg(long, help_heading = COMPARISON, conflicts_with = "checker")]
    pub ignore_case: bool,

    /// The absolute or relative error that a decimal may have, such as 1e-6
    #[arg(long, value_name = "E", help_heading = COMPARISON, value_parser = values::tolerance, conflicts_with = "checker")]
    pub tolerance: Option<f64>,

    /// Apply the tolerance also where the answer is written as an integer
    #[arg(long, help_heading = COMPARISON)]
    pub loose_integers: bool,

    /// A program that decides whether an output is right
    #[arg(long, value_name = "PROG", help_heading = COMPARISON)]
    pub checker: Option<OsString>,

    /// A program that talks with the solution
    #[arg(long, value_name = "PROG", help_heading = COMPARISON)]
    pub interactor: Option<OsString>,

    /// How the checker or interactor is called [default: testlib]
    #[arg(long, help_heading = COMPARISON, value_parser = values::choice(PROTOCOLS))]
    pub protocol: Option<Protocol>,

    /// Answer files only inform the checker, and are not right outputs themselves
    #[arg(long, help_heading = COMPARISON)]
    pub hint_answers: bool,
}

impl JudgingFlags {
    /// Fills in what these flags leave open.
    pub fn or(self, file: Self) -> Self {
        let mut compile_flags = file.compile_flags;
        for flags in self.compile_flags {
            compile_flags.retain(|known| *known != flags);
            compile_flags.push(flags);
        }
        Self {
            solutions: if self.solutions.is_empty() {
                file.solutions
            } else {
                self.solutions
            },
            reference: self.reference.or(file.reference),
            validator: self.validator.or(file.validator),
            time_limit: self.time_limit.or(file.time_limit),
            memory_limit: self.memory_limit.or(file.memory_limit),
            output_limit: self.output_limit.or(file.output_limit),
            compile_flags,
            sanitize: self.sanitize || file.sanitize,
            io: self.io.or(file.io),
            sandbox: self.sandbox || file.sandbox,
            // Asking for a comparison sets the file's checker aside.
            checker: self.checker.or(file
                .checker
                .filter(|_| self.compare.is_none() && self.tolerance.is_none())),
            compare: self.compare.or(file.compare),
            ignore_case: self.ignore_case || file.ignore_case,
            tolerance: self.tolerance.or(file
                .tolerance
                .filter(|_| self.compare != Some(Layout::Exact))),
            loose_integers: self.loose_integers || file.loose_integers,
            interactor: self.interactor.or(file.interactor),
            protocol: self.protocol.or(file.protocol),
            hint_answers: self.hint_answers || file.hint_answers,
            ..self
        }
    }

    pub fn compile_words(&self) -> Vec<String> {
        self.compile_flags
            .iter()
            .filter_map(|flags| words::split(flags))
            .flatten()
            .collect()
    }

    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    pub fn comparison(&self) -> Result<Comparison> {
        let layout = self.compare.unwrap_or_default();
        ensure!(
            layout != Layout::Exact || self.tolerance.is_none(),
            "--tolerance cannot go with --compare exact; use lines or tokens"
        );
        ensure!(
            !self.loose_integers || self.tolerance.is_some(),
            "--loose-integers needs --tolerance"
        );
        let has_referee = self.checker.is_some() || self.interactor.is_some();
        ensure!(
            has_referee || self.protocol.is_none(),
            "--protocol needs --checker or --interactor"
        );
        ensure!(
            self.interactor.is_none() || self.protocol != Some(Protocol::Cms),
            "--protocol cms is for a --checker; CMS's managers of interactive tasks are not supported"
        );
        Ok(Comparison {
            layout,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance,
            loose_integers: self.loose_integers,
        })
    }

    /// The flags beside the solutions that decide a verdict, as words of a command line.
    pub fn deciding(&self) -> Vec<String> {
        let size = |size: ByteSize| match size.0 % (1 << 20) {
            0 => format!("{}MB", size.as_mb()),
            _ => format!("{}B", size.0),
        };
        let time = |time: Duration| format!("{}s", time.as_secs_f64());
        let valued = [
            ("-r", self.reference.as_ref().map(text::name)),
            ("--validator", self.validator.as_ref().map(text::name)),
            ("--time-limit", self.time_limit.map(time)),
            ("--memory-limit", self.memory_limit.map(size)),
            ("--output-limit", self.output_limit.map(size)),
            ("--io", self.io.clone()),
            ("--compare", values::name_of(self.compare, LAYOUTS)),
            (
                "--tolerance",
                self.tolerance.map(|tolerance| format!("{tolerance:e}")),
            ),
            ("--checker", self.checker.as_ref().map(text::name)),
            ("--interactor", self.interactor.as_ref().map(text::name)),
            ("--protocol", values::name_of(self.protocol, PROTOCOLS)),
        ];
        let compile_flags = self
            .compile_flags
            .iter()
            .map(|flags| ("--compile-flags", Some(flags.clone())));
        let valued = valued
            .into_iter()
            .chain(compile_flags)
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        let switches = [
            ("--sanitize", self.sanitize),
            ("--sandbox", self.sandbox),
            ("--ignore-case", self.ignore_case),
            ("--loose-integers", self.loose_integers),
            ("--hint-answers", self.hint_answers),
        ];
        let switches = switches
            .into_iter()
            .filter(|(_, is_set)| *is_set)
            .map(|(flag, _)| flag.to_owned());
        valued.flatten().chain(switches).collect()
    }
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Results")]
pub struct OutFlags {
    /// The run's folder [default: reports/PROBLEM-TIME]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Replace the run that the folder holds; other files stay
    #[arg(long)]
    pub force: bool,

    /// Stop at the first failure of any solution
    #[arg(long)]
    pub fail_fast: bool,
}

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Results")]
pub struct PartFlags {
    /// Continue the run in --out; if it has none, begin it
    #[arg(long, requires = "out", conflicts_with = "force")]
    pub resume: bool,

    /// Run only share I of N, for `stress merge` to join; needs --seed and --runs, or a test set
    #[arg(long, value_name = "I/N", conflicts_with = "fail_fast")]
    pub shard: Option<Shard>,
}
