//! The writer needs a process of its own, so each test runs itself again as a child.

use cpkit::io::Output;
use std::{env, process::Command};

const IS_CHILD: &str = "CPKIT_OUTPUT_TEST_CHILD";

/// Asserts that `write`, in a child that runs the test `name`, prints `expected`. It gives what the
/// child said on standard error.
fn assert_prints(name: &str, write: fn(Output), expected: &str) -> String {
    if env::var_os(IS_CHILD).is_some() {
        // A solution's thread does not have a test's name.
        let solution = std::thread::spawn(move || {
            let mut output = Output::stdout();
            output.send("<start>");
            write(output);
        });
        std::process::exit(solution.join().is_err().into());
    }
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--nocapture", "--exact", &format!("io::output::{name}")]).env(IS_CHILD, "1");
    let run = child.output().unwrap();
    let [printed, said] = [run.stdout, run.stderr].map(|text| String::from_utf8(text).unwrap());
    let (_, text) = printed.split_once("<start>\n").expect("the child ran the test");
    assert!(text.starts_with(expected), "it printed {:?}", &text[..text.len().min(200)]);
    said
}

#[test]
fn everything_comes_out_in_order() {
    let write = |mut output: Output| {
        output.words([1, 2]);
        Output::stdout().words([0; 0]);
        output.line_or(Some('x'), -1);
        output.line_or(None::<u8>, -1);
        write!(output, "{:.1} ", 0.26);
        output.lines(0..50_000);
    };
    let numbers = String::from_iter((0..50_000).map(|number| format!("{number}\n")));
    assert_prints("everything_comes_out_in_order", write, &format!("1 2\n\nx\n-1\n0.3 {numbers}"));
}

#[test]
fn a_panic_loses_nothing() {
    let write = |mut output: Output| {
        write!(output, "so far");
        panic!("a bug in the solution");
    };
    assert_prints("a_panic_loses_nothing", write, "so far");
}

#[test]
#[cfg(unix)]
fn exit_loses_nothing() {
    let write = |mut output: Output| {
        write!(output, "no newline");
        std::process::exit(0);
    };
    assert_prints("exit_loses_nothing", write, "no newline");
}

#[test]
fn a_flush_reaches_the_judge_at_once() {
    let write = |mut output: Output| {
        write!(output, "? 1");
        output.flush();
        std::io::Write::write_all(&mut std::io::stdout(), b" came first\n").unwrap();
    };
    assert_prints("a_flush_reaches_the_judge_at_once", write, "? 1 came first\n");
}

#[test]
fn printing_is_in_order_while_no_text_is_held() {
    let write = |mut output: Output| {
        print!("a");
        output.send("b");
        println!("c");
        Output::stdout().line("d");
        println!("e");
        output.line("f");
    };
    let said =
        assert_prints("printing_is_in_order_while_no_text_is_held", write, "ab\nc\nd\ne\nf\n");
    assert_eq!(said, "");
}

#[test]
#[cfg(all(debug_assertions, unix))]
fn a_line_that_overtakes_is_loud() {
    let write = |mut output: Output| {
        output.line("first");
        println!("second");
        output.flush();
        eprintln!("it went on");
    };
    let said = assert_prints("a_line_that_overtakes_is_loud", write, "second\nfirst\n");
    assert!(said.contains("overtakes") && !said.contains("it went on"), "{said}");
}

#[test]
#[cfg(all(debug_assertions, unix))]
fn the_start_of_a_line_that_overtakes_is_loud() {
    let write = |mut output: Output| {
        output.line("first");
        print!("second");
    };
    let said = assert_prints("the_start_of_a_line_that_overtakes_is_loud", write, "secondfirst\n");
    assert!(said.contains("panicked") && said.contains("overtakes"), "{said}");
}

#[test]
#[cfg(all(debug_assertions, unix))]
fn text_that_overtakes_before_an_exit_is_loud_and_kept() {
    let write = |mut output: Output| {
        output.line("first");
        print!("second");
        std::process::exit(0);
    };
    let said = assert_prints(
        "text_that_overtakes_before_an_exit_is_loud_and_kept",
        write,
        "secondfirst\n",
    );
    assert!(said.contains("overtakes"), "{said}");
}
