//! Checkers, interactors, generators and naive versions: the programs that help to judge.

mod imports;
mod source;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::builder::{Binary, Builder, blames_the_code};
use super::cases::{CaseFolder, with_last_newline};
use super::limits::Limits;
use super::outcome::{Fault, Verdict};
use super::run::{Finished, Invocation};
use crate::project::Solution;
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::text;
use imports::DataFiles;
pub use source::{HelperSource, Role};
use source::{Language, Program};

/// The largest size that a generator is given.
pub const LARGEST_SIZE: u32 = 100;

/// The names that Python goes by. On Windows, `python3` only opens the store.
const PYTHONS: [&str; 2] = if cfg!(windows) { ["py", "python"] } else { ["python3", "python"] };

#[derive(Clone, Copy, Debug)]
pub struct GeneratorArgs {
    pub seed: u64,
    pub size: u32,
}

#[derive(Debug)]
pub struct Helper {
    pub role: Role,
    executable: Executable,
    /// These come before the ones that cpkit gives it.
    arguments: Vec<String>,
    last_arguments: Vec<String>,
    /// The folder of cases, where it runs.
    folder: PathBuf,
    pub limits: Limits,
    _data: DataFiles,
}

#[derive(Debug)]
enum Executable {
    Built(Binary),
    Found(PathBuf),
}

impl Helper {
    /// Compiles `source`, or finds what runs it. A Rust file has the dependencies of `solution`.
    pub fn build(
        builder: &Builder,
        solution: &Solution,
        folder: &CaseFolder,
        (role, source): (Role, &HelperSource),
        limits: Limits,
    ) -> Result<Self> {
        let mut arguments = source.arguments.clone();
        let built = |binary: Result<Binary>| match binary {
            Err(error) if blames_the_code(&error) => {
                Err(error.summed_up_as(format!("the {role} does not compile")))
            }
            binary => binary.map(Executable::Built),
        };
        let executable = match &source.program {
            Program::Source(path, Language::Rust) => {
                built(builder.rust_helper(&solution.helper(path), limits.stack))?
            }
            Program::Source(path, Language::Cpp) => built(builder.cpp_helper(path, &folder.path))?,
            Program::Source(path, Language::Python) if runs_by_itself(path) => {
                Executable::Found(path.clone())
            }
            Program::Source(path, Language::Python) => {
                let missing = format!("the {role} is in Python, and no `python3` is on the PATH");
                let python = PYTHONS.iter().find_map(|name| on_path(folder, name));
                arguments.insert(0, path.display().to_string());
                Executable::Found(python.ok_or(Error::input(missing))?)
            }
            Program::Command(name) => {
                let missing =
                    format!("cannot find the {role} `{name}`, beside the cases or on the PATH");
                let beside = Some(folder.path.join(name)).filter(|it| folder.inputs.is_file(it));
                let path = beside.or_else(|| on_path(folder, name));
                Executable::Found(path.ok_or(Error::input(missing))?)
            }
        };
        // A program that is elsewhere on the PATH, such as Python, is none of the user's files.
        let own = match &source.program {
            Program::Source(path, _) => path.clone(),
            Program::Command(name) => folder.path.join(name),
        };
        let data = imports::follow(folder, &own, &arguments);
        let last_arguments = source.last_arguments.clone();
        Ok(Self {
            role,
            executable,
            arguments,
            last_arguments,
            folder: folder.path.clone(),
            limits,
            _data: data,
        })
    }

    pub fn invocation(&self, arguments: &[impl AsRef<OsStr>]) -> Invocation<'_> {
        let mut invocation = match &self.executable {
            Executable::Built(program) => program.invocation(&self.folder, self.limits),
            Executable::Found(path) => {
                let mut command = Command::new(path);
                // Python would leave a `__pycache__` among the cases, and trust it for a second.
                command.current_dir(&self.folder).env("PYTHONDONTWRITEBYTECODE", "1");
                Invocation { command, limits: self.limits, places: None }
            }
        };
        invocation.command.args(&self.arguments).args(arguments).args(&self.last_arguments);
        invocation
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>], input: Option<&Path>) -> Result<Finished> {
        let run = self.invocation(arguments).run(input);
        run.map_err(|error| error.prefixed(&format!("the {} failed", self.role)))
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

/// The input that `generator` makes. With none, the input is the seed, for an interactor to read.
pub fn generate(generator: Option<&Helper>, args: GeneratorArgs) -> Result<String, Fault> {
    let Some(generator) = generator else { return Ok(format!("{}\n", args.seed)) };
    generator.printed_text(&generator.run(&[args.seed.to_string(), args.size.to_string()], None)?)
}

fn on_path(folder: &CaseFolder, name: &str) -> Option<PathBuf> {
    which::which_in(name, folder.inputs.variable("PATH"), &folder.path).ok()
}

/// Whether `script` is executable, and its first line names an interpreter, such as `pypy3`.
fn runs_by_itself(script: &Path) -> bool {
    let start = Inputs::default().read_at_most(script, 256).unwrap_or_default();
    let has_interpreter = start.starts_with(b"#!") && !start.contains(&b'\r');
    cfg!(unix) && has_interpreter && which::which(script).is_ok()
}
