//! Makes a valid input of one family and size. If attempts fail, the later ones ask for less.

use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::model::Model;
use super::repair::{self, Effort, disturb};
use super::sizes::Wish;
use super::validator::{Trace, Validator};
use super::wire::{Mode, Reached, SiteId};
use crate::description::{Counts, Pattern, Rng, SMALL, Style};

/// After this time, an input falls back to the next smaller size, and at last to a known input.
/// Most validators need a small part of it.
const LARGE_TIME: Duration = Duration::from_secs(3);
const SMALL_TIME: Duration = Duration::from_secs(1);
const LARGE_ATTEMPTS: usize = 4;
const SMALL_ATTEMPTS: usize = 6;
/// By how much the size falls when all attempts have failed.
const SIZE_STEP: usize = 8;
/// How many changes to a known input are tried.
const WALK_STEPS: usize = 24;

pub struct Drawn {
    pub trace: Trace,
    /// The size that it was drawn with.
    pub n: usize,
    /// What was wanted of each size, and which of them was n.
    pub wanted: Vec<Option<(i64, i64)>>,
    pub main: Option<SiteId>,
}

/// A rule such as "n is odd" may keep a size just below the one that was wanted.
pub fn is_near(size: i64, wanted: i64) -> bool {
    size >= wanted - wanted / 100 - 1
}

impl Drawn {
    /// The largest value of each size.
    pub fn reached(&self) -> impl Iterator<Item = &Reached> {
        let is_size = |it: &&Reached| matches!(self.wanted.get(it.site), Some(Some(_)));
        self.trace.reached.iter().filter(is_size)
    }

    /// The value of `n` that the input has.
    pub fn size(&self, asked: usize) -> usize {
        let has_main = self.main.is_none_or(|main| {
            let wanted = self.wanted[main].map_or(0, |(least, _)| least);
            asked <= SMALL
                || self
                    .reached()
                    .any(|it| it.site == main && is_near(it.largest, wanted))
        });
        match has_main && self.n == asked {
            true => asked,
            false => {
                let largest = self.reached().map(|it| it.largest).max();
                (largest.unwrap_or(0).max(1) as usize).min(self.n)
            }
        }
    }
}

pub struct Generator<'a> {
    pub validator: &'a Validator,
    pub model: &'a Model,
}

impl Generator<'_> {
    /// The last attempt, which may not be valid.
    pub fn draw(&self, style: &Style, mut n: usize, rng: &mut Rng) -> Result<Drawn, String> {
        let mut attempts = 0..LARGE_ATTEMPTS;
        let mut deadline = Instant::now() + LARGE_TIME;
        while n > SMALL {
            let mut best: Option<Drawn> = None;
            for attempt in attempts.take_while(|_| Instant::now() < deadline) {
                let drawn = self.attempt(style, n, attempt, deadline, rng)?;
                if drawn.trace.is_valid() && drawn.size(n) == n {
                    return Ok(drawn);
                }
                // A repair has lowered the size, or a value has ended a loop.
                if drawn.trace.is_valid()
                    && best.as_ref().is_none_or(|it| it.size(n) < drawn.size(n))
                {
                    best = Some(drawn);
                }
            }
            if let Some(best) = best.filter(|best| best.size(n) >= n / SIZE_STEP) {
                return Ok(best);
            }
            (n, attempts) = (n / SIZE_STEP, 1..3);
            deadline = Instant::now() + SMALL_TIME / 2;
        }
        let deadline = Instant::now() + SMALL_TIME;
        let mut attempt = 0;
        loop {
            // Few values meet a rule by chance more often, but a rule may also need more of them.
            let size = match attempt {
                0..=2 => n,
                3 => n.div_ceil(2),
                _ => rng.random_range(1..=6),
            };
            let drawn = self.attempt(style, size, attempt, deadline, rng)?;
            attempt += 1;
            if drawn.trace.is_valid() || attempt == SMALL_ATTEMPTS || Instant::now() > deadline {
                return Ok(drawn);
            }
        }
    }

    fn attempt(
        &self,
        style: &Style,
        n: usize,
        attempt: usize,
        deadline: Instant,
        rng: &mut Rng,
    ) -> Result<Drawn, String> {
        let (model, is_large) = (self.model, n > SMALL);
        let mut style = match attempt {
            0 | 1 => *style,
            _ => Style::UNIFORM,
        };
        match (attempt, is_large) {
            (0, _) => {}
            (1, true) if style.counts == Counts::ManyTests => {}
            (1 | 2, true) => style.counts = Counts::Full,
            (_, true) => (style.counts, style.values) = (Counts::Lopsided, Pattern::Smallest),
            (2 | 4, false) => (style.counts, style.values) = (Counts::Uneven, Pattern::any(rng)),
            (1, false) if rng.random() => style.counts = Counts::Full,
            (_, false) => style.counts = Counts::Uneven,
        }
        let wish = Wish {
            counts: style.counts,
            n,
            is_cautious: attempt > 0,
        };
        let sizes = model.choose_sizes(wish, rng);
        let mut request = model.plan(&style, n, &sizes, rng);
        // A trick may allow less than its rule does. Small inputs can do without it.
        let is_free = !is_large && attempt == 4 || attempt == 0 && n <= 6 && rng.random_ratio(1, 8);
        model.teach(&mut request, |lesson| match lesson.is_optional {
            true if is_free => false,
            true => is_large || attempt % 2 == 1 || rng.random(),
            false => !is_free || lesson.is_about_form(model),
        });
        if attempt == 0 {
            model.add_trees(&mut request, &style, rng);
        }
        let effort = Effort {
            stalls: if attempt == 0 { 6 } else { 20 },
            rounds: 80,
            deadline,
        };
        Ok(Drawn {
            trace: repair::draw(self.validator, model, request, effort, rng)?,
            n,
            wanted: sizes.wanted,
            main: sizes.main,
        })
    }

    /// A known input after some random changes that the validator has accepted.
    pub fn near_known(&self, rng: &mut Rng) -> Result<Vec<u8>, String> {
        let known = self.model.known.choose(rng);
        let mut text = known.ok_or("knows no valid input")?.clone();
        let deadline = Instant::now() + SMALL_TIME;
        for _ in (0..WALK_STEPS).take_while(|_| Instant::now() < deadline) {
            let mut draft = text.clone();
            let at = rng.random_range(0..=text.len());
            disturb(&mut draft, at, rng.random_range(0..3), rng);
            let mut request = self.model.request(Mode::Draw, draft);
            for (id, site) in request.sites.iter_mut().enumerate() {
                site.size = self.model.is_size(id).then_some((1, 8));
            }
            (request.seed, request.is_traced) = (rng.random(), false);
            self.model.teach(&mut request, |lesson| !lesson.is_optional);
            let trace = self.validator.run(&request)?;
            if trace.is_valid() {
                text = trace.text;
            }
        }
        Ok(text)
    }
}
