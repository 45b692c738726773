//! Why no draft can be made from a file. Each message follows the name of the file.

use crate::model::ByteSize;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StatementError {
    #[error("is a PDF; copy the statement's text, and paste it into `stress init -`")]
    Pdf,
    #[error("is empty; save the problem's page, or paste its text into `stress init -`")]
    Empty,
    #[error("is not text; save the problem's page as HTML, or paste its text into `stress init -`")]
    Binary,
    #[error("is a web archive; save the page again as \"HTML only\" or \"complete\"")]
    WebArchive,
    #[error(
        "has lost the spaces at the ends of its lines, which its formulas need; paste the text straight into `stress init -`, or save the page as HTML"
    )]
    Trimmed,
    #[error("is larger than {0}, which is the limit for a statement; save only the problem's page")]
    TooLarge(ByteSize),
    #[error(
        "has more than {0} bytes of text, which is the limit for a statement; keep only one problem, with its small samples"
    )]
    TooLong(usize),
    #[error(
        "has more than {0} paragraphs, which is the limit for a statement; keep only one problem"
    )]
    TooManyParagraphs(usize),
    #[error(
        "has more than {0} sentences, which is the limit for a statement; keep only one problem"
    )]
    TooManySentences(usize),
    #[error(
        "nests its elements more than {0} deep; copy the statement's text, and paste it into `stress init -`"
    )]
    TooDeep(usize),
    #[error(
        "has no section named \"Input\" and no samples, so it does not look like a statement; save the problem's own page in English, or copy all of its text"
    )]
    NoStatement,
    #[error("has {0} statements; save or copy only one problem")]
    Several(usize),
}
