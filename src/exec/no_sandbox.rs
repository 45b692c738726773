//! What macOS and Windows share: they have no sandbox, and start programs with [`Command`].

use std::io;
use std::process::Command;

use super::{Launch, environment};

pub const SYSTEM_FOLDERS: &[&str] = &[];

pub fn check_sandbox() -> io::Result<()> {
    let name = if cfg!(windows) { "Windows" } else { "macOS" };
    Err(io::Error::other(format!(
        "it needs Linux, and this is {name}"
    )))
}

/// The command with its arguments, environment and folder. Fails if `launch` needs a sandbox.
pub fn command(launch: &Launch) -> io::Result<Command> {
    if launch.command.sandbox.is_some() {
        check_sandbox()?;
    }
    let words = launch.command.words.split_first();
    let (program, arguments) = words.ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&launch.folder);
    command.env_clear().envs(environment::variables());
    command.envs(launch.command.env.iter().cloned());
    Ok(command)
}
