//! One source file, built and run as a judge would.

use std::process::Command;

use super::{Run, Sandbox};

/// A program that was built alone in a folder, with no cargo and none of its project's files.
pub struct Program {
    folder: Sandbox,
    /// What rustc said while it built the program.
    pub warnings: String,
}

impl Program {
    /// Builds `source` without optimising, which takes most of the time and changes no output.
    #[track_caller]
    pub fn build(source: &str, edition: &str) -> Self {
        Self::with_flags(source, &format!("--edition={edition} -Cdebug-assertions=off"))
    }

    #[track_caller]
    pub fn with_flags(source: &str, flags: &str) -> Self {
        let folder = Sandbox::empty();
        let built = Run::of(folder.write("main.rs", source).command("rustc", flags).arg("main.rs"));
        assert_eq!(built.status, Some(0), "{:.3000}\n{source:.4000}", built.stderr);
        Self { folder, warnings: built.stderr }
    }

    pub fn command(&self) -> Command {
        self.folder.command(self.folder.path("main"), "")
    }

    /// What the program prints when it reads `input`. It must exit with 0.
    #[track_caller]
    pub fn output(&self, input: &str) -> String {
        Run::with_input(&mut self.command(), input).succeeds().stdout
    }
}
