//! Turns a problem from the browser into a solution, cases and limits.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Home, names};
use crate::contest::companion::{Problem, Sample};
use crate::support::files;
use crate::support::old_text as text;
use crate::support::paths::shown;

/// What was done with a problem.
pub struct Receipt {
    pub name: String,
    pub source: PathBuf,
    pub is_new: bool,
    pub cases_added: usize,
    pub warnings: Vec<String>,
}

/// The keys of `problem.toml` that a request can give.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Description {
    name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    url: String,
    time_limit: Option<f64>,
    memory_limit: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interactive: bool,
}

impl Description {
    fn of(problem: &Problem) -> Self {
        Self {
            name: problem.title.clone(),
            url: problem.url.clone(),
            time_limit: problem.seconds,
            memory_limit: problem.megabytes,
            interactive: problem.interactive,
        }
    }
}

/// Those keys in a `problem.toml` that is there already, where any limit may have a fraction.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Kept {
    name: String,
    url: String,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: bool,
}

impl Kept {
    fn read(cases: &Path) -> Option<Self> {
        text::read_toml(&cases.join("problem.toml")).ok().flatten()
    }

    fn has_limits_of(&self, problem: &Problem) -> bool {
        (self.time_limit, self.memory_limit) == (problem.seconds, problem.megabytes.map(f64::from))
    }
}

/// Adds whatever the project lacks of `problem`.
pub fn receive(home: &Home, problem: &Problem) -> Result<Receipt> {
    let name = names::from_url(&problem.url)
        .map_or_else(|| unclaimed_name(home, problem), |name| home.spelling(&name));
    let cases = home.cases(&name);
    let mut warnings = Vec::new();

    let (description, path) = (Description::of(problem), cases.join("problem.toml"));
    if !files::create(&path, toml::to_string(&description)?)? {
        let (kept, path) = (Kept::read(&cases), shown(&path).display());
        if kept.as_ref().is_none_or(|kept| !kept.has_limits_of(problem)) {
            warnings.push(format!("kept {path}, which has other limits"));
        }
        if kept.is_some_and(|kept| kept.interactive != problem.interactive) {
            let value = problem.interactive;
            warnings.push(format!("kept {path}, but the judge says `interactive = {value}`"));
        }
    }
    let cases_added = add_samples(&cases, &problem.samples, &mut warnings)?;

    let existing = home.existing(&name);
    let is_new = existing.is_none();
    let source =
        existing.map_or_else(|| home.create(&name, &[&problem.title, &problem.url]), Ok)?;
    if is_new {
        warnings.extend(home.overlooked(&name));
    }
    let interactor = cases.join("interactor.rs");
    if problem.interactive && !interactor.exists() {
        warnings.push(format!("to be judged, it needs {}", shown(&interactor).display()));
    }
    if !problem.files.is_empty() {
        let files = problem.files.join(" and ");
        warnings.push(format!("the judge uses {files}; `cpkit test` uses the standard streams"));
    }
    Ok(Receipt { name, source, is_new, cases_added, warnings })
}

/// A name from the title: the one that this problem got before, or else one that nothing has.
fn unclaimed_name(home: &Home, problem: &Problem) -> String {
    let stem = names::from_title(&problem.title, &problem.url);
    let (mut name, mut number) = (stem.clone(), 1);
    loop {
        let cases = home.cases(&name);
        let is_free = home.existing(&name).is_none() && cases.symlink_metadata().is_err();
        // Some judges show a whole contest at one address.
        let is_this = |kept: Kept| kept.url == problem.url && kept.name == problem.title;
        if is_free || Kept::read(&cases).is_some_and(is_this) {
            return name;
        }
        number += 1;
        name = format!("{stem}_{number}");
    }
}

/// Saves the samples that `folder` does not hold yet, under any name. Gives their number.
fn add_samples(folder: &Path, samples: &[Sample], warnings: &mut Vec<String>) -> Result<usize> {
    let kept = cases_in(folder);
    let paths = |number| ["in", "out"].map(|end| folder.join(format!("sample-{number}.{end}")));
    let is_free = |pair: &[PathBuf; 2]| pair.iter().all(|path| path.symlink_metadata().is_err());
    let missing = samples.iter().filter(|&sample| kept.iter().all(|(_, case)| case != sample));
    let mut added = 0;
    for (sample, [input, output]) in missing.zip((1..=u32::MAX).map(paths).filter(is_free)) {
        // The answer first, so that `cpkit test --watch` never sees half a case.
        files::create(&output, &sample.output)?;
        files::create(&input, &sample.input)?;
        added += 1;
        if let Some((twin, _)) = kept.iter().find(|(_, case)| case.input == sample.input) {
            let (new, old) = (shown(&input).display(), shown(twin).display());
            warnings.push(format!("{new} is the same as {old}, but has another answer"));
        }
    }
    Ok(added)
}

fn cases_in(folder: &Path) -> Vec<(PathBuf, Sample)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|end| end == "in"));
    let read = |path: &Path| {
        fs::read(path).ok().map(|bytes| {
            text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned())
        })
    };
    let case = |path: PathBuf| {
        let sample = Sample { input: read(&path)?, output: read(&path.with_extension("out"))? };
        Some((path, sample.tidied()))
    };
    inputs.filter_map(case).collect()
}
