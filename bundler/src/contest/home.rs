//! Where a project's new solutions go, and what they start as.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Package;

use crate::project::Project;
use crate::support::files;
use crate::support::inputs::Inputs;
use crate::support::old_text as text;
use crate::support::paths::shown;

pub const KIT_TEMPLATE: &str = include_str!("templates/kit_solution.rs");
const PLAIN_TEMPLATE: &str = include_str!("templates/plain_solution.rs");

pub struct Home<'a> {
    project: &'a Project,
    package: &'a Package,
    template: Option<PathBuf>,
}

impl<'a> Home<'a> {
    /// The package called `package`, or else the one that the settings name, or else the likeliest.
    /// `manifest` is what the project was opened with.
    pub fn of(
        project: &'a Project,
        manifest: Option<&Path>,
        package: Option<&str>,
    ) -> Result<Self> {
        let settings = project.settings()?;
        let here = manifest.unwrap_or(Path::new("."));
        let package = choose_package(project, here, package.or(settings.package.as_deref()))?;
        let home = Self { project, package, template: settings.template };
        // Better now than when the first problem arrives.
        home.template()?;
        Ok(home)
    }

    pub fn folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("src").join("bin").into()
    }

    pub fn cases(&self, name: &str) -> PathBuf {
        self.project.cases_root().join(name)
    }

    /// The source of the solution called `name`. Case does not count, since it does not for the
    /// file systems of macOS and Windows, and to cargo a `-` is a `_`.
    pub fn existing(&self, name: &str) -> Option<PathBuf> {
        let known = self.project.solutions().iter().filter(|it| plain(&it.name) == plain(name));
        let newer =
            [format!("{name}.rs"), format!("{name}/main.rs")].map(|it| self.folder().join(it));
        known.map(|it| it.source.clone()).chain(newer).find(|it| it.symlink_metadata().is_ok())
    }

    /// `name` as an existing solution spells it, also one made since the project was opened.
    pub fn spelling(&self, name: &str) -> String {
        let known = self.project.solutions().iter().filter(|it| it.source.exists());
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let newer = entries.filter_map(|entry| {
            let file = entry.file_name().into_string().ok()?;
            let stem = file.strip_suffix(".rs").map(str::to_owned);
            stem.or_else(|| entry.path().join("main.rs").exists().then_some(file))
        });
        let alike =
            known.map(|it| it.name.clone()).chain(newer).filter(|it| plain(it) == plain(name));
        alike.min_by_key(|it| it != name).unwrap_or_else(|| name.to_owned())
    }

    /// Makes a solution, opening with `comments`, and the folder for its cases. Gives its path.
    pub fn create(&self, name: &str, comments: &[&str]) -> Result<PathBuf> {
        let source = self.folder().join(format!("{name}.rs"));
        let (text, cases) = (with_comments(&self.template()?, comments), self.cases(name));
        fs::create_dir_all(&cases)
            .with_context(|| format!("cannot make {}", shown(&cases).display()))?;
        ensure!(files::create(&source, text)?, "{} exists already", shown(&source).display());
        Ok(source)
    }

    /// A warning, if cargo does not take the new solution for a binary, as under `autobins = false`.
    pub fn overlooked(&self, name: &str) -> Option<String> {
        let manifest = self.package.manifest_path.as_std_path();
        let project = Project::open(Some(manifest), &Inputs::default()).ok()?;
        project.solutions().iter().all(|solution| solution.name != name).then(|| {
            format!(
                "cargo does not look for this package's binaries; add to {}:\n\n\
                 [[bin]]\nname = \"{name}\"\npath = \"src/bin/{name}.rs\"",
                shown(manifest).display()
            )
        })
    }

    fn template(&self) -> Result<String> {
        if let Some(path) = &self.template {
            return text::read(path).context("cannot use the template that cpkit.toml names");
        }
        let has_kit = self.package.dependencies.iter().any(|dependency| {
            dependency.name == "cpkit"
                && dependency.rename.is_none()
                && dependency.kind == cargo_metadata::DependencyKind::Normal
        });
        Ok(if has_kit { KIT_TEMPLATE } else { PLAIN_TEMPLATE }.to_owned())
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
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

fn choose_package<'a>(
    project: &'a Project,
    here: &Path,
    wanted: Option<&str>,
) -> Result<&'a Package> {
    let members = project.members().iter();
    let candidates: Vec<_> =
        members.filter(|it| it.metadata["cpkit"]["solutions"] != false).collect();
    let listing = candidates.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
    ensure!(!candidates.is_empty(), "the project has no package that takes solutions");
    if let Some(wanted) = wanted {
        return candidates.into_iter().find(|package| package.name == wanted).with_context(|| {
            format!("no package called `{wanted}` takes solutions; these do: {listing}")
        });
    }
    let holds_solutions = |package: &Package| {
        project.solutions().iter().any(|solution| solution.manifest == package.manifest_path)
    };
    let nearest = package_around(project, here).map(|package| &package.id);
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
    bail!(
        "new solutions could go into any of {listing}\n\
         help: choose with --package NAME, or with `package = \"NAME\"` in cpkit.toml"
    )
}

fn package_around<'a>(project: &'a Project, path: &Path) -> Option<&'a Package> {
    dunce::canonicalize(path).ok()?.ancestors().find_map(|folder| {
        let manifest = dunce::canonicalize(folder.join("Cargo.toml")).ok()?;
        let is_it = |path| dunce::canonicalize(path).is_ok_and(|path| path == manifest);
        project.members().iter().find(|package| is_it(&package.manifest_path))
    })
}
