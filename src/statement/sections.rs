//! Sorts the blocks of a page into the parts of a statement.

use super::error::StatementError;
use super::page::{Block, MATH, Title, unmarked};
use super::pattern::pattern;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Default)]
pub struct Sections {
    /// The story and the task, and whatever stands above them.
    pub legend: Vec<Block>,
    pub constraints: Vec<Block>,
    pub input: Vec<Block>,
    pub output: Vec<Block>,
    pub samples: Vec<Sample>,
    pub has_interaction: bool,
}

impl Sections {
    pub fn sort(blocks: &[Block]) -> Result<Self, StatementError> {
        let mut sorter = Sorter::default();
        for (place, block) in blocks.iter().enumerate() {
            let next = blocks.get(place + 1);
            match sorter.title(block, next) {
                Some(title) => sorter.start(title, block, next),
                None => sorter.add(block),
            }
        }
        // An interactive problem may describe a second input, for hacks.
        match sorter.statements > 1 && !sorter.sections.has_interaction {
            true => Err(StatementError::Several(sorter.statements)),
            false => Ok(sorter.sections),
        }
    }

    /// Some collections of problems repeat the input and output sections at the end of the legend.
    pub fn own_legend(&self) -> &[Block] {
        let repeat = self
            .legend
            .iter()
            .position(|block| Some(block) == self.input.first());
        &self.legend[..repeat.unwrap_or(self.legend.len())]
    }
}

#[derive(Default)]
struct Sorter {
    sections: Sections,
    part: Title,
    /// The number in the title of this part, as in "Sample Output 2".
    number: Option<u32>,
    /// The number in the title of each sample's input.
    sample_numbers: Vec<Option<u32>>,
    statements: usize,
    is_past_input: bool,
}

impl Sorter {
    fn title(&self, block: &Block, next: Option<&Block>) -> Option<Title> {
        let (text, is_heading) = match block {
            Block::Heading(text) => (text, true),
            Block::Text(text) => (text, false),
            Block::Lines(_) => return None,
        };
        let follows_legend = self.part == Title::Legend && self.statements == 0;
        match Title::of(text) {
            // The list of constraints is known by its look, if its heading is wrong.
            None | Some(Title::Legend)
                if is_heading && follows_legend && next.is_some_and(is_range) =>
            {
                Some(Title::Constraints)
            }
            // What stands under a subheading of the input may be a constraint, so it is kept.
            None if matches!(self.part, Title::Legend | Title::Input | Title::Constraints) => None,
            None => is_heading.then_some(Title::Other),
            title => title,
        }
    }

    fn start(&mut self, title: Title, block: &Block, next: Option<&Block>) {
        let has_lines = self.is_past_input && matches!(next, Some(Block::Lines(_)));
        self.part = match title {
            Title::Input | Title::Output if next.is_some_and(names_a_file) => return,
            Title::Input if has_lines => Title::SampleInput,
            Title::Output if has_lines && !self.sections.samples.is_empty() => Title::SampleOutput,
            _ => title,
        };
        let digits = pattern!(r"\d+").find(block.text());
        self.number = digits.and_then(|digits| digits.as_str().parse().ok());
        match self.part {
            Title::Input if self.statements == 0 || self.is_past_input => {
                self.statements += 1;
                self.is_past_input = false;
            }
            Title::Output | Title::Examples | Title::SampleInput => self.is_past_input = true,
            Title::Interaction => self.sections.has_interaction = true,
            _ => {}
        }
    }

    fn add(&mut self, block: &Block) {
        // The limits start a statement. What looked like a title above them was the site's menu.
        if self.part == Title::Other && self.statements == 0 && has_limit(block) {
            self.part = Title::Legend;
        }
        let list = match (self.part, block) {
            (Title::SampleInput, Block::Lines(lines)) => return self.add_input(lines),
            (Title::SampleOutput, Block::Lines(lines)) => return self.add_answer(lines),
            _ if self.statements > 1 => return,
            (Title::Legend, _) => &mut self.sections.legend,
            (Title::Constraints, _) => &mut self.sections.constraints,
            (Title::Input, _) => &mut self.sections.input,
            (Title::Output, _) => &mut self.sections.output,
            _ => return,
        };
        list.push(block.clone());
    }

    fn add_input(&mut self, lines: &str) {
        self.sections.samples.push(Sample {
            input: sample_text(lines),
            answer: None,
        });
        self.sample_numbers.push(self.number);
        self.part = Title::Other;
    }

    /// Some pages list all inputs and then all outputs, so the numbers in the titles pair them.
    /// Only the first answer counts, since an explanation may show another.
    fn add_answer(&mut self, lines: &str) {
        let numbers = &self.sample_numbers;
        let place = numbers.iter().rposition(|number| *number == self.number);
        if let Some(place) = place.or(numbers.len().checked_sub(1)) {
            let answer = &mut self.sections.samples[place].answer;
            answer.get_or_insert_with(|| sample_text(lines));
        }
        self.part = Title::Other;
    }
}

fn has_limit(block: &Block) -> bool {
    pattern!("(?i)time limit").is_match(block.text())
}

/// Whether a block is only a formula such as `1 ≤ N ≤ 100`.
fn is_range(block: &Block) -> bool {
    pattern!(r"^\x{e000}-?\d[^\x{e000}]*(≤|\\le)[^\x{e000}]*\x{e000}$").is_match(block.text())
}

/// Codeforces says "input: standard input" above the legend.
fn names_a_file(block: &Block) -> bool {
    pattern!(r"^(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))$")
        .is_match(unmarked(block.text()).trim())
}

/// A browser may copy a space as a no-break space.
fn sample_text(lines: &str) -> String {
    let lines = lines.replace(MATH, "").replace('\u{a0}', " ");
    let lines = lines.trim_end().lines();
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
}
