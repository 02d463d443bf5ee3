//! The one schema of `problem.toml`, which `test` reads and `listen` writes.
//!
//! Each value is checked by its type, so that toml reports a bad one at its place.

use std::num::NonZeroU32;
use std::str::FromStr;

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
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub overflow_checks: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
    pub runs: Option<Spanned<NonZeroU32>>,
    pub goal: Option<Goal>,
    pub pass_score: Option<Score>,
    pub tokens: Option<Spanned<bool>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignore_case: bool,
    pub tolerance: Option<Bound>,
    pub absolute_tolerance: Option<AbsoluteBound>,
    pub relative_tolerance: Option<Bound>,
    pub convention: Option<Convention>,
    pub checker: Option<Spanned<CommandLine>>,
    pub interactor: Option<Spanned<CommandLine>>,
    pub generator: Option<Spanned<CommandLine>>,
    pub naive: Option<Spanned<CommandLine>>,
}

/// Whether a higher score is better, or a lower one.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    #[default]
    Max,
    Min,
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

/// The largest error that a number in the output may have. With 1 or more, 0 would pass for any.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Bound(pub f64);

impl TryFrom<f64> for Bound {
    type Error = &'static str;

    fn try_from(bound: f64) -> Result<Self, Self::Error> {
        let mistake = "a tolerance is a number from 0 up and below 1, such as 1e-6";
        (0.0..1.0).contains(&bound).then_some(Self(bound)).ok_or(mistake)
    }
}

impl FromStr for Bound {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// Like `Bound`, but a problem may allow an absolute error of a few units.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct AbsoluteBound(pub f64);

impl TryFrom<f64> for AbsoluteBound {
    type Error = &'static str;

    fn try_from(bound: f64) -> Result<Self, Self::Error> {
        let mistake = "an absolute tolerance is a number from 0 up to 10, such as 1e-6";
        (0.0..=10.0).contains(&bound).then_some(Self(bound)).ok_or(mistake)
    }
}

/// A file that the solution uses in place of a standard stream. It cannot lead out of its folder.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = |it: char| it.is_alphanumeric() || "._- ".contains(it);
        let is_valid =
            name.starts_with(|it| it != '.') && name.len() < 200 && name.chars().all(is_plain);
        is_valid
            .then_some(Self(name))
            .ok_or("expected a file's name with no folder, such as input.txt")
    }
}

/// How the checker and the interactor are run, and how they give their rulings.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    Testlib,
    Kattis,
    Scorer,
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
