//! `cpkit bundle` proves a bundle, raises no false alarm, and says so when it cannot tell.

use crate::harness::{Program, Sandbox, manifest};

/// A solution and its library `mylib`, with these editions.
fn project(editions: [&str; 2], main: &str, library: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let dependency = "[dependencies]\nmylib = { path = \"lib\" }\n[workspace]\n";
    sandbox.write("Cargo.toml", manifest("mine", dependency).replace("2021", editions[0]));
    sandbox.write("lib/Cargo.toml", manifest("mylib", "").replace("2021", editions[1]));
    sandbox.write("src/main.rs", main).write("lib/src/lib.rs", library);
    sandbox
}

const MEMO: &str = "use std::cell::RefCell;
fn double(memo: &RefCell<Vec<u8>>) -> u8 {
    if let Some(&known) = memo.borrow().first() {
        known
    } else {
        memo.borrow_mut().push(42);
        memo.borrow()[0]
    }
}
fn main() {
    println!(\"{}\", double(&RefCell::default()));
}
";

/// 2021 drops the variable first, and 2024 the temporary.
const TAIL: &str = "struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        print!(\"{} \", self.0);
    }
}
fn length() -> usize {
    let _variable = Loud(\"variable\");
    Loud(\"temporary\").0.len()
}
fn main() {
    println!(\"{}\", length());
}
";

#[test]
fn the_last_line_has_the_solution_the_judge_the_edition_and_the_size() {
    let sandbox = Sandbox::package();
    let run = sandbox.cpkit("bundle --judge boj").succeeds();
    assert!(run.stderr.ends_with("mine for boj: edition 2021, 13 bytes, proved\n"), "{run:?}");
    let run = sandbox.cpkit("bundle --no-check").succeeds();
    assert_eq!(run.stderr, "");
}

#[test]
fn what_depends_on_where_the_code_stands_raises_no_alarm() {
    let library = "use std::any::{TypeId, type_name};
pub struct Marker;
pub const LINE: u32 = line!();
pub static FILE: &str = file!();
pub fn report(mut pair: (String, Vec<u8>)) -> usize {
    assert!(crate::LINE > 0 && !FILE.is_empty());
    assert_ne!(TypeId::of::<Marker>(), TypeId::of::<u8>());
    eprintln!(\"{} {} {}\", type_name::<Marker>(), column!(), concat!(line!(), \"!\"));
    let worker = std::thread::spawn(move || { pair.1.push(1); dbg!(pair.1.len()) });
    if FILE.len() > 999 { panic!(\"too long\") }
    worker.join().unwrap() + std::panic::Location::caller().line().min(1) as usize
}
";
    let main = "fn main() { println!(\"{}\", dbg!(mylib::report(Default::default()))); }";
    for (editions, flags) in
        [(["2021", "2021"], "--minify"), (["2024", "2018"], ""), (["2021", "2024"], "")]
    {
        let run = project(editions, main, library).cpkit(&format!("bundle {flags}")).succeeds();
        run.says(", proved").omits("warning:");
    }
}

#[test]
fn a_lint_alone_refuses_nothing() {
    let library =
        "pub fn drain<T: Ord>(mut heap: std::collections::BinaryHeap<T>, all: &mut Vec<T>) {
    let mut stack = Vec::new();
    while let Some(top) = heap.pop() { stack.push(top); all.extend(stack.pop()) }
}";
    let main = "fn main() { mylib::drain([1, 2].into(), &mut Vec::new()); }";
    let sandbox = project(["2021", "2021"], main, library);
    sandbox
        .cpkit("bundle --judge atcoder")
        .succeeds()
        .says("edition 2024")
        .says(", proved")
        .omits("warning:");
}

#[test]
fn the_kits_output_may_be_a_last_expression_for_every_judge() {
    let sandbox = Sandbox::workspace();
    let main = "use cpkit::io::{Input, Output};
fn main() {
    let mut input = Input::stdin();
    Output::stdout().line(input.read::<u8>() + 1)
}";
    sandbox.write("solutions/src/bin/example.rs", main);
    for judge in ["atcoder", "boj", "codeforces"] {
        sandbox
            .cpkit(&format!("bundle --judge {judge}"))
            .succeeds()
            .says(", proved")
            .omits("warning:");
    }
}

#[test]
fn code_of_2024_is_rewritten_for_an_older_judge_also_under_test() {
    for (main, answer) in [(MEMO, "42\n"), (TAIL, "temporary variable 9\n")] {
        let sandbox = project(["2024", "2024"], main, "");
        let run = sandbox.cpkit("bundle --judge boj").succeeds();
        assert_eq!(Program::build(&run.says(", proved").stdout, "2021").output(""), answer);
        sandbox.write("tests/cases/mine/1.in", "").write("tests/cases/mine/1.out", answer);
        sandbox.cpkit("test --judge boj").succeeds();
    }
}

#[test]
fn another_of_the_judges_editions_saves_a_bundle_that_the_first_would_change() {
    let sandbox = project(["2021", "2021"], TAIL, "");
    let run = sandbox.cpkit("bundle --judge codeforces").succeeds();
    run.says("submit this as edition 2021").says("for codeforces: edition 2021");
    sandbox
        .write("tests/cases/mine/1.in", "")
        .write("tests/cases/mine/1.out", "variable temporary 9");
    sandbox.cpkit("test --judge codeforces").succeeds();

    let refusal = ["in `mine::length`", "drops `Loud`", "src/main.rs:9", "--no-check"];
    sandbox.cpkit("bundle --judge atcoder").fails_with(refusal);
    sandbox.cpkit("bundle --judge atcoder --no-check").succeeds().says("could act differently");
}

#[test]
fn cargos_build_gets_the_judges_cfgs_and_not_the_users_profile() {
    let library =
        "pub fn next(n: u8) -> u8 { if cfg!(ONLINE_JUDGE) || cfg!(mine) { n + 1 } else { n } }";
    let mut sandbox = project(["2024", "2024"], "fn main() { mylib::next(1); }", library);
    sandbox.append(
        "Cargo.toml",
        "[profile.release]\noverflow-checks = true\npanic = \"abort\"\nlto = true\n",
    );
    sandbox.set("RUSTFLAGS", "--cfg mine");
    for flags in ["--judge codeforces", ""] {
        sandbox.cpkit(&format!("bundle {flags}")).succeeds().says(", proved");
    }
}

#[test]
fn a_bundle_is_handed_over_unproved_if_cargo_cannot_build_the_solution() {
    // The error is in a function that the bundle leaves out.
    let library = "pub fn one() -> u8 { 1 }\npub fn unused() -> u8 { \"wrong\" }";
    let sandbox =
        project(["2021", "2021"], "fn main() { println!(\"{}\", mylib::one()); }", library);
    let run = sandbox.cpkit("bundle").succeeds();
    run.says("not proved: cargo cannot build");
    assert_eq!(Program::build(&run.stdout, "2021").output(""), "1\n");
}
