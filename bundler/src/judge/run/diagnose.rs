//! Says what went wrong with a run: which limit it broke, or how it crashed.

use super::{Finished, Stop};
use crate::judge::locate::Places;
use crate::judge::outcome::{Fault, Verdict};
use crate::judge::process;
use crate::judge::units::{show_size, show_time};

const PANIC_STATUS: i32 = 101;

/// What a Rust program printed as it panicked.
struct Panic<'a> {
    place: &'a str,
    message: &'a str,
}

/// The panic of the library's `Input`: ``input line 2: expected u8, found `300` ``.
#[derive(Clone, Copy, Eq, PartialEq)]
pub struct Misreading<'a> {
    pub line: usize,
    complaint: &'a str,
}

impl Misreading<'_> {
    /// The start of the word that was read, or `None` if the text had ended.
    pub fn found(&self) -> Option<&str> {
        let word = self.complaint.split_once(", found `")?.1.strip_suffix('`')?;
        Some(word.trim_end_matches("..."))
    }

    /// WA, for a solution whose output it was that `reader` has misread.
    pub fn fault(self, reader: impl std::fmt::Display) -> Fault {
        let complaint = self.complaint.replace("the end of the input", "the end of the output");
        let message = format!("the {reader} cannot read line {}: {complaint}", self.line);
        Fault::new(Verdict::WrongAnswer, message)
    }
}

impl Finished {
    /// Puts the user's own files and lines in `stderr`, and notes the line of any panic.
    pub(super) fn locate(&mut self, places: &Places) {
        self.panic_location = self.first_panic().and_then(|it| places.locations(it.place).next());
        self.stderr = places.locate(&self.stderr);
        self.long_stderr = self.long_stderr.as_ref().map(|text| places.locate(text));
    }

    /// The limit that the run broke, or else how it failed.
    pub fn fault(&self) -> Option<Fault> {
        self.broken_limit()
            .or_else(|| self.failure().map(|how| Fault::new(Verdict::RuntimeError, how)))
    }

    /// The limit that the run broke. Memory comes first, as running out of it can cost time.
    pub fn broken_limit(&self) -> Option<Fault> {
        let output = show_size(self.limits.output);
        let limit = show_time(self.limits.time);
        let (verdict, message) = if let Some(message) = self.memory_excess() {
            (Verdict::MemoryLimit, message)
        } else if self.written > self.limits.output {
            (Verdict::OutputLimit, format!("printed more than {output}"))
        } else if process::exceeded_file_size(self.status) {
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

    fn memory_excess(&self) -> Option<String> {
        let limit = self.limits.memory;
        if self.usage.memory <= limit {
            let refused = self.refused_allocation().filter(|&bytes| bytes > limit)?;
            return Some(format!("asked for {} at once", show_size(refused)));
        }
        let is_deep = self.stop == Some(Stop::Recursion) || self.stack_overflow().is_some();
        let cause = if is_deep { ", mostly for its stack: is the recursion endless?" } else { "" };
        Some(format!("used more than {}{cause}", show_size(limit)))
    }

    fn refused_allocation(&self) -> Option<u64> {
        process::crash(self.status)?;
        let (_, rest) = self.stderr.rsplit_once("memory allocation of ")?;
        rest.split_once(" bytes failed")?.0.parse().ok()
    }

    /// The line in which Rust's runtime reported a stack overflow.
    fn stack_overflow(&self) -> Option<&str> {
        process::crash(self.status)?;
        self.stderr.lines().rfind(|line| line.contains("has overflowed its stack"))
    }

    /// How the program ended, unless that was with status 0.
    pub fn failure(&self) -> Option<String> {
        if let Some(report) = self.stack_overflow() {
            let size = format!(" of {}", show_size(self.limits.stack));
            let which = if report.contains("'main'") { &size } else { " in a thread" };
            Some(format!("overflowed its stack{which}"))
        } else {
            self.panic().or_else(|| process::failure(self.status))
        }
    }

    /// What the library's `Input` could not read, if that is why the program ended.
    pub fn misreading(&self) -> Option<Misreading<'_>> {
        let message = self.first_panic()?.message.strip_prefix("input line ")?;
        let (line, complaint) = message.split_once(": ")?;
        Some(Misreading { line: line.parse().ok()?, complaint })
    }

    /// `panicked at PLACE: MESSAGE` for the first panic, as any others follow from it.
    pub fn panic(&self) -> Option<String> {
        self.first_panic().map(|it| format!("panicked at {}: {:.300}", it.place, it.message))
    }

    fn first_panic(&self) -> Option<Panic<'_>> {
        if self.status.code() != Some(PANIC_STATUS) && process::crash(self.status).is_none() {
            return None;
        }
        let (_, rest) = self.stderr.split_once(" panicked at ")?;
        let (first, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        // Before Rust 1.73 it was `panicked at 'MESSAGE', PLACE`, and MESSAGE may have many lines.
        let (message, place) = match first.strip_prefix('\'') {
            Some(first) => first.rsplit_once("', ").or_else(|| {
                Some((first, rest.lines().find_map(|line| line.rsplit_once("', "))?.1))
            })?,
            None => (rest.lines().next().unwrap_or(""), first.trim_end().trim_end_matches(':')),
        };
        // A place in std starts with the hash of the compiler's commit.
        let in_std = place.strip_prefix("/rustc/").and_then(|rest| rest.split_once(['/', '\\']));
        Some(Panic { place: in_std.map_or(place, |(_, rest)| rest), message })
    }
}
