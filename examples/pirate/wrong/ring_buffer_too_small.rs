// Mistake: the queue is a ring of 4,096 cells, as on open sea, but branching channels make a far wider front.
use std::io::Read;

const NEVER: u32 = u32::MAX;
const RING: usize = 4096;

fn sail(chart: &[u8], width: usize, start: usize, deadline: &[u32]) -> Vec<u32> {
    let mut turn = vec![NEVER; chart.len()];
    turn[start] = 0;
    let mut queue = [start; RING];
    let (mut head, mut tail) = (0, 1);
    while head != tail {
        let at = queue[head];
        head = (head + 1) % RING;
        for to in [at - width, at + width, at - 1, at + 1] {
            if chart[to] != b'I' && turn[to] == NEVER && turn[at] + 1 < deadline[to] {
                turn[to] = turn[at] + 1;
                queue[tail] = to;
                tail = (tail + 1) % RING;
            }
        }
    }
    turn
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let rows: Vec<&str> = text.split_whitespace().skip(2).collect();
    let width = rows[0].len() + 1;
    let shore = "I".repeat(width);
    let chart = format!("{shore}{}I{shore}", rows.join("I"));
    let [pirate, you, treasure] = ['V', 'Y', 'T'].map(|mark| chart.find(mark).unwrap());
    let chart = chart.as_bytes();

    let mut seen = vec![NEVER; chart.len()];
    let arrival = sail(chart, width, pirate, &seen);
    for step in [1, width] {
        for first in (width..chart.len()).filter(|&at| chart[at - step] == b'I') {
            let segment = (first..).step_by(step).take_while(|&at| chart[at] != b'I');
            let best = segment.clone().map(|at| arrival[at]).min().unwrap_or(NEVER);
            segment.for_each(|at| seen[at] = seen[at].min(best));
        }
    }
    let wins = sail(chart, width, you, &seen)[treasure] != NEVER;
    println!("{}", if wins { "YES" } else { "NO" });
}
