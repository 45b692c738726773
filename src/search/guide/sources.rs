//! Where the cases of a search come from, and how much of the time each source gets.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::large::Large;
use super::mutants::Mutants;
use super::shares::Shares;
use super::tiny::Tiny;
use crate::generators::Generator;
use crate::input::{Dictionary, Rules};
use crate::judge::Origin;
use crate::model::{Content, SMALL_SIZE};
use crate::search::derived::EXHAUSTIVE;
use crate::search::plan::Plan;

/// The sizes of quick generated cases. Each generator gets the same time in each range.
const QUICK_SIZES: [(usize, usize); 3] = [(0, 5), (5, 12), (12, SMALL_SIZE)];
const MAX_POSTPONED: usize = 32;

#[derive(Clone, Copy)]
pub enum Source {
    Generated,
    Tiny,
    RareAnswer,
    RareTrace,
    /// The largest size, from each generator in turn.
    FullSize,
    /// Sizes between the quick ones and the largest.
    Middle,
    /// Cases that were too slow for a quick trial.
    Postponed,
}

impl Source {
    /// Each with its share of the time.
    pub const QUICK: [(Self, f64); 4] = [
        (Self::Generated, 6.0),
        (Self::Tiny, 1.5),
        (Self::RareAnswer, 4.0),
        (Self::RareTrace, 3.0),
    ];
    pub const SLOW: [(Self, f64); 3] = [
        (Self::FullSize, 6.0),
        (Self::Middle, 2.0),
        (Self::Postponed, 1.0),
    ];
}

pub struct Drawn<'a> {
    pub origin: Origin<'a>,
    /// Its set, if it is one of the tiny inputs.
    pub tiny_set: Option<usize>,
    /// Who pays for its time in [`Sources::small`].
    pub payer: Option<usize>,
}

impl<'a> From<Origin<'a>> for Drawn<'a> {
    fn from(origin: Origin<'a>) -> Self {
        Self {
            origin,
            tiny_set: None,
            payer: None,
        }
    }
}

/// What a search may use besides the generators of its plan.
#[derive(Default)]
pub struct Material<'a> {
    /// With rules, cases are also listed and mutated.
    pub rules: Option<&'a dyn Rules>,
    pub hacks: Vec<&'a Generator>,
    pub samples: Vec<Content>,
    pub dictionary: Dictionary,
}

pub struct Sources<'a> {
    plan: Plan<'a>,
    rules: Option<&'a dyn Rules>,
    dictionary: Arc<Dictionary>,
    /// How many seeds have been used.
    seeds: u64,
    /// What is left of the plan's first cases, the last one first.
    pub opening: Vec<Origin<'a>>,
    pub large: Large<'a>,
    postponed: VecDeque<Drawn<'a>>,
    /// Each generator with a lowest and a highest size. One whose values make the programs slow
    /// gets few cases.
    pub small: Shares<(&'a Generator, usize, usize)>,
    pub tiny: Tiny,
    pub mutants: Option<Mutants<'a>>,
    pub rng: ChaCha8Rng,
}

impl<'a> Sources<'a> {
    /// A resumed search has `done` cases already.
    pub fn new(plan: &Plan<'a>, material: Material<'a>, done: u64) -> Self {
        let (rules, dictionary) = (material.rules, Arc::new(material.dictionary));
        let mutants = |rules| Mutants::new(rules, Arc::clone(&dictionary), &material.samples);
        let mut opening: Vec<Origin<'a>> = plan.opening().skip(done as usize).collect();
        opening.reverse();
        let seeds = done + opening.len() as u64;
        Self {
            plan: plan.clone(),
            rules,
            seeds,
            opening,
            large: Large::new(plan, &material.hacks),
            postponed: VecDeque::new(),
            small: small_cases(plan),
            tiny: Tiny::new(rules.and_then(Rules::tiny_sets)),
            mutants: rules.map(mutants),
            dictionary,
            rng: ChaCha8Rng::seed_from_u64(plan.seed.wrapping_add(seeds)),
        }
    }

    pub fn postpone(&mut self, case: Drawn<'a>) {
        if self.postponed.len() < MAX_POSTPONED {
            self.postponed.push_back(case);
        }
    }

    /// `None` if the source has no case now.
    pub fn draw(&mut self, source: Source) -> Option<Drawn<'a>> {
        let (rng, mut tiny_set, mut payer) = (&mut self.rng, None, None);
        let origin = match source {
            Source::Generated if !self.opening.is_empty() => self.opening.pop()?,
            Source::Generated => {
                let (number, (generator, low, high)) = self.small.take(Some)?;
                payer = Some(number);
                let n = rng.random_range(low..=high);
                self.generated(generator, n)
            }
            Source::Tiny => {
                let (text, set) = self.tiny.next(rng)?;
                tiny_set = Some(set);
                Origin::derived(EXHAUSTIVE, self.rules?, move || Some(text.clone()))
            }
            Source::RareAnswer => self.mutants.as_mut()?.of_rare_answer(rng)?,
            Source::RareTrace => self.mutants.as_mut()?.of_rare_trace(rng)?,
            Source::FullSize => {
                let (generator, n) = self.large.full_size()?;
                self.generated(generator, n)
            }
            Source::Middle => {
                let (generator, n) = self.large.middle(&self.dictionary.numbers, rng)?;
                self.generated(generator, n)
            }
            Source::Postponed => return self.postponed.pop_front(),
        };
        Some(Drawn {
            origin,
            tiny_set,
            payer,
        })
    }

    fn generated(&mut self, generator: &'a Generator, n: usize) -> Origin<'a> {
        let seed = self.plan.seed_of(self.seeds);
        self.seeds += 1;
        Origin::Generated { generator, n, seed }
    }
}

fn small_cases<'a>(plan: &Plan<'a>) -> Shares<(&'a Generator, usize, usize)> {
    let (first, last) = plan.sizes.range().clone().into_inner();
    let mut ranges = QUICK_SIZES
        .map(|(low, high)| (low.max(first), high.max(first).min(last)))
        .to_vec();
    ranges.dedup_by(|(low, high), _| low >= high);
    // The programs together get at least as much time as our own families.
    let programs = plan.generators.iter().filter(|it| it.is_program()).count();
    let weight = |generator: &Generator| match generator.is_program() {
        true => ((plan.generators.len() - programs) as f64 / programs as f64).max(1.0),
        false => 1.0,
    };
    let each_generator =
        |(low, high)| (plan.generators.iter()).map(move |&it| ((it, low, high), weight(it)));
    Shares::new(ranges.into_iter().flat_map(each_generator))
}
