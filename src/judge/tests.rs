use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use super::*;
use crate::model::{Content, Limits, Row, Verdict};

fn function(solve: impl Fn(&[u8]) -> Vec<u8> + Send + Sync + 'static) -> Solution {
    let code = Code::Function(Box::new(move |input| Ok(solve(input))));
    Solution::new("function", code, Limits::DEFAULT)
}

fn echo() -> Solution {
    function(<[u8]>::to_vec)
}

/// Echoes every input but `3`, on which it calls `instead`.
fn faulty(instead: fn() -> Vec<u8>) -> Solution {
    function(move |input| {
        if input == b"3" {
            instead()
        } else {
            input.to_vec()
        }
    })
}

fn judge(solution: Solution, reference: Solution) -> Judge<'static> {
    let setup = Setup {
        reference: Some(reference),
        ..Setup::default()
    };
    Judge::new(setup, vec![solution], 4).unwrap()
}

fn rows<'a>(judge: &Judge<'_>, origins: impl Iterator<Item = Origin<'a>> + Send) -> Vec<Row> {
    let stop = Stop {
        at_failure: AtFailure::Continue,
        after: None,
    };
    let mut rows = Vec::new();
    let mut emit = |outcome: crate::model::Outcome| {
        rows.push(outcome.row);
        Ok(())
    };
    judge
        .run(&mut numbered(origins), &[0], stop, &mut emit)
        .unwrap();
    rows
}

#[test]
fn a_wrong_or_panicking_function_fails_its_own_case_and_the_run_goes_on() {
    let panics = || faulty(|| panic!("on purpose"));
    for (solution, reference, verdict, detail) in [
        (faulty(|| b"4".to_vec()), echo(), Verdict::Wa, "got `4`"),
        (panics(), echo(), Verdict::Re, "on purpose"),
        (
            echo(),
            panics(),
            Verdict::Fail,
            "the reference function got RE",
        ),
    ] {
        let origins = (b'1'..=b'5').map(|digit| Case::of_input("", vec![digit].into()).origin);
        let rows = rows(&judge(solution, reference), origins);
        let verdicts: Vec<Verdict> = rows.iter().map(|row| row.verdict).collect();
        let ac = Verdict::Ac;
        assert_eq!(verdicts, [ac, ac, verdict, ac, ac]);
        assert!(rows[2].detail.contains(detail), "{}", rows[2].detail);
    }
}

#[test]
fn the_earliest_task_wins_even_if_it_ends_last_and_later_tasks_are_cancelled() {
    let all_started = Barrier::new(4);
    let found = judge(echo(), echo()).find_first(&mut (0..), &|worker, task: u32| {
        all_started.wait();
        // Task 2 ends first, which cancels task 3. Only then does task 1 end.
        static CANCELLED: AtomicUsize = AtomicUsize::new(0);
        match task {
            2 => {}
            3 => {
                while !(worker.cancelled)() {
                    std::thread::yield_now();
                }
                CANCELLED.store(1, SeqCst);
            }
            _ => {
                while CANCELLED.load(SeqCst) == 0 {
                    std::thread::yield_now();
                }
            }
        }
        (task > 0).then_some(task)
    });
    assert_eq!(found, Some(1));
}

#[test]
fn no_generator_or_built_in_solver_works_during_a_run_alone() {
    let busy = Arc::new(AtomicUsize::new(0));
    let work = {
        let busy = Arc::clone(&busy);
        move |input: &[u8]| {
            busy.fetch_add(1, SeqCst);
            std::thread::sleep(Duration::from_millis(1));
            busy.fetch_sub(1, SeqCst);
            input.to_vec()
        }
    };
    let judge = judge(function(work.clone()), function(work.clone()));
    let build = Arc::new(move || Ok(Content::from(work(b"1"))));
    let origins = (0..200).map(|_| Origin::Derived {
        source: "",
        build: build.clone(),
    });
    std::thread::scope(|scope| {
        let run = scope.spawn(|| rows(&judge, origins).len());
        while !run.is_finished() {
            assert_eq!(judge.exclusive.alone(|| busy.load(SeqCst)), 0);
            std::thread::sleep(Duration::from_millis(2));
        }
        assert_eq!(run.join().unwrap(), 200);
    });
}
