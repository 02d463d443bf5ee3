//! Reads a checker's or an interactor's ruling, by testlib's conventions.

use super::{comment, failure, fault, number, scorer};
use crate::judge::helper::Role;
use crate::judge::outcome::{Accepted, Fault, Ruling, Verdict};
use crate::judge::run::Finished;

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

/// The helper's ruling. A rejection that reads like a crash is FAIL.
pub fn ruling(role: Role, run: &Finished) -> Ruling {
    let is_in_doubt = matches!(run.status.code(), Some(1 | 2)) && run.broken_limit().is_none();
    if is_in_doubt && (broke_down(&run.stderr) || is_usage(&comment(run))) {
        return Err(fault(Verdict::Fail, role, "broke down", &comment(run)));
    }
    trusted_ruling(role, run)
}

/// The ruling of a helper that is known to work, so that its words cast no doubt on a rejection.
pub fn trusted_ruling(role: Role, run: &Finished) -> Ruling {
    let Some(status) = run.status.code().filter(|_| run.broken_limit().is_none()) else {
        return Err(failure(role, run));
    };
    let said = |verdict, what: &str| fault(verdict, role, what, &comment(run));
    if let Some(score) = partial_score(&run.stderr, status) {
        return Err(Fault {
            score: Some(score),
            ..said(Verdict::WrongAnswer, "accepts only a part")
        });
    }
    match status {
        0 => scorer::ruling_if_scored(role, run).unwrap_or_else(|| {
            let printed = format!("{}\n{}", run.stderr, String::from_utf8_lossy(&run.stdout));
            if is_usage(&printed) {
                return Err(fault(Verdict::Fail, role, "prints its usage", printed.trim()));
            }
            Ok(Accepted { score: None, comment: comment(run) })
        }),
        1 => Err(said(Verdict::WrongAnswer, "rejects the output")),
        2 => Err(said(Verdict::WrongAnswer, "rejects the output's format")),
        4 => Err(said(Verdict::WrongAnswer, "finds extra output")),
        8 => Err(said(Verdict::WrongAnswer, "finds that the output ends early")),
        3 => Err(said(Verdict::Fail, "reports a failure of its own")),
        7 => points(&run.stderr).ok_or_else(|| said(Verdict::Fail, NO_POINTS)),
        _ => Err(failure(role, run)),
    }
}

/// The N of `_pc(N)`, which prints `partially correct (N)`, and exits with N, or with 50 more.
fn partial_score(stderr: &str, status: i32) -> Option<f64> {
    let rest = stderr.lines().find_map(|line| line.strip_prefix("partially correct ("))?;
    let score: i32 = rest.split_once(')')?.0.parse().ok()?;
    [0, 50].contains(&status.wrapping_sub(score).rem_euclid(256)).then(|| score.into())
}

/// Whether `text` has a line such as `Usage: vis <input> <output>`, and not `Usage: 30 moves`.
fn is_usage(text: &str) -> bool {
    let is_heading = |part: &str| {
        let Some((word, rest)) = part.trim_start().split_at_checked("usage".len()) else {
            return false;
        };
        let value = rest.trim_start_matches([':', ' ']);
        word.eq_ignore_ascii_case("usage")
            && (rest.starts_with(':')
                || rest.contains(['<', '['])
                || rest.is_empty()
                || rest.contains(" input"))
            && !value.starts_with(|it: char| it.is_ascii_digit())
    };
    // The program's name may come first, as in `vis: usage: …`.
    let after_name =
        |line: &'_ str| line.split_once(": ").is_some_and(|(_, rest)| is_heading(rest));
    text.lines().any(|line| is_heading(line) || after_name(line))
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
        let (word, comment) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        // `quitpi` gives any word in place of the number.
        if let Some(info) = word.strip_prefix("points_info=") {
            return Some(Accepted { score: number(info), comment: rest.to_owned() });
        }
        let score = number(word.trim_end_matches([',', ';', ':']))?;
        Some(Accepted { score: Some(score), comment: comment.trim().into() })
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
    fn a_usage_line_is_told_from_a_comment() {
        for text in [
            "Usage: vis <in> <out>",
            "x\nusage: check.py [-h]",
            "vis: usage: vis",
            "USAGE:",
            "usage a.py input output",
        ] {
            assert!(is_usage(text), "{text}");
        }
        for text in ["ok", "Usage: 30 moves", "memory usage: low", "usages differ", "가나다"] {
            assert!(!is_usage(text), "{text}");
        }
    }

    #[test]
    fn a_partial_result_agrees_with_its_status() {
        for (status, score) in [(25, Some(25.0)), (75, Some(25.0)), (1, None)] {
            assert_eq!(partial_score("partially correct (25) one of four", status), score);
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
        assert_eq!(points("points points_info=80 fine"), scored(80.0, "points_info=80 fine"));
        assert_eq!(points("points points_info=easy").unwrap().score, None);
        for stderr in ["", "points", "points NaN", "points inf", "12 points"] {
            assert_eq!(points(stderr), None, "{stderr}");
        }
    }
}
