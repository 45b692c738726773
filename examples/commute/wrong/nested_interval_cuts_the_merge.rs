// Mistake: merging a row's intervals keeps the later right end, not the larger, so a nested jam shortens the one around it.
// Fails on: 4 3 / 2 / 3 2 0 / 3 2 1
use std::collections::VecDeque;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|s| s.parse().unwrap()).collect();
    let (n, m) = (numbers[0], numbers[1]);

    let mut closed = vec![vec![false; m as usize + 1]; n as usize + 1];
    for row in 1..=n {
        let mut intervals = Vec::new();
        for jam in numbers[3..].chunks(3) {
            let reach = jam[2] - (jam[0] - row).abs();
            if reach >= 0 {
                intervals.push(((jam[1] - reach).max(1), (jam[1] + reach).min(m)));
            }
        }
        intervals.sort_unstable();
        let mut merged: Vec<(i32, i32)> = Vec::new();
        for (left, right) in intervals {
            match merged.last_mut() {
                Some(last) if left <= last.1 => last.1 = right,
                _ => merged.push((left, right)),
            }
        }
        for (left, right) in merged {
            closed[row as usize][left as usize..=right as usize].fill(true);
        }
    }

    closed[1][1] = true;
    let mut queue = VecDeque::from([(1, 1, 0)]);
    while let Some((row, col, steps)) = queue.pop_front() {
        if (row, col) == (n, m) {
            println!("YES\n{}", steps);
            return;
        }
        for (r, c) in [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)] {
            if 1 <= r && r <= n && 1 <= c && c <= m && !closed[r as usize][c as usize] {
                closed[r as usize][c as usize] = true;
                queue.push_back((r, c, steps + 1));
            }
        }
    }
    println!("NO");
}
