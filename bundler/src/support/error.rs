//! The tool's one kind of error. It stays a value until `cli` turns it into text.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose fault an error is. Code that must tell errors apart looks at this, never at the message.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Kind {
    /// The user's code is not valid Rust, or rustc rejects its bundle.
    Compile,
    /// The code is valid, but no bundle of it would behave the same or be taken by the judge.
    Refusal,
    /// The bundle compiles, but is not the program that cargo builds.
    Difference,
    /// An argument, a setting, a case or a helper program is wrong.
    Input,
    /// The disk, the system or a program that cpkit runs has failed.
    Machine,
    /// The user has pressed Ctrl-C, or nobody reads standard output. There is nothing to report.
    Cancelled,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Error {
    pub kind: Kind,
    /// rustc's number for it, such as `E0425`.
    pub code: Option<Box<str>>,
    pub message: String,
    /// The first is where the error is. Any others explain it.
    pub places: Vec<Place>,
    pub notes: Vec<Note>,
    /// The errors that this one sums up.
    pub causes: Vec<Error>,
}

/// What is printed under an error.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Note {
    /// What to do, perhaps with the code as it would then be.
    Help(String, Vec<Place>),
    /// A further fact, perhaps about other places.
    Fact(String, Vec<Place>),
    /// Lines to print as they are: a list, or what another program wrote.
    Lines(String),
}

/// A stretch of one of the user's files.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Place {
    pub file: PathBuf,
    /// The whole text of the file, from which lines are quoted.
    pub text: Arc<str>,
    /// Bytes of `text`.
    pub span: Range<usize>,
    pub label: Option<String>,
}

impl Error {
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        let (places, notes, causes) = Default::default();
        Self { kind, code: None, message: message.into(), places, notes, causes }
    }

    pub fn compile(message: impl Into<String>) -> Self {
        Self::new(Kind::Compile, message)
    }

    pub fn refusal(message: impl Into<String>) -> Self {
        Self::new(Kind::Refusal, message)
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Kind::Input, message)
    }

    pub fn machine(message: impl Into<String>) -> Self {
        Self::new(Kind::Machine, message)
    }

    /// Puts the error at `place`, unless it has a place already.
    pub fn at(mut self, place: Place) -> Self {
        self.places.extend(self.places.is_empty().then_some(place));
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.notes.push(Note::Help(text.into(), Vec::new()));
        self
    }

    /// Adds lines to print as they are, if `text` has any.
    pub fn lines(mut self, text: &str) -> Self {
        let text = text.trim_end();
        self.notes.extend((!text.is_empty()).then(|| Note::Lines(text.to_owned())));
        self
    }

    /// Starts the message with what was being done, as in "cannot save A+B: the disk is full".
    pub fn prefixed(self, what: &str) -> Self {
        Self { message: format!("{what}: {}", self.message), ..self }
    }

    /// An error of the same kind that says `message`, and has this one as its cause.
    pub fn summed_up_as(self, message: impl Into<String>) -> Self {
        Self { causes: vec![self.clone()], ..Self::new(self.kind, message) }
    }
}

impl Place {
    /// The bytes `span` of `text`, or as much of that as there is.
    pub fn new(file: &Path, text: impl Into<Arc<str>>, span: Range<usize>) -> Self {
        let text: Arc<str> = text.into();
        let start = text.floor_char_boundary(span.start);
        let span = start..text.ceil_char_boundary(span.end).max(start);
        Self { file: file.to_owned(), text, span, label: None }
    }

    /// The stretch of `text` from one line and column to another. Both count from 1, and a column
    /// is a character. One that is past the end of its line stands for that end.
    pub fn between(
        file: &Path,
        text: impl Into<Arc<str>>,
        start: (usize, usize),
        end: (usize, usize),
    ) -> Self {
        let text: Arc<str> = text.into();
        let offset = |(line, column): (usize, usize)| {
            let before: usize =
                text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            let letters = text[before..].chars().take_while(|&letter| letter != '\n');
            before + letters.take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
        };
        Self::new(file, Arc::clone(&text), offset(start)..offset(end))
    }
}

/// Turns a failure of the system, or of a library that talks to it, into an `Error`.
pub trait OrFail<T> {
    /// `what` starts the message, as "cannot run rustc" does, and the system's reason ends it.
    fn or_fail(self, what: impl Display) -> Result<T>;
}

impl<T, E: std::error::Error> OrFail<T> for Result<T, E> {
    fn or_fail(self, what: impl Display) -> Result<T> {
        self.map_err(|reason| Error::machine(format!("{what}: {reason}")))
    }
}
