//! The flags that say what a solution is built for, which the commands that build share.

use crate::judge::{CaseFolder, judge_of};
use crate::project::settings::{FeatureChoice, Profile};
use crate::project::{Project, Solution};
use crate::support::error::Result;

#[derive(clap::Args)]
pub struct TargetFlags {
    /// The judge whose compiler, flags, limits and crates to use [default: as problem.toml or
    /// cpkit.toml says]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Features of the solution's package to turn on, with commas between them
    #[arg(long, short = 'F', value_name = "LIST")]
    features: Vec<String>,

    /// Do not turn on the package's default features
    #[arg(long)]
    no_default_features: bool,
}

impl TargetFlags {
    /// The judge of `solution`, whose cases are in `folder`, and the solution with its features.
    pub fn apply(
        &self,
        project: &Project,
        solution: &Solution,
        folder: &CaseFolder,
    ) -> Result<(Solution, Option<Profile>)> {
        let settings = project.settings()?;
        let judge = match &self.judge {
            Some(name) => settings.judge(Some(name))?,
            None => judge_of(folder, &settings)?,
        };
        let solution = project.with_features(solution, &self.features(), judge.as_ref())?;
        Ok((solution, judge))
    }

    /// Fails if the judge is not known, or none of the packages of `solutions` has some feature.
    pub fn check(&self, project: &Project, solutions: &[Solution]) -> Result<()> {
        project.settings()?.judge(self.judge.as_deref())?;
        let mut packages: Vec<_> = solutions.iter().map(|it| project.package_of(it)).collect();
        packages.dedup_by_key(|package| &package.id);
        self.features().check(&packages)
    }

    /// The flags that were given, as words of a command line.
    pub fn words(&self) -> Vec<String> {
        let judge = self.judge.iter().flat_map(|name| ["--judge".to_owned(), name.clone()]);
        judge.chain(self.features().flags()).collect()
    }

    fn features(&self) -> FeatureChoice {
        FeatureChoice::new(&self.features, self.no_default_features)
    }
}
