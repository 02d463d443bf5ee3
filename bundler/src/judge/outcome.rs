//! A verdict, and the evidence for it.

use std::fmt;
use std::path::PathBuf;

use super::compare::Difference;
use crate::judge::process::Usage;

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

/// A verdict other than AC, and why.
#[derive(Clone, Debug)]
pub struct Fault {
    pub verdict: Verdict,
    pub message: String,
}

impl Fault {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }
}

impl From<crate::support::error::Error> for Fault {
    fn from(error: crate::support::error::Error) -> Self {
        Self::new(Verdict::Fail, error.to_string())
    }
}

/// Whatever else goes wrong is the judge's own failure.
impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Self::new(Verdict::Fail, format!("{error:#}"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub verdict: Verdict,
    pub message: String,
    pub usage: Usage,
    pub score: Option<f64>,
    pub difference: Option<Difference>,
    pub notes: Vec<String>,
    pub input: String,
    pub output: Vec<u8>,
    /// The solution's, with the user's own files and lines in it.
    pub stderr: String,
    /// What was said in an interactive run, and the file that keeps it.
    pub dialogue: Option<String>,
    pub transcript: Option<PathBuf>,
}

impl Outcome {
    /// The end of the dialogue, if there was one.
    pub fn last_lines(&self) -> String {
        let lines = self.dialogue.as_deref().unwrap_or_default().lines().rev().take(8);
        lines.fold(String::new(), |later, line| format!("{line:.200}\n{later}"))
    }
}

impl From<Fault> for Outcome {
    fn from(fault: Fault) -> Self {
        Self { verdict: fault.verdict, message: fault.message, ..Self::default() }
    }
}
