//! How large a statement may be. Within these limits, a draft takes under a second.

use crate::model::ByteSize;
use crate::statement::error::StatementError;

/// A saved page with drawn formulas has up to about a megabyte.
pub const MAX_BYTES: ByteSize = ByteSize::mb(4);
/// The most text, without markup. The longest statements have about a fifth of it.
const MAX_TEXT_BYTES: usize = 100_000;
/// A page with all its menus has a few hundred.
const MAX_BLOCKS: usize = 3000;
/// A drawn fraction is about 40 elements deep.
pub const MAX_DEPTH: usize = 200;

pub fn check_size(text_bytes: usize, blocks: usize) -> Result<(), StatementError> {
    match () {
        () if text_bytes > MAX_TEXT_BYTES => Err(StatementError::TooLong(MAX_TEXT_BYTES)),
        () if blocks > MAX_BLOCKS => Err(StatementError::TooManyParagraphs(MAX_BLOCKS)),
        () => Ok(()),
    }
}
