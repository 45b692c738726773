//! Turns a family's style into a request.

use rand::RngExt;

use super::model::Model;
use super::sizes::Sizes;
use super::wire::{
    AfterFailure, Anchor, Direction, Mode, Order, Request, SiteId, Slope, Trick, Way,
};
use crate::description::{Pattern, Place, Rng, SMALL, Sampler, Style, TreeShape, Variation};

/// A large input may have this many bytes and reads.
pub const LARGE_WORK: u64 = 96 << 20;
/// A pattern that the header does not know is sent as a table of at most this many values.
const MAX_TABLE: usize = 1024;
/// A whole number of the periods that a sampler may choose.
const CYCLE: usize = 12;

impl Model {
    /// The request has no tricks yet.
    pub fn plan(&self, style: &Style, n: usize, sizes: &Sizes, rng: &mut Rng) -> Request {
        let mut request = self.request(Mode::Draw, Vec::new());
        let is_strict = n > SMALL && n >= *self.sizes().end();
        let sampler = Sampler::new(rng, n, is_strict);
        let keeps_order = style.tree.keeps_order(rng, is_strict);
        request.order = match (keeps_order, style.tree) {
            (false, _) => Order::Shuffled,
            (true, TreeShape::Backward) => Order::Backward,
            (true, _) => Order::Kept,
        };
        request.seed = rng.random();
        request.is_traced = false;
        request.after_failure = match self.hangs_after_failure {
            true => AfterFailure::Stop,
            false => AfterFailure::StopAtSizes,
        };
        if n > SMALL {
            request.max_work = LARGE_WORK;
        }
        for (id, plan) in request.sites.iter_mut().enumerate() {
            plan.size = sizes.wanted[id];
            plan.way = self.way(id, style, n, &sampler, rng);
        }
        // The header draws a random tree by itself.
        if style.tree != TreeShape::Random && self.ids().any(|id| self.is_index(id)) {
            let parents = (1..=n).map(|vertex| style.tree.parent(rng, vertex, n + 1));
            request.parents = std::iter::once(0).chain(parents).collect();
        }
        request
    }

    /// Two indices may be the ends of an edge even if no rule says so. Then a tree is a good start.
    pub fn add_trees(&self, request: &mut Request, style: &Style, rng: &mut Rng) {
        for second in self.ids().filter(|_| style.tree != TreeShape::Random) {
            let Some(first) = self.first_of_pair(second) else {
                continue;
            };
            let is_free = |id: SiteId| {
                let is_order =
                    |it: &Trick| !matches!(it, Trick::Differs(_) | Trick::DistinctPair { .. });
                !request.sites[id].tricks.iter().any(is_order)
            };
            // Ranges have patterns of their own, and they are read after what they refer to.
            let is_first_pair = (0..first).all(|other| self.first_of_pair(other).is_none());
            let is_likely = is_first_pair
                && self.sites[first]
                    .follows
                    .is_some_and(|it| !self.is_count(it));
            if is_free(first)
                && is_free(second)
                && rng.random_ratio(if is_likely { 7 } else { 2 }, 8)
            {
                let tree = self.tree(first, second, Direction::Any);
                request.sites[first].tricks.push(tree);
            }
        }
    }

    /// The index before this one on its line, if the two belong together.
    pub fn first_of_pair(&self, second: SiteId) -> Option<SiteId> {
        let site = &self.sites[second];
        let is_alike = |&first: &SiteId| self.sites[first].follows == site.follows;
        let first = site.before.filter(is_alike)?;
        (self.is_index(first) && self.is_index(second) && self.first_of_pair(first).is_none())
            .then_some(first)
    }

    fn way(&self, id: SiteId, style: &Style, n: usize, sampler: &Sampler, rng: &mut Rng) -> Way {
        let site = &self.sites[id];
        let (letters, is_text) = (&site.call.letters, site.call.kind.is_text());
        let (low, high) = match site.follows {
            _ if is_text => (0, letters.len().max(1) as i64 - 1),
            Some(_) => (site.low, site.high.max(n as i64)),
            None => (site.low, site.high),
        };
        let (low, width) = (low.min(high), high.abs_diff(low));
        let pattern = match style.variation {
            Variation::Equalities if !is_text && rng.random() => return Way::Varied,
            Variation::Mixed => Pattern::any(rng),
            _ if self.is_index(id) => style.positions,
            _ if style.values.is_order() && !is_text && !site.is_repeated() && n <= SMALL => {
                Pattern::Magnitudes
            }
            _ => style.values,
        };
        let is_second = self.first_of_pair(id).is_some();
        let is_first = self.ids().any(|it| self.first_of_pair(it) == Some(id));
        let is_grid = is_text && site.is_repeated() && letters.starts_with(b".");
        let spread = match rng.random_range(0..3) {
            _ if n > SMALL => 0,
            choice => [0, 2, (width >> 3).max(2)][choice].min(width / 2),
        };
        let mut table = |len: usize| {
            let draw = |index| sampler.draw(rng, pattern, (low, high), Place::in_row(index, len));
            (0..len).map(draw).collect()
        };
        match pattern {
            Pattern::Largest if is_grid => Way::Near(Anchor::Low, 0),
            Pattern::Smallest if is_grid => Way::Near(Anchor::High, 0),
            Pattern::Descending if is_grid => Way::Winding,
            // Half of the cells would be walls, and then few paths are open.
            Pattern::Small if is_grid => {
                Way::AnyOf((0..=high).chain(vec![0; 2 * letters.len()]).collect())
            }
            Pattern::Small => Way::Near(Anchor::Zero, n as u64 + 2),
            Pattern::Largest => Way::Near(Anchor::High, spread),
            Pattern::Smallest => Way::Near(Anchor::Low, spread),
            Pattern::Ascending => Way::Ramp(Slope::Up, is_second.into()),
            Pattern::Descending => Way::Ramp(Slope::Down, -i64::from(is_first)),
            Pattern::OrganPipe => Way::Ramp(Slope::Peak, 0),
            Pattern::Wide if is_first => Way::Near(Anchor::Low, (width / 64).max(1)),
            Pattern::Wide => Way::Near(Anchor::High, (width / 64).max(1)),
            Pattern::Narrow if is_second => Way::Near(Anchor::Previous, 2),
            Pattern::Fan if is_second => Way::Ramp(Slope::Up, 1),
            Pattern::Fan => Way::Near(Anchor::Low, 0),
            Pattern::Uniform | Pattern::Narrow => Way::UNIFORM,
            Pattern::Periodic => Way::Cycle(table(CYCLE)),
            Pattern::Pool | Pattern::Bounds => Way::AnyOf(table(2 * CYCLE)),
            Pattern::Magnitudes | Pattern::Special => {
                Way::AnyOf(table((4 * n).clamp(CYCLE, MAX_TABLE)))
            }
        }
    }
}
