//! Moves the test runner of an older workspace into a package of its own.
//!
//! Users add dependencies right beside the lines that must change, where a merge of lines would
//! always conflict. So these two manifests are edited as TOML.

use toml_edit::{DocumentMut, Item, Value};

const PACKAGE: &str = "tests";
/// Cargo can exclude `tests/cases` from a member that is given so, but not from a plain one.
const PATTERN: &str = "test[s]";

/// The workspace's manifest, with the runner's package as a member, and the one to test by default.
pub fn with_runner_package(text: &str) -> Option<String> {
    let mut manifest: DocumentMut = text.parse().ok()?;
    let workspace = manifest.get_mut("workspace")?;
    let members = workspace.get_mut("members")?.as_array_mut()?;
    if !members.iter().any(|it| matches!(it.as_str(), Some(PACKAGE | PATTERN))) {
        members.push(PATTERN);
    }
    if let Some(defaults) = workspace.get_mut("default-members").and_then(Item::as_array_mut) {
        let place =
            defaults.iter().position(|it| matches!(it.as_str(), Some("solutions" | PACKAGE)));
        match place {
            Some(place) => _ = defaults.replace(place, Value::from(PACKAGE)),
            None => defaults.push(PACKAGE),
        }
    }
    Some(manifest.to_string())
}

/// The manifest of the solutions, without the runner among its tests.
pub fn without_runner(text: &str) -> Option<String> {
    let mut manifest: DocumentMut = text.parse().ok()?;
    let tests = manifest.get_mut("test")?.as_array_of_tables_mut()?;
    tests.retain(|test| test.get("path").and_then(Item::as_str) != Some("../tests/cases.rs"));
    Some(manifest.to_string())
}
