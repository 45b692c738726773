//! A guided search: judges the kept inputs, and then the cases that a [`Guide`] chooses.

use std::time::Instant;

use anyhow::Result;

use super::cases::Cases;
use super::inputs::hacks;
use super::programs::Programs;
use super::running::Running;
use super::samples::Samples;
use super::{resume, tracing};
use crate::exec;
use crate::generators::Generator;
use crate::input::{Dictionary, Rules};
use crate::model::Ending;
use crate::problem::Problem;
use crate::report::Progress;
use crate::search::{Budget, Guide, Material, Plan};
use crate::store::StoredRun;

/// Each traced program is one more run on a case. Many solutions would leave too few cases.
const MAX_TRACED_SOLUTIONS: usize = 2;

pub struct Search<'s, 'a> {
    pub cases: &'s Cases<'a>,
    pub plan: &'s Plan<'a>,
    pub programs: &'s Programs<'a>,
    pub samples: &'s Samples,
}

impl<'a> Search<'_, 'a> {
    pub fn run(&self, run: &mut Running<'a>, earlier: Option<&StoredRun>) -> Result<()> {
        let started = Instant::now();
        let again = match earlier {
            Some(earlier) => resume::restore_search(run, earlier)?,
            None => None,
        };
        let (cases, time) = run.spec.length();
        let time = (time.unwrap_or_default()).saturating_sub(run.recorder.record.totals.wall);
        let done = run.numbered_cases();
        let progress = Progress::start(cases.map(|cases| cases.saturating_sub(done)), Some(time));

        let kept = self
            .cases
            .kept
            .as_ref()
            .map_or(0, |kept| kept.origins.len());
        let rest_of_kept = self.cases.all().take(kept);
        let rest_of_kept = rest_of_kept.skip(done as usize + again.iter().count());
        run.judge(&mut again.into_iter().chain(rest_of_kept), None, &progress)?;

        let budget = Budget {
            time: time.saturating_sub(started.elapsed()),
            cases,
            jobs: run.spec.speed.jobs(),
        };
        let (material, done) = (
            self.material(run),
            run.numbered_cases().saturating_sub(kept as u64),
        );
        let solutions = self.programs.solutions.iter().take(MAX_TRACED_SOLUTIONS);
        let traced = Vec::from_iter(solutions.chain(&self.programs.reference));
        let (rules, mut guide) = (
            material.rules,
            Guide::new(self.plan, material, budget, done),
        );
        exec::return_large_blocks();
        tracing::while_building(run, rules, self.programs, &traced, |run| {
            run.explore(&mut guide, &progress)
        })?;

        // A solution that has stopped did not run on all of the inputs that the note names.
        let failures = run.recorder.first_failures();
        let has_note = failures.iter().all(|it| it.row.spares_small_cases());
        let record = &mut run.recorder.record;
        if record.ending == Some(Ending::AllCases) {
            record.ending = Some(guide.ending);
        }
        record.notes.extend(guide.note().filter(|_| has_note));
        Ok(())
    }

    fn material(&self, run: &Running<'a>) -> Material<'a> {
        let has_all_sizes = run.spec.cases.n.is_none();
        Material {
            rules: complete_rules(run.problem).filter(|_| has_all_sizes),
            hacks: hacks(run.problem),
            samples: self.samples.inputs(),
            dictionary: Dictionary::of_sources(run.judge.sources()),
        }
    }
}

/// The rules, if any input that meets them may be tried. Whoever chooses generators wants only their
/// cases, or knows a rule that the description lacks. A validator is written to know them all.
fn complete_rules(problem: &Problem) -> Option<&dyn Rules> {
    let has_own_generator = problem.generators.iter().any(Generator::is_program);
    let is_validated = has_own_generator && problem.validators() > 0;
    (problem.rules.as_deref()).filter(|_| problem.chosen_generators.is_empty() || is_validated)
}
