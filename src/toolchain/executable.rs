//! Checks before a run that a file can be executed, and suggests a remedy if it cannot.

use std::path::Path;

use super::{Language, Languages, paths};
use crate::exec;
use crate::model::text;

/// The extensions that scripts and built programs have.
const PROGRAM_EXTENSIONS: [&str; 6] = ["", "sh", "bash", "out", "exe", "bin"];

/// Why a file in no known language cannot be started, if it cannot. `head` is the start of the
/// file, if that can be read.
pub fn why_not_executable(
    path: &Path,
    head: Option<&[u8]>,
    shebang: Option<&str>,
    languages: &Languages,
) -> Option<String> {
    let is_plain_text = shebang.is_none() && head.is_some_and(|head| !head.contains(&0));
    let is_built = head.is_none_or(|head| head.starts_with(b"\x7FELF"));
    let extension = text::name(paths::extension(path));
    let may_be_source =
        !PROGRAM_EXTENSIONS.contains(&extension.as_str()) && !is_built && shebang.is_none();
    let first_extension = |language: &Language| language.extensions.first().copied();
    let mut extensions: Vec<&str> = languages.all().filter_map(first_extension).collect();
    extensions.dedup();
    let or_source = format!(
        "a source file needs one of the extensions .{}, or an entry under [languages] in stress.toml",
        extensions.join(" .")
    );
    Some(match (exec::check_executable(path), is_plain_text) {
        _ if paths::is_archive(path) => "it is an archive; unpack it, and name its folder".into(),
        _ if extension == "jar" || extension == "class" => {
            "name the source, or a command line such as 'java -jar a.jar'".into()
        }
        (Ok(()), _) if cfg!(windows) => return None,
        (Err(_), _) | (_, true) if may_be_source => {
            format!("no language is known for .{extension}; {or_source}")
        }
        (Err(error), _) if cfg!(windows) => format!("{error}; {or_source}"),
        (Err(error), true) => format!("{error}; a script needs `chmod +x`, and {or_source}"),
        (Err(error), false) => format!("{error}; run `chmod +x` on it"),
        (Ok(()), true) => {
            format!("it is text without a `#!` line (Exec format error); {or_source}")
        }
        (Ok(()), false) => shebang_error(shebang?)?,
    })
}

fn shebang_error(line: &str) -> Option<String> {
    if line.ends_with('\r') {
        return Some("its `#!` line ends with CR; save it with LF line endings".into());
    }
    let interpreter = line.split_whitespace().next().unwrap_or_default();
    let is_missing = !Path::new(interpreter).exists();
    is_missing.then(|| format!("its interpreter {} does not exist", text::name(interpreter)))
}
