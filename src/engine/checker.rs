//! Runs checkers and interactors.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::contestant::Run;
use super::death::Death;
use super::floor::Cancelled;
use super::protocol::{self, Protocol, Report};
use super::station::{Booth, Station};
use super::verdict::{self, Ruling};
use super::{Halt, content};
use crate::exec::{self, Cap, Caps, CommandLine, End, Facts, Launch, Start, Stdout};
use crate::model::{ByteSize, Content, Limits, Verdict, text};
use crate::toolchain::Program;

/// Outputs that are right in no ordinary problem.
const NONSENSE: [(&str, &str); 2] = [("an empty", ""), ("a garbled", "?garbled? -987654321 ?\n")];
/// A checker may loop on nonsense, which shows well enough that it does not accept it.
const NONSENSE_TIME: Duration = Duration::from_secs(2);

/// A case's input, and its answer if it has one.
pub type Files<'a> = (&'a Content, Option<&'a Content>);

/// A checker or an interactor.
pub struct Referee {
    /// As messages call it: `the checker check.cpp`.
    pub title: String,
    program: Program,
    protocol: Protocol,
    was_tried_on_nonsense: AtomicBool,
}

impl Referee {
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
        booth: &mut Booth,
        files: Files<'_>,
        output: &Content,
        cancelled: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let (facts, folder) = self.run(booth, files, output, Self::LIMITS.time, cancelled)?;
        let mut ruling = self.ruling(&facts, &folder);
        if may_be_provoked(&facts) {
            let cause = match content::excerpt(output)?.as_str() {
                "" => "the output is empty".to_owned(),
                excerpt => format!("the output is `{excerpt}`"),
            };
            ruling.detail = format!("{cause}; {}", ruling.detail);
        }
        Ok(ruling)
    }

    /// Runs a solution against this interactor. The run's output is what a testlib interactor
    /// leaves for a checker.
    pub fn interact(
        &self,
        station: &mut Station,
        solution: impl Fn(&mut Booth) -> Result<Launch, Halt>,
        files: Files<'_>,
        limits: Limits,
        cancelled: Cancelled<'_>,
    ) -> Result<(Run, Ruling), Halt> {
        let (dialogue, caps, folder) = self.program.run(&self.program.command, |command| {
            let solution = solution(&mut station.contestant)?;
            let (caps, time) = (solution.caps, Self::LIMITS.time);
            let mut launch =
                self.launch(&mut station.jury, command, files, "output".as_ref(), time)?;
            launch.caps.wall += caps.wall;
            let folder = PathBuf::from(&launch.folder);
            let dialogue = exec::converse(
                (&mut station.contestant.launcher, solution),
                (&mut station.jury.launcher, launch),
                &|end| self.protocol.accepts(end),
                cancelled,
            )?;
            Ok::<_, Halt>((dialogue, caps, folder))
        })?;
        let mut ruling = self.ruling(&dialogue.interactor, &folder);
        if may_be_provoked(&dialogue.interactor) {
            let cause = match dialogue.last_reply().as_slice() {
                [] if dialogue.was_left_waiting => {
                    "the solution ended without a reply; ".to_owned()
                }
                [] => String::new(),
                reply => format!("the solution replied `{}`; ", text::excerpt(reply)),
            };
            ruling.detail.insert_str(0, &cause);
        }
        let end = dialogue.solution.end;
        let mut run = station.contestant.collect(dialogue.solution)?;
        run.transcript = dialogue.transcript;
        if folder.join("output").is_file() {
            run.output = station.jury.take(&folder.join("output"))?;
        }
        // What happens to a solution after it was rejected is only a consequence.
        let is_consequence = end == End::Stopped(Cap::Asked)
            || (ruling.verdict.failed() && !dialogue.was_left_waiting);
        let mut fault = verdict::fault(&run, limits, caps.output).filter(|_| !is_consequence);
        if let (Some(fault), End::Stopped(Cap::Wall)) = (&mut fault, end) {
            fault.detail += "; does the solution flush its output after each line?";
        }
        Ok((run, fault.unwrap_or(ruling)))
    }

    /// A warning if it accepts nonsense on this case. Only the first call tries that.
    pub fn doubt(
        &self,
        booth: &mut Booth,
        files: Files<'_>,
        is_interactor: bool,
    ) -> Result<Option<String>, Halt> {
        if self.was_tried_on_nonsense.swap(true, Ordering::Relaxed) {
            return Ok(None);
        }
        for (kind, output) in NONSENSE {
            let output = Content::from(output.as_bytes().to_vec());
            let (facts, folder) = match is_interactor {
                true => self.run_on_stdin(booth, files, &output)?,
                false => self.run(booth, files, &output, NONSENSE_TIME, &|| false)?,
            };
            if self.ruling(&facts, &folder).verdict != Verdict::Ac {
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
        booth: &mut Booth,
        files: Files<'_>,
        output: &Content,
        time: Duration,
        cancelled: Cancelled<'_>,
    ) -> Result<(Facts, PathBuf), Halt> {
        let output = booth.place("output", output)?;
        self.program.run(&self.program.command, |command| {
            let mut launch = self.launch(booth, command, files, &output, time)?;
            launch.stdin = (self.protocol == Protocol::Kattis).then(|| output.clone().into());
            Ok((
                booth.launcher.run(&launch, cancelled)?,
                launch.folder.into(),
            ))
        })
    }

    /// Runs it as an interactor, on replies that are written beforehand.
    fn run_on_stdin(
        &self,
        booth: &mut Booth,
        files: Files<'_>,
        replies: &Content,
    ) -> Result<(Facts, PathBuf), Halt> {
        self.program.run(&self.program.command, |command| {
            let mut launch =
                self.launch(booth, command, files, "output".as_ref(), NONSENSE_TIME)?;
            launch.stdin = Some(booth.place("output", replies)?.into());
            launch.caps.output = ByteSize::mb(16);
            Ok((
                booth.launcher.run(&launch, &|| false)?,
                launch.folder.into(),
            ))
        })
    }

    fn launch(
        &self,
        booth: &mut Booth,
        command: &CommandLine,
        (input, answer): Files<'_>,
        output: &Path,
        time: Duration,
    ) -> Result<Launch, Halt> {
        let caps = Caps {
            cpu: time,
            wall: time,
            memory: Self::LIMITS.memory,
            output: ByteSize::mb(1024),
            stack: Some(ByteSize::mb(256)),
        };
        let mut launch = booth.launch(command, Start::Cold, caps)?;
        launch.stdout = exec::Sink::Pipe;
        let input: OsString = booth.place("input", input)?.into();
        let answer: OsString = booth
            .place("answer", answer.unwrap_or(&Vec::new().into()))?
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
        Ok(launch)
    }

    fn ruling(&self, facts: &Facts, folder: &Path) -> Ruling {
        let feedback = Content::file(folder.join("judgemessage.txt"));
        let feedback = content::head(&feedback, 4096).unwrap_or_default();
        self.protocol
            .ruling(&self.title, &report(facts, &feedback, folder))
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
        wants_another_pass: folder.join("nextpass.in").exists(),
    }
}

/// Whether it died in a way that the solution's output can cause.
fn may_be_provoked(facts: &Facts) -> bool {
    Death::of(facts.end, &facts.stderr).is_some_and(|death| death != Death::OwnFault)
}
