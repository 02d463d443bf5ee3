//! Looks for a small input on which a solution fails.
//!
//! Each run gives the generator the next seed and a slowly growing size, has the naive version
//! answer that input, and judges the solution on the case that they make. After a failure, further
//! seeds are tried for a shorter one.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::builder::{Builder, Event};
use super::cases::CaseData;
use super::grader::Grader;
use super::helper::{GeneratorArgs, Helper, LARGEST_SIZE, Role, generate};
use super::jobs::{Timed, in_order};
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::Problem;
use super::run::{Finished, write_temp};
use crate::project::Solution;
use crate::support::error::{Error, Result};
use crate::support::interrupt;

/// Sizes reach the largest after this many runs at the latest, and then start again.
const LONGEST_RAMP: u32 = 1000;
/// The search for a smaller failure ends with whichever of these runs out first.
const SHRINK_TRIES: u32 = 600;
const SHRINK_TIME: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub runs: u32,
    /// The size of every input, in place of growing ones.
    pub size: Option<u32>,
    /// How many inputs are tried side by side, which does not change what is found.
    pub jobs: usize,
}

/// A run that the solution failed or, if the verdict is FAIL, that a helper did.
#[derive(Debug)]
pub struct Failure {
    pub args: GeneratorArgs,
    pub outcome: Outcome,
}

#[derive(Debug, Default)]
pub struct Findings {
    pub tried: u32,
    pub passed: u32,
    /// How many different inputs the runs that passed had.
    pub distinct: usize,
    pub largest_size: u32,
    pub failure: Option<Failure>,
}

/// The case that holds a failure.
pub struct Saved {
    pub input: PathBuf,
    /// False if the same input and answer were a case already.
    pub is_new: bool,
}

pub struct Stress<'a> {
    pub grader: Grader<'a>,
    generator: Option<Helper>,
    naive: Option<Helper>,
}

enum Attempt {
    Judged(Box<Outcome>),
    /// The naive version ran out of time or memory.
    TooLarge(Fault),
    /// The input was no shorter than a failure that is known.
    Skipped,
}

impl Timed for Attempt {
    fn is_near_limit(&self) -> bool {
        matches!(self, Self::Judged(outcome) if outcome.is_near_limit)
    }
}

impl<'a> Stress<'a> {
    /// Fails unless `problem` has the helpers that a stress test needs. `name` is the solution's.
    pub fn require_helpers(problem: &Problem, name: &str) -> Result<()> {
        let folder = &problem.folder;
        let start = |role: Role| format!("start one with `cpkit new {name} --{}`", role.key());
        Err(if problem.has(Role::Interactor) {
            return Ok(());
        } else if problem.toml.interactive {
            Error::input(format!("the problem is interactive, and {folder} has no interactor.rs"))
                .help(start(Role::Interactor))
        } else if !problem.has(Role::Generator) {
            Error::input(format!("{folder} has no generator.rs")).help(start(Role::Generator))
        } else if !problem.has(Role::Naive) && !problem.has(Role::Checker) {
            Error::input(format!("{folder} has no naive.rs or checker.rs")).help(start(Role::Naive))
        } else {
            return Ok(());
        })
    }

    /// Compiles the solution and its helpers.
    pub fn new(
        builder: &'a Builder,
        solution: &'a Solution,
        problem: Problem,
    ) -> Result<Self, Fault> {
        let grader = Grader::new(builder, solution, problem)?;
        let generator = grader.helper(Role::Generator)?;
        let is_interactive = grader.problem.has(Role::Interactor);
        let naive = if is_interactive { None } else { grader.helper(Role::Naive)? };
        Ok(Self { grader, generator, naive })
    }

