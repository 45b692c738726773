//! `parents`: a row that gives the parent of each vertex of a rooted tree, in any order.
//!
//! The root is the first vertex, which has no element. With `root 0`, `root -1` or `root i`, every
//! vertex has one, and that of the root is 0, -1 or its own number.

use std::sync::Arc;

use rand::RngExt;

use super::modifier::Modifier;
use crate::description::constructs::graph::draw::edges;
use crate::description::constructs::graph::properties::{Components, Properties};
use crate::description::constructs::prelude::*;
use crate::description::syntax::token::{expected, keyword};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Root {
    First,
    Marked(i64),
    OwnParent,
}

pub fn parse(_: &str, input: &mut Input) -> Checked<Arc<dyn Modifier>> {
    Ok(Arc::new(match keyword(input, "root") {
        false => Root::First,
        true if keyword(input, "0") => Root::Marked(0),
        true if keyword(input, "-1") => Root::Marked(-1),
        true if keyword(input, "i") => Root::OwnParent,
        true => return Err(expected(input, "`0`, `-1` or `i`")),
    }))
}

/// How the elements of one row name the vertices, which are numbered from 0 here.
struct Numbering {
    root: Root,
    vertices: usize,
    /// The number of the first vertex in the input. The last one has the upper bound of the row.
    base: i64,
    /// How many vertices come before that of the first element.
    skipped: usize,
}

impl Numbering {
    fn new(root: Root, known: &Values, field: &Field, row: &[i64]) -> Self {
        let skipped = usize::from(root == Root::First);
        let vertices = row.len() + skipped;
        let base = known.bounds(field).1.saturating_sub(vertices as i64 - 1);
        Self {
            root,
            vertices,
            base,
            skipped,
        }
    }

    fn label(&self, vertex: usize) -> i64 {
        self.base.saturating_add(vertex as i64)
    }

    /// The element of a vertex that is the root.
    fn mark(&self, vertex: usize) -> Option<i64> {
        match self.root {
            Root::First => None,
            Root::Marked(mark) => Some(mark),
            Root::OwnParent => Some(self.label(vertex)),
        }
    }

    fn find_root(&self, row: &[i64]) -> Option<usize> {
        match self.root {
            Root::First => Some(0),
            _ => (0..row.len()).find(|&vertex| self.mark(vertex) == Some(row[vertex])),
        }
    }

    /// The vertices whose parent is no vertex, or closes a cycle.
    fn detached(&self, root: usize, row: &[i64]) -> Vec<usize> {
        let mut components = Components::new(self.vertices);
        let mut attach = |vertex: usize| {
            let parent =
                usize::try_from(row[vertex - self.skipped].checked_sub(self.base)?).ok()?;
            let is_new =
                parent < self.vertices && components.leader(parent) != components.leader(vertex);
            is_new.then(|| components.merge(vertex, parent))
        };
        let others = (0..self.vertices).filter(|&vertex| vertex != root);
        others.filter(|&vertex| attach(vertex).is_none()).collect()
    }
}

impl Modifier for Root {
    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        let is_row = field.lengths.len() == 1 && field.notation == Notation::Integer;
        let has_mark = !matches!(*self, Self::Marked(mark) if !field.may_be(mark.into()));
        if !is_row
            || !has_mark
            || field.modifiers.count > 1
            || field.bounds_vary()
            || !field.members.is_empty()
        {
            let message = "`parents` stands alone, after a row whose range has every vertex and the root's mark";
            let hint = "write `p[n-1] in 1..n parents`, or `p[n] in 0..n parents root 0`";
            return fail_with(&field.span, message, hint);
        }
        field.modifiers.is_parents = true;
        Ok(())
    }

    fn violation(&self, known: &Values, field: &Field, row: &[i64]) -> Option<String> {
        let numbering = Numbering::new(*self, known, field, row);
        let Some(root) = numbering.find_root(row) else {
            return Some("be a tree, but has no root".into());
        };
        let vertex = numbering.label(*numbering.detached(root, row).first()?);
        Some(format!(
            "be a tree, but has no path from {vertex} to the root {}",
            numbering.label(root)
        ))
    }

    fn draw(&self, drawer: &mut Drawer, _: Pattern, field: &Field, row: &mut [i64]) -> DrawResult {
        let numbering = Numbering::new(*self, &drawer.values, field, row);
        let Numbering {
            vertices, skipped, ..
        } = numbering;
        let tree = vertices
            .checked_sub(1)
            .and_then(|count| edges(drawer, Properties::ROOTED_TREE, vertices, count));
        let tree = tree.ok_or("the rule that a tree needs a vertex")?;
        let root = if *self == Self::First {
            0
        } else {
            drawer.rng.random_range(0..vertices)
        };
        let turned = |vertex: usize| (vertex + root) % vertices;
        for (parent, child) in tree {
            row[turned(child) - skipped] = numbering.label(turned(parent));
        }
        if let Some(mark) = numbering.mark(root) {
            row[root] = mark;
        }
        Ok(())
    }

    fn repair(&self, known: &Values, field: &Field, row: &mut [i64]) {
        let numbering = Numbering::new(*self, known, field, row);
        let root = numbering.find_root(row).unwrap_or(0);
        if let (Some(mark), Some(element)) = (numbering.mark(root), row.get_mut(root)) {
            *element = mark;
        }
        for vertex in numbering.detached(root, row) {
            row[vertex - numbering.skipped] = numbering.label(root);
        }
    }
}
