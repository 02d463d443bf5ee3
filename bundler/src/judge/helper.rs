//! Checkers, interactors, generators and naive versions: the programs that help to judge.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use super::builder::Binary;
use super::cases::{CaseFolder, with_last_newline};
use super::limits::Limits;
use super::outcome::{Fault, Ruling, Verdict};
use super::run::{Finished, Invocation};
use super::testlib;
use crate::support::error::{Error, Result};
use crate::support::text;

/// The largest size that a generator is given.
pub const LARGEST_SIZE: u32 = 100;

#[derive(Clone, Copy, Debug)]
pub struct GeneratorArgs {
    pub seed: u64,
    pub size: u32,
}

#[derive(Debug)]
pub struct Helper {
    /// What messages call it, such as "checker".
    pub role: &'static str,
    pub executable: Executable,
    /// The folder of cases, where it runs.
    pub folder: PathBuf,
    pub limits: Limits,
}

#[derive(Debug)]
pub enum Executable {
    Built(Binary),
    /// A program that `problem.toml` names, and its first arguments.
    Found(PathBuf, Vec<String>),
}

impl Executable {
    /// Looks for `name` beside the cases, and then on the PATH.
    pub fn find(folder: &CaseFolder, name: &str, arguments: &[String]) -> Option<Self> {
        // Any word may name a file that the command reads, as `check.py` in `python3 check.py`.
        for word in arguments.iter().map(String::as_str).chain([name]) {
            folder.inputs.note_file(&folder.path.join(word), SystemTime::now());
        }
        folder.inputs.note_variables("PATH");
        let beside = Some(folder.path.join(name)).filter(|path| folder.inputs.is_file(path));
        let on_path = || which::which_in(name, std::env::var_os("PATH"), &folder.path).ok();
        Some(Self::Found(beside.or_else(on_path)?, arguments.to_vec()))
    }
}

impl Helper {
    pub fn invocation(&self, arguments: &[impl AsRef<OsStr>]) -> Invocation<'_> {
        let mut invocation = match &self.executable {
            Executable::Built(program) => program.invocation(&self.folder, self.limits),
            Executable::Found(program, first) => {
                let mut command = Command::new(program);
                command.args(first).current_dir(&self.folder);
                Invocation { command, limits: self.limits, map: None }
            }
        };
        invocation.command.args(arguments);
        invocation
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>], input: Option<&Path>) -> Result<Finished> {
        let run = self.invocation(arguments).run(input);
        run.map_err(|error| error.prefixed(&format!("the {} failed", self.role)))
    }

    /// As a checker, its ruling on the files INPUT, OUTPUT and ANSWER.
    pub fn check(&self, files: [&Path; 3]) -> Ruling {
        testlib::ruling(self.role, &self.run(&files, None)?)
    }

    /// As `check`, for an ANSWER that is a right output. A crash can have the status of a
    /// rejection, so a rejection stands exactly if the checker accepts the answer.
    pub fn cross_check(&self, [input, output, answer]: [&Path; 3]) -> Ruling {
        let ruling = testlib::trusted_ruling(self.role, &self.run(&[input, output, answer], None)?);
        if ruling.as_ref().is_err_and(|fault| fault.verdict == Verdict::WrongAnswer)
            && let Err(Fault { message, .. }) =
                testlib::ruling(self.role, &self.run(&[input, answer, answer], None)?)
        {
            let message = format!(
                "the checker does not accept the case's own answer, so one of them is at fault\n\
                 with the answer as the output, {message}"
            );
            return Err(Fault::new(Verdict::Fail, message));
        }
        ruling
    }

    /// As a generator or a naive version, what it printed in `run`, read as a case file would be.
    pub fn printed_text(&self, run: &Finished) -> Result<String, Fault> {
        if let Some(fault) = run.fault() {
            let stderr = if run.panic().is_some() { "" } else { &run.stderr };
            let message = format!("the {} {}\n{stderr}", self.role, fault.message);
            return Err(Fault::new(Verdict::Fail, message.trim_end()));
        }
        let unreadable =
            |it: Error| it.prefixed(&format!("cannot read the {}'s output", self.role));
        Ok(with_last_newline(text::decode(Path::new("<stdout>"), &run.stdout).map_err(unreadable)?))
    }
}
