//! Compares a run with a baseline, on the cases that both have.

use std::collections::HashSet;

use serde::Serialize;

use super::noise::{self, Finding};
use super::run::{CaseResult, Run};
use super::summary::Summary;
use crate::judge::problem_toml::Goal;

/// How many of the cases that lost most are named.
const MOST_LOSSES: usize = 5;

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub against: String,
    pub goal: Goal,
    pub cases: usize,
    /// How many cases of the run the baseline does not have.
    pub unmatched: usize,
    /// How many of those it has by name, but with another input.
    pub changed_inputs: usize,
    /// How many cases of the baseline the run does not have.
    pub missing: usize,
    pub run: Side,
    pub baseline: Side,
    pub better: usize,
    pub worse: usize,
    pub same: usize,
    /// The worst first.
    pub losses: Vec<Loss>,
    pub finding: Finding,
}

#[derive(Debug, Serialize)]
pub struct Side {
    /// There is none with a failure, unless 0 is the worst score.
    pub mean: Option<f64>,
    pub failed: usize,
    /// The mean share of the best known score of each case, if no score is negative.
    pub relative: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Loss {
    pub case: String,
    /// There is none for a failure.
    pub score: Option<f64>,
    pub baseline: Option<f64>,
}

impl Goal {
    /// How much better `new` is than `old`, as a share of the larger. A failure outweighs any score.
    pub fn gain(self, new: Option<f64>, old: Option<f64>) -> f64 {
        let difference = self.merit(new) - self.merit(old);
        match (new, old) {
            (None, None) => 0.0,
            (Some(new), Some(old)) if difference != 0.0 => difference / new.abs().max(old.abs()),
            _ => difference,
        }
    }
}

impl Comparison {
    /// `best` has the best results that are known apart from these two runs.
    pub fn new(run: &Run, baseline: &Run, best: &Run, goal: Goal) -> Self {
        let (theirs, best) = (baseline.by_key(), best.by_key());
        let (shared, unmatched): (Vec<_>, Vec<_>) =
            run.cases.iter().partition(|case| theirs.contains_key(&case.key()));
        let names: HashSet<_> = baseline.cases.iter().map(|it| &it.case).collect();
        let results = |result_of: &dyn Fn(&CaseResult) -> Option<f64>| -> Vec<_> {
            shared.iter().map(|case| result_of(case)).collect()
        };
        let new = results(&|case| case.result(goal));
        let old = results(&|case| theirs[&case.key()].result(goal));
        let best = results(&|case| {
            let known = [Some(case), Some(theirs[&case.key()]), best.get(&case.key()).copied()];
            let known = known.into_iter().flatten().map(|it| it.result(goal));
            known.max_by(|left, right| goal.merit(*left).total_cmp(&goal.merit(*right)))?
        });

        let gains: Vec<_> = new.iter().zip(&old).map(|(new, old)| goal.gain(*new, *old)).collect();
        let mut worse: Vec<_> = (0..gains.len()).filter(|&place| gains[place] < 0.0).collect();
        worse.sort_by(|&left, &right| gains[left].total_cmp(&gains[right]));
        let loss = |&place: &usize| Loss {
            case: shared[place].case.clone(),
            score: new[place],
            baseline: old[place],
        };
        let better = gains.iter().filter(|&&gain| gain > 0.0).count();
        let changed_inputs = unmatched.iter().filter(|it| names.contains(&it.case)).count();
        let all = [&new[..], &old, &best].concat();
        let [ours, theirs] = [&new, &old].map(|results| Side::of(results, &best, &all, goal));
        let finding = match noise::test(&gains) {
            Finding::Better if theirs.leads_in_any(&ours, goal) => Finding::Mixed,
            Finding::Worse if ours.leads_in_any(&theirs, goal) => Finding::Mixed,
            finding => finding,
        };
        Self {
            against: baseline.label(),
            goal,
            cases: shared.len(),
            unmatched: unmatched.len(),
            changed_inputs,
            missing: baseline.cases.len().saturating_sub(shared.len() + changed_inputs),
            run: ours,
            baseline: theirs,
            better,
            worse: worse.len(),
            same: shared.len() - better - worse.len(),
            losses: worse.iter().take(MOST_LOSSES).map(loss).collect(),
            finding,
        }
    }

