//! The table of languages. Flags and extra time and memory follow Baekjoon Online Judge (BOJ).

use std::path::Path;
use std::time::Duration;

use crate::model::{ByteSize, Limits};

/// Commands are templates; see [`super::template`] for the placeholders.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The compiler or interpreter. The first of these that is on the PATH is used. Empty for a
    /// custom language, whose commands name their tools.
    pub(super) tools: &'static [&'static str],
    /// A command that prints the tool's real path, and then its library folders. The tool on the
    /// PATH may be a slow wrapper script.
    pub(super) locate: Option<&'static str>,
    pub(super) file_name: FileName,
    pub(super) build: Build,
    pub(super) run: &'static str,
    /// Environment variables, both for building and for running.
    pub(super) env: &'static [(&'static str, &'static str)],
    pub(super) warm: Option<WarmStart>,
    pub(super) allowance: Option<Allowance>,
}

/// Which of the servers in `warm/` runs a language's small cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WarmStart {
    /// The one that `{server}` links into the program.
    Linked,
    Python,
    Jvm,
}

/// The name that the tools require for the source file.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum FileName {
    Any,
    Fixed(&'static str),
    /// The name of the public class.
    Java,
}

/// How the build cache tells one compiler from another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Identity {
    /// By the output of this command.
    Command(&'static str),
    /// By the path and modification time of its file. For a compiler that takes seconds to start.
    File,
    /// It cannot, so builds are not reused by later runs.
    Unknown,
}

/// A version of a language, such as C++20 or Rust 2021.
#[derive(Debug)]
pub(super) struct Standard {
    pub flags: &'static str,
    /// This standard is tried only if the errors of an earlier one contain one of these phrases. If
    /// the list is empty, it is always tried.
    pub triggers: &'static [&'static str],
}

const fn standard(flags: &'static str, triggers: &'static [&'static str]) -> Standard {
    Standard { flags, triggers }
}

#[derive(Debug)]
pub(super) enum Build {
    Nothing,
    /// Only checks the syntax.
    Check(&'static str),
    Compile(Compiler),
}

#[derive(Debug)]
pub(super) struct Compiler {
    pub identity: Identity,
    /// Prints a Makefile rule that lists every file that the build reads.
    pub scan: Option<&'static str>,
    pub compile: &'static str,
    pub flags: &'static str,
    /// Tried in order until one builds the source.
    pub standards: &'static [Standard],
    /// Static linking halves the cost of a small case. Left out where the libraries are missing.
    pub static_flags: &'static str,
    pub sanitize_flags: Option<&'static str>,
    /// Set if the linker can set the stack size for this language.
    pub driver: Option<Driver>,
}

/// The kind of compiler, which decides how options are passed to the linker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    Cc,
    Rustc,
}

/// Extra time and memory for a slow language. Each limit becomes `limit × factor + extra`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    time: (u32, Duration),
    memory: (u64, ByteSize),
}

const fn allowance(time: (u32, u64), memory: (u64, u64)) -> Option<Allowance> {
    Some(Allowance {
        time: (time.0, Duration::from_secs(time.1)),
        memory: (memory.0, ByteSize::mb(memory.1)),
    })
}

/// The defaults for a compiler: no flags, no dependency scan and no known identity.
pub(super) const PLAIN: Compiler = Compiler {
    identity: Identity::Unknown,
    scan: None,
    compile: "",
    flags: "",
    standards: &[standard("", &[])],
    static_flags: "",
    sanitize_flags: None,
    driver: None,
};

const GCC: Compiler = Compiler {
    identity: Identity::Command("{tool} --version"),
    scan: Some("{tool} -x c {source} {others} -x none {flags} {beside} -M"),
    compile: "{tool} {server} -x c {source} {others} -x none {flags} {beside} -lm -o {out}/main{exe}",
    flags: "-O2 -DONLINE_JUDGE -DBOJ",
    standards: &[
        standard("-std=gnu11", &[]),
        standard("-std=gnu2x", &[]),
        // GCC 14 made these warnings into errors, but judges with an older GCC accept them.
        standard(
            "-std=gnu11 -fpermissive",
            &[
                "-Wimplicit",
                "-Wint-conversion",
                "-Wincompatible",
                "-Wreturn-mismatch",
            ],
        ),
    ],
    static_flags: "-static",
    sanitize_flags: Some(
        "-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer \
         -no-pie -D_GLIBCXX_DEBUG -D_GLIBCXX_ASSERTIONS",
    ),
    driver: Some(Driver::Cc),
};

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "clang"],
    locate: None,
    file_name: FileName::Any,
    build: Build::Compile(GCC),
    run: "{out}/main{exe}",
    // Contest programs do not free their memory, and that is not a bug.
    env: &[("ASAN_OPTIONS", "detect_leaks=0")],
    warm: Some(WarmStart::Linked),
    allowance: None,
};

