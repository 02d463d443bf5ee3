//! Checkers, in Rust and as commands.

use super::contest::{CHECKER, Contest, place};

#[test]
fn a_checker_rules_by_testlibs_statuses() {
    let contest = Contest::new();
    contest
        .file("checker.rs", CHECKER)
        .case("swapped", "say b a", "a b")
        .case("wrong", "say c", "a b");
    let rulings = [
        (0, "AC"),
        (1, "WA"),
        (2, "WA"),
        (3, "FAIL"),
        (4, "WA"),
        (8, "WA"),
        (7, "FAIL"),
        (42, "FAIL"),
    ];
    for (status, _) in rulings {
        contest.file(&format!("{status}.in"), format!("say status {status} because"));
    }
    contest.case("points", "say status 7 points 2.5 of 3", "").case("crash", "say a\nexit 1", "a");
    let report = contest.judge("");
    report
        .gives("swapped", "AC", "")
        .gives("wrong", "WA", "wrong for \"say c\"")
        .gives("crash", "RE", "");
    for (status, verdict) in rulings {
        report.gives(&status.to_string(), verdict, "because");
    }
    assert_eq!(report.gives("points", "AC", "of 3").case("points")["score"], 2.5);
}

#[test]
fn a_broken_checker_is_the_judges_failure() {
    let contest = Contest::new();
    contest
        .file("checker.rs", CHECKER)
        .case("panic", "say panic", "a")
        .case("hang", "say hang", "a");
    contest.file("python.in", "say status 1 Traceback (most recent call last):");
    contest.file("problem.toml", "helper-time-limit = 0.3");
    let report = contest.judge("");
    report.exits(1).gives(
        "panic",
        "FAIL",
        &place("tests/cases/actor/checker.rs", CHECKER, "its depth"),
    );
    report.gives("hang", "FAIL", "the checker slept").gives("python", "FAIL", "broke down");

    contest.file("checker.rs", "fn main() {\n    nonsense\n}\n");
    contest.judge("").exits(1).gives("", "FAIL", "does not compile").gives(
        "",
        "FAIL",
        "checker.rs:2",
    );
    contest.file("problem.toml", "checker = 'no-such-checker --strict'");
    contest.judge("").exits(1).gives("", "FAIL", "cannot find the checker `no-such-checker`");
}

#[test]
fn a_rejection_stands_only_if_the_checker_accepts_the_answer() {
    let contest = Contest::new();
    contest.file("checker.rs", CHECKER).case("fair", "say b", "a").case("blank", "say b", "");
    contest.case("unfair", "say b", "status 1 no");
    contest.case("door", "say status 1 step 3: cannot open the door without a key", "a");
    contest.case("shell", "say status 1 cd a: No such file or directory", "a");
    let report = contest.judge("");
    report.gives("unfair", "FAIL", "does not accept the case's own answer");
    for name in ["fair", "blank", "door", "shell"] {
        report.gives(name, "WA", "the checker rejects the output");
    }
}

#[test]
fn a_checker_that_is_given_no_answer_is_pointed_out() {
    let contest = Contest::new();
    contest
        .file("checker.rs", CHECKER)
        .file("bare.in", "say status 0 fine")
        .case("full", "say a", "a");
    contest.cpkit("test --case bare").exits(0).says("the checker's ANSWER was empty");
    contest.cpkit("test --case full").exits(0).omits("ANSWER");
}

#[test]
fn every_run_counts_towards_the_pass_score() {
    let contest = Contest::new();
    contest.file("checker.rs", CHECKER).file("problem.toml", "pass-score = 6");
    contest.case("a", "say status 7 points 10", "x").case("b", "say x", "x");
    let report = contest.cpkit("test");
    report.exits(1).says("score 5, the mean of 2").says("1 accepted run got no points");
    assert_eq!(contest.cpkit("test --list").stdout, "actor\ta\nactor\tb\nactor\n");
    assert_eq!(contest.cpkit("test --list --case a").stdout, "actor\ta\n");
}

#[cfg(unix)]
#[test]
fn a_checker_can_be_any_command() {
    let contest = Contest::new();
    contest
        .file("my check.sh", "echo \"$1 mode\"; cmp -s \"$3\" \"$4\"")
        .case("same", "say 1", "1");
    contest.case("spaced", "say 1 ", "1");
    for command in ["\"sh 'my check.sh' exact\"", "['sh', 'my check.sh', 'exact']"] {
        contest.file("problem.toml", format!("checker = {command}"));
        contest.judge("").gives("same", "AC", "").gives("spaced", "WA", "exact mode");
    }
    contest.file("problem.toml", "checker = 'sh absent.sh'").judge("").gives(
        "same",
        "FAIL",
        "absent.sh",
    );
    contest.file("problem.toml", "checker = 'my check.sh'").judge("").gives(
        "same",
        "FAIL",
        "cannot run",
    );
}
