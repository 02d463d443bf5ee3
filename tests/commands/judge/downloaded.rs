//! Cases in the layouts that judges hand out, and problems with named files.

use super::contest::Contest;

#[test]
fn every_layout_is_judged_and_nothing_is_passed_over_in_silence() {
    let contest = Contest::new();
    let cases = [
        ("data/secret/1", "data/secret/1.in", "data/secret/1.ans"),
        ("hand_01", "in/hand_01.txt", "out/hand_01.txt"),
        ("tests/01", "tests/01", "tests/01.a"),
    ];
    for (name, input, answer) in cases {
        contest.file(input, format!("say {name}")).file(answer, name);
    }
    contest.file("data/secret/2.in", "say 1").file("data/secret/2.ans", "2");
    contest.file("data/invalid_input/1.in", "").file("more.zip", "").file("input7.txt", "");
    contest.file("other/problem.toml", "").file("other/1.in", "");
    let report = contest.judge("");
    for (name, ..) in cases {
        report.gives(name, "AC", "");
    }
    assert_eq!(report.exits(1).gives("data/secret/2", "WA", "").lines().len(), 4);
    for stray in ["data/invalid_input", "more.zip", "input7.txt", "other"] {
        report.says(&format!("tests/cases/actor/{stray} is ignored"));
    }
    assert_eq!(contest.judge("--case data/secret --case in/hand_01.txt").lines().len(), 3);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_above_is_followed_once() {
    let contest = Contest::new();
    contest.case("sub/1", "say 1", "1");
    std::os::unix::fs::symlink("..", contest.path("tests/cases/actor/sub/up")).unwrap();
    assert_eq!(contest.cpkit("test --list").stdout, "actor\tsub/1\n");
}

#[test]
fn an_output_file_is_judged_in_place_of_what_is_printed() {
    let contest = Contest::new();
    contest.file("problem.toml", "output-file = 'sum.out'").case("printed", "say 3", "3");
    contest.case("right", "say 9\nwrite sum.out 3", "3").case(
        "wrong",
        "say 3\nwrite sum.out 4",
        "3",
    );
    let report = contest.judge("");
    report.gives("right", "AC", "").gives("wrong", "WA", "line 1");
    report.gives("printed", "WA", "did not write the file sum.out");
}

#[test]
fn an_input_file_takes_the_place_of_standard_input() {
    let contest = Contest::isolated(
        r#"fn main() {
            assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), "");
            let text = std::fs::read_to_string("bales.in").unwrap();
            std::fs::write("bales.out", text.to_uppercase()).unwrap();
        }"#,
    );
    contest.file("problem.toml", "input-file = 'bales.in'\noutput-file = 'bales.out'");
    contest.case("1", "abc", "ABC").cpkit("test").exits(0).says("reads bales.in, writes bales.out");
    assert_eq!(contest.cpkit("run --release --case 1").succeeds().stdout, "ABC\n");
    assert!(!contest.path("bales.out").exists());
}

#[test]
fn two_answers_must_agree_and_a_listing_names_what_is_ignored() {
    let contest = Contest::new();
    contest.case("1", "say 1", "1").file("1.ans", "1\r\n").judge("--case 1").exits(0);
    contest.file("1.ans", "2").judge("--case 1").gives("1", "FAIL", "different answers");
    contest.file("2.ans", "").cpkit("test --list").says("2.ans is ignored");
}
