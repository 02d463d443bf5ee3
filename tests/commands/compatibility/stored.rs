//! The samples in `tests/fixtures/stored`. The trainer's tests have the 2048 player's formats.

use crate::harness::{Program, Sandbox};

#[test]
fn a_workspace_is_tested_and_added_to() {
    let sandbox = Sandbox::fixture("stored/workspace");
    sandbox.cpkit("test example --json").exits(0).gives("sample-1", "AC", "");
    sandbox.cpkit("snippet Input").exits(0).says("pub struct Input(std::vec::IntoIter");
    let source = sandbox.cpkit("new next").succeeds().path();
    assert_eq!(source, "solutions/src/bin/next.rs");
    assert_eq!(sandbox.read(&source), sandbox.read("template.rs"));
}

/// The workspace's `tests/cases.rs` is the user's own copy, and calls whichever cpkit is installed.
#[test]
fn a_workspaces_test_runner_still_drives_cpkit() {
    let sandbox = Sandbox::fixture("stored/workspace");
    sandbox
        .write("tests/cases/example/wrong.in", "1 1")
        .write("tests/cases/example/wrong.out", "2");
    let run = sandbox.cargo("test --offline --test cases");
    run.says("test example::sample-1 ... ok").says("test example::wrong ... FAILED");
}

#[test]
fn a_case_folder_is_judged() {
    let sandbox = Sandbox::fixture("stored/case_folder");
    sandbox.cpkit("test").exits(0).says("두 수의 합: 2.5 s, 128 MB").says("2 AC");
    sandbox.cpkit("stress --runs 2").exits(0).says("no failure in 2 runs");
}

#[test]
fn every_key_of_cpkit_toml_is_read() {
    let sandbox = Sandbox::fixture("stored/settings");
    sandbox.cpkit("bundle").exits(0).says("third for club: edition 2021");
    sandbox.cpkit("bundle --judge boj").fails_with(["boj takes 20"]);
    let source = sandbox.cpkit("new next").succeeds().path();
    assert_eq!(sandbox.read(&source), sandbox.read("start.rs"));
}

#[test]
fn every_key_of_problem_toml_is_read() {
    let sandbox = Sandbox::fixture("stored/settings");
    sandbox.cpkit("test").says("A Third: 2.5 s, 128 MB");
    sandbox.cpkit("test --json").gives("close", "AC", "").gives("far", "WA", "");
    sandbox.cpkit("test third --cases loose --json").gives("far", "AC", "");
    sandbox.cpkit("test third --cases game").exits(0).says("score 7, the mean of 2");
}

#[test]
fn a_snippet_block_is_added_to() {
    let sandbox = Sandbox::fixture("stored/snippet_blocks");
    for (path, divisor) in [("plain.rs", 2), ("minified.rs", 2), ("edited.rs", 102)] {
        let run = sandbox.cpkit(&format!("snippet twice --into {path}")).succeeds();
        assert_eq!(run.stderr.contains("edits"), path == "edited.rs", "{}", run.stderr);
        let file = sandbox.edit(path, "gcd(4, 6)", "twice(gcd(4, 6))").read(path);
        assert_eq!(file.matches("cpkit:begin").count(), 1, "{file}");
        assert_eq!(file.contains("2*n"), path == "minified.rs", "{file}");
        assert_eq!(Program::build(&file, "2021").output(""), format!("{}\n", 2 * divisor));
    }
}

#[test]
fn a_saved_run_is_compared_with() {
    let run = Sandbox::fixture("stored/scored_runs").cpkit("test --against base");
    run.exits(0).says("30, was 40").says("50.00% of the best on each case, was 37.50%");
}
