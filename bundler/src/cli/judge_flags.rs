//! The flags that `test` and `stress` share.

use std::path::PathBuf;

use super::report;
use super::target_flags::TargetFlags;
use crate::judge::{Builder, CaseFolder, MB, Megabytes, Problem, Seconds};
use crate::project::{Project, Solution};
use crate::support::error::Result;

#[derive(clap::Args)]
pub struct JudgeFlags {
    /// The folder with the NAME.in and NAME.out files [default: tests/cases/SOLUTION]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub cases: Option<PathBuf>,

    /// The CPU time of each run [default: from problem.toml, or 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,

    /// The peak memory of each run [default: from problem.toml, or 256]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,

    #[command(flatten)]
    pub target: TargetFlags,

    /// Compile the solution with overflow checks and debug assertions
    #[arg(long)]
    overflow_checks: bool,
}

impl JudgeFlags {
    /// `solution` with its features, and what builds it for its judge.
    pub fn builder<'a>(
        &self,
        project: &'a Project,
        solution: &Solution,
    ) -> Result<(Solution, Builder<'a>)> {
        let (solution, judge) =
            self.target.apply(project, solution, &self.folder(project, solution))?;
        Ok((solution, Builder::new(project, judge, report::event)?))
    }

    fn folder(&self, project: &Project, solution: &Solution) -> CaseFolder {
        let given = self.cases.as_ref().map(|path| CaseFolder::at(project, path));
        given.unwrap_or_else(|| CaseFolder::of(project, solution))
    }

    /// The problem of `solution`, with the flags in place of what its `problem.toml` says.
    pub fn problem(&self, project: &Project, solution: &Solution) -> Result<Problem> {
        let mut problem = Problem::load(self.folder(project, solution))?;
        problem.toml.time_limit = self.time_limit.or(problem.toml.time_limit);
        problem.toml.memory_limit = self.memory_limit.or(problem.toml.memory_limit);
        problem.toml.overflow_checks |= self.overflow_checks;
        Ok(problem)
    }

    /// The flags that were given, as words of a command line.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let valued = [
            ("--cases", self.cases.as_ref().map(|folder| folder.display().to_string())),
            ("--time-limit", self.time_limit.map(|it| it.0.to_string())),
            ("--memory-limit", self.memory_limit.map(|it| (it.0 / MB).to_string())),
        ];
        let words = valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        words
            .flatten()
            .chain(self.target.words())
            .chain(self.overflow_checks.then(|| "--overflow-checks".to_owned()))
    }
}
