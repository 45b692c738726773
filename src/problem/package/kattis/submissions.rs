//! The folder `submissions`: the solutions, and what each is expected to get.

use anyhow::Result;

use super::kind::Kind;
use super::programs::{programs_in, recipe};
use crate::model::Verdict::{self, Ac, Mle, Ole, Re, Tle, Wa};
use crate::model::text;
use crate::problem::expected::{Expected, FAILURES, Points, Rule, Timing};
use crate::problem::groups::matches;
use crate::problem::package::contents::Package;
use crate::problem::package::root::Root;
use crate::problem::package::yaml::Yaml;
use crate::problem::recipe::{PYPY_FIRST, PYTHON_2};
use crate::toolchain::Toolchain;

/// The format has no verdict for too much memory or output.
const CRASHES: &[Verdict] = &[Re, Mle, Ole];
const VERDICTS: [(&str, &[Verdict]); 4] = [
    ("AC", &[Ac]),
    ("WA", &[Wa]),
    ("TLE", &[Tle]),
    ("RTE", CRASHES),
];
const RULE_KEYS: [&str; 5] = [
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

pub fn read(root: &Root, kind: &Kind, toolchain: &Toolchain, package: &mut Package) -> Result<()> {
    let stated = Yaml::load(root, "submissions/submissions.yaml")?.entries()?;
    let (mut models, mut unused) = (Vec::new(), Vec::from_iter(&stated));
    for folder in root.entries("submissions")? {
        let path = format!("submissions/{folder}");
        if !root.is_folder(&path) && toolchain.languages.of_file(path.as_ref()).is_some() {
            let name = root.shown(&path);
            (package.unsupported).push(format!(
                "{name} is not run; move it to a folder such as accepted"
            ));
        }
        for path in programs_in(root, &[&path])? {
            let name = path.trim_start_matches("submissions/");
            unused.retain(|(pattern, _)| !matches(pattern, name));
            let (mut recipe, mut rules) = (
                recipe(root, &path)?,
                Vec::from_iter(usual_rule(&folder, kind)),
            );
            for (pattern, keys) in stated.iter().filter(|(pattern, _)| matches(pattern, name)) {
                // The folder's own name changes its usual rule, and any other pattern adds one.
                let usual = (*pattern == folder && !rules.is_empty()).then(|| rules.remove(0));
                rules.splice(..0, stated_rules(keys, usual, package)?);
                recipe.main = keys.get("entrypoint").text()?.or(recipe.main);
                if keys
                    .get("language")
                    .text()?
                    .is_some_and(|it| it == "python2")
                {
                    recipe.interpreters = PYTHON_2;
                }
                models.extend(
                    keys.get("model_solution")
                        .text()?
                        .filter(|it| it == "true")
                        .map(|_| root.shown(&path)),
                );
            }
            if recipe.interpreters.is_empty() {
                recipe.interpreters = PYPY_FIRST;
            }
            if rules.is_empty() {
                let name = root.shown(&path);
                (package.unsupported).push(format!(
                    "{name} is not run, as nothing says which verdict it must get"
                ));
                continue;
            }
            let (solution, label) = (
                package.add_program(root, &path, recipe),
                text::name(&folder),
            );
            package.solutions.push(Expected {
                solution,
                label,
                rules,
            });
        }
    }
    for (pattern, keys) in unused {
        let (place, pattern) = (keys.place(), text::name(pattern));
        (package.unsupported).push(format!(
            "{place}: `{pattern}` matches no submission, and is ignored"
        ));
    }
    // Without a stated model, a compiled solution is likely the fastest.
    let is_native = |name: &str| [".cpp", ".cc", ".c"].iter().any(|end| name.ends_with(end));
    package.solutions.sort_by_key(|it| {
        (
            !it.is_right(),
            !models.contains(&it.solution),
            it.label.clone(),
            !is_native(&it.solution),
        )
    });
    Ok(())
}

fn usual_rule(folder: &str, kind: &Kind) -> Option<Rule> {
    let mut rule = match folder {
        "accepted" => return Some(Rule::accepted()),
        "partially_accepted" if kind.is_scoring => Rule {
            points: Some(Points::Partial),
            ..Rule::default()
        },
        "wrong_answer" => Rule::only(&[Wa], &[]),
        // An endless loop that prints may reach the output limit first.
        "time_limit_exceeded" if kind.is_legacy => Rule::only(&[Tle], &[Wa, Ole]),
        "time_limit_exceeded" => Rule::only(&[Tle], &[]),
        "run_time_error" if kind.is_legacy => Rule::only(CRASHES, FAILURES),
        "run_time_error" => Rule::only(CRASHES, &[]),
        "rejected" => Rule::rejected(),
        "brute_force" => Rule::only(&[Tle, Re, Mle, Ole], &[]),
        _ => return None,
    };
    // A legacy judge stops at the first failure, so nobody has seen the later tests.
    rule.ends_at_required = kind.is_legacy;
    if !kind.is_legacy && rule.forbidden.contains(&Tle) {
        rule.timing = Some(Timing::MustFit);
    }
    Some(rule)
}

/// The rule for all tests, and one for each key that names some of them.
fn stated_rules(keys: &Yaml, usual: Option<Rule>, package: &Package) -> Result<Vec<Rule>> {
    let has_rule = usual.is_some() || RULE_KEYS.iter().any(|key| keys.get(key).is_set());
    let mut rules = Vec::from_iter(
        has_rule
            .then(|| rule(keys, usual.unwrap_or_default(), None))
            .transpose()?,
    );
    for (pattern, inner) in keys.entries()? {
        if RULE_KEYS.contains(&pattern.as_str()) || OTHER_KEYS.contains(&pattern.as_str()) {
            continue;
        }
        let names = package.tests.iter().map(|test| test.name.clone());
        let tests: std::collections::HashSet<_> =
            names.filter(|name| matches(&pattern, name)).collect();
        if tests.is_empty() {
            let remedy = format!(
                "no test has that name; name a folder or a test in data/, or use one of {}",
                RULE_KEYS.join(", ")
            );
            return Err(inner.error(&remedy));
        }
        let base = Rule {
            tests: Some(tests),
            ..Rule::default()
        };
        rules.push(rule(&inner, base, Some(pattern))?);
    }
    Ok(rules)
}

fn rule(keys: &Yaml, mut rule: Rule, group: Option<String>) -> Result<Rule> {
    let verdicts = |key: &str| {
        let value = keys.get(key);
        let lists: Vec<_> = value
            .words()?
            .iter()
            .map(|it| value.choice(it, &VERDICTS))
            .collect::<Result<_>>()?;
        anyhow::Ok(value.is_set().then(|| lists.concat()))
    };
    if let Some(permitted) = verdicts("permitted")? {
        rule.forbidden = FAILURES
            .iter()
            .chain([&Ac])
            .copied()
            .filter(|it| !permitted.contains(it))
            .collect();
    }
    rule.required = verdicts("required")?.unwrap_or(rule.required);
    rule.message = keys.get("message").text()?;
    let score = keys.get("score");
    let numbers: Option<Vec<f64>> = score.words()?.iter().map(|it| it.parse().ok()).collect();
    match numbers.as_deref() {
        Some([]) => {}
        Some(&[only]) => rule.points = Some(Points::Between(only, only, group)),
        Some(&[low, high]) => rule.points = Some(Points::Between(low, high, group)),
        _ => return Err(score.error("write a number, or a range such as [20, 30]")),
    }
    let usual = match rule.forbidden.contains(&Tle) {
        true => Some(Timing::MustFit),
        false => (rule.required == [Tle]).then_some(Timing::MustExceed),
    };
    let choices = [
        ("false", None),
        ("true", usual),
        ("lower", Some(Timing::MustFit)),
        ("upper", Some(Timing::MustExceed)),
    ];
    rule.timing = keys
        .get("use_for_time_limit")
        .one_of(&choices)?
        .unwrap_or(usual);
    Ok(rule)
}
