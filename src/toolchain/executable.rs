//! Finds out now what would keep a file from starting, and says what to do about it.

use std::path::Path;

use super::{Error, Languages};
use crate::exec;
use crate::model::text;

const ARCHIVES: [&str; 8] = ["zip", "tar", "gz", "tgz", "xz", "bz2", "7z", "rar"];
/// The extensions that scripts and built programs have.
const PROGRAMS: [&str; 6] = ["", "sh", "bash", "out", "exe", "bin"];

pub fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ARCHIVES
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// For a file in no known language. `head` is its start, if it can be read.
pub fn check(
    path: &Path,
    head: Option<&[u8]>,
    shebang: Option<&str>,
    languages: &Languages,
) -> Result<(), Error> {
    let name = text::name(path);
    let refuse = |cause: String| Err(Error::SetUp(format!("cannot execute {name}: {cause}")));
    let is_plain_text = shebang.is_none() && head.is_some_and(|head| !head.contains(&0));
    let is_built = head.is_none_or(|head| head.starts_with(b"\x7FELF"));
    let extension = text::name(path.extension().unwrap_or_default()).to_lowercase();
    let may_execute = exec::check_executable(path);
    let mut extensions: Vec<&str> = languages
        .all()
        .filter_map(|language| language.extensions.first().copied())
        .collect();
    extensions.dedup();
    let or_source = format!(
        "a source file needs one of the extensions .{}, or an entry under [languages] in stress.toml",
        extensions.join(" .")
    );
    match (may_execute, is_plain_text) {
        _ if is_archive(path) => {
            return refuse("it is an archive; unpack it, and name its folder".to_owned());
        }
        _ if extension == "jar" || extension == "class" => {
            return refuse(
                "name the source, or a command line such as 'java -jar a.jar'".to_owned(),
            );
        }
        (Ok(()), _) if cfg!(windows) => return Ok(()),
        (Err(_), _) | (_, true)
            if !PROGRAMS.contains(&extension.as_str()) && !is_built && shebang.is_none() =>
        {
            return refuse(format!(
                "no language is known for .{extension}; {or_source}"
            ));
        }
        (Err(error), _) if cfg!(windows) => return refuse(format!("{error}; {or_source}")),
        (Err(error), true) => {
            return refuse(format!(
                "{error}; a script needs `chmod +x`, and {or_source}"
            ));
        }
        (Err(error), false) => return refuse(format!("{error}; run `chmod +x` on it")),
        (Ok(()), true) => {
            return refuse(format!(
                "it is text without a `#!` line (Exec format error); {or_source}"
            ));
        }
        (Ok(()), false) => {}
    }
    match shebang.map(|line| (line, line.split_whitespace().next().unwrap_or_default())) {
        Some((line, _)) if line.ends_with('\r') => {
            refuse("its `#!` line ends with CR; save it with LF line endings".to_owned())
        }
        Some((_, interpreter)) if !Path::new(interpreter).exists() => refuse(format!(
            "its interpreter {} does not exist",
            text::name(interpreter)
        )),
        _ => Ok(()),
    }
}
