//! The fields that `cpkit test --json` had in release 0.1.0. A later one may add more.

use serde_json::{Value, json};

use crate::judge::contest::{Contest, INTERACTOR};

/// Asserts the fields that every line has, and that `line` has each of `fields` with that value.
#[track_caller]
fn assert_fields(line: &Value, fields: &Value) {
    assert_eq!(line["solution"], "actor", "{line:#}");
    for measure in ["cpu_ms", "wall_ms", "memory_kb"] {
        assert!(line[measure].is_u64(), "{measure} in {line:#}");
    }
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(line.get(name), Some(value), "{name} in {line:#}");
    }
}

#[test]
fn a_wrong_answer() {
    let contest = Contest::new();
    contest.case("word", "debug hmm\nsay 1 5 3", "1 2 3").case("short", "say 1", "1\n2");
    let run = contest.case("spaced", "say 1  2", "1 2").judge("");
    let excerpt = |word| json!({"before": "1 ", "word": word, "after": " 3"});
    let difference = json!({"line": 1, "expected": excerpt("2"), "found": excerpt("5")});
    assert_fields(
        &run.case("word"),
        &json!({"case": "word", "verdict": "WA", "difference": difference, "output": "1 5 3\n", "stderr": "hmm\n"}),
    );
    assert!(run.case("word")["message"].is_string());
    assert_eq!(run.case("short")["difference"].get("found"), Some(&Value::Null));
    assert!(run.case("spaced")["notes"][0].is_string(), "{run:?}");
}

#[test]
fn a_dialogue_and_a_score() {
    let contest = Contest::new();
    contest.file("interactor.rs", INTERACTOR).file("lost.in", "send say 2\nexpect 1");
    let run = contest.file("won.in", "4").judge("");
    assert_fields(&run.case("won"), &json!({"verdict": "AC", "score": 40.0}));
    let lost = run.case("lost");
    assert!(lost["last_lines"].as_str().unwrap().contains("> 2"), "{lost:#}");
    assert!(contest.path(lost["transcript"].as_str().unwrap()).is_file(), "{lost:#}");
}

#[test]
fn a_solution_as_a_whole() {
    let run = Contest::new().judge("");
    assert_fields(&run.case(""), &json!({"case": null, "verdict": "FAIL"}));
}
