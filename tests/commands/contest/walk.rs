//! The walk in docs/contest.md, from an empty folder to a bundle that passes.

use serde_json::json;

use super::listener::{Listener, problem};
use crate::harness::{Program, Sandbox};

const SOLUTION: &str = "use cpkit::io::Input;

fn main() {
    let mut input = Input::stdin();
    let n = input.read();
    let (mut best, mut ending_here) = (BEST, 0);
    for value in input.vec::<i64>(n) {
        ending_here = ENDING_HERE;
        best = best.max(ending_here);
    }
    println!(\"{best}\");
}
";

const NAIVE: &str = "use cpkit::io::Input;

fn main() {
    let mut input = Input::stdin();
    let n = input.read();
    let values: Vec<i64> = input.vec(n);
    let sums = (1..=n).flat_map(|len| values.windows(len)).map(|run| run.iter().sum::<i64>());
    println!(\"{}\", sums.max().unwrap());
}
";

#[test]
#[ignore = "second tier"]
fn from_init_to_a_bundle_that_passes() {
    let sandbox = Sandbox::workspace();
    let mut task = problem("Best Run", "https://example.com/problems/7");
    task["tests"] = json!([{"input": "5\n2 -5 3 -1 4\n", "output": "6\n"}]);
    task["timeLimit"] = json!(20_000);
    let source = Listener::start(&sandbox, "").send(&task);
    let attempt = |best, ending_here| {
        sandbox.write(&source, SOLUTION.replace("BEST", best).replace("ENDING_HERE", ending_here));
        sandbox.cpkit("test best_run --debug")
    };

    let run = attempt("0", "ending_here + value");
    assert!(run.status == Some(1) && run.stdout.contains("WA"), "{run:?}");
    assert_eq!(sandbox.cpkit("run --case sample-1").succeeds().stdout, "3\n");
    attempt("0", "value.max(ending_here + value)").succeeds();

    sandbox.write("in.txt", "3 1000000000 1000000000 1000000000").write("out.txt", "3000000000");
    sandbox.cpkit("add --input in.txt --answer out.txt").succeeds();
    sandbox.edit(&source, "i64", "i32").cpkit("test best_run --debug").says("add with overflow");
    sandbox.edit(&source, "i32", "i64").cpkit("new --generator --naive").succeeds();
    sandbox.write("tests/cases/best_run/naive.rs", NAIVE);
    assert_eq!(sandbox.cpkit("stress best_run --jobs 2").status, Some(1));
    assert_eq!(sandbox.cpkit("test best_run").status, Some(1), "the failing input is now a case");
    attempt("i64::MIN", "value.max(ending_here + value)").succeeds();
    sandbox.cpkit("stress best_run --seed 1 --runs 20").succeeds();

    let bundle = sandbox.cpkit("bundle best_run --judge boj").succeeds().stdout;
    let program = Program::with_flags(&bundle, "-O --edition=2021 --deny=warnings");
    assert_eq!(program.output("2\n-3 -2\n"), "-2\n");
}

#[test]
#[ignore = "second tier"]
fn cargo_test_runs_the_cases_with_nothing_to_download() {
    let mut sandbox = Sandbox::workspace();
    sandbox.set("CARGO_NET_OFFLINE", "true").cpkit("new echo").succeeds();
    for (name, text) in [("1.in", "7"), ("1.out", "7"), ("wrong.in", "7"), ("wrong.out", "8")] {
        sandbox.write(format!("tests/cases/echo/{name}"), text);
    }
    let all = sandbox.cargo("test");
    assert_ne!(all.status, Some(0));
    assert!(!all.stderr.contains("warning"), "{}", all.stderr);
    for line in
        ["test example::sample-1 ... ok", "test echo::wrong ... FAILED", "2 passed; 1 failed"]
    {
        assert!(all.stdout.contains(line), "{}\n{}", all.stdout, all.stderr);
    }
    let some = sandbox.cargo("test echo -- --skip wrong").succeeds().stdout;
    assert!(some.contains("test echo::1 ... ok") && some.contains("1 passed; 0 failed"), "{some}");
    assert!(!sandbox.read("Cargo.lock").contains("source ="));
    sandbox.cargo("check --package cpkit --all-targets").succeeds();
}
