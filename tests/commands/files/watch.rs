//! `cpkit test --watch` runs again when anything that its last run read is saved.

use std::fs::File;
use std::process::Stdio;

use crate::harness::{Background, CPKIT, Sandbox, eventually, manifest};
use crate::judge::contest::Contest;

struct Watcher<'a> {
    sandbox: &'a Sandbox,
    _process: Background,
}

impl<'a> Watcher<'a> {
    fn start(sandbox: &'a Sandbox) -> Self {
        let log = File::create(sandbox.write("logs/watch", "").path("logs/watch")).unwrap();
        let mut command = sandbox.command(CPKIT, "test actor --watch --json");
        Self { sandbox, _process: Background::start(command.stdout(log).stderr(Stdio::null())) }
    }

    /// Waits until the last line that it printed has `words`.
    #[track_caller]
    fn shows(&self, words: &str) {
        let log = || self.sandbox.read("logs/watch");
        eventually(words, || log().lines().last().is_some_and(|line| line.contains(words)));
    }
}

/// A contest whose one case wants `value`, an expression, to be 1.
fn printing(items: &str, value: &str) -> Contest {
    let contest =
        Contest::isolated(&format!("{items}\nfn main() {{ println!(\"{{}}\", {value}); }}"));
    contest.case("one", "", "1");
    contest
}

#[test]
fn sources_settings_and_cases_are_followed() {
    let contest = printing("#[path = \"../part.rs\"] mod part;", "part::VALUE");
    let watcher = Watcher::start(contest.write("src/part.rs", "pub const VALUE: u8 = ;"));
    watcher.shows("\"CE\"");
    contest.write("src/part.rs", "pub const VALUE: u8 = 1;");
    watcher.shows("\"AC\"");
    contest.write("src/part.rs", "pub const VALUE: u8 = 2;");
    watcher.shows("\"WA\"");
    contest.file("problem.toml", "nonsense");
    watcher.shows("problem.toml:1");
    contest.file("problem.toml", "").case("two", "", "2");
    watcher.shows("\"case\":\"two\",\"verdict\":\"AC\"");
}

#[test]
fn files_that_were_missing_are_followed() {
    let contest = printing("#[path = \"../../far/mod.rs\"] mod far;", "far::near::VALUE");
    let watcher = Watcher::start(&contest);
    watcher.shows("mod.rs");
    contest.write("far/mod.rs", "pub mod near;");
    watcher.shows("near.rs");
    contest.write("far/near.rs", "pub const VALUE: &str = include_str!(\"../data/value.txt\");");
    watcher.shows("value.txt");
    contest.write("data/value.txt", "1");
    watcher.shows("\"AC\"");
}

#[test]
fn the_manifest_of_a_library_outside_the_workspace_is_followed() {
    let outside = Sandbox::empty();
    outside.write("Cargo.toml", manifest("far", "[features]\ndefault = []\ntwo = []\n"));
    outside.write("src/lib.rs", "pub const VALUE: u8 = 1 + cfg!(feature = \"two\") as u8;");
    let contest = printing("", "far::VALUE");
    let dependency = format!("[dependencies]\nfar.path = '{}'\n", outside.path("").display());
    let watcher = Watcher::start(contest.append("Cargo.toml", &dependency));
    watcher.shows("\"AC\"");
    outside.edit("Cargo.toml", "default = []", "default = ['two']");
    watcher.shows("\"WA\"");
}

#[test]
fn cargos_configuration_is_followed() {
    let contest = printing("", "option_env!(\"WATCHED\").unwrap_or(\"0\")");
    let watcher = Watcher::start(&contest);
    watcher.shows("\"WA\"");
    contest.write(".cargo/config.toml", "env.WATCHED = '1'");
    watcher.shows("\"AC\"");
}

#[cfg(unix)]
#[test]
fn a_helpers_imports_are_followed_and_what_it_writes_is_not() {
    let contest = Contest::new();
    let checker = "import os, sys
sys.path.append('../common')
from rules import status
open(sys.argv[1], 'a').write('ran\\n')
open(f'trace{os.getpid()}', 'w')
sys.exit(status.VALUE)";
    contest.file("check.py", checker).file("problem.toml", "checker = 'python3 check.py runs.log'");
    let rule =
        |value| contest.write("tests/cases/common/rules/status.py", format!("VALUE = {value}"));
    contest.file("1.in", "say 1");
    let watcher = Watcher::start(rule(0));
    watcher.shows("\"AC\"");
    // A run that set off the next would do so many times in this while. One more is no fault, as
    // files that were saved just before the first may have been saved during it.
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert!(contest.read_case_file("runs.log").lines().count() <= 2);
    rule(1);
    watcher.shows("\"WA\"");
}
