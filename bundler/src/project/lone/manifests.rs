//! The text of each `Cargo.toml` in a lone file's workspace.

use std::collections::BTreeMap;
use std::path::Path;

use cargo_metadata::{Dependency, DependencyKind, Package, Target};
use toml::{Table, Value, toml};

use crate::project::edition::Edition;
use crate::project::settings::dependency_key;
use crate::support::digest::Digest;
use crate::support::error::{Error, Result};

/// The name of the kit's library.
pub const KIT: &str = "cpkit";

/// A `[dependencies]` table, in which the first entry of each name stays.
#[derive(Default)]
pub struct Dependencies(BTreeMap<String, Table>);

impl Dependencies {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn add_path(&mut self, name: &str, folder: &Path) -> Result<()> {
        let folder = as_text(folder)?;
        self.0.entry(name.to_owned()).or_insert(toml! { path = folder });
        Ok(())
    }
}

/// The libraries among `members`, and all that `members` always depend on. Cargo lets a package
/// have another under one name only, so the first mention of each decides.
pub fn dependencies_of(members: &[&Package]) -> Dependencies {
    let (mut all, mut seen) = (BTreeMap::new(), Vec::new());
    let is_always =
        |it: &&Dependency| it.kind == DependencyKind::Normal && !it.optional && it.target.is_none();
    for dependency in members.iter().flat_map(|it| &it.dependencies).filter(is_always) {
        if !seen.contains(&dependency.name.as_str()) {
            seen.push(&dependency.name);
            all.entry(dependency_key(dependency).to_owned()).or_insert(entry_for(dependency));
        }
    }
    let is_library = |it: &Target| it.is_lib() || it.is_rlib() || it.is_proc_macro();
    for member in members.iter().filter(|it| it.targets.iter().any(is_library)) {
        if !seen.contains(&member.name.as_str()) {
            let folder = member.manifest_path.with_file_name("").into_string();
            all.entry(member.name.to_string()).or_insert(toml! { path = folder });
        }
    }
    Dependencies(all)
}

/// `dependency` as a manifest has it, with nothing left to inherit from a workspace.
fn entry_for(dependency: &Dependency) -> Table {
    let mut entry = Table::new();
    let mut set = |key: &str, value: Value| entry.insert(key.to_owned(), value);
    set("features", dependency.features.clone().into());
    set("default-features", dependency.uses_default_features.into());
    if dependency.rename.is_some() {
        set("package", dependency.name.as_str().into());
    }
    let git = dependency.source.as_ref().and_then(|it| it.repr.strip_prefix("git+"));
    if let Some(folder) = &dependency.path {
        set("path", folder.as_str().into());
    } else if let Some(git) = git {
        // Cargo writes `URL?branch=NAME`, and likewise for a `tag` and a `rev`.
        let (url, choice) = git.split_once('?').unwrap_or((git, ""));
        set("git", url.into());
        choice.split_once('=').map(|(kind, name)| set(kind, name.into()));
    } else {
        set("version", dependency.req.to_string().into());
        dependency.registry.as_deref().map(|index| set("registry-index", index.into()));
    }
    entry
}

/// The package whose binary is `file`.
pub fn package(file: &Path, edition: Edition, dependencies: &Dependencies) -> Result<String> {
    // Lone files share a target folder, where the package's name keeps their outputs apart.
    let name = format!("lone-{edition}-{:.8}", Digest::of(&file).to_string());
    let (year, binary, path) = (edition.to_string(), binary_name(file), as_text(file)?);
    let mut manifest = toml! {
        [package]
        name = name
        version = "0.0.0"
        edition = year

        [[bin]]
        name = binary
        path = path
    };
    manifest.insert("dependencies".to_owned(), dependencies.0.clone().into());
    Ok(manifest.to_string())
}

/// The workspace of one package for each of `editions`. It has the `[patch]` tables of the `host`
/// manifest, whose paths start from `home`.
pub fn workspace(editions: &[Edition], home: &Path, host: Option<&str>) -> String {
    let members: Vec<_> = editions.iter().map(Edition::to_string).collect();
    let mut manifest = toml! {
        [workspace]
        members = members
        resolver = "2"
    };
    let host = host.and_then(|text| text.parse::<Table>().ok());
    if let Some(mut patches) = host.and_then(|mut host| host.remove("patch")) {
        for entry in values_of(&mut patches).flat_map(values_of) {
            if let Some(Value::String(path)) = entry.get_mut("path") {
                *path = home.join(&path).display().to_string();
            }
        }
        manifest.insert("patch".to_owned(), patches);
    }
    manifest.to_string()
}

/// The package of the kit's library, which is a workspace of its own wherever it lies.
pub fn kit() -> String {
    let manifest = toml! {
        [package]
        name = KIT
        version = "0.1.0"
        edition = "2021"
        license = "CC0-1.0"

        [workspace]
    };
    manifest.to_string()
}

/// The name of `file`, with only the characters that cargo allows in a binary's.
fn binary_name(file: &Path) -> String {
    const FOLDERS_OF_CARGO: [&str; 4] = ["build", "deps", "examples", "incremental"];
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    if FOLDERS_OF_CARGO.contains(&name.as_str()) { name + "_" } else { name }
}

fn values_of(table: &mut Value) -> impl Iterator<Item = &mut Value> {
    table.as_table_mut().into_iter().flatten().map(|(_, value)| value)
}

fn as_text(path: &Path) -> Result<&str> {
    let message = || format!("cargo cannot build {}, whose path is not Unicode", path.display());
    path.to_str().ok_or_else(|| Error::input(message()))
}
