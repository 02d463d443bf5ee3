//! A verdict, and the evidence for it.

use std::fmt;
use std::path::PathBuf;

use super::cases::CaseData;
use super::compare::{Difference, Table};
use super::jobs::Timed;
use super::process::Usage;
use crate::support::error::{Error, Result};
use crate::support::interrupt;

#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// It ran well, but nothing could say whether it was right.
    #[default]
    Unjudged,
    /// The judge's own failure, which says nothing about the solution.
    Fail,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unjudged => "UNJUDGED",
            Self::Fail => "FAIL",
        })
    }
}

/// The decision on one run. It is a `Result` so that `?` stops at the first fault.
pub type Ruling = Result<Accepted, Fault>;

/// AC, with what a checker or an interactor had to add.
#[derive(Debug, Default, PartialEq)]
pub struct Accepted {
    pub score: Option<f64>,
    pub comment: String,
}

/// A verdict other than AC, and why.
#[derive(Clone, Debug)]
pub struct Fault {
    pub verdict: Verdict,
    /// What a program did. It is empty if the reason is an error.
    pub message: String,
    pub error: Option<Box<Error>>,
    /// The points of an output that is partly right.
    pub score: Option<f64>,
}

impl Fault {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), error: None, score: None }
    }

    /// The outcome of something that never came to run. See `Outcome::conclude`.
    pub fn into_outcome(self) -> Result<Outcome> {
        Outcome::default().conclude(Err(self))
    }
}

/// An error is FAIL, as it says nothing about the solution. `Grader::new` makes the one exception.
impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error: Some(Box::new(error)), ..Self::new(Verdict::Fail, "") }
    }
}

/// For a command that gives no verdict.
impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error.map_or(Self::input(fault.message), |error| *error)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What the solution did wrong, or the comment of the helper that accepted it.
    pub message: String,
    /// The reason for CE, or for a FAIL in which no program misbehaved.
    pub error: Option<Box<Error>>,
    /// The likely cause of a deadlock.
    pub help: Option<&'static str>,
    pub usage: Usage,
    pub score: Option<f64>,
    /// Whether runs beside this one could have made it TLE, or nearly so.
    pub is_near_limit: bool,
    pub difference: Option<Difference>,
    /// With a difference, the output beside the answer.
    pub table: Option<Table>,
    pub notes: Vec<String>,
    pub case: CaseData,
    pub output: Vec<u8>,
    /// The solution's standard error, with the user's own files and lines in it.
    pub stderr: String,
    /// Much more of it, if `stderr` has only its ends.
    pub long_stderr: Option<String>,
    /// The files that hold the output and standard error, if a report may have to cut them.
    pub output_file: Option<PathBuf>,
    pub stderr_file: Option<PathBuf>,
    /// Whether the solution panicked in std, in a library or in another of its modules.
    pub panicked_elsewhere: bool,
    /// What was said in an interactive run.
    pub transcript: Option<String>,
    pub transcript_file: Option<PathBuf>,
}

impl Outcome {
    /// This evidence under `ruling`. After Ctrl-C any fault may be its doing, so there is then no
    /// verdict, but an error of the kind `Cancelled`.
    pub(super) fn conclude(self, ruling: Ruling) -> Result<Self> {
        interrupt::check()?;
        Ok(match ruling {
            Ok(it) => {
                Self { verdict: Verdict::Accepted, score: it.score, message: it.comment, ..self }
            }
            Err(Fault { verdict, message, error, score }) => {
                Self { verdict, message, error, score, ..self }
            }
        })
    }

    /// The end of the transcript, if there is one.
    pub fn last_lines(&self) -> String {
        let lines = self.transcript.as_deref().unwrap_or_default().lines().rev().take(8);
        lines.fold(String::new(), |later, line| format!("{line:.200}\n{later}"))
    }
}

impl Timed for Outcome {
    fn is_near_limit(&self) -> bool {
        self.is_near_limit
    }

    fn ran_alone(&mut self) {
        self.notes.push("it was near its time limit, so it was judged again alone".to_owned());
    }
}
