// Mistake: distances are kept in u16, which wraps on a path of 65,536 steps or more.
use std::collections::VecDeque;
use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    let (n, m, k) = (next(), next(), next());

    let mut diff = vec![vec![0i16; m + 2]; n + 2];
    for _ in 0..k {
        let (r, c, d) = (next(), next(), next());
        for i in r.saturating_sub(d).max(1)..=(r + d).min(n) {
            let w = d - i.abs_diff(r);
            diff[i][c.saturating_sub(w).max(1)] += 1;
            diff[i][(c + w).min(m) + 1] -= 1;
        }
    }
    let mut open = vec![vec![false; m + 2]; n + 2];
    for i in 1..=n {
        let mut sum = 0;
        for j in 1..=m {
            sum += diff[i][j];
            open[i][j] = sum == 0;
        }
    }

    let mut queue = VecDeque::from([(1u16, 1u16, 0u16)]);
    open[1][1] = false;
    while let Some((r, c, steps)) = queue.pop_front() {
        if (r as usize, c as usize) == (n, m) {
            println!("YES\n{}", steps);
            return;
        }
        for (a, b) in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)] {
            if open[a as usize][b as usize] {
                open[a as usize][b as usize] = false;
                queue.push_back((a, b, steps + 1));
            }
        }
    }
    println!("NO");
}
