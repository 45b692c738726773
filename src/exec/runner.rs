//! Runs a program warm if its launch allows that and its server works, and otherwise cold.

use std::io::PipeWriter;

use super::os::{Reader, Running};
use super::server::Server;
use super::{CommandLine, Error, Facts, Launch, Launcher, Method, Warm, interrupted};

/// Runs one program at a time, and keeps the servers of the programs that it has run warm.
#[derive(Default)]
pub struct Runner {
    launcher: Launcher,
    slots: Vec<Slot>,
    /// The slot whose server runs the program that was last started.
    active: Option<usize>,
}

/// One server serves all runs that differ only in the values of their arguments.
struct Slot {
    command: CommandLine,
    state: State,
}

enum State {
    Stopped,
    Running(Box<Server>),
    /// The server did not start, or the program cannot be run in it.
    Unfit,
}

impl Runner {
    /// Runs a program until it ends, is `cancelled` or is interrupted.
    pub fn run(&mut self, launch: &Launch, cancelled: &dyn Fn() -> bool) -> Result<Facts, Error> {
        if interrupted() || cancelled() {
            return Err(Error::Cancelled);
        }
        if let Some(server) = self.activate(launch)? {
            server.request(launch);
            match self.wait(launch, cancelled, &|| false) {
                Err(Error::NotWarm) => {}
                result => return result,
            }
        }
        self.launcher.run(launch, cancelled)
    }

    pub fn stop_servers(&mut self) {
        (self.slots, self.active) = (Vec::new(), None);
    }

    /// Starts a program, and returns the pipes to its stdin and from its stdout.
    pub(super) fn start(
        &mut self,
        launch: &Launch,
    ) -> Result<(PipeWriter, Reader, Running), Error> {
        if let Some(server) = self.activate(launch)? {
            match server.request_dialogue(launch) {
                Ok(pipes) => return Ok(pipes),
                Err(_) => self.deactivate(State::Unfit),
            }
        }
        self.launcher.start(launch.clone())
    }

    /// Waits for the program. If `should_stop` becomes true, the program is stopped, and its facts
    /// are still returned. After [`Error::NotWarm`], this launch always starts cold.
    pub(super) fn wait(
        &mut self,
        launch: &Launch,
        cancelled: &dyn Fn() -> bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Facts, Error> {
        let active = self.active.map(|place| &mut self.slots[place].state);
        let Some(State::Running(server)) = active else {
            return self.launcher.wait(cancelled, should_stop);
        };
        let result = server.wait(launch, cancelled, should_stop);
        match result {
            Err(Error::NotWarm) => self.deactivate(State::Unfit),
            _ if server.is_spent => self.deactivate(State::Stopped),
            _ => {}
        }
        result
    }

    /// Ends a program that was started and not waited for.
    pub(super) fn close(&mut self) {
        self.deactivate(State::Stopped);
        self.launcher.close();
    }

    /// The server for this launch, started if need be. `None` if the launch must start cold.
    fn activate(&mut self, launch: &Launch) -> Result<Option<&mut Server>, Error> {
        self.active = None;
        let Method::Warm(warm) = &launch.method else {
            return Ok(None);
        };
        let place = self.slot_of(&launch.command, warm);
        let state = &mut self.slots[place].state;
        if let State::Stopped = state {
            *state = match Server::start(launch, &warm.recipe) {
                Ok(server) => State::Running(server.into()),
                Err(_) if interrupted() => return Err(Error::Cancelled),
                Err(_) => State::Unfit,
            };
        }
        let State::Running(server) = state else {
            return Ok(None);
        };
        self.active = Some(place);
        Ok(Some(server))
    }

    fn deactivate(&mut self, state: State) {
        if let Some(place) = self.active.take() {
            self.slots[place].state = state;
        }
    }

    fn slot_of(&mut self, command: &CommandLine, warm: &Warm) -> usize {
        let program = ..warm.recipe.first_argument;
        let is_same = |Slot { command: known, .. }: &Slot| {
            known.words.len() == command.words.len()
                && known.words[program] == command.words[program]
                && (&known.env, &known.sandbox) == (&command.env, &command.sandbox)
        };
        self.slots.iter().position(is_same).unwrap_or_else(|| {
            self.slots.push(Slot {
                command: command.clone(),
                state: State::Stopped,
            });
            self.slots.len() - 1
        })
    }
}
