//! The proof catches a bundle that a faulty stage has changed.
//!
//! A script stands in for rustc, and changes the bundle as the proof compiles it. The same change is
//! made to a copy that is then run, to show that it alters the output.

use crate::harness::{Fixture, Program, Run, Sandbox};

enum Sabotage {
    /// A `sed` command for the bundle's text.
    Edit(&'static str),
    Edition(&'static str),
}

/// Each edit stands for a stage's fault: a live `impl` or method dropped, a feature flipped, a
/// constant or an operator misprinted, and a path that leads to a namesake.
const SABOTAGES: [Sabotage; 11] = [
    Sabotage::Edit("s/impl Drop for Guard/#[cfg(any())] &/"),
    Sabotage::Edit("s/impl Drop for Unit/#[cfg(any())] &/"),
    Sabotage::Edit("s/#.global_allocator.//"),
    Sabotage::Edit("s/fn count(self)/#[cfg(any())] &/"),
    Sabotage::Edit("s/pub fn len(&self)/#[cfg(any())] &/"),
    Sabotage::Edit("s/cfg!(all()) { 64/cfg!(any()) { 64/"),
    Sabotage::Edit("s/= cfg!(all());/= cfg!(any());/"),
    Sabotage::Edit("s/\\[2, 3, 5\\]/[2, 3, 7]/"),
    Sabotage::Edit("s/limit <= 3/limit < 3/"),
    Sabotage::Edit("s/up::step(10)/down::step(10)/"),
    Sabotage::Edition("2024"),
];

fn each_is_caught(library_edition: &str) {
    let mut sandbox = Sandbox::of(&Fixture::open("commands/sabotage"));
    sandbox.edit("lib/Cargo.toml", "2021", library_edition);
    sandbox.cpkit("bundle").says(", proved");
    // In the trimmed bundle some of these edits would only be compile errors.
    let bundle = sandbox.cpkit("bundle --no-check").succeeds().stdout;
    let right = Program::build(&bundle, "2021").output("");
    let stand_in = r#"case "$*" in *bundle.ll*)
    sed "$EDIT" "$1" > edited && mv edited "$1"
    for argument; do shift; set -- "$@" "$(echo "$argument" | sed "s/^--edition=.*/--edition=$EDITION/")"; done
esac
exec rustc "$@""#;
    let rustc = sandbox.script("bin/rustc", stand_in);
    sandbox.set("RUSTC", rustc).write("bin/bundle.rs", &bundle);

    for (number, sabotage) in SABOTAGES.iter().enumerate() {
        let (edit, edition) = match sabotage {
            Sabotage::Edit(edit) => (*edit, "2021"),
            Sabotage::Edition(edition) => ("", *edition),
        };
        let changed =
            Run::of(sandbox.command("sed", "").args([edit, "bin/bundle.rs"])).succeeds().stdout;
        assert_ne!(Program::build(&changed, edition).output(""), right, "{edit}");
        // The comment keeps the cache from handing over the last bundle.
        sandbox
            .set("EDIT", edit)
            .set("EDITION", edition)
            .append("src/main.rs", &format!("// {number}\n"));
        let run = sandbox.cpkit("bundle");
        assert!(run.stderr.contains("differs from cargo's build"), "{edit} {edition}: {run:#?}");
    }
}

#[test]
#[ignore = "it compiles some fifty programs"]
fn every_change_is_caught_within_one_edition() {
    each_is_caught("2021");
}

/// Here functions are compared by their effects, which is the weaker way.
#[test]
#[ignore = "it compiles some fifty programs"]
fn every_change_is_caught_among_mixed_editions() {
    each_is_caught("2018");
}
