//! Runs one program under limits.
//!
//! The system cannot enforce most of a judge's limits, so a `Running` program is sampled at every
//! tick and stopped when it is over one. The `Finished` run can then say what went wrong.
//!
//! ```text
//! let finished = Invocation { command, limits, places }.run(Some(input_file))?;
//! finished.fault()    // None, or for example TLE: "took more than 2 s of CPU time"
//! ```

mod diagnose;
mod pipe_reader;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::head_and_tail::HeadAndTail;
use super::limits::Limits;
use super::locate::Places;
use super::process::{Activity, Exit, Process, Sample, Streams, SystemLimits, Usage};
use crate::bundle::Location;
use crate::support::error::{OrFail, Result};
use crate::support::paths::shown;
use crate::support::{interrupt, text};
use pipe_reader::PipeReader;

/// How often a running program is sampled.
pub const TICK: Duration = Duration::from_millis(10);
/// The most time that one sample can stand for, so that suspending cpkit costs a program nothing.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// A program that has written this many bytes in a tick is blocked by its reader, if at all.
const BUSY_WRITING: u64 = 4096;
/// How many bytes are kept of each end of standard error: for a report, and for a file.
const STDERR_REACHES: [usize; 2] = [64 << 10, 16 << 20];

/// A program that is ready to run.
pub struct Invocation<'a> {
    pub command: Command,
    pub limits: Limits,
    /// If cpkit compiled it from Rust, where its lines came from.
    pub places: Option<&'a Places>,
}

/// Why the judge ended a program.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Stop {
    /// It was over its limit of memory, output or CPU time.
    OverLimit,
    /// It was over its memory limit, and its stack took more than half of that.
    Recursion,
    /// It slept or waited for longer than the time limit.
    Idle,
    /// It and the program that it talks to were waiting for each other.
    Deadlock,
    /// The verdict no longer depended on it.
    Unneeded,
}

/// A program that has been started. Its standard output is folded into a `T` as it comes.
pub struct Running<'a, T> {
    invocation: &'a Invocation<'a>,
    process: Process,
    pub stdout: PipeReader<T>,
    stderr: PipeReader<[HeadAndTail; 2]>,
    pub exit: Option<Exit>,
    pub stop: Option<Stop>,
    /// What it was doing at the last sample. Once it has ended, it is the least busy.
    pub activity: Activity,
    sampled_at: Instant,
    idle: Duration,
    /// The most that was sampled, as the system's totals leave out processes that escaped.
    peak: Usage,
}

#[derive(Debug)]
pub struct Finished {
    pub status: ExitStatus,
    pub usage: Usage,
    pub stop: Option<Stop>,
    limits: Limits,
    /// Empty for a program whose output was passed on to another.
    pub stdout: Vec<u8>,
    /// How many bytes it printed, which may be more than `stdout` holds.
    pub written: u64,
    pub stderr: String,
    /// Much more of it, if `stderr` has only its ends.
    pub long_stderr: Option<String>,
    /// The user's line at which it panicked, unless that was inside std.
    pub panic_location: Option<Location>,
}

pub fn pipe() -> Result<(io::PipeReader, io::PipeWriter)> {
    io::pipe().or_fail("cannot make a pipe")
}

/// Writes a file for a program to read, and gives its path.
pub fn write_temp(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
    let path = folder.path().join(name);
    std::fs::write(&path, contents).or_fail(format!("cannot write {}", shown(&path).display()))?;
    Ok(path)
}

