//! The runs that are kept of a scored problem, in `.runs` among its cases.
//!
//! ```text
//! .runs/7/run.json         the scores of run 7
//! .runs/7/in/seed-1.txt    an input
//! .runs/7/out/seed-1.txt   its output, or the dialogue
//! .runs/best-max.json      the highest score of each case; best-min.json has the lowest
//! ```

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::run::{BEST, CaseResult, LAST, Run, RunName};
use crate::judge::builder::Build;
use crate::judge::cases::CaseFolder;
use crate::judge::grader::Grader;
use crate::judge::outcome::{Outcome, Verdict};
use crate::judge::problem_toml::Goal;
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;
use crate::support::{files, text};

/// How many runs without a name are kept.
const MOST_UNNAMED: usize = 20;

/// Nothing that is read here is recorded, or `--watch` would follow its own results.
pub struct History {
    folder: PathBuf,
}

impl History {
    pub fn of(cases: &CaseFolder) -> Self {
        Self { folder: cases.path.join(".runs") }
    }

    /// The finished runs from first to last, and what is wrong with any that cannot be read.
    pub fn runs(&self) -> (Vec<Run>, Vec<Error>) {
        let (mut runs, mut errors) = (Vec::<Run>::new(), Vec::new());
        for number in self.numbers() {
            match read(&self.folder_of(number).join("run.json")) {
                Ok(Some(run)) => {
                    // The name passes to this run, and an earlier `base` becomes `base@3`.
                    for earlier in runs.iter_mut().filter(|it| it.name == run.name) {
                        earlier.name =
                            run.name.as_ref().map(|it| format!("{it}@{}", earlier.number));
                    }
                    runs.push(Run { number, ..run });
                }
                Ok(None) => {}
                Err(error) => errors.push(error),
            }
        }
        (runs, errors)
    }

    /// The run that has `wanted` as its name or its number, or `best`, or `last`.
    pub fn find(&self, wanted: &str, goal: Goal) -> Result<Run> {
        let (mut runs, errors) = self.runs();
        let names: Vec<_> = runs.iter().filter_map(|run| run.name.clone()).collect();
        let found = match wanted {
            BEST => Some(self.best(goal)?).filter(|best| !best.cases.is_empty()),
            LAST => runs.pop(),
            _ => (runs.into_iter())
                .find(|it| it.name.as_deref() == Some(wanted) || it.number.to_string() == wanted),
        };
        found.ok_or_else(|| {
            let help = match &names[..] {
                [] => "`cpkit test --save NAME` names a run".to_owned(),
                _ => format!("there are: {}, {BEST} and {LAST}", names.join(", ")),
            };
            let message =
                format!("no run is called `{wanted}` in {}", shown(&self.folder).display());
            Error { causes: errors, ..Error::input(message).help(help) }
        })
    }

    /// The best result of each case in any run of the bundle, even one that is no longer kept.
    pub fn best(&self, goal: Goal) -> Result<Run> {
        let best = read(&self.best_file(goal))?.unwrap_or_default();
        Ok(Run { name: Some(BEST.to_owned()), ..best })
    }

    pub fn folder_of(&self, number: u32) -> PathBuf {
        self.folder.join(number.to_string())
    }

    fn best_file(&self, goal: Goal) -> PathBuf {
        self.folder.join(if goal == Goal::Max { "best-max.json" } else { "best-min.json" })
    }

