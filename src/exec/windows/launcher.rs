//! Runs a program in a job: takes its output, and notices when it ends or passes a cap.

use std::fs::File;
use std::io::{self, PipeWriter, Read};
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::Storage::FileSystem::FlushFileBuffers;

use super::job::{Job, TERMINATED};
use super::pipe::{Reader, pipe};
use super::process::Process;
use super::{check_sandbox, exception};
use crate::exec::capture::{Capture, Stream};
use crate::exec::usage::Usage;
use crate::exec::{Cap, End, Error, Facts, Launch, environment, interrupted};
use crate::mutex::lock;

/// The system rounds this up to its clock's tick.
const POLL: Duration = Duration::from_millis(5);
/// CPU time moves in ticks of 15.6 ms, so a program must be watched for longer to be called idle.
const STILLNESS: Duration = Duration::from_millis(25);
/// How long a process that was ended may take to let go of its files.
const DYING: Duration = Duration::from_secs(10);

/// Runs one program at a time.
#[derive(Default)]
pub struct Launcher {
    started: Option<Run>,
}

impl Launcher {
    /// Runs a program to its end, or until `cancelled` or an interrupt. Nothing of it is left
    /// running either way.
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

    /// Starts a program, and gives the pipes to and from it.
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

    /// Once there is `enough`, the program is ended and its facts are still given.
    pub(in crate::exec) fn wait(
        &mut self,
        cancelled: &dyn Fn() -> bool,
        enough: &dyn Fn() -> bool,
    ) -> Result<Facts, Error> {
        let mut run = self.started.take().ok_or(Error::Cancelled)?;
        let is_unwanted = || interrupted() || cancelled();
        let facts = run.finish(&|| is_unwanted() || enough());
        let facts = facts.map_err(|error| failed(&run.launch, &error))?;
        // Ctrl-Break reaches the program as well, and may do so first.
        let is_from_console = facts.end == End::Signalled(STATUS_CONTROL_C_EXIT);
        if is_from_console {
            thread::sleep(Duration::from_millis(100));
        }
        match (is_from_console || facts.end == End::Stopped(Cap::Asked)) && is_unwanted() {
            true => Err(Error::Cancelled),
            false => Ok(facts),
        }
    }

    pub(in crate::exec) fn hang_up(&mut self) {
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
    /// Waits until the program has read all of its `stdin`, and says whether it then stays idle.
    pub fn is_waiting(&self, stdin: &PipeWriter) -> bool {
        // SAFETY: the handle is open.
        unsafe { FlushFileBuffers(stdin.as_raw_handle()) };
        let before = self.job.cpu_time().ok();
        !self.first.ends_within(STILLNESS) && self.job.cpu_time().ok() == before
    }
}

struct Run {
    launch: Launch,
    program: Running,
    /// Those that it was seen to start, and that were alive at the last look.
    others: Vec<Process>,
    pipes: Vec<(Stream, Reader)>,
    seen: Usage,
    started: Instant,
}

impl Run {
    fn start(launch: &Launch, stdin: Stdio, stdout: PipeWriter) -> io::Result<Self> {
        if launch.command.sandbox.is_some() {
            check_sandbox()?;
        }
        let words = launch.command.words.split_first();
        let (program, arguments) = words.ok_or(io::ErrorKind::InvalidInput)?;
        let (from, stderr) = pipe()?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env_clear()
            .envs(environment::variables())
            .envs(launch.command.env.iter().cloned())
            .current_dir(&launch.folder)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr);
        let job = Arc::new(Job::new()?);
        let first = Arc::new(Process::spawn(command, &job)?);
        Ok(Self {
            launch: launch.clone(),
            program: Running { job, first },
            others: Vec::new(),
            pipes: vec![(Stream::Stderr, from)],
            seen: Usage::default(),
            // A virus scanner may hold up the spawn for seconds, which is not the program's time.
            started: Instant::now(),
        })
    }

    fn finish(&mut self, enough: &dyn Fn() -> bool) -> io::Result<Facts> {
        let spill = self.launch.spill.clone();
        let capture = Mutex::new(Capture::new(Path::new(&spill), self.launch.caps.output));
        let (cap, wall) = thread::scope(|scope| {
            let capture = &capture;
            let pipes = self.pipes.drain(..);
            let readers: Vec<_> = pipes
                .map(|(stream, pipe)| scope.spawn(move || read(stream, pipe, capture)))
                .collect();
            let cap = self.follow(capture, enough);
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
        // Its pipes close before it counts as ended, so it may have been asked too late.
        let cap = cap.filter(|&cap| cap != Cap::Asked || code == TERMINATED);
        let end = match capture.overflow().or(cap) {
            Some(cap) => End::Stopped(cap),
            None => exception::end_of(code),
        };
        let (stdout, stderr) = capture.finish()?;
        Ok(Facts {
            end,
            cpu: self.seen.cpu,
            wall,
            memory: self.seen.memory,
            stdout,
            has_reopened_stdout: false,
            stderr,
        })
    }

    /// Returns when the program has ended or passed a cap.
    fn follow(
        &mut self,
        capture: &Mutex<Capture<'_>>,
        enough: &dyn Fn() -> bool,
    ) -> io::Result<Option<Cap>> {
        let caps = self.launch.caps;
        // No one file can be capped, so a process may write what stdout, stderr and a file hold.
        let most_written = caps.output.0.saturating_mul(3);
        while !self.program.first.ends_within(POLL) {
            self.list();
            self.measure()?;
            let has_flooded = self
                .processes()
                .any(|process| process.written().0 > most_written);
            let cap = lock(capture)
                .overflow()
                .or(has_flooded.then_some(Cap::File))
                .or(self
                    .seen
                    .passed(caps, self.started.elapsed(), Duration::default))
                .or(enough().then_some(Cap::Asked));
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

    fn list(&mut self) {
        for id in self.program.job.members() {
            if self.processes().all(|known| known.id != id) {
                self.others.extend(Process::open(id, &self.program.job));
            }
        }
    }

    fn measure(&mut self) -> io::Result<()> {
        let memory = self.processes().map(Process::peak_memory).max();
        self.seen = self.seen.max(Usage {
            cpu: self.program.job.cpu_time()?,
            memory: memory.unwrap_or_default(),
        });
        Ok(())
    }

    /// Waits for the end, since a folder cannot be emptied while a process stands in it.
    fn end_tree(&mut self) {
        self.list();
        self.program.job.terminate();
        for process in self.processes() {
            process.ends_within(DYING);
        }
    }
}

/// Reads until the pipe closes or the program has written too much.
fn read(stream: Stream, mut pipe: Reader, capture: &Mutex<Capture<'_>>) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        let length = pipe.read(&mut buffer)?;
        let mut capture = lock(capture);
        capture.push(stream, &buffer[..length])?;
        if length == 0 || capture.overflow().is_some() {
            return Ok(());
        }
    }
}
