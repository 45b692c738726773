//! Reads the stock phrases about graphs.

use super::edges::{EDGE, is_tree_sized};
use super::fact::Fact;
use super::reader::{Reader, start};
use crate::statement::formula::Term;
use crate::statement::layout::BlockId;
use crate::statement::pattern::pattern;

const VERTEX: &str = concat!(
    r"(?:vertex|vertices|nodes?|city|cities|towns?|rooms?|islands?|computers?|junctions?",
    r"|intersections?|stations?|villages?|planets?|others?|points?|ones?)"
);

/// "City N can be reached from city 1", and "every city can be reached from city 1". Where the
/// cities have names, the first name is vertex 1 and the second is the last vertex.
fn routes(reader: &mut Reader, lists: &[Fact]) {
    let [
        Fact::Edges {
            block,
            vertices,
            first: 1,
        },
    ] = lists
    else {
        return;
    };
    let phrase = pattern!(
        r"(?:(?:at least one |an? )?",
        r"(?:route|path|way|possible to \w+|can \w+) from (?:the )?(?P<from>\w+)",
        r"(?: (?P<one>E))? to (?P<to>(?:all|every|each|any) (?:other )?\w+",
        r"|\w+(?: V)?)",
        r"|(?P<end>(?:all|every|each|any) (?:other )?\w+|\w+ V) ",
        r"(?:can be reached|(?:is|are) reachable) from \w+ (?P<start>E))"
    );
    reader.each(phrase, |reader, found| {
        let (sentence, target) = (reader.sentence, found.name("to").or(found.name("end"))?);
        let is_first = match found.name("one").or(found.name("start")) {
            Some(number) => sentence.amount(number.start())? == Term::integer(1),
            None => {
                !pattern!("^(any|each|every|all|an?|one|V|some)$").is_match(&found["from"])
                    && sentence.shape[found.name("from")?.end()..].starts_with(" to")
            }
        };

        (is_first
            && reader.is_firm()
            && !pattern!(r"\b(no|not|if)\b").is_match(&reader.rest[..found.get(0)?.start()])
            && reader.declared(reader.number).is_empty())
        .then_some(())?;
        let is_last = |place: &usize| {
            sentence
                .amount(*place)
                .is_some_and(|last| reader.scope.resolve(&last).contains(vertices))
        };
        let word = match pattern!("^(all|every|each|any) ").is_match(target.as_str()) {
            true => "rooted",
            false => sentence
                .places("V", target.range())
                .iter()
                .all(is_last)
                .then_some("route")?,
        };
        Some(vec![Fact::Graph(*block, word)])
    });
}

