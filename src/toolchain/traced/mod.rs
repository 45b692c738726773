//! Builds the *traced* variant of a program, which records its branches and its comparisons.
//!
//! It only helps a search to choose inputs. No verdict comes from it.

use std::path::PathBuf;

use super::Error;
use super::context::BuildContext;
use super::language::{Build, Driver};
use crate::exec::{SYSTEM, System};

const C_TRACER: [(&str, &str); 1] = [("tracer.c", include_str!("tracer.c"))];

impl BuildContext<'_> {
    /// Changes this build into that of the traced variant, if its language has one.
    pub fn add_tracing(&mut self) -> Result<(), Error> {
        let has_none = || Error::SetUp("this program cannot be traced".to_owned());
        if self.language.is_python() {
            return self.trace_python();
        }
        let Build::Compile(compiler) = &self.language.build else {
            return Err(has_none());
        };
        if compiler.driver != Some(Driver::Cc) || SYSTEM == System::Windows {
            return Err(has_none());
        }
        let compile = "{tool} -x c -O2 -fPIC -fno-builtin -c {sources} -o {out}/tracer.o";
        let folder = self.build_support(self.values.fill("{tool}").into(), compile, &C_TRACER);
        let tracer = folder.ok_or_else(has_none)?.join("tracer.o");
        self.variant_words = vec![
            "-fsanitize-coverage=trace-pc,trace-cmp".into(),
            tracer.into(),
        ];
        Ok(())
    }

    fn trace_python(&mut self) -> Result<(), Error> {
        let cache = self.cache;
        let store = |name: &str, text: Vec<u8>| -> Result<PathBuf, Error> {
            Ok(cache.store_all(&[(name.into(), text)])?.join(name))
        };
        let tracer = store("tracer.py", include_bytes!("tracer.py").into())?;
        self.values.set("tracer", tracer);
        let (traced, _) = self.run(self.values.command("{tool} -S {tracer} {source}"))?;
        self.source = store("stress-traced.py", traced)?;
        self.values.set("source", &self.source);
        Ok(())
    }
}
