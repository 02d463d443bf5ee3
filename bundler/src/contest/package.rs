//! Chooses the package of a workspace that takes new solutions.

use std::path::Path;

use cargo_metadata::Package;

use crate::project::Project;
use crate::support::error::{Error, Result};
use crate::support::paths::canonical;

/// The package called `wanted`, or else the likeliest for a user who is at `here`.
pub fn choose<'a>(project: &'a Project, here: &Path, wanted: Option<&str>) -> Result<&'a Package> {
    let members = project.members().iter();
    let candidates: Vec<_> =
        members.filter(|it| it.metadata["cpkit"]["solutions"] != false).collect();
    let listing = candidates.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
    if candidates.is_empty() {
        return Err(Error::input("the project has no package that takes solutions"));
    }
    if let Some(wanted) = wanted {
        let missing = format!("no package called `{wanted}` takes solutions; these do: {listing}");
        return candidates.into_iter().find(|it| it.name == wanted).ok_or(Error::input(missing));
    }
    let holds_solutions = |package: &Package| {
        project.solutions().iter().any(|solution| solution.manifest == package.manifest_path)
    };
    let nearest = package_around(project, here).map(|package| &package.id);
    // The first of these signs that exactly one package shows decides.
    let signs: [&dyn Fn(&Package) -> bool; 4] = [
        &|package| holds_solutions(package) && Some(&package.id) == nearest,
        &holds_solutions,
        &|package| package.name == "solutions",
        &|_| true,
    ];
    for sign in signs {
        if let [only] = candidates.iter().filter(|package| sign(package)).collect::<Vec<_>>()[..] {
            return Ok(only);
        }
    }
    Err(Error::input(format!("new solutions could go into any of {listing}"))
        .help("choose with --package NAME, or with `package = \"NAME\"` in cpkit.toml"))
}

fn package_around<'a>(project: &'a Project, path: &Path) -> Option<&'a Package> {
    canonical(path).ancestors().find_map(|folder| {
        let manifest = canonical(&folder.join("Cargo.toml"));
        project.members().iter().find(|it| canonical(it.manifest_path.as_ref()) == manifest)
    })
}
