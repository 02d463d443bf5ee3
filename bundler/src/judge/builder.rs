//! Bundles and compiles the programs that a run needs: the solution and its helpers.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use super::process::{self, Process, Streams};
use super::run::TICK;
use crate::bundle::{Bundle, Check, Compiler, Options, SourceMap, bundle};
use crate::project::settings::Profile;
use crate::project::{Project, Solution};
use crate::support::cache::CachedFile;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;

/// What a slow step is about to do, or has found, for the user to be told.
pub enum Notice<'a> {
    Compiling(&'a str),
    Compiled,
    Warning(&'a Error),
}

pub struct Builder<'a> {
    pub project: &'a Project,
    pub compiler: Compiler,
    notify: &'a (dyn Fn(Notice) + Sync),
}

/// How to compile, beyond the judge's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuildOptions {
    pub stack: u64,
    pub overflow_checks: bool,
    pub line_tables: bool,
}

#[derive(Debug)]
pub struct Program {
    pub map: SourceMap,
    executable: CachedFile,
}

impl Program {
    pub fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(self.executable.path());
        command.current_dir(folder).env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        command
    }
}

impl<'a> Builder<'a> {
    pub fn new(
        project: &'a Project,
        judge: Option<Profile>,
        notify: &'a (dyn Fn(Notice) + Sync),
    ) -> Result<Self> {
        Ok(Self { project, compiler: Compiler::new(judge)?, notify })
    }

    pub fn warn(&self, text: &str) {
        (self.notify)(Notice::Warning(&Error::input(text)));
    }

    pub fn solution(&self, solution: &Solution, options: BuildOptions) -> Result<Program> {
        self.build(solution, &self.compiler, &options.flags())
    }

    /// A helper is not submitted, so no judge's rules apply to it.
    pub fn helper(&self, helper: &Solution, options: BuildOptions) -> Result<Program> {
        self.build(helper, &Compiler::new(None)?, &options.flags())
    }

    /// Compiling serves as the bundle's check, so asking for the program afterwards finds it cached.
    fn build(&self, source: &Solution, compiler: &Compiler, flags: &[String]) -> Result<Program> {
        let name = format!("main{}", std::env::consts::EXE_SUFFIX);
        let compile = |bundle: &Bundle| {
            let (Project { cache, inputs, .. }, key) =
                (self.project, ("program", compiler.key(bundle), flags));
            cache.get_or_make_file(&key, &name, inputs, |inputs, folder| {
                (self.notify)(Notice::Compiling(&source.name));
                let mut rustc = compiler.command(bundle, folder, cache, inputs)?;
                let outcome = self.run_rustc(rustc.args(flags).args(["-o", &name]));
                (self.notify)(Notice::Compiled);
                outcome?.map_or(Ok(()), |stderr| Err(compiler.failure(bundle, &stderr, inputs)))
            })
        };
        let check = Check { flags, run: &|bundle| compile(bundle).map(drop) };
        let bundle = bundle(
            self.project,
            source,
            compiler,
            Options { minify: false, shake: true },
            Some(check),
        )?;
        bundle.warnings.iter().for_each(|warning| (self.notify)(Notice::Warning(warning)));
        Ok(Program { executable: compile(&bundle)?, map: bundle.map })
    }

    /// Runs rustc so that Ctrl-C ends it and the linker, and leaves none of their files. If it
    /// fails, gives what it wrote to standard error.
    fn run_rustc(&self, command: &mut Command) -> Result<Option<Vec<u8>>> {
        let folder = self.project.cache.temp_folder()?;
        let log = folder.path().join("log");
        let stderr = File::create(&log).or_fail("cannot write a temporary file")?.into();
        let streams = Streams { stdin: Stdio::null(), stdout: Stdio::null(), stderr };
        let mut rustc = Process::spawn(command.env("TMPDIR", folder.path()), streams, None)
            .or_fail("cannot run rustc")?;
        loop {
            interrupt::check()?;
            match rustc.wait(TICK).or_fail("lost track of rustc")? {
                Some(exit) if exit.status.success() => return Ok(None),
                Some(_) => {
                    return Inputs::default()
                        .read(&log)
                        .map(Some)
                        .or_fail("cannot read rustc's errors");
                }
                None => {}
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
