//! `cpkit update`.

use std::collections::BTreeMap;
use std::fs::File;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use crate::harness::{Fixture, Sandbox, repository};

const RECORD: &str = ".cpkit-base.json.gz";

type Files = BTreeMap<String, String>;

fn unpacked(path: &std::path::Path) -> Files {
    let json = std::io::read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap();
    serde_json::from_str(&json).unwrap()
}

/// A workspace as the first release made it.
fn first_workspace() -> Sandbox {
    let sandbox = Sandbox::of(&Fixture::open("stored/workspace"));
    std::fs::remove_dir_all(sandbox.path("lib/src")).unwrap();
    let first = repository().join("bundler/src/contest/update/first-release.json.gz");
    for (path, text) in unpacked(&first) {
        sandbox.write(path, text);
    }
    sandbox
}

/// A workspace that an older cpkit made, whose files differed from today's by `change`.
fn older_workspace(change: impl Fn(&mut Files)) -> Sandbox {
    let sandbox = Sandbox::workspace();
    let mut files = unpacked(&sandbox.path(RECORD));
    for path in files.keys() {
        std::fs::remove_file(sandbox.path(path)).unwrap();
    }
    change(&mut files);
    let record = GzEncoder::new(File::create(sandbox.path(RECORD)).unwrap(), Compression::none());
    serde_json::to_writer(std::io::BufWriter::new(record), &files).unwrap();
    for (path, text) in files {
        sandbox.write(path, text);
    }
    sandbox
}

fn with_old_ending(files: &mut Files) {
    files.get_mut("lib/src/hash.rs").unwrap().push_str("// old\n");
}

#[test]
fn the_first_releases_workspace_gets_todays_files_and_keeps_its_edits() {
    let (sandbox, today) = (first_workspace(), Sandbox::workspace());
    sandbox.write(
        "tests/cases.rs",
        format!("// mine\n{}", sandbox.read("tests/cases.rs")).replace('\n', "\r\n"),
    );
    sandbox.edit(
        "solutions/Cargo.toml",
        "\"../lib\" }\n",
        "\"../lib\" }\n# rand = \"0.9\"\nours.path = '../ours'\n",
    );
    sandbox
        .write("ours/Cargo.toml", crate::harness::manifest("ours", ""))
        .write("ours/src/lib.rs", "");
    sandbox.write("lib/src/mine.rs", "// mine");
    sandbox.cpkit("update").exits(0).says("merged tests/cases.rs, with your edits");

    let runner = format!("// mine\n{}", today.read("tests/cases.rs"));
    assert_eq!(sandbox.read("tests/cases.rs"), runner.replace('\n', "\r\n"));
    for path in today.list("lib").iter().map(String::as_str).chain(["tests/Cargo.toml"]) {
        assert_eq!(sandbox.read(path), today.read(path), "{path}");
    }
    let manifest = sandbox.read("solutions/Cargo.toml");
    assert!(manifest.contains("# rand = \"0.9\"\nours.path") && !manifest.contains("[[test]]"));
    assert_eq!(sandbox.read("lib/src/mine.rs"), "// mine");

    let updated = sandbox.files();
    sandbox.cpkit("update").exits(0).says("up to date");
    assert_eq!(sandbox.files(), updated);
    sandbox.write("solutions/src/bin/broken.rs", "fn main( {");
    sandbox.cargo("test --offline example -- --list").exits(0).says("example::sample-1: test");
}

#[test]
fn files_come_and_go_but_one_that_was_deleted_stays_away() {
    let sandbox = older_workspace(|files| {
        with_old_ending(files);
        files.remove("lib/src/random.rs");
        files.insert("lib/src/gone.rs".into(), "// gone\n".into());
    });
    std::fs::remove_file(sandbox.path("lib/src/hash.rs")).unwrap();
    let run = sandbox.cpkit("update --manifest-path solutions/Cargo.toml").succeeds();
    run.says("added lib/src/random.rs")
        .says("removed lib/src/gone.rs")
        .says("left out lib/src/hash.rs");
    let exists =
        ["random", "gone", "hash"].map(|it| sandbox.path(format!("lib/src/{it}.rs")).exists());
    assert_eq!(exists, [true, false, false]);
}

#[test]
fn a_conflict_changes_nothing_and_is_placed() {
    let sandbox = older_workspace(|files| {
        with_old_ending(files);
        files.remove("lib/src/random.rs");
    });
    let before = sandbox.edit("lib/src/hash.rs", "// old", "// mine").files();
    let line = sandbox.read("lib/src/hash.rs").lines().count();
    sandbox.cpkit("update").fails_with(["nothing was changed", &format!("lib/src/hash.rs:{line}")]);
    assert_eq!(sandbox.files(), before);

    sandbox.cpkit("update --markers").exits(1).says("marked lib/src/hash.rs");
    assert!(sandbox.read("lib/src/hash.rs").contains("<<<<<<< yours\n// mine\n"));
    sandbox.cpkit("update").exits(0).omits("hash.rs");
}

#[test]
fn another_project_or_a_damaged_record_is_refused() {
    Sandbox::package().cpkit("update").fails_with(["no workspace that `cpkit init` has made"]);
    Sandbox::workspace().write(RECORD, "x").cpkit("update").fails_with(["is damaged"]);
    let outside = older_workspace(|files| _ = files.insert("lib/../mine.txt".into(), "x".into()));
    outside.cpkit("update").fails_with(["is damaged"]);
}

#[test]
fn an_edit_goes_with_a_module_that_has_moved() {
    let sandbox = older_workspace(|files| {
        let text = files.remove("lib/src/hash.rs").unwrap();
        files.insert("lib/src/hash/mod.rs".into(), format!("// old\n{text}"));
    });
    sandbox.append("lib/src/hash/mod.rs", "// mine\n").cpkit("update").succeeds();
    let today = Sandbox::workspace().read("lib/src/hash.rs");
    assert_eq!(sandbox.read("lib/src/hash.rs"), today + "// mine\n");
    assert!(!sandbox.path("lib/src/hash/mod.rs").exists());
}
