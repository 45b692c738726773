//! Checks the structure of the sources: no file imports a later layer, and no files import each
//! other in a cycle.
//!
//! An import counts for the file that defines the item, so re-exports are followed. A `pub use`
//! alone closes no cycle. Test code is left out, and the code for all systems is read together.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A top-level module may import from its own layer and from earlier ones.
const LAYERS: &[&[&str]] = &[
    &["model", "grid", "compare", "mutex"],
    &["exec", "toolchain"],
    &["input"],
    &["description", "builtin", "generators", "testlib"],
    &["problem", "statement"],
    &["judge"],
    &["search", "gate"],
    &["store"],
    &["report"],
    &["run"],
    &["cli"],
];
const ROOT: &str = "src/lib.rs";

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn may_import(from: &str, to: &str) -> bool {
    match from {
        "store" => matches!(to, "store" | "model"),
        _ => layer(to) <= layer(from),
    }
}

/// The top-level module that a file belongs to.
fn top_module(file: &str) -> &str {
    let path = file.strip_prefix("src/").unwrap_or(file);
    path.split(['/', '.']).next().unwrap()
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of the token, or of the comment, at the start of `text`.
fn token_length(text: &str) -> usize {
    let through = |from: usize, end: &str| from + text[from..].find(end).unwrap() + end.len();
    let word = text.find(|c| !is_word(c)).unwrap_or(text.len());
    let hashes = text[word..].bytes().take_while(|&b| b == b'#').count();
    let start: Vec<char> = text.chars().take(3).collect();
    match start[..] {
        ['/', '/', ..] => text.find('\n').unwrap_or(text.len()),
        ['/', '*', ..] => through(2, "*/"),
        [':', ':', ..] => 2,
        ['\'', '\\', _] => through(3, "'"),
        ['\'', c, '\''] => 2 + c.len_utf8(),
        ['"', ..] => {
            let mut end = 1;
            while text.as_bytes()[end] != b'"' {
                end += if text.as_bytes()[end] == b'\\' { 2 } else { 1 };
            }
            end + 1
        }
        _ if matches!(&text[..word], "r" | "br") && text[word + hashes..].starts_with('"') => {
            through(word + hashes + 1, &format!("\"{}", "#".repeat(hashes)))
        }
        _ => word.max(start[0].len_utf8()),
    }
}

/// The tokens of a source, without comments and without the items under `#[cfg(test)]`.
fn tokens(source: &str) -> Vec<&str> {
    const TEST: [&str; 7] = ["#", "[", "cfg", "(", "test", ")", "]"];
    let (mut kept, mut rest) = (Vec::new(), source.trim_start());
    let mut depth_in_test = None;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        rest = after.trim_start();
        depth_in_test = match (depth_in_test, token) {
            _ if token.starts_with("//") || token.starts_with("/*") => continue,
            (Some(0), ";") | (Some(1), "}") => None,
            (Some(depth), "{" | "[" | "(") => Some(depth + 1),
            (Some(depth), "}" | "]" | ")") => Some(depth - 1),
            (Some(depth), _) => Some(depth),
            (None, _) => {
                kept.push(token);
                kept.ends_with(&TEST).then(|| {
                    kept.truncate(kept.len() - TEST.len());
                    0
                })
            }
        };
    }
    kept
}

/// Makes each `mod name { … }` part of its file, where its `super` means `self`.
fn flatten(mut tokens: Vec<&str>) -> Vec<&str> {
    let mut depth = 0;
    for i in 2..tokens.len() {
        match tokens[i] {
            "{" if depth > 0 || tokens[i - 2] == "mod" => depth += 1,
            "}" if depth > 0 => depth -= 1,
            "super" if depth > 0 && tokens[i - 1] != "::" => tokens[i] = "self",
            _ => {}
        }
    }
    tokens
}

type Path = Vec<String>;

/// One leaf of a `use` tree. The name of a glob is `*`.
struct Use {
    name: String,
    path: Path,
    is_public: bool,
}

#[derive(Default)]
struct File {
    parent: String,
    /// Each `mod` with its file. A module with code for each system has several.
    children: Vec<(String, String)>,
    items: BTreeSet<String>,
    uses: Vec<Use>,
    /// The paths in the code, outside `use`.
    mentions: BTreeSet<Path>,
}

