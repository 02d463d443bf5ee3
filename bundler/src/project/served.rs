//! Decides whether a judge's copy of a crate can stand in for the user's.
//!
//! | The judge has `rand` 0.9.2, and the manifest says | The crate is |
//! |---|---|
//! | `"=0.9.2"` or `"=0.9.0"` | left to the judge |
//! | `"0.9"`, for which cargo chose 0.9.4 | left to the judge, with a warning |
//! | `"0.9.4"` or `"0.8"` | bundled |
//! | `"=0.9.2"`, with a feature that the judge does not turn on | bundled |

use std::collections::BTreeSet;

use cargo_metadata::Package;
use cargo_metadata::semver::VersionReq;

use super::settings::Profile;
use crate::support::error::Error;

/// Whether `package` is from a registry, and the judge has a compatible release of it.
pub fn is_offered(judge: &Profile, package: &Package) -> bool {
    is_from_registry(package) && judge.provides(&package.name, &package.version)
}

pub fn is_from_registry(package: &Package) -> bool {
    package.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"))
}

/// Why the judge's copy of `package` does not serve, if so. Its users state `requirements`, and
/// `lacking` are the features that they ask for and the judge does not turn on.
pub fn shortfall(
    judge: &Profile,
    package: &Package,
    requirements: &[VersionReq],
    lacking: &BTreeSet<String>,
) -> Option<String> {
    if let Some(theirs) = judge.older_release(&package.name, &package.version)
        && let Some(unmet) = requirements.iter().find(|it| !it.matches(&theirs))
    {
        return Some(format!("{} has {theirs}, and `{unmet}` is asked for", judge.name));
    }
    let lacking: Vec<_> = lacking.iter().map(|feature| format!("`{feature}`")).collect();
    let noun = if lacking.len() == 1 { "feature" } else { "features" };
    (!lacking.is_empty())
        .then(|| format!("{} builds it without the {noun} {}", judge.name, lacking.join(", ")))
}

/// A warning, if `package` is left to a judge whose copy is older than the one that is used here.
pub fn warning_if_newer(judge: &Profile, package: &Package) -> Option<Error> {
    let (name, ours) = (&package.name, &package.version);
    let theirs = judge.older_release(name, ours)?;
    let message =
        format!("{} has `{name}` {theirs}, and the bundle is checked against {ours}", judge.name);
    let help = format!("run `cargo update {name}@{ours} --precise {theirs}`");
    Some(Error::refusal(message).help(help))
}
