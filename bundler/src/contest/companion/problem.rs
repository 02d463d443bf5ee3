//! A problem, as the extension describes it.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::support::old_text as text;

const MOST_SAMPLES: usize = 1000;

#[derive(Debug)]
pub struct Problem {
    /// Like `url`, it has been through `one_line`.
    pub title: String,
    pub url: String,
    pub interactive: bool,
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
    pub samples: Vec<Sample>,
    /// The files that the judge reads and writes in place of the standard streams.
    pub files: Vec<String>,
    pub batch: Batch,
}

#[derive(Debug, Deserialize, Eq, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// The problems of a contest come one by one, all with the same batch.
#[derive(Debug, Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with `name` and `tests`")]
struct Message {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// Milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

impl Problem {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let json = text::decode(body).context("it is not text")?;
        let message: Message = serde_json::from_str(&json).context("it is not a problem")?;
        let count = message.tests.len();
        ensure!(count <= MOST_SAMPLES, "it has {count} tests, and the limit is {MOST_SAMPLES}");
        let streams = [message.input, message.output].into_iter().flatten();
        Ok(Self {
            title: one_line(&message.name),
            url: one_line(&message.url.unwrap_or_default()),
            interactive: message.interactive.unwrap_or(false),
            seconds: whole(message.time_limit, 999_000.0).map(|millis| f64::from(millis) / 1000.0),
            megabytes: whole(message.memory_limit, 65_536.0),
            samples: message.tests.iter().map(Sample::tidied).collect(),
            files: streams.filter_map(|it| Some(one_line(&it.file_name.or(it.pattern)?))).collect(),
            batch: message.batch.unwrap_or_default(),
        })
    }
}

impl Sample {
    /// With `\n` at the end of every line, so that two copies of a sample are equal.
    pub fn tidied(&self) -> Self {
        let tidy = |text: &str| text.lines().flat_map(|line| [line, "\n"]).collect();
        Self { input: tidy(&self.input), output: tidy(&self.output) }
    }
}

/// A limit, unless it is 0, which stands for "not stated", or more than `problem.toml` takes.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the range is checked")]
fn whole(limit: Option<f64>, most: f64) -> Option<u32> {
    limit.filter(|limit| (1.0..=most).contains(limit)).map(|limit| limit.round() as u32)
}

/// A stranger's text, made safe for a comment and a terminal: short, with no line break, no escape
/// sequence, and none of the marks that turn text around, which rustc refuses.
pub fn one_line(text: &str) -> String {
    let is_gap = |it: char| {
        it.is_whitespace()
            || it.is_control()
            || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(300).collect()
}
