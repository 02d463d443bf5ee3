//! `cpkit snippet`, as far as files, editors and the clipboard go.

use crate::harness::Sandbox;

fn project() -> Sandbox {
    Sandbox::fixture("commands/snippet_files")
}

#[test]
fn the_list_has_a_row_a_snippet() {
    let run = project().cpkit("snippet --list").succeeds();
    let row = run.stdout.lines().find(|row| row.starts_with("lcm ")).expect(&run.stdout);
    assert!(row.ends_with("  fn lcm(a: u64, b: u64) -> u64  The least common multiple."), "{row}");
    assert_eq!(run.stderr, "");

    let run = Sandbox::package().cpkit("snippet --list").succeeds();
    assert!(run.stderr.contains("the kit's own snippets, since this project has no library"));
    assert!(run.stdout.starts_with("board ") && !run.stdout.contains(['`']), "{}", run.stdout);
}

#[test]
fn what_is_too_large_for_the_judge_gets_a_warning() {
    let sandbox = Sandbox::empty();
    sandbox.write("cpkit.toml", "judge = \"club\"\n[judges.club]\nsource-limit = \"5 KB\"\n");
    sandbox.cpkit("snippet UnionFind").exits(0).omits("warning:");
    sandbox
        .cpkit("snippet Input")
        .exits(0)
        .says("warning: the snippet `Input` is")
        .says("club takes 5000");
    sandbox.cpkit("snippet Input --into a.rs").exits(0).says("warning: a.rs is");
}

#[test]
fn code_that_may_change_with_the_edition_gets_a_warning() {
    let sandbox = project();
    let noisy = "pub struct Noisy;
        impl Drop for Noisy { fn drop(&mut self) { println!() } }
        impl Noisy { pub fn get(&self) -> Option<u8> { None } }
        macro_rules! get { () => { if let Some(value) = Noisy.get() { value } else { 0 } } }
        pub fn noisy() -> u8 { get!() }";
    sandbox.append("src/lib.rs", noisy);
    for arguments in ["noisy", "noisy --into a.rs"] {
        sandbox
            .cpkit(&format!("snippet {arguments} --judge atcoder"))
            .exits(0)
            .says("warning: this code is for edition 2021");
    }
}

#[test]
fn into_grows_one_block_and_keeps_the_rest() {
    let sandbox = project();
    let mine = "\u{feff}fn main() {\r\n    println!(\"{}\", twice!(lcm(4, 6)) + gcd(4, 6));\r\n}";
    sandbox.write("a.rs", mine);
    for names in ["gcd", "lcm twice", "gcd"] {
        assert_eq!(sandbox.cpkit(&format!("snippet {names} --into a.rs")).succeeds().stdout, "");
    }
    let file = sandbox.read("a.rs");
    assert!(file.starts_with(mine), "{file}");
    assert_eq!(["fn gcd", "cpkit:begin"].map(|text| file.matches(text).count()), [1, 1]);
    assert_eq!(file.matches('\n').count(), file.matches("\r\n").count());
    sandbox.rustc("a.rs").succeeds();
}

#[test]
fn into_keeps_edits_or_changes_nothing() {
    let sandbox = project();
    sandbox.cpkit("snippet gcd --into new.rs").succeeds();
    let edit = |file: String| file.replace("gcd(b, a % b)", "gcd(b, dbg!(a % b))");
    sandbox.write("new.rs", edit(sandbox.read("new.rs")));
    assert!(sandbox.cpkit("snippet lcm --into new.rs").succeeds().stderr.contains("edits"));
    let file = sandbox.read("new.rs");
    assert!(file.contains("dbg!(a % b)") && file.contains("fn lcm"), "{file}");
    sandbox.rustc("new.rs").succeeds();

    sandbox
        .cpkit("snippet lcm --minify --into new.rs")
        .fails_with(["new.rs:3", "this block was edited"]);
    sandbox.cpkit("snippet lcn --into new.rs").fails_with(["lcm"]);
    assert_eq!(sandbox.read("new.rs"), file);
}

#[test]
fn each_format_is_exported() {
    let sandbox = project();
    let export = |format| sandbox.cpkit(&format!("snippet --export {format}")).succeeds().stdout;
    let vscode: serde_json::Value = serde_json::from_str(&export("vscode")).unwrap();
    assert_eq!(vscode["gcd"]["description"], "The greatest common divisor.");
    assert!(export("ultisnips").contains("2 * \\$value"));
    assert!(export("neosnippet").contains("\"\\$1 \\`each\\`\""));
}

#[test]
fn it_does_one_thing_at_a_time() {
    for arguments in ["", "--copy", "gcd --list", "--list --export vscode", "--list --into a.rs"] {
        assert_eq!(Sandbox::empty().cpkit(&format!("snippet {arguments}")).status, Some(2));
    }
}

/// With a stand-in for the desktop's program, so that the real clipboard is left alone.
#[cfg(target_os = "linux")]
#[test]
fn copy_says_what_happened() {
    use crate::harness::{CPKIT, Run};

    let sandbox = project();
    let copy = |display: &str| {
        let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
        let mut command = sandbox.command(CPKIT, "snippet lcm --copy");
        for name in ["SSH_CONNECTION", "SSH_TTY", "TMUX", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"] {
            command.env_remove(name);
        }
        Run::of(command.env("PATH", path).env("DISPLAY", display))
    };
    copy("").fails_with(["nothing was copied: there is no desktop here; there is no terminal"]);

    sandbox.script("bin/xclip", "echo 'no such display' >&2; exit 1");
    sandbox.script("bin/xsel", "exit 3");
    copy(":9").fails_with(["nothing was copied: xclip: no such display; xsel: exit status: 3"]);

    sandbox.script("bin/xsel", "cat >clipboard");
    let run = copy(":9").succeeds();
    assert_eq!((run.stdout.as_str(), run.stderr.trim()), ("", "note: copied to the clipboard"));
    assert_eq!(sandbox.read("clipboard"), sandbox.cpkit("snippet lcm").stdout);
}
