//! Looks for a small input on which a solution fails.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::cases::{self, Case, Selection};
use super::helper::Helper;
pub use super::helper::LARGEST_SIZE;
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::{Problem, is_there};
use super::referee::Referee;
use crate::support::files;
use crate::support::interrupt;
use crate::support::paths::shown;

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

/// What a generator is given.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub seed: u64,
    pub size: u32,
}

impl Draw {
    fn name(self) -> String {
        format!("stress-{}", self.seed)
    }
}

#[derive(Debug)]
pub struct Failure {
    pub draw: Draw,
    pub outcome: Outcome,
    pub answer: Option<String>,
}

#[derive(Debug, Default)]
pub struct Findings {
    pub tried: u32,
    pub passed: u32,
    /// How many different inputs the runs that passed had.
    pub distinct: usize,
    pub largest_size: u32,
    /// The solution's, or with the verdict FAIL a helper's.
    pub failure: Option<Failure>,
}

pub enum Progress {
    Trying { run: u32, size: u32 },
    Shrinking { bytes: usize },
}

pub struct Stress<'a> {
    referee: &'a Referee<'a>,
    /// With none, the input is the seed, for an interactor.
    generator: Option<Helper>,
    naive: Option<Helper>,
}

enum Attempt {
    Passed,
    Failed(Box<Failure>),
    /// The naive version ran out of time or memory.
    TooLarge(Fault),
}

/// Fails unless `problem` has the helpers that a stress test needs.
pub fn require_helpers(problem: &Problem) -> Result<()> {
    let folder = shown(&problem.folder).display();
    if problem.interactor.is_some() {
        return Ok(());
    }
    ensure!(
        !problem.keys.interactive,
        "the problem is interactive, and {folder} has no interactor.rs"
    );
    ensure!(
        problem.generator.is_some(),
        "{folder} has no generator.rs\n\
         help: write a program there that prints one input when it is run as `generator SEED SIZE`"
    );
    ensure!(
        problem.naive.is_some() || problem.checker.is_some(),
        "{folder} has no naive.rs or checker.rs\nhelp: write a slow but sure solution there as naive.rs"
    );
    Ok(())
}

impl<'a> Stress<'a> {
    pub fn new(referee: &'a Referee<'a>) -> Result<Self, Fault> {
        let problem = referee.problem;
        let naive = problem.naive.as_ref().filter(|_| problem.interactor.is_none());
        let generator = referee.helper("generator", problem.generator.as_ref())?;
        Ok(Self { referee, generator, naive: referee.helper("naive version", naive)? })
    }

    pub fn search(&self, plan: Plan, report: &dyn Fn(Progress)) -> Result<Findings> {
        let (mut findings, mut inputs) = (Findings::default(), HashSet::new());
        let mut ceiling = LARGEST_SIZE;
        for run in 0..plan.runs {
            let size = plan.size.unwrap_or_else(|| size_of_run(run, plan.runs, ceiling));
            let draw = Draw { seed: plan.seed.wrapping_add(run.into()), size };
            findings.tried = run + 1;
            report(Progress::Trying { run, size });
            let attempt = match self.input(draw) {
                Ok(input) => {
                    let hash = blake3::hash(input.as_bytes());
                    let attempt = self.attempt(draw, input)?;
                    inputs.extend(matches!(attempt, Attempt::Passed).then_some(hash));
                    attempt
                }
                Err(fault) => Attempt::failed(draw, fault.into(), None),
            };
            interrupt::check()?;
            let mut failure = match attempt {
                Attempt::Passed => {
                    findings.passed += 1;
                    findings.largest_size = findings.largest_size.max(size);
                    continue;
                }
                Attempt::TooLarge(fault) if size > 1 && plan.size.is_none() => {
                    ceiling = size * 3 / 4;
                    let warning =
                        format!("at size {size} {}; going on up to size {ceiling}", fault.message);
                    self.referee.builder.warn(&warning);
                    continue;
                }
                Attempt::TooLarge(fault) => Failure { draw, outcome: fault.into(), answer: None },
                Attempt::Failed(failure) => *failure,
            };
            if failure.outcome.verdict != Verdict::Fail
                && plan.size.is_none()
                && self.generator.is_some()
            {
                failure = self.shrink(failure, report)?;
            }
            self.referee.follow_up(
                &failure.draw.name(),
                &mut failure.outcome,
                failure.answer.as_deref(),
            )?;
            findings.failure = Some(failure);
            break;
        }
        Ok(Findings { distinct: inputs.len(), ..findings })
    }

