//! `stress` is a parallel batch judge and stress tester for competitive programming.
//!
//! The command line is the interface, and [`main`] is the whole Rust API. The modules below are
//! grouped as layers, and each imports only from its own group and those before it.

mod compare;
mod grid;
mod model;
mod mutex;

mod exec;

mod problems;
mod shrink;
mod spec;
mod testset;
mod toolchain;

#[path = "../generators/mod.rs"]
mod generators;

mod engine;
mod gate;
mod hunt;

mod report;

mod cli;
mod config;

pub use cli::main;
