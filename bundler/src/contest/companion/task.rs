//! A task, which is the extension's word for the problem that it sends.

use std::path::Path;

use serde::Deserialize;

use crate::judge::{CaseData, MB, Megabytes, Seconds};
use crate::support::text;

const MOST_SAMPLES: usize = 1000;

#[derive(Debug)]
pub struct Task {
    /// Like `url`, it has been through `one_line`.
    pub title: String,
    pub url: String,
    pub interactive: bool,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Megabytes>,
    pub samples: Vec<CaseData>,
    /// The files that the judge reads and writes in place of the standard streams.
    pub files: Vec<String>,
    pub batch: Batch,
}

/// The problems of a contest come one by one, all with the same batch.
#[derive(Debug, Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
    /// How many of them have come, with this one. The listener counts that.
    #[serde(skip)]
    pub received: usize,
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
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

impl Task {
    /// The task in a request's body, or the reason to give the sender for refusing it.
    pub(super) fn parse(body: &[u8]) -> Result<Self, String> {
        let json = text::decode(Path::new("body"), body).or(Err("it is not text"))?;
        let message: Message =
            serde_json::from_str(&json).map_err(|error| format!("it is not a problem: {error}"))?;
        let count = message.tests.len();
        if count > MOST_SAMPLES {
            return Err(format!("it has {count} tests, and the limit is {MOST_SAMPLES}"));
        }
        // With `\n` at the end of every line, a sample equals the case that it was saved as.
        let tidy = |text: &str| text.lines().flat_map(|line| [line, "\n"]).collect::<String>();
        let case =
            |it: &Sample| CaseData { input: tidy(&it.input), answer: Some(tidy(&it.output)) };
        let streams = [message.input, message.output].into_iter().flatten();
        Ok(Self {
            title: one_line(&message.name),
            url: one_line(&message.url.unwrap_or_default()),
            interactive: message.interactive.unwrap_or(false),
            time_limit: whole(message.time_limit, 999e3).map(|it| Seconds(f64::from(it) / 1e3)),
            memory_limit: whole(message.memory_limit, 65536.0)
                .map(|it| Megabytes(u64::from(it) * MB)),
            samples: message.tests.iter().map(case).collect(),
            files: streams.filter_map(|it| Some(one_line(&it.file_name.or(it.pattern)?))).collect(),
            batch: message.batch.unwrap_or_default(),
        })
    }
}

/// A limit, unless it is 0, which stands for "not stated", or more than `problem.toml` takes.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the range is checked")]
fn whole(limit: Option<f64>, most: f64) -> Option<u32> {
    limit.filter(|limit| (1.0..=most).contains(limit)).map(|limit| limit.round() as u32)
}

/// A stranger's text, made safe for a comment in a solution: short, with no line break, no escape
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
