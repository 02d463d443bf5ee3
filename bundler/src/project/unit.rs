//! Names for the things that cargo compiles, on which cpkit, its wrapper and cargo all agree.

use cargo_metadata::{Package, PackageId};

use crate::support::digest::Digest;

/// A package, as the lock file, cargo's messages and rustc's variables all know it.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd, serde::Serialize)]
pub struct Release {
    pub name: String,
    pub version: String,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, serde::Serialize)]
pub enum Part {
    BuildScript,
    Library,
    Binary,
}

/// One part of one package.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd, serde::Serialize)]
pub struct Unit {
    pub release: Release,
    pub part: Part,
}

impl Release {
    pub fn new(name: &str, version: &str) -> Self {
        Self { name: name.to_owned(), version: version.to_owned() }
    }

    pub fn of(package: &Package) -> Self {
        Self::new(&package.name, &package.version.to_string())
    }

    /// The package that `id` stands for, and its source, such as `registry+URL` or `path+URL`.
    pub fn with_source(id: &PackageId) -> (Self, &str) {
        // Before 1.77, cargo wrote `name version (source)`.
        if let [name, version, source] = id.repr.splitn(3, ' ').collect::<Vec<_>>()[..] {
            return (Self::new(name, version), source.trim_matches(['(', ')']));
        }
        // It now writes `source#name@version`, without the name if the source's path ends with it.
        let (source, rest) = id.repr.rsplit_once('#').unwrap_or_default();
        let last_segment = || source.split('?').next()?.rsplit('/').next();
        let (name, version) =
            rest.split_once('@').unwrap_or_else(|| (last_segment().unwrap_or_default(), rest));
        (Self::new(name, version), source)
    }

    pub fn unit(&self, part: Part) -> Unit {
        Unit { release: self.clone(), part }
    }
}

impl Unit {
    /// The variable that is set for cargo when this unit is wanted.
    pub fn variable(&self) -> String {
        format!("CPKIT_WANTS_{:.16}", Digest::of(self).to_string().to_uppercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_package_id_is_read() {
        for (id, source) in [
            ("maths 1.2.0 (path+file:///my%20code/lib)", "path+file:///my%20code/lib"),
            ("maths 1.2.0 (git+file:///maths#0a1b)", "git+file:///maths#0a1b"),
            ("path+file:///code/lib#maths@1.2.0", "path+file:///code/lib"),
            ("path+file:///code/maths#1.2.0", "path+file:///code/maths"),
            ("git+file:///maths?branch=a/b#1.2.0", "git+file:///maths?branch=a/b"),
        ] {
            let id = PackageId { repr: id.to_owned() };
            assert_eq!(Release::with_source(&id), (Release::new("maths", "1.2.0"), source));
        }
    }
}