    pub fn search(&self, plan: Plan) -> Result<Findings> {
        let (mut findings, mut inputs) = (Findings::default(), HashSet::new());
        let mut ceiling = LARGEST_SIZE;
        // Sizes depend on the ceiling, so the runs that were begun are dropped when that falls.
        while findings.tried < plan.runs {
            let args_of = move |run: usize| {
                let run = u32::try_from(run).expect("it is below `plan.runs`");
                let size = plan.size.unwrap_or_else(|| size_of_run(run, plan.runs, ceiling));
                GeneratorArgs { seed: plan.seed.wrapping_add(run.into()), size }
            };
            let runs = findings.tried as usize..plan.runs as usize;
            let attempt = |run| self.attempt(args_of(run), usize::MAX);
            let stop = in_order(plan.jobs, runs, attempt, |run, attempt| {
                let (size, runs) = (args_of(run).size, plan.runs);
                findings.tried += 1;
                (self.grader.builder.notify)(Event::Trying { run: findings.tried, runs, size });
                match attempt {
                    Attempt::Judged(outcome) if outcome.verdict == Verdict::Accepted => {
                        inputs.insert(blake3::hash(outcome.case.input.as_bytes()));
                        (findings.passed, findings.distinct) = (findings.passed + 1, inputs.len());
                        findings.largest_size = findings.largest_size.max(size);
                        Ok(Continue(()))
                    }
                    other => Ok(Break((args_of(run), other))),
                }
            })?;
            let (args, outcome) = match stop {
                None | Some((_, Attempt::Skipped)) => continue,
                Some((GeneratorArgs { size, .. }, Attempt::TooLarge(Fault { message, .. })))
                    if size > 1 && plan.size.is_none() =>
                {
                    ceiling = size * 3 / 4;
                    self.warn(&format!("at size {size} {message}; going on up to size {ceiling}"));
                    continue;
                }
                Some((args, Attempt::TooLarge(fault))) => (args, fault.into_outcome()?),
                Some((args, Attempt::Judged(outcome))) => (args, *outcome),
            };
            let failure = self.examine(Failure { args, outcome }, plan)?;
            return Ok(Findings { failure: Some(failure), ..findings });
        }
        if self.grader.checks_with_answer() && self.naive.is_none() {
            self.warn("no naive version ran, so the checker's ANSWER was empty");
        }
        if findings.distinct == 1 && findings.passed > 1 {
            self.warn("every input was the same; the generator should use its SEED and SIZE");
        }
        Ok(findings)
    }

    /// Generates an input, has the naive version answer it if there is one, and judges the solution
    /// on that. An input must have fewer bytes than `shorter_than`.
    fn attempt(&self, args: GeneratorArgs, shorter_than: usize) -> Result<Attempt> {
        let input = match generate(self.generator.as_ref(), args) {
            Ok(input) if input.len() < shorter_than => input,
            Ok(_) => return Ok(Attempt::Skipped),
            Err(fault) => return Ok(Attempt::Judged(fault.into_outcome()?.into())),
        };
        let mut case = CaseData { input, answer: None };
        if let Some(naive) = &self.naive {
            let folder = self.grader.builder.project.cache.temp_folder()?;
            let run = naive.run(&[""; 0], Some(&write_temp(&folder, "input", &case.input)?));
            let limit = run.as_ref().ok().and_then(Finished::broken_limit).map(|it| it.verdict);
            match run.map_err(Fault::from).and_then(|run| naive.printed_text(&run)) {
                Ok(answer) => case.answer = Some(answer),
                Err(fault) if matches!(limit, Some(Verdict::TimeLimit | Verdict::MemoryLimit)) => {
                    return Ok(Attempt::TooLarge(fault));
                }
                Err(fault) => {
                    return Ok(Attempt::Judged(Outcome { case, ..fault.into_outcome()? }.into()));
                }
            }
        }
        Ok(Attempt::Judged(self.grader.judge(case)?.into()))
    }

