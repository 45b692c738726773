//! The arguments of a test's validators, and those of the format's own comparison.

use anyhow::Result;

use crate::compare::{Comparison, Layout, Terms};
use crate::problem::package::contents::ValidatorArguments;
use crate::problem::package::yaml::Yaml;

const FLAGS: &str = "without a checker, choose from case_sensitive, space_change_sensitive, \
    float_tolerance E, float_absolute_tolerance E and float_relative_tolerance E";

pub fn for_validators(value: &Yaml) -> Result<ValidatorArguments> {
    let mut arguments = ValidatorArguments::default();
    if !value.is_table() {
        arguments.for_all = value.words()?;
    } else if let Some(name) = value.get("name").text()? {
        arguments.by_name.insert(name, value.get("flags").words()?);
    } else {
        for (name, words) in value.entries()? {
            arguments.by_name.insert(name, words.words()?);
        }
    }
    Ok(arguments)
}

/// `values` are the arguments of the problem, and those of the test.
pub fn terms(values: [&Yaml; 2], has_checker: bool) -> Result<Terms> {
    let mut terms = Terms::default();
    let mut comparison = Comparison {
        layout: Layout::Tokens,
        ignore_case: true,
        ..Comparison::default()
    };
    for value in values {
        let words = if value.is_table() {
            value.get("flags").words()?
        } else {
            value.words()?
        };
        match has_checker {
            true => terms.checker_arguments.extend(words),
            false => apply(&words, &mut comparison).ok_or_else(|| value.error(FLAGS))?,
        }
        if comparison.layout == Layout::Exact && comparison.tolerance.is_some() {
            return Err(
                value.error("space_change_sensitive with a tolerance is not supported; remove one")
            );
        }
    }
    terms.comparison = (!has_checker).then_some(comparison);
    Ok(terms)
}

fn apply(words: &[String], comparison: &mut Comparison) -> Option<()> {
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let (is_absolute, is_relative) = match word.as_str() {
            "case_sensitive" => {
                comparison.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                comparison.layout = Layout::Exact;
                continue;
            }
            "float_tolerance" => (true, true),
            "float_absolute_tolerance" => (true, false),
            "float_relative_tolerance" => (false, true),
            _ => return None,
        };
        let error: f64 = words.next()?.parse().ok().filter(|it| *it >= 0.0)?;
        let set = |known: Option<f64>, is_given| {
            if is_given {
                Some(error)
            } else {
                known.or(Some(0.0))
            }
        };
        comparison.tolerance = set(comparison.tolerance, is_absolute);
        comparison.relative_tolerance = set(comparison.relative_tolerance, is_relative);
        comparison.loose_integers = true;
    }
    Some(())
}
