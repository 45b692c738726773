//! Sends a request to the validator, and reads its events.

use std::time::Duration;

use super::wire::{Call, Event, Failure, MAGIC, Reached, Read, Request, SiteId};
use crate::model::text;

/// The rule of an assertion, a crash or an exit code. Its place in the source is not known.
const UNKNOWN_RULE: u64 = 2;
/// A request that allows more work than this is for a large input.
const SMALL_WORK: u64 = 4 << 20;
const SMALL_TIME: Duration = Duration::from_secs(1);
const LARGE_TIME: Duration = Duration::from_secs(5);

pub struct Answer {
    pub output: Vec<u8>,
    pub outcome: Outcome,
}

pub enum Outcome {
    Accepted,
    /// By an exit code or a crash.
    Rejected(String),
    OverLimit(String),
}

/// Takes stdin and a limit on CPU time. An error means that no later run would work either.
pub type Run = Box<dyn Fn(Vec<u8>, Duration) -> Result<Answer, String> + Send + Sync>;

pub struct Validator {
    pub name: String,
    pub run: Run,
}

/// What one run did.
#[derive(Default)]
pub struct Trace {
    pub text: Vec<u8>,
    pub calls: Vec<(SiteId, Call)>,
    pub reads: Vec<Read>,
    pub failures: Vec<Failure>,
    pub reached: Vec<Reached>,
    /// Whether the validator came to its end, maybe with broken rules.
    pub is_complete: bool,
    pub is_over_limit: bool,
}

impl Trace {
    pub fn is_valid(&self) -> bool {
        self.failures.is_empty()
    }

    pub fn breaks(&self, rule: u64) -> bool {
        self.failures.iter().any(|failure| failure.rule == rule)
    }

    /// Whether the read at this index is the first on its line.
    pub fn starts_line(&self, index: usize) -> bool {
        let Some(before) = index.checked_sub(1).map(|it| self.reads[it].span().end) else {
            return true;
        };
        let gap = self.text.get(before..self.reads[index].span().start);
        gap.is_some_and(|gap| gap.contains(&b'\n'))
    }

    /// The reads after the one at `index`, until its site reads again.
    pub fn after(&self, index: usize) -> &[Read] {
        let (site, rest) = (self.reads[index].site, &self.reads[index + 1..]);
        let end = rest.iter().position(|read| read.site == site);
        &rest[..end.unwrap_or(rest.len())]
    }

    /// A validator that was stopped may have sent only a part of its events.
    fn add_events(&mut self, output: &[u8]) {
        let start = memchr::memmem::find(output, MAGIC);
        let mut rest = start.map_or(&[][..], |start| &output[start + MAGIC.len()..]);
        while let Ok((event, later)) = postcard::take_from_bytes(rest) {
            rest = later;
            match event {
                Event::Site(site, call) => self.calls.push((site, call)),
                Event::Read(read) => self.reads.push(read),
                Event::Text(text) => self.text.extend(text),
                Event::Failure(failure) => self.failures.push(failure),
                Event::Reached(reached) => self.reached.push(reached),
                Event::End => self.is_complete = true,
            }
        }
    }
}

impl Validator {
    pub(super) fn run(&self, request: &Request) -> Result<Trace, String> {
        let bytes = postcard::to_extend(request, MAGIC.to_vec()).map_err(|it| it.to_string())?;
        let is_small = request.max_work <= SMALL_WORK;
        let answer = (self.run)(bytes, if is_small { SMALL_TIME } else { LARGE_TIME })?;
        let mut trace = Trace::default();
        if let super::wire::Mode::Read = request.mode {
            trace.text.clone_from(&request.draft);
        }
        trace.add_events(&answer.output);
        let len = trace.text.len();
        trace.reads.retain(|read| read.span().end <= len);
        trace.is_over_limit = matches!(answer.outcome, Outcome::OverLimit(_));
        let cause = match answer.outcome {
            Outcome::Accepted if trace.is_complete => return Ok(trace),
            Outcome::Accepted => "it ends without reading through `inf`".to_owned(),
            Outcome::Rejected(cause) | Outcome::OverLimit(cause) => cause,
        };
        if trace.failures.is_empty() {
            trace.failures.push(Failure {
                rule: UNKNOWN_RULE,
                line: 0,
                at: len,
                reads: trace.reads.len(),
                message: cause.into(),
            });
        }
        Ok(trace)
    }

    /// Such as `validator.cpp:12: N must be even`.
    pub(super) fn describe(&self, failure: &Failure) -> String {
        let message = text::quote(&failure.message, 200);
        match failure.line {
            0 => format!("{}: {message}", self.name),
            line => format!("{}:{line}: {message}", self.name),
        }
    }
}
