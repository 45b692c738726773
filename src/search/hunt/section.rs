//! The table and the headline that report a hunt.

use std::time::Duration;

use crate::model::{Check, Limits, Section, Status, Time};

/// Takes the inputs' names and times, slowest first, and the time of the median random case.
pub fn section(
    times: &[(String, Duration)],
    median: Option<Duration>,
    limits: Option<Limits>,
) -> Option<Section> {
    let slowest = times.first()?.1;
    let of_limit = |time: Duration| {
        limits.map(|limits| match 100.0 * time.div_duration_f64(limits.time) {
            share if share > 100.0 => "over 100%".to_owned(),
            share => format!("{share:.0}%"),
        })
    };
    let of_median =
        |time: Duration| median.map(|median| format!("{:.1}×", time.div_duration_f64(median)));
    let check = |(name, time): &(String, Duration)| Check {
        name: name.clone(),
        status: if limits.is_some_and(|limits| *time > limits.time) {
            Status::Failed
        } else {
            Status::Passed
        },
        cells: vec![
            Time(*time).to_string(),
            of_limit(*time).unwrap_or_default(),
            of_median(*time).unwrap_or_default(),
        ],
    };
    let comparisons = [
        of_limit(slowest)
            .zip(limits)
            .map(|(share, limits)| format!(", {share} of the {} limit", Time(limits.time))),
        of_median(slowest)
            .zip(median)
            .map(|(ratio, median)| format!(", {ratio} the median random case ({})", Time(median))),
    ];
    Some(Section {
        title: "Slowest inputs".to_owned(),
        headline: format!(
            "slowest.in takes {}{}",
            Time(slowest),
            comparisons.into_iter().flatten().collect::<String>()
        ),
        columns: ["time", "of the limit", "of a random case"]
            .map(str::to_owned)
            .into(),
        text_columns: 0,
        checks: times.iter().map(check).collect(),
    })
}
