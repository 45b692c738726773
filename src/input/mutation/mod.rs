//! The passes that keep an input's items, and change or reorder their values.

mod choose;
pub mod learned;
pub mod relate;
pub mod reorder;
pub mod values;
