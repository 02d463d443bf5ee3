//! Escape codes in text from outside are spelt out, and never reach the terminal.
//!
//! Windows allows no such codes in the name of a file.

use crate::harness::{CPKIT, Run, Sandbox};
use crate::judge::contest::{CHECKER, Contest};

/// Sets the window's title, clears the screen, and hides what follows.
const CODES: &str = "\x1b]0;title\x07\x1b[2J\x1b[8m";

/// The same in a TOML string.
const CODES_IN_TOML: &str = r"\u001b]0;title\u0007\u001b[2J\u001b[8m";

/// Asserts that cpkit shows the text with the codes, and sends none of them.
#[track_caller]
fn assert_spelt_out(sandbox: &Sandbox, arguments: &str) {
    // Into a pipe all codes are dropped. This variable has them passed on as to a terminal.
    let run = Run::of(sandbox.command(CPKIT, arguments).env("CLICOLOR_FORCE", "1"));
    let text = run.stdout + &run.stderr;
    let has_codes = ["\x1b]", "\x07", "\x1b[2J", "\x1b[8m"].iter().any(|code| text.contains(code));
    assert!(!has_codes && text.contains("]0;title"), "{}", text.escape_debug());
}

#[test]
fn in_the_name_of_a_stray_file() {
    let contest = Contest::new();
    contest.case("one", "say 1", "1").file(&format!("{CODES}.ans"), "");
    assert_spelt_out(&contest, "test");
}

#[test]
fn in_the_name_of_a_stray_folder() {
    let contest = Contest::new();
    contest.case("one", "say 1", "1").write(&format!("tests/cases/{CODES}/1.in"), "");
    assert_spelt_out(&contest, "test");
}

#[test]
fn in_the_name_of_a_case() {
    let contest = Contest::new();
    contest.case(&format!("right{CODES}"), "say 1", "1").file(&format!("orphan{CODES}.out"), "");
    contest.case(&format!("long{CODES}"), &"say 1\n".repeat(500), "2");
    assert_spelt_out(&contest, "test");
    assert_spelt_out(&contest, &format!("test --case 'rihgt{CODES}'"));
}

#[test]
fn in_the_title_of_a_problem() {
    let contest = Contest::new();
    contest.case("one", "say 1", "1").file("problem.toml", format!("name = \"{CODES_IN_TOML}\""));
    assert_spelt_out(&contest, "test");
}

#[test]
fn in_a_mistaken_setting() {
    let contest = Contest::new();
    contest.case("one", "say 1", "1").file("problem.toml", format!("\"{CODES_IN_TOML}\" = 1"));
    assert_spelt_out(&contest, "test");
    contest.write("cpkit.toml", format!("judge = \"{CODES_IN_TOML}\""));
    assert_spelt_out(&contest, "bundle");
}

#[test]
fn in_what_a_solution_or_a_checker_prints() {
    let contest = Contest::new();
    contest.case("crash", &format!("debug {CODES}\npanic {CODES}"), "");
    contest.case("wrong", &format!("say status 1 {CODES}"), "1").file("checker.rs", CHECKER);
    assert_spelt_out(&contest, "test --case crash");
    assert_spelt_out(&contest, "test --case wrong");
}

#[test]
fn in_the_name_or_a_line_of_a_source() {
    let sandbox = Sandbox::package();
    sandbox.write("src/main.rs", format!("#[path = {CODES:?}]\nmod gone;\nfn main() {{}}\n"));
    assert_spelt_out(&sandbox, "bundle");
    sandbox.write(format!("src/{CODES}"), "const A: u8 = \"text\";\n");
    assert_spelt_out(&sandbox, "bundle");
    sandbox.write("src/main.rs", format!("fn main() {{ let _: u8 = \"{CODES}\"; }}\n"));
    assert_spelt_out(&sandbox, "bundle");
}
