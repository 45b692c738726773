//! Builds C# with the .NET SDK. The compiler is called directly, because a project takes several
//! times as long to build, and looks for packages online.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::context::BuildContext;
use super::{Error, paths};
use crate::model::text;

/// The implicit `using` directives of a new console project.
const USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

impl BuildContext<'_> {
    /// Sets `{csc}` and `{runtime_config}` from the newest SDK and runtime.
    pub fn find_dotnet(&mut self) -> Result<(), Error> {
        let sdk = newest(&self.ask("{tool} --list-sdks")?, "");
        let runtimes = self.ask("{tool} --list-runtimes")?;
        let runtime = newest(&runtimes, "Microsoft.NETCore.App ");
        let (Some((_, sdk)), Some((version, runtime))) = (sdk, runtime) else {
            let name = text::name(self.path);
            return Err(Error::NoTool(format!(
                "{name} is C#, but `dotnet` has no SDK; install the .NET SDK"
            )));
        };
        let libraries = paths::entries(&runtime).filter(|file| is_library(file));
        let mut words: Vec<OsString> = vec![sdk.join("Roslyn/bincore/csc.dll").into()];
        words.extend(libraries.map(|file| format!("-r:{}", file.display()).into()));
        let usings = USINGS.map(|name| format!("global using {name};\n"));
        let usings = format!("#if IMPLICIT_USINGS\n{}#endif\n", usings.concat());
        words.push(self.cache.store("Usings.cs", usings)?.into());
        let config = serde_json::json!({
            "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": version } }
        });
        let config = self
            .cache
            .store("main.runtimeconfig.json", config.to_string())?;
        self.values.set_list("csc", words);
        self.values.set("runtime_config", config);
        Ok(())
    }
}

/// The version and the folder in the last line like `PREFIX8.0.1 [/usr/lib/dotnet/sdk]`.
fn newest(listing: &[u8], prefix: &str) -> Option<(String, PathBuf)> {
    let listing = String::from_utf8_lossy(listing);
    listing.lines().rev().find_map(|line| {
        let (version, folder) = line.strip_prefix(prefix)?.split_once(" [")?;
        let folder = Path::new(folder.trim_end().strip_suffix(']')?);
        Some((version.to_owned(), folder.join(version)))
    })
}

/// Whether this is a managed library. On Windows, native DLLs are in the same folder.
fn is_library(file: &Path) -> bool {
    let name = paths::file_name(file);
    let is_managed = name.starts_with("System.") || name == "Microsoft.CSharp.dll";
    is_managed && name.ends_with(".dll") && !name.contains(".Native.")
}
