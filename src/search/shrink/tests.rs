//! A run takes one millisecond of a fake clock, so a budget is a number of runs.

use super::*;
use crate::input::{Column, Input, InputError, InputErrorKind, List, NewValue, Pass, halvings};

struct FakeTester<F> {
    fails: F,
    started: Instant,
    ran: Mutex<Vec<String>>,
    /// The user presses Ctrl-C after this many runs.
    max_runs: usize,
}

impl<F: Fn(&str) -> bool + Sync> FakeTester<F> {
    fn new(fails: F) -> Self {
        Self {
            fails,
            started: Instant::now(),
            ran: Mutex::default(),
            max_runs: usize::MAX,
        }
    }

    fn ran(&self) -> Vec<String> {
        lock(&self.ran).clone()
    }

    /// The runs, grouped by their first character, as in `24? 400a`.
    fn turns(&self) -> String {
        let ran = self.ran();
        let turns = ran.chunk_by(|left, right| left[..1] == right[..1]);
        let turns = turns.map(|turn| format!("{}{}", turn.len(), &turn[0][..1]));
        turns.collect::<Vec<_>>().join(" ")
    }

    /// The best input, and whether it is minimal or else the error.
    fn search(
        &self,
        rules: Option<&dyn Rules>,
        input: &str,
        fresh: impl IntoIterator<Item = String>,
        budget: u64,
    ) -> (String, Result<bool, String>) {
        let fresh = edits(fresh.into_iter().collect());
        let budget = Duration::from_millis(budget);
        let mut search = Search::new(input.as_bytes(), rules, self, &fresh, budget);
        let result = search.run().map(|()| search.is_minimal);
        (String::from_utf8(search.best).unwrap(), result)
    }

    fn shrink(
        &self,
        rules: &dyn Rules,
        input: &str,
        fresh: impl IntoIterator<Item = String>,
        budget: u64,
    ) -> (String, bool) {
        let (best, result) = self.search(Some(rules), input, fresh, budget);
        (best, result.unwrap())
    }
}

impl<F: Fn(&str) -> bool + Sync> Tester for FakeTester<F> {
    fn find_first(
        &self,
        mut numbers: &mut (dyn Iterator<Item = usize> + Send),
        test: &(dyn Fn(usize, Fails<'_>) -> Option<Found> + Sync),
    ) -> Option<Found> {
        let mut fails = |input: &[u8]| {
            let text = str::from_utf8(input).unwrap();
            lock(&self.ran).push(text.to_owned());
            match text {
                "fatal" => Err(Error::Fatal("the disk is full".into())),
                "broken" => Err(Error::Case("the reference crashed".into())),
                _ => Ok((self.fails)(text)),
            }
        };
        (&mut numbers).find_map(|number| test(number, &mut fails))
    }

    fn must_stop(&self) -> bool {
        lock(&self.ran).len() >= self.max_runs
    }

    fn now(&self) -> Instant {
        self.started + Duration::from_millis(lock(&self.ran).len() as u64)
    }
}

/// Applying the edit whose text is `panic` panics.
fn edits(texts: Vec<String>) -> Edits<'static> {
    Edits::new(texts, |text| {
        assert_ne!(text, "panic");
        Some(text.clone().into_bytes())
    })
}

/// Each function is a pass, and gives the texts of its edits. Only a text with `!` is invalid.
#[derive(Clone, Copy)]
struct Passes(&'static [fn(&str) -> Vec<String>]);

struct Word(String, Passes);

impl Rules for Passes {
    fn normalize(&self, text: &[u8]) -> Result<Vec<u8>, InputError> {
        let error = InputError {
            line: None,
            rule: String::new(),
            kind: InputErrorKind::Content,
        };
        (!text.contains(&b'!')).then(|| text.to_vec()).ok_or(error)
    }

    fn parse(&self, text: &[u8]) -> Option<Box<dyn Input>> {
        Some(Box::new(Word(String::from_utf8(text.into()).ok()?, *self)))
    }
}

impl Input for Word {
    fn lists(&self) -> Vec<List<'_>> {
        Vec::new()
    }

    fn columns(&self) -> Vec<Column<'_>> {
        Vec::new()
    }

