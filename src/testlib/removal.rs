//! Removes some of the items that one size counts: their reads, their letters, and their indices.

use std::collections::HashSet;
use std::ops::Range;

use super::model::Model;
use super::validator::Trace;
use super::wire::{Kind, Read, SiteId};
use crate::description::Components;

/// An input in which some reads are changed or left out.
pub struct Draft<'a> {
    trace: &'a Trace,
    changes: Vec<Change>,
}

#[derive(Clone)]
enum Change {
    Keep,
    Drop,
    Replace(Vec<u8>),
}

impl<'a> Draft<'a> {
    pub fn new(trace: &'a Trace) -> Self {
        let changes = vec![Change::Keep; trace.reads.len()];
        Self { trace, changes }
    }

    pub fn replace(&mut self, read: usize, text: Vec<u8>) {
        if !matches!(self.changes[read], Change::Drop) {
            self.changes[read] = Change::Replace(text);
        }
    }

    fn drop_reads(&mut self, reads: Range<usize>) {
        self.changes[reads].fill(Change::Drop);
    }

    /// A line that loses all of its reads is left out.
    pub fn render(&self) -> Vec<u8> {
        let (text, mut draft) = (&self.trace.text, Vec::new());
        // What stood before the dropped reads at the start of a line.
        let (mut end, mut line_break) = (0, None);
        for (read, change) in self.trace.reads.iter().zip(&self.changes) {
            let gap = &text[end.min(read.span().start)..read.span().start];
            if end == 0 || gap.contains(&b'\n') {
                line_break = Some(line_break.filter(|_| draft.is_empty()).unwrap_or(gap));
            }
            end = read.span().end;
            let word = match change {
                Change::Drop => continue,
                Change::Keep => &text[read.span()],
                Change::Replace(word) => word,
            };
            draft.extend(line_break.take().unwrap_or(gap).iter().chain(word));
        }
        draft.extend(&text[end..]);
        draft
    }
}

/// What becomes of the indices that refer to the items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renumbering {
    /// Those after a removed item move down.
    Shift,
    /// The items are indices themselves, as in a permutation. Those above their values move down.
    ByValue,
    /// The range is one of a tree's edges. The two ends of each become one vertex.
    Contract,
}

/// The reads of one loop. Each round starts with a read of the same site, its *head*.
struct Loop {
    heads: Vec<usize>,
    end: usize,
}

impl Loop {
    fn round(&self, number: usize) -> Range<usize> {
        self.heads[number]..self.heads.get(number + 1).copied().unwrap_or(self.end)
    }
}

/// Which items go: of loops with a round for each, and of loops with one round less.
struct Gone {
    items: Vec<bool>,
    gaps: Vec<bool>,
}

impl Gone {
    fn of(items: Vec<bool>) -> Self {
        // The first item that stays has nothing before it.
        let first = items.iter().position(|is_gone| !is_gone).unwrap_or(0);
        let gaps = (items.iter().enumerate()).filter_map(|(at, &it)| (at != first).then_some(it));
        let gaps = gaps.collect();
        Self { items, gaps }
    }

    /// For a loop of this many rounds. `None` if that does not fit the size.
    fn among(&self, rounds: usize) -> Option<&[bool]> {
        match rounds.checked_sub(self.items.len()) {
            Some(0 | 1) => Some(&self.items),
            None if rounds == self.gaps.len() => Some(&self.gaps),
            _ => None,
        }
    }
}

/// For each item, its index once the others are gone. One that is gone gets that of its neighbour.
fn shifted(gone: &[bool]) -> Vec<usize> {
    let mut kept = 0_usize;
    let new_index = |&is_gone: &bool| {
        kept += usize::from(!is_gone);
        kept.saturating_sub(1)
    };
    gone.iter().map(new_index).collect()
}

pub struct Removal<'a> {
    model: &'a Model,
    trace: &'a Trace,
    /// The index of the size's read.
    at: usize,
    size: Read,
}

impl<'a> Removal<'a> {
    pub fn new(model: &'a Model, trace: &'a Trace, at: usize) -> Self {
        let size = trace.reads[at];
        Self {
            model,
            trace,
            at,
            size,
        }
    }

    /// A site that the model does not know is a size only if it is a loop.
    pub fn kind(&self) -> Kind {
        (self.model.sites.get(self.size.site())).map_or(Kind::Loop, |site| site.call.kind)
    }