    /// Tries fresh seeds, at sizes that grow up to the failure's. Cutting the input itself down
    /// would need its format, and could break the problem's constraints.
    fn shrink(&self, mut best: Failure, report: &dyn Fn(Progress)) -> Result<Failure> {
        let started = Instant::now();
        let mut seed = best.draw.seed;
        for run in (0..SHRINK_TRIES).take_while(|_| started.elapsed() < SHRINK_TIME) {
            report(Progress::Shrinking { bytes: best.outcome.input.len() });
            seed = seed.wrapping_add(1);
            let draw = Draw { seed, size: size_of_run(run, SHRINK_TRIES, best.draw.size) };
            let shorter = self.input(draw).ok().filter(|it| it.len() < best.outcome.input.len());
            interrupt::check()?;
            if let Some(input) = shorter
                && let Attempt::Failed(failure) = self.attempt(draw, input)?
                && failure.outcome.verdict != Verdict::Fail
            {
                best = *failure;
            }
        }
        Ok(best)
    }

    fn input(&self, Draw { seed, size }: Draw) -> Result<String, Fault> {
        self.generator
            .as_ref()
            .map_or_else(|| Ok(format!("{seed}\n")), |it| it.generate(seed, size))
    }

    fn attempt(&self, draw: Draw, input: String) -> Result<Attempt> {
        let mut answer = None;
        if let Some(naive) = &self.naive {
            let desk = self
                .referee
                .builder
                .project
                .cache
                .temp_folder()
                .map(crate::support::scratch::Desk)?;
            let path = desk.write("input", &input)?;
            let mut too_large = false;
            let solved = naive.run(&[""; 0], Some(&path)).and_then(|(ended, output)| {
                too_large = ended.breach().is_some_and(|it| it.verdict != Verdict::OutputLimit);
                naive.product(&ended, &output)
            });
            match solved {
                Ok(text) => answer = Some(text),
                Err(fault) if too_large => return Ok(Attempt::TooLarge(fault)),
                Err(fault) => {
                    return Ok(Attempt::failed(draw, Outcome { input, ..fault.into() }, None));
                }
            }
        }
        let outcome = self.referee.judge(input, answer.as_deref())?;
        let passed = outcome.verdict == Verdict::Accepted;
        Ok(if passed { Attempt::Passed } else { Attempt::failed(draw, outcome, answer) })
    }

    /// Whether there is a checker, but nothing to give it an ANSWER.
    pub fn checks_without_answers(&self) -> bool {
        self.referee.checker.is_some() && self.naive.is_none()
    }

    /// Whether the generator gives the failure's input again, as its seed is of no use otherwise.
    pub fn repeats(&self, failure: &Failure) -> bool {
        self.input(failure.draw).is_ok_and(|input| input == failure.outcome.input)
    }
}

impl Attempt {
    fn failed(draw: Draw, outcome: Outcome, answer: Option<String>) -> Self {
        Self::Failed(Box::new(Failure { draw, outcome, answer }))
    }
}

/// Sizes grow as a square, so that a third of the runs have a tenth of the largest size or less.
fn size_of_run(run: u32, runs: u32, ceiling: u32) -> u32 {
    let ramp = runs.clamp(2, LONGEST_RAMP);
    (1 + ceiling * (run % ramp).pow(2) / (ramp - 1).pow(2)).min(ceiling)
}

pub enum Saved {
    New(String),
    /// The same input and answer were a case already.
    Before(String),
}

/// Makes the failure a case of `problem`, under a name that nothing there has.
pub fn save(problem: &Problem, failure: &Failure) -> Result<Saved> {
    let (folder, Failure { draw, outcome, answer }) = (&problem.folder, failure);
    for case in cases::find(problem, Selection { names: &[], runs: None, seed: 0 })?.cases {
        if let Case::Files(name) = case
            && cases::read(folder, &name)
                .is_ok_and(|(input, out)| input == outcome.input && out == *answer)
        {
            return Ok(Saved::Before(name));
        }
    }
    let suffixes =
        (1..1000).map(|count| if count == 1 { String::new() } else { format!("-{count}") });
    for name in suffixes.map(|suffix| draw.name() + &suffix) {
        let (input_path, answer_path) =
            (cases::input_path(folder, &name), cases::answer_path(folder, &name));
        let create = |path: &Path, text: &str| files::create(path, text.as_bytes());
        if !is_there(&answer_path) && create(&input_path, &outcome.input)? {
            answer.as_ref().map(|answer| create(&answer_path, answer)).transpose()?;
            return Ok(Saved::New(name));
        }
    }
    bail!("no name is left for a case of seed {} in {}", draw.seed, shown(folder).display())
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
