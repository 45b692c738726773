mod fuzz;

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::families;
use crate::description::tests::features::FEATURES;
use crate::description::tests::{leaked, statements};
use crate::input::Rules;
use crate::input::testing::{candidates, shrunk};

/// The numbers on each line of a family's input at full size.
fn at_limit(text: &str, name: &str, seed: u64) -> Vec<Vec<i64>> {
    drawn(text, name, *leaked(text).sizes().end(), seed)
}

fn drawn(text: &str, name: &str, n: usize, seed: u64) -> Vec<Vec<i64>> {
    let description = leaked(text);
    let family = families(description)
        .into_iter()
        .find(|family| family.name == name)
        .unwrap();
    let input = String::from_utf8((family.build)(n, seed).unwrap().text).unwrap();
    let numbers = |line: &str| {
        line.split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect()
    };
    input.lines().map(numbers).collect()
}

#[test]
fn whatever_is_generated_or_shrunk_is_valid_and_normalized() {
    for statement in statements::all() {
        let description = leaked(statement.description);
        let mut distinct = HashSet::new();
        for family in families(description) {
            for (seed, n) in [1, 2, 3, 4, 5, 7, 12, 70].into_iter().enumerate() {
                let place = format!("{}, {} at {n}", statement.name, family.name);
                let input = (family.build)(n, seed as u64)
                    .map(|input| input.text)
                    .unwrap_or_else(|error| panic!("{place}: {error}"));
                assert_eq!(
                    description.normalize(&input).as_ref(),
                    Ok(&input),
                    "{place}"
                );
                for candidate in candidates(&description, &input).take(if n <= 5 { 40 } else { 2 })
                {
                    assert_eq!(
                        description.normalize(&candidate).as_ref(),
                        Ok(&candidate),
                        "{place}"
                    );
                    assert!(candidate.len() <= input.len(), "{place}");
                }
                distinct.insert(input);
            }
        }
        assert!(distinct.len() >= 40, "{} hardly varies", statement.name);
    }
}

#[test]
fn each_feature_gives_varied_inputs_that_shrink_to_normalized_ones() {
    for text in FEATURES.iter().map(|feature| feature.description) {
        let (description, mut distinct) = (leaked(text), HashSet::new());
        for family in families(description) {
            for (seed, n) in [1, 2, 3, 5, 8, 20].into_iter().enumerate() {
                let place = format!("{text}\n{} at {n}", family.name);
                let built = (family.build)(n, seed as u64);
                let input = built
                    .unwrap_or_else(|error| panic!("{place}: {error}"))
                    .text;
                let smaller = candidates(&description, &input).take(if n <= 5 { 8 } else { 1 });
                for input in smaller.chain([input.clone()]) {
                    assert_eq!(description.normalize(&input), Ok(input), "{place}");
                }
                distinct.insert(input);
            }
        }
        assert!(distinct.len() >= 30, "{text}\nhardly varies");
    }
}

#[test]
fn most_families_reach_a_large_size_with_each_feature() {
    for text in FEATURES.iter().map(|feature| feature.description) {
        let description = leaked(text);
        let n = 200.min(*description.sizes().end());
        let mut smaller = families(description);
        smaller.retain(|family| (family.build)(n, 1).unwrap().n < n * 9 / 10);
        let names: Vec<&str> = smaller.iter().map(|family| family.name.as_str()).collect();
        assert!(names.len() <= 3, "{text}\n{names:?}");
    }
}

#[test]
fn shrinking_keeps_the_promise_of_hidden_values() {
    let description = leaked("hidden p, q in 2..1e4\nx in 1..1e9 = p * q");
    let number = |text: &[u8]| str::from_utf8(text).unwrap().trim().parse::<u32>().unwrap();
    for family in families(description) {
        let input = (family.build)(100, 1).unwrap().text;
        let smallest = shrunk(&description, &input, |text| {
            let product = number(text);
            assert!(
                (2..=product.isqrt()).any(|factor| product % factor == 0),
                "{product}"
            );
            true
        });
        assert_eq!(number(&smallest), 4);
    }
    // A sample does not show its factors, so it is accepted and left as it is.
    assert_eq!(description.validate(b"7919\n"), Ok(()));
    assert_eq!(candidates(&description, b"7919\n").count(), 0);
}

