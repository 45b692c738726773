// Mistake: the table has room for 700 * 350 segments, the most of one axis, but holds rows and columns together.
use std::collections::VecDeque;
use std::io::{self, Read};

const SEGMENTS: usize = 700 * 350 + 5;

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut it = input.split_whitespace();
    let n: usize = it.next().unwrap().parse().unwrap();
    let m: usize = it.next().unwrap().parse().unwrap();
    let w = m + 2;
    let mut map = vec![b'I'; (n + 2) * w];
    for i in 1..=n {
        map[i * w + 1..=i * w + m].copy_from_slice(it.next().unwrap().as_bytes());
    }
    let find = |ch: u8| map.iter().position(|&x| x == ch).unwrap();

    let mut segment = vec![[0usize; 2]; map.len()];
    let mut count = 0;
    for p in (0..map.len()).filter(|&p| map[p] != b'I') {
        for (axis, before) in [(0, p - 1), (1, p - w)] {
            if map[before] == b'I' {
                segment[p][axis] = count;
                count += 1;
            } else {
                segment[p][axis] = segment[before][axis];
            }
        }
    }

    let mut first = vec![u32::MAX; SEGMENTS];
    for who in [b'V', b'Y'] {
        let mut visited = vec![false; map.len()];
        let mut queue = VecDeque::from([(find(who), 0u32)]);
        visited[find(who)] = true;
        while let Some((p, t)) = queue.pop_front() {
            if who == b'V' {
                for s in segment[p] {
                    first[s] = first[s].min(t);
                }
            } else if t > 0 && segment[p].iter().any(|&s| first[s] <= t) {
                continue;
            } else if map[p] == b'T' {
                println!("YES");
                return;
            }
            for x in [p - 1, p + 1, p - w, p + w] {
                if map[x] != b'I' && !visited[x] {
                    visited[x] = true;
                    queue.push_back((x, t + 1));
                }
            }
        }
    }
    println!("NO");
}
