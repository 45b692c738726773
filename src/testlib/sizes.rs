//! Chooses the wanted value of each size, so that a family's counts fit the validator.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::model::Model;
use super::wire::{Kind, SiteId, Trick};
use crate::description::{Counts, Rng, SMALL};

/// The most values that one site should read: in a small input, in many rows or tests that each
/// have their own size, and in one table. A letter counts as a quarter of a value.
const SMALL_VALUES: i64 = 20_000;
const NESTED_VALUES: i64 = 1_000_000;
const TABLE_VALUES: i64 = 4_000_000;
/// A word that may be this long is like a row, and not like a name.
const LONG_WORD: i64 = 1000;

#[derive(Clone, Copy)]
pub struct Wish {
    pub counts: Counts,
    pub n: usize,
    /// An earlier attempt has failed, maybe on a rule about the total of nested sizes.
    pub is_cautious: bool,
}

pub struct Sizes {
    /// By site.
    pub wanted: Vec<Option<(i64, i64)>>,
    /// The size that is n, or as near as its limit allows.
    pub main: Option<SiteId>,
}

impl Model {
    /// Whether it counts tests: each round has sizes of its own, and no value depends on it.
    fn counts_tests(&self, id: SiteId) -> bool {
        let is_inner = |other: SiteId| {
            let site = &self.sites[other];
            let is_row = self.is_count(other) || self.stated_limit(other) >= Some(LONG_WORD);
            other != id && site.loops.contains(&id) && self.is_size(other) && is_row
        };
        self.sites[id].loops.iter().all(|&outer| outer == id)
            && self.sites.iter().all(|site| site.follows != Some(id))
            && self.ids().any(is_inner)
    }

    /// Whether another size is its upper bound.
    fn is_relative(&self, id: SiteId) -> bool {
        let is_bound = |it: &Trick| matches!(it, Trick::AtMost(term) if !term.factors.is_empty());
        self.sites[id].follows.is_some() || self.tricks_of(id).any(is_bound)
    }

    pub fn choose_sizes(&self, wish: Wish, rng: &mut Rng) -> Sizes {
        let all = Vec::from_iter(self.ids().filter(|&id| self.is_size(id)));
        let tests = all.iter().copied().find(|&id| self.counts_tests(id));
        let n = wish.n as i64;
        let can_be_main = |id: SiteId| match wish.counts {
            Counts::ManyTests if tests.is_some() => Some(id) == tests,
            Counts::Lopsided if !wish.is_cautious => Some(id) != tests,
            Counts::Halved if self.is_relative(id) => false,
            _ => Some(id) != tests && self.limit(id) >= n,
        };
        let choices = Vec::from_iter(all.iter().copied().filter(|&id| can_be_main(id)));
        let main = choices.choose(rng).copied().or(tests);
        let mut wanted = vec![None; self.sites.len()];
        let others = all.iter().copied().filter(|&id| Some(id) != main);
        for id in main.into_iter().chain(others) {
            let (low, high) = self.preferred(id, wish, main, tests, rng);
            let high = match Some(id) == main {
                true => high,
                false => high.min(self.room(id, wish, &wanted)),
            };
            // A bound that moves may not have been seen at its highest.
            let is_known = !self.sites[id].has_moving_bound || Some(id) == main;
            let high = high.min(if is_known { self.limit(id) } else { high });
            wanted[id] = Some((low.min(high), high));
        }
        Sizes { wanted, main }
    }

    fn preferred(
        &self,
        id: SiteId,
        Wish {
            counts,
            n,
            is_cautious,
        }: Wish,
        main: Option<SiteId>,
        tests: Option<SiteId>,
        rng: &mut Rng,
    ) -> (i64, i64) {
        let site = &self.sites[id];
        let at_limit = n >= *self.sizes().end();
        let (is_large, varies, n) = (n > SMALL, n <= SMALL && !at_limit, n as i64);
        let is_main = Some(id) == main;
        let is_nested = site.loops.iter().any(|&it| Some(it) != tests && it != id);
        let holds_main = main.is_some_and(|main| self.sites[main].loops.contains(&id));
        let is_relative = self.is_relative(id);
        let is_bound = site.call.kind == Kind::Integer && !self.is_count(id);
        let any = (site.low.clamp(0, 1), n);
        let exactly = |size: i64| (size, size);
        match counts {
            _ if is_main && !varies && !(counts == Counts::Dense && is_bound) => exactly(n),
            Counts::ManyTests | Counts::Exact if Some(id) == tests && !is_cautious => exactly(n),
            _ if Some(id) == tests && !varies => exactly(1),
            Counts::Uneven | Counts::Lopsided if Some(id) == tests => (1, n.min(3)),
            _ if Some(id) == tests => exactly(n),
            _ if is_large && is_cautious && holds_main => exactly(1),
            _ if is_large && is_cautious && is_nested => (0, 2),
            Counts::ManyTests if tests.is_some() => (0, n.min(if is_cautious { 2 } else { 8 })),
            Counts::ManyTests if varies => any,
            Counts::Lopsided if !is_main => (0, n.min(3)),
            Counts::Uneven | Counts::Halved if is_relative && varies && rng.random() => (1, 4),
            Counts::Halved if is_relative => exactly((n.min(self.limit(id)) + 1) / 2),
            Counts::Uneven if !is_main || site.is_repeated() => any,
            Counts::Dense if is_bound && is_large => exactly((2 * n).isqrt() + 1),
            Counts::Dense if is_bound => exactly((n + 1) / 2),
            Counts::Exact => exactly(n),
            // It would always be at its bound, while n is still far from its own.
            _ if (is_relative || self.limit(id) < n) && !at_limit && rng.random() => any,
            _ if (is_nested || site.is_repeated() && varies) && rng.random() => any,
            _ => exactly(n),
        }
    }

    /// The largest value that keeps each site within its budget, beside the sizes chosen so far.
    fn room(&self, id: SiteId, wish: Wish, wanted: &[Option<(i64, i64)>]) -> i64 {
        let room_in = |site: SiteId| {
            let mut others = self.dimensions(site);
            let is_nested = others.iter().any(|&it| !self.sites[it].loops.is_empty());
            others.remove(others.iter().position(|&other| other == id)?);
            let values = match (wish.n <= SMALL, is_nested) {
                (true, _) => SMALL_VALUES,
                (false, true) => NESTED_VALUES,
                (false, false) => TABLE_VALUES,
            };
            let budget = values
                * if self.sites[site].call.kind.is_text() {
                    4
                } else {
                    1
                };
            let sizes = others.iter().filter_map(|&other| wanted[other]);
            let product = sizes.fold(1, |product: i64, (_, it)| product.saturating_mul(it.max(1)));
            (!others.is_empty()).then(|| (budget / product).max(1))
        };
        self.ids().filter_map(room_in).min().unwrap_or(i64::MAX)
    }
}
