//! Shows and stores what the engine emits. Knows rows and records, not how they came about.

mod columns;
mod difference;
mod finding;
mod headline;
mod matrix;
mod names;
mod pages;
mod progress;
mod spread;
mod summary;
mod table;
mod tally;

use anstyle::{AnsiColor, Style};

#[allow(unused_imports)]
pub use crate::store::{ReservedFolder, StoredRun};
pub use finding::Counterexample;
pub use pages::Pages;
pub use progress::Progress;
pub use summary::summary;
pub use table::{Align, Table};
pub use tally::Tally;

use crate::model::Verdict;
use headline::Tone;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

fn style_of(tone: impl Into<Tone>) -> Style {
    let colour = match tone.into() {
        Tone::Good => AnsiColor::Green,
        Tone::Neutral => AnsiColor::Cyan,
        Tone::Warning => AnsiColor::Yellow,
        Tone::Bad => AnsiColor::Red,
        Tone::Broken => AnsiColor::Magenta,
    };
    colour.on_default().bold()
}

fn painted(verdict: Verdict) -> String {
    paint(style_of(verdict), verdict)
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
