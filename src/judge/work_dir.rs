//! The temporary folders in which a worker runs programs.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

use super::error::Error;
use super::exclusive::Cancelled;
use super::run::{Finish, Run};
use crate::exec::{
    Cap, Caps, CommandLine, End, Facts, Launch, Method, Runner, Scratch, Sink, Stdout,
    TEMP_VARIABLE,
};
use crate::model::{Content, NamedFiles, text};

/// The folders are separate, so that a solution cannot see an answer file.
#[derive(Default)]
pub struct WorkDirs {
    pub solution: WorkDir,
    /// For a checker or an interactor.
    pub checker: WorkDir,
}

/// The folder is created when the first program runs.
#[derive(Default)]
pub struct WorkDir {
    pub runner: Runner,
    /// Rewritten in place for each run, which is cheaper than a new file.
    files: Vec<(&'static str, File)>,
    /// The last field, so that the folder is removed after the programs have ended.
    root: Option<Scratch>,
}

impl WorkDir {
    /// Runs a program on an input. With `io`, that is also in a file, and another file counts as
    /// the output if anything is written there.
    pub fn run(
        &mut self,
        mut launch: Launch,
        input: &Content,
        io: Option<&NamedFiles>,
        cancelled: Cancelled<'_>,
    ) -> Result<Run, Error> {
        launch.stdin = Some(self.path_of("input", input)?.into());
        let (folder, usual) = (PathBuf::from(&launch.folder), launch.stdout.clone());
        let mut attempt = |dir: &mut Self, stdout: Sink| {
            if let Some(io) = io {
                let mut from = input.open()?;
                File::create(folder.join(&io.input))
                    .and_then(|mut to| io::copy(&mut from, &mut to))
                    .map_err(temp_folder_error)?;
            }
            launch.stdout = stdout;
            Ok::<_, Error>(dir.runner.run(&launch, cancelled)?)
        };
        let mut facts = attempt(self, usual)?;
        // Opening `/dev/stdout` erases earlier output if stdout is a file, but not if it is a pipe.
        if facts.has_reopened_stdout && facts.end == End::Exited(0) {
            let first = self.collect(facts)?;
            self.empty(&folder).map_err(temp_folder_error)?;
            facts = attempt(self, Sink::Pipe)?;
            if facts.end != End::Exited(0) {
                return Ok(first);
            }
        }
        let mut run = self.collect(facts)?;
        // A link is not followed, since it could lead to the answer.
        let written = io
            .map(|io| folder.join(&io.output))
            .and_then(|path| Some((path.symlink_metadata().ok()?, path)));
        if let Some((file, path)) = written.filter(|(file, _)| file.is_file() && file.len() > 0) {
            run.output = self.take(&path)?;
            if file.len() > launch.caps.output.0 {
                run.finish = Finish::Process(End::Stopped(Cap::File));
            }
        }
        Ok(run)
    }

    /// Empties the folder, and describes a run in it.
    pub fn launch(
        &mut self,
        command: &CommandLine,
        method: Method,
        caps: Caps,
    ) -> Result<Launch, Error> {
        let folder = self.path("run")?;
        self.empty(&folder).map_err(temp_folder_error)?;
        Ok(Launch {
            command: command.clone(),
            method,
            folder: folder.into(),
            stdin: None,
            stdout: Sink::File,
            spill: self.path("stdout")?.into(),
            caps,
        })
    }

    /// The path of a file with this content.
    pub fn path_of(&mut self, name: &'static str, content: &Content) -> Result<PathBuf, Error> {
        let bytes = match content {
            Content::File(path) => return Ok(std::path::absolute((**path).as_ref())?),
            Content::Bytes(bytes) => bytes,
        };
        let path = self.path(name)?;
        if self.files.iter().all(|(known, _)| *known != name) {
            self.files
                .push((name, File::create(&path).map_err(temp_folder_error)?));
        }
        for (_, file) in self.files.iter_mut().filter(|(known, _)| *known == name) {
            rewrite(file, bytes).map_err(temp_folder_error)?;
        }
        Ok(path)
    }

    /// Takes the output of a process that has ended.
    pub fn collect(&mut self, facts: Facts) -> Result<Run, Error> {
        let output = match facts.stdout {
            Stdout::Short(bytes) => bytes.into(),
            Stdout::Spilled => self.path("stdout").and_then(|spill| self.take(&spill))?,
        };
        Ok(Run {
            finish: Finish::Process(facts.end),
            cpu: facts.cpu,
            wall: facts.wall,
            saved_time: facts.saved_time,
            memory: Some(facts.memory).filter(|memory| memory.0 > 0),
            output,
            stderr: facts.stderr,
            transcript: Vec::new(),
        })
    }

    /// The files that the last program left in its folder, by name. Links are not among them.
    pub fn files(&mut self) -> Result<Vec<(String, Content)>, Error> {
        let entries = fs::read_dir(self.path("run")?)
            .into_iter()
            .flatten()
            .flatten();
        let entries = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let named = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            Some((name, Content::file(entry.path())))
        };
        let mut files: Vec<_> = entries.take(16).filter_map(named).collect();
        files.sort_by(|left, right| left.0.cmp(&right.0));
        Ok(files)
    }

    /// Moves a file to a temporary name, so that the next run does not overwrite it.
    pub fn take(&mut self, file: &Path) -> Result<Content, Error> {
        let kept = NamedTempFile::new_in(self.path("")?)
            .map_err(temp_folder_error)?
            .into_temp_path();
        fs::rename(file, &kept)?;
        Ok(Content::file(kept))
    }

    fn path(&mut self, name: &str) -> Result<PathBuf, Error> {
        let root = match &mut self.root {
            Some(root) => root,
            empty => empty.insert(Scratch::new().map_err(temp_folder_error)?),
        };
        Ok(root.path().join(name))
    }

    fn empty(&mut self, folder: &Path) -> io::Result<()> {
        let remove = |entry: io::Result<fs::DirEntry>| match entry? {
            entry if entry.file_type()?.is_dir() => fs::remove_dir_all(entry.path()),
            entry => fs::remove_file(entry.path()),
        };
        let is_folder = folder.symlink_metadata().is_ok_and(|found| found.is_dir());
        if is_folder
            && fs::read_dir(folder)
                .and_then(|mut entries| entries.try_for_each(remove))
                .is_ok()
        {
            return Ok(());
        }
        // The folder does not exist yet, or the last program removed it or made it read-only.
        // Warm servers still have the old one as their working folder, so they must end.
        self.runner.stop_servers();
        if folder.symlink_metadata().is_ok() {
            fs::rename(
                folder,
                TempDir::new_in(folder.with_file_name(""))?
                    .keep()
                    .join("old"),
            )?;
        }
        fs::create_dir(folder)
    }
}

fn rewrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let (old_length, length) = (file.seek(SeekFrom::End(0))?, bytes.len() as u64);
    file.rewind()?;
    file.write_all(bytes)?;
    // This call takes longer than all the others.
    match old_length > length {
        true => file.set_len(length),
        false => Ok(()),
    }
}

fn temp_folder_error(cause: io::Error) -> Error {
    let folder = text::name(std::env::temp_dir());
    Error::Fatal(format!(
        "cannot use a scratch folder in {folder}: {cause}; free some space, or set {TEMP_VARIABLE}"
    ))
}
