//! Runs the examples in the library's documentation and on its pages of the manual, and
//! checks what rustc warns its users of.
//!
//! In the library's own edition rustdoc compiles each of them apart, which takes minutes. In
//! edition 2024, where the library is valid too, it compiles them as one program.

use std::{env, fs, path::Path, process::Command};

fn run(tool: &str, source: impl AsRef<Path>, arguments: &[&str]) -> String {
    let program = env::var_os(tool.to_uppercase()).unwrap_or_else(|| tool.into());
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let output = Command::new(program)
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .arg("--edition=2024")
        .args(arguments)
        .arg(source)
        .output()
        .unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{tool} failed:\n{text}");
    text
}

/// Builds the library into `file`, and gives the flag that links it. Each test has a file of its
/// own, as tests run side by side.
fn library(emit: &str, file: &str) -> String {
    let emit = format!("--emit={emit}={file}");
    run("rustc", "src/lib.rs", &["--crate-name=cpkit", "--crate-type=rlib", "-Dwarnings", &emit]);
    format!("--extern=cpkit={file}")
}

#[test]
fn documentation_examples_run() {
    let library = library("link", "libcpkit.rlib");
    for (source, known) in [
        ("src/lib.rs", "from_vec"),
        ("../docs/library.md", "Recipes"),
        ("../docs/heuristics.md", "Annealing"),
    ] {
        let report = run("rustdoc", source, &["--test", "--crate-name=cpkit", &library]);
        assert!(report.contains(known), "the examples of {source} were not found:\n{report}");
    }
}

#[test]
fn dropping_a_changed_copy_is_a_warning() {
    let calls = [
        "grid.turned_right()",
        "grid.map(|&cell| cell)",
        "grid.wrap(Pos::ORIGIN)",
        "Direction::Up.turned_left()",
        "Pos::ORIGIN.step_towards(Pos::ORIGIN)",
        "PackedGrid::new(&grid).with(Pos::ORIGIN, 1)",
    ];
    let program = format!(
        "use cpkit::prelude::*; fn main() {{ let grid = Grid::filled(1, 1, 0); {}; }}",
        calls.join("; ")
    );
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("unused_copies.rs");
    fs::write(&source, program).unwrap();
    let library = library("metadata", "libcpkit_checked.rmeta");
    let said = run("rustc", source, &["--crate-name=copies", "--emit=metadata", &library]);
    assert_eq!(said.matches("unused return value").count(), calls.len(), "{said}");
}
