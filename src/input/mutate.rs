//! Changes an input a little, knowing only that it is lines of words. The caller keeps what is
//! still valid, so this serves every problem alike.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

pub fn mutate(input: &[u8], rng: &mut impl Rng) -> Vec<u8> {
    let text = String::from_utf8_lossy(input);
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    if lines.is_empty() {
        return input.to_vec();
    }
    // An input may be many short lines or a few long ones, so a line is chosen by a byte in it.
    let line = memchr::memchr_iter(b'\n', &input[..rng.random_range(0..input.len())]).count();
    let count = lines.len();
    let stretch = line..count.min(line + length(rng, count));
    match rng.random_range(0..4) {
        0 => rearrange(
            &mut lines[if rng.random() {
                stretch
            } else {
                count.min(2)..count
            }],
            rng,
        ),
        1 => {
            let (column, change) = (
                rng.random_range(0..12_usize),
                *CHANGES.choose(rng).unwrap_or(&CHANGES[0]),
            );
            lines[stretch]
                .iter_mut()
                .for_each(|line| *line = change_numbers(line, column, change));
        }
        _ if lines[line].contains(' ') => {
            let mut words: Vec<&str> = lines[line].split(' ').collect();
            rearrange(some_of(&mut words, rng), rng);
            lines[line] = words.join(" ");
        }
        _ => {
            let mut letters: Vec<char> = lines[line].chars().collect();
            rearrange(some_of(&mut letters, rng), rng);
            lines[line] = letters.into_iter().collect();
        }
    }
    (lines.join("\n") + "\n").into_bytes()
}

const CHANGES: [fn(i128) -> i128; 5] = [|x| x + 1, |x| x - 1, |x| 2 * x, |x| x / 2, |x| x + x / 8];

/// Changes the number in this column, or every so many in a long line.
fn change_numbers(line: &str, column: usize, change: fn(i128) -> i128) -> String {
    let period = line.split(' ').count().min(4);
    let words = line
        .split(' ')
        .enumerate()
        .map(|(place, word)| match word.parse::<i64>() {
            Ok(number) if place % period == column % period => change(number.into()).to_string(),
            _ => word.to_owned(),
        });
    words.collect::<Vec<_>>().join(" ")
}

/// From 1 to `most`, short as often as long.
fn length(rng: &mut impl Rng, most: usize) -> usize {
    let most = most.max(1);
    let bound = most >> rng.random_range(0..=most.ilog2());
    rng.random_range(1..=bound)
}

fn some_of<'a, T>(items: &'a mut [T], rng: &mut impl Rng) -> &'a mut [T] {
    let length = length(rng, items.len()).min(items.len());
    let start = rng.random_range(0..=items.len() - length);
    &mut items[start..start + length]
}

fn rearrange<T: Ord + Clone + Weight>(items: &mut [T], rng: &mut impl Rng) {
    match (rng.random_range(0..5), items.first().cloned()) {
        (0, _) => items.reverse(),
        (1, _) => items.shuffle(rng),
        (2, _) => items.sort_by(|left, right| (left.weight(), left).cmp(&(right.weight(), right))),
        (3, Some(_)) => items.rotate_left(1),
        (_, first) => first.into_iter().for_each(|first| items.fill(first)),
    }
}

/// Sorts numbers by value rather than as text.
trait Weight {
    fn weight(&self) -> i64;
}

impl Weight for char {
    fn weight(&self) -> i64 {
        0
    }
}

impl Weight for &str {
    fn weight(&self) -> i64 {
        self.split(' ')
            .next()
            .and_then(|word| word.parse().ok())
            .unwrap_or(0)
    }
}

impl Weight for String {
    fn weight(&self) -> i64 {
        self.as_str().weight()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;

    #[test]
    fn many_mutants_of_every_problem_are_new_and_valid() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        for problem in crate::generators::builtins() {
            let input = (problem.generators[0].build)(30, 1).unwrap().text;
            let mutants = (0..200).map(|_| mutate(&input, rng));
            let useful = mutants
                .filter(|mutant| *mutant != input && problem.rules.normalize(mutant).is_ok());
            assert!(useful.count() >= 20, "{}", problem.rules.statement().name);
        }
    }

    #[test]
    fn the_smallest_inputs_do_not_panic() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        for input in ["", "\n", "9223372036854775807", "\n\n가\n"] {
            (0..200).for_each(|_| assert!(mutate(input.as_bytes(), rng).len() <= input.len() + 2));
        }
    }
}
