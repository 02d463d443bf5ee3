//! `cpkit add`.

use crate::harness::{CPKIT, Run, Sandbox};

fn piped(sandbox: &Sandbox, arguments: &str, text: &str) -> Run {
    Run::with_input(&mut sandbox.command(CPKIT, arguments), text)
}

#[test]
fn a_case_comes_from_files_or_from_standard_input() {
    let sandbox = Sandbox::package();
    let utf16: Vec<u8> = "\u{feff}1 2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("a.txt", utf16).write("b.txt", "3");
    let case =
        |name: &str| ["in", "out"].map(|it| sandbox.read(&format!("tests/cases/mine/{name}.{it}")));
    let made = sandbox.cpkit("add --input a.txt --answer b.txt").succeeds();
    assert_eq!(made.path(), "tests/cases/mine/custom-1.in");
    assert_eq!(case("custom-1"), ["1 2\n", "3\n"]);
    piped(&sandbox, "add --answer b.txt", "0 3").succeeds();
    assert_eq!(case("custom-2"), ["0 3\n", "3\n"]);
    piped(&sandbox, "add mine --name 큰 --input a.txt --answer -", "4")
        .says("custom-1 has the same input");
    assert_eq!(case("큰"), ["1 2\n", "4\n"]);
    piped(&sandbox, "add", "5").exits(0).says("it has no answer").says("custom-3.in");
}

#[test]
fn nothing_is_overwritten_and_a_mistake_writes_nothing() {
    let sandbox = Sandbox::package();
    for file in ["1.in", "2.out", "3.ans", "in/4.txt"] {
        sandbox.write(format!("tests/cases/mine/{file}"), "mine");
    }
    let before = sandbox.write("old.txt", b"\xB0\xA1").files();
    for (arguments, cause) in [
        ("--name 1.in", "has a case `1` already"),
        ("--name 2", "already"),
        ("--name 3", "already"),
        ("--name 4", "already"),
        ("--name ../up", "cannot name a case"),
        ("--answer absent.txt", "cannot read absent.txt"),
        ("--input old.txt", "not UTF-8"),
        ("--answer -", "cannot hold both"),
    ] {
        piped(&sandbox, &format!("add {arguments}"), "5").fails_with([cause]);
    }
    piped(&sandbox, "add", " \n").fails_with(["the input is empty"]);
    assert_eq!(sandbox.files(), before);
}

/// `script` gives cpkit a terminal, and types its own input there.
#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_the_input_and_the_answer_are_typed_in_turn() {
    let sandbox = Sandbox::package();
    let mut script = sandbox.command("script", r#"-qec '"$CPKIT" add' /dev/null"#);
    Run::with_input(&mut script, "1 2\n\u{4}3\n\u{4}").exits(0).says("Type the answer");
    assert_eq!(sandbox.read("tests/cases/mine/custom-1.in"), "1 2\n");
    assert_eq!(sandbox.read("tests/cases/mine/custom-1.out"), "3\n");
}
