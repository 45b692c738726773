//! The state of learning, and its budget.

use std::time::{Duration, Instant};

use super::hints::Hints;
use crate::testlib::model::Model;
use crate::testlib::validator::{Trace, Validator};
use crate::testlib::wire::{AfterFailure, Kind, Mode, Request};

/// No more tricks are tried after this many runs. With warm starts they take about two seconds.
const MAX_RUNS: usize = 6000;
/// Nor after this time, which only a slow validator needs.
const MAX_TIME: Duration = Duration::from_secs(8);
/// Nor once the validator has gone over its limits this often. It is given up then if it has not
/// read anything yet, and otherwise after three times as many.
const MAX_OVER_LIMIT: usize = 4;
const SMALL_WORK: u64 = 256 << 10;
/// The size of everything in a plain run. It is above 6 so that most rules on lengths have room.
pub const PLAIN_SIZE: (i64, i64) = (7, 8);

pub struct Learner<'a> {
    pub validator: &'a Validator,
    pub model: Model,
    pub hints: Hints,
    /// The rules for which no trick was found.
    pub given_up: Vec<u64>,
    runs: usize,
    over_limit: usize,
    pub deadline: Instant,
}

impl<'a> Learner<'a> {
    pub fn new(validator: &'a Validator, source: &[u8]) -> Self {
        let hints = Hints::of_source(source);
        Self {
            validator,
            model: Model {
                numbers: hints.numbers.clone(),
                small_work: SMALL_WORK,
                ..Model::default()
            },
            hints,
            given_up: Vec::new(),
            runs: 0,
            over_limit: 0,
            deadline: Instant::now() + MAX_TIME,
        }
    }

    pub fn has_budget(&self) -> bool {
        self.runs < MAX_RUNS && self.over_limit < MAX_OVER_LIMIT && Instant::now() < self.deadline
    }

    /// A traced run that goes on after failures, unless that makes the validator hang.
    pub fn run(&mut self, mut request: Request) -> Result<Trace, String> {
        request.is_traced = true;
        request.after_failure = match self.model.hangs_after_failure {
            true => AfterFailure::Stop,
            false => AfterFailure::GoOn,
        };
        let trace = self.validator.run(&request)?;
        self.runs += 1;
        if trace.is_over_limit {
            self.over_limit += 1;
            // A run reports its reads at its first failure, or at its end.
            self.model.hangs_after_failure |= self.over_limit > 1 && !trace.reads.is_empty();
            let times = if self.model.sites.is_empty() { 1 } else { 3 };
            if self.over_limit >= times * MAX_OVER_LIMIT {
                return Err(self.validator.describe(&trace.failures[0]));
            }
        }
        self.model.observe(&trace);
        Ok(trace)
    }

    /// Every number is small, so the input is short whichever of them are counts.
    pub fn plain_request(&self, seed: u64) -> Request {
        let mut request = self.model.request(Mode::Draw, Vec::new());
        for (plan, site) in request.sites.iter_mut().zip(&self.model.sites) {
            let is_choice = site.call.kind == Kind::Integer && site.high < PLAIN_SIZE.0;
            plan.size = (!is_choice && site.call.kind != Kind::Real).then_some(PLAIN_SIZE);
        }
        request.seed = seed;
        self.model.teach(&mut request, |_| true);
        request
    }

    /// A valid sample shows the sites, and words that they accept.
    pub fn read_samples(&mut self, samples: &[Vec<u8>]) -> Result<(), String> {
        for sample in samples {
            let trace = self.run(self.model.request(Mode::Read, sample.clone()))?;
            if trace.is_valid() {
                self.hints.add_sample(&self.model, &trace);
                self.model.known.push(trace.text);
                self.model.has_samples = true;
            }
        }
        Ok(())
    }
}