    /// The finding as a sentence.
    pub fn conclusion(&self) -> String {
        let against = &self.against;
        match self.finding {
            _ if self.cases == 0 => format!("no case is shared with {against}"),
            Finding::Mixed if self.better > self.worse => {
                format!("better than {against} on most cases, but the others outweigh that")
            }
            Finding::Mixed => {
                format!("worse than {against} on most cases, but the others outweigh that")
            }
            Finding::Better => format!("better than {against}, by more than noise"),
            Finding::Worse => format!("worse than {against}, by more than noise"),
            Finding::Noise => format!("the difference from {against} may be noise"),
            Finding::TooFew => format!("too few cases differ from {against} to rule out noise"),
            Finding::Same => format!("the same as {against} on every case"),
        }
    }
}

impl Side {
    /// Whether it has fewer failures than `other`, or a better mean or relative score.
    fn leads_in_any(&self, other: &Self, goal: Goal) -> bool {
        self.failed < other.failed
            || goal.merit(self.mean) > goal.merit(other.mean)
            || self.relative > other.relative
    }

    /// `best` has the best result of each case, and `all` the results of both sides and those.
    #[allow(clippy::cast_precision_loss, reason = "there are far fewer than 2^52 cases")]
    fn of(results: &[Option<f64>], best: &[Option<f64>], all: &[Option<f64>], goal: Goal) -> Self {
        let share = |(result, best): (&Option<f64>, &Option<f64>)| {
            result.map_or(0.0, |_| 1.0 + goal.gain(*result, *best))
        };
        let has_shares = !results.is_empty() && all.iter().flatten().all(|&score| score >= 0.0);
        let shares: f64 = results.iter().zip(best).map(share).sum();
        let (worst, failed) = (goal.worst(all), results.iter().filter(|it| it.is_none()).count());
        Self {
            mean: Summary::of(results, worst).map_or(worst, Summary::whole_mean),
            failed,
            relative: has_shares.then(|| shares / results.len() as f64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::digest::Digest;

    /// A run of the seeds from 0 up, where NaN is a crash.
    fn run(scores: &[f64]) -> Run {
        let case = |(seed, score): (usize, &f64)| CaseResult {
            case: format!("seed-{seed}"),
            input: Digest::of(&seed),
            verdict: if score.is_nan() { "RE" } else { "AC" }.to_owned(),
            score: Some(*score).filter(|it| !it.is_nan()),
            run: 1,
        };
        Run { cases: scores.iter().enumerate().map(case).collect(), ..Run::default() }
    }

    #[test]
    fn the_goal_decides_what_is_better() {
        let (new, old, best) = (run(&[10.0, 40.0, 5.0]), run(&[20.0, 30.0, 5.0]), run(&[5.0]));
        let costs = Comparison::new(&new, &old, &best, Goal::Min);
        assert_eq!((costs.better, costs.worse, costs.same), (1, 1, 1));
        assert_eq!(costs.losses[0].case, "seed-1");
        assert_eq!([costs.run.relative, costs.baseline.relative], [Some(0.75), Some(0.75)]);
        let points = Comparison::new(&new, &old, &best, Goal::Max);
        assert_eq!(points.losses[0].case, "seed-0");
        assert_eq!(points.run.relative, Some(2.5 / 3.0));
    }

    #[test]
    fn a_crash_on_the_dearest_case_does_not_lower_a_cost() {
        let (new, old) = (run(&[99.0, f64::NAN]), run(&[1.0, 1000.0]));
        let it = Comparison::new(&new, &old, &Run::default(), Goal::Min);
        assert_eq!((it.run.mean, it.baseline.mean, it.worse), (None, Some(500.5), 2));
        assert_eq!((it.losses[0].case.as_str(), it.losses[0].score), ("seed-1", None));
    }

    #[test]
    fn a_crash_is_not_zero_beside_a_negative_score() {
        let (new, old) = (run(&[1.0, f64::NAN]), run(&[1.0, -9.0]));
        let it = Comparison::new(&new, &old, &Run::default(), Goal::Max);
        assert_eq!((it.run.mean, it.run.relative, it.worse), (None, None, 1));
    }

    #[test]
    fn many_small_gains_do_not_hide_a_few_great_losses() {
        let (new, old) = (run(&[&[101.0; 36][..], &[10.0; 4]].concat()), run(&[100.0; 40]));
        for goal in [Goal::Max, Goal::Min] {
            assert_eq!(Comparison::new(&new, &old, &Run::default(), goal).finding, Finding::Mixed);
        }
    }

    #[test]
    fn a_case_with_another_input_is_not_compared() {
        let (new, mut old) = (run(&[1.0, 2.0, 3.0]), run(&[1.0, 9.0]));
        old.cases[1].input = Digest::of(&"other");
        let it = Comparison::new(&new, &old, &Run::default(), Goal::Max);
        assert_eq!(
            (it.cases, it.unmatched, it.changed_inputs, it.finding),
            (1, 2, 1, Finding::Same)
        );
    }
}
