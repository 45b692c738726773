//! Reads the stock phrases about points: general position, and convex polygons.

use super::fact::Fact;
use super::reader::{Reader, start};
use crate::statement::layout::{BlockId, BlockKind, Shape};
use crate::statement::pattern::pattern;

pub fn read(reader: &mut Reader) {
    let layout = reader.layout;
    let has_points = |&block: &BlockId| {
        let ids = layout.values_in(block);
        let is_in_sight = reader
            .scope
            .sentence
            .is_none_or(|own| ids.iter().all(|&id| layout.values[id].sentence <= own));
        matches!(layout.blocks[block].kind, BlockKind::Lines(_))
            && is_in_sight
            && ids.len() == 2
            && ids
                .iter()
                .all(|&id| layout.values[id].shape == Shape::Single)
    };
    let Some(block) = (0..layout.blocks.len()).find(has_points) else {
        return;
    };
    let general = pattern!(
        r"no N (?:of (?:the |them )?)?(?:given |distinct |different )?(?:\w+ )?",
        r"(?:are |lie |lies |lying |located )+",
        r"(?:collinear|(?:on|in) (?:the |a |one )?(?:same |single |common )?",
        r"(?:straight )?line)"
    );
    reader.each(general, |reader, found| {
        let three = reader
            .sentence
            .amount(start(found, 0)? + "no ".len())?
            .constant()
            == Some(3.0);
        three.then(|| vec![Fact::Points(block, "general")])
    });
    reader.each(
        pattern!(r"(?:strictly )?convex(?: polygon)?"),
        |reader, found| {
            let is_denied = reader.is_conditional(start(found, 0)?)
                || pattern!("convex (hull|or)|non ?convex").is_match(&reader.sentence.shape);
            (!is_denied).then(|| {
                vec![
                    Fact::Points(
                        block,
                        if found[0].starts_with("strictly") {
                            "strictly"
                        } else {
                            ""
                        },
                    ),
                    Fact::Points(block, "convex"),
                ]
            })
        },
    );
    reader.each(
        pattern!(r"(?:in (?:the |a )?)?(counter ?|anti ?)?clockwise(?: order| direction)?"),
        |reader, found| {
            let is_either = reader.sentence.shape.matches("clockwise").count() > 1;
            (!is_either).then(|| {
                vec![Fact::Points(
                    block,
                    if found.get(1).is_some() {
                        "counterclockwise"
                    } else {
                        "clockwise"
                    },
                )]
            })
        },
    );
}
