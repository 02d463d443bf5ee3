//! What `cpkit listen` makes of problems.

use serde_json::json;

use super::listener::{Listener, problem};
use crate::harness::Sandbox;

const BOJ_1000: &str = "https://www.acmicpc.net/problem/1000";

#[test]
fn a_problem_becomes_a_solution_cases_and_limits() {
    let sandbox = Sandbox::workspace();
    let listener = Listener::start(&sandbox, "--once");
    assert_eq!(listener.send(&problem("두 수의 합", BOJ_1000)), "solutions/src/bin/boj_1000.rs");
    listener.says("boj_1000 (두 수의 합): 2 new cases, 2.5 s, 128 MB");
    assert_eq!(listener.exit_status(), Some(0));

    let source = format!("// 두 수의 합\n// {BOJ_1000}\n\n{}", sandbox.read("template.rs"));
    assert_eq!(sandbox.read("solutions/src/bin/boj_1000.rs"), source);
    let read = |name| sandbox.read(&format!("tests/cases/boj_1000/{name}"));
    let samples = ["sample-1.in", "sample-1.out", "sample-2.in", "sample-2.out"].map(read);
    assert_eq!(samples, ["1 2\n", "3\n", "5 5\n", "10\n"]);
    assert_eq!(
        read("problem.toml"),
        format!(
            "name = \"두 수의 합\"\nurl = \"{BOJ_1000}\"\ntime-limit = 2.5\nmemory-limit = 128\n"
        )
    );
}

#[test]
fn once_waits_for_the_whole_contest() {
    let sandbox = Sandbox::package();
    let listener = Listener::start(&sandbox, "--once");
    for letter in ["A", "B", "C"] {
        let mut task =
            problem(letter, &format!("https://codeforces.com/contest/9/problem/{letter}"));
        task["batch"] = json!({"id": "round", "size": 3});
        listener.offer(&task);
    }
    let mut paths = [(); 3].map(|()| listener.next_path());
    paths.sort();
    assert_eq!(paths, ["a", "b", "c"].map(|letter| format!("src/bin/codeforces_9_{letter}.rs")));
    listener.says("[3/3]");
    assert_eq!(listener.exit_status(), Some(0));
}

#[test]
fn receiving_a_problem_twice_loses_nothing() {
    let sandbox = Sandbox::package();
    let listener = Listener::start(&sandbox, "");
    let mut task = problem("A+B", BOJ_1000);
    let source = listener.send(&task);
    sandbox.write(&source, "fn main() { /* an hour's work */ }");
    sandbox.write("tests/cases/boj_1000/problem.toml", "time-limit = 9");
    sandbox.write("tests/cases/boj_1000/sample-1.in", "\u{feff}1 2\r\n");
    sandbox.write("tests/cases/boj_1000/sample-3.in", "my own, with no answer yet");
    let mut expected = sandbox.files();
    assert_eq!(listener.send(&task), source);
    listener.says("kept your solution, 0 new cases");
    listener.says("problem.toml, which has other limits");
    assert_eq!(sandbox.files(), expected);

    task["tests"][1]["output"] = json!("11");
    listener.send(&task);
    listener.says("but has another answer");
    expected.insert("tests/cases/boj_1000/sample-4.in".into(), "5 5\n".into());
    expected.insert("tests/cases/boj_1000/sample-4.out".into(), "11\n".into());
    assert_eq!(sandbox.files(), expected);
}

#[test]
fn cases_go_to_the_solution_however_it_is_spelt() {
    let sandbox = Sandbox::package();
    sandbox.cpkit("new boj-1000").succeeds();
    let listener = Listener::start(&sandbox, "");
    sandbox.cpkit("new boj-1001").succeeds();
    for number in [1000, 1001] {
        let task = problem("A+B", &format!("https://www.acmicpc.net/problem/{number}"));
        assert_eq!(listener.send(&task), format!("src/bin/boj-{number}.rs"));
        assert_eq!(sandbox.read(&format!("tests/cases/boj-{number}/sample-1.in")), "1 2\n");
    }
}

