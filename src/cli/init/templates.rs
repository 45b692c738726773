//! The files that `stress init` writes: an example that passes, and the programs that judge.

use crate::problem::FILE_NAME;

/// A file's name and its content.
pub type Source = (&'static str, &'static str);

/// A checker or an interactor, for the user to edit.
pub struct Template {
    /// The key of `stress.toml` that names it.
    pub key: &'static str,
    pub source: Source,
    /// The other files of an example that uses it.
    pub example: &'static [Source],
}

/// An example whose outputs are simply compared.
pub const PLAIN_EXAMPLE: &[Source] = &[
    ("sol.cpp", include_str!("sol.cpp")),
    ("brute.py", include_str!("brute.py")),
    (FILE_NAME, include_str!("stress.toml")),
];

pub const CHECKER: Template = Template {
    key: "checker",
    source: ("check.py", include_str!("checker/check.py")),
    example: &[
        ("sol.cpp", include_str!("checker/sol.cpp")),
        ("brute.py", include_str!("checker/every_pair.py")),
        (FILE_NAME, include_str!("checker/stress.toml")),
    ],
};

pub const INTERACTOR: Template = Template {
    key: "interactor",
    source: ("interact.py", include_str!("interactive/interact.py")),
    example: &[
        ("sol.cpp", include_str!("interactive/sol.cpp")),
        (FILE_NAME, include_str!("interactive/stress.toml")),
    ],
};

impl Template {
    /// The line of `stress.toml` that puts it to use.
    pub fn line(&self) -> String {
        format!("{} = \"{}\"", self.key, self.source.0)
    }
}
