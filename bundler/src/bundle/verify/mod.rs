//! The checks that a bundle passes before it is handed over.

mod size;

use std::fmt;

use std::process::Command;

use anyhow::{Context, Result};

use crate::bundle::Bundle;
use crate::bundle::load::Program;
use crate::bundle::rustc::diagnostics::BUNDLE_FILE;
use crate::bundle::rustc::{Compiler, explain};
use crate::project::SOLUTION;
use crate::support::old_cache::{Slot, scratch};
pub use size::{check_size, fits};

/// rustc refused the bundle.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

pub fn compile(compiler: &Compiler, bundle: &Bundle, program: &Program) -> Result<()> {
    let cache_dir = &program.graph.build.cache_dir;
    let inputs = [
        &bundle.text,
        &bundle.edition.to_string(),
        &compiler.identity(),
        bundle.provided.identity(),
    ];
    let slot = Slot::new(cache_dir, "checked", &inputs);
    if slot.get() == Some(true) {
        return Ok(());
    }
    let mut command = compiler.command(bundle)?;
    // Some errors come only as generic code is instantiated, so go that far, but do not optimise.
    command.args(["--emit=llvm-bc", "-Cno-prepopulate-passes"]);
    let (is_accepted, stderr) = run_on(command, bundle, program)?;
    if !is_accepted {
        let judge =
            compiler.judge().map(|judge| format!(" for {}", judge.name)).unwrap_or_default();
        return Err(CompileError(format!(
            "the bundle does not compile{judge}\n{}",
            explain(&stderr, bundle)
        ))
        .into());
    }
    slot.put(&true);
    Ok(())
}

/// Whether rustc accepts the bundle, and what it says.
pub fn run_on(mut rustc: Command, bundle: &Bundle, program: &Program) -> Result<(bool, String)> {
    let folder = scratch(&program.graph.build.cache_dir)?;
    // A snippet has no solution, and is checked above an empty `main`.
    let main = if program.krate(SOLUTION).package.is_some() { "" } else { "fn main() {}" };
    std::fs::write(folder.path().join(BUNDLE_FILE), bundle.text.clone() + main)
        .context("cannot write a temporary file")?;
    let output =
        rustc.arg(BUNDLE_FILE).current_dir(folder.path()).output().context("cannot run rustc")?;
    Ok((output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned()))
}
