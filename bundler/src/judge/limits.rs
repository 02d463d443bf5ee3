//! What a program may use, and the units that people give it in.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use crate::judge::process;

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For CPU time and, apart from that, for time spent asleep.
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
    pub stack: u64,
}

impl Limits {
    pub const DEFAULT_TIME: Duration = Duration::from_secs(2);
    pub const DEFAULT_MEMORY: u64 = 256 * MB;
    pub const DEFAULT_OUTPUT: u64 = 64 * MB;

    /// The limits of the checker, interactor, generator and naive version of a solution with these.
    pub fn for_helpers(self, time: Option<Duration>) -> Self {
        Self {
            time: time.unwrap_or((2 * self.time).max(Duration::from_secs(10))),
            memory: (2 * self.memory).max(2048 * MB),
            output: self.output.max(256 * MB),
            stack: self.stack.max(256 * MB).min(process::largest_stack()),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(seconds @ 0.001..=999.0) => Ok(Self(Duration::from_secs_f64(seconds))),
            _ => Err(format!("expected a number of seconds from 0.001 to 999, not {text}")),
        }
    }
}

impl TryFrom<toml::Value> for Seconds {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.to_string().parse()
    }
}

/// A size that is written in MB of 1,048,576 bytes, and held in bytes.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Megabytes(pub u64);

impl FromStr for Megabytes {
    type Err = String;

    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in range")]
    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(size @ 1.0..=65536.0) => Ok(Self((size * 1024.0) as u64 * 1024)),
            _ => Err(format!("expected a number of MB from 1 to 65536, not {text}")),
        }
    }
}

impl TryFrom<toml::Value> for Megabytes {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.to_string().parse()
    }
}

/// `2 s`, `0.25 s`.
pub fn show_time(time: Duration) -> String {
    format!("{} s", trimmed(time.as_secs_f64(), 3))
}

/// `256 MB`, `1.5 KB`, `12 bytes`.
#[allow(clippy::cast_precision_loss, reason = "one decimal is shown")]
pub fn show_size(bytes: u64) -> String {
    match bytes {
        1 => "1 byte".to_owned(),
        ..1024 => format!("{bytes} bytes"),
        1024..MB => format!("{} KB", trimmed(bytes as f64 / 1024.0, 1)),
        _ => format!("{} MB", trimmed(bytes as f64 / MB as f64, 1)),
    }
}

/// `value` to at most `decimals` places, which must be one or more.
pub fn trimmed(value: f64, decimals: usize) -> String {
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
