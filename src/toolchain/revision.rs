//! `REV:path`, a file as git has it in some commit.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::cache::Key;
use super::flag_paths::{self, SEARCH_VARIABLES};
use super::{Error, Language, Toolchain};
use crate::model::text;

/// A commit that is written out.
#[derive(Clone)]
pub struct Commit {
    /// The top of the working tree, and its counterpart.
    top: PathBuf,
    tree: PathBuf,
}

impl Commit {
    /// A path of the working tree as it is in the commit, unless the commit lacks it.
    fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let here = || Some(Path::new(".").canonicalize().ok()?.join(path));
        let real = path.canonicalize().ok().or_else(here)?;
        let old = self.tree.join(real.strip_prefix(&self.top).ok()?);
        old.exists().then_some(old)
    }

    /// Compile flags that name the commit's files and folders. Today's folders are searched last,
    /// for the headers that git does not track.
    pub(super) fn flags(&self, flags: &[String], language: &Language) -> Vec<String> {
        let old = |path: &Path| self.counterpart(path).unwrap_or_else(|| path.to_owned());
        let todays = flag_paths::paths(flags)
            .filter(|path| language.can_sanitize() && path.is_dir() && old(path) != *path)
            .flat_map(|path| ["-idirafter".to_owned(), path.display().to_string()]);
        flag_paths::moved(flags, old)
            .into_iter()
            .chain(todays)
            .collect()
    }

    /// Fails if a build reads this file from the working tree, and the commit has another version.
    pub(super) fn check_header(&self, file: &Path) -> Result<(), Error> {
        let real = file.canonicalize().unwrap_or_default();
        let Ok(relative) = real.strip_prefix(&self.top) else {
            return Ok(());
        };
        let old = self.tree.join(relative);
        let is_empty = |folder: &Path| {
            folder
                .read_dir()
                .is_ok_and(|mut entries| entries.next().is_none())
        };
        let remedy = match fs::read(&old) {
            Ok(content) if fs::read(&real).is_ok_and(|today| today != content) => {
                "include it by a relative path, not by an absolute one or through an absolute link"
            }
            Err(_) if old.ancestors().any(is_empty) => "fetch the commit of its submodule first",
            _ => return Ok(()),
        };
        Err(Error::SetUp(format!(
            "the baseline would be built with today's {}; {remedy}",
            text::name(relative)
        )))
    }

    /// The variables that list folders, with the commit's folders first.
    pub(super) fn variables(&self) -> Vec<(OsString, OsString)> {
        let moved = |name: &str| {
            let todays: Vec<PathBuf> = env::split_paths(&env::var_os(name)?).collect();
            let old = todays.iter().filter_map(|folder| self.counterpart(folder));
            Some((
                name.into(),
                env::join_paths(old.chain(todays.clone())).ok()?,
            ))
        };
        SEARCH_VARIABLES.into_iter().filter_map(moved).collect()
    }
}

impl Toolchain {
    /// Where that file can be read, if `argument` has this form. The whole commit is written out,
    /// so that the file finds its headers and modules as they were then.
    pub fn check_out(&self, argument: &OsStr) -> Result<Option<(PathBuf, Commit)>, Error> {
        let parts = argument
            .to_str()
            .and_then(|argument| argument.split_once(':'));
        let is_revision =
            |(revision, _): &(&str, &str)| !revision.is_empty() && !revision.contains(' ');
        // `C:\a.cpp` has the form too.
        let is_path = Path::new(argument).exists() || Path::new(argument).is_absolute();
        let (Some((revision, path)), false) = (parts.filter(is_revision), is_path) else {
            return Ok(None);
        };
        let name = text::name(argument);
        let git = |command: &mut Command| {
            let output = command.stdin(Stdio::null()).output();
            let output = output.map_err(|error| {
                Error::SetUp(format!("{name} needs `git`: {error}; install it"))
            })?;
            let words = text::quote(output.stderr.trim_ascii(), 200);
            let line = String::from_utf8_lossy(&output.stdout)
                .trim_end_matches('\n')
                .to_owned();
            output
                .status
                .success()
                .then_some(line)
                .ok_or_else(|| Error::SetUp(format!("cannot get {name} from git: {words}")))
        };
        let ask = |words: &[&str]| git(Command::new("git").arg("rev-parse").args(words));
        let (top, prefix) = (ask(&["--show-toplevel"])?, ask(&["--show-prefix"])?);
        let tree = ask(&[
            "--verify",
            "--end-of-options",
            &format!("{revision}^{{tree}}"),
        ])
        .map_err(|_| {
            let revision = text::name(revision);
            Error::SetUp(format!(
                "git knows no revision `{revision}`; in a shallow clone, fetch it first"
            ))
        })?;
        let cache = self.cache()?;
        let mut key = Key::default();
        // Each repository with its tree, and its place below the top. Submodules join as they are
        // found, if their commit has been fetched.
        let mut trees = vec![(PathBuf::from(&top), tree, PathBuf::new())];
        let mut next = 0;
        while let Some((repository, tree, place)) = trees.get(next).cloned() {
            key.add(&tree).add(place.as_os_str().as_encoded_bytes());
            let listing = git(Command::new("git")
                .args(["ls-tree", "-rz", &tree])
                .current_dir(&repository))?;
            let submodules = listing
                .split('\0')
                .filter_map(|entry| entry.strip_prefix("160000 commit ")?.split_once('\t'));
            for (commit, folder) in submodules {
                let inner = repository.join(folder);
                if git(Command::new("git")
                    .args(["cat-file", "-e", commit])
                    .current_dir(&inner))
                .is_ok()
                {
                    trees.push((inner, commit.to_owned(), place.join(folder)));
                }
            }
            next += 1;
        }
        if !cache.entry(&key).is_dir() {
            let workspace = cache.workspace()?;
            for (repository, tree, place) in &trees {
                let scratch = cache.workspace()?;
                let prefix = format!(
                    "--prefix={}/",
                    workspace
                        .path()
                        .join(place)
                        .components()
                        .as_path()
                        .display()
                );
                // An index of our own leaves the user's as it is.
                for words in [
                    &["read-tree", tree][..],
                    &["checkout-index", "--all", &prefix],
                ] {
                    git(Command::new("git")
                        .args(words)
                        .current_dir(repository)
                        .env("GIT_INDEX_FILE", scratch.path().join("index")))?;
                }
            }
            cache.publish(workspace, &key)?;
        }
        // As in git, a path counts from the top unless it starts with a dot. One that is not there
        // is also tried from here.
        let from_top = (!path.starts_with("./") && !path.starts_with("../"))
            .then(|| cache.entry(&key).join(path));
        let mut places = from_top
            .into_iter()
            .chain([cache.entry(&key).join(prefix).join(path)]);
        let found = places.find(|place| Path::new(path).is_relative() && place.is_file());
        let commit = Commit {
            top: Path::new(&top)
                .canonicalize()
                .unwrap_or_else(|_| top.into()),
            tree: cache.entry(&key),
        };
        found.map(|file| Some((file, commit))).ok_or_else(|| {
            Error::SetUp(format!(
                "{} has no file {}",
                text::name(revision),
                text::name(path)
            ))
        })
    }
}
