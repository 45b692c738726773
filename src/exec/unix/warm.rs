//! The launcher's side of [`Start::Warm`](crate::exec::Start::Warm): a server that forks each run.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use super::child::{self, Child};
use super::watch::Pipes;
use crate::exec::os::tree;
use crate::exec::usage::Usage;
use crate::exec::{Caps, End};

pub struct Server {
    pub child: Child,
    pub pipes: Pipes,
    pub socket: UnixStream,
    /// When this pipe closes, Linux kills the server and its children.
    _lifeline: (PipeReader, PipeWriter),
}

pub struct Reply {
    pub end: End,
    pub usage: Usage,
    /// The output may depend on the server's hash seed.
    pub depends_on_server: bool,
}

impl Server {
    /// `spawn` must pass the two descriptors to the server as 3 and 4.
    pub fn start(
        spawn: impl FnOnce(&[BorrowedFd<'_>]) -> io::Result<(Child, Pipes)>,
    ) -> io::Result<Self> {
        let ((socket, theirs), lifeline) = (UnixStream::pair()?, io::pipe()?);
        let (child, pipes) = spawn(&[theirs.as_fd(), lifeline.0.as_fd()])?;
        tree::kill_when_pipe_closes(child.pid, &lifeline.0);
        Ok(Self {
            child,
            pipes,
            socket,
            _lifeline: lifeline,
        })
    }

    /// Starts a run. If the server has died, [`Self::reply`] returns `None`.
    pub fn request(&mut self, caps: Caps) {
        let _ = self
            .socket
            .write_all(&child::cpu_rlimit_seconds(caps).to_ne_bytes());
    }

    pub fn reply(&mut self) -> Option<Reply> {
        let mut reply = [[0; 8]; 4];
        self.socket.read_exact(reply.as_flattened_mut()).ok()?;
        let [status, microseconds, maxrss, depends] = reply.map(i64::from_ne_bytes);
        Some(Reply {
            end: child::end_of(status as i32),
            usage: Usage {
                cpu: Duration::from_micros(microseconds as u64),
                memory: child::from_maxrss(maxrss as u64),
            },
            depends_on_server: depends != 0,
        })
    }
}
