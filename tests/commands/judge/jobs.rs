//! `--jobs`, and time on the clock.

use super::contest::{Contest, GENERATOR, NAIVE};
use crate::harness::{CPKIT, Run};

#[test]
fn cases_are_reported_in_order_and_a_slow_one_is_judged_again_alone() {
    let contest = Contest::new();
    contest.case("1", "sleep 200\nsay 1", "1").case("2", "spin", "").case("3", "say 1", "2");
    let lines = contest.judge("--jobs 3 --time-limit 0.5").lines();
    let verdicts: Vec<_> =
        lines.iter().map(|it| format!("{} {}", it["case"], it["verdict"])).collect();
    assert_eq!(verdicts, [r#""1" "AC""#, r#""2" "TLE""#, r#""3" "WA""#]);
    assert!(lines[1]["notes"].to_string().contains("judged again alone"), "{lines:?}");
}

/// Each checker waits for the other, so neither ends unless both run at once.
#[cfg(unix)]
#[test]
fn cases_do_run_side_by_side() {
    let contest = Contest::new();
    let checker =
        r#"touch "here$(cat "$2")"; until [ -e here1 ] && [ -e here2 ]; do sleep 0.01; done"#;
    contest.file("meet.sh", checker).file("problem.toml", "checker = 'sh meet.sh'");
    contest.case("1", "say 1", "").case("2", "say 2", "").judge("--jobs 2").exits(0);
}

#[test]
fn a_stress_test_finds_the_same_with_any_number_of_jobs() {
    let [alone, together] = [1, 3].map(|jobs| {
        let contest = Contest::new();
        contest.file("generator.rs", GENERATOR).file("naive.rs", NAIVE);
        let mut stress = contest.command(CPKIT, &format!("stress --jobs {jobs}"));
        let report = Run::of(stress.env("QUIRK", "differ"));
        let lines = report.exits(1).says("saved as").stdout.lines();
        lines.filter(|line| !line.contains(" ms ")).map(str::to_owned).collect::<Vec<_>>()
    });
    assert_eq!(alone, together);
}

/// Waiting for the interactor does not count against the limit.
#[cfg(unix)]
#[test]
fn a_wall_time_over_the_limit_is_pointed_out() {
    let contest = Contest::new();
    contest
        .file("slow.sh", "sleep 0.5; echo exit 0")
        .file("problem.toml", "interactor = 'sh slow.sh'");
    let report = contest.file("1.in", "").cpkit("test --time-limit 0.3");
    report.exits(0).says("note: its wall time of").says("is over the limit of 0.3 s");
}
