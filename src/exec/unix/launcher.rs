//! Our end of a launcher process.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, PipeReader, PipeWriter, Read};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::wire;
use crate::exec::{Error, Facts, Launch, Sink, environment, interrupted, os};

/// The hidden first argument that makes this binary a launcher.
pub(super) const LAUNCHER_COMMAND: &str = "__launcher";

/// How often a waiting worker asks whether its run is still wanted.
const PATIENCE: Duration = Duration::from_millis(10);

/// Runs one program at a time. Its process starts with the first.
#[derive(Default)]
pub struct Launcher {
    link: Option<Link>,
    program: PathBuf,
}

impl Launcher {
    /// Runs a program to its end, or until `cancelled` or an interrupt. Nothing of it is left
    /// running either way.
    pub fn run(&mut self, launch: &Launch, cancelled: &dyn Fn() -> bool) -> Result<Facts, Error> {
        if interrupted() || cancelled() {
            return Err(Error::Cancelled);
        }
        self.send(launch)?;
        self.wait(cancelled, &|| false)
    }

    /// Starts a program, and gives the pipes to and from it.
    pub(in crate::exec) fn start(
        &mut self,
        mut launch: Launch,
    ) -> Result<(PipeWriter, PipeReader, Running), Error> {
        let stdin = os::NamedPipe::new().map_err(Error::Refused)?;
        let stdout = os::NamedPipe::new().map_err(Error::Refused)?;
        launch.stdin = Some(stdin.name.path());
        launch.stdout = Sink::Relay(stdout.name.path());
        self.send(&launch)?;
        // Unbuffered, since the facts may follow at once.
        let pid = self.receive(0, &|| false, &|| false)?;
        Ok((
            stdin.writer,
            stdout.reader,
            Running {
                pid,
                stdin: stdin.name,
            },
        ))
    }

    /// Once there is `enough`, the program is ended and its facts are still given.
    pub(in crate::exec) fn wait(
        &mut self,
        cancelled: &dyn Fn() -> bool,
        enough: &dyn Fn() -> bool,
    ) -> Result<Facts, Error> {
        self.receive(4096, cancelled, enough)
    }

    pub(in crate::exec) fn hang_up(&mut self) {
        self.link = None;
    }

    fn send(&mut self, launch: &Launch) -> Result<(), Error> {
        self.program.clear();
        self.program.extend(launch.command.words.first());
        let link = self
            .link
            .take()
            .map_or_else(Link::open, Ok)
            .map_err(Error::Refused)?;
        wire::send(&link.socket, launch).map_err(Error::Lost)?;
        self.link = Some(link);
        Ok(())
    }

    fn receive<T: DeserializeOwned>(
        &mut self,
        buffer: usize,
        cancelled: &dyn Fn() -> bool,
        enough: &dyn Fn() -> bool,
    ) -> Result<T, Error> {
        let link = self.link.take().ok_or(Error::Cancelled)?;
        let mut reply = Reply {
            socket: &link.socket,
            cancelled,
            enough,
            is_last: false,
        };
        let received: Result<T, String> =
            match wire::receive(BufReader::with_capacity(buffer, &mut reply)) {
                Ok(received) => received,
                Err(error) if error.kind() == ErrorKind::TimedOut => return Err(Error::Cancelled),
                Err(error) => return Err(Error::Lost(error)),
            };
        self.link = (!reply.is_last).then_some(link);
        received.map_err(|cause| Error::Failed {
            program: self.program.clone(),
            cause,
        })
    }
}

pub struct Running {
    pid: libc::pid_t,
    stdin: os::PipeName,
}

impl Running {
    /// Whether the program has read all of its stdin, and it and its children are all asleep.
    pub fn is_waiting(&self, _writer: &PipeWriter) -> bool {
        self.unread() == 0 && os::tree::is_asleep(self.pid)
    }

    /// Asks a read end, since on macOS a FIFO's write end always says 0. The end is not kept open:
    /// a write to a program that is gone must fail, not block.
    fn unread(&self) -> libc::c_int {
        let mut unread: libc::c_int = 0;
        let reader = File::options()
            .read(true)
            .custom_flags(libc::O_NONBLOCK)
            .open(self.stdin.path());
        if let Ok(reader) = reader {
            // SAFETY: FIONREAD writes one `int`.
            unsafe { libc::ioctl(reader.as_raw_fd(), libc::FIONREAD, &mut unread) };
        }
        unread
    }
}

struct Link {
    socket: UnixStream,
    process: Child,
}

impl Link {
    fn open() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let process = Command::new(os::own_binary()?)
            .arg0("stress")
            .arg(LAUNCHER_COMMAND)
            .env_clear()
            .envs(environment::variables())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // A signal to our whole group must leave it alive to clean up.
            .process_group(0)
            .spawn()?;
        Ok(Self { socket, process })
    }
}

impl Drop for Link {
    /// A launcher that is hung up on ends its programs, then itself.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// Waits for a reply for as long as it is wanted, then fails with `TimedOut`.
struct Reply<'a> {
    socket: &'a UnixStream,
    cancelled: &'a dyn Fn() -> bool,
    enough: &'a dyn Fn() -> bool,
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
            if !self.is_last && (self.enough)() {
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
    fn what_is_unread_is_counted_at_the_read_end() {
        let mut pipe = os::NamedPipe::new().unwrap();
        pipe.writer.write_all(b"abc").unwrap();
        let running = Running {
            pid: 0,
            stdin: pipe.name,
        };
        assert_eq!(running.unread(), 3);
        pipe.reader.read_exact(&mut [0; 3]).unwrap();
        assert_eq!(running.unread(), 0);
    }
}
