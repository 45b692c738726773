//! C# with the .NET SDK. Its compiler is called directly: a project takes several times as long to
//! build, and looks for packages online.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Error;
use super::job::Job;
use crate::model::text;

/// What a new console project imports unasked.
const USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

impl Job<'_> {
    /// Gives `{csc}` and `{runtime_config}` their values, from the newest SDK and runtime.
    pub fn find_dotnet(&mut self) -> Result<(), Error> {
        let (sdks, runtimes) = (
            self.ask("{tool} --list-sdks")?,
            self.ask("{tool} --list-runtimes")?,
        );
        let (Some((_, sdk)), Some((version, runtime))) = (
            newest(&sdks, ""),
            newest(&runtimes, "Microsoft.NETCore.App "),
        ) else {
            let name = text::name(self.path);
            return Err(Error::NoTool(format!(
                "{name} is C#, but `dotnet` has no SDK; install the .NET SDK"
            )));
        };
        let libraries = runtime.read_dir().into_iter().flatten().flatten();
        let libraries = libraries
            .map(|entry| entry.path())
            .filter(|file| is_library(file));
        let mut words: Vec<OsString> = vec![sdk.join("Roslyn/bincore/csc.dll").into()];
        words.extend(libraries.map(|file| format!("-r:{}", file.display()).into()));
        let usings = USINGS
            .map(|name| format!("global using {name};\n"))
            .concat();
        let usings = format!("#if IMPLICIT_USINGS\n{usings}#endif\n");
        words.push(
            self.cache
                .store("Usings.cs".as_ref(), usings.as_bytes())?
                .into(),
        );
        let config = serde_json::json!({
            "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": version } }
        });
        let config = self.cache.store(
            "main.runtimeconfig.json".as_ref(),
            config.to_string().as_bytes(),
        )?;
        self.values = (self.values.clone())
            .with_words("csc", words)
            .with("runtime_config", config);
        Ok(())
    }
}

/// The version and the folder in the last line like `PREFIX8.0.1 [/usr/lib/dotnet/sdk]`.
fn newest(listing: &[u8], prefix: &str) -> Option<(String, PathBuf)> {
    String::from_utf8_lossy(listing)
        .lines()
        .rev()
        .find_map(|line| {
            let (version, folder) = line.strip_prefix(prefix)?.split_once(" [")?;
            let folder = Path::new(folder.trim_end().strip_suffix(']')?);
            Some((version.to_owned(), folder.join(version)))
        })
}

/// On Windows, the runtime's native code lies beside its libraries.
fn is_library(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_managed = name.starts_with("System.") || name == "Microsoft.CSharp.dll";
    is_managed && name.ends_with(".dll") && !name.contains(".Native.")
}
