//! Unpacks a zipped package into the build cache, where its programs keep their paths.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use crate::model::{Content, text};
use crate::problem::test_set::archive::Archive;
use crate::toolchain::Toolchain;

/// A link may lead to another link this many times.
const MAX_LINK_CHAIN: usize = 8;
/// A link to a folder becomes a link for each file in it.
const MAX_LINKS: usize = 200_000;

/// `top` is the package's folder in the zip.
pub fn unpack(
    zip: &Path,
    archive: &mut Archive,
    top: &str,
    toolchain: &Toolchain,
) -> Result<PathBuf> {
    let name = format!("zip {}", Content::file(zip.to_owned()).hash()?);
    Ok(toolchain.kept_folder(&name, |folder| {
        archive.unpack(folder)?;
        let refuse = |link: &str, cause: &str| {
            io::Error::other(format!(
                "{}: the link {} {cause}; replace it with a copy",
                text::name(zip),
                text::name(link)
            ))
        };
        let (mut waiting, mut count) = (Vec::new(), 0);
        for (link, target) in archive.links()? {
            let target = resolved(&link, &target).filter(|it| format!("{it}/").starts_with(top));
            waiting.push((link, target));
        }
        for _ in 0..MAX_LINK_CHAIN {
            for (link, target) in std::mem::take(&mut waiting) {
                // Only the files that are read must be inside, as in a folder.
                let Some(inside) = target.clone().filter(|it| folder.join(it).exists()) else {
                    waiting.push((link, target));
                    continue;
                };
                let from = folder.join(&inside);
                let files = Vec::from_iter(WalkDir::new(&from).into_iter().flatten());
                count += files.len();
                if count > MAX_LINKS {
                    return Err(refuse(&link, "makes too many files"));
                }
                for file in files.iter().filter(|file| !file.file_type().is_dir()) {
                    let below = file.path().strip_prefix(&from).unwrap_or(Path::new(""));
                    let new: PathBuf = Path::new(&link).join(below).components().collect();
                    link_file(folder, &new, file.path())?;
                }
            }
        }
        match waiting
            .iter()
            .find(|(link, _)| is_read(&link[top.len().min(link.len())..]))
        {
            Some((link, None)) => Err(refuse(link, "leaves the package")),
            Some((link, Some(_))) => Err(refuse(link, "leads to no file")),
            None => Ok(()),
        }
    })?)
}

/// Packages often link to a shared script or style file, which no verdict depends on.
fn is_read(file: &str) -> bool {
    let unread = [
        "statement",
        "problem_statement",
        "attachments",
        "generators",
        "scripts",
    ];
    !unread.iter().any(|folder| file.starts_with(folder)) && !file.ends_with(".sh")
}

/// The name in the zip that a link leads to, unless it leads outside.
fn resolved(link: &str, target: &str) -> Option<String> {
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    if target.starts_with('/') || target.contains([':', '\\']) {
        return None;
    }
    for part in target.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The link is relative, since the folder gets its final name later.
fn link_file(folder: &Path, link: &Path, file: &Path) -> io::Result<()> {
    let path = folder.join(link);
    std::fs::create_dir_all(path.with_file_name(""))?;
    #[cfg(unix)]
    {
        let up: PathBuf = link.components().skip(1).map(|_| "..").collect();
        std::os::unix::fs::symlink(up.join(file.strip_prefix(folder).unwrap_or(file)), path)
    }
    #[cfg(not(unix))]
    std::fs::hard_link(file, path)
}
