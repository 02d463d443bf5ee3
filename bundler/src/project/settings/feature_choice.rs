//! The features that a command line or a judge's profile asks of a solution's package.

use cargo_metadata::{Dependency, Package};
use serde::Serialize;

use crate::support::error::{Error, Result};
use crate::support::nearest::did_you_mean;

/// What cargo's `--features` and `--no-default-features` say.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FeatureChoice {
    /// Each is `feature` or `dependency/feature`.
    pub names: Vec<String>,
    pub no_default: bool,
}

impl FeatureChoice {
    /// Each of `lists` has names with commas or spaces between them, as cargo takes them.
    pub fn new(lists: &[String], no_default: bool) -> Self {
        let names = lists.iter().flat_map(|list| list.split([',', ' ']));
        Self { names: names.filter(|it| !it.is_empty()).map(str::to_owned).collect(), no_default }
    }

    /// Fails if there is a name that none of `packages` knows.
    pub fn check(&self, packages: &[&Package]) -> Result<()> {
        let is_known = |name: &str| packages.iter().any(|it| name_within(it, name).is_some());
        let Some(unknown) = self.names.iter().find(|name| !is_known(name)) else { return Ok(()) };
        let error = Error::input(match packages {
            [only] => format!("the package `{}` has no feature `{unknown}`", only.name),
            _ => format!("no package has a feature `{unknown}`"),
        });
        let known = packages.iter().flat_map(|it| it.features.keys()).map(String::as_str);
        Err(did_you_mean(unknown, known).into_iter().fold(error, Error::help))
    }

    /// Adds as much of `other` as concerns `package`.
    pub fn add(&mut self, other: &Self, package: &Package) {
        let names = other.names.iter().filter_map(|name| name_within(package, name));
        self.names.extend(names.map(str::to_owned));
        self.names.sort();
        self.names.dedup();
        self.no_default |= other.no_default;
    }

    /// The choice as words of a command line, for cargo or for cpkit.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let names = self.names.iter().map(|name| format!("--features={name}"));
        names.chain(self.no_default.then(|| "--no-default-features".to_owned()))
    }
}

/// The name under which a manifest lists `dependency`.
pub fn dependency_key(dependency: &Dependency) -> &str {
    dependency.rename.as_deref().unwrap_or(&dependency.name)
}

/// `name` as the manifest of `package` would write it, if it means anything there.
fn name_within<'n>(package: &Package, name: &'n str) -> Option<&'n str> {
    let Some((owner, feature)) = name.split_once('/') else {
        return package.features.contains_key(name).then_some(name);
    };
    if package.dependencies.iter().any(|it| dependency_key(it) == owner.trim_end_matches('?')) {
        return Some(name);
    }
    (package.name == owner && package.features.contains_key(feature)).then_some(feature)
}
