//! The constructs of the language. Each file holds everything about one of them: how it is parsed,
//! checked, read, written, drawn and repaired.
//!
//! | to add | implement | list it in |
//! |---|---|---|
//! | a statement with a keyword | a `parse` function and `Construct` | [`KEYWORDS`] |
//! | a word after a range, like `sorted` | a `parse` function and `Modifier` | `modifiers/mod.rs` |
//! | a way to write a value, like a decimal | plain functions | `Notation` and `notations/mod.rs` |

mod array;
mod distinct_rounds;
mod distinct_rows;
mod either;
pub mod fields;
mod formula;
pub mod graph;
pub mod line;
mod modifiers;
pub mod notations;
mod one_line;
mod points;
mod prelude;
mod repeat;
mod require;
mod retried;
mod single;
mod suffix;
mod uncounted;
pub mod updates;

use super::check::Check;
use super::error::Checked;
use super::syntax::token::Input;

/// Parses what follows a keyword on its line.
type Parse = for<'a> fn(&mut Input<'a>) -> Checked<Check<'a>>;

pub const KEYWORDS: &[(&str, Parse)] = &[
    ("repeat", repeat::parse),
    ("either", either::parse),
    ("or", either::parse),
    ("line", one_line::parse),
    ("tree", graph::parse_tree),
    ("graph", graph::parse_graph),
    ("lists", graph::lists::parse),
    ("points", points::parse),
    ("require", require::parse),
    ("let", updates::parse_let),
    ("set", updates::parse_table),
    ("multiset", updates::parse_table),
    ("map", updates::parse_table),
    ("components", updates::parse_table),
    ("add", updates::parse_add),
    ("remove", updates::parse_remove),
    ("hidden", fields::parse_hidden),
];
