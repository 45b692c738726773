//! One run of one program on one case, and the ruling on it.

use super::contestant::{self, Contestant, Run, Runner};
use super::floor::Cancelled;
use super::judge::{Judge, Prepared};
use super::station::Booth;
use super::verdict::{self, Ruling};
use super::{AnswerFiles, Halt, content};
use crate::exec::{self, Caps, CommandLine, Launch, Sink, Start};
use crate::model::{ByteSize, Content, Limits, NamedFiles, Verdict, text};

const OUTPUT_LIMIT: ByteSize = ByteSize::mb(64);

/// One run with its verdict.
pub struct Trial {
    pub run: Run,
    pub ruling: Ruling,
    pub start: Start,
}

/// How a program is run.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub limits: Limits,
    pub start: Start,
    pub care: Care,
    /// Instead of the run's own.
    pub io: Option<&'a NamedFiles>,
}

/// What is done to tell a slow program from a busy machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    None,
    /// It may go half as far again past its time, to show how close it came.
    Grace,
    /// No other program runs meanwhile.
    Alone,
}

impl Terms<'_> {
    pub fn new(limits: Limits, start: Start) -> Self {
        Self {
            limits,
            start,
            care: Care::None,
            io: None,
        }
    }
}

impl Judge<'_> {
    pub fn trial(
        &mut self,
        contestant: &Contestant,
        case: &Prepared,
        terms: Terms<'_>,
    ) -> Result<Trial, Halt> {
        let program = contestant.program();
        let command = program.map(|program| match (terms.start, &program.warm) {
            (Start::Warm, Some(server)) => server,
            _ => &program.command,
        });
        let mut trial = self.trial_of(contestant, command, case, terms)?;
        if !trial.ruling.verdict.failed() {
            return Ok(trial);
        }
        if let Some(roomy) = program.and_then(|program| program.roomy.as_ref())
            && verdict::was_refused_memory(&trial.run.stderr)
        {
            trial = self.trial_of(contestant, Some(roomy), case, terms)?;
        }
        // Without a low limit, a program that is refused has asked for too much.
        let stderr = String::from_utf8_lossy(&trial.run.stderr);
        match exec::shortage_in(&stderr) {
            Some(line) if trial.ruling.verdict.failed() && !exec::low_ulimits().is_empty() => {
                let (line, remedy) = (text::quote(line.as_bytes(), 160), exec::shortage_remedy());
                Err(Halt::Mishap(format!(
                    "this machine cannot run {} now: {line}; {remedy}",
                    contestant.name
                )))
            }
            _ => Ok(trial),
        }
    }

    fn trial_of(
        &mut self,
        contestant: &Contestant,
        command: Option<&CommandLine>,
        case: &Prepared,
        terms: Terms<'_>,
    ) -> Result<Trial, Halt> {
        let (jury, is_reference) = (&self.engine.jury, contestant.gives_answers);
        let answer_length = case
            .answer
            .as_ref()
            .map(content::length)
            .transpose()?
            .unwrap_or(0);
        let output_limit = match jury.output_limit {
            _ if is_reference => ByteSize::mb(1024),
            limit => limit.unwrap_or(OUTPUT_LIMIT.max(ByteSize(2 * answer_length))),
        };
        let (run, talk) = match (&contestant.runner, command) {
            (Runner::Program(program), Some(command)) => program.run(command, |command| {
                self.run(contestant, command, case, terms, output_limit)
            })?,
            (Runner::Function(solve), _) => {
                let input = content::head(&case.input, usize::MAX)?;
                (contestant::call(solve, &input), None)
            }
            _ => return Err(Halt::Fatal(format!("{} is not built", contestant.name))),
        };
        let ruling = match talk.or_else(|| verdict::fault(&run, terms.limits, output_limit)) {
            Some(ruling) if ruling.verdict.failed() || jury.checker.is_none() => ruling,
            _ if is_reference => Ruling::new(Verdict::Ran, ""),
            _ => self.check(case, &run.output)?,
        };
        Ok(Trial {
            run,
            ruling,
            start: terms.start,
        })
    }

    /// Rules on an output.
    pub fn check(&mut self, case: &Prepared, output: &Content) -> Result<Ruling, Halt> {
        let jury = &self.engine.jury;
        let answer = case.answer.as_ref();
        let checker = jury.checker.as_ref().filter(|_| {
            answer.is_some()
                || (jury.answer_files == AnswerFiles::Absent && jury.reference.is_none())
        });
        Ok(match (checker, answer) {
            (Some(checker), _) => checker.check(
                &mut self.station.jury,
                (&case.input, answer),
                output,
                self.cancelled,
            )?,
            (None, None) => Ruling::new(Verdict::Ran, ""),
            (None, Some(answer)) => match jury
                .comparison
                .difference(content::open(answer)?, content::open(output)?)?
            {
                Some(difference) => Ruling::new(Verdict::Wa, difference.to_string()),
                None => Ruling::new(Verdict::Ac, ""),
            },
        })
    }

    /// A dialogue with the interactor comes with its ruling.
    fn run(
        &mut self,
        contestant: &Contestant,
        command: &CommandLine,
        case: &Prepared,
        terms: Terms<'_>,
        output: ByteSize,
    ) -> Result<(Run, Option<Ruling>), Halt> {
        let Terms { limits, start, .. } = terms;
        let stdout = contestant
            .program()
            .map_or(Sink::File, |program| program.pipe.sink(case.small));
        let renews_server = start == Start::Warm && contestant.renewal.is_due();
        let caps = Caps {
            cpu: if terms.care == Care::Grace {
                limits.time * 3 / 2
            } else {
                limits.time
            },
            wall: limits.wall_cap(),
            memory: limits.memory,
            output,
            stack: Some(limits.memory),
        };
        let jury = &self.engine.jury;
        let launch = |booth: &mut Booth| {
            let launch = booth.launch(command, start, caps)?;
            Ok(Launch {
                stdout: stdout.clone(),
                renews_server,
                ..launch
            })
        };
        let mut run = |cancelled: Cancelled<'_>| {
            let Some(interactor) = jury
                .interactor
                .as_ref()
                .filter(|_| !contestant.gives_answers)
            else {
                let (booth, io) = (&mut self.station.contestant, terms.io.or(jury.io.as_ref()));
                let launch = launch(booth)?;
                return Ok((booth.run(launch, &case.input, io, cancelled)?, None));
            };
            let (run, ruling) = interactor.interact(
                self.station,
                launch,
                (&case.input, case.answer.as_ref()),
                limits,
                cancelled,
            )?;
            Ok((run, Some(ruling)))
        };
        match terms.care == Care::Alone {
            true => self.engine.floor.alone(|| run(self.cancelled)),
            false => self.engine.floor.shared(self.cancelled, run),
        }
    }
}
