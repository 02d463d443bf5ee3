//! Interactive and scored problems.

use super::contest::{CHECKER, Contest, GENERATOR, INTERACTOR, place};

/// A contest whose cases are these scripts for the interactor.
fn dialogues(scripts: &[(&str, &str)]) -> Contest {
    let contest = Contest::new();
    contest.file("interactor.rs", INTERACTOR);
    for (name, script) in scripts {
        contest.file(&format!("{name}.in"), script.replace("; ", "\n"));
    }
    contest
}

#[test]
fn a_dialogue_is_judged_and_recorded() {
    let contest = dialogues(&[("recorded", "rally 2; send debug hmm"), ("long", "rally 500")]);
    let line = contest.judge("").exits(0).case("recorded");
    let transcript = std::fs::read_to_string(line["transcript"].as_str().unwrap()).unwrap();
    assert_eq!(transcript, "< say 0\n> 0\n< say 1\n> 1\n< debug hmm\n");
    assert_eq!(line["stderr"], "hmm\n");
}

#[test]
fn the_side_that_went_wrong_first_is_blamed() {
    let contest = dialogues(&[
        ("wrong-then-crash", "send say 2; expect 1"),
        ("wrong-then-spin", "send spin; exit 1"),
        ("wrong-as-it-crashes", "send say 2; send abort; sleep 100; expect 1"),
        ("crash", "send panic oops; expect 1"),
        ("early-exit", "send exit 0; sleep 50; send unheard; expect 1"),
        ("crash-after-the-end", "rally 1; send exit 5"),
        ("interactor-panics", "send say 1; panic lost"),
        ("interactor-fails", "send panic confused; exit 3"),
        ("memory", "send grow; expect 1"),
    ]);
    let report = contest.judge("--memory-limit 32 --time-limit 9");
    report.gives("wrong-then-crash", "WA", "expected 1, found 2").gives(
        "wrong-then-spin",
        "WA",
        "",
    );
    report.gives("wrong-as-it-crashes", "WA", "found 2").gives("crash", "RE", "oops");
    report.gives("early-exit", "WA", "ends early").gives("crash-after-the-end", "RE", "status 5");
    let line = place("interactor.rs", INTERACTOR, "\"panic\" =>");
    report.gives("interactor-panics", "FAIL", &line).gives("interactor-fails", "FAIL", "its own");
    report.gives("memory", "MLE", "");
}

#[test]
fn each_side_has_its_own_time() {
    let contest = dialogues(&[
        ("spin", "send spin; expect 1"),
        ("sleep", "send sleep 100000; expect 1"),
        ("lingers", "rally 1; send hang"),
        ("interactor-lingers", "send exit 0; sleep 100000"),
        ("slow-interactor", "sleep 400; rally 1"),
    ]);
    contest.file("problem.toml", "time-limit = 0.2\nhelper-time-limit = 0.8");
    let report = contest.judge("");
    report
        .gives("spin", "TLE", "CPU time")
        .gives("sleep", "TLE", "")
        .gives("lingers", "TLE", "waited");
    report.gives("interactor-lingers", "FAIL", "the interactor slept").gives(
        "slow-interactor",
        "AC",
        "",
    );
}

#[test]
fn a_missing_flush_is_named_with_the_last_lines() {
    let contest = dialogues(&[
        ("flush", "rally 1; send mutter 7; expect 7"),
        ("newline", "send blurt 7; expect 7"),
    ]);
    // Linux shows that both are reading, so there the limit is not waited for.
    let limit = if cfg!(target_os = "linux") { 20 } else { 1 };
    let report = contest.cpkit(&format!("test --time-limit {limit}"));
    report.exits(1).says("2 TLE").says("both sides are waiting").says("probably did not flush");
    report.says("> 0\n").says("< mutter 7\n").says("the solution's last line has no newline");
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let contest = dialogues(&[("right", "send say b a; keep"), ("wrong", "send say c; keep")]);
    contest.file("checker.rs", CHECKER).file("right.out", "a b").file("wrong.out", "a b");
    contest.judge("").gives("right", "AC", "").gives("wrong", "WA", "the checker rejects");
}

#[test]
fn an_interactive_sample_is_unjudged_without_an_interactor() {
    let contest = Contest::new();
    contest.file("problem.toml", "interactive = true").case("sample", "say 1", "1");
    contest.judge("").exits(1).gives("sample", "UNJUDGED", "no interactor");
    contest.cpkit("stress").exits(1).says("no interactor.rs");
}

#[test]
fn seeded_games_give_the_mean_and_the_spread() {
    let contest = dialogues(&[]);
    contest.cpkit("test").exits(1).says("--runs N");
    contest.file("problem.toml", "runs = 3\npass-score = 20");
    let spread = "score 20, the mean of 3 (deviation 10; lowest 10, median 20, highest 30)";
    contest.cpkit("test").exits(0).says(spread);
    contest.cpkit("test --runs 2").exits(1).says("the mean of 15 is below the pass score of 20");
    contest.judge("--case seed-1").exits(1).gives("seed-1", "AC", "").gives("", "WA", "below");
    assert_eq!(contest.cpkit("test --list --runs 1").stdout, "actor\tseed-1\n");

    let report = contest.judge("--seed 100 --runs 2");
    let scores: Vec<_> =
        report.exits(0).lines().iter().map(|line| line["score"].as_f64()).collect();
    assert_eq!(scores, [Some(1000.0), Some(1010.0)]);
    contest
        .cpkit("test --seed 12 --runs 2")
        .exits(1)
        .says("1 AC, 1 RE")
        .says("score 60, the mean of 2");
}

#[test]
fn a_generator_and_a_checker_make_games_too() {
    let contest = Contest::new();
    let counter = "fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        eprintln!(\"points {}\", output.lines().count());
        std::process::exit(7);
    }";
    contest.file("generator.rs", GENERATOR).file("checker.rs", counter);
    contest.cpkit("test --runs 2").exits(0).says("score 100, the mean of 2");
    contest.judge("--runs 1 --seed 666").exits(1).gives("seed-666", "FAIL", "a cursed seed");
}
