//! Finds the values that are vertices, and the lists of edges.

use super::fact::{Claim, Fact};
use super::reader::{Reader, start};
use crate::statement::formula::Term;
use crate::statement::layout::{BlockId, BlockKind, Layout, Place, Shape, Value, ValueId};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Part, Sentence};

pub const EDGE: &str = concat!(
    r"(?:edge|road|connection|flight|bridge|link|channel|path|street|route|tunnel|track",
    r"|corridor|passage|pipe|cable|wire|friendship|railway|highway|teleporter|arc|slope|trail",
    r"|thread|rope|portal|relationship)s?"
);

/// The simple bound of a value that some claim gives: its lower one if `side` is 1.
fn bound(claims: &[Claim], id: ValueId, side: usize) -> Option<Term> {
    claims.iter().find_map(|claim| {
        let Fact::Holds(Term::Binary(sign @ ("<=" | "<"), sides)) = &claim.fact else {
            return None;
        };
        let step = i128::from(*sign == "<") * if side == 1 { 1 } else { -1 };
        let is_sibling = sides[1 - side].values().iter().any(|other| {
            other.abs_diff(id) == 1 && sides[1 - side].children() != [Term::Dots, Term::Dots]
        });
        (Place::of(&sides[side])?.id == id && !is_sibling).then(|| sides[1 - side].plus(step))
    })
}

/// Bounds for values that have none, where the text says that they are vertices or other things
/// that are "numbered 1 to n".
pub fn numbered(reader: &mut Reader, sentences: &[Sentence], claims: &[Claim]) {
    let phrase = pattern!(
        r"(\w+) (?:of the \w+ |in \w+ )?(?:are |is )?",
        r"(?:numbered|indexed|labeled|enumerated) ",
        r"(?:(?:with|by|integers|numbers|from) )*(E)(?: (?:to|through) ([VE]))?"
    );
    reader.each(phrase, |reader, found| {
        let listed = reader.sentence.terms(start(found, 2)?);
        let high = start(found, 3).map_or(listed.last().cloned(), |place| {
            reader.sentence.amount(place)
        })?;
        (!pattern!("^", EDGE, "$").is_match(&found[1])).then_some(())?;
        let stem = found[1]
            .trim_end_matches("ices")
            .trim_end_matches("ies")
            .trim_end_matches('s');
        let mut facts = Vec::new();
        for id in (0..reader.layout.values.len()).filter(|&id| reader.is_many(id)) {
            let is_listed = |claim: &Claim| match claim.fact {
                Fact::OneOf(own, _) | Fact::Meaning(own, _) => own == id,
                _ => false,
            };
            let is_bounded = bound(claims, id, 0).or(bound(claims, id, 1)).is_some()
                || claims.iter().any(is_listed);
            if !is_bounded && names_one_of(reader.layout, sentences, id, stem) {
                // A list of cities may also be meant to have no city twice.
                facts.extend(
                    reader.layout.values[id]
                        .is_row()
                        .then_some(Fact::Guessed(id)),
                );
                let subject = [Place::whole(id).term()];
                facts.extend(
                    [
                        reader.compare(&subject, ">=", listed.first()?)?,
                        reader.compare(&subject, "<=", &high)?,
                    ]
                    .concat(),
                );
            }
        }
        reader.claim(facts, true);
        Some(Vec::new())
    });
}

/// Bounds for the ends of edges that have none, if an earlier value is "the number of vertices".
pub fn implied_ends(layout: &Layout, sentences: &[Sentence], claims: &[Claim]) -> Vec<Claim> {
    let shape = |value: &Value| {
        sentences
            .get(value.sentence)
            .map_or("", |sentence| &sentence.shape)
    };
    let counts_vertices =
        pattern!(r"(?:—|:|,) (?:the )?number of (vertices|nodes|cities|towns|junctions)");
    let mut found = Vec::new();
    for block in (0..layout.blocks.len())
        .filter(|&block| matches!(layout.blocks[block].kind, BlockKind::Lines(_)))
    {
        let ([from, to, ..], first) = (
            &layout.values_in(block)[..],
            layout.first_value(layout.blocks[block].parent),
        ) else {
            continue;
        };
        let Some(noun) = counts_vertices.captures(shape(&layout.values[first])) else {
            continue;
        };
        let text = shape(&layout.values[*from]);
        let is_edge = text.contains("connect")
            || text.contains(&noun[1])
            || pattern!(r"\b", EDGE, r"\b").is_match(text);
        if is_edge
            && [*from, *to].iter().all(|&id| {
                bound(claims, id, 0).is_none() && layout.values[id].shape == Shape::Single
            })
        {
            let ends = [*from, *to].map(|id| Place::whole(id).term()).into_iter();
            let bounds = ends.flat_map(|end| {
                [
                    Term::integer(1).join("<=", end.clone()),
                    end.join("<=", Place::whole(first).term()),
                ]
            });
            let sentence = Some(layout.values[first].sentence);
            found.extend(bounds.map(|bound| Claim {
                fact: Fact::Holds(bound),
                sentence,
                is_hint: true,
            }));
        }
    }
    found
}

