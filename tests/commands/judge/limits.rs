//! TLE, MLE and OLE, and programs that only look as if they earned one.

use super::contest::Contest;

#[test]
fn every_way_of_not_ending_is_tle() {
    let contest = Contest::new();
    let ways = [
        ("spin", "CPU time"),
        ("spin-aside", "CPU time"),
        ("sleep 100000", "slept or waited"),
        ("doze", "slept or waited"),
        ("hang", "slept or waited"),
    ];
    for (order, _) in ways {
        contest.case(order, &format!("say 1\n{order}\n"), "1\n");
    }
    let report = contest.judge("--time-limit 0.2");
    for (order, cause) in ways {
        report.exits(1).gives(order, "TLE", cause);
    }
    assert!(report.case("spin")["cpu_ms"].as_u64() >= Some(200));
    assert!(report.case("hang")["wall_ms"].as_u64() >= Some(200));
}

#[test]
fn a_flag_overrides_problem_toml() {
    let contest = Contest::new();
    contest.case("nap", "sleep 100000\n", "").case("hold", "hold 40\n", "");
    contest.file("problem.toml", "time-limit = 0.1\nmemory-limit = 32\n");
    contest.judge("--case nap").gives("nap", "TLE", "0.1 s");
    contest.judge("--case nap --time-limit 0.15").gives("nap", "TLE", "0.15 s");
    contest.judge("--case hold --time-limit 9").gives("hold", "MLE", "32 MB");
    contest.case("nap", "sleep 200\n", "");
    let report = contest.judge("--time-limit 9 --memory-limit 64");
    let memory = report.exits(0).case("hold")["memory_kb"].as_u64().unwrap();
    assert!((40 << 10..56 << 10).contains(&memory), "{memory} KB");
}

#[test]
fn too_much_memory_is_mle_however_the_run_ends() {
    let contest = Contest::new();
    contest.case("endless", "grow\n", "").case("brief", "hold 33\n", "");
    contest.case("crash", "hold 33\npanic\n", "").case("both", "hold 33\nspin\n", "");
    contest.case("untouched", "reserve 8000000\n", "");
    contest.case("refused", &format!("reserve {}\n", usize::MAX / 32), "");
    let report = contest.judge("--memory-limit 32 --time-limit 9");
    for case in ["endless", "brief", "crash", "both"] {
        report.gives(case, "MLE", "more than 32 MB");
    }
    report.gives("refused", "MLE", "at once").gives("untouched", "AC", "");
    contest.judge("--case brief --memory-limit 1 --time-limit 0.001").gives("brief", "MLE", "");
}

#[test]
fn the_judges_own_memory_and_an_unread_input_cost_nothing() {
    let contest = Contest::new();
    contest.case("large", &format!("say 1\nexit 0\n{}\n", "x".repeat(24 << 20)), "1\n");
    contest.judge("--memory-limit 16").exits(0);
}

#[test]
fn the_stack_is_the_judges_or_else_the_memory_limit() {
    let contest = Contest::new();
    contest.case("deep", "recurse 40000\n", "40000\n").case("endless", "recurse 4000000000\n", "");
    let report = contest.judge("--memory-limit 96 --time-limit 9");
    report.gives("deep", "AC", "");
    let cause = if cfg!(target_os = "linux") { "mostly for its stack" } else { "" };
    report.gives("endless", "MLE", cause);
    contest.write("cpkit.toml", "judge = 'shallow'\n[judges.shallow]\nstack = '16 MiB'\n");
    contest.judge("--case deep").gives("deep", "RE", "overflowed its stack of 16 MB");
}

#[test]
fn endless_output_is_ole() {
    let contest = Contest::new();
    contest.case("flood", "flood x\n", "1\n");
    let report = contest.cpkit("test --time-limit 30");
    report.exits(1).says("OLE").says("printed more than 64 MB");
    assert!(report.stdout.len() < 5000);

    contest
        .case("drip", "drip a short line of output\n", "1\n")
        .file("problem.toml", "output-limit = 999");
    contest.judge("--case drip --time-limit 0.3").gives("drip", "OLE", "the answer has 2 bytes");
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_ole() {
    let contest = Contest::new();
    contest.case("fill", "fill\n", "").file("problem.toml", "output-limit = 1");
    contest.judge("").gives("fill", "OLE", "wrote a file of more than 1 MB");
}

#[test]
fn what_a_child_uses_counts() {
    let contest = Contest::new();
    contest.case("time", "delegate spin\n", "").case("memory", "delegate hold 40\n", "");
    contest.judge("--case time --time-limit 0.2").gives("time", "TLE", "CPU time");
    if cfg!(unix) {
        contest.judge("--case memory --memory-limit 32").gives("memory", "MLE", "");
    }
}

/// The solution shares a core with eight others, so it takes several limits of wall time.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "second tier"]
fn a_busy_machine_causes_no_tle() {
    use crate::harness::{Background, CPKIT, Run};

    let contest = Contest::isolated(
        "fn main() {
            let cpu_ticks = || {
                let stat = std::fs::read_to_string(\"/proc/self/stat\").unwrap();
                stat.split(' ').skip(13).take(2).map(|it| it.parse::<u64>().unwrap()).sum::<u64>()
            };
            while cpu_ticks() < 30 {}
        }",
    );
    contest.case("one", "", "").judge("").exits(0);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = cores.trim().split([',', '-']).next().unwrap();
    let pinned = || contest.command("taskset", &format!("-c {core}"));
    let rival = |_| Background::start(pinned().args(["sh", "-c", "while :; do :; done"]));
    let _rivals: Vec<_> = (0..8).map(rival).collect();
    let report = Run::of(pinned().args([CPKIT, "test", "--json", "--time-limit=0.5"]));
    assert!(report.exits(0).case("one")["wall_ms"].as_u64() > Some(500), "{report:?}");
}
