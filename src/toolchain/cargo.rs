//! A Rust source that is a binary of a Cargo project. Cargo builds it, with its dependencies.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::Error;
use super::cache::Key;
use super::job::Job;
use super::spec::absolute;
use crate::exec::CommandLine;
use crate::model::text;

/// A first build also fetches and compiles every dependency.
const BUILD_TIME: Duration = Duration::from_secs(30 * 60);

#[derive(Deserialize)]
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

/// One line of what a build prints.
#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
}

impl Job<'_> {
    /// The folder that holds the build, if the source is a binary or an example of a project.
    pub fn build_with_cargo(&mut self, flags: Vec<OsString>) -> Result<Option<PathBuf>, Error> {
        // A project can make Cargo run any program, and no sandbox would hold that.
        let (Some(manifest), Ok(cargo), false) = (
            manifest_of(&self.original),
            which::which("cargo"),
            self.options.sandbox,
        ) else {
            return Ok(None);
        };
        let values = (self.values.clone())
            .with("cargo", absolute(&cargo))
            .with_words("flags", flags);
        let project = manifest.with_file_name("");
        let question = values.command("{cargo} metadata --no-deps --format-version 1");
        let metadata = match self.run_cargo(question, &project) {
            Ok(answer) => serde_json::from_slice::<Metadata>(&answer).ok(),
            // The source may be unrelated to a broken project above it.
            Err(Error::Compile(_)) => None,
            Err(error) => return Err(error),
        };
        let Some((metadata, (package, target))) = metadata
            .as_ref()
            .and_then(|metadata| Some((metadata, metadata.binary(&self.original)?)))
        else {
            return Ok(None);
        };
        self.announce();
        // Cargo would mix up two checkouts of one project in one folder.
        let mut key = Key::default();
        key.add("cargo")
            .add(metadata.workspace_root.as_os_str().as_encoded_bytes());
        let build = values
            .with("manifest", &package.manifest_path)
            .with("kind", &target.kind[0])
            .with("name", &target.name)
            .with("features", target.features.join(","))
            .with("target", self.cache.entry(&key))
            .command(
                "{cargo} rustc --quiet --release --manifest-path {manifest} --{kind} {name} \
                 --features={features} --target-dir {target} --message-format json-render-diagnostics \
                 -- --cfg ONLINE_JUDGE {flags}",
            );
        let messages = self
            .run_cargo(build, &project)
            .map_err(|error| self.blame(error))?;
        let mut lines = messages.rsplit(|&byte| byte == b'\n');
        let artifact = lines.find_map(|line| serde_json::from_slice::<Artifact>(line).ok());
        artifact
            .map(|artifact| self.keep(&artifact.executable))
            .transpose()
    }

    /// In the project's folder, so that its toolchain and its settings count.
    fn run_cargo(&mut self, command: CommandLine, project: &Path) -> Result<Vec<u8>, Error> {
        Ok(self.run_in(command, Some(project), BUILD_TIME)?.0)
    }

    /// Only what the compiler rejects is the source's fault; a crate that cannot be fetched is not.
    fn blame(&self, error: Error) -> Error {
        match error {
            Error::Compile(words)
                if !String::from_utf8_lossy(&words).contains("could not compile") =>
            {
                let (name, words) = (text::name(self.path), text::lines(&words, 200).join("\n"));
                Error::SetUp(format!("Cargo cannot build {name}:\n{words}"))
            }
            error => error,
        }
    }

    /// A copy, since Cargo replaces its own when the user builds again.
    fn keep(&self, executable: &Path) -> Result<PathBuf, Error> {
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
    let name = keys
        .get("package")?
        .get("name")?
        .as_str()?
        .replace('-', "_");
    let is_used = fs::read_to_string(source)
        .ok()?
        .contains(&format!("{name}::"));
    is_used.then(|| manifest.with_file_name("src").join("lib.rs"))
}
