//! The flags that `test`, `stress` and `show` share.

use std::path::PathBuf;

use super::target_flags::TargetFlags;
use super::{report, terminal};
use crate::judge::{Bound, Build, Builder, CaseFolder, MB, Megabytes, Problem, Seconds};
use crate::project::{Project, Solution};
use crate::support::error::Result;

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct JudgeFlags {
    /// The folder of cases [default: tests/cases/SOLUTION]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub cases: Option<PathBuf>,

    /// The CPU time of each run [default: from problem.toml, or 2]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<Seconds>,

    /// The peak memory of each run [default: from problem.toml, or 256]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,

    /// The absolute or relative error that a number may have [default: from problem.toml, or none]
    #[arg(long, value_name = "X")]
    tolerance: Option<Bound>,

    /// Accept `Yes` for `YES`
    #[arg(long)]
    ignore_case: bool,

    /// Judge the quick build of `cpkit run`, with every check on and more time
    #[arg(long, conflicts_with = "release")]
    debug: bool,

    /// Judge the bundle, even if cpkit.toml has `debug = true`
    #[arg(long)]
    release: bool,

    #[command(flatten)]
    pub target: TargetFlags,

    /// Compile the solution with overflow checks and debug assertions
    #[arg(long)]
    overflow_checks: bool,
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many runs to do side by side
    #[arg(short = 'j', long = "jobs", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub count: u16,
}

/// The problem in `folder`, with the project's defaults for what its `problem.toml` leaves out.
pub fn load_problem(project: &Project, folder: CaseFolder) -> Result<Problem> {
    let mut problem = Problem::load(folder)?;
    problem.toml.overflow_checks.get_or_insert(project.settings()?.overflow_checks);
    Ok(problem)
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
        if self.cases.is_none() {
            project.warning_if_cases_are_shared(&solution).inspect(terminal::warning);
        }
        let is_debug = self.debug || (project.settings()?.debug && !self.release);
        let build = if is_debug { Build::Debug } else { Build::Bundle };
        Ok((solution, Builder::new(project, judge, build, report::event)?))
    }

    fn folder(&self, project: &Project, solution: &Solution) -> CaseFolder {
        let given = self.cases.as_ref().map(|path| CaseFolder::at(project, path));
        given.unwrap_or_else(|| CaseFolder::of(project, solution))
    }

    /// The problem of `solution`, with the flags in place of what its `problem.toml` says.
    pub fn problem(&self, project: &Project, solution: &Solution) -> Result<Problem> {
        let mut problem = load_problem(project, self.folder(project, solution))?;
        let toml = &mut problem.toml;
        toml.time_limit = self.time_limit.or(toml.time_limit);
        toml.memory_limit = self.memory_limit.or(toml.memory_limit);
        toml.overflow_checks = self.overflow_checks.then_some(true).or(toml.overflow_checks);
        toml.ignore_case |= self.ignore_case;
        if self.tolerance.is_some() {
            toml.tolerance = self.tolerance;
            (toml.absolute_tolerance, toml.relative_tolerance) = (None, None);
        }
        Ok(problem)
    }

    /// The flags that were given, as words of a command line.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let valued = [
            ("--cases", self.cases.as_ref().map(|folder| folder.display().to_string())),
            ("--time-limit", self.time_limit.map(|it| it.0.to_string())),
            ("--memory-limit", self.memory_limit.map(|it| (it.0 / MB).to_string())),
            ("--tolerance", self.tolerance.map(|it| format!("{:e}", it.0))),
        ];
        let switches = [
            ("--ignore-case", self.ignore_case),
            ("--debug", self.debug),
            ("--release", self.release),
            ("--overflow-checks", self.overflow_checks),
        ];
        let switches = switches.into_iter().filter(|it| it.1).map(|it| it.0.to_owned());
        let words = valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        words.flatten().chain(self.target.words()).chain(switches)
    }
}
