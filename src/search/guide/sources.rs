//! Where the cases of a search come from, and how much of the time each source gets.

use std::collections::VecDeque;
use std::iter::successors;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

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
/// The first slow cases grow by this factor, which shows at little cost what the reference can do.
const LADDER_STEP: usize = 8;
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
    /// The sizes to try before the largest, the last one first.
    ladder: Vec<usize>,
    /// The generators and then the hacks, or none if they take no size.
    at_full_size: Vec<&'a Generator>,
    full_size_cases: usize,
    postponed: VecDeque<Drawn<'a>>,
    /// Each generator with a lowest and a highest size. One whose values make the programs slow
    /// gets few cases.
    pub small: Shares<(&'a Generator, usize, usize)>,
    pub tiny: Tiny,
    pub mutants: Option<Mutants<'a>>,
    pub rng: ChaCha8Rng,
}

impl<'a> Sources<'a> {
    /// The first `seeds` seeds of the plan are taken.
    pub fn new(plan: &Plan<'a>, material: Material<'a>, seeds: u64) -> Self {
        let (rules, dictionary) = (material.rules, Arc::new(material.dictionary));
        let mutants = |rules| Mutants::new(rules, Arc::clone(&dictionary), &material.samples);
        let largest = *plan.sizes.range().end();
        let ladder = successors(Some(largest / LADDER_STEP), |size| Some(size / LADDER_STEP));
        let all = plan.generators.iter().chain(&material.hacks).copied();
        Self {
            plan: plan.clone(),
            rules,
            seeds,
            ladder: ladder.take_while(|&size| size > SMALL_SIZE).collect(),
            at_full_size: all.filter(|generator| generator.takes_size()).collect(),
            full_size_cases: 0,
            postponed: VecDeque::new(),
            small: small_cases(plan),
            tiny: Tiny::new(rules.and_then(Rules::tiny_sets)),
            mutants: rules.map(mutants),
            dictionary,
            rng: ChaCha8Rng::seed_from_u64(plan.seed.wrapping_add(seeds)),
        }
    }

    /// How many cases are needed until every generator has had the largest size.
    pub fn left_of_first_round(&self) -> usize {
        match self.at_full_size.len().saturating_sub(self.full_size_cases) {
            0 => 0,
            left => left + self.ladder.len(),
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
            Source::FullSize => self.full_size()?,
            Source::Middle => self.middle()?,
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

    fn full_size(&mut self) -> Option<Origin<'a>> {
        let turn = self.full_size_cases.checked_rem(self.at_full_size.len())?;
        let n = self.ladder.pop().unwrap_or_else(|| {
            self.full_size_cases += 1;
            *self.plan.sizes.range().end()
        });
        Some(self.generated(self.at_full_size[turn], n))
    }

    /// Each number of digits is equally likely. The size of an array in a source is tried too.
    fn middle(&mut self) -> Option<Origin<'a>> {
        let (range, rng) = (self.plan.sizes.range(), &mut self.rng);
        let (low, high) = (SMALL_SIZE.max(*range.start()), *range.end());
        let generator = *self.plan.generators.choose(rng).filter(|_| low < high)?;
        let named = self.dictionary.numbers.iter();
        let named: Vec<usize> = named.filter_map(|&number| number.try_into().ok()).collect();
        let named = Vec::from_iter(named.into_iter().filter(|size| (low..high).contains(size)));
        let n = match named.choose(rng) {
            Some(size) if rng.random_ratio(1, 4) => size + rng.random_range(0..=1),
            // The smaller of two draws favours the faster sizes.
            _ => {
                let exponent = rng.random::<f64>().min(rng.random());
                (low as f64 * (high as f64 / low as f64).powf(exponent)) as usize
            }
        };
        Some(self.generated(generator, n))
    }
}

fn small_cases<'a>(plan: &Plan<'a>) -> Shares<(&'a Generator, usize, usize)> {
    let (first, last) = plan.sizes.range().clone().into_inner();
    let mut ranges = QUICK_SIZES
        .map(|(low, high)| (low.max(first), high.max(first).min(last)))
        .to_vec();
    ranges.dedup_by(|(low, high), _| low >= high);
    let each_generator = |(low, high)| {
        plan.generators
            .iter()
            .map(move |&it| ((it, low, high), 1.0))
    };
    Shares::new(ranges.into_iter().flat_map(each_generator))
}
