//! What ends the wait for a server.

use std::io::{self, Read};

use super::Cap;
use super::usage::Usage;

pub enum Event {
    Message([i64; 4]),
    /// The run exceeded this cap, or must be stopped. It is still running.
    Stopped(Cap, Usage),
}

impl Event {
    pub fn read_message(from: &mut impl Read) -> io::Result<Self> {
        let mut message = [[0; 8]; 4];
        from.read_exact(message.as_flattened_mut())?;
        Ok(Self::Message(message.map(i64::from_ne_bytes)))
    }
}