impl Invocation<'_> {
    /// Runs the program to its end, on the file `input` if there is one.
    pub fn run(&self, input: Option<&Path>) -> Result<Finished> {
        let open = |path| File::open(path).map(Stdio::from).or_fail(text::cannot_read(path));
        let (stdin, most) = (input.map_or(Ok(Stdio::null()), open)?, self.limits.output);
        let mut running = self.start(stdin, Vec::new(), move |output, bytes| {
            if output.len() as u64 <= most {
                output.extend_from_slice(bytes);
            }
        })?;
        let mut traffic = 0;
        while running.exit.is_none() {
            let tick = running.poll(TICK)?;
            let before = traffic;
            traffic = running.stdout.bytes() + running.stderr.bytes();
            if running.activity < Activity::Sleeping && traffic - before < BUSY_WRITING {
                running.charge_idle(tick);
            }
        }
        running.finish(|output| output)
    }

    /// Starts the program. `fold` is given `state` with each piece of its standard output.
    pub fn start<T: Send + 'static>(
        &self,
        stdin: Stdio,
        state: T,
        fold: impl Fn(&mut T, &[u8]) + Send + 'static,
    ) -> Result<Running<'_, T>> {
        let ((output, stdout), (errors, stderr)) = (pipe()?, pipe()?);
        let streams = Streams { stdin, stdout: stdout.into(), stderr: stderr.into() };
        let Limits { stack, time, output: file_size, .. } = self.limits;
        let limits = SystemLimits { stack, cpu: time + Duration::from_secs(5), file_size };
        let failure = format!("cannot run `{}`", self.command.get_program().display());
        Ok(Running {
            invocation: self,
            process: Process::spawn(&self.command, streams, Some(limits)).or_fail(failure)?,
            stdout: PipeReader::start(output, state, fold)?,
            stderr: PipeReader::start(
                errors,
                STDERR_REACHES.map(HeadAndTail::new),
                |kept, bytes| {
                    for ends in kept {
                        ends.push(bytes);
                    }
                },
            )?,
            exit: None,
            stop: None,
            activity: Activity::Running,
            sampled_at: Instant::now(),
            idle: Duration::ZERO,
            peak: Usage::default(),
        })
    }
}

impl<T: Send + 'static> Running<'_, T> {
    /// Waits up to `timeout` for the program's end. If it goes on, samples it, and stops it if it
    /// is over a limit. Gives the time that the sample stands for.
    pub fn poll(&mut self, timeout: Duration) -> Result<Duration> {
        interrupt::check()?;
        self.exit = self.process.wait(timeout).or_fail("lost track of a program")?;
        if self.exit.is_some() {
            self.activity = Activity::Reading;
            return Ok(Duration::ZERO);
        }
        let (Sample { cpu, memory, activity }, limits) =
            (self.process.sample(), self.invocation.limits);
        let tick = self.sampled_at.elapsed().min(LONGEST_TICK);
        (self.sampled_at, self.activity) = (Instant::now(), activity);
        (self.peak.cpu, self.peak.memory) = (self.peak.cpu.max(cpu), self.peak.memory.max(memory));
        if memory > limits.memory && self.process.stack_in_use() > Some(limits.memory / 2) {
            self.stop(Stop::Recursion);
        } else if memory > limits.memory || self.stdout.bytes() > limits.output || cpu > limits.time
        {
            self.stop(Stop::OverLimit);
        } else if activity == Activity::Sleeping {
            self.charge_idle(tick);
        }
        Ok(tick)
    }

    /// Counts time in which the program was blocked through its own fault.
    pub fn charge_idle(&mut self, time: Duration) {
        self.idle += time;
        if self.idle > self.invocation.limits.time {
            self.stop(Stop::Idle);
        }
    }

    /// Ends the program, unless it has ended. The first reason stands.
    pub fn stop(&mut self, reason: Stop) {
        if self.exit.is_none() {
            self.stop.get_or_insert(reason);
            self.process.kill();
        }
    }

    /// Waits for a program that has ended or been stopped. `stdout` takes its output from the `T`.
    pub fn finish(mut self, stdout: fn(T) -> Vec<u8>) -> Result<Finished> {
        let Exit { status, usage } = loop {
            match self.exit {
                Some(exit) => break exit,
                None => self.poll(TICK)?,
            };
        };
        let (cpu, memory) = (usage.cpu.max(self.peak.cpu), usage.memory.max(self.peak.memory));
        let [short, long] = self.stderr.finish()?;
        let mut finished = Finished {
            status,
            usage: Usage { cpu, memory, ..usage },
            stop: self.stop,
            limits: self.invocation.limits,
            stderr: short.text(),
            long_stderr: (!short.is_whole()).then(|| long.text()),
            stdout: stdout(self.stdout.finish()?),
            written: self.stdout.bytes(),
            panic_location: None,
        };
        self.invocation.places.inspect(|places| finished.locate(places));
        Ok(finished)
    }
}
