//! `cpkit.toml`, and the judges' profiles.

mod feature_choice;
mod profile;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::support::error::{Error, Place, Result};
use crate::support::inputs::Inputs;
use crate::support::nearest::nearest;
use crate::support::text;
pub use feature_choice::FeatureChoice;
pub(super) use feature_choice::dependency_key;
pub use profile::Profile;
pub use values::{SourceLimit, Stack};

#[derive(Debug)]
pub struct Settings {
    default_judge: Option<String>,
    judges: BTreeMap<String, Profile>,
    /// The file that new solutions start as.
    pub template: Option<PathBuf>,
    /// The package that new solutions go into.
    pub package: Option<String>,
    /// The files that new helpers start as, by the helpers' keys in `problem.toml`.
    pub helper_templates: BTreeMap<&'static str, PathBuf>,
    /// Whether `test` and `stress` judge the debug build, unless they are told otherwise.
    pub debug: bool,
    /// Whether a bundle is judged with overflow checks, unless its problem says otherwise.
    pub overflow_checks: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct SettingsFile {
    judge: Option<Spanned<String>>,
    template: Option<PathBuf>,
    package: Option<String>,
    #[serde(default)]
    templates: HelperTemplates,
    #[serde(default)]
    debug: bool,
    #[serde(default)]
    overflow_checks: bool,
    #[serde(default)]
    judges: BTreeMap<String, profile::Table>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct HelperTemplates {
    checker: Option<PathBuf>,
    interactor: Option<PathBuf>,
    generator: Option<PathBuf>,
    naive: Option<PathBuf>,
}

impl Default for Settings {
    /// The built-in judges, with none of them chosen.
    fn default() -> Self {
        let (default_judge, judges, template, package, helper_templates) = Default::default();
        let (debug, overflow_checks) = (false, false);
        let empty = Self {
            default_judge,
            judges,
            template,
            package,
            helper_templates,
            debug,
            overflow_checks,
        };
        let built_in = empty.amended(Path::new("judges.toml"), include_str!("judges.toml"));
        built_in.expect("the built-in profiles are valid")
    }
}

impl Settings {
    /// Reads `cpkit.toml` in `root`. No file means the defaults.
    pub(super) fn load(root: &Path, inputs: &Inputs) -> Result<Self> {
        let path = root.join("cpkit.toml");
        Self::default().amended(&path, &text::read_if_present(inputs, &path)?.unwrap_or_default())
    }

    /// The judge called `name`, or else the default one, if there is any.
    pub fn judge(&self, name: Option<&str>) -> Result<Option<Profile>> {
        let Some(name) = name.or(self.default_judge.as_deref()) else { return Ok(None) };
        let profile = self.judges.get(name).ok_or_else(|| self.no_such_judge(name))?;
        Ok(Some(profile.clone()))
    }

    /// The judge of the problem at `url`, or else the default one. The longest host that fits
    /// decides, and between two judges with that host, the default one is preferred.
    pub fn judge_at(&self, url: &str) -> Option<Profile> {
        let default = self.default_judge.as_ref().and_then(|name| self.judges.get(name));
        let host = format!(".{}", host_of(url));
        let claims = self.judges.values().chain(default).flat_map(|judge| {
            let fitting = judge.hosts.iter().filter(|it| host.ends_with(&format!(".{it}")));
            fitting.map(move |it| (it.len(), judge))
        });
        claims.max_by_key(|&(length, _)| length).map(|(_, judge)| judge).or(default).cloned()
    }

    fn amended(mut self, path: &Path, source: &str) -> Result<Self> {
        let file: SettingsFile = text::parse_toml(path, source)?;
        // A host that this file gives to a judge is taken from the built-in one that had it.
        for host in file.judges.values().flat_map(|table| table.hosts.iter().flatten()) {
            self.judges.values_mut().for_each(|judge| judge.hosts.retain(|it| *it != host.0));
        }
        for (name, table) in file.judges {
            self.judges.entry(name).or_insert_with_key(|name| Profile::new(name)).amend(table);
        }
        if let Some(judge) = file.judge {
            if !self.judges.contains_key(judge.get_ref()) {
                return Err(self.no_such_judge(judge.get_ref()).at(Place::new(
                    path,
                    source,
                    judge.span(),
                )));
            }
            self.default_judge = Some(judge.into_inner());
        }
        self.template = file.template.map(|template| path.with_file_name(template));
        self.package = file.package;
        let HelperTemplates { checker, interactor, generator, naive } = file.templates;
        let keys = ["checker", "interactor", "generator", "naive"];
        let named = keys.into_iter().zip([checker, interactor, generator, naive]);
        self.helper_templates =
            named.filter_map(|(key, file)| Some((key, path.with_file_name(file?)))).collect();
        (self.debug, self.overflow_checks) = (file.debug, file.overflow_checks);
        Ok(self)
    }

    fn no_such_judge(&self, name: &str) -> Error {
        let known: Vec<_> = self.judges.keys().map(String::as_str).collect();
        let help = match nearest(name, known.iter().copied()).first() {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                format!("choose from {}, or add [judges.{name}] to cpkit.toml", known.join(", "))
            }
        };
        Error::input(format!("no judge is called `{name}`")).help(help)
    }
}

/// `example.com`, for `https://Example.com:8080/a` or `example.com/a`.
fn host_of(url: &str) -> String {
    let address = url.trim().split_once("://").map_or(url.trim(), |(_, rest)| rest);
    address.split(['/', '?', '#', ':']).next().unwrap_or_default().to_lowercase()
}
