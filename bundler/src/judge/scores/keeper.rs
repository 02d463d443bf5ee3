//! Writes a run into the history as its cases end.

use std::{fs, io};

use super::history::History;
use super::run::{CaseResult, Run, RunName};
use crate::judge::builder::Build;
use crate::judge::grader::Grader;
use crate::judge::helper::Role;
use crate::judge::outcome::{Outcome, Verdict};
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};

/// It writes nothing until some case shows that there are scores.
pub struct Keeper {
    history: History,
    run: Run,
    can_score: bool,
    is_scored: bool,
    /// The files that are not written yet, each with its path in the run's folder.
    unwritten: Vec<(String, Vec<u8>)>,
    /// The first thing that went wrong. The cases are judged all the same.
    error: Option<Error>,
}

impl Keeper {
    /// `has_other_limit` says whether a flag has changed the time limit.
    pub fn new(grader: &Grader, has_other_limit: bool) -> Self {
        let problem = &grader.problem;
        let run = Run {
            solution: grader.builder.project.label_of(grader.solution),
            started: chrono::Local::now().format("%Y-%m-%d %H:%M").to_string(),
            relaxed: has_other_limit || grader.builder.build != Build::Bundle,
            ..Run::default()
        };
        Self {
            history: History::of(&problem.folder),
            run,
            can_score: problem.has(Role::Checker) || problem.has(Role::Interactor),
            is_scored: problem.toml.goal.is_some(),
            unwritten: Vec::new(),
            error: None,
        }
    }

    pub fn add(&mut self, case: &str, outcome: &Outcome) {
        if !self.can_score {
            return;
        }
        let (input, score) = (outcome.case.input.as_bytes(), outcome.score);
        let (verdict, digest) = (outcome.verdict.to_string(), Digest::of_bytes(input));
        self.run.cases.push(CaseResult {
            case: case.to_owned(),
            input: digest,
            verdict,
            score,
            run: 0,
        });
        self.is_scored |= score.is_some();
        // A problem without scores may have large cases, and they should not pile up in memory.
        if self.is_scored || outcome.verdict != Verdict::Accepted {
            let output = outcome.transcript.as_deref().map_or(&outcome.output[..], str::as_bytes);
            let files = [("in", input), ("out", output)];
            self.unwritten
                .extend(files.map(|(side, text)| (format!("{side}/{case}.txt"), text.into())));
        }
        if self.is_scored && self.error.is_none() {
            self.error = self.write_files().or_fail(self.history.cannot_keep()).err();
        }
    }

    fn write_files(&mut self) -> io::Result<()> {
        if self.run.number == 0 {
            self.run.number = self.history.start()?;
        }
        for (name, text) in self.unwritten.drain(..) {
            let path = self.history.folder_of(self.run.number).join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, text)?;
        }
        Ok(())
    }

    /// Keeps what was played before Ctrl-C, without a name.
    pub fn abandon(mut self) {
        self.run.partial = true;
        self.finish(None);
    }

    /// The run, unless it had no scores, and whether it could be stored.
    pub fn finish(mut self, name: Option<&RunName>) -> Option<(Run, Result<()>)> {
        if !self.is_scored || self.run.cases.is_empty() {
            return None;
        }
        self.run.partial |= self.run.cases.len() == 1;
        self.run.name = name.map(|name| name.0.clone());
        self.run.cases.iter_mut().for_each(|case| case.run = self.run.number);
        let stored = self.error.map_or_else(|| self.history.finish(&self.run), Err);
        Some((self.run, stored))
    }
}
