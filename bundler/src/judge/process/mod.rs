//! Starts, measures and ends programs: all that differs among Linux, macOS and Windows.
//!
//! Each platform has a `Process` with the same methods. It stands for a program together with
//! all that the program starts, and none of them outlives it.
//!
//! ```text
//! let mut process = Process::spawn(&command, streams, Some(limits))?;
//! while process.wait(timeout)?.is_none() {
//!     if process.sample().memory > most { process.kill() }
//! }
//! ```

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

pub struct Streams {
    pub stdin: Stdio,
    pub stdout: Stdio,
    pub stderr: Stdio,
}

/// What the system itself holds a program to, where it can.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows has no such limits"))]
pub struct SystemLimits {
    pub stack: u64,
    /// Ends a program that nobody is watching, as when cpkit is suspended.
    pub cpu: Duration,
    pub file_size: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// User and system time of every process and thread.
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak resident bytes of the largest process.
    pub memory: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub status: ExitStatus,
    pub usage: Usage,
}

/// One measurement of a program that is still running.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub activity: Activity,
}

/// What a program is doing. Of its threads, the one that comes last in this order counts.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux tells waits apart"))]
pub enum Activity {
    /// Blocked until something is written to a pipe.
    Reading,
    /// Blocked on something else, or on something unknown.
    Waiting,
    /// Blocked on a timer.
    Sleeping,
    /// On a core, or in line for one.
    #[default]
    Running,
}

/// How a program ended, unless that was with status 0.
pub fn failure(status: ExitStatus) -> Option<String> {
    let exited = || format!("exited with status {}", status.code().unwrap_or(-1));
    (!status.success()).then(|| crash(status).map_or_else(exited, |how| format!("was {how}")))
}

/// Gives `to` the arguments, the folder and the variables that were set on `from`, and `streams`.
fn configure(to: &mut Command, from: &Command, streams: Streams) {
    to.args(from.get_args()).stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
    if let Some(folder) = from.get_current_dir() {
        to.current_dir(folder);
    }
    for (name, value) in from.get_envs() {
        match value {
            Some(value) => to.env(name, value),
            None => to.env_remove(name),
        };
    }
}
