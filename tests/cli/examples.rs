//! The examples get the verdicts that are expected of them. The `catch` benchmark searches all of them.

#[path = "../support/examples.rs"]
mod catalogue;

use crate::support::*;

fn assert_examples(problem: &str) {
    let place = Place::new();
    for example in catalogue::examples(&[format!("{problem}/right")]) {
        place.rows_of(
            &format!(
                "-p {problem} -s '{}' -n 2..12 --runs 12 --seed 1",
                example.path.display()
            ),
            0,
        );
    }
    let wrong = catalogue::examples(&[format!("{problem}/wrong"), format!("{problem}/blind")]);
    assert!(wrong.len() >= 12);
    // The others would use up a whole limit each.
    for example in wrong
        .iter()
        .filter(|example| ["WA", "RE"].contains(&example.verdict.as_str()))
    {
        if let Some(input) = &example.fails_on {
            let arguments = format!(
                "-p {problem} -s '{}' --shrink-time 0",
                example.path.display()
            );
            place
                .write("t/1.in", input)
                .assert_verdict(&arguments, &example.verdict, "");
        }
    }
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3", has = "javac", has = "node", has = "go")),
    ignore = "needs g++, python3, javac, node and go"
)]
fn each_example_gets_its_verdict() {
    ["commute", "pirate", "lights"]
        .into_iter()
        .for_each(assert_examples);
}

#[test]
fn every_example_problem_loads_with_its_expected_verdicts() {
    let place = Place::new();
    let files = place
        .shell(&format!("find '{EXAMPLES}' -name stress.toml"))
        .out;
    assert_eq!(files.lines().count(), 9);
    for file in files.lines() {
        place.run(&format!("list -p '{file}'")).exits(0);
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn each_tasks_validator_and_description_accept_each_others_inputs() {
    let place = Place::new();
    for task in catalogue::tasks() {
        let folder = format!("{EXAMPLES}/tasks/{task}");
        let (described, validated) = ("-p p", format!("--validator '{folder}/validator.cpp'"));
        let toml = std::fs::read_to_string(format!("{folder}/stress.toml")).unwrap();
        let description = toml.split("\"\"\"").nth(1).unwrap();
        place.write("p/stress.toml", format!("input = '''{description}'''"));
        for (maker, checker) in [(described, &*validated), (&validated, described)] {
            place
                .run(&format!(
                    "gen {maker} -n 1..9 --runs 30 --seed 1 -o t --force"
                ))
                .exits(0);
            place.run(&format!("validate {checker} t")).exits(0);
        }
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn the_default_search_finds_a_published_mistake_and_its_minimum() {
    let place = Place::new();
    place.rows_of(
        &format!("-p lights -s '{EXAMPLES}/lights/wrong/bare_room_is_dead_end.cpp' --seed 1"),
        1,
    );
    let files = place.record("out")["findings"][0]["files"]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(place.read(&format!("out/{files}.in")).starts_with("2 3\n"));
}
