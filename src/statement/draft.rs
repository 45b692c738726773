//! Drafts a problem from a statement.

use std::collections::BTreeSet;

use super::describe::{Described, Line, describe};
use super::error::StatementError;
use super::facts::{self, Claim};
use super::judging::{self, Need, Setting};
use super::layout::{self, Layout, Origin, Seen};
use super::page::{Block, Page};
use super::pattern::pattern;
use super::sections::{Sample, Sections};
use super::sentence::{Part, Sentence, split};
use crate::description::Description;

/// The longest statements have about a third of these.
const MAX_SENTENCES: usize = 600;
/// Limits trying the claims one by one, after they have failed together. A try costs the number of
/// its claims times the size of the samples. This allows about 300 tries for a usual statement.
const BUDGET: usize = 20_000_000;
/// Writing and parsing a claim takes about as long as checking it on this many bytes.
const CLAIM_COST: usize = 2000;

/// A line of the description, and where it comes from.
pub struct DraftLine {
    pub code: String,
    pub source: String,
}

#[derive(Default)]
pub struct Draft {
    /// Empty if no format was found.
    pub input: Vec<DraftLine>,
    pub settings: Vec<Setting>,
    pub samples: Vec<Sample>,
    /// The sentences that were not taken in, and then what had to be guessed.
    pub unread: Vec<String>,
    pub need: Option<Need>,
    /// Whether numbers such as `105` were read as powers.
    pub is_flat: bool,
}

impl Draft {
    /// `nearby` are the samples to use if the statement has none.
    pub fn of_statement(bytes: &[u8], nearby: Vec<Sample>) -> Result<Self, StatementError> {
        let page = Page::read(bytes)?;
        let mut sections = Sections::sort(&page.blocks)?;
        let need = judging::need(&sections);
        if sections.input.is_empty() && sections.samples.is_empty() && need.is_none() {
            return Err(StatementError::NoStatement);
        }
        let settings = judging::settings(&sections, page.is_flat);
        // The samples of an interactive problem are dialogues, and its input is the interactor's.
        if let Some(Need::Interactor(_)) = need {
            return Ok(Self {
                settings,
                need,
                ..Self::default()
            });
        }
        let samples = sections.samples.clone();
        if samples.is_empty() {
            sections.samples = nearby;
        }
        let sentences = sentences(&sections)?;
        Ok(Self {
            settings,
            need,
            samples,
            is_flat: page.is_flat,
            ..Self::of_sections(&sections, &sentences)
        })
    }

    pub fn of_samples(samples: Vec<Sample>) -> Self {
        Self::of_sections(
            &Sections {
                samples,
                ..Sections::default()
            },
            &[],
        )
    }

    fn of_sections(sections: &Sections, sentences: &[Sentence]) -> Self {
        let about_input =
            || (0..sentences.len()).filter(|&number| sentences[number].part != Part::Legend);
        let texts = |numbers: &BTreeSet<usize>| {
            numbers
                .iter()
                .map(|&number| sentences[number].text.clone())
                .collect()
        };
        for (mut layout, seen, origin) in layout::read(sections, sentences) {
            let (claims, mut unread) = match origin {
                Origin::Samples => (
                    facts::read(&mut layout, &seen, &[]).0,
                    about_input().collect(),
                ),
                Origin::Statement => facts::read(&mut layout, &seen, sentences),
            };
            let trial = Trial {
                layout: &layout,
                seen: &seen,
                samples: &sections.samples,
            };
            let Some(described) = trial.keep_what_fits(&claims, &mut unread) else {
                continue;
            };

            let mut unread: Vec<String> = texts(&unread);
            let guesses: Vec<String> = described
                .lines
                .iter()
                .flat_map(|line| line.guesses.clone())
                .collect();
            if origin == Origin::Samples {
                unread.push("The format and every bound are guesses from the samples.".to_owned());
            } else if !guesses.is_empty() {
                unread.push(format!("These are guesses: {}.", guesses.join(", ")));
            }
            if sections.samples.is_empty() {
                unread.push(
                    "The format is a guess: there was no sample to check it with.".to_owned(),
                );
            }
            let input = described.lines.into_iter().map(|line| DraftLine {
                source: source(&line, sentences),
                code: line.code,
            });
            return Self {
                input: input.collect(),
                unread,
                ..Self::default()
            };
        }
        Self {
            unread: texts(&about_input().collect()),
            ..Self::default()
        }
    }
}

