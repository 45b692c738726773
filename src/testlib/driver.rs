//! A validator with its model: makes inputs, reads them, and replays edits.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use rand::RngExt;

use super::generate::{Drawn, Generator, is_near};
use super::model::{Lesson, Model};
use super::validator::{Trace, Validator};
use super::wire::Mode;
use crate::description::{Rng, SMALL, Style};
use crate::model::text;
use crate::mutex::lock;

/// The traces of short inputs are kept until they have this many reads together.
const MAX_KEPT_READS: usize = 200_000;
/// The trace of a longer input would take too much memory.
const MAX_TRACED_BYTES: usize = 32 << 20;

pub struct Driver {
    validator: Validator,
    pub(super) model: Model,
    traces: Mutex<KeptTraces>,
    /// By site.
    reach: Mutex<Vec<Reach>>,
}

#[derive(Default)]
struct KeptTraces {
    by_text: HashMap<Vec<u8>, Arc<Trace>>,
    reads: usize,
}

/// The most that was wanted of a size, and the most that it has had.
#[derive(Clone, Copy, Default)]
struct Reach {
    wanted: i64,
    largest: i64,
}

impl Driver {
    pub fn new(validator: Validator, model: Model) -> Self {
        Self {
            validator,
            traces: Mutex::default(),
            reach: Mutex::new(vec![Reach::default(); model.sites.len()]),
            model,
        }
    }

    /// The values of `--n`.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        self.model.sizes()
    }

    /// Returns the input, and the size that it has.
    pub fn generate(
        &self,
        style: &Style,
        n: usize,
        rng: &mut Rng,
    ) -> Result<(Vec<u8>, usize), String> {
        let (validator, model) = (&self.validator, &self.model);
        let (generator, n) = (
            Generator { validator, model },
            n.clamp(1, *self.sizes().end()),
        );
        let drawn = generator.draw(style, n, rng)?;
        self.note_sizes(&drawn, n);
        let size = drawn.size(n);
        // If only a few trivial inputs can be drawn, the same ones come again and again.
        let is_stale = model.has_samples && model.known.contains(&drawn.trace.text) && rng.random();
        match drawn.trace.is_valid() && !is_stale {
            true => Ok((drawn.trace.text, size)),
            false => Ok((generator.near_known(rng)?, 1)),
        }
    }

    fn note_sizes(&self, drawn: &Drawn, asked: usize) {
        let mut all = lock(&self.reach);
        for (id, reach) in all.iter_mut().enumerate() {
            let wanted = match drawn.n < asked {
                true => drawn.wanted[id].map(|_| asked as i64),
                false => drawn.wanted[id].map(|(least, _)| least),
            };
            reach.wanted = reach.wanted.max(wanted.unwrap_or(0));
        }
        for reached in drawn.reached().filter(|_| drawn.trace.is_valid()) {
            all[reached.site].largest = all[reached.site].largest.max(reached.largest);
        }
    }

    /// Names the sizes that were wanted at their limits, and never came near them.
    pub fn notes(&self) -> Vec<String> {
        let all = lock(&self.reach);
        let note = |(id, reach): (usize, &Reach)| {
            let limit = self.model.stated_limit(id)?;
            let is_missed = is_near(reach.wanted, limit) && !is_near(reach.largest, limit);
            (is_missed && limit > SMALL as i64).then(|| {
                let (name, title) = (&self.validator.name, self.model.sites[id].title());
                let [limit, largest] = [limit, reach.largest].map(|it| text::grouped(it as u64));
                format!("{name} allows {title} up to {limit}, but no input that it made had more than {largest}")
            })
        };
        all.iter().enumerate().filter_map(note).collect()
    }

    /// The reads of a valid input.
    pub(super) fn read(&self, text: &[u8]) -> Option<Arc<Trace>> {
        if let Some(trace) = lock(&self.traces).by_text.get(text) {
            return Some(Arc::clone(trace));
        }
        (text.len() <= MAX_TRACED_BYTES).then_some(())?;
        let trace = self
            .validator
            .run(&self.model.request(Mode::Read, text.to_vec()));
        trace
            .ok()
            .filter(Trace::is_valid)
            .map(|trace| self.keep(trace))
    }

    /// The valid input that is nearest to a draft. Values move into their bounds, and if that is not
    /// enough, the tricks move them further.
    pub(super) fn replay(&self, draft: Vec<u8>) -> Option<Vec<u8>> {
        let mut request = self.model.request(Mode::Edit, draft);
        request.is_traced = request.draft.len() < MAX_KEPT_READS / 10;
        self.model.teach(&mut request, Lesson::is_ending);
        let mut trace = self.validator.run(&request).ok()?;
        if !trace.is_valid() && !self.model.lessons.is_empty() {
            self.model.teach(&mut request, |_| true);
            trace = self.validator.run(&request).ok()?;
        }
        match (trace.is_valid(), request.is_traced) {
            (false, _) => None,
            (true, false) => Some(trace.text),
            (true, true) => Some(self.keep(trace).text.clone()),
        }
    }

    fn keep(&self, trace: Trace) -> Arc<Trace> {
        // Even an input without reads takes memory.
        let (cost, trace) = (
            trace.reads.len() + trace.text.len() / 8 + 16,
            Arc::new(trace),
        );
        let mut kept = lock(&self.traces);
        if kept.reads + cost > MAX_KEPT_READS {
            *kept = KeptTraces::default();
        }
        if cost < MAX_KEPT_READS / 10 {
            kept.reads += cost;
            kept.by_text.insert(trace.text.clone(), Arc::clone(&trace));
        }
        trace
    }
}
