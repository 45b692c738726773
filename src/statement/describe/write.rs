//! Writes the lines of a description, each with its sources.

use std::collections::BTreeSet;

use super::expression::{Printer, names};
use super::known::Known;
use super::state::StateLine;
use super::{field, graph, state};
use crate::statement::facts::{Claim, Fact};
use crate::statement::layout::{BlockId, BlockKind, Item, Layout, Seen, TOP, ValueId};

#[derive(Default)]
pub struct Line {
    /// With its indent.
    pub code: String,
    /// The texts that gave the format of the line.
    pub format: Vec<String>,
    /// The numbers of the sentences that gave its constraints.
    pub sentences: BTreeSet<usize>,
    pub guesses: Vec<String>,
}

pub struct Described {
    pub lines: Vec<Line>,
}

impl Described {
    /// The description without comments.
    pub fn code(&self) -> String {
        self.lines
            .iter()
            .flat_map(|line| [&line.code, "\n"])
            .collect()
    }
}

/// `None` if the language cannot say one of the facts.
pub fn describe(layout: &Layout, seen: &[Seen], claims: &[&Claim]) -> Option<Described> {
    let known = Known::sort(layout, seen, claims)?;
    let mut writer = Writer {
        known: &known,
        names: &names(layout),
        lines: Vec::new(),
        written: BTreeSet::new(),
    };
    writer.block(TOP, 0)?;
    (writer.written.len() == known.rules.len()).then_some(Described {
        lines: writer.lines,
    })
}

struct Writer<'a> {
    known: &'a Known<'a>,
    names: &'a [String],
    lines: Vec<Line>,
    /// The rules that are written, by their places.
    written: BTreeSet<usize>,
}

