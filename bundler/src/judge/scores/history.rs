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
use std::time::Duration;

use super::run::{BEST, LAST, Run};
use crate::judge::cases::CaseFolder;
use crate::judge::problem_toml::Goal;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;
use crate::support::{files, text};

/// How long a run may go on. A folder with no `run.json` that is older was left by a kill.
const LONGEST_RUN: Duration = Duration::from_hours(24);
/// How many runs without a name are kept: this many whole ones, and as many partial ones.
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
        let (runs, errors) = self.runs();
        let names: Vec<_> = runs.iter().filter_map(|run| run.name.clone()).collect();
        let found = match wanted {
            BEST => Some(self.best(goal)).filter(|best| !best.cases.is_empty()),
            LAST => runs.into_iter().max_by_key(|run| !run.partial),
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

    /// The best result of each case within the time limit, even of a run that is no longer kept.
    /// If its file is missing or damaged, the runs that are kept must do.
    pub fn best(&self, goal: Goal) -> Run {
        let best = read(&self.best_file(goal)).ok().flatten().unwrap_or_else(|| {
            let mut best = Run::default();
            self.runs().0.iter().for_each(|run| best.improve(run, goal));
            best
        });
        Run { name: Some(BEST.to_owned()), ..best }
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
    pub(super) fn start(&self) -> io::Result<u32> {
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
    pub(super) fn finish(&self, run: &Run) -> Result<()> {
        write(&self.folder_of(run.number).join("run.json"), run)?;
        files::create(&self.folder.join(".gitignore"), "*\n")?;
        let lock = File::create(self.folder.join(".lock"));
        let _lock = lock.and_then(|it| it.lock().map(|()| it)).or_fail(self.cannot_keep())?;
        // Both are kept, so that setting `goal` late loses nothing.
        for goal in [Goal::Max, Goal::Min] {
            let mut best = self.best(goal);
            best.improve(run, goal);
            write(&self.best_file(goal), &best)?;
        }
        let runs = self.runs().0;
        let unnamed = runs.iter().rev().filter(|it| it.name.is_none() && it.partial == run.partial);
        let killed = self.numbers().into_iter().filter(|&number| {
            let folder = self.folder_of(number);
            let age = folder
                .metadata()
                .and_then(|it| it.modified())
                .ok()
                .and_then(|it| it.elapsed().ok());
            !folder.join("run.json").exists() && age > Some(LONGEST_RUN)
        });
        for old in unnamed.skip(MOST_UNNAMED).map(|it| it.number).chain(killed) {
            fs::remove_dir_all(self.folder_of(old)).or_fail(self.cannot_keep())?;
        }
        Ok(())
    }

    pub(super) fn cannot_keep(&self) -> String {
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
