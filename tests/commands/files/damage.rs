//! A damaged cache, as after a power cut, gives the same results as no cache.

use std::fs;

use crate::harness::Sandbox;

type Damage = fn(&mut Vec<u8>);

const EMPTIED: Damage = Vec::clear;
const CUT_SHORT: Damage = |bytes| bytes.truncate(bytes.len() / 2);
const GARBLED: Damage = |bytes| bytes.iter_mut().step_by(7).for_each(|byte| *byte ^= 0xa5);
/// Text stays valid Rust or JSON, so only a checksum can tell that it is not what was written.
const MISREAD: Damage = |bytes| {
    if let Ok(text) = str::from_utf8(bytes) {
        *bytes = text.replace("1000, 234", "1000, 235").into();
    }
};

/// The bundle, once the verdicts are found to be right.
#[track_caller]
fn results(sandbox: &Sandbox) -> String {
    sandbox.cpkit("test --json").gives("right", "AC", "").gives("wrong", "WA", "the checker");
    sandbox.cpkit("bundle").succeeds().stdout
}

/// The files that cpkit keeps. Those that cargo builds for it are in cargo's care: they lie in a
/// folder with cargo's `CACHEDIR.TAG`.
fn cached_files(sandbox: &Sandbox) -> Vec<String> {
    let mut files = sandbox.list("target/cpkit");
    let is_cargos = |path: &str| {
        let folders = path.match_indices('/').skip(2).map(|(end, _)| &path[..end]);
        folders.map(|folder| sandbox.path(folder)).any(|it| it.join("CACHEDIR.TAG").exists())
    };
    files.retain(|path| !is_cargos(path));
    assert!(!files.is_empty(), "nothing was cached");
    files
}

/// Damages a file, if the runs since it was listed have left it there.
fn apply(damage: Damage, sandbox: &Sandbox, path: &str) {
    if let Ok(mut bytes) = fs::read(sandbox.path(path)) {
        damage(&mut bytes);
        sandbox.write(path, bytes);
    }
}

#[test]
fn a_damaged_program_is_built_again() {
    let sandbox = Sandbox::package();
    sandbox.write("src/main.rs", "fn main() { println!(\"1\") }");
    sandbox.write("tests/cases/mine/one.in", "").write("tests/cases/mine/one.out", "1");
    sandbox.cpkit("test").succeeds();
    for damage in [EMPTIED, CUT_SHORT, GARBLED] {
        let programs = super::cache::programs(&sandbox);
        assert_eq!(programs.len(), 1);
        apply(damage, &sandbox, &programs[0]);
        sandbox.cpkit("test --json").gives("one", "AC", "");
    }
}

#[test]
fn damage_to_every_file_at_once_changes_no_result() {
    let sandbox = Sandbox::fixture("commands/every_cache");
    let expected = results(&sandbox);
    for damage in [MISREAD, EMPTIED, CUT_SHORT, GARBLED] {
        for path in cached_files(&sandbox) {
            apply(damage, &sandbox, &path);
        }
        assert_eq!(results(&sandbox), expected);
    }
}

/// With the other files intact, the damaged one is more likely to be trusted.
#[test]
#[ignore = "second tier"]
fn damage_to_any_one_file_changes_no_result() {
    let sandbox = Sandbox::fixture("commands/every_cache");
    let expected = results(&sandbox);
    for path in cached_files(&sandbox) {
        for damage in [CUT_SHORT, GARBLED] {
            apply(damage, &sandbox, &path);
            assert_eq!(results(&sandbox), expected, "{path}");
        }
    }
}
