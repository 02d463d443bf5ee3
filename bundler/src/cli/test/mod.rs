//! `cpkit test`.

pub mod common;
mod json;
pub mod report;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use self::common::{Display, Shared};
use super::terminal;
use crate::judge::builder::Builder;
use crate::judge::cases::{self, Case, Selection};
use crate::judge::outcome::{Fault, Outcome, Verdict};
use crate::judge::problem::Problem;
use crate::judge::referee::Referee;
use crate::judge::score::Scores;
use crate::project::{Project, Solution};
use crate::support::inputs::Inputs;
use crate::support::interrupt;
use crate::support::paths::shown;
use crate::support::watch::Watcher;

/// Bundle a solution, compile it as the judge does, and run it on its cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpkit test 12100
  cpkit test 12100 --case sample-1 --watch
  cpkit test 28489 --runs 4 --seed 100")]
pub struct Arguments {
    /// A binary's name, the last part of it, or its source [default: all of them]
    solution: Option<String>,

    #[command(flatten)]
    shared: Shared,

    /// Run only this case; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    names: Vec<String>,

    /// How many seeded games of a scored problem to play [default: `runs` in problem.toml]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU32>,

    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Run again whenever a source, a case or a setting is saved
    #[arg(long)]
    watch: bool,

    /// Print a JSON object a line for each case
    #[arg(long)]
    json: bool,

    /// Run nothing, but print the solution and the name of each case, with a tab between them
    #[arg(long, conflicts_with_all = ["watch", "json"])]
    list: bool,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    if arguments.list {
        return list(arguments, &Project::open(manifest, &Inputs::default())?)
            .map(|()| ExitCode::SUCCESS);
    }
    common::interruptible(|| {
        let (mut watcher, mut inputs) = (Watcher::default(), Inputs::default());
        let passed = test(arguments, manifest, &inputs)?;
        if !arguments.watch {
            return Ok(passed);
        }
        loop {
            terminal::note("waiting for a save; Ctrl-C ends");
            watcher.wait_for_save(&inputs)?;
            if !arguments.json {
                common::clear_screen();
            }
            inputs = Inputs::default();
            if let Err(error) = test(arguments, manifest, &inputs) {
                if interrupt::requested() || common::is_closed_pipe(&error) {
                    return Err(error);
                }
                terminal::error(&error);
            }
        }
    })
}

impl Arguments {
    fn solutions(&self, project: &Project) -> Result<Vec<Solution>> {
        let for_one = self.shared.cases.is_some() || !self.names.is_empty();
        if self.solution.is_some() || for_one || project.solutions().is_empty() {
            return Ok(vec![project.solution(self.solution.as_deref())?]);
        }
        Ok(project.solutions().to_vec())
    }

    fn selection(&self) -> Selection<'_> {
        Selection { names: &self.names, runs: self.runs, seed: self.seed }
    }
}

/// A solution whose cases are missing or broken gets a row of its own, so that a harness that
/// makes a test of each row fails it. So does one with a pass score that `--case` would leave out.
fn list(arguments: &Arguments, project: &Project) -> Result<()> {
    let all = arguments.solution.is_none() && project.solutions().is_empty();
    for solution in if all { Vec::new() } else { arguments.solutions(project)? } {
        let found =
            Problem::load(&arguments.shared.folder(project, &solution)).and_then(|problem| {
                let cases = cases::find(&problem, arguments.selection())?.cases;
                Ok((cases, problem.keys.pass_score.is_some()))
            });
        let (cases, has_pass_score) = found.unwrap_or_default();
        let needs_whole_run = has_pass_score && arguments.names.is_empty() && has_files(&cases);
        let rows = cases.iter().map(|case| format!("{}\t{}\n", solution.name, case.name()));
        let lone = (cases.is_empty() || needs_whole_run).then(|| format!("{}\n", solution.name));
        terminal::product(&rows.chain(lone).collect::<String>())?;
    }
    Ok(())
}

fn has_files(cases: &[Case]) -> bool {
    cases.iter().any(|case| matches!(case, Case::Files(_)))
}

