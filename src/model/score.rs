//! Groups of tests, and the points that a solution gets from its verdicts on them.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::Verdict;

/// What a checker gave for one output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Points(f64),
    /// A part of the test's points, from 0 to 1.
    Share(f64),
}

/// One solution's result on the test with this name. `None` if it did not run there.
pub type Results<'a> = &'a dyn Fn(&str) -> Option<(Verdict, Option<Score>)>;

/// A group is all-or-nothing if each test has the group's points, and they combine by `Min`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub combine: Combine,
    pub accepts: Accepts,
    /// The members after one that failed do not count.
    pub stops_at_failure: bool,
    /// The points for a test that failed.
    pub failure_points: f64,
    /// It gives points only if all tests of these groups are passed.
    pub needs: Vec<String>,
    /// `None` if a checker can give any number of points.
    pub max: Option<f64>,
    /// Whether it has a column in the table of scores.
    pub is_column: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Member {
    /// Its name, and its points.
    Test(String, f64),
    Group(Group),
}

/// How a group's points follow from those of its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Combine {
    #[default]
    Sum,
    Average,
    Min,
    Max,
}

/// Which members must pass for the group to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Accepts {
    #[default]
    All,
    Any,
    Always,
}

#[derive(Clone, Debug, Default)]
pub struct Grade {
    pub points: f64,
    pub has_passed: bool,
    /// The points of each of [`Group::columns`].
    pub columns: Vec<f64>,
}

impl Group {
    /// A column whose tests share `points` equally, or that gives them only if all pass.
    pub fn of_tests(name: &str, tests: Vec<String>, points: f64, is_all_or_nothing: bool) -> Self {
        let (combine, each) = match is_all_or_nothing {
            true => (Combine::Min, points),
            false => (Combine::Sum, points / tests.len().max(1) as f64),
        };
        let members = tests.into_iter().map(|test| Member::Test(test, each));
        Self {
            name: name.to_owned(),
            members: members.collect(),
            combine,
            max: Some(points),
            is_column: true,
            ..Self::default()
        }
    }

    /// Adds up groups. Each of them then also needs what the groups that it needs need.
    pub fn sum_of(mut groups: Vec<Self>) -> Self {
        let direct = Vec::from_iter(groups.iter().map(|it| (it.name.clone(), it.needs.clone())));
        for group in &mut groups {
            let (mut all, mut open) = (BTreeSet::new(), group.needs.clone());
            while let Some(name) = open.pop() {
                let found = direct.iter().find(|(known, _)| *known == name);
                if all.insert(name) {
                    open.extend(found.into_iter().flat_map(|(_, needs)| needs.clone()));
                }
            }
            group.needs = all.into_iter().collect();
        }
        Self {
            max: groups.iter().map(|group| group.max).sum(),
            members: groups.into_iter().map(Member::Group).collect(),
            ..Self::default()
        }
    }

    /// This group and all groups in it, each before its members.
    pub fn groups(&self) -> Vec<&Self> {
        let inner = self.members.iter().flat_map(|member| match member {
            Member::Group(group) => group.groups(),
            Member::Test(..) => Vec::new(),
        });
        [self].into_iter().chain(inner).collect()
    }

    pub fn columns(&self) -> Vec<&Self> {
        let groups = self.groups().into_iter();
        groups.filter(|group| group.is_column).collect()
    }

    pub fn tests(&self) -> Vec<&str> {
        let tests = self.members.iter().flat_map(|member| match member {
            Member::Group(group) => group.tests(),
            Member::Test(name, _) => vec![name.as_str()],
        });
        tests.collect()
    }

    /// Gives each test the name that `rename` returns, and removes it if that is `None`.
    pub fn rename_tests(&mut self, rename: &dyn Fn(&str) -> Option<String>) {
        self.members.retain_mut(|member| match member {
            Member::Test(name, _) => rename(name).map(|new| *name = new).is_some(),
            Member::Group(group) => {
                group.rename_tests(rename);
                true
            }
        });
    }

    /// The points for AC on every test, if no checker gives a score.
    pub fn full_points(&self) -> f64 {
        self.grade(&|_| Some((Verdict::Ac, None))).points
    }

    pub fn grade(&self, results: Results<'_>) -> Grade {
        self.grade_in(self, results)
    }

