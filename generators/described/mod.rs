//! Families for any problem whose input has a description.
//!
//! A family is a name for a [`Style`]: the counts, values and graphs that it prefers. The drawing
//! itself is done by the description.

#[cfg(test)]
mod tests;

use rand::SeedableRng;
use sha2::{Digest, Sha256};

use super::{Generated, Generator, Kind, Rng};
use crate::description::{
    Counts, Description, Hack, Pattern, Style, TreeShape, Variation, generate,
};

/// The families that every description has. Those that find the most bugs come first.
pub fn families(description: &'static Description) -> Vec<Generator> {
    let generator = |family| generator(description, family, None);
    FAMILIES.iter().map(generator).collect()
}

/// The attacks that this description has a place for.
pub fn hacks(description: &'static Description) -> Vec<Generator> {
    let suited = HACKS.iter().filter(|(hack, _)| hack.suits(description));
    let generator = |(hack, family): &'static _| generator(description, family, Some(*hack));
    suited.map(generator).collect()
}

fn generator(
    description: &'static Description,
    family: &'static Family,
    hack: Option<Hack>,
) -> Generator {
    Generator {
        name: family.name.to_owned(),
        kind: hack.map_or(family.kind(), |_| Kind::Hack),
        aim: family.aim,
        build: Box::new(move |n, seed| {
            let rng = &mut family.rng(n, seed);
            let (text, n) = generate(description, &family.style, hack, n, rng)
                .map_err(|cause| format!("gave up: {cause}"))?;
            Ok(Generated { text, n })
        }),
    }
}

pub(super) struct Family {
    pub name: &'static str,
    /// The mistakes that the family is aimed at, in one line.
    pub aim: &'static str,
    pub style: Style,
}

impl Family {
    pub fn kind(&self) -> Kind {
        match self.style.counts {
            Counts::Exact => Kind::Random,
            _ => Kind::Adversarial,
        }
    }

    pub fn rng(&self, n: usize, seed: u64) -> Rng {
        Rng::from_seed(Sha256::digest(format!("described {} {n} {seed}", self.name)).into())
    }
}

const UNIFORM: Style = Style::UNIFORM;

const HACKS: [(Hack, Family); 4] = [
    (
        Hack::UnorderedMap,
        Family {
            name: "anti-unordered-map",
            aim: "quadratic time: keys that collide in GCC's unordered_map and unordered_set",
            style: UNIFORM,
        },
    ),
    (
        Hack::PythonDict,
        Family {
            name: "anti-dict",
            aim: "quadratic time: keys that collide in Python's dict and Counter",
            style: UNIFORM,
        },
    ),
    (
        Hack::Quicksort,
        Family {
            name: "anti-quicksort",
            aim: "quadratic time: an order against the middle pivot, or the median of three",
            style: UNIFORM,
        },
    ),
    (
        Hack::BellmanFord,
        Family {
            name: "anti-spfa",
            aim: "quadratic time: a graph against Bellman-Ford with a queue",
            style: Style {
                counts: Counts::Sparse,
                ..UNIFORM
            },
        },
    ),
];

pub(super) const FAMILIES: [Family; 15] = [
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
