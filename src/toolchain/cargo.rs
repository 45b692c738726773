//! Builds a Rust source that is a binary of a Cargo project, together with its dependencies.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::cache::Key;
use super::context::BuildContext;
use super::paths::absolute;
use super::{Error, mentions, printable};
use crate::exec::CommandLine;
use crate::model::text;

/// A first build also fetches and compiles every dependency.
const BUILD_TIME: Duration = Duration::from_secs(30 * 60);

#[derive(Default, Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
    #[serde(default, rename = "required-features")]
    features: Vec<String>,
}

/// One JSON line of Cargo's build output.
#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
}

impl BuildContext<'_> {
    /// Returns the build's folder, or `None` if the source is not a binary or an example of a
    /// project.
    pub fn build_with_cargo(&mut self, flags: Vec<OsString>) -> Result<Option<PathBuf>, Error> {
        // Cargo is not used with the sandbox, because a project can make it run any program.
        let manifest = manifest_of(&self.original).filter(|_| !self.options.sandbox);
        let (Some(manifest), Ok(cargo)) = (manifest, which::which("cargo")) else {
            return Ok(None);
        };
        let mut values = self.values.clone();
        values
            .set("cargo", absolute(&cargo))
            .set_list("flags", flags);
        let project = manifest.with_file_name("");
        let question = values.command("{cargo} metadata --no-deps --format-version 1");
        let answer = match self.run_cargo(question, &project) {
            // The source may be unrelated to a broken project above it.
            Err(Error::Compile(_)) => return Ok(None),
            answer => answer?,
        };
        let metadata: Metadata = serde_json::from_slice(&answer).unwrap_or_default();
        let Some((package, target)) = metadata.binary(&self.original) else {
            return Ok(None);
        };
        self.announce();
        // Each checkout gets a separate target folder. Cargo would mix up two checkouts in one.
        let mut key = Key::default();
        key.add("cargo")
            .add(metadata.workspace_root.as_os_str().as_encoded_bytes());
        let build = values
            .set("manifest", &package.manifest_path)
            .set("kind", &target.kind[0])
            .set("name", &target.name)
            .set("features", target.features.join(","))
            .set("target", self.cache.entry(&key))
            .command(
                "{cargo} rustc --quiet --release --manifest-path {manifest} --{kind} {name} \
                 --features={features} --target-dir {target} --message-format json-render-diagnostics \
                 -- --cfg ONLINE_JUDGE {flags}",
            );
        let messages = self
            .run_cargo(build, &project)
            .map_err(|error| self.classify(error))?;
        let mut lines = messages.rsplit(|&byte| byte == b'\n');
        let artifact = lines.find_map(|line| serde_json::from_slice::<Artifact>(line).ok());
        artifact
            .map(|artifact| self.copy_to_cache(&artifact.executable))
            .transpose()
    }

    /// Runs in the project's folder, so that its toolchain and its settings apply.
    fn run_cargo(&mut self, command: CommandLine, project: &Path) -> Result<Vec<u8>, Error> {
        Ok(self.run_in(command, Some(project), BUILD_TIME)?.0)
    }

    /// Only an error from rustc is a compile error. Others, such as a failed download, are not the
    /// source's fault.
    fn classify(&self, error: Error) -> Error {
        match error {
            Error::Compile(message) if !mentions(&message, &["could not compile"]) => {
                let (name, message) = (text::name(self.path), printable(&message));
                Error::SetUp(format!("Cargo cannot build {name}:\n{message}"))
            }
            error => error,
        }
    }

    /// Copies the executable, because Cargo replaces it at the next build.
    fn copy_to_cache(&self, executable: &Path) -> Result<PathBuf, Error> {
        let (workspace, mut key) = (self.cache.workspace()?, Key::default());
        let copy = workspace.path().join(self.values.fill("main{exe}"));
        let content = fs::copy(executable, &copy).and_then(|_| fs::read(&copy));
        key.add(content.map_err(|error| self.cache.error(error))?);
        self.cache.publish(workspace, &key)
    }
}

impl Metadata {
    fn binary(&self, source: &Path) -> Option<(&Package, &Target)> {
        let source = source.canonicalize().ok();
        let mut targets = (self.packages.iter())
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)));
        targets.find(|(_, target)| {
            let is_program = target.kind == ["bin"] || target.kind == ["example"];
            is_program && target.src_path.canonicalize().ok() == source
        })
    }
}

fn manifest_of(source: &Path) -> Option<PathBuf> {
    let source = absolute(source);
    let mut manifests = source.ancestors().map(|folder| folder.join("Cargo.toml"));
    manifests.find(|manifest| manifest.is_file())
}

/// The library of a Rust source's project, if the source uses it.
pub fn library_of(source: &Path) -> Option<PathBuf> {
    let manifest = manifest_of(source).filter(|_| source.extension() == Some("rs".as_ref()))?;
    let keys: toml::Table = toml::from_str(&fs::read_to_string(&manifest).ok()?).ok()?;
    let name = keys.get("package")?.get("name")?.as_str()?;
    let text = fs::read_to_string(source).ok()?;
    let is_used = text.contains(&format!("{}::", name.replace('-', "_")));
    is_used.then(|| manifest.with_file_name("src").join("lib.rs"))
}
