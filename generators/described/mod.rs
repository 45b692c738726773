//! Families for any problem whose input has a description.
//!
//! A family is a [`Style`]: what it would like each count, value and graph to be. `build` walks the
//! description with those wishes, and `fit` bends each one as little as the rules allow.

mod build;
mod counts;
mod echo;
mod edges;
mod fit;
mod pattern;
mod rows;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use sha2::{Digest, Sha256};

use self::counts::Counts;
use self::edges::Skeleton;
use self::pattern::Pattern;
use super::{Generator, Kind, Rng};
use crate::description::Description;

/// Every family, those that find the most first.
pub fn families(description: &'static Description) -> Vec<Generator> {
    let family = |style: &'static Style| Generator {
        name: style.name.to_owned(),
        kind: if style.counts == Counts::Exact {
            Kind::Random
        } else {
            Kind::Adversarial
        },
        aim: style.aim,
        build: Box::new(move |n, seed| {
            let key = Sha256::digest(format!("described {} {n} {seed}", style.name));
            let input = build::input(description, style, n, &mut Rng::from_seed(key.into()));
            input.map_err(|cause| format!("gave up: {cause}"))
        }),
    };
    STYLES.iter().map(family).collect()
}

struct Style {
    name: &'static str,
    aim: &'static str,
    counts: Counts,
    values: Pattern,
    /// For single values that point into something: the ends of a range, a vertex in a query.
    positions: Pattern,
    skeleton: Skeleton,
    twist: Twist,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Twist {
    None,
    /// Each name takes a pattern of its own.
    Mixed,
    /// Some values are then made equal to what others come to.
    Echoes,
}

const STYLES: [Style; 15] = [
    Style {
        name: "ties",
        aim: "ties and zeros: every name draws from one tiny pool",
        counts: Counts::Full,
        values: Pattern::Pool,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Random,
        twist: Twist::None,
    },
    Style {
        name: "largest",
        aim: "overflow and depth: the largest values, the widest ranges, a path, an open grid",
        counts: Counts::Full,
        values: Pattern::Largest,
        positions: Pattern::Wide,
        skeleton: Skeleton::Path,
        twist: Twist::None,
    },
    Style {
        name: "random",
        aim: "any mistake: every count is n, and every value is uniform",
        counts: Counts::Exact,
        values: Pattern::Uniform,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Random,
        twist: Twist::None,
    },
    Style {
        name: "uneven",
        aim: "ties again, with counts that differ: short patterns, oblong grids",
        counts: Counts::Uneven,
        values: Pattern::Pool,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Random,
        twist: Twist::None,
    },
    Style {
        name: "bounds",
        aim: "off by one: values at and beside their bounds, a caterpillar",
        counts: Counts::Full,
        values: Pattern::Bounds,
        positions: Pattern::Bounds,
        skeleton: Skeleton::Caterpillar,
        twist: Twist::None,
    },
    Style {
        name: "many-tests",
        aim: "state that is left over, or cleared in full, between tests",
        counts: Counts::ManyTests,
        values: Pattern::Small,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Random,
        twist: Twist::None,
    },
    Style {
        name: "smallest",
        aim: "a wrong starting value, all equal: the smallest values, a star, a full grid",
        counts: Counts::Halved,
        values: Pattern::Smallest,
        positions: Pattern::Fan,
        skeleton: Skeleton::Star,
        twist: Twist::None,
    },
    Style {
        name: "descending",
        aim: "quadratic time: reversed order, a path listed backward, a winding grid",
        counts: Counts::Full,
        values: Pattern::Descending,
        positions: Pattern::Descending,
        skeleton: Skeleton::Backward,
        twist: Twist::None,
    },
    Style {
        name: "ascending",
        aim: "quadratic time: sorted order, chained pairs, a broom",
        counts: Counts::Full,
        values: Pattern::Ascending,
        positions: Pattern::Ascending,
        skeleton: Skeleton::Broom,
        twist: Twist::None,
    },
    Style {
        name: "small",
        aim: "a wrong idea: values no larger than n, short ranges, a deep tree",
        counts: Counts::Full,
        values: Pattern::Small,
        positions: Pattern::Narrow,
        skeleton: Skeleton::Deep,
        twist: Twist::None,
    },
    Style {
        name: "periodic",
        aim: "repeats: periodic words and rows, a binary tree",
        counts: Counts::Halved,
        values: Pattern::Periodic,
        positions: Pattern::Wide,
        skeleton: Skeleton::Binary,
        twist: Twist::None,
    },
    Style {
        name: "dense",
        aim: "many edges on few vertices, organ-pipe order",
        counts: Counts::Dense,
        values: Pattern::OrganPipe,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Random,
        twist: Twist::None,
    },
    Style {
        name: "lopsided",
        aim: "one count mistaken for another; powers of two, Thue-Morse words",
        counts: Counts::Lopsided,
        values: Pattern::Magnitudes,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Deep,
        twist: Twist::None,
    },
    Style {
        name: "mixed",
        aim: "one name huge and another tiny, with counts that differ",
        counts: Counts::Uneven,
        values: Pattern::Uniform,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Deep,
        twist: Twist::Mixed,
    },
    Style {
        name: "echoes",
        aim: "rare equalities: a value that is the sum of others, a power, a square or a modulus",
        counts: Counts::Full,
        values: Pattern::Notable,
        positions: Pattern::Uniform,
        skeleton: Skeleton::Random,
        twist: Twist::Echoes,
    },
];
