//! Which limits a program gets, and why.

use std::time::Duration;

use crate::model::{ByteSize, Limits};
use crate::problem::Problem;
use crate::problem::values::Factor;
use crate::toolchain::Language;

/// How much more time and memory a sanitized build gets, unless limits are given.
const SANITIZER_FACTOR: u32 = 4;
/// The right solution of a package must give its answers on a slow machine too.
const PACKAGE_REFERENCE: Limits = Limits {
    time: Duration::from_secs(30),
    memory: ByteSize::mb(2048),
};

#[derive(Clone)]
pub struct ChosenLimits {
    pub limits: Limits,
    /// Where the limits come from, for the summary.
    pub origin: String,
    /// How many times the problem's time limit this is, because of the language.
    pub factor: f64,
}

impl From<Limits> for ChosenLimits {
    fn from(limits: Limits) -> Self {
        Self {
            limits,
            origin: String::new(),
            factor: 1.0,
        }
    }
}

impl ChosenLimits {
    pub fn of_solution(problem: &Problem, language: Option<&Language>) -> Self {
        let Self {
            limits,
            origin,
            factor,
        } = Self::usual(problem, language);
        let (time, memory) = (problem.options.time_limit, problem.options.memory_limit);
        let chosen = Self {
            factor: if time.is_some() { 1.0 } else { factor },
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
        };
        match language {
            Some(language) => chosen.with_factors(problem, language),
            None => chosen,
        }
    }

    /// Applies `--time-factor` and `--memory-factor`. The last one for a language counts.
    fn with_factors(mut self, problem: &Problem, language: &Language) -> Self {
        let find = |factors: &[Factor]| {
            let mut given = factors.iter().filter(|it| language.is_called(&it.language));
            given.next_back().map(|it| it.factor)
        };
        if let Some(factor) = find(&problem.options.time_factor) {
            (self.limits.time, self.factor) =
                (self.limits.time.mul_f64(factor), self.factor * factor);
            self.origin += &format!(", with {factor}× the time for {}", language.name);
        }
        if let Some(factor) = find(&problem.options.memory_factor) {
            self.limits.memory.0 = (self.limits.memory.0 as f64 * factor) as u64;
            self.origin += &format!(", with {factor}× the memory for {}", language.name);
        }
        self
    }

    /// A tight limit is meant for the solutions, so the reference never gets less than the usual.
    pub fn of_reference(problem: &Problem, language: Option<&Language>) -> Self {
        let given = Self::of_solution(problem, language);
        let mut usual = Self::usual(problem, language);
        if problem.package.is_some() {
            let (time, memory) = (PACKAGE_REFERENCE.time, PACKAGE_REFERENCE.memory);
            usual.limits = Limits {
                time: time.max(2 * usual.limits.time),
                memory: memory.max(usual.limits.memory),
            };
        }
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
            factor: given.factor,
        }
    }

    fn usual(problem: &Problem, language: Option<&Language>) -> Self {
        let (mut limits, mut origin) = match (&problem.solvers, &problem.package) {
            (Some(solvers), _) => (solvers.statement().limits, "the problem's".to_owned()),
            (_, Some(package)) if package.is_time_measured => (
                package.limits(),
                "measured on the package's solutions".to_owned(),
            ),
            (_, Some(package)) => (package.limits(), "the package's".to_owned()),
            (None, None) => (Limits::DEFAULT, "the default".to_owned()),
        };
        let has_allowances = problem.solvers.is_some()
            || problem.package.as_ref().is_some_and(|it| it.has_allowances);
        let time = limits.time;
        match language {
            Some(language) if problem.options.sanitize && language.can_sanitize() => {
                limits.time *= SANITIZER_FACTOR;
                limits.memory.0 *= u64::from(SANITIZER_FACTOR);
                origin += &format!(", × {SANITIZER_FACTOR} for --sanitize");
            }
            Some(language) if has_allowances && language.allow(limits) != limits => {
                limits = language.allow(limits);
                origin += &format!(", with the allowance for {}", language.name);
            }
            _ => {}
        }
        let factor = limits.time.div_duration_f64(time);
        Self {
            limits,
            origin,
            factor,
        }
    }
}
