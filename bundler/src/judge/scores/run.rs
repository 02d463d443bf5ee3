//! One run of a scored problem, as its `run.json` holds it. Fields can be added, but never changed.

use std::collections::HashMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::judge::outcome::Verdict;
use crate::judge::problem_toml::Goal;
use crate::support::digest::Digest;

/// The name of the run that has the best result for each case.
pub const BEST: &str = "best";
/// The name of the latest run.
pub const LAST: &str = "last";

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Run {
    /// They count up from 1, and name the runs' folders.
    pub number: u32,
    /// From `--save`. If several runs have one name, it means the latest.
    pub name: Option<String>,
    pub solution: String,
    /// The local date and time.
    pub started: String,
    /// Whether it had another time limit than the problem's, as a debug build does.
    pub relaxed: bool,
    /// Whether it is of a single case, or was stopped early. `last` prefers a whole run.
    pub partial: bool,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct CaseResult {
    pub case: String,
    /// Of its input. Two results are of one case only if this is the same too.
    pub input: Digest,
    pub verdict: String,
    pub score: Option<f64>,
    /// The number of the run that had this result.
    pub run: u32,
}

/// What `--save` may call a run.
#[derive(Clone, Debug)]
pub struct RunName(pub String);

impl FromStr for RunName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if [BEST, LAST].contains(&name) || name.parse::<u128>().is_ok() {
            return Err("`best`, `last` and numbers name other runs");
        }
        let is_word =
            !name.is_empty() && !name.contains(|it: char| it == '@' || it.is_whitespace());
        is_word.then(|| Self(name.to_owned())).ok_or("a name is one word, with no @")
    }
}

impl CaseResult {
    pub fn key(&self) -> (&str, &Digest) {
        (&self.case, &self.input)
    }

    /// The score that counts; `None` if the case has failed.
    pub fn result(&self, goal: Goal) -> Option<f64> {
        goal.result(self.verdict == Verdict::Accepted.to_string(), self.score)
    }
}

impl Run {
    /// Its name, or else `run 7`.
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("run {}", self.number))
    }

    /// Whether it is the one that is made up of each case's best result.
    pub fn is_best(&self) -> bool {
        self.name.as_deref() == Some(BEST)
    }

    pub fn by_key(&self) -> HashMap<(&str, &Digest), &CaseResult> {
        self.cases.iter().map(|case| (case.key(), case)).collect()
    }

    pub fn summary(&self, goal: Goal) -> Option<Summary> {
        let results: Vec<_> = self.cases.iter().map(|case| case.result(goal)).collect();
        Summary::of(&results, goal.worst(&results))
    }

    /// Takes each result of `other` that is better than its own, or that is of a new case. A run with
    /// another time limit has none to take.
    pub fn improve(&mut self, other: &Self, goal: Goal) {
        let own = self.cases.iter().enumerate();
        let mut places: HashMap<_, _> =
            own.map(|(place, it)| ((it.case.clone(), it.input.clone()), place)).collect();
        for case in other.cases.iter().filter(|case| !other.relaxed && case.result(goal).is_some())
        {
            let key = (case.case.clone(), case.input.clone());
            let place = *places.entry(key).or_insert(self.cases.len());
            match self.cases.get_mut(place) {
                None => self.cases.push(case.clone()),
                Some(own) if goal.merit(case.result(goal)) > goal.merit(own.result(goal)) => {
                    own.clone_from(case);
                }
                Some(_) => {}
            }
        }
    }
}
