//! One run of the solution on one case, and the ruling on it.

use std::path::PathBuf;

use tempfile::TempDir;

use super::{Grader, NO_ANSWER};
use crate::judge::builder::{Binary, FRAMES_VARIABLE};
use crate::judge::cases::CaseData;
use crate::judge::checker::{Checker, Question};
use crate::judge::convention::{kattis, scorer, testlib};
use crate::judge::helper::Helper;
use crate::judge::interact::{Dialogue, interact};
use crate::judge::limits::Limits;
use crate::judge::outcome::{Accepted, Fault, Outcome, Ruling, Verdict};
use crate::judge::problem_toml::Convention;
use crate::judge::run::{Finished, Invocation, write_temp};
use crate::judge::tester::Tested;
use crate::judge::units::show_size;
use crate::support::error::{OrFail, Result};
use crate::support::inputs::Inputs;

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
        let mut solution =
            self.grader.program.invocation(self.working_folder.path(), self.grader.limits);
        self.ask_for_frames(&mut solution);
        let ruling = match &self.grader.interactor {
            Some(tester) if self.convention() == Convention::Scorer => {
                self.judge_under(tester, outcome)
            }
            Some(interactor) => self.judge_dialogue(&solution, interactor, outcome),
            None => self.judge_output(solution, outcome),
        };
        let too_slow = ruling.as_ref().is_err_and(|fault| fault.verdict == Verdict::TimeLimit);
        if too_slow && outcome.stderr.len() > MUCH_STDERR {
            outcome.notes.push("printing this much to standard error takes time too".to_owned());
        }
        ruling
    }

    fn ask_for_frames(&self, solution: &mut Invocation) {
        solution.command.envs(self.grader.frames.iter().map(|file| (FRAMES_VARIABLE, file)));
    }

    /// What `program` writes to standard error when it is asked for a backtrace. The places in
    /// that are still the bundle's.
    pub fn backtrace(&self, program: &Binary) -> Result<String> {
        let limits = self.grader.limits.for_helpers(None);
        let mut solution = program.invocation(self.working_folder.path(), limits);
        solution.places = None;
        solution.command.env("RUST_BACKTRACE", "1");
        Ok(match &self.grader.interactor {
            Some(interactor) => self.interact(&solution, interactor)?.1.solution.stderr,
            None => self.run_alone(&solution)?.stderr,
        })
    }

    fn judge_output(&self, mut solution: Invocation, outcome: &mut Outcome) -> Ruling {
        let Grader { problem, checker, .. } = self.grader;
        if problem.toml.output_limit.is_none() {
            let twice_the_answer = 2 * self.answer.map_or(0, str::len) as u64;
            solution.limits.output = solution.limits.output.max(twice_the_answer);
        }
        let run = self.run_alone(&solution)?;
        let fault = run.fault().map(|fault| self.flood(&run, &fault).unwrap_or(fault));
        self.record(run, outcome);
        let unjudged = |why| Err(Fault::new(Verdict::Unjudged, why));
        if let Some(fault) = fault {
            let name =
                problem.toml.input_file.as_ref().filter(|_| fault.verdict == Verdict::RuntimeError);
            outcome.notes.extend(name.map(|it| format!("the input is in the file {}", it.0)));
            return Err(fault);
        }
        let has_output = self.take_output_file(solution.limits.output, outcome);
        match (&problem.toml.output_file, checker, self.answer) {
            _ if problem.toml.interactive => {
                unjudged("the problem is interactive, and there is no interactor.rs")
            }
            (Some(name), ..) if !has_output => {
                Err(Fault::new(Verdict::WrongAnswer, format!("did not write the file {}", name.0)))
            }
            (_, Some(checker), _) => self.check(checker, &outcome.output, &mut outcome.notes),
            (_, None, Some(answer)) => self.compare(answer.as_bytes(), outcome),
            (_, None, None) => unjudged("there is no answer to compare with"),
        }
    }

    /// Runs `solution` on the input: as its standard input, or as the file that the problem names.
    fn run_alone(&self, solution: &Invocation) -> Result<Finished> {
        let Some(name) = &self.grader.problem.toml.input_file else {
            return solution.run(Some(&self.input));
        };
        let copied = std::fs::copy(&self.input, self.working_folder.path().join(&name.0));
        copied.or_fail(format!("cannot write {}", name.0)).and_then(|_| solution.run(None))
    }

    /// Makes the first `most` bytes of the problem's output file the output, if it was written.
    fn take_output_file(&self, most: u64, outcome: &mut Outcome) -> bool {
        let name = self.grader.problem.toml.output_file.as_ref();
        let path = name.map(|name| self.working_folder.path().join(&name.0));
        let written = path.and_then(|path| Inputs::default().read_at_most(&path, most).ok());
        written.map(|bytes| outcome.output = bytes).is_some()
    }

    fn record(&self, run: Finished, outcome: &mut Outcome) {
        let is_own =
            run.panic_location.as_ref().is_some_and(|it| it.file == self.grader.solution.source);
        outcome.panicked_elsewhere = run.panic().is_some() && !is_own;
        (outcome.usage, outcome.output) = (run.usage, run.stdout);
        (outcome.stderr, outcome.long_stderr) = (run.stderr, run.long_stderr);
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
        let comparison = self.grader.problem.comparison();
        outcome.difference = comparison.difference(answer, &outcome.output);
        let Some(difference) = &outcome.difference else { return Ok(Accepted::default()) };
        outcome.table = Some(comparison.table(answer, &outcome.output));
        outcome.notes.extend(comparison.near_miss(answer, &outcome.output).map(str::to_owned));
        let message = match (&difference.expected, &difference.found) {
            (_, None) if outcome.output.trim_ascii().is_empty() => "printed nothing".to_owned(),
            (_, None) => "the output ends early".to_owned(),
            (None, _) => format!("line {} goes on after the answer's end", difference.line),
            _ => format!("line {} differs", difference.line),
        };
        Err(Fault::new(Verdict::WrongAnswer, message))
    }

    fn check(&self, checker: &Checker, output: &[u8], notes: &mut Vec<String>) -> Ruling {
        let answer = self.answer.unwrap_or_default();
        // A blank answer may only hold a place, and an interactor's OUTPUT has a format of its own.
        let is_answer_an_output = self.grader.interactor.is_none() && !answer.trim().is_empty();
        let ruling =
            checker.rule(Question { input: &self.input, output, answer, is_answer_an_output });
        if ruling.is_ok() && checker.accepts_nonsense() {
            notes.push("the checker accepts nonsense too, so this AC shows nothing".to_owned());
        }
        if ruling.is_err() && self.answer.is_none() && checker.reads_answer() {
            notes.push(NO_ANSWER.to_owned());
        }
        ruling
    }

    fn convention(&self) -> Convention {
        self.grader.convention.get().copied().unwrap_or(Convention::Testlib)
    }

    fn judge_dialogue(
        &self,
        solution: &Invocation,
        with: &Helper,
        outcome: &mut Outcome,
    ) -> Ruling {
        let (convention, dialogue) = self.interact(solution, with)?;
        let ruling = dialogue.ruling(match convention {
            Convention::Kattis => {
                kattis::ruling(with.role, &dialogue.interactor, self.files.path())
            }
            _ => testlib::ruling(with.role, &dialogue.interactor),
        });
        // Only a validator of Kattis's ends so, and it was not given the arguments that it expects.
        if convention == Convention::Testlib
            && kattis::has_ruled(&dialogue.interactor)
            && *self.grader.convention.get_or_init(|| Convention::Kattis) == Convention::Kattis
        {
            return self.judge_dialogue(solution, with, outcome);
        }
        self.record(dialogue.solution, outcome);
        (outcome.transcript, outcome.help) = (Some(dialogue.transcript), dialogue.deadlock_cause);
        let by_interactor = ruling?;
        let Some(checker) = &self.grader.checker else { return Ok(by_interactor) };
        let output = Inputs::default().read(&self.files.path().join("output"));
        let output = output.or_fail("cannot read the interactor's OUTPUT")?;
        let by_checker = self.check(checker, &output, &mut outcome.notes)?;
        Ok(if by_checker.score.is_some() { by_checker } else { by_interactor })
    }

    /// The dialogue, and the convention by which the interactor was run.
    fn interact(&self, solution: &Invocation, with: &Helper) -> Result<(Convention, Dialogue)> {
        let output = write_temp(&self.files, "output", "")?;
        let answer = write_temp(&self.files, "answer", self.answer.unwrap_or_default())?;
        let convention = self.convention();
        let dialogue = if convention == Convention::Kattis {
            let arguments = kattis::arguments(&self.input, &answer, self.files.path());
            interact(solution, &with.invocation(&arguments), kattis::accepts)
        } else {
            let mut arguments = vec![self.input.clone(), output];
            arguments.extend(self.answer.map(|_| answer));
            interact(solution, &with.invocation(&arguments), testlib::accepts)
        };
        Ok((convention, dialogue?))
    }

    /// A heuristic contest's `tester SOLUTION < INPUT` starts the solution itself, so the two share
    /// the solution's limits.
    fn judge_under(&self, tester: &Helper, outcome: &mut Outcome) -> Ruling {
        let Grader { program, limits, .. } = self.grader;
        let cpkit = std::env::current_exe().or_fail("cannot find cpkit's own program")?;
        // The output limit bounds files too, and the solution's standard error goes to one.
        let limits = Limits { output: limits.output.max(tester.limits.output), ..*limits };
        let mut both = Invocation { limits, ..tester.invocation(&[cpkit]) };
        both.command.envs(Tested::variables(program.path(), self.files.path()));
        both.command.env_remove("RUST_BACKTRACE").env_remove(FRAMES_VARIABLE);
        self.ask_for_frames(&mut both);
        let run = both.run(Some(&self.input))?;
        let Tested { stderr, failure } = Tested::read(self.files.path());
        let ruling = scorer::testers_ruling(&run, failure);
        (outcome.usage, outcome.output) = (run.usage, run.stdout);
        outcome.stderr = program.places.iter().fold(stderr, |text, places| places.locate(&text));
        ruling
    }
}
