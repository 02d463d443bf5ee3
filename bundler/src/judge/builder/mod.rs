//! Bundles and compiles the programs that a run needs: the solution and its helpers.

mod cpp;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::limits::Limits;
use super::locate::Places;
use super::problem_toml::ProblemToml;
use super::process::{self, Process, Streams};
use super::run::{Invocation, TICK};
use super::units::show_size;
use crate::bundle::{Bundle, Check, Compiler, Options, Style, bundle};
use crate::project::settings::Profile;
use crate::project::toolchain::Rustc;
use crate::project::{DebugBuild, Graph, Project, Solution};
use crate::support::cache::CachedFile;
use crate::support::error::{Error, Kind, Note, OrFail, Place, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;

/// How many times the time limit any build but the bundle may take.
pub const DEBUG_SLOWDOWN: u32 = 5;
/// Tells the library where `show!` writes: to this file, or with `-` to standard error.
pub const FRAMES_VARIABLE: &str = "CPKIT_FRAMES";
/// Switches `show!` off in the solution alone, so that it needs no other build of the libraries.
const NO_FRAMES: &str = "--cfg=cpkit_no_frames";
/// The file beside a cached program that has what rustc said as it compiled it.
const MESSAGES: &str = "messages.json";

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

/// What a solution is run as.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Build {
    /// Its bundle, compiled as the judge compiles it.
    Bundle,
    /// Its own sources, compiled quickly and with every check on.
    Debug,
    /// Its own sources, optimised. Unlike the bundle, they can record frames.
    Optimised,
}

pub struct Builder<'a> {
    pub project: &'a Project,
    pub compiler: Compiler,
    pub build: Build,
    /// Whether the solution's `show!` is to be the one that records. A bundle's never is.
    pub has_frames: bool,
    pub(super) notify: fn(Event),
}

/// How to compile a bundle, beyond the judge's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuildOptions {
    pub stack: u64,
    pub overflow_checks: bool,
    pub line_tables: bool,
}

#[derive(Debug)]
pub struct Binary {
    executable: Executable,
    pub(super) places: Option<Places>,
    /// The compiler's.
    warnings: Vec<Error>,
}

#[derive(Debug)]
enum Executable {
    Cached(CachedFile),
    /// One that keeps its place, beside what makes its next build quick.
    Incremental(PathBuf),
}

impl Binary {
    pub fn path(&self) -> &Path {
        match &self.executable {
            Executable::Cached(file) => file.path(),
            Executable::Incremental(path) => path,
        }
    }

