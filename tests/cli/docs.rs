//! The examples in the README and in `docs/`. One that no test here knows how to try is a failure.

mod page;
mod reader;
mod tutorial;

use page::{Page, Piece};
use reader::Reader;
use tutorial::Tutorial;

use crate::support::*;

/// They build or check the project itself, as CI does.
const NOT_RUN: [&str; 6] = [
    "cargo install ",
    "cargo test",
    "cargo bench",
    "cargo mutants",
    ".ci/run",
    ".ci/other-systems",
];

/// On these pages a block without a language is an input's format or a picture.
const STATEMENTS: [&str; 3] = ["docs/commute.md", "docs/lights.md", "docs/pirate.md"];
/// On these it is a description, and tables hold single lines of one.
const DESCRIBING: [&str; 2] = ["docs/input-description.md", "docs/own-problems.md"];

/// Each of these gives the reader all the files that its `console` blocks need.
const TUTORIALS: [&str; 11] = [
    "README.md",
    "docs/checkers.md",
    "docs/class.md",
    "docs/setting.md",
    "docs/contest.md",
    "docs/interactive.md",
    "docs/no-brute-force.md",
    "docs/statements.md",
    "docs/too-slow.md",
    "docs/validators.md",
    "docs/wrong-answer.md",
];

enum Example {
    /// Command lines that follow each other in one folder, each with the output that is shown.
    Session(Vec<(String, Option<String>)>),
    /// The arguments of a command that is named but not shown in use.
    Mention(String),
    ProblemFile(String),
    /// A line of a description, which uses names that it does not define.
    Form(String),
}

/// Each with its page and line.
fn examples() -> Vec<(String, Example)> {
    let mut examples = Vec::new();
    for page in Page::all() {
        for (at, piece) in &page.pieces {
            let found = examples_in(&page.name, at, piece);
            examples.extend(found.into_iter().map(|example| (at.clone(), example)));
        }
    }
    examples
}

fn examples_in(page: &str, at: &str, piece: &Piece) -> Vec<Example> {
    let mention = |line: &str| Some(Example::Mention(line.strip_prefix("stress ")?.to_owned()));
    match piece {
        Piece::Block { language, text } => match language.as_str() {
            "sh" => vec![commands(text.replace("\\\n", "").lines())],
            // `follow` runs these.
            "console" | "cpp" | "python" | "markdown" | "diff" if TUTORIALS.contains(&page) => {
                Vec::new()
            }
            "console" => vec![Example::Session(transcript(at, text))],
            // The tests of the personal config load this one.
            "toml" if page == "docs/config.md" => Vec::new(),
            "toml" => vec![Example::ProblemFile(text.clone())],
            // `.ci/run` lints the rest of a workflow.
            "yaml" => (text.lines())
                .map(|line| line.trim_start_matches([' ', '-']))
                .filter_map(|line| mention(line.trim_start_matches("run: ")))
                .collect(),
            "" if DESCRIBING.contains(&page) => vec![Example::ProblemFile(problem_file(text))],
            "" if STATEMENTS.contains(&page) => Vec::new(),
            // Another test finds these in the source.
            "rust" => Vec::new(),
            "text" => Vec::new(),
            _ => panic!(
                "{at}: no test knows a `{language}` block; if it is no example, mark it `text`"
            ),
        },
        Piece::Cell { column, codes } if column == "run" => {
            let is_command = |code: &&String| code.split(' ').next() == Some("stress");
            vec![commands(
                codes.iter().filter(is_command).map(String::as_str),
            )]
        }
        Piece::Cell { codes, .. } => {
            let form = |code: &String| {
                let is_form = code.contains(" in ")
                    || ["require ", "repeat ", "tree ", "graph "]
                        .iter()
                        .any(|word| code.starts_with(word));
                (is_form && DESCRIBING.contains(&page)).then(|| Example::Form(code.clone()))
            };
            let example = |code: &String| mention(code).or_else(|| form(code));
            codes.iter().filter_map(example).collect()
        }
        Piece::Code(code) => mention(code).into_iter().collect(),
        Piece::Link(_) | Piece::Heading(_) => Vec::new(),
    }
}

fn commands<'a>(lines: impl Iterator<Item = &'a str>) -> Example {
    let is_run = |line: &&str| {
        !line.is_empty()
            && !line.starts_with('#')
            && !NOT_RUN.iter().any(|start| line.starts_with(start))
    };
    let lines = lines.map(str::trim).filter(is_run);
    Example::Session(lines.map(|line| (line.to_owned(), None)).collect())
}

