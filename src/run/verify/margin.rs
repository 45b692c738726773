//! How far the slowest right solution is from the fastest one that must be too slow.

use std::time::Duration;

use crate::model::{Check, Row, Section, Status, Time, Verdict, text};
use crate::problem::Problem;
use crate::problem::expected::Timing;
use crate::problem::package::Margins;
use crate::run::programs::Programs;
use crate::run::time_limit;
use crate::run::tracker::Tracker;

/// A solution's slowest run.
struct Slowest {
    solution: String,
    test: String,
    /// Without the extra time of its language.
    time: Duration,
    /// It was stopped, so it needs even more.
    is_cut: bool,
    is_right: bool,
}

/// `None` if no right solution ran. Adds a warning if the format's own margins are not kept.
pub fn section(
    problem: &Problem,
    programs: &Programs<'_>,
    tracker: &Tracker<'_>,
    warnings: &mut Vec<String>,
) -> Option<Section> {
    let (margins, first) = (
        time_limit::margins(problem),
        &programs.solutions.first()?.limits,
    );
    let limit = first.limits.time.div_f64(first.factor);
    let names = Vec::from_iter(programs.solutions.iter().map(|it| it.name.as_str()));
    let shared = text::shared_folder(&names);
    let all = |timing| {
        let mut all = Vec::new();
        for (solution, program) in programs.solutions.iter().enumerate() {
            let stop = program.limits.limits.time.mul_f64(margins.slow);
            let results = tracker.results(solution);
            // One that crashes or is wrong instead of slow has not shown how long it would take.
            let has_failed = results.all_rows().any(|row| row.verdict.failed());
            let is_telling = |row: &&Row| match timing {
                Timing::MustFit => row.verdict != Verdict::Tle || results.expected.is_right(),
                Timing::MustExceed => row.verdict == Verdict::Tle || !has_failed,
            };
            for row in results.slowest(timing).filter(is_telling) {
                // One that only waits is too slow for any limit.
                let is_idle =
                    row.verdict == Verdict::Tle && row.time <= Some(program.limits.limits.time);
                let time = row.time.filter(|_| !is_idle).unwrap_or(stop);
                all.push(Slowest {
                    solution: program.name[shared..].to_owned(),
                    test: row.case.clone(),
                    time: time.min(stop).div_f64(program.limits.factor),
                    is_cut: time >= stop,
                    is_right: problem.expected[solution].is_right(),
                });
            }
        }
        all.into_iter()
    };
    let right = all(Timing::MustFit).max_by_key(|it| it.time)?;
    let slow = all(Timing::MustExceed).min_by_key(|it| it.time);
    if problem
        .package
        .as_ref()
        .is_some_and(|package| package.margins.is_some())
    {
        warnings.extend(broken_margins(margins, limit, &right, slow.as_ref()));
    }
    // In some formats a wrong solution must be within the limit too.
    let title = if right.is_right {
        "slowest right"
    } else {
        "slowest in time"
    };
    let mut checks = vec![right.check(title, limit, right.time <= limit)];
    checks.extend(
        slow.as_ref()
            .map(|slow| slow.check("fastest too slow", limit, slow.time > limit)),
    );
    Some(Section {
        title: "Time limit".to_owned(),
        headline: format!(
            "{}; {}",
            Time(limit),
            advice(margins, &right, slow.as_ref())
        ),
        columns: ["solution", "test", "time", "of the limit"]
            .map(str::to_owned)
            .into(),
        text_columns: 2,
        checks,
    })
}

fn broken_margins(
    margins: Margins,
    limit: Duration,
    right: &Slowest,
    slow: Option<&Slowest>,
) -> Vec<String> {
    let mut warnings = Vec::new();
    if right.time.mul_f64(margins.right) > limit && right.time <= limit {
        let (name, factor) = (&right.solution, margins.right);
        warnings.push(format!(
            "the time limit should be at least {factor}× the time of {name}"
        ));
    }
    if let Some(slow) = slow.filter(|slow| !slow.is_cut && slow.time > limit) {
        let (name, factor) = (&slow.solution, margins.slow);
        warnings.push(format!(
            "{name} should take at least {factor}× the time limit"
        ));
    }
    warnings
}

/// The margin, and a limit that lies well inside it.
fn advice(margins: Margins, right: &Slowest, slow: Option<&Slowest>) -> String {
    let least = margins.limit_for(right.time);
    let Some(slow) = slow.filter(|_| !right.is_cut) else {
        return match right.is_cut {
            true => "a right solution was stopped; raise --time-limit to see its time".to_owned(),
            false => format!("suggested: {} or more", Time(least)),
        };
    };
    let ratio = slow
        .time
        .div_duration_f64(right.time.max(Duration::from_millis(1)));
    let over = if slow.is_cut { "over " } else { "" };
    let margin = format!(
        "the margin is {over}{ratio:.0$}×",
        usize::from(ratio < 10.0)
    );
    let most = slow.time.div_f64(margins.slow);
    let middle = Duration::from_millis(
        (1e3 * (right.time.as_secs_f64() * slow.time.as_secs_f64()).sqrt()) as u64,
    );
    let suggested = match least <= most {
        true if Time(least).to_string() == Time(most).to_string() => Time(least).to_string(),
        true => format!("{} to {}", Time(least), Time(most)),
        // The slow one may well be slow enough for it.
        false if slow.is_cut => format!(
            "{0}; check that with --time-limit {1}s",
            Time(least),
            least.as_secs_f64()
        ),
        false if ratio > 1.2 => {
            format!("{}, but with little room; add a harder test", Time(middle))
        }
        false => return format!("{margin}, so no limit separates them; add a harder test"),
    };
    format!("{margin}; suggested: {suggested}")
}

impl Slowest {
    /// A solution on the wrong side of the limit has failed its own check already.
    fn check(&self, name: &str, limit: Duration, is_on_its_side: bool) -> Check {
        let over = if self.is_cut { "over " } else { "" };
        Check {
            name: name.to_owned(),
            status: if is_on_its_side {
                Status::Passed
            } else {
                Status::Inconclusive
            },
            cells: vec![
                self.solution.clone(),
                self.test.clone(),
                format!("{over}{}", Time(self.time)),
                format!("{over}{:.0}%", 100.0 * self.time.div_duration_f64(limit)),
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advised(right: u64, slow: u64, is_cut: bool) -> String {
        let run = |ms, is_cut| Slowest {
            solution: String::new(),
            test: String::new(),
            time: Duration::from_millis(ms),
            is_cut,
            is_right: true,
        };
        advice(Margins::USUAL, &run(right, false), Some(&run(slow, is_cut)))
    }

    #[test]
    fn the_suggested_limit_keeps_both_margins_if_it_can() {
        assert_eq!(
            advised(230, 4000, true),
            "the margin is over 17×; suggested: 500 ms to 2 s"
        );
        assert!(advised(400, 900, false).contains("suggested: 600 ms, but with little room"));
        assert!(advised(600, 2000, true).ends_with("check that with --time-limit 1.2s"));
        assert!(advised(400, 300, false).contains("no limit separates them"));
    }
}
