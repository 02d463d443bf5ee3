//! rustc, as a judge runs it.

pub mod diagnostics;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use cargo_metadata::Package;

use crate::bundle::Bundle;
use crate::bundle::link::Linked;
use crate::bundle::prepare::extern_flags;
use crate::project::settings::Profile;
use crate::project::toolchain::{Rustc, minor_version};
use crate::project::{Build, CrateId, Graph, Role, cargo};
use crate::support::old_cache::Slot;

#[derive(Debug)]
pub struct Compiler {
    judge: Option<Profile>,
    rustc: Rustc,
}

impl Compiler {
    /// The judge's version of rustc where rustup has it, and otherwise the one on the path.
    pub fn new(judge: Option<Profile>) -> Result<Self> {
        let local = Rustc::local()?;
        let wanted = judge.as_ref().and_then(|judge| judge.rustc.as_deref());
        let other = wanted.filter(|wanted| minor_version(wanted) != minor_version(local.release()));
        Ok(Self {
            rustc: other.and_then(Rustc::from_rustup).unwrap_or_else(|| local.clone()),
            judge,
        })
    }

    pub fn judge(&self) -> Option<&Profile> {
        self.judge.as_ref()
    }

    /// Text that differs whenever the compiler or its flags do.
    pub fn identity(&self) -> String {
        format!("{}{:?}", self.rustc.identity(), self.flags())
    }

    /// A note for the user, when this is not the judge's version of rustc.
    pub fn version_note(&self) -> Option<String> {
        let judge = self.judge.as_ref()?;
        let (wanted, used) = (judge.rustc.as_deref()?, self.rustc.release());
        let relation = match minor_version(used)?.cmp(&minor_version(wanted)?) {
            std::cmp::Ordering::Equal => return None,
            std::cmp::Ordering::Greater => "newer",
            std::cmp::Ordering::Less => "older",
        };
        Some(format!(
            "compiled with rustc {used}, which is {relation} than the {wanted} of {}; \
             after `rustup toolchain install {wanted}`, cpkit uses that",
            judge.name
        ))
    }

    pub fn flags(&self) -> Vec<String> {
        self.judge.as_ref().map_or_else(|| vec!["-O".to_owned()], |judge| judge.flags.clone())
    }

    /// rustc with all that `bundle` needs. The caller writes the text to a `main.rs`, runs this in
    /// that folder with `main.rs` and its own flags added, and hands standard error to `explain`.
    pub fn command(&self, bundle: &Bundle) -> Result<Command> {
        let mut command = self.rustc.command();
        command
            .args(["--error-format=json", "--edition", &bundle.edition.to_string()])
            .args(self.flags());
        for ((name, ..), library) in
            bundle.provided.crates.iter().zip(bundle.provided.build_with(&self.rustc)?)
        {
            command.args(extern_flags(name, &library));
        }
        Ok(command)
    }
}

/// The errors in what `Compiler::command` wrote, at the user's own files and lines.
pub fn explain(stderr: &str, bundle: &Bundle) -> String {
    crate::bundle::rustc::diagnostics::explain(stderr, &bundle.map)
}

/// The crates that a bundle leaves to the judge.
#[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
pub struct Provided {
    crates: Vec<(String, CrateId, Package)>,
    features: String,
    build: Build,
}

impl Provided {
    pub fn named_in(graph: &Graph, linked: &Linked) -> Self {
        let tokens = || {
            linked
                .solution
                .iter()
                .chain(linked.libraries.iter().flat_map(|library| &library.tokens))
        };
        let mut provided = Self { build: graph.build.clone(), ..Self::default() };
        for (id, krate) in
            graph.crates.iter_enumerated().filter(|(_, krate)| krate.role == Role::Provided)
        {
            if let Some(package) =
                krate.package.as_deref().filter(|_| tokens().any(|it| it.text == krate.name))
            {
                provided.crates.push((krate.name.clone(), id, package.clone()));
                provided.features.extend(
                    krate
                        .features
                        .iter()
                        .map(String::as_str)
                        .chain([package.manifest_path.as_str()]),
                );
            }
        }
        provided
    }

    pub fn dependencies(&self) -> Vec<(String, CrateId)> {
        self.crates.iter().map(|(name, id, _)| (name.clone(), *id)).collect()
    }

    /// Text that differs whenever the crates or their features do.
    pub fn identity(&self) -> &str {
        &self.features
    }

    fn build_with(&self, rustc: &Rustc) -> Result<Vec<PathBuf>> {
        if self.crates.is_empty() {
            return Ok(Vec::new());
        }
        let slot = Slot::new(
            &self.build.cache_dir,
            "provided-libraries",
            &[&self.features, rustc.identity()],
        );
        if let Some(known) =
            slot.get::<Vec<PathBuf>>().filter(|files| files.iter().all(|file| file.is_file()))
        {
            return Ok(known);
        }
        let packages: Vec<_> = self.crates.iter().map(|(.., package)| package).collect();
        let built = cargo::build(&self.build, &packages, rustc.program())?;
        let files = packages.iter().map(|package| built.library(package)).collect::<Result<_>>()?;
        slot.put(&files);
        Ok(files)
    }
}