#[test]
fn queries_remove_often_and_a_set_can_grow_large() {
    let text = "q in 1..600\nset s\nrepeat q\n either\n  op in 1, x in 1..1e9\n  require x not in s\n  add x to s\n or\n  op in 2, x in 1..1e9\n  require x in s\n  remove x from s";
    for (family, least) in [("random", 1), ("largest", 200)] {
        let (mut size, mut most) = (0, 0);
        for query in &at_limit(text, family, 1)[1..] {
            size += 3 - 2 * query[0];
            most = most.max(size);
        }
        assert!(most >= least && size < 100, "{family}: {most}, then {size}");
    }
}

#[test]
fn a_running_sum_leaves_its_final_value_and_returns_to_it() {
    let text =
        "n in 1..500\nlet p = 0\na[n] in -1e9..1e9\n p += a[i]\n require p >= 0\nrequire p == 0";
    for seed in 0..5 {
        let row = &at_limit(text, "random", seed)[1];
        assert_eq!((row.len(), row.iter().sum::<i64>()), (500, 0));
        assert!(row.iter().collect::<HashSet<_>>().len() > 400);
    }
}

#[test]
fn a_rule_that_cannot_be_met_is_named() {
    let description = leaked("n in 1..2e5\nrepeat n\n x in 1..1e9\n require x * x == 2 * x + 1");
    for family in &families(description)[..2] {
        let error = (family.build)(200_000, 1).unwrap_err();
        assert!(error.contains("`require x * x == 2 * x + 1`"), "{error}");
    }
}

#[test]
fn a_sum_goes_to_one_huge_test_or_is_shared_among_many() {
    let text = "t in 1..100\nrepeat t\n n in 1..5000\n a[n] in 1..1e9\nrequire sum(n) <= 2000";
    for seed in 0..5 {
        assert_eq!(
            at_limit(text, "largest", seed),
            [vec![1], vec![2000], vec![1_000_000_000; 2000]]
        );
        let many = at_limit(text, "many-tests", seed);
        assert_eq!(many[0], [100]);
        assert!(many[1..].chunks(2).all(|test| test[0] == [20]));
    }
}

#[test]
fn the_built_size_is_smaller_only_if_a_rule_makes_the_input_smaller() {
    let tests = "t in 1..100\nrepeat t\n n in 1..5000\n a[n] in 1..9\nrequire sum(n) <= 2000";
    let grid = "n, m in 1..2000\ng[n][m] in 0..1\nrequire n * m <= 2500";
    let divisors = "n in 1..2000\na[n] in 1..9\nrequire 720 % n == 0";
    for family in families(leaked(tests))
        .iter()
        .chain(&families(leaked(grid)))
    {
        assert_eq!((family.build)(2000, 1).unwrap().n, 2000, "{}", family.name);
    }
    for family in families(leaked(divisors)) {
        let input = (family.build)(1000, 1).unwrap();
        let count = format!("{}\n", input.n);
        assert!(input.text.starts_with(count.as_bytes()), "{}", family.name);
    }
}

#[test]
fn a_rule_on_elements_leaves_a_row_long_and_varied() {
    for text in [
        "n in 2..999\na[n] in 1..n distinct\nrequire a[i] != i",
        "n in 1..999\na[n] in 1..1e9\nrequire sum(a) == 1e9",
    ] {
        let row = &at_limit(text, "random", 1)[1];
        assert!(row.iter().collect::<HashSet<_>>().len() > 900, "{text}");
    }
}

#[test]
fn values_that_rules_have_adjusted_still_vary() {
    let variety = |row: &[i64]| row.iter().collect::<HashSet<_>>().len();
    let symmetric = "n in 1..80\nd[n][n] in 0..1e6\nrequire d[i][j] == d[j][i] and d[i][i] == 0";
    let halves = "n in 1..200\na[2*n] in 0..1\nrequire count(a == 1) == n";
    let sums = "n in 1..200\na[n] in 1..1e9\nb[n] in 1..1e7\nrequire sum(a) == sum(b)";
    let primes = "n in 1..200\np[n] in 1..1e9\nrequire prime(p)";
    for seed in 0..6 {
        assert!(variety(&at_limit(symmetric, "random", seed)[1..].concat()) > 3000);
        let runs = at_limit(halves, "random", seed)[1]
            .chunk_by(i64::eq)
            .count();
        assert!(runs > 150, "{runs} runs");
        for text in [sums, primes] {
            let lines = at_limit(text, "random", seed);
            assert!(lines[1..].iter().all(|row| variety(row) > 190), "{text}");
        }
        for family in &super::FAMILIES {
            assert_eq!(
                drawn(sums, family.name, 100, seed)[0],
                [100],
                "{}",
                family.name
            );
        }
    }
}

