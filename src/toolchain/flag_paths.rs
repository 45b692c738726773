//! The files and folders that compile flags name.

use std::path::{Path, PathBuf};

/// Each of these options takes a path, in the same word or in the next.
const TAKE_A_PATH: [&str; 9] = [
    "-I",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-include",
    "-imacros",
    "-L",
    "--include-directory=",
    "--include=",
];
/// The word after one of these is not a path, even if a file has that name.
const TAKE_A_NAME: [&str; 6] = ["-D", "-U", "-l", "-x", "-C", "--cfg"];

/// Variables that list folders of headers or modules.
pub const SEARCH_VARIABLES: [&str; 5] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "PYTHONPATH",
    "NODE_PATH",
];

/// Splits each flag into the text before its path, and the path if it has one.
fn split(flags: &[String]) -> impl Iterator<Item = (&str, Option<&Path>)> {
    let previous = [""].into_iter().chain(flags.iter().map(String::as_str));
    flags.iter().zip(previous).map(|(flag, previous)| {
        let option = TAKE_A_PATH.iter().find(|option| flag.starts_with(**option));
        let is_file = !TAKE_A_NAME.contains(&previous) && Path::new(flag).exists();
        let (before, path) = flag.split_at(match option {
            Some(option) => option.len(),
            None if TAKE_A_PATH.contains(&previous) || is_file => 0,
            None => flag.len(),
        });
        (before, (!path.is_empty()).then_some(Path::new(path)))
    })
}

pub fn paths(flags: &[String]) -> impl Iterator<Item = &Path> {
    split(flags).filter_map(|(_, path)| path)
}

/// The flags, with the function `to` applied to each path.
pub fn map_paths(flags: &[String], to: impl Fn(&Path) -> PathBuf) -> Vec<String> {
    let join = |(before, path): (&str, Option<&Path>)| {
        format!("{before}{}", path.map(&to).unwrap_or_default().display())
    };
    split(flags).map(join).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_found_in_one_word_or_in_two() {
        let flags = "-Ia -I b -isystem c -iquoted -include e.h -O2 -D . -std=c++20";
        let flags: Vec<String> = flags.split(' ').map(str::to_owned).collect();
        assert_eq!(
            map_paths(&flags, |path| format!("/{}", path.display()).into()).join(" "),
            "-I/a -I /b -isystem /c -iquote/d -include /e.h -O2 -D . -std=c++20"
        );
    }
}
