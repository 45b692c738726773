//! What has been learned about a validator.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::validator::Trace;
use super::wire::{
    AfterFailure, Call, Direction, Kind, Mode, Order, Request, SiteId, SitePlan, Term, Trick, Way,
};
use crate::description::UNCOUNTED_SIZES;
use crate::model::text;

/// A size that may be larger than this has no real limit in its call.
pub const MAX_SIZE: i64 = 20_000_000;
/// The limit of a size for which none is found.
const USUAL_LIMIT: i64 = 1000;
/// With a larger bound, the values below it are amounts and not indices.
const MAX_INDEX: i64 = 2_000_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Model {
    pub sites: Vec<Site>,
    pub lessons: Vec<Lesson>,
    /// The numbers in the validator's source.
    pub numbers: Vec<i64>,
    /// The work that a small input may take.
    pub small_work: u64,
    /// Whether the validator has hung when it went on after a broken rule.
    pub hangs_after_failure: bool,
    /// One call reads both a count and its items, so it must be in a function of its own.
    pub tells_callers_apart: bool,
    /// Some valid inputs, to start from if drawing fails. There is at least one.
    pub known: Vec<Vec<u8>>,
    /// Whether the user has given some of them.
    pub has_samples: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Site {
    pub call: Call,
    /// The widest range that it was seen to allow.
    pub low: i64,
    pub high: i64,
    /// Whether its upper bound was seen to change.
    pub has_moving_bound: bool,
    /// The sizes that make it read more often, the outermost first.
    pub loops: Vec<SiteId>,
    /// The size that its upper bound rises with.
    pub follows: Option<SiteId>,
    /// The site that reads just before it on the same line.
    pub before: Option<SiteId>,
    pub per_block: Term,
    pub per_line: Term,
    /// What a rule allows, for a size that its call does not limit.
    pub found_limit: Option<i64>,
}

/// The tricks that together make one rule hold.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lesson {
    pub tricks: Vec<(SiteId, Trick)>,
    /// Some valid inputs do not follow it.
    pub is_optional: bool,
}

impl Lesson {
    pub fn is_ending(&self) -> bool {
        matches!(self.tricks[..], [(_, Trick::Ending { .. })])
    }

    /// Whether it fixes or bounds values, or sizes. That is only acceptable if the rule does so too.
    pub fn is_narrow(&self, model: &Model) -> bool {
        self.tricks.iter().any(|(site, trick)| match trick {
            Trick::AtMost(term) if self.tricks.contains(&(*site, Trick::AtLeast(term.clone()))) => {
                true
            }
            Trick::AtLeast(term) | Trick::AtMost(term) => {
                term.factors.is_empty() || model.is_size(*site) && matches!(trick, Trick::AtMost(_))
            }
            Trick::Total { .. } | Trick::Member(_) => true,
            _ => false,
        })
    }

    /// Whether it is about the form of the text. Drawing again would seldom get that right.
    pub fn is_about_form(&self, model: &Model) -> bool {
        self.tricks.iter().any(|(site, trick)| match trick {
            Trick::Distinct | Trick::PerLine | Trick::PerInput => false,
            Trick::Ending { .. } => true,
            _ => !model.sites[*site].call.kind.is_number(),
        })
    }
}

impl Site {
    pub fn new(call: Call) -> Self {
        Self {
            call,
            low: i64::MAX,
            high: i64::MIN,
            has_moving_bound: false,
            loops: Vec::new(),
            follows: None,
            before: None,
            per_block: Term::constant(1),
            per_line: Term::constant(1),
            found_limit: None,
        }
    }

    pub fn is_repeated(&self) -> bool {
        !self.loops.is_empty() || self.per_block != Term::constant(1)
    }

