//! `cpkit bundle -o` replaces an earlier bundle, and never a source or a setting.

use crate::harness::{Program, Sandbox};

/// Asserts that bundling `solution` over `path` is refused, and leaves the file as it was.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, solution: &str, path: &str) {
    let before = sandbox.read(path);
    let run = sandbox.cpkit(&format!("bundle {solution} --no-check -o {path}"));
    assert_eq!(sandbox.read(path), before, "{path} was replaced");
    run.fails_with([path.rsplit('/').next().unwrap(), "would be lost"]);
}

/// A package whose solution `a` prints its library's `ANSWER`, which is 1.
fn with_library() -> Sandbox {
    let sandbox = Sandbox::package();
    sandbox.write("src/lib.rs", "pub const ANSWER: u8 = 1;\n");
    sandbox.write("src/bin/a.rs", "fn main() {\n    println!(\"{}\", mine::ANSWER);\n}\n");
    sandbox
}

#[test]
fn an_earlier_bundle_is_replaced() {
    for path in ["main.rs", "src/bin/submit.rs"] {
        let sandbox = with_library();
        let bundle = |flags| sandbox.cpkit(&format!("bundle a -o {path} {flags}")).succeeds();
        assert_eq!(bundle("").stdout, "");
        sandbox.edit("src/lib.rs", "1", "2");
        bundle("--minify");
        sandbox.edit("src/lib.rs", "2", "3");
        bundle("--no-check");
        assert_eq!(Program::build(&sandbox.read(path), "2021").output(""), "3\n");
    }
}

#[test]
fn an_earlier_bundle_survives_a_failure() {
    let sandbox = with_library();
    sandbox.cpkit("bundle a --no-check -o main.rs").succeeds();
    let earlier = sandbox.read("main.rs");
    sandbox.write("src/bin/a.rs", "fn main() { missing() }");
    sandbox.cpkit("bundle a -o main.rs").fails_with(["src/bin/a.rs:1"]);
    assert_eq!(sandbox.read("main.rs"), earlier);
}

#[test]
fn an_earlier_bundle_that_was_edited_since_is_kept() {
    let path = "src/bin/submit.rs";
    for (old, new) in [("fn main() {", "fn main() { // my work"), ("u8 = 1", "u8 = 7")] {
        let sandbox = with_library();
        sandbox.cpkit(&format!("bundle a --no-check -o {path}")).succeeds();
        assert_refused(sandbox.edit(path, old, new), "a", path);
    }
}

#[test]
fn outside_the_sources_a_program_is_replaced_only_if_it_is_an_unedited_bundle() {
    let sandbox = with_library();
    assert_refused(sandbox.write("draft.rs", "fn main() { /* my work */ }\n"), "a", "draft.rs");
    let redirected = sandbox.cpkit("bundle a --no-check --minify").succeeds().stdout;
    sandbox.write("main.rs", redirected).cpkit("bundle a --no-check -o main.rs").succeeds();
    assert_refused(sandbox.append("main.rs", "// my work\n"), "a", "main.rs");
}

#[test]
fn a_solution_that_equals_its_own_bundle_is_kept() {
    let sandbox = with_library();
    sandbox.write("src/bin/plain.rs", "fn main() {}\n");
    sandbox.cpkit("bundle plain --no-check -o main.rs").succeeds();
    assert_eq!(sandbox.read("main.rs"), sandbox.read("src/bin/plain.rs"));
    assert_refused(&sandbox, "plain", "src/bin/plain.rs");
    assert_refused(&sandbox, "a", "src/bin/plain.rs");
}

#[test]
fn sources_are_kept_whether_or_not_the_bundle_reads_them() {
    let sandbox = Sandbox::fixture("commands/twice");
    sandbox.write("lib/src/unused.rs", "// not read for this bundle\n");
    for path in ["src/main.rs", "lib/../lib/src/sums.rs", "lib/src/unused.rs"] {
        assert_refused(&sandbox, "", path);
    }
}

#[test]
fn a_file_that_the_solution_includes_is_kept() {
    assert_refused(&Sandbox::fixture("commands/flat_layout"), "a", "greeting.txt");
}

#[test]
fn the_sources_of_another_binary_are_kept() {
    let sandbox = Sandbox::fixture("commands/flat_layout");
    for path in ["b.rs", "util.rs", "shared/far.rs", "table.txt"] {
        assert_refused(&sandbox, "a", path);
    }
}

#[test]
fn settings_are_kept() {
    let sandbox = with_library();
    sandbox.write("cpkit.toml", "judge = 'boj'\n").write(".cargo/config.toml", "env.A = 'b'\n");
    sandbox.write("tests/cases/a/problem.toml", "time-limit = 3\n");
    sandbox.cargo("generate-lockfile --offline").succeeds();
    for path in [
        "Cargo.toml",
        "Cargo.lock",
        "cpkit.toml",
        ".cargo/config.toml",
        "tests/cases/a/problem.toml",
    ] {
        assert_refused(&sandbox, "a", path);
    }
}

#[cfg(unix)]
#[test]
fn a_source_is_kept_behind_a_link() {
    let sandbox = with_library();
    std::os::unix::fs::symlink("src/lib.rs", sandbox.path("link.rs")).unwrap();
    assert_refused(&sandbox, "a", "link.rs");
}
