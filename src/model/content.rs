//! An input, an answer or an output, whether it is in memory or on disk.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::text;

/// Large content stays on disk.
#[derive(Clone)]
pub enum Content {
    Bytes(Arc<[u8]>),
    /// A path, or a temporary file that is deleted with the last clone.
    File(Arc<dyn AsRef<Path> + Send + Sync>),
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl Content {
    pub fn file(path: impl AsRef<Path> + Send + Sync + 'static) -> Self {
        Self::File(Arc::new(path))
    }

    pub fn open(&self) -> io::Result<Box<dyn BufRead + '_>> {
        match self {
            Self::Bytes(bytes) => Ok(Box::new(&bytes[..])),
            Self::File(path) => {
                let path: &Path = (**path).as_ref();
                let file = File::open(path).map_err(|error| {
                    io::Error::other(format!("cannot read {}: {error}", text::name(path)))
                })?;
                Ok(Box::new(BufReader::with_capacity(64 << 10, file)))
            }
        }
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        self.head(usize::MAX)
    }

    /// At most the first `length` bytes.
    pub fn head(&self, length: usize) -> io::Result<Cow<'_, [u8]>> {
        if let Self::Bytes(bytes) = self {
            return Ok(bytes[..length.min(bytes.len())].into());
        }
        let mut head = Vec::new();
        self.open()?.take(length as u64).read_to_end(&mut head)?;
        Ok(head.into())
    }

    /// Its first words, on one short line.
    pub fn excerpt(&self) -> io::Result<String> {
        Ok(text::excerpt(&self.head(4096)?))
    }

    pub fn length(&self) -> io::Result<u64> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
            Self::File(path) => Ok((**path).as_ref().metadata()?.len()),
        }
    }

    /// The first 16 hex digits of its SHA-256.
    pub fn hash(&self) -> io::Result<String> {
        let (mut reader, mut hasher) = (self.open()?, Sha256::new());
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

    /// Whether it is empty or only whitespace.
    pub fn is_blank(&self) -> io::Result<bool> {
        let mut bytes = self.open()?.bytes();
        let is_space = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
        Ok(bytes.find(|byte| !is_space(byte)).transpose()?.is_none())
    }

    pub fn equals(&self, other: &Self) -> io::Result<bool> {
        Ok(self.hash()? == other.hash()?)
    }
}

/// The first 16 hex digits of a digest.
pub fn short_hash(digest: &[u8]) -> String {
    let head = digest.iter().take(8);
    format!(
        "{:016x}",
        head.fold(0, |hash, &byte| hash << 8 | u64::from(byte))
    )
}

/// A short hash of a list of parts. `["ab", "c"]` and `["a", "bc"]` get different hashes.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    short_hash(&hasher.finalize())
}
