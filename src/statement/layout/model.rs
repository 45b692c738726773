//! The values of an input, in blocks that may repeat.

use crate::statement::formula::{Name, Term};

pub type ValueId = usize;
pub type BlockId = usize;
pub const TOP: BlockId = 0;
/// A description can have 200 names. A format with more than this was surely misread.
pub const MAX_VALUES: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A number, a character or one of some listed words.
    Single,
    Row(Term),
    /// Characters without spaces, and their number if the format gives it.
    Word(Option<Term>),
    /// What starts one kind of query.
    Constant(String),
}

#[derive(Clone, Debug)]
pub struct Value {
    /// Empty if the statement gives it no name.
    pub base: String,
    /// `None` for an index that varies: `x_{i,2}` has `None` and 2.
    pub indices: Vec<Option<Term>>,
    /// Whether the last index that varies counts along the row or the word.
    pub has_inner_index: bool,
    /// The index of its first element.
    pub first_index: i128,
    pub shape: Shape,
    pub block: BlockId,
    pub ends_line: bool,
    /// The text that introduced it, the number of that sentence, and the place in its shape.
    pub source: String,
    pub sentence: usize,
    pub place: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BlockKind {
    Top,
    /// Test cases, or other groups of lines.
    Groups(Term),
    Lines(Term),
    /// One kind of query. Branches that follow each other are alternatives.
    Branch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Value(ValueId),
    Block(BlockId),
}

#[derive(Clone, Debug)]
pub struct Block {
    pub parent: BlockId,
    pub kind: BlockKind,
    pub items: Vec<Item>,
    /// The index of its first round.
    pub first_index: i128,
    pub source: String,
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// In the order of the input.
    pub values: Vec<Value>,
    pub blocks: Vec<Block>,
}

impl Default for Layout {
    fn default() -> Self {
        let top = Block {
            parent: TOP,
            kind: BlockKind::Top,
            items: Vec::new(),
            first_index: 1,
            source: String::new(),
        };
        Self {
            values: Vec::new(),
            blocks: vec![top],
        }
    }
}

impl Value {
    pub fn is_word(&self) -> bool {
        matches!(self.shape, Shape::Word(_))
    }

    pub fn is_row(&self) -> bool {
        matches!(self.shape, Shape::Row(_))
    }

    /// Gives it a name. `varies` tells which of the indices vary.
    pub fn rename(&mut self, name: &Name, varies: impl Fn(usize, &Term) -> bool) {
        let indices = name.indices.iter().enumerate();
        self.indices = indices
            .map(|(place, index)| (!varies(place, index)).then(|| index.clone()))
            .collect();
        self.base.clone_from(&name.base);
    }
}

impl Layout {
    /// Adds a value without a name at the end of a block.
    pub fn add_value(&mut self, block: BlockId, shape: Shape, source: &str) -> &mut Value {
        let id = self.values.len();
        self.blocks[block].items.push(Item::Value(id));
        self.values.push(Value {
            base: String::new(),
            indices: Vec::new(),
            has_inner_index: matches!(shape, Shape::Row(_) | Shape::Word(Some(_))),
            first_index: 1,
            shape,
            block,
            ends_line: false,
            source: source.to_owned(),
            sentence: 0,
            place: 0,
        });
        &mut self.values[id]
    }

    pub fn add_block(&mut self, parent: BlockId, kind: BlockKind, source: &str) -> BlockId {
        self.end_line();
        let id = self.blocks.len();
        self.blocks[parent].items.push(Item::Block(id));
        self.blocks.push(Block {
            parent,
            kind,
            items: Vec::new(),
            first_index: 1,
            source: source.to_owned(),
        });
        id
    }

    pub fn end_line(&mut self) {
        if let Some(last) = self.values.last_mut() {
            last.ends_line = true;
        }
    }

    /// `block`, the block around it, and so on up to [`TOP`].
    pub fn outward(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&block| {
            (block != TOP).then(|| self.blocks[block].parent)
        })
    }

    pub fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        self.outward(inner).any(|block| block == outer)
    }

    pub fn count(&self, block: BlockId) -> Option<&Term> {
        match &self.blocks[block].kind {
            BlockKind::Groups(count) | BlockKind::Lines(count) => Some(count),
            _ => None,
        }
    }

    /// The innermost repeat around a value.
    pub fn repeat_of(&self, id: ValueId) -> Option<BlockId> {
        self.outward(self.values[id].block)
            .find(|&block| self.count(block).is_some())
    }

    /// The innermost repeat around a value, unless that is the repeat of the test cases.
    pub fn list_of(&self, id: ValueId) -> Option<BlockId> {
        self.repeat_of(id)
            .filter(|&block| Some(block) != self.tests())
    }

    /// The repeat of the test cases.
    pub fn tests(&self) -> Option<BlockId> {
        let Some(&Item::Block(last)) = self.blocks[TOP].items.last() else {
            return None;
        };
        (matches!(self.blocks[last].kind, BlockKind::Groups(_))
            && self.blocks[TOP].items.len() == 2)
            .then_some(last)
    }

    /// The values that stand directly in a block.
    pub fn values_in(&self, block: BlockId) -> Vec<ValueId> {
        (0..self.values.len())
            .filter(|&id| self.values[id].block == block)
            .collect()
    }

    /// Every length and number of rounds.
    pub fn counts(&self) -> impl Iterator<Item = &Term> {
        let lengths = self.values.iter().filter_map(|value| match &value.shape {
            Shape::Row(length) | Shape::Word(Some(length)) => Some(length),
            _ => None,
        });
        lengths.chain((0..self.blocks.len()).filter_map(|block| self.count(block)))
    }

    /// Turns a row into a repeat of one value.
    pub fn unroll(&mut self, id: ValueId) {
        let value = &mut self.values[id];
        let Shape::Row(length) = std::mem::replace(&mut value.shape, Shape::Single) else {
            return;
        };
        let (parent, block) = (value.block, self.blocks.len());
        (value.block, value.has_inner_index) = (block, false);
        for item in self.blocks[parent]
            .items
            .iter_mut()
            .filter(|item| **item == Item::Value(id))
        {
            *item = Item::Block(block);
        }
        let (kind, items) = (BlockKind::Lines(length), vec![Item::Value(id)]);
        self.blocks.push(Block {
            parent,
            kind,
            items,
            first_index: value.first_index,
            source: value.source.clone(),
        });
    }
}
