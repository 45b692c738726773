//! Finds the flags that would make a comparison accept an output that it rejects.

use std::io::{self, BufRead};

use super::comparison::{Comparison, Layout};

/// The tolerances that are usual in problem statements, largest first.
const TOLERANCES: [f64; 3] = [1e-4, 1e-6, 1e-9];

impl Comparison {
    /// Returns as few flags as possible, with the strictest values that still accept the output.
    /// `open` opens the answer and the output, and is called once for each attempt.
    pub fn flags_that_accept<A: BufRead, O: BufRead>(
        &self,
        open: impl Fn() -> io::Result<(A, O)>,
    ) -> io::Result<Option<String>> {
        let accepts = |comparison: &Self| {
            let (answer, output) = open()?;
            io::Result::Ok(comparison.first_difference(answer, output, true)?.is_none())
        };
        let at_least = |tolerance: f64| Some(tolerance.max(self.tolerance.unwrap_or(0.0)));
        // Start with the loosest comparison. Then keep each stricter step that still accepts.
        let mut best = Self {
            layout: Layout::Tokens,
            ignore_case: true,
            tolerance: at_least(TOLERANCES[0]),
            relative_tolerance: self.relative_tolerance,
            loose_integers: true,
        };
        if !accepts(&best)? {
            return Ok(None);
        }
        let steps: [&dyn Fn(&mut Self); 7] = [
            &|next| next.ignore_case = self.ignore_case,
            &|next| next.loose_integers = self.loose_integers,
            &|next| next.tolerance = at_least(TOLERANCES[1]),
            &|next| next.tolerance = at_least(TOLERANCES[2]),
            &|next| next.tolerance = self.tolerance,
            &|next| next.layout = Layout::Lines,
            &|next| next.layout = self.layout,
        ];
        for step in steps {
            let mut next = best;
            step(&mut next);
            if accepts(&next)? {
                best = next;
            }
        }
        let layout = match best.layout {
            Layout::Lines => "lines",
            _ => "tokens",
        };
        let flags = [
            (best.layout != self.layout).then(|| format!("--compare {layout}")),
            (best.ignore_case != self.ignore_case).then(|| "--ignore-case".to_owned()),
            (best.tolerance.filter(|_| best.tolerance != self.tolerance))
                .map(|tolerance| format!("--tolerance {tolerance:e}")),
            (best.loose_integers != self.loose_integers).then(|| "--loose-integers".to_owned()),
        ];
        let flags: Vec<String> = flags.into_iter().flatten().collect();
        Ok((!flags.is_empty()).then(|| flags.join(" ")))
    }
}
