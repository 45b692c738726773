//! Searches for the valid input that makes a program slowest.
//!
//! Every generator is tried at full size. The rest of the time goes to new seeds of the slowest
//! generators and to mutants of the slowest inputs. One measurement can be luck, so the leaders
//! then run again, alone, and those runs decide.

mod section;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use section::section;

use crate::generators::{Generator, Kind};
use crate::input::Rules;
use crate::judge::{Case, Origin};
use crate::model::{Content, Limits, Row, Section, Verdict};

/// The share of the time in which all generators take equal turns.
const SURVEY: f64 = 0.35;
/// The slowest inputs, and the slowest of as many generators, are measured again.
const LEADERS: usize = 3;
const FINAL_RUNS: usize = 3;

/// An input with how it came about.
#[derive(Clone)]
struct Lead {
    generator: usize,
    /// `None` for a mutant.
    seed: Option<u64>,
    input: Option<Content>,
    time: Duration,
}

pub struct Hunt<'a> {
    /// Without them no mutant is known to be valid.
    rules: Option<&'a dyn Rules>,
    generators: Vec<&'a Generator>,
    n: usize,
    budget: Duration,
    started: Instant,
    rng: ChaCha8Rng,
    /// Case seeds count up from here, which keeps them distinct.
    first_seed: u64,
    cases: u64,
    /// By case name.
    running: HashMap<String, Lead>,
    /// The slowest first.
    leaders: Vec<Lead>,
    /// Each generator's slowest input as it made it.
    champions: Vec<Option<Lead>>,
    /// The cases of the generators that aim at nothing, the quickest first.
    random: Vec<Lead>,
    /// The longest that a case took, reference included.
    longest_case: Duration,
    finalists: Vec<(Lead, Vec<Duration>)>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        rules: Option<&'a dyn Rules>,
        generators: Vec<&'a Generator>,
        n: usize,
        seed: u64,
        budget: Duration,
    ) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        Self {
            rules,
            champions: vec![None; generators.len()],
            generators,
            n,
            budget,
            started: Instant::now(),
            first_seed: rng.random_range(0..1 << 30),
            rng,
            cases: 0,
            running: HashMap::new(),
            leaders: Vec::new(),
            random: Vec::new(),
            longest_case: Duration::ZERO,
            finalists: Vec::new(),
        }
    }

    /// The next case to try, until only the time for the final is left. Every generator gets its
    /// first turn whatever the time.
    pub fn explore(&mut self) -> Option<Case<'a>> {
        let count = self.generators.len();
        let final_time = self.longest_case * (2 * LEADERS * FINAL_RUNS) as u32;
        let progress = self
            .started
            .elapsed()
            .div_duration_f64(self.budget - final_time.min(self.budget / 3));
        let is_first_round = self.cases < count as u64;
        if progress >= 1.0 && !is_first_round {
            return None;
        }
        // Some cases always go round, since a generator may be slow on few of its seeds.
        let lead = if is_first_round || progress < SURVEY {
            self.fresh(self.cases as usize % count)
        } else if self.rng.random_ratio(1, 6) {
            let generator = self.rng.random_range(0..count);
            self.fresh(generator)
        } else {
            let favourites = self.ranked_champions();
            let favourite = favourites
                .get(self.lean(LEADERS))
                .or(favourites.first())
                .map_or(0, |lead| lead.generator);
            self.rng
                .random_bool(0.5)
                .then(|| self.mutant())
                .flatten()
                .unwrap_or_else(|| self.fresh(favourite))
        };
        Some(self.case(lead))
    }

    /// An index below `count` that leans to 0.
    fn lean(&mut self, count: usize) -> usize {
        self.rng
            .random_range(0..count)
            .min(self.rng.random_range(0..count))
    }

    fn fresh(&self, generator: usize) -> Lead {
        Lead {
            generator,
            seed: Some(self.first_seed + self.cases),
            input: None,
            time: Duration::ZERO,
        }
    }

    fn mutant(&mut self) -> Option<Lead> {
        let (rules, place) = (self.rules?, self.lean(LEADERS));
        let parent = self.leaders.get(place)?.clone();
        let input = self.input_of(&parent)?;
        let input = input.bytes().ok()?;
        let mutants = (0..20).map(|_| crate::input::mutate(&input, &mut self.rng));
        let mutant = mutants
            .filter(|mutant| *mutant != *input)
            .find_map(|mutant| rules.normalize(&mutant).ok())?;
        Some(Lead {
            seed: None,
            input: Some(mutant.into()),
            ..parent
        })
    }

    fn input_of(&self, lead: &Lead) -> Option<Content> {
        lead.input.clone().or_else(|| {
            Some(
                (self.generators[lead.generator].build)(self.n, lead.seed?)
                    .ok()?
                    .text
                    .into(),
            )
        })
    }

    fn case(&mut self, lead: Lead) -> Case<'a> {
        self.cases += 1;
        let origin = match (&lead.input, lead.seed) {
            (Some(input), _) => Origin::Stored {
                source: "mutated",
                input: input.clone(),
                answer: None,
            },
            (None, seed) => Origin::Generated {
                generator: self.generators[lead.generator],
                n: self.n,
                seed: seed.unwrap_or(0),
            },
        };
        self.running.insert(self.cases.to_string(), lead);
        Case {
            name: self.cases.to_string(),
            origin,
        }
    }

    /// Takes the row of a case that this hunt gave.
    pub fn observe(&mut self, row: &Row) {
        let (Some(lead), Some(time)) = (self.running.remove(&row.case), row.time) else {
            return;
        };
        if row.verdict == Verdict::Tle {
            // Nothing is slower than a run that had to be ended, even if it was asleep.
            let idle = row.wall.filter(|&wall| wall > 10 * time);
            self.finalists = vec![(lead, vec![idle.unwrap_or(time)])];
            return;
        }
        let is_same = |known: &Lead| match (&known.input, &lead.input) {
            (Some(Content::Bytes(known)), Some(Content::Bytes(input))) => known == input,
            _ => known.seed == lead.seed,
        };
        if let Some((_, times)) = self.finalists.iter_mut().find(|(known, _)| is_same(known)) {
            return times.push(time);
        }
        let lead = Lead { time, ..lead };
        self.longest_case = self
            .longest_case
            .max(row.wall.unwrap_or(time) + row.reference_time.unwrap_or_default());
        if lead.seed.is_some() {
            let is_random = self.generators[lead.generator].kind != Kind::Adversarial;
            if is_random {
                let place = self.random.partition_point(|known| known.time <= time);
                self.random.insert(place, lead.clone());
            }
            let champion = &mut self.champions[lead.generator];
            if champion
                .as_ref()
                .is_none_or(|champion| champion.time < time)
            {
                *champion = Some(lead.clone());
            }
        }
        self.leaders.insert(
            self.leaders.partition_point(|leader| leader.time >= time),
            lead,
        );
        self.leaders.truncate(LEADERS);
    }

    fn ranked_champions(&self) -> Vec<Lead> {
        let mut champions: Vec<Lead> = self.champions.iter().flatten().cloned().collect();
        champions.sort_by_key(|lead| std::cmp::Reverse(lead.time));
        champions
    }

    /// The cases of the final, which must run one at a time. A slow program gets fewer.
    pub fn finals(&mut self) -> Vec<Case<'a>> {
        let mut leads = self.leaders.clone();
        let is_new = |champion: &Lead| {
            self.leaders
                .iter()
                .all(|leader| leader.seed != champion.seed)
        };
        leads.extend(
            self.ranked_champions()
                .into_iter()
                .take(LEADERS)
                .filter(is_new),
        );
        let affordable = (self.budget / 3).div_duration_f64(self.longest_case) as usize;
        // Times taken beside other jobs are longer, so the usual case must run alone too.
        let usual = self.usual();
        let places = affordable.saturating_sub(usize::from(usual.is_some()));
        leads.truncate(places.max(2));
        let usual = usual.filter(|usual| leads.iter().all(|lead| lead.seed != usual.seed));
        leads.extend(usual);
        let rounds = (affordable / leads.len().max(1)).clamp(1, FINAL_RUNS);
        self.finalists = leads
            .iter()
            .map(|lead| (lead.clone(), Vec::new()))
            .collect();
        let turns = leads.iter().cycle().take(rounds * leads.len());
        turns.map(|lead| self.case(lead.clone())).collect()
    }

    /// The slowest input and the table that says so. Without a final, the slowest run decides.
    pub fn conclude(&mut self, limits: Option<Limits>) -> Option<(Content, Section)> {
        let measured = std::mem::take(&mut self.finalists).into_iter();
        let mut ranked: Vec<Lead> = measured
            .filter_map(|(lead, mut times)| {
                Some(Lead {
                    time: median(&mut times)?,
                    ..lead
                })
            })
            .collect();
        if ranked.is_empty() {
            ranked = std::mem::take(&mut self.leaders);
        }
        ranked.sort_by_key(|lead| std::cmp::Reverse(lead.time));
        let usual = self.usual().map(|usual| {
            ranked
                .iter()
                .find(|lead| lead.seed == usual.seed)
                .unwrap_or(&usual)
                .time
        });
        let finishers: Vec<(String, Duration)> = ranked
            .iter()
            .map(|lead| (self.title(lead), lead.time))
            .collect();
        Some((
            self.input_of(ranked.first()?)?,
            section(&finishers, usual, limits)?,
        ))
    }

    fn title(&self, lead: &Lead) -> String {
        match (&self.generators[lead.generator].name, lead.seed) {
            (generator, Some(seed)) => format!("{generator}, seed {seed}"),
            (generator, None) => format!("{generator}, mutated"),
        }
    }

    /// The random case of median time.
    fn usual(&self) -> Option<Lead> {
        self.random.get(self.random.len() / 2).cloned()
    }
}

fn median(times: &mut [Duration]) -> Option<Duration> {
    times.sort_unstable();
    times.get(times.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_final_with_the_usual_case_fits_into_a_third_of_the_time() {
        let lights = crate::generators::builtins().pop().unwrap();
        let generators: Vec<&Generator> = lights.generators.iter().collect();
        for (slowest, runs) in [(100, 12), (2400, 4), (3000, 3)] {
            let mut hunt = Hunt::new(None, generators.clone(), 5, 1, Duration::from_secs(30));
            for place in 0..generators.len() as u64 {
                let row = Row {
                    case: hunt.explore().unwrap().name,
                    time: Some(Duration::from_millis(slowest - place)),
                    ..Row::blank("", Verdict::Ac)
                };
                hunt.observe(&row);
            }
            assert_eq!(hunt.finals().len(), runs, "{slowest} ms");
        }
    }
}
