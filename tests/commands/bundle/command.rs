//! What `cpkit bundle` promises as a command.

use crate::harness::{CPKIT, Program, Run, Sandbox, manifest};

fn project() -> Sandbox {
    Sandbox::fixture("commands/twice")
}

#[test]
fn the_solution_comes_first_as_written() {
    let sandbox = project();
    for arguments in ["bundle", "bundle --minify"] {
        let bundle = sandbox.cpkit(arguments).succeeds().stdout;
        let library = bundle.strip_prefix(&sandbox.read("src/main.rs")).expect(&bundle);
        assert!(!library.contains("spare"), "{bundle}");
    }
}

#[test]
fn the_same_sources_give_the_same_bytes() {
    let (elsewhere, outside) = (project(), Sandbox::package());
    let mut command = outside.command(CPKIT, "bundle --no-check --manifest-path");
    let from_outside = Run::of(command.arg(elsewhere.path("Cargo.toml"))).succeeds();
    assert_eq!(project().cpkit("bundle --no-check").succeeds().stdout, from_outside.stdout);
}

#[test]
fn a_solution_is_found_by_name_last_part_or_path() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", manifest("mine", ""));
    for name in ["boj_100", "cf_100", "boj_2100"] {
        sandbox.write(format!("src/bin/{name}.rs"), format!("fn main() {{ /* {name} */ }}\n"));
    }
    let bundle = |name: &str| sandbox.cpkit(&format!("bundle --no-check {name}"));
    assert!(bundle("cf_100").succeeds().stdout.contains("cf_100"));
    assert!(bundle("2100").succeeds().stdout.contains("boj_2100"));
    assert!(bundle("src/bin/boj_100.rs").succeeds().stdout.contains("boj_100"));
    sandbox.saved_at("src/bin/boj_100.rs", 1).saved_at("src/bin/cf_100.rs", 1);
    bundle("100").fails_with(["ambiguous", "boj_100", "cf_100"]);
    bundle("boj_210").fails_with(["no solution", "boj_2100"]);
    sandbox.cpkit("bundle").fails_with(["several solutions"]);
}

#[test]
fn faults_in_the_sources_name_their_line() {
    for (text, expected) in [
        ("\nmod gone;", ["lib/src/sums.rs:2", "sums/gone.rs"]),
        ("\n\nfn f() { let = 1; }", ["lib/src/sums.rs:3", "syntax error"]),
        ("\nfn f() {\n\n", ["lib/src/sums.rs:2", "unmatched bracket"]),
        ("\nconst A: &str = \"open;\n", ["lib/src/sums.rs:2", "unfinished literal"]),
        (
            "pub fn twice(_: u8) -> &'static str {\n include_str!(\"gone.txt\") }",
            ["lib/src/sums.rs:2", "gone.txt"],
        ),
        (
            "pub fn twice(_: u8) -> &'static str {\n env!(\"CPKIT_UNSET\") }",
            ["lib/src/sums.rs:2", "CPKIT_UNSET"],
        ),
    ] {
        let sandbox = project();
        sandbox.write("lib/src/sums.rs", text);
        sandbox.cpkit("bundle --no-check").fails_with(expected);
    }
}

#[test]
fn a_compile_error_points_into_the_library() {
    let sandbox = project();
    sandbox.write(
        "lib/src/sums.rs",
        "/// Docs.\npub fn twice(n: u32) -> u32 {\n\n    // why\n    n + \"n\"\n}\n",
    );
    sandbox.cpkit("bundle").fails_with(["does not compile", "lib/src/sums.rs:5", "E0277"]);
    sandbox.cpkit("bundle --minify").fails_with(["lib/src/sums.rs:5"]);
    sandbox.cpkit("bundle --no-check").succeeds();
}

#[test]
fn no_shake_keeps_everything() {
    assert!(project().cpkit("bundle --no-shake").succeeds().stdout.contains("fn spare"));
}

#[test]
fn a_bundle_that_shaking_breaks_comes_unshaken() {
    let (linked, pasted) = (Sandbox::fixture("commands/inferred_type"), Sandbox::package());
    let [main, library] = ["src/main.rs", "lib/src/lib.rs"].map(|path| linked.read(path));
    pasted.write(
        "src/main.rs",
        format!("{main}#[rustfmt::skip] #[allow(warnings)] mod mylib {{ {library} }}"),
    );
    for sandbox in [linked, pasted] {
        let run = sandbox.cpkit("bundle").succeeds();
        assert_eq!(Program::build(&run.says("unshaken").stdout, "2021").output(""), "7\n");
    }
}

#[test]
fn a_bundle_over_the_limit_is_minified_then_refused() {
    let sandbox = project();
    let minified = sandbox.cpkit("bundle --no-check --minify").succeeds().stdout;
    let with_limit = |bytes: usize| {
        sandbox.write(
            "cpkit.toml",
            format!("judge = \"tiny\"\n[judges.tiny]\nsource-limit = \"{bytes} bytes\"\n"),
        );
        sandbox.cpkit("bundle --no-check")
    };
    assert_eq!(with_limit(minified.len()).succeeds().stdout, minified);
    with_limit(minified.len() - 1).fails_with([
        &*minified.len().to_string(),
        "largest parts",
        "src/main.rs",
        "lib/src/sums.rs",
    ]);
}

#[test]
fn the_judge_sets_the_edition_and_flags() {
    let sandbox = Sandbox::fixture("commands/judge_flags");
    sandbox.cpkit("bundle").fails_with(["at home"]);
    sandbox.edit("src/main.rs", "compile_error!(\"at home\");", "fn main() {\n    far()\n}");
    let run = sandbox.cpkit("bundle --judge far").succeeds();
    run.says("for far: edition 2024");
    assert_eq!(Program::build(&run.stdout, "2024").output(""), "1\n");
}

#[test]
fn a_missing_test_dependency_is_not_needed() {
    let mut sandbox = project();
    sandbox.append("Cargo.toml", "[dev-dependencies]\nno-such-crate-anywhere = \"1\"\n");
    sandbox.set("CARGO_NET_OFFLINE", "true").cpkit("bundle --no-check").exits(0).says("fn twice");
}
