//! What cargo passes to rustc from manifests and settings: variables and lint levels.

use std::collections::BTreeMap;
use std::path::Path;

use crate::bundle::syntax::words::is_only_a_warning;
use crate::project::{CrateId, Graph, SOLUTION};

pub fn of(graph: &Graph, id: CrateId) -> BTreeMap<String, String> {
    let krate = &graph.crates[id];
    let Some(package) = &krate.package else { return BTreeMap::new() };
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
        ("RUST_VERSION", stated_rust_version(package)),
    ];
    let mut variables = configured(&graph.build.manifest);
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
    variables
}

/// The metadata pads `1.70` to `1.70.0`, and the variable does not.
fn stated_rust_version(package: &cargo_metadata::Package) -> String {
    let Some(padded) = package.rust_version.as_ref().map(ToString::to_string) else {
        return String::new();
    };
    let manifest = std::fs::read_to_string(&package.manifest_path).unwrap_or_default();
    let is_stated_in_full =
        manifest.lines().any(|it| it.contains("rust-version") && it.contains(&padded));
    padded.strip_suffix(".0").filter(|_| !is_stated_in_full).unwrap_or(&padded).to_owned()
}

/// The `[env]` tables of the `.cargo/config.toml` files above `manifest`.
fn configured(manifest: &Path) -> BTreeMap<String, String> {
    let mut variables = BTreeMap::new();
    for folder in manifest.ancestors().skip(1) {
        let config =
            crate::support::old_text::read_toml::<toml::Table>(&folder.join(".cargo/config.toml"))
                .ok()
                .flatten();
        for (name, entry) in config.iter().filter_map(|it| it.get("env")?.as_table()).flatten() {
            let is = |flag| entry.get(flag).and_then(toml::Value::as_bool) == Some(true);
            let Some(value) = entry.get("value").unwrap_or(entry).as_str() else { continue };
            let value = if is("relative") {
                folder.join(value).display().to_string()
            } else {
                value.to_owned()
            };
            if is("force") || std::env::var_os(name).is_none() {
                variables.entry(name.clone()).or_insert(value);
            }
        }
    }
    variables
}

/// The lints that `[lints.rust]` turns down, but for those that are only ever warnings.
pub fn allowed_lints(package: &cargo_metadata::Package) -> Vec<String> {
    let read =
        |path: &Path| crate::support::old_text::read_toml::<toml::Table>(path).ok().flatten();
    let manifest = package.manifest_path.as_std_path();
    let mut lints = package.source.is_none().then(|| read(manifest)?.remove("lints")).flatten();
    if lints.as_ref().is_some_and(|it| it.get("workspace").is_some()) {
        let mut above =
            manifest.ancestors().skip(1).filter_map(|folder| read(&folder.join("Cargo.toml")));
        lints =
            above.find_map(|mut it| it.remove("workspace")).and_then(|it| it.get("lints").cloned());
    }
    let levels = lints.iter().filter_map(|it| it.get("rust")?.as_table()).flatten();
    let allowed =
        levels.filter(|(_, entry)| entry.get("level").unwrap_or(entry).as_str() == Some("allow"));
    let names = allowed.map(|(name, _)| name.replace('-', "_"));
    names
        .filter(|name| {
            !is_only_a_warning(name)
                && name.chars().all(|it| it == '_' || it.is_ascii_alphanumeric())
        })
        .collect()
}