pub fn read(reader: &mut Reader, lists: &[Fact]) {
    let layout = reader.layout;
    let blocks = |is_wanted: &dyn Fn(&Fact) -> bool| -> Vec<BlockId> {
        let wanted = lists.iter().filter(|list| is_wanted(list));
        wanted
            .filter_map(|list| {
                if let Fact::Edges { block, .. } = list {
                    Some(*block)
                } else {
                    None
                }
            })
            .collect()
    };
    let (all, trees) = (
        blocks(&|_| true),
        blocks(&|list| is_tree_sized(layout, list)),
    );
    let is_legend = !reader.is_firm();
    let is_task = pattern!(
        r"\b(if|whether|find|determine|task|print|must|should|needs?|wants?|called",
        r"|make|after|count|recall|lets?)\b|^(\w+ , )?an? (\w+ ){1,3}is "
    )
    .is_match(&reader.sentence.shape);
    if all.is_empty()
        || (is_legend && is_task && !pattern!("^(you are )?given").is_match(&reader.sentence.shape))
    {
        return;
    }
    let said = |blocks: &[BlockId], words: &[&'static str]| {
        let facts: Vec<Fact> = blocks
            .iter()
            .flat_map(|&block| words.iter().map(move |word| Fact::Graph(block, word)))
            .collect();
        (!facts.is_empty()).then_some(facts)
    };
    const DENIAL: &str = r"\b(?:no|not (?:contain|have|be)(?: any)?|without(?: any)?|neither) ";
    const KINDS: &str = concat!(
        r"(?:(?:self ?loops?|loops?|(?:directed )?cycles?",
        r"|(?:multiple|multi|parallel|double|duplicated?|repeated|repeating) ?[a-z]+)",
        r"(?: (?:,|and|or|nor|no))* ?)+"
    );
    reader.each(pattern!(DENIAL, KINDS), |_, found| {
        let words = [
            ("loop", "loopless"),
            ("multi", "single"),
            ("parallel", "single"),
            ("double", "single"),
            ("duplicate", "single"),
            ("repeat", "single"),
            ("cycle", "acyclic"),
        ];
        said(
            &all,
            &words
                .into_iter()
                .filter(|(word, _)| found[0].contains(word))
                .map(|(_, fact)| fact)
                .collect::<Vec<_>>(),
        )
    });
    let single = pattern!(
        r"(?:at most|not? (?:be |is )?more than) (?:one|a single|E) (?:\w+ )?",
        EDGE,
        r"(?: (?:between|connect\w*|directly))*",
        r"(?: (?:each|any|every|a|the|same|pair|of|N|\w+s\b|them))*",
        r"|(?:each|any|every|no) (?:pair of|N) \w+ (?:is|are|can be|may be) ",
        r"(?:directly )?connected (?:by|with) ",
        r"(?:at most|not? more than|more than) one \w+",
        r"|no N (?:\w+ ){1,4}the same (?:pair of|N) \w+|all (?:the )?",
        EDGE,
        r" are (?:distinct|different|unique)|[VE] (?:distinct|different) pairs",
        r"|(?:each|every|any) (?:unordered )?(?:pair(?: of \w+)?|",
        EDGE,
        r") (?:V )?(?:\w+ ){1,5}?(?:at most|not? more than|only|exactly) once",
        r"|no (?:pair(?: of \w+)?|",
        EDGE,
        r") (?:\w+ ){1,4}?(?:twice|more than once)",
        r"|(?:at most|not? more than) (?:one|E) (?:\w+ ){1,2}",
        r"(?:between|connect\w*) (?:any|each|every|a) (?:N|pair of) \w+",
        r"|no N ",
        EDGE,
        r" (?:whose|with|have|that have) (?:the same )?",
        r"(?:start\w* and end\w*|endpoints|ends)(?: \w+ are the same)?",
        r"|for each pair V there are no other pairs V|no (?:N )?(?:different )?",
        EDGE,
        r" (?:which|that) connect the same (?:pair of|N) \w+",
        r"|not? more than one between (?:each|any) pair"
    );
    reader.each(single, |reader, found| {
        // An edge "between two cities" is hardly ever meant to be a loop.
        if pattern!(r"between (\w+ )?N").is_match(&found[0]) {
            reader.claim(said(&all, &["loopless"])?, true);
        }
        said(&all, &["single"])
    });
    reader.each(
        pattern!(r"in (?:each|either)(?: of the N)? directions?"),
        |reader, _| {
            said(&all, &["directed"]).filter(|_| {
                reader
                    .claims
                    .iter()
                    .any(|claim| matches!(claim.fact, Fact::Graph(_, "single")))
            })
        },
    );
    if reader
        .declared(reader.number)
        .iter()
        .any(|&id| all.contains(&layout.values[id].block))
        && pattern!(r"from (\w+ ){0,2}V to (\w+ ){0,2}V").is_match(&reader.sentence.shape)
    {
        reader.claim(said(&all, &["from"]).unwrap_or_default(), true);
    }
    routes(reader, lists);
    let loopless = pattern!(
        r"\b(?:no|not) (?:\w+ ){1,6}?(?:to|with|and) (?:itself|himself|themselves)",
        r"|the (?:endpoints|ends) of (?:each|every) \w+ are (?:distinct|different)",
        r"|(?:connects?|between|connecting|joins?) N (?:different|distinct) \w+"
    );
    reader.each(loopless, |_, _| said(&all, &["loopless"]));
    let reachable = pattern!(
        r"(?:(?:possible|can|able|way|route|path|exists?) (?:\w+ ){0,6}?",
        r"(?:from|between) (?:any|every|each|all) (?:\w+ ){0,4}?",
        r"(?:(?:to|and|from) (?:any|every|each|all) (?:other )?\w*|",
        VERTEX,
        r"|[a-z]+s\b)",
        r"|(?:any|every|each|all) (?:\w+ ){0,3}?(?:reach\w*|get to|connected to) ",
        r"(?:\w+ )?(?:from )?(?:any|every|each|all) (?:other )?\w*",
        r"|(?:between|for) (?:any|every|each) (?:pair of|N) \w+ (?:\w+ ){0,6}?",
        r"(?:path|route|way))",
        r"(?: (?:using|by|via|through|along|moving|traversing|following|only|some",
        r"|the|these|given|number|of|one|or|more|",
        EDGE,
        r"))*"
    );
    reader.each(reachable, |reader, found| {
        let is_denied = pattern!(r"\b(not|no|most|one)\b").is_match(&found[0]) && trees.is_empty();
        said(&all, &["reachable"]).filter(|_| {
            !is_denied
                && start(found, 0).is_some_and(|place| !reader.rest[..place].contains("not "))
        })
    });
    reader.each(
        pattern!(
            r"\b(?:(?:is|are) (?:an? )?|an? |,|and )?",
            r"(simple|connected|undirected|twoway|bidirectional|directed|oneway",
            r"|unidirectional|acyclic|dag|bipartite|trees?|forest|strongly connected)\b"
        ),
        |reader, found| {
            let (before, after) = reader.sentence.shape.split_at(found.get(1)?.end());
            let is_adjective = pattern!(
                r"^ (?:(?:simple|connected|undirected|directed|weighted|unweighted|acyclic",
                r"|bipartite|and|,|[VE] vertex) )*(graph|tree)"
            )
            .is_match(after);
            let is_predicate = pattern!(
                r"(graph|V|network|it|that the \w+) (\w+ ){0,3}(is|are|be) (\w+ |, ){1,4}$"
            )
            .is_match(&format!("{before} "))
                && pattern!(r"^ (and|,|\.|\(|$)").is_match(after);
            let is_denied =
                pattern!(r"\b(not|may|might|if)\b").is_match(&reader.rest[..before.len()]);
            match &found[1] {
                _ if is_denied => None,
                "tree" | "trees" => said(&trees, &["tree"]),
                "undirected" | "twoway" | "bidirectional" => said(&all, &["undirected"]),
                "directed" | "oneway" | "unidirectional" => said(&all, &["directed"]),
                "dag" => said(&all, &["directed", "acyclic"]),
                _ if !is_adjective && !is_predicate && &found[1] != "forest" => None,
                "simple" => said(&all, &["loopless", "single"]),
                "forest" => said(&all, &["acyclic"]).filter(|_| !is_legend),
                word => said(
                    &all,
                    &[["connected", "acyclic", "bipartite", "strongly connected"]
                        .into_iter()
                        .find(|known| *known == word)?],
                ),
            }
        },
    );
}
