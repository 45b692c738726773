//! A run takes one millisecond of a made-up clock, so a budget is a number of runs.

use std::iter;
use std::sync::Mutex;

use super::*;
use crate::input::{Candidates, InputError, halvings};

fn runs(count: u64) -> Duration {
    Duration::from_millis(count)
}

struct Judge<F> {
    fails: F,
    started: Instant,
    ran: Mutex<Vec<String>>,
    /// After this many runs the user wants no more.
    most_runs: usize,
}

impl<F: Fn(&str) -> bool + Sync> Judge<F> {
    fn new(fails: F) -> Self {
        Self {
            fails,
            started: Instant::now(),
            ran: Mutex::default(),
            most_runs: 10_000,
        }
    }

    fn stopping_after(self, most_runs: usize) -> Self {
        Self { most_runs, ..self }
    }

    fn ran(&self) -> Vec<String> {
        self.ran.lock().unwrap().clone()
    }

    fn count(&self) -> usize {
        self.ran.lock().unwrap().len()
    }

    /// The runs by their first character, as in `24? 400a`.
    fn turns(&self) -> String {
        let ran = self.ran();
        let turns = ran.chunk_by(|left, right| left[..1] == right[..1]);
        let turns = turns.map(|turn| format!("{}{}", turn.len(), &turn[0][..1]));
        turns.collect::<Vec<_>>().join(" ")
    }

    /// The result, and whether it is minimal.
    fn shrink(
        &self,
        rules: &dyn Rules,
        input: &str,
        fresh: impl IntoIterator<Item = String, IntoIter: Send>,
        budget: u64,
    ) -> (String, bool) {
        let mut fresh = numbered(fresh);
        shown(shrink(
            rules,
            self,
            input.as_bytes(),
            &mut fresh,
            runs(budget),
        ))
    }

    fn search_on(
        &self,
        input: &str,
        fresh: impl IntoIterator<Item = String, IntoIter: Send>,
        budget: u64,
    ) -> (String, bool) {
        let mut fresh = numbered(fresh);
        shown(search_on(self, input.as_bytes(), &mut fresh, runs(budget)))
    }
}

impl<F: Fn(&str) -> bool + Sync> Oracle for Judge<F> {
    fn first_failing(&self, inputs: Inputs<'_>) -> Option<(usize, Vec<u8>)> {
        while !self.stopped() {
            let (number, input) = inputs.next()?;
            let text = str::from_utf8(&input).unwrap();
            self.ran.lock().unwrap().push(text.to_owned());
            if (self.fails)(text) {
                return Some((number, input));
            }
        }
        None
    }

    fn stopped(&self) -> bool {
        self.count() >= self.most_runs
    }

    fn now(&self) -> Instant {
        self.started + runs(self.count() as u64)
    }
}

fn numbered(inputs: impl IntoIterator<Item = String>) -> impl Iterator<Item = (usize, Vec<u8>)> {
    inputs.into_iter().map(String::into_bytes).enumerate()
}

fn shown(shrunk: Shrunk) -> (String, bool) {
    (String::from_utf8(shrunk.input).unwrap(), shrunk.minimal)
}

struct Steps(fn(String) -> Box<dyn Iterator<Item = String> + Send>);

impl Rules for Steps {
    fn normalize(&self, input: &[u8]) -> Result<Vec<u8>, InputError> {
        Ok(input.to_vec())
    }

    fn candidates(&self, input: &[u8], first: usize) -> Candidates {
        let steps = self.0(String::from_utf8(input.to_vec()).unwrap());
        Box::new(numbered(steps).skip(first))
    }
}

const NO_STEPS: Steps = Steps(|_| Box::new(iter::empty()));
const HALVINGS: Steps = Steps(|input| {
    let pieces = halvings(input.len(), 1);
    Box::new(pieces.map(move |piece| [&input[..piece.start], &input[piece.end..]].concat()))
});
const ONE_LETTER: Steps = Steps(|input| Box::new(input.get(1..).map(str::to_owned).into_iter()));
/// More steps than any budget has room for: `a0`, `a1` and so on, of which none is a word.
const FRUITLESS: Steps =
    Steps(|input| Box::new((0..5000).map(move |number| format!("{}{number}", &input[..1]))));

