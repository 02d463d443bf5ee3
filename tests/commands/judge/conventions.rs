//! Helpers as judges publish them: in other languages, and with other conventions.

use super::contest::Contest;
use crate::harness::repository;

const VALIDATOR: &str = "import sys
_, given, answer, feedback = sys.argv
found, wanted = sys.stdin.read().split(), open(answer).read().split()
open(feedback + 'judgemessage.txt', 'w').write(f'{len(found)} words')
open(feedback + 'score.txt', 'w').write('2.5')
sys.exit(42 if sorted(found) == sorted(wanted) else 43)
";

#[cfg(unix)]
#[test]
fn a_helper_in_cpp_is_built_again_when_its_header_changes() {
    let contest = Contest::new();
    contest
        .case("1", "say 1", "2")
        .file("problem.toml", "convention = 'testlib'")
        .file("checker.cpp", "#include \"testlib.h\"\nint main() { return STATUS; }");
    contest.judge("").gives("", "FAIL", "does not compile").gives("", "FAIL", "save testlib.h in");
    contest.write("tests/cases/testlib.h", "#define STATUS 0").judge("").exits(0);
    contest
        .write("tests/cases/testlib.h", "#define STATUS 3")
        .judge("")
        .gives("1", "FAIL", "its own");
}

#[test]
fn a_stress_test_takes_helpers_in_python() {
    let contest = Contest::new();
    contest.file("generator.py", "import sys, words\nprint(words.ORDER, sys.argv[2])");
    contest.file("words.py", "ORDER = 'say'").file("naive.py", "print(min(int(input()[4:]), 99))");
    contest.cpkit("stress --runs 2 --size 7").exits(0);
    contest.cpkit("stress --runs 1 --size 100").exits(1).says("expected: 99");
    assert!(!contest.path("tests/cases/actor/__pycache__").exists());
}

#[test]
fn a_validator_of_kattis_is_known_by_its_folder_or_its_statuses() {
    for path in ["output_validators/words/validate.py", "checker.py"] {
        let contest = Contest::new();
        contest.file(path, VALIDATOR).case("1", "say b a", "a b").case("2", "say a b c", "a b");
        let report = contest.judge("");
        report.gives("1", "AC", "2 words").gives("2", "WA", "3 words");
        assert_eq!(report.case("1")["score"], 2.5);
    }
}

#[test]
fn a_validator_of_kattis_can_be_the_interactor() {
    let interactor = "import sys
print('say', open(sys.argv[1]).read(), flush=True)
sys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)";
    let contest = Contest::new();
    contest.file("interactor.py", interactor).case("1", "5", "5").case("2", "5", "6");
    contest.judge("").gives("1", "AC", "").gives("2", "WA", "the interactor rejects");
}

#[cfg(unix)]
#[test]
fn a_scorer_is_given_the_arguments_that_it_wants() {
    let contest = Contest::new();
    let scorer = r#"[ $# = 2 ] || { echo "Usage: vis <input> <output>" >&2; exit 0; }
        grep -q x "$2" && { echo "Parse error"; echo "Score = 0"; exit 0; }
        echo "Score = $(cat "$2")""#;
    contest.file("vis.sh", scorer).file("problem.toml", "checker = 'sh vis.sh'");
    contest.file("in/0000.txt", "say 40").file("in/0001.txt", "say x");
    contest.judge("").gives("0000", "AC", "").gives("0001", "WA", "score of 0: Parse error");
    contest.cpkit("test").says("score 20, the mean of 2").omits("ANSWER");
    contest.file("vis.sh", "echo 'Usage: vis <input>'").judge("").gives(
        "0000",
        "FAIL",
        "Usage: vis",
    );
}

