//! The reads of an input, as the passes see them: a list for each size, and a column for each other
//! site. An edit makes a draft, and the validator turns that into a valid input.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::driver::Driver;
use super::removal::{Draft, Removal, Renumbering};
use super::validator::Trace;
use super::wire::{Call, Kind as ReadKind, SiteId};
use crate::input::{Column, Edits, Effect, Input, Kind, List, NewValue, Pass, Slot};

/// Each edit costs a run of the validator, so only this many sizes lose items at a time.
const MAX_LISTS: usize = 32;
const MAX_EDITS: usize = 256;
/// A number with fewer values than this is a choice, such as the type of a query.
const CHOICES: u64 = 4;
/// In a column of letters, this is added to a byte that the site would not draw.
const OTHER_BYTE: i64 = 256;

pub struct Structured {
    driver: Arc<Driver>,
    trace: Arc<Trace>,
    columns: Vec<SiteColumn>,
    /// The indices of the reads of sizes.
    sizes: Vec<usize>,
}

struct SiteColumn {
    call: Call,
    kind: Kind,
    /// The indices of its reads.
    reads: Vec<usize>,
    values: Vec<i64>,
}

impl Structured {
    /// `None` if the validator does not accept the text.
    pub fn new(driver: &Arc<Driver>, text: &[u8]) -> Option<Self> {
        let (trace, model) = (driver.read(text)?, &driver.model);
        let mut by_site: BTreeMap<SiteId, Vec<usize>> = BTreeMap::new();
        for (index, read) in trace.reads.iter().enumerate() {
            by_site.entry(read.site()).or_default().push(index);
        }
        let (mut columns, mut sizes) = (Vec::new(), Vec::new());
        for (id, reads) in by_site {
            let site = model.sites.get(id);
            let described = trace.calls.iter().find(|(other, _)| *other == id);
            let call = site.map(|it| &it.call).or(described.map(|(_, it)| it))?;
            let is_size = site.is_some() && model.is_size(id);
            match call.kind {
                ReadKind::Loop => sizes.push(reads[0]),
                _ if is_size => sizes.extend(&reads),
                _ => {}
            }
            let first = trace.reads[reads[0]];
            let kind = match call.kind {
                ReadKind::Loop => continue,
                ReadKind::Integer if is_size && model.is_count(id) => continue,
                kind if kind.is_text() => Kind::Label,
                _ if is_size || site.is_some() && model.is_index(id) => Kind::Position,
                _ if first.high.abs_diff(first.low) < CHOICES => Kind::Position,
                _ => Kind::Quantity,
            };
            let all = reads.iter().map(|&index| trace.reads[index]);
            let values = match call.kind.is_text() {
                true => all
                    .flat_map(|read| letters(call, &trace.text[read.span()]))
                    .collect(),
                false => all.map(|read| read.value).collect(),
            };
            columns.push(SiteColumn {
                call: call.clone(),
                kind,
                reads,
                values,
            });
        }
        let is_loop = |index: usize| trace.reads[index].len == 0;
        sizes.retain(|&it| is_loop(it) || trace.reads[it].value > trace.reads[it].low.max(0));
        sizes.sort_unstable();
        sizes.truncate(MAX_LISTS);
        Some(Self {
            driver: Arc::clone(driver),
            trace,
            columns,
            sizes,
        })
    }

    fn removal(&self, size: usize) -> Removal<'_> {
        Removal::new(&self.driver.model, &self.trace, size)
    }

    fn replay(&self, draft: Draft<'_>) -> Option<Vec<u8>> {
        let draft = Some(draft.render()).filter(|draft| *draft != self.trace.text)?;
        self.driver.replay(draft)
    }

    /// For a count whose items are not found, such as the side of a triangle.
    fn lower_counts(&self) -> Edits<'_> {
        let lowered = |&index: &usize| {
            let read = self.trace.reads[index];
            [read.low.max(1), read.value / 2, read.value - 1].map(|value| (index, value))
        };
        let is_integer = |index: &&usize| self.removal(**index).kind() == ReadKind::Integer;
        let edits = self.sizes.iter().filter(is_integer).flat_map(lowered);
        Edits::new(edits.collect(), |&(index, value)| {
            let mut draft = Draft::new(&self.trace);
            draft.replace(index, value.to_string().into());
            self.replay(draft)
        })
    }

    fn remove_unused(&self) -> Edits<'_> {
        Edits::new(self.sizes.clone(), |&size| {
            self.replay(self.removal(size).without_unused()?)
        })
    }
}

