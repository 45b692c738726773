//! A precompiled `bits/stdc++.h`, which makes GCC about three times as fast on a contest program.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::Error;
use super::cache::{Cache, Key};
use crate::model::text::BYTE_ORDER_MARK;

const HEADER: &str = "bits/stdc++.h";

/// Whether the header is the source's first directive. A macro or a pragma before it could change
/// what it means.
pub fn comes_first(source: &[u8]) -> bool {
    let source = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let mut lines = source.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| line.starts_with(b"#"));
    first.is_some_and(|line| String::from_utf8_lossy(line).contains(&format!("<{HEADER}>")))
}

/// The folder to search for the compiled header. `key` covers the compiler, flags and headers.
///
/// Precompiling takes as long as two ordinary builds. So it is only done the second time that a key
/// is used; [`note_use`] records the first.
pub fn folder(
    cache: &Cache,
    key: &Key,
    compile: impl FnOnce([OsString; 3]) -> Result<(), Error>,
) -> Option<PathBuf> {
    let entry = cache.entry(key);
    if entry.is_dir() {
        return Some(entry);
    }
    entry.with_extension("seen").metadata().ok()?;
    let workspace = cache.workspace().ok()?;
    let stub = workspace.path().join("all.h");
    fs::write(&stub, format!("#include <{HEADER}>\n")).ok()?;
    fs::create_dir(workspace.path().join("bits")).ok()?;
    let output = workspace.path().join(format!("{HEADER}.gch"));
    compile([stub.into(), "-o".into(), output.into()]).ok()?;
    cache.publish(workspace, key).ok()
}

pub fn note_use(cache: &Cache, key: &Key) {
    let _ = fs::File::create(cache.entry(key).with_extension("seen"));
}
