//! Tells what form a statement has, and gives it to the reader of that form.

use std::borrow::Cow;

use super::block::Block;
use super::limits::{MAX_BYTES, check_size};
use super::{bare, copied, html, markdown, pasted};
use crate::model::encoding;
use crate::statement::error::StatementError;
use crate::statement::pattern::pattern;

/// Guessing an encoding is slow, so it is guessed from the start of the file.
const GUESSED_BYTES: usize = 100_000;

pub struct Page {
    pub blocks: Vec<Block>,
    /// Whether copying has made `105` of `10^5`.
    pub is_flat: bool,
}

impl Page {
    pub fn read(bytes: &[u8]) -> Result<Self, StatementError> {
        if bytes.starts_with(b"%PDF-") {
            return Err(StatementError::Pdf);
        }
        if bytes.len() as u64 > MAX_BYTES.0 {
            return Err(StatementError::TooLarge(MAX_BYTES));
        }
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(StatementError::Binary);
        }
        let text: String = text
            .replace("\r\n", "\n")
            .chars()
            .filter_map(plain)
            .collect();
        let head = text.trim_start();
        if head.is_empty() {
            return Err(StatementError::Empty);
        }
        if head.starts_with("From: <Saved by") || head.starts_with("MIME-Version:") {
            return Err(StatementError::WebArchive);
        }
        let is_html = head.starts_with('<') && !head.contains("\n```");
        let mut blocks = match is_html {
            true => html::blocks(&text)?,
            false => {
                check_size(text.len(), 0)?;
                match pattern!(r"(?m)^(```|#+ [A-Z][a-z])").is_match(&text) {
                    true => markdown::blocks(&text)?,
                    false if copied::is_trimmed(&text) => return Err(StatementError::Trimmed),
                    false => pasted::blocks(&text),
                }
            }
        };
        check_size(0, blocks.len())?;
        let is_flat = bare::is_bare(&blocks) && bare::mark(&mut blocks);
        Ok(Self { blocks, is_flat })
    }
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(_) => {
            encoding::guess(&bytes[..bytes.len().min(GUESSED_BYTES)])
                .decode(bytes)
                .0
        }
    }
}

/// Replaces a mathematical italic letter with its usual letter, and drops our own marks.
fn plain(sign: char) -> Option<char> {
    const ITALIC_A: u32 = 0x1d434;
    match sign {
        '\u{1d434}'..='\u{1d467}' => ('A'..='Z')
            .chain('a'..='z')
            .nth((u32::from(sign) - ITALIC_A) as usize),
        '𝛼'..='𝜔' => ('α'..='ω').nth((u32::from(sign) - u32::from('𝛼')) as usize),
        'ℎ' => Some('h'),
        '\r' => Some('\n'),
        '\u{e000}'..='\u{e002}' => None,
        _ => Some(sign),
    }
}
