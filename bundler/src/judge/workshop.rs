//! Bundles and compiles programs, and keeps them so that nothing is compiled twice.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};

use super::outcome::{Fault, Verdict};
use super::run::TICK;
use crate::bundle::rustc::diagnostics::BUNDLE_FILE;
use crate::bundle::rustc::{Compiler, explain};
use crate::bundle::{Bundle, Options, bundle};
use crate::judge::process::{self, Process, Streams};
use crate::project::settings::Profile;
use crate::project::{Project, Solution};
use crate::support::interrupt;
use crate::support::scratch::{Scratch, outdated};

/// Programs beyond this many are removed, once they have not been run for `UNUSED`.
const KEPT: usize = 64;
const UNUSED: Duration = Duration::from_mins(20);

/// What a slow step is about to do, or has found, for the user to be told.
pub enum Notice<'a> {
    Compiling(&'a str),
    Compiled,
    Warning(&'a str),
}

pub struct Workshop<'a> {
    pub project: &'a Project,
    pub compiler: Compiler,
    pub scratch: Scratch,
    /// For helpers, which are not submitted, so that no judge's rules apply to them.
    plain_compiler: OnceCell<Compiler>,
    sources: RefCell<BTreeSet<PathBuf>>,
    notify: &'a dyn Fn(Notice),
}

/// How to compile, beyond the judge's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recipe {
    pub stack: u64,
    pub overflow_checks: bool,
    pub line_tables: bool,
}

#[derive(Debug)]
pub struct Program {
    pub bundle: Bundle,
    executable: PathBuf,
    /// Locked while the program is compiled, and as old as its last run.
    stamp: File,
}

impl Program {
    pub fn command(&self, folder: &Path) -> Command {
        // At worst it is removed from the cache too early, which is reported.
        let _ = self.stamp.set_modified(SystemTime::now());
        let mut command = Command::new(&self.executable);
        command.current_dir(folder).env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        command
    }
}

impl<'a> Workshop<'a> {
    pub fn new(
        project: &'a Project,
        judge: Option<Profile>,
        notify: &'a dyn Fn(Notice),
    ) -> Result<Self> {
        Ok(Self {
            project,
            compiler: Compiler::new(judge)?,
            scratch: Scratch::new(&project.cache_dir().join("scratch"))?,
            plain_compiler: OnceCell::new(),
            sources: RefCell::default(),
            notify,
        })
    }

    pub fn warn(&self, text: &str) {
        (self.notify)(Notice::Warning(text));
    }

    /// Every file that has gone into a bundle so far.
    pub fn sources(&self) -> BTreeSet<PathBuf> {
        self.sources.borrow().clone()
    }

    pub fn solution(&self, solution: &Solution, recipe: Recipe) -> Result<Program, Fault> {
        self.build(solution, &self.compiler, recipe)
    }

    pub fn helper(&self, helper: &Solution, recipe: Recipe) -> Result<Program, Fault> {
        if self.compiler.judge().is_some() && self.plain_compiler.get().is_none() {
            let plain = Compiler::new(None)?;
            self.plain_compiler.get_or_init(|| plain);
        }
        self.build(helper, self.plain_compiler.get().unwrap_or(&self.compiler), recipe)
    }

    /// Checking a bundle costs a run of rustc, so that is done only when compiling it has failed:
    /// the check then falls back to the unshaken bundle, or explains the errors.
    fn build(
        &self,
        source: &Solution,
        compiler: &Compiler,
        recipe: Recipe,
    ) -> Result<Program, Fault> {
        let make = |check| {
            let options = Options { minify: false, shake: true, check };
            let bundle = bundle(self.project, source, compiler, options)
                .map_err(|error| Fault::new(Verdict::CompileError, format!("{error:#}")))?;
            self.sources.borrow_mut().extend(bundle.sources.iter().cloned());
            Ok::<_, Fault>(bundle)
        };
        let compile = |bundle| self.compile(&source.name, bundle, compiler, recipe);
        let unchecked = make(false)?;
        let needs_check = self.entry(&unchecked, compiler, recipe).join("needs-check");
        let program = if needs_check.exists() {
            compile(make(true)?)?
        } else {
            match compile(unchecked.clone()) {
                Err(fault) if fault.verdict == Verdict::CompileError => {
                    let checked = make(true)?;
                    if checked.text == unchecked.text {
                        return Err(fault);
                    }
                    let program = compile(checked)?;
                    // Without the mark, the next run only takes longer.
                    let _ = fs::create_dir_all(needs_check);
                    program
                }
                outcome => outcome?,
            }
        };
        program.bundle.warnings.iter().for_each(|warning| self.warn(warning));
        Ok(program)
    }