/// Whether all passed. What the run depended on is recorded in `inputs`.
fn test(arguments: &Arguments, manifest: Option<&Path>, inputs: &Inputs) -> Result<bool> {
    let project = common::open_project(manifest, inputs)?;
    let solutions = arguments.solutions(&project)?;
    let display = Display::new();
    let notify = display.listener();
    let builder = arguments.shared.builder(&project, &notify)?;

    let mut failed = Vec::new();
    for solution in &solutions {
        let folder = arguments.shared.folder(&project, solution);
        let mut run = Run { arguments, solution, display: &display, tally: BTreeMap::new() };
        if let Err(fault) = run.all_cases(&builder, &folder)? {
            interrupt::check()?;
            run.show(None, &fault.into())?;
        }
        if run.tally.keys().any(|&verdict| verdict != Verdict::Accepted) {
            failed.push(solution.name.as_str());
        }
    }
    if arguments.solution.is_none() && arguments.shared.cases.is_none() {
        for folder in unclaimed_folders(&project) {
            let folder = shown(&folder).display();
            terminal::warning(&format!("{folder} is named after no solution, so it was not run"));
        }
    }
    if solutions.len() > 1 && !arguments.json {
        display.print(&report::overall(solutions.len(), &failed))?;
    }
    Ok(failed.is_empty())
}

fn unclaimed_folders(project: &Project) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(project.cases_root()).into_iter().flatten().flatten();
    let claimed = |name| project.solutions().iter().any(|solution| name == *solution.name);
    let unclaimed = entries.filter(|entry| entry.path().is_dir() && !claimed(entry.file_name()));
    let mut folders: Vec<_> = unclaimed.map(|entry| entry.path()).collect();
    folders.sort();
    folders
}

/// The test of one solution.
struct Run<'a> {
    arguments: &'a Arguments,
    solution: &'a Solution,
    display: &'a Display,
    tally: BTreeMap<Verdict, usize>,
}

impl Run<'_> {
    /// The inner error is a fault of the solution or the problem as a whole.
    fn all_cases(&mut self, builder: &Builder, folder: &Path) -> Result<Result<(), Fault>> {
        let problem = match Problem::load(folder) {
            Ok(problem) => problem,
            Err(error) => return Ok(Err(error.into())),
        };
        let (referee, cases) = match self.prepare(builder, &problem) {
            Ok(prepared) => prepared,
            Err(fault) => return Ok(Err(fault)),
        };
        let for_people = !self.arguments.json;
        if for_people {
            self.display.print(&report::heading(&referee, self.arguments.shared.overrides()))?;
        }
        let width = cases.iter().map(|case| case.name().chars().count()).max().unwrap_or(0);
        let mut scores = Scores::default();
        for (done, case) in cases.iter().enumerate() {
            self.display.status(&report::progress(&case.name(), done, cases.len(), &scores));
            let outcome = referee.judge_case(case)?;
            scores.add(&outcome);
            let file = matches!(case, Case::Files(_))
                .then(|| cases::input_path(&problem.folder, &case.name()));
            self.show(
                Some(&report::Label { name: &case.name(), width, file: file.as_deref() }),
                &outcome,
            )?;
        }
        if for_people {
            self.display.print(&report::summary(&self.tally, scores.summary()))?;
        }
        // The mean of some chosen files is not the problem's score.
        let partial = !self.arguments.names.is_empty() && has_files(&cases);
        let pass_score = problem.keys.pass_score.filter(|_| !partial);
        Ok(pass_score.and_then(|score| scores.shortfall(score.0)).map_or(Ok(()), Err))
    }

    fn prepare<'a>(
        &self,
        builder: &'a Builder,
        problem: &'a Problem,
    ) -> Result<(Referee<'a>, Vec<Case>), Fault>
    where
        Self: 'a,
    {
        let found = cases::find(problem, self.arguments.selection())?;
        for file in &found.strays {
            let path = problem.folder.join(file);
            builder.warn(&format!(
                "{} is ignored: a case is NAME.in and NAME.out",
                shown(&path).display()
            ));
        }
        if self.arguments.runs.is_some()
            && self.arguments.solution.is_some()
            && !problem.has_games()
        {
            builder.warn(
                "--runs is ignored: seeded games need an interactor, or a generator and a checker",
            );
        }
        let mut referee =
            Referee::new(builder, self.solution, problem, self.arguments.shared.overrides())?;
        if found.cases.is_empty() {
            return Err(Fault::new(Verdict::Fail, cases::absence(problem)));
        }
        referee.prepare(&found.cases)?;
        Ok((referee, found.cases))
    }

    /// Reports a case, or with no label the solution as a whole.
    fn show(&mut self, label: Option<&report::Label>, outcome: &Outcome) -> Result<()> {
        *self.tally.entry(outcome.verdict).or_default() += 1;
        let solution = &self.solution.name;
        match label {
            _ if self.arguments.json => {
                if label.is_none() && outcome.verdict == Verdict::Fail {
                    self.display.error(&outcome.message);
                }
                self.display.print(&json::line(solution, label.map(|it| it.name), outcome)?)
            }
            Some(label) => self.display.print(&report::case(label, outcome)),
            None => self.display.whole(solution, outcome),
        }
    }
}
