//! What cargo passes to rustc from manifests and settings: variables and lint levels.

use std::collections::BTreeMap;
use std::path::Path;

use cargo_metadata::Package;

use super::artifacts::beside;
use super::cargo::{Build, Mode};
use super::configuration;
use super::graph::{CrateId, Graph, SOLUTION};
use super::toolchain::Rustc;
use super::unit::{Part, Release};
use crate::support::cache::Cache;
use crate::support::error::{OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::text;

/// The variables that cargo sets for the crate `id`, which is in `package`.
pub fn variables(
    graph: &Graph,
    id: CrateId,
    package: &Package,
    cache: &Cache,
    inputs: &Inputs,
) -> Result<BTreeMap<String, String>> {
    let krate = &graph.crates[id];
    let text = |value: Option<&dyn ToString>| value.map(ToString::to_string).unwrap_or_default();
    let optional = |value: &Option<String>| value.clone().unwrap_or_default();
    let version = &package.version;
    let about_package = [
        ("NAME", package.name.to_string()),
        ("VERSION", version.to_string()),
        ("VERSION_MAJOR", version.major.to_string()),
        ("VERSION_MINOR", version.minor.to_string()),
        ("VERSION_PATCH", version.patch.to_string()),
        ("VERSION_PRE", version.pre.to_string()),
        ("AUTHORS", package.authors.join(":")),
        ("DESCRIPTION", optional(&package.description)),
        ("HOMEPAGE", optional(&package.homepage)),
        ("REPOSITORY", optional(&package.repository)),
        ("LICENSE", optional(&package.license)),
        ("LICENSE_FILE", text(package.license_file.as_ref().map(|it| it as _))),
        ("README", text(package.readme.as_ref().map(|it| it as _))),
        ("RUST_VERSION", stated_rust_version(package, inputs)),
    ];
    let mut variables = configured(&graph.build, cache, inputs)?;
    variables.extend(about_package.map(|(name, value)| (format!("CARGO_PKG_{name}"), value)));
    let mut set =
        |name: &str, value: &dyn ToString| variables.insert(name.to_owned(), value.to_string());
    set("CARGO_CRATE_NAME", &krate.name);
    set("CARGO_MANIFEST_PATH", &package.manifest_path);
    set("CARGO_MANIFEST_DIR", &package.manifest_path.parent().unwrap_or(&package.manifest_path));
    if package.manifest_path == graph.build.manifest {
        set("CARGO_PRIMARY_PACKAGE", &1);
    }
    if let Some(binary) =
        package.targets.iter().find(|it| id == SOLUTION && it.src_path == krate.root)
    {
        set("CARGO_BIN_NAME", &binary.name);
    }
    Ok(variables)
}

/// The metadata pads `1.70` to `1.70.0`, and the variable does not.
fn stated_rust_version(package: &Package, inputs: &Inputs) -> String {
    let Some(padded) = package.rust_version.as_ref().map(ToString::to_string) else {
        return String::new();
    };
    let manifest = text::read(inputs, package.manifest_path.as_ref()).unwrap_or_default();
    let is_stated_in_full =
        manifest.lines().any(|it| it.contains("rust-version") && it.contains(&padded));
    padded.strip_suffix(".0").filter(|_| !is_stated_in_full).unwrap_or(&padded).to_owned()
}

/// The variables that `[env]` in cargo's configuration gives to rustc. Cargo decides their values:
/// it builds a crate that asks for each, and rustc lists the answers among the crate's inputs.
fn configured(build: &Build, cache: &Cache, inputs: &Inputs) -> Result<BTreeMap<String, String>> {
    const MANIFEST: &str =
        "[package]\nname = 'probe'\nversion = '0.0.0'\n[lib]\npath = 'lib.rs'\n[workspace]";
    let names = configuration::variable_names(&build.manifest, inputs);
    if names.is_empty() {
        return Ok(BTreeMap::new());
    }
    cache.get_or_make(&("variables", &build.manifest, &names, Rustc::local()?), inputs, |inputs| {
        let folder = cache.temp_folder()?;
        let (root, manifest) = (folder.path().to_owned(), folder.path().join("Cargo.toml"));
        let uses = names.iter().map(|it| format!("const _: Option<&str> = option_env!({it:?});"));
        std::fs::write(root.join("lib.rs"), uses.collect::<Vec<_>>().concat())
            .and_then(|()| std::fs::write(&manifest, MANIFEST))
            .or_fail("cannot write a temporary file")?;
        let probe = Build { manifest, work_folder: root.clone(), root, ..Build::default() };
        let wanted = [Release::new("probe", "0.0.0").unit(Part::Library)].into();
        let beside_project = build.manifest.parent().unwrap_or(&build.root);
        let artifacts = probe.run_from(beside_project, &Mode::check(), wanted)?;
        configuration::note(&build.manifest, artifacts.started, inputs);
        for name in &names {
            _ = inputs.variable(name);
        }
        let Some(library) = artifacts.libraries.first() else {
            return Err(artifacts.failure("cargo cannot say what `[env]` sets".into(), inputs));
        };
        let listing = text::read(&Inputs::default(), &beside(library, "d"))?;
        let pairs = listing.lines().filter_map(|it| it.strip_prefix("# env-dep:")?.split_once('='));
        Ok(pairs.map(|(name, value)| (name.to_owned(), unescaped(value))).collect())
    })
}

/// A variable's value, from the one line that rustc's list has for it.
fn unescaped(value: &str) -> String {
    let parts = value.split(r"\\").map(|it| it.replace(r"\n", "\n").replace(r"\r", "\r"));
    parts.collect::<Vec<_>>().join("\\")
}

/// The lints that `[lints.rust]` allows, in the package's manifest or in its workspace's.
pub fn allowed_lints(package: &Package, inputs: &Inputs) -> Vec<String> {
    let (manifest, read) =
        (package.manifest_path.as_std_path(), |it: &Path| text::read_table(inputs, it));
    let mut lints = package.source.is_none().then(|| read(manifest).remove("lints")).flatten();
    if lints.as_ref().is_some_and(|it| it.get("workspace").is_some()) {
        let mut above = manifest.ancestors().skip(1).map(|folder| read(&folder.join("Cargo.toml")));
        lints =
            above.find_map(|mut it| it.remove("workspace")).and_then(|it| it.get("lints").cloned());
    }
    let levels = lints.iter().filter_map(|it| it.get("rust")?.as_table()).flatten();
    let allowed =
        levels.filter(|(_, entry)| entry.get("level").unwrap_or(entry).as_str() == Some("allow"));
    let names = allowed.map(|(name, _)| name.replace('-', "_"));
    names.filter(|name| name.chars().all(|it| it == '_' || it.is_ascii_alphanumeric())).collect()
}
