//! Shares time among the sources of cases. A source whose cases are slow gets fewer of them.

use std::time::Duration;

/// A case that was skipped takes almost no time, but its source must not be asked without end.
const MIN_COST: Duration = Duration::from_micros(500);

struct Account<T> {
    source: T,
    weight: f64,
    spent: Duration,
    finished: u32,
    running: u32,
}

impl<T> Account<T> {
    /// Includes a guess for the cases that are still running.
    fn used(&self) -> f64 {
        let each = (self.spent / self.finished.max(1)).max(MIN_COST);
        (self.spent + each * self.running).as_secs_f64() / self.weight
    }
}

pub struct Shares<T>(Vec<Account<T>>);

impl<T: Copy> Shares<T> {
    /// Each source gets time in proportion to its weight.
    pub fn new(weights: impl IntoIterator<Item = (T, f64)>) -> Self {
        let account = |(source, weight)| Account {
            source,
            weight,
            spent: Duration::ZERO,
            finished: 0,
            running: 0,
        };
        Self(weights.into_iter().map(account).collect())
    }

    /// Asks the sources for a case, first the one that is furthest behind. Gives the number of the
    /// source that had one, for [`Self::charge`].
    pub fn take<C>(&mut self, mut ask: impl FnMut(T) -> Option<C>) -> Option<(usize, C)> {
        let mut order: Vec<(f64, usize)> = self.0.iter().map(Account::used).zip(0..).collect();
        while let Some(first) = (0..order.len()).min_by(|&a, &b| order[a].0.total_cmp(&order[b].0))
        {
            let (_, number) = order.remove(first);
            if let Some(case) = ask(self.0[number].source) {
                self.0[number].running += 1;
                return Some((number, case));
            }
        }
        None
    }

    pub fn source(&self, number: usize) -> T {
        self.0[number].source
    }

    pub fn charge(&mut self, number: usize, time: Duration) {
        let account = &mut self.0[number];
        account.spent += time.max(MIN_COST);
        account.finished = account.finished.saturating_add(1);
        account.running -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_follows_the_weights_and_a_source_without_cases_is_passed_over() {
        // Each source is the milliseconds that its cases take.
        let mut shares = Shares::new([(0, 9.0), (1, 1.0), (100, 1.0), (10, 2.0)]);
        let mut counts = [0; 4];
        for _ in 0..1210 {
            let (number, time) = shares.take(|time| (time > 0).then_some(time)).unwrap();
            shares.charge(number, Duration::from_millis(time));
            counts[number] += 1;
        }
        assert_eq!(counts, [0, 1000, 10, 200]);
    }
}