const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    // On Windows the other two may be stubs that only point to the Store.
    tools: if cfg!(windows) {
        &["py", "python", "python3"]
    } else {
        &["python3", "python"]
    },
    locate: Some(r#"{tool} -c 'import sys; print("\n".join([sys.executable] + sys.path[1:]))'"#),
    file_name: FileName::Any,
    build: Build::Check(
        "{tool} -S -c 'import sys; sys.tracebacklimit = 0; \
         compile(open(sys.argv[1], \"rb\").read(), sys.argv[1], \"exec\")' {source}",
    ),
    run: "{tool} {source}",
    env: &[("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONUTF8", "1")],
    warm: Some(WarmStart::Python),
    allowance: allowance((3, 2), (2, 32)),
};

const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tools: &["javac"],
    file_name: FileName::Java,
    build: Build::Compile(Compiler {
        identity: Identity::Command("{tool} -J-version"),
        compile: "{tool} -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -cp {out} -d {out} {flags} {source} {others}",
        ..PLAIN
    }),
    run: "{java} {jvm} -cp {out} {class}",
    // In another locale, a class or package with a Korean name cannot become a file.
    env: &[("LC_ALL", "C.UTF-8")],
    warm: Some(WarmStart::Jvm),
    allowance: allowance((2, 1), (2, 16)),
    ..C
};

const DOTNET: Language = Language {
    name: "C#",
    extensions: &["cs"],
    tools: &["dotnet"],
    file_name: FileName::Fixed("Main.cs"),
    build: Build::Compile(Compiler {
        identity: Identity::Command("{tool} --list-sdks"),
        compile: "{tool} {csc} -nologo -fullpaths -optimize -unsafe -codepage:65001 \
                  -define:ONLINE_JUDGE -define:BOJ {flags} -out:{out}/main.dll {source} {others}",
        // The second adds the implicit `using` directives of a new project. They may clash with the
        // program's names, so they are not the default.
        standards: &[standard("", &[]), standard("-define:IMPLICIT_USINGS", &[])],
        ..PLAIN
    }),
    run: "{tool} exec --runtimeconfig {runtime_config} {out}/main.dll",
    env: &[
        ("DOTNET_GCHeapHardLimit", "{heap_hex}"),
        ("DOTNET_gcServer", "0"),
        ("DOTNET_EnableDiagnostics", "0"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ],
    warm: None,
    ..JAVA
};

/// A folder with the scripts `build` and `run`. They work on a copy, since they may write files.
pub(super) static SCRIPTS: Language = Language {
    name: "build and run scripts",
    extensions: &[],
    tools: &[],
    build: Build::Compile(Compiler {
        compile: r#"sh -c 'cp -RL "$0". "$1" && cd "$1" && chmod -R u+rwx . &&
            if [ -f build ]; then ./build; fi && chmod u+x run' {folder} {out}"#,
        ..PLAIN
    }),
    run: "{out}/run",
    env: &[],
    warm: None,
    ..C
};

/// If two entries have the same name, the first one whose tool is installed is used.
pub(super) const LANGUAGES: &[Language] = &[
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "clang++"],
        build: Build::Compile(Compiler {
            scan: Some("{tool} -x c++ {source} {others} -x none {flags} {beside} -M"),
            compile: "{tool} {server} -x c++ {source} {others} -x none {flags} {beside} -o {out}/main{exe}",
            // C++17 is first, because it compiles twice as fast. 2b and 2a are the names of C++23
            // and C++20 that older compilers also know.
            standards: &[
                standard("-std=gnu++17", &[]),
                standard("-std=gnu++2b", &[]),
                standard("-std=gnu++2a", &["ambiguous", "2b", "cannot bind"]),
                standard("-std=gnu++14", &["ambiguous", "C++17"]),
                standard("-std=gnu++11", &["‘gets’", "'gets'"]),
            ],
            ..GCC
        }),
        ..C
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        build: Build::Compile(Compiler {
            identity: Identity::Command("{tool} -vV"),
            scan: Some("{tool} {source} {flags} --emit=dep-info=-"),
            compile: "{tool} {source} {flags} {server} -o {out}/main{exe}",
            flags: "--crate-name=main -Copt-level=3 --cfg ONLINE_JUDGE",
            standards: &[
                standard("--edition=2021", &[]),
                standard("--edition=2024", &[]),
                standard("--edition=2018", &[]),
                standard("--edition=2015", &["2015", "2018", "keyword"]),
            ],
            static_flags: "-Ctarget-feature=+crt-static",
            sanitize_flags: None,
            driver: Some(Driver::Rustc),
        }),
        env: &[("RUST_BACKTRACE", "0")],
        ..C
    },
    Language {
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        // `go build` skips names such as `_a.go` and `a_test.go`.
        file_name: FileName::Fixed("main.go"),
        build: Build::Compile(Compiler {
            identity: Identity::Command("{tool} version"),
            compile: "{tool} build {flags} -o {out}/main{exe} {source} {others}",
            ..PLAIN
        }),
        env: &[("GOCACHE", "{cache}/go-build"), ("GOFLAGS", "")],
        // Its runtime starts threads before any of our code could fork.
        warm: None,
        ..C
    },
    JAVA,
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        tools: &["kotlinc"],
        file_name: FileName::Fixed("Main.kt"),
        build: Build::Compile(Compiler {
            identity: Identity::File,
            compile: "{tool} -J-Xmx1g -J-XX:TieredStopAtLevel=1 -nowarn {flags} {source} {others} \
                      -include-runtime -d {out}/main.jar",
            ..PLAIN
        }),
        run: "{java} {jvm} -jar {out}/main.jar",
        ..JAVA
    },
    DOTNET,
    Language {
        tools: &["mcs"],
        build: Build::Compile(Compiler {
            identity: Identity::Command("{tool} --version"),
            compile: "{tool} -optimize -unsafe -codepage:utf8 -define:ONLINE_JUDGE -define:BOJ \
                      -r:System.Numerics {flags} -out:{out}/main.exe {source} {others}",
            ..PLAIN
        }),
        run: "mono {out}/main.exe",
        env: &[("MONO_GC_PARAMS", "soft-heap-limit={heap_mb}m")],
        ..DOTNET
    },
    PYTHON,
    Language {
        name: "PyPy",
        extensions: &["pypy"],
        tools: &["pypy3", "pypy"],
        allowance: allowance((3, 2), (2, 128)),
        ..PYTHON
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        locate: None,
        file_name: FileName::Any,
        build: Build::Check("{tool} --check {source}"),
        run: "{tool} --stack-size={safe_stack_kb} --max-old-space-size={node_heap_mb} {source}",
        env: &[],
        warm: None,
        allowance: allowance((3, 2), (2, 0)),
    },
];

