//! `stress` is a parallel batch judge and stress tester for competitive programming.
//!
//! The command line is the interface, and [`main`] is the whole Rust API. The modules below are
//! grouped into layers. Each imports only from its own layer and from those above it.

mod compare;
mod grid;
mod model;
mod mutex;

mod exec;
mod toolchain;

mod input;

mod builtin;
mod description;
#[path = "../generators/mod.rs"]
mod generators;
mod testlib;

mod problem;
mod statement;

mod judge;

mod gate;
mod search;

mod store;

mod report;

mod run;

mod cli;

pub use cli::main;
