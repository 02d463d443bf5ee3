//! `cpkit completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, terminal};
use crate::support::error::Result;

/// Print the script that completes cpkit's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:
  source <(cpkit completions bash)                              # in ~/.bashrc; zsh alike
  cpkit completions fish | source                               # in config.fish
  cpkit completions powershell | Out-String | Invoke-Expression # in $PROFILE")]
pub struct Arguments {
    /// The shell that will read it
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    // Given standard output itself, `generate` panics when the pipe is closed.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "cpkit", &mut script);
    terminal::product(&String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
