// Mistake: the arrays have a margin before room 1, but none after room 100.
// Fails on: 100 1 / 1 1 100 100
use std::collections::VecDeque;
use std::io::{self, Read};

const SIZE: usize = 101;

fn around(x: usize, y: usize) -> [(usize, usize); 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<usize> = text
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let mut switches = vec![vec![Vec::new(); SIZE]; SIZE];
    for line in numbers[2..].chunks(4) {
        switches[line[0]][line[1]].push((line[2], line[3]));
    }

    let mut lit = [[false; SIZE]; SIZE];
    let mut visited = [[false; SIZE]; SIZE];
    lit[1][1] = true;
    visited[1][1] = true;
    let mut queue = VecDeque::from(vec![(1, 1)]);
    while let Some((x, y)) = queue.pop_front() {
        for &(a, b) in &switches[x][y] {
            lit[a][b] = true;
        }
        let mut rooms = switches[x][y].clone();
        rooms.extend_from_slice(&around(x, y));
        for (a, b) in rooms {
            if lit[a][b] && !visited[a][b] && around(a, b).iter().any(|&(p, q)| visited[p][q]) {
                visited[a][b] = true;
                queue.push_back((a, b));
            }
        }
    }
    println!("{}", lit.iter().flatten().filter(|&&on| on).count());
}
