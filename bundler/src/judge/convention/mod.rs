//! The three ways in which a checker or an interactor is run, and gives its ruling.
//!
//! | Convention | Run as | Ruling |
//! |---|---|---|
//! | testlib | `checker INPUT OUTPUT ANSWER` | Status 0 accepts, and 1 rejects |
//! | Kattis | `validator INPUT ANSWER FEEDBACK_DIR < OUTPUT` | Status 42 accepts, and 43 rejects |
//! | Scorer | `vis INPUT OUTPUT` | It prints `Score = N` |

pub mod kattis;
pub mod scorer;
pub mod testlib;

use super::helper::Role;
use super::outcome::{Fault, Verdict};
use super::run::Finished;

/// What a helper wrote to standard error, or else the start of what it printed.
fn comment(run: &Finished) -> String {
    let printed = String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(4096)]);
    Some(run.stderr.trim()).filter(|it| !it.is_empty()).unwrap_or(printed.trim()).to_owned()
}

/// A fault that says what the helper did, and then gives its `comment`.
fn fault(verdict: Verdict, role: Role, what: &str, comment: &str) -> Fault {
    let gap = match comment {
        "" => "",
        _ if comment.contains('\n') => ":\n",
        _ => ": ",
    };
    Fault::new(verdict, format!("the {role} {what}{gap}{comment}"))
}

/// FAIL, for a helper that has ended with no ruling.
fn failure(role: Role, run: &Finished) -> Fault {
    let what = match (run.broken_limit(), run.panic()) {
        (Some(limit), _) => limit.message,
        (None, Some(panic)) => return fault(Verdict::Fail, role, &panic, ""),
        (None, None) => run.failure().unwrap_or_else(|| "gives no ruling".to_owned()),
    };
    fault(Verdict::Fail, role, &what, &comment(run))
}

/// A score, unless `word` is something else.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|it: &f64| it.is_finite())
}
