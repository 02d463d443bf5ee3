//! A task, which is the extension's word for the problem that it sends.

use std::path::Path;

use serde::Deserialize;

use crate::contest::template::one_line;
use crate::judge::{CaseData, FileName, MB, Megabytes, Seconds};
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
    /// The files that a solution uses in place of the standard streams.
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    /// What the judge calls those files, if they have no plain names or the problem is interactive.
    pub other_files: Vec<String>,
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

#[derive(Default, Deserialize)]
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
        let interactive = message.interactive.unwrap_or(false);
        let streams = [message.input, message.output].map(Option::unwrap_or_default);
        let names = streams.iter().filter_map(|it| it.file_name.as_ref().or(it.pattern.as_ref()));
        let names: Vec<_> = names.map(|name| one_line(name)).collect();
        let files = streams.map(|it| FileName::try_from(it.file_name?).ok());
        let are_usable = !interactive && files.iter().flatten().count() == names.len();
        let [input_file, output_file] = files.map(|file| file.filter(|_| are_usable));
        Ok(Self {
            title: one_line(&message.name),
            url: one_line(&message.url.unwrap_or_default()),
            interactive,
            time_limit: whole(message.time_limit, 999e3).map(|it| Seconds(f64::from(it) / 1e3)),
            memory_limit: whole(message.memory_limit, 65536.0)
                .map(|it| Megabytes(u64::from(it) * MB)),
            samples: message.tests.iter().map(case).collect(),
            input_file,
            output_file,
            other_files: if are_usable { Vec::new() } else { names },
            batch: message.batch.unwrap_or_default(),
        })
    }
}

/// A limit, unless it is 0, which stands for "not stated", or more than `problem.toml` takes.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the range is checked")]
fn whole(limit: Option<f64>, most: f64) -> Option<u32> {
    limit.filter(|limit| (1.0..=most).contains(limit)).map(|limit| limit.round() as u32)
}
