//! AC, WA, RE, CE and UNJUDGED, and what is shown with them.

use super::contest::{ACTOR, Contest, INTERACTOR, place};
use crate::harness::{CPKIT, Run, manifest};

const SOURCE: &str = "src/bin/actor.rs";

#[test]
fn a_right_answer_is_accepted_with_its_time_and_memory() {
    let contest = Contest::new();
    contest.case("one", "say 1 2  \nsay 3\nsay\nsay  \n", "1 2\n3\n");
    let line = contest.judge("").exits(0).gives("one", "AC", "").case("one");
    assert_eq!(line["solution"], "actor");
    assert!(line["cpu_ms"].is_u64() && line["memory_kb"].as_u64() > Some(100), "{line}");
    let report = contest.cpkit("test");
    report.exits(0).says("actor: 2 s (default), 256 MB (default)").says("1 AC").omits("\x1b");
}

#[test]
fn a_wrong_answer_shows_the_first_difference_and_a_short_input() {
    let contest = Contest::new();
    contest.case("indented", "say  1\n", "1\n").case("silent", "", "1\n");
    contest.case("second", "say 5\nsay 10 21 30\nsay 7\n", "5\n10 20 30\n8\n");
    contest.case("short", "say 1\n", "1\n2\n").case("surplus", "say 1\nsay 2\n", "1\n");
    contest.case("long", &"say same\n".repeat(500), &"same\n".repeat(499));
    contest.case("steering", "say \x1b[2J\x7f\n", "1\n");
    let json = contest.judge("");
    json.exits(1).gives("indented", "WA", "line 1").gives("second", "WA", "line 2 differs");
    json.gives("short", "WA", "ends early").gives("surplus", "WA", "after the answer's end");
    json.gives("silent", "WA", "printed nothing");
    assert_eq!(json.case("second")["difference"]["found"]["word"], "21");
    assert_eq!(json.case("steering")["output"], "\x1b[2J\x7f\n");

    let report = contest.cpkit("test actor");
    report.exits(1).says("expected: 10 20 30").says("found:    10 21 30").says("say 10 21 30");
    report.says("only the spacing differs").says("7 WA").says("u{1b}[2J");
    report.says("input: 4.4 KB in tests/cases/actor/long.in").omits("say same");
}

#[test]
fn tokens_and_a_tolerance_are_settings() {
    let contest = Contest::new();
    contest.case("spaced", "say  1\nsay 2\n", "1 2\n").case(
        "close",
        "say 0.3333334\n",
        "0.333333\n",
    );
    contest.case("far", "say 0.3334\n", "0.333333\n").case("nan", "say NaN\n", "0.333333\n");
    contest.judge("").gives("spaced", "WA", "").gives("close", "WA", "");
    contest.file("problem.toml", "tokens = true");
    contest.judge("").gives("spaced", "AC", "").gives("close", "WA", "");
    contest.file("problem.toml", "tolerance = 1e-6");
    let report = contest.judge("");
    report
        .gives("spaced", "AC", "")
        .gives("close", "AC", "")
        .gives("far", "WA", "")
        .gives("nan", "WA", "");
    contest.file("problem.toml", "relative-tolerance = 1e-6");
    contest.judge("").gives("close", "WA", "");
}

#[test]
fn a_case_with_no_answer_shows_its_output_and_is_no_success() {
    let contest = Contest::new();
    contest.file("open.in", "say forty\nmutter -\nsay two\n");
    contest.cpkit("test").exits(1).says("UNJUDGED").says("-two").omits("AC");
    contest.file("open.in", "exit 3\n");
    contest.judge("").gives("open", "RE", "status 3");
}

#[test]
fn a_right_answer_does_not_excuse_a_crash() {
    let contest = Contest::new();
    contest.case("status", "say 1\nexit 3\n", "1\n").case("abort", "say 1\nabort\n", "1\n");
    contest.case("panic", "say 1\npanic oh no\n", "1\n");
    let report = contest.judge("");
    report.exits(1).gives("status", "RE", "exited with status 3").gives("abort", "RE", "aborted");
    report.gives(
        "panic",
        "RE",
        &format!("panicked at {}: oh no", place(SOURCE, ACTOR, "\"panic\"")),
    );
}

#[test]
fn a_panic_inside_std_is_traced_to_the_solution() {
    let contest = Contest::new();
    contest.case("deep", &format!("reserve {}\n", usize::MAX), "");
    let report = contest.judge("");
    report.gives("deep", "RE", "capacity overflow").gives(
        "deep",
        "RE",
        &place(SOURCE, ACTOR, "\"reserve\""),
    );
}

#[test]
fn a_panic_in_an_interactive_run_is_traced_too() {
    let contest = Contest::new();
    contest.file("interactor.rs", INTERACTOR);
    contest.file("deep.in", format!("send reserve {}\nexpect 1\n", usize::MAX));
    contest.judge("").gives("deep", "RE", &place(SOURCE, ACTOR, "\"reserve\""));
}

#[test]
fn debug_prints_are_shown_and_never_judged() {
    let contest = Contest::new();
    contest.case("one", "debug a hunch\ndbg x\nsay 1\n", "1\n").case(
        "two",
        "rant 5000\nsay 1\n",
        "1\n",
    );
    let report = contest.cpkit("test");
    report.exits(0).says("a hunch").says(&format!("[{}]", place(SOURCE, ACTOR, "dbg!")));
    assert!(report.stdout.len() < 20_000, "{} bytes", report.stdout.len());
    let line = contest.judge("").case("two");
    let stderr = line["stderr"].as_str().unwrap();
    assert!(
        stderr.len() < 200_000 && stderr.contains("rant 0\n") && stderr.ends_with("rant 4999\n")
    );
}

