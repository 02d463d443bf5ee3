//! What the judge costs, each figure as a ratio to a baseline that is timed in turn with it.
//!
//! `cargo bench -p cpkit-bundler --bench judge` fails if a warm `cpkit test` misses its target.

#[path = "../../tests/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;

use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::{Duration, Instant};

use harness::{CPKIT, Program, Run, Sandbox, manifest, repository};

/// A warm test of three small cases may take this many times as long as `cargo metadata`.
const TARGET: f64 = 3.0;
const EXCHANGES: usize = 30_000;

const SUM: &str = "use cpkit::io::Input;
fn main() {
    let (left, right): (i64, i64) = Input::stdin().read();
    println!(\"{}\", left + right);
}";

const ECHO: &str = "fn main() {
    std::io::stdin().lines().for_each(|line| println!(\"{}\", line.unwrap()));
}";

const CALLER: &str = "fn main() {
    let path = std::env::args().nth(1).unwrap();
    let mut replies = std::io::stdin().lines();
    for count in 0..std::fs::read_to_string(path).unwrap().trim().parse::<u32>().unwrap() {
        println!(\"{count}\");
        assert_eq!(replies.next().unwrap().unwrap(), count.to_string());
    }
}";

fn main() -> ExitCode {
    let (contest, kit) = (contest(), repository());
    let small = contest.path("");
    // Without `CARGO`, cpkit finds cargo on the PATH, as it does in a user's shell.
    let run = |folder: &Path, program: &str, arguments: &str| {
        let mut command = contest.command(program, arguments);
        Run::of(command.current_dir(folder).env_remove("CARGO")).succeeds();
    };

    println!("{:52} {:>9} {:>9} {:>6}", "median of alternating runs", "ms", "baseline", "ratio");
    let three_in_kit =
        "test 12100 --case sample-1 --case edge-single-cell --case edge-gaps-and-blockers";
    let warm_tests = [
        ("three cases, small project / cargo metadata", &small, "test sum"),
        ("the same with --judge boj / cargo metadata", &small, "test sum --judge boj"),
        ("three cases, this workspace / cargo metadata", &kit, three_in_kit),
    ];
    let mut worst: f64 = 0.0;
    for (title, folder, arguments) in warm_tests {
        let test = || run(folder, CPKIT, arguments);
        let metadata = || run(folder, "cargo", "metadata --format-version=1");
        worst = worst.max(compare(title, 41, test, metadata));
    }

    let [echo, caller] =
        [ECHO, CALLER].map(|source| Program::with_flags(source, "-O --edition=2021"));
    let relayed = || run(&small, CPKIT, "test echo");
    compare(&format!("{EXCHANGES} exchanges / the two joined directly"), 7, relayed, || {
        let mut echo = echo.command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut caller = caller.command();
        caller.arg(contest.path("tests/cases/echo/rally.in"));
        caller.stdin(echo.stdout.take().unwrap()).stdout(echo.stdin.take().unwrap());
        assert!(caller.status().unwrap().success());
        drop(caller);
        assert!(echo.wait().unwrap().success());
    });

    if worst > TARGET {
        println!("missed: a warm test must take at most {TARGET} times as long as cargo metadata");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn contest() -> Sandbox {
    let contest = Sandbox::empty();
    let library = repository().join("lib");
    let dependency = format!("[workspace]\n[dependencies]\ncpkit.path = '{}'", library.display());
    contest.write("Cargo.toml", manifest("contest", &dependency)).write("src/bin/sum.rs", SUM);
    for case in 1..=3 {
        contest.write(format!("tests/cases/sum/{case}.in"), format!("{case} 10\n"));
        contest.write(format!("tests/cases/sum/{case}.out"), format!("{}\n", case + 10));
    }
    contest.write("src/bin/echo.rs", ECHO).write("tests/cases/echo/interactor.rs", CALLER);
    contest.write("tests/cases/echo/rally.in", EXCHANGES.to_string());
    contest
}

/// Prints and returns the ratio of the medians, after a round that warms both up.
fn compare(title: &str, rounds: usize, subject: impl Fn(), baseline: impl Fn()) -> f64 {
    let time = |work: &dyn Fn()| {
        let started = Instant::now();
        work();
        started.elapsed()
    };
    let pairs = (0..=rounds).map(|_| (time(&subject), time(&baseline))).collect::<Vec<_>>();
    let median = |side: fn(&(Duration, Duration)) -> Duration| {
        let mut times: Vec<_> = pairs[1..].iter().map(side).collect();
        times.sort();
        times[rounds / 2].as_secs_f64() * 1000.0
    };
    let (subject, baseline) = (median(|pair| pair.0), median(|pair| pair.1));
    println!("{title:52} {subject:9.1} {baseline:9.1} {:6.2}", subject / baseline);
    subject / baseline
}
