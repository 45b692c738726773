//! Each attack is run against a small model of its victim, which counts steps.

use std::collections::{HashMap, VecDeque};

use rand::SeedableRng;

use super::*;
use crate::description::tests::leaked;
use crate::description::{Counts, Style, generate};

const COUNT: usize = 6000;
const ROW: &str = "n in 1..6000\na[n] in 1..1e9";

/// The numbers of an input at full size, with the attack or without it.
fn numbers(text: &str, hack: Option<Hack>, seed: u64) -> Vec<usize> {
    let style = Style {
        counts: Counts::Sparse,
        ..Style::UNIFORM
    };
    let rng = &mut Rng::seed_from_u64(seed);
    let (text, _) = generate(leaked(text), &style, hack, COUNT, rng).unwrap();
    let words = str::from_utf8(&text).unwrap().split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

/// Some seed of the attack must take at least fifty times the steps of a random input.
#[track_caller]
fn assert_slows(text: &str, hack: Hack, steps: impl Fn(&[usize]) -> usize) {
    assert!(hack.suits(leaked(text)));
    let attacked = (0..4).map(|seed| steps(&numbers(text, Some(hack), seed)));
    let (attacked, usual) = (attacked.max().unwrap(), steps(&numbers(text, None, 0)));
    assert!(attacked > 50 * usual, "{attacked} against {usual}");
}

#[test]
fn keys_share_one_chain_of_an_unordered_map() {
    for text in [ROW, &format!("{ROW} distinct")] {
        assert_slows(text, Hack::UnorderedMap, |numbers| {
            let (mut keys, mut steps) = (Vec::new(), 0);
            let (mut sizes, mut chains) = (keys::BUCKETS.iter(), HashMap::new());
            let mut size = *sizes.next().unwrap() as usize;
            for &key in &numbers[1..] {
                let chain: &mut Vec<usize> = chains.entry(key % size).or_default();
                let place = chain.iter().rev().position(|&known| known == key);
                steps += 1 + place.unwrap_or(chain.len());
                if place.is_none() {
                    chain.push(key);
                    keys.push(key);
                }
                if keys.len() > size {
                    (size, chains) = (*sizes.next().unwrap() as usize, HashMap::new());
                    (keys.iter()).for_each(|&key| chains.entry(key % size).or_default().push(key));
                }
            }
            steps
        });
    }
}

#[test]
fn keys_fill_the_way_of_one_key_in_a_dict() {
    fn insert(table: &mut [Option<usize>], key: usize) -> usize {
        let (mut slot, mut perturb, mut steps) = (key % table.len(), key, 1);
        while table[slot].is_some_and(|known| known != key) {
            perturb >>= 5;
            (slot, steps) = ((5 * slot + perturb + 1) % table.len(), steps + 1);
        }
        table[slot] = Some(key);
        steps
    }
    assert_slows(ROW, Hack::PythonDict, |numbers| {
        let (mut table, mut keys, mut steps) = (vec![None; 8], Vec::new(), 0);
        for &key in &numbers[1..] {
            if !keys.contains(&key) {
                if keys.len() == table.len() * 2 / 3 {
                    table = vec![None; (3 * keys.len()).next_power_of_two()];
                    keys.iter().for_each(|&key| _ = insert(&mut table, key));
                }
                keys.push(key);
            }
            steps += insert(&mut table, key);
        }
        steps
    });
}

#[test]
fn the_middle_pivot_of_quicksort_splits_off_almost_nothing() {
    assert_slows(ROW, Hack::Quicksort, |numbers| {
        let (mut row, mut steps) = (numbers[1..].to_vec(), 0);
        let mut ranges = vec![(0, row.len() as isize - 1)];
        while let Some((first, last)) = ranges.pop() {
            let (pivot, mut left, mut right) = (row[(first + last) as usize / 2], first, last);
            while left <= right {
                left += row[left as usize..]
                    .iter()
                    .position(|&it| it >= pivot)
                    .unwrap() as isize;
                right = row[..=right as usize]
                    .iter()
                    .rposition(|&it| it <= pivot)
                    .unwrap() as isize;
                if left <= right {
                    row.swap(left as usize, right as usize);
                    (left, right) = (left + 1, right - 1);
                }
            }
            steps += (last - first) as usize;
            ranges.extend(
                [(first, right), (left, last)]
                    .iter()
                    .filter(|it| it.0 < it.1),
            );
        }
        steps
    });
}

#[test]
fn a_queue_of_bellman_ford_visits_the_same_vertices_again_and_again() {
    let text = "n in 2..6000, m in 1..6000\ngraph n, m connected simple: u, v, w in 1..1e9";
    assert_slows(text, Hack::BellmanFord, |numbers| {
        let mut edges = vec![Vec::new(); numbers[0] + 1];
        for &[from, to, weight] in numbers[2..].as_chunks().0 {
            edges[from].push((to, weight));
            edges[to].push((from, weight));
        }
        let (mut distances, mut queue) = (vec![usize::MAX; edges.len()], VecDeque::from([1]));
        let (mut is_queued, mut steps) = (vec![false; edges.len()], 0);
        distances[1] = 0;
        while let Some(from) = queue.pop_front() {
            (is_queued[from], steps) = (false, steps + edges[from].len());
            for &(to, weight) in &edges[from] {
                if distances[from] + weight < distances[to] {
                    distances[to] = distances[from] + weight;
                    queue.extend((!std::mem::replace(&mut is_queued[to], true)).then_some(to));
                }
            }
        }
        steps
    });
}

#[test]
fn a_short_row_or_a_narrow_range_has_no_place_for_an_attack() {
    for text in ["n in 1..100\na[n] in 1..1e9", "n in 1..2e5\na[n] in 1..9"] {
        let all = [
            Hack::UnorderedMap,
            Hack::PythonDict,
            Hack::Quicksort,
            Hack::BellmanFord,
        ];
        assert!(!all.iter().any(|hack| hack.suits(leaked(text))), "{text}");
    }
}
