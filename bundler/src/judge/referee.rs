//! Judges one solution, an input at a time.

use std::time::Duration;

use anyhow::Result;

use super::builder::{BuildOptions, Builder, Program};
use super::cases::{self, Case};
use super::diagnose::places;
use super::helper::{Helper, LARGEST_SIZE};
use super::limits::{Limits, show_size};
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::{Problem, Source};
use super::testlib::Approval;
use super::transcript;
use super::trial::{NO_ANSWER, Trial};
use crate::bundle::Location;
use crate::judge::process;
use crate::project::Solution;
use crate::project::settings::Stack;
use crate::support::interrupt;
use crate::support::paths::shown;

/// What the command line sets, in place of `problem.toml`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub overflow_checks: bool,
}

pub struct Referee<'a> {
    pub builder: &'a Builder<'a>,
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub limits: Limits,
    pub options: BuildOptions,
    pub(super) program: Program,
    pub(super) checker: Option<Helper>,
    pub(super) interactor: Option<Helper>,
    /// Only for a problem whose seeded games need one.
    generator: Option<Helper>,
}

impl<'a> Referee<'a> {
    /// Compiles the solution and what judges it.
    pub fn new(
        builder: &'a Builder<'a>,
        solution: &'a Solution,
        problem: &'a Problem,
        overrides: Overrides,
    ) -> Result<Self, Fault> {
        let limits = limits(builder, problem, overrides);
        let overflow_checks = overrides.overflow_checks || problem.keys.overflow_checks;
        let options = BuildOptions { stack: limits.stack, overflow_checks, line_tables: false };
        let program = builder.solution(solution, options).map_err(|error| {
            use crate::support::error::Kind;
            let is_own = matches!(error.kind, Kind::Compile | Kind::Refusal);
            Fault::new(
                if is_own { Verdict::CompileError } else { Verdict::Fail },
                error.to_string(),
            )
        })?;
        let (checker, interactor, generator) = (None, None, None);
        let mut referee = Self {
            builder,
            problem,
            solution,
            limits,
            options,
            program,
            checker,
            interactor,
            generator,
        };
        referee.checker = referee.helper("checker", problem.checker.as_ref())?;
        referee.interactor = referee.helper("interactor", problem.interactor.as_ref())?;
        Ok(referee)
    }

    /// Compiles what `cases` need besides.
    pub fn prepare(&mut self, cases: &[Case]) -> Result<(), Fault> {
        if self.interactor.is_none() && cases.iter().any(|case| matches!(case, Case::Game(_))) {
            self.generator = self.helper("generator", self.problem.generator.as_ref())?;
        }
        Ok(())
    }

    pub(super) fn helper(
        &self,
        role: &'static str,
        source: Option<&Source>,
    ) -> Result<Option<Helper>, Fault> {
        let limits = self.limits.for_helpers(self.problem.keys.helper_time_limit.map(|it| it.0));
        let make = |source| {
            Helper::new(self.builder, self.solution, (role, source), &self.problem.folder, limits)
        };
        source.map(make).transpose()
    }

    /// Fails only when interrupted: all else is a verdict.
    pub fn judge_case(&self, case: &Case) -> Result<Outcome> {
        let loaded = match (case, &self.generator) {
            (Case::Files(name), _) => cases::read(&self.problem.folder, name).map_err(Fault::from),
            (Case::Game(seed), None) => Ok((format!("{seed}\n"), None)),
            (Case::Game(seed), Some(generator)) => {
                generator.generate(*seed, LARGEST_SIZE).map(|input| (input, None))
            }
        };
        interrupt::check()?;
        let (input, answer) = match loaded {
            Ok(loaded) => loaded,
            Err(fault) => return Ok(fault.into()),
        };
        let mut outcome = self.judge(input, answer.as_deref())?;
        // A game never has an answer, so its checker expects none.
        let lacks_answer = matches!(case, Case::Files(_)) && answer.is_none();
        if outcome.verdict == Verdict::Accepted && self.checker.is_some() && lacks_answer {
            outcome.notes.push(NO_ANSWER.to_owned());
        }
        self.follow_up(&case.name(), &mut outcome, answer.as_deref())?;
        Ok(outcome)
    }

