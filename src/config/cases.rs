//! Chooses the generators and the sizes.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::role::Role;
use super::setup::{Setup, names, unknown};
use super::{CaseFlags, file};
use crate::generators::{Generated, Generator, Kind};
use crate::input::{InputErrorKind, Rules};
use crate::model::{fingerprint, text};
use crate::search::{Plan, Sizes};

impl Setup {
    /// Finds the generators, and builds those that are programs.
    pub fn choose(&mut self, flags: &CaseFlags) -> Result<()> {
        if let (Some(asked), Some(sizes)) = (&flags.n, &self.sizes)
            && let Some(n) = [asked.start(), asked.end()]
                .into_iter()
                .find(|n| !sizes.contains(n))
        {
            bail!(
                "--n is {n}, but for {} it must be from {} to {}",
                self.name,
                sizes.start(),
                sizes.end()
            );
        }
        let arguments = if flags.generators.is_empty() {
            std::mem::take(&mut self.chosen)
        } else {
            flags.generators.clone()
        };
        self.chosen.clear();
        for argument in arguments {
            let name = match self.find(&argument) {
                Some(known) => known.name.clone(),
                None => self.add_program(&argument, flags.n.clone())?,
            };
            self.chosen.push(name.into());
        }
        // A description beside a generator of the user's may be looser than the statement.
        if self.solvers.is_none() && self.generators.iter().any(Generator::is_program) {
            self.generators
                .retain(|generator| self.chosen.iter().any(|name| *name == *generator.name));
        }
        if self.generators.is_empty() {
            bail!(
                "nothing makes inputs; give --problem ({}) or a --generator program, or run `stress init` for a {}",
                names().join(", "),
                file::FILE_NAME
            );
        }
        if self.sizes.is_none() {
            self.sizes.clone_from(&flags.n);
        }
        self.filter_by_validator();
        Ok(())
    }

    fn find(&self, argument: &OsStr) -> Option<&Generator> {
        let name = text::name(argument);
        let is_named =
            |known: &str| known == name || known.eq_ignore_ascii_case(&name.replace('_', "-"));
        self.generators
            .iter()
            .find(|generator| is_named(&generator.name))
    }

    fn add_program(
        &mut self,
        argument: &OsStr,
        sizes: Option<RangeInclusive<usize>>,
    ) -> Result<String> {
        let name = text::name(argument);
        if !self.generators.is_empty()
            && !Path::new(argument).exists()
            && !name.contains(['.', '/', ' '])
        {
            let known: Vec<&str> = self
                .generators
                .iter()
                .map(|generator| generator.name.as_str())
                .collect();
            bail!("{}, or a program", unknown("generator", &name, &known));
        }
        let mut tool = self.tool(argument, Role::Generator)?;
        let largest = sizes.as_ref().map(|sizes| *sizes.end());
        tool.protect_seed_argument(largest);
        self.warnings
            .extend(tool.try_seeds(largest).map_err(anyhow::Error::msg)?);
        let rules = self.rules.clone();
        let kind = Kind::Program {
            takes_size: sizes.is_some(),
        };
        let build = move |n: usize, seed: u64| {
            // Without rules, only the sizes that the user asked for are known to give valid inputs.
            let n = sizes.as_ref().map(|sizes| {
                if rules.is_some() {
                    n
                } else {
                    n.clamp(*sizes.start(), *sizes.end())
                }
            });
            let input = tool.generate(n, seed)?;
            let text = match &rules {
                Some(rules) => rules
                    .normalize(&input)
                    .map_err(|error| format!("printed an invalid input: {error}")),
                None => Ok(input),
            }?;
            Ok(Generated {
                text,
                n: n.unwrap_or(0),
            })
        };
        self.generators.push(Generator {
            name: name.clone(),
            kind,
            aim: "",
            build: Box::new(build),
        });
        Ok(name)
    }

    /// Our own families know nothing of a validator's rules, so they draw again until it agrees.
    fn filter_by_validator(&mut self) {
        const DRAWS: u64 = 100;
        let Some(rules) = self
            .rules
            .as_ref()
            .filter(|_| self.judging.validator.is_some())
        else {
            return;
        };
        for generator in self
            .generators
            .iter_mut()
            .filter(|generator| !generator.is_program())
        {
            // Now, while a sample costs no runs of the validator.
            self.fingerprints.extend(
                self.sizes
                    .iter()
                    .map(|sizes| (title(generator), sample(generator, sizes))),
            );
            let rules: Arc<dyn Rules> = Arc::clone(rules);
            let draw = std::mem::replace(&mut generator.build, Box::new(|_, _| Err(String::new())));
            generator.build = Box::new(move |n, seed| {
                // Small inputs meet a rule by chance more often, so later draws are smaller.
                let size = |turn: u64| (n >> (turn / 5).min(40)).max(n.min(3));
                let mut last = String::new();
                for turn in 0..DRAWS {
                    let input = draw(size(turn), seed.wrapping_add(turn << 32))?;
                    match rules.normalize(&input.text) {
                        Ok(_) => return Ok(input),
                        Err(error) if error.kind == InputErrorKind::Unchecked => {
                            return Err(format!("made an input, but {error}"));
                        }
                        Err(error) => last = error.to_string(),
                    }
                }
                Err(format!(
                    "made {DRAWS} inputs that the validator rejects; add its rule to the description. Of the last, {last}"
                ))
            });
        }
    }

    /// For each of our own families in the plan, a hash that tells whether it makes the same cases.
    pub fn samples(&self, plan: &Plan<'_>) -> Vec<(String, String)> {
        let unsampled = plan
            .generators
            .iter()
            .filter(|generator| !self.fingerprints.contains_key(&title(generator)));
        unsampled
            .filter_map(|generator| {
                Some((title(generator), sample(generator, self.sizes.as_ref()?)))
            })
            .collect()
    }

    /// The cases of a run, once generators are chosen.
    pub fn plan(&self, flags: &CaseFlags, runs: Option<u64>) -> Plan<'_> {
        let is_chosen = |generator: &&Generator| {
            self.chosen.is_empty() || self.chosen.iter().any(|name| *name == *generator.name)
        };
        let generators: Vec<&Generator> = self.generators.iter().filter(is_chosen).collect();
        let sizes = match (&flags.n, &self.sizes) {
            (Some(asked), _) => Sizes::Drawn(asked.clone()),
            (None, Some(sizes)) if generators.iter().any(|generator| generator.takes_size()) => {
                Sizes::Growing(sizes.clone())
            }
            (None, _) => Sizes::Drawn(0..=0),
        };
        Plan {
            generators,
            sizes,
            seed: flags.seed_or_drawn(),
            runs,
        }
    }
}

fn title(generator: &Generator) -> String {
    format!("the generator {}", generator.name)
}

fn sample(generator: &Generator, sizes: &RangeInclusive<usize>) -> String {
    let cases = [(3, 1), (9, 2), (20, 3)].map(|(n, seed): (usize, u64)| {
        (generator.build)(n.clamp(*sizes.start(), *sizes.end()), seed)
    });
    fingerprint(cases.map(|case| case.map(|input| input.text).unwrap_or_default()))
}
