//! What a user must be told about a draft, in the same words in the terminal and in the file.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::judging::Need;
use super::page::doubts;
use super::pattern::pattern;

impl Draft {
    /// The `unread` sentences, and the bounds that copying may have changed.
    pub fn to_check(&self) -> Vec<String> {
        let sources = self.input.iter().map(|line| &line.source);
        let doubts: BTreeSet<_> = sources
            .flat_map(|text| doubts(text, self.is_flat))
            .collect();
        let doubts = doubts.iter().map(|(read, meant)| {
            format!("{read} was read as it stands, but the statement may say {meant}.")
        });
        self.unread.iter().cloned().chain(doubts).collect()
    }

    /// Says which numbers were read as powers, if any were.
    pub fn flat_note(&self) -> Option<String> {
        let sources = self.input.iter().map(|line| &line.source);
        let sources = sources.chain(&self.unread).filter(|_| self.is_flat);
        let powers = sources.flat_map(|text| pattern!(r"\b(10|2)\^\d+").find_iter(text));
        let powers: BTreeSet<_> = powers.map(|power| (power.len(), power.as_str())).collect();
        let readings = powers
            .iter()
            .map(|(_, power)| format!("{} as {power}", power.replace('^', "")));
        let readings = readings.collect::<Vec<_>>().join(", ");
        (!powers.is_empty())
            .then(|| format!("Copying flattens exponents, so this draft reads {readings}."))
    }
}

impl Need {
    /// The key of `stress.toml` that meets it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Checker(_) => "checker",
            Self::Interactor(_) => "interactor",
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Checker(_) => "This problem has several right answers:",
            Self::Interactor(_) => "This problem is interactive:",
        }
    }

    pub fn sentence(&self) -> &str {
        let (Self::Checker(sentence) | Self::Interactor(sentence)) = self;
        sentence
    }

    pub fn offer(&self) -> &'static str {
        match self {
            Self::Checker(_) => {
                "Without a checker, a right answer may get WA. `stress init --checker` writes one to edit."
            }
            Self::Interactor(_) => {
                "It needs an interactor. `stress init --interactive` writes one to edit."
            }
        }
    }
}
