//! What bundling costs, and how small its results are.
//!
//! `cargo bench -p cpkit-bundler --bench bundling` fails if a target for time or memory is missed.
//! With `-- time` or `-- size` it runs that half alone. The tests bound the sizes.

#[path = "../../tests/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;

use std::cell::Cell;
use std::fmt::Write;
use std::process::{Command, ExitCode, Stdio};

use harness::{CPKIT, Fixture, Sandbox, repository};
use wait4::Wait4;

/// A repeated bundle may take this many times the CPU time of `cargo metadata`.
const REPEAT_TARGET: f64 = 3.0;
/// Ten times the lines, or the macro calls, may take this many times the time and the memory.
const GROWTH_TARGET: f64 = 13.0;

/// After an edit, a proved bundle may take this many times the CPU time of `rustc -O` on it.
const PROOF_TARGET: f64 = 1.5;

const BUNDLE: &str = "bundle --minify --no-check";

fn main() -> ExitCode {
    let skips = |other: &str| std::env::args().any(|argument| argument == other);
    let mut is_met = true;
    if !skips("size") {
        println!("{:46} {:>9} {:>9} {:>6}", "median of alternating runs", "", "baseline", "ratio");
        is_met &= proofs() & repeats() & growth();
    }
    if !skips("time") {
        sizes();
    }
    if is_met {
        ExitCode::SUCCESS
    } else {
        println!("a target is missed");
        ExitCode::FAILURE
    }
}

/// The kit's batch solutions, in a workspace from `init`.
fn proofs() -> bool {
    let project = Sandbox::workspace();
    let files = std::fs::read_dir(repository().join("solutions/src/bin")).unwrap();
    let mut files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.file_stem().unwrap() != "boj_28489");
    files.sort();
    let mut is_met = true;
    for file in files {
        let (name, text) =
            (file.file_stem().unwrap().display(), std::fs::read_to_string(&file).unwrap());
        let edits = Cell::new(0);
        let after_edit = || {
            edits.update(|count| count + 1);
            let statement = format!("fn main() {{\n    std::hint::black_box({});", edits.get());
            project.write(
                format!("solutions/src/bin/{name}.rs"),
                text.replace("fn main() {", &statement),
            );
            cost(
                project
                    .command(CPKIT, &format!("bundle {name} --judge boj -o main.rs"))
                    .env_remove("CARGO"),
            )
        };
        let compile = || cost(&mut project.command("rustc", "--edition=2021 -O main.rs"));
        let (proved, baseline) = medians(5, after_edit, compile);
        is_met &= row(&format!("proved {name} / rustc -O, CPU ms"), proved.cpu_ms, baseline.cpu_ms)
            <= PROOF_TARGET;
    }
    is_met
}

fn repeats() -> bool {
    let project = Sandbox::fixture("crates/acl_dsu_fenwick");
    let metadata = || cost(&mut project.command("cargo", "metadata --format-version=1"));
    let (bundled, baseline) = medians(31, || bundle(&project), metadata);
    let repeated = row("repeated / cargo metadata, CPU ms", bundled.cpu_ms, baseline.cpu_ms);
    let after_edit = || {
        project.append("src/main.rs", "\n");
        bundle(&project)
    };
    let (bundled, baseline) = medians(31, after_edit, metadata);
    row("after an edit / cargo metadata, CPU ms", bundled.cpu_ms, baseline.cpu_ms);
    repeated <= REPEAT_TARGET
}

fn growth() -> bool {
    tenfold("lines", 10_000, library_of)
        & tenfold("impl macros", 1_000, impl_macro_calls)
        & tenfold("calls in main", 2_000, calls_in_main)
}

/// Compares a project that has `count` of `what` with one that has ten times as many.
fn tenfold(what: &str, count: usize, project_with: fn(usize) -> Sandbox) -> bool {
    let [small, large] = [count, 10 * count].map(project_with);
    let afresh = |project: &Sandbox| {
        project.append("src/main.rs", "\n");
        bundle(project)
    };
    let (large, small) = medians(7, || afresh(&large), || afresh(&small));
    let title = format!("{} / {count} {what}", 10 * count);
    let time = row(&format!("{title}, CPU ms"), large.cpu_ms, small.cpu_ms);
    let memory = row(&format!("{title}, peak MB"), large.megabytes, small.megabytes);
    time.max(memory) <= GROWTH_TARGET
}

/// A library in which macros define types and implement traits for them. One type is live.
fn impl_macro_calls(calls: usize) -> Sandbox {
    let project = Sandbox::fixture("commands/twice");
    project.write("src/main.rs", "fn main() { let _ = mylib::Unit0; }\n");
    let mut text = String::from(
        "pub trait Tag<const N: usize> {}\nmacro_rules! tag {\n(new $name:ident) => { pub struct $name; };\n",
    );
    for rule in 0..20 {
        writeln!(text, "({rule}, $t:ty) => {{ impl Tag<{rule}> for $t {{}} }};").unwrap();
    }
    text += "}\n";
    for unit in 0..calls / 2 {
        writeln!(text, "tag!(new Unit{unit});\ntag!({}, Unit{unit});", unit % 20).unwrap();
    }
    project.write("lib/src/lib.rs", text);
    project
}

