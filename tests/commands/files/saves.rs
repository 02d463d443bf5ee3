//! An editor's save that lands in the middle of a run is neither lost nor hidden by the cache.

use crate::harness::{Program, Sandbox};

/// Has the file `from` copied to `to` once, as soon as a rustc that was given `flag` has ended.
fn save_during_rustc(sandbox: &mut Sandbox, flag: &str, from: &str, to: &str) {
    let [from, to] = [from, to].map(|path| sandbox.path(path).display().to_string());
    let script = format!(
        r#"rustc "$@"
        status=$?
        case "$*" in *{flag}*) [ ! -e '{from}' ] || {{ cat '{from}' >'{to}' && rm '{from}'; }} ;; esac
        exit $status"#
    );
    let rustc = sandbox.script("bin/rustc", &script);
    sandbox.set("RUSTC", rustc);
}

#[track_caller]
fn assert_saved(sandbox: &Sandbox, from: &str) {
    assert!(!sandbox.path(from).exists(), "the stand-in for the editor never saved");
}

#[test]
fn snippet_into_keeps_a_save() {
    // The last file has a block already, and the first does not exist until the editor saves it.
    for earlier_steps in 0..3 {
        let mut sandbox = Sandbox::fixture("commands/snippet_files");
        let mut text = String::from("fn main() {}\n");
        if earlier_steps >= 1 {
            sandbox.write("a.rs", &text);
        }
        if earlier_steps >= 2 {
            sandbox.cpkit("snippet gcd --into a.rs").succeeds();
            text = sandbox.read("a.rs");
        }
        sandbox.write("unsaved", text + "// my work\n");
        save_during_rustc(&mut sandbox, "--emit", "unsaved", "a.rs");
        let run = sandbox.cpkit("snippet lcm --into a.rs");
        assert_saved(&sandbox, "unsaved");
        let file = sandbox.read("a.rs");
        assert!(file.contains("my work"), "{file}");
        assert_eq!(file.contains("fn lcm"), run.status == Some(0), "{run:?}\n{file}");
    }
}

#[test]
fn a_save_while_edition_lints_run_reaches_later_bundles() {
    let mut sandbox = Sandbox::fixture("commands/older_library");
    sandbox.write("unsaved", sandbox.read("lib/src/lib.rs"));
    sandbox.write("lib/src/lib.rs", "pub fn is_by_reference() -> bool { false }\n");
    save_during_rustc(&mut sandbox, "--force-warn", "unsaved", "lib/src/lib.rs");
    sandbox.cpkit("bundle");
    assert_saved(&sandbox, "unsaved");
    let bundle = sandbox.cpkit("bundle").succeeds().stdout;
    assert_eq!(Program::build(&bundle, "2021").output(""), "true\n");
}

#[test]
fn a_save_while_the_solution_compiles_reaches_the_next_test() {
    let mut sandbox = Sandbox::package();
    let printing = |number| format!("fn main() {{ println!(\"{number}\") }}\n");
    sandbox.write("src/main.rs", printing(1)).write("unsaved", printing(2));
    sandbox.write("tests/cases/mine/two.in", "").write("tests/cases/mine/two.out", "2");
    save_during_rustc(&mut sandbox, ".rs", "unsaved", "src/main.rs");
    sandbox.cpkit("test");
    assert_saved(&sandbox, "unsaved");
    sandbox.cpkit("test --json").gives("two", "AC", "");
    sandbox.write("src/main.rs", printing(1)).cpkit("test --json").gives("two", "WA", "");
}