impl File {
    /// Reads the `use` tree at the start of `tokens`, and returns the tokens after it.
    fn read_use<'a>(
        &mut self,
        mut tokens: &'a [&'a str],
        mut path: Path,
        is_public: bool,
    ) -> &'a [&'a str] {
        while let [segment, "::", rest @ ..] = tokens {
            path.push(segment.to_string());
            tokens = rest;
        }
        if tokens[0] == "{" {
            while tokens[0] != "}" && tokens[1] != "}" {
                tokens = self.read_use(&tokens[1..], path.clone(), is_public);
            }
            return &tokens[if tokens[0] == "}" { 1 } else { 2 }..];
        }
        if !matches!(tokens[0], "self" | "*") {
            path.push(tokens[0].to_owned());
        }
        let (name, rest) = match tokens {
            [_, "as", name, rest @ ..] => (name.to_string(), rest),
            ["self", rest @ ..] => (path.last().unwrap().clone(), rest),
            _ => (tokens[0].to_owned(), &tokens[1..]),
        };
        self.uses.push(Use {
            name,
            path,
            is_public,
        });
        rest
    }

    fn parse(file: &str, source: &str) -> Self {
        const ITEMS: [&str; 8] = [
            "fn", "struct", "enum", "trait", "type", "const", "static", "mod",
        ];
        let folder = file.rsplit_once('/').unwrap().0;
        let own_folder = ["/mod.rs", "/lib.rs", ".rs"]
            .iter()
            .find_map(|end| file.strip_suffix(end));
        let (mut parsed, tokens) = (Self::default(), flatten(tokens(source)));
        let (mut rest, mut previous, mut depth) = (&tokens[..], "", 0);
        let mut path_attributes = Vec::new();
        while let [token, after @ ..] = rest {
            rest = after;
            match (*token, after) {
                ("{", _) => depth += 1,
                ("}", _) => depth -= 1,
                ("macro_rules", ["!", name, ..]) => {
                    parsed.items.insert(name.to_string());
                }
                ("path", ["=", path, ..]) if depth == 0 => {
                    path_attributes.push(join(folder, path.trim_matches('"')));
                }
                ("mod", [name, ";", after @ ..]) => {
                    rest = after;
                    // A path under `cfg_attr` is one choice, and the usual file may be another.
                    let usual = [".rs", "/mod.rs"]
                        .map(|end| format!("{}/{name}{end}", own_folder.unwrap()));
                    let files = path_attributes.drain(..).chain(usual);
                    parsed
                        .children
                        .extend(files.map(|file| (name.to_string(), file)));
                }
                ("use", [next, ..]) if *next != "<" => {
                    rest = parsed.read_use(after, Vec::new(), matches!(previous, "pub" | ")"));
                }
                // A struct inside braces may come from a macro.
                (name, _)
                    if ITEMS.contains(&previous)
                        && !ITEMS.contains(&name)
                        && (depth == 0 || previous == "struct")
                        && !after.starts_with(&["::"]) =>
                {
                    parsed.items.insert(name.to_owned());
                }
                (name, _)
                    if name.chars().all(is_word) && !matches!(previous, "." | "::" | "fn") =>
                {
                    let mut path = vec![name.to_owned()];
                    while let ["::", segment, after @ ..] = rest {
                        path.push(segment.to_string());
                        rest = after;
                    }
                    // A single word in lower case is a variable, unless it is called.
                    if path.len() > 1
                        || name.starts_with(char::is_uppercase)
                        || rest.starts_with(&["("])
                    {
                        parsed.mentions.insert(path);
                    }
                }
                _ => {}
            }
            // The `static` of a lifetime declares nothing.
            previous = if previous == "'" {
                ""
            } else {
                tokens[tokens.len() - rest.len() - 1]
            };
        }
        parsed
    }
}

fn join(folder: &str, path: &str) -> String {
    match path.strip_prefix("../") {
        Some(rest) => join(folder.rsplit_once('/').map_or("", |split| split.0), rest),
        None => format!("{folder}/{path}")
            .trim_start_matches('/')
            .to_owned(),
    }
}

/// A path that one file names, and the file that it leads to.
struct Import<'a> {
    from: &'a str,
    to: &'a str,
    path: String,
    /// False for a re-export, and for a path that names only a module.
    uses_item: bool,
}

