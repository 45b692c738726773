//! Finds the kinds of queries, such as `1 x y` and `2 x`.

use super::model::{BlockId, BlockKind, Layout, Shape};
use crate::statement::formula::{Name, Term, sequence, tokens};
use crate::statement::page::{CODE, MATH, mark_math, unmarked};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Part, Sentence, names, readable};

pub struct Query {
    head: String,
    /// What the statement calls the kind. It may be empty.
    head_name: String,
    names: Vec<Name>,
    source: String,
    /// The number of the sentence that shows it.
    pub sentence: usize,
}

/// The names in a text such as `l r x`.
pub fn names_in(text: &str) -> Option<Vec<Name>> {
    let terms = sequence(&tokens(&format!("{MATH}{}", text.replace(MATH, ""))))?;
    let name = |(term, _)| match term {
        Term::Name(name) if name.base.len() <= 5 => Some(name),
        _ => None,
    };
    terms.into_iter().map(name).collect()
}

fn parse(text: &str, sentence: usize) -> Option<Query> {
    let text = unmarked(&mark_math(text, CODE, str::to_owned))
        .replace('`', "")
        .replace("\\ ", " ");
    let text = text.trim();
    let (head, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let is_head = pattern!(r"^(\d|[A-Za-z]+|[+?!*=<>-])$").is_match(head);
    let names = names_in(rest).filter(|_| is_head)?;
    Some(Query {
        head: head.to_owned(),
        head_name: String::new(),
        names,
        source: readable(text),
        sentence,
    })
}

/// Keeps the first query with each head, if they look like the kinds of one list.
fn kinds(found: Vec<Query>) -> Vec<Query> {
    let is_number = |query: &Query| query.head.parse::<u8>().is_ok();
    let has_numbers = found
        .iter()
        .any(|query| is_number(query) && !query.names.is_empty());
    let mut kinds: Vec<Query> = Vec::new();
    for query in found
        .into_iter()
        .filter(|query| is_number(query) == has_numbers)
    {
        match kinds.iter_mut().find(|kind| kind.head == query.head) {
            Some(kind) if kind.names.is_empty() && !query.names.is_empty() => *kind = query,
            Some(_) => {}
            None => kinds.push(query),
        }
    }
    if has_numbers {
        kinds.sort_by(|left, right| left.head.cmp(&right.head));
    }
    kinds.truncate(
        if kinds.len() > 1 && kinds.iter().any(|kind| !kind.names.is_empty()) {
            9
        } else {
            0
        },
    );
    kinds
}

/// The kinds that are drawn below the format, each on a line.
pub fn in_formats(formats: &[&str]) -> Vec<Query> {
    let lines = formats.iter().flat_map(|format| format.lines());
    let queries = lines.filter_map(|line| parse(line.split(':').next()?, 0));
    kinds(
        queries
            .filter(|query| !query.head.starts_with(char::is_alphabetic) || query.head.len() > 1)
            .collect(),
    )
}

/// The kinds that some sentences show, as code or as a formula.
pub fn in_sentences<'a>(sentences: impl Iterator<Item = (usize, &'a Sentence)>) -> Vec<Query> {
    let mut found = Vec::new();
    for (number, sentence) in sentences {
        for place in sentence.places("EL", sentence.all()) {
            let leads = place == 0
                || pattern!("(form|format|:|either|or) $").is_match(&sentence.shape[..place]);
            found.extend(match sentence.terms(place) {
                [Term::Text(text)] => {
                    parse(text, number).filter(|query| leads || !query.names.is_empty())
                }
                [term] if leads => from_formula(term, sentence, number)
                    .filter(|query| place == 0 || !query.names.is_empty()),
                _ => None,
            });
        }
    }
    kinds(found)
}

/// The kinds that are told in words: "If t = 1, two integers l and r follow".
pub fn in_words(sentences: &[Sentence]) -> Vec<Query> {
    const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
    let (mut found, mut kind): (Vec<Query>, Option<(String, String)>) = Default::default();
    for (number, sentence) in sentences
        .iter()
        .enumerate()
        .filter(|(_, sentence)| sentence.part == Part::Input)
    {
        let start = pattern!(
            r"\b(?:if|when|for) (R)|(first|second|third|fourth|fifth) (?:type|kind)",
            r"|(?:(?:type|kind) (?:is |equals )?|if V (?:is|equals|is equal to) )(E)"
        )
        .captures(&sentence.shape);
        let said =
            start
                .as_ref()
                .and_then(|start| match (start.get(1), start.get(2), start.get(3)) {
                    (Some(relation), ..) => {
                        match &sentence.chains(relation.start()).first()?.groups.concat()[..] {
                            [Term::Name(name), Term::Number(head @ 0..=9, 0)] => {
                                Some((head.to_string(), name.base.clone()))
                            }
                            _ => None,
                        }
                    }
                    (_, Some(ordinal), _) => Some((
                        (ORDINALS.iter().position(|word| *word == ordinal.as_str())? + 1)
                            .to_string(),
                        String::new(),
                    )),
                    (.., head) => Some((
                        sentence.amount(head?.start())?.constant()?.to_string(),
                        String::new(),
                    )),
                });
        if let Some((head, head_name)) = said
            .clone()
            .filter(|(head, _)| kind.as_ref().is_none_or(|(own, _)| own != head))
        {
            found.push(Query {
                head,
                head_name,
                names: Vec::new(),
                source: sentence.text.clone(),
                sentence: number,
            });
        }
        kind = said.or(kind);
        let Some(query) = found
            .last_mut()
            .filter(|query| query.names.is_empty() && number <= query.sentence + 1)
        else {
            continue;
        };
        for listed in pattern!(
            r"(?:integers?|(?:[NE]|an?|one|single) (?:more )?numbers?|\) (?:and|,))",
            r"(?: (?:more|in|the|this|line|follows?|will|same|:))* V"
        )
        .find_iter(&sentence.shape)
        {
            let listed = names(sentence.terms(listed.end() - 1))
                .into_iter()
                .flatten()
                .filter(|name| name.base != query.head_name);
            let new: Vec<Name> = listed
                .filter(|name| !query.names.contains(name))
                .cloned()
                .collect();
            if query.names.is_empty()
                || !pattern!("—|means|where|denot")
                    .is_match(&sentence.shape[..sentence.shape.rfind('V').unwrap_or(0)])
            {
                query.names.extend(new);
            }
            (query.source, query.sentence) = (sentence.text.clone(), number);
        }
    }
    kinds(found)
}

fn from_formula(term: &Term, sentence: &Sentence, number: usize) -> Option<Query> {
    let operands: Vec<Term> = term.operands(" ").into_iter().cloned().collect();
    let [Term::Number(head @ 0..=9, 0), rest @ ..] = &operands[..] else {
        return None;
    };
    let names = if rest.is_empty() {
        Vec::new()
    } else {
        names(rest)?.into_iter().cloned().collect()
    };
    Some(Query {
        head: head.to_string(),
        head_name: String::new(),
        names,
        source: sentence.text.clone(),
        sentence: number,
    })
}

pub fn add(layout: &mut Layout, block: BlockId, queries: &[Query]) {
    for query in queries {
        let branch = layout.add_block(block, BlockKind::Branch, "");
        let head = layout.add_value(branch, Shape::Constant(query.head.clone()), &query.source);
        (head.base, head.sentence) = (query.head_name.clone(), query.sentence);
        for name in &query.names {
            let value = layout.add_value(branch, Shape::Single, &query.source);
            value.rename(name, |_, index| matches!(index, Term::Name(_)));
            value.sentence = query.sentence;
        }
    }
    layout.end_line();
}
