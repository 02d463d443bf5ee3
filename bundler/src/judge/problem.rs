//! `problem.toml`, and the helper programs beside it.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::compare::{Comparison, Tolerance};
use super::limits::{Megabytes, Seconds};
use crate::project::{Project, Solution};
use crate::support::old_text as text;
use crate::support::paths::shown;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Keys {
    pub name: Option<String>,
    #[allow(dead_code, reason = "it is there for people")]
    url: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Megabytes>,
    pub output_limit: Option<Megabytes>,
    pub helper_time_limit: Option<Seconds>,
    #[serde(default)]
    pub overflow_checks: bool,
    #[serde(default)]
    pub interactive: bool,
    runs: Option<Spanned<NonZeroU32>>,
    pub pass_score: Option<Score>,
    tokens: Option<Spanned<bool>>,
    tolerance: Option<Bound>,
    absolute_tolerance: Option<Bound>,
    relative_tolerance: Option<Bound>,
    checker: Option<Spanned<Words>>,
    interactor: Option<Spanned<Words>>,
    generator: Option<Spanned<Words>>,
    naive: Option<Spanned<Words>>,
}

#[derive(Debug)]
pub struct Problem {
    /// Where its cases are. It may not exist.
    pub folder: PathBuf,
    pub keys: Keys,
    pub comparison: Comparison,
    pub checker: Option<Source>,
    pub interactor: Option<Source>,
    pub generator: Option<Source>,
    pub naive: Option<Source>,
}

/// What a helper is made from.
#[derive(Clone, Debug)]
pub enum Source {
    Rust(PathBuf),
    /// A program and its first arguments.
    Command(Vec<String>),
}

pub fn folder_of(project: &Project, solution: &Solution) -> PathBuf {
    project.cases_root().join(&solution.name)
}

impl Problem {
    pub fn load(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        ensure!(!folder.is_file(), "{} is a file, not a folder of cases", shown(&folder).display());
        let path = folder.join("problem.toml");
        let text = text::read_if_present(&path)?.unwrap_or_default();
        let keys: Keys = text::parse_toml(&path, &text)?;
        let error_at = |offset, message: &str| text::error_at(&path, &text, offset, message);

        let source = |key: &Option<Spanned<Words>>, file: &str| match key {
            None => Ok(Some(folder.join(file)).filter(|it| is_there(it)).map(Source::Rust)),
            Some(words) => (words.get_ref().source(&folder).map(Some))
                .map_err(|message| error_at(words.span().start, &message)),
        };
        let bound = |own: Option<Bound>| own.or(keys.tolerance).map(|bound| bound.0);
        let (absolute, relative) = (bound(keys.absolute_tolerance), bound(keys.relative_tolerance));
        let comparison = match (&keys.tokens, absolute.or(relative)) {
            (Some(tokens), Some(_)) if !tokens.get_ref() => {
                return Err(error_at(tokens.span().start, "a tolerance always compares tokens"));
            }
            (_, Some(_)) => Comparison::Numbers(Tolerance {
                absolute: absolute.unwrap_or(0.0),
                relative: relative.unwrap_or(0.0),
            }),
            (Some(tokens), None) if *tokens.get_ref() => Comparison::Tokens,
            (_, None) => Comparison::Lines,
        };
        let problem = Self {
            comparison,
            checker: source(&keys.checker, "checker.rs")?,
            interactor: source(&keys.interactor, "interactor.rs")?,
            generator: source(&keys.generator, "generator.rs")?,
            naive: source(&keys.naive, "naive.rs")?,
            folder,
            keys,
        };
        if let Some(runs) = problem.keys.runs.as_ref().filter(|_| !problem.has_games()) {
            let message = "`runs` needs an interactor, or a generator and a checker";
            return Err(error_at(runs.span().start, message));
        }
        Ok(problem)
    }

    /// How many seeded games make its score.
    pub fn runs(&self) -> Option<NonZeroU32> {
        self.keys.runs.as_ref().map(|runs| *runs.get_ref())
    }

    /// Whether a run can be made from a seed alone, and be judged.
    pub fn has_games(&self) -> bool {
        self.interactor.is_some() || (self.generator.is_some() && self.checker.is_some())
    }
}

/// True of a broken link too, which must be reported, not taken for no file.
pub fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Score(pub f64);

impl TryFrom<f64> for Score {
    type Error = &'static str;

    fn try_from(score: f64) -> Result<Self, Self::Error> {
        if score.is_finite() { Ok(Self(score)) } else { Err("a score is a finite number") }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
struct Bound(f64);

impl TryFrom<f64> for Bound {
    type Error = &'static str;

    fn try_from(bound: f64) -> Result<Self, Self::Error> {
        let valid = bound.is_finite() && bound >= 0.0;
        if valid { Ok(Self(bound)) } else { Err("a tolerance is a number from 0 up, such as 1e-6") }
    }
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected a Rust file or a command, as a string or a list of words")]
enum Words {
    Line(String),
    List(Vec<String>),
}

impl Words {
    fn source(&self, folder: &Path) -> Result<Source, String> {
        let words = match self {
            Self::Line(line) if folder.join(line).is_file() => vec![line.clone()],
            Self::Line(line) => shlex::split(line).ok_or("this command has an unclosed quote")?,
            Self::List(words) => words.clone(),
        };
        match &words[..] {
            [] => Err("this command is empty".to_owned()),
            [file] if Path::new(file).extension().is_some_and(|it| it == "rs") => {
                let path = folder.join(file);
                let missing = format!("there is no file {}", shown(&path).display());
                if path.is_file() { Ok(Source::Rust(path)) } else { Err(missing) }
            }
            _ => Ok(Source::Command(words)),
        }
    }
}
