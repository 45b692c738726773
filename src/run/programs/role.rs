//! What a program is for, and which flags that gives it.

use std::fmt;

use crate::problem::Problem;
use crate::toolchain::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    Reference,
    Baseline,
    Checker,
    Interactor,
    Generator,
    Validator,
}

impl Role {
    /// Whether it solves the problem. Only these are sanitized.
    pub fn solves(self) -> bool {
        matches!(self, Self::Solution | Self::Reference | Self::Baseline)
    }

    /// Whether it is the code under test, which `--sandbox` confines.
    pub fn is_tested(self) -> bool {
        matches!(self, Self::Solution | Self::Baseline)
    }

    /// A program's compile flags. `solving` has the languages of the solutions and the reference.
    pub fn flags(
        self,
        problem: &Problem,
        language: Option<&Language>,
        solving: &[&Language],
    ) -> Vec<String> {
        let mut flags = Vec::new();
        if language.is_some_and(Language::is_c_or_cpp) {
            flags.clone_from(&problem.c_flags);
        }
        if self.takes_flags(language, solving) {
            flags.extend(problem.options.compile_words());
        }
        flags
    }

    /// Whether a program gets `--compile-flags`.
    ///
    /// `-std=c++20` must not break the Java solution beside it, and `-I testlib` must reach a C++
    /// generator also where the solutions are in Python.
    fn takes_flags(self, language: Option<&Language>, solving: &[&Language]) -> bool {
        if solving.iter().any(|language| language.can_sanitize()) {
            language.is_some_and(Language::can_sanitize)
        } else {
            self.solves() || !solving.iter().any(|language| language.is_compiled())
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Solution => "solution",
            Self::Reference => "reference",
            Self::Baseline => "baseline",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Validator => "validator",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::Languages;

    #[test]
    fn compile_flags_reach_only_the_compiler_that_they_are_meant_for() {
        let languages = Languages::default();
        let of = |file: &str| languages.of_file(file.as_ref()).unwrap();
        for (role, file, solving, takes) in [
            (Role::Solution, "a.cpp", ["a.cpp", "A.java"], true),
            (Role::Solution, "A.java", ["a.cpp", "A.java"], false),
            (Role::Generator, "g.cpp", ["a.cpp", "A.java"], true),
            (Role::Solution, "a.rs", ["a.rs", "b.py"], true),
            (Role::Checker, "c.cpp", ["a.rs", "b.py"], false),
            (Role::Validator, "v.cpp", ["a.py", "b.py"], true),
        ] {
            let taken = role.takes_flags(Some(of(file)), &solving.map(of));
            assert_eq!(taken, takes, "{role} {file} beside {solving:?}");
        }
    }
}
