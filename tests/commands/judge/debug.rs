//! `cpkit run`, `cpkit test --debug`, and the solution's warnings.

use super::contest::{ACTOR, Contest, place};
use crate::harness::{CPKIT, Run, manifest};

const SOURCE: &str = "src/bin/actor.rs";

#[test]
fn run_gives_the_program_its_streams_its_checks_and_the_judges_stack() {
    let contest = Contest::isolated(ACTOR);
    let typed = |arguments, input| Run::with_input(&mut contest.command(CPKIT, arguments), input);
    let run = typed("run", "say 1\ndebug aside\nrecurse 50000").succeeds();
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("1\n50000\n", "aside\n"));
    typed("run", "assert unsound").fails_with(["unsound", &place(SOURCE, ACTOR, "\"assert\"")]);
    typed("run", "total").fails_with(["overflow", "actor exited with status 101"]);

    contest.file("data/1.in", "\u{feff}say 2\r\n");
    assert_eq!(typed("run --case data/1", "say 3").stdout, "2\n");
    contest.cpkit("run --case data/2").fails_with(["did you mean data/1?"]);
    let program = contest.cpkit("run --no-run").succeeds().path();
    assert_eq!(Run::with_input(&mut contest.command(program, ""), "say 4").stdout, "4\n");
}

#[test]
fn run_release_is_the_bundle_with_the_users_lines() {
    let contest = Contest::new();
    let run = contest.file("1.in", "total\npanic oh no").cpkit("run --release --case 1");
    assert_eq!(run.exits(1).says(&place(SOURCE, ACTOR, "\"panic\"")).stdout, "44\n");
}

#[test]
fn test_debug_judges_with_every_check_and_more_time() {
    let contest = Contest::isolated(ACTOR);
    contest.case("sum", "total", "44").case("slow", "sleep 300\nsay 1", "1");
    contest.file("problem.toml", "time-limit = 0.2");
    let report = contest.judge("--debug");
    report.gives("slow", "AC", "").gives("sum", "RE", &place(SOURCE, ACTOR, "\"total\""));
    contest.write("cpkit.toml", "debug = true");
    contest.cpkit("test --case sum").exits(1).says("debug build, 1 s (relaxed from 0.2 s)");
    let contest = Contest::new();
    contest.case("sum", "total", "44").write("cpkit.toml", "debug = true");
    contest.cpkit("test --release").exits(0).omits("debug");
}

#[test]
fn a_debug_build_follows_its_library_and_the_judges_cfgs() {
    let contest =
        Contest::isolated("fn main() { println!(\"{} {}\", maths::next(255), cfg!(strict)); }");
    contest.append(
        "Cargo.toml",
        "[profile.dev]\noverflow-checks = false\n[dependencies]\nmaths.path = 'maths'\n",
    );
    contest
        .write("maths/Cargo.toml", manifest("maths", ""))
        .write("src/bin/broken.rs", "fn main( {");
    contest
        .write("cpkit.toml", "judge = 'strict'\njudges.strict.flags = ['-O', '--cfg', 'strict']");
    let run = |body: &str| {
        contest.write("maths/src/lib.rs", format!("pub fn next(n: u8) -> u8 {{\n{body}\n}}"));
        contest.cpkit("run actor")
    };
    assert_eq!(run("n - 1").succeeds().stdout, "254 true\n");
    run("n + 1").fails_with(["overflow", "maths/src/lib.rs:2"]);
    run("m").fails_with(["cannot find value `m`", "maths/src/lib.rs:2"]);
    assert_eq!(run("n - 1").succeeds().stdout, "254 true\n");
    contest.write(SOURCE, "fn main() {\n    let _: u8 = \"\";\n}").case("1", "", "");
    contest.judge("--debug").gives("", "CE", "src/bin/actor.rs:2");
}

#[test]
fn the_solutions_warnings_are_shown_once_in_each_run() {
    let contest = Contest::isolated(
        "fn main() {\n    let idle = 1;\n    Vec::<u8>::new().reserve(usize::MAX);\n}\n",
    );
    contest.case("1", "", "").case("2", "", "");
    for arguments in ["test", "test", "test --debug", "run"] {
        let run = contest.cpkit(arguments);
        run.says("src/bin/actor.rs:2");
        assert_eq!(run.stderr.matches("warning: unused variable: `idle`").count(), 1, "{run:?}");
    }
}

#[test]
fn run_takes_a_lone_file() {
    let contest = Contest::isolated("fn main() {}");
    contest.write(
        "loose/a.rs",
        "fn main() { println!(\"{}\", cpkit::io::Input::stdin().read::<u8>() + 1); }",
    );
    contest.write("seven.txt", "7").cpkit("add loose/a.rs --input seven.txt").succeeds();
    assert_eq!(contest.cpkit("run loose/a.rs --case custom-1").succeeds().stdout, "8\n");
}