    /// Its name in a message.
    pub fn title(&self) -> String {
        match (self.call.kind, text::quote(&self.call.name, 40)) {
            (Kind::Loop, _) => "the rounds of a loop".to_owned(),
            (_, name) if name.is_empty() => format!("the value of line {}", self.call.line),
            (Kind::Word | Kind::Line, name) => format!("the length of {name}"),
            (_, name) => name,
        }
    }
}

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).unwrap_or_default()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// Adds the sites and the bounds that a traced run has shown.
    pub fn observe(&mut self, trace: &Trace) {
        for (id, call) in &trace.calls {
            if *id == self.sites.len() {
                self.sites.push(Site::new(call.clone()));
            }
        }
        for (index, read) in trace.reads.iter().enumerate() {
            let Some(site) = self.sites.get_mut(read.site()) else {
                continue;
            };
            site.has_moving_bound |= site.low <= site.high && read.high != site.high;
            (site.low, site.high) = (site.low.min(read.low), site.high.max(read.high));
            if site.before.is_none() && !trace.starts_line(index) {
                site.before = Some(trace.reads[index - 1].site()).filter(|&it| it < read.site());
            }
        }
    }

    pub fn ids(&self) -> std::ops::Range<SiteId> {
        0..self.sites.len()
    }

    pub fn tricks_of(&self, id: SiteId) -> impl Iterator<Item = &Trick> + Clone {
        let tricks = self.lessons.iter().flat_map(|lesson| &lesson.tricks);
        tricks.filter_map(move |(site, trick)| (*site == id).then_some(trick))
    }

    /// The other site whose value is the length of this word.
    pub fn length_of(&self, id: SiteId) -> Option<SiteId> {
        let (site, mut tricks) = (&self.sites[id], self.tricks_of(id));
        let all = tricks.clone();
        let tied = tricks.find_map(|trick| match trick {
            Trick::AtMost(term) if all.clone().any(|it| *it == Trick::AtLeast(term.clone())) => {
                term.factors.first().copied()
            }
            _ => None,
        });
        let length = tied.or(site.follows);
        length.filter(|&other| other != id && site.call.kind.is_text())
    }

    /// Whether its value says how many values or letters follow.
    pub fn is_count(&self, id: SiteId) -> bool {
        let counts = |other: SiteId| self.sites[other].loops.contains(&id);
        (self.ids()).any(|other| counts(other) || self.length_of(other) == Some(id))
    }

    /// Whether its value is the upper bound of repeated indices, as the number of vertices is.
    pub fn is_bound(&self, id: SiteId) -> bool {
        let site = &self.sites[id];
        let mut followers = self.sites.iter().filter(|it| it.follows == Some(id));
        site.high <= MAX_INDEX && site.follows.is_none() && followers.any(Site::is_repeated)
    }

    pub fn is_size(&self, id: SiteId) -> bool {
        let site = &self.sites[id];
        match site.call.kind {
            Kind::Integer => self.is_count(id) || self.is_bound(id),
            Kind::Word | Kind::Line => {
                site.low < site.high && (site.follows.is_some() || self.length_of(id).is_none())
            }
            Kind::Loop => true,
            Kind::Real | Kind::Letter => false,
        }
    }

    /// The pairs of these two sites start with the edges of a tree.
    pub fn tree(&self, first: SiteId, second: SiteId, direction: Direction) -> Trick {
        let lacks_last = self.sites[first].high.checked_add(1) == Some(self.sites[second].high);
        Trick::Tree {
            second,
            direction,
            lacks_last,
        }
    }

    /// Whether it is an index, such as a vertex or the end of a range.
    pub fn is_index(&self, id: SiteId) -> bool {
        let site = &self.sites[id];
        let follows_size = site.follows.is_some_and(|size| self.is_size(size));
        site.call.kind == Kind::Integer && follows_size && !self.is_size(id)
    }

    /// The sizes whose product is about the number of its values, or of its letters.
    pub fn dimensions(&self, id: SiteId) -> Vec<SiteId> {
        let site = &self.sites[id];
        let length = (site.call.kind.is_text()).then(|| self.length_of(id).unwrap_or(id));
        site.loops.iter().copied().chain(length).collect()
    }

    /// The largest value of a size, if the validator states one.
    pub fn stated_limit(&self, id: SiteId) -> Option<i64> {
        let site = &self.sites[id];
        let by_tricks = self.tricks_of(id).filter_map(|trick| match trick {
            Trick::AtMost(term) if term.factors.is_empty() => Some(term.plus),
            _ => None,
        });
        let by_call = Some(site.high).filter(|&high| high <= MAX_SIZE);
        by_tricks.chain(by_call).chain(site.found_limit).min()
    }

    pub fn limit(&self, id: SiteId) -> i64 {
        let site = &self.sites[id];
        // Its bound may have been seen only while the other size was small.
        let followed = site
            .follows
            .filter(|&other| other < id && self.is_size(other));
        let limit = self.stated_limit(id).unwrap_or(USUAL_LIMIT.max(site.low));
        followed.map_or(limit, |other| limit.max(self.limit(other)))
    }

    /// The values of `--n`.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        let limits = self.ids().filter(|&id| self.is_size(id));
        match limits.map(|id| self.limit(id)).max() {
            Some(limit) if limit > 1 => 1..=limit as usize,
            _ => UNCOUNTED_SIZES,
        }
    }

    /// A request with uniform values, no sizes and no tricks.
    pub fn request(&self, mode: Mode, draft: Vec<u8>) -> Request {
        let plan = |site: &Site| SitePlan {
            key: site.call.key,
            way: Way::UNIFORM,
            size: None,
            block: site.loops.last().copied(),
            per_block: site.per_block.clone(),
            per_line: site.per_line.clone(),
            tricks: Vec::new(),
        };
        Request {
            mode,
            seed: 0,
            round: 0,
            max_work: self.small_work.max(4 * draft.len() as u64),
            after_failure: AfterFailure::Stop,
            is_traced: true,
            tells_callers_apart: self.tells_callers_apart,
            numbers: self.numbers.clone(),
            parents: Vec::new(),
            order: Order::Shuffled,
            sites: self.sites.iter().map(plan).collect(),
            draft,
        }
    }

    /// Gives a request the tricks of the `wanted` lessons, in place of those that it has.
    pub fn teach(&self, request: &mut Request, mut wanted: impl FnMut(&Lesson) -> bool) {
        (request.sites.iter_mut()).for_each(|site| site.tricks.clear());
        for lesson in self.lessons.iter().filter(|lesson| wanted(lesson)) {
            for (site, trick) in &lesson.tricks {
                request.sites[*site].tricks.push(trick.clone());
            }
        }
    }
}
