//! A case that the user adds by hand.

use std::path::PathBuf;

use super::names;
use crate::judge::{CaseData, CaseFolder};
use crate::project::{Project, Solution};
use crate::support::error::{Error, Result};

/// The place of a case whose text is still to come.
pub struct NewCase<'n> {
    pub folder: CaseFolder,
    name: Option<&'n str>,
}

impl<'n> NewCase<'n> {
    /// Fails if `name` is not valid, or is taken.
    pub fn new(project: &Project, solution: &Solution, name: Option<&'n str>) -> Result<Self> {
        let folder = CaseFolder::of(project, solution);
        if let Some(sharing) = project.warning_if_cases_are_shared(solution) {
            return Err(sharing);
        }
        let name = name.map(|name| name.strip_suffix(".in").unwrap_or(name));
        if let Some(name) = name {
            names::check_case(name)?;
            if folder.is_taken(name)? {
                let message = format!("{folder} has a case `{name}` already; nothing was written");
                return Err(Error::input(message));
            }
        }
        Ok(Self { folder, name })
    }

    /// Gives the path of the input. If the name was taken meanwhile, the case gets a number.
    pub fn save(&self, data: &CaseData) -> Result<PathBuf> {
        let name = match self.folder.create(self.name.map(str::to_owned), data)? {
            Some(name) => name,
            None => self.folder.create_numbered(self.name.unwrap_or("custom"), data)?,
        };
        Ok(self.folder.input_path(&name))
    }
}