/// A `main` that consists of calls of a library's macro.
fn calls_in_main(calls: usize) -> Sandbox {
    let project = Sandbox::fixture("commands/twice");
    let show = "macro_rules! show { ($e:expr) => { println!(\"{}\", stringify!($e)) } }";
    project.write("lib/src/lib.rs", format!("#[macro_export]\n{show}\n"));
    let body = "show!(1 + 2);\n".repeat(calls);
    project.write("src/main.rs", format!("use mylib::show;\nfn main() {{\n{body}}}\n"));
    project
}

/// Modules of 100 lines that all see each other through a prelude. Half of each is live.
fn library_of(lines: usize) -> Sandbox {
    let project = Sandbox::fixture("commands/twice");
    project.write(
        "src/main.rs",
        "use mylib::prelude::*;\nfn main() { println!(\"{}\", step_0_0(1)); }\n",
    );
    let (modules, mut root, mut prelude) = (lines / 100, String::new(), String::new());
    for module in 0..modules {
        writeln!(root, "pub mod part_{module};").unwrap();
        writeln!(prelude, "pub use crate::part_{module}::*;").unwrap();
        let mut text = String::from("use crate::prelude::*;\nuse std::fmt;\n");
        for piece in 0..7 {
            let next = if piece < 3 {
                format!("{module}_{}", piece + 1)
            } else {
                format!("{}_0", (module + 1) % modules)
            };
            let name = format!("{module}_{piece}");
            writeln!(
                text,
                "/// A value.\npub struct Value{name}(u64);\nimpl Value{name} {{\n    \
                 pub fn new(seed: u64) -> Self {{ Self(seed ^ 5) }}\n    \
                 pub fn spare(&self) -> Vec<u64> {{ vec![self.0; 3] }}\n}}\n\
                 impl fmt::Debug for Value{name} {{\n    \
                 fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {{ write!(out, \"{{}}\", self.0) }}\n}}\n\
                 pub fn step_{name}(left: u64) -> u64 {{\n    let value = Value{name}::new(left);\n    \
                 if left == 0 {{ value.0 }} else {{ step_{next}(left - 1) }}\n}}\n"
            )
            .unwrap();
        }
        project.write(format!("lib/src/part_{module}.rs"), text);
    }
    project.write("lib/src/lib.rs", format!("{root}pub mod prelude {{\n{prelude}}}\n"));
    project
}

/// Each program on published crates: trimmed, only shaken, and with the whole crates.
fn sizes() {
    println!("\n{:30} {:>9} {:>9} {:>9}", "minified bytes", "trimmed", "shaken", "whole");
    for fixture in Fixture::names() {
        let Some(name) = fixture.strip_prefix("crates/") else { continue };
        let project = Sandbox::fixture(&fixture);
        let [trimmed, shaken, whole] = ["", "--no-check", "--no-check --no-shake"].map(|flags| {
            project.cpkit(&format!("bundle --minify {flags}")).succeeds().stdout.len()
        });
        println!("{name:30} {trimmed:9} {shaken:9} {whole:9}");
    }
}

#[derive(Clone, Copy)]
struct Cost {
    cpu_ms: f64,
    megabytes: f64,
}

fn bundle(project: &Sandbox) -> Cost {
    cost(project.command(CPKIT, BUNDLE).env_remove("CARGO"))
}

/// What the command and its children use.
fn cost(command: &mut Command) -> Cost {
    let used =
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(used.status.success(), "{command:?} failed");
    let kilobytes = u32::try_from(used.rusage.maxrss >> 10).unwrap();
    Cost {
        cpu_ms: (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1000.0,
        megabytes: f64::from(kilobytes) / 1024.0,
    }
}

/// The median costs, after a round that warms both up.
fn medians(rounds: usize, subject: impl Fn() -> Cost, baseline: impl Fn() -> Cost) -> (Cost, Cost) {
    let (subjects, baselines): (Vec<_>, Vec<_>) =
        (0..=rounds).map(|_| (subject(), baseline())).unzip();
    let median = |mut costs: Vec<Cost>| {
        costs[1..].sort_by(|left, right| left.cpu_ms.total_cmp(&right.cpu_ms));
        costs[1 + rounds / 2]
    };
    (median(subjects), median(baselines))
}

fn row(title: &str, subject: f64, baseline: f64) -> f64 {
    println!("{title:46} {subject:9.1} {baseline:9.1} {:6.2}", subject / baseline);
    subject / baseline
}
