//! Reads the `Score = N` that the tools of a heuristic contest print.
//!
//! They exit with 0 whatever happens. A wrong output gets the reason, and then `Score = 0`.

use super::{comment, failure, fault, number};
use crate::judge::helper::Role;
use crate::judge::outcome::{Accepted, Fault, Ruling, Verdict};
use crate::judge::run::Finished;

/// FAIL unless the helper has given a score.
pub fn ruling(role: Role, run: &Finished) -> Ruling {
    ruling_if_scored(role, run).unwrap_or_else(|| Err(failure(role, run)))
}

/// `crash` says how the solution has failed, if it has. Some testers give a wrong answer only a
/// complaint, and no score at all.
pub fn testers_ruling(run: &Finished, crash: Option<String>) -> Ruling {
    let complaint = comment(run);
    let is_usage = complaint.to_lowercase().contains("usage:");
    match (run.broken_limit(), crash, ruling_if_scored(Role::Interactor, run)) {
        (Some(limit), ..) => Err(limit),
        (_, Some(crash), _) => {
            let said = fault(Verdict::RuntimeError, Role::Interactor, "says", &complaint);
            Err(Fault { message: format!("{crash}\n{}", said.message), ..said })
        }
        (_, _, Some(ruling)) => ruling,
        _ if is_usage || run.panic().is_some() => Err(failure(Role::Interactor, run)),
        _ => Err(fault(Verdict::WrongAnswer, Role::Interactor, "gives no score", &complaint)),
    }
}

pub fn ruling_if_scored(role: Role, run: &Finished) -> Option<Ruling> {
    let printed = String::from_utf8_lossy(&run.stdout);
    // A tester's standard output is the solution's.
    let texts = [if role == Role::Checker { &printed } else { "" }, &run.stderr];
    let lines = || texts.iter().flat_map(|text| text.lines()).filter(|it| !it.trim().is_empty());
    let score = texts.iter().find_map(|text| text.lines().rev().find_map(score_in));
    let score = score.filter(|_| run.fault().is_none())?;
    let comment = lines().rfind(|line| score_in(line).is_none()).unwrap_or_default();
    Some(if score == 0.0 {
        Err(Fault {
            score: Some(0.0),
            ..fault(Verdict::WrongAnswer, role, "gives a score of 0", comment)
        })
    } else {
        Ok(Accepted { score: Some(score), comment: comment.to_owned() })
    })
}

fn score_in(line: &str) -> Option<f64> {
    let (name, value) = line.split_once('=')?;
    let value = value.split_whitespace().next()?;
    number(&value.replace(',', "")).filter(|_| name.trim() == "Score")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_has_a_line_of_its_own() {
        assert_eq!(score_in("Score = 4321"), Some(4321.0));
        assert_eq!(score_in(" Score=1,234.5 (good)\r"), Some(1234.5));
        for line in ["Score = ", "Score = NaN", "Best Score = 3", "Score: 3"] {
            assert_eq!(score_in(line), None, "{line}");
        }
    }
}
