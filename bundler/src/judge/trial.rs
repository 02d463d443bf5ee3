//! One run of a solution, and the ruling on it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::builder::Program;
use super::diagnose::locate;
use super::helper::Helper;
use super::interact::{Dialogue, interact};
use super::limits::{Limits, show_size};
use super::outcome::{Fault, Outcome, Verdict};
use super::referee::Referee;
use super::run::{Ended, run};
use super::testlib::Approval;
use crate::support::scratch::Desk;

/// Debug prints of more than this may be why a solution is slow.
const MUCH_STDERR: usize = 64 << 10;

pub const NO_ANSWER: &str = "this case has no answer, so the checker's ANSWER was empty";

pub struct Trial<'a> {
    referee: &'a Referee<'a>,
    /// Holds the files for the helpers.
    desk: Desk,
    /// Where the solution runs, which is empty.
    room: Desk,
    input: PathBuf,
    answer: Option<&'a str>,
}

impl<'a> Trial<'a> {
    pub fn new(referee: &'a Referee<'a>, input: &str, answer: Option<&'a str>) -> Result<Self> {
        let (desk, room) = (
            referee.builder.project.cache.temp_folder().map(crate::support::scratch::Desk)?,
            referee.builder.project.cache.temp_folder().map(crate::support::scratch::Desk)?,
        );
        let input = desk.write("input", input)?;
        Ok(Self { referee, desk, room, input, answer })
    }

    /// The ruling. The evidence for it goes into `outcome`.
    pub fn judge(&self, outcome: &mut Outcome) -> Result<Approval, Fault> {
        let command = self.referee.program.command(self.room.path());
        let ruling = match &self.referee.interactor {
            Some(interactor) => self.judge_dialogue(&command, interactor, outcome),
            None => self.judge_output(&command, outcome),
        };
        let too_slow = ruling.as_ref().is_err_and(|fault| fault.verdict == Verdict::TimeLimit);
        if too_slow && outcome.stderr.len() > MUCH_STDERR {
            outcome.notes.push("printing this much to standard error takes time too".to_owned());
        }
        ruling
    }

    /// What `program` writes to standard error here when it is asked for a backtrace.
    pub fn backtrace(&self, program: &Program) -> Result<String> {
        let mut command = program.command(self.room.path());
        command.env("RUST_BACKTRACE", "1");
        let limits = self.referee.limits.for_helpers(None);
        Ok(match &self.referee.interactor {
            Some(interactor) => self.converse((&command, limits), interactor)?.0.solution.stderr,
            None => run(&command, Some(&self.input), limits)?.0.stderr,
        })
    }

    fn judge_output(&self, command: &Command, outcome: &mut Outcome) -> Result<Approval, Fault> {
        let Referee { problem, checker, limits, .. } = self.referee;
        let mut limits = *limits;
        if problem.keys.output_limit.is_none() {
            limits.output = limits.output.max(2 * self.answer.map_or(0, str::len) as u64);
        }
        let (mut ended, output) = run(command, Some(&self.input), limits)?;
        outcome.output = output;
        self.record(&mut ended, outcome);
        if let Some(fault) = ended.fault() {
            let flood = self.flood(&ended).filter(|_| fault.verdict == Verdict::TimeLimit);
            return Err(flood.unwrap_or(fault));
        }
        let unjudged = |why| Err(Fault::new(Verdict::Unjudged, why));
        match (checker, self.answer) {
            _ if problem.keys.interactive => {
                unjudged("the problem is interactive, and there is no interactor.rs")
            }
            (Some(checker), _) => {
                self.check(checker, &self.desk.write("output", &outcome.output)?, outcome)
            }
            (None, Some(answer)) => self.compare(answer.as_bytes(), outcome),
            (None, None) => unjudged("there is no .out file to compare with"),
        }
    }

    fn record(&self, ended: &mut Ended, outcome: &mut Outcome) {
        ended.stderr = locate(&ended.stderr, &self.referee.program.map);
        (outcome.usage, outcome.stderr) = (ended.usage, ended.stderr.clone());
    }

    /// `println!` in an endless loop is too slow to reach the output limit in time, but soon has
    /// far more than could match the answer.
    fn flood(&self, ended: &Ended) -> Option<Fault> {
        let size = self.answer.filter(|_| self.referee.checker.is_none())?.len() as u64;
        (ended.written > 10 * size + (128 << 10)).then(|| {
            let (written, size) = (show_size(ended.written), show_size(size));
            let message =
                format!("printed {written} before its time ran out; the answer has {size}");
            Fault::new(Verdict::OutputLimit, message)
        })
    }

    fn compare(&self, answer: &[u8], outcome: &mut Outcome) -> Result<Approval, Fault> {
        let comparison = self.referee.problem.comparison;
        outcome.difference = comparison.difference(answer, &outcome.output);
        let Some(difference) = &outcome.difference else { return Ok(Approval::default()) };
        outcome.notes.extend(comparison.near_miss(answer, &outcome.output).map(str::to_owned));
        let message = match (&difference.expected, &difference.found) {
            (_, None) if outcome.output.trim_ascii().is_empty() => "printed nothing".to_owned(),
            (_, None) => "the output ends early".to_owned(),
            (None, _) => format!("line {} goes on after the answer's end", difference.line),
            _ => format!("line {} differs", difference.line),
        };
        Err(Fault::new(Verdict::WrongAnswer, message))
    }

    fn check(
        &self,
        checker: &Helper,
        output: &Path,
        outcome: &mut Outcome,
    ) -> Result<Approval, Fault> {
        let answer = self.desk.write("answer", self.answer.unwrap_or_default())?;
        let files = [&self.input, output, &answer];
        // A blank answer may only hold a place, and an interactor's OUTPUT has a format of its own.
        let is_an_output = self.referee.interactor.is_none()
            && self.answer.is_some_and(|text| !text.trim().is_empty());
        let ruling = if is_an_output { checker.cross_check(files) } else { checker.check(files) };
        if ruling.is_err() && self.answer.is_none() {
            outcome.notes.push(NO_ANSWER.to_owned());
        }
        ruling
    }

    fn judge_dialogue(
        &self,
        command: &Command,
        interactor: &Helper,
        outcome: &mut Outcome,
    ) -> Result<Approval, Fault> {
        let (mut dialogue, output) = self.converse((command, self.referee.limits), interactor)?;
        interactor.locate(&mut dialogue.interactor);
        self.record(&mut dialogue.solution, outcome);
        let ruling = dialogue.ruling();
        outcome.dialogue = Some(dialogue.transcript);
        let approval = ruling?;
        let Some(checker) = &self.referee.checker else { return Ok(approval) };
        let last_word = self.check(checker, &output, outcome)?;
        Ok(if last_word.score.is_some() { last_word } else { approval })
    }

    /// The dialogue, and the interactor's OUTPUT file.
    fn converse(
        &self,
        solution: (&Command, Limits),
        interactor: &Helper,
    ) -> Result<(Dialogue, PathBuf)> {
        let output = self.desk.write("output", "")?;
        let mut files = vec![self.input.clone(), output.clone()];
        files.extend(self.answer.map(|text| self.desk.write("answer", text)).transpose()?);
        Ok((interact(solution, (&interactor.command(&files), interactor.limits))?, output))
    }
}
