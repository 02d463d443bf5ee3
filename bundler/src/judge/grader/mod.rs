//! A compiled solution with all that judges it. It gives one input at a time an `Outcome`.
//!
//! ```text
//! let grader = Grader::new(&builder, &solution, problem)?;
//! let mut outcome = grader.judge(CaseData { input, answer })?;
//! grader.add_details("sample-1", &mut outcome)?;    // only if it will be shown
//! ```

mod case_run;

use std::path::PathBuf;
use std::sync::OnceLock;

use super::builder::{Binary, Build, BuildOptions, Builder, blames_the_code};
use super::cases::CaseData;
use super::checker::Checker;
use super::helper::{Helper, Role};
use super::limits::Limits;
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::Problem;
use super::problem_toml::Convention;
use super::saved::Saved;
use super::units::show_time;
use crate::bundle::Location;
use crate::project::Solution;
use crate::support::error::Result;
use crate::support::interrupt;
use case_run::CaseRun;

pub const NO_ANSWER: &str = "this case has no answer, so the checker's ANSWER was empty";

/// A run that takes this share of its time limit is near it.
const NEAR_LIMIT: f64 = 0.8;
/// No report cuts a text of this many bytes or fewer.
const NEVER_CUT: usize = 30;
/// Of an output that was over its limit, only this many bytes are worth a file.
const START_OF_FLOOD: usize = 1 << 20;

pub struct Grader<'a> {
    pub builder: &'a Builder<'a>,
    pub solution: &'a Solution,
    pub problem: Problem,
    pub limits: Limits,
    program: Binary,
    checker: Option<Checker<'a>>,
    interactor: Option<Helper>,
    /// The interactor's, once it is known.
    convention: OnceLock<Convention>,
    /// The file to which the solution's `show!` writes, if its frames are wanted.
    pub(super) frames: Option<PathBuf>,
}

impl<'a> Grader<'a> {
    /// Compiles the solution, the checker and the interactor.
    pub(super) fn new(
        builder: &'a Builder,
        solution: &'a Solution,
        problem: Problem,
    ) -> Result<Self, Fault> {
        problem.warnings.iter().for_each(|warning| builder.warn(warning));
        let (program, limits) = builder.solution(solution, &problem.toml).map_err(|error| {
            let verdict =
                if blames_the_code(&error) { Verdict::CompileError } else { Verdict::Fail };
            Fault { verdict, ..error.into() }
        })?;
        let stated = problem.toml.convention;
        let checker = problem.helper(builder, solution, Role::Checker)?;
        let checker = checker.map(|helper| Checker::new(helper, &problem, &builder.project.cache));
        let interactor = problem.helper(builder, solution, Role::Interactor)?;
        let convention = stated.map_or_else(OnceLock::new, OnceLock::from);
        let frames = None;
        Ok(Self {
            builder,
            solution,
            problem,
            limits,
            program,
            checker,
            interactor,
            convention,
            frames,
        })
    }

    /// Builds another of the problem's helpers, if it has that one.
    pub(super) fn helper(&self, role: Role) -> Result<Option<Helper>> {
        self.problem.helper(self.builder, self.solution, role)
    }

    /// Whether the checker is one that reads the answer.
    pub(super) fn checks_with_answer(&self) -> bool {
        self.checker.as_ref().is_some_and(Checker::reads_answer)
    }

    /// Fails only when cancelled: all else is a verdict.
    pub(super) fn judge(&self, case: CaseData) -> Result<Outcome> {
        let mut evidence = Outcome::default();
        let run = CaseRun::new(self, &case).map_err(Fault::from);
        let ruling = run.and_then(|run| run.judge(&mut evidence));
        let mut outcome = Outcome { case, ..evidence }.conclude(ruling)?;
        self.remark_on_limits(&mut outcome);
        Ok(outcome)
    }

    fn remark_on_limits(&self, outcome: &mut Outcome) {
        let Outcome { verdict, usage, score, .. } = *outcome;
        // A solution to a scored problem uses all of its time on purpose.
        let is_scored = verdict == Verdict::Accepted && score.is_some();
        outcome.is_near_limit = verdict == Verdict::TimeLimit
            || (!is_scored && usage.cpu.max(usage.wall) > self.limits.time.mul_f64(NEAR_LIMIT));
        if usage.wall > self.limits.time && verdict != Verdict::TimeLimit {
            let (wall, limit) = (show_time(usage.wall), show_time(self.limits.time));
            outcome.notes.push(format!(
                "its wall time of {wall} is over the limit of {limit}, and some judges go by that"
            ));
        }
        let is_too_large = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            || outcome.message.starts_with("overflowed its stack");
        if is_too_large && self.builder.build == Build::Debug {
            let note = "a debug build needs more time and stack; `--release` judges the bundle";
            outcome.notes.push(note.to_owned());
        }
    }

    /// Adds what is too slow to get for every run of a stress test: files with the whole of what
    /// was printed, under the case's `name`, and the caller of a panic.
    pub(super) fn add_details(&self, name: &str, outcome: &mut Outcome) -> Result<()> {
        let mut save = |kind: Saved, contents: Option<&[u8]>| {
            let path = kind.write(self.builder.project, self.solution, name, contents?);
            path.map_err(|error| outcome.notes.push(error.message)).ok()
        };
        let is_long = |text: &&[u8]| text.len() > NEVER_CUT;
        let output = match outcome.verdict {
            Verdict::Accepted => &[],
            Verdict::OutputLimit => &outcome.output[..outcome.output.len().min(START_OF_FLOOD)],
            _ => &outcome.output[..],
        };
        let stderr = outcome.long_stderr.as_ref().unwrap_or(&outcome.stderr).as_bytes();
        outcome.output_file = save(Saved::Output, Some(output).filter(is_long));
        outcome.stderr_file = save(Saved::Stderr, Some(stderr).filter(is_long));
        outcome.transcript_file =
            save(Saved::Transcript, outcome.transcript.as_deref().map(str::as_bytes));

        if outcome.verdict == Verdict::RuntimeError
            && outcome.panicked_elsewhere
            && let Some(caller) = self.caller_of_panic(&outcome.case)
        {
            outcome.message = format!("{}\ncalled from {caller}", outcome.message);
        }
        interrupt::check()
    }

    /// For a panic inside std or a library, the solution's line that led to it. That takes a second
    /// run, and for a bundle a second build, as the judge's flags leave no line numbers.
    fn caller_of_panic(&self, case: &CaseData) -> Option<Location> {
        let Self { builder, solution, problem, limits, .. } = self;
        let options =
            BuildOptions { line_tables: true, ..BuildOptions::of(&problem.toml, limits.stack) };
        let program = match builder.build {
            Build::Bundle => &builder.bundled(solution, &builder.compiler, options).ok()?,
            Build::Debug | Build::Optimised => &self.program,
        };
        let stderr = CaseRun::new(self, case).ok()?.backtrace(program).ok()?;
        let (_, backtrace) = stderr.split_once("stack backtrace:")?;
        program.places.as_ref()?.locations(backtrace).find(|frame| frame.file == solution.source)
    }
}
