//! Finds out that a program uses files instead of stdin and stdout, and which.
//!
//! Names are guessed from its source, its stderr and the files that it left. A guess counts only if
//! the program then behaves differently, so a `freopen` that is switched off gives no hint.

use std::sync::atomic::Ordering::Relaxed;

use super::case::PreparedCase;
use super::error::Error;
use super::execute::{JudgedRun, RunOptions};
use super::pool::Worker;
use super::solution::Solution;
use crate::exec::Start;
use crate::model::{Content, Limits, NamedFiles, Verdict, text};

const MAX_GUESSES: usize = 6;
/// How many cases are tried. On one case, a program may print the same with and without its input.
const MAX_CASES: u32 = 3;
const INPUT_EXTENSIONS: [&str; 2] = ["inp", "in"];
/// A file with one of these may be an input or an output.
const DATA_EXTENSIONS: [&str; 2] = ["txt", "dat"];

/// All that a run wrote, as hashes.
#[derive(PartialEq, Eq)]
struct Written {
    /// `None` if it is blank, or the run did not end well.
    stdout: Option<String>,
    /// By name; `None` for an empty one.
    files: Vec<(String, Option<String>)>,
}

impl Worker<'_> {
    /// A hint that names the `--io` that the program needs. No other program may have run on this
    /// worker since it did.
    pub(super) fn named_files_hint(
        &mut self,
        solution: &Solution,
        case: &PreparedCase,
        judged: &JudgedRun,
    ) -> Result<Option<String>, Error> {
        let (Some(program), None) = (solution.program(), &self.judge.setup.interactor) else {
            return Ok(None);
        };
        let (hint, cases) = (&solution.learned.files_hint, &solution.learned.files_cases);
        if hint.get().is_some() || cases.load(Relaxed) >= MAX_CASES {
            return Ok(hint.get().cloned());
        }
        let given = self.judge.setup.io.as_ref();
        let before = self.written(judged, given)?;
        let left: Vec<&str> = before.files.iter().map(|(name, _)| name.as_str()).collect();
        let guesses = guesses(&judged.run.stderr, &left, &program.content());
        let is_slow = judged.judgement.verdict == Verdict::Tle;
        cases.fetch_add(
            if guesses.is_empty() || is_slow {
                MAX_CASES
            } else {
                1
            },
            Relaxed,
        );
        // A program that is simply slow must not cost its whole limit again for each guess.
        let limits = Limits {
            time: solution.limits.time / if is_slow { 4 } else { 1 },
            ..solution.limits
        };
        let mut run = |io: Option<&NamedFiles>| {
            let options = RunOptions {
                io,
                ..RunOptions::new(limits, Start::Cold)
            };
            let judged = self.run_once(solution, case, options)?;
            let is_clean = matches!(
                judged.judgement.verdict,
                Verdict::Ac | Verdict::Ran | Verdict::Wa | Verdict::Fail
            );
            self.written(&judged, io.or(given))
                .map(|written| (is_clean, written))
        };
        for input in guesses {
            let mut files = NamedFiles {
                input,
                output: String::new(),
            };
            let (is_clean, after) = run(Some(&files))?;
            let Some(output) = new_output(&before, &after, &files.input).filter(|_| is_clean)
            else {
                continue;
            };
            // If the output changes from run to run anyway, the difference proves nothing.
            if before.stdout.is_some() && (run(Some(&files))?.1 != after || run(None)?.1 != before)
            {
                continue;
            }
            files.output = output;
            if given != Some(&files) {
                let flag = text::command_line([files.to_string()]);
                let _ = hint.set(format!(
                    "it uses named files; add --io {flag}, or remove them if your judge uses stdin and stdout"
                ));
            }
            break;
        }
        Ok(hint.get().cloned())
    }

    /// What the last run on this worker wrote. `io` is what that run was given.
    fn written(&mut self, judged: &JudgedRun, io: Option<&NamedFiles>) -> Result<Written, Error> {
        let hash = |content: &Content| match content.is_blank() {
            Ok(false) => content.hash().ok(),
            _ => None,
        };
        let files = self.dirs.solution.files()?.into_iter();
        let files = files.filter(|(name, _)| io.is_none_or(|io| io.input != *name));
        let has_ended_well = !matches!(
            judged.judgement.verdict,
            Verdict::Tle | Verdict::Mle | Verdict::Re | Verdict::Ole
        );
        Ok(Written {
            stdout: hash(&judged.run.output).filter(|_| has_ended_well),
            files: files.map(|(name, file)| (name, hash(&file))).collect(),
        })
    }
}