#[test]
fn a_setting_turns_on_overflow_checks_and_debug_assertions() {
    let contest = Contest::new();
    contest.case("sum", "total\n", "44\n").case("assert", "assert unsound\n", "");
    contest.judge("").exits(0);
    contest.judge("--overflow-checks --case assert").gives("assert", "RE", "unsound");
    contest.write("cpkit.toml", "overflow-checks = true").judge("--case assert").exits(1);
    contest.file("problem.toml", "overflow-checks = false").judge("").exits(0);
    contest.write("cpkit.toml", "").file("problem.toml", "overflow-checks = true");
    let report = contest.judge("");
    report.gives("sum", "RE", "overflow").gives("sum", "RE", &place(SOURCE, ACTOR, "\"total\""));
}

#[test]
fn a_compile_error_is_one_line_at_the_users_file() {
    let contest = Contest::isolated("fn main() {\n\n    let _: u8 = \"text\";\n}\n");
    contest.case("one", "", "").case("two", "", "");
    let report = contest.judge("");
    report.exits(1).gives("", "CE", "mismatched types").gives("", "CE", "src/bin/actor.rs:3");
    assert_eq!(report.lines().len(), 1);
    contest.write(SOURCE, "fn main() {\n    let = ;\n}\n");
    contest.cpkit("test").exits(1).says("actor: CE").says("src/bin/actor.rs:2");
}

#[test]
fn errors_and_panics_in_a_library_point_at_its_files() {
    let contest = Contest::isolated(
        "fn main() {\n    let half = maths::half(3);\n    println!(\"{half}\");\n}\n",
    );
    let library = "// Halves.\n\npub fn half(n: u32) -> u32 {\n    assert!(n % 2 == 0, \"odd\");\n    n / 2\n}\n";
    contest.append("Cargo.toml", "[dependencies]\nmaths.path = 'maths'\n");
    contest.write("maths/Cargo.toml", manifest("maths", ""));
    contest.write("maths/src/lib.rs", library).case("one", "", "1\n");
    let report = contest.judge("");
    report.gives("one", "RE", "maths/src/lib.rs:4: odd").gives(
        "one",
        "RE",
        "called from src/bin/actor.rs:2",
    );
    contest.write("maths/src/lib.rs", library.replace("n / 2", "m / 2"));
    contest.judge("").gives("", "CE", "maths/src/lib.rs:5");
}

#[test]
fn the_judges_flags_are_used() {
    let contest = Contest::isolated(
        "#![allow(unexpected_cfgs)]\nfn main() { println!(\"{}\", cfg!(strict)); }",
    );
    contest
        .write("cpkit.toml", "[judges.strict]\nflags = ['-O', '--cfg', 'strict']\n")
        .case("one", "", "true");
    contest.judge("--judge strict").exits(0);
    contest.judge("").gives("one", "WA", "");
}

#[test]
fn with_no_name_every_solution_is_tested() {
    let contest = Contest::new();
    contest
        .write("src/bin/absent.rs", ACTOR)
        .write("tests/cases/renamed/1.in", "")
        .case("one", "say 1", "1");
    let report = contest.cpkit("test");
    report.exits(1).says("no case in tests/cases/absent").says("1 AC");
    report.says("1 of 2 solutions did not pass: absent").says("renamed is named after no solution");
    assert_eq!(contest.cpkit("test --list").exits(0).stdout, "absent\nactor\tone\n");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let contest = Contest::new();
    contest.case("one", "say 1", "1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Run::of(contest.command(CPKIT, "test").stdout(writer)).stderr, "");
}

#[test]
fn a_wrong_answer_stands_beside_the_right_one() {
    let contest = Contest::new();
    contest.case("short", "say 가나\nsay 10 21\nsay 7", "가나\n10 20\n8\n9");
    let report = contest.cpkit("test");
    report.says("3 of 4 lines differ:").omits("whole output");
    for row in [
        "   expected   found",
        "  1  가나       가나",
        "! 2  10 20      10 21",
        "! 4  9          (none)",
    ] {
        report.says(row);
    }
    assert_eq!(contest.judge("").case("short")["differing_lines"], 3);
}

#[test]
fn what_a_report_cuts_is_whole_in_a_file() {
    let contest = Contest::isolated(ACTOR);
    contest.case("sub/long", &("say 1\nsay 2\n".repeat(50) + "rant 500"), &"1\n3\n".repeat(50));
    let report = contest.cpkit("test");
    report.says("50 of 100 lines differ");
    let file = |title: &str| {
        let path = report.stdout.lines().find_map(|line| line.trim().strip_prefix(title));
        contest.read(path.expect(title))
    };
    assert_eq!(file("whole output: "), "1\n2\n".repeat(50));
    assert_eq!(file("whole stderr: ").matches(" rant ").count(), 500);
}

#[test]
fn a_tolerance_and_capitals_are_flags_too_and_are_in_the_heading() {
    let contest = Contest::new();
    contest.case("close", "say Yes 0.3334", "YES 0.3333");
    contest
        .cpkit("test --tolerance 1e-3")
        .exits(1)
        .says("tolerance 1e-3")
        .says("ignore-case = true");
    contest.cpkit("test --tolerance 1e-3 --ignore-case").exits(0).says("any capitals");
    contest.file("problem.toml", "ignore-case = true\nabsolute-tolerance = 1e-3");
    contest.case("large", "say 1000000000000000.004", "1000000000000000.0");
    contest.judge("").gives("close", "AC", "").gives("large", "WA", "");
    contest.cpkit("test").says("absolute tolerance 1e-3");
    contest.judge("--tolerance 1e-9").gives("close", "WA", "").gives("large", "AC", "");
}
