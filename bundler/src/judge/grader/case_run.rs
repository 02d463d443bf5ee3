//! One run of the solution on one case, and the ruling on it.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Grader, NO_ANSWER, write_temp};
use crate::judge::builder::Binary;
use crate::judge::cases::CaseData;
use crate::judge::helper::Helper;
use crate::judge::interact::{Dialogue, interact};
use crate::judge::outcome::{Accepted, Fault, Outcome, Ruling, Verdict};
use crate::judge::run::{Finished, Invocation};
use crate::judge::units::show_size;
use crate::support::error::Result;

/// Debug prints of more than this many bytes may be why a solution is slow.
const MUCH_STDERR: usize = 64 << 10;

pub struct CaseRun<'a> {
    grader: &'a Grader<'a>,
    /// Holds the files INPUT, OUTPUT and ANSWER, for the helpers.
    files: TempDir,
    /// Where the solution runs. It is empty, so that the solution finds no answer there.
    working_folder: TempDir,
    input: PathBuf,
    answer: Option<&'a str>,
}

impl<'a> CaseRun<'a> {
    pub fn new(grader: &'a Grader<'a>, case: &'a CaseData) -> Result<Self> {
        let cache = &grader.builder.project.cache;
        let (files, working_folder) = (cache.temp_folder()?, cache.temp_folder()?);
        let input = write_temp(&files, "input", &case.input)?;
        Ok(Self { grader, files, working_folder, input, answer: case.answer.as_deref() })
    }

    /// The ruling. The evidence for it goes into `outcome`.
    pub fn judge(&self, outcome: &mut Outcome) -> Ruling {
        let solution =
            self.grader.program.invocation(self.working_folder.path(), self.grader.limits);
        let ruling = match &self.grader.interactor {
            Some(interactor) => self.judge_dialogue(&solution, interactor, outcome),
            None => self.judge_output(solution, outcome),
        };
        let too_slow = ruling.as_ref().is_err_and(|fault| fault.verdict == Verdict::TimeLimit);
        if too_slow && outcome.stderr.len() > MUCH_STDERR {
            outcome.notes.push("printing this much to standard error takes time too".to_owned());
        }
        ruling
    }

    /// What `program` writes to standard error when it is asked for a backtrace. The places in
    /// that are still the bundle's.
    pub fn backtrace(&self, program: &Binary) -> Result<String> {
        let limits = self.grader.limits.for_helpers(None);
        let mut solution = program.invocation(self.working_folder.path(), limits);
        solution.map = None;
        solution.command.env("RUST_BACKTRACE", "1");
        Ok(match &self.grader.interactor {
            Some(interactor) => self.interact(&solution, interactor)?.solution.stderr,
            None => solution.run(Some(&self.input))?.stderr,
        })
    }

    fn judge_output(&self, mut solution: Invocation, outcome: &mut Outcome) -> Ruling {
        let Grader { problem, checker, .. } = self.grader;
        if problem.toml.output_limit.is_none() {
            let twice_the_answer = 2 * self.answer.map_or(0, str::len) as u64;
            solution.limits.output = solution.limits.output.max(twice_the_answer);
        }
        let run = solution.run(Some(&self.input))?;
        let fault = run.fault().map(|fault| self.flood(&run, &fault).unwrap_or(fault));
        self.record(run, outcome);
        let unjudged = |why| Err(Fault::new(Verdict::Unjudged, why));
        match (fault, checker, self.answer) {
            (Some(fault), ..) => Err(fault),
            _ if problem.toml.interactive => {
                unjudged("the problem is interactive, and there is no interactor.rs")
            }
            (_, Some(checker), _) => {
                self.check(checker, &write_temp(&self.files, "output", &outcome.output)?, outcome)
            }
            (_, None, Some(answer)) => self.compare(answer.as_bytes(), outcome),
            (_, None, None) => unjudged("there is no .out file to compare with"),
        }
    }

    fn record(&self, run: Finished, outcome: &mut Outcome) {
        let is_own =
            run.panic_location.as_ref().is_some_and(|it| it.file == self.grader.solution.source);
        outcome.panicked_elsewhere = run.panic().is_some() && !is_own;
        (outcome.usage, outcome.output, outcome.stderr) = (run.usage, run.stdout, run.stderr);
    }

    /// OLE in place of TLE. `println!` in an endless loop is too slow to reach the output limit in
    /// time, but it has soon printed far more than could match the answer.
    fn flood(&self, run: &Finished, fault: &Fault) -> Option<Fault> {
        let size = self.answer.filter(|_| self.grader.checker.is_none())?.len() as u64;
        let is_flood = fault.verdict == Verdict::TimeLimit && run.written > 10 * size + (128 << 10);
        let (written, size) = (show_size(run.written), show_size(size));
        let message = format!("printed {written} before its time ran out; the answer has {size}");
        is_flood.then(|| Fault::new(Verdict::OutputLimit, message))
    }

    fn compare(&self, answer: &[u8], outcome: &mut Outcome) -> Ruling {
        let comparison = self.grader.problem.comparison;
        outcome.difference = comparison.difference(answer, &outcome.output);
        let Some(difference) = &outcome.difference else { return Ok(Accepted::default()) };
        outcome.notes.extend(comparison.near_miss(answer, &outcome.output).map(str::to_owned));
        let message = match (&difference.expected, &difference.found) {
            (_, None) if outcome.output.trim_ascii().is_empty() => "printed nothing".to_owned(),
            (_, None) => "the output ends early".to_owned(),
            (None, _) => format!("line {} goes on after the answer's end", difference.line),
            _ => format!("line {} differs", difference.line),
        };
        Err(Fault::new(Verdict::WrongAnswer, message))
    }

    fn check(&self, checker: &Helper, output: &Path, outcome: &mut Outcome) -> Ruling {
        let answer = self.answer.unwrap_or_default();
        let files = [&self.input, output, &write_temp(&self.files, "answer", answer)?];
        // A blank answer may only hold a place, and an interactor's OUTPUT has a format of its own.
        let is_an_output = self.grader.interactor.is_none() && !answer.trim().is_empty();
        let ruling = if is_an_output { checker.cross_check(files) } else { checker.check(files) };
        if ruling.is_err() && self.answer.is_none() {
            outcome.notes.push(NO_ANSWER.to_owned());
        }
        ruling
    }

    fn judge_dialogue(
        &self,
        solution: &Invocation,
        with: &Helper,
        outcome: &mut Outcome,
    ) -> Ruling {
        let dialogue = self.interact(solution, with)?;
        let ruling = dialogue.ruling();
        self.record(dialogue.solution, outcome);
        (outcome.transcript, outcome.help) = (Some(dialogue.transcript), dialogue.deadlock_cause);
        let by_interactor = ruling?;
        let Some(checker) = &self.grader.checker else { return Ok(by_interactor) };
        let by_checker = self.check(checker, &self.files.path().join("output"), outcome)?;
        Ok(if by_checker.score.is_some() { by_checker } else { by_interactor })
    }

    fn interact(&self, solution: &Invocation, interactor: &Helper) -> Result<Dialogue> {
        let mut files = vec![self.input.clone(), write_temp(&self.files, "output", "")?];
        files.extend(self.answer.map(|it| write_temp(&self.files, "answer", it)).transpose()?);
        interact(solution, &interactor.invocation(&files))
    }
}