#[test]
fn a_kept_problem_toml_is_compared_by_meaning() {
    let sandbox = Sandbox::package();
    let keys = "time-limit = 2.5\nmemory-limit = 128.0\ninteractive = true";
    sandbox.write("tests/cases/boj_1000/problem.toml", keys);
    let listener = Listener::start(&sandbox, "");
    listener.send(&problem("A+B", BOJ_1000));
    let first = listener.says("problem.toml");
    assert!(first.contains("the judge says `interactive = false`"), "{first}");
}

#[test]
fn problems_with_one_title_stay_apart() {
    let sandbox = Sandbox::package();
    sandbox.cpkit("new sum").succeeds();
    let listener = Listener::start(&sandbox, "");
    let send = |page| listener.send(&problem("Sum", &format!("https://example.com/{page}")));
    assert_eq!([1, 2, 1].map(send), ["src/bin/sum_2.rs", "src/bin/sum_3.rs", "src/bin/sum_2.rs"]);
}

#[test]
fn text_from_a_request_stays_text() {
    let sandbox = Sandbox::package();
    let listener = Listener::start(&sandbox, "");
    let title = "../../x */\ncompile_error!(\"\");\r\u{202e}\u{1b}[2J'''\"\nruns = 5 \\";
    let source = listener.send(&problem(title, "/doc\n[table]\ncompile_error!(\"\");"));
    assert_eq!(source, "src/bin/x_compile_error_2j_runs_5.rs");
    assert!(!listener.says("2 new cases").contains(char::is_control));
    sandbox.rustc(&source).succeeds();

    let limits = sandbox.read("tests/cases/x_compile_error_2j_runs_5/problem.toml");
    let limits: toml::Table = limits.parse().unwrap();
    assert_eq!(limits.keys().collect::<Vec<_>>(), ["memory-limit", "name", "time-limit", "url"]);
    assert_eq!(
        limits["name"].as_str(),
        Some("../../x */ compile_error!(\"\"); [2J'''\" runs = 5 \\")
    );
}

#[test]
fn unusual_problems_are_saved_with_a_word_on_what_is_missing() {
    let sandbox = Sandbox::package();
    let listener = Listener::start(&sandbox, "");
    listener.send(&json!({
        "name": "Guess", "tests": [], "interactive": true, "timeLimit": 0, "memoryLimit": null,
        "input": {"type": "file", "fileName": "guess.in"},
    }));
    listener.says("interactor.rs");
    listener.says("the judge uses guess.in");
    let limits = sandbox.read("tests/cases/guess/problem.toml");
    assert_eq!(limits, "name = \"Guess\"\ninteractive = true\n");
}

#[test]
fn a_problem_that_cannot_be_saved_does_not_end_the_listening() {
    let sandbox = Sandbox::package();
    sandbox.write("tests/cases/boj_1000", "a file where the folder should be");
    let listener = Listener::start(&sandbox, "");
    listener.offer(&problem("A+B", BOJ_1000));
    listener.says("error: cannot save A+B");
    assert_eq!(listener.send(&problem("Next", "")), "src/bin/next.rs");
}

#[test]
fn named_files_are_set_up_and_the_template_is_filled_in() {
    let sandbox = Sandbox::package();
    sandbox.write("cpkit.toml", "template = 't.rs'").write("t.rs", "//! {{title}} <{{url}}>\n");
    let listener = Listener::start(&sandbox, "");
    let mut task = problem("A+B", BOJ_1000);
    task["input"] = json!({"type": "file", "fileName": "sum.in"});
    task["output"] = json!({"type": "file", "fileName": "sum.out"});
    assert_eq!(sandbox.read(&listener.send(&task)), format!("//! A+B <{BOJ_1000}>\n"));
    let toml = sandbox.read("tests/cases/boj_1000/problem.toml");
    assert!(toml.ends_with("input-file = \"sum.in\"\noutput-file = \"sum.out\"\n"), "{toml}");

    (task["url"], task["output"]["fileName"]) = (json!(""), json!("../../Cargo.toml"));
    listener.send(&task);
    listener.says("the judge uses sum.in and ../../Cargo.toml");
    assert!(!sandbox.read("tests/cases/a_b/problem.toml").contains("-file"));
}
