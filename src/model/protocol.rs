//! The conventions for calling a checker or an interactor.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
}
