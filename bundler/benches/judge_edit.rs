//! What it costs to get from an edit to a run or a verdict, in a small and in a large workspace.
//!
//! `cargo bench -p cpkit-bundler --bench judge_edit` fails if a target is missed.

#[path = "../../tests/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;

use std::fs::File;
use std::process::{ExitCode, Stdio};

use harness::{CPKIT, Sandbox};
use wait4::Wait4;

const ROUNDS: usize = 21;
const MANY_SOLUTIONS: usize = 300;
/// With that many, a command may take this many times as long as with one.
const GROWTH_TARGET: f64 = 1.2;

/// Each of cpkit's commands with its baseline, and how many times as long it may take.
const COMMANDS: [(&str, Baseline, f64); 4] = [
    ("run maze --case 1", Baseline::CargoRun, 1.5),
    ("test maze --debug", Baseline::CargoRun, 2.0),
    ("test maze", Baseline::Rustc, 1.25),
    // This has no target, as clippy also checks the bundle against the judge's older std.
    ("test maze --judge boj", Baseline::Rustc, f64::INFINITY),
];

const SOURCE: &str = "solutions/src/bin/maze.rs";
const INPUT: &str = "tests/cases/maze/1.in";

/// An edit replaces `LIMIT`, which changes the code of `main` and none of its answers.
const SOLUTION: &str = "use cpkit::io::{Input, Output};
use std::{cmp::Reverse, collections::BinaryHeap};

fn main() {
    let mut input = Input::stdin();
    let (rooms, doors): (usize, usize) = input.read();
    let mut next = vec![Vec::new(); rooms];
    for (from, to, cost) in input.vec::<(usize, usize, u64)>(doors) {
        next[from].push((to, cost));
    }
    let mut best = vec![LIMIT; rooms];
    let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((Reverse(cost), room)) = queue.pop() {
        if cost < best[room] {
            best[room] = cost;
            queue.extend(next[room].iter().map(|&(to, more)| (Reverse(cost + more), to)));
        }
    }
    Output::stdout().words(best);
}
";

#[derive(Clone, Copy)]
enum Baseline {
    CargoRun,
    Rustc,
}

fn main() -> ExitCode {
    let workspaces = [1, MANY_SOLUTIONS].map(workspace);
    let mut limits = 1_000_000..;
    let mut edit = |workspace: &Sandbox| {
        workspace.write(SOURCE, SOLUTION.replace("LIMIT", &limits.next().unwrap().to_string()));
    };
    println!("median CPU ms after an edit; then ratios: to the baseline, and of many to one");
    println!("{:22} {:>8} {:>8} {:>8} {:>6} {:>6}", "", "cpkit", "baseline", "many", "", "");
    let mut is_met = true;
    for (arguments, baseline, target) in COMMANDS {
        let mut round = || {
            let [one, many] = workspaces.each_ref().map(|workspace| {
                edit(workspace);
                cpu_ms(workspace, CPKIT, arguments)
            });
            [one, baseline.cpu_ms(&workspaces[0]), many]
        };
        // The first round builds the libraries.
        let rounds: Vec<_> = (0..=ROUNDS).map(|_| round()).collect();
        let median = |figure: &dyn Fn(&[f64; 3]) -> f64| {
            let mut figures: Vec<_> = rounds[1..].iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[ROUNDS / 2]
        };
        let [one, baseline, many] = [0, 1, 2].map(|column| median(&|round| round[column]));
        let (ratio, growth) = (median(&|it| it[0] / it[1]), median(&|it| it[2] / it[0]));
        println!("{arguments:22} {one:8.0} {baseline:8.0} {many:8.0} {ratio:6.2} {growth:6.2}");
        is_met &= ratio <= target && growth <= GROWTH_TARGET;
    }
    if is_met {
        ExitCode::SUCCESS
    } else {
        println!("a target is missed");
        ExitCode::FAILURE
    }
}

/// A workspace from `cpkit init` with this many solutions. The one to edit has three cases.
fn workspace(solutions: usize) -> Sandbox {
    let workspace = Sandbox::workspace();
    std::fs::remove_file(workspace.path("solutions/src/bin/example.rs")).unwrap();
    for number in 1..solutions {
        workspace
            .write(format!("solutions/src/bin/other_{number}.rs"), SOLUTION.replace("LIMIT", "9"));
        workspace.write(format!("tests/cases/other_{number}/1.in"), "1 0\n");
    }
    for case in 1..=3 {
        workspace.write(format!("tests/cases/maze/{case}.in"), format!("2 1\n0 1 {case}\n"));
        workspace.write(format!("tests/cases/maze/{case}.out"), format!("0 {case}\n"));
    }
    workspace
}

impl Baseline {
    /// Cargo has a target folder of its own, so it too finds the solution edited.
    fn cpu_ms(self, workspace: &Sandbox) -> f64 {
        match self {
            Self::CargoRun => cpu_ms(workspace, "cargo", "run --package solutions --bin maze"),
            Self::Rustc => {
                workspace
                    .write("main.rs", workspace.cpkit("bundle maze --no-check").succeeds().stdout);
                cpu_ms(workspace, "rustc", "-O --edition=2021 main.rs")
            }
        }
    }
}

/// What the command and its children use, with a case as its standard input.
fn cpu_ms(workspace: &Sandbox, program: &str, arguments: &str) -> f64 {
    let mut command = workspace.command(program, arguments);
    // In a user's shell cargo and rustc are found on the PATH, and rustup chooses the toolchain.
    command.env_remove("CARGO").env_remove("RUSTUP_TOOLCHAIN");
    command.stdin(File::open(workspace.path(INPUT)).unwrap());
    let used =
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(used.status.success(), "{command:?} failed");
    (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1000.0
}