#[cfg(unix)]
#[test]
fn a_tester_starts_the_solution_itself() {
    let contest = Contest::new();
    contest.file("tester.sh", r#"echo "Score = $("$1")" >&2"#).file("1.in", "say 12");
    contest.file("problem.toml", "interactor = 'sh tester.sh'\nconvention = 'scorer'");
    assert_eq!(contest.judge("").exits(0).case("1")["score"], 12.0);
}

#[cfg(unix)]
#[test]
fn a_partial_result_of_testlibs_has_its_points_and_is_no_success() {
    let contest = Contest::new();
    contest.file("check.sh", r#"n=$(cat "$2"); echo "partially correct ($n) some" >&2; exit $n"#);
    contest.file("problem.toml", "checker = 'sh check.sh'");
    for points in [0, 1, 7, 50] {
        let report = contest.case("1", &format!("say {points}"), "100").judge("");
        assert_eq!(report.gives("1", "WA", "only a part").case("1")["score"], f64::from(points));
    }
}

#[test]
fn what_the_librarys_reader_cannot_read_of_the_output_is_wrong() {
    let contest = Contest::new();
    let library = repository().join("lib");
    contest.append("Cargo.toml", &format!("[dependencies]\ncpkit.path = '{}'", library.display()));
    // One program is both helpers, so that only one is compiled.
    let helper = r#"use cpkit::io::Input;
        fn main() {
            let open = |place| Input::new(std::fs::File::open(std::env::args().nth(place).unwrap()).unwrap());
            let (mut input, is_checker) = (open(1), std::env::args().count() == 4);
            let order = input.line();
            if !is_checker { println!("{order}\nexit 0"); }
            if order == "say 300" { input.read::<u8>(); }
            if is_checker { open(2) } else { Input::stdin() }.read::<(u8, u8)>();
        }"#;
    let inputs = [("right", "say 1 2"), ("word", "say 1 x"), ("short", "say 1"), ("silent", "")];
    for (name, order) in inputs {
        contest.file(&format!("{name}.in"), format!("{order}\n"));
    }
    contest.file("helper.rs", helper);
    contest.file("broken.in", "say 300");
    for role in ["checker", "interactor"] {
        let report = contest.file("problem.toml", format!("{role} = 'helper.rs'")).judge("");
        report.gives("right", "AC", "").gives("word", "WA", "line 1: expected u8, found `x`");
        report.gives("short", "WA", "end of the output").gives("silent", "WA", "end of the output");
    }
    contest
        .file("problem.toml", "checker = 'helper.rs'")
        .judge("")
        .gives("broken", "FAIL", "panicked");
}

#[test]
fn a_downloaded_checker_that_cannot_reject_gives_no_ac() {
    let contest = Contest::new();
    contest.case("same", "say 1", "1").case("other", "say 1", "2");
    contest.file("checker.py", "def check(output, answer):\n    return output == answer");
    contest.judge("").gives("same", "AC", "").gives("other", "FAIL", "for nonsense too");
    contest.file("checker.py", "print(0.0)").judge("").gives("other", "FAIL", "for nonsense too");
    contest.file("checker.py", "pass").judge("").gives("other", "AC", "").says("shows nothing");
    contest
        .file("checker.py", "print('Score = 0 mistakes')")
        .file("problem.toml", "convention = 'testlib'");
    contest.judge("").exits(0);
}

#[test]
fn a_package_of_kattis_gives_its_validator_flags() {
    let contest = Contest::new();
    contest.case("1", "say 1", "2").file("problem.yaml", "validator_flags: 'very strict' # why\n");
    let validator = "import sys\nsys.exit(43 if sys.argv[4:] == ['very', 'strict'] else 42)";
    contest.file("output_validators/v/v.py", validator).judge("").gives("1", "WA", "");
}

#[test]
fn a_tester_is_told_apart_from_the_solution_that_it_starts() {
    let contest = Contest::new();
    let tester = "import subprocess, sys\n\
                  said = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE).stdout\n\
                  print('Score = 5' if said == b'1\\n' else '[WA] out of range', file=sys.stderr)";
    contest.file("interactor.py", tester).file("problem.toml", "convention = 'scorer'");
    contest.file("right.in", "say 1\ndebug Score = 99").file("boast.in", "say 2\ndebug Score = 99");
    let report = contest.file("late.in", "say 1\npanic oh no").judge("--runs 2");
    report.gives("boast", "WA", "out of range").gives("late", "RE", "status 101").omits("seed-1");
    assert_eq!(report.says("oh no").case("right")["score"], 5.0);
}
