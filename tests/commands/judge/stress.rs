//! `cpkit stress`.

use super::contest::{CHECKER, Contest, GENERATOR, INTERACTOR, NAIVE, place};
use crate::harness::{CPKIT, Run};

fn contest() -> Contest {
    let contest = Contest::new();
    contest.file("generator.rs", GENERATOR).file("naive.rs", NAIVE);
    contest
}

fn stress(contest: &Contest, quirk: &str, arguments: &str) -> Run {
    Run::of(contest.command(CPKIT, arguments).env("QUIRK", quirk))
}

fn saved_cases(contest: &Contest) -> Vec<String> {
    let rows = contest.cpkit("test --list").stdout;
    rows.lines().filter_map(|row| Some(row.split_once('\t')?.1.to_owned())).collect()
}

#[test]
fn agreement_is_one_line_and_saves_nothing() {
    let contest = contest();
    let report = stress(&contest, "", "stress actor --runs 10 --seed 5");
    report
        .exits(0)
        .says("no failure in 10 runs: seeds 5 to 14, sizes up to 100, 10 different inputs");
    assert_eq!(report.stdout.lines().count(), 2);
    assert!(saved_cases(&contest).is_empty());
}

#[test]
fn the_smallest_failure_is_saved_and_its_seed_repeats_it() {
    let contest = contest();
    // The second run has the largest size, so a small case can only come from the search after it.
    let report = stress(&contest, "differ", "stress actor --runs 2 --time-limit 9");
    report.exits(1).says("run 2 failed").says("WA").says("expected: forty-nine");
    let [name] = &saved_cases(&contest)[..] else { panic!("{report:?}") };
    assert_eq!(contest.read_case_file(&format!("{name}.in")), "say 49\n");
    assert_eq!(contest.read_case_file(&format!("{name}.out")), "forty-nine\n");
    contest.judge("").gives(name, "WA", "");

    let (_, again) =
        report.says("--time-limit 9").stdout.split_once("to repeat it: cpkit ").unwrap();
    stress(&contest, "differ", again).exits(1).says("run 1 failed").says("already saved as");
    assert_eq!(saved_cases(&contest).len(), 1);

    contest.case(name, "say mine", "mine");
    stress(&contest, "differ", again).says(&format!("saved as tests/cases/actor/{name}-2.in"));
    assert_eq!(contest.read_case_file(&format!("{name}.in")), "say mine");
}

#[test]
fn a_broken_helper_is_no_counterexample() {
    let contest = contest();
    let naive_line = place("naive.rs", NAIVE, "too naive");
    stress(&contest, "panic", "stress --runs 9")
        .exits(1)
        .says("FAIL")
        .says(&naive_line)
        .says("--seed");
    stress(&contest, "", "stress --seed 666").exits(1).says("FAIL").says("the generator panicked");
    assert!(saved_cases(&contest).is_empty());
}

#[test]
fn sizes_that_are_too_large_for_the_naive_version_are_left_out() {
    let contest = contest();
    contest.file("problem.toml", "helper-time-limit = 0.3");
    let report = stress(&contest, "slow", "stress --runs 4");
    report.exits(0).says("at size 100 the naive version slept").says("no failure in 3 runs");
    report.says("3 different inputs; 1 more skipped");
    stress(&contest, "", "stress --runs 1").says("in 1 run: seed 1, sizes up to 1, 1 input\n");
    stress(&contest, "slow", "stress --runs 1 --size 99").exits(1).says("FAIL");
}

#[test]
fn a_checker_or_an_interactor_can_stand_in_for_the_naive_version() {
    let contest = Contest::new();
    contest.cpkit("stress").exits(1).says("has no generator.rs");
    contest
        .file("generator.rs", GENERATOR)
        .cpkit("stress")
        .exits(1)
        .says("no naive.rs or checker.rs");
    contest
        .file("checker.rs", CHECKER)
        .cpkit("stress --size 1")
        .exits(1)
        .says("the checker rejects");
    assert_eq!(saved_cases(&contest), ["stress-1"]);

    let contest = Contest::new();
    contest
        .file("interactor.rs", INTERACTOR)
        .cpkit("stress --seed 11")
        .exits(1)
        .says("RE")
        .says("--seed 13");
    assert_eq!(contest.read_case_file("stress-13.in"), "13\n");
}

#[cfg(unix)]
#[test]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    let contest = contest();
    contest.file("problem.toml", "generator = ['sh', '-c', 'echo say 1']");
    stress(&contest, "", "stress --runs 3").says("every input was the same");
    contest.file("problem.toml", "generator = ['sh', '-c', 'echo say 49; echo say $$']");
    stress(&contest, "differ", "stress --size 1").exits(1).says("the seed will not repeat this");
}

#[cfg(unix)]
#[test]
fn a_checker_without_a_naive_version_is_pointed_out_once() {
    let contest = Contest::new();
    contest.file("generator.rs", GENERATOR).file("problem.toml", "checker = 'true'");
    let report = contest.cpkit("stress --runs 3");
    assert_eq!(report.exits(0).stderr.matches("ANSWER was empty").count(), 1);
    contest.file("naive.rs", NAIVE).cpkit("stress --runs 3").exits(0).omits("ANSWER");
}
