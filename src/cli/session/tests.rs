use std::fs;

use super::*;
use crate::builtin::{Solver, Solvers};
use crate::judge::{AnswerFiles, Code, Setup as Jury, Solution};
use crate::model::Limits;
use crate::search::{Plan, Sizes};

/// Runs 40 commute cases, and gives the exit code and the verdicts of all and of the failed rows.
fn run(solution: Code, reference: Code) -> (Exit, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let flags = JudgingFlags {
        shrink_time: Duration::from_secs(60),
        ..JudgingFlags::default()
    };
    let out = OutFlags {
        out: Some(folder.path().into()),
        force: false,
        fail_fast: false,
    };
    let problem = set_up(
        &ProblemFlag {
            problem: Some("commute".into()),
        },
        &flags,
        None,
    )
    .unwrap();
    let session = Session::open(Mode::Runs, &problem, &out, &PartFlags::default()).unwrap();
    let jury = Jury {
        fallback: None,
        samples: Vec::new(),
        problem: "commute".into(),
        slow_reference: Default::default(),
        reference: Some(Solution::new("naive", reference, Limits::DEFAULT)),

        naive: None,
        comparison: Default::default(),
        checker: None,
        interactor: None,
        answer_files: AnswerFiles::Absent,
        io: None,
        warm: false,
        output_limit: None,
    };
    let engine = Judge::new(
        jury,
        vec![Solution::new("optimized", solution, Limits::DEFAULT)],
        2,
    )
    .unwrap();
    let plan = Plan {
        generators: problem.generators.iter().collect(),
        sizes: Sizes::Drawn(9..=9),
        seed: 1,
        runs: Some(40),
    };
    let cases = numbered(plan.origins());
    let exit = session.conduct_on(&engine, cases, Some(40)).unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    (exit, read("results.csv"), read("mismatches.csv"))
}

fn rules() -> std::sync::Arc<dyn Solvers> {
    crate::generators::builtins().remove(0).rules
}

fn right() -> Code {
    Code::solver(rules(), Solver::Naive)
}

/// Gives `instead` where there is no way through.
fn faulty(instead: fn() -> Vec<u8>) -> Code {
    Code::Function(Box::new(move |input| {
        let answer = rules().solve(Solver::Optimized, input).unwrap();
        Ok(if answer == b"NO\n" { instead() } else { answer })
    }))
}

#[test]
fn a_wrong_and_a_panicking_solver_are_recorded_and_the_run_goes_on() {
    for (solver, verdict, detail) in [
        (faulty(|| b"YES\n1\n".to_vec()), ",WA,", "got `YES`"),
        (faulty(|| panic!("on purpose")), ",RE,", "on purpose"),
    ] {
        let (exit, results, mismatches) = run(solver, right());
        let blocked: Vec<&str> = results.lines().filter(|row| row.contains(",NO,")).collect();
        assert_eq!((exit, results.lines().count()), (Exit::Failed, 41));
        assert!(
            !blocked.is_empty()
                && blocked
                    .iter()
                    .all(|row| row.contains(verdict) && row.contains(detail))
        );
        assert_eq!(mismatches.lines().skip(1).collect::<Vec<_>>(), blocked);
    }
}

#[test]
fn a_panicking_reference_is_a_failure_of_the_judge() {
    let (exit, _, mismatches) = run(right(), faulty(|| panic!("on purpose")));
    assert_eq!(exit, Exit::Error);
    assert!(mismatches.contains(",FAIL,") && mismatches.contains("the reference naive got RE"));
}
