//! The families of a description, for a problem that has only a testlib validator.

use std::sync::Arc;

use super::described::FAMILIES;
use super::{Generated, Generator};
use crate::testlib::Driver;

pub fn names(prefix: &str) -> impl Iterator<Item = String> {
    FAMILIES
        .iter()
        .map(move |it| format!("{prefix}{}", it.name))
}

/// Each name starts with `prefix`.
pub fn families(driver: &Arc<Driver>, prefix: &str) -> Vec<Generator> {
    let generators = FAMILIES.iter().zip(names(prefix)).map(|(family, name)| {
        let driver = Arc::clone(driver);
        let build = move |n, seed| {
            let (text, n) = driver.generate(&family.style, n, &mut family.rng(n, seed))?;
            Ok(Generated { text, n })
        };
        Generator {
            name,
            kind: family.kind(),
            aim: family.aim,
            build: Box::new(build),
        }
    });
    generators.collect()
}
