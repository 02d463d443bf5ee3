//! Looks for a small input on which a solution fails.
//!
//! Each run gives the generator the next seed and a slowly growing size, has the naive version
//! answer that input, and judges the solution on the case that they make. After a failure, further
//! seeds are tried for a shorter one.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::builder::{Builder, Event};
use super::cases::CaseData;
use super::grader::{Grader, write_temp};
use super::helper::{GeneratorArgs, Helper, LARGEST_SIZE};
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::Problem;
use super::run::Finished;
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
    pub name: String,
    /// False if the same input and answer were a case already.
    pub is_new: bool,
}

pub struct Stress<'a> {
    pub grader: Grader<'a>,
    naive: Option<Helper>,
}

enum Attempt {
    Judged(Box<Outcome>),
    /// The naive version ran out of time or memory.
    TooLarge(Fault),
}

impl<'a> Stress<'a> {
    /// Fails unless `problem` has the helpers that a stress test needs.
    pub fn require_helpers(problem: &Problem) -> Result<()> {
        let Problem { folder, interactor, generator, naive, checker, .. } = problem;
        Err(if interactor.is_some() {
            return Ok(());
        } else if problem.toml.interactive {
            Error::input(format!("the problem is interactive, and {folder} has no interactor.rs"))
        } else if generator.is_none() {
            Error::input(format!("{folder} has no generator.rs")).help(
                "write a program there that prints one input when it is run as `generator SEED SIZE`",
            )
        } else if naive.is_none() && checker.is_none() {
            Error::input(format!("{folder} has no naive.rs or checker.rs"))
                .help("write a slow but sure solution there as naive.rs")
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
        let mut grader = Grader::new(builder, solution, problem)?;
        grader.build_generator()?;
        let naive = grader.problem.naive.as_ref().filter(|_| grader.problem.interactor.is_none());
        Ok(Self { naive: grader.build_helper("naive version", naive)?, grader })
    }

    pub fn search(&self, plan: Plan) -> Result<Findings> {
        let (mut findings, mut inputs) = (Findings::default(), HashSet::new());
        let mut ceiling = LARGEST_SIZE;
        for run in 0..plan.runs {
            let size = plan.size.unwrap_or_else(|| size_of_run(run, plan.runs, ceiling));
            let args = GeneratorArgs { seed: plan.seed.wrapping_add(run.into()), size };
            findings.tried = run + 1;
            (self.grader.builder.notify)(Event::Trying { run: run + 1, runs: plan.runs, size });
            let attempt = match self.grader.generate(args) {
                Ok(input) => self.attempt(input)?,
                Err(fault) => Attempt::Judged(fault.into_outcome()?.into()),
            };
            let outcome = match attempt {
                Attempt::Judged(outcome) => *outcome,
                Attempt::TooLarge(Fault { message, .. }) if size > 1 && plan.size.is_none() => {
                    ceiling = size * 3 / 4;
                    self.warn(&format!("at size {size} {message}; going on up to size {ceiling}"));
                    continue;
                }
                Attempt::TooLarge(fault) => fault.into_outcome()?,
            };
            if outcome.verdict != Verdict::Accepted {
                let failure = self.examine(Failure { args, outcome }, plan)?;
                return Ok(Findings { failure: Some(failure), ..findings });
            }
            inputs.insert(blake3::hash(outcome.case.input.as_bytes()));
            (findings.passed, findings.distinct) = (findings.passed + 1, inputs.len());
            findings.largest_size = findings.largest_size.max(size);
        }
        if self.grader.problem.checker.is_some() && self.naive.is_none() {
            self.warn("no naive version ran, so the checker's ANSWER was empty");
        }
        if findings.distinct == 1 && findings.passed > 1 {
            self.warn("every input was the same; the generator should use its SEED and SIZE");
        }
        Ok(findings)
    }

    /// Has the naive version answer `input`, if there is one, and judges the solution on that.
    fn attempt(&self, input: String) -> Result<Attempt> {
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
            if plan.size.is_none() && self.grader.problem.generator.is_some() {
                failure = self.shrink(failure)?;
            }
            let again = self.grader.generate(failure.args);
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
    fn shrink(&self, mut best: Failure) -> Result<Failure> {
        let (started, mut seed) = (Instant::now(), best.args.seed);
        for run in (0..SHRINK_TRIES).take_while(|_| started.elapsed() < SHRINK_TIME) {
            interrupt::check()?;
            let bytes = best.outcome.case.input.len();
            (self.grader.builder.notify)(Event::Shrinking { bytes });
            seed = seed.wrapping_add(1);
            let args = GeneratorArgs { seed, size: size_of_run(run, SHRINK_TRIES, best.args.size) };
            if let Some(input) = self.grader.generate(args).ok().filter(|it| it.len() < bytes)
                && let Attempt::Judged(outcome) = self.attempt(input)?
                && !matches!(outcome.verdict, Verdict::Accepted | Verdict::Fail)
            {
                best = Failure { args, outcome: *outcome };
            }
        }
        Ok(best)
    }

    /// Makes the failure a case, under a name that nothing in the folder has. What a broken helper
    /// has made is no case, and is not saved.
    pub fn save(&self, Failure { args, outcome }: &Failure) -> Result<Option<Saved>> {
        if outcome.verdict == Verdict::Fail {
            return Ok(None);
        }
        let (folder, seed) = (&self.grader.problem.folder, args.seed);
        let is_it = |name: &String| folder.read(name).is_ok_and(|case| case == outcome.case);
        if let Some(name) = folder.list()?.names.into_iter().find(is_it) {
            return Ok(Some(Saved { name, is_new: false }));
        }
        let numbered = (2..1000).map(|number| format!("stress-{seed}-{number}"));
        for name in std::iter::once(format!("stress-{seed}")).chain(numbered) {
            if folder.create(&name, &outcome.case)? {
                return Ok(Some(Saved { name, is_new: true }));
            }
        }
        Err(Error::input(format!("no name is left for a case of seed {seed} in {folder}")))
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