    fn numbers(&self) -> Vec<u32> {
        let names = Inputs::default().list(&self.folder).unwrap_or_default();
        let mut numbers: Vec<_> = names.iter().filter_map(|name| name.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    }

    /// Makes the folder of a new run, and gives its number. Another process may be doing the same.
    fn start(&self) -> io::Result<u32> {
        fs::create_dir_all(&self.folder)?;
        let mut number = self.numbers().pop().unwrap_or(0);
        loop {
            number = number.checked_add(1).ok_or(ErrorKind::StorageFull)?;
            match fs::create_dir(self.folder_of(number)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.map(|()| number),
            }
        }
    }

    /// Stores `run`, notes its best results, and removes the oldest runs that have no name.
    fn finish(&self, run: &Run) -> Result<()> {
        write(&self.folder_of(run.number).join("run.json"), run)?;
        files::create(&self.folder.join(".gitignore"), "*\n")?;
        let lock = File::create(self.folder.join(".lock"));
        let _lock = lock.and_then(|it| it.lock().map(|()| it)).or_fail(self.cannot_keep())?;
        // Both are kept, so that setting `goal` late loses nothing.
        for goal in [Goal::Max, Goal::Min].into_iter().filter(|_| !run.debug) {
            let mut best = self.best(goal)?;
            best.improve(run, goal);
            write(&self.best_file(goal), &best)?;
        }
        let unnamed = self.runs().0.into_iter().filter(|run| run.name.is_none());
        for old in unnamed.rev().skip(MOST_UNNAMED) {
            fs::remove_dir_all(self.folder_of(old.number)).or_fail(self.cannot_keep())?;
        }
        Ok(())
    }

    fn cannot_keep(&self) -> String {
        format!("cannot keep the run in {}", shown(&self.folder).display())
    }
}

fn read(path: &Path) -> Result<Option<Run>> {
    let text = text::read_if_present(&Inputs::default(), path)?;
    text.map(|text| serde_json::from_str(&text)).transpose().map_err(|why| {
        Error::input(format!("{} is damaged: {why}", shown(path).display()))
            .help("mend or delete it")
    })
}

fn write(path: &Path, run: &Run) -> Result<()> {
    files::write_atomically(path, serde_json::to_vec_pretty(run).or_fail("cannot write JSON")?)
}

/// Keeps a run as its cases end. It writes nothing until one of them shows that there are scores.
pub struct Keeper {
    history: History,
    run: Run,
    is_scored: bool,
    /// The files that are not written yet, each with its path in the run's folder.
    unwritten: Vec<(String, Vec<u8>)>,
    /// The first thing that went wrong. The cases are judged all the same.
    error: Option<Error>,
}

impl Keeper {
    pub fn new(grader: &Grader) -> Self {
        let run = Run {
            solution: grader.builder.project.label_of(grader.solution),
            started: chrono::Local::now().format("%Y-%m-%d %H:%M").to_string(),
            debug: grader.builder.build != Build::Bundle,
            ..Run::default()
        };
        let (history, is_scored) =
            (History::of(&grader.problem.folder), grader.problem.toml.goal.is_some());
        Self { history, run, is_scored, unwritten: Vec::new(), error: None }
    }

    pub fn add(&mut self, case: &str, outcome: &Outcome) {
        if !outcome.is_judged() {
            return;
        }
        let (input, score) = (outcome.case.input.as_bytes(), outcome.score);
        let (verdict, digest) = (outcome.verdict.to_string(), Digest::of_bytes(input));
        self.run.cases.push(CaseResult {
            case: case.to_owned(),
            input: digest,
            verdict,
            score,
            run: 0,
        });
        self.is_scored |= score.is_some();
        // A problem without scores may have large cases, and they should not pile up in memory.
        if self.is_scored || outcome.verdict != Verdict::Accepted {
            let output = outcome.transcript.as_deref().map_or(&outcome.output[..], str::as_bytes);
            let files = [("in", input), ("out", output)];
            self.unwritten
                .extend(files.map(|(side, text)| (format!("{side}/{case}.txt"), text.into())));
        }
        if self.is_scored && self.error.is_none() {
            self.error = self.write_files().or_fail(self.history.cannot_keep()).err();
        }
    }

    fn write_files(&mut self) -> io::Result<()> {
        if self.run.number == 0 {
            self.run.number = self.history.start()?;
        }
        for (name, text) in self.unwritten.drain(..) {
            let path = self.history.folder_of(self.run.number).join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, text)?;
        }
        Ok(())
    }

    /// The run, unless it had no scores, and whether it could be stored.
    pub fn finish(mut self, name: Option<&RunName>) -> Option<(Run, Result<()>)> {
        if !self.is_scored || self.run.cases.is_empty() {
            return None;
        }
        self.run.name = name.map(|name| name.0.clone());
        self.run.cases.iter_mut().for_each(|case| case.run = self.run.number);
        let stored = self.error.map_or_else(|| self.history.finish(&self.run), Err);
        Some((self.run, stored))
    }
}
