//! Finds the promises in a legend that no fact has covered.

use super::fact::Fact;
use super::fact::has;
use super::reader::Reader;
use crate::statement::formula::Term;
use crate::statement::pattern::pattern;

/// A legend tells mostly about the task. Only a clear promise in it is listed.
pub fn is_promise_in_legend(reader: &Reader, rest: &str, facts: &[&Fact]) -> bool {
    let shape = &reader.sentence.shape;
    if pattern!(
        r"not given as|it is known that .*\b",
        r"(R|no|sum|exactly one|at most|distinct|different)\b"
    )
    .is_match(shape)
    {
        return true;
    }
    let is_task = pattern!(
        r"\b(if|whether|find|determine|task|print|output|construct|create|consider",
        r"|ha(ve|s) to|calculate|count|must|should|needs?|wants?|called|call",
        r"|considered|choose|chooses|select|such that|so that|number of|how|example",
        r"|recall|note|when|can|may|let|define\w*|operation|will)\b"
    )
    .is_match(shape);
    let has_distinct = has(facts, |fact| {
        matches!(
            fact,
            Fact::Modifier(_, "distinct")
                | Fact::Holds(Term::Call("distinct", _))
                | Fact::Graph(_, "single" | "tree")
                | Fact::Points(..)
        )
    });
    let is_definition = pattern!(r"^(here , )?an? (\w+ ){1,3}is an? ").is_match(shape);
    let has_shape = has(facts, |fact| matches!(fact, Fact::Graph(_, "tree")));
    let has_edges = has(facts, |fact| matches!(fact, Fact::Edges { .. }));
    let is_given = pattern!(r"\b(given|there (is|are)|has|have|all|no)\b").is_match(shape);
    let has_list = (0..reader.layout.values.len()).any(|id| reader.is_many(id));
    let says_distinct = pattern!(
        r"\b(distinct|unique|permutation|no N|(are|have|has) (\w+ )?different",
        r"|exactly once)\b"
    )
    .is_match(rest)
        && !has_distinct
        && has_list;
    let says_shape = pattern!(
        r"\b(reach\w*|cycles?|loops?|at most one|more than one|itself|cactus",
        r"|exactly one|connected graph|is connected)\b"
    )
    .is_match(rest)
        && has_edges
        && !has_shape
        && !is_definition;
    let says_more = pattern!(
        r"\b(convex|sorted|non(intersecting|overlapping)",
        r"|(condition|that) R (always )?holds|do not (intersect|overlap)",
        r"|no N .* (intersect|overlap)|(regular|correct|balanced) bracket)\b"
    )
    .is_match(rest)
        && !has(facts, |fact| {
            matches!(
                fact,
                Fact::Points(..) | Fact::Modifier(_, "sorted" | "balanced")
            )
        });
    let says_counts = pattern!(
        r"\b(letters?|characters?|L) .*\bexactly\b",
        r"|\bexactly .*\b(letters?|characters?|L)\b"
    )
    .is_match(rest)
        && reader.layout.values.iter().any(|value| value.is_word());
    let says_times = has_list
        && pattern!(
            r"^(each|every|any|no) .*(occurs|appears) .*(at most|at least|exactly|more than)"
        )
        .is_match(rest)
        && !has_distinct;
    let says_kind = pattern!(
        r"^(you are )?given (an? )?(\w+ ){0,4}",
        r"((binary|complete|perfect) tree|palindrome|V without leading)"
    )
    .is_match(rest);
    says_kind
        || (!is_task
            && ((is_given && (says_distinct || says_more))
                || says_shape
                || says_counts
                || says_times))
}
