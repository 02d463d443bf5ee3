//! Work on sources that have not changed is not done again.

use crate::harness::Sandbox;
use crate::judge::contest::Contest;

/// The path of each compiled program in the cache.
pub fn programs(sandbox: &Sandbox) -> Vec<String> {
    let name = format!("/main{}", std::env::consts::EXE_SUFFIX);
    sandbox.list("target/cpkit").into_iter().filter(|path| path.ends_with(&name)).collect()
}

#[test]
fn concurrent_runs_share_one_program_until_the_source_changes() {
    let source = "fn main() { println!(\"1\"); }";
    let contest = Contest::isolated(source);
    contest.case("one", "", "1");
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| contest.judge("").exits(0).status);
        }
    });
    let [program] = &programs(&contest)[..] else { panic!("{:?}", programs(&contest)) };

    contest.write("src/bin/actor.rs", source.replace('1', "2")).judge("").gives("one", "WA", "");
    std::fs::remove_file(contest.path(program)).unwrap();
    contest.write("src/bin/actor.rs", source).judge("").exits(0);
}

/// These tests count compilations with a shell script that stands in for rustc.
#[cfg(unix)]
mod compilations {
    use std::path::Path;

    use crate::harness::{CPKIT, Run, Sandbox};

    /// Makes the sandbox's rustc note each call that is given a source file.
    fn counting(mut sandbox: Sandbox) -> Sandbox {
        let note = r#"case "$*" in *.rs*) echo "$*" >>"$(dirname "$0")/calls" ;; esac"#;
        let rustc = sandbox.script("bin/rustc", &format!("{note}\nexec rustc \"$@\""));
        sandbox.set("RUSTC", rustc).write("bin/calls", "");
        sandbox
    }

    fn count(sandbox: &Sandbox) -> usize {
        sandbox.read("bin/calls").lines().count()
    }

    #[test]
    fn an_unchanged_solution_is_not_compiled_again() {
        let sandbox = counting(Sandbox::fixture("commands/every_cache"));
        sandbox.cpkit("test --case right").succeeds();
        // What follows from a build script is found out each time, but the programs are kept.
        let builds = || sandbox.read("bin/calls").matches(" -o main").count();
        let first = builds();
        assert_ne!(first, 0);
        sandbox.edit("tests/cases/solution/wrong.out", "4321", "1234");
        sandbox.cpkit("test --time-limit 5").succeeds();
        assert_eq!(builds(), first, "{}", sandbox.read("bin/calls"));
    }

    #[test]
    fn a_bundle_is_made_again_only_by_another_build_of_cpkit() {
        let sandbox = counting(Sandbox::fixture("commands/twice"));
        let calls_after = |tool: &Path| {
            Run::of(&mut sandbox.command(tool, "bundle")).says(", proved");
            count(&sandbox)
        };
        // The first run makes `Cargo.lock`, which is one of the things that a bundle depends on.
        let [_, first, second] = [CPKIT; 3].map(|tool| calls_after(tool.as_ref()));
        assert_eq!(first, second);
        Run::of(&mut sandbox.command("install", &format!("'{CPKIT}' bin/cpkit"))).succeeds();
        assert!(calls_after(&sandbox.path("bin/cpkit")) > second);
    }

    #[test]
    fn a_bundle_that_shaking_breaks_is_tested_unshaken_and_built_once() {
        let sandbox = counting(Sandbox::fixture("commands/inferred_type"));
        sandbox.write("tests/cases/solution/1.in", "").write("tests/cases/solution/1.out", "7");
        // A call with `--emit` only checks the code.
        let builds = || {
            sandbox.cpkit("test").exits(0).says("unshaken");
            sandbox.read("bin/calls").lines().filter(|call| !call.contains("--emit")).count()
        };
        let first = builds();
        assert_ne!(first, 0);
        sandbox.write("src/main.rs", sandbox.read("src/main.rs"));
        assert_eq!(builds(), first, "{}", sandbox.read("bin/calls"));
    }
}