/// The files of a crate, by path.
struct Sources(BTreeMap<String, File>);

impl Sources {
    fn load(read: impl Fn(&str) -> Option<String>) -> Self {
        let mut files = BTreeMap::new();
        let mut queue = VecDeque::from([(ROOT.to_owned(), String::new())]);
        while let Some((path, parent)) = queue.pop_front() {
            let mut file = File::parse(&path, &read(&path).expect("the file can be read"));
            file.parent = parent;
            file.children.retain(|(_, child)| read(child).is_some());
            queue.extend(
                file.children
                    .iter()
                    .map(|(_, child)| (child.clone(), path.clone())),
            );
            files.entry(path).or_insert(file);
        }
        Self(files)
    }

    /// The files that `path` leads to from the file `at`, each with whether it names an item there.
    /// `following` holds the `use` lines that led here, so that none is followed twice.
    fn resolve<'a>(
        &'a self,
        at: &'a str,
        path: &[String],
        following: &[&Use],
    ) -> Vec<(&'a str, bool)> {
        let file = &self.0[at];
        let Some((name, rest)) = path.split_first() else {
            return vec![(at, false)];
        };
        let follow = |name: &str, rest: &[String]| -> Vec<_> {
            let is_new = |line: &&Use| !following.iter().any(|&old| std::ptr::eq(old, *line));
            let lines = file
                .uses
                .iter()
                .filter(|line| line.name == name)
                .filter(is_new);
            lines
                .flat_map(|line| {
                    self.resolve(
                        at,
                        &[&line.path, rest].concat(),
                        &[following, &[line]].concat(),
                    )
                })
                .collect()
        };
        let children = file.children.iter().filter(|(child, _)| child == name);
        let mut found: Vec<_> = children
            .flat_map(|(_, child)| self.resolve(child, rest, following))
            .collect();
        match name.as_str() {
            "crate" => return self.resolve(ROOT, rest, following),
            "super" => return self.resolve(&file.parent, rest, following),
            "self" => return self.resolve(at, rest, following),
            // A function may have the same name as a module, but no path goes on from a function.
            _ if !found.is_empty() && !rest.is_empty() => {}
            _ if file.items.contains(name) => found.push((at, true)),
            _ => found.extend(follow(name, rest)),
        }
        if found.is_empty() {
            follow("*", path)
        } else {
            found
        }
    }

    fn imports(&self) -> Vec<Import<'_>> {
        let mut imports = Vec::new();
        for (from, file) in self.0.iter().filter(|(path, _)| *path != ROOT) {
            let uses = file.uses.iter().map(|line| (&line.path, line.is_public));
            for (path, is_re_export) in uses.chain(file.mentions.iter().map(|path| (path, false))) {
                let (targets, text) = (self.resolve(from, path, &[]), path.join("::"));
                let is_ours = matches!(path[0].as_str(), "crate" | "super");
                assert!(
                    !is_ours || !targets.is_empty(),
                    "{from}: cannot find `{text}`"
                );
                let others = targets.into_iter().filter(|(to, _)| to != from);
                imports.extend(others.map(|(to, is_item)| Import {
                    from,
                    to,
                    path: text.clone(),
                    uses_item: is_item && !is_re_export,
                }));
            }
        }
        imports
    }

    fn layer_errors(&self) -> BTreeSet<String> {
        let modules = self.0[ROOT].children.iter().map(|(name, _)| name);
        let unknown = modules.filter(|name| layer(name).is_none());
        let mut errors: BTreeSet<_> = unknown
            .map(|name| format!("`{name}` has no layer"))
            .collect();
        for Import { from, to, path, .. } in self.imports() {
            if layer(top_module(from)).is_some() && !may_import(top_module(from), top_module(to)) {
                errors.insert(format!("{from} may not import {to} (`{path}`)"));
            }
        }
        errors
    }

    /// The shortest cycle through each file that is on one.
    fn cycles(&self) -> BTreeSet<String> {
        let imports = self.imports();
        let shortest_cycle = |start: &String| {
            let mut queue = VecDeque::from([(start.as_str(), Vec::new())]);
            let mut seen = BTreeSet::new();
            while let Some((at, route)) = queue.pop_front() {
                if at == start && !route.is_empty() {
                    return Some(route);
                }
                let next = imports
                    .iter()
                    .filter(|import| import.uses_item && import.from == at);
                for import in next.filter(|import| seen.insert(import.to)) {
                    queue.push_back((import.to, [&route[..], &[import]].concat()));
                }
            }
            None
        };
        let describe = |mut cycle: Vec<&Import>| {
            let first = (0..cycle.len()).min_by_key(|&i| cycle[i].from).unwrap();
            cycle.rotate_left(first);
            let steps = cycle
                .iter()
                .map(|step| format!(" -> {} (`{}`)", step.to, step.path));
            cycle[0].from.to_owned() + &steps.collect::<String>()
        };
        self.0
            .keys()
            .filter_map(shortest_cycle)
            .map(describe)
            .collect()
    }
}

