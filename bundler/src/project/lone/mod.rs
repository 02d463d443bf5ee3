//! Lone files: solutions that are no target of any cargo project.
//!
//! cpkit writes a small workspace whose one binary is the lone file, and from there on treats it as
//! any other project. Nothing is written beside the file.
//!
//! ```text
//! contest/a.rs   =>   WORK/lone/DIGEST/Cargo.toml        the workspace
//!                     WORK/lone/DIGEST/2021/Cargo.toml   [[bin]] path = "…/contest/a.rs"
//!                     WORK/kit/DIGEST/src/lib.rs         the kit's library
//! ```
//!
//! `WORK` is `target/cpkit` of the *host*, which is the project that the file lies in. Without a
//! host it is in the user's cache folder. Lone files share it, so a library is built only once.

mod manifests;

use std::path::{Path, PathBuf};

use cargo_metadata::{Metadata, Package};
use etcetera::BaseStrategy;

use super::cargo;
use super::edition::Edition;
use super::embedded::LIBRARY;
use super::settings::Settings;
use super::solution::holds_solutions;
use super::toolchain::{Rustc, minor_version};
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::canonical;
use crate::support::{files, text};

/// The edition of a lone file that has neither a host nor a judge.
const USUAL_EDITION: Edition = Edition::E2021;

#[derive(Debug)]
pub struct LoneFile {
    pub path: PathBuf,
    /// Where its `cpkit.toml` and its `tests/cases` are, if it has any.
    pub home: PathBuf,
    pub work_folder: PathBuf,
    /// The editions that it can be read in, each of which gets a package. The first is the default.
    pub editions: Vec<Edition>,
}

impl LoneFile {
    /// The Rust file at the canonical `path`. `host` is its project, with that one's work folder.
    pub fn new(path: PathBuf, host: Option<(&Metadata, PathBuf)>, inputs: &Inputs) -> Result<Self> {
        let Some((host, work_folder)) = host else {
            let home = home_of(path.parent().unwrap_or(&path), inputs);
            return Ok(Self { path, home, work_folder: user_folder()?, editions: all_editions()? });
        };
        let nearest = nearest_first(host, &path).into_iter().next();
        let edition = nearest.and_then(|it| Edition::from_year(it.edition.as_str()));
        let (home, editions) =
            (host.workspace_root.clone().into(), vec![edition.unwrap_or(USUAL_EDITION)]);
        Ok(Self { path, home, work_folder, editions })
    }

    /// Writes the file's workspace, unless an earlier run has, and has cargo read it.
    pub fn workspace(&self, host: Option<&Metadata>, inputs: &Inputs) -> Result<Metadata> {
        let members = host.map(|host| nearest_first(host, &self.path)).unwrap_or_default();
        let mut dependencies = manifests::dependencies_of(&members);
        if !dependencies.has(manifests::KIT) {
            dependencies.add_path(manifests::KIT, &self.write_kit()?)?;
        }
        let mut all = Vec::new();
        for &edition in &self.editions {
            let manifest = manifests::package(&self.path, edition, &dependencies)?;
            all.push((format!("{edition}/Cargo.toml"), manifest));
        }
        let of_host =
            |name| text::read(inputs, &host?.workspace_root.as_std_path().join(name)).ok();
        let top =
            manifests::workspace(&self.editions, &self.home, of_host("Cargo.toml").as_deref());
        all.push(("Cargo.toml".to_owned(), top));
        // With the host's lock file, cargo chooses the same versions, and needs no network.
        all.extend(of_host("Cargo.lock").map(|lock| ("Cargo.lock".to_owned(), lock)));

        let manifest = write_once(&self.work_folder.join("lone"), &all)?.join("Cargo.toml");
        // These files follow from what `inputs` has recorded, so they need no record of their own.
        cargo::metadata(&manifest, &["--no-deps"], &Inputs::default())
    }

    /// The folder of its cases, which may not exist. For `a.rs` it is `a` beside it, unless only
    /// `tests/cases/a` beside it exists, or `a` is a file, such as the one that `rustc a.rs` makes.
    pub fn cases(&self, inputs: &Inputs) -> PathBuf {
        let beside = self.path.with_extension("");
        let name = beside.file_name().unwrap_or_default();
        let below = self.path.with_file_name("tests").join("cases").join(name);
        match (inputs.entry(&beside), inputs.entry(&below)) {
            (Entry::Missing, Entry::Folder) | (Entry::File | Entry::Other, _) => below,
            _ => beside,
        }
    }

    /// Writes the library that is inside this program as a package, and gives its folder.
    fn write_kit(&self) -> Result<PathBuf> {
        let sources = LIBRARY.iter().map(|&(path, text)| (format!("src/{path}"), text.to_owned()));
        let manifest = ("Cargo.toml".to_owned(), manifests::kit());
        write_once(&self.work_folder.join("kit"), &sources.chain([manifest]).collect::<Vec<_>>())
    }
}

/// The settings for `file`, or without one for the working directory, where there is no project.
pub fn settings_outside_project(file: Option<&Path>, inputs: &Inputs) -> Result<Settings> {
    let folder = file.and_then(Path::parent).unwrap_or(Path::new(""));
    Settings::load(&home_of(&canonical(&Path::new(".").join(folder)), inputs), inputs)
}

/// The nearest folder from `start` up that has a `cpkit.toml`, or else `start` itself.
fn home_of(start: &Path, inputs: &Inputs) -> PathBuf {
    start.ancestors().find(|it| inputs.is_file(&it.join("cpkit.toml"))).unwrap_or(start).to_owned()
}

/// The canonical path of the Rust file that the argument `wanted` names, if it is written as one.
pub fn file_named(wanted: &str, inputs: &Inputs) -> Result<Option<PathBuf>> {
    let path = Path::new(wanted);
    if path.extension().is_none_or(|it| it != "rs") {
        return Ok(None);
    }
    if !inputs.is_file(path) {
        return Err(Error::input(format!("there is no file {wanted}")));
    }
    Ok(Some(canonical(path)))
}

/// The packages of `host` that hold solutions. The one around `file` is first, and then those that
/// have binaries.
fn nearest_first<'h>(host: &'h Metadata, file: &Path) -> Vec<&'h Package> {
    let mut members: Vec<_> = host.packages.iter().filter(|it| holds_solutions(it)).collect();
    members.sort_by_cached_key(|package| {
        let folder = canonical(package.manifest_path.with_file_name("").as_std_path());
        let depth = file.starts_with(&folder).then(|| folder.components().count());
        std::cmp::Reverse((depth, package.targets.iter().any(cargo_metadata::Target::is_bin)))
    });
    members
}

/// The editions that a judge may have and that the local rustc knows, the usual one first.
fn all_editions() -> Result<Vec<Edition>> {
    const FIRST_WITH_2024: u32 = 85;
    let knows_2024 = minor_version(Rustc::local()?.release()) >= Some(FIRST_WITH_2024);
    let others = [Edition::E2018].into_iter().chain(knows_2024.then_some(Edition::E2024));
    Ok([USUAL_EDITION].into_iter().chain(others).collect())
}

fn user_folder() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().or_fail("cannot find your cache folder")?;
    Ok(folders.cache_dir().join("cpkit"))
}

/// Writes `all`, each a path with its text, into a folder of `parent` that is named after them.
/// Files that are there stay, so that cargo builds nothing again.
fn write_once(parent: &Path, all: &[(String, String)]) -> Result<PathBuf> {
    let folder = parent.join(format!("{:.16}", Digest::of(&all).to_string()));
    for (path, text) in all {
        files::create(&folder.join(path), text)?;
    }
    Ok(folder)
}