    /// How many loops are around it.
    pub fn depth(&self) -> u8 {
        (self.model.sites.get(self.size.site())).map_or(0, |site| site.loops.len() as u8)
    }

    pub fn len(&self) -> usize {
        match self.kind() {
            Kind::Loop => self.own_reads().count() - 1,
            _ => self.size.value.clamp(0, super::model::MAX_SIZE) as usize,
        }
    }

    pub fn min_len(&self) -> usize {
        self.size.low.max(0) as usize
    }

    fn own_reads(&self) -> impl Iterator<Item = usize> {
        (0..self.trace.reads.len()).filter(|&it| self.trace.reads[it].site == self.size.site)
    }

    /// The indices of the reads that this value of the size holds for.
    fn scope(&self) -> Range<usize> {
        self.at + 1..self.at + 1 + self.trace.after(self.at).len()
    }

    fn is_counted(&self, site: SiteId) -> bool {
        (self.model.sites.get(site)).is_some_and(|site| site.loops.contains(&self.size.site()))
    }

    fn refers(&self, site: SiteId) -> bool {
        let follows = |it: &super::model::Site| it.follows == Some(self.size.site());
        (self.model.sites.get(site)).is_some_and(|it| follows(it) && it.call.kind == Kind::Integer)
    }

    /// The item that a read refers to. The last item has the largest index that is allowed.
    fn item_of(&self, read: &Read) -> Option<usize> {
        let from_end = usize::try_from(read.high.checked_sub(read.value)?).ok()?;
        self.len()
            .checked_sub(from_end + 1)
            .filter(|_| self.refers(read.site()))
    }

    pub fn renumberings(&self) -> Vec<Renumbering> {
        let ids = self.model.ids();
        let own = Vec::from_iter(ids.filter(|&id| self.refers(id) && self.is_counted(id)));
        let mut all = vec![Renumbering::Shift];
        match own[..] {
            [] => {}
            [first, second, ..] if self.model.first_of_pair(second) == Some(first) => {
                all.insert(0, Renumbering::Contract);
            }
            _ => all.push(Renumbering::ByValue),
        }
        all
    }

    fn loops(&self) -> Vec<Loop> {
        let (reads, scope) = (&self.trace.reads, self.scope());
        let (mut loops, mut start) = (Vec::new(), scope.start);
        while let Some(first) = (start..scope.end).find(|&it| self.is_counted(reads[it].site())) {
            let counted = (first..scope.end).take_while(|&it| self.is_counted(reads[it].site()));
            let counted = first..first + counted.count();
            let heads = counted
                .clone()
                .filter(|&it| reads[it].site == reads[first].site);
            let heads = Vec::from_iter(heads);
            let last = heads[heads.len() - 1];
            let mut body = HashSet::<SiteId>::from_iter(reads[first..=last].iter().map(Read::site));
            // The last round may have a branch that the others lack.
            let goes_on = |&index: &usize| {
                let site = reads[index].site();
                let is_inner = self.model.sites[site]
                    .loops
                    .iter()
                    .any(|it| body.contains(it));
                let belongs = body.contains(&site) || is_inner || !self.trace.starts_line(index);
                body.insert(site);
                belongs
            };
            start = last + 1 + (last + 1..counted.end).take_while(goes_on).count();
            loops.push(Loop { heads, end: start });
        }
        loops
    }

