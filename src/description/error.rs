//! An error in a description.

use std::ops::Range;

/// A range of bytes in the text of the description.
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SpecError {
    /// On character boundaries, and within one line. Empty where something is missing.
    pub span: Span,
    pub message: String,
    pub suggestion: Option<String>,
}

impl SpecError {
    pub(super) fn new(span: &Span, message: impl Into<String>) -> Self {
        Self {
            span: span.clone(),
            message: message.into(),
            suggestion: None,
        }
    }

    pub(super) fn suggest(mut self, suggestion: impl Into<String>) -> Self {
        self.suggestion = Some(suggestion.into());
        self
    }

    /// Suggests this, unless there is a more specific suggestion already.
    pub(super) fn or_suggest(mut self, suggestion: impl Into<String>) -> Self {
        self.suggestion.get_or_insert_with(|| suggestion.into());
        self
    }

    /// Suggests the nearest of `known`, if `word` could be a misspelling of it.
    pub(super) fn or_nearest<'a>(
        self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let distance =
            |name: &str| strsim::osa_distance(&word.to_lowercase(), &name.to_lowercase());
        let near = |name: &&str| distance(name) <= (word.len().max(name.len()) + 1) / 3;
        match known
            .into_iter()
            .filter(near)
            .min_by_key(|name| distance(name))
        {
            Some(name) => self.suggest(format!("did you mean `{name}`?")),
            None => self,
        }
    }
}

pub type Checked<T> = Result<T, SpecError>;

pub fn fail<T>(span: &Span, message: impl Into<String>) -> Checked<T> {
    Err(SpecError::new(span, message))
}

pub fn fail_with<T>(
    span: &Span,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> Checked<T> {
    Err(SpecError::new(span, message).suggest(hint))
}
