//! `goal`, the runs that are kept, `--save` and `--against`.

use serde_json::json;

use super::contest::Contest;

/// A heuristic contest's `tools` folder. The actor says the number in each input, which its `vis`
/// scores by the factor in `tools/factor`, so a test changes the scores without a new build.
fn contest(goal: &str) -> Contest {
    let contest = Contest::new();
    let vis = "import sys\nsaid = open(sys.argv[2]).read()\n\
               print('Score =', int(said or 0) * int(open('tools/factor').read()))";
    contest.file("tools/vis.py", vis).file("tools/factor", "2").file("tools/seeds.txt", "0\n1\n");
    contest
        .file("problem.toml", format!("{goal}\nchecker = 'tools/vis.py'\nconvention = 'scorer'"));
    for seed in 0..6 {
        contest.file(&format!("tools/in/000{seed}.txt"), format!("say {}", 10 * (seed + 1)));
    }
    contest
}

#[test]
fn a_run_is_kept_and_compared_case_by_case() {
    let contest = contest("goal = 'min'");
    contest.cpkit("test --save base").exits(0).says("lower is better").says("kept as base in");
    assert_eq!(contest.read_case_file(".runs/1/in/tools/0001.txt"), "say 20\n");
    assert_eq!(contest.read_case_file(".runs/1/out/tools/0001.txt"), "20\n");

    let run = contest.file("tools/factor", "1").cpkit("test --against base");
    run.exits(0).says("mean      35, was 70 (-50.00%)").says("6 better, 0 worse, 0 the same");
    run.says("100.00% of the best on each case, was 50.00%").says("better than base, by more");

    contest.file("tools/factor", "4").file("tools/in/0005.txt", "say 7").file("new.in", "say 1");
    let run = contest.cpkit("test --against best");
    run.says("lost most: tools/0000 (40, was 10)").says("1 case that best had another input for");
    run.says("1 case that best did not run").says("too few cases differ");
    let comparison = &contest.judge("--against last").lines()[7]["comparison"];
    assert_eq!([&comparison["same"], &comparison["finding"]], [&json!(7), &json!("same")]);
}

#[test]
fn a_crash_does_not_flatter_a_cost() {
    let contest = contest("goal = 'min'\npass-score = 60");
    contest.cpkit("test").exits(1).says("the mean of 70 is above the pass score of 60");
    let run = contest.file("tools/in/0005.txt", "panic").cpkit("test");
    run.exits(1).says("no mean, as 1 failed; the other 5 average 60").says("there is no mean to");
}

#[test]
fn a_name_passes_on_and_only_unnamed_runs_are_dropped() {
    let contest = contest("");
    let play = |flags: &str| contest.cpkit(&format!("test --case tools/0000 {flags}"));
    play("--against base").exits(1).says("no run is called `base`").says("--save NAME");
    play("--save 7").exits(2);
    play("--save base").exits(0);
    contest.file("tools/factor", "9");
    play("").exits(0);
    contest.file("tools/factor", "1");
    play("--save base").exits(0);
    let run = contest.read_case_file(".runs/2/run.json");
    for number in 4..23 {
        contest.file(&format!(".runs/{number}/run.json"), &run);
    }
    play("--against base").says("mean      10, was 10").says("kept as run 23");
    play("--against base@1").says("mean      10, was 20");
    play("--against 2").exits(1).says("there are: base@1, base, best and last");
    play("--against best").says("mean      10, was 90");

    // These runs of one case, as `cargo test` makes them, do not push out a whole one.
    contest.cpkit("test").exits(0).says("kept as run 26");
    contest.file("tools/factor", "99").cpkit("test --case tools/0000 --time-limit 9").exits(0);
    contest.file(".runs/best-max.json", "{").file("tools/factor", "1");
    play("--against last").says("against run 26").says("5 cases that only run 26 ran");
    play("--against best").says("mean      10, was 90");

    contest.file(".runs/3/run.json", "{");
    contest.cpkit("show -o runs.html").exits(0).says("3/run.json is damaged").says("22 runs in");
}

#[test]
fn the_baselines_games_are_played_again() {
    let contest = Contest::new();
    contest.file("generator.py", "import sys\nprint('say', sys.argv[1])");
    contest.file("checker.py", "import sys\nprint('Score =', open(sys.argv[2]).read())");
    contest.file("problem.toml", "convention = 'scorer'\nruns = 1");
    contest.cpkit("test --seed 40 --runs 2 --save base").exits(0);
    contest.cpkit("test --against base").exits(0).says("seed-41").says("on 2 cases");
    contest.cpkit("test --against base --runs 1").exits(0).says("no case is shared with base");
}

#[test]
fn a_problem_without_scores_keeps_nothing() {
    let contest = Contest::new();
    contest.case("right", "say 1", "1").case("wrong", "say 1", "2");
    contest.cpkit("test --save base").exits(1).says("no case got a score");
    assert!(!contest.path("tests/cases/actor/.runs").exists());
}
