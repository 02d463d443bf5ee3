//! Takes the solution that a command is to work on, and says which if there was a choice.

use super::terminal;
use crate::project::{Matches, Project, Solution};
use crate::support::error::Result;

/// The solution that `wanted` means. With no name, the project must leave no doubt.
pub fn named(project: &Project, wanted: Option<&str>) -> Result<Solution> {
    match wanted {
        Some(_) => named_or_latest(project, wanted),
        None => project.default_solution().cloned(),
    }
}

/// The solution that `wanted` means. With no name, the one that was saved last.
pub fn named_or_latest(project: &Project, wanted: Option<&str>) -> Result<Solution> {
    latest(project, &wanted.map_or_else(|| project.likeliest(), |it| project.matching(it))?)
}

/// The solution that `wanted` means, or all of the contest that it means.
pub fn one_or_contest(project: &Project, wanted: &str) -> Result<Vec<Solution>> {
    let matches = project.matching(wanted)?;
    if matches.is_contest {
        return Ok(matches.solutions.into_iter().cloned().collect());
    }
    Ok(vec![latest(project, &matches)?])
}

fn latest(project: &Project, matches: &Matches) -> Result<Solution> {
    let solution = matches.saved_last()?;
    if matches.solutions.len() > 1 {
        terminal::note(&format!("took {}, which was saved last", project.label_of(solution)));
    }
    Ok(solution.clone())
}
