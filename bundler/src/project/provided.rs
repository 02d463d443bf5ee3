//! The crates that a bundle leaves to the judge, and their libraries for compiling it here.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cargo_metadata::Package;
use serde::{Deserialize, Serialize};

use super::cargo::{self, Build};
use super::features::Role;
use super::graph::{CrateId, Graph};
use super::toolchain::Rustc;
use crate::support::cache::Cache;
use crate::support::error::Result;
use crate::support::inputs::Inputs;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct ProvidedCrates {
    /// Each under the name that the bundle knows it by.
    pub dependencies: Vec<(String, CrateId)>,
    packages: Vec<(Package, BTreeSet<String>)>,
    build: Build,
}

impl ProvidedCrates {
    /// Those of the judge's crates in `graph` whose names the bundle has.
    pub fn of(graph: &Graph, is_named: impl Fn(&str) -> bool) -> Self {
        let mut provided = Self { build: graph.build.clone(), ..Self::default() };
        for (id, krate) in graph.crates.iter_enumerated() {
            if let (Role::Provided, Some(package)) = (krate.role, &krate.package)
                && is_named(&krate.name)
            {
                provided.dependencies.push((krate.name.clone(), id));
                provided.packages.push((Package::clone(package), krate.features.clone()));
            }
        }
        provided
    }

    /// A part of a cache key, which differs whenever the crates or their features do.
    pub fn key(&self) -> impl Serialize {
        Vec::from_iter(self.packages.iter().map(|(it, features)| (&it.manifest_path, features)))
    }

    /// Compiles the crates with `rustc`, and gives the flags that let it link to them.
    pub fn extern_flags(
        &self,
        rustc: &Rustc,
        cache: &Cache,
        inputs: &Inputs,
    ) -> Result<Vec<String>> {
        if self.packages.is_empty() {
            return Ok(Vec::new());
        }
        let libraries: Vec<PathBuf> =
            cache.get_or_make(&("provided", self.key(), rustc), inputs, |inputs| {
                let packages: Vec<_> = self.packages.iter().map(|(package, _)| package).collect();
                let artifacts = self.build.compile(&packages, rustc.program())?;
                cargo::note_configuration(&self.build.manifest, artifacts.started, inputs);
                let library = |it: &&Package| {
                    artifacts.library(it, inputs).inspect(|it| _ = inputs.entry(it))
                };
                packages.iter().map(library).collect()
            })?;
        let pairs = self.dependencies.iter().zip(&libraries);
        Ok(pairs.flat_map(|((name, _), library)| cargo::extern_flags(name, library)).collect())
    }
}
