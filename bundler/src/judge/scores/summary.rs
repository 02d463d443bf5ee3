//! The mean and the spread of one run's scores.

use serde::Serialize;

use crate::judge::outcome::{Fault, Outcome, Verdict};
use crate::judge::problem_toml::Goal;
use crate::judge::units::show_decimal;
use crate::support::error::Error;

impl Goal {
    /// What counts of a case's `score`; `None` if it has failed. The points for an output that is
    /// partly right are a gain, and never a cost.
    pub(super) fn result(self, is_accepted: bool, score: Option<f64>) -> Option<f64> {
        score.filter(|&score| is_accepted || (self == Self::Max && score > 0.0))
    }

    /// A number that is the larger, the better `result` is.
    pub(super) fn merit(self, result: Option<f64>) -> f64 {
        result.map_or(f64::NEG_INFINITY, |score| if self == Self::Max { score } else { -score })
    }

    /// The score that a failure counts as among `results`, if there is a worst one.
    pub(super) fn worst(self, results: &[Option<f64>]) -> Option<f64> {
        (self == Self::Max && results.iter().flatten().all(|&score| score >= 0.0)).then_some(0.0)
    }
}

#[derive(Debug)]
pub struct Scores {
    goal: Goal,
    /// `None` for a case that the solution failed or that got no points.
    results: Vec<Option<f64>>,
    /// How many of those were accepted without points.
    unscored: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// How many cases the figures are of.
    pub runs: usize,
    /// How many more failed, where no score is the worst. With any, the whole has no mean.
    pub left_out: usize,
    /// How many cases were accepted without points.
    pub unscored: usize,
    pub mean: f64,
    /// The sample's standard deviation, which one case does not have.
    pub deviation: Option<f64>,
    pub lowest: f64,
    pub median: f64,
    pub highest: f64,
}

impl Summary {
    /// `None` unless some case has been given points. A failure counts as `worst`.
    #[allow(clippy::cast_precision_loss, reason = "there are far fewer than 2^52 runs")]
    pub(super) fn of(results: &[Option<f64>], worst: Option<f64>) -> Option<Self> {
        results.iter().flatten().next()?;
        let mut scores: Vec<f64> = results.iter().filter_map(|score| score.or(worst)).collect();
        scores.sort_by(f64::total_cmp);
        let runs = scores.len();
        let mean = scores.iter().sum::<f64>() / runs as f64;
        let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
        Some(Self {
            runs,
            left_out: results.len() - runs,
            unscored: 0,
            mean,
            deviation: (runs > 1).then(|| (squares / (runs - 1) as f64).sqrt()),
            lowest: scores[0],
            median: f64::midpoint(scores[(runs - 1) / 2], scores[runs / 2]),
            highest: scores[runs - 1],
        })
    }

    /// The mean of all the cases, if they have one.
    pub fn whole_mean(self) -> Option<f64> {
        (self.left_out == 0).then_some(self.mean)
    }
}

impl Scores {
    pub fn new(goal: Goal) -> Self {
        Self { goal, results: Vec::new(), unscored: 0 }
    }

    /// FAIL counts as a failure too, since it is often a checker that has crashed on a bad output.
    pub fn add(&mut self, outcome: &Outcome) {
        let is_accepted = outcome.verdict == Verdict::Accepted;
        self.unscored += usize::from(is_accepted && outcome.score.is_none());
        self.results.push(self.goal.result(is_accepted, outcome.score));
    }

    /// The mean so far, if there is one. It takes a single pass, unlike the summary.
    #[allow(clippy::cast_precision_loss, reason = "there are far fewer than 2^52 runs")]
    pub fn mean(&self) -> Option<f64> {
        self.results.iter().flatten().next()?;
        let worst = self.goal.worst(&self.results);
        let total: Option<f64> = self.results.iter().map(|result| result.or(worst)).sum();
        Some(total? / self.results.len() as f64)
    }

    pub fn summary(&self) -> Option<Summary> {
        let summary = Summary::of(&self.results, self.goal.worst(&self.results))?;
        Some(Summary { unscored: self.unscored, ..summary })
    }

    /// Why the cases as a whole do not pass, beyond the verdicts that each has had.
    pub(in crate::judge) fn shortfall(&self, pass_score: f64) -> Option<Fault> {
        let Some(summary) = self.summary() else {
            let message = "problem.toml has a `pass-score`, but no run was given points (status 7)";
            return (self.unscored > 0).then(|| Error::input(message).into());
        };
        let Some(mean) = summary.whole_mean() else {
            let message = format!("there is no mean to reach the pass score of {pass_score}");
            return Some(Fault::new(Verdict::WrongAnswer, message));
        };
        // Ten scores of 0.1 do reach a mean of 0.1.
        let margin = self.goal.merit(Some(mean - pass_score)) + 1e-12 * pass_score.abs();
        let (mean, side) =
            (show_decimal(mean, 6), if mean < pass_score { "below" } else { "above" });
        let message = format!("the mean of {mean} is {side} the pass score of {pass_score}");
        (margin < 0.0).then(|| Fault::new(Verdict::WrongAnswer, message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SLOW: (Verdict, Option<f64>) = (Verdict::TimeLimit, None);

    fn won(score: f64) -> (Verdict, Option<f64>) {
        (Verdict::Accepted, Some(score))
    }

    fn scores(goal: Goal, runs: &[(Verdict, Option<f64>)]) -> Scores {
        let mut scores = Scores::new(goal);
        for &(verdict, score) in runs {
            scores.add(&Outcome { verdict, score, ..Outcome::default() });
        }
        scores
    }

    #[test]
    fn a_failed_run_counts_as_zero() {
        let scores = scores(Goal::Max, &[won(8.0), SLOW, won(4.0)]);
        let expected = Summary {
            runs: 3,
            left_out: 0,
            unscored: 0,
            mean: 4.0,
            deviation: Some(4.0),
            lowest: 0.0,
            median: 4.0,
            highest: 8.0,
        };
        assert_eq!(scores.summary(), Some(expected));
        assert!(scores.shortfall(4.0).is_none());
        assert_eq!(scores.shortfall(4.001).unwrap().verdict, Verdict::WrongAnswer);
    }

    #[test]
    fn a_failure_leaves_no_mean_where_zero_is_not_the_worst() {
        let rejected = (Verdict::WrongAnswer, Some(0.0));
        for (goal, score, failure) in [
            (Goal::Min, 8.0, SLOW),
            (Goal::Min, 8.0, (Verdict::Fail, None)),
            (Goal::Min, 8.0, rejected),
            (Goal::Max, -8.0, rejected),
        ] {
            let scores = scores(goal, &[won(score), failure]);
            let summary = scores.summary().unwrap();
            assert_eq!((summary.whole_mean(), summary.mean), (None, score));
            assert!(scores.shortfall(score).is_some());
        }
    }

    #[test]
    fn a_cost_passes_below_its_pass_score() {
        let scores = scores(Goal::Min, &[won(8.0), won(4.0)]);
        assert!(scores.shortfall(6.0).is_none());
        assert!(scores.shortfall(5.9).unwrap().message.contains("6 is above"));
    }

    #[test]
    fn rounding_does_not_fail_a_mean() {
        assert!(scores(Goal::Max, &[won(0.1); 10]).shortfall(0.1).is_none());
    }

    #[test]
    fn a_pass_score_is_not_reached_without_points() {
        let shortfall = scores(Goal::Max, &[(Verdict::Accepted, None)]).shortfall(1.0);
        assert_eq!(shortfall.unwrap().verdict, Verdict::Fail);
    }
}
