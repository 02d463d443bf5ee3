//! The flags and the terminal handling that `test` and `stress` share.

use std::collections::HashSet;
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};

use super::report;
use crate::cli::terminal;
use crate::judge::builder::{Builder, Notice};
use crate::judge::limits::{MB, Megabytes, Seconds};
use crate::judge::outcome::{Outcome, Verdict};
use crate::judge::problem::folder_of;
use crate::judge::referee::Overrides;
use crate::project::toolchain::Rustc;
use crate::project::{Project, Solution};
use crate::support::inputs::Inputs;
use crate::support::interrupt;

#[derive(clap::Args)]
pub struct Shared {
    /// The folder with the NAME.in and NAME.out files [default: tests/cases/SOLUTION]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub cases: Option<PathBuf>,

    /// The CPU time of each run [default: from problem.toml, or 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,

    /// The peak memory of each run [default: from problem.toml, or 256]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,

    /// The judge whose compiler flags and stack to use [default: from cpkit.toml]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Compile the solution with overflow checks and debug assertions
    #[arg(long)]
    overflow_checks: bool,
}

impl Shared {
    pub fn folder(&self, project: &Project, solution: &Solution) -> PathBuf {
        self.cases.clone().unwrap_or_else(|| folder_of(project, solution))
    }

    pub fn overrides(&self) -> Overrides {
        Overrides {
            time: self.time_limit.map(|it| it.0),
            memory: self.memory_limit.map(|it| it.0),
            overflow_checks: self.overflow_checks,
        }
    }

    /// The flags that were given, as words of a command line.
    pub fn flags(&self) -> Vec<String> {
        let valued = [
            ("--cases", self.cases.as_ref().map(|folder| folder.display().to_string())),
            ("--time-limit", self.time_limit.map(|it| it.0.as_secs_f64().to_string())),
            ("--memory-limit", self.memory_limit.map(|it| (it.0 / MB).to_string())),
            ("--judge", self.judge.clone()),
        ];
        let words = valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        words
            .flatten()
            .chain(self.overflow_checks.then(|| "--overflow-checks".to_owned()))
            .collect()
    }

    pub fn builder<'a>(
        &self,
        project: &'a Project,
        notify: &'a (dyn Fn(Notice) + Sync),
    ) -> Result<Builder<'a>> {
        let judge = project.settings()?.judge(self.judge.as_deref())?;
        let builder = Builder::new(project, judge, notify)?;
        builder.compiler.version_note().inspect(|note| terminal::note(note));
        Ok(builder)
    }
}

/// Opens the project, and meanwhile asks rustc for its version, which takes about as long.
pub fn open_project(manifest: Option<&Path>, inputs: &Inputs) -> Result<Project> {
    std::thread::scope(|scope| {
        // If this fails, so does the next use of rustc, and that says why.
        scope.spawn(|| Rustc::local().is_ok());
        Ok(Project::open(manifest, inputs)?)
    })
}

/// Nobody reads standard output any more.
#[derive(Debug)]
struct ClosedPipe;

impl std::fmt::Display for ClosedPipe {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("standard output is closed")
    }
}

/// Runs `work`, which says whether all passed, so that Ctrl-C and a closed pipe end it quietly.
pub fn interruptible(work: impl FnOnce() -> Result<bool>) -> Result<ExitCode> {
    interrupt::catch()?;
    match work() {
        _ if interrupt::requested() => Ok(interrupt::EXIT_STATUS.into()),
        Ok(true) => Ok(ExitCode::SUCCESS),
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(ExitCode::FAILURE),
    }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.is::<ClosedPipe>()
}

pub fn clear_screen() {
    if std::io::stdout().is_terminal() {
        // What goes wrong here is reported by the next line that is printed.
        let _ =
            write!(anstream::stdout(), "\x1b[2J\x1b[H").and_then(|()| std::io::stdout().flush());
    }
}

/// The report on standard output, and under it, on a terminal, a line that says what is going on.
pub struct Display {
    status: Mutex<Option<ProgressBar>>,
    warned: Mutex<HashSet<String>>,
}

impl Display {
    pub fn new() -> Self {
        Self { status: Mutex::default(), warned: Mutex::default() }
    }

    pub fn status(&self, text: &str) {
        if !std::io::stderr().is_terminal() {
            return;
        }
        let mut status = self.status.lock().unwrap();
        let bar = status.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}");
            let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        bar.set_message(text.to_owned());
    }

    fn clear_status(&self) {
        self.status.lock().unwrap().take().inspect(ProgressBar::finish_and_clear);
    }

    pub fn print(&self, text: &str) -> Result<()> {
        self.clear_status();
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(anyhow!(ClosedPipe)),
            outcome => outcome.context("cannot write to standard output"),
        }
    }

    pub fn error(&self, message: &str) {
        self.clear_status();
        terminal::error(&anyhow!("{message}"));
    }

    pub fn warning(&self, text: &str) {
        if self.warned.lock().unwrap().insert(text.to_owned()) {
            self.clear_status();
            terminal::warning(text);
        }
    }

    /// Reports what befell `solution` as a whole. Errors go where a compiler's do.
    pub fn whole(&self, solution: &str, outcome: &Outcome) -> Result<()> {
        self.print(&report::whole(solution, outcome))?;
        match outcome.verdict {
            Verdict::CompileError if outcome.message.starts_with("error") => {
                terminal::message(&outcome.message);
            }
            Verdict::CompileError | Verdict::Fail => self.error(&outcome.message),
            _ => {}
        }
        Ok(())
    }

    /// Shows what a builder has to say.
    pub fn listener(&self) -> impl Fn(Notice) {
        |notice| match notice {
            Notice::Compiling(name) => self.status(&format!("compiling {name}")),
            Notice::Compiled => self.clear_status(),
            Notice::Warning(warning) => self.warning(&warning.to_string()),
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.clear_status();
    }
}
