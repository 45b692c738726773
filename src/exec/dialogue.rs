//! Runs a solution and an interactor, each reading what the other writes.
//!
//! All data is relayed through this process. This gives us a transcript, and neither side is killed
//! by a closed pipe. The interactor also sees the end of its input only after it has handled all of
//! the solution's output. So the result does not depend on which side exits first.

use std::io::{self, PipeWriter, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, Builder};
use std::time::Duration;

use super::{Cap, End, Error, Facts, Launch, Runner};
use crate::mutex::lock;

const MAX_TRANSCRIPT_BYTES: usize = 1 << 20;
/// The interactor counts as waiting for input if it is asleep at this many checks in a row.
const IDLE_CHECKS: u32 = 4;

pub struct Dialogue {
    pub solution: Facts,
    pub interactor: Facts,
    /// Whether the interactor was still waiting for input after the solution's output had ended.
    pub was_left_waiting: bool,
    /// Lines from the solution begin with `> `, and lines to it with `< `.
    pub transcript: Vec<u8>,
}

impl Dialogue {
    /// What the solution wrote after the interactor's last line.
    pub fn last_reply(&self) -> Vec<u8> {
        let lines = self.transcript.split_inclusive(|&byte| byte == b'\n').rev();
        let mut reply: Vec<&[u8]> = lines.map_while(|line| line.strip_prefix(b"> ")).collect();
        reply.reverse();
        reply.concat()
    }
}

/// `accepts` tells from the way the interactor ended whether it accepted the solution. If it did,
/// the solution runs until it exits. Otherwise the solution is stopped.
pub fn run_dialogue(
    solution: (&mut Runner, &Launch),
    interactor: (&mut Runner, &Launch),
    accepts: &(dyn Fn(End) -> bool + Sync),
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Dialogue, Error> {
    loop {
        let (solution, interactor) = (
            (&mut *solution.0, solution.1),
            (&mut *interactor.0, interactor.1),
        );
        match try_dialogue(solution, interactor, accepts, cancelled) {
            Err(Error::NotWarm) => {}
            result => return result,
        }
    }
}

fn try_dialogue(
    solution: (&mut Runner, &Launch),
    interactor: (&mut Runner, &Launch),
    accepts: &(dyn Fn(End) -> bool + Sync),
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Dialogue, Error> {
    let limit = solution.1.caps.output.0;
    let (to_interactor, from_interactor, running) = interactor.0.start(interactor.1)?;
    let (solution_runner, launch) = solution;
    let (to_solution, from_solution, _) = solution_runner
        .start(launch)
        .inspect_err(|_| interactor.0.close())?;
    let transcript = &Mutex::new(Transcript::default());
    let [interactor_ended, is_rejected, is_flooded] = &[false; 3].map(AtomicBool::new);
    let (solution, interactor, was_left_waiting) = thread::scope(|scope| {
        let solution = &mut *solution_runner;
        let downstream = move || relay(from_interactor, &to_solution, b'<', u64::MAX, transcript);
        let upstream = move || {
            let is_too_long = relay(from_solution, &to_interactor, b'>', limit, transcript);
            is_flooded.store(is_too_long, Relaxed);
            let mut idle_checks = 0;
            while idle_checks < IDLE_CHECKS && !interactor_ended.load(Relaxed) {
                thread::sleep(Duration::from_micros(500));
                let is_waiting = running.is_waiting(&to_interactor);
                idle_checks = if is_waiting { idle_checks + 1 } else { 0 };
            }
            idle_checks == IDLE_CHECKS
        };
        let follow_solution =
            move || solution.wait(launch, cancelled, &|| is_rejected.load(Relaxed));
        let threads = Builder::new()
            .spawn_scoped(scope, follow_solution)
            .and_then(|solution| {
                Builder::new().spawn_scoped(scope, downstream)?;
                Ok((solution, Builder::new().spawn_scoped(scope, upstream)?))
            });
        let facts = (interactor.0).wait(interactor.1, cancelled, &|| threads.is_err());
        let is_accepted = facts.as_ref().is_ok_and(|facts| accepts(facts.end));
        is_rejected.store(threads.is_err() || !is_accepted, Relaxed);
        interactor_ended.store(true, Relaxed);
        threads.map(|(solution, upstream)| (solution.join(), facts, upstream.join()))
    })
    .map_err(Error::Refused)
    .inspect_err(|_| solution_runner.close())?;
    let lost = |_| Error::Lost(io::Error::other("a relay panicked"));
    let (mut solution, interactor) = (solution.map_err(lost)??, interactor?);
    if is_flooded.load(Relaxed) {
        solution.end = End::Stopped(Cap::Stdout);
    }
    Ok(Dialogue {
        solution,
        interactor,
        was_left_waiting: was_left_waiting.map_err(lost)?,
        transcript: std::mem::take(&mut lock(transcript).text),
    })
}

/// Copies until the stream ends or exceeds `limit` bytes. Returns whether it exceeded the limit.
fn relay(
    mut from: impl Read,
    mut to: &PipeWriter,
    mark: u8,
    limit: u64,
    transcript: &Mutex<Transcript>,
) -> bool {
    let mut buffer = vec![0; 64 << 10];
    let mut total = 0;
    while total <= limit {
        match from.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return false,
            Ok(length) => {
                total += length as u64;
                lock(transcript).add(mark, &buffer[..length]);
                // The other side may have exited. Its `Facts` will report that.
                let _ = to.write_all(&buffer[..length]);
            }
        }
    }
    true
}

#[derive(Default)]
struct Transcript {
    text: Vec<u8>,
    /// The mark of the side that has started a line and not yet finished it.
    open_line: Option<u8>,
}

impl Transcript {
    fn add(&mut self, mark: u8, bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.text.len() >= MAX_TRANSCRIPT_BYTES {
                return;
            }
            if self.open_line != Some(mark) {
                self.text.extend(self.open_line.map(|_| b'\n'));
                self.text.extend([mark, b' ']);
            }
            self.text.extend_from_slice(line);
            self.open_line = (!line.ends_with(b"\n")).then_some(mark);
        }
    }
}
