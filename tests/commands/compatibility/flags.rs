//! The command line of release 0.1.0, and what has been added to it.

use crate::harness::Sandbox;

const COMMAND_LINES: &[&str] = &[
    "bundle a --output main.rs --minify --judge boj --no-check --no-shake",
    "bundle -o main.rs",
    "bundle --copy",
    "snippet A B --into a.rs --copy --minify --judge boj",
    "snippet --list",
    "snippet --export vscode",
    "snippet --export ultisnips",
    "snippet --export neosnippet",
    "test a --cases dir --time-limit 1.5 --memory-limit 64 --judge boj --overflow-checks",
    "test --case one --case two --runs 3 --seed 4 --json",
    "test --watch --json",
    "test --list",
    "stress a --cases dir --time-limit 1.5 --memory-limit 64 --judge boj --overflow-checks",
    "stress --seed 1 --runs 2 --size 3",
    "new a b --package mine",
    "new a -p mine",
    "listen --port 0 --once --package mine",
    "listen -p mine",
    "init dir --judge boj",
    "run a --case one --release --judge boj",
    "run --no-run",
    "add a --name one --input a.txt --answer b.txt",
    "test --debug --jobs 2 --tolerance 1e-6 --ignore-case",
    "stress --release -j 2",
    "new --generator --naive --checker --interactor",
    "update --markers",
];

#[test]
fn every_flag_is_still_accepted() {
    let sandbox = Sandbox::empty();
    // Arguments are read in order, so the help is printed only if all before it are known.
    let with_help = |line: &str| sandbox.cpkit(&format!("{line} --manifest-path a.toml --help"));
    for line in COMMAND_LINES {
        with_help(line).exits(0);
        with_help(&format!("{line} --no-such-flag")).exits(2);
    }
    for flag in ["--version", "-V"] {
        sandbox.cpkit(flag).exits(0).says(env!("CARGO_PKG_VERSION"));
    }
    sandbox.cpkit("-h").exits(0).says("completions");
}
