//! Lets the user's validators check the inputs of our own families.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::generators::Generator;
use crate::input::{InputErrorKind, Rules};
use crate::judge;

/// How many inputs a family makes for one case before it gives up on the validator.
const MAX_DRAWS: u64 = 100;
/// A validator that has drawn an input has accepted it too. Once the other validators have agreed
/// this often, and never disagreed, they only check the small inputs on which a program fails.
const CHECKS_BEFORE_TRUST: u64 = 100;

pub struct Filter {
    rules: Arc<dyn Rules>,
    checks_left: AtomicU64,
}

impl Filter {
    pub fn new(rules: Arc<dyn Rules>, may_trust: bool) -> Arc<Self> {
        let checks = if may_trust {
            CHECKS_BEFORE_TRUST
        } else {
            u64::MAX
        };
        Arc::new(Self {
            rules,
            checks_left: checks.into(),
        })
    }

    /// The family makes inputs until one is accepted.
    pub fn apply(self: Arc<Self>, family: Arc<Generator>) -> Generator {
        let (name, kind, aim) = (family.name.clone(), family.kind, family.aim);
        let build = move |n: usize, seed: u64| {
            let mut last_error = String::new();
            for draw in 0..MAX_DRAWS {
                // A small input meets a rule by chance more often, so the size halves every five draws.
                let size = (n >> (draw / 5)).max(n.min(3));
                let input = (family.build)(size, seed.wrapping_add(draw << 32))?;
                let count_down = |left: u64| left.checked_sub(1);
                let is_trusted = self
                    .checks_left
                    .fetch_update(Relaxed, Relaxed, count_down)
                    .is_err();
                if is_trusted && judge::is_checked_again() {
                    return Ok(input);
                }
                let Err(error) = self.rules.normalize(&input.text) else {
                    return Ok(input);
                };
                self.checks_left.store(u64::MAX, Relaxed);
                if error.kind == InputErrorKind::Unchecked {
                    return Err(format!("made an input, but {error}"));
                }
                last_error = error.to_string();
            }
            Err(format!(
                "made {MAX_DRAWS} inputs that the validator rejects; add its rule to the description. Of the last, {last_error}"
            ))
        };
        Generator {
            name,
            kind,
            aim,
            build: Box::new(build),
        }
    }
}
