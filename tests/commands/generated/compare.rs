//! Builds one program both ways.

use similar::TextDiff;

use super::{grow, render};
use crate::harness::{Program, Sandbox};

/// Asserts that the bundle for `seed` is proved, and that it and the untrimmed one print what cargo's build prints.
pub fn with_cargo(seed: u64) {
    let program = grow::program(seed);
    let mut sandbox = Sandbox::empty();
    sandbox.keep_on_failure();
    for (path, text) in render::files(&program) {
        sandbox.write(path, text);
    }
    let cargo = sandbox.cargo("run --quiet --offline");
    assert_eq!(cargo.status, Some(0), "the generator is at fault: {:.3000}", cargo.stderr);

    for (name, flags) in [("plain.rs", ""), ("minified.rs", "--minify --no-check")] {
        let run = sandbox.cpkit(&format!("bundle {flags}")).succeeds();
        // A bundle that is fallen back on would hide a fault of shaking or of trimming.
        run.says(if flags.is_empty() { ", proved" } else { "fn main" })
            .omits("unshaken")
            .omits("not trimmed");
        let bundle = run.stdout;
        sandbox.write(name, &bundle);
        let flags = format!("-Awarnings --edition={}", program.binary().edition);
        let printed = Program::with_flags(&bundle, &flags).output("");
        assert!(
            printed == cargo.stdout,
            "{name} of seed {seed} prints something else\n{:.1000}",
            TextDiff::from_lines(&cargo.stdout, &printed).unified_diff().to_string()
        );
    }
}