impl Writer<'_> {
    fn push(&mut self, depth: usize, code: &str, mut line: Line) {
        line.code = "  ".repeat(depth) + code;
        self.lines.push(line);
    }

    fn ends_line(&self, item: Item) -> bool {
        match item {
            Item::Value(id) => self.known.layout.values[id].ends_line,
            Item::Block(_) => true,
        }
    }

    fn block(&mut self, block: BlockId, depth: usize) -> Option<()> {
        let layout = self.known.layout;
        let items = &layout.blocks[block].items;
        let lines: Vec<&[Item]> = items
            .split_inclusive(|item| self.ends_line(*item))
            .collect();
        let mut is_in_branches = false;
        for line in lines {
            let ids: Vec<ValueId> = line
                .iter()
                .filter_map(|item| {
                    if let Item::Value(id) = item {
                        Some(*id)
                    } else {
                        None
                    }
                })
                .collect();
            match line[line.len() - 1] {
                Item::Value(_) => self.fields("", &ids, depth, Line::default())?,
                Item::Block(inner) if layout.blocks[inner].kind == BlockKind::Branch => {
                    let format = vec![layout.values[layout.first_value(inner)].source.clone()];
                    self.push(
                        depth,
                        if is_in_branches { "or" } else { "either" },
                        Line {
                            format,
                            ..Line::default()
                        },
                    );
                    is_in_branches = true;
                    self.block(inner, depth + 1)?;
                }
                Item::Block(inner)
                    if ids.is_empty()
                        && layout.blocks[inner]
                            .items
                            .last()
                            .is_some_and(|last| self.ends_line(*last)) =>
                {
                    self.repeat(inner, depth)?
                }
                // A repeat within one line of the input.
                Item::Block(inner) => {
                    self.push(
                        depth,
                        "line",
                        Line {
                            format: vec![layout.blocks[inner].source.clone()],
                            ..Line::default()
                        },
                    );
                    if !ids.is_empty() {
                        self.fields("", &ids, depth + 1, Line::default())?;
                    }
                    self.repeat(inner, depth + 1)?;
                }
            }
            let is_written = |id: &ValueId| {
                line.iter().any(|item| match *item {
                    Item::Value(own) => own == *id,
                    Item::Block(inner) => layout.encloses(inner, layout.values[*id].block),
                })
            };
            let is_last_branch = !is_in_branches || line.last() == items.last();
            if let Some(last) = (0..layout.values.len())
                .rfind(is_written)
                .filter(|_| is_last_branch)
            {
                self.rules(block, last, depth)?;
            }
        }
        Some(())
    }

    /// Writes the rules of a block that need no value after `last`.
    fn rules(&mut self, block: BlockId, last: ValueId, depth: usize) -> Option<()> {
        for (place, rule) in self.known.rules.iter().enumerate() {
            if rule.block == block && rule.after <= last && self.written.insert(place) {
                let condition = Printer::for_rule(self.known, self.names, &rule.condition)
                    .print(&rule.condition)?;
                self.push(
                    depth,
                    &format!("require {condition}"),
                    Line {
                        sentences: rule.sentence.into_iter().collect(),
                        ..Line::default()
                    },
                );
            }
        }
        Some(())
    }

    /// Writes one line of values, after `head`.
    fn fields(&mut self, head: &str, ids: &[ValueId], depth: usize, mut line: Line) -> Option<()> {
        let (mut texts, mut rules) = (
            Vec::from_iter((!head.is_empty()).then(|| head.to_owned())),
            Vec::new(),
        );
        let mut after = Vec::new();
        for &id in ids {
            let [before, more] = state::row_lines(self.known, self.names, id)?;
            self.push_state(depth, before);
            after.extend(more);
            let field = field::write(self.known, self.names, id)?;
            texts.push(field.text);
            rules.extend(field.rules.into_iter().map(|rule| (rule, id)));
            line.guesses.extend(field.guesses);
            line.format
                .push(self.known.layout.values[id].source.clone());
            line.sentences.extend(&self.known.sources[id]);
        }
        self.push(depth, &texts.join(", ").replace(": , ", ": "), line);
        self.push_state(depth, after);
        for (rule, id) in rules {
            self.push(
                depth,
                &format!("require {rule}"),
                Line {
                    sentences: self.known.sources[id].clone(),
                    ..Line::default()
                },
            );
        }
        Some(())
    }

    fn repeat(&mut self, block: BlockId, depth: usize) -> Option<()> {
        let [before, after] = state::repeat_lines(self.known, self.names, block)?;
        self.push_state(depth, before);
        self.rounds(block, depth)?;
        self.push_state(depth + 1, after);
        Some(())
    }

    fn push_state(&mut self, depth: usize, lines: Vec<StateLine>) {
        for (code, sentence) in lines {
            self.push(
                depth,
                &code,
                Line {
                    sentences: sentence.into_iter().collect(),
                    ..Line::default()
                },
            );
        }
    }

    fn rounds(&mut self, block: BlockId, depth: usize) -> Option<()> {
        let (known, layout) = (self.known, self.known.layout);
        let ids = layout.values_in(block);
        let mut line = Line {
            format: vec![layout.blocks[block].source.clone()],
            ..Line::default()
        };
        if let [id] = ids[..]
            && known.is_grid(id)
        {
            return self.fields("", &ids, depth, line);
        }
        let about_points = || {
            known
                .claims
                .iter()
                .filter(|claim| matches!(claim.fact, Fact::Points(own, _) if own == block))
        };
        if about_points().next().is_some() {
            line.sentences
                .extend(about_points().filter_map(|claim| claim.sentence));
            self.fields(&graph::points(known, self.names, block)?, &ids, depth, line)?;
            return self.rules(block, ValueId::MAX, depth);
        }
        let Some(graph) = graph::write(known, self.names, block) else {
            let needs_graph = |fact: &Fact| match fact {
                Fact::Graph(own, word) => {
                    *own == block && !matches!(*word, "directed" | "undirected" | "from")
                }
                _ => false,
            };
            (!known.facts().any(needs_graph)).then_some(())?;
            let count = layout.resolve_count(layout.count(block)?, layout.first_value(block))?;
            self.push(
                depth,
                &format!(
                    "repeat {}",
                    Printer::for_count(known, self.names).print(&count)?
                ),
                line,
            );
            return self.block(block, depth + 1);
        };
        let sentences: BTreeSet<usize> = ids[..2]
            .iter()
            .flat_map(|&id| known.sources[id].clone())
            .collect();
        let words = known
            .claims
            .iter()
            .filter(|claim| matches!(claim.fact, Fact::Graph(own, _) if own == block));
        let mut said = BTreeSet::new();
        let firsts =
            words.filter(|claim| matches!(claim.fact, Fact::Graph(_, word) if said.insert(word)));
        line.sentences = firsts
            .filter_map(|claim| claim.sentence)
            .chain(sentences.iter().copied())
            .collect();
        line.sentences.extend(
            graph
                .covered
                .iter()
                .filter_map(|&rule| known.rules[rule].sentence),
        );
        line.guesses.extend(
            graph
                .is_guess
                .then(|| "that the edges form a tree".to_owned()),
        );
        let sources = line.sentences.clone();
        self.written.extend(graph.covered);
        self.fields(&graph.head, &ids[2..], depth, line)?;
        for rule in graph.rules {
            self.push(
                depth,
                &format!("require {rule}"),
                Line {
                    sentences: sources.clone(),
                    ..Line::default()
                },
            );
        }
        self.rules(block, ValueId::MAX, depth)
    }
}
