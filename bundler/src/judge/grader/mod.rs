//! A compiled solution with all that judges it. It gives one input at a time an `Outcome`.
//!
//! ```text
//! let grader = Grader::new(&builder, &solution, problem)?;
//! let mut outcome = grader.judge(CaseData { input, answer })?;
//! grader.add_details("sample-1", &mut outcome)?;    // only if it will be shown
//! ```

mod case_run;

use std::path::PathBuf;

use tempfile::TempDir;

use super::builder::{Binary, BuildOptions, Builder};
use super::cases::CaseData;
use super::helper::{Executable, GeneratorArgs, Helper};
use super::limits::Limits;
use super::locate::locations;
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::{HelperSource, Problem};
use super::units::show_size;
use super::{process, transcript};
use crate::bundle::{Compiler, Location};
use crate::project::Solution;
use crate::support::error::{Error, Kind, OrFail, Result};
use crate::support::interrupt;
use crate::support::paths::shown;
use case_run::CaseRun;

pub const NO_ANSWER: &str = "this case has no answer, so the checker's ANSWER was empty";

pub struct Grader<'a> {
    pub builder: &'a Builder<'a>,
    pub solution: &'a Solution,
    pub problem: Problem,
    pub limits: Limits,
    program: Binary,
    checker: Option<Helper>,
    interactor: Option<Helper>,
    /// Only after `build_generator`, since cases from files need none.
    generator: Option<Helper>,
}

impl<'a> Grader<'a> {
    /// Compiles the solution, the checker and the interactor.
    pub(super) fn new(
        builder: &'a Builder,
        solution: &'a Solution,
        problem: Problem,
    ) -> Result<Self, Fault> {
        let wanted = Limits::for_solution(&problem.toml, builder.compiler.judge());
        let stack = wanted.stack.min(process::largest_stack());
        if stack < wanted.stack.min(wanted.memory) {
            let (stack, wanted) = (show_size(stack), show_size(wanted.stack));
            let message = format!("this system allows a stack of {stack} only, not {wanted}");
            builder.warn(&Error::machine(message));
        }
        let (limits, overflow_checks) = (Limits { stack, ..wanted }, problem.toml.overflow_checks);
        let options = BuildOptions { stack, overflow_checks, line_tables: false };
        let program = builder.build(solution, &builder.compiler, options).map_err(|error| {
            let verdict =
                if blames_the_code(&error) { Verdict::CompileError } else { Verdict::Fail };
            Fault { verdict, ..error.into() }
        })?;
        let (checker, interactor, generator) = (None, None, None);
        let mut grader =
            Self { builder, solution, problem, limits, program, checker, interactor, generator };
        grader.checker = grader.build_helper("checker", grader.problem.checker.as_ref())?;
        grader.interactor =
            grader.build_helper("interactor", grader.problem.interactor.as_ref())?;
        Ok(grader)
    }

    pub(super) fn build_helper(
        &self,
        role: &'static str,
        source: Option<&HelperSource>,
    ) -> Result<Option<Helper>> {
        let Problem { folder, toml, .. } = &self.problem;
        let limits = self.limits.for_helpers(toml.helper_time_limit);
        let executable = match source {
            None => return Ok(None),
            Some(HelperSource::Rust(path)) => {
                // A helper is not submitted, so no judge's rules apply to it.
                let (helper, compiler) = (self.solution.helper(path), Compiler::new(None)?);
                let options = BuildOptions { stack: limits.stack, ..BuildOptions::default() };
                match self.builder.build(&helper, &compiler, options) {
                    Err(error) if blames_the_code(&error) => {
                        return Err(error.summed_up_as(format!("the {role} does not compile")));
                    }
                    program => Executable::Built(program?),
                }
            }
            Some(HelperSource::Command { program, arguments }) => {
                let missing =
                    format!("cannot find the {role} `{program}`, beside the cases or on the PATH");
                Executable::find(folder, program, arguments).ok_or(Error::input(missing))?
            }
        };
        Ok(Some(Helper { role, executable, folder: folder.path.clone(), limits }))
    }

    pub(super) fn build_generator(&mut self) -> Result<()> {
        self.generator = self.build_helper("generator", self.problem.generator.as_ref())?;
        Ok(())
    }

    /// The generator's input. With no generator, the input is the seed, for an interactor to read.
    pub(super) fn generate(&self, args: GeneratorArgs) -> Result<String, Fault> {
        let Some(generator) = &self.generator else { return Ok(format!("{}\n", args.seed)) };
        generator
            .printed_text(&generator.run(&[args.seed.to_string(), args.size.to_string()], None)?)
    }

    /// Fails only when cancelled: all else is a verdict.
    pub(super) fn judge(&self, case: CaseData) -> Result<Outcome> {
        let mut evidence = Outcome::default();
        let run = CaseRun::new(self, &case).map_err(Fault::from);
        let ruling = run.and_then(|run| run.judge(&mut evidence));
        Outcome { case, ..evidence }.conclude(ruling)
    }

    /// Adds what is too slow to get for every run of a stress test: the transcript's file, under
    /// the case's `name`, and the caller of a panic.
    pub(super) fn add_details(&self, name: &str, outcome: &mut Outcome) -> Result<()> {
        if let Some(text) = &outcome.transcript {
            let folder = self.builder.project.work_folder().join("transcripts");
            match transcript::save(text, &folder.join(&self.solution.name), name) {
                Ok(path) => outcome.transcript_file = Some(path),
                Err(error) => {
                    outcome.notes.push(format!("the transcript is lost: {}", error.message));
                }
            }
        }
        if outcome.verdict == Verdict::RuntimeError
            && outcome.panicked_elsewhere
            && let Some(caller) = self.caller_of_panic(&outcome.case)
        {
            outcome.message = format!("{}\ncalled from {caller}", outcome.message);
        }
        interrupt::check()
    }

    /// For a panic inside std or a library, the solution's line that led to it. That takes a
    /// second build and run, as the judge's flags leave no line numbers for a backtrace.
    fn caller_of_panic(&self, case: &CaseData) -> Option<Location> {
        let (stack, overflow_checks) = (self.limits.stack, self.problem.toml.overflow_checks);
        let options = BuildOptions { stack, overflow_checks, line_tables: true };
        let program = self.builder.build(self.solution, &self.builder.compiler, options).ok()?;
        let stderr = CaseRun::new(self, case).ok()?.backtrace(&program).ok()?;
        let (_, backtrace) = stderr.split_once("stack backtrace:")?;
        locations(backtrace, &program.map).find(|frame| frame.file == self.solution.source)
    }
}

/// Whether a failure to build is the fault of the code, and not of a setting or the machine.
fn blames_the_code(error: &Error) -> bool {
    matches!(error.kind, Kind::Compile | Kind::Refusal | Kind::Difference)
}

/// Writes a file for a program to read, and gives its path.
pub fn write_temp(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
    let path = folder.path().join(name);
    std::fs::write(&path, contents).or_fail(format!("cannot write {}", shown(&path).display()))?;
    Ok(path)
}
