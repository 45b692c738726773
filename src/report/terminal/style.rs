//! Colours and emphasis. The console removes them when the output is not a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::model::Verdict;
use crate::report::severity::Severity;

pub fn bold(text: impl Display) -> String {
    styled(Style::new().bold(), &text)
}

pub fn dim(text: impl Display) -> String {
    styled(Style::new().dimmed(), &text)
}

pub fn coloured(severity: impl Into<Severity>, text: impl Display) -> String {
    let colour = match severity.into() {
        Severity::Good => AnsiColor::Green,
        Severity::Neutral => AnsiColor::Cyan,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Bad => AnsiColor::Red,
        Severity::Broken => AnsiColor::Magenta,
    };
    styled(colour.on_default().bold(), &text)
}

pub fn coloured_verdict(verdict: Verdict) -> String {
    coloured(verdict, verdict)
}

fn styled(style: Style, text: &dyn Display) -> String {
    format!("{style}{text}{style:#}")
}
