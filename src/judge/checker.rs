//! Runs checkers and interactors.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::case::Given;
use super::crash::Crash;
use super::error::Error;
use super::exclusive::Cancelled;
use super::protocol::{self, Report};
use super::run::Run;
use super::verdict::{self, Judgement};
use super::work_dir::{WorkDir, WorkDirs};
use crate::exec::{self, Cap, Caps, CommandLine, End, Facts, Launch, Method, Start, Stdout};
use crate::model::{ByteSize, Content, Limits, Protocol, Score, Verdict, text};
use crate::toolchain::Program;

/// Outputs that are right in no ordinary problem.
const NONSENSE: [(&str, &str); 2] = [("an empty", ""), ("a garbled", "?garbled? -987654321 ?\n")];
/// A checker may loop forever on nonsense. That counts as not accepting it.
const NONSENSE_TIME: Duration = Duration::from_secs(2);

/// A checker or an interactor.
pub struct Checker {
    /// Its name in a message: `the checker check.cpp`.
    pub title: String,
    pub(super) program: Program,
    protocol: Protocol,
    was_tried_on_nonsense: AtomicBool,
}

impl Checker {
    pub const LIMITS: Limits = protocol::LIMITS;

    pub fn new(title: String, program: Program, protocol: Protocol) -> Self {
        Self {
            title,
            program,
            protocol,
            was_tried_on_nonsense: AtomicBool::new(false),
        }
    }

    pub fn check(
        &self,
        dir: &mut WorkDir,
        files: Given<'_>,
        output: &Content,
        start: Start,
        cancelled: Cancelled<'_>,
    ) -> Result<Judgement, Error> {
        let (facts, folder) = self.run(dir, files, output, Self::LIMITS.time, start, cancelled)?;
        let mut judgement = self.judgement(&facts, &folder, files);
        if may_be_caused_by_output(&facts) {
            let cause = match output.excerpt()?.as_str() {
                "" => "the output is empty".to_owned(),
                excerpt => format!("the output is `{excerpt}`"),
            };
            judgement.detail = format!("{cause}; {}", judgement.detail);
        }
        Ok(judgement)
    }

    /// Runs a solution against this interactor. The run's output is what a testlib interactor
    /// leaves for a checker.
    pub fn interact(
        &self,
        dirs: &mut WorkDirs,
        solution: impl Fn(&mut WorkDir) -> Result<Launch, Error>,
        files: Given<'_>,
        limits: Limits,
        start: Start,
        cancelled: Cancelled<'_>,
    ) -> Result<(Run, Judgement), Error> {
        let (dialogue, caps, folder) = self.program.run(&self.program.command, |command| {
            let solution = solution(&mut dirs.solution)?;
            let (caps, time) = (solution.caps, Self::LIMITS.time);
            let mut launch =
                self.launch(&mut dirs.checker, command, files, "output".as_ref(), time)?;
            launch.caps.wall += caps.wall;
            launch.method = self.program.warm.method(start, false);
            let folder = PathBuf::from(&launch.folder);
            let dialogue = exec::run_dialogue(
                (&mut dirs.solution.runner, &solution),
                (&mut dirs.checker.runner, &launch),
                &|end| self.protocol.accepts(end),
                cancelled,
            )?;
            Ok::<_, Error>((dialogue, caps, folder))
        })?;
        let mut judgement = self.judgement(&dialogue.interactor, &folder, files);
        if may_be_caused_by_output(&dialogue.interactor) {
            let cause = match dialogue.last_reply().as_slice() {
                [] if dialogue.was_left_waiting => {
                    "the solution ended without a reply; ".to_owned()
                }
                [] => String::new(),
                reply => format!("the solution replied `{}`; ", text::excerpt(reply)),
            };
            judgement.detail.insert_str(0, &cause);
        }
        let end = dialogue.solution.end;
        let mut run = dirs.solution.collect(dialogue.solution)?;
        run.transcript = dialogue.transcript;
        if folder.join("output").is_file() {
            run.output = dirs.checker.take(&folder.join("output"))?;
        }
        // A solution often crashes or hangs after the interactor has rejected it. The verdict is then WA.
        let is_consequence = end == End::Stopped(Cap::Asked)
            || (judgement.verdict.failed() && !dialogue.was_left_waiting);
        let mut failure = verdict::failure(&run, limits, caps.output).filter(|_| !is_consequence);
        if let (Some(failure), End::Stopped(Cap::Wall)) = (&mut failure, end) {
            failure.detail += "; does the solution flush its output after each line?";
        }
        Ok((run, failure.unwrap_or(judgement)))
    }

