//! Compares an output with an answer. Both are read as streams, so memory use is constant.

mod accepting_flags;
mod comparison;
mod difference;
mod exact;
mod locate;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;

pub use comparison::{Comparison, Layout};
pub use difference::common_prefix;
pub use locate::{Position, locate};
pub use terms::Terms;
