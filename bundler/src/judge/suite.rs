//! The cases that `cpkit test` runs for one solution: those in its folder, and any seeded games.

use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::time::SystemTime;

use super::builder::Builder;
use super::cases::{CaseData, CaseFiles, CaseFolder, Listing, Stray};
use super::grader::{Grader, NO_ANSWER};
use super::helper::{GeneratorArgs, Helper, LARGEST_SIZE, Role, generate};
use super::jobs;
use super::outcome::{Fault, Outcome, Verdict};
use super::problem::Problem;
use super::scores::Scores;
use crate::project::Solution;
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::nearest::did_you_mean;
use crate::support::paths::shown;

/// More files that are ignored than this are only counted.
const MOST_STRAYS: usize = 10;
const MOST_GAMES: u32 = 100_000;

#[derive(Debug)]
pub enum Case {
    Files(CaseFiles),
    /// One that is made from this seed.
    Game(u64),
}

/// Which cases are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    /// Only these, if there are any.
    pub names: &'a [String],
    /// How many games to play, in place of what `problem.toml` says.
    pub runs: Option<NonZeroU32>,
    pub seed: u64,
    /// The games to play in place of all that, if there are any.
    pub seeds: &'a [u64],
}

pub struct Suite<'a> {
    pub grader: Grader<'a>,
    pub cases: Vec<Case>,
    pass_score: Option<f64>,
    generator: Option<Helper>,
    _listed: Listed,
}

/// The cases that a folder had as a run began. Helpers may write files there, so its listing is
/// recorded only when this is dropped, and `--watch` is told of just the cases that have come since.
struct Listed {
    folder: CaseFolder,
    cases: Vec<CaseFiles>,
    at: SystemTime,
}

impl Drop for Listed {
    fn drop(&mut self) {
        let now = self.folder.list().unwrap_or_default().cases;
        let is_same = now == self.cases;
        for case in now.iter().filter(|case| !is_same && !self.cases.contains(case)) {
            for file in case.answer.iter().chain([&case.input]) {
                self.folder.inputs.note_file(&self.folder.path.join(file), self.at);
            }
        }
    }
}

impl<'a> Suite<'a> {
    /// Finds the cases, and compiles all that they need.
    pub fn new(
        builder: &'a Builder,
        solution: &'a Solution,
        problem: Problem,
        selection: Selection,
    ) -> Result<Self, Fault> {
        let (folder, at) = (problem.folder.clone(), SystemTime::now());
        let unrecorded = CaseFolder { inputs: Inputs::default(), ..folder.clone() };
        let mut listed = Listed { folder, cases: Vec::new(), at };
        let Listing { cases, strays } = unrecorded.list()?;
        listed.cases = cases;
        let cases = selection.choose(&problem, &listed.cases)?;
        if selection.names.is_empty() {
            warnings_of(&strays, &problem.folder).for_each(|warning| builder.warn(&warning));
        }
        let grader = Grader::new(builder, solution, problem)?;
        let problem = &grader.problem;
        if cases.is_empty() {
            let games =
                if problem.has_games() { ", or play seeded games with --runs N" } else { "" };
            let help =
                format!("type one with `cpkit add`, or save NAME.in and NAME.out there{games}");
            return Err(Error::input(format!("no case in {}", problem.folder)).help(help).into());
        }
        // The mean of some chosen files is not the problem's score.
        let is_whole = selection.names.is_empty() || !has_files(&cases);
        let pass_score = problem.toml.pass_score.filter(|_| is_whole).map(|it| it.0);
        let generator = generator_for(&cases, problem, builder, solution)?;
        Ok(Self { grader, cases, pass_score, generator, _listed: listed })
    }

    /// A warning for each file in `folder` that looks like a case, and is not run.
    pub fn warnings(folder: &CaseFolder) -> Vec<Error> {
        warnings_of(&folder.list().unwrap_or_default().strays, folder).collect()
    }

    /// The runs that together test all of a solution: each case by name, and `None` for a run of
    /// the whole suite. That one is needed where there is no case to report a failure, for a pass
    /// score that runs of single files would leave out, and for a name that is no single line.
    pub fn list(problem: Result<Problem>, selection: Selection) -> Vec<Option<String>> {
        let Ok(problem) = problem else { return vec![None] };
        let cases = problem.folder.list().and_then(|it| selection.choose(&problem, &it.cases));
        let cases = cases.unwrap_or_default();
        let names: Vec<_> =
            cases.iter().map(Case::name).filter(|it| !it.contains(['\n', '\r'])).collect();
        let is_scored = problem.toml.pass_score.is_some() && selection.names.is_empty();
        let needs_whole =
            cases.is_empty() || names.len() < cases.len() || (is_scored && has_files(&cases));
        names.into_iter().map(Some).chain(needs_whole.then_some(None)).collect()
    }

    /// Judges the cases, `jobs` at a time, and gives each one's place and outcome to `report` in order.
    pub fn run(
        &self,
        jobs: usize,
        mut report: impl FnMut(usize, Outcome) -> Result<()>,
    ) -> Result<()> {
        let judge = |place: usize| self.judge(&self.cases[place]);
        let take = |place, outcome| report(place, outcome).map(ControlFlow::<()>::Continue);
        jobs::in_order(jobs, 0..self.cases.len(), judge, take).map(drop)
    }