/// Cargo runs a test in the folder of its package.
fn project() -> Sources {
    Sources::load(|path| std::fs::read_to_string(path).ok())
}

fn example(files: &[(&str, &str)]) -> Sources {
    Sources::load(|path| {
        files
            .iter()
            .find(|file| file.0 == path)
            .map(|file| file.1.to_owned())
    })
}

#[track_caller]
fn assert_errors(found: BTreeSet<String>, expected: &[&str]) {
    let found = Vec::from_iter(found);
    assert!(found == expected, "found:\n{}", found.join("\n"));
}

#[test]
fn no_file_imports_a_later_layer() {
    assert_errors(project().layer_errors(), &[]);
}

#[test]
fn no_files_import_each_other() {
    assert_errors(project().cycles(), &[]);
}

#[test]
fn an_upward_import_and_a_module_without_a_layer_are_found() {
    let sources = example(&[
        (ROOT, "mod exec; mod judge; mod store; mod extra;"),
        (
            "src/exec.rs",
            "pub struct Facts; fn f() { crate::judge::run() }",
        ),
        ("src/judge.rs", "use crate::exec::Facts; pub fn run() {}"),
        ("src/store.rs", "use crate::{exec::{Facts as F,},};"),
        ("src/extra.rs", ""),
    ]);
    let expected = [
        "`extra` has no layer",
        "src/exec.rs may not import src/judge.rs (`crate::judge::run`)",
        "src/store.rs may not import src/exec.rs (`crate::exec::Facts`)",
    ];
    assert_errors(sources.layer_errors(), &expected);
}

#[test]
fn a_cycle_is_found_through_re_exports_and_system_modules() {
    let sources = example(&[
        (ROOT, "mod run;"),
        (
            "src/run/mod.rs",
            r#"mod a; #[cfg_attr(unix, path = "b.rs")] mod os; pub use a::*; pub use os::B;"#,
        ),
        ("src/run/a.rs", "use super::B; pub struct A;"),
        (
            "src/run/b.rs",
            "use crate::run::{self}; pub struct B(run::A);",
        ),
    ]);
    let cycle = "src/run/a.rs -> src/run/b.rs (`super::B`) -> src/run/a.rs (`run::A`)";
    assert_errors(sources.cycles(), &[cycle]);
}

#[test]
fn a_parent_may_re_export_a_child_that_imports_it_but_may_not_use_it() {
    let cycles = |parent| {
        let child = ("src/run/a.rs", "use super::P; pub struct A;");
        example(&[(ROOT, "mod run;"), ("src/run.rs", parent), child]).cycles()
    };
    assert_errors(cycles("mod a; pub use a::A; struct P;"), &[]);
    let cycle = "src/run.rs -> src/run/a.rs (`A`) -> src/run.rs (`super::P`)";
    assert_errors(cycles("mod a; pub use a::A; struct P(A);"), &[cycle]);
}

#[test]
fn comments_literals_and_test_code_are_not_imports() {
    let model = r##"
        // crate::cli::A
        fn f<'a>() { ('"', '\'', "\" crate::cli::A", r#"" crate::cli::A"#); }
        #[cfg(test)]
        mod tests { fn g(_: [u8; 1]) {} use crate::cli::A; }
        use crate::cli::B;
    "##;
    let cli = ("src/cli.rs", "pub struct A; pub struct B;");
    let sources = example(&[(ROOT, "mod cli; mod model;"), ("src/model.rs", model), cli]);
    let error = "src/model.rs may not import src/cli.rs (`crate::cli::B`)";
    assert_errors(sources.layer_errors(), &[error]);
}
