//! What a program may use.

use std::time::Duration;

use super::problem_toml::ProblemToml;
use super::process::largest_stack;
use super::units::{MB, Seconds};
use crate::project::settings::{Profile, Stack};

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For CPU time and, apart from that, for time spent asleep.
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
    pub stack: u64,
}

impl Limits {
    /// A solution's limits. Its stack may be more than this system allows.
    pub fn for_solution(toml: &ProblemToml, judge: Option<&Profile>) -> Self {
        let memory = toml.memory_limit.map_or(256 * MB, |it| it.0);
        let stack = match judge.and_then(|judge| judge.stack) {
            Some(Stack::Bytes(bytes)) => bytes,
            // A stack that grows beyond this is over the memory limit already.
            Some(Stack::Unlimited) | None => memory,
        };
        let time = Duration::from_secs_f64(toml.time_limit.map_or(2.0, |it| it.0));
        Self { time, memory, output: toml.output_limit.map_or(64 * MB, |it| it.0), stack }
    }

    /// The limits of the checker, interactor, generator and naive version of a solution with these.
    pub fn for_helpers(self, time: Option<Seconds>) -> Self {
        let generous = (2 * self.time).max(Duration::from_secs(10));
        Self {
            time: time.map_or(generous, |it| Duration::from_secs_f64(it.0)),
            memory: (2 * self.memory).max(2048 * MB),
            output: self.output.max(256 * MB),
            stack: self.stack.max(256 * MB).min(largest_stack()),
        }
    }
}
