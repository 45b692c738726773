//! Reads the stock phrases about the kinds of queries.

use super::fact::Fact;
use super::reader::{QUERY_KIND, Reader};
use crate::statement::formula::Term;
use crate::statement::layout::{Place, Shape};
use crate::statement::pattern::pattern;

pub fn read(reader: &mut Reader) {
    present_kinds(reader);
    first_kind(reader);
}

/// "There is at least one query of type 2".
fn present_kinds(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"at least one (?:\w+ ){0,4}?",
            QUERY_KIND,
            r"(?: query| operation)?"
        ),
        |reader, found| {
            let head = reader.layout.first_value(reader.branch(found)?);
            let Shape::Constant(text) = &reader.layout.values[head].shape else {
                return None;
            };
            let kind = text.parse().map_or(Term::Text(text.clone()), Term::integer);
            let count = Place::whole(head).term().join("==", kind).inside("count");
            Some(vec![Fact::Holds(Term::integer(1).join("<=", count))])
        },
    );
}

/// "The first query is of type 1".
fn first_kind(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"the first (?:query|operation|event|request) (?:is|has|will be|will have)",
            r"(?: always)?(?: of| a| an| query| the)* ",
            QUERY_KIND
        ),
        |reader, found| {
            let (layout, first) = (reader.layout, reader.branch(found)?);
            let others = layout
                .values
                .iter()
                .enumerate()
                .filter(|(_, value)| value.block != first);
            let facts = others.filter_map(|(id, value)| {
                let Shape::Constant(text) = &value.shape else {
                    return None;
                };
                let is_other = Place::whole(id).term().join(
                    "!=",
                    text.parse().map_or(Term::Text(text.clone()), Term::integer),
                );
                Some(Fact::Holds(
                    Term::integer(1)
                        .join("<", Term::name("i"))
                        .join("or", is_other),
                ))
            });
            Some(facts.collect())
        },
    );
}
