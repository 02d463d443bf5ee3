//! Waits until something that a run has read changes.
//!
//! It polls: that is the same on every system, and survives editors that save by renaming.

use std::collections::BTreeSet;
use std::time::Duration;

use super::digest::Digest;
use super::error::Result;
use super::inputs::{Inputs, Question, last_change};
use super::interrupt;

const POLL: Duration = Duration::from_millis(100);

/// Remembers the questions of every run so far, since a run that fails early, as on a broken
/// manifest, does not come to read the file that will mend it.
#[derive(Default)]
pub struct Watcher(BTreeSet<Question>);

impl Watcher {
    /// Returns when something has been saved since `inputs` read it, and the saving is over.
    pub fn wait_for_save(&mut self, inputs: &Inputs) -> Result<()> {
        let record = inputs.record().clone();
        self.0.extend(record.answers.iter().map(|(question, _)| question.clone()));
        let mut known = self.snapshot();
        let mut is_saved = !record.holds();
        loop {
            std::thread::sleep(POLL);
            interrupt::check()?;
            let now = self.snapshot();
            if is_saved && now == known {
                return Ok(());
            }
            is_saved |= now != known;
            known = now;
        }
    }

    /// Cases can be large, so a file's time stands in for its contents.
    fn snapshot(&self) -> Vec<Digest> {
        let state = |question: &Question| match question {
            Question::Contents(path) => Digest::of(&last_change(path)),
            _ => question.ask(),
        };
        self.0.iter().map(state).collect()
    }
}
