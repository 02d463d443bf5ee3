//! Reads a checker's or an interactor's ruling, by testlib's conventions.

use super::outcome::{Accepted, Fault, Ruling, Verdict};
use super::run::Finished;

const NO_POINTS: &str = "exited with status 7, but without `points N` on standard error";

/// What interpreters, and a Rust `main` that returns an error, print when they exit with 1 or 2,
/// which testlib would take for a rejection.
const BREAKDOWNS: [&str; 18] = [
    "Traceback (most recent call last)",
    ": can't open file '",
    ": No module named ",
    ": No such file or directory",
    "Exception in thread \"",
    "Could not find or load main class",
    "\nNode.js v",
    ": 0: cannot open ",
    ": 0: Can't open ",
    ": Syntax error: ",
    ": syntax error near unexpected token",
    ": syntax error: unexpected end of file",
    ": unbound variable",
    ": parameter not set",
    "$'\\r': command not found",
    "Error: ParseIntError {",
    "Error: ParseFloatError {",
    "Error: Os {",
];

/// Whether a helper's exit status is one with which it accepts, without points or with them.
pub fn accepts(status: std::process::ExitStatus) -> bool {
    matches!(status.code(), Some(0 | 7))
}

/// The ruling of the helper called `role`. A rejection that reads like a crash is FAIL.
pub fn ruling(role: &str, run: &Finished) -> Ruling {
    let is_in_doubt = matches!(run.status.code(), Some(1 | 2)) && run.broken_limit().is_none();
    if is_in_doubt && broke_down(&run.stderr) {
        return Err(Fault::new(Verdict::Fail, with_comment(role, "broke down", run)));
    }
    trusted_ruling(role, run)
}

/// The ruling of a helper that is known to work, so that its words cast no doubt on its status.
pub fn trusted_ruling(role: &str, run: &Finished) -> Ruling {
    let fault = |verdict, what: &str| Err(Fault::new(verdict, with_comment(role, what, run)));
    if let Some(limit) = run.broken_limit() {
        return fault(Verdict::Fail, &limit.message);
    }
    match run.status.code() {
        Some(0) => Ok(Accepted { score: None, comment: comment(run) }),
        Some(1) => fault(Verdict::WrongAnswer, "rejects the output"),
        Some(2) => fault(Verdict::WrongAnswer, "rejects the output's format"),
        Some(4) => fault(Verdict::WrongAnswer, "finds extra output"),
        Some(8) => fault(Verdict::WrongAnswer, "finds that the output ends early"),
        Some(3) => fault(Verdict::Fail, "reports a failure of its own"),
        Some(7) => points(&run.stderr).map_or_else(|| fault(Verdict::Fail, NO_POINTS), Ok),
        _ => match run.panic() {
            Some(panic) => Err(Fault::new(Verdict::Fail, format!("the {role} {panic}"))),
            None => fault(Verdict::Fail, &run.failure().unwrap_or_default()),
        },
    }
}

/// What a helper wrote to standard error, or else the start of what it printed.
fn comment(run: &Finished) -> String {
    let printed = String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(4096)]);
    Some(run.stderr.trim()).filter(|it| !it.is_empty()).unwrap_or(printed.trim()).to_owned()
}

fn with_comment(role: &str, what: &str, run: &Finished) -> String {
    match comment(run) {
        comment if comment.is_empty() => format!("the {role} {what}"),
        comment if comment.contains('\n') => format!("the {role} {what}:\n{comment}"),
        comment => format!("the {role} {what}: {comment}"),
    }
}

fn broke_down(stderr: &str) -> bool {
    // Python prints no traceback for a file that it cannot parse.
    let unparsed = stderr.trim_start().starts_with("File \"") && stderr.contains("Error: ");
    unparsed || BREAKDOWNS.iter().any(|sign| stderr.contains(sign))
}

/// The score and the comment after it. A line that starts with `points` is preferred, as a
/// comment or a debug print may use the word too.
fn points(stderr: &str) -> Option<Accepted> {
    let after = |text: &str| {
        let rest = text.strip_prefix("points")?.trim_start_matches([' ', '\t', ':', '=']);
        let (number, comment) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let score = number.trim_end_matches([',', ';', ':']).parse().ok();
        score
            .is_some_and(f64::is_finite)
            .then(|| Accepted { score, comment: comment.trim().into() })
    };
    let anywhere = |line: &str| line.match_indices("points").find_map(|(at, _)| after(&line[at..]));
    stderr.lines().rev().find_map(after).or_else(|| stderr.lines().rev().find_map(anywhere))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_breakdown_is_told_from_a_rejection_in_like_words() {
        for stderr in [
            "Error: ParseIntError { kind: InvalidDigit }",
            "/usr/bin/python3: No module named nope",
            "check.sh: line 2: limit: unbound variable",
            "check.sh: line 2: $'\\r': command not found",
            "sh: 0: cannot open absent.sh: No such file",
        ] {
            assert!(broke_down(stderr), "{stderr}");
        }
        for stderr in [
            "step 3: cannot open the door without a key",
            "line 2: syntax error in the expression",
            "Error: the path is too long",
        ] {
            assert!(!broke_down(stderr), "{stderr}");
        }
    }

    #[test]
    fn points_follow_the_word() {
        let scored =
            |score, comment: &str| Some(Accepted { score: Some(score), comment: comment.into() });
        assert_eq!(points("points 12"), scored(12.0, ""));
        assert_eq!(
            points("debug\npoints 0.5 of 9 points 3\nread points 4\n"),
            scored(0.5, "of 9 points 3")
        );
        assert_eq!(points("ok, points: -3, fine"), scored(-3.0, "fine"));
        for stderr in ["", "points", "points NaN", "points inf", "12 points"] {
            assert_eq!(points(stderr), None, "{stderr}");
        }
    }
}
