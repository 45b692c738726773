//! Searches whole runs of free cells, never single cells, in a bitset of the jams' outlines.
//!
//! Call a step up or left a *setback*. A route with k setbacks has N + M − 2 + 2k steps, so the
//! task is to find the least k. Through a given sequence of runs, it is best to move sideways only
//! as far as the next run demands. So a corridor, where each run leads to just one other, leaves
//! no choice, and Dijkstra's algorithm is needed only at the O(K) forks. It takes arrivals in
//! order of k, and drops one if an earlier arrival in the same run could walk there as cheaply:
//! that is, unless it lowers the run's least k + column.
//!
//! The bitset costs O(K + N·M / 64). A pass over all corridors costs as much, plus a few word
//! operations for each of O(N + √(K·N·M)) runs. Each arrival that is kept walks its corridors
//! again, but few runs keep more than one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::outlines::{Outlines, Run};
use super::{Answer, Input, START, goal};

/// A place that the search has reached. The order is by setbacks, then leftmost first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    setbacks: u32,
    col: u32,
    run: Run,
    /// The run before. A step straight back to it never helps.
    previous: Run,
}

pub fn solve(input: &Input) -> Answer {
    let outlines = Outlines::draw(input);
    let first = outlines.run_around(outlines.position(START));
    let last = outlines.run_around(outlines.position(goal(input.shape)));
    let mut least = HashMap::with_capacity(input.jams.len());
    let mut queue = BinaryHeap::from([Reverse(Arrival {
        setbacks: 0,
        col: 0,
        run: first,
        previous: first,
    })]);
    while let Some(Reverse(arrival)) = queue.pop() {
        if arrival.run == last {
            let straight = START.distance(goal(input.shape));
            return Answer(Some(straight + 2 * arrival.setbacks as usize));
        }
        let least = least.entry(arrival.run.start).or_insert(u32::MAX);
        if arrival.setbacks + arrival.col >= *least {
            continue;
        }
        *least = arrival.setbacks + arrival.col;
        for shift in [outlines.stride(), -outlines.stride()] {
            let mut beside = arrival.run.shifted(shift);
            while let Some(run) = outlines.first_run_in(beside) {
                if run != arrival.previous {
                    queue.extend(follow(&outlines, arrival, run, shift, last).map(Reverse));
                }
                beside.start = run.end;
            }
        }
    }
    Answer(None)
}

/// Steps into `run` and goes on the same way, up or down, to what may be a fork or to the `last`
/// run. Gives nothing at a dead end.
fn follow(
    outlines: &Outlines,
    from: Arrival,
    mut run: Run,
    shift: i32,
    last: Run,
) -> Option<Arrival> {
    let mut previous = from.run;
    let mut setbacks = from.setbacks;
    let mut at = previous.start - previous.start % outlines.stride() + from.col as i32;
    loop {
        let straight_on = at + shift;
        at = straight_on.min(run.end - 1).max(run.start);
        setbacks += (straight_on - at).max(0) as u32 + u32::from(shift < 0);

        // A second neighbour on one side needs two more columns: a wall and a free cell.
        let behind = previous.shifted(shift);
        if run.start + 1 < behind.start || run.end > behind.end + 1 || run == last {
            break;
        }
        let ahead = run.shifted(shift);
        let next = outlines.first_run_in(ahead)?;
        if ahead.end > next.end + 1 {
            break;
        }
        (previous, run) = (run, next);
    }
    Some(Arrival {
        setbacks,
        col: (at % outlines.stride()) as u32,
        run,
        previous,
    })
}
