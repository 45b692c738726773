//! Writes a file, unless the user has one of that name.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::model::text;
use crate::run::console;

/// Also says what it did.
pub fn write(path: &Path, content: &str) -> Result<()> {
    let shown = text::name(path);
    console::show(&match create(path, content)? {
        true => format!("wrote {shown}\n"),
        false => format!("left your {shown} as it is\n"),
    })
}

/// Also makes its folder. Returns whether the file is new.
pub fn create(path: &Path, content: &str) -> Result<bool> {
    let (folder, shown) = (path.with_file_name(""), text::name(path));
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", text::name(&folder)))?;
    match File::create_new(path).and_then(|mut file| file.write_all(content.as_bytes())) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error).context(format!("cannot write {shown}")),
    }
}
