//! Finds how often each site reads in a block and in a line, as a term of the counts.

use super::learner::Learner;
use crate::testlib::validator::Trace;
use crate::testlib::wire::{SiteId, Term};

const RUNS: u64 = 5;

/// One block or line of a site.
struct Seen {
    reads: i64,
    /// The values of the site's counts when it began.
    counts: Vec<i64>,
}

impl Learner<'_> {
    pub fn find_repeats(&mut self) -> Result<(), String> {
        let mut traces = Vec::new();
        for seed in 0..RUNS {
            let mut request = self.plain_request(seed);
            for id in self.model.ids().filter(|&id| self.model.is_count(id)) {
                let least = self.model.sites[id].low.clamp(2, 1000);
                request.sites[id].size = Some((least, least + 5));
            }
            traces.push(self.run(request)?);
        }
        for id in self.model.ids() {
            let counts = self.model.sites[id].loops.clone();
            let [per_block, per_line] = [false, true].map(|is_per_line| {
                let seen = traces
                    .iter()
                    .flat_map(|it| observe(it, id, &counts, is_per_line));
                fit(&counts, &Vec::from_iter(seen))
            });
            // A size that only raises the bound of a count is no loop around its values.
            if let (Some(term), Some(&block)) = (&per_block, counts.last()) {
                let outer = self.model.sites[block].loops.clone();
                let is_loop =
                    |it: &SiteId| *it == block || outer.contains(it) || term.factors.contains(it);
                self.model.sites[id].loops.retain(is_loop);
            }
            let usual = counts
                .last()
                .map_or(Term::constant(1), |&it| Term::of(it, 1, 0));
            self.model.sites[id].per_block = per_block.unwrap_or(usual.clone());
            self.model.sites[id].per_line = per_line.unwrap_or(usual);
        }
        Ok(())
    }
}

fn observe(trace: &Trace, id: SiteId, counts: &[SiteId], is_per_line: bool) -> Vec<Seen> {
    let (mut all, mut values, mut is_open) = (Vec::<Seen>::new(), vec![0; counts.len()], false);
    for (index, read) in trace.reads.iter().enumerate() {
        if let Some(place) = counts.iter().position(|&count| count == read.site()) {
            values[place] = read.value;
            is_open &= is_per_line || place + 1 < counts.len();
        }
        is_open &= !(is_per_line && trace.starts_line(index));
        match all.last_mut() {
            _ if read.site() != id => {}
            Some(seen) if is_open => seen.reads += 1,
            _ => {
                let counts = values.clone();
                all.push(Seen { reads: 1, counts });
                is_open = true;
            }
        }
    }
    // The last one may have been cut short.
    all.truncate(all.len().saturating_sub(usize::from(!trace.is_complete)));
    all
}

/// The simplest term that gives all the numbers of reads.
fn fit(counts: &[SiteId], all: &[Seen]) -> Option<Term> {
    let places = || (0..counts.len()).rev();
    let pairs = places().flat_map(|one| (one..counts.len()).map(move |other| vec![one, other]));
    let products = [Vec::new()]
        .into_iter()
        .chain(places().map(|it| vec![it]))
        .chain(pairs);
    let mut terms = products.flat_map(|factors| (1..=4).map(move |times| (factors.clone(), times)));
    terms.find_map(|(factors, times): (Vec<usize>, i64)| {
        let times = if factors.is_empty() { 0 } else { times };
        let rest = |seen: &Seen| {
            let product = factors
                .iter()
                .fold(times, |it, &at| it.saturating_mul(seen.counts[at]));
            seen.reads.saturating_sub(product)
        };
        let plus = rest(all.first()?);
        let fits = all.iter().all(|seen| rest(seen) == plus) && (times == 0 || plus.abs() <= 4);
        let factors = factors.iter().map(|&place| counts[place]).collect();
        fits.then_some(Term {
            factors,
            times,
            plus,
        })
    })
}
