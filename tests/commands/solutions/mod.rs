//! Checks the solutions and their stored answers against the naive versions in `tests/cases`.

#[path = "../../../solutions/benches/speed/inputs/mod.rs"]
mod inputs;

use std::fs;

use crate::harness::{Program, Run, Sandbox, cpkit_in_repository, manifest, repository};

fn build_naive(solution: &str) -> Program {
    let sandbox = Sandbox::empty();
    let library = repository().join("lib");
    let dependency = format!("[workspace]\n[dependencies]\ncpkit.path = '{}'", library.display());
    let source = fs::read(repository().join("tests/cases").join(solution).join("naive.rs"));
    sandbox
        .write("Cargo.toml", manifest("naive", &dependency))
        .write("src/main.rs", source.unwrap());
    Program::with_flags(&sandbox.cpkit("bundle --no-check").succeeds().stdout, "-O --edition=2021")
}

/// Asserts that the naive version gives every stored answer, and returns it.
fn stored_answers(solution: &str) -> Program {
    let naive = build_naive(solution);
    let cases = fs::read_dir(repository().join("tests/cases").join(solution)).unwrap();
    let paths = cases.map(|entry| entry.unwrap().path());
    let stored: Vec<_> = paths.filter(|path| path.extension() == Some("in".as_ref())).collect();
    assert!(!stored.is_empty(), "{solution} has no case");
    for path in stored {
        let [input, answer] = ["in", "out"].map(|it| fs::read_to_string(path.with_extension(it)));
        assert_eq!(naive.output(&input.unwrap()), answer.unwrap(), "{}", path.display());
    }
    naive
}

/// Once the naive version has given the stored answers, the solution must agree with it on the
/// benchmark's maximum-size inputs.
fn stored_and_largest(solution: &str) {
    let naive = stored_answers(solution);
    let largest = Sandbox::empty();
    for kind in inputs::KINDS.iter().filter(|kind| solution == format!("boj_{}", kind.problem)) {
        let input = kind.input(1);
        largest.write(format!("{}.out", kind.name), naive.output(&input));
        largest.write(format!("{}.in", kind.name), input);
    }
    // A folder with no case fails. Speed is the benchmark's concern, so the limit is out of reach.
    let folder = format!("--cases={}", largest.path("").display());
    cpkit_in_repository(&["test", solution, &folder, "--time-limit=60"]).succeeds();
}

fn random_inputs(solution: &str) {
    cpkit_in_repository(&["stress", solution, "--seed=1", "--runs=200"]).succeeds();
}

#[test]
#[ignore = "second tier"]
fn the_checker_of_harvest_scores_right_answers_and_rejects_the_rest() {
    let source = cpkit_in_repository(&["bundle", "tests/cases/harvest/checker.rs", "--no-check"]);
    let (checker, files) = (Program::build(&source.succeeds().stdout, "2021"), Sandbox::empty());
    files.write("input", "3 4 1\n129\n034\n700\n");
    for (output, status, said) in [
        // The 3 is picked once, the 1 is too far from the sprinkler, and the 9 is not picked.
        ("RDRL\n1 2\n", 7, "points 19"),
        ("RDR\n1 2\n", 1, "expected 4 moves"),
        ("RRRD\n1 2\n", 1, "move 3"),
        ("UDRL\n1 2\n", 1, "move 1"),
        ("RDRL\n3 0\n", 1, "outside"),
        ("RDRL\n1 2\n0 0\n", 1, "expected nothing"),
    ] {
        files.write("output", output);
        let run = Run::of(checker.command().args(["input", "output"].map(|it| files.path(it))));
        assert_eq!(run.says(said).status, Some(status), "{output}");
    }
}

#[test]
fn every_naive_version_is_in_a_list_below() {
    let folders =
        fs::read_dir(repository().join("tests/cases")).unwrap().map(|it| it.unwrap().path());
    let (_, lists) = include_str!("mod.rs").rsplit_once("macro_rules!").unwrap();
    for folder in folders.filter(|folder| folder.join("naive.rs").exists()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        assert!(lists.split([' ', ',', ')', '\n']).any(|word| word == name), "{name} is not");
    }
}

// One test for each problem, so that `cargo test 12100` finds its own.
macro_rules! tests {
    ($check:ident: $($(#[$tier:meta])? $solution:ident),*) => {
        mod $check {$(
            #[test]
            $(#[$tier])?
            fn $solution() {
                super::$check(stringify!($solution));
            }
        )*}
    };
}

tests!(stored_and_largest:
    boj_5373,
    boj_12094,
    boj_12100,
    boj_14500,
    boj_15685,
    boj_18808,
    #[ignore = "second tier"] boj_13460,
    #[ignore = "second tier"] boj_14499,
    #[ignore = "second tier"] boj_14502,
    #[ignore = "second tier"] boj_16236,
    #[ignore = "second tier"] boj_17144
);

// Its naive version scans the whole box once a day, which on the largest input is far too slow.
tests!(stored_answers: #[ignore = "second tier"] boj_7576);

tests!(random_inputs:
    #[ignore = "second tier"] boj_7576,
    #[ignore = "second tier"] boj_12094,
    #[ignore = "second tier"] boj_12100,
    #[ignore = "second tier"] boj_13460,
    #[ignore = "second tier"] boj_14499,
    #[ignore = "second tier"] boj_14502,
    #[ignore = "second tier"] boj_16236,
    #[ignore = "second tier"] boj_17144
);