impl Language {
    /// The language that a command such as `python3.12` or `java` runs.
    pub(super) fn of_interpreter(command: &Path) -> Option<&'static Self> {
        let name = match cfg!(windows) {
            true => command.file_stem()?.to_str()?,
            false => command.file_name()?.to_str()?,
        };
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
        LANGUAGES.iter().find(|language| match language.build {
            Build::Nothing | Build::Check(_) => language.tools.contains(&name),
            Build::Compile(_) => language.file_name == FileName::Java && name == "java",
        })
    }

    pub(super) fn is_python(&self) -> bool {
        self.warm == Some(WarmStart::Python)
    }

    pub fn is_compiled(&self) -> bool {
        matches!(self.build, Build::Compile(_))
    }

    /// Whether this is a built-in language that compiles to machine code.
    pub(super) fn is_native(&self) -> bool {
        self.run == C.run && !self.tools.is_empty()
    }

    /// Whether this is its name or one of its extensions. PyPy is Python too.
    pub fn is_called(&self, name: &str) -> bool {
        let mut extensions = self.extensions.iter();
        extensions.any(|own| own.eq_ignore_ascii_case(name) && *own != "C")
            || self.name.eq_ignore_ascii_case(name)
            || self.is_python() && PYTHON.name.eq_ignore_ascii_case(name)
    }

    pub fn can_sanitize(&self) -> bool {
        matches!(&self.build, Build::Compile(compiler) if compiler.sanitize_flags.is_some())
    }

    /// The limits that BOJ gives this language, when the statement says `limits`.
    pub fn allow(&self, limits: Limits) -> Limits {
        self.allowance
            .map_or(limits, |Allowance { time, memory }| Limits {
                time: limits.time * time.0 + time.1,
                memory: ByteSize(limits.memory.0 * memory.0 + memory.1.0),
            })
    }
}
