//! Chooses the generator and the size of each large case.
//!
//! Few large cases fit into a search. Most bugs that need one also need a large answer, which then
//! overflows or exceeds an "infinity". So generators whose small cases had large answers come first.
//! A TLE is most likely with a generator whose small cases were slow already.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::generators::Generator;
use crate::model::{Row, SMALL_SIZE};
use crate::search::plan::Plan;

/// The first large cases grow by this factor, which shows at little cost what the reference can do.
const LADDER_STEP: usize = 8;
/// The answers at smaller sizes say little about large cases.
const TELLING_SIZES: RangeInclusive<usize> = 10..=SMALL_SIZE;
const FAVOURITES: usize = 3;

pub struct Large<'a> {
    generators: Vec<&'a Generator>,
    /// The generators and then the hacks, or none if they take no size.
    round: Vec<&'a Generator>,
    /// Those that have not had the largest size in this round.
    waiting: Vec<&'a Generator>,
    full_size_cases: usize,
    largest: usize,
    /// The sizes to try before the largest, the last one first.
    ladder: Vec<usize>,
    middle: RangeInclusive<usize>,
    /// For each generator's name, the largest answer of a small case, divided by its size.
    answers: HashMap<String, u128>,
    is_turn_of_answers: bool,
    /// For each generator's name, the least size at which a small case was too slow.
    slow_from: HashMap<&'a str, usize>,
}

impl<'a> Large<'a> {
    pub fn new(plan: &Plan<'a>, hacks: &[&'a Generator]) -> Self {
        let (smallest, largest) = plan.sizes.range().clone().into_inner();
        let ladder = successors(Some(largest / LADDER_STEP), |size| Some(size / LADDER_STEP));
        let all = plan.generators.iter().chain(hacks).copied();
        let lowest = smallest.max(SMALL_SIZE);
        Self {
            generators: plan.generators.clone(),
            round: all.filter(|generator| generator.takes_size()).collect(),
            waiting: Vec::new(),
            full_size_cases: 0,
            largest,
            ladder: ladder.take_while(|&size| size > lowest).collect(),
            middle: lowest..=largest,
            answers: HashMap::new(),
            is_turn_of_answers: false,
            slow_from: HashMap::new(),
        }
    }

    /// How many cases are needed until every generator has had the largest size.
    pub fn left_of_first_round(&self) -> usize {
        match self.round.len().saturating_sub(self.full_size_cases) {
            0 => 0,
            left => left + self.ladder.len(),
        }
    }

    pub fn learn(&mut self, row: &Row) {
        let Some(n) = row.n.filter(|n| TELLING_SIZES.contains(n)) else {
            return;
        };
        let numbers = row.answer().split_whitespace().map(str::parse::<f64>);
        let answer = numbers.flatten().fold(0.0, |most, it| it.abs().max(most));
        let known = self.answers.entry(row.generator.clone()).or_default();
        *known = (*known).max((1000.0 * answer / n as f64) as u128);
    }

    /// A small case was too slow.
    pub fn note_slow(&mut self, generator: &'a Generator, n: usize) {
        let least = self.slow_from.entry(&generator.name).or_insert(n);
        *least = n.min(*least);
    }

    /// The place in `waiting` of the generator that was slow at the least size. There is none if
    /// most generators are slow, or until the one with the largest answers has had its case.
    pub fn suspect(&self) -> Option<usize> {
        if self.full_size_cases == 0 || 2 * self.slow_from.len() > self.generators.len() {
            return None;
        }
        let size = |(place, it): (_, &&Generator)| Some((self.slow_from.get(&*it.name)?, place));
        Some(self.waiting.iter().enumerate().filter_map(size).min()?.1)
    }

    /// A solution was too slow at this size, so the middle sizes now end below it.
    pub fn avoid(&mut self, n: usize) {
        self.middle = *self.middle.start()..=(*self.middle.end()).min(n / 4 * 3);
    }

    fn rank(&self, generator: &Generator) -> Reverse<u128> {
        Reverse(self.answers.get(&generator.name).copied().unwrap_or(0))
    }

    /// Every other case follows the order of the generators, since answers may tell nothing. A
    /// [suspect](Self::suspect) comes before both.
    pub fn full_size(&mut self) -> Option<(&'a Generator, usize)> {
        if self.waiting.is_empty() {
            self.waiting.clone_from(&self.round);
        }
        let best = (0..self.waiting.len()).min_by_key(|&place| self.rank(self.waiting[place]))?;
        if let Some(n) = self.ladder.pop() {
            return Some((self.waiting[best], n));
        }
        let place = self.suspect().unwrap_or_else(|| {
            self.is_turn_of_answers ^= true;
            if self.is_turn_of_answers { best } else { 0 }
        });
        self.full_size_cases += 1;
        Some((self.waiting.remove(place), self.largest))
    }

    /// Each number of digits is about equally likely. Numbers that the sources `name` are tried too,
    /// since one may be the length of an array.
    pub fn middle(&self, named: &[i64], rng: &mut ChaCha8Rng) -> Option<(&'a Generator, usize)> {
        let (low, mut high) = self.middle.clone().into_inner();
        // A size near the largest would take the time of a full-size case, and tell less.
        if high == self.largest && self.left_of_first_round() > 0 {
            high /= 2;
        }
        let mut generators = self.generators.clone();
        let is_favourite = rng.random();
        if is_favourite {
            generators.sort_by_key(|generator| self.rank(generator));
            generators.truncate(FAVOURITES);
        }
        let generator = *generators.choose(rng).filter(|_| low < high)?;
        let named = named.iter().filter_map(|&number| number.try_into().ok());
        let named = Vec::from_iter(named.filter(|size| (low..high).contains(size)));
        let n = match named.choose(rng) {
            Some(size) if rng.random_ratio(1, 4) => size + rng.random_range(0..=1),
            // A favourite gets the larger of two draws. The others get the faster one.
            _ => {
                let pick = if is_favourite { f64::max } else { f64::min };
                let exponent = pick(rng.random(), rng.random());
                (low as f64 * (high as f64 / low as f64).powf(exponent)) as usize
            }
        };
        Some((generator, n))
    }
}
