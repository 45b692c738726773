//! Groups of tests that come from `stress.toml`, or from the folders of the tests.

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;
use toml::Spanned;
use toml::de::DeValue;

use super::option_field::Kind;
use super::toml_text::{TomlText, in_order};
use crate::model::Group;
use crate::model::text::{self, shared_folder};

const EXAMPLE: &str = "write a table such as [groups.small], with `points = 30`";

/// A table `[groups.NAME]`.
#[derive(Clone)]
pub struct GroupKeys {
    name: String,
    /// Patterns for the names of its tests, or of their folders.
    tests: Vec<String>,
    points: Option<f64>,
    is_all_or_nothing: Option<bool>,
    needs: Vec<String>,
    /// The file and the line, for a message.
    place: String,
}

/// In the order of the file.
pub fn read(toml: &TomlText, tables: &Spanned<DeValue<'_>>) -> Result<Vec<GroupKeys>> {
    let all = in_order(toml.table(tables, EXAMPLE)?);
    let names = Vec::from_iter(all.iter().map(|(name, _)| name.get_ref().as_ref()));
    let mut groups = Vec::new();
    for (name, table) in &all {
        let keys = toml.table(table, EXAMPLE)?;
        toml.check_keys(keys, &["tests", "points", "all-or-nothing", "needs"])?;
        let mut group = GroupKeys {
            name: text::name(name.get_ref().as_ref()),
            tests: vec![name.get_ref().to_string()],
            points: None,
            is_all_or_nothing: None,
            needs: Vec::new(),
            place: toml.place(name.span()),
        };
        for (key, value) in keys {
            let wrong = |cause: &str, remedy: &str| toml.error(value.span(), cause, Some(remedy));
            match key.get_ref().as_ref() {
                "tests" => group.tests = toml.texts(value, Kind::Repeated)?,
                "all-or-nothing" => {
                    group.is_all_or_nothing = Some(toml.texts(value, Kind::Switch)? == ["true"]);
                }
                "points" => {
                    let points = toml.texts(value, Kind::Single)?.concat().parse().ok();
                    let points = points.filter(|it| (0.0..1e12).contains(it));
                    let error = || wrong("these are no points", "write a number such as 30");
                    group.points = Some(points.ok_or_else(error)?);
                }
                _ => {
                    group.needs = toml.texts(value, Kind::Repeated)?;
                    if let Some(other) = group.needs.iter().find(|it| !names.contains(&it.as_str()))
                    {
                        let remedy = format!("the groups are {}", names.join(", "));
                        return Err(wrong(&format!("there is no group `{other}`"), &remedy));
                    }
                }
            }
        }
        groups.push(group);
    }
    Ok(groups)
}

/// Whether a pattern matches a test's name, or a folder that the test is in.
pub fn matches(pattern: &str, test: &str) -> bool {
    let folders = test.match_indices('/').map(|(end, _)| &test[..end]);
    let pattern = pattern.trim_end_matches('/');
    folders
        .chain([test])
        .any(|name| name == pattern || fast_glob::glob_match(pattern, name))
}

/// Also gives the tests that are in no group.
pub fn from_keys(
    keys: &[GroupKeys],
    tests: &[&str],
    is_all_or_nothing: bool,
) -> Result<(Group, Vec<String>)> {
    let shared = shared_folder(tests);
    let mut groups = Vec::new();
    for keys in keys {
        let is_member = |test: &&&str| {
            let mut patterns = keys.tests.iter().map(|it| it.trim_end_matches(".in"));
            patterns.any(|it| matches(it, test) || matches(it, &test[shared..]))
        };
        let members = Vec::from_iter(tests.iter().filter(is_member).map(|&it| it.to_owned()));
        ensure!(
            !members.is_empty(),
            "{}: the group {} has no test; give it `tests`, with patterns for names such as `{}`",
            keys.place,
            keys.name,
            tests.last().unwrap_or(&"1")
        );
        let points = keys.points.unwrap_or(members.len() as f64);
        let is_whole = keys.is_all_or_nothing.unwrap_or(is_all_or_nothing);
        groups.push(Group {
            needs: keys.needs.clone(),
            ..Group::of_tests(&keys.name, members, points, is_whole)
        });
    }
    let whole = Group::sum_of(groups);
    let grouped = std::collections::HashSet::<&str>::from_iter(whole.tests());
    let others = tests.iter().filter(|test| !grouped.contains(*test));
    let others = others.map(|&test| test.to_owned()).collect();
    Ok((whole, others))
}

