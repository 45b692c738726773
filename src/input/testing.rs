//! Shrinking without a judge, for tests of the passes.

use std::collections::HashSet;

use super::pass::Effect;
use super::passes::passes;
use super::rules::Rules;
use super::structure::is_simpler;

/// The different valid and simpler texts that one edit gives, in the order of the passes.
pub fn candidates<'a>(
    rules: &'a dyn Rules,
    text: &[u8],
) -> impl Iterator<Item = Vec<u8>> + use<'a> {
    let input = &*Box::leak(rules.parse(text).expect("a valid input"));
    let (original, mut seen) = (text.to_vec(), HashSet::new());
    (passes(input).into_iter())
        .filter(|pass| pass.effect != Effect::Mutates)
        .flat_map(|pass| {
            let edits = pass.edits();
            (0..edits.count).filter_map(edits.apply)
        })
        .filter(move |text| is_simpler(text, &original) && seen.insert(text.clone()))
        .filter(|text| rules.normalize(text).is_ok())
}

/// Takes the first candidate that still fails, until there is none.
pub fn shrunk(rules: &dyn Rules, text: &[u8], mut fails: impl FnMut(&[u8]) -> bool) -> Vec<u8> {
    assert!(fails(text));
    let mut text = text.to_vec();
    while let Some(simpler) = candidates(rules, &text).find(|text| fails(text)) {
        text = simpler;
    }
    text
}
