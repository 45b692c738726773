//! Reads all sentences of a statement.

use std::collections::BTreeSet;

use super::fact::{Claim, Fact};
use super::reader::Reader;
use super::{
    alphabet, cells, characters, distinct, edges, graphs, implied, leftover, lengths, numbers,
    order, points, queries, relations, sums, wholes, words,
};
use crate::statement::layout::{Layout, Seen, Shape};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Part, Sentence};

/// Returns the claims, and the numbers of the sentences that they do not cover. Values that turn
/// out to be words get that shape.
pub fn read(
    layout: &mut Layout,
    seen: &[Seen],
    sentences: &[Sentence],
) -> (Vec<Claim>, BTreeSet<usize>) {
    find_words(layout, seen, sentences);
    let mut readers = readers(layout, seen, sentences);
    for reader in &mut readers {
        read_phrases(reader);
        cells::read(reader, sentences);
    }
    let lists = read_graphs(layout, &mut readers, sentences);
    let drawn = implied::drawn_lengths(layout).into_iter().chain(lists);
    let drawn = drawn.map(|fact| Claim {
        fact,
        sentence: None,
        is_hint: true,
    });
    let mut claims: Vec<Claim> = drawn.chain(claims(&readers)).collect();
    claims.extend(implied::seen_lengths(layout, seen, sentences, &claims));
    implied::digits(layout, &mut claims);
    implied::meaningful_numbers(layout, &mut claims);
    implied::narrow_alphabets(sentences, &mut claims);

    let facts: Vec<&Fact> = claims.iter().map(|claim| &claim.fact).collect();
    readers.retain(|reader| leftover::is_unread(reader, &facts));
    let unread = readers.iter().map(|reader| reader.number).collect();
    implied::count_from_two(layout, &claims);
    (claims, unread)
}

/// Finds the words, and then the names of their lengths. Every other phrase depends on both.
fn find_words(layout: &mut Layout, seen: &[Seen], sentences: &[Sentence]) {
    for (value, seen) in layout.values.iter_mut().zip(seen) {
        if value.shape == Shape::Single && seen.has_text() {
            value.shape = Shape::Word(None);
        }
    }
    let is_in_legend = |number: usize| sentences[number].part == Part::Legend;
    for step in [words::find_words, lengths::read] {
        let mut readers = readers(layout, seen, sentences);
        readers.retain(|reader| {
            !is_in_legend(reader.number) || reader.sentence.shape.starts_with("you are given")
        });
        readers.iter_mut().for_each(step);
        for claim in claims(&readers) {
            let is_firm = !claim.sentence.is_some_and(is_in_legend);
            match claim.fact {
                Fact::IsWord(id) if is_firm => layout.values[id].shape = Shape::Word(None),
                Fact::LengthName(id, name)
                    if is_firm || layout.values[id].shape == Shape::Word(None) =>
                {
                    layout.values[id].shape = Shape::Word(Some(name))
                }
                _ => {}
            }
        }
    }
}

/// The order matters, since a word that one phrase has used is gone for the later ones.
fn read_phrases(reader: &mut Reader) {
    let tells_what_is_given = pattern!(
        r"^(you are |you have |we have )?given|^there (is|are)",
        r"|\b(has|have|got) (an?|[NV]) ",
        r"|^(all|the|each|both) \w+ (\w+ )?(consists?|contains?) "
    );
    let shape = &{ reader.sentence }.shape;
    if pattern!(r"^(note (, )?that )?(it|there) is not? guarantee").is_match(shape) {
        return;
    }
    if reader.is_firm() {
        relations::read(reader);
        wholes::read(reader);
        lengths::read(reader);
        alphabet::first_letters(reader);
        characters::read(reader);
        sums::read(reader);
        numbers::read(reader);
        order::orders(reader);
        order::permutations(reader);
        distinct::read(reader);
        queries::read(reader);
        alphabet::read(reader);
        points::read(reader);
    } else if tells_what_is_given.is_match(shape) {
        if pattern!(r"^(you are )?given").is_match(shape) {
            relations::read_given(reader);
            numbers::divisors(reader);
        }
        order::permutations(reader);
        distinct::read(reader);
        alphabet::read(reader);
    }
}

/// Returns the lists of edges. They are known by their bounds, so these must be read first.
fn read_graphs(layout: &Layout, readers: &mut [Reader], sentences: &[Sentence]) -> Vec<Fact> {
    let known = claims(readers);
    for reader in &mut *readers {
        edges::numbered(reader, sentences, &known);
        edges::parents(reader, &known);
    }
    for claim in edges::implied_ends(layout, sentences, &claims(readers)) {
        readers[claim.sentence.unwrap_or(0)].claims.push(claim);
    }
    let mut lists = edges::edge_lists(layout, &claims(readers));
    for reader in &mut *readers {
        graphs::read(reader, &lists);
    }
    edges::keep_graphs(&mut lists, sentences, &claims(readers));
    lists.extend(edges::likely_trees(layout, &lists));
    lists
}

fn readers<'a>(layout: &'a Layout, seen: &'a [Seen], sentences: &'a [Sentence]) -> Vec<Reader<'a>> {
    let mut readers: Vec<Reader> = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let mut reader = Reader::new(layout, seen, sentence, number);
        // A list may go on below "For each query of the first kind,".
        if let Some(last) = readers
            .last()
            .filter(|last| pattern!("(,|:|and) $").is_match(&last.sentence.shape))
        {
            reader.scope.branch = reader.scope.branch.or(last.scope.branch);
        }
        readers.push(reader);
    }
    readers
}

fn claims(readers: &[Reader]) -> Vec<Claim> {
    readers
        .iter()
        .flat_map(|reader| reader.claims.clone())
        .collect()
}
