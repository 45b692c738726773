use std::collections::VecDeque;

use rand::SeedableRng;

use super::*;
use crate::builtin::commute::Answer;
use crate::generators::testing;
use crate::grid::Grid;

fn at_the_limit(name: &str, seeds: u64) -> impl Iterator<Item = Input> {
    let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
    (0..seeds).map(|seed| family.input(MAX_SIDE, seed))
}

fn has_detour(input: &Input) -> bool {
    Commute::solve(input).0 > Some(START.distance(goal(input.shape)))
}

/// Whether the answer changes when this jam is taken away.
fn decides(input: &Input, index: usize) -> bool {
    let mut without = input.clone();
    without.jams.remove(index);
    Commute::solve(&without) != Commute::solve(input)
}

#[test]
fn every_family_is_valid_and_varied_at_every_size() {
    testing::assert_valid_at_every_size(FAMILIES, |input| input.shape.rows.max(input.shape.cols));
}

#[test]
fn every_family_keeps_its_inputs() {
    testing::assert_golden_hashes(
        FAMILIES,
        &[
            ("slalom", "1ab2d7a6a6680059"),
            ("overlap", "c63b4d5f4e18cf9d"),
            ("serpentine", "e13de98ac7faf250"),
            ("giants", "99e7f21b078bfd52"),
            ("open", "26da25cf3c2bf68b"),
            ("tangle", "dea43b53d4c23905"),
            ("barrier", "ababd441c38cdc78"),
            ("corner", "d78610449f60bcbe"),
            ("thin", "a66c0950c934c758"),
            ("maze", "da9d90d6e04edd86"),
            ("fountain", "58a0c5478b87e843"),
            ("sprawl", "e55edb1926967e57"),
            ("uniform", "deb36d38f3d9cd3d"),
        ],
    );
}

#[test]
fn optimized_agrees_with_naive_on_every_family() {
    for family in FAMILIES {
        let small = (2..=40).flat_map(|n| (0..20).map(move |seed| (n, seed)));
        let middling = [63, 64, 65, 128, 300].map(|n| (0..8).map(move |seed| (n, seed)));
        let cases = small.chain(middling.into_iter().flatten());
        for (n, seed) in cases.chain([(MAX_SIDE, 0)]) {
            let input = family.input(n, seed);
            let place = format!("{} --n {n} --seed {seed}", family.name);
            assert_eq!(Commute::solve(&input), Commute::naive(&input), "{place}");
        }
    }
}

#[test]
fn answers_are_mixed_and_inputs_distinct() {
    for n in [10, MAX_SIDE] {
        let inputs: Vec<Input> = testing::inputs(FAMILIES, n, 500).collect();
        testing::assert_mostly_distinct::<Commute>(&inputs);
        let extra_steps = |input: &Input| {
            let steps = Commute::solve(input).0?;
            Some(steps - START.distance(goal(input.shape)))
        };
        let routes: Vec<usize> = inputs.iter().filter_map(extra_steps).collect();
        let (yes, detours) = (routes.len(), routes.iter().filter(|&&e| e > 0).count());
        assert!((100..=400).contains(&yes), "--n {n}: {yes} of 500 are YES");
        assert!(2 * detours >= yes, "--n {n}: {detours} of {yes} turn back");
    }
}

#[test]
fn a_field_knows_which_jam_cuts_the_route() {
    let mut rng = Rng::seed_from_u64(0);
    for _ in 0..2000 {
        let shape = any_shape(&mut rng, 9);
        let mut field = Field::new(shape);
        let mut jams = Vec::new();
        loop {
            let centre = draw::cell(&mut rng, shape);
            let radius = rng.random_range(0..3);
            let jam = Jam { centre, radius };
            if jam.fits(shape) {
                jams.push(jam);
                if !field.place(jam, End::Door) {
                    break;
                }
            }
        }
        assert_eq!(Commute::naive(&Input { shape, jams }), Answer(None));
        assert_ne!(Commute::naive(&field.finish()), Answer(None));
    }
}

#[test]
fn serpentine_is_long_and_needs_its_first_and_last_jam() {
    for input in at_the_limit("serpentine", 6) {
        assert_eq!(input.jams.len(), MAX_JAMS);
        assert!(Commute::solve(&input).0 > Some(400_000));
        assert!(decides(&input, 0) && decides(&input, MAX_JAMS - 1));
    }
}

