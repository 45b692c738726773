//! Which limits a program gets, and why.

use crate::model::Limits;
use crate::problem::Problem;
use crate::toolchain::Language;

/// How much more time and memory a sanitized build gets, unless limits are given.
const SANITIZER_FACTOR: u32 = 4;

#[derive(Clone)]
pub struct ChosenLimits {
    pub limits: Limits,
    /// Where the limits come from, for the summary.
    pub origin: String,
}

impl From<Limits> for ChosenLimits {
    fn from(limits: Limits) -> Self {
        Self {
            limits,
            origin: String::new(),
        }
    }
}

impl ChosenLimits {
    pub fn of_solution(problem: &Problem, language: Option<&Language>) -> Self {
        let Self { limits, origin } = Self::usual(problem, language);
        let (time, memory) = (problem.options.time_limit, problem.options.memory_limit);
        Self {
            limits: Limits {
                time: time.unwrap_or(limits.time),
                memory: memory.unwrap_or(limits.memory),
            },
            origin: match (time, memory) {
                (None, None) => origin,
                (Some(_), None) => format!("time as given; memory: {origin}"),
                (None, Some(_)) => format!("memory as given; time: {origin}"),
                (Some(_), Some(_)) => "as given".to_owned(),
            },
        }
    }

    /// A tight limit is meant for the solutions, so the reference never gets less than the usual.
    pub fn of_reference(problem: &Problem, language: Option<&Language>) -> Self {
        let given = Self::of_solution(problem, language);
        let usual = Self::usual(problem, language);
        let limits = Limits {
            time: given.limits.time.max(usual.limits.time),
            memory: given.limits.memory.max(usual.limits.memory),
        };
        if limits == given.limits {
            return given;
        }
        Self {
            limits,
            origin: format!("at least {}", usual.origin),
        }
    }

    fn usual(problem: &Problem, language: Option<&Language>) -> Self {
        let (mut limits, mut origin) = match &problem.solvers {
            Some(solvers) => (solvers.statement().limits, "the problem's".to_owned()),
            None => (Limits::DEFAULT, "the default".to_owned()),
        };
        match language {
            Some(language) if problem.options.sanitize && language.can_sanitize() => {
                limits.time *= SANITIZER_FACTOR;
                limits.memory.0 *= u64::from(SANITIZER_FACTOR);
                origin += &format!(", × {SANITIZER_FACTOR} for --sanitize");
            }
            Some(language) if problem.solvers.is_some() && language.allow(limits) != limits => {
                limits = language.allow(limits);
                origin += &format!(", with the allowance for {}", language.name);
            }
            _ => {}
        }
        Self { limits, origin }
    }
}
