//! The structure that the passes see in an input: lists of items, and columns of values.

use std::borrow::Cow;
use std::ops::Range;

use super::pass::Pass;

/// A parsed input.
///
/// An edit returns the text of the edited input, or `None` if it cannot be made. That text may
/// break a rule of the problem, so the caller validates it.
pub trait Input: Send + Sync {
    fn lists(&self) -> Vec<List<'_>>;

    fn columns(&self) -> Vec<Column<'_>>;

    /// The ranges of a column that stand on one line each. None if each value has its own line.
    fn rows(&self, _column: usize) -> Vec<Range<usize>> {
        Vec::new()
    }

    /// The values that write a word in this column, if it holds text and allows that word.
    fn spell(&self, _column: usize, _word: &str) -> Option<Vec<i64>> {
        None
    }

    /// Replaces each value of each column with the result of `new_value`.
    fn with_values(&self, new_value: NewValue<'_>) -> Option<Vec<u8>>;

    /// The most edits that one pass may list for one column.
    fn max_edits(&self) -> usize;

    /// The passes that need to know what the input means. All inputs of a problem return the same
    /// passes in the same order.
    fn own_passes(&self) -> Vec<Pass<'_>> {
        Vec::new()
    }
}

/// Items that can be removed, such as tests, elements, edges or the rows of a grid. If there are
/// several ways to repair the input after a removal, each way is a separate list.
pub struct List<'a> {
    pub len: usize,
    /// No valid input has fewer items.
    pub min_len: usize,
    /// How many ranges to try: the halves, then the quarters, and so on.
    pub max_edits: usize,
    /// Lists of a lower rank are tried first. Lists of the same rank take turns.
    pub rank: u8,
    pub remove: Box<dyn Fn(Range<usize>) -> Option<Vec<u8>> + Send + Sync + 'a>,
}

/// Values that have the same role, in the order of the text. Columns of the same length are taken
/// to be one table, whose rows can be reordered.
pub struct Column<'a> {
    pub kind: Kind,
    pub values: Cow<'a, [i64]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An amount, such as a weight. All quantities of an input may be lowered together.
    Quantity,
    /// Any other number, such as an index or a coordinate.
    Position,
    /// A choice, such as a vertex or a letter. It is only lowered to the first or second choice.
    Label,
    /// No value is simpler than another, so the values are only reordered.
    Symbol,
}

/// One value of a column, with the range that is allowed in its place.
#[derive(Clone, Copy)]
pub struct Slot {
    pub column: usize,
    pub index: usize,
    pub value: i64,
    pub low: i64,
    pub high: i64,
}

impl Slot {
    /// The new value for a slot whose range is `0..=high`, moved into that range.
    pub fn update(new: NewValue, column: usize, index: usize, value: usize, high: usize) -> usize {
        let (value, low, high) = (value as i64, 0, high as i64);
        let slot = Self {
            column,
            index,
            value,
            low,
            high,
        };
        new(slot).clamp(low, high) as usize
    }
}

/// The result may be outside the slot's range. The input then moves it into the range, if it can.
pub type NewValue<'a> = &'a dyn Fn(Slot) -> i64;

/// The order that shrinking follows: a shorter text is simpler, and byte order breaks a tie. But `.`
/// comes before all other marks, since it is an empty cell.
pub fn is_simpler(text: &[u8], than: &[u8]) -> bool {
    let rank = |&byte: &u8| match byte {
        b'.' => (b' ', true),
        _ => (byte, false),
    };
    let by_bytes = || text.iter().map(rank).cmp(than.iter().map(rank));
    text.len().cmp(&than.len()).then_with(by_bytes).is_lt()
}
