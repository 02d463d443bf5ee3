//! Turns a problem from the browser into a solution, cases and limits.

use std::path::PathBuf;

use super::companion::Task;
use super::destination::Destination;
use super::names;
use super::template::Facts;
use crate::judge::{CaseFolder, Problem, ProblemToml, Role};
use crate::support::error::{Error, OrFail, Result};
use crate::support::paths::shown;
use crate::support::{files, text};

/// What was done with a problem.
#[derive(Default)]
pub struct Imported {
    pub name: String,
    pub source: PathBuf,
    pub is_new: bool,
    pub cases_added: usize,
    pub warnings: Vec<Error>,
}

/// Adds whatever the project lacks of `task`.
pub fn import(destination: &Destination, task: &Task) -> Result<Imported> {
    let name = names::from_url(&task.url)
        .map_or_else(|| unclaimed_name(destination, task), |name| destination.spelling(&name));
    let (existing, cases) = destination.existing(&name).unzip();
    let cases = cases.unwrap_or_else(|| destination.cases(&name));
    let mut imported = Imported { name, is_new: existing.is_none(), ..Imported::default() };
    imported.add_problem_toml(destination, &cases, task)?;
    imported.add_samples(&cases, task)?;

    let create =
        || destination.create(Facts { name: &imported.name, title: &task.title, url: &task.url });
    imported.source = existing.map_or_else(create, Ok)?;
    if imported.is_new {
        imported.warnings.extend(destination.warning_if_overlooked(&imported.name));
    }
    if task.interactive && !Problem::load(cases).is_ok_and(|it| it.has(Role::Interactor)) {
        let command = format!("cpkit new {} --interactor", imported.name);
        imported.warn(format!("to be judged, it needs an interactor.rs, which `{command}` starts"));
    }
    if !task.other_files.is_empty() {
        let files = task.other_files.join(" and ");
        imported.warn(format!("the judge uses {files}; `cpkit test` uses the standard streams"));
    }
    Ok(imported)
}

/// A name from the title: the one that this problem got before, or else one that nothing has.
fn unclaimed_name(destination: &Destination, task: &Task) -> String {
    let stem = names::from_title(&task.title, &task.url);
    let is_usable = |name: &String| {
        let cases = destination.cases(name);
        // Some judges show a whole contest at one address, so the title must match too.
        let is_this = |kept: ProblemToml| {
            kept.url.unwrap_or_default() == task.url && kept.name.unwrap_or_default() == task.title
        };
        (destination.existing(name).is_none() && !destination.is_taken(&cases.path))
            || kept_toml(destination, &cases).is_some_and(is_this)
    };
    let numbered = (2..=u32::MAX).map(|number| format!("{stem}_{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(is_usable).expect("some number is free")
}

/// What the `problem.toml` that is there already says of the things that a task has too. A mistake
/// in any other key is left for `cpkit test` to report.
fn kept_toml(destination: &Destination, cases: &CaseFolder) -> Option<ProblemToml> {
    const KEYS: [&str; 7] =
        ["name", "url", "time-limit", "memory-limit", "input-file", "output-file", "interactive"];
    let text = text::read(&destination.project.inputs, &cases.path.join("problem.toml")).ok()?;
    let mut table: toml::Table = text.parse().ok()?;
    table.retain(|key, _| KEYS.contains(&key));
    table.try_into().ok()
}

impl Imported {
    fn add_problem_toml(
        &mut self,
        to: &Destination,
        cases: &CaseFolder,
        task: &Task,
    ) -> Result<()> {
        let Task { time_limit, memory_limit, interactive, .. } = *task;
        let (name, url) = (Some(task.title.clone()), Some(task.url.clone()));
        let (url, rest) = (url.filter(|url| !url.is_empty()), ProblemToml::default());
        let (input_file, output_file) = (task.input_file.clone(), task.output_file.clone());
        let new = ProblemToml {
            name,
            url,
            time_limit,
            memory_limit,
            input_file,
            output_file,
            interactive,
            ..rest
        };
        let path = cases.path.join("problem.toml");
        if files::create(&path, toml::to_string(&new).or_fail("cannot write problem.toml")?)? {
            return Ok(());
        }
        let (kept, path) = (kept_toml(to, cases), shown(&path).display());
        let limits = |toml: &ProblemToml| (toml.time_limit, toml.memory_limit);
        if kept.as_ref().map(limits) != Some(limits(&new)) {
            self.warn(format!("kept {path}, which has other limits"));
        }
        let files = |toml: &ProblemToml| [toml.input_file.clone(), toml.output_file.clone()];
        if kept.as_ref().is_some_and(|kept| files(kept) != files(&new)) {
            self.warn(format!("kept {path}, which has another `input-file` or `output-file`"));
        }
        if kept.is_some_and(|kept| kept.interactive != interactive) {
            self.warn(format!("kept {path}, but the judge says `interactive = {interactive}`"));
        }
        Ok(())
    }

    /// Saves the samples that `cases` does not hold yet, under any name.
    fn add_samples(&mut self, cases: &CaseFolder, task: &Task) -> Result<()> {
        let kept: Vec<_> = cases.read_all()?.filter(|(_, case)| case.answer.is_some()).collect();
        let mut numbers = 1_u32..;
        for sample in task.samples.iter().filter(|&it| kept.iter().all(|(_, case)| case != it)) {
            let name =
                cases.create(numbers.by_ref().map(|number| format!("sample-{number}")), sample)?;
            self.cases_added += 1;
            if let Some((old, _)) = kept.iter().find(|(_, case)| case.input == sample.input) {
                let (new, old) =
                    (cases.input_path(&name.unwrap_or_default()), cases.path.join(&old.input));
                let (new, old) = (shown(&new).display(), shown(&old).display());
                self.warn(format!("{new} is the same as {old}, but has another answer"));
            }
        }
        Ok(())
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(Error::input(message));
    }
}
