//! The mean and the spread of a scored problem's runs.

use super::outcome::{Fault, Outcome, Verdict};
use super::units::show_decimal;
use crate::support::error::Error;

#[derive(Debug, Default)]
pub struct Scores {
    /// `None` for a run that the solution failed or that got no points, which counts as 0.
    runs: Vec<Option<f64>>,
    /// How many of those were accepted without points.
    unscored: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub runs: usize,
    /// How many of them were accepted without points.
    pub unscored: usize,
    pub mean: f64,
    /// The sample's standard deviation, which one run does not have.
    pub deviation: Option<f64>,
    pub lowest: f64,
    pub median: f64,
    pub highest: f64,
}

#[allow(clippy::cast_precision_loss, reason = "there are far fewer than 2^52 runs")]
impl Scores {
    pub fn add(&mut self, outcome: &Outcome) {
        match (outcome.verdict, outcome.score) {
            (Verdict::Accepted, None) => {
                self.unscored += 1;
                self.runs.push(None);
            }
            (Verdict::Fail | Verdict::Unjudged, _) => {}
            (_, score) => self.runs.push(score),
        }
    }

    /// `None` until a run has been given points.
    pub fn mean(&self) -> Option<f64> {
        let total = self.runs.iter().flatten().copied().reduce(|sum, score| sum + score)?;
        Some(total / self.runs.len() as f64)
    }

    pub fn summary(&self) -> Option<Summary> {
        let mean = self.mean()?;
        let mut scores: Vec<f64> = self.runs.iter().map(|score| score.unwrap_or(0.0)).collect();
        scores.sort_by(f64::total_cmp);
        let runs = scores.len();

        let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
        Some(Summary {
            runs,
            unscored: self.unscored,
            mean,
            deviation: (runs > 1).then(|| (squares / (runs - 1) as f64).sqrt()),
            lowest: scores[0],
            median: f64::midpoint(scores[(runs - 1) / 2], scores[runs / 2]),
            highest: scores[runs - 1],
        })
    }

    /// Why the runs as a whole do not pass, beyond the verdicts that each has had.
    pub(super) fn shortfall(&self, pass_score: f64) -> Option<Fault> {
        let Some(mean) = self.mean() else {
            let message = "problem.toml has a `pass-score`, but no run was given points (status 7)";
            return (self.unscored > 0).then(|| Error::input(message).into());
        };
        // Ten scores of 0.1 do reach a mean of 0.1.
        let reached = mean >= pass_score - 1e-12 * pass_score.abs();
        let message = format!(
            "the mean of {} is below the pass score of {pass_score}",
            show_decimal(mean, 6)
        );
        (!reached).then(|| Fault::new(Verdict::WrongAnswer, message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(runs: &[(Verdict, Option<f64>)]) -> Scores {
        let mut scores = Scores::default();
        for &(verdict, score) in runs {
            scores.add(&Outcome { verdict, score, ..Outcome::default() });
        }
        scores
    }

    #[test]
    fn a_failed_run_counts_as_zero_but_not_the_judges_failure() {
        let won = |score| (Verdict::Accepted, Some(score));
        let scores =
            scores(&[won(8.0), (Verdict::TimeLimit, None), won(4.0), (Verdict::Fail, None)]);
        let expected = Summary {
            runs: 3,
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
    fn rounding_does_not_fail_a_mean() {
        assert!(scores(&[(Verdict::Accepted, Some(0.1)); 10]).shortfall(0.1).is_none());
    }

    #[test]
    fn a_pass_score_is_not_reached_without_points() {
        let shortfall = scores(&[(Verdict::Accepted, None)]).shortfall(1.0);
        assert_eq!(shortfall.unwrap().verdict, Verdict::Fail);
    }
}