/// Each folder is a group. It is worth the points in its name, or else a point for each test.
/// Also says whether any name had points.
pub fn from_folders(tests: &[&str], is_all_or_nothing: bool) -> Result<(Group, bool)> {
    let shared = shared_folder(tests);
    let stated = Regex::new(r"(?i)(\d+(?:[.,]\d+)?)[ _-]?(?:pts?|points?)\)?$")?;
    let stated = |folder: &str| {
        stated.captures(folder)?[1]
            .replace(',', ".")
            .parse::<f64>()
            .ok()
    };
    let mut folders: Vec<(&str, Vec<String>)> = Vec::new();
    for test in tests {
        // A folder with points holds all tests below it, also if it is the only one.
        let mut ends = test.rmatch_indices('/').map(|(end, _)| end);
        let folder = match ends.find(|&end| stated(&test[..end]).is_some()) {
            Some(end) if end < shared => test[..end].rsplit('/').next().unwrap_or_default(),
            Some(end) => &test[shared..end],
            None => test[shared..]
                .rsplit_once('/')
                .map_or("tests", |(folder, _)| folder),
        };
        match folders.iter_mut().find(|(known, _)| *known == folder) {
            Some((_, members)) => members.push((*test).to_owned()),
            None => folders.push((folder, vec![(*test).to_owned()])),
        }
    }
    let is_samples = |folder: &str| {
        let name = folder.to_lowercase();
        folders.len() > 1 && ["sample", "example"].contains(&name.trim_end_matches('s'))
    };
    let has_points = folders.iter().any(|(folder, _)| stated(folder).is_some());
    let mut groups = Vec::new();
    for (folder, members) in &folders {
        let points = match stated(folder) {
            Some(points) => points,
            None if is_samples(folder) => 0.0,
            None if has_points => bail!(
                "the tests in `{folder}` have no points, but those in other folders do; \
                 put them in a folder with a name such as {folder}-10pts"
            ),
            None => members.len() as f64,
        };
        groups.push(Group::of_tests(
            folder,
            members.clone(),
            points,
            is_all_or_nothing,
        ));
    }
    Ok((Group::sum_of(groups), has_points))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn columns(tests: &[&str]) -> Vec<(String, f64)> {
        let (whole, _) = from_folders(tests, false).unwrap();
        let columns = whole.columns().into_iter();
        columns
            .map(|it| (it.name.clone(), it.max.unwrap()))
            .collect()
    }

    #[test]
    fn a_folder_is_worth_its_tests_unless_its_name_has_points() {
        assert_eq!(
            columns(&["hw/group-7/1", "hw/group-7/2", "hw/Samples/1"]),
            [("group-7".to_owned(), 2.0), ("Samples".to_owned(), 0.0)]
        );
        assert_eq!(
            columns(&["a_2.5pts/1", "b (70 points)/1"]),
            [
                ("a_2.5pts".to_owned(), 2.5),
                ("b (70 points)".to_owned(), 70.0)
            ]
        );
        assert_eq!(
            columns(&["t/all 2,5pts/a/1", "t/all 2,5pts/b/1"]),
            [("all 2,5pts".to_owned(), 2.5)]
        );
        assert!(from_folders(&["a-30pts/1", "b/1"], false).is_err());
    }

    #[test]
    fn a_pattern_matches_a_test_or_its_folder_but_not_the_start_of_a_name() {
        assert!(matches("secret/g1", "secret/g1/x") && matches("*/{a,b}*", "s/big"));
        assert!(!matches("secret/g1", "secret/g10/x") && !matches("*big", "s/big"));
    }
}
