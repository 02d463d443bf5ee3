//! A failure of the machine is the judge's FAIL, and never the solution's CE.

use super::contest::Contest;
use crate::harness::{CPKIT, Run};

fn contest() -> Contest {
    let contest = Contest::isolated("fn main() {}");
    contest.case("one", "", "");
    contest
}

#[cfg(unix)]
#[test]
fn a_compiler_that_cannot_write_its_files() {
    let contest = contest();
    // Files may have 100 blocks, and a write past that fails, as it does on a full disk.
    let script = "ulimit -f 100; trap '' XFSZ; exec \"$0\" test actor --json";
    Run::of(contest.command("sh", "-c").args([script, CPKIT])).exits(1).gives("", "FAIL", "");
    contest.judge("").gives("one", "AC", "");
}

#[cfg(unix)]
#[test]
fn a_compiler_that_is_killed() {
    let contest = contest();
    let script = "case \"$*\" in *.rs*) kill -KILL $$ ;; esac\nexec rustc \"$@\"";
    let mut command = contest.command(CPKIT, "test actor --json");
    Run::of(command.env("RUSTC", contest.script("bin/rustc", script)))
        .exits(1)
        .gives("", "FAIL", "");
    contest.judge("").gives("one", "AC", "");
}

#[test]
fn a_target_folder_that_cannot_be_made() {
    let contest = contest();
    let mut command = contest.write("file", "").command(CPKIT, "test actor --json");
    Run::of(command.env("CARGO_TARGET_DIR", "file/target")).exits(1).gives("", "FAIL", "");
}
