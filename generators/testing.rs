//! Checks that the families of every problem must pass.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::Family;
use crate::builtin::BuiltinProblem;

/// `count` inputs of size `n`, the families taking turns as they do in a run.
pub fn inputs<P: BuiltinProblem>(
    families: &[Family<P>],
    n: usize,
    count: usize,
) -> impl Iterator<Item = P::Input> {
    let turns = families.iter().cycle().zip(0..count as u64);
    turns.map(move |(family, seed)| family.input(n, seed))
}

/// Holds each family to valid and varied inputs of the size asked for.
pub fn assert_valid_at_every_size<P: BuiltinProblem>(
    families: &[Family<P>],
    longer_side: impl Fn(&P::Input) -> usize,
) {
    let (smallest, limit) = P::INFO.sizes.into_inner();
    let large = [63, 64, 65, limit / 3, limit - 1, limit];
    for family in families {
        for n in (smallest..=40).chain(large) {
            let mut distinct = HashSet::new();
            for seed in 0..if n <= 40 { 60 } else { 6 } {
                let place = format!("{} --n {n} --seed {seed}", family.name);
                let text = P::render(&family.input(n, seed));
                let input = P::parse(&text).unwrap_or_else(|error| panic!("{place}: {error}"));
                assert_eq!(longer_side(&input), n, "{place}");
                distinct.insert(text);
            }
            assert!(distinct.len() >= 4, "{} --n {n} hardly varies", family.name);
        }
    }
}

pub fn assert_mostly_distinct<P: BuiltinProblem>(inputs: &[P::Input]) {
    let hashes = inputs
        .iter()
        .map(|input| Sha256::digest(P::render(input)).to_vec());
    let distinct = hashes.collect::<HashSet<_>>().len();
    assert!(
        distinct * 100 >= inputs.len() * 95,
        "{distinct} distinct inputs"
    );
}

/// Pins each family's output, so that a stored seed keeps naming the same input.
pub fn assert_golden_hashes<P: BuiltinProblem>(families: &[Family<P>], golden: &[(&str, &str)]) {
    let (smallest, limit) = P::INFO.sizes.into_inner();
    let hash = |family: &Family<P>| {
        let mut hasher = Sha256::new();
        for n in [smallest, 5, 10, 64, limit] {
            (0..4).for_each(|seed| hasher.update(P::render(&family.input(n, seed))));
        }
        let digest = hasher.finalize();
        digest[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    };
    let hashes: Vec<String> = families.iter().map(hash).collect();
    let names = families.iter().map(|family| family.name);
    let actual: Vec<(&str, &str)> = names.zip(hashes.iter().map(String::as_str)).collect();
    assert_eq!(actual, golden);
}
