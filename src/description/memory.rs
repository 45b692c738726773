//! The contents of the variables while an input is walked: running values, sets and maps.
//!
//! A round that fails is taken back, so each change can be undone.

use std::collections::HashMap;

use super::expr::VariableId;

/// A number, a pair or the letters of a word.
pub type Key = Vec<i64>;

/// A running value is a table that has only its number.
#[derive(Default)]
struct Table {
    /// The running value, or the sum of the entries.
    number: i64,
    /// The keys whose entry is not 0. They are listed so that a random one can be drawn.
    keys: Vec<Key>,
    /// The place of each key in that list, and its entry.
    entries: HashMap<Key, (usize, i64)>,
    /// For components: the parent of each vertex that has one, and the height of each tree. Paths are
    /// not compressed, so a join is easy to undo.
    parents: HashMap<i64, i64>,
    heights: HashMap<i64, u8>,
}

impl Table {
    fn leader(&self, mut vertex: i64) -> i64 {
        while let Some(&parent) = self.parents.get(&vertex) {
            vertex = parent;
        }
        vertex
    }

    /// Returns the old entry.
    fn set(&mut self, key: &Key, new: i64) -> i64 {
        let old = match self.entries.get_mut(key) {
            Some((_, entry)) if new != 0 => std::mem::replace(entry, new),
            Some(&mut (place, old)) => {
                self.keys.swap_remove(place);
                if let Some(moved) = self
                    .keys
                    .get(place)
                    .and_then(|key| self.entries.get_mut(key))
                {
                    moved.0 = place;
                }
                self.entries.remove(key);
                old
            }
            None if new == 0 => 0,
            None => {
                self.entries.insert(key.clone(), (self.keys.len(), new));
                self.keys.push(key.clone());
                0
            }
        };
        self.number = self.number.wrapping_add(new).wrapping_sub(old);
        old
    }
}

/// What a variable held before a change.
enum Old {
    Number(i64),
    Entry(Key, i64),
    /// This vertex had no parent. Heights are only a guide, so they are not taken back.
    Leader(i64),
    Table(Box<Table>),
}

pub struct Memory {
    tables: Vec<Table>,
    /// The changes since the first saved point.
    changes: Vec<(VariableId, Old)>,
    /// For each saved point, the number of changes before it.
    saved: Vec<usize>,
}

impl Memory {
    pub fn new(variables: usize) -> Self {
        Self {
            tables: (0..variables).map(|_| Table::default()).collect(),
            changes: Vec::new(),
            saved: Vec::new(),
        }
    }

    pub fn number(&self, id: VariableId) -> i64 {
        self.tables[id].number
    }

    pub fn entry(&self, id: VariableId, key: &Key) -> i64 {
        self.tables[id]
            .entries
            .get(key)
            .map_or(0, |&(_, entry)| entry)
    }

    /// Oldest first, except that the newest key takes the place of one that is removed.
    pub fn keys(&self, id: VariableId) -> &[Key] {
        &self.tables[id].keys
    }

    /// `None` unless the key is a pair.
    pub fn connects(&self, id: VariableId, key: &Key) -> Option<bool> {
        let &[one, other] = &key[..] else { return None };
        Some(self.tables[id].leader(one) == self.tables[id].leader(other))
    }

    /// Adds an edge to components. It becomes a key only if it joins two of them.
    pub fn join(&mut self, id: VariableId, key: Key) {
        if self.connects(id, &key) != Some(false) {
            return;
        }
        let table = &mut self.tables[id];
        let [one, other] = [key[0], key[1]].map(|vertex| {
            let leader = table.leader(vertex);
            (table.heights.get(&leader).copied().unwrap_or(0), leader)
        });
        let (lower, higher) = (one.min(other), one.max(other));
        table.parents.insert(lower.1, higher.1);
        table
            .heights
            .insert(higher.1, higher.0.max(lower.0.saturating_add(1)));
        self.record(id, Old::Leader(lower.1));
        self.set_entry(id, key, 1);
    }

    pub fn set_number(&mut self, id: VariableId, number: i64) {
        let old = std::mem::replace(&mut self.tables[id].number, number);
        self.record(id, Old::Number(old));
    }

    pub fn set_entry(&mut self, id: VariableId, key: Key, entry: i64) {
        let old = self.tables[id].set(&key, entry);
        self.record(id, Old::Entry(key, old));
    }

    pub fn clear(&mut self, id: VariableId) {
        let old = std::mem::take(&mut self.tables[id]);
        self.record(id, Old::Table(Box::new(old)));
    }

    fn record(&mut self, id: VariableId, old: Old) {
        if !self.saved.is_empty() {
            self.changes.push((id, old));
        }
    }

    #[inline]
    pub fn save(&mut self) {
        if !self.tables.is_empty() {
            self.saved.push(self.changes.len());
        }
    }

    /// Returns to the last saved point, which stays saved.
    #[inline]
    pub fn restore(&mut self) {
        let Some(&kept) = self.saved.last() else {
            return;
        };
        for (id, old) in self.changes.drain(kept..).rev() {
            match old {
                Old::Number(number) => self.tables[id].number = number,
                Old::Entry(key, entry) => _ = self.tables[id].set(&key, entry),
                Old::Leader(vertex) => _ = self.tables[id].parents.remove(&vertex),
                Old::Table(table) => self.tables[id] = *table,
            }
        }
    }

    #[inline]
    pub fn release(&mut self) {
        if self.saved.pop().is_some() && self.saved.is_empty() {
            self.changes.clear();
        }
    }
}
