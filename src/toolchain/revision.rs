//! Gets a program from a git commit, for an argument of the form `REV:path`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::cache::{Cache, Key};
use super::flag_paths::{self, SEARCH_VARIABLES};
use super::{Error, Language, paths};
use crate::model::text;

/// A commit that is checked out in the build cache.
#[derive(Clone)]
pub struct Commit {
    /// The top folder of the user's working tree.
    top: PathBuf,
    /// The top folder of the checked-out commit.
    tree: PathBuf,
}

impl Commit {
    /// Translates a path in the working tree to the commit. `None` if it does not exist there.
    fn path_in_commit(&self, path: &Path) -> Option<PathBuf> {
        let here = || Some(Path::new(".").canonicalize().ok()?.join(path));
        let real = path.canonicalize().ok().or_else(here)?;
        let old = self.tree.join(real.strip_prefix(&self.top).ok()?);
        old.exists().then_some(old)
    }

    /// Changes the paths in compile flags to those of the commit. The working tree's folders are
    /// searched last, for headers that git does not track.
    pub(super) fn flags(&self, flags: &[String], language: &Language) -> Vec<String> {
        let old = |path: &Path| self.path_in_commit(path).unwrap_or_else(|| path.to_owned());
        let current = flag_paths::paths(flags)
            .filter(|path| language.can_sanitize() && path.is_dir() && old(path) != *path)
            .flat_map(|path| ["-idirafter".to_owned(), path.display().to_string()]);
        flag_paths::map_paths(flags, old)
            .into_iter()
            .chain(current)
            .collect()
    }

    /// Fails if a build reads this file from the working tree, and the commit has another version.
    pub(super) fn check_header(&self, file: &Path) -> Result<(), Error> {
        let real = file.canonicalize().unwrap_or_default();
        let Ok(relative) = real.strip_prefix(&self.top) else {
            return Ok(());
        };
        let old = self.tree.join(relative);
        let is_empty = |folder: &Path| folder.is_dir() && paths::entries(folder).next().is_none();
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

    /// The search path variables, with the commit's folders added at the front.
    pub(super) fn variables(&self) -> Vec<(OsString, OsString)> {
        let moved = |name: &str| {
            let current: Vec<PathBuf> = env::split_paths(&env::var_os(name)?).collect();
            let old = current
                .iter()
                .filter_map(|folder| self.path_in_commit(folder));
            let folders = env::join_paths(old.chain(current.clone())).ok()?;
            Some((name.into(), folders))
        };
        SEARCH_VARIABLES.into_iter().filter_map(moved).collect()
    }
}

/// Splits an argument of the form `REV:path`.
pub fn parse(argument: &OsStr) -> Option<(&str, &str)> {
    let (revision, path) = argument.to_str()?.split_once(':')?;
    // `C:\a.cpp` also contains a colon.
    let is_path = Path::new(argument).exists() || Path::new(argument).is_absolute();
    (!is_path && !revision.is_empty() && !revision.contains(' ')).then_some((revision, path))
}

/// Returns the file `path` as it is in `revision`. The whole commit is written to the cache, so
/// that the file finds its headers and modules as they were then.
pub fn check_out(cache: &Cache, revision: &str, path: &str) -> Result<(PathBuf, Commit), Error> {
    let git = Git {
        argument: text::name(format!("{revision}:{path}")),
    };
    let rev_parse = |words: &[&str]| git.run(".".as_ref(), &[&["rev-parse"], words].concat(), None);
    let top = PathBuf::from(rev_parse(&["--show-toplevel"])?);
    let current_folder = rev_parse(&["--show-prefix"])?;
    let (tree, revision) = (format!("{revision}^{{tree}}"), text::name(revision));
    let tree = rev_parse(&["--verify", "--end-of-options", &tree]).map_err(|_| {
        Error::SetUp(format!(
            "git knows no revision `{revision}`; in a shallow clone, fetch it first"
        ))
    })?;
    let commit = Commit {
        tree: git.write_to_cache(cache, &top, tree)?,
        top: paths::resolved(&top),
    };
    // As in git, a path is relative to the top of the repository unless it starts with a dot.
    // If no such file exists, it is also tried relative to the current folder.
    let is_from_top = !path.starts_with("./") && !path.starts_with("../");
    let from_top = is_from_top.then(|| commit.tree.join(path));
    let from_here = commit.tree.join(current_folder).join(path);
    let mut candidates = from_top.into_iter().chain([from_here]);
    let file = candidates.find(|file| Path::new(path).is_relative() && file.is_file());
    let missing = || Error::SetUp(format!("{revision} has no file {}", text::name(path)));
    Ok((file.ok_or_else(missing)?, commit))
}

struct Git {
    /// The user's `REV:path`, for error messages.
    argument: String,
}

impl Git {
    /// Runs git in `folder`, with another `index` file if one is given, and returns its stdout.
    fn run(&self, folder: &Path, words: &[&str], index: Option<&Path>) -> Result<String, Error> {
        let name = &self.argument;
        let mut command = Command::new("git");
        command.args(words).current_dir(folder).stdin(Stdio::null());
        command.envs(index.map(|index| ("GIT_INDEX_FILE", index)));
        let output = command
            .output()
            .map_err(|error| Error::SetUp(format!("{name} needs `git`: {error}; install it")))?;
        if !output.status.success() {
            let cause = text::quote(output.stderr.trim_ascii(), 200);
            return Err(Error::SetUp(format!("cannot get {name} from git: {cause}")));
        }
        let stdout = String::from_utf8_lossy(&output.stdout);
        Ok(stdout.trim_end_matches('\n').to_owned())
    }

    /// Returns the cache entry that holds a tree of the repository `top`, with its submodules.
    fn write_to_cache(&self, cache: &Cache, top: &Path, tree: String) -> Result<PathBuf, Error> {
        let mut key = Key::default();
        // Each tree, with its folder relative to `top`. A submodule is added when it is found, if
        // its commit has been fetched.
        let mut trees = vec![(tree, PathBuf::new())];
        let mut next = 0;
        while let Some((tree, folder)) = trees.get(next).cloned() {
            key.add(&tree).add(folder.as_os_str().as_encoded_bytes());
            let listing = self.run(&top.join(&folder), &["ls-tree", "-rz", &tree], None)?;
            let submodules = listing
                .split('\0')
                .filter_map(|entry| entry.strip_prefix("160000 commit ")?.split_once('\t'));
            for (commit, name) in submodules {
                let inner = folder.join(name);
                let fetched = self.run(&top.join(&inner), &["cat-file", "-e", commit], None);
                trees.extend(fetched.ok().map(|_| (commit.to_owned(), inner)));
            }
            next += 1;
        }
        let entry = cache.entry(&key);
        if entry.is_dir() {
            return Ok(entry);
        }
        let workspace = cache.workspace()?;
        for (tree, folder) in &trees {
            let (repository, target) = (top.join(folder), workspace.path().join(folder));
            let prefix = format!("--prefix={}/", target.components().as_path().display());
            // A temporary index leaves the user's index unchanged.
            let scratch = cache.workspace()?;
            let index = Some(&*scratch.path().join("index"));
            self.run(&repository, &["read-tree", tree], index)?;
            self.run(&repository, &["checkout-index", "--all", &prefix], index)?;
        }
        cache.publish(workspace, &key)
    }
}
