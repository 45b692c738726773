//! Compiles the sources that we ship, such as servers and the tracer, with the user's compiler.

use std::fs;
use std::path::PathBuf;

use super::cache::Key;
use super::context::BuildContext;

impl BuildContext<'_> {
    /// Returns the folder that holds the build. The cache keeps one for each compiler.
    pub fn build_support(
        &mut self,
        compiler: PathBuf,
        compile: &str,
        sources: &[(&str, &str)],
    ) -> Option<PathBuf> {
        let mut key = Key::default();
        let real = compiler.canonicalize().ok()?;
        let changed = real.metadata().and_then(|file| file.modified()).ok()?;
        key.add(format!("{compiler:?} {real:?} {changed:?}"));
        key.add(compile).add(format!("{sources:?}"));
        let entry = self.cache.entry(&key);
        if entry.is_dir() {
            return Some(entry);
        }
        let workspace = self.cache.workspace().ok()?;
        let mut paths = Vec::new();
        for (name, text) in sources {
            let path = workspace.path().join(name);
            fs::write(&path, text).ok()?;
            paths.push(path.into());
        }
        let mut values = self.values.clone();
        values.set("tool", compiler).set("out", workspace.path());
        values.set_list("sources", paths);
        self.run(values.command(compile)).ok()?;
        self.cache.publish(workspace, &key).ok()
    }
}
