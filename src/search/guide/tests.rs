//! A fake judge runs one case at a time. It is told how long each input takes, and what its answer is.

use std::sync::{Arc, Mutex};

use super::pacing::MIN_SLACK;
use super::*;
use crate::description::tests::leaked;
use crate::generators::described::{families, hacks};
use crate::input::Dictionary;
use crate::judge::Trace;
use crate::model::{CaseFiles, Outcome, Row, Verdict};
use crate::mutex::lock;
use crate::search::Sizes;

const BUDGET: Duration = Duration::from_secs(2);
const ROW: &str = "n in 1..2000\na[n] in 1..1e9";

struct Case {
    generator: String,
    n: Option<usize>,
    numbers: Vec<i64>,
    time: Duration,
}

struct Searched {
    /// Those that were judged.
    cases: Vec<Case>,
    time: Duration,
    ending: Ending,
    note: Option<String>,
}

/// `program` gives the milliseconds and the answer for the numbers of an input.
fn search(text: &str, most: Option<u64>, program: impl Fn(&[i64]) -> (i64, bool)) -> Searched {
    let description = leaked(text);
    let (families, hacks) = (families(description), hacks(description));
    let plan = Plan {
        generators: families.iter().collect(),
        sizes: Sizes::Growing(description.sizes()),
        seed: 1,
        runs: None,
    };
    let material = Material {
        rules: Some(&description),
        hacks: hacks.iter().collect(),
        samples: Vec::new(),
        dictionary: Dictionary::default(),
    };
    let budget = Budget {
        time: BUDGET,
        cases: most,
        jobs: 1,
    };
    let (now, mut cases) = (Arc::new(Mutex::new(Duration::ZERO)), Vec::new());
    let (mut guide, clock) = (Guide::new(&plan, material, budget, 0), Arc::clone(&now));
    guide.clock = Box::new(move || *lock(&clock));
    let standing = Standing {
        is_any_within_limits: true,
        can_trace: false,
    };
    while let Some((trial, note)) = guide.next(standing) {
        let Ok((input, n)) = trial.origin.build() else {
            guide.observe(note, Duration::ZERO, TrialResult::NoInput);
            continue;
        };
        let text = String::from_utf8(input.bytes().unwrap().to_vec()).unwrap();
        if !guide.wants(&note, &text) {
            guide.observe(note, Duration::ZERO, TrialResult::Unwanted);
            continue;
        }
        let numbers = Vec::from_iter(text.split_whitespace().map(|word| word.parse().unwrap()));
        let (milliseconds, is_yes) = program(&numbers);
        let time = Duration::from_millis(milliseconds as u64);
        if let Pace::Quick { slack } = trial.pace
            && time > slack
        {
            *lock(&now) += slack;
            guide.observe(note, slack, TrialResult::TooSlow);
            continue;
        }
        *lock(&now) += time;
        let row = Row {
            input_hash: text,
            got: if is_yes { "Yes" } else { "No" }.into(),
            ..Row::blank("", Verdict::Ac)
        };
        let result = TrialResult::Judged {
            input: &input,
            outcomes: &[Outcome::new(0, row, CaseFiles::default())],
            do_all_agree: true,
            trace: Trace::default(),
        };
        guide.observe(note, time, result);
        let generator = match trial.origin {
            Origin::Generated { generator, .. } => generator.name.clone(),
            Origin::Stored { source, .. } | Origin::Derived { source, .. } => source.to_owned(),
        };
        cases.push(Case {
            generator,
            n,
            numbers,
            time,
        });
    }
    let time = *lock(&now);
    Searched {
        cases,
        time,
        ending: guide.ending,
        note: guide.note(),
    }
}

impl Searched {
    fn time_of_quick_cases(&self) -> Duration {
        let times = self.cases.iter().map(|case| case.time);
        times.filter(|&time| time <= MIN_SLACK).sum()
    }
}

#[test]
fn small_cases_get_about_half_of_the_time_however_slow_the_large_ones_are() {
    for large in [120, 400, 900] {
        let searched = search(ROW, None, |it| (if it[0] > 48 { large } else { 2 }, false));
        assert!(
            searched.time_of_quick_cases() >= BUDGET * 45 / 100,
            "{large}"
        );
        assert!(searched.time <= BUDGET * 11 / 10, "{large}");
        assert!(searched.cases.iter().any(|case| case.n > Some(48)));
        assert_eq!(searched.ending, Ending::OutOfTime);
    }
}

