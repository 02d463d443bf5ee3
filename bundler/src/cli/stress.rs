//! `cpkit stress`.

use std::num::NonZeroU32;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::test::common::{self, Display, Shared};
use super::test::report::{self, Label};
use crate::judge::cases;
use crate::judge::outcome::{Fault, Verdict};
use crate::judge::problem::Problem;
use crate::judge::referee::Referee;
use crate::judge::stress::{self, Failure, Findings, LARGEST_SIZE, Plan, Progress, Saved, Stress};
use crate::support::interrupt;
use crate::support::paths::shown;

/// Look for a small input on which a solution fails, and save it as a case
///
/// Inputs come from generator.rs, which is run as `generator SEED SIZE` with sizes from 1 to 100.
/// The solution is judged against naive.rs, or by the checker or the interactor. All of them are
/// beside its cases.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpkit stress 12100
  cpkit stress 12100 --seed 5000 --runs 10000")]
pub struct Arguments {
    /// A binary's name, the last part of it, or its source [default: the only one]
    solution: Option<String>,

    /// The first seed; each run has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroU32,

    /// The size of every input, from 1 to 100 [default: growing]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(LARGEST_SIZE)))]
    size: Option<u32>,

    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    common::interruptible(|| {
        let project = common::open_project(manifest, &crate::support::inputs::Inputs::default())?;
        let solution = project.solution(arguments.solution.as_deref())?;
        let problem = Problem::load(&arguments.shared.folder(&project, &solution))?;
        stress::require_helpers(&problem)?;
        let display = Display::new();
        let notify = display.listener();
        let builder = arguments.shared.builder(&project, &notify)?;
        let refuse = |fault: Fault| {
            interrupt::check()?;
            display.whole(&solution.name, &fault.into()).map(|()| false)
        };
        let referee =
            match Referee::new(&builder, &solution, &problem, arguments.shared.overrides()) {
                Ok(referee) => referee,
                Err(fault) => return refuse(fault),
            };
        let stress = match Stress::new(&referee) {
            Ok(stress) => stress,
            Err(fault) => return refuse(fault),
        };
        display.print(&report::heading(&referee, arguments.shared.overrides()))?;

        let plan = Plan { seed: arguments.seed, runs: arguments.runs.get(), size: arguments.size };
        let findings = stress.search(plan, &|progress| {
            display.status(&match progress {
                Progress::Trying { run, size } => {
                    format!("run {} of {}, size {size}", run + 1, plan.runs)
                }
                Progress::Shrinking { bytes } => {
                    format!("looking for a failure of under {bytes} bytes")
                }
            });
        })?;
        let Some(failure) = &findings.failure else {
            if stress.checks_without_answers() {
                display.warning("no naive version ran, so the checker's ANSWER was empty");
            }
            return report_success(&display, &findings, plan).map(|()| true);
        };
        if failure.outcome.verdict != Verdict::Fail && !stress.repeats(failure) {
            interrupt::check()?;
            display.warning("the generator gives different inputs for one seed, so the seed will not repeat this");
        }
        let mut words = vec!["cpkit".to_owned(), "stress".to_owned(), solution.name.clone()];
        words.extend(
            manifest
                .iter()
                .flat_map(|path| ["--manifest-path".to_owned(), path.display().to_string()]),
        );
        words.extend(arguments.shared.flags());
        report_failure(&display, &problem, (failure, findings.tried), &words).map(|()| false)
    })
}

fn report_success(display: &Display, findings: &Findings, plan: Plan) -> Result<()> {
    let Findings { tried, passed, distinct, largest_size, .. } = findings;
    if *distinct == 1 && *passed > 1 {
        display.warning("every input was the same; the generator should use its SEED and SIZE");
    }
    let (first, last) = (plan.seed, plan.seed.wrapping_add(u64::from(plan.runs) - 1));
    let seeds =
        if first == last { format!("seed {first}") } else { format!("seeds {first} to {last}") };
    let runs = report::counted(*passed as usize, "run");
    let inputs =
        report::counted(*distinct, if *distinct == 1 { "input" } else { "different input" });
    let skipped = (tried > passed)
        .then(|| format!("; {} more skipped as too large for the naive version", tried - passed));
    display.print(&format!(
        "  no failure in {runs}: {seeds}, sizes up to {largest_size}, {inputs}{}\n",
        skipped.unwrap_or_default()
    ))
}

/// `command` is the command line so far, as words.
fn report_failure(
    display: &Display,
    problem: &Problem,
    (failure, run): (&Failure, u32),
    command: &[String],
) -> Result<()> {
    // What a broken helper made is no case.
    let is_case = failure.outcome.verdict != Verdict::Fail;
    let saved = is_case.then(|| stress::save(problem, failure)).transpose();
    let (seed, size) = (failure.draw.seed, failure.draw.size);
    let name = format!("seed {seed}, size {size}");
    let mut text = format!("  run {run} failed\n");
    text += &report::case(&Label { name: &name, width: 0, file: None }, &failure.outcome);
    if let Ok(Some(Saved::New(name) | Saved::Before(name))) = &saved {
        let how =
            if matches!(saved, Ok(Some(Saved::New(_)))) { "saved as" } else { "already saved as" };
        let answer = if failure.answer.is_some() { " and .out" } else { "" };
        let path = cases::input_path(&problem.folder, name);
        text = format!("{text}  {how} {}{answer}\n", shown(&path).display());
    }
    let command = shlex::try_join(command.iter().map(String::as_str))?;
    display.print(&format!(
        "{text}  to repeat it: {command} --seed {seed} --size {size} --runs 1\n"
    ))?;
    saved.map(drop)
}
