//! Reads text that was copied from a browser, or typed. Only the titles show where samples are.

use super::block::{Block, CODE, mark_math, unmarked};
use super::copied::{Formulas, has_words, join_strokes};
use super::title::Title;
use crate::statement::pattern::pattern;

pub fn blocks(text: &str) -> Vec<Block> {
    let text = join_strokes(text);
    let formulas = Formulas::of(&text);
    let lines: Vec<&str> = text.lines().collect();
    let mut blocks = Vec::new();
    let mut has_output = false;
    for part in lines.chunk_by(|_, line| title(line).is_none()) {
        let (title, mut body) = (title(part[0]), part);
        if title.is_some() {
            blocks.push(Block::Heading(part[0].to_owned()));
            let is_button = |line: &&&str| matches!(line.trim(), "" | "Copy");
            body = &part[1 + part[1..].iter().take_while(is_button).count()..];
        }
        let is_data = || {
            let start = formulas.join(&body[..body.len().min(3)].join("\n"));
            !start.trim_start().lines().next().is_some_and(is_prose)
        };
        let is_sample = has_output && (part[0].ends_with("Copy") || is_data());
        let sample_lines = match title {
            Some(Title::SampleInput) => body.len(),
            Some(Title::SampleOutput) => answer_lines(body, formulas),
            Some(Title::Input) if is_sample => body.len(),
            Some(Title::Output) if is_sample => answer_lines(body, formulas),
            _ => 0,
        };
        has_output |=
            title == Some(Title::Examples) || (title == Some(Title::Output) && !is_data());
        let (sample, text) = body.split_at(sample_lines);
        if !sample.is_empty() {
            blocks.push(Block::Lines(sample.join("\n")));
        }
        let text = formulas.join(&text.join("\n"));
        add_text(&mut blocks, &text, title == Some(Title::Input));
    }
    blocks
}

/// A word of a sample, such as `note`, is not a title.
fn title(line: &str) -> Option<Title> {
    let is_small = line.starts_with(|first: char| first.is_ascii_lowercase() || first == ' ');
    Title::of(line).filter(|title| !is_small || matches!(title, Title::Input | Title::Output))
}

fn is_prose(line: &str) -> bool {
    let common = pattern!(
        r"(?i)\b(the|of|is|are|in|and|we|for|line|print|each|to|there|here|this",
        r"|contains?)\b"
    );
    line.split_whitespace().nth(2).is_some()
        && line.contains(|letter: char| letter.is_ascii_lowercase())
        && common.is_match(line)
}

/// An explanation, or the foot of the page, may follow an answer with no empty line between them.
fn answer_lines(body: &[&str], formulas: Formulas) -> usize {
    let is_text = |&place: &usize| {
        let line = body[place];
        let is_formula =
            !line.is_ascii() || pattern!(r"^[(\w].*[<>=+,].*\d\)?[.,] ?$").is_match(line);
        if is_formula || !line.contains(char::is_alphabetic) {
            return is_formula;
        }
        let starts_sentence = pattern!(r"^\(?([A-Z][a-z]+,? |[AI] [a-z]{2})").is_match(line)
            && (line.split_whitespace().count() > 3 || line.ends_with(['.', ':', ' ']));
        let ends_sentence = pattern!(r"^[ ,].*[a-z]{2}|[a-z]{2} [a-z]+[.: ]$").is_match(line);
        let is_after_gap = body[place - 1].trim().is_empty();
        let is_menu = is_after_gap && pattern!("[A-Za-z]{4}.* ").is_match(line);
        let is_foot = pattern!(r"^(Language$|Codeforces \(c\)|Explanation)").is_match(line);
        is_prose(line) || starts_sentence || ends_sentence || is_menu || is_foot
    };
    let text = (1..body.len()).find(is_text);
    text.map_or(body.len(), |text| formulas.paragraph_start(body, text))
}

fn add_text(blocks: &mut Vec<Block>, text: &str, may_have_format: bool) {
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let is_format = may_have_format && !has_words(&unmarked(line));
        match blocks.last_mut() {
            Some(Block::Lines(format)) if is_format => *format += &format!("\n{line}"),
            _ if is_format => blocks.push(Block::Lines(line.to_owned())),
            _ => {
                let line = pattern!(r"^\s*[-*•] +").replace(line, "");
                let line = pattern!("`([^`]+)`").replace_all(&line, format!("{CODE}$1{CODE}"));
                blocks.push(Block::Text(mark_math(line.trim(), CODE, str::to_owned)));
            }
        }
    }
}
