//! Reads the ruling of an output validator in the format of Kattis.

use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use super::{comment, failure, fault, number};
use crate::judge::helper::Role;
use crate::judge::outcome::{Accepted, Ruling, Verdict};
use crate::judge::run::Finished;
use crate::support::inputs::Inputs;

const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;

/// The folder's path ends with a separator, as validators add a file's name straight to it.
pub fn arguments(input: &Path, answer: &Path, feedback: &Path) -> Vec<PathBuf> {
    vec![input.to_owned(), answer.to_owned(), feedback.join("")]
}

pub fn accepts(status: ExitStatus) -> bool {
    status.code() == Some(ACCEPTS)
}

pub fn has_ruled(run: &Finished) -> bool {
    matches!(run.status.code(), Some(ACCEPTS | REJECTS)) && run.broken_limit().is_none()
}

/// The ruling, with the message and the score that the validator has left in `feedback`.
pub fn ruling(role: Role, run: &Finished, feedback: &Path) -> Ruling {
    if !has_ruled(run) {
        return Err(failure(role, run));
    }
    let read = |name: &str| {
        let bytes = Inputs::default().read_at_most(&feedback.join(name), 64 << 10).ok()?;
        Some(String::from_utf8_lossy(&bytes).trim().to_owned()).filter(|text| !text.is_empty())
    };
    let message = read("judgemessage.txt").or_else(|| read("teammessage.txt"));
    let comment = message.unwrap_or_else(|| comment(run));
    if !accepts(run.status) {
        return Err(fault(Verdict::WrongAnswer, role, "rejects the output", &comment));
    }
    let unreadable = |text| fault(Verdict::Fail, role, "wrote no number to score.txt", text);
    let score = read("score.txt");
    let score = score.as_deref().map(|text| number(text).ok_or_else(|| unreadable(text)));
    Ok(Accepted { score: score.transpose()?, comment })
}
