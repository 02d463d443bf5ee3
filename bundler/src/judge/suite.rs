//! The cases that `cpkit test` runs for one solution: those in its folder, and any seeded games.

use std::num::NonZeroU32;

use super::builder::Builder;
use super::cases::CaseData;
use super::grader::{Grader, NO_ANSWER};
use super::helper::{GeneratorArgs, LARGEST_SIZE};
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::Problem;
use super::score::Scores;
use crate::project::Solution;
use crate::support::error::{Error, Result};
use crate::support::nearest::did_you_mean;
use crate::support::paths::shown;

const MOST_GAMES: u32 = 100_000;

#[derive(Debug)]
pub struct Case {
    pub name: String,
    /// A game is made from this. A case without one is read from its files.
    pub seed: Option<u64>,
}

/// Which cases are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    /// Only these, if there are any.
    pub names: &'a [String],
    /// How many games to play, in place of what `problem.toml` says.
    pub runs: Option<NonZeroU32>,
    pub seed: u64,
}

pub struct Suite<'a> {
    pub grader: Grader<'a>,
    pub cases: Vec<Case>,
    pass_score: Option<f64>,
}

impl<'a> Suite<'a> {
    /// Finds the cases, and compiles all that they need.
    pub fn new(
        builder: &'a Builder,
        solution: &'a Solution,
        problem: Problem,
        selection: Selection,
    ) -> Result<Self, Fault> {
        let listing = problem.folder.list()?;
        let cases = selection.choose(&problem, &listing.names)?;
        for stray in listing.strays.iter().filter(|_| selection.names.is_empty()) {
            let path = shown(&problem.folder.path.join(stray)).display().to_string();
            builder
                .warn(&Error::input(format!("{path} is ignored: a case is NAME.in and NAME.out")));
        }
        let mut grader = Grader::new(builder, solution, problem)?;
        let problem = &grader.problem;
        if cases.is_empty() {
            let games =
                if problem.has_games() { ", or play seeded games with --runs N" } else { "" };
            let help = format!("save an input there as NAME.in and its answer as NAME.out{games}");
            return Err(Error::input(format!("no case in {}", problem.folder)).help(help).into());
        }
        // The mean of some chosen files is not the problem's score.
        let is_whole = selection.names.is_empty() || !has_files(&cases);
        let pass_score = problem.toml.pass_score.filter(|_| is_whole).map(|it| it.0);
        if problem.interactor.is_none() && cases.iter().any(|case| case.seed.is_some()) {
            grader.build_generator()?;
        }
        Ok(Self { grader, cases, pass_score })
    }

    /// The runs that together test all of a solution: each case by name, and `None` for a run of
    /// the whole suite. That one is needed where there is no case to report a failure, and for a
    /// pass score that runs of single files would leave out.
    pub fn list(problem: Result<Problem>, selection: Selection) -> Vec<Option<String>> {
        let Ok(problem) = problem else { return vec![None] };
        let cases = problem.folder.list().and_then(|it| selection.choose(&problem, &it.names));
        let cases = cases.unwrap_or_default();
        let is_scored = problem.toml.pass_score.is_some() && selection.names.is_empty();
        let whole = (cases.is_empty() || (is_scored && has_files(&cases))).then_some(None);
        cases.into_iter().map(|case| Some(case.name)).chain(whole).collect()
    }

    /// Fails only when cancelled: all else is a verdict.
    pub fn judge(&self, case: &Case) -> Result<Outcome> {
        let grader = &self.grader;
        let data = match case.seed {
            None => grader.problem.folder.read(&case.name).map_err(Fault::from),
            Some(seed) => (grader.generate(GeneratorArgs { seed, size: LARGEST_SIZE }))
                .map(|input| CaseData { input, answer: None }),
        };
        let mut outcome = data.map_or_else(Fault::into_outcome, |data| grader.judge(data))?;
        // A game never has an answer, so its checker expects none.
        let lacks_answer = case.seed.is_none() && outcome.case.answer.is_none();
        if outcome.verdict == Verdict::Accepted && grader.problem.checker.is_some() && lacks_answer
        {
            outcome.notes.push(NO_ANSWER.to_owned());
        }
        grader.add_details(&case.name, &mut outcome)?;
        Ok(outcome)
    }

    /// Why the solution as a whole does not pass, given the `scores` of all the cases.
    pub fn shortfall(&self, scores: &Scores) -> Option<Fault> {
        scores.shortfall(self.pass_score?)
    }
}

fn has_files(cases: &[Case]) -> bool {
    cases.iter().any(|case| case.seed.is_none())
}

impl Selection<'_> {
    /// `files` has the names of the cases in the problem's folder.
    fn choose(self, problem: &Problem, files: &[String]) -> Result<Vec<Case>> {
        if !self.names.is_empty() {
            return self.names.iter().map(|name| Case::named(name, problem, files)).collect();
        }
        let runs = self.runs.or(problem.toml.runs.as_ref().map(|it| *it.get_ref()));
        let games = runs.filter(|_| problem.has_games()).map_or(0, NonZeroU32::get);
        if games > MOST_GAMES {
            return Err(Error::input(format!(
                "at most {MOST_GAMES} games can be played in one run"
            )));
        }
        let games = (0..games).map(|game| Case::game(self.seed.wrapping_add(game.into())));
        Ok(files.iter().map(|name| Case { name: name.clone(), seed: None }).chain(games).collect())
    }
}

impl Case {
    fn game(seed: u64) -> Self {
        Self { name: format!("seed-{seed}"), seed: Some(seed) }
    }

    fn named(name: &str, problem: &Problem, files: &[String]) -> Result<Self> {
        let listed = |name: &str| files.iter().find(|it| *it == name).cloned();
        if let Some(name) = listed(name).or_else(|| listed(name.strip_suffix(".in")?)) {
            return Ok(Self { name, seed: None });
        }
        let seed = name.strip_prefix("seed-").and_then(|seed| seed.parse().ok());
        seed.filter(|_| problem.has_games()).map(Self::game).ok_or_else(|| {
            let error = Error::input(format!("no case is called `{name}` in {}", problem.folder));
            did_you_mean(name, files.iter().map(String::as_str))
                .into_iter()
                .fold(error, Error::help)
        })
    }
}
