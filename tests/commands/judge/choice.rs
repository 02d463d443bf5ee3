//! Which solutions a command takes, and whose cases they get.

use super::contest::{ACTOR, Contest};
use crate::harness::manifest;

#[test]
fn the_solution_saved_last_is_taken_and_named() {
    let contest = Contest::new();
    let names = ["actor", "abc300_a", "abc300_b", "abc301_a"];
    for (order, name) in (1..).zip(names) {
        let source = format!("src/bin/{name}.rs");
        contest.write(&source, ACTOR).saved_at(&source, order);
        contest.write(&format!("tests/cases/{name}/1.in"), format!("say {name}"));
    }
    let taken = |name: &str| {
        let run = contest.cpkit(&format!("run {name} --release --case 1")).succeeds();
        run.says(&format!("took {}, which was saved last", run.path())).path()
    };
    assert_eq!([taken(""), taken("a")], ["abc301_a", "abc301_a"]);
    contest.saved_at("src/bin/abc300_a.rs", 5).saved_at("src/bin/actor.rs", 6);
    assert_eq!([taken(""), taken("a")], ["actor", "abc300_a"]);
    assert_eq!(contest.cpkit("test abc300 --list").stdout, "abc300_a\t1\nabc300_b\t1\n");
    contest.cpkit("test abc300").says("2 of 2 solutions did not pass: abc300_a, abc300_b");
}

#[test]
fn binaries_of_one_name_have_cases_of_their_own() {
    let contest = Contest::new();
    contest.write("Cargo.toml", "[workspace]\nmembers = ['abc1', 'abc2']\nresolver = '2'");
    for package in ["abc1", "abc2"] {
        contest.write(&format!("{package}/Cargo.toml"), manifest(package, ""));
        contest.write(&format!("{package}/src/lib.rs"), "");
    }
    contest.write("abc1/src/bin/a.rs", ACTOR).write("tests/cases/a/old.in", "say 1");
    contest.cpkit("new a -p abc2").exits(0).says("its cases go in abc2/tests/cases/a");
    contest.write("typed.txt", "say 2").cpkit("add abc2/a --input typed.txt").succeeds();
    assert_eq!(contest.cpkit("test --list").stdout, "abc1/a\told\nabc2/a\tcustom-1\n");
    assert_eq!(contest.cpkit("test abc2 --list").stdout, "abc2/a\tcustom-1\n");

    std::fs::remove_dir_all(contest.path("abc2/tests")).unwrap();
    contest.cpkit("test abc1/a").says("share tests/cases/a").says("in abc1/tests/cases/a");
}
