//! What `problem.yaml` says about how the other files are read.

use crate::problem::package::yaml::Yaml;

pub struct Kind {
    pub is_legacy: bool,
    pub is_scoring: bool,
    pub has_checker_scores: bool,
    pub has_checker: bool,
    /// For every test, before its own.
    pub checker_arguments: Yaml,
}
