//! What `Cargo.lock` says that published packages depend on.
//!
//! For a published package, it lists the normal and the build dependencies, and only the optional
//! ones that something switches on. For the user's own, it lists those of tests too.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;

use super::unit::Release;
use crate::support::inputs::Inputs;
use crate::support::text;

#[derive(Default, Deserialize)]
pub struct Lockfile {
    package: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    version: String,
    source: Option<String>,
    /// Each is a name, with a version after it if the name alone is ambiguous.
    #[serde(default)]
    dependencies: Vec<String>,
}

impl Lockfile {
    /// The one of the workspace at `root`. If that is missing or broken, it lists nothing.
    pub fn read(root: &Path, inputs: &Inputs) -> Self {
        let text = text::read(inputs, &root.join("Cargo.lock"));
        text.ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
    }

    /// What the published packages among `users` depend on, directly or not.
    pub fn needed_by<'r>(&self, users: impl IntoIterator<Item = &'r Release>) -> BTreeSet<Release> {
        let mut pending: Vec<_> =
            users.into_iter().flat_map(|it| self.entries(&it.name, Some(&it.version))).collect();
        let mut needed = BTreeSet::new();
        while let Some(user) = pending.pop() {
            for dependency in user.dependencies.iter().filter(|_| user.source.is_some()) {
                let mut words = dependency.split(' ');
                let entries = self.entries(words.next().unwrap_or_default(), words.next());
                pending.extend(
                    entries.filter(|it| needed.insert(Release::new(&it.name, &it.version))),
                );
            }
        }
        needed
    }

    fn entries(&self, name: &str, version: Option<&str>) -> impl Iterator<Item = &Entry> {
        let is_it = move |it: &&Entry| it.name == name && version.is_none_or(|v| it.version == v);
        self.package.iter().filter(is_it)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_published_packages_are_followed() {
        let text = r#"package = [
            { name = "mine", version = "0.1.0", dependencies = ["a", "b 2.0.0"] },
            { name = "a", version = "1.0.0", source = "registry", dependencies = ["b 1.0.0"] },
            { name = "b", version = "1.0.0", source = "registry", dependencies = ["c"] },
            { name = "b", version = "2.0.0", source = "registry" },
            { name = "c", version = "3.0.0", source = "registry" },
        ]"#;
        let lockfile = Lockfile::read(Path::new(""), &Inputs::in_memory(&[("Cargo.lock", text)]));
        assert_eq!(lockfile.needed_by([&Release::new("mine", "0.1.0")]), BTreeSet::new());
        assert_eq!(
            lockfile.needed_by([&Release::new("a", "1.0.0")]),
            [Release::new("b", "1.0.0"), Release::new("c", "3.0.0")].into()
        );
    }
}
