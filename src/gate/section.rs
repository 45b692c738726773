//! Turns a gate's conclusions into sections of the run's record: one for each metric.

use super::metric::Metric;
use super::procedure::{Conclusion, Group};
use crate::model::{Check, Section, Status};

const COLUMNS: [&str; 5] = ["new", "baseline", "ratio", "interval", "pairs"];
/// A headline names at most this many groups, so that it stays short.
const MAX_NAMES: usize = 6;

pub fn sections(
    groups: &[Group],
    conclusions: &[Conclusion],
    baseline: &str,
    threshold: f64,
) -> Vec<Section> {
    let allowance = format!("+{}%", ((threshold - 1.0) * 1e4).round() / 1e2);
    let section = |metric: Metric| {
        let (title, worse) = match metric {
            Metric::Time => ("CPU time", "slower"),
            Metric::Memory => ("Peak memory", "larger"),
        };
        let of_metric = conclusions.iter().filter(|one| one.metric == metric);
        let checks = Vec::from_iter(of_metric.map(|one| check(&groups[one.group], one)));
        let worst = checks.iter().map(|check| check.status).max()?;
        let names = names_with(worst, &checks);
        let headline = match worst {
            Status::Failed => {
                format!("{worse} than {baseline} by more than {allowance} on {names}")
            }
            Status::Inconclusive => format!(
                "too noisy, or too close to {allowance}, to tell on {names}; run it again on a quieter machine"
            ),
            Status::Passed => format!("within {allowance} of {baseline} everywhere"),
        };
        Some(Section {
            title: title.to_owned(),
            headline,
            columns: COLUMNS.map(str::to_owned).into(),
            text_columns: 0,
            checks,
        })
    };
    Metric::ALL.into_iter().filter_map(section).collect()
}

fn names_with(status: Status, checks: &[Check]) -> String {
    let checks = checks.iter().filter(|check| check.status == status);
    let mut names: Vec<&str> = checks.map(|check| check.name.as_str()).collect();
    if names.len() > MAX_NAMES {
        names.splice(MAX_NAMES - 1.., ["more"]);
    }
    names.join(", ")
}

fn check(group: &Group, conclusion: &Conclusion) -> Check {
    let (metric, estimate) = (conclusion.metric, conclusion.estimate);
    Check {
        name: group.name.clone(),
        status: conclusion.status,
        cells: vec![
            metric.show(estimate.medians.new),
            metric.show(estimate.medians.old),
            format!("{:.2}×", estimate.ratio),
            format!("{:.2} to {:.2}", estimate.low, estimate.high),
            conclusion.pairs.to_string(),
        ],
    }
}