    /// Fails only when interrupted.
    pub(super) fn judge(&self, input: String, answer: Option<&str>) -> Result<Outcome> {
        let mut outcome = Outcome { input, ..Outcome::default() };
        let trial = Trial::new(self, &outcome.input, answer).map_err(Fault::from);
        let ruling = trial.and_then(|trial| trial.judge(&mut outcome));
        interrupt::check()?;
        match ruling {
            Ok(Approval { score, comment }) => {
                outcome.verdict = Verdict::Accepted;
                (outcome.score, outcome.message) = (score, comment);
            }
            Err(Fault { verdict, message }) => {
                (outcome.verdict, outcome.message) = (verdict, message);
            }
        }
        Ok(outcome)
    }

    /// Does what is only worth doing for an outcome that will be shown, as the case `name`.
    pub(super) fn follow_up(
        &self,
        name: &str,
        outcome: &mut Outcome,
        answer: Option<&str>,
    ) -> Result<()> {
        if let Some(dialogue) = &outcome.dialogue {
            let folder = self.builder.project.work_folder().join("transcripts");
            match transcript::save(dialogue, &folder.join(&self.solution.name), name) {
                Ok(path) => outcome.transcript = Some(path),
                Err(error) => outcome.notes.push(format!("the transcript is lost: {error:#}")),
            }
        }
        let place = outcome.message.strip_prefix("panicked at ");
        let at_home = format!("{}:", shown(&self.solution.source).display());
        if outcome.verdict == Verdict::RuntimeError
            && place.is_some_and(|place| !place.starts_with(&at_home))
            && let Some(caller) = self.caller_of_panic(&outcome.input, answer)
        {
            outcome.message = format!("{}\ncalled from {caller}", outcome.message);
        }
        Ok(interrupt::check()?)
    }

    /// For a panic inside std or a library, the solution's line that led to it. That takes a
    /// second build and run, as the judge's flags leave no line numbers for a backtrace.
    fn caller_of_panic(&self, input: &str, answer: Option<&str>) -> Option<Location> {
        let options = BuildOptions { line_tables: true, ..self.options };
        let program = self.builder.solution(self.solution, options).ok()?;
        let stderr = Trial::new(self, input, answer).ok()?.backtrace(&program).ok()?;
        let (_, backtrace) = stderr.split_once("stack backtrace:")?;
        let mut frames = places(backtrace, &program.map).map(|(_, _, place)| place);
        frames.find(|place| place.file == self.solution.source)
    }
}

fn limits(builder: &Builder, problem: &Problem, overrides: Overrides) -> Limits {
    let keys = &problem.keys;
    let memory =
        overrides.memory.or(keys.memory_limit.map(|it| it.0)).unwrap_or(Limits::DEFAULT_MEMORY);
    let wanted = match builder.compiler.judge().and_then(|judge| judge.stack) {
        Some(Stack::Bytes(bytes)) => bytes,
        // A stack that fills this is over the memory limit already.
        Some(Stack::Unlimited) | None => memory,
    };
    let stack = wanted.min(process::largest_stack());
    if stack < wanted.min(memory) {
        let (stack, wanted) = (show_size(stack), show_size(wanted));
        builder.warn(&format!("this system allows a stack of {stack} only, not {wanted}"));
    }
    Limits {
        time: overrides.time.or(keys.time_limit.map(|it| it.0)).unwrap_or(Limits::DEFAULT_TIME),
        memory,
        output: keys.output_limit.map_or(Limits::DEFAULT_OUTPUT, |it| it.0),
        stack,
    }
}
