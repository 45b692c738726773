//! The problem that a command works on.

pub mod test_set;
