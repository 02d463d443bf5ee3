//! What the end-to-end tests and the benchmarks share.
//!
//! A test makes a [`Sandbox`], perhaps from a [`Fixture`], runs `cpkit` in it as a user would, and
//! asserts on the [`Run`].

mod background;
mod fixture;
mod program;
mod run;
mod sandbox;

use std::path::{Path, PathBuf};
use std::process::Command;

pub use background::{Background, PATIENCE, eventually};
pub use fixture::Fixture;
pub use program::Program;
pub use run::Run;
pub use sandbox::{Sandbox, manifest};

/// The path of the tool under test.
pub const CPKIT: &str = env!("CARGO_BIN_EXE_cpkit");

/// The top folder of this repository.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// Runs `cpkit` on this repository's own solutions.
pub fn cpkit_in_repository(arguments: &[&str]) -> Run {
    Run::of(Command::new(CPKIT).args(arguments).current_dir(repository()))
}
