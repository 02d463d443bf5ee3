//! Has a checker rule on an output, and tells its rejections from its own breakdowns.
//!
//! Unless `problem.toml` states the convention, the checker is first run by testlib's. If that
//! gives no ruling, it is run by each of the others, and keeps the first by which it does rule.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::TempDir;

use super::convention::{kattis, scorer, testlib};
use super::helper::{Helper, Role};
use super::outcome::{Accepted, Fault, Ruling, Verdict};
use super::problem::Problem;
use super::problem_toml::Convention;
use super::run::{Finished, write_temp};
use crate::support::cache::Cache;
use crate::support::error::Result;

pub struct Checker<'a> {
    helper: Helper,
    convention: OnceLock<Convention>,
    /// Whether `problem.toml` states the convention.
    is_stated: bool,
    /// Whether it has yet to show that it can reject. One for another judge may always exit with 0.
    is_untried: AtomicBool,
    accepts_nonsense: AtomicBool,
    is_only_a_function: bool,
    cache: &'a Cache,
}

/// What a checker is asked about.
#[derive(Clone, Copy)]
pub struct Question<'q> {
    pub input: &'q Path,
    pub output: &'q [u8],
    pub answer: &'q str,
    /// Whether the answer is a right output, which the checker must therefore accept.
    pub is_answer_an_output: bool,
}

/// One run of the checker.
struct Reply {
    convention: Convention,
    run: Finished,
    /// Holds OUTPUT and ANSWER, and is the folder for a validator's feedback.
    folder: TempDir,
}

impl<'a> Checker<'a> {
    pub fn new(helper: Helper, problem: &Problem, cache: &'a Cache) -> Self {
        let stated = problem.toml.convention;
        Self {
            helper,
            convention: stated.map_or_else(OnceLock::new, OnceLock::from),
            is_stated: stated.is_some(),
            is_untried: AtomicBool::new(stated.is_none() && problem.has_downloaded_checker()),
            accepts_nonsense: AtomicBool::new(false),
            is_only_a_function: problem.checker_is_only_a_function(),
            cache,
        }
    }

    pub fn reads_answer(&self) -> bool {
        self.convention.get() != Some(&Convention::Scorer)
    }

    pub fn rule(&self, question: Question) -> Ruling {
        let known = self.convention.get().copied();
        let reply = self.ask(known.unwrap_or(Convention::Testlib), question)?;
        let ruling = self.examine(&reply, question);
        let has_failed = ruling.as_ref().is_err_and(|fault| fault.verdict == Verdict::Fail);
        if known.is_none() && has_failed && reply.run.broken_limit().is_none() {
            for convention in [Convention::Kattis, Convention::Scorer] {
                let other = self.ask(convention, question)?.ruling(false);
                if !other.as_ref().is_err_and(|fault| fault.verdict == Verdict::Fail) {
                    self.convention.get_or_init(|| convention);
                    return other;
                }
            }
        }
        match ruling {
            Ok(accepted) if accepted.score.is_none() => {
                self.try_nonsense(question).map(|()| accepted)
            }
            // By testlib's convention a status of 0 accepts, whatever is printed.
            Err(Fault { score: Some(score), .. })
                if self.is_stated
                    && known == Some(Convention::Testlib)
                    && reply.run.status.success()
                    && !reply.run.stderr.contains("partially correct") =>
            {
                Ok(Accepted { score: Some(score), comment: String::new() })
            }
            ruling => ruling,
        }
    }

    /// Whether it has been seen to accept nonsense, which the user must be told.
    pub fn accepts_nonsense(&self) -> bool {
        self.accepts_nonsense.load(Relaxed)
    }

    /// Gives nonsense to a checker that has accepted something other than the answer. If it takes that
    /// too and has another judge's ways, it is FAIL: CMS's print their ruling, and DMOJ's return it.
    fn try_nonsense(&self, question: Question) -> Result<(), Fault> {
        let output = String::from_utf8_lossy(question.output);
        let is_answer = output.split_whitespace().eq(question.answer.split_whitespace());
        if is_answer || self.convention.get().is_some() || !self.is_untried.load(Relaxed) {
            return Ok(());
        }
        let nonsense = Question { output: b"?! nonsense\n", ..question };
        let reply = self.ask(Convention::Testlib, nonsense)?;
        let is_accepted = reply.ruling(false).is_ok();
        if is_accepted && (self.is_only_a_function || !reply.run.stdout.trim_ascii().is_empty()) {
            let message = "the checker exits with 0 for nonsense too, so it may be written for another judge\n\
                           if it is right, set convention = \"testlib\" in problem.toml";
            return Err(Fault::new(Verdict::Fail, message));
        }
        self.accepts_nonsense.store(is_accepted, Relaxed);
        self.is_untried.store(false, Relaxed);
        Ok(())
    }

    fn ask(&self, convention: Convention, question: Question) -> Result<Reply> {
        let (folder, input) = (self.cache.temp_folder()?, question.input);
        let output = write_temp(&folder, "output", question.output)?;
        let answer = write_temp(&folder, "answer", question.answer)?;
        let run = match convention {
            Convention::Testlib => self.helper.run(&[input, &output, &answer], None),
            Convention::Kattis => {
                self.helper.run(&kattis::arguments(input, &answer, folder.path()), Some(&output))
            }
            Convention::Scorer => self.helper.run(&[input, &output], None),
        };
        Ok(Reply { convention, run: run?, folder })
    }

    /// The ruling in `reply`. A crash can have the status of one of testlib's rejections, so where
    /// there is a right output to try, such a rejection stands only if the checker accepts that.
    fn examine(&self, reply: &Reply, question: Question) -> Ruling {
        let can_try_answer =
            question.is_answer_an_output && reply.convention == Convention::Testlib;
        let malformed = self.malformed_output(reply, question)?;
        let ruling = malformed.map_or_else(|| reply.ruling(can_try_answer), Err);
        let is_rejection = |it: &Fault| it.verdict == Verdict::WrongAnswer && it.score.is_none();
        if can_try_answer && ruling.as_ref().is_err_and(is_rejection) {
            let with_answer = Question { output: question.answer.as_bytes(), ..question };
            let second = self.ask(reply.convention, with_answer)?.ruling(false);
            if let Some(Fault { message, .. }) = second.err().filter(|it| it.score.is_none()) {
                let message = format!(
                    "the checker does not accept the case's own answer, so one of them is at fault\n\
                     with the answer as the output, {message}"
                );
                return Err(Fault::new(Verdict::Fail, message));
            }
        }
        ruling
    }

    /// WA, if the library's `Input` panicked on the output. It does not say which file it read, but
    /// it names the line, and that changes with blank lines before the output only if it read that.
    fn malformed_output(&self, reply: &Reply, question: Question) -> Result<Option<Fault>> {
        let Some(misreading) = reply.run.misreading() else { return Ok(None) };
        let shifted = [b"\n\n", question.output].concat();
        let again = self.ask(reply.convention, Question { output: &shifted, ..question })?;
        Ok((again.run.misreading() != Some(misreading)).then(|| misreading.fault(Role::Checker)))
    }
}

impl Reply {
    /// `is_trusted` says that a rejection will be verified, so that its words need cast no doubt.
    fn ruling(&self, is_trusted: bool) -> Ruling {
        let (role, run) = (Role::Checker, &self.run);
        match self.convention {
            Convention::Testlib if is_trusted => testlib::trusted_ruling(role, run),
            Convention::Testlib => testlib::ruling(role, run),
            Convention::Kattis => kattis::ruling(role, run, self.folder.path()),
            Convention::Scorer => scorer::ruling(role, run),
        }
    }
}
