//! The crates that a bundle leaves to the judge, and their libraries for compiling it here.

use std::collections::BTreeSet;

use cargo_metadata::Package;
use serde::{Deserialize, Serialize};

use super::cargo::{Build, Mode};
use super::configuration;
use super::features::Role;
use super::graph::{CrateId, Graph};
use super::toolchain::Rustc;
use super::unit::{Part, Release};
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
        self.packages.iter().map(|(it, features)| (&it.manifest_path, features)).collect::<Vec<_>>()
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
        let names: Vec<_> = self.dependencies.iter().map(|(name, _)| name.as_str()).collect();
        cache.get_or_make(&("provided", self.key(), &names, rustc), inputs, |inputs| {
            let packages = || self.packages.iter().map(|(package, _)| package);
            let wanted = packages().map(|it| Release::of(it).unit(Part::Library)).collect();
            let artifacts = self.build.run(&Mode::provided(rustc), wanted)?;
            configuration::note(&self.build.manifest, artifacts.started, inputs);
            // The key has the crates' own versions, but not those of their dependencies.
            inputs.note_file(&self.build.root.join("Cargo.lock"), artifacts.started);
            for package in packages() {
                let files = &artifacts.library(package, inputs)?.filenames;
                for file in files {
                    _ = inputs.entry(file.as_ref());
                }
            }
            artifacts.extern_flags(names.iter().copied().zip(packages()), inputs)
        })
    }
}
