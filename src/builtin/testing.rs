//! Checks that hold for the passes of every built-in problem.

use std::collections::{BTreeMap, HashSet};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::problem::BuiltinProblem;
use crate::input::{Effect, Input, Pass, passes};

fn shrinking_passes(input: &dyn Input) -> impl Iterator<Item = Pass<'_>> {
    (passes(input).into_iter()).filter(|pass| pass.effect != Effect::Mutates)
}

pub fn count_edits(input: &dyn Input) -> usize {
    shrinking_passes(input).map(|pass| pass.edits().count).sum()
}

/// Applies every edit to several random inputs of one size. Each result must be valid, and no larger
/// by any of its `sizes`. And an edit of the problem's own passes must not give the same result for
/// all inputs, since that result would be a stored answer.
pub fn assert_edits_only_take_away<P: BuiltinProblem>(
    random: impl Fn(&mut ChaCha8Rng) -> P::Input,
    sizes: impl Fn(&P::Input) -> [usize; 2],
) {
    const INPUTS: usize = 8;
    let mut results: BTreeMap<_, Vec<Vec<u8>>> = BTreeMap::new();
    for seed in 0..INPUTS {
        let input = random(&mut ChaCha8Rng::seed_from_u64(seed as u64));
        let own: Vec<&str> = input.own_passes().iter().map(|pass| pass.name).collect();
        for pass in shrinking_passes(&input) {
            let edits = pass.edits();
            for number in 0..edits.count {
                let Some(text) = (edits.apply)(number) else {
                    continue;
                };
                let (old, new) = (sizes(&input), sizes(&P::parse(&text).expect(pass.name)));
                assert!(new[0] <= old[0] && new[1] <= old[1], "{}", pass.name);
                if own.contains(&pass.name) {
                    results.entry((pass.name, number)).or_default().push(text);
                }
            }
        }
    }
    assert!(!results.is_empty());
    for (edit, texts) in results {
        let different: HashSet<_> = texts.iter().collect();
        assert!(texts.len() < INPUTS / 2 || different.len() > 1, "{edit:?}");
    }
}