/// Whether a value is the number of a thing whose noun starts with `stem`.
fn names_one_of(layout: &Layout, sentences: &[Sentence], id: ValueId, stem: &str) -> bool {
    let value = &layout.values[id];
    let text = sentences
        .get(value.sentence)
        .map_or("", |sentence| &sentence.shape);
    if value.is_row() {
        let meaning = pattern!(r"(?::|—) the (?:\w+ of (?:the )?)?(\w+)").captures(text);
        return meaning.is_some_and(|meaning| meaning[1].starts_with(stem));
    }
    let is_end = value.shape == Shape::Single
        && layout.blocks[value.block].kind != BlockKind::Branch
        && layout
            .values_in(value.block)
            .iter()
            .take(2)
            .any(|own| *own == id);
    let is_namesake = |other: &Value| {
        other.base == value.base && other.block < value.block && !value.base.is_empty()
    };
    let has_edge = |text: &str| pattern!(r"\b", EDGE, r"\b").is_match(text);
    // A drawn format has no sentence that could name the edges.
    let is_drawn_edge =
        value.place == 0 && sentences.iter().any(|sentence| has_edge(&sentence.shape));
    is_end
        && (text.contains(stem)
            || has_edge(text)
            || is_drawn_edge
            || layout.values.iter().any(is_namesake))
}

/// "p_i is the parent of vertex i", for a row that leaves out the root.
pub fn parents(reader: &mut Reader, claims: &[Claim]) {
    let layout = reader.layout;
    if reader.sentence.part != Part::Input
        || !pattern!(
            r"\b(parents?|ancestors?|boss(es)?|supervisors?|superiors?|managers?",
            r"|edge between)\b"
        )
        .is_match(&reader.sentence.shape)
    {
        return;
    }
    for place in reader.subjects(reader.rest.len(), |id| reader.is_many(id)) {
        let value = &layout.values[place.id];
        let length = if let Shape::Row(length) = &value.shape {
            Some(length)
        } else {
            layout
                .count(value.block)
                .filter(|_| layout.first_value(value.block) == place.id)
        };
        let Some(length) = length
            .and_then(|length| layout.resolve_count(length, place.id))
            .filter(|length| length.split_offset().1 == -1)
        else {
            continue;
        };
        let is_ordered = bound(claims, place.id, 0).is_some_and(|high| high.values().is_empty());
        let whole = Place::whole(place.id).term();
        let defaults = [
            Term::integer(1).join("<=", whole.clone()),
            whole.join("<=", length.plus(1)),
        ]
        .map(|bound| Fact::Holds(bound.inside("default")));
        match (is_ordered, value.is_row()) {
            (true, _) => reader.claim(vec![Fact::Parents(place.id)], true),
            (false, true) => reader.claim(
                [
                    &defaults[..],
                    &[Fact::Parents(place.id), Fact::Modifier(place.id, "parents")],
                ]
                .concat(),
                false,
            ),
            (false, false) => {}
        }
    }
}

/// Pairs of numbers are edges only if the statement speaks of a graph.
pub fn keep_graphs(lists: &mut Vec<Fact>, sentences: &[Sentence], claims: &[Claim]) {
    let speaks_of_graph = sentences
        .iter()
        .any(|sentence| pattern!(r"\b(graph|tree|", EDGE, r")\b").is_match(&sentence.shape));
    lists.retain(|list| {
        speaks_of_graph
            || claims.iter().any(|claim| match (list, &claim.fact) {
                (Fact::Edges { block, .. }, Fact::Graph(own, word)) => {
                    block == own && *word != "from"
                }
                _ => false,
            })
    });
}

/// The repeats whose lines start with two numbers from 1 to n, or from 0 to n − 1.
pub fn edge_lists(layout: &Layout, claims: &[Claim]) -> Vec<Fact> {
    let edges = |block: BlockId| {
        let [from, to, ..] = layout.values_in(block)[..] else {
            return None;
        };
        let is_list = matches!(layout.blocks[block].kind, BlockKind::Lines(_))
            && layout.values_in(block).len() == layout.blocks[block].items.len();
        let are_numbers = [from, to]
            .iter()
            .all(|&id| layout.values[id].shape == Shape::Single)
            && !layout.values[from].ends_line;
        let high = bound(claims, to, 0)
            .or(bound(claims, from, 0))
            .filter(|high| high.constant().is_none())?;
        let first = bound(claims, from, 1)
            .or(bound(claims, to, 1))?
            .constant()
            .filter(|first| [0.0, 1.0].contains(first))? as i128;
        let is_same = bound(claims, from, 0).is_none_or(|own| own == high);
        let is_about_queries =
            pattern!("(?i)quer|operation|request").is_match(&layout.blocks[block].source);
        (is_list && are_numbers && is_same && !is_about_queries).then(|| Fact::Edges {
            block,
            vertices: high.plus(1 - first),
            first,
        })
    };
    let mut lists: Vec<Fact> = (0..layout.blocks.len()).filter_map(edges).collect();
    // A later list of pairs holds queries, unless it is as long as a tree or is said to hold edges.
    let first = lists.first().cloned();
    lists.retain(|list| {
        let Fact::Edges { block, .. } = list else {
            return false;
        };
        let source = &layout.values[layout.first_value(*block)].source;
        Some(list) == first.as_ref()
            || is_tree_sized(layout, list)
            || pattern!("edge|road").is_match(source)
    });
    lists
}

/// n − 1 edges are nearly always a tree, even where we did not find the words for it.
pub fn likely_trees(layout: &Layout, lists: &[Fact]) -> Vec<Fact> {
    let trees = lists.iter().filter(|list| is_tree_sized(layout, list));
    trees
        .filter_map(|list| {
            if let Fact::Edges { block, .. } = list {
                Some(Fact::Graph(*block, "likely tree"))
            } else {
                None
            }
        })
        .collect()
}

pub fn is_tree_sized(layout: &Layout, list: &Fact) -> bool {
    let Fact::Edges {
        block, vertices, ..
    } = list
    else {
        return false;
    };
    let count = layout
        .count(*block)
        .and_then(|count| layout.resolve_count(count, layout.first_value(*block)));
    count.is_some_and(|count| {
        count.values() == vertices.values()
            && count.split_offset().1 + 1 == vertices.split_offset().1
    })
}
