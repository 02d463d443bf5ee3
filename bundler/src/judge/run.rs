//! Runs one program under limits.

use std::fs::File;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::limits::Limits;
use super::pump::{Ends, Pump};
use crate::judge::process::{Activity, Allowance, Process, Streams, Usage};
use crate::support::interrupt;

/// How often a running program is looked at.
pub const TICK: Duration = Duration::from_millis(10);
/// The most that one look can stand for, so that suspending cpkit costs a program nothing.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// A program that has written this much in a tick is blocked by its reader, if at all.
const BUSY_WRITING: u64 = 4096;

/// Why the judge ended a program.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Stop {
    Memory {
        stack: Option<u64>,
    },
    Output,
    Cpu,
    /// It slept or waited for longer than the time limit.
    Idle,
    /// It and the program that it talks to were waiting for each other.
    Deadlock,
    /// The verdict no longer depended on it.
    Dismissed,
}

#[derive(Debug)]
pub struct Ended {
    pub status: ExitStatus,
    pub usage: Usage,
    pub stop: Option<Stop>,
    pub limits: Limits,
    /// The size of its standard output.
    pub written: u64,
    pub stderr: String,
}

pub struct Running {
    process: Process,
    limits: Limits,
    stderr: Pump<Ends>,
    looked: Instant,
    idle: Duration,
    stop: Option<Stop>,
    /// The most that was seen, as the system's last word leaves out processes that escaped.
    seen: Usage,
}

impl Running {
    pub fn start(command: &Command, stdin: Stdio, stdout: Stdio, limits: Limits) -> Result<Self> {
        let (errors, stderr) = std::io::pipe()?;
        let allowance = Allowance {
            stack: limits.stack,
            cpu: limits.time + Duration::from_secs(5),
            file_size: limits.output,
        };
        let streams = Streams { stdin, stdout, stderr: stderr.into() };
        let process = Process::spawn(command, streams, Some(allowance))
            .with_context(|| format!("cannot run `{}`", command.get_program().display()))?;
        Ok(Self {
            process,
            limits,
            stderr: Pump::start(errors, Ends::new(64 << 10), Ends::push)?,
            looked: Instant::now(),
            idle: Duration::ZERO,
            stop: None,
            seen: Usage::default(),
        })
    }

    /// The program's status, if it ends within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Result<Option<ExitStatus>> {
        interrupt::check()?;
        Ok(self.process.wait(patience).context("lost track of a program")?.map(|exit| exit.status))
    }

    /// Stops the program if it is over a limit, having `written` so much. Gives what it is doing,
    /// and the time that this look stands for.
    pub fn look(&mut self, written: u64) -> (Activity, Duration) {
        let sample = self.process.sample();
        let tick = std::mem::replace(&mut self.looked, Instant::now()).elapsed().min(LONGEST_TICK);
        self.seen.cpu = self.seen.cpu.max(sample.cpu);
        self.seen.memory = self.seen.memory.max(sample.memory);
        if sample.memory > self.limits.memory {
            self.stop(Stop::Memory { stack: self.process.stack_in_use() });
        } else if written > self.limits.output {
            self.stop(Stop::Output);
        } else if sample.cpu > self.limits.time {
            self.stop(Stop::Cpu);
        } else if sample.activity == Activity::Sleeping {
            self.charge_idle(tick);
        }
        (sample.activity, tick)
    }

    /// Counts time in which the program was blocked through its own fault.
    pub fn charge_idle(&mut self, time: Duration) {
        self.idle += time;
        if self.idle > self.limits.time {
            self.stop(Stop::Idle);
        }
    }

    /// Ends the program. The first reason stands.
    pub fn stop(&mut self, reason: Stop) {
        self.stop.get_or_insert(reason);
        self.process.kill();
    }

    pub fn was_stopped(&self) -> bool {
        self.stop.is_some()
    }

    /// Waits for a program that has ended or been stopped. `written` is left for the caller to set.
    pub fn finish(mut self) -> Result<Ended> {
        let exit = loop {
            interrupt::check()?;
            if let Some(exit) = self.process.wait(TICK).context("lost track of a program")? {
                break exit;
            }
        };
        let usage = Usage {
            cpu: exit.usage.cpu.max(self.seen.cpu),
            memory: exit.usage.memory.max(self.seen.memory),
            ..exit.usage
        };
        let stderr = self.stderr.finish()?.0.text();
        let (status, stop, limits) = (exit.status, self.stop, self.limits);
        Ok(Ended { status, usage, stop, limits, written: 0, stderr })
    }
}

/// Runs `command` to its end, on the file `input` if there is one, and gives its output too.
pub fn run(command: &Command, input: Option<&Path>, limits: Limits) -> Result<(Ended, Vec<u8>)> {
    let stdin = input.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from);
    let (reader, stdout) = std::io::pipe()?;
    let mut running = Running::start(command, stdin, stdout.into(), limits)?;
    let output = Pump::start(reader, Vec::new(), move |output, bytes| {
        if output.len() as u64 <= limits.output {
            output.extend_from_slice(bytes);
        }
    })?;
    let mut traffic = 0;
    while running.wait(TICK)?.is_none() {
        let (activity, tick) = running.look(output.bytes());
        let before = std::mem::replace(&mut traffic, output.bytes() + running.stderr.bytes());
        if activity < Activity::Sleeping && traffic - before < BUSY_WRITING {
            running.charge_idle(tick);
        }
    }
    let ended = running.finish()?;
    let (output, written) = output.finish()?;
    Ok((Ended { written, ..ended }, output))
}
