//! Compares the settings of two runs. Only runs that give the same rows can be resumed or merged.

use crate::model::{Mode, Record, text};

/// Each change from `before` to `now` that could give other rows, as a phrase for a message.
pub fn differences(before: &Record, now: &Record) -> Vec<String> {
    let show = |value: &str| match value {
        "" => "none".to_owned(),
        value => text::quote(value.as_bytes(), 200),
    };
    let mut changes = Vec::new();
    for ((name, old), (_, new)) in choices(before).into_iter().zip(choices(now)) {
        if old != new {
            changes.push(format!(
                "{name} changed from {} to {}",
                show(&old),
                show(&new)
            ));
        }
    }
    // A program that only one of the runs has is already named above.
    for (name, old) in &before.fingerprints {
        if now.fingerprints.get(name).is_some_and(|new| new != old) {
            changes.push(format!("{} changed", text::name(name)));
        }
    }
    changes
}

fn choices(record: &Record) -> [(&'static str, String); 12] {
    let settings = &record.settings;
    let sizes = settings.sizes.filter(|_| !settings.growing);
    let sizes = sizes.map(|(low, high)| match low == high {
        true => low.to_string(),
        false => format!("{low}..{high}"),
    });
    let runs = settings.runs.filter(|_| settings.mode == Mode::Runs);
    let time = settings.for_ms.map(|time| format!("{time}ms"));
    let programs = settings.solutions.iter().chain(&settings.reference);
    [
        ("the problem", settings.problem.clone()),
        ("--seed", words(record.seed)),
        ("--shard", words(record.shard)),
        ("--n", words(sizes)),
        ("--runs", words(runs)),
        ("--for", words(time)),
        ("--fail-fast", words(settings.fail_fast.then_some("on"))),
        ("--keep", words(&settings.keep)),
        ("the generators", words(&settings.generators)),
        ("the programs", words(programs.map(|info| &info.name))),
        ("the tests", words(&settings.tests)),
        ("the flags", words(&settings.judging)),
    ]
}

fn words(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(" ")
}
