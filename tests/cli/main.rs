//! The binary, used as people use it. One test crate, since each would be linked anew.

// The programs here are shell scripts, and are watched through /proc.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod as_on_a_judge;
mod builds;
mod checkers;
mod classes;
mod contest;
mod docs;
mod examples;
mod gate;
mod guided;
mod hints;
mod hunt;
mod inputs;
mod interactive;
mod languages;
mod messages;
mod own_problems;
mod packages;
mod processes;
mod releases;
mod resume;
mod runs;
mod sandbox;
mod search;
mod shards;
mod statements;
mod test_sets;
mod toolchains;
mod unchecked;
mod validators;
mod warm;
