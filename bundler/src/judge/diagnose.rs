//! Says what went wrong with a run, at the user's own files and lines.

use super::limits::{show_size, show_time};
use super::outcome::{Fault, Verdict};
use super::run::{Ended, Stop};
use crate::bundle::BUNDLE_FILE;
use crate::bundle::{Location, Position, SourceMap};
use crate::judge::process::{self, Crash};

const PANIC_STATUS: i32 = 101;

impl Ended {
    /// The limit that the run broke, or else how it failed. `stderr` should be located first.
    pub fn fault(&self) -> Option<Fault> {
        self.breach().or_else(|| self.failure().map(|how| Fault::new(Verdict::RuntimeError, how)))
    }

    /// The limit that the run broke. Memory comes first, as running out of it can cost time.
    pub fn breach(&self) -> Option<Fault> {
        let output = show_size(self.limits.output);
        let limit = show_time(self.limits.time);
        let (verdict, message) = if let Some(message) = self.memory_breach() {
            (Verdict::MemoryLimit, message)
        } else if self.written > self.limits.output {
            (Verdict::OutputLimit, format!("printed more than {output}"))
        } else if process::crash(self.status) == Some(Crash::FileSize) {
            (Verdict::OutputLimit, format!("wrote a file of more than {output}"))
        } else if self.usage.cpu > self.limits.time {
            let how = if self.stop.is_some() { "was stopped after" } else { "took" };
            (Verdict::TimeLimit, format!("{how} more than {limit} of CPU time"))
        } else if self.stop == Some(Stop::Idle) {
            (Verdict::TimeLimit, format!("slept or waited for more than {limit}"))
        } else {
            return None;
        };
        Some(Fault::new(verdict, message))
    }

    fn memory_breach(&self) -> Option<String> {
        let limit = self.limits.memory;
        if self.usage.memory <= limit {
            let refused = self.refused_allocation().filter(|&bytes| bytes > limit)?;
            return Some(format!("asked for {} at once", show_size(refused)));
        }
        let deep =
            matches!(self.stop, Some(Stop::Memory { stack: Some(stack) }) if stack > limit / 2);
        let cause = if deep || self.overflowed_stack() {
            ", mostly for its stack: is the recursion endless?"
        } else {
            ""
        };
        Some(format!("used more than {}{cause}", show_size(limit)))
    }

    fn refused_allocation(&self) -> Option<u64> {
        process::crash(self.status)?;
        let (_, rest) = self.stderr.rsplit_once("memory allocation of ")?;
        rest.split_once(" bytes failed")?.0.parse().ok()
    }

    fn overflowed_stack(&self) -> bool {
        process::crash(self.status).is_some() && self.stderr.contains("has overflowed its stack")
    }

    /// How the program ended, unless that was with status 0.
    pub fn failure(&self) -> Option<String> {
        if self.status.success() {
            None
        } else if self.overflowed_stack() {
            let size = format!(" of {}", show_size(self.limits.stack));
            let main = self.stderr.lines().rfind(|line| line.contains("has overflowed its stack"));
            let size = if main.is_some_and(|line| line.contains("'main'")) {
                &size
            } else {
                " in a thread"
            };
            Some(format!("overflowed its stack{size}"))
        } else if let Some(panic) = self.panic() {
            Some(panic)
        } else if let Some(Crash::Other(how)) = process::crash(self.status) {
            Some(format!("was {how}"))
        } else {
            Some(format!("exited with status {}", self.status.code().unwrap_or(-1)))
        }
    }

    /// `panicked at PLACE: MESSAGE` for the first panic, as any others follow from it.
    pub fn panic(&self) -> Option<String> {
        if self.status.code() != Some(PANIC_STATUS) && process::crash(self.status).is_none() {
            return None;
        }
        let (_, rest) = self.stderr.split_once(" panicked at ")?;
        let (first, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        // Before Rust 1.73 it was `panicked at 'MESSAGE', PLACE`.
        let (place, message) = match first.strip_prefix('\'') {
            Some(first) => {
                let whole = first.rsplit_once("', ");
                let place = || Some(rest.lines().find_map(|line| line.rsplit_once("', "))?.1);
                whole
                    .map_or_else(|| Some((place()?, first)), |(text, place)| Some((place, text)))?
            }
            None => {
                (first.trim_end().trim_end_matches(':'), rest.lines().next().unwrap_or_default())
            }
        };
        // A place in std starts with the hash of the compiler's commit.
        let in_std = place.strip_prefix("/rustc/").and_then(|rest| rest.split_once(['/', '\\']));
        let place = in_std.map_or(place, |(_, rest)| rest);
        Some(format!("panicked at {place}: {message:.300}"))
    }
}

/// `text` with each `main.rs:LINE:COLUMN`, as panics and `dbg!` print it, taken back to its source.
pub fn locate(text: &str, map: &SourceMap) -> String {
    let (mut located, mut done) = (String::new(), 0);
    for (start, end, location) in places(text, map) {
        located += &text[done..start];
        located += &location.to_string();
        done = end;
    }
    located + &text[done..]
}

/// Where `text` names a place in the bundle, and what that place is.
pub fn places(text: &str, map: &SourceMap) -> impl Iterator<Item = (usize, usize, Location)> {
    let number = |from: usize| {
        let digits =
            text[from..].strip_prefix(':')?.split(|it: char| !it.is_ascii_digit()).next()?;
        Some((digits.parse().ok()?, from + 1 + digits.len()))
    };
    text.match_indices(BUNDLE_FILE).filter_map(move |(start, _)| {
        if text[..start].ends_with(|it: char| it.is_alphanumeric() || it == '_') {
            return None;
        }
        let (line, end) = number(start + BUNDLE_FILE.len())?;
        let (column, end) = number(end).unwrap_or((1, end));
        Some((start, end, map.locate(Position(line, column))?))
    })
}
