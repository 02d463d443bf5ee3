//! Where a project's new solutions go, and what they start as.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Package};

use super::{names, package};
use crate::judge::CaseFolder;
use crate::project::Project;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::shown;
use crate::support::{files, text};

pub const KIT_TEMPLATE: &str = include_str!("templates/kit_solution.rs");
const PLAIN_TEMPLATE: &str = include_str!("templates/plain_solution.rs");

pub struct Destination<'a> {
    pub(super) project: &'a Project,
    package: &'a Package,
    template: Option<PathBuf>,
}

impl<'a> Destination<'a> {
    /// The package called `name`, or else the one that the settings name, or else the likeliest.
    /// `manifest` is what the project was opened with.
    pub fn of(project: &'a Project, manifest: Option<&Path>, name: Option<&str>) -> Result<Self> {
        let (settings, here) = (project.settings()?, manifest.unwrap_or(Path::new(".")));
        let package = package::choose(project, here, name.or(settings.package.as_deref()))?;
        let destination = Self { project, package, template: settings.template };
        // A broken template is better reported now than when the first problem arrives.
        destination.template().map(|_| destination)
    }

    fn bin_folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("src").join("bin").into()
    }

    pub fn cases(&self, name: &str) -> CaseFolder {
        CaseFolder::at(self.project, &self.project.cases_root().join(name))
    }

    /// Fails unless a name that the user chose is valid and free.
    pub fn check_name(&self, name: &str) -> Result<()> {
        names::check(name)?;
        let Some(source) = self.existing(name) else { return Ok(()) };
        let source = shown(&source).display();
        Err(Error::input(format!("`{name}` exists already, as {source}; nothing was written")))
    }

    /// The source of the solution called `name`, however that is spelt.
    pub(super) fn existing(&self, name: &str) -> Option<PathBuf> {
        let known = self.project.solutions().iter().filter(|it| is_alike(&it.name, name));
        let newer = [format!("{name}.rs"), format!("{name}/main.rs")];
        let newer = newer.map(|file| self.bin_folder().join(file));
        known.map(|it| it.source.clone()).chain(newer).find(|path| self.is_taken(path))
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

    /// Makes a solution, opening with `comments`, and the folder for its cases. Gives its path.
    pub fn create(&self, name: &str, comments: &[&str]) -> Result<PathBuf> {
        let source = self.bin_folder().join(format!("{name}.rs"));
        let (text, cases) = (with_comments(&self.template()?, comments), self.cases(name));
        fs::create_dir_all(&cases.path).or_fail(format!("cannot make {cases}"))?;
        let taken = Error::input(format!("{} exists already", shown(&source).display()));
        files::create(&source, text)?.then_some(source).ok_or(taken)
    }

    /// A warning, if cargo does not take the new solution for a binary, as under `autobins = false`.
    pub fn warning_if_overlooked(&self, name: &str) -> Option<Error> {
        let manifest = self.package.manifest_path.as_std_path();
        let project = Project::open(Some(manifest), &Inputs::default()).ok()?;
        let file = shown(manifest).display();
        project.solutions().iter().all(|solution| solution.name != name).then(|| {
            Error::input(format!("cargo does not look for this package's binaries; add to {file}:"))
                .lines(&format!("\n[[bin]]\nname = \"{name}\"\npath = \"src/bin/{name}.rs\""))
        })
    }

    fn template(&self) -> Result<String> {
        if let Some(path) = &self.template {
            let failure = "cannot use the template that cpkit.toml names";
            return text::read(&self.project.inputs, path).map_err(|it| it.prefixed(failure));
        }
        let mut dependencies = self.package.dependencies.iter();
        let has_kit = dependencies.any(|it| {
            it.name == "cpkit" && it.rename.is_none() && it.kind == DependencyKind::Normal
        });
        Ok(if has_kit { KIT_TEMPLATE } else { PLAIN_TEMPLATE }.to_owned())
    }
}

/// Capitals do not count for the file systems of macOS and Windows, and to cargo a `-` is a `_`.
fn is_alike(left: &str, right: &str) -> bool {
    left.to_lowercase().replace('-', "_") == right.to_lowercase().replace('-', "_")
}

/// Line comments are the one place where any single line is only text, whatever the template.
fn with_comments(template: &str, comments: &[&str]) -> String {
    let lines = comments.iter().filter(|comment| !comment.is_empty());
    let header: String = lines.flat_map(|comment| ["// ", comment, "\n"]).collect();
    if header.is_empty() {
        return template.to_owned();
    }
    match template.split_once('\n') {
        Some((shebang, rest)) if shebang.starts_with("#!/") => format!("{shebang}\n{header}{rest}"),
        _ => format!("{header}\n{template}"),
    }
}
