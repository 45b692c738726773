//! Groups lines into blocks by their indentation, and lets each construct check its line.

use super::resolve::Scope;
use crate::description::error::{Checked, Span, fail, fail_with};
use crate::description::expr::{BlockId, FieldId};
use crate::description::limits::MAX_DEPTH;
use crate::description::schema::{Block, BlockKind, RecentUpdates, Schema, TOP};
use crate::description::syntax::term::Term;
use crate::description::walk::{Construct, Statement, Walker};

/// The rest of the work on a parsed line. It looks up the names, and adds a statement to the block
/// of the context. It runs after all lines are parsed.
pub type Check<'a> = Box<dyn Fn(&mut Checker, &mut Context) -> Checked<()> + 'a>;

pub struct SourceLine<'a> {
    pub indent: usize,
    pub span: Span,
    pub text: &'a str,
    pub keyword: &'a str,
    pub check: Check<'a>,
}

impl SourceLine<'_> {
    /// Whether it is a rule or an update, which can follow each element of a row or each edge.
    pub fn is_action(&self) -> bool {
        matches!(self.keyword, "require" | "=" | "add" | "remove")
    }
}

/// The line that is being checked, and the lines of its block that are not checked yet.
pub struct Context<'a> {
    pub block: BlockId,
    pub line: &'a SourceLine<'a>,
    pub following: &'a [SourceLine<'a>],
}

impl<'a> Context<'a> {
    /// Takes the lines that are indented under this line.
    pub fn take_body(&mut self) -> &'a [SourceLine<'a>] {
        let is_inside = |next: &&SourceLine| next.indent > self.line.indent;
        let length = self.following.iter().take_while(is_inside).count();
        let body;
        (body, self.following) = self.following.split_at(length);
        body
    }
}

pub struct Checker {
    pub schema: Schema,
    pub walker: Walker,
    /// The row that the current line is indented under.
    pub each: Option<FieldId>,
}

impl Checker {
    pub fn check(lines: &[SourceLine]) -> Checked<Self> {
        let schema = Schema {
            fields: Vec::new(),
            blocks: Vec::new(),
            rules: Vec::new(),
            totals: Vec::new(),
            variables: Vec::new(),
            recent: RecentUpdates::default(),
            sizes: 1..=1,
        };
        let (walker, each) = (Walker::default(), None);
        let mut checker = Self {
            schema,
            walker,
            each,
        };
        checker.add_block(TOP, BlockKind::Top);
        checker.check_lines(TOP, lines)?;
        if checker.schema.blocks[TOP].input_statements == 0 {
            let message = "the description has no line of input";
            return fail_with(&(0..0), message, "start with a line such as `n in 1..100`");
        }
        Ok(checker)
    }

    pub fn add_block(&mut self, parent: BlockId, kind: BlockKind) -> BlockId {
        self.schema.blocks.push(Block {
            parent,
            kind,
            sizes: Vec::new(),
            input_statements: 0,
        });
        self.schema.forget_updates();
        self.walker.blocks.push(Vec::new());
        self.walker.blocks.len() - 1
    }

    pub fn add_input(&mut self, block: BlockId, statement: Statement) {
        self.schema.blocks[block].input_statements += 1;
        self.walker.blocks[block].push(statement);
    }

    pub fn add_rule(&mut self, block: BlockId, rule: impl Construct + 'static) {
        self.walker.blocks[block].push(Statement::Construct(Box::new(rule)));
    }

    /// The scope of a term in an update, or in a rule under a row.
    pub fn scope_of_action(&self, block: BlockId, term: &Term) -> Checked<Scope> {
        let Some(row) = self.each else {
            return Ok(Scope::of(block));
        };
        let free = self.schema.elementwise(block, term);
        if free.over == self.each && free.lag != [0; 2] {
            let message = "the elements after the current one are not known yet";
            return fail_with(&term.span, message, "use `a[i-1]` and `a[i]`");
        }
        let (axes, over) = (self.schema.fields[row].lengths.len(), self.each);
        Ok(Scope {
            axes,
            over,
            ..Scope::of(block)
        })
    }

    pub fn check_lines<'a>(
        &mut self,
        block: BlockId,
        mut lines: &'a [SourceLine<'a>],
    ) -> Checked<()> {
        let indent = lines.first().map_or(0, |line| line.indent);
        while let Some((line, following)) = lines.split_first() {
            if line.indent != indent {
                let hint =
                    "indent only the lines under `repeat`, `either`, `or` and `line`, all alike";
                return fail_with(&line.span, "this line's indentation matches no block", hint);
            }
            let mut context = Context {
                block,
                line,
                following,
            };
            (line.check)(self, &mut context)?;
            lines = context.following;
        }
        Ok(())
    }

    /// Makes a new block from `body`, the lines under the line of `context`.
    pub fn check_body(
        &mut self,
        context: &Context,
        kind: BlockKind,
        body: &[SourceLine],
    ) -> Checked<BlockId> {
        let span = &context.line.span;
        if self.schema.outward(context.block).count() > MAX_DEPTH {
            return fail(span, format!("blocks may nest at most {MAX_DEPTH} deep"));
        }
        let block = self.add_block(context.block, kind);
        self.check_lines(block, body)?;
        self.schema.forget_updates();
        if self.schema.blocks[block].input_statements == 0 {
            let hint = "indent the lines that belong to it";
            return fail_with(span, "this block has no line of input", hint);
        }
        Ok(block)
    }
}
