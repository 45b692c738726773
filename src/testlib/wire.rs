//! What is sent to a validator that has our header, and what it sends back.
//!
//! `toolchain/testlib/wire.h` has the other side. Fields and variants must keep the same order.

use serde::{Deserialize, Serialize};

/// A request starts with this, and so does the answer.
pub const MAGIC: &[u8] = b"\0stress\x01";
/// In a draft, the value that has this byte is drawn again.
pub const HOLE: u8 = 1;
/// In a draft, this letter is drawn again.
pub const LETTER_HOLE: u8 = 2;
/// The rule that an input breaks by needing more than [`Request::max_work`].
pub const TOO_LONG: u64 = 0;
/// The rule that a reading call gets what it asks for.
pub const BAD_READ: u64 = 1;

/// A site's place in [`Request::sites`]. Sites that are not there get the next numbers.
pub type SiteId = usize;

#[derive(Clone, Serialize)]
pub struct Request {
    pub mode: Mode,
    pub seed: u64,
    /// Changes what is drawn for a draft. Trees and rare letters depend only on the seed.
    pub round: u64,
    /// The most bytes and reads, added up.
    pub max_work: u64,
    pub after_failure: AfterFailure,
    /// Whether each read is reported.
    pub is_traced: bool,
    /// Whether a call is another site for each place that its function is called from.
    pub tells_callers_apart: bool,
    /// The numbers in the validator's source.
    pub numbers: Vec<i64>,
    /// The shape of every tree. A smaller tree uses the first vertices.
    pub parents: Vec<usize>,
    pub order: Order,
    pub sites: Vec<SitePlan>,
    /// An input whose values are kept where they are allowed.
    pub draft: Vec<u8>,
}

#[derive(Clone, Copy, Serialize)]
pub enum Mode {
    /// Checks the draft as it is.
    Read,
    /// Draws what the draft lacks.
    Draw,
    /// Takes the simplest value for what the draft lacks.
    Edit,
}

#[derive(Clone, Copy, Serialize)]
pub enum AfterFailure {
    Stop,
    /// Stops only if the first failure comes right after a size, which would waste the rest.
    StopAtSizes,
    GoOn,
}

/// Of the edges of a tree. Shuffled edges have shuffled vertices too.
#[derive(Clone, Copy, Serialize)]
pub enum Order {
    Kept,
    Backward,
    Shuffled,
}

#[derive(Clone, Serialize)]
pub struct SitePlan {
    pub key: u64,
    pub way: Way,
    /// The wanted range of a count, of a word's length or of a loop's rounds.
    pub size: Option<(i64, i64)>,
    /// Each read of that site starts a *block*, within which tricks remember values.
    pub block: Option<SiteId>,
    /// How many reads it is likely to have.
    pub per_block: Term,
    pub per_line: Term,
    pub tricks: Vec<Trick>,
}

/// How a number, or the index of a letter, is chosen from the allowed range.
#[derive(Clone, Serialize)]
pub enum Way {
    /// At most this far from the anchor.
    Near(Anchor, u64),
    /// From one end of the range to the other within a block, plus a constant.
    Ramp(Slope, i64),
    AnyOf(Vec<i64>),
    Cycle(Vec<i64>),
    /// Bounds, earlier values, their sums, and the numbers in the source.
    Varied,
    /// The walls of a corridor that winds through a grid.
    Winding,
}

impl Way {
    pub const UNIFORM: Self = Self::Near(Anchor::Low, u64::MAX);
}

#[derive(Clone, Copy, Serialize)]
pub enum Anchor {
    Zero,
    Low,
    High,
    Previous,
}

#[derive(Clone, Copy, Serialize)]
pub enum Slope {
    Up,
    Down,
    Peak,
}

/// `times` × the latest values of `factors` + `plus`. The value of a word is its length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub factors: Vec<SiteId>,
    pub times: i64,
    pub plus: i64,
}

impl Term {
    pub fn constant(plus: i64) -> Self {
        Self {
            factors: Vec::new(),
            times: 0,
            plus,
        }
    }

    pub fn of(site: SiteId, times: i64, plus: i64) -> Self {
        Self {
            factors: vec![site],
            times,
            plus,
        }
    }
}

/// Makes a site's values meet one kind of rule. Bounds and totals of a word are about its length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trick {
    AtLeast(Term),
    AtMost(Term),
    Differs(Term),
    Total {
        most: Term,
        is_exact: bool,
    },
    /// Leaves the largest value for a site that must exceed this one.
    BelowTop,
    /// Its block is the line, or the whole input.
    PerLine,
    PerInput,
    Distinct,
    DistinctPair {
        first: SiteId,
        is_unordered: bool,
    },
    Sorted {
        is_descending: bool,
        is_strict: bool,
    },
    /// The first pairs of this site and `second` are the edges of a tree.
    Tree {
        second: SiteId,
        direction: Direction,
        /// Whether only `second` may be the last vertex.
        lacks_last: bool,
    },
    /// Each value is at most the lowest one, plus its index, plus this.
    Parent(i64),
    /// Each value is one that this site has read.
    Member(SiteId),
    /// A matrix has zeros on its diagonal.
    Diagonal,
    /// A matrix is symmetric.
    Mirror,
    /// The word matches this pattern too.
    Like(String),
    /// The words of a block have this letter only a few times.
    Rare {
        letter: String,
        times: (u64, u64),
    },
    Balanced,
    DistinctLetters,
    /// After the rounds of the site `rounds`, the input goes on with this line.
    Ending {
        rounds: SiteId,
        line: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Any,
    FromParent,
    ToParent,
    /// From the parent, which has the lower number.
    Ascending,
}

#[derive(Deserialize)]
pub enum Event<'a> {
    /// Comes before a site's first read.
    Site(SiteId, Call),
    Read(Read),
    /// The next part of the input.
    Text(&'a [u8]),
    Failure(Failure),
    Reached(Reached),
    /// The validator has left `main`.
    End,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    /// A hash of its place in the source, and of its name.
    pub key: u64,
    pub kind: Kind,
    pub line: u32,
    pub name: Vec<u8>,
    /// A real number is an integer in units of this digit after the point.
    pub decimals: u32,
    /// Those that a word may have, the simplest first.
    pub letters: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Integer,
    Real,
    Word,
    Line,
    Letter,
    /// Asks whether a loop goes on, as `eof()` does. It reads no text.
    Loop,
}

impl Kind {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Real)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Word | Self::Line | Self::Letter)
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Read {
    pub site: u32,
    pub start: u32,
    pub len: u32,
    /// The number, the length of the word, or the rounds of the loop so far.
    pub value: i64,
    pub low: i64,
    pub high: i64,
}

impl Read {
    pub fn site(&self) -> SiteId {
        self.site as SiteId
    }

    pub fn span(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Deserialize)]
pub struct Failure {
    pub rule: u64,
    /// In the validator's source, or 0.
    pub line: u32,
    /// How many bytes and reads came before it.
    pub at: usize,
    pub reads: usize,
    /// Only a rule's first failure has one.
    pub message: Vec<u8>,
}

/// The largest value of a site.
#[derive(Clone, Copy, Deserialize)]
pub struct Reached {
    pub site: SiteId,
    pub largest: i64,
}
