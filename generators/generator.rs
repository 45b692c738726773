//! A generator of any problem, as the judge sees it.

pub type Rng = rand::rngs::ChaCha8Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Random,
    Adversarial,
    /// An attack on one method, which only works at a large size. A search and a hunt use it, and
    /// other runs only if it is named.
    Hack,
    /// A user's program. It is told the size only if `--n` is given.
    Program {
        takes_size: bool,
        /// Whether one seed always gives the same input.
        is_repeatable: bool,
    },
}

/// Builds a valid input from a size and a seed. An error is shown after "the generator NAME".
pub type Build = Box<dyn Fn(usize, u64) -> Result<Generated, String> + Send + Sync>;

#[derive(Debug)]
pub struct Generated {
    pub text: Vec<u8>,
    /// The size that was built. If few inputs meet the rules, it is not the size that was asked for.
    pub n: usize,
}

pub struct Generator {
    pub name: String,
    pub kind: Kind,
    pub aim: &'static str,
    pub build: Build,
}

/// Whether a user who types `given` means the generator with this name.
pub fn is_named(name: &str, given: &str) -> bool {
    name == given || name.eq_ignore_ascii_case(&given.replace('_', "-"))
}

impl Generator {
    pub fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Program { .. })
    }

    pub fn takes_size(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Program {
                takes_size: false,
                ..
            }
        )
    }

    pub fn is_repeatable(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Program {
                is_repeatable: false,
                ..
            }
        )
    }
}
