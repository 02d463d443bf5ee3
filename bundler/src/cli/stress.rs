//! `cpkit stress`.

use std::num::NonZeroU32;
use std::path::Path;
use std::process::ExitCode;

use super::judge_flags::{Jobs, JudgeFlags};
use super::line::Line;
use super::{pick, report, terminal};
use crate::judge::{
    Failure, Findings, GeneratorArgs, LARGEST_SIZE, Plan, Saved, Stress, open_project,
};
use crate::support::error::{OrFail, Result};
use crate::support::inputs::Inputs;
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
  cpkit stress 12100 --seed 5000 --runs 10000 --jobs 4")]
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
    flags: JudgeFlags,

    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    interrupt::catch()?;
    let project = open_project(arguments.solution.as_deref(), manifest, &Inputs::default())?;
    let solution = pick::named(&project, arguments.solution.as_deref())?;
    let problem = arguments.flags.problem(&project, &solution)?;
    // A last part may mean another solution by the time that a command is repeated.
    let path = arguments.solution.clone().filter(|it| Path::new(it).is_file());
    let name = path.unwrap_or_else(|| project.label_of(&solution));
    Stress::require_helpers(&problem, &name)?;
    arguments.flags.target.check(&project, std::slice::from_ref(&solution))?;
    let (solution, builder) = arguments.flags.builder(&project, &solution)?;
    let stress = match Stress::new(&builder, &solution, problem) {
        Ok(stress) => stress,
        Err(it) => {
            return report::whole(&solution.name, &it.into_outcome()?).and(Ok(ExitCode::FAILURE));
        }
    };
    report::heading(&stress.grader)?;

    let plan = Plan {
        seed: arguments.seed,
        runs: arguments.runs.get(),
        size: arguments.size,
        jobs: arguments.jobs.count.into(),
    };
    let findings = stress.search(plan)?;
    let Some(failure) = &findings.failure else {
        return report_success(&findings, plan).and(Ok(ExitCode::SUCCESS));
    };
    let mut words = vec![name];
    words.extend(
        manifest.iter().flat_map(|it| ["--manifest-path".into(), it.display().to_string()]),
    );
    words.extend(arguments.flags.words());
    report_failure(&stress, failure, findings.tried, &words).and(Ok(ExitCode::FAILURE))
}

fn report_success(findings: &Findings, plan: Plan) -> Result<()> {
    let Findings { tried, passed, distinct, largest_size, .. } = *findings;
    let (first, last) = (plan.seed, plan.seed.wrapping_add(u64::from(plan.runs) - 1));
    let seeds =
        if first == last { format!("seed {first}") } else { format!("seeds {first} to {last}") };
    let runs = report::counted(passed as usize, "run");
    let inputs = report::counted(distinct, if distinct == 1 { "input" } else { "different input" });
    let line = format!("  no failure in {runs}: {seeds}, sizes up to {largest_size}, {inputs}");
    let skipped = format!("; {} more skipped as too large for the naive version", tried - passed);
    terminal::report([Line::from(line) + if tried > passed { &skipped } else { "" }])
}

/// `words` are the arguments that the command to repeat it needs besides the seed and the size.
fn report_failure(stress: &Stress, failure: &Failure, run: u32, words: &[String]) -> Result<()> {
    // A failure that cannot be saved is shown all the same, before the error.
    let (saved, GeneratorArgs { seed, size }) = (stress.save(failure), failure.args);
    terminal::report([format!("  run {run} failed").into()])?;
    report::case(&format!("seed {seed}, size {size}"), None, &failure.outcome)?;
    if let Ok(Some(Saved { input, is_new })) = &saved {
        let how = if *is_new { "saved as" } else { "already saved as" };
        let has_answer = *is_new && failure.outcome.case.answer.is_some();
        let answer = if has_answer { " and .out" } else { "" };
        terminal::report([format!("  {how} {}{answer}", shown(input).display()).into()])?;
    }
    let words = shlex::try_join(words.iter().map(String::as_str)).or_fail("cannot quote a word")?;
    let command = format!("cpkit stress {words} --seed {seed} --size {size} --runs 1");
    terminal::report([format!("  to repeat it: {command}").into()])?;
    saved.map(drop)
}