fn sentences(sections: &Sections) -> Result<Vec<Sentence>, StatementError> {
    let parts = [
        (sections.own_legend(), Part::Legend),
        (&sections.input, Part::Input),
        (&sections.constraints, Part::Constraints),
        (&sections.output, Part::Output),
    ];
    let mut texts = Vec::new();
    for (blocks, part) in parts {
        for block in blocks {
            match block {
                Block::Text(text) => {
                    let is_promise = |text: &&str| {
                        pattern!(
                            r"(?i)(is|'s) guaranteed|you (can|may) assume|input (data )?is such"
                        )
                        .is_match(text)
                    };
                    texts.extend(
                        split(text)
                            .into_iter()
                            .filter(|text| part != Part::Output || is_promise(text))
                            .map(|text| (text, part)),
                    );
                }
                Block::Lines(lines) if part == Part::Constraints => {
                    texts.extend(lines.lines().map(|text| (text, part)))
                }
                _ => {}
            }
        }
    }
    match texts.len() {
        ..=MAX_SENTENCES => Ok(texts
            .into_iter()
            .map(|(text, part)| Sentence::new(text, part))
            .collect()),
        _ => Err(StatementError::TooManySentences(MAX_SENTENCES)),
    }
}

fn source(line: &Line, sentences: &[Sentence]) -> String {
    let constraints = line.sentences.iter().map(|&number| &sentences[number].text);
    let mut texts: Vec<&str> = Vec::new();
    for text in line.format.iter().chain(constraints) {
        if !text.is_empty() && !texts.iter().any(|known| known.starts_with(&**text)) {
            texts.push(text);
        }
    }
    match line.guesses.is_empty() {
        true => texts.join(" ; "),
        false => format!("GUESS: {}. {}", line.guesses.join(", "), texts.join(" ; ")),
    }
}

/// Tries facts about one layout on the samples.
struct Trial<'a> {
    layout: &'a Layout,
    seen: &'a [Seen],
    samples: &'a [Sample],
}

impl Trial<'_> {
    /// The description, if the language can say the claims and the samples meet them.
    fn describe(&self, claims: &[&Claim]) -> Option<Described> {
        let described = describe(self.layout, self.seen, claims)?;
        let description = Description::parse(&described.code()).ok()?;
        self.samples
            .iter()
            .all(|sample| description.validate(sample.input.as_bytes()).is_ok())
            .then_some(described)
    }

    /// Leaves out each claim that cannot be kept, and adds its sentence to `unread`.
    fn keep_what_fits(&self, claims: &[Claim], unread: &mut BTreeSet<usize>) -> Option<Described> {
        if let Some(described) = self.describe(&Vec::from_iter(claims)) {
            return Some(described);
        }
        let mut left: Vec<Vec<&Claim>> = Vec::new();
        for claim in claims {
            match left
                .iter_mut()
                .find(|group| group[0].fact.goes_with(&claim.fact))
            {
                Some(group) => group.push(claim),
                None => left.push(vec![claim]),
            }
        }
        let mut kept = Vec::new();
        let mut best = self.describe(&kept)?;
        // A claim may fail only because a later one is still missing.
        let cost = CLAIM_COST
            + self
                .samples
                .iter()
                .map(|sample| sample.input.len())
                .sum::<usize>();
        let mut budget = BUDGET;
        for _ in 0..2 {
            left.retain(|group| {
                let more = [&kept[..], group].concat();
                budget = budget.saturating_sub(cost * more.len());
                let described = (budget > 0).then(|| self.describe(&more)).flatten();
                described
                    .map(|described| (best, kept) = (described, more))
                    .is_none()
            });
        }
        unread.extend(
            left.iter()
                .flatten()
                .filter(|claim| !claim.is_hint)
                .filter_map(|claim| claim.sentence),
        );
        Some(best)
    }
}