fn letters<'a>(call: &'a Call, word: &'a [u8]) -> impl Iterator<Item = i64> + 'a {
    word.iter().map(|&byte| {
        let index = call.letters.iter().position(|&letter| letter == byte);
        index.map_or(OTHER_BYTE + i64::from(byte), |index| index as i64)
    })
}

fn with_point(units: i64, decimals: u32) -> String {
    let (sign, decimals) = (if units < 0 { "-" } else { "" }, decimals as usize);
    let digits = format!("{:0width$}", units.unsigned_abs(), width = decimals + 1);
    match digits.split_at(digits.len() - decimals) {
        (whole, "") => format!("{sign}{whole}"),
        (whole, fraction) => format!("{sign}{whole}.{fraction}"),
    }
}

impl Input for Structured {
    fn lists(&self) -> Vec<List<'_>> {
        let mut lists = Vec::new();
        for &size in &self.sizes {
            let removal = self.removal(size);
            let (len, min_len) = (removal.len(), removal.min_len());
            for renumbering in removal.renumberings() {
                let edges = usize::from(renumbering == Renumbering::Contract);
                lists.push(List {
                    len: len.saturating_sub(edges),
                    min_len: min_len.saturating_sub(edges),
                    max_edits: MAX_EDITS,
                    rank: removal.depth(),
                    remove: Box::new(move |range| {
                        self.replay(self.removal(size).without(range, renumbering)?)
                    }),
                });
            }
        }
        lists
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let columns = self.columns.iter().map(|column| Column {
            kind: column.kind,
            values: (&column.values[..]).into(),
        });
        columns.collect()
    }

    fn rows(&self, column: usize) -> Vec<Range<usize>> {
        let (SiteColumn { call, reads, .. }, trace) = (&self.columns[column], &self.trace);
        let is_text = call.kind.is_text();
        let are_in_row = |&left: &usize, &right: &usize| {
            !is_text && left + 1 == right && !trace.starts_line(right)
        };
        let (mut rows, mut start) = (Vec::new(), 0);
        for row in reads.chunk_by(are_in_row) {
            let len = if is_text {
                trace.reads[row[0]].len as usize
            } else {
                row.len()
            };
            rows.push(start..start + len);
            start += len;
        }
        rows.retain(|row| row.len() > 1);
        rows
    }

    fn spell(&self, column: usize, word: &str) -> Option<Vec<i64>> {
        let call = Some(&self.columns[column].call).filter(|call| call.kind.is_text())?;
        Some(Vec::from_iter(letters(call, word.as_bytes())))
            .filter(|values| values.iter().all(|&value| value < OTHER_BYTE))
    }

    fn with_values(&self, new_value: NewValue<'_>) -> Option<Vec<u8>> {
        let mut draft = Draft::new(&self.trace);
        for (
            column,
            SiteColumn {
                call,
                reads,
                values,
                ..
            },
        ) in self.columns.iter().enumerate()
        {
            let mut slots = values.iter().enumerate();
            // The validator moves a value into its range, which may change with earlier values.
            let mut changed = |low: i64, high: i64| {
                let (index, &value) = slots.next()?;
                let slot = Slot {
                    column,
                    index,
                    value,
                    low,
                    high,
                };
                Some(new_value(slot)).filter(|&new| new != value)
            };
            for &index in reads {
                let read = self.trace.reads[index];
                if call.kind.is_text() {
                    let last = call.letters.len() as i64 - 1;
                    let letter = |&old: &u8| match changed(0, last) {
                        Some(new) if last >= 0 => call.letters[new.clamp(0, last) as usize],
                        _ => old,
                    };
                    draft.replace(
                        index,
                        self.trace.text[read.span()].iter().map(letter).collect(),
                    );
                } else if let Some(new) = changed(read.low, read.high) {
                    draft.replace(index, with_point(new, call.decimals).into());
                }
            }
        }
        self.replay(draft)
    }

    fn max_edits(&self) -> usize {
        MAX_EDITS
    }

    fn own_passes(&self) -> Vec<Pass<'_>> {
        vec![
            Pass::new("remove unused indices", Effect::RemovesMost, || {
                self.remove_unused()
            }),
            Pass::new("lower counts", Effect::Simplifies, || self.lower_counts()),
        ]
    }
}