/// The name for the output file, if having the input in a file has given a new output.
fn new_output(before: &Written, after: &Written, input: &str) -> Option<String> {
    // A program that printed its answer before may also keep a log, or use files only if they exist.
    let is_new = |file: &&(String, Option<String>)| match &before.stdout {
        None => after.stdout.is_none() || !before.files.contains(file),
        stdout => file.1 != *stdout && !before.files.contains(file),
    };
    let file = after
        .files
        .iter()
        .filter(|(_, hash)| hash.is_some())
        .find(is_new);
    let has_printed = after.stdout.is_some() && after.stdout != before.stdout;
    (file.map(|(name, _)| name.clone())).or(has_printed.then(|| usual_output(input)))
}

fn usual_output(input: &str) -> String {
    match input.rsplit_once('.') {
        Some((stem, extension)) if is_one_of(extension, INPUT_EXTENSIONS) => format!("{stem}.out"),
        _ => "output.txt".to_owned(),
    }
}

fn is_one_of(extension: &str, known: [&str; 2]) -> bool {
    known
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The names that its input file may have, the likeliest first.
fn guesses(stderr: &[u8], left: &[&str], source: &[u8]) -> Vec<String> {
    let (stderr, source) = (
        String::from_utf8_lossy(stderr),
        String::from_utf8_lossy(source),
    );
    let names: Vec<&str> = quoted_names(&stderr).chain(quoted_names(&source)).collect();
    let is_input = |name: &&str| {
        name.rsplit_once('.').is_some_and(|(stem, extension)| {
            let is_data =
                is_one_of(extension, DATA_EXTENSIONS) && !stem.to_lowercase().contains("out");
            !stem.is_empty() && (is_data || is_one_of(extension, INPUT_EXTENSIONS))
        })
    };
    let whole = names
        .iter()
        .copied()
        .filter(is_input)
        .filter(|name| !left.contains(name));
    // A name may be put together, as in `TASK ".in"`.
    let endings = names.iter().copied().filter(|name| {
        (name.strip_prefix('.')).is_some_and(|extension| is_one_of(extension, INPUT_EXTENSIONS))
    });
    let stems = left
        .iter()
        .filter_map(|name| Some(name.rsplit_once('.')?.0));
    let stems = stems.chain(names.iter().copied().filter(|name| !name.contains('.')));
    let joined =
        stems.flat_map(|stem| endings.clone().map(move |ending| format!("{stem}{ending}")));
    let beside_output = left.iter().map(|name| match name.rsplit_once('.') {
        Some((stem, "out")) => format!("{stem}.in"),
        _ => "input.txt".to_owned(),
    });
    let mut guesses = Vec::new();
    for guess in whole.map(str::to_owned).chain(joined).chain(beside_output) {
        if !guesses.contains(&guess) {
            guesses.push(guess);
        }
        if guesses.len() == MAX_GUESSES {
            break;
        }
    }
    guesses
}

/// The words that stand alone in quotes, in an executable's strings, or after a shell's `<`.
fn quoted_names(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    let starts = text
        .match_indices(['"', '\'', '`', '\0', '<', ':'])
        .map(|(at, _)| &text[at + 1..]);
    starts.filter_map(move |rest| {
        let rest = rest.trim_start_matches(' ').trim_start_matches("./");
        let (name, after) = rest.split_at(rest.find(|letter| !is_name(letter))?);
        let is_whole = after.starts_with(['"', '\'', '`', '\0']) || name.contains('.');
        ((1..=64).contains(&name.len()) && is_whole).then_some(name)
    })
}
