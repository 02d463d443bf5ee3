//! Where a project's new solutions go.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;

use super::template::{self, Facts, Templates};
use super::{names, package};
use crate::judge::CaseFolder;
use crate::project::{Project, Solution};
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::shown;

pub struct Destination<'a> {
    pub(super) project: &'a Project,
    package: &'a Package,
    pub templates: Templates<'a>,
}

impl<'a> Destination<'a> {
    /// The package called `name`, or else the one that the settings name, or else the likeliest.
    /// `manifest` is what the project was opened with.
    pub fn of(project: &'a Project, manifest: Option<&Path>, name: Option<&str>) -> Result<Self> {
        let (settings, here) = (project.settings()?, manifest.unwrap_or(Path::new(".")));
        let package = package::choose(project, here, name.or(settings.package.as_deref()))?;
        let templates = Templates::of(project, package)?;
        // A broken template is better reported now than when the first problem arrives.
        templates.solution(Facts::default())?;
        Ok(Self { project, package, templates })
    }

    fn bin_folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("src").join("bin").into()
    }

    /// The folder of cases of this package's solution `name`, which may be yet to come.
    pub fn cases(&self, name: &str) -> CaseFolder {
        let (project, manifest) = (self.project, self.package.manifest_path.as_std_path());
        match self.own(name) {
            Some(solution) => CaseFolder::of(project, solution),
            None if project.namesakes(name, manifest).is_empty() => {
                CaseFolder::at(project, &project.cases_root().join(name))
            }
            None => CaseFolder::at(project, &Project::own_cases(manifest, name)),
        }
    }

    /// This package's solution called `name`, however that is spelt.
    pub fn own(&self, name: &str) -> Option<&'a Solution> {
        let mut all = self.project.solutions().iter();
        all.find(|it| it.manifest == self.package.manifest_path && is_alike(&it.name, name))
    }

    /// Fails unless a name that the user chose is valid, and free in this package.
    pub fn check_name(&self, name: &str) -> Result<()> {
        names::check(name)?;
        let Some(source) = self.source_among(self.own(name), name) else { return Ok(()) };
        let source = shown(&source).display();
        Err(Error::input(format!("`{name}` exists already, as {source}; nothing was written")))
    }

    /// The source and the cases of the solution called `name`, however that is spelt and in
    /// whichever package. This one comes first.
    pub(super) fn existing(&self, name: &str) -> Option<(PathBuf, CaseFolder)> {
        let anywhere = || self.project.solutions().iter().find(|it| is_alike(&it.name, name));
        let known = self.own(name).or_else(anywhere);
        let cases = known.map_or_else(|| self.cases(name), |it| CaseFolder::of(self.project, it));
        Some((self.source_among(known, name)?, cases))
    }

    /// The source of `known`, or of a solution called `name` that is newer than the project.
    fn source_among(&self, known: Option<&Solution>, name: &str) -> Option<PathBuf> {
        let newer = [format!("{name}.rs"), format!("{name}/main.rs")];
        let newer = newer.map(|file| self.bin_folder().join(file));
        known.map(|it| it.source.clone()).into_iter().chain(newer).find(|path| self.is_taken(path))
    }

    /// `name` as an existing solution spells it, also one made since the project was opened.
    pub(super) fn spelling(&self, name: &str) -> String {
        let (inputs, folder) = (&self.project.inputs, self.bin_folder());
        let known = self.project.solutions().iter().filter(|it| inputs.is_file(&it.source));
        let newer = inputs.list(&folder).into_iter().flatten().filter_map(|file| {
            let stem = file.strip_suffix(".rs").map(str::to_owned);
            stem.or_else(|| inputs.is_file(&folder.join(&file).join("main.rs")).then_some(file))
        });
        let alike = known.map(|it| it.name.clone()).chain(newer).filter(|it| is_alike(it, name));
        alike.min_by_key(|it| it != name).unwrap_or_else(|| name.to_owned())
    }

    pub(super) fn is_taken(&self, path: &Path) -> bool {
        self.project.inputs.entry(path) != Entry::Missing
    }

    /// Makes a solution, and the folder for its cases. Gives its path.
    pub fn create(&self, facts: Facts) -> Result<PathBuf> {
        let (text, cases) = (self.templates.solution(facts)?, self.cases(facts.name));
        fs::create_dir_all(&cases.path).or_fail(format!("cannot make {cases}"))?;
        template::create(self.bin_folder().join(format!("{}.rs", facts.name)), &text)
    }

    /// A warning, if cargo does not take the new solution for a binary, as under `autobins = false`.
    pub fn warning_if_overlooked(&self, name: &str) -> Option<Error> {
        let manifest = self.package.manifest_path.as_std_path();
        let project = Project::open(Some(manifest), &Inputs::default()).ok()?;
        let file = shown(manifest).display();
        project.solutions().iter().all(|it| it.name != name || it.manifest != manifest).then(|| {
            Error::input(format!("cargo does not look for this package's binaries; add to {file}:"))
                .lines(&format!("\n[[bin]]\nname = \"{name}\"\npath = \"src/bin/{name}.rs\""))
        })
    }
}

/// Capitals do not count for the file systems of macOS and Windows, and to cargo a `-` is a `_`.
fn is_alike(left: &str, right: &str) -> bool {
    left.to_lowercase().replace('-', "_") == right.to_lowercase().replace('-', "_")
}