#[test]
fn n_sets_every_count_unless_a_family_is_about_counts() {
    let text = "t in 1..500\nrepeat t\n n, q in 1..500\n a[n] in 1..9\n b[q] in 1..9";
    let others = ["many-tests", "lopsided", "uneven", "mixed"];
    for family in super::FAMILIES
        .iter()
        .filter(|family| !others.contains(&family.name))
    {
        for (seed, (n, tests)) in [(3, 3), (10, 10), (40, 40), (100, 1)]
            .into_iter()
            .enumerate()
        {
            let lines = drawn(text, family.name, n, seed as u64);
            assert_eq!(lines[0], [tests], "{}", family.name);
            assert!(
                lines[1..].chunks(3).all(|test| test[0] == [n as i64; 2]),
                "{}",
                family.name
            );
        }
    }
}

#[test]
fn echoes_makes_equalities_that_are_rare_by_chance() {
    let text = "n in 1..99, x in 1..1e18\na[n] in 1e6..1e9";
    let cases: Vec<_> = (0..100)
        .map(|seed| drawn(text, "echoes", 4, seed))
        .collect();
    let times = |test: fn(i64, i64) -> bool| {
        cases
            .iter()
            .filter(|case| test(case[0][1], case[1].iter().sum()))
            .count()
    };
    assert!(times(|x, sum| x == sum) >= 3);
    assert!(times(|_, sum| sum % 1_000_000_007 == 0) >= 3);
    assert!(times(|x, _| x > 1 << 53 && (x + 1).isqrt().pow(2) == x + 1) >= 3);
}

#[test]
fn a_small_dag_often_has_several_routes_from_first_to_last() {
    let text = "n, m in 1..999\ngraph n, m simple acyclic: u, v";
    fn routes(edges: &[Vec<i64>], from: i64) -> usize {
        let onward = edges.iter().filter(|edge| edge[0] == from);
        usize::from(from == 20) + onward.map(|edge| routes(edges, edge[1])).sum::<usize>()
    }
    let has_several = |&seed: &u64| routes(&drawn(text, "ties", 20, seed)[1..], 1) > 2;
    assert!((0..100).filter(has_several).count() >= 10);
}

#[test]
fn each_family_reaches_its_extreme_at_full_size() {
    let tree = "n in 1..999\ntree n: u, v\nl in 1..n, r in l..n";
    let row = "n in 1..999\na[n] in -1e9..1e9";
    for seed in 0..5 {
        let path = at_limit(tree, "largest", seed);
        assert!((1..999).all(|vertex| path[vertex as usize] == [vertex, vertex + 1]));
        assert!(path[999][1] - path[999][0] > 950);
        assert!(
            at_limit(tree, "smallest", seed)[1..999]
                .iter()
                .all(|edge| edge[0] == 1)
        );
        assert!(at_limit(row, "ascending", seed)[1].is_sorted_by(|left, right| left < right));
        assert!(at_limit(row, "descending", seed)[1].is_sorted_by(|left, right| left > right));
        assert!(
            at_limit(row, "ties", seed)[1]
                .iter()
                .all(|value| value.abs() <= 3)
        );
        let dense = at_limit(
            "n in 1..999, m in 0..1200\ngraph n, m simple: u, v",
            "dense",
            seed,
        );
        assert!(dense[0][0] <= 50 && dense[0][1] > 1100, "{:?}", dense[0]);
    }
}