/// Each command of a `console` block, with the output that is shown under it.
fn transcript(at: &str, text: &str) -> Vec<(String, Option<String>)> {
    let text = text.strip_prefix("$ ");
    let text = text.unwrap_or_else(|| panic!("{at}: a console block starts with `$ `"));
    let step = |step: &str| {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        (line.to_owned(), Some(shown.to_owned()))
    };
    text.split("\n$ ").map(step).collect()
}

fn problem_file(description: &str) -> String {
    format!("input = '''\n{description}\n'''\n")
}

fn run_sessions(with_programs: bool) {
    // One cache for all, since most sessions build the same few programs.
    let cache = tempfile::tempdir().unwrap();
    let mut count = 0;
    for (at, example) in examples() {
        let Example::Session(steps) = example else {
            continue;
        };
        if steps.iter().any(|(line, _)| reader::needs_programs(line)) != with_programs {
            continue;
        }
        let reader = Reader::new(cache.path());
        for (line, shown) in steps {
            println!("{at}: {line}");
            count += 1;
            match shown {
                Some(shown) => assert_shows(&reader.enter(&line).out, &shown),
                None => reader.enter_briefly(&line),
            }
        }
    }
    assert!(count > 0);
}

/// Does what a tutorial says, from top to bottom, in an empty folder.
pub fn follow(name: &str) {
    let tutorial = Tutorial::new();
    let mut count = 0;
    for (at, piece) in Page::read(name.to_owned()).pieces {
        let Piece::Block { language, text } = piece else {
            continue;
        };
        println!("{at}");
        match language.as_str() {
            "cpp" | "python" | "markdown" | "toml" => tutorial.save(&text),
            "diff" => tutorial.edit(&text),
            "console" => {
                for (line, shown) in transcript(&at, &text) {
                    tutorial.enter(&line, &shown.unwrap_or_default());
                    count += 1;
                }
            }
            _ => {}
        }
    }
    assert!(count > 0);
}

#[track_caller]
fn assert_shows(output: &str, shown: &str) {
    assert!(
        shows(output, shown),
        "the page shows:\n{shown}\nbut the output is:\n{output}"
    );
}

/// Whether `shown` is an unbroken part of `output`, where `…` stands for anything. Measurements
/// and the widths of gaps may differ.
fn shows(output: &str, shown: &str) -> bool {
    let (output, shown) = (unmeasured(output), unmeasured(shown.trim_end()));
    let mut rest = output.as_str();
    shown.split('…').all(|part| {
        let after = rest.split_once(part).map(|(_, after)| after);
        after.inspect(|after| rest = after).is_some()
    })
}

/// With a line break before and after each line, so that only whole lines match.
fn unmeasured(text: &str) -> String {
    let line = |line: &str| {
        let mut words: Vec<&str> = Vec::new();
        for word in line.split_whitespace() {
            let unit = word.trim_end_matches([',', ';', ':', '.', ')']);
            let number = words.last().map_or("", |word| word.trim_start_matches('('));
            if ["µs", "ms", "s", "KB", "MB"].contains(&unit) && number.parse::<f64>().is_ok() {
                words.pop();
                words.push("MEASURED");
            } else {
                words.push(word);
            }
        }
        format!("\n{}\n", words.join(" "))
    };
    text.lines().map(line).collect()
}

#[test]
fn shown_output_may_differ_only_in_measurements_and_where_it_is_left_out() {
    let output = "first\nAC  3 cases in 1.2 s\nsaved a/b.in\nlast\n";
    assert!(shows(output, "AC 3 cases in 980 ms\nsaved …\n"));
    assert!(shows(output, "first\n…\nlast\n"));
    for shown in [
        "AC 4 cases in 1.2 s",
        "first\nlast",
        "last\n…\nfirst",
        "saved",
    ] {
        assert!(!shows(output, shown), "{shown}");
    }
}

