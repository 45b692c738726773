//! How the outputs on one test are judged, where a package states that for each test.

use super::comparison::Comparison;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    /// Is used instead of the run's comparison.
    pub comparison: Option<Comparison>,
    /// They follow the usual arguments of a checker or an interactor.
    pub checker_arguments: Vec<String>,
    /// What a testlib checker gives for a perfect output. `None` if the problem has no scores.
    pub full_points: Option<f64>,
}
