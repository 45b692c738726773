//! The cases of a run: first the kept inputs, then generated cases or stored tests.

use std::path::PathBuf;

use anyhow::Result;

use super::inputs::plan;
use super::kept::Kept;
use super::output::Reserved;
use super::package::Tools;
use super::programs::{JudgeUse, Programs, family_probes, plan_probes};
use super::spec::{CommandKind, RunSpec};
use super::stored_tests::StoredTests;
use crate::gate::GateCases;
use crate::judge::{Case, Origin, SlowReference, numbered};
use crate::model::{Mode, Shard};
use crate::problem::Problem;
use crate::search::{Plan, Sizes};

pub struct Cases<'a> {
    pub kept: Option<Kept>,
    pub source: CaseSource<'a>,
}

pub enum CaseSource<'a> {
    Plan(Plan<'a>),
    Gate(GateCases<'a>),
    Tests(StoredTests),
}

impl<'a> Cases<'a> {
    pub fn load(
        spec: &RunSpec,
        problem: &'a Problem,
        programs: &Programs<'_>,
        tools: &Tools,
        output: &Reserved,
    ) -> Result<Self> {
        let open = |folder| Kept::open(folder, problem, programs.has_own_reference(), output);
        let kept = spec.keep(problem).map(open).transpose()?;
        if !spec.tests.is_empty() {
            let tests = match problem
                .package
                .as_ref()
                .filter(|_| problem.are_own_tests(&spec.tests))
            {
                Some(package) => StoredTests::of_package(problem, package, tools, false)?,
                None => StoredTests::load(&spec.tests, problem, programs, output)?,
            };
            return Ok(Self {
                kept,
                source: CaseSource::Tests(tests),
            });
        }
        let plan = plan(problem, &spec.cases, spec.length().0);
        let largest = *plan.sizes.range().end();
        let source = match spec.command {
            CommandKind::Gate { .. } => CaseSource::Gate(GateCases::new(plan)),
            CommandKind::Hunt => CaseSource::Plan(Plan {
                sizes: Sizes::Drawn(largest..=largest),
                ..plan
            }),
            CommandKind::Run | CommandKind::Judge | CommandKind::Verify => CaseSource::Plan(plan),
        };
        Ok(Self { kept, source })
    }

    pub fn plan(&self) -> Option<&Plan<'a>> {
        match &self.source {
            CaseSource::Plan(plan) => Some(plan),
            CaseSource::Gate(gate) => Some(&gate.search),
            CaseSource::Tests(_) => None,
        }
    }

    pub fn tests(&self) -> Option<&StoredTests> {
        match &self.source {
            CaseSource::Tests(tests) => Some(tests),
            CaseSource::Plan(_) | CaseSource::Gate(_) => None,
        }
    }

    /// All cases, in the order of their rows. Inputs are generated later, on the workers.
    pub fn all(&self) -> Box<dyn Iterator<Item = Case<'_>> + Send + '_> {
        let kept: &[Origin<'_>] = self.kept.as_ref().map_or(&[], |kept| &kept.origins);
        let kept = kept.iter().cloned();
        match &self.source {
            CaseSource::Plan(plan) => Box::new(numbered(kept.chain(plan.origins()))),
            CaseSource::Gate(gate) => Box::new(numbered(kept.chain(gate.origins()))),
            CaseSource::Tests(tests) => {
                let kept = numbered(kept).map(|case| Case {
                    name: format!("kept/{}", case.name),
                    ..case
                });
                Box::new(kept.chain(tests.cases()))
            }
        }
    }

    /// The cases that belong to one shard, or all cases if the run has no shards.
    pub fn of_shard(&self, shard: Option<Shard>) -> impl Iterator<Item = Case<'_>> + Send {
        let is_ours =
            move |(_, place): &(Case<'_>, u64)| shard.is_none_or(|shard| shard.has(*place));
        self.all()
            .zip(0..)
            .filter(is_ours)
            .map(|(case, _)| case)
            .fuse()
    }

    /// How many cases `all` gives, if that is known.
    pub fn count(&self) -> Option<u64> {
        let kept = self
            .kept
            .as_ref()
            .map_or(0, |kept| kept.origins.len() as u64);
        match &self.source {
            CaseSource::Plan(plan) => Some(kept + plan.runs?),
            CaseSource::Gate(_) => None,
            CaseSource::Tests(tests) => Some(kept + tests.set.tests.len() as u64),
        }
    }

    pub fn answer_files(&self) -> Vec<PathBuf> {
        self.tests()
            .map(StoredTests::answer_files)
            .unwrap_or_default()
    }

    pub fn judge_use(&self, spec: &RunSpec, problem: &'a Problem) -> JudgeUse<'a> {
        let slow_reference = match (spec.mode(), self.plan().map(|plan| &plan.sizes)) {
            (Mode::Judge, _) => SlowReference::Fails,
            (Mode::Search | Mode::Gate, Some(Sizes::Growing(sizes))) => {
                SlowReference::IsSkippedEarly {
                    largest: *sizes.end(),
                }
            }
            _ => SlowReference::IsSkipped,
        };
        let probes = match self.tests() {
            // The right solution of a package is trusted.
            _ if problem.package.is_some() => Vec::new(),
            Some(tests) if tests.has_empty_answer => Vec::new(),
            Some(tests) => tests
                .cases()
                .map(|case| case.origin)
                .chain(family_probes(problem))
                .collect(),
            None => self.plan().map(plan_probes).unwrap_or_default(),
        };
        JudgeUse {
            slow_reference,
            warm: spec.command == CommandKind::Run,
            has_scores: self.tests().is_some_and(|tests| tests.scoring.is_some()),
            probes,
            answers: self.answer_files(),
            speed: spec.speed,
        }
    }
}
