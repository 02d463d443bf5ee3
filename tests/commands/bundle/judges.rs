//! A solution is bundled for its own judge, with what that judge's compiler and crates can do.

use crate::harness::{Program, Sandbox, manifest};

fn project(dependencies: &str, main: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", manifest("mine", &format!("[dependencies]\n{dependencies}\n")));
    sandbox.write("src/main.rs", main);
    sandbox
}

#[test]
fn the_judge_comes_from_the_flag_the_problem_its_address_or_the_default() {
    let sandbox = Sandbox::package();
    let judge_is = |flags: &str, judge: &str| {
        sandbox.cpkit(&format!("bundle {flags}")).says(&format!("mine for {judge}:"));
    };
    let problem = "tests/cases/mine/problem.toml";
    sandbox.write("cpkit.toml", "judge = 'atcoder'\n");
    sandbox.write(problem, "url = 'https://example.org/codeforces.com'\n");
    judge_is("", "atcoder");
    sandbox.write(problem, "url = 'https://m1.codeforces.com/contest/1/problem/A'\n");
    judge_is("", "codeforces");
    sandbox.append(problem, "judge = 'qoj'\n");
    judge_is("", "qoj");
    judge_is("--judge boj", "boj");
    sandbox.edit(problem, "qoj", "qjo").cpkit("bundle").fails_with(["problem.toml:2", "`qoj`"]);
}

#[test]
fn a_std_item_that_the_judge_lacks_is_reported_at_its_line() {
    let main = "fn main() {\n    println!(\"{}\", [1, 1, 2].chunk_by(|a, b| a == b).count());\n}\n";
    let sandbox = project("", main);
    sandbox.cpkit("bundle --judge boj").fails_with(["src/main.rs:2", "for boj"]);
    sandbox.cpkit("bundle --judge codeforces").succeeds().says(", proved").omits("warning");
    sandbox.write("src/main.rs", "fn main() {\n    _ = size_of::<u8>();\n}\n");
    sandbox.cpkit("bundle --judge boj").fails_with(["src/main.rs:2", "needs Rust 1.80"]);
}

#[test]
fn a_procedural_macro_that_is_switched_off_gets_a_warning() {
    let sandbox = Sandbox::fixture("procedural/proc_macro_macro_use");
    sandbox.edit("src/main.rs", "#[buffered]", "#[cfg_attr(ONLINE_JUDGE, buffered)]");
    sandbox.cpkit("bundle").succeeds().says("`buffered` is switched off here");
    sandbox.cpkit("bundle --judge codeforces").succeeds().omits("buffered");
}

#[test]
fn features_come_from_flags_or_from_the_judges_settings() {
    let main =
        "fn main() { println!(\"{} {}\", cfg!(feature = \"local\"), cfg!(feature = \"big\")); }";
    let sandbox = project("[features]\ndefault = ['local']\nlocal = []\nbig = []", main);
    let output = |flags: &str| {
        let run = sandbox.cpkit(&format!("bundle {flags}")).succeeds();
        Program::build(&run.says(", proved").stdout, "2021").output("")
    };
    assert_eq!(output("--features big"), "true true\n");
    assert_eq!(output("--no-default-features"), "false false\n");
    sandbox.write("cpkit.toml", "[judges.club]\nno-default-features = true\nfeatures = ['big']\n");
    assert_eq!(output("--judge club"), "false true\n");
    sandbox.cpkit("bundle --features bgi").fails_with(["`bgi`"]);
}

#[test]
#[ignore = "it downloads crates"]
fn the_judges_crates_are_left_to_it_whatever_the_users_profile() {
    let dependencies = "proconio = { version = '=0.5.0', features = ['derive'] }
ac-library-rs = '=0.2.0'
[profile.release]
panic = 'abort'";
    let main = "#[proconio::fastout]
fn main() {
    proconio::input!(n: usize);
    println!(\"{}\", ac_library::Dsu::new(n).groups().len());
}
";
    let sandbox = project(dependencies, main);
    sandbox.write("tests/cases/mine/1.in", "3").write("tests/cases/mine/1.out", "3");
    assert_eq!(sandbox.cpkit("bundle --judge atcoder").says(", proved").stdout, main);
    sandbox.cpkit("test --judge atcoder").succeeds();
}

#[test]
#[ignore = "it downloads crates"]
fn a_crate_is_bundled_if_the_judge_lacks_its_version_or_a_feature() {
    let main = "fn main() { println!(\"{}\", either::Left::<u8, u8>(1).is_left()); }\n";
    let sandbox = project("either = { version = '=1.15.0', default-features = false }", main);
    let is_bundled = |settings: &str| {
        sandbox.write("cpkit.toml", format!("[judges.club]\n{settings}\n"));
        sandbox.cpkit("bundle --judge club --no-check").succeeds().stdout.contains("enum Either")
    };
    assert!(!is_bundled("crates = ['either@1.15.0']"));
    assert!(is_bundled("crates = ['either@1.9.0']"));
    sandbox.edit("Cargo.toml", "default-features = false", "features = ['use_std']");
    assert!(is_bundled("crates = ['either@1.15.0']"));
    assert!(!is_bundled("crates = ['either@1.15.0']\ncrate-features.either = ['use_std']"));
}

#[test]
fn with_no_judge_a_librarys_later_edition_can_save_the_bundle() {
    let sandbox = Sandbox::fixture("editions/edition_2024_syntax_under_2021");
    let run = sandbox.write("cpkit.toml", "").cpkit("bundle");
    run.exits(0).says("submit this as edition 2024").says(", proved");
}