    fn with_values(&self, _: NewValue<'_>) -> Option<Vec<u8>> {
        None
    }

    fn max_edits(&self) -> usize {
        0
    }

    fn own_passes(&self) -> Vec<Pass<'_>> {
        (self.1.0.iter())
            .map(|list| Pass::new("a pass", Effect::RemovesItems, || edits(list(&self.0))))
            .collect()
    }
}

const NO_PASSES: Passes = Passes(&[]);
const HALVINGS: Passes = Passes(&[|text| {
    let without =
        |range: std::ops::Range<usize>| [&text[..range.start], &text[range.end..]].concat();
    halvings(text.len(), 1).map(without).collect()
}]);
const ONE_LETTER: Passes = Passes(&[without_first]);
const USELESS: Passes = Passes(&[useless]);

fn without_first(text: &str) -> Vec<String> {
    text.get(1..).map(str::to_owned).into_iter().collect()
}

/// More edits than any budget allows: `a0`, `a1` and so on. None of them is a word.
fn useless(text: &str) -> Vec<String> {
    (0..5000)
        .map(|number| format!("{}{number}", &text[..1]))
        .collect()
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Different fresh cases that are not words, and have at most three letters.
fn passing() -> impl Iterator<Item = String> + Clone {
    let letters = || '0'..='z';
    letters().flat_map(move |first| letters().map(move |second| format!("?{first}{second}")))
}

#[test]
fn a_descent_ends_where_no_edit_fails_and_runs_nothing_twice() {
    let tester = FakeTester::new(|text| text.contains('X') && text.contains('Y'));
    let shrunk = tester.shrink(&HALVINGS, "aaaaXaaaaaaaaaaaYaaaaaa", [], 1000);
    assert_eq!(shrunk, ("XY".into(), true));
    assert_eq!(
        HashSet::<_>::from_iter(tester.ran()).len(),
        tester.ran().len()
    );
}

#[test]
fn only_valid_and_simpler_texts_are_run() {
    let rules = Passes(&[|_| ["a!", "mmmm", "zzz", "ab"].map(str::to_owned).into()]);
    let tester = FakeTester::new(|_| true);
    assert_eq!(tester.shrink(&rules, "mmm", [], 1000), ("ab".into(), true));
    assert_eq!(tester.ran(), ["ab"]);
}

#[test]
fn the_pass_that_helped_comes_first_in_the_next_round() {
    let rules = Passes(&[|text| vec![format!("?{}", text.len())], without_first]);
    let tester = FakeTester::new(|text| is_word(text) && text.len() >= 10);
    assert_eq!(
        tester.shrink(&rules, &"a".repeat(40), [], 1000),
        ("a".repeat(10), true)
    );
    assert_eq!(tester.turns(), "1? 31a 1?");
}

#[test]
fn a_pass_starts_again_when_a_quarter_is_gone_and_at_the_end() {
    let length_or_ten = Passes(&[|text| vec![text.len().to_string(), text[10..].to_owned()]]);
    let turns = |len: usize, least: usize| {
        let tester = FakeTester::new(|text| text.len() >= least);
        tester.shrink(&length_or_ten, &"a".repeat(len), [], 1000);
        tester.turns()
    };
    // The first edit shows as the first digit of the length at which it was tried.
    assert_eq!(turns(40, 20), "14 1a 13 1a 12 1a");
    assert_eq!(turns(41, 21), "14 2a 12 1a");
    assert_eq!(turns(41, 31), "14 2a 13");
}

#[test]
fn fresh_cases_and_descents_take_turns_until_the_budget_ends() {
    let turns = |len: usize, budget: u64| {
        let (tester, input) = (FakeTester::new(is_word), "a".repeat(len));
        assert_eq!(
            tester.shrink(&USELESS, &input, passing(), budget),
            (input, false)
        );
        tester.turns()
    };
    assert_eq!(turns(LONG, 480), "24? 32a 48? 104a 60? 212a");
    assert_eq!(turns(LONG, 48), "6? 32a 6? 4a");
    assert_eq!(turns(LONG + 1, 480), "120? 120a 60? 180a");
    assert_eq!(turns(98, 480), turns(LONG, 480));
    assert_eq!(turns(97, 480), "480a");
}

#[test]
fn a_descent_stalls_after_a_number_of_runs_however_long_the_budget_is() {
    let tester = FakeTester::new(is_word);
    tester.shrink(&USELESS, &"a".repeat(LONG), passing().take(72), 1_000_000);
    assert_eq!(tester.turns(), "24? 32a 48? 4968a");
}

#[test]
fn a_fresh_case_replaces_the_input_only_if_it_is_a_third_shorter() {
    let tester = FakeTester::new(is_word);
    let fresh = ["b".repeat(201), "c".repeat(200)]
        .into_iter()
        .chain(passing());
    let shrunk = tester.shrink(&USELESS, &"a".repeat(300), fresh, 480);
    assert_eq!(shrunk, ("c".repeat(200), false));
    assert!(tester.turns().starts_with("1c 24? 32c 48?"));
}

#[test]
fn a_descent_keeps_its_turn_while_it_removes_a_third_or_the_input_is_short() {
    let descend = |len: usize| {
        let (tester, fresh, input) = (FakeTester::new(is_word), edits(vec![]), vec![b'a'; len]);
        let budget = Duration::from_secs(1);
        let mut search = Search::new(&input, Some(&ONE_LETTER), &tester, &fresh, budget);
        search.descend(&ONE_LETTER, input, true).unwrap();
        (search.best.len(), search.is_minimal)
    };
    assert_eq!(descend(SHORT + MIN_STALLED_RUNS), (1, true));
    assert_eq!(descend(SHORT + MIN_STALLED_RUNS + 1), (SHORT + 1, false));

    let a_third = Passes(&[|text| {
        let misses = (1..MIN_STALLED_RUNS).map(|miss| format!("{}?{miss}", text.len()));
        misses.chain([text[..text.len() * 2 / 3].into()]).collect()
    }]);
    let tester = FakeTester::new(is_word);
    let (fresh, input) = (edits(vec![]), vec![b'a'; 900]);
    let mut search = Search::new(
        &input,
        Some(&a_third),
        &tester,
        &fresh,
        Duration::from_secs(9),
    );
    search.descend(&a_third, input, true).unwrap();
    assert_eq!((search.best.len(), search.is_minimal), (1, true));
}

#[test]
fn a_few_fresh_cases_lead_out_of_a_local_minimum() {
    let shrunk = |fresh: &[&str]| {
        let fresh = fresh.iter().map(|&text| text.to_owned());
        FakeTester::new(is_word).shrink(&NO_PASSES, "mmm", fresh, 1000)
    };
    assert_eq!(shrunk(&["aaaa", "zzz"]), ("mmm".into(), true));
    assert_eq!(shrunk(&["aaaa", "bbb"]), ("bbb".into(), true));
    assert_eq!(
        shrunk(&["zzz", "zzz", "zzz", "zz", "z"]),
        ("zz".into(), true)
    );
}

#[test]
fn restarts_are_brief_after_a_short_minimum_and_get_a_share_of_the_budget_after_a_longer_one() {
    let turns = |len: usize| {
        let tester = FakeTester::new(is_word);
        tester.shrink(&NO_PASSES, &"a".repeat(len), passing(), 8000);
        tester.turns()
    };
    assert_eq!(turns(SHORT), "300?");
    assert_eq!(turns(SHORT + 1), "1000?");
}

#[test]
fn a_descent_from_a_fresh_case_stalls_too() {
    let only_from_b = Passes(&[|text| match text.starts_with('b') {
        true => useless(text),
        false => Vec::new(),
    }]);
    let tester = FakeTester::new(is_word);
    let shrunk = tester.shrink(&only_from_b, "a", ["b".repeat(LONG)], 600);
    assert_eq!((shrunk, tester.turns()), (("a".into(), true), "33b".into()));
}

#[test]
fn the_original_input_is_shrunk_too_if_a_fresh_case_led_to_a_long_minimum() {
    let shrunk = |len: usize| {
        let stuck = "b".repeat(len);
        let tester = FakeTester::new(|text| text.contains('a') || text == stuck);
        tester.shrink(&HALVINGS, &"a".repeat(300), [stuck.clone()], 1000)
    };
    assert_eq!(shrunk(SHORT + 1), ("a".into(), true));
    assert_eq!(shrunk(SHORT), ("b".repeat(SHORT), true));
}

#[test]
fn the_remaining_budget_finishes_a_descent_that_stalled() {
    // From `b…`, the one edit that helps comes after more than a turn of others.
    let late = Passes(&[|text| match text.starts_with('b') {
        true => useless(text)
            .into_iter()
            .take(150)
            .chain(["c".into()])
            .collect(),
        false => Vec::new(),
    }]);
    let shrunk = FakeTester::new(is_word).shrink(&late, &"a".repeat(80), ["b".repeat(70)], 600);
    assert_eq!(shrunk, ("c".into(), true));
}

#[test]
fn ctrl_c_keeps_the_smallest_so_far_and_does_not_call_it_minimal() {
    let shrunk = |rules: Passes, input| {
        let mut tester = FakeTester::new(is_word);
        tester.max_runs = 3;
        tester.shrink(&rules, input, passing(), 1000)
    };
    assert_eq!(shrunk(ONE_LETTER, "abcdefg"), ("defg".into(), false));
    assert_eq!(shrunk(USELESS, "abc"), ("abc".into(), false));
}

#[test]
fn a_panic_or_a_fatal_error_is_returned_with_the_smallest_so_far() {
    let last_word = Passes(&[|text| {
        text.split_once(' ')
            .map(|(_, rest)| rest.into())
            .into_iter()
            .collect()
    }]);
    let search = |input| FakeTester::new(|_| true).search(Some(&last_word), input, [], 1000);
    assert_eq!(
        search("a b fatal"),
        ("b fatal".into(), Err("the disk is full".into()))
    );
    let (best, result) = search("a b panic");
    assert!(best == "b panic" && result.unwrap_err().starts_with("a pass: "));
    assert_eq!(search("a b broken"), ("b broken".into(), Ok(true)));
}

#[test]
fn without_rules_only_shorter_fresh_cases_are_run() {
    let tester = FakeTester::new(is_word);
    let fresh = ["aaaaa", "aaaa", "???", "ccc", "bbb", "zz"].map(str::to_owned);
    assert_eq!(
        tester.search(None, "mmmm", fresh, 1000),
        ("zz".into(), Ok(false))
    );
    assert_eq!(tester.ran(), ["???", "ccc", "zz"]);
}

#[test]
fn without_rules_the_search_lasts_a_second_more_than_it_took_so_far() {
    let turns = |budget: u64| {
        let tester = FakeTester::new(is_word);
        let fresh = passing()
            .take(99)
            .chain(["bbbb".to_owned()])
            .chain(passing());
        assert_eq!(tester.search(None, "aaaaa", fresh, budget).0, "bbbb");
        tester.turns()
    };
    assert_eq!(turns(10_000), "99? 1b 1100?");
    assert_eq!(turns(500), "99? 1b 400?");
}

#[test]
fn shrinking_ends_after_a_quarter_of_its_budget_without_progress() {
    let tester = FakeTester::new(is_word);
    assert_eq!(
        tester.shrink(&USELESS, "aaaaaaaa", [], 12_000),
        ("aaaaaaaa".into(), false)
    );
    assert_eq!(tester.turns(), "3000a");
}