    /// The grade of a group that is a part of `whole`.
    pub fn grade_in(&self, whole: &Self, results: Results<'_>) -> Grade {
        let (mut points, mut passes, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for member in &self.members {
            let grade = match member {
                Member::Test(name, points) => self.grade_test(results(name), *points),
                Member::Group(group) => group.grade_in(whole, results),
            };
            let counts = !self.stops_at_failure || passes.last() != Some(&false);
            columns.extend(
                grade
                    .columns
                    .iter()
                    .map(|&it| if counts { it } else { 0.0 }),
            );
            if counts {
                points.push(grade.points);
                passes.push(grade.has_passed);
            }
        }
        let mut points = self.combine.apply(&points);
        let mut has_passed = match self.accepts {
            Accepts::All => !passes.contains(&false),
            Accepts::Any => passes.is_empty() || passes.contains(&true),
            Accepts::Always => true,
        };
        if self.unmet_need(whole, results).is_some() {
            (points, has_passed) = (0.0, false);
            columns.fill(0.0);
        }
        columns.splice(..0, self.is_column.then_some(points));
        Grade {
            points,
            has_passed,
            columns,
        }
    }

    /// Says so if a group has more points than it may have, which is a fault of the problem.
    pub fn excess(&self, results: Results<'_>) -> Option<String> {
        self.groups().into_iter().rev().find_map(|group| {
            let (points, max) = (
                rounded(group.grade_in(self, results).points),
                rounded(group.max?),
            );
            let name = if group.name.is_empty() {
                "all"
            } else {
                &group.name
            };
            (points > max).then(|| format!("{points} points in {name}, but the most is {max}"))
        })
    }

    /// The first group that this one needs, and that has a test which is not passed.
    pub fn unmet_need<'a>(&self, whole: &'a Self, results: Results<'_>) -> Option<&'a str> {
        self.needs.first()?;
        let fails = |test: &&str| results(test).is_none_or(|(it, _)| it != Verdict::Ac);
        let mut groups = whole.groups().into_iter();
        let unmet = groups.find(|it| self.needs.contains(&it.name) && it.tests().iter().any(fails));
        Some(&unmet?.name)
    }

    fn grade_test(&self, result: Option<(Verdict, Option<Score>)>, full: f64) -> Grade {
        Grade {
            points: match result {
                Some((_, Some(Score::Points(points)))) => points,
                Some((_, Some(Score::Share(share)))) => share * full,
                Some((Verdict::Ac, None)) => full,
                Some(_) => self.failure_points,
                None => 0.0,
            },
            has_passed: matches!(result, Some((Verdict::Ac, _))),
            columns: Vec::new(),
        }
    }

    /// Adds the tests that can still change the grade. Returns whether the group has surely failed.
    pub fn add_open_tests(&self, results: Results<'_>, open: &mut HashSet<String>) -> bool {
        let mut failures = 0;
        for member in &self.members {
            let (has_failed, has_nothing) = match member {
                Member::Group(group) => (group.add_open_tests(results, open), false),
                Member::Test(name, _) => {
                    open.insert(name.clone());
                    let failure = results(name).filter(|(verdict, _)| verdict.failed());
                    (failure.is_some(), matches!(failure, Some((_, None))))
                }
            };
            failures += usize::from(has_failed);
            let is_lost = self.combine == Combine::Min && self.accepts == Accepts::All;
            if has_failed && self.stops_at_failure || has_nothing && is_lost {
                break;
            }
        }
        match self.accepts {
            Accepts::All => failures > 0,
            Accepts::Any => failures > 0 && failures == self.members.len(),
            Accepts::Always => false,
        }
    }
}

impl Combine {
    fn apply(self, points: &[f64]) -> f64 {
        let all = points.iter().copied();
        let sum = all.clone().fold(0.0, |sum, points| sum + points);
        match self {
            Self::Sum => sum,
            Self::Average => sum / points.len().max(1) as f64,
            Self::Min => all.reduce(f64::min).unwrap_or(0.0),
            Self::Max => all.reduce(f64::max).unwrap_or(0.0),
        }
    }
}

/// Points as they are shown and compared: to four decimals, so that three thirds make a whole.
pub fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(name: &str, tests: &str, points: f64, is_all_or_nothing: bool) -> Group {
        let tests = tests.chars().map(String::from).collect();
        Group::of_tests(name, tests, points, is_all_or_nothing)
    }

    /// A test fails if it is in `failed`. The test `h` then gets half of its points.
    fn failing(failed: &str) -> impl Fn(&str) -> Option<(Verdict, Option<Score>)> {
        move |test| match failed.contains(test) {
            true => Some((Verdict::Wa, (test == "h").then_some(Score::Share(0.5)))),
            false => Some((Verdict::Ac, None)),
        }
    }

    #[test]
    fn a_group_gives_points_by_test_or_for_its_worst_test() {
        let all = Group::sum_of(vec![
            group("each", "abh", 30.0, false),
            group("whole", "cdh", 70.0, true),
        ]);
        let columns = |failed| all.grade(&failing(failed)).columns;
        assert_eq!(columns(""), [30.0, 70.0]);
        assert_eq!(columns("ac"), [20.0, 0.0]);
        assert_eq!(columns("h"), [25.0, 35.0]);
        assert_eq!(all.grade(&|_| None).points, 0.0);
    }

    #[test]
    fn a_group_needs_what_its_needs_need_and_a_cycle_does_no_harm() {
        let needing = |name, test, needs: &str| Group {
            needs: vec![needs.to_owned()],
            ..group(name, test, 1.0, true)
        };
        let all = Group::sum_of(vec![
            needing("third", "c", "second"),
            needing("second", "b", "first"),
            group("first", "a", 1.0, true),
            needing("own", "d", "own"),
        ]);
        assert_eq!(all.grade(&failing("a")).columns, [0.0, 0.0, 0.0, 1.0]);
        assert_eq!(all.grade(&failing("c")).columns, [0.0, 1.0, 1.0, 1.0]);
    }

    #[test]
    fn tests_after_a_failure_are_open_only_where_they_can_still_give_points() {
        let all = Group::sum_of(vec![
            group("each", "ab", 2.0, false),
            group("whole", "hcd", 1.0, true),
        ]);
        let mut open = HashSet::new();
        all.add_open_tests(&failing("ahc"), &mut open);
        assert_eq!(open, "abhc".chars().map(String::from).collect());
    }

    #[test]
    fn members_after_a_stop_give_nothing() {
        let all = Group {
            stops_at_failure: true,
            ..Group::sum_of(vec![
                group("1", "ab", 2.0, false),
                group("2", "c", 5.0, true),
            ])
        };
        let grade = all.grade(&failing("b"));
        assert_eq!((grade.points, grade.columns), (1.0, vec![1.0, 0.0]));
    }
}