fn is_word(input: &str) -> bool {
    !input.is_empty() && input.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Fresh inputs that are no words.
fn passing() -> impl Iterator<Item = String> {
    iter::repeat_n("?".to_owned(), 5000)
}

#[test]
fn a_descent_ends_where_no_step_fails_and_runs_nothing_twice() {
    let judge = Judge::new(|input| input.contains('X') && input.contains('Y'));
    let input = "aaaaXaaaaaaaaaaaYaaaaaa";
    assert_eq!(
        judge.shrink(&HALVINGS, input, [], 1000),
        ("XY".into(), true)
    );
    assert_eq!(HashSet::<_>::from_iter(judge.ran()).len(), judge.count());
}

#[test]
fn a_step_that_failed_is_not_remembered_as_passing() {
    let judge = Judge::new(is_word);
    let mut search = Search::new(&ONE_LETTER, &judge, runs(1000));
    for _ in 0..2 {
        let found = search.step(b"abc", 0, search.deadline);
        assert_eq!(found, Some((0, b"bc".to_vec())));
    }
}

#[test]
fn bolder_steps_get_a_new_chance_once_a_quarter_has_gone_and_at_the_end() {
    let bold_or_ten = Steps(|input| {
        let bold = input.len().to_string();
        Box::new([bold, input[10..].to_owned()].into_iter())
    });
    let turns = |length: usize, least: usize| {
        let judge = Judge::new(|input| input.len() >= least);
        judge.shrink(&bold_or_ten, &"a".repeat(length), [], 1000);
        judge.turns()
    };
    // The bold step shows as the first digit of the length at which it was tried.
    assert_eq!(turns(40, 20), "14 1a 13 1a 12 1a");
    assert_eq!(turns(41, 21), "14 2a 12 1a");
    assert_eq!(turns(41, 31), "14 2a 13");
}

#[test]
fn fresh_inputs_and_steps_take_turns_until_the_budget_ends() {
    let turns = |length: usize, budget: u64| {
        let (judge, input) = (Judge::new(is_word), "a".repeat(length));
        let shrunk = judge.shrink(&FRUITLESS, &input, passing(), budget);
        assert_eq!(shrunk, (input, false));
        judge.turns()
    };
    assert_eq!(turns(LONG, 480), "24? 80a 48? 80a 60? 80a 60? 48a");
    assert_eq!(turns(LONG, 48), "6? 8a 6? 8a 6? 8a 6?");
    assert_eq!(turns(LONG + 1, 480), "120? 80a 60? 80a 60? 80a");
    assert_eq!(turns(97, 480), turns(LONG, 480));
    assert_eq!(turns(96, 480), "480a");
}

#[test]
fn a_fresh_input_takes_over_only_if_it_is_a_third_shorter() {
    let judge = Judge::new(is_word);
    let fresh = ["b".repeat(201), "c".repeat(200)];
    let fresh = fresh.into_iter().chain(passing());
    let shrunk = judge.shrink(&FRUITLESS, &"a".repeat(300), fresh, 480);
    assert_eq!(shrunk, ("c".repeat(200), false));
    assert!(judge.turns().starts_with("1c 24? 80c 48?"));
}

#[test]
fn a_descent_keeps_its_turn_while_it_gains_a_third_or_the_input_is_short() {
    let descend = |length: usize, patience: u64| {
        let judge = Judge::new(is_word);
        let mut search = Search::new(&ONE_LETTER, &judge, runs(1000));
        let mut best = Shrunk {
            input: vec![b'a'; length],
            minimal: false,
        };
        search.descend(best.input.clone(), &mut best, runs(patience));
        (best.input.len(), best.minimal)
    };
    assert_eq!(descend(300, 100), (1, true));
    assert_eq!(descend(300, 99), (201, false));
    assert_eq!(descend(SHORT + 1, 5), (1, true));
    assert_eq!(descend(SHORT + 6, 5), (SHORT + 1, false));
}

#[test]
fn a_few_fresh_starts_lead_out_of_a_local_minimum() {
    let shrunk = |fresh: &[&str]| {
        let fresh = fresh.iter().map(|&input| input.to_owned());
        Judge::new(is_word).shrink(&NO_STEPS, "mmm", fresh, 1000)
    };
    assert_eq!(shrunk(&["aaaa", "zzz"]), ("mmm".into(), true));
    assert_eq!(shrunk(&["aaaa", "bbb"]), ("bbb".into(), true));
    assert_eq!(
        shrunk(&["zzz", "zzz", "zzz", "zz", "z"]),
        ("zz".into(), true)
    );
}

#[test]
fn a_short_minimum_is_polished_briefly_and_a_longer_one_for_a_share_of_the_budget() {
    let turns = |length: usize| {
        let judge = Judge::new(is_word);
        judge.shrink(&NO_STEPS, &"a".repeat(length), passing(), 8000);
        judge.turns()
    };
    assert_eq!(turns(SHORT), "300?");
    assert_eq!(turns(SHORT + 1), "1000?");
}

#[test]
fn a_fresh_start_that_leads_nowhere_gets_a_sixth_of_the_budget() {
    let only_from_b = Steps(|input| match input.starts_with('b') {
        true => FRUITLESS.0(input),
        false => NO_STEPS.0(input),
    });
    let judge = Judge::new(is_word);
    let shrunk = judge.shrink(&only_from_b, "a", ["b".repeat(LONG)], 600);
    assert_eq!((shrunk, judge.turns()), (("a".into(), true), "101b".into()));
}

#[test]
fn the_failure_itself_is_tried_if_a_fresh_start_led_to_a_long_minimum() {
    let shrunk = |length: usize| {
        let stuck = "b".repeat(length);
        let judge = Judge::new(|input| input.contains('a') || input == stuck);
        judge.shrink(&HALVINGS, &"a".repeat(300), [stuck.clone()], 1000)
    };
    assert_eq!(shrunk(SHORT + 1), ("a".into(), true));
    assert_eq!(shrunk(SHORT), ("b".repeat(SHORT), true));
}

#[test]
fn the_rest_of_the_budget_finishes_a_descent_that_lost_its_turn() {
    // From `b…`, the one step that helps comes after more than a turn of others.
    let late = Steps(|input| match input.starts_with('b') {
        true => Box::new(FRUITLESS.0(input).take(150).chain(["c".to_owned()])),
        false => NO_STEPS.0(input),
    });
    let shrunk = Judge::new(is_word).shrink(&late, &"a".repeat(80), ["b".repeat(70)], 600);
    assert_eq!(shrunk, ("c".into(), true));
}

#[test]
fn a_stop_keeps_the_smallest_so_far_and_does_not_call_it_minimal() {
    let judge = Judge::new(is_word).stopping_after(3);
    let shrunk = judge.shrink(&ONE_LETTER, "abcdefg", passing(), 1000);
    assert_eq!(shrunk, ("defg".into(), false));
    let judge = Judge::new(is_word).stopping_after(3);
    let shrunk = judge.shrink(&FRUITLESS, "abc", passing(), 1000);
    assert_eq!(shrunk, ("abc".into(), false));
}

#[test]
fn without_rules_only_a_shorter_fresh_input_will_do() {
    let judge = Judge::new(is_word);
    let fresh = ["aaaaa", "aaaa", "???", "ccc", "bbb", "zz"].map(str::to_owned);
    assert_eq!(judge.search_on("mmmm", fresh, 1000), ("zz".into(), false));
    assert_eq!(judge.ran(), ["???", "ccc", "zz"]);
}

#[test]
fn without_rules_the_search_lasts_a_second_and_as_long_again_within_the_budget() {
    let turns = |budget: u64| {
        let judge = Judge::new(is_word);
        let fresh = passing().take(99).chain(["bb".to_owned()]).chain(passing());
        judge.search_on("aaa", fresh, budget);
        judge.turns()
    };
    assert_eq!(turns(10_000), "99? 1b 1100?");
    assert_eq!(turns(500), "99? 1b 400?");
}
