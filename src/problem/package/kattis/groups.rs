//! How the tests of a scoring problem give points. The two versions of the format share no key.

use std::collections::HashSet;

use anyhow::Result;

use super::kind::Kind;
use crate::model::score::{Accepts, Combine, Member};
use crate::model::{Group, text};
use crate::problem::package::yaml::Yaml;

/// A folder in `data`.
pub struct Folder {
    /// Its path from `data`.
    pub name: String,
    /// The settings of each folder from `data` down to this one.
    pub configs: Vec<Option<Yaml>>,
    pub items: Vec<Item>,
}

pub enum Item {
    Test(String),
    Folder(Folder),
}

/// The value in the last of the files that has one of the keys.
pub fn inherited(configs: &[Option<Yaml>], keys: &[&str]) -> Yaml {
    let files = configs.iter().rev().flatten();
    let mut values = files.flat_map(|file| keys.iter().map(|key| file.get(key)));
    values.find(Yaml::is_set).unwrap_or_default()
}

pub fn of(data: &Folder, kind: &Kind, unsupported: &mut Vec<String>) -> Result<Group> {
    // The first drafts still had the old keys.
    if kind.is_legacy || data.has_legacy_keys() {
        return legacy(data, kind, unsupported);
    }
    let mut groups = Vec::new();
    for folder in data.folders() {
        groups.push(match folder.name.as_str() {
            "sample" => Group {
                is_column: false,
                accepts: Accepts::Always,
                ..Group::of_tests("sample", folder.tests(), 0.0, true)
            },
            _ => current(folder)?,
        });
    }
    let whole = Group::sum_of(groups);
    let grouped = HashSet::<&str>::from_iter(whole.tests());
    let mut others = data.tests();
    others.retain(|test| !grouped.contains(test.as_str()));
    if !others.is_empty() {
        let names = text::list(&others);
        unsupported.push(format!(
            "these tests give no points, as their folder has no test_group.yaml: {names}"
        ));
    }
    let names = Vec::from_iter(whole.groups().iter().map(|group| group.name.clone()));
    for folder in data.folders().flat_map(|top| top.folders().chain([top])) {
        let needs = folder.own(&["require_pass"]);
        if !needs
            .words()?
            .iter()
            .all(|name| names.contains(name) || name == "sample")
        {
            return Err(needs.error(&format!("choose from {}", names[1..].join(", "))));
        }
    }
    Ok(whole)
}

fn legacy(folder: &Folder, kind: &Kind, unsupported: &mut Vec<String>) -> Result<Group> {
    let get = |key| inherited(&folder.configs, &[key]);
    let on_reject = get("on_reject").one_of(&[("break", true), ("continue", false)])?;
    let mut group = Group {
        name: folder.name.clone(),
        stops_at_failure: on_reject.unwrap_or(true),
        failure_points: get("reject_score").number()?.unwrap_or(0.0),
        ..Group::default()
    };
    let (flags, mut ignores_sample) = (get("grader_flags"), false);
    let is_custom = get("grading").one_of(&[("default", false), ("custom", true)])? == Some(true);
    for flag in flags.words()? {
        match flag.as_str() {
            "sum" => group.combine = Combine::Sum,
            "avg" => group.combine = Combine::Average,
            "min" => group.combine = Combine::Min,
            "max" => group.combine = Combine::Max,
            "always_accept" => group.accepts = Accepts::Always,
            "accept_if_any_accepted" if group.accepts == Accepts::All => {
                group.accepts = Accepts::Any
            }
            "ignore_sample" => ignores_sample = true,
            "accept_if_any_accepted" | "worst_error" | "first_error" | "no_errors" => {}
            _ if is_custom => {}
            _ => {
                let remedy = "choose from sum, avg, min, max, worst_error, first_error, \
                    always_accept, accept_if_any_accepted and ignore_sample";
                return Err(flags.error(remedy));
            }
        }
    }
    if is_custom && folder.own(&["grading"]).is_set() {
        let place = get("grading").place();
        unsupported.push(format!(
            "{place}: a custom grader is not run, so points are added up by the default one"
        ));
    }
    let points = get("accept_score").number()?.unwrap_or(1.0);
    for item in &folder.items {
        group.members.push(match item {
            Item::Test(name) => Member::Test(name.clone(), points),
            Item::Folder(inner) if ignores_sample && inner.name == "sample" => continue,
            Item::Folder(inner) => Member::Group(legacy(inner, kind, unsupported)?),
        });
    }
    let range = folder.own(&["range"]).words()?;
    let top = range
        .get(1)
        .and_then(|top| top.parse().ok())
        .filter(|top: &f64| top.is_finite());
    group.max = top.or((!kind.has_checker_scores).then(|| group.full_points()));
    group.is_column = match folder.name.as_str() {
        "" => false,
        "sample" => group.max != Some(0.0),
        "secret" => folder
            .items
            .iter()
            .any(|item| matches!(item, Item::Test(_))),
        name => name.matches('/').count() == 1 && name.starts_with("secret/"),
    };
    Ok(group)
}

/// `secret`, or a group in it.
fn current(folder: &Folder) -> Result<Group> {
    let is_secret = folder.name == "secret";
    let stated = folder.own(&["max_score", "score"]);
    let max = match stated.text()? {
        Some(word) if word == "unbounded" => None,
        _ => stated.number()?.or(is_secret.then_some(100.0)),
    };
    let choices = [
        ("pass-fail", None),
        ("sum", Some(Combine::Sum)),
        ("min", Some(Combine::Min)),
    ];
    let combine = folder
        .own(&["score_aggregation", "aggregation"])
        .one_of(&choices)?;
    let combine = combine.unwrap_or(is_secret.then_some(Combine::Sum));
    let inner = folder
        .folders()
        .filter(|it| matches!(it.configs.last(), Some(Some(_))));
    let inner: Vec<Group> = inner
        .filter(|_| is_secret)
        .map(current)
        .collect::<Result<_>>()?;
    let group = match combine {
        Some(combine) if !inner.is_empty() => Group {
            name: folder.name.clone(),
            combine,
            ..Group::sum_of(inner)
        },
        _ => {
            let (tests, is_whole) = (folder.tests(), combine != Some(Combine::Sum));
            Group::of_tests(&folder.name, tests, max.unwrap_or(0.0), is_whole)
        }
    };
    Ok(Group {
        max,
        needs: folder.own(&["require_pass"]).words()?,
        // A solution of this version has a score, and no verdict.
        accepts: if is_secret {
            Accepts::Always
        } else {
            Accepts::All
        },
        ..group
    })
}

impl Folder {
    fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder),
            Item::Test(_) => None,
        })
    }

    fn has_legacy_keys(&self) -> bool {
        self.own(&["accept_score", "grader_flags", "on_reject"])
            .is_set()
            || self.folders().any(Self::has_legacy_keys)
    }

    fn tests(&self) -> Vec<String> {
        let tests = self.items.iter().flat_map(|item| match item {
            Item::Folder(folder) => folder.tests(),
            Item::Test(name) => vec![name.clone()],
        });
        tests.collect()
    }

    /// A value that is not inherited. The drafts have some of them under `scoring`.
    fn own(&self, keys: &[&str]) -> Yaml {
        let own = self.configs.last().cloned().flatten();
        inherited(&[own.as_ref().map(|it| it.get("scoring")), own], keys)
    }
}
