//! Builds a validator with our own `testlib.h`, so that it can draw inputs as well as check them.
//!
//! The header only declares the reading calls. The rest is compiled once for each compiler.

use std::path::PathBuf;

use super::context::BuildContext;
use super::language::Language;
use super::{Error, ProgramSource, mentions, source_text};

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!($name))),*] };
}

const HEADERS: [(&str, &str); 2] = files!["testlib.h", "calls.h"];
const SOURCES: [(&str, &str); 9] = files![
    "stream.cpp",
    "calls.h",
    "draft.h",
    "numbers.h",
    "pattern.h",
    "session.h",
    "site.h",
    "wire.h",
    "words.h"
];

impl ProgramSource {
    /// Whether it is a C++ source that includes `testlib.h`.
    pub fn uses_testlib(&self) -> bool {
        let Self::Source { path, language, .. } = self else {
            return false;
        };
        let includes = |text: Vec<u8>| mentions(&text, &["testlib.h\"", "testlib.h>"]);
        Language::is_c_or_cpp(language) && source_text::read(path).is_ok_and(includes)
    }
}

impl Error {
    pub fn lacks_testlib(&self) -> bool {
        let signs = ["testlib.h: No such file", "testlib.h' file not found"];
        matches!(self, Self::Compile(message) if mentions(message, &signs))
    }
}

impl BuildContext<'_> {
    /// Changes this build into one with our header.
    pub fn add_testlib(&mut self) -> Result<(), Error> {
        let compile = "{tool} -std=gnu++17 -O2 -fPIC -fno-omit-frame-pointer \
                       -c {out}/stream.cpp -o {out}/stream.o";
        let folder = self.build_support(self.values.fill("{tool}").into(), compile, &SOURCES);
        let folder = folder.ok_or_else(|| {
            Error::SetUp("our testlib.h needs a C++ compiler that knows C++17".to_owned())
        })?;
        let headers = HEADERS.map(|(name, text)| (PathBuf::from(name), text.into()));
        let headers = self.cache.store_all(&headers)?;
        // A flag that is only the path of a file would be taken for a library, which is not cached.
        let (header, headers) = (headers.join("testlib.h"), headers.display());
        self.flags.push(format!("-include{}", header.display()));
        self.flags.push(format!("-idirafter{headers}"));
        // These let a reading call see who has called it.
        let frames = ["-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"];
        self.flags.extend(frames.map(String::from));
        self.variant_words = vec![folder.join("stream.o").into()];
        Ok(())
    }
}