    /// Gives a warning if it accepts an empty or garbled output. Only the first call runs it.
    pub fn test_on_nonsense(
        &self,
        dir: &mut WorkDir,
        files: Given<'_>,
        is_interactor: bool,
    ) -> Result<Option<String>, Error> {
        if self.was_tried_on_nonsense.swap(true, Ordering::Relaxed) {
            return Ok(None);
        }
        for (kind, output) in NONSENSE {
            let output = Content::from(output.as_bytes().to_vec());
            let (facts, folder) = match is_interactor {
                true => self.run_on_stdin(dir, files, &output)?,
                false => self.run(dir, files, &output, NONSENSE_TIME, Start::Cold, &|| false)?,
            };
            let judgement = self.judgement(&facts, &folder, files);
            // With a score, AC only says that the output was read.
            if judgement.verdict != Verdict::Ac
                || matches!(
                    judgement.score,
                    Some(Score::Points(_) | Score::Share(..1.0))
                )
            {
                continue;
            }
            let remedy = match self.protocol {
                Protocol::Testlib if report(&facts, &[], &folder).score().is_some() => {
                    "it prints a score, so try --protocol cms"
                }
                Protocol::Testlib if is_interactor => "it must exit with 1 on a wrong reply",
                Protocol::Testlib => {
                    "it is called with input, output and answer, and must exit with 1 on a wrong output"
                }
                Protocol::Kattis => {
                    "it reads the output on stdin, and must exit with 43 on a wrong one"
                }
                Protocol::Cms => {
                    "it is called with input, answer and output, and must print 0 on a wrong output"
                }
            };
            return Ok(Some(format!(
                "{} accepts {kind} output, so AC may mean nothing; {remedy}",
                self.title
            )));
        }
        Ok(None)
    }

    /// Runs it as a checker. Also gives the folder that it ran in.
    fn run(
        &self,
        dir: &mut WorkDir,
        files: Given<'_>,
        output: &Content,
        time: Duration,
        start: Start,
        cancelled: Cancelled<'_>,
    ) -> Result<(Facts, PathBuf), Error> {
        let output = dir.path_of("output", output)?;
        self.program.run(&self.program.command, |command| {
            let mut launch = self.launch(dir, command, files, &output, time)?;
            launch.stdin = (self.protocol == Protocol::Kattis).then(|| output.clone().into());
            launch.method = self.program.warm.method(start, false);
            Ok((dir.runner.run(&launch, cancelled)?, launch.folder.into()))
        })
    }

    /// Runs it as an interactor that reads fixed replies from a file.
    fn run_on_stdin(
        &self,
        dir: &mut WorkDir,
        files: Given<'_>,
        replies: &Content,
    ) -> Result<(Facts, PathBuf), Error> {
        self.program.run(&self.program.command, |command| {
            let mut launch = self.launch(dir, command, files, "output".as_ref(), NONSENSE_TIME)?;
            launch.stdin = Some(dir.path_of("output", replies)?.into());
            launch.caps.output = ByteSize::mb(16);
            Ok((dir.runner.run(&launch, &|| false)?, launch.folder.into()))
        })
    }

    fn launch(
        &self,
        dir: &mut WorkDir,
        command: &CommandLine,
        Given {
            input,
            answer,
            terms,
        }: Given<'_>,
        output: &Path,
        time: Duration,
    ) -> Result<Launch, Error> {
        let caps = Caps {
            cpu: time,
            wall: time,
            memory: Self::LIMITS.memory,
            output: ByteSize::mb(1024),
            stack: Some(ByteSize::mb(256)),
        };
        let mut launch = dir.launch(command, Method::Cold, caps)?;
        launch.stdout = exec::Sink::Pipe;
        let input: OsString = dir.path_of("input", input)?.into();
        let answer: OsString = dir
            .path_of("answer", answer.unwrap_or(&Vec::new().into()))?
            .into();
        let mut feedback = launch.folder.clone();
        feedback.push(MAIN_SEPARATOR_STR);
        // How many of the user's own words follow the three paths.
        let (paths, following) = match self.protocol {
            Protocol::Testlib => ([input, output.into(), answer], 0),
            Protocol::Kattis => ([input, answer, feedback], self.program.arguments),
            Protocol::Cms => ([input, answer, output.into()], self.program.arguments),
        };
        let place = launch.command.words.len() - following;
        launch.command.words.splice(place..place, paths);
        (launch.command.words).extend(terms.checker_arguments.iter().map(Into::into));
        Ok(launch)
    }

    fn judgement(&self, facts: &Facts, folder: &Path, given: Given<'_>) -> Judgement {
        let feedback = Content::file(folder.join("judgemessage.txt"));
        let feedback = feedback.head(4096).unwrap_or_default();
        self.protocol.judgement(
            &self.title,
            &report(facts, &feedback, folder),
            given.terms.full_points,
        )
    }
}

fn report<'a>(facts: &'a Facts, feedback: &'a [u8], folder: &Path) -> Report<'a> {
    Report {
        end: facts.end,
        stdout: match &facts.stdout {
            Stdout::Short(bytes) => bytes,
            Stdout::Spilled => &[],
        },
        stderr: &facts.stderr,
        feedback,
        score_files: ["score.txt", "score_multiplier.txt"].map(|name| {
            let file = Content::file(folder.join(name));
            Some(file.head(256).ok()?.into_owned())
        }),
        wants_another_pass: folder.join("nextpass.in").exists(),
    }
}

/// Whether it crashed in a way that a bad output can cause.
fn may_be_caused_by_output(facts: &Facts) -> bool {
    Crash::of(facts.end, &facts.stderr).is_some_and(|crash| crash != Crash::OwnBug)
}
