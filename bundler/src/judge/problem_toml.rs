//! The one schema of `problem.toml`, which `test` reads and `listen` writes.
//!
//! Each value is checked by its type, so that toml reports a bad one at its place.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::units::{Megabytes, Seconds};

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ProblemToml {
    pub name: Option<String>,
    pub url: Option<String>,
    pub judge: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Megabytes>,
    pub output_limit: Option<Megabytes>,
    pub helper_time_limit: Option<Seconds>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub overflow_checks: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
    pub runs: Option<Spanned<NonZeroU32>>,
    pub pass_score: Option<Score>,
    pub tokens: Option<Spanned<bool>>,
    pub tolerance: Option<Bound>,
    pub absolute_tolerance: Option<Bound>,
    pub relative_tolerance: Option<Bound>,
    pub checker: Option<Spanned<CommandLine>>,
    pub interactor: Option<Spanned<CommandLine>>,
    pub generator: Option<Spanned<CommandLine>>,
    pub naive: Option<Spanned<CommandLine>>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Score(pub f64);

impl TryFrom<f64> for Score {
    type Error = &'static str;

    fn try_from(score: f64) -> Result<Self, Self::Error> {
        if score.is_finite() { Ok(Self(score)) } else { Err("a score is a finite number") }
    }
}

/// The largest error that a number in the output may have.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Bound(pub f64);

impl TryFrom<f64> for Bound {
    type Error = &'static str;

    fn try_from(bound: f64) -> Result<Self, Self::Error> {
        let valid = bound.is_finite() && bound >= 0.0;
        if valid { Ok(Self(bound)) } else { Err("a tolerance is a number from 0 up, such as 1e-6") }
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a Rust file or a command, as a string or a list of words")]
pub enum CommandLine {
    Unsplit(String),
    Words(Vec<String>),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_keys_that_are_set_are_written() {
        let text = "name = \"A\"\ntime-limit = 1.14\nmemory-limit = 512\ninteractive = true\n";
        let read: ProblemToml = toml::from_str(text).unwrap();
        assert_eq!(toml::to_string(&read).unwrap(), text);
    }
}