#[test]
fn a_seed_always_gives_the_same_input() {
    let mut hashers = vec![Sha256::new(); super::FAMILIES.len()];
    for statement in statements::all() {
        for (family, hasher) in families(leaked(statement.description))
            .iter()
            .zip(&mut hashers)
        {
            for n in [2, 6, 100] {
                hasher.update((family.build)(n, 7).unwrap().text);
            }
        }
    }
    let hex = |hasher: Sha256| {
        hasher.finalize()[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    };
    let hashes: Vec<String> = hashers.into_iter().map(hex).collect();
    let names = super::FAMILIES.iter().map(|family| family.name);
    let actual: Vec<(&str, &str)> = names.zip(hashes.iter().map(String::as_str)).collect();
    assert_eq!(
        actual,
        [
            ("ties", "282c01fa26a65e70"),
            ("largest", "c800a0cafd93fe82"),
            ("random", "90cf0e04d4a7fcce"),
            ("uneven", "f83cddad3360b2f2"),
            ("bounds", "001e94e750f08016"),
            ("many-tests", "095b3b8aabde7b70"),
            ("smallest", "89f39a0f98d536b1"),
            ("descending", "059a62848f6c62d1"),
            ("ascending", "de88f4c8ac82258c"),
            ("small", "4148b99155f66a48"),
            ("periodic", "1d4e8e684e289c95"),
            ("dense", "2c2a7b13b1e7a2b7"),
            ("lopsided", "fdf70188d17ae78a"),
            ("mixed", "d43883848edf9e00"),
            ("echoes", "879e80efadca12c7")
        ]
    );
}

#[test]
fn shrinking_ends_at_the_least_numbers_even_if_they_must_fall_together() {
    let least = |text: &str, start: &str, fails: fn(&[i64]) -> bool| {
        let numbers = |text: &[u8]| -> Vec<i64> {
            let words = str::from_utf8(text).unwrap().split_whitespace();
            words.map(|word| word.parse().unwrap()).collect()
        };
        let fails = |text: &[u8]| fails(&numbers(text));
        numbers(&shrunk(&leaked(text), start.as_bytes(), fails))
    };
    let (one, three) = ("x in 1..1e18", "a, b, c in 1..1e9");
    assert_eq!(least(one, "2245\n", |it| it[0] % 2240 == 5), [5]);
    assert_eq!(least(one, "987654321\n", |it| it[0] >= 46_341), [46_341]);
    let are_steps = |it: &[i64]| it[1] == it[0] + 1 && it[2] == it[0] + 3;
    assert_eq!(least(three, "7000 7001 7003\n", are_steps), [1, 2, 4]);
}

#[test]
fn shrinking_leaves_no_needless_mark_in_a_grid() {
    let has_two = |text: &[u8]| text.iter().filter(|&&cell| cell == b'#').count() >= 2;
    for letters in [".#", "#."] {
        let description = leaked(&format!("g[2][3] in \"{letters}\""));
        assert_eq!(shrunk(&description, b"#.#\n###\n", has_two), b"...\n.##\n");
    }
}

#[test]
fn large_numbers_do_not_fall_by_the_step_that_suits_a_small_one() {
    let description = leaked("a, b, c in 1..1e9");
    let number = |word: &str| word.parse::<i64>().unwrap();
    let mut runs = 0;
    let fails = |text: &[u8]| {
        let numbers = Vec::from_iter(str::from_utf8(text).unwrap().split_whitespace().map(number));
        runs += 1;
        assert!(runs < 20_000);
        numbers[1] * numbers[2] > 10_i64.pow(17)
    };
    let least = String::from_utf8(shrunk(&description, b"7 999999999 999999999\n", fails)).unwrap();
    let [a, b, c] = Vec::from_iter(least.split_whitespace().map(number))[..] else {
        panic!()
    };
    assert!(a == 1 && (b - 1) * c <= 10_i64.pow(17), "{least}");
}

#[test]
fn numbers_that_must_keep_their_ratio_fall_to_the_least() {
    let fails = |text: &[u8]| {
        let (a, b) = str::from_utf8(text)
            .unwrap()
            .trim()
            .split_once(' ')
            .unwrap();
        let [a, b] = [a, b].map(|word| word.parse::<i64>().unwrap());
        2 * a == 3 * b && b > 777
    };
    let least = shrunk(&leaked("a, b in 1..1e9"), b"299997 199998\n", fails);
    assert_eq!(least, b"1167 778\n");
}
