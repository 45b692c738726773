//! A line and the rules after it, which are drawn again together until the rules hold.
//!
//! This is for rules that the solver cannot use, because they are about a whole word.

use super::prelude::*;
use crate::description::check::Checker;
use crate::description::walk::{Construct, Statement, Walker};

struct Retried(Vec<Statement>);

/// Groups the last line of a block with the statements after it.
pub fn group_last_line(checker: &mut Checker, block: BlockId) {
    let statements = &mut checker.walker.blocks[block];
    let is_line = |statement: &Statement| matches!(statement, Statement::Line(_));
    if let Some(last) = statements.iter().rposition(is_line) {
        let group = Retried(statements.split_off(last));
        checker.add_rule(block, group);
    }
}

impl Construct for Retried {
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult {
        walker.statements(reader, &self.0)
    }

    fn write(&self, writer: &mut Writer, walker: &Walker) {
        let Ok(()) = walker.statements(writer, &self.0);
    }

    fn draw(&self, drawer: &mut Drawer, walker: &Walker) -> DrawResult {
        drawer.retry(|drawer| walker.statements(drawer, &self.0))
    }

    fn repair(&self, repairer: &mut Repairer, walker: &Walker) -> Option<()> {
        walker.statements(repairer, &self.0).ok()
    }
}
