//! Runs a program in a job object: collects its output, and notices when it ends or exceeds a cap.

use std::fs::File;
use std::io::{self, PipeWriter, Read};
use std::os::windows::io::AsRawHandle;
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::Storage::FileSystem::FlushFileBuffers;

use super::exception;
use super::job::{Job, TERMINATED};
use super::pipe::{Reader, pipe};
use super::process::Process;
use crate::exec::capture::{Capture, Stream};
use crate::exec::usage::Usage;
use crate::exec::{Cap, End, Error, Facts, Launch, interrupted, no_sandbox};
use crate::mutex::lock;

/// The system rounds this up to its clock's tick.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// CPU time advances in ticks of 15.6 ms, so a program must be watched for longer than that to
/// count as idle.
const MIN_IDLE_TIME: Duration = Duration::from_millis(25);
/// How long to wait for a killed process to release its files.
const MAX_EXIT_TIME: Duration = Duration::from_secs(10);

/// Runs one program at a time.
#[derive(Default)]
pub struct Launcher {
    started: Option<Run>,
}

impl Launcher {
    /// Runs a program until it ends, is `cancelled` or is interrupted. In every case, none of its
    /// processes is left running.
    pub fn run(&mut self, launch: &Launch, cancelled: &dyn Fn() -> bool) -> Result<Facts, Error> {
        if interrupted() || cancelled() {
            return Err(Error::Cancelled);
        }
        let start = || {
            let stdin = match &launch.stdin {
                Some(path) => File::open(path)?.into(),
                None => Stdio::null(),
            };
            let (from, stdout) = pipe()?;
            let mut run = Run::start(launch, stdin, stdout)?;
            run.pipes.push((Stream::Stdout, from));
            Ok(run)
        };
        self.started = Some(start().map_err(|error| failed(launch, &error))?);
        self.wait(cancelled, &|| false)
    }

    /// Starts a program, and returns the pipes to its stdin and from its stdout.
    pub(in crate::exec) fn start(
        &mut self,
        launch: Launch,
    ) -> Result<(PipeWriter, Reader, Running), Error> {
        let (stdin, to) = pipe().map_err(Error::Lost)?;
        let (from, stdout) = pipe().map_err(Error::Lost)?;
        let run =
            Run::start(&launch, stdin.0.into(), stdout).map_err(|error| failed(&launch, &error))?;
        Ok((to, from, self.started.insert(run).program.clone()))
    }

    /// Waits for the program. If `should_stop` becomes true, the program is stopped, and its facts
    /// are still returned.
    pub(in crate::exec) fn wait(
        &mut self,
        cancelled: &dyn Fn() -> bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Facts, Error> {
        let mut run = self.started.take().ok_or(Error::Cancelled)?;
        let is_cancelled = || interrupted() || cancelled();
        let facts = run.finish(&|| is_cancelled() || should_stop());
        let facts = facts.map_err(|error| failed(&run.launch, &error))?;
        // Ctrl-Break also reaches the program, and may reach it before it reaches us.
        let is_from_console = facts.end == End::Signalled(STATUS_CONTROL_C_EXIT);
        if is_from_console {
            thread::sleep(Duration::from_millis(100));
        }
        match (is_from_console || facts.end == End::Stopped(Cap::Asked)) && is_cancelled() {
            true => Err(Error::Cancelled),
            false => Ok(facts),
        }
    }

    pub(in crate::exec) fn close(&mut self) {
        let _ = self.wait(&|| true, &|| true);
    }
}

fn failed(launch: &Launch, cause: &io::Error) -> Error {
    Error::Failed {
        program: launch.command.words.iter().take(1).collect(),
        cause: cause.to_string(),
    }
}

#[derive(Clone)]
pub struct Running {
    job: Arc<Job>,
    first: Arc<Process>,
}

impl Running {
    /// The CPU time of all its processes so far, and the peak memory of the first.
    pub(super) fn usage(&self) -> io::Result<Usage> {
        Ok(Usage {
            cpu: self.job.cpu_time()?,
            memory: self.first.peak_memory(),
        })
    }

