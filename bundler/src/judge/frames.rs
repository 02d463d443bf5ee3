//! Runs a solution on one case, and collects the frames that its `show!` writes.
//!
//! The library's `frames/file.rs` has the format. The frames go to the page as they are, so only
//! their places are read here.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::outcome::Outcome;
use super::suite::Suite;
use super::units::MB;
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use crate::support::text;

/// The memory that the recorder may take on top of the solution's.
const RECORDER_MEMORY: u64 = 1024 * MB;
/// The output limit also bounds each file, and this is well above the recorder's own limit.
const LARGEST_FILE: u64 = 128 * MB;

#[derive(Debug, Default)]
pub struct Recording {
    /// A line of JSON for each frame.
    pub frames: Vec<u8>,
    pub count: usize,
    /// Why the recorder stopped before the run's end.
    pub stopped: Option<String>,
    /// The text of each line that has a `show!`, by its file and its number.
    pub sources: BTreeMap<String, BTreeMap<usize, String>>,
}

#[derive(Deserialize)]
struct Entry {
    #[serde(default)]
    file: String,
    #[serde(default)]
    line: usize,
    stopped: Option<String>,
}

impl Suite<'_> {
    /// Judges the first case. The suite's builder must make something other than the bundle.
    pub fn record(&mut self) -> Result<(Outcome, Recording)> {
        let project = self.grader.builder.project;
        let folder = project.cache.temp_folder()?;
        let (file, limits) = (folder.path().join("frames"), &mut self.grader.limits);
        limits.memory += RECORDER_MEMORY;
        limits.output = limits.output.max(LARGEST_FILE);
        self.grader.frames = Some(file.clone());
        // A simulation that hangs is ended with Ctrl-C, and its frames are what shows why.
        let outcome = self.judge(&self.cases[0]).unwrap_or_else(|_| Outcome {
            message: "it was stopped with Ctrl-C".to_owned(),
            ..Outcome::default()
        });

        // A solution that never came to a `show!` has made no file.
        let mut recording = Recording::read(&Inputs::default().read(&file).unwrap_or_default());
        for (file, lines) in &mut recording.sources {
            let source = text::read(&Inputs::default(), &project.root().join(file));
            for (number, line) in (1..).zip(source.unwrap_or_default().lines()) {
                lines.entry(number).and_modify(|text| line.trim().clone_into(text));
            }
        }
        Ok((outcome, recording))
    }
}

impl Recording {
    /// A run that was killed may have left half a line, and that is dropped.
    fn read(bytes: &[u8]) -> Self {
        let mut recording = Self::default();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let Ok(entry) = serde_json::from_slice::<Entry>(line) else { break };
            if entry.stopped.is_some() {
                recording.stopped = entry.stopped;
                break;
            }
            recording.sources.entry(entry.file).or_default().entry(entry.line).or_default();
            recording.frames.extend(line);
            recording.count += 1;
        }
        recording
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_line_is_dropped() {
        let whole = "{\"file\":\"a.rs\",\"line\":3,\"boards\":[]}\n";
        let recording = Recording::read(format!("{whole}{whole}{}", &whole[..20]).as_bytes());
        assert_eq!((recording.count, recording.frames), (2, whole.repeat(2).into_bytes()));
    }
}
