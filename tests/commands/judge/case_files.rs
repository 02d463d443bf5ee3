//! Cases and `problem.toml`, as people save, name and mistype them.

use super::contest::Contest;

/// `text` as each kind of editor or shell would save it.
fn variants(text: &str) -> [(&'static str, Vec<u8>); 7] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("crlf", text.replace('\n', "\r\n").into()),
        ("bom", format!("\u{feff}{text}").into()),
        ("cr", text.replace('\n', "\r").into()),
        ("blank-lines", format!("{text}\n\n").into()),
        ("no-last-newline", text.trim_end().into()),
        ("utf-16le", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("utf-16be", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ]
}

#[test]
fn cases_saved_in_any_way_give_the_same_verdict() {
    let contest = Contest::new();
    for (name, bytes) in variants("say 가 1\nsay 2\n") {
        contest
            .file(&format!("input-{name}.in"), bytes)
            .file(&format!("input-{name}.out"), "가 1\n2\n");
    }
    for (name, bytes) in variants("가 1\n2\n") {
        contest
            .file(&format!("answer-{name}.in"), "say 가 1\nsay 2\n")
            .file(&format!("answer-{name}.out"), bytes);
    }
    contest.cpkit("test").exits(0).says("14 AC");
}

#[test]
fn the_solution_reads_what_a_judge_would_send() {
    let contest = Contest::isolated(
        "fn main() { print!(\"{:?}\", std::io::read_to_string(std::io::stdin()).unwrap()); }",
    );
    contest.case("one", "\u{feff} a \r\n\r\nb", r#"" a \n\nb\n""#).judge("").exits(0);
}

#[test]
fn settings_saved_in_any_way_are_read() {
    let contest = Contest::new();
    contest.case("one", "say 1", "1");
    for (_, bytes) in variants("name = '큐빙'\n\ntime-limit = 3\nmemory-limit = 128\n") {
        contest.file("problem.toml", bytes).cpkit("test").exits(0).says("actor, 큐빙: 3 s, 128 MB");
    }
}

#[test]
fn a_mistake_in_problem_toml_is_reported_with_its_line() {
    let contest = Contest::new();
    contest.case("one", "say 1", "1");
    for (mistake, cause) in [
        ("time_limit = 2", "unknown key `time_limit`"),
        ("time-limit = 2000", "a number of seconds"),
        ("time-limit = nan", "a number of seconds"),
        ("time-limit = '2 s'", "a number of seconds"),
        ("memory-limit = 262144", "a number of MB"),
        ("tolerance = -1", "from 0 up"),
        ("tolerance = 1e6", "below 1"),
        ("tokens = false\ntolerance = 1e-6", "always compares tokens"),
        ("runs = 0", "nonzero"),
        ("runs = 4", "needs an interactor"),
        ("checker = 'absent.rs'", "there is no file"),
        ("checker = \"a 'b\"", "unclosed quote"),
        ("checker = []", "empty"),
        ("checker = 3", "a Rust file or a command"),
        ("interactive = yes", ""),
    ] {
        let report = contest.file("problem.toml", format!("url = 'x'\n{mistake}\n")).cpkit("test");
        report.exits(1).says("tests/cases/actor/problem.toml:2").says(cause).omits("AC");
    }
}

#[test]
fn a_broken_pair_fails_and_the_rest_still_run() {
    let contest = Contest::new();
    contest.case("good", "say 1", "1").file("orphan.out", "1").file("folder.in/file", "");
    contest.file("legacy.in", b"say \xB0\xA1\n").file("legacy.out", "x");
    // This is UTF-16 that ends in the middle of a character.
    contest.file("wide.in", "say 1").file("wide.out", b"\xff\xfe1\0\n");
    contest.file("notepad.in.txt", "").file("other.ans", "").file("._good.in", [0, 5]);
    let report = contest.judge("");
    report.exits(1).gives("good", "AC", "").gives("orphan", "FAIL", "has no orphan.in");
    report.gives("legacy", "FAIL", "not UTF-8").gives("legacy", "FAIL", "legacy.in:1");
    report.gives("wide", "FAIL", "wide.out");
    report.gives("folder", "FAIL", "not a plain file");
    report.says("notepad.in.txt is ignored").says("other.ans is ignored").omits("._good");
}

#[cfg(unix)]
#[test]
fn a_broken_link_is_not_taken_for_no_file() {
    let contest = Contest::new();
    let link =
        |name| std::os::unix::fs::symlink("gone", contest.path("tests/cases/actor").join(name));
    contest.file("one.in", "say 1");
    link("one.out").unwrap();
    contest.judge("").gives("one", "FAIL", "one.out");
    link("checker.rs").unwrap();
    contest.judge("").gives("", "FAIL", "checker");
}

#[test]
fn finding_no_case_is_no_success() {
    let contest = Contest::new();
    contest.cpkit("test").exits(1).says("no case in tests/cases/actor");
    contest.judge("--cases nowhere").exits(1).gives("", "FAIL", "no case in nowhere");
    contest.case("sample-1", "say 1", "1");
    contest.cpkit("test --case sample-2").exits(1).says("did you mean sample-1?");
    contest.cpkit("test --cases tests/cases/actor/sample-1.in").exits(1).says("is a file");
}

#[test]
fn cases_can_be_chosen_and_kept_elsewhere() {
    let contest = Contest::new();
    for name in ["10", "9", "a.b"] {
        contest
            .write(&format!("mine/{name}.in"), "say 1.0")
            .write(&format!("mine/{name}.out"), "1");
    }
    contest.write("mine/problem.toml", "tolerance = 1e-9");
    assert_eq!(
        contest.cpkit("test --cases mine --list").stdout,
        "actor\t9\nactor\t10\nactor\ta.b\n"
    );
    let report = contest.judge("--cases mine --case a.b --case 9.in");
    assert_eq!(report.exits(0).gives("a.b", "AC", "").gives("9", "AC", "").lines().len(), 2);
}

#[test]
fn a_bad_flag_is_wrong_usage() {
    let contest = Contest::new();
    for flags in [
        "test --time-limit 0",
        "test --memory-limit lots",
        "test --runs 0",
        "stress --size 101",
        "test --tolerance 1e6",
        "test --jobs 0",
        "test --debug --release",
    ] {
        contest.cpkit(flags).exits(2);
    }
}