    /// The folder of the program that these would make.
    fn entry(&self, bundle: &Bundle, compiler: &Compiler, recipe: Recipe) -> PathBuf {
        let mut hasher = blake3::Hasher::new();
        let how = format!(
            "{:?}",
            (compiler.identity(), bundle.provided.identity(), bundle.edition, recipe.flags())
        );
        hasher.update(how.as_bytes()).update(bundle.text.as_bytes());
        self.project.cache_dir().join("programs").join(&hasher.finalize().to_hex()[..32])
    }

    fn compile(
        &self,
        name: &str,
        bundle: Bundle,
        compiler: &Compiler,
        recipe: Recipe,
    ) -> Result<Program, Fault> {
        let entry = self.entry(&bundle, compiler, recipe);
        let executable = entry.join(executable_name());
        let stamp = stamp(&entry).context("cannot write to the cache of programs")?;
        if !executable.is_file() {
            (self.notify)(Notice::Compiling(name));
            let made = take_turn(&stamp).map_err(Fault::from).and_then(|()| {
                // Whoever had the turn before may have made it.
                if executable.is_file() {
                    Ok(())
                } else {
                    self.run_rustc(&bundle, compiler, recipe, &entry)
                }
            });
            let _ = stamp.unlock();
            (self.notify)(Notice::Compiled);
            made?;
            prune(entry.parent().unwrap_or(&entry));
        }
        Ok(Program { bundle, executable, stamp })
    }

    /// Compiles elsewhere and renames the result to `entry`, so that half a program is never seen.
    fn run_rustc(
        &self,
        bundle: &Bundle,
        compiler: &Compiler,
        recipe: Recipe,
        entry: &Path,
    ) -> Result<(), Fault> {
        let desk = self.scratch.desk()?;
        let (folder, log) = (desk.path().join("program"), desk.path().join("log"));
        let mut command = compiler.command(bundle)?;
        command.current_dir(&folder).env("TMPDIR", desk.path());
        command.arg(BUNDLE_FILE).args(recipe.flags()).arg("-o").arg(executable_name());
        let run = || {
            fs::create_dir(&folder)?;
            fs::write(folder.join(BUNDLE_FILE), &bundle.text)?;
            let stderr = File::create(&log)?.into();
            let streams = Streams { stdin: Stdio::null(), stdout: Stdio::null(), stderr };
            let mut rustc = Process::spawn(&command, streams, None)?;
            loop {
                interrupt::check()?;
                if let Some(exit) = rustc.wait(TICK)? {
                    return anyhow::Ok((exit.status, fs::read(&log)?));
                }
            }
        };
        let (status, stderr) = run().context("cannot run rustc")?;
        if !status.success() {
            let errors = explain(&String::from_utf8_lossy(&stderr), bundle);
            let excuses = ["error: linker `", "No space left on device"];
            if status.code() != Some(1) || excuses.iter().any(|it| errors.contains(it)) {
                return Err(anyhow!(
                    "rustc could not do its work ({status})\n{}",
                    errors.trim_end()
                )
                .into());
            }
            return Err(Fault::new(Verdict::CompileError, errors.trim_end()));
        }
        if !entry.join(executable_name()).is_file() {
            let _ = fs::remove_dir_all(entry);
            fs::rename(&folder, entry).context("cannot put the program in the cache")?;
        }
        Ok(())
    }
}

impl Recipe {
    fn flags(self) -> Vec<String> {
        let mut flags = Vec::from_iter(process::stack_link_flag(self.stack));
        if self.overflow_checks {
            flags.extend(["-Coverflow-checks=on".to_owned(), "-Cdebug-assertions=on".to_owned()]);
        }
        flags.extend(self.line_tables.then(|| "-Cdebuginfo=1".to_owned()));
        flags
    }
}

fn executable_name() -> String {
    format!("main{}", std::env::consts::EXE_SUFFIX)
}

fn stamp(entry: &Path) -> std::io::Result<File> {
    fs::create_dir_all(entry.parent().unwrap_or(entry))?;
    let stamp = File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(entry.with_extension("lock"))?;
    stamp.set_modified(SystemTime::now())?;
    Ok(stamp)
}

/// Waits for the lock. It only saves work, so a file system without locks is no error.
fn take_turn(stamp: &File) -> Result<()> {
    while matches!(stamp.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        interrupt::check()?;
        std::thread::sleep(TICK);
    }
    Ok(())
}

fn prune(programs: &Path) {
    for (stamp, _) in outdated(programs, "lock", KEPT).into_iter().filter(|&(_, age)| age > UNUSED)
    {
        // Another run may be doing the same.
        let _ = fs::remove_dir_all(stamp.with_extension(""));
        let _ = fs::remove_file(stamp);
    }
}