    /// Waits until the program has read all of its `stdin`, and returns whether it then stays idle.
    pub fn is_waiting(&self, stdin: &PipeWriter) -> bool {
        // SAFETY: the handle is open.
        unsafe { FlushFileBuffers(stdin.as_raw_handle()) };
        let before = self.job.cpu_time().ok();
        !self.first.ends_within(MIN_IDLE_TIME) && self.job.cpu_time().ok() == before
    }
}

struct Run {
    launch: Launch,
    program: Running,
    /// The other processes of the job that were alive at the last poll.
    others: Vec<Process>,
    pipes: Vec<(Stream, Reader)>,
    peak: Usage,
    started: Instant,
}

impl Run {
    fn start(launch: &Launch, stdin: Stdio, stdout: PipeWriter) -> io::Result<Self> {
        let mut command = no_sandbox::command(launch)?;
        let (from, stderr) = pipe()?;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let job = Arc::new(Job::new()?);
        let first = Arc::new(Process::spawn(command, &job)?);
        Ok(Self {
            launch: launch.clone(),
            program: Running { job, first },
            others: Vec::new(),
            pipes: vec![(Stream::Stderr, from)],
            peak: Usage::default(),
            // A virus scanner may delay the spawn for seconds, which must not count as the
            // program's time.
            started: Instant::now(),
        })
    }

    fn finish(&mut self, should_stop: &dyn Fn() -> bool) -> io::Result<Facts> {
        let launch = self.launch.clone();
        let capture = Mutex::new(Capture::new(&launch));
        let (cap, wall) = thread::scope(|scope| {
            let capture = &capture;
            let pipes = self.pipes.drain(..);
            let readers: Vec<_> = pipes
                .map(|(stream, pipe)| {
                    scope.spawn(move || read(pipe, |bytes| lock(capture).accept(stream, bytes)))
                })
                .collect();
            let cap = self.follow(capture, should_stop);
            let wall = self.started.elapsed();
            // This also closes the pipes, which ends the readers.
            self.end_tree();
            for reader in readers {
                reader
                    .join()
                    .map_err(|_| io::Error::other("a reader panicked"))??;
            }
            io::Result::Ok((cap?, wall))
        })?;
        self.measure()?;
        let capture = capture.into_inner().unwrap_or_else(PoisonError::into_inner);
        let code = self.program.first.exit_code()?;
        // A program's pipes close before it counts as ended. So it may already have exited by
        // itself when we were asked to stop it.
        let cap = cap.filter(|&cap| cap != Cap::Asked || code == TERMINATED);
        let end = cap.map_or(exception::end_of(code), End::Stopped);
        capture.finish(end, self.peak, wall)
    }

    /// Waits until the program ends or exceeds a cap.
    fn follow(
        &mut self,
        capture: &Mutex<Capture<'_>>,
        should_stop: &dyn Fn() -> bool,
    ) -> io::Result<Option<Cap>> {
        let caps = self.launch.caps;
        // Windows cannot limit the size of one file. So the total that a process writes is limited
        // to three times the cap: for stdout, stderr and one file.
        let max_written = caps.output.0.saturating_mul(3);
        while !self.program.first.ends_within(POLL_INTERVAL) {
            self.find_new_processes();
            self.measure()?;
            let has_flooded = self
                .processes()
                .any(|process| process.written().0 > max_written);
            let cap = lock(capture)
                .overflow()
                .or(has_flooded.then_some(Cap::File))
                .or(self
                    .peak
                    .exceeded_cap(caps, self.started.elapsed(), Duration::default))
                .or(should_stop().then_some(Cap::Asked));
            if cap.is_some() {
                return Ok(cap);
            }
            self.others
                .retain(|process| !process.ends_within(Duration::ZERO));
        }
        Ok(None)
    }

    fn processes(&self) -> impl Iterator<Item = &Process> {
        self.others.iter().chain([&*self.program.first])
    }

    fn find_new_processes(&mut self) {
        for id in self.program.job.members() {
            if self.processes().all(|known| known.id != id) {
                self.others.extend(Process::open(id, &self.program.job));
            }
        }
    }

    fn measure(&mut self) -> io::Result<()> {
        let memory = self.processes().map(Process::peak_memory).max();
        self.peak = self.peak.max(Usage {
            cpu: self.program.job.cpu_time()?,
            memory: memory.unwrap_or_default(),
        });
        Ok(())
    }

    /// Kills all processes and waits for them. A folder cannot be emptied while it is the working
    /// folder of a process.
    fn end_tree(&mut self) {
        self.find_new_processes();
        self.program.job.terminate();
        for process in self.processes() {
            process.ends_within(MAX_EXIT_TIME);
        }
    }
}

/// Reads until the end, or until `accept` wants no more.
pub(super) fn read(
    mut from: impl Read,
    mut accept: impl FnMut(&[u8]) -> io::Result<bool>,
) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        let length = from.read(&mut buffer)?;
        if length == 0 || !accept(&buffer[..length])? {
            return Ok(());
        }
    }
}
