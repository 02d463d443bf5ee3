//! Stands between a heuristic contest's tester and the solution that it starts.
//!
//! A tester shares its standard error with the solution, and says little of how that ended. So a
//! solution's own `Score = N` could pass for the tester's, and a crash go unnoticed. The tester is
//! therefore given cpkit to start, which runs the solution and keeps both things in files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::head_and_tail::HeadAndTail;
use super::process;
use crate::support::inputs::Inputs;

const PROGRAM: &str = "CPKIT_TESTED_PROGRAM";
const FOLDER: &str = "CPKIT_TESTED_FOLDER";
/// How many bytes are kept of each end of the solution's standard error.
const STDERR_REACH: usize = 64 << 10;

/// What the solution did under a tester.
pub struct Tested {
    pub stderr: String,
    /// Such as "exited with status 101", if it failed before the tester had ended.
    pub failure: Option<String>,
}

impl Tested {
    /// The variables with which cpkit, if it is given no argument, runs `program`.
    pub fn variables(program: &Path, folder: &Path) -> [(&'static str, OsString); 2] {
        [(PROGRAM, program.into()), (FOLDER, folder.into())]
    }

    /// Reads what such a run has left in `folder`.
    pub fn read(folder: &Path) -> Self {
        let read = |name| Inputs::default().read(&folder.join(name)).unwrap_or_default();
        let mut stderr = HeadAndTail::new(STDERR_REACH);
        stderr.push(&read("stderr"));
        let failure = String::from_utf8(read("failure")).ok().filter(|it| !it.is_empty());
        Self { stderr: stderr.text(), failure }
    }
}

/// Runs the solution and exits, if a tester has started this process in its place.
pub fn run_if_tested() {
    let [program, folder] = [PROGRAM, FOLDER].map(|name| Inputs::default().variable(name));
    let (Some(program), Some(folder), 1) = (program, folder, std::env::args_os().len()) else {
        return;
    };
    let folder = PathBuf::from(folder);
    let run = || -> io::Result<i32> {
        let status = Command::new(program).stderr(File::create(folder.join("stderr"))?).status()?;
        fs::write(folder.join("failure"), process::failure(status).unwrap_or_default())?;
        Ok(status.code().unwrap_or(1))
    };
    std::process::exit(run().unwrap_or(1));
}
