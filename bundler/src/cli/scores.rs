//! `cpkit test --save` and `--against`.

use super::line::{BOLD, Line, paint};
use super::report::{counted, number};
use super::{json, terminal};
use crate::judge::{Comparison, Grader, History, Keeper, Problem, Run, RunName};
use crate::support::error::{Error, Result};
use crate::support::paths::shown;

#[derive(clap::Args)]
pub struct ScoreFlags {
    /// Keep this run of a scored problem for good, under a name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["watch", "list"])]
    save: Option<RunName>,

    /// Compare the scores with those of a saved run, of `last` or of `best`
    #[arg(long, value_name = "NAME", conflicts_with = "list")]
    against: Option<String>,
}

impl ScoreFlags {
    pub fn are_given(&self) -> bool {
        self.save.is_some() || self.against.is_some()
    }

    /// The run that `--against` names.
    pub fn baseline(&self, problem: &Problem) -> Result<Option<Run>> {
        let (history, goal) = (History::of(&problem.folder), problem.toml.goal.unwrap_or_default());
        self.against.as_ref().map(|name| history.find(name, goal)).transpose()
    }

    /// Stores the run that `keeper` has followed, and compares it with `baseline`.
    pub fn conclude(
        &self,
        keeper: Keeper,
        baseline: Option<&Run>,
        grader: &Grader,
        json: bool,
    ) -> Result<()> {
        let Some((run, stored)) = keeper.finish(self.save.as_ref()) else {
            let error = Error::input("no case got a score, so there is no run to save or compare");
            return if self.are_given() { Err(error) } else { Ok(()) };
        };
        let (problem, history) = (&grader.problem, History::of(&grader.problem.folder));
        if let Some(baseline) = baseline {
            let goal = problem.toml.goal.unwrap_or_default();
            let comparison = Comparison::new(&run, baseline, &history.best(goal), goal);
            if json {
                json::print_comparison(grader.solution, &comparison)?;
            } else {
                terminal::report(lines(&comparison).into_iter().map(|it| Line::from("  ") + it))?;
            }
            if run.relaxed != baseline.relaxed {
                terminal::note(
                    "one of the two runs is of a debug build, or had another time limit",
                );
            }
        }
        match stored {
            Err(error) if self.save.is_some() => return Err(error),
            Err(error) => terminal::warning(&error),
            Ok(()) if json => {}
            Ok(()) => {
                let folder = history.folder_of(run.number);
                let kept = format!("  kept as {} in {}", run.label(), shown(&folder).display());
                terminal::report([Line::from(kept)])?;
            }
        }
        Ok(())
    }
}

/// ```text
/// against base, on 20 cases:
///   mean      1210.5, was 1300 (-6.88%)
///   relative  99.5% of the best on each case, was 92.66%
///   17 better, 1 worse, 2 the same
///   lost most: seed-7 (1250, was 1200)
///   better than base, by more than noise
/// ```
fn lines(comparison: &Comparison) -> Vec<Line> {
    let Comparison { against, cases, run, baseline, better, worse, same, losses, .. } = comparison;
    let mut lines = Vec::new();
    if *cases > 0 {
        let [new, old] = [run, baseline].map(|side| match (side.mean, side.failed) {
            (Some(mean), 0) => number(mean),
            (Some(mean), failed) => format!("{} with {failed} failed", number(mean)),
            (None, failed) => format!("none with {failed} failed"),
        });
        let change = run.mean.zip(baseline.mean).filter(|it| it.1 != 0.0);
        let change =
            change.map(|(new, old)| format!(" ({:+.2}%)", 100.0 * (new - old) / old.abs()));
        lines.push(format!("mean      {new}, was {old}{}", change.unwrap_or_default()));
        lines.extend(run.relative.zip(baseline.relative).map(|(new, old)| {
            let [new, old] = [new, old].map(|share| format!("{:.2}%", 100.0 * share));
            format!("relative  {new} of the best on each case, was {old}")
        }));
        lines.push(format!("{better} better, {worse} worse, {same} the same"));
    }
    let score = |score: Option<f64>| score.map_or("failed".to_owned(), number);
    let losses = losses.iter();
    let losses =
        losses.map(|it| format!("{} ({}, was {})", it.case, score(it.score), score(it.baseline)));
    lines
        .extend(losses.reduce(|all, next| all + ", " + &next).map(|it| format!("lost most: {it}")));
    let Comparison { unmatched, changed_inputs, .. } = *comparison;
    for (count, why) in
        [(unmatched - changed_inputs, "did not run"), (changed_inputs, "had another input for")]
    {
        let cases = counted(count, "case");
        lines.extend((count > 0).then(|| format!("not compared: {cases} that {against} {why}")));
    }
    if comparison.missing > 0 && against != "best" {
        lines.push(format!(
            "not compared: {} that only {against} ran",
            counted(comparison.missing, "case")
        ));
    }
    let title = Line::from(format!("against {against}, on {}:", counted(*cases, "case")));
    let lines = lines.into_iter().map(Line::from).chain([paint(BOLD, comparison.conclusion())]);
    [title].into_iter().chain(lines.map(|line| Line::from("  ") + line)).collect()
}
