//! `cpkit test`.

use std::num::NonZeroU32;
use std::path::Path;
use std::process::ExitCode;

use super::judge_flags::{Jobs, JudgeFlags};
use super::report::{self, Tally};
use super::scores::ScoreFlags;
use super::{json, pick, terminal};
use crate::judge::{
    Build, Builder, Case, CaseFolder, Fault, Keeper, Run, Scores, Selection, Suite, Verdict,
    open_project,
};
use crate::project::{Project, Solution};
use crate::support::error::{Error, Kind, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;
use crate::support::watch::Watcher;

/// Bundle a solution, compile it as the judge does, and run it on its cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpkit test 12100
  cpkit test 12100 --debug --watch
  cpkit test abc300
  cpkit test 28489 --runs 4 --seed 100 --jobs 2
  cpkit test 28489 --save base && cpkit test 28489 --against base")]
pub struct Arguments {
    /// A binary's name, the last part of it, its source, or a contest [default: all of them]
    solution: Option<String>,

    #[command(flatten)]
    flags: JudgeFlags,

    #[command(flatten)]
    jobs: Jobs,

    /// Run only this case, or this subfolder of cases; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    names: Vec<String>,

    /// How many seeded games of a scored problem to play [default: `runs` in problem.toml]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU32>,

    /// The first game's seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    scores: ScoreFlags,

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
    let (mut watcher, mut inputs) = (Watcher::default(), Inputs::default());
    if arguments.list {
        return arguments.print_list(&Project::open_for(
            arguments.solution.as_deref(),
            manifest,
            &inputs,
        )?);
    }
    interrupt::catch()?;
    let status = arguments.test_all(manifest, &inputs)?;
    if !arguments.watch {
        return Ok(status);
    }
    loop {
        terminal::note("waiting for a save; Ctrl-C ends");
        watcher.wait_for_save(&inputs)?;
        if !arguments.json {
            terminal::clear_screen()?;
        }
        inputs = Inputs::default();
        // Ctrl-C also ends cargo, and the error that comes of that is not worth showing.
        match arguments
            .test_all(manifest, &inputs)
            .map_err(|it| interrupt::check().err().unwrap_or(it))
        {
            Err(error) if error.kind == Kind::Cancelled => return Err(error),
            Err(error) => terminal::error(&error),
            Ok(_) => {}
        }
    }
}

impl Arguments {
    fn solutions(&self, project: &Project) -> Result<Vec<Solution>> {
        let for_one =
            self.flags.cases.is_some() || !self.names.is_empty() || self.scores.are_given();
        if for_one || project.solutions().is_empty() {
            return Ok(vec![pick::named(project, self.solution.as_deref())?]);
        }
        match &self.solution {
            Some(wanted) => pick::one_or_contest(project, wanted),
            None => Ok(project.solutions_to_test().into_iter().cloned().collect()),
        }
    }

    fn selection(&self) -> Selection<'_> {
        Selection { names: &self.names, runs: self.runs, seed: self.seed.unwrap_or(1), seeds: &[] }
    }

    fn print_list(&self, project: &Project) -> Result<ExitCode> {
        let has_none = self.solution.is_none() && project.solutions().is_empty();
        for solution in if has_none { Vec::new() } else { self.solutions(project)? } {
            let problem = self.flags.problem(project, &solution);
            problem
                .iter()
                .flat_map(|it| Suite::warnings(&it.folder))
                .for_each(|it| terminal::warning(&it));
            for case in Suite::list(problem, self.selection()) {
                let case = case.map(|name| format!("\t{name}")).unwrap_or_default();
                terminal::product(&format!("{}{case}\n", project.label_of(&solution)))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    /// All that the run depends on is recorded in `inputs`.
    fn test_all(&self, manifest: Option<&Path>, inputs: &Inputs) -> Result<ExitCode> {
        let project = open_project(self.solution.as_deref(), manifest, inputs)?;
        let solutions = self.solutions(&project)?;
        self.flags.target.check(&project, &solutions)?;
        let mut failed = Vec::new();
        for solution in &solutions {
            let mut tally = Tally::new();
            let built = self.flags.builder(&project, solution);
            let suite = built.as_ref().map_err(|error| Fault::from(error.clone()));
            let fault = match suite.and_then(|(solution, builder)| self.suite(builder, solution)) {
                Ok((suite, baseline)) => self.run_suite(&suite, baseline.as_ref(), &mut tally)?,
                Err(fault) => Some(fault),
            };
            if fault.is_some() || tally.keys().any(|&verdict| verdict != Verdict::Accepted) {
                failed.push(project.label_of(solution));
            }
            fault.map_or(Ok(()), |fault| self.report_whole(&project, solution, fault))?;
        }
        if self.solution.is_none() && self.flags.cases.is_none() {
            for folder in CaseFolder::unclaimed(&project) {
                let message = format!("{folder} is named after no solution, so it was not run");
                terminal::warning(&Error::input(message));
            }
        }
        if solutions.len() > 1 && !self.json {
            report::overall(solutions.len(), &failed)?;
        }
        Ok(if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// The suite, and the run that it is to be compared with.
    fn suite<'a>(
        &self,
        builder: &'a Builder,
        solution: &'a Solution,
    ) -> Result<(Suite<'a>, Option<Run>), Fault> {
        let problem = self.flags.problem(builder.project, solution)?;
        if self.runs.is_some() && self.solution.is_some() && !problem.has_games() {
            terminal::warning(&Error::input(
                "--runs is ignored: seeded games need an interactor, or a generator and a checker",
            ));
        }
        let baseline = self.scores.baseline(&problem)?;
        // Unless games are asked for, the baseline's are played again. `best` has all that ever were.
        let is_open = self.runs.is_none() && self.seed.is_none();
        let games = baseline.iter().filter(|it| is_open && !it.is_best()).flat_map(|it| &it.cases);
        let seeds: Vec<_> = games.filter_map(|it| Case::seed_in(&it.case)).collect();
        let selection = Selection { seeds: &seeds, ..self.selection() };
        Ok((Suite::new(builder, solution, problem, selection)?, baseline))
    }

    /// Reports each case as it ends. Gives the fault of the solution as a whole, if there is one.
    fn run_suite(
        &self,
        suite: &Suite,
        baseline: Option<&Run>,
        tally: &mut Tally,
    ) -> Result<Option<Fault>> {
        let Suite { grader, cases, .. } = suite;
        if !self.json {
            report::heading(grader)?;
        } else if grader.builder.build == Build::Debug {
            terminal::note(&report::debug_limit(grader));
        }
        let width = cases.iter().map(|case| case.name().chars().count()).max().unwrap_or(0);
        let announce = |place: usize, scores: &Scores| {
            let mean = scores.mean().map(|mean| format!(", mean so far {}", report::number(mean)));
            let (progress, mean) =
                (format!("{} of {}", place + 1, cases.len()), mean.unwrap_or_default());
            cases.get(place).inspect(|it| {
                terminal::status(&format!("running {} ({progress}){mean}", it.name()));
            });
        };
        let mut scores = Scores::new(grader.problem.toml.goal.unwrap_or_default());
        let mut keeper = Keeper::new(grader, self.flags.time_limit.is_some());
        announce(0, &scores);
        let judged = suite.run(self.jobs.count.into(), |place, outcome| {
            scores.add(&outcome);
            *tally.entry(outcome.verdict).or_default() += 1;
            let (name, files) = (cases[place].name(), cases[place].files());
            keeper.add(&name, &outcome);
            if self.json {
                json::print(grader.builder.project, grader.solution, Some(&name), &outcome)?;
            } else {
                let file = files.map(|files| grader.problem.folder.path.join(&files.input));
                report::case(&format!("{name:width$}"), file.as_deref(), &outcome)?;
            }
            announce(place + 1, &scores);
            Ok(())
        });
        if let Err(error) = judged {
            keeper.abandon();
            return Err(error);
        }
        if !self.json {
            report::summary(tally, scores.summary())?;
        }
        self.scores.conclude(keeper, baseline, grader, self.json)?;
        Ok(suite.shortfall(&scores))
    }

    fn report_whole(&self, project: &Project, solution: &Solution, fault: Fault) -> Result<()> {
        let outcome = fault.into_outcome()?;
        if !self.json {
            return report::whole(&project.label_of(solution), &outcome);
        }
        if let Some(error) = outcome.error.as_ref().filter(|_| outcome.verdict == Verdict::Fail) {
            terminal::error(error);
        }
        json::print(project, solution, None, &outcome)
    }
}
