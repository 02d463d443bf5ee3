//! `show!` in the terminal, in a test and in a bundle, and the file that `cpkit show` writes.
//! `tests/pages` has the tests of the page itself.

use super::contest::Contest;
use crate::harness::{CPKIT, Program, Run, Sandbox, repository};

fn with_library() -> Contest {
    let contest = Contest::isolated(include_str!("programs/boards.rs"));
    let library = repository().join("lib");
    contest.append("Cargo.toml", &format!("[dependencies]\ncpkit.path = '{}'", library.display()));
    contest.case("effect", "yes", "").case("kinds", "", "");
    contest
}

#[test]
fn only_run_and_show_evaluate_a_frame() {
    let contest = with_library();
    let run = contest.cpkit("run --case effect").succeeds();
    assert_eq!(run.stdout, "evaluated\nevaluated\n");
    run.says("frame 2, src/bin/actor.rs:18: step 1!\nmaze\n").omits("\x1b");
    run.says(" 0  \\u{1b}  #\n 1 [\\u{1b}](.)\n((1, 1), Compass::SouthWest): (1, 1) ↙");
    assert_eq!(contest.cpkit("run --case effect --no-frames").succeeds().stdout, "");
    let mut test = contest.command(CPKIT, "test --debug");
    Run::of(test.env("CPKIT_FRAMES", "-")).exits(0).omits("frame");

    let kinds = contest.cpkit("run --case kinds").succeeds().stderr;
    let words = kinds.split_whitespace().collect::<Vec<_>>().join(" ");
    for board in [
        "ragged 0 1 0 1.5 2 1 3 strings 0 1 0 a b 1 c d",
        "debug 0 0 Lava list 0 1 0 x . ",
        "to_owned() 0 1 0 1 2 1 3 4",
        "lid 0 1 0 # . piece 0 1 0 # . 1 # # die 0 1 2 3 0 2 1 4 1 3 6 2 5",
        "bits 0 1 2 3 0 2 4 0 0 1 0",
        "tiles 0 1 0 4 0 1 0 0",
        "steps 0 1 0 0 . 1 1 2 groups 0 1 0 0 . 1 0 0",
        "box[0] 0 0 7 top: box[1] 0 0 (7) top: (0, 0)",
        "tall, a part of 50x1 0 10 0 11 0",
        "49 (0) off: (49, 0), (50, 0)",
        ": 1! shared.borrow() 0 0 # [5, 6] 0 1 0 5 (6) index: (0, 1)",
        "\"x\", which is of no type for marks: index + 41 0 0 42 Pos::ORIGIN 0 0 ",
        "Secret 0 0 it needs Debug to be drawn",
        "floor 0 1 2 3 0 # # 1 # # #",
    ] {
        assert!(words.contains(board), "no `{board}` in:\n{kinds}");
    }
}

#[test]
fn a_board_whose_type_is_not_known_yet_fails_only_where_it_is_drawn() {
    let contest = with_library();
    let source = "fn main() { let mut all = Vec::new(); cpkit::show!(all); all.push(1); }";
    contest.write("src/bin/actor.rs", source).cpkit("run").fails_with(["known by its line"]);
    contest.cpkit("run --no-frames").exits(0);
    contest.cpkit("test --debug").exits(0).omits("warning");
}

#[test]
fn a_bundle_has_no_recorder_and_no_warning() {
    let run = with_library().cpkit("bundle").succeeds();
    run.says(", proved").omits("warning:").omits("CPKIT_FRAMES").omits("cpkit_show");
    let program = Program::build(&run.stdout, "2021");
    assert_eq!((program.output("yes").as_str(), program.warnings.as_str()), ("", ""));
}

#[cfg(unix)]
#[test]
fn show_opens_its_page_and_replaces_only_a_page() {
    let contest = with_library();
    contest.write("notes.html", "<p>mine");
    contest.cpkit("show --debug -o notes.html").fails_with(["would be lost"]);
    assert_eq!(contest.read("notes.html"), "<p>mine");
    for _ in 0..2 {
        let run = contest.cpkit("show --debug --case kinds -o new/page.html");
        run.exits(0).says("9 frames in new/page.html");
    }

    let browser = contest.script("browser", "cp \"$1\" opened.tmp && mv opened.tmp opened");
    let run = Run::of(contest.command(CPKIT, "show --debug").env("BROWSER", browser));
    run.exits(1).says("took the case effect").says("2 frames in target/cpkit/pages/actor");
    crate::harness::eventually("the page is opened", || contest.path("opened").exists());

    contest.write("src/bin/actor.rs", "fn main() {}");
    contest.cpkit("show --debug").exits(1).says("actor recorded no frame on effect");
}

#[test]
fn a_file_with_a_block_runs_whether_or_not_it_names_the_library() {
    let mut sandbox = Sandbox::empty();
    let cache = sandbox.path("cache");
    let source = "use cpkit::board::Pos;\nfn main() { cpkit::show!([[1]]); print!(\"{}\", Pos::ORIGIN.row); }";
    sandbox.set("XDG_CACHE_HOME", cache).write("a.rs", source);
    sandbox.cpkit("snippet --into a.rs").exits(0);
    let file = sandbox.read("a.rs");
    assert!(!file.contains(".\npub(crate) use"), "an import has a stray comment:\n{file}");
    assert_eq!(sandbox.cpkit("run a.rs").succeeds().stdout, "0");
}
