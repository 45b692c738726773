//! The worker's side of the connection to a launcher process.

use std::io::{self, BufReader, ErrorKind, PipeReader, PipeWriter, Read};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::{fifo, wire};
use crate::exec::{Error, Facts, Launch, Sink, environment, interrupted, os};

/// The hidden first argument that makes this binary a launcher.
pub(super) const LAUNCHER_COMMAND: &str = "__launcher";

/// How often a waiting worker checks whether its run was cancelled.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// Runs one program at a time. The launcher process is started for the first program.
#[derive(Default)]
pub struct Launcher {
    connection: Option<Connection>,
    program: PathBuf,
    /// The stdin of the last program that was started with pipes. Its path must stay valid.
    stdin: Option<os::NamedPipe>,
}

impl Launcher {
    /// Runs a program until it ends, is `cancelled` or is interrupted. In every case, none of its
    /// processes is left running.
    pub fn run(&mut self, launch: &Launch, cancelled: &dyn Fn() -> bool) -> Result<Facts, Error> {
        if interrupted() || cancelled() {
            return Err(Error::Cancelled);
        }
        self.send(launch)?;
        self.wait(cancelled, &|| false)
    }

    /// Starts a program, and returns the pipes to its stdin and from its stdout.
    pub(in crate::exec) fn start(
        &mut self,
        mut launch: Launch,
    ) -> Result<(PipeWriter, PipeReader, Running), Error> {
        let (stdin, _reader, to_program) = os::NamedPipe::create().map_err(Error::Refused)?;
        let (stdout, from_program, _writer) = os::NamedPipe::create().map_err(Error::Refused)?;
        launch.stdin = Some(stdin.path());
        launch.stdout = Sink::Relay(stdout.path());
        self.send(&launch)?;
        // Read without a buffer, because the next message may follow immediately.
        let pid = self.receive(0, &|| false, &|| false)?;
        let running = Running::new(pid, stdin.path());
        self.stdin = Some(stdin);
        Ok((to_program, from_program, running))
    }

    /// Waits for the program. If `should_stop` becomes true, the program is stopped, and its facts
    /// are still returned.
    pub(in crate::exec) fn wait(
        &mut self,
        cancelled: &dyn Fn() -> bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Facts, Error> {
        self.receive(4096, cancelled, should_stop)
    }

    pub(in crate::exec) fn close(&mut self) {
        self.connection = None;
    }

    fn send(&mut self, launch: &Launch) -> Result<(), Error> {
        self.program.clear();
        self.program.extend(launch.command.words.first());
        let connection = self
            .connection
            .take()
            .map_or_else(Connection::open, Ok)
            .map_err(Error::Refused)?;
        wire::send(&connection.socket, launch).map_err(Error::Lost)?;
        self.connection = Some(connection);
        Ok(())
    }

    fn receive<T: DeserializeOwned>(
        &mut self,
        buffer: usize,
        cancelled: &dyn Fn() -> bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<T, Error> {
        let connection = self.connection.take().ok_or(Error::Cancelled)?;
        let mut reply = Reply {
            socket: &connection.socket,
            cancelled,
            should_stop,
            is_last: false,
        };
        let received: Result<T, String> =
            match wire::receive(BufReader::with_capacity(buffer, &mut reply)) {
                Ok(received) => received,
                Err(error) if error.kind() == ErrorKind::TimedOut => return Err(Error::Cancelled),
                Err(error) => return Err(Error::Lost(error)),
            };
        self.connection = (!reply.is_last).then_some(connection);
        received.map_err(|cause| Error::Failed {
            program: self.program.clone(),
            cause,
        })
    }
}

pub struct Running {
    /// The program, or its server.
    pub(super) pid: libc::pid_t,
    stdin: PathBuf,
}

impl Running {
    pub(super) fn new(pid: libc::pid_t, stdin: impl Into<PathBuf>) -> Self {
        let stdin = stdin.into();
        Self { pid, stdin }
    }

    /// Whether the program has read all of its stdin, and it and its children are all asleep.
    pub fn is_waiting(&self, _writer: &PipeWriter) -> bool {
        self.unread() == 0 && os::tree::is_asleep(self.pid)
    }

    /// The number of bytes in the pipe. This asks a read end, because on macOS a FIFO's write end
    /// always reports 0. The read end is not kept open, because a write to a program that has
    /// exited must fail, not block.
    fn unread(&self) -> libc::c_int {
        let mut unread: libc::c_int = 0;
        if let Ok(reader) = fifo::without_waiting().open(&self.stdin) {
            // SAFETY: FIONREAD writes one `int`.
            unsafe { libc::ioctl(reader.as_raw_fd(), libc::FIONREAD, &mut unread) };
        }
        unread
    }
}

struct Connection {
    socket: UnixStream,
    process: Child,
}

impl Connection {
    fn open() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(CANCEL_CHECK_INTERVAL))?;
        let process = Command::new(os::own_binary()?)
            .arg0("stress")
            .arg(LAUNCHER_COMMAND)
            .env_clear()
            .envs(environment::variables())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // The launcher must survive a signal to our process group, so that it can clean up.
            .process_group(0)
            .spawn()?;
        Ok(Self { socket, process })
    }
}

impl Drop for Connection {
    /// When its socket is closed, a launcher stops its programs and exits.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// Reads the launcher's reply. Fails with `TimedOut` if the run is cancelled first.
struct Reply<'a> {
    socket: &'a UnixStream,
    cancelled: &'a dyn Fn() -> bool,
    should_stop: &'a dyn Fn() -> bool,
    /// The launcher was told that no launch will follow.
    is_last: bool,
}

impl Read for Reply<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.socket.read(buffer) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                result => return result,
            }
            if interrupted() || (self.cancelled)() {
                return Err(ErrorKind::TimedOut.into());
            }
            if !self.is_last && (self.should_stop)() {
                self.socket.shutdown(Shutdown::Write)?;
                self.is_last = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn unread_bytes_are_counted_at_the_read_end() {
        let (stdin, mut reader, mut writer) = os::NamedPipe::create().unwrap();
        writer.write_all(b"abc").unwrap();
        let running = Running::new(0, stdin.path());
        assert_eq!(running.unread(), 3);
        reader.read_exact(&mut [0; 3]).unwrap();
        assert_eq!(running.unread(), 0);
    }
}