    pub fn without(&self, range: Range<usize>, renumbering: Renumbering) -> Option<Draft<'a>> {
        if self.kind() == Kind::Loop {
            let (starts, mut draft) = (Vec::from_iter(self.own_reads()), Draft::new(self.trace));
            draft.drop_reads(starts[range.start]..starts[range.end]);
            return Some(draft);
        }
        let chosen = |len: usize| Vec::from_iter((0..len).map(|item| range.contains(&item)));
        let own = (self.trace.after(self.at).iter()).filter(|read| self.is_counted(read.site()));
        let own = own
            .filter(|read| self.refers(read.site()))
            .map(|read| self.item_of(read));
        let (gone, indices) = match renumbering {
            Renumbering::Shift => (Gone::of(chosen(self.len())), shifted(&chosen(self.len()))),
            Renumbering::ByValue => {
                let mut values = vec![false; self.len()];
                (own.take(range.end).skip(range.start).flatten()).for_each(|it| values[it] = true);
                (Gone::of(chosen(self.len())), shifted(&values))
            }
            Renumbering::Contract => {
                let ends = own.skip(2 * range.start).take(2 * range.len());
                let roots = self.roots(&ends.collect::<Option<Vec<usize>>>()?);
                let items = Vec::from_iter(roots.iter().enumerate().map(|(it, &root)| it != root));
                let indices = shifted(&items);
                let indices = roots.iter().map(|&root| indices[root]).collect();
                let gaps = chosen(self.len() - 1);
                (Gone { items, gaps }, indices)
            }
        };
        Some(self.draft(&gone, &indices))
    }

    /// For each vertex, the least one that these edges join it to.
    fn roots(&self, ends: &[usize]) -> Vec<usize> {
        let mut components = Components::new(self.len());
        for edge in ends.chunks_exact(2) {
            let [one, other] = [edge[0], edge[1]].map(|vertex| components.leader(vertex));
            components.merge(one.max(other), one.min(other));
        }
        Vec::from_iter((0..self.len()).map(|vertex| components.leader(vertex)))
    }

    /// Without the items that no index refers to. The first and the last often have a role, and stay.
    pub fn without_unused(&self) -> Option<Draft<'a>> {
        let used = (self.trace.after(self.at).iter()).filter_map(|read| self.item_of(read));
        let used = Some(Vec::from_iter(used)).filter(|used| !used.is_empty())?;
        let mut gone = vec![true; self.len()];
        for item in used.into_iter().chain([0, self.len() - 1]) {
            gone[item] = false;
        }
        let indices = shifted(&gone);
        Some(self.draft(&Gone::of(gone), &indices))
    }

    fn draft(&self, gone: &Gone, indices: &[usize]) -> Draft<'a> {
        let (reads, mut draft) = (&self.trace.reads, Draft::new(self.trace));
        let id = self.size.site();
        for rounds in self.loops() {
            self.drop_rounds(&rounds, gone, &mut draft);
        }
        let is_tied = Vec::from_iter(
            self.model
                .ids()
                .map(|it| self.model.length_of(it) == Some(id)),
        );
        let is_index = Vec::from_iter(self.model.ids().map(|it| self.model.is_index(it)));
        let own_word = self.kind().is_text().then_some(self.at);
        for index in own_word.into_iter().chain(self.scope()) {
            let read = &reads[index];
            if index == self.at || is_tied.get(read.site()) == Some(&true) {
                let word = &self.trace.text[read.span()];
                let gone = gone.among(word.len()).unwrap_or_default();
                let kept = (0..word.len()).filter(|&at| gone.get(at) != Some(&true));
                draft.replace(index, kept.map(|at| word[at]).collect());
            } else if let Some(item) = self.item_of(read).filter(|_| is_index[read.site()]) {
                let value = read.value - (item - indices[item].min(item)) as i64;
                draft.replace(index, value.to_string().into());
            }
        }
        if own_word.is_none() {
            let left = gone.items.iter().filter(|is_gone| !**is_gone).count();
            draft.replace(self.at, left.to_string().into());
        }
        draft
    }

    /// In a table, the size may count the rows, the values of each row, or both.
    fn drop_rounds(&self, rounds: &Loop, gone: &Gone, draft: &mut Draft<'_>) {
        let head = &self.model.sites[self.trace.reads[rounds.heads[0]].site()];
        let (id, len, count) = (self.size.site(), self.len(), rounds.heads.len());
        let numbers = Vec::from_iter(0..count);
        let is_same_line = |_: &usize, &next: &usize| !self.trace.starts_line(rounds.heads[next]);
        let lines = Vec::from_iter(numbers.chunk_by(is_same_line));
        let mut drop_among = |items: Vec<&[usize]>| {
            let gone = gone.among(items.len()).unwrap_or_default();
            for (item, _) in items.iter().zip(gone).filter(|(_, is_gone)| **is_gone) {
                item.iter()
                    .for_each(|&number| draft.drop_reads(rounds.round(number)));
            }
        };
        let counts_columns = head.per_line.factors == [id] && head.per_line.times == 1;
        if counts_columns {
            lines
                .iter()
                .for_each(|line| drop_among(line.chunks(1).collect()));
        }
        match () {
            () if counts_columns && head.per_block.factors != [id, id] => {}
            () if count <= len + 1 && count != 2 * len => drop_among(numbers.chunks(1).collect()),
            () if count.is_multiple_of(len) => drop_among(numbers.chunks(count / len).collect()),
            () => drop_among(lines),
        }
    }
}