    /// The command that runs it, in which threads get the stacks that they get on a judge.
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(self.path());
        command.env_remove("RUST_MIN_STACK").env_remove(FRAMES_VARIABLE);
        command
    }

    pub(super) fn invocation(&self, folder: &Path, limits: Limits) -> Invocation<'_> {
        let mut command = self.command();
        command.current_dir(folder).env_remove("RUST_BACKTRACE");
        Invocation { command, limits, places: self.places.as_ref() }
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
    pub fn new(
        project: &'a Project,
        judge: Option<Profile>,
        build: Build,
        notify: fn(Event),
    ) -> Result<Self> {
        Ok(Self { project, compiler: Compiler::new(judge)?, build, has_frames: false, notify })
    }

    /// Passes on a warning, unless this run has given it before, as for another solution.
    pub(super) fn warn(&self, warning: &Error) {
        if self.project.is_first_time(warning) {
            (self.notify)(Event::Warning(warning));
        }
    }

    /// Compiles `solution` for the problem of `toml`, and passes on its warnings. Gives the program
    /// with the limits to run it under.
    pub fn solution(&self, solution: &Solution, toml: &ProblemToml) -> Result<(Binary, Limits)> {
        let wanted = Limits::for_solution(toml, self.compiler.judge());
        let stack = wanted.stack.min(process::largest_stack());
        if stack < wanted.stack.min(wanted.memory) {
            let (stack, wanted) = (show_size(stack), show_size(wanted.stack));
            let message = format!("this system allows a stack of {stack} only, not {wanted}");
            self.warn(&Error::machine(message));
        }
        let options = BuildOptions::of(toml, stack);
        let (binary, time) = match self.build {
            Build::Bundle => (self.bundled(solution, &self.compiler, options)?, wanted.time),
            _ => (self.unbundled(solution, options)?, wanted.time * DEBUG_SLOWDOWN),
        };
        binary.warnings.iter().for_each(|warning| self.warn(warning));
        Ok((binary, Limits { time, stack, ..wanted }))
    }

    /// A helper is not submitted, so no judge's rules apply to it.
    pub(super) fn rust_helper(&self, helper: &Solution, stack: u64) -> Result<Binary> {
        self.bundled(
            helper,
            &Compiler::new(None)?,
            BuildOptions { stack, ..BuildOptions::default() },
        )
    }

    /// Compiling serves as the bundle's check, so the second call of `compile` finds it cached.
    pub(super) fn bundled(
        &self,
        source: &Solution,
        compiler: &Compiler,
        options: BuildOptions,
    ) -> Result<Binary> {
        let (Project { cache, inputs, .. }, flags) = (self.project, &options.flags());
        let name = program_name();
        let compile = |bundle: &Bundle| {
            let key = ("program", compiler.key(bundle), flags);
            cache.get_or_make_file(&key, &name, inputs, |inputs, folder| {
                let mut rustc = compiler.command(bundle, folder, cache, inputs)?;
                let Output { status, stderr, .. } =
                    self.run_compiler(&source.name, rustc.args(flags).args(["-o", &name]))?;
                if !status.success() {
                    return Err(compiler.failure(bundle, &stderr, inputs));
                }
                fs::write(folder.join(MESSAGES), stderr).or_fail("cannot write to the cache")
            })
        };
        let check = Check { flags, run: &|bundle| compile(bundle).map(drop) };
        let options = Options { style: Style::Readable, shake: true, prove: false };
        let bundle = bundle(self.project, source, compiler, options, Some(check))?;
        bundle.warnings.iter().for_each(|warning| self.warn(warning));
        let executable = compile(&bundle)?;
        let messages = fs::read_to_string(executable.path().with_file_name(MESSAGES));
        let warnings = Compiler::warnings(&bundle, &messages.unwrap_or_default(), inputs);
        let places = Some(Places::Bundle(bundle.map));
        Ok(Binary { executable: Executable::Cached(executable), places, warnings })
    }

    fn unbundled(&self, solution: &Solution, options: BuildOptions) -> Result<Binary> {
        let (Project { cache, inputs, .. }, judge) = (self.project, self.compiler.judge());
        let graph = Graph::of_solution(self.project, solution, judge)?;
        let (build, mut flags) = if self.build == Build::Debug {
            let flags = Vec::from_iter(process::stack_link_flag(options.stack));
            (DebugBuild::new(&graph, cache, judge), flags)
        } else {
            let flags = BuildOptions { line_tables: true, ..options }.flags();
            (DebugBuild::optimised(&graph, cache, judge), flags)
        };
        flags.extend((!self.has_frames).then(|| NO_FRAMES.to_owned()));
        let run = |rustc: &mut Command| self.run_compiler(&solution.name, rustc);
        let (path, warnings) = build.program(&flags, run, inputs).map_err(with_help_on_frames)?;
        let name = build.source_name().display().to_string();
        let places = Some(Places::Source { name, file: solution.source.clone() });
        Ok(Binary { executable: Executable::Incremental(path), places, warnings })
    }

    /// Compiles `what` so that Ctrl-C ends the compiler and the linker, and leaves none of their files.
    fn run_compiler(&self, what: &str, command: &mut Command) -> Result<Output> {
        (self.notify)(Event::Compiling(what));
        let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
        let (name, folder) = (program.display().to_string(), self.project.cache.temp_folder()?);
        let log = folder.path().join("log");
        let stderr = File::create(&log).or_fail("cannot write a temporary file")?.into();
        let streams = Streams { stdin: Stdio::null(), stdout: Stdio::null(), stderr };
        command.env("TMPDIR", folder.path());
        let compiler = Process::spawn(command, streams, None);
        let mut compiler = compiler.or_fail(format!("cannot run {name}"))?;
        let status = loop {
            interrupt::check()?;
            if let Some(exit) = compiler.wait(TICK).or_fail("lost track of the compiler")? {
                break exit.status;
            }
        };
        (self.notify)(Event::Compiled);
        if let Some(how) = process::crash(status) {
            return Err(Error::machine(format!("{name} was {how}")));
        }
        let stderr = fs::read(&log).or_fail("cannot read the compiler's errors")?;
        Ok(Output { status, stdout: Vec::new(), stderr })
    }
}

/// Whether a failure to build is the fault of the code, and not of a setting or the machine.
pub fn blames_the_code(error: &Error) -> bool {
    matches!(error.kind, Kind::Compile | Kind::Refusal | Kind::Difference)
}

/// rustc's errors about what `show!` was given name the recorder's traits, which no user knows.
fn with_help_on_frames(error: Error) -> Error {
    let is_in_recorder =
        |place: &Place| place.file.parent().is_some_and(|it| it.ends_with("src/frames"));
    let names_recorder = |cause: &Error| {
        cause.message.contains("frames::")
            || cause.places.iter().any(is_in_recorder)
            || cause.notes.iter().any(|note| {
                let (Note::Fact(_, places) | Note::Help(_, places)) = note else { return false };
                places.iter().any(is_in_recorder)
            })
    };
    if !error.causes.iter().any(names_recorder) {
        return error;
    }
    error.help("`show!` takes `mark`, `path` and `name`, and needs types that are known by its line, so write them out; `cpkit run --no-frames` leaves it out")
}

fn program_name() -> String {
    format!("main{}", std::env::consts::EXE_SUFFIX)
}

impl BuildOptions {
    pub fn of(toml: &ProblemToml, stack: u64) -> Self {
        Self { stack, overflow_checks: toml.overflow_checks == Some(true), line_tables: false }
    }

    fn flags(self) -> Vec<String> {
        let mut flags = Vec::from_iter(process::stack_link_flag(self.stack));
        if self.overflow_checks {
            flags.extend(["-Coverflow-checks=on".to_owned(), "-Cdebug-assertions=on".to_owned()]);
        }
        if self.line_tables {
            flags.push("-Cdebuginfo=1".to_owned());
        } else if cfg!(target_os = "linux") {
            // The code is the same, and the linker need not copy std's debug information.
            flags.push("-Cstrip=debuginfo".to_owned());
        }
        flags
    }
}
