//! Runs a testlib validator backwards, so that it makes inputs and shrinks them.
//!
//! The validator is built with our own header (`toolchain/testlib/`). There each reading call, a
//! *site*, draws the value that it is about to read. `learn` finds out which sites are sizes, and
//! which *tricks*, such as keeping values distinct, make the validator's rules hold. With that
//! `model`, `plan` turns a style and a size into a request. Where a rule still fails, `repair` draws
//! again. `structure` shows the reads of an input to the passes that shrink and mutate it.
//!
//! All of this only makes valid inputs likely. An input counts once the validator has accepted it.

mod driver;
mod generate;
mod learn;
mod model;
mod plan;
mod removal;
mod repair;
mod rules;
mod sizes;
mod structure;
mod validator;
mod wire;

pub use driver::Driver;
pub use learn::learn;
pub use model::Model;
pub use rules::DrivenRules;
pub use validator::{Answer, Outcome, Validator};