#[test]
fn a_number_that_sets_the_running_time_stays_small_in_most_cases() {
    let text = "n, m in 1..2e5\na[n] in -1e9..1e9";
    let searched = search(text, None, |it| (1 + it[1] / 400, false));
    let small = searched.cases.iter().filter(|case| case.numbers[1] < 1000);
    let (small, all) = (small.count(), searched.cases.len());
    assert!(small > 50 && 4 * small > 3 * all, "{small} of {all}");
}

#[test]
fn a_rare_answer_is_found_again_and_again_once_it_has_been_seen() {
    let text = "a[9] in 1..1e9\nb[9] in 1..1e9";
    let is_yes = |it: &[i64]| it[..9] == it[9..];
    let searched = search(text, None, |it| (1, is_yes(it)));
    let varied = |case: &&Case| HashSet::<_>::from_iter(&case.numbers).len() > 4;
    let mutants = searched.cases.iter().filter(|it| it.generator == "mutated");
    assert!(mutants.filter(varied).any(|case| is_yes(&case.numbers)));
}

#[test]
fn the_note_names_only_bounds_within_which_every_input_ran() {
    let searched = search("x, y in 1..1e9", None, |_| (5, false));
    let note = searched.note.unwrap();
    let bound = note.strip_prefix("every input with x ≤ ").unwrap();
    let bound: i64 = bound.split(' ').next().unwrap().parse().unwrap();
    let inputs = searched.cases.iter().map(|case| &case.numbers);
    let within = inputs.filter(|it| it.iter().all(|&number| number <= bound));
    assert_eq!(HashSet::<_>::from_iter(within).len() as i64, bound * bound);
    assert!(note.ends_with(&format!("({} inputs)", bound * bound)));
}

#[test]
fn a_search_with_a_number_of_cases_ends_once_every_input_has_run() {
    let searched = search("x in 1..9, y in 1..x", Some(20_000), |_| (1, false));
    assert_eq!(
        searched.note.unwrap(),
        "every possible input agrees (45 inputs)"
    );
    assert_eq!(searched.ending, Ending::AllCases);
}

#[test]
fn a_limit_on_cases_leaves_room_for_every_family_and_hack_at_the_largest_size() {
    let searched = search("n in 1..5000\na[n] in 1..1e9", Some(150), |_| (1, false));
    let largest = searched.cases.iter().filter(|case| case.n == Some(5000));
    let names = HashSet::<_>::from_iter(largest.map(|case| case.generator.as_str()));
    assert_eq!((searched.cases.len(), names.len()), (150, 18));
    assert!(names.contains("anti-dict"));
}

#[test]
fn a_generator_whose_small_cases_are_slow_gets_one_of_the_few_largest_cases() {
    let is_falling = |row: &[i64]| row.len() > 12 && row.is_sorted_by(|a, b| a > b);
    let searched = search(ROW, None, |it| match it[0] {
        2000 => (300, false),
        _ => (if is_falling(&it[1..]) { 110 } else { 1 }, false),
    });
    let largest = Vec::from_iter(searched.cases.iter().filter(|case| case.n == Some(2000)));
    assert!(largest.len() <= 4);
    assert!(largest.iter().any(|case| is_falling(&case.numbers[1..])));
}

#[test]
fn sizes_near_the_largest_wait_until_each_generator_has_had_the_largest() {
    let searched = search("n in 1..200\na[n] in 1..9", None, |_| (1, false));
    let sizes = searched.cases.iter().filter_map(|case| case.n);
    let sizes = Vec::from_iter(sizes.filter(|&n| n > 100));
    let full = sizes.iter().take_while(|&&n| n == 200).count();
    assert!(full >= families(leaked("n in 1..200\na[n] in 1..9")).len());
    assert!(full < sizes.len());
}

#[test]
fn the_generator_with_the_largest_answers_is_the_first_to_get_large_cases() {
    let families = families(leaked(ROW));
    let plan = Plan {
        generators: families.iter().collect(),
        sizes: Sizes::Growing(1..=2000),
        seed: 1,
        runs: None,
    };
    let mut large = large::Large::new(&plan, &[]);
    for (generator, n, got) in [
        ("small", 10, "-900 1"),
        ("bounds", 40, "2000"),
        ("dense", 2, "9999"),
    ] {
        large.learn(&Row {
            generator: generator.into(),
            n: Some(n),
            got: got.into(),
            ..Row::blank("", Verdict::Ac)
        });
    }
    let cases = [(); 5].map(|()| {
        large
            .full_size()
            .map(|(it, n)| format!("{} {n}", it.name))
            .unwrap()
    });
    assert_eq!(
        cases,
        [
            "small 250",
            "small 2000",
            "ties 2000",
            "bounds 2000",
            "largest 2000"
        ]
    );
}
