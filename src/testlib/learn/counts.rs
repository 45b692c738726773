//! Finds which sites are counts, and how large they may be.
//!
//! Two runs differ only in the value of one site. It is a count of the sites that then read more
//! often, and a bound of those whose range has grown by as much.

use std::collections::BTreeSet;
use std::time::Instant;

use super::learner::Learner;
use crate::testlib::model::MAX_SIZE;
use crate::testlib::plan::LARGE_WORK;
use crate::testlib::validator::Trace;
use crate::testlib::wire::{AfterFailure, Kind, Read, SiteId, TOO_LONG};

/// A site in a rare branch may not read more often in one pair of runs.
const SEEDS: u64 = 4;
/// The smaller value is at least this, so that a loop of n - 2 rounds runs too.
const SMALLER: i64 = 3;
const STEP: i64 = 9;
/// Enough work for the first lines, whose bounds may depend on each other.
const HEADER_WORK: u64 = 400;
/// Larger limits are not looked for, since each guess costs a run of that size.
const MAX_GUESSED_LIMIT: i64 = 1_000_000;
/// Above this, a rule that fails by chance has surely failed below the limit too.
const CHEAP_LIMIT: i64 = 1000;

/// The first read of a site, and the reads that follow before its next one.
fn first_scope(trace: &Trace, id: SiteId) -> Option<(Read, &[Read])> {
    let at = trace.reads.iter().position(|read| read.site() == id)?;
    Some((trace.reads[at], trace.after(at)))
}

impl Learner<'_> {
    /// Whether some site reads more often if its own values are larger.
    pub fn has_site_that_counts_itself(&mut self) -> Result<bool, String> {
        self.run(self.plain_request(0))?;
        for id in self.model.ids() {
            let site = &self.model.sites[id];
            if site.call.kind != Kind::Integer || !site.call.name.is_empty() {
                continue;
            }
            let mut reads = |value: i64| {
                let mut request = self.plain_request(0);
                request.sites[id].size = Some((value, value));
                let trace = self.run(request)?;
                Ok::<_, String>(trace.reads.iter().filter(|it| it.site() == id).count())
            };
            if reads(SMALLER)? + STEP as usize <= reads(SMALLER + STEP)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn find_counts(&mut self) -> Result<(), String> {
        let mut id = 0;
        // A larger value may show new sites, which are then tried too.
        while id < self.model.sites.len() && Instant::now() < self.deadline {
            let site = &self.model.sites[id];
            if !matches!(site.call.kind, Kind::Real | Kind::Letter) && site.low < site.high {
                for seed in 0..SEEDS {
                    // A site in a branch may not be read at all.
                    if self.compare_runs(id, seed)? == Some(false) {
                        break;
                    }
                }
            }
            id += 1;
        }
        self.find_repeats()
    }

    /// Whether the site is a count, if it was read.
    fn compare_runs(&mut self, id: SiteId, seed: u64) -> Result<Option<bool>, String> {
        let site = &self.model.sites[id];
        let smaller = SMALLER.min(site.high - 1).max(site.low);
        let mut run = |value: i64| {
            let mut request = self.plain_request(seed);
            request.sites[id].size = Some((value, value));
            self.run(request)
        };
        let traces = [run(smaller)?, run(smaller.saturating_add(STEP))?];
        let is_loop = self.model.sites[id].call.kind == Kind::Loop;
        let [Some((few, mut before)), Some((many, mut after))] =
            traces.each_ref().map(|it| first_scope(it, id))
        else {
            return Ok(None);
        };
        if is_loop {
            [before, after] = traces.each_ref().map(|trace| &trace.reads[..]);
        }
        // A run that was cut short has fewer reads for another reason.
        let is_last = before.last().map(|it| it.start) == traces[0].reads.last().map(|it| it.start);
        let is_cut = is_last && traces[0].breaks(TOO_LONG);
        let least_growth = match is_last && !traces[0].is_complete && !is_loop {
            true => many.value.saturating_sub(few.value).max(2),
            false => 1,
        };
        let mut times = vec![[0_i64; 2]; self.model.sites.len()];
        for (side, reads) in [before, after].into_iter().enumerate() {
            reads.iter().for_each(|read| times[read.site()][side] += 1);
        }
        let is_count = !is_cut
            && times
                .iter()
                .any(|&[few, many]| 0 < few && many - few >= least_growth);
        for (other, site) in self.model.sites.iter_mut().enumerate() {
            if is_count
                && other != id
                && times[other][0] < times[other][1]
                && !site.loops.contains(&id)
            {
                site.loops.push(id);
            }
            let [low, high] =
                [before, after].map(|reads| reads.iter().find(|it| it.site() == other));
            let growth = low
                .zip(high)
                .and_then(|(low, high)| high.high.checked_sub(low.high));
            if many.value != few.value && growth == many.value.checked_sub(few.value) && !is_loop {
                site.follows = Some(id);
            }
        }
        self.sort_loops();
        Ok(Some(is_count))
    }

    fn sort_loops(&mut self) {
        let depths = Vec::from_iter(self.model.sites.iter().map(|site| site.loops.len()));
        for site in &mut self.model.sites {
            site.loops.sort_by_key(|&count| (depths[count], count));
        }
    }

    pub fn find_limits(&mut self) -> Result<(), String> {
        let sizes = Vec::from_iter(self.model.ids().filter(|&id| self.model.is_size(id)));
        let mut request = self.plain_request(0);
        for &id in sizes
            .iter()
            .filter(|&&id| self.model.sites[id].high <= MAX_SIZE)
        {
            request.sites[id].size = Some((MAX_SIZE, MAX_SIZE));
        }
        request.max_work = HEADER_WORK;
        self.run(request)?;
        for &id in &sizes {
            if self.model.stated_limit(id).is_none() {
                self.model.sites[id].found_limit = self.guess_limit(id, &sizes)?;
            }
        }
        Ok(())
    }

    /// The first number in the source just above which a new rule fails.
    fn guess_limit(&mut self, id: SiteId, sizes: &[SiteId]) -> Result<Option<i64>, String> {
        let numbers = self.hints.numbers.iter().copied();
        for limit in Vec::from_iter(numbers.filter(|it| (3..=MAX_GUESSED_LIMIT).contains(it))) {
            let run = |value: i64, seed: u64| {
                let mut request = self.plain_request(seed);
                (sizes.iter()).for_each(|&other| request.sites[other].size = Some((1, 1)));
                (request.sites[id].size, request.max_work) = (Some((value, value)), LARGE_WORK);
                request.is_traced = false;
                request.after_failure = AfterFailure::GoOn;
                self.validator.run(&request)
            };
            let (below, above) = (run(limit - 1, 0)?, run(limit + 1, 0)?);
            let old = BTreeSet::from_iter(below.failures.iter().map(|failure| failure.rule));
            if let Some(new) = above.failures.iter().find(|it| !old.contains(&it.rule)) {
                // A rule on values fails by chance, and one on odd sizes does not fail on the next.
                let mut is_limit = below.is_complete;
                for seed in 1..=if limit <= CHEAP_LIMIT { 8 } else { 1 } {
                    is_limit = is_limit
                        && run(limit + 1 + seed % 2, seed as u64)?.breaks(new.rule)
                        && !run(limit - 1, seed as u64)?.breaks(new.rule);
                }
                if is_limit {
                    return Ok(Some(limit - i64::from(run(limit, 0)?.breaks(new.rule))));
                }
            }
            if below.is_over_limit || Instant::now() > self.deadline {
                break;
            }
        }
        Ok(None)
    }
}
