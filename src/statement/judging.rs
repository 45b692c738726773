//! What a statement says about running and judging a program.

use super::page::Block;
use super::pattern::pattern;
use super::sections::Sections;
use super::sentence::{readable, split};
use crate::problem::values;

/// A value for `stress.toml`, and the text that it comes from.
pub struct Setting {
    pub key: &'static str,
    /// As TOML.
    pub value: String,
    pub source: String,
}

/// A sentence that says that comparing outputs is not enough.
#[derive(Debug, PartialEq)]
pub enum Need {
    Checker(String),
    Interactor(String),
}

fn sentences(blocks: &[Block]) -> Vec<String> {
    let texts = blocks.iter().filter_map(|block| match block {
        Block::Text(text) => Some(text),
        _ => None,
    });
    texts.flat_map(|text| split(text)).map(readable).collect()
}

pub fn settings(sections: &Sections, is_flat: bool) -> Vec<Setting> {
    let head = sections
        .legend
        .iter()
        .map(|(Block::Heading(text) | Block::Text(text) | Block::Lines(text))| readable(text));
    let head = head.collect::<Vec<_>>().join(" ").replace('*', "");
    let mut settings = Vec::new();
    let mut add = |key, value: String, source: &str| {
        settings.push(Setting {
            key,
            value,
            source: source.to_owned(),
        })
    };
    if let Some(found) = pattern!(
        r"(?i)time limit(?: per test)?[ :]*(\d{1,4}(?:\.\d{1,3})?) ?",
        r"(ms|milliseconds|s)(?:ec(?:onds?)?)?"
    )
    .captures(&head)
    {
        let seconds =
            found[1].parse::<f64>().unwrap_or(0.0) / if found[2].len() > 1 { 1000.0 } else { 1.0 };
        if (0.001..=600.0).contains(&seconds) {
            add("time-limit", format!("\"{seconds}s\""), &found[0]);
        }
    }
    if let Some(found) =
        pattern!(r"(?i)memory limit(?: per test)?[ :]*([1-9]\d{0,6}) ?([kmg])(?:i?b|[a-z]+bytes?)")
            .captures(&head)
    {
        let size = format!("{}{}B", &found[1], found[2].to_uppercase());
        if values::memory_limit(&size).is_ok() {
            add("memory-limit", format!("\"{size}\""), &found[0]);
        }
    }
    let output = [
        sentences(&sections.output),
        sentences(sections.own_legend()),
    ]
    .concat();
    let error =
        pattern!(r"(?i)error|precision|accura|differ|tolerance|absolute|relative|\\frac ?\{ ?\|");
    let tolerance = |sentence: &String| {
        let power = pattern!(r"10 ?\^ ?\{? ?[-−–] ?(\d{1,2})|\b1[eE]-(\d{1,2})|\b0\.(0*)1\b")
            .captures(sentence);
        let flat = pattern!(r"10 ?[-−–] ?(\d{1,2})\b")
            .captures(sentence)
            .filter(|_| is_flat);
        let digits = pattern!(
            r"(?:at least|no[t]? (?:less|fewer) than) (\d{1,2}) (?:correct )?",
            r"(?:digits|decimal|places)"
        )
        .captures(sentence);
        let found = power
            .or(flat)
            .filter(|_| error.is_match(sentence))
            .or(digits)?;
        found.get(1).or(found.get(2)).map_or(
            Some(found.get(3).map_or(0, |zeros| zeros.len()) + 1),
            |digits| digits.as_str().parse().ok(),
        )
    };
    if let Some((places, sentence)) = output
        .iter()
        .find_map(|sentence| Some((tolerance(sentence).filter(|places| *places > 0)?, sentence)))
    {
        add("tolerance", format!("1e-{places}"), sentence);
        // The judge reads `2` as a number, whatever the reference prints.
        add("loose-integers", "true".to_owned(), sentence);
    }
    let any_case = pattern!(
        r"(?i)\b(any|arbitrary|either) (letter )?(case|register)\b[^,]",
        r"|\bin any case(\.$|.*(upper|lower))|case[- ]insensitive|choose the case",
        r"|(upper|lower)-? ?case or (upper|lower)",
        r"|(upper|lower) or (upper|lower)-? ?case"
    );
    if let Some(sentence) = sentences(&sections.output)
        .iter()
        .find(|sentence| any_case.is_match(sentence))
    {
        add("ignore-case", "true".to_owned(), sentence);
    }
    settings
}

pub fn need(sections: &Sections) -> Option<Need> {
    let (legend, output) = (
        sentences(sections.own_legend()),
        sentences(&sections.output),
    );
    let interactive =
        pattern!(r"(?i)\b(is an?|this) interactive (problem|task)|(problem|task) is interactive");
    let all = || legend.iter().chain(&output);
    if let Some(sentence) = all().find(|sentence| interactive.is_match(sentence)) {
        return Some(Need::Interactor(sentence.clone()));
    }
    if sections.has_interaction
        && sections.output.is_empty() | all().any(|sentence| sentence.contains("flush"))
    {
        return Some(Need::Interactor(
            "The statement has a section on interaction.".to_owned(),
        ));
    }
    let several = pattern!(
        r"(?i)\b(print|output|find|return|give|report)(ing)? (out )?any\b",
        r"(?: (?:of|one|such|solution|answer|possible|suitable|correct|optimal)|\.",
        r"|,|$| [a-z]+ (that|which|with|satisfying))",
        r"|\b(print|output) (anyone|one (way|of|possible))",
        r"|\b(choose|pick) any of them",
        r"|(^|please |task is to |have to |need to )(find|print|output) any\b",
        r"|\bany valid\b|\bany\b.* will be (accepted|considered correct)",
        r"|\bany (one )?(of them|(valid |such |correct |of the )?",
        r"(solution|answer|one)s?) (will|is|are|may|can|would)",
        r"|\bin (any|arbitrary) order\b",
        r"|\b(multiple|several|many|more than one) (\w+ ){0,2}",
        r"(solutions?|answers?|ways)\b.*\bany\b",
        r"|\b(find|construct|print|show) (one such|an example)",
        r"|(^|please |task is to |have to |need to |help \w+ (to )?)construct ",
        r"(an?|any|one|such)\b|\bone of the possible\b",
        r"|\b(find|print|output) some (way|solution)",
        r"|(not|n.t) (have|need|required|necessary) to (minimi|maximi)"
    );
    let is_asked = |sentence: &&String| {
        several.is_match(sentence)
            && !sentence.contains("lexicographically")
            && (!sentence.contains(" order") || output.contains(sentence))
    };
    output
        .iter()
        .chain(&legend)
        .find(is_asked)
        .map(|sentence| Need::Checker(sentence.clone()))
}
