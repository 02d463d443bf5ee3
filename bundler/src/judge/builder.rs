//! Bundles and compiles the programs that a run needs: the solution and its helpers.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use super::limits::Limits;
use super::process::{self, Process, Streams};
use super::run::{Invocation, TICK};
use crate::bundle::{Bundle, Check, Compiler, Options, SourceMap, Style, bundle};
use crate::project::settings::Profile;
use crate::project::toolchain::Rustc;
use crate::project::{Project, Solution};
use crate::support::cache::CachedFile;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;

/// What the judge is doing, or has found, for the user to be told.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Compiling(&'a str),
    Compiled,
    Warning(&'a Error),
    /// A stress test is at this run, which counts from 1.
    Trying {
        run: u32,
        runs: u32,
        size: u32,
    },
    /// A stress test is looking for a failing input that is shorter than this.
    Shrinking {
        bytes: usize,
    },
}

pub struct Builder<'a> {
    pub project: &'a Project,
    pub compiler: Compiler,
    pub(super) notify: fn(Event),
}

/// How to compile, beyond the judge's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuildOptions {
    pub stack: u64,
    pub overflow_checks: bool,
    pub line_tables: bool,
}

#[derive(Debug)]
pub struct Binary {
    pub map: SourceMap,
    executable: CachedFile,
}

impl Binary {
    pub fn invocation(&self, folder: &Path, limits: Limits) -> Invocation<'_> {
        let mut command = Command::new(self.executable.path());
        command.current_dir(folder).env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        Invocation { command, limits, map: Some(&self.map) }
    }
}

/// Opens the project of the solution `wanted`, which may be a lone file. Meanwhile it asks rustc
/// for its version, which takes about as long.
pub fn open_project(
    wanted: Option<&str>,
    manifest: Option<&Path>,
    inputs: &Inputs,
) -> Result<Project> {
    std::thread::scope(|scope| {
        // If this fails, so does the next use of rustc, and that says why.
        scope.spawn(|| Rustc::local().is_ok());
        Project::open_for(wanted, manifest, inputs)
    })
}

impl<'a> Builder<'a> {
    pub fn new(project: &'a Project, judge: Option<Profile>, notify: fn(Event)) -> Result<Self> {
        Ok(Self { project, compiler: Compiler::new(judge)?, notify })
    }

    /// Passes on a warning, unless this run has given it before, as for another solution.
    pub(super) fn warn(&self, warning: &Error) {
        if self.project.is_first_time(warning) {
            (self.notify)(Event::Warning(warning));
        }
    }

    /// Compiling serves as the bundle's check, so the second call of `compile` finds it cached.
    pub(super) fn build(
        &self,
        source: &Solution,
        compiler: &Compiler,
        options: BuildOptions,
    ) -> Result<Binary> {
        let (Project { cache, inputs, .. }, flags) = (self.project, &options.flags());
        let name = format!("main{}", std::env::consts::EXE_SUFFIX);
        let compile = |bundle: &Bundle| {
            let key = ("program", compiler.key(bundle), flags);
            cache.get_or_make_file(&key, &name, inputs, |inputs, folder| {
                (self.notify)(Event::Compiling(&source.name));
                let mut rustc = compiler.command(bundle, folder, cache, inputs)?;
                let Output { status, stderr, .. } =
                    self.run_rustc(rustc.args(flags).args(["-o", &name]))?;
                (self.notify)(Event::Compiled);
                match process::crash(status) {
                    Some(how) => Err(Error::machine(format!("rustc was {how}"))),
                    None if status.success() => Ok(()),
                    None => Err(compiler.failure(bundle, &stderr, inputs)),
                }
            })
        };
        let check = Check { flags, run: &|bundle| compile(bundle).map(drop) };
        let options = Options { style: Style::Readable, shake: true, prove: false };
        let bundle = bundle(self.project, source, compiler, options, Some(check))?;
        bundle.warnings.iter().for_each(|warning| self.warn(warning));
        Ok(Binary { executable: compile(&bundle)?, map: bundle.map })
    }

    /// Runs rustc so that Ctrl-C ends it and the linker, and leaves none of their files.
    fn run_rustc(&self, command: &mut Command) -> Result<Output> {
        let folder = self.project.cache.temp_folder()?;
        let log = folder.path().join("log");
        let stderr = File::create(&log).or_fail("cannot write a temporary file")?.into();
        let streams = Streams { stdin: Stdio::null(), stdout: Stdio::null(), stderr };
        command.env("TMPDIR", folder.path());
        let mut rustc = Process::spawn(command, streams, None).or_fail("cannot run rustc")?;
        loop {
            interrupt::check()?;
            if let Some(exit) = rustc.wait(TICK).or_fail("lost track of rustc")? {
                let stderr = fs::read(&log).or_fail("cannot read rustc's errors")?;
                return Ok(Output { status: exit.status, stdout: Vec::new(), stderr });
            }
        }
    }
}

impl BuildOptions {
    fn flags(self) -> Vec<String> {
        let mut flags = Vec::from_iter(process::stack_link_flag(self.stack));
        if self.overflow_checks {
            flags.extend(["-Coverflow-checks=on".to_owned(), "-Cdebug-assertions=on".to_owned()]);
        }
        flags.extend(self.line_tables.then(|| "-Cdebuginfo=1".to_owned()));
        flags
    }
}
