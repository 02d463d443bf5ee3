//! The files and variables that configure cargo. What they mean is left to cargo.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::support::inputs::Inputs;
use crate::support::paths::canonical;
use crate::support::text;

/// The starts of the names of the variables that change what cargo resolves or builds.
const VARIABLES: [&str; 8] = [
    "CARGO_BUILD_",
    "CARGO_ENCODED_",
    "CARGO_PROFILE_",
    "CARGO_RE",
    "CARGO_TARGET_",
    "CARGO_UNSTABLE_",
    "RUSTC",
    "RUSTFLAGS",
];

/// Records the settings of a cargo that was started beside `manifest` at `since`.
pub fn note(manifest: &Path, since: SystemTime, inputs: &Inputs) {
    for prefix in &VARIABLES {
        inputs.note_variables(prefix);
    }
    for file in files(manifest, inputs).keys() {
        inputs.note_file(file, since);
    }
}

/// The names in every `[env]` table that a cargo beside `manifest` may read.
pub fn variable_names(manifest: &Path, inputs: &Inputs) -> BTreeSet<String> {
    let files = files(manifest, inputs);
    let tables = files.values().filter_map(|file| file.get("env")?.as_table());
    tables.flat_map(toml::Table::keys).cloned().collect()
}

/// Each file that cargo looks for, with those that they include.
fn files(manifest: &Path, inputs: &Inputs) -> BTreeMap<PathBuf, toml::Table> {
    let folders = manifest.ancestors().skip(1).map(|folder| folder.join(".cargo"));
    let home = inputs.variable("CARGO_HOME").map(|home| manifest.with_file_name(home));
    let folders = folders.chain(home.or_else(|| Some(std::env::home_dir()?.join(".cargo"))));
    let mut pending: Vec<_> =
        folders.flat_map(|it| [it.join("config"), it.join("config.toml")]).collect();
    let (mut files, mut includers) = (BTreeMap::new(), BTreeSet::new());
    while let Some(file) = pending.pop() {
        let table = text::read_table(inputs, &file);
        // Files can include each other in a circle, under ever longer names.
        if let Some(include) = table.get("include").filter(|_| includers.insert(canonical(&file))) {
            let entries = include.as_array().map_or(std::slice::from_ref(include), Vec::as_slice);
            let paths = entries.iter().filter_map(|it| it.get("path").unwrap_or(it).as_str());
            pending.extend(paths.map(|path| file.with_file_name(path)));
        }
        files.insert(file, table);
    }
    files
}
