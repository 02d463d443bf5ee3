//! Checkers, interactors, generators and naive versions.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use super::builder::{BuildOptions, Builder, Program};
use super::diagnose::locate;
use super::limits::Limits;
use super::outcome::{Fault, Verdict};
use super::problem::Source;
use super::run::{Ended, run};
use super::testlib::{self, Approval};
use crate::project::Solution;
use crate::support::old_text as text;

/// The largest size that a generator is given.
pub const LARGEST_SIZE: u32 = 100;

#[derive(Debug)]
pub struct Helper {
    pub limits: Limits,
    role: &'static str,
    /// The folder of cases, where it runs.
    folder: PathBuf,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Rust(Box<Program>),
    Command(PathBuf, Vec<String>),
}

impl Helper {
    pub fn new(
        builder: &Builder,
        solution: &Solution,
        (role, source): (&'static str, &Source),
        folder: &Path,
        limits: Limits,
    ) -> Result<Self, Fault> {
        let kind = match source {
            Source::Rust(path) => {
                let options = BuildOptions { stack: limits.stack, ..BuildOptions::default() };
                let program = builder.helper(&solution.helper(path), options).map_err(|fault| {
                    Fault::new(Verdict::Fail, format!("the {role} does not compile\n{fault}"))
                })?;
                Kind::Rust(Box::new(program))
            }
            Source::Command(words) => {
                let (name, arguments) = words.split_first().context("the command is empty")?;
                let beside = Some(folder.join(name)).filter(|path| path.is_file());
                let on_path = || which::which_in(name, std::env::var_os("PATH"), folder).ok();
                let program = beside.or_else(on_path).with_context(|| {
                    format!("cannot find the {role} `{name}`, beside the cases or on the PATH")
                })?;
                Kind::Command(program, arguments.to_vec())
            }
        };
        Ok(Self { limits, role, folder: folder.to_owned(), kind })
    }

    pub fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = match &self.kind {
            Kind::Rust(program) => program.command(&self.folder),
            Kind::Command(program, first) => {
                let mut command = Command::new(program);
                command.args(first).current_dir(&self.folder);
                command
            }
        };
        command.args(arguments);
        command
    }

    /// Puts the helper's own files and lines in what it wrote to standard error.
    pub fn locate(&self, ended: &mut Ended) {
        if let Kind::Rust(program) = &self.kind {
            ended.stderr = locate(&ended.stderr, &program.map);
        }
    }

    pub fn run(
        &self,
        arguments: &[impl AsRef<OsStr>],
        input: Option<&Path>,
    ) -> Result<(Ended, Vec<u8>), Fault> {
        let (mut ended, output) = run(&self.command(arguments), input, self.limits)
            .with_context(|| format!("the {} failed", self.role))?;
        self.locate(&mut ended);
        Ok((ended, output))
    }

    /// As a checker, its ruling on the files INPUT, OUTPUT and ANSWER.
    pub fn check(&self, files: [&Path; 3]) -> Result<Approval, Fault> {
        let (ended, printed) = self.run(&files, None)?;
        testlib::ruling(self.role, &ended, &printed)
    }

    /// As `check`, for an ANSWER that is a right output. A crash can have the status of a
    /// rejection, so a rejection stands exactly if the checker accepts the answer.
    pub fn cross_check(&self, [input, output, answer]: [&Path; 3]) -> Result<Approval, Fault> {
        let (ended, printed) = self.run(&[input, output, answer], None)?;
        let ruling = testlib::trusted_ruling(self.role, &ended, &printed);
        if ruling.as_ref().is_err_and(|fault| fault.verdict == Verdict::WrongAnswer)
            && let Err(Fault { message, .. }) = self.check([input, answer, answer])
        {
            let message = format!(
                "the checker does not accept the case's own answer, so one of them is at fault\n\
                 with the answer as the output, {message}"
            );
            return Err(Fault::new(Verdict::Fail, message));
        }
        ruling
    }

    /// As a generator, the input for `seed` and `size`.
    pub fn generate(&self, seed: u64, size: u32) -> Result<String, Fault> {
        let (ended, output) = self.run(&[seed.to_string(), size.to_string()], None)?;
        self.product(&ended, &output)
    }

    /// What it printed, as a case file would be read, if it ended well.
    pub fn product(&self, ended: &Ended, output: &[u8]) -> Result<String, Fault> {
        if let Some(fault) = ended.fault() {
            let stderr = if ended.panic().is_some() { "" } else { &ended.stderr };
            let message = format!("the {} {}\n{stderr}", self.role, fault.message);
            return Err(Fault::new(Verdict::Fail, message.trim_end()));
        }
        let text = text::decode(output)
            .with_context(|| format!("cannot read the {}'s output", self.role))?;
        Ok(super::cases::with_last_newline(text))
    }
}
