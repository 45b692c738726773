//! A case: where its input comes from, and what is known once it is prepared.

use std::sync::{Arc, OnceLock};

use super::error::Error;
use super::panics::catch_panic;
use crate::compare::Terms;
use crate::exec;
use crate::generators::Generator;
use crate::input::{InputErrorKind, Rules};
use crate::model::{Content, Row, Verdict};

pub struct Case<'a> {
    pub name: String,
    pub origin: Origin<'a>,
}

#[derive(Clone)]
pub enum Origin<'a> {
    Generated {
        generator: &'a Generator,
        n: usize,
        seed: u64,
    },
    Stored {
        /// The text of the `generator` column.
        source: &'a str,
        input: Content,
        answer: Option<Content>,
        /// `None` if it is judged like any other case.
        terms: Option<Arc<Terms>>,
    },
    /// An input that a search makes from another one. `build` is called on a worker.
    Derived {
        source: &'a str,
        build: Arc<dyn Fn() -> Result<Content, Error> + Send + Sync + 'a>,
    },
}

impl Case<'_> {
    /// An input that has no answer yet.
    pub fn of_input(name: &str, input: Content) -> Self {
        let origin = Origin::Stored {
            source: "",
            input,
            answer: None,
            terms: None,
        };
        Self {
            name: name.to_owned(),
            origin,
        }
    }
}

impl<'a> Origin<'a> {
    /// `make` is called at most once. Its text is validated each time that the case is built, since a
    /// failure must not rest on a warm run of a validator.
    pub fn derived(
        source: &'a str,
        rules: &'a dyn Rules,
        make: impl Fn() -> Option<Vec<u8>> + Send + Sync + 'a,
    ) -> Self {
        let made = OnceLock::new();
        let build = Arc::new(move || {
            let text = made.get_or_init(&make).as_ref().ok_or(Error::NoInput)?;
            match rules.normalize(text) {
                Ok(text) => Ok(text.into()),
                Err(_) if exec::interrupted() => Err(Error::Cancelled),
                Err(error) if error.kind == InputErrorKind::Unchecked => {
                    Err(Error::Case(error.to_string()))
                }
                Err(_) => Err(Error::NoInput),
            }
        });
        Self::Derived { source, build }
    }

    /// The input, and the size that a generator gave it.
    pub fn build(&self) -> Result<(Content, Option<usize>), Error> {
        match *self {
            Self::Generated { generator, n, seed } => {
                match catch_panic(|| (generator.build)(n, seed)).flatten() {
                    Ok(input) => Ok((input.text.into(), Some(input.n))),
                    Err(_) if exec::interrupted() => Err(Error::Cancelled),
                    Err(cause) => Err(Error::Case(format!(
                        "the generator {} {cause}",
                        generator.name
                    ))),
                }
            }
            Self::Stored { ref input, .. } => Ok((input.clone(), None)),
            Self::Derived { ref build, .. } => {
                Ok((catch_panic(|| build()).map_err(Error::Case)??, None))
            }
        }
    }
}

/// Names the cases 1, 2, 3 and so on.
pub fn numbered<'a>(
    origins: impl Iterator<Item = Origin<'a>> + Send,
) -> impl Iterator<Item = Case<'a>> + Send {
    origins.zip(1_u64..).map(|(origin, number)| Case {
        name: number.to_string(),
        origin,
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// One of the run's cases. The reference's time on it tells which sizes the reference can do.
    Planned,
    /// An input that is tried before the run's cases. Its answer file is from a statement.
    Sample,
    /// Any other input, such as a candidate in shrinking. The reference gets its full time limit.
    Extra,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerSource {
    /// The test's answer file, if there is one.
    Test,
    Reference,
}

/// Why no solution can be judged on a case.
#[derive(Clone)]
pub struct Broken {
    pub cause: String,
    /// Of the program that failed.
    pub stderr: Vec<u8>,
}

impl From<String> for Broken {
    fn from(cause: String) -> Self {
        Self {
            cause,
            stderr: Vec::new(),
        }
    }
}

/// What is known about a case when an output is judged.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub input: &'a Content,
    pub answer: Option<&'a Content>,
    pub terms: &'a Terms,
}

/// A case with its input and its answer. All solutions share it.
pub struct PreparedCase {
    /// The columns that are the same for all solutions.
    pub row: Row,
    pub purpose: Purpose,
    pub input: Content,
    pub answer: Option<Content>,
    pub answer_source: AnswerSource,
    pub terms: Option<Arc<Terms>>,
    /// Whether the case is cheap enough that a warm start is worth it.
    pub is_small: bool,
    pub broken: Option<Broken>,
    /// Whether a warm run had a part in preparing it.
    pub was_warm: bool,
    /// The case as cold runs prepare it, if that is different. Filled after a failure.
    pub corrected: OnceLock<Option<Box<PreparedCase>>>,
    /// The reference's output on a test that has an answer file. Filled after a WA.
    pub reference_output: OnceLock<Content>,
    /// Why the answer itself may be wrong. Filled after a WA.
    pub answer_error: OnceLock<Option<String>>,
}

impl PreparedCase {
    pub fn new(row: Row, purpose: Purpose, input: Content) -> Self {
        Self {
            row,
            purpose,
            input,
            answer: None,
            answer_source: AnswerSource::Test,
            terms: None,
            is_small: false,
            broken: None,
            was_warm: false,
            corrected: OnceLock::new(),
            reference_output: OnceLock::new(),
            answer_error: OnceLock::new(),
        }
    }

    /// An input whose runs give no row.
    pub fn extra(input: Content) -> Self {
        Self::new(Row::blank("", Verdict::Ran), Purpose::Extra, input)
    }

    /// What a checker is given. `usual` is for a case with no terms of its own.
    pub fn given<'a>(&'a self, usual: &'a Terms) -> Given<'a> {
        Given {
            input: &self.input,
            answer: self.answer.as_ref(),
            terms: self.terms.as_deref().unwrap_or(usual),
        }
    }

    /// Where the answer comes from, for a message.
    pub fn answer_source_name(&self) -> String {
        match self.answer_source {
            AnswerSource::Test if self.purpose == Purpose::Sample => "the sample".to_owned(),
            AnswerSource::Test => "the test's file".to_owned(),
            AnswerSource::Reference => format!("the reference {}", self.row.reference),
        }
    }
}
