//! No process and no temporary file outlives a run.

use std::fs::File;
use std::path::Path;
use std::process::Stdio;

use super::contest::{ACTOR, Contest};
use crate::harness::{Background, CPKIT, eventually};

/// Whether the actor that signed `path` has started.
fn has_signed(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Whether the actor that signed `path` has ended, which frees its lock.
fn has_ended(path: &Path) -> bool {
    has_signed(path) && File::open(path).unwrap().try_lock().is_ok()
}

#[test]
fn a_process_that_the_solution_leaves_behind_is_ended() {
    let contest = Contest::new();
    let signature = contest.path("signature");
    contest.case("one", &format!("abandon sign {};hang\nsay 1\n", signature.display()), "1");
    contest.judge("--time-limit 30").exits(0);
    eventually("the end of the solution's child", || has_ended(&signature));
}

#[test]
fn nothing_outlives_an_interrupted_run() {
    let contest = Contest::isolated(ACTOR);
    contest.case("one", "say 1", "1").judge("").exits(0);
    let lasting_files = contest.list("target");
    let start = |name: &str| {
        let [parent, child] = ["parent", "child"].map(|who| contest.path(format!("{name}-{who}")));
        let orders =
            format!("abandon sign {};hang\nsign {}\nhang\n", child.display(), parent.display());
        let mut command = contest.case("one", &orders, "").command(CPKIT, "test --time-limit 900");
        let cpkit = Background::start(command.stdout(Stdio::piped()));
        eventually("the solution's start", || has_signed(&parent));
        assert!(!has_ended(&parent) && !has_ended(&child));
        (cpkit, [parent, child])
    };

    #[cfg(unix)]
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let (mut cpkit, signatures) = start(&signal.to_string());
        // SAFETY: `kill` touches no memory, and the process is this test's own unreaped child.
        unsafe { libc::kill(cpkit.0.id().cast_signed(), signal) };
        let printed = std::io::read_to_string(cpkit.0.stdout.take().unwrap()).unwrap();
        assert_eq!(cpkit.0.wait().unwrap().code(), Some(130));
        assert_eq!(printed.lines().count(), 1, "a verdict after the heading: {printed}");
        eventually("the end of both processes", || signatures.iter().all(|it| has_ended(it)));
        assert_eq!(contest.list("target"), lasting_files);
    }

    // Killed outright, cpkit cannot remove its files, so the next run does.
    let (cpkit, signatures) = start("killed");
    drop(cpkit);
    eventually("the end of both processes", || signatures.iter().all(|it| has_ended(it)));
    assert_ne!(contest.list("target"), lasting_files);
    contest.case("one", "say 1", "1").judge("").exits(0);
    assert_eq!(contest.list("target"), lasting_files);
}
