//! `stress init`

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::model::{Exit, text};
use crate::problem::FILE_NAME;
use crate::run::console;

const FILES: [(&str, &str); 3] = [
    ("sol.cpp", include_str!("sol.cpp")),
    ("brute.py", include_str!("brute.py")),
    (FILE_NAME, include_str!("stress.toml")),
];

#[derive(clap::Args)]
pub struct Flags {
    /// Where to write [default: here]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let folder = flags.folder.clone().unwrap_or_default();
    let file = folder.join(FILE_NAME);
    let file_name = text::name(&file);
    ensure!(
        !file.exists(),
        "{file_name} exists already; edit it, or name another folder"
    );
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", text::name(&folder)))?;
    for (name, content) in FILES {
        let shown = text::name(folder.join(name));
        match File::create_new(folder.join(name))
            .and_then(|mut file| file.write_all(content.as_bytes()))
        {
            Ok(()) => console::show(&format!("wrote {shown}\n"))?,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                console::show(&format!("left your {shown} as it is\n"))?
            }
            Err(error) => return Err(error).context(format!("cannot write {shown}")),
        }
    }
    let command = match &flags.folder {
        Some(folder) => text::command_line(["stress", "-p", &text::name(folder)]),
        None => "stress".to_owned(),
    };
    let next = format!("Describe your input in {file_name}, then run `{command}`.\n");
    console::show(&next).map(|()| Exit::Passed)
}