    /// The failure to show for the first one that was found.
    fn examine(&self, mut failure: Failure, plan: Plan) -> Result<Failure> {
        if failure.outcome.verdict != Verdict::Fail {
            if plan.size.is_none() && self.generator.is_some() {
                failure = self.shrink(failure, plan.jobs)?;
            }
            let again = generate(self.generator.as_ref(), failure.args);
            interrupt::check()?;
            if !again.is_ok_and(|input| input == failure.outcome.case.input) {
                self.warn("the generator gives different inputs for one seed, so the seed will not repeat this");
            }
        }
        self.grader.add_details(&format!("stress-{}", failure.args.seed), &mut failure.outcome)?;
        Ok(failure)
    }

    /// Tries fresh seeds, at sizes that grow up to the failure's. Cutting the input itself down
    /// would need its format, and could break the problem's constraints.
    fn shrink(&self, mut best: Failure, jobs: usize) -> Result<Failure> {
        let (started, first_seed) = (Instant::now(), best.args.seed.wrapping_add(1));
        let mut next = 0;
        loop {
            let (bytes, ceiling) = (best.outcome.case.input.len(), best.args.size);
            (self.grader.builder.notify)(Event::Shrinking { bytes });
            let args_of = |run: usize| {
                let run = u32::try_from(run).expect("it is below `SHRINK_TRIES`");
                let size = size_of_run(run, SHRINK_TRIES, ceiling);
                GeneratorArgs { seed: first_seed.wrapping_add(run.into()), size }
            };
            let attempt = |run| self.attempt(args_of(run), bytes);
            let shorter = in_order(jobs, next..SHRINK_TRIES as usize, attempt, |run, attempt| {
                next = run + 1;
                Ok(match attempt {
                    Attempt::Judged(it)
                        if !matches!(it.verdict, Verdict::Accepted | Verdict::Fail) =>
                    {
                        Break(Some(Failure { args: args_of(run), outcome: *it }))
                    }
                    _ if started.elapsed() > SHRINK_TIME => Break(None),
                    _ => Continue(()),
                })
            })?;
            match shorter.flatten() {
                Some(shorter) if started.elapsed() < SHRINK_TIME => best = shorter,
                last => return Ok(last.unwrap_or(best)),
            }
        }
    }

    /// Makes the failure a case, under a name that nothing in the folder has. What a broken helper
    /// has made is no case, and is not saved.
    pub fn save(&self, Failure { args, outcome }: &Failure) -> Result<Option<Saved>> {
        if outcome.verdict == Verdict::Fail {
            return Ok(None);
        }
        let (folder, seed) = (&self.grader.problem.folder, args.seed);
        if let Some((files, _)) = folder.read_all()?.find(|(_, case)| *case == outcome.case) {
            return Ok(Some(Saved { input: folder.path.join(files.input), is_new: false }));
        }
        let numbered = (2..1000).map(|number| format!("stress-{seed}-{number}"));
        let name =
            folder.create([format!("stress-{seed}")].into_iter().chain(numbered), &outcome.case)?;
        let full =
            || Error::input(format!("no name is left for a case of seed {seed} in {folder}"));
        Ok(Some(Saved { input: folder.input_path(&name.ok_or_else(full)?), is_new: true }))
    }

    fn warn(&self, message: &str) {
        self.grader.builder.warn(&Error::input(message));
    }
}

/// Sizes grow as a square, so that a third of the runs have a tenth of the largest size or less.
fn size_of_run(run: u32, runs: u32, ceiling: u32) -> u32 {
    let ramp = runs.clamp(2, LONGEST_RAMP);
    (1 + ceiling * (run % ramp).pow(2) / (ramp - 1).pow(2)).min(ceiling)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_grow_from_one_to_the_ceiling() {
        for runs in [2, 10, 1000] {
            let sizes: Vec<_> = (0..runs).map(|run| size_of_run(run, runs, 100)).collect();
            assert!(sizes.is_sorted());
            assert_eq!((sizes[0], sizes[sizes.len() - 1]), (1, 100));
        }
        assert_eq!(size_of_run(0, 1, 100), 1);
        assert_eq!([999, 1000].map(|run| size_of_run(run, u32::MAX, 40)), [40, 1]);
    }
}
