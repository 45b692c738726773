//! Finds the line that ends a loop, such as `0 0` or `END`. Random values seldom do.

use super::learner::Learner;
use crate::testlib::model::{Lesson, Site};
use crate::testlib::plan::LARGE_WORK;
use crate::testlib::wire::{Call, Kind, SiteId, TOO_LONG, Trick};

/// Enough for a few rounds of most loops, so that a wrong guess costs little.
const GUESS_WORK: u64 = 20_000;
const MAX_SITES: usize = 4;

impl Learner<'_> {
    pub fn find_endings(&mut self) -> Result<(), String> {
        // The first runs find the sites, and the next ones give them plain values.
        for seed in 0..3 {
            self.run(self.plain_request(seed))?;
        }
        // A loop that ends in this way may be inside another.
        for _ in 0..2 {
            let trace = self.run(self.plain_request(0))?;
            if !trace.breaks(TOO_LONG) {
                return Ok(());
            }
            let late = &trace.reads[trace.reads.len() / 2..];
            let repeated = self
                .model
                .ids()
                .filter(|&id| late.iter().any(|it| it.site() == id));
            if !self.find_ending(&Vec::from_iter(repeated.take(MAX_SITES)))? {
                return self.allow_more_work();
            }
        }
        Ok(())
    }

    fn find_ending(&mut self, sites: &[SiteId]) -> Result<bool, String> {
        let rounds = self.model.sites.len();
        self.model.sites.push(Site::new(Call {
            // No call of the validator has such a small key.
            key: rounds as u64,
            kind: Kind::Loop,
            line: 0,
            name: Vec::new(),
            decimals: 0,
            letters: Vec::new(),
        }));
        let numbers = ["0", "-1"].map(|number| [number; 12].join(" "));
        let letters = self
            .hints
            .letters
            .iter()
            .map(|&it| char::from(it).to_string());
        let hinted = (self.hints.last_lines.iter())
            .chain(&self.hints.words)
            .cloned();
        let lines = Vec::from_iter(
            numbers
                .into_iter()
                .chain(["0".to_owned()])
                .chain(hinted)
                .chain(letters),
        );
        let mut best: Option<(usize, Lesson)> = None;
        for (&site, line) in sites
            .iter()
            .flat_map(|site| lines.iter().map(move |it| (site, it)))
        {
            if !self.has_budget() || best.as_ref().is_some_and(|(failures, _)| *failures == 0) {
                break;
            }
            let line = format!("{line}\n");
            let tricks = vec![(site, Trick::Ending { rounds, line })];
            let mut request = self.plain_request(0);
            request.sites[site].tricks.push(tricks[0].1.clone());
            (request.sites[rounds].size, request.max_work) = (Some((2, 2)), GUESS_WORK);
            let trace = self.run(request)?;
            // Only the failures on the last line are the ending's fault.
            let start = trace
                .text
                .trim_ascii_end()
                .iter()
                .rposition(|&it| it == b'\n');
            let failures = trace
                .failures
                .iter()
                .filter(|it| Some(it.at) > start.map(|it| it + 1));
            let failures = failures.count();
            if trace.is_complete && best.as_ref().is_none_or(|(least, _)| failures < *least) {
                let is_optional = false;
                best = Some((
                    failures,
                    Lesson {
                        tricks,
                        is_optional,
                    },
                ));
            }
        }
        // Later sites have been numbered after it, so the loop stays even if it is never read.
        self.model.sites[rounds].found_limit = best.is_none().then_some(0);
        let is_found = best.is_some();
        self.model.lessons.extend(best.map(|(_, lesson)| lesson));
        Ok(is_found)
    }

    /// The least input may simply be long.
    fn allow_more_work(&mut self) -> Result<(), String> {
        let mut request = self.plain_request(0);
        (request.max_work, request.is_traced) = (LARGE_WORK / 8, false);
        let trace = self.validator.run(&request)?;
        if !trace.breaks(TOO_LONG) && !trace.is_over_limit {
            self.model.small_work = self.model.small_work.max(4 * trace.text.len() as u64);
        }
        Ok(())
    }
}
