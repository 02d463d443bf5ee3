//! A trimmed bundle is small, and works in builds that the proof has not seen.

use crate::harness::{Program, Sandbox, cpkit_in_repository, repository};

#[test]
fn code_for_another_build_keeps_what_it_needs() {
    let bundle = Sandbox::fixture("commands/other_machine").cpkit("bundle").succeeds().stdout;
    assert!(!bundle.contains("Hash"), "nothing was trimmed:\n{bundle}");
    let program = Program::with_flags(&bundle, "--edition=2021 --cfg far");
    assert_eq!(program.output(""), "Board([7]) 101 -7\n7\na dot\n0\n3\n");
}

#[test]
fn a_stand_in_for_a_newer_std_stays_for_an_older_judge() {
    let run = Sandbox::fixture("commands/other_machine").cpkit("bundle --judge boj").succeeds();
    assert!(run.says(", proved").stdout.contains("impl Root for u32"), "{run:?}");
}

#[test]
fn a_solution_that_fits_only_when_trimmed_is_tested() {
    let sandbox = Sandbox::fixture("trimming/instantiated_only");
    let size = sandbox.cpkit("bundle --minify").succeeds().stdout.len();
    sandbox.write("cpkit.toml", format!("judge = 'a'\njudges.a.source-limit = '{size} bytes'\n"));
    sandbox.write("tests/cases/solution/1.in", "").write("tests/cases/solution/1.out", "3 8 1");
    sandbox.cpkit("bundle --no-check").fails_with(["even minified"]);
    sandbox.cpkit("test").succeeds();
}

#[test]
fn the_example_of_init_is_small() {
    let run = Sandbox::workspace().cpkit("bundle example --minify").succeeds();
    assert!(run.stdout.len() <= 6_000, "{}", run.stderr);
}

#[test]
#[ignore = "second tier"]
fn the_prelude_and_the_debug_checks_add_no_item_to_a_bundle() {
    // The variables and the method are named like items of the prelude.
    let main = "fn main() {
        let (runs, beam): (usize, u32) = Input::stdin().read();
        Output::stdout().line((0..runs).map(|_| beam).product::<u32>());
    }";
    let sandbox = Sandbox::workspace();
    let [by_name, by_prelude] = ["io::{Input, Output}", "prelude::*"].map(|names| {
        sandbox.write("solutions/src/bin/example.rs", format!("use cpkit::{names};\n{main}"));
        sandbox.cpkit("bundle example --minify").succeeds().says(", proved").stdout.clone()
    });
    // What is left of the prelude is one `use` of those two names.
    assert!(by_prelude.len() <= by_name.len() + 60, "{by_prelude}");
    assert!(!by_name.contains("overtaking"), "{by_name}");
}

#[test]
#[ignore = "second tier"]
fn the_batch_solutions_are_proved_and_small() {
    let files = std::fs::read_dir(repository().join("solutions/src/bin")).unwrap();
    let mut files: Vec<_> = files.map(|it| it.unwrap().path().display().to_string()).collect();
    // The two scored problems are no batch solutions.
    files.retain(|file| !file.contains("28489") && !file.ends_with("harvest.rs"));
    for (flags, bound) in [(&[][..], 22_000), (&["--minify"], 14_000)] {
        let size = |file: &String| {
            let run = cpkit_in_repository(&[&["bundle", file], flags].concat());
            run.says(", proved").omits("warning:").stdout.len()
        };
        let mut sizes: Vec<_> = files.iter().map(size).collect();
        sizes.sort_unstable();
        let median = usize::midpoint(sizes[(sizes.len() - 1) / 2], sizes[sizes.len() / 2]);
        assert!(median <= bound, "{sizes:?}");
    }
}

#[test]
fn after_an_edit_the_bundle_is_the_one_that_a_fresh_project_gets() {
    let edited = Sandbox::fixture("trimming/instantiated_only");
    let bound = "fn main() {\n    fn needs<T: std::hash::Hash>(_: &T) {}\n    let _ = || needs";
    for (old, new) in [
        ("Pos(2)", "Pos(3)"),
        ("Pos(1) +", "Pos(1) -"),
        ("fn main() {", &format!("{bound}(&1);")),
        ("needs(&1)", "needs(&Pos(1))"),
        ("needs(&Pos(1))", "needs(&1)"),
    ] {
        let fresh = Sandbox::fixture("trimming/instantiated_only");
        fresh.write("src/main.rs", edited.edit("src/main.rs", old, new).read("src/main.rs"));
        assert_eq!(edited.cpkit("bundle").succeeds(), fresh.cpkit("bundle"), "{new}");
    }
}

#[test]
fn a_macro_of_a_debug_build_sees_an_edit_to_its_arguments_type() {
    let sandbox = Sandbox::fixture("trimming/instantiated_only");
    let library = "#[derive(Debug)] pub struct A; #[derive(Debug)] pub struct B;
#[macro_export] macro_rules! show { ($e:expr) => { #[cfg(debug_assertions)] print!(\"{:?}\", $e); } }";
    sandbox.write("lib/src/lib.rs", library);
    for name in ["A", "B"] {
        let main = format!("use mylib::*; fn main() {{ _ = (A, B); let it = {name}; show!(it); }}");
        let bundle = sandbox.write("src/main.rs", main).cpkit("bundle").succeeds().stdout;
        assert_eq!(Program::with_flags(&bundle, "--edition=2021").output(""), name);
    }
}

#[test]
fn a_check_of_the_debug_build_stays_out_for_a_judge_that_does_not_optimise() {
    let sandbox = Sandbox::workspace();
    sandbox.write("cpkit.toml", "judge = 'slow'\njudges.slow.flags = []");
    sandbox.write(
        "solutions/src/bin/example.rs",
        "fn main() { cpkit::io::Output::stdout().line(1); }",
    );
    sandbox.cpkit("bundle example").exits(0).says(", proved").omits("dup2");
}
