//! A user's own generator or validator.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::contestant::{Finish, Run};
use super::station::Booth;
use super::{Halt, content, verdict};
use crate::exec::{self, Caps, End, Start};
use crate::model::text::{self, BYTE_ORDER_MARK};
use crate::model::{ByteSize, Limits};
use crate::mutex::lock;
use crate::problems::{self, Candidates, Flaw, InputError, Rules};
use crate::toolchain::Program;

/// Any thread may call it.
pub struct Tool {
    name: String,
    program: Program,
    idle: Mutex<Vec<Booth>>,
}

impl Tool {
    pub const LIMITS: Limits = Limits {
        time: Duration::from_secs(10),
        memory: ByteSize::mb(2048),
    };
    const OUTPUT: ByteSize = ByteSize::mb(256);

    pub fn new(name: String, program: Program) -> Self {
        Self {
            name,
            program,
            idle: Mutex::default(),
        }
    }

    fn run(&self, arguments: &[String], input: &[u8]) -> Result<Run, Halt> {
        let mut booth = lock(&self.idle).pop().unwrap_or_default();
        let Limits { time, memory } = Self::LIMITS;
        let caps = Caps {
            cpu: time,
            wall: time,
            memory,
            output: Self::OUTPUT,
            stack: Some(ByteSize::mb(256)),
        };
        let mut launch = booth.launch(&self.program.command, Start::Cold, caps)?;
        launch
            .command
            .words
            .extend(arguments.iter().map(Into::into));
        let run = booth.run(launch, &input.to_vec().into(), None, &|| false);
        lock(&self.idle).push(booth);
        run
    }

    /// It gets the seed as its first argument, and the size, if there is one, as its second.
    pub fn generate(&self, n: Option<usize>, seed: u64) -> Result<Vec<u8>, String> {
        let arguments: Vec<String> = [seed.to_string()]
            .into_iter()
            .chain(n.map(|n| n.to_string()))
            .collect();
        let run = self.run(&arguments, &[]).map_err(|halt| halt.to_string())?;
        match verdict::fault(&run, Self::LIMITS, Self::OUTPUT) {
            Some(fault) => Err(format!(
                "got {} with the arguments `{}`: {}",
                fault.verdict,
                arguments.join(" "),
                fault.detail
            )),
            None => content::head(&run.output, usize::MAX)
                .map(Vec::from)
                .map_err(|error| error.to_string()),
        }
    }

    /// What is wrong with the way that a generator uses its seed.
    pub fn seed_fault(&self, n: Option<usize>) -> Option<String> {
        let name = &self.name;
        let outputs = [1, 2, 12_345, 987_654_321, 1].map(|seed| self.generate(n, seed).ok());
        if outputs.iter().any(Option::is_none) {
            None
        } else if outputs[0] != outputs[4] {
            Some(format!(
                "{name} is not repeatable: one seed gave two inputs. Seed it from its first argument, not the clock; a failing input is saved all the same"
            ))
        } else if outputs.iter().collect::<HashSet<_>>().len() == 1 {
            Some(format!(
                "{name} ignores its seed: four seeds gave one input. Seed it from its first argument, not a constant or the clock"
            ))
        } else {
            None
        }
    }

    /// A validator reads the input on stdin, and accepts it by exit code 0, or Kattis's 42.
    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        let (flaw, reason) = match self.run(&[], input) {
            Ok(Run {
                finish: Finish::Process(End::Exited(0 | 42)),
                ..
            }) => return Ok(()),
            Ok(run) => {
                let fault = verdict::fault(&run, Self::LIMITS, Self::OUTPUT);
                let detail = fault.map(|fault| fault.detail).unwrap_or_default();
                (
                    if rejects(&run) {
                        Flaw::Content
                    } else {
                        Flaw::Unchecked
                    },
                    detail,
                )
            }
            Err(halt) => (Flaw::Unchecked, halt.to_string()),
        };
        let deed = if flaw == Flaw::Content {
            "rejects it"
        } else {
            "broke on it"
        };
        let reason = text::quote(reason.as_bytes(), 200);
        Err(InputError {
            line: None,
            rule: format!("the validator {} {deed}: {reason}", self.name),
            flaw,
        })
    }
}

/// Whether a validator that failed meant to. An exit code, a failed assertion and an exception
/// from parsing all say no, but a crash, or a fault in its own source, says nothing of the input.
fn rejects(run: &Run) -> bool {
    const OWN_FAULTS: [&str; 5] = [
        "ModuleNotFoundError",
        "ImportError",
        "NameError",
        "ReferenceError",
        "Cannot find module",
    ];
    let stderr = String::from_utf8_lossy(&run.stderr);
    match run.finish {
        Finish::Process(End::Exited(code)) => {
            ![126, 127].contains(&code) && !OWN_FAULTS.iter().any(|words| stderr.contains(words))
        }
        Finish::Process(End::Signalled(signal)) => exec::signal_name(signal).contains("ABRT"),
        _ => false,
    }
}

/// The rules of a validator, on top of a problem's own if it has any.
pub struct Validated {
    pub validator: Arc<Tool>,
    pub inner: Option<Arc<dyn Rules>>,
}

impl Rules for Validated {
    fn normalize(&self, input: &[u8]) -> Result<Vec<u8>, InputError> {
        let tidy = match &self.inner {
            Some(inner) => inner.normalize(input)?,
            None => {
                let lines = input
                    .strip_prefix(BYTE_ORDER_MARK)
                    .unwrap_or(input)
                    .trim_ascii_end()
                    .split(|&byte| byte == b'\n');
                lines
                    .flat_map(|line| line.trim_ascii_end().iter().chain(b"\n"))
                    .copied()
                    .collect()
            }
        };
        self.validator.validate(&tidy).map(|()| tidy)
    }

    fn candidates(&self, input: &[u8], first: usize) -> Candidates {
        match &self.inner {
            Some(inner) => inner.candidates(input, first),
            None => Box::new(problems::cuts(input, first)),
        }
    }

    fn admits(&self, candidate: &[u8]) -> bool {
        self.validator.validate(candidate).is_ok()
    }

    fn picture(&self, input: &[u8]) -> Option<String> {
        self.inner.as_ref()?.picture(input)
    }
}
