//! What is known of one judge.

use std::collections::BTreeMap;

use cargo_metadata::semver::Version;
use serde::Deserialize;

use super::feature_choice::FeatureChoice;
use super::values::{self, CrateSpec, Date, Host, Release, SourceLimit, Stack, Year};
use crate::project::edition::Edition;

/// How a judge compiles and runs a submission. `None` is "not known".
#[derive(Clone, Debug, serde::Serialize)]
pub struct Profile {
    pub name: String,
    /// The hosts in the addresses of its problems. Each stands for its subdomains too.
    pub hosts: Vec<String>,
    /// When the profile was last known to be right, such as `2025-06`.
    pub as_of: Option<String>,
    /// A version such as `1.73`.
    pub rustc: Option<String>,
    /// The first is used, unless only another gives a bundle.
    pub editions: Vec<Edition>,
    /// All of rustc's flags but the edition: the optimisation level is among them.
    pub flags: Vec<String>,
    pub source_limit: Option<SourceLimit>,
    pub stack: Option<Stack>,
    /// Package names, each perhaps with `@` and a version.
    pub crates: Vec<String>,
    /// For some of `crates`, the features that the judge turns on besides the default ones.
    pub crate_features: BTreeMap<String, Vec<String>>,
    /// The features of the user's own package, when it is built for this judge.
    pub features: FeatureChoice,
}

/// A `[judges.NAME]` table. Each key that it has replaces that one value of the profile.
#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a table such as [judges.NAME]"
)]
pub struct Table {
    pub(super) hosts: Option<Vec<Host>>,
    as_of: Option<Date>,
    rustc: Option<Release>,
    edition: Option<Year>,
    editions: Option<Vec<Year>>,
    flags: Option<Vec<String>>,
    source_limit: Option<values::Limit>,
    stack: Option<Stack>,
    crates: Option<Vec<CrateSpec>>,
    #[serde(default)]
    crate_features: BTreeMap<String, Vec<String>>,
    features: Option<Vec<String>>,
    no_default_features: Option<bool>,
}

impl Profile {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            hosts: Vec::new(),
            as_of: None,
            rustc: None,
            editions: Vec::new(),
            flags: vec!["-O".to_owned()],
            source_limit: None,
            stack: None,
            crates: Vec::new(),
            crate_features: BTreeMap::new(),
            features: FeatureChoice::default(),
        }
    }

    /// The flags of `judge`, or with none, those of a plain optimised build.
    pub fn flags_of(judge: Option<&Self>) -> Vec<String> {
        judge.map_or_else(|| Self::new("").flags, |judge| judge.flags.clone())
    }

    pub(super) fn amend(&mut self, table: Table) {
        self.as_of = table.as_of.map(|date| date.0).or(self.as_of.take());
        self.rustc = table.rustc.map(|release| release.0).or(self.rustc.take());
        if table.edition.is_some() || table.editions.is_some() {
            let years = table.edition.into_iter().chain(table.editions.into_iter().flatten());
            self.editions = years.map(|year| year.0).collect();
            self.editions.dedup();
        }
        self.source_limit = table.source_limit.map_or(self.source_limit, |limit| limit.0);
        self.stack = table.stack.or(self.stack);
        if let Some(flags) = table.flags {
            self.flags = flags;
        }
        if let Some(crates) = table.crates {
            self.crates = crates.into_iter().map(|it| it.0).collect();
        }
        if let Some(hosts) = table.hosts {
            self.hosts = hosts.into_iter().map(|it| it.0).collect();
        }
        self.crate_features.extend(table.crate_features);
        self.features = FeatureChoice::new(
            table.features.as_ref().unwrap_or(&self.features.names),
            table.no_default_features.unwrap_or(self.features.no_default),
        );
    }

    /// Whether the judge has a release of the registry's `package` that cargo counts as compatible
    /// with `version`.
    pub fn provides(&self, package: &str, version: &Version) -> bool {
        self.compatible_release(package, version).is_some()
    }

    /// That release, if it is known to be older than `version`.
    pub fn older_release(&self, package: &str, version: &Version) -> Option<Version> {
        let theirs = self.compatible_release(package, version)?;
        let ours = [version.major, version.minor, version.patch];
        let number = |place: usize| theirs.get(place).copied().unwrap_or(0);
        (theirs[..] < ours[..theirs.len()]).then(|| Version::new(number(0), number(1), number(2)))
    }

    /// As many numbers of that release as the profile states.
    fn compatible_release(&self, package: &str, version: &Version) -> Option<Vec<u64>> {
        let ours = [version.major, version.minor, version.patch];
        let significant = ours.iter().position(|&number| number != 0).map_or(3, |first| first + 1);
        self.crates.iter().find_map(|entry| {
            let (name, theirs) = entry.split_once('@').unwrap_or((entry, ""));
            let theirs = values::numbers(theirs).unwrap_or_default();
            let is_compatible = theirs.iter().zip(&ours[..significant]).all(|(a, b)| a == b);
            (name == package && is_compatible).then_some(theirs)
        })
    }
}
