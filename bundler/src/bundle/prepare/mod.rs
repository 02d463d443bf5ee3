//! What only cargo and rustc can say about a crate: its build script's output, and what must
//! change for it to mean the same in a newer edition.

mod environment;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub use crate::bundle::editions::migration::{self, Migration, canonical};
use crate::project::cargo::{self, Built};
use crate::project::edition::Edition;
use crate::project::toolchain::Rustc;
use crate::project::{CrateId, Graph};
use crate::support::old_cache::Slot;

#[derive(Clone, Debug, Default)]
pub struct Prepared {
    /// As a build script prints them.
    pub cfgs: Vec<String>,
    pub variables: BTreeMap<String, String>,
    pub migration: Migration,
    /// The lints that would be errors, if its manifest did not say otherwise.
    pub allowed_lints: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
struct ScriptOutput {
    cfgs: Vec<String>,
    variables: Vec<(String, String)>,
    folder: PathBuf,
}

/// Prepares the crates of one graph. It runs cargo at most once, and only for what is not cached.
pub struct Preparer<'g> {
    pub graph: &'g Graph,
    /// The bundle's edition.
    pub edition: Edition,
    built: OnceCell<Built>,
    /// For each crate seen so far, a hash of its sources and settings, where rustc has read them.
    pub fingerprints: RefCell<BTreeMap<CrateId, String>>,
}

impl<'g> Preparer<'g> {
    pub fn new(graph: &'g Graph, edition: Edition) -> Self {
        Self { graph, edition, built: OnceCell::new(), fingerprints: RefCell::default() }
    }

    pub fn prepare(&self, id: CrateId) -> Result<Prepared> {
        let krate = &self.graph.crates[id];
        let mut prepared =
            Prepared { variables: environment::of(self.graph, id), ..Prepared::default() };
        prepared.allowed_lints =
            krate.package.as_deref().map(environment::allowed_lints).unwrap_or_default();
        if krate.has_build_script() {
            let script = self.script_output(id)?;
            prepared.cfgs = script.cfgs;
            prepared.variables.extend(script.variables);
            prepared.variables.insert("OUT_DIR".to_owned(), script.folder.display().to_string());
        }
        // The embedded library means the same in every edition that it is offered for.
        if krate.edition < self.edition && krate.package.is_some() {
            prepared.migration = migration::find(self, id, &prepared)?;
        }
        Ok(prepared)
    }

    /// Lets the rustc of `command` find each of `dependencies` under the name beside it.
    pub fn add_externs(
        &self,
        command: &mut Command,
        dependencies: &[(String, CrateId)],
    ) -> Result<()> {
        for (name, id) in dependencies {
            let package =
                self.graph.crates[*id].package.as_ref().context("a dependency has no package")?;
            command.args(extern_flags(name, &self.built()?.library(package)?));
        }
        Ok(())
    }

    fn built(&self) -> Result<&Built> {
        if let Some(built) = self.built.get() {
            return Ok(built);
        }
        let built = cargo::check(&self.graph.build)?;
        Ok(self.built.get_or_init(|| built))
    }

    fn script_output(&self, id: CrateId) -> Result<ScriptOutput> {
        let krate = &self.graph.crates[id];
        let package = krate.package.as_ref().context("a build script has no package")?;
        let inputs = [
            package.manifest_path.as_str(),
            &format!("{:?}", krate.features),
            Rustc::local()?.identity(),
        ];
        // Only cargo knows when the script of a folder that the user edits must run again.
        let slot = krate
            .is_published()
            .then(|| Slot::new(&self.graph.build.cache_dir, "scripts", &inputs));
        if let Some(known) =
            slot.as_ref().and_then(Slot::get::<ScriptOutput>).filter(|it| it.folder.is_dir())
        {
            return Ok(known);
        }
        let built = self.built()?;
        let library = built.libraries.iter().find(|it| it.manifest_path == package.manifest_path);
        let id = library.map_or(&package.id, |library| &library.package_id);
        let script = built.scripts.iter().rfind(|script| script.package_id == *id);
        let script = script.with_context(|| {
            format!("the build script of `{}` failed\n{}", package.name, built.errors)
        })?;
        let output = ScriptOutput {
            cfgs: script.cfgs.clone(),
            variables: script.env.clone(),
            folder: script.out_dir.clone().into(),
        };
        if let Some(slot) = slot {
            slot.put(&output);
        }
        Ok(output)
    }
}

/// The flags that give rustc the compiled `library` as `name`, with what that depends on.
pub fn extern_flags(name: &str, library: &std::path::Path) -> Vec<String> {
    let folder = library.parent().unwrap_or(library);
    let folder = if folder.ends_with("deps") { folder.to_owned() } else { folder.join("deps") };
    vec![
        format!("--extern={name}={}", library.display()),
        format!("-Ldependency={}", folder.display()),
    ]
}
