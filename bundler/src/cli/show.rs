//! `cpkit show`.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::judge_flags::JudgeFlags;
use super::page::{self, Destination};
use super::{pick, report, terminal};
use crate::judge::{Build, Builder, History, Problem, Selection, Suite, Verdict, open_project};
use crate::project::Solution;
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;

/// Open a page with a case's frames from `show!`, or with a scored problem's runs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpkit show 16236 --case sample-3
  cpkit show 28489 --case seed-7 -o game.html
  cpkit show 28489")]
pub struct Arguments {
    /// A binary's name, the last part of it, or its source [default: the one saved last]
    solution: Option<String>,

    /// The case to run [default: none if there are scored runs to show, or else the first]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,

    /// Write the page to this file, and do not open it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    flags: JudgeFlags,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    interrupt::catch()?;
    let Arguments { solution, case, output, flags } = arguments;
    let project = open_project(solution.as_deref(), manifest, &Inputs::default())?;
    let solution = pick::named_or_latest(&project, solution.as_deref())?;
    flags.target.check(&project, std::slice::from_ref(&solution))?;
    let (problem, label) = (flags.problem(&project, &solution)?, project.label_of(&solution));

    let (history, goal) = (History::of(&problem.folder), problem.toml.goal.unwrap_or_default());
    let (runs, damage) = if case.is_none() { history.runs() } else { Default::default() };
    damage.iter().for_each(terminal::warning);
    let kind = if runs.is_empty() { "frames" } else { "runs" };
    let usual = project.work_folder().join("pages").join(format!("{label}.{kind}.html"));
    let destination = Destination::new(output.as_deref(), usual)?;
    if runs.is_empty() {
        let (solution, mut builder) = flags.builder(&project, &solution)?;
        builder.has_frames = true;
        if builder.build == Build::Bundle {
            builder.build = Build::Optimised;
        }
        return show_frames(case.as_ref(), &builder, &solution, problem, &destination);
    }
    let name =
        arguments.solution.clone().filter(|it| Path::new(it).is_file()).unwrap_or(label.clone());
    let replay = ["cpkit".to_owned(), "show".to_owned(), name].into_iter().chain(flags.words());
    let page =
        page::of_runs(&label, &replay.collect::<Vec<_>>(), &runs, &history.best(goal), goal)?;
    destination.deliver(&page, &report::counted(runs.len(), "run"))?;
    Ok(ExitCode::SUCCESS)
}

fn show_frames(
    case: Option<&String>,
    builder: &Builder,
    solution: &Solution,
    problem: Problem,
    destination: &Destination,
) -> Result<ExitCode> {
    let names = case.map_or(&[][..], std::slice::from_ref);
    let selection = Selection { names, runs: Some(NonZeroU32::MIN), seed: 1, seeds: &[] };
    let mut suite = Suite::new(builder, solution, problem, selection).map_err(Error::from)?;
    let (name, files) = (suite.cases[0].name(), suite.cases[0].files());
    let input = files.map(|files| suite.grader.problem.folder.path.join(&files.input));
    if case != Some(&name) {
        terminal::note(&format!("took the case {name}; --case chooses another"));
    }
    terminal::status(&format!("running {name}"));
    let (outcome, recording) = suite.record()?;
    report::case(&name, input.as_deref(), &outcome)?;
    if recording.count == 0 && recording.stopped.is_none() {
        return Err(Error::input(format!("{} recorded no frame on {name}", solution.name)).help(
            "call `cpkit::show!(grid)` wherever you want one; a pasted snippet's records nothing",
        ));
    }
    if let Some(reason) = &recording.stopped {
        terminal::note(&format!("recording stopped early, as {reason}"));
    }
    let page = page::of_frames(&builder.project.label_of(solution), &name, &outcome, &recording)?;
    destination.deliver(&page, &report::counted(recording.count, "frame"))?;
    let is_fine = matches!(outcome.verdict, Verdict::Accepted | Verdict::Unjudged);
    Ok(if is_fine { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
