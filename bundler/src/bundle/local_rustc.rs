//! Runs cargo's own rustc on one file, with the judge's `cfg`s, for the proof and for trimming.

use tempfile::TempDir;

use crate::project::edition::Edition;
use crate::project::settings::Profile;
use crate::project::toolchain::Rustc;
use crate::project::{CargoCheck, ProvidedCrates, ir_flags};
use crate::support::error::{OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::text;

const OUTPUT: &str = "bundle.ll";

#[derive(Clone, Copy)]
pub struct LocalRustc<'r> {
    pub cargo: &'r CargoCheck<'r>,
    pub judge: Option<&'r Profile>,
    pub inputs: &'r Inputs,
}

/// A whole program in one file.
pub struct Source<'s> {
    pub file: &'s str,
    pub text: &'s str,
    pub edition: Edition,
    pub provided: &'s ProvidedCrates,
}

pub struct Run {
    pub succeeded: bool,
    pub stderr: String,
    folder: TempDir,
}

impl LocalRustc<'_> {
    /// Compiles `source` to unoptimised LLVM IR, or to what an `--emit` among `flags` asks for.
    pub fn compile(&self, source: &Source, flags: &[&str]) -> Result<Run> {
        let folder = self.cargo.cache.temp_folder()?;
        std::fs::write(folder.path().join(source.file), source.text)
            .or_fail("cannot write a temporary file")?;
        let mut command = Rustc::local()?.command();
        command.args([
            source.file,
            "--error-format=json",
            &format!("--edition={}", source.edition),
        ]);
        let has_emit = flags.iter().any(|flag| flag.starts_with("--emit"));
        command.args(
            ir_flags(self.judge).iter().filter(|flag| !(has_emit && flag.starts_with("--emit"))),
        );
        command.args(flags).args(["-o", OUTPUT]).current_dir(&folder);
        let output = self.cargo.run_rustc(&command, &source.provided.dependencies, self.inputs)?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(Run { succeeded: output.status.success(), stderr, folder })
    }

    /// What `--print cfg` prints, with `flags`.
    pub fn cfgs(&self, flags: &[&str]) -> Result<String> {
        let (rustc, judges) = (Rustc::local()?, ir_flags(self.judge));
        self.cargo.cache.get_or_make(&("cfgs", rustc, &judges, flags), self.inputs, |_| {
            let output = rustc.command().args(&judges).args(flags).arg("--print=cfg").output();
            Ok(String::from_utf8_lossy(&output.or_fail("cannot run rustc")?.stdout).into_owned())
        })
    }
}

impl Run {
    pub fn ir(&self) -> Result<String> {
        text::read(&Inputs::default(), &self.folder.path().join(OUTPUT))
    }
}