    /// Fails only when cancelled: all else is a verdict.
    pub(super) fn judge(&self, case: &Case) -> Result<Outcome> {
        let grader = &self.grader;
        let data = case.data(&grader.problem.folder, self.generator.as_ref());
        let mut outcome = data.map_or_else(Fault::into_outcome, |data| grader.judge(data))?;
        // A game never has an answer, so its checker expects none, and nor does one that scores.
        let lacks_answer = case.files().is_some() && outcome.case.answer.is_none();
        if outcome.verdict == Verdict::Accepted
            && outcome.score.is_none()
            && grader.checks_with_answer()
            && lacks_answer
        {
            outcome.notes.push(NO_ANSWER.to_owned());
        }
        grader.add_details(&case.name(), &mut outcome)?;
        Ok(outcome)
    }

    /// Why the solution as a whole does not pass, given the `scores` of all the cases.
    pub fn shortfall(&self, scores: &Scores) -> Option<Fault> {
        scores.shortfall(self.pass_score?)
    }
}

/// The input of the case called `name`, which may be a game.
pub fn input_of(
    name: &str,
    problem: &Problem,
    builder: &Builder,
    solution: &Solution,
) -> Result<String> {
    let case = [Case::named(name, problem, &problem.folder.list()?.cases)?];
    let generator = generator_for(&case, problem, builder, solution)?;
    let data = case[0].data(&problem.folder, generator.as_ref());
    Ok(data?.input)
}

/// The generator, if any of `cases` needs it. An interactor makes its own games.
fn generator_for(
    cases: &[Case],
    problem: &Problem,
    builder: &Builder,
    solution: &Solution,
) -> Result<Option<Helper>> {
    if problem.interactor_reads_seed() || cases.iter().all(|case| case.files().is_some()) {
        return Ok(None);
    }
    problem.helper(builder, solution, Role::Generator)
}

fn warnings_of(strays: &[Stray], folder: &CaseFolder) -> impl Iterator<Item = Error> {
    let named = strays.iter().take(MOST_STRAYS).map(|Stray { path, reason }| {
        format!("{} is ignored: {reason}", shown(&folder.path.join(path)).display())
    });
    let hidden = strays.len().saturating_sub(MOST_STRAYS);
    let counted = (hidden > 0).then(|| format!("{hidden} more files in {folder} are ignored"));
    named.chain(counted).map(Error::input)
}

fn has_files(cases: &[Case]) -> bool {
    cases.iter().any(|case| case.files().is_some())
}

impl Selection<'_> {
    /// `listed` are the cases in the problem's folder.
    fn choose(self, problem: &Problem, listed: &[CaseFiles]) -> Result<Vec<Case>> {
        if !self.names.is_empty() {
            let mut cases = Vec::new();
            for name in self.names {
                let folder = format!("{}/", name.trim_end_matches('/'));
                let inside = listed.iter().filter(|case| case.name.starts_with(&folder));
                match (Case::named(name, problem, listed), inside.collect::<Vec<_>>()) {
                    (Err(_), inside) if !inside.is_empty() => {
                        cases.extend(inside.into_iter().cloned().map(Case::Files));
                    }
                    (case, _) => cases.push(case?),
                }
            }
            return Ok(cases);
        }
        let runs = self.runs.or(problem.toml.runs.as_ref().map(|it| *it.get_ref()));
        let games = runs.filter(|_| problem.has_games()).map_or(0, NonZeroU32::get);
        if games > MOST_GAMES {
            return Err(Error::input(format!(
                "at most {MOST_GAMES} games can be played in one run"
            )));
        }
        let mut seeds: Vec<_> =
            (0..games).map(|game| self.seed.wrapping_add(game.into())).collect();
        if problem.has_games() && !self.seeds.is_empty() {
            seeds = self.seeds.into();
        }
        let games = seeds.into_iter().map(Case::Game);
        Ok(listed.iter().cloned().map(Case::Files).chain(games).collect())
    }
}

impl Case {
    pub fn name(&self) -> String {
        match self {
            Self::Files(files) => files.name.clone(),
            Self::Game(seed) => format!("seed-{seed}"),
        }
    }

    pub fn files(&self) -> Option<&CaseFiles> {
        match self {
            Self::Files(files) => Some(files),
            Self::Game(_) => None,
        }
    }

    /// The seed of the game that `name` would stand for.
    pub fn seed_in(name: &str) -> Option<u64> {
        name.strip_prefix("seed-")?.parse().ok()
    }

    /// The case that has `name` as its own, or as that of its input file.
    fn named(name: &str, problem: &Problem, listed: &[CaseFiles]) -> Result<Self> {
        let by_file = || listed.iter().find(|case| case.input == name);
        if let Some(case) = listed.iter().find(|case| case.name == name).or_else(by_file) {
            return Ok(Self::Files(case.clone()));
        }
        Self::seed_in(name).filter(|_| problem.has_games()).map(Self::Game).ok_or_else(|| {
            let error = Error::input(format!("no case is called `{name}` in {}", problem.folder));
            did_you_mean(name, listed.iter().map(|case| case.name.as_str()))
                .into_iter()
                .fold(error, Error::help)
        })
    }

    fn data(&self, folder: &CaseFolder, generator: Option<&Helper>) -> Result<CaseData, Fault> {
        match *self {
            Self::Files(ref files) => Ok(folder.read(files)?),
            Self::Game(seed) => {
                let input = generate(generator, GeneratorArgs { seed, size: LARGEST_SIZE })?;
                Ok(CaseData { input, answer: None })
            }
        }
    }
}
