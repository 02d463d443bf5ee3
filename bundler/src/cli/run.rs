//! `cpkit run`.

use std::path::Path;
use std::process::ExitCode;

use super::judge_flags::load_problem;
use super::target_flags::TargetFlags;
use super::{pick, report, terminal};
use crate::judge::{Attached, Build, Builder, CaseFolder, Role, input_of, open_project};
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;

/// Build a solution quickly, with every check on, and run it on your terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpkit run
  cpkit run 12100 --case sample-1
  rust-gdb \"$(cpkit run 12100 --no-run)\"")]
pub struct Arguments {
    /// A binary's name, the last part of it, or its source [default: the one saved last]
    solution: Option<String>,

    /// Give it the input of this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,

    /// Run the bundle, compiled as the judge does
    #[arg(long)]
    release: bool,

    /// Only build it, and print the program's path, as for a debugger
    #[arg(long, conflicts_with = "case")]
    no_run: bool,

    /// Do not print the frames of `show!`
    #[arg(long)]
    no_frames: bool,

    #[command(flatten)]
    target: TargetFlags,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    interrupt::catch()?;
    let project = open_project(arguments.solution.as_deref(), manifest, &Inputs::default())?;
    let solution = pick::named_or_latest(&project, arguments.solution.as_deref())?;
    arguments.target.check(&project, std::slice::from_ref(&solution))?;
    let problem = load_problem(&project, CaseFolder::of(&project, &solution))?;
    let (solution, judge) = arguments.target.apply(&project, &solution, &problem.folder)?;
    let build = if arguments.release { Build::Bundle } else { Build::Debug };
    let mut builder = Builder::new(&project, judge, build, report::event)?;
    builder.has_frames = !arguments.no_frames && !arguments.no_run;

    let input = arguments.case.as_ref().map(|name| input_of(name, &problem, &builder, &solution));
    let input = input.transpose()?;
    let (program, limits) = builder.solution(&solution, &problem.toml)?;
    if arguments.no_run {
        terminal::product(&format!("{}\n", program.path().display()))?;
        return Ok(ExitCode::SUCCESS);
    }
    if input.is_some() && problem.has(Role::Interactor) {
        terminal::note("this input is meant for the interactor, which only `cpkit test` runs");
    } else if input.is_none() && terminal::is_typed() {
        terminal::note(&format!("running {}; {} ends its input", solution.name, terminal::END_KEY));
    }
    terminal::clear_status();

    let (cache, prints_frames) = (&project.cache, !arguments.no_frames);
    let attached =
        Attached { program: &program, limits, toml: &problem.toml, cache, prints_frames };
    let ending = attached.run(input.as_deref(), terminal::relay)?;
    ending.written.map_or(Ok(()), |text| terminal::product(&text))?;
    let failed = |how| Err(Error::input(format!("{} {how}", solution.name)));
    ending.failure.map_or(Ok(ExitCode::SUCCESS), failed)
}
