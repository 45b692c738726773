//! Reads an input, answer or output, whether it is in memory or on disk.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::model::{Content, short_hash, text};

pub fn open(content: &Content) -> io::Result<Box<dyn BufRead + '_>> {
    match content {
        Content::Bytes(bytes) => Ok(Box::new(&bytes[..])),
        Content::File(path) => {
            let path: &Path = (**path).as_ref();
            let file = File::open(path).map_err(|error| {
                io::Error::other(format!("cannot read {}: {error}", text::name(path)))
            })?;
            Ok(Box::new(BufReader::with_capacity(64 << 10, file)))
        }
    }
}

/// At most the first `length` bytes.
pub fn head(content: &Content, length: usize) -> io::Result<Cow<'_, [u8]>> {
    if let Content::Bytes(bytes) = content {
        return Ok(bytes[..length.min(bytes.len())].into());
    }
    let mut head = Vec::new();
    open(content)?.take(length as u64).read_to_end(&mut head)?;
    Ok(head.into())
}

pub fn excerpt(content: &Content) -> io::Result<String> {
    Ok(text::excerpt(&head(content, 4096)?))
}

pub fn length(content: &Content) -> io::Result<u64> {
    match content {
        Content::Bytes(bytes) => Ok(bytes.len() as u64),
        Content::File(path) => Ok((**path).as_ref().metadata()?.len()),
    }
}

/// The first 16 hex digits of its SHA-256.
pub fn hash(content: &Content) -> io::Result<String> {
    let (mut reader, mut hasher) = (open(content)?, Sha256::new());
    loop {
        let piece = reader.fill_buf()?;
        if piece.is_empty() {
            return Ok(short_hash(&hasher.finalize()));
        }
        hasher.update(piece);
        let length = piece.len();
        reader.consume(length);
    }
}

/// Whether it holds nothing but blank space.
pub fn is_blank(content: &Content) -> io::Result<bool> {
    let mut bytes = open(content)?.bytes();
    let is_space = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
    Ok(bytes.find(|byte| !is_space(byte)).transpose()?.is_none())
}

pub fn same(left: &Content, right: &Content) -> io::Result<bool> {
    Ok(hash(left)? == hash(right)?)
}
