//! Builds the servers that run a program warm. If one cannot be built, the program runs cold.

use std::env;
use std::ffi::OsString;

use super::context::BuildContext;
use super::language::{Driver, WarmStart};
use super::paths::resolved;
use crate::exec::{SYSTEM, ServerKind, ServerRecipe, System};

const C_SERVER: [(&str, &str); 1] = [("server.c", include_str!("server.c"))];
const JAVA_SERVER: [(&str, &str); 2] = [
    ("StressServer.java", include_str!("StressServer.java")),
    ("StressClasses.java", include_str!("StressClasses.java")),
];

/// A program's classes live for one small case. So they are not worth verifying again, and the
/// optimizing compiler would take more time than it saves. A small young generation halves the memory.
const JVM_FLAGS: [&str; 4] = [
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:TieredStopAtLevel=1",
    "-Xmn8m",
];

impl BuildContext<'_> {
    /// The flags that link the C server into a program. It is linked into every build, so that warm
    /// and cold runs use the same file.
    pub fn server_flags(&mut self, driver: Driver) -> Option<Vec<OsString>> {
        if SYSTEM == System::Windows {
            return None;
        }
        let compiler = match driver {
            Driver::Cc => self.values.fill("{tool}").into(),
            // rustc links with it.
            Driver::Rustc => which::which("cc").ok()?,
        };
        let compile = "{tool} -x c -O1 -fPIC -fno-builtin -c {sources} -o {out}/server.o";
        let folder = self.build_support(compiler, compile, &C_SERVER)?;
        Some(match driver {
            Driver::Cc => vec![folder.join("server.o").into()],
            // As a library, it comes before the C library in the linker's arguments.
            Driver::Rustc => {
                let library = "-lstatic:+verbatim=server.o";
                vec![library.into(), "-L".into(), folder.into()]
            }
        })
    }

    /// `command` is the program's, without its arguments.
    pub fn server_recipe(&mut self, command: &[OsString]) -> Option<ServerRecipe> {
        let (kind, place, words) = match self.language.warm.filter(|_| self.options.warm)? {
            WarmStart::Jvm => {
                let javac = resolved(self.values.fill("{java}").as_ref());
                let javac = javac.with_file_name(format!("javac{}", env::consts::EXE_SUFFIX));
                let compile = "{tool} -J-XX:TieredStopAtLevel=1 -cp {out} -d {out} {sources}";
                let classes = self.build_support(javac, compile, &JAVA_SERVER)?;
                let mut words = Vec::from(JVM_FLAGS.map(OsString::from));
                words.extend(["-cp".into(), classes.into(), "StressServer".into()]);
                let names_program = |word: &OsString| word == "-cp" || word == "-jar";
                let place = command.iter().position(names_program)?;
                (ServerKind::Jvm, place, words)
            }
            _ if SYSTEM == System::Windows => return None,
            WarmStart::Linked if self.values.list("server").is_empty() => return None,
            WarmStart::Linked => (ServerKind::Forks, 1, Vec::new()),
            WarmStart::Python => {
                let words = ["-c", include_str!("server.py")].map(OsString::from);
                (ServerKind::Forks, 1, words.into())
            }
        };
        Some(ServerRecipe {
            kind,
            words,
            place,
            first_argument: command.len(),
        })
    }
}