#[test]
fn commands_without_programs_run() {
    run_sessions(false);
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3", has = "git")),
    ignore = "needs g++, python3 and git"
)]
fn commands_with_programs_run_and_print_what_is_shown() {
    run_sessions(true);
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3")),
    ignore = "needs g++ and python3"
)]
fn the_example_in_the_readme_works_from_an_empty_folder() {
    follow("README.md");
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3")),
    ignore = "needs g++ and python3"
)]
fn the_wrong_answer_page_works_from_an_empty_folder() {
    follow("docs/wrong-answer.md");
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3")),
    ignore = "needs g++ and python3"
)]
fn the_no_brute_force_page_works_from_an_empty_folder() {
    follow("docs/no-brute-force.md");
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3")),
    ignore = "needs g++ and python3"
)]
fn the_too_slow_page_works_from_an_empty_folder() {
    follow("docs/too-slow.md");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn the_pages_for_setters_and_teachers_work_from_an_empty_folder() {
    follow("docs/setting.md");
    follow("docs/class.md");
}

#[test]
fn commands_that_are_only_named_parse() {
    let place = Place::new();
    for (at, example) in examples() {
        let Example::Mention(arguments) = example else {
            continue;
        };
        println!("{at}: stress {arguments}");
        let placeholders = [
            ("${{ matrix.shard }}", "1"),
            ("COMMAND", "run"),
            ("SHELL", "bash"),
            ("SOLUTION", "sol.cpp"),
            ("...", ""),
            ("[", ""),
            ("]", ""),
        ];
        let command = arguments.split(['|', '>', '<']).next().unwrap();
        let command = (placeholders.iter()).fold(command.to_owned(), |command, (name, value)| {
            command.replace(name, value)
        });
        // Help comes only once everything before it has been accepted.
        place.run(&format!("{command} --help")).exits(0);
    }
}

#[test]
fn problem_files_load_and_their_descriptions_give_valid_inputs() {
    for (at, example) in examples() {
        let Example::ProblemFile(text) = example else {
            continue;
        };
        println!("{at}");
        let place = Place::new();
        place.write("stress.toml", &text).run("list").exits(0);
        if text.lines().any(|line| line.starts_with("input =")) {
            let input = place.run("gen -n 5 --seed 1");
            place.write("a.in", &input.exits(0).out);
            place.run("validate a.in").exits(0);
        }
    }
}

#[test]
fn each_form_of_a_description_loads_where_its_names_are_defined() {
    const COUNTS: &str = "n in 4..5, m in 4..6, q in 1..3, t in 1..3\n";
    const VALUES: &str = "s in 1..9, l in 1..9, r in 1..9\na[n] in 1..9\nd[n][n] in 0..9\n\
                          g[n][m] in \".#\"\ntree n: u, v\n";
    const ROUNDS: &str =
        "repeat 3\n  n in 1..9, m in 1..9, q in 1..9, op in 1..2, x in 1..9, y in 1..9\n";
    let settings = [
        String::new(),
        COUNTS.to_owned(),
        format!("{COUNTS}{VALUES}"),
        ROUNDS.to_owned(),
        format!("{ROUNDS}  "),
        "x[1..9] in \"0-9\"\n".to_owned(),
        format!("{COUNTS}s[1..9] in \"a-z\"\n"),
    ];
    let place = Place::new();
    for (at, example) in examples() {
        let Example::Form(mut form) = example else {
            continue;
        };
        if form.starts_with("repeat ") {
            form += "\n  z in 0..1";
        }
        let refusal = |setting: &String| {
            place.write("stress.toml", problem_file(&format!("{setting}{form}")));
            let ran = place.run("list");
            (ran.code != Some(0)).then_some(ran.err)
        };
        if let Some(refusals) = settings.iter().map(refusal).collect::<Option<String>>() {
            panic!("{at}: `{form}` loads in none of the settings:\n{refusals}");
        }
    }
}

#[test]
fn rust_is_quoted_from_a_file_that_its_section_links_to() {
    let mut count = 0;
    for page in Page::all() {
        let mut sources = Vec::new();
        for (at, piece) in &page.pieces {
            match piece {
                Piece::Heading(_) => sources.clear(),
                Piece::Link(link) if link.ends_with(".rs") => sources.push(page.linked(link)),
                Piece::Block { language, text } if language == "rust" => {
                    assert!(sources.iter().any(|source| shows(source, text)), "{at}");
                    count += 1;
                }
                _ => {}
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn relative_links_and_their_anchors_resolve() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for (at, piece) in &page.pieces {
            if let Piece::Link(link) = piece
                && !link.contains("://")
                && !page.resolves(link)
            {
                broken.push(format!("{at}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