#[test]
fn giants_are_many_and_huge_and_the_last_decide() {
    for input in at_the_limit("giants", 6) {
        assert_eq!(input.jams.len(), MAX_JAMS);
        assert!(input.jams.iter().filter(|jam| jam.radius > 1250).count() > 2900);
        assert!(has_detour(&input));
        assert!((MAX_JAMS - 4..MAX_JAMS).any(|tip| decides(&input, tip)));
    }
}

#[test]
fn corner_has_the_largest_radius_and_it_decides() {
    for input in at_the_limit("corner", 6) {
        let largest = input.jams.iter().position(|jam| jam.radius == MAX_SIDE - 2);
        let largest = largest.unwrap();
        let straight = Commute::solve(&input) == Answer(Some(2 * MAX_SIDE - 2));
        assert!(decides(&input, largest) || (straight && input.jams.len() == 2));
    }
}

/// How many cells a breadth-first search visits before the goal, and its longest queue.
fn search_effort(input: &Input) -> (usize, usize) {
    let shape = input.shape;
    let mut closed = Grid::filled(shape, false);
    for jam in &input.jams {
        let (centre, radius) = (jam.centre, jam.radius);
        for row in centre.row.saturating_sub(radius)..shape.rows.min(centre.row + radius + 1) {
            let reach = radius - row.abs_diff(centre.row);
            let cols = centre.col.saturating_sub(reach)..shape.cols.min(centre.col + reach + 1);
            closed.row_mut(row)[cols].fill(true);
        }
    }
    closed[START] = true;
    let (mut queue, mut visited, mut longest) = (VecDeque::from([START]), 0, 0);
    while let Some(cell) = queue.pop_front().filter(|&cell| cell != goal(shape)) {
        for next in shape.neighbours(cell) {
            if !std::mem::replace(&mut closed[next], true) {
                queue.push_back(next);
            }
        }
        visited += 1;
        longest = longest.max(queue.len());
    }
    (visited, longest)
}

#[test]
fn open_makes_a_search_visit_nearly_every_cell() {
    for input in at_the_limit("open", 2) {
        assert_eq!(input.jams.len(), MAX_JAMS);
        let (visited, _) = search_effort(&input);
        assert!(visited > 8_990_000, "{visited}");
    }
}

#[test]
fn open_needs_the_last_row_and_the_last_column() {
    for input in at_the_limit("open", 6) {
        for mut input in [input.clone().transposed(), input] {
            let answer = Commute::solve(&input);
            input.jams.retain(|jam| jam.centre.row + 1 < MAX_SIDE);
            assert_ne!(Commute::solve(&input), answer);
        }
    }
}

#[test]
fn clutter_keeps_the_answer() {
    for seed in 0..300 {
        let rng = || Rng::seed_from_u64(seed);
        let (bare, full) = (barrier(&mut rng(), 20), cluttered(&mut rng(), 20, barrier));
        assert_eq!(Commute::naive(&full), Commute::naive(&bare), "{seed}");
    }
}

#[test]
fn awkward_jams_often_decide_small_cases() {
    /// Whether a program that has seen the second jam loses the first.
    type Loses = fn(Jam, Jam) -> bool;
    let mistakes: [Loses; 3] = [
        |jam, other| other.radius > jam.radius && other.covers(jam.centre),
        |jam, other| other.radius < jam.radius && other.centre == jam.centre,
        |jam, other| other.radius < jam.radius && jam.covers(other.centre),
    ];
    for (index, loses) in mistakes.into_iter().enumerate() {
        let caught = testing::inputs(FAMILIES, 16, 500).filter(|input| {
            let mut seen = input.clone();
            seen.jams
                .retain(|&jam| !input.jams.iter().any(|&other| loses(jam, other)));
            Commute::solve(&seen) != Commute::solve(input)
        });
        let caught = caught.count();
        assert!(caught >= 40, "mistake {index}: {caught} of 500");
    }
}

#[test]
fn fountain_makes_the_queue_long() {
    for input in at_the_limit("fountain", 2) {
        let (_, longest) = search_effort(&input);
        assert!(longest > 1 << 15, "{longest}");
    }
}
