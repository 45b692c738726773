//! Families for any problem whose input has a description.
//!
//! A family is a name for a [`Style`]: the counts, values and graphs that it prefers. The drawing
//! itself is done by the description.

#[cfg(test)]
mod tests;

use rand::SeedableRng;
use sha2::{Digest, Sha256};

use super::{Generated, Generator, Kind, Rng};
use crate::description::{Counts, Description, Pattern, Style, TreeShape, Variation, generate};

/// Every family. Those that find the most bugs come first.
pub fn families(description: &'static Description) -> Vec<Generator> {
    let generator = |family: &'static Family| Generator {
        name: family.name.to_owned(),
        kind: match family.style.counts {
            Counts::Exact => Kind::Random,
            _ => Kind::Adversarial,
        },
        aim: family.aim,
        build: Box::new(move |n, seed| {
            let key = Sha256::digest(format!("described {} {n} {seed}", family.name));
            let rng = &mut Rng::from_seed(key.into());
            let (text, n) = generate(description, &family.style, n, rng)
                .map_err(|cause| format!("gave up: {cause}"))?;
            Ok(Generated { text, n })
        }),
    };
    FAMILIES.iter().map(generator).collect()
}

struct Family {
    name: &'static str,
    /// The mistakes that the family is aimed at, in one line.
    aim: &'static str,
    style: Style,
}

const UNIFORM: Style = Style {
    counts: Counts::Full,
    values: Pattern::Uniform,
    positions: Pattern::Uniform,
    tree: TreeShape::Random,
    variation: Variation::None,
};

const FAMILIES: [Family; 15] = [
    Family {
        name: "ties",
        aim: "ties and zeros: all values come from a few small numbers",
        style: Style {
            values: Pattern::Pool,
            ..UNIFORM
        },
    },
    Family {
        name: "largest",
        aim: "overflow and depth: the largest values, the widest ranges, a path, an open grid",
        style: Style {
            values: Pattern::Largest,
            positions: Pattern::Wide,
            tree: TreeShape::Path,
            ..UNIFORM
        },
    },
    Family {
        name: "random",
        aim: "any mistake: every count is n, and every value is random",
        style: Style {
            counts: Counts::Exact,
            ..UNIFORM
        },
    },
    Family {
        name: "uneven",
        aim: "ties, with counts that differ: short patterns, grids that are not square",
        style: Style {
            counts: Counts::Uneven,
            values: Pattern::Pool,
            ..UNIFORM
        },
    },
    Family {
        name: "bounds",
        aim: "off by one: values at or next to their bounds, a path with leaves",
        style: Style {
            values: Pattern::Bounds,
            positions: Pattern::Bounds,
            tree: TreeShape::Caterpillar,
            ..UNIFORM
        },
    },
    Family {
        name: "many-tests",
        aim: "many tests in one input: arrays that are not cleared, or are cleared too slowly",
        style: Style {
            counts: Counts::ManyTests,
            values: Pattern::Small,
            ..UNIFORM
        },
    },
    Family {
        name: "smallest",
        aim: "a wrong initial value: the smallest values, a star, a full grid",
        style: Style {
            counts: Counts::Halved,
            values: Pattern::Smallest,
            positions: Pattern::Fan,
            tree: TreeShape::Star,
            ..UNIFORM
        },
    },
    Family {
        name: "descending",
        aim: "quadratic time: reversed order, a path listed backward, a winding grid",
        style: Style {
            values: Pattern::Descending,
            positions: Pattern::Descending,
            tree: TreeShape::Backward,
            ..UNIFORM
        },
    },
    Family {
        name: "ascending",
        aim: "quadratic time: sorted order, chained pairs, a path that ends in a star",
        style: Style {
            values: Pattern::Ascending,
            positions: Pattern::Ascending,
            tree: TreeShape::Broom,
            ..UNIFORM
        },
    },
    Family {
        name: "small",
        aim: "a wrong idea: values no larger than n, short ranges, a deep tree",
        style: Style {
            values: Pattern::Small,
            positions: Pattern::Narrow,
            tree: TreeShape::Deep,
            ..UNIFORM
        },
    },
    Family {
        name: "periodic",
        aim: "repeats: periodic words and rows, a binary tree",
        style: Style {
            counts: Counts::Halved,
            values: Pattern::Periodic,
            positions: Pattern::Wide,
            tree: TreeShape::Binary,
            ..UNIFORM
        },
    },
    Family {
        name: "dense",
        aim: "many edges on few vertices; values that rise and then fall",
        style: Style {
            counts: Counts::Dense,
            values: Pattern::OrganPipe,
            ..UNIFORM
        },
    },
    Family {
        name: "lopsided",
        aim: "one count mistaken for another; powers of two, Thue-Morse words",
        style: Style {
            counts: Counts::Lopsided,
            values: Pattern::Magnitudes,
            tree: TreeShape::Deep,
            ..UNIFORM
        },
    },
    Family {
        name: "mixed",
        aim: "one variable huge and another tiny, with counts that differ",
        style: Style {
            counts: Counts::Uneven,
            tree: TreeShape::Deep,
            variation: Variation::Mixed,
            ..UNIFORM
        },
    },
    Family {
        name: "echoes",
        aim: "rare equalities: a value that is the sum of others, a power, a square or a modulus",
        style: Style {
            values: Pattern::Special,
            variation: Variation::Equalities,
            ..UNIFORM
        },
    },
];
