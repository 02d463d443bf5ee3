//! Makes each case a test for `cargo test`, judged by the `cpkit` on the PATH or in `$CPKIT`.

use std::process::{Command, Output, exit};

fn cpkit(arguments: &[&str]) -> Output {
    let program = std::env::var_os("CPKIT").unwrap_or_else(|| "cpkit".into());
    // Cargo starts a test in its package, and paths in reports are to start from the workspace.
    Command::new(&program).args(arguments).current_dir("..").output().unwrap_or_else(|error| {
        eprintln!("error: cannot run {program:?}: {error}");
        eprintln!("help: install cpkit, or set CPKIT to its path");
        exit(1)
    })
}

fn report(run: &Output) -> String {
    String::from_utf8_lossy(&[&run.stdout[..], &run.stderr].concat()).into_owned()
}

/// `name` with the characters that could steer a terminal spelt out, as `\u{1b}`.
fn printable(name: &str) -> String {
    let spelt_out = |it: char| match it.is_control() {
        true => it.escape_default().to_string(),
        false => it.to_string(),
    };
    name.chars().map(spelt_out).collect()
}

/// The arguments of Rust's own test runner that choose tests.
#[derive(Default)]
struct Choice {
    filters: Vec<String>,
    skips: Vec<String>,
    exact: bool,
    only_ignored: bool,
    list: bool,
}

impl Choice {
    fn from_arguments() -> Self {
        let mut choice = Self::default();
        let mut arguments = std::env::args().skip(1);
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--exact" => choice.exact = true,
                "--ignored" => choice.only_ignored = true,
                "--list" => choice.list = true,
                "--skip" => choice.skips.extend(arguments.next()),
                "--color" | "--format" | "--test-threads" => drop(arguments.next()),
                flag if flag.starts_with('-') => {
                    choice.skips.extend(flag.strip_prefix("--skip=").map(String::from));
                }
                _ => choice.filters.push(argument),
            }
        }
        choice
    }

    fn takes(&self, name: &str) -> bool {
        let fits = |text: &String| if self.exact { name == text } else { name.contains(text) };
        let is_wanted = self.filters.is_empty() || self.filters.iter().any(fits);
        is_wanted && !self.only_ignored && !self.skips.iter().any(fits)
    }
}

fn main() {
    let choice = Choice::from_arguments();
    let listing = cpkit(&["test", "--list", "--runs", "1"]);
    if !listing.status.success() {
        eprint!("{}", report(&listing));
        exit(1);
    }
    eprint!("{}", String::from_utf8_lossy(&listing.stderr));
    let (mut passed, mut failed) = (0, 0);
    for row in String::from_utf8_lossy(&listing.stdout).lines() {
        let name = printable(&row.replacen('\t', "::", 1));
        if !choice.takes(&name) {
            continue;
        }
        if choice.list {
            println!("{name}: test");
            continue;
        }
        let run = match row.split_once('\t') {
            Some((solution, case)) => cpkit(&["test", solution, &format!("--case={case}")]),
            None => cpkit(&["test", row]),
        };
        if run.status.success() {
            passed += 1;
            println!("test {name} ... ok");
        } else {
            failed += 1;
            println!("test {name} ... FAILED\n{}", report(&run));
        }
    }
    if !choice.list {
        let result = if failed == 0 { "ok" } else { "FAILED" };
        println!("\ntest result: {result}. {passed} passed; {failed} failed\n");
    }
    exit(i32::from(failed > 0));
}
